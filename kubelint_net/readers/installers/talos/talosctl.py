"""`talosctl gen config` and `apply-config`.

https://github.com/siderolabs/talos/tree/main/cmd/talosctl/cmd
"""

from __future__ import annotations

import posixpath
import re
from itertools import pairwise

from kubelint_net.artifacts.command import Command
from kubelint_net.model.part import Definition, Extent
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.installers.talos.documents import talos_documents
from kubelint_net.readers.installers.talos.endpoint import read_endpoint
from kubelint_net.readers.installers.talos.links import links_of
from kubelint_net.readers.installers.talos.network import TOOL, read_defaults
from kubelint_net.readers.installers.talos.nodes import read_machine
from kubelint_net.readers.installers.talos.patches import Patches
from kubelint_net.readers.shared.programs import unwrapped
from kubelint_net.syntax.flags import Dialect, Flags, parse_flags
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.templates import is_marked, known_name
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

_WITH = ("examples", "docs", "cluster-discovery", "kubespan")
_DIALECT = Dialect(
    "talosctl",
    switches=frozenset(
        ("f", "force", "i", "insecure", "dry-run", "persist", *(f"with-{each}" for each in _WITH))
    ),
    aliases=(("n", "nodes"), ("p", "config-patch"), ("t", "output-types")),
)
_APPLY_DIALECT = _DIALECT._replace(aliases=(*_DIALECT.aliases, ("f", "file")))
_TYPE_IN_NAME = Pattern(r"(?i)(control-?plane|worker)[^/]*$")
_UNKNOWN_WORD = "it may be set by an argument that is not known"


class _Written(set[str]):
    """The files and folders that one script has talosctl write."""


class _Unseen(set[str]):
    """The configs that one script applies, and that are not in the project."""


def note_files(command: Command, reading: Reading) -> None:
    program, *words = unwrapped(command.words)
    flags, script = parse_flags(words, _APPLY_DIALECT, program, positional=True), command.file
    if {"apply-config", "apply"}.isdisjoint(map(str, words)):
        output = flags.get("o") or flags.get("output") or flags.get("output-dir")
        if output or "gen" in map(str, words):
            reading.once(script.host, _Written, _Written).add(posixpath.normpath(str(output or "")))
        return
    path = str(flags.get("file") or "-")
    if not (path == "-" or is_marked(path) or reading.locate(script, path)):
        reading.once(script.host, _Unseen, _Unseen).add(posixpath.normpath(path))


def _other_config(program: Text, command: Command, reading: Reading) -> Text | None:
    """The generated config is only a start, if what is applied is a copy that is kept elsewhere."""
    written = reading.once(command.file.host, _Written, _Written)
    for path in sorted(reading.once(command.file.host, _Unseen, _Unseen)):
        if written.isdisjoint((path, posixpath.dirname(path) or ".")):
            return gap(program, f"it may be set in {path}, which is not in the project")
    return None


def read(command: Command, reading: Reading) -> None:
    program, *words = unwrapped(command.words)
    values = [word.value for word in words]
    if "--help" in values or "-h" in values:
        return
    if "apply-config" in values or "apply" in values:
        _read_apply(parse_flags(words, _APPLY_DIALECT, program, positional=True), command, reading)
    elif ("gen", "config") in pairwise(values):
        _read_generation(program, words[values.index("gen") + 2 :], command, reading)


def _read_generation(program: Text, words: list[Text], command: Command, reading: Reading) -> None:
    bare = _bare_words(words, program)
    flags = parse_flags(words, _DIALECT, program, positional=True)
    if len(bare) < 2 or set(map(str, flags.items("output-types"))) == {"talosconfig"}:
        return
    out = reading.part(command.file, TOOL, is_for_others=True)
    out.part.definition = Definition(TOOL, known_name(bare[0]), Extent.NODE, "any")
    patches = Patches(command.file, reading, out)
    common = patches.of_texts(map(_as_patch, flags.all("config-patch")))
    leading = patches.of_texts(map(_as_patch, flags.all("config-patch-control-plane")))
    read_machine([*common, *leading], "controlplane" if leading else "", out)
    doubt = gap(program, _UNKNOWN_WORD) if bare[2:] or not command.complete else None
    doubt = doubt or _other_config(program, command, reading)
    # Before the workers' patches, which do not decide the ranges.
    read_defaults(program, out, patches.missing or doubt, flags.get("dns-domain"))
    if working := patches.of_texts(map(_as_patch, flags.all("config-patch-worker"))):
        read_machine([*common, *working], "worker", out)
    read_endpoint(bare[1], out)


def _bare_words(words: list[Text], program: Text) -> list[Text]:
    """An unknown one keeps its place among them."""
    plain = [word.standing_for("?") if _is_unknown(word) else word for word in words]
    written = dict(zip(map(id, plain), words, strict=True))
    return [
        written[id(w)] for w in parse_flags(plain, _DIALECT, program, positional=True).positional
    ]


def _is_unknown(word: Text) -> bool:
    return is_marked(word.value) and not word.value.startswith("-")


def _as_patch(value: Text) -> Text:
    """Newer releases take a path without its `@`."""
    is_path = re.fullmatch(r"[^@\s{\[]\S*\.(?:ya?ml|json|patch)", value.value)
    return Text.join((value[:1].standing_for("@"), value)) if is_path else value


def _read_apply(flags: Flags, command: Command, reading: Reading) -> None:
    logins = [each for each in flags.items("nodes") if not is_marked(each.value)]
    if not logins or flags.is_on("dry-run"):
        return
    path = str(flags.get("file") or "")
    config = _saved_config(path, command, reading)
    out = reading.part(command.file, TOOL, is_for_others=True)
    if links_of(config) and all(link.addresses for link in links_of(config)):
        out.pass_over(*logins)  # the file says where it will be
        return
    out.part.only_for = TOOL
    patches = Patches(command.file, reading, out).of_texts(
        map(_as_patch, flags.all("config-patch"))
    )
    # One script may serve several clusters, so what it applies says better whose the node is.
    out.part.path = next((each.anchor.at.path for each in (*config, *patches)), out.part.path)
    types = [each.get("machine.type").string for each in (*config, *patches)]
    kind = next(filter(None, (*reversed(types), *_TYPE_IN_NAME.findall(path[-200:]))), "")
    for login in logins:
        read_machine(patches, kind, out, reached_at=login)


def _saved_config(path: str, command: Command, reading: Reading) -> list[Node]:
    files = reading.locate(command.file, path)
    return list(talos_documents(files[0], reading)) if len(files) == 1 else []
