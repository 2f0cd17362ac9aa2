"""The filters that Ansible adds to Jinja, as far as network settings use them."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable
from ipaddress import IPv4Interface, IPv6Interface, ip_interface, ip_network
from typing import Any

from kubelint_net.model.addresses import contains
from kubelint_net.readers.installers.ansible.values import UNKNOWN, UnknownValueError, as_boolean

_Interface = IPv4Interface | IPv6Interface


def _interface(value: object) -> _Interface:
    """A malformed value has a finding at its own line, so what follows from it is unknown."""
    try:
        return ip_interface(str(value))
    except ValueError:
        raise UnknownValueError from None


def _nth(value: _Interface, index: int) -> str | bool:
    network = value.network
    return str(network[index]) if -network.num_addresses <= index < network.num_addresses else False


def ipaddr(value: object, query: object = "") -> Any:
    found = _interface(value)
    network = found.network
    is_network = found.ip == network.network_address and network.num_addresses > 1
    if re.fullmatch(r"-?\d+", str(query)):
        address = _nth(found, int(str(query)))
        return address and f"{address}/{network.prefixlen}"
    if re.search(r"[.:]", str(query)):
        return value if contains(ip_network(str(query), strict=False), network) else None
    if query == "net" and not is_network:
        raise UnknownValueError
    answers = {
        "": value,
        "net": value,
        "address": None if is_network else str(found.ip),
        "prefix": network.prefixlen,
        "network": str(network.network_address),
        "netmask": str(network.netmask),
        "subnet": str(network),
        "network/prefix": str(network),
        "size": network.num_addresses,
    }
    return answers.get(str(query), UNKNOWN)


def _of_family(version: int) -> Callable[..., Any]:
    return lambda value, query="": _interface(value).version == version and ipaddr(value, query)


def _next_nth_usable(value: object, offset: int) -> str | None:
    found = _interface(value)
    address = found.ip + int(offset)
    return str(address) if address in found.network else None


def _ipwrap(value: object) -> object:
    address, slash, prefix = str(value).partition("/")
    return f"[{address}]{slash}{prefix}" if address.count(":") > 1 and "[" not in address else value


def _regex_replace(value: object, pattern: str = "", replacement: str = "") -> str:
    """Only a pattern whose time is bounded: few repeats, none of a group, on a short text."""
    repeats = len(re.findall(r"[*+?{|]", pattern))
    if (
        len(str(value)) > 64
        or repeats > 4
        or re.search(r"\)[*+{]|\\\d|\(\?(?!:|P<|i\))", pattern)
        or len(replacement) > 200
    ):
        raise UnknownValueError
    try:
        with warnings.catch_warnings(action="error"):
            return re.sub(pattern, replacement, str(value))
    except (re.error, Warning):
        raise UnknownValueError from None


def _replace(value: object, old: str, new: str) -> str:
    if len(new) * str(value).count(old) > 10_000:
        raise UnknownValueError
    return str(value).replace(old, new)


def _join(items: list[object], separator: str = "") -> str:
    if len(separator) > 100 or any(not isinstance(item, str | int) for item in items):
        raise UnknownValueError
    return separator.join(map(str, items))


def _from_yaml(value: object) -> Any:
    from kubelint_net.model.violation import MalformedError
    from kubelint_net.syntax.schema import plain
    from kubelint_net.syntax.text import Source
    from kubelint_net.syntax.yaml import parse_yaml

    try:
        return plain(parse_yaml(Source("", value).text())) if isinstance(value, str) else value
    except MalformedError:
        raise UnknownValueError from None


FILTERS: dict[str, Callable[..., Any]] = {
    "ipaddr": ipaddr,
    "ipv4": _of_family(4),
    "ipv6": _of_family(6),
    "nthhost": lambda value, index: _nth(_interface(value), int(index)),
    "next_nth_usable": _next_nth_usable,
    "ipmath": lambda value, amount: str(_interface(value).ip + int(amount)),
    "ipsubnet": lambda value: str(_interface(value).network),
    "ipwrap": _ipwrap,
    "bool": as_boolean,
    "split": lambda value, separator=None: str(value).split(separator),
    "join": _join,
    "replace": _replace,
    "regex_replace": _regex_replace,
    "ternary": lambda value, yes, no: yes if value else no,
    "from_yaml": _from_yaml,
    "mandatory": lambda value: value,
}
