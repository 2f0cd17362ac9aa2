"""Certificates that a script signs with openssl or cfssl."""

from __future__ import annotations

import posixpath
import re
from ipaddress import ip_address

from kubelint_net.artifacts.command import Command
from kubelint_net.model.facts.endpoints import SignedCertificate
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.shared.programs import unwrapped
from kubelint_net.syntax.flags import Dialect, Flags, parse_flags
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text

_DIALECT = Dialect("openssl", one_dash=True, switches=frozenset(("req", "x509", "new", "bare")))
# `server.crt` may be any program's.
_FOR_THE_API = Pattern(r"(?i)api|kube|master")
_ALTERNATIVE_NAME = Pattern(r"\b(?:IP|DNS)(?:\.\w+[ \t]*=|:)[ \t]*([^\s,\"']+)")
_HOSTS = Pattern(r"""(?i)"hosts"\s*:\s*\[([^\]]*)\]""")
_FILLED_LATER = Pattern(r"(?m)^[ \t]*(?:\.include|[^\w\s#;\[])|subjectAltName.*(?:copy|\$)")


def read_openssl(command: Command, reading: Reading) -> None:
    flags = _flags(command.words)
    signs = "req" in flags and str(next(iter(flags.positional), "")) == "x509"
    if not (signs and (output := flags.get("out"))):
        return
    path = flags.get("extfile")
    config = _content(path, command, reading) if path else ""
    names = None
    if config is not None and flags.complete and "copy-extensions" not in flags:
        config = re.sub(r"(?m)^[ \t]*#.*", "", config)
        is_open = _FILLED_LATER.search(config) or re.search(r"(?m)^[^=\[\n]*[^\s=\]]$", config)
        names = None if is_open else _ALTERNATIVE_NAME.findall(config)
    where = f"the alternative names in {posixpath.basename(str(path))}"
    if not path or path.value.startswith("/dev/"):
        where = "a `subjectAltName=IP:...` line, given to `openssl x509` as -extfile"
    _add(output, output.value, names, f"add it to {where}", command, reading)


def read_cfssl(command: Command, reading: Reading) -> None:
    """`cfssl gencert ... | cfssljson -bare NAME`"""
    if not unwrapped(list(command.piped)):
        return
    output, flags = _flags(command.words).positional, _flags(list(command.piped))
    if len(output) != 1 or str(next(iter(flags.positional), "")) != "gencert" or "initca" in flags:
        return
    names: list[str] | None = None
    if stated := flags.get("hostname"):
        names, where = stated.value.split(","), "-hostname"
    else:
        path = flags.positional[-1]
        hosts = _HOSTS.search(_content(path, command, reading) or "")
        where = f"`hosts` in {posixpath.basename(path.value)}"
        if hosts and flags.complete and not re.sub(r'"[^"]*"|[\s,]', "", hosts[1]):
            names = re.findall(r'"([^"]+)"', hosts[1])
    _add(output[0], f"{output[0]}.pem", names, f"add it to {where}", command, reading)


def _flags(words: list[Text]) -> Flags:
    words = unwrapped(words)
    return parse_flags(words[1:], _DIALECT, words[0], positional=True)


def _content(path: Text, command: Command, reading: Reading) -> str | None:
    found = reading.locate(command.file, path.value)
    is_known = len(found) == 1 and not found[0].is_rewritten
    return found[0].text.value if is_known else None


def _add(
    place: Text, path: str, names: list[str] | None, remedy: str, command: Command, reading: Reading
) -> None:
    file = posixpath.basename(path)
    if _FOR_THE_API.search(file) or "kubernetes.default" in (names or ()):
        is_known = names is not None and not any(map(_is_stand_in, names))
        known = frozenset(map(_normal, names or ())) if is_known else None
        out = reading.part(command.file)
        out.part.kubernetes = False
        name = place[place.value.rfind("/") + 1 :]
        out.add(SignedCertificate(at=name.at, file=file, names=known, remedy=remedy))


def _is_stand_in(name: str) -> bool:
    return is_marked(name) or bool(re.search(r"_|[G-Z]{2}|IP|\.[xX]+$", name))


def _normal(name: str) -> str:
    try:
        return str(ip_address(name))
    except ValueError:
        return name.lower()
