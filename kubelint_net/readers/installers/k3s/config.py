"""A node's config file with its drop-ins: which files they are, and the flags that they give."""

from __future__ import annotations

import posixpath
import re

from kubelint_net.artifacts.file import File
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import problem
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.documents import documents
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.framework.schema_keys import key_problems
from kubelint_net.readers.installers.k3s.bundled import K3S, RKE2
from kubelint_net.readers.installers.k3s.node import read_node
from kubelint_net.syntax.flags import Flag, Flags
from kubelint_net.syntax.outline import outline
from kubelint_net.syntax.remembering import first_found
from kubelint_net.syntax.templates import has_template
from kubelint_net.syntax.tree import Mapping

_SERVER_KEYS = (
    r"cluster-(?:init|cidr|dns|domain)|service-cidr|tls-san|flannel-backend|datastore-endpoint"
    r"|kube-apiserver-arg|etcd-[\w-]+"
)
_KEYS = (
    rf"{_SERVER_KEYS}|node-(?:ip|name|label|taint)|token-file|write-kubeconfig-mode|kubelet-arg"
    r"|kube-controller-manager-arg|flannel-iface|server|cni"
)
# Without one of these, a file is likelier a fragment than all that a node is told.
_MAIN_KEYS = Pattern(
    r"cluster-(?:init|cidr)|service-cidr|tls-san|node-(?:ip|name)|write-kubeconfig-mode|server|cni"
)
# Other programs have these keys too, with other values.
_VALUES = {"server": "https", "cni": "canal|calico|cilium|flannel|multus|none"}
_WRITTEN_KEY = Pattern(rf"""(?<![\w-])({_KEYS})\+?["']?(?=[\s:=])""")
_CONTENT = Pattern(r"(?m)^(?!---|\.\.\.|%)[ \t]*[^\s#]")
_NEVER_LOADED = Pattern(r"\.ya?ml\.d/(?:.*/|.*\.json$)")
_VARIABLES = Pattern(r"(?:^|/)(?:group_vars|host_vars|defaults|vars)/|values[^/]*$")
# How the names of its options start.
_OWN_KEY = Pattern(
    r"(?:server|cni|debug|docker|selinux|profile|snapshotter|rootless|log|v)$|token|disable"
    r"|(?:agent|node|cluster|service|servicelb|kube|kubelet|etcd|flannel|tls|write|data|datastore"
    r"|advertise|bind|https|lb|enable|secrets|protect|private|system|default|container|image|pause"
    r"|resolv|cloud|egress|embedded|audit|pod|ingress|control|prefer|with|vpn|nonroot)-"
)
# Any program's agent may have these.
_COMMON_KEYS = frozenset(("server", "cni", "node-name", "node-ip", "node-label", "token-file"))
_NOT_IN_RKE2 = ("flannel-iface", "flannel-backend")
_USUAL_PLACE = Pattern(r"(?:^|/)(?:k3s|rke2)/config\.yaml$|(?:^|/)config\.yaml\.d/")


def read(file: File, reading: Reading) -> None:
    if is_loaded(file, reading) or not is_config(file, reading):
        return
    files = _loaded_with(file, reading)
    out = reading.part(files[0], _tool_of(files))
    flags = load_config(file, out, reading)
    is_whole = not _is_drop_in(files[0])
    flags.complete &= is_whole
    has_server_keys = any(re.fullmatch(_SERVER_KEYS, flag.name) for flag in flags.flags)
    joins = "server" in flags
    if re.search("(?i)agent|worker", file.path):
        is_server = has_server_keys and not joins
    else:
        is_server = has_server_keys or (is_whole and not joins)
    read_node(flags, files[0], out, is_server=is_server)


def _tool_of(files: list[File]) -> str:
    """By what only RKE2 has, then by the nearest name in the path, and last by any mention."""
    content = "\n".join(each.text.value for each in files)
    if re.search(r"""(?m)^[^#\n]*:9345\b|(?:^|[{,])[ \t]*["']?cni["']? *:""", content):
        return RKE2
    if names := re.findall("k3s|rke2", files[0].path.lower()):
        return RKE2 if names[-1] == "rke2" else K3S
    return RKE2 if "rke2" in content.lower() and "k3s" not in content.lower() else K3S


def is_config(file: File, reading: Reading) -> bool:
    if _NEVER_LOADED.search(file.path) or not first_found(file.text, _WRITTEN_KEY):
        return False
    top_level = _top_level(file, reading)
    keys = {
        key
        for key, value in top_level.items()
        if re.fullmatch(_KEYS, key) and re.match(_VALUES.get(key, ""), value)
    }
    is_named = re.search(r"(?i)k3s|rke2|rancher", file.path + file.text.value)
    if keys and is_named and _USUAL_PLACE.search(file.path):
        return True
    is_enough = len(keys) > 1 or (is_named and keys != {"cni"})
    is_likely = bool(is_enough) and any(map(_MAIN_KEYS.fullmatch, keys))
    return is_likely and not _is_another_programs(file, keys, set(top_level))


def _is_another_programs(file: File, telling: set[str], written: set[str]) -> bool:
    """A key that k3s lacks is a slip only in a file that is otherwise clearly its own."""
    foreign = [key for key in written if not _OWN_KEY.match(key)]
    is_mostly_foreign = 2 * len(foreign) > len(written)
    is_vague = telling <= _COMMON_KEYS
    if _VARIABLES.search(file.path):
        return is_vague or is_mostly_foreign
    if not (is_vague and foreign):
        return False
    has_sign = re.search(r"(?i)(?:k3s|rke2)[^/]*(?:/[^/]*)?$", file.path) or re.search(
        r"""(?m)^\W*server\W.*:(?:6443|9345)\b""", file.text.value
    )
    return is_mostly_foreign or not has_sign


def _top_level(file: File, reading: Reading) -> dict[str, str]:
    """The keys with the start of their values. In a damaged file, the layout must tell them."""
    for root in documents(file, reading, _WRITTEN_KEY.pattern, None, markers=("",)):
        if isinstance(root, Mapping):
            return {
                key.value.removesuffix("+"): str(next(iter(value.texts()), ""))
                for key, value in root.items()
            }
    content = outline(file.text)
    indents = re.findall(r"""(?m)^( *)["']?[\w+-]+["']? *:(?!\S)""", content)
    margin = min(map(len, indents), default=0)
    entry = rf"""(?m)^ {{0,{margin}}}\t*["']?([\w-]+)\+?["']?[ :=](?=\W{{0,40}}(\w*))"""
    return dict(re.findall(entry, content))


def _is_drop_in(file: File) -> bool:
    return file.folder.endswith((".yaml.d", ".yml.d"))


def _loaded_with(file: File, reading: Reading) -> list[File]:
    """The config file, if it is there, and then the YAML files directly in its `.d` folder."""
    base = file.folder.removesuffix(".d") if _is_drop_in(file) else file.path

    def is_drop_in(path: str) -> bool:
        return posixpath.dirname(path) == f"{base}.d" and path.lower().endswith((".yaml", ".yml"))

    main = reading.files_below(posixpath.dirname(base), base.__eq__)
    files = [*main, *reading.files_below(f"{base}.d", is_drop_in)]
    return files if file in files else [file]  # a drop-in's template is in no such list


def is_loaded(file: File, reading: Reading) -> bool:
    """A config is one node's: that of the first command or file which loads it."""
    return file.path in _loaded(reading)


def _loaded(reading: Reading) -> set[str]:
    return reading.once(__name__, set, set)


def load_config(file: File, out: Collector, reading: Reading) -> Flags:
    """A later file replaces a key, or with `key+` adds to it."""
    flags = Flags(file.text[:0])
    for each in _loaded_with(file, reading):
        _loaded(reading).add(each.path)
        out.part.files.add(each.host)
        if not _CONTENT.search(each.text.value):
            continue
        found = documents(each, reading, _CONTENT.pattern, _CONTENT, markers=("",))
        config = next(found, None)
        flags.complete &= isinstance(config, Mapping) and not config.document.is_open
        if not isinstance(config, Mapping):
            if config and not each.is_template and not has_template(each.text):
                message = f"{out.part.tool} refuses this file: it is no mapping of keys to values"
                out.report(problem("syntax-error", config.span.at, message, "write `key: value`"))
            continue
        flags.anchor = flags.anchor or config.anchor
        out.report(*key_problems(config, "k3s", "config", out.part.tool))
        for key, value in config.items():
            name = key.value.removesuffix("+")
            if out.part.tool == RKE2 and name in _NOT_IN_RKE2:
                message = f"RKE2 has no `{name}`: it skips the key, with only a line in its log"
                advice = "set it in the pod network's chart, with a HelmChartConfig"
                out.report(problem("unknown-key", key.span.at, message, advice))
            kept = [flag for flag in flags.flags if flag.name != name or name != key.value]
            flags.flags = [*kept, *(Flag(name, text, key.span) for text in value.texts())]
    return flags
