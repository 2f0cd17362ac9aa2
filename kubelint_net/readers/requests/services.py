"""What the block of a Service or a Gateway asks for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.load_balancers import AddressRequest, Asker, OpenRequest
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.collector import Collector, comma_list
from kubelint_net.readers.requests import vocabulary as words
from kubelint_net.readers.requests.blocks import Block
from kubelint_net.readers.requests.spelling import meant_annotation, misshapen, misspellings
from kubelint_net.syntax.gaps import Withheld
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

_TELLING = Pattern(r"(?i)type$|load|external|gatewayClassName")
_API_PORTS = (6443, 16443)
_NO_BALANCER = ("clusterip", "nodeport", "externalname", "none", "headless")


class _Asked(NamedTuple):
    key: Text
    text: Text
    owner: str = ""
    is_external: bool = False


def read_block(block: Block, asker: Asker, out: Collector) -> None:
    if not (block.annotations or any(map(_TELLING.search, block.entries))):
        return
    asked = list(_asked(block))
    if not block.is_on:
        out.pass_over(*(each.text for each in asked))
        return
    is_balanced = _is_balanced(block, asker)
    if gateway_class := block.get("gatewayClassName").string:
        is_balanced &= not re.search(words.SHARED_SERVICE_CLASSES, gateway_class)
        if not (
            re.search(words.OWN_SERVICE_CLASSES, gateway_class)
            or "infrastructure" in block.node["spec"]
        ):
            asker = asker._replace(doubt=asker.doubt or "its class may serve all from one Service")
    if is_balanced or asked:
        is_object = asker.kind != "release"
        out.report(*misspellings(block, is_object=is_object))
        out.report(*misshapen(block, is_object=is_object))
    for each in asked:
        if is_balanced or each.is_external:
            _add(each, block, asker, out)
        else:
            out.pass_over(each.text)
    is_stated = block.type.string == "LoadBalancer" or "gatewayClassName" in block.entries
    if is_stated and is_balanced and all(each.is_external for each in asked):
        out.add(OpenRequest(at=(block.type or block.node).anchor.at, asker=asker))


def _is_balanced(block: Block, asker: Asker) -> bool:
    kind, stated = block.get("kind").string, block.type
    if kind == "Service" or (stated and asker.kind == "Service"):
        return stated.string.lower() == "loadbalancer"  # another case is a finding of its own
    is_ingress = kind == "Ingress" or re.search(r"\.ingress(?:\.(?!service)[\w-]+)?$", block.path)
    if is_ingress and not stated:
        return False
    return not (stated.string.lower() in _NO_BALANCER or is_marked(str(stated.text or "")))


def _asked(block: Block) -> Iterator[_Asked]:
    for name, owner in words.ADDRESS_ANNOTATIONS.items():
        if name in block.annotations:
            key, value = block.annotations[name]
            yield from (_Asked(key.span, text, owner) for text in _items(value))
    stated = block.get("loadBalancerClass").string
    owner = next((owner for word, owner in words.CLASSES.items() if word in stated), stated)
    for name in (words.BALANCER_KEY, words.PER_REPLICA_KEY, words.EXTERNAL_KEY):
        if name in block.entries and (value := block.get(name)) and value.boolean is None:
            is_external = name == words.EXTERNAL_KEY
            texts = value.texts() if name == words.BALANCER_KEY else _items(value)
            key = block.entries[name][0]
            yield from (_Asked(key.span, text, owner, is_external) for text in texts)
    for address in block.get("addresses") if "gatewayClassName" in block.entries else ():
        if address["type"].string in ("", "IPAddress") and (text := address["value"].text):
            yield _Asked(address["value"].anchor, text)


def _items(value: Node) -> list[Text]:
    texts = (text for node in (list(value) or [value]) if node and (text := node.text))
    return [item.strip() for text in texts for item in comma_list(text)]


def _add(asked: _Asked, block: Block, asker: Asker, out: Collector) -> None:
    text = asked.text
    # A chart may give a word such as `auto` a meaning, and a cloud may take an address's name.
    if asker.kind == "release" and re.fullmatch(r"[a-z][\w-]*", text.value):
        return
    address = out.address(text, Topic.SETTING)
    variable = text.written if isinstance(text.gap, Withheld) and not address else ""
    if not (address or variable) or (address and address.ip.is_unspecified):  # that asks for DHCP
        return
    keys = (
        str(value.text or "")
        for name, (_, value) in block.annotations.items()
        if meant_annotation(name) in words.SHARING_ANNOTATIONS
    )
    targets = {port["targetPort"].integer for port in block.get("ports")}
    selected = (value.string for _, value in block.get("selector").items())
    ports = block.ports
    request = AddressRequest(
        at=text.at,
        asked_at=text.at if text.origin[0] is asked.key.origin[0] else asked.key.at,
        asker=asker,
        ip=address.ip if address else None,
        variable=variable,
        source=text.gap.reason if text.gap and variable else "",
        owner=asked.owner,
        needs_sharing_key=asked.owner in words.NEED_SHARING_KEY,
        is_external=asked.is_external,
        ports=ports,
        sharing_key="*" if is_marked(key := next(keys, "")) else key,
        serves_api=any("apiserver" in each for each in selected)
        or not {*targets, *(port.number for port in ports)}.isdisjoint(_API_PORTS),
    )
    out.add(request)
