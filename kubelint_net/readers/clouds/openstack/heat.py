"""Heat templates."""

from __future__ import annotations

import re

from kubelint_net.artifacts.file import File
from kubelint_net.model.facts import nodes
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.part import Definition, Extent
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.clouds.openstack.servers import add_server, add_subnet, is_node
from kubelint_net.readers.clouds.parameters import computed, parameter
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.documents import documents
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Mapping, Node, Scalar

_OURS = Pattern(r"(?si)heat_template_version.*(?:kube|k8s)")
_UUID = Pattern(r"[0-9a-f]{8}-[0-9a-f-]{27}")


def read(file: File, reading: Reading) -> None:
    for template in documents(file, reading, "heat_template_version", _OURS, templated=False):
        servers = [
            (
                name,
                node["properties"],
                _script(node.get("properties.user_data"), template, file, reading),
            )
            for name, resource in template["resources"].items()
            for node in (
                resource,
                resource.get("properties.resource_def"),
                resource.get("properties.resource"),
            )
            if node["type"].string == "OS::Nova::Server"
        ]
        own = [server for server in servers if is_node(server[2])]
        for server in (each for each in servers if each not in own):
            # It counts if the cluster's other files know its name or an address.
            out = reading.part(file)
            node = _read_server(*server, template, reading, out)
            out.part.kubernetes = False
            out.part.machine_keys = {node.name, *(str(each.ip) for each in node.addresses)}
        if not own:
            continue
        out = reading.part(file)
        out.part.definition = Definition("Heat", scope=Extent.ATTACHED)
        for server in own:
            _read_server(*server, template, reading, out)
        for _, resource in template["resources"].items():
            if resource["type"].string == "OS::Neutron::Subnet":
                add_subnet(_value(resource.get("properties.cidr"), template, reading, out), out)


def _read_server(
    key: Scalar, properties: Node, script: str, template: Node, reading: Reading, out: Collector
) -> nodes.ClusterNode:
    entries = properties["networks"]
    networks = dict(_network(entry, template, reading, out) for entry in entries)
    add_server(entries.anchor.standing_for(key.value), networks, script, out)
    fixed = [entry["fixed_ip"] for entry in entries]
    fixed += (
        ip["ip_address"] for e in entries for ip in _resource(e["port"], template)["fixed_ips"]
    )
    texts = (_value(each, template, reading, out) for each in fixed)
    addresses = out.addresses([text for text in texts if text], Topic.NODE)
    name = properties["name"].string
    is_host_name = re.fullmatch(r"[a-z0-9][a-z0-9.-]*", name)
    node = nodes.ClusterNode(at=key.span.at, name=name if is_host_name else "", addresses=addresses)
    return out.add(node) if node.name or addresses else node


def _value(node: Node, template: Node, reading: Reading, out: Collector) -> Text | None:
    if name := node["get_param"].string:
        return parameter(name, node, template["parameters"][name]["default"], reading, out)
    return node.text or (computed(node) if isinstance(node, Mapping) else None)


def _resource(node: Node, template: Node) -> Node:
    return template["resources"][node["get_resource"].string]["properties"]


def _network(entry: Node, template: Node, reading: Reading, out: Collector) -> tuple[str, str]:
    holder = _resource(entry["port"], template) or entry
    network = holder["network"] or holder["network_id"]
    text = _value(_resource(network, template)["name"] or network, template, reading, out)
    name = text.value if text and not text.has_hole else ""
    written = " ".join(each.string for each in (network or entry).walk())
    return written, "" if _UUID.fullmatch(name) else name


def _script(node: Node, template: Node, file: File, reading: Reading) -> str:
    """The user data's text, with that of the resources and files that it names."""
    pieces: list[str] = []
    pending = [node]
    for each in (inner for outer in pending for inner in outer.walk()):
        pieces.append(each.string)
        pieces += (f.text.value for f in reading.locate(file, each["get_file"].string))
        if (named := _resource(each, template)) and all(named is not seen for seen in pending):
            pending.append(named)
    return "\n".join(pieces)
