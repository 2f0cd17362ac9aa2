"""Parse addresses, ranges and URLs. A ValueError says what is wrong in plain words."""

from __future__ import annotations

import re
from contextlib import suppress
from ipaddress import (
    IPv4Address,
    IPv4Interface,
    IPv6Address,
    IPv6Interface,
    ip_address,
    ip_interface,
    summarize_address_range,
)

from kubelint_net.model.addresses import IP, HostPort, Network
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_LONGEST_NAME = 253
_IPV4 = Pattern(r"\.".join(["([0-9]{1,3})"] * 4))
_NAME = Pattern(r"(?i)[a-z0-9]([a-z0-9_-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9_-]*[a-z0-9])?)*\.?")
_URL = Pattern(r"(?i)(?:([a-z][a-z0-9+.-]*)://)?(?:[^/@\s]*@)?([^/]*)(/.*)?", re.DOTALL)
_HOST_PORT = Pattern(r"(?:\[([^\]]*)\]|([^:]*))(?::(.*))?", re.DOTALL)


def parse_ip(value: str) -> IP:
    try:
        # Go took leading zeros for years, and Kubernetes still does.
        if octets := _IPV4.fullmatch(value):
            return IPv4Address(bytes(map(int, octets.groups())))
        return IPv6Address(value)
    except ValueError:
        raise ValueError(_why_not_ip(value)) from None


def _why_not_ip(value: str) -> str:
    if len(value) > _LONGEST_NAME:
        return "it is far too long"
    if re.search(r"\s", value):
        return "it has a blank in it"
    if "/" in value:
        return "it must be a bare address, with no prefix length or scheme"
    if re.fullmatch(r"[0-9.]+", value):
        parts = value.split(".")
        if len(parts) != 4 or not all(parts):
            return "an IPv4 address is four numbers with dots between them"
        return f"{next(part for part in parts if len(part) > 3 or int(part) > 255)} is above 255"
    if re.fullmatch(r"[0-9.]+:[0-9]+", value):
        return "it must not have a port"
    if _NAME.fullmatch(value) and not re.match(r"[0-9]+\.[0-9]+\.", value):
        return "it is a name, and an IP address is needed"
    return "it is neither IPv4 nor IPv6"


def parse_cidr(value: str) -> IPv4Interface | IPv6Interface:
    """An address with a prefix length. Host bits are kept, for the caller to judge."""
    address, slash, prefix = value.partition("/")
    ip = parse_ip(address)
    if not slash:
        raise ValueError("it has no prefix length, such as /16")
    if re.search("[,; ]", prefix.strip()):
        raise ValueError("only one range can be given here")
    if not re.fullmatch("[0-9]{1,3}", prefix) or int(prefix) > ip.max_prefixlen:
        raise ValueError(f"the prefix length must be a number from 0 to {ip.max_prefixlen}")
    return ip_interface((str(ip), int(prefix)))


def parse_pool(value: str) -> list[Network]:
    """A range, whose host bits are masked, or `first-last`."""
    if "," in value:
        raise ValueError("only one range can be given here")
    if "-" not in value:
        return [parse_cidr(value).network]
    first, _, last = (part.strip() for part in value.partition("-"))
    ends = parse_ip(first), parse_ip(last)
    if ends[0].version != ends[1].version or int(ends[0]) > int(ends[1]):
        raise ValueError("its first address must come before its last")
    # Without a zone such as %eth0, which makes equal addresses differ.
    return list(summarize_address_range(*(ip_address(end.packed) for end in ends)))


def parse_host_port(text: Text) -> HostPort:
    """`host`, `host:port`, `[v6]:port` or a bare IPv6 address."""
    value = text.value
    if "://" in value:
        raise ValueError("it must be a host and a port, with no scheme")
    with suppress(ValueError):
        bare = ip_address(value)
        return HostPort(str(bare), bare, None, text.at)
    match = _HOST_PORT.fullmatch(value)
    if not match:
        raise ValueError("it is not of the form host:port")
    host, port = match[1] or match[2], match[3]
    if not host:
        raise ValueError("it has no host")
    if port is not None and not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise ValueError("the port must be a number from 1 to 65535")
    ip = parse_ip(host) if match[1] or re.fullmatch("[0-9.]+", host) else None
    if ip is None and not _NAME.fullmatch(host):
        raise ValueError("the host is neither an address nor a name")
    return HostPort(str(ip or host).lower(), ip, int(port) if port else None, text.at)


def parse_url(text: Text) -> HostPort:
    """The host and port of a URL. Most clients do without the scheme, so it may be left out."""
    match = _URL.fullmatch(text.value)
    if not match or (not match[1] and re.match(r"(?i)https?[:/]", text.value)):
        raise ValueError("it must start with http:// or https://")
    scheme = (match[1] or "").lower()
    if scheme.startswith("unix"):
        return HostPort("localhost", None, None, text.at)
    if scheme not in ("", "http", "https", "tcp"):
        raise ValueError("the scheme must be http or https")
    target = parse_host_port(text.group(match, 2))
    return target._replace(port=target.port or {"http": 80, "https": 443}.get(scheme), at=text.at)
