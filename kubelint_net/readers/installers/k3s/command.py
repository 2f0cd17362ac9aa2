"""`k3s server`, `rke2 agent`, and the install script piped to a shell."""

from __future__ import annotations

from itertools import dropwhile

from kubelint_net.artifacts.command import Command
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.described.arguments import parse_arguments
from kubelint_net.readers.described.description import load_description
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.installers.k3s.bundled import K3S, RKE2
from kubelint_net.readers.installers.k3s.config import is_config, is_loaded, load_config
from kubelint_net.readers.installers.k3s.node import read_node
from kubelint_net.readers.shared.programs import unwrapped
from kubelint_net.syntax.flags import Flag
from kubelint_net.syntax.launchers import launched, program_name
from kubelint_net.syntax.words import split_words

_INSTALLER = Pattern(r"get\.k3s\.io|/k3s/(?:\S*[/-])?install\.sh")
# The lists to which a command adds. For any other flag, it replaces what the config file says.
_ADDED_TO = (
    "tls-san",
    "disable",
    "kube-proxy-arg",
    "kubelet-arg",
    "kube-controller-manager-arg",
    "kube-apiserver-arg",
)


def read(command: Command, reading: Reading) -> None:
    """The install script turns some of its variables into arguments."""
    program, *rest = unwrapped(command.words)
    if not _runs_it(program_name(program), command):
        return
    file, variables = command.file, {**command.environment, **launched(command.words)[1]}
    arguments = list(dropwhile(lambda word: word.value in ("-s", "-", "--"), rest))
    if more := variables.get("INSTALL_K3S_EXEC"):
        arguments = [*split_words(more), *arguments]
    flags = parse_arguments(arguments, program, load_description("k3s"))
    flags.complete &= command.complete or not command.unit
    if url := variables.get("K3S_URL"):
        flags.flags.insert(0, Flag("server", url, url))
    verbs = {word.value for word in flags.positional}
    if verbs - {"server", "agent"} or any(
        name in flags for name in ("version", "help", "cluster-reset")
    ):
        return
    out = reading.part(file, RKE2 if "rke2" in program.value else K3S)
    out.report(*flags.problems)
    path = str(flags.get("config") or "config.yaml")
    configs = reading.locate(file, path, lambda each: is_config(each, reading))
    own = [each for each in configs if each.host == file.host] or configs
    if len(own) == 1 and not is_loaded(own[0], reading):
        stored = load_config(own[0], out, reading)
        flags.flags[:0] = (f for f in stored.flags if f.name in _ADDED_TO or f.name not in flags)
        flags.complete &= stored.complete
    elif own:  # which of them this node gets is not known
        flags.complete = False
    is_server = "server" in verbs or ("agent" not in verbs and "server" not in flags)
    read_node(flags, file, out, is_server=is_server)


def _runs_it(program: str, command: Command) -> bool:
    if program in ("sh", "bash"):
        return any(_INSTALLER.search(word.value) for word in command.piped)
    return any(word.value in ("server", "agent") for word in command.words)
