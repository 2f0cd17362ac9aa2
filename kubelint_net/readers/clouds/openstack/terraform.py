"""The OpenStack provider's resources."""

from __future__ import annotations

from kubelint_net.readers.clouds.openstack.servers import add_server, add_subnet, is_node
from kubelint_net.readers.clouds.terraform.modules import Body, Reference
from kubelint_net.readers.clouds.terraform.roots import user_data
from kubelint_net.readers.clouds.terraform.values import Value, literal
from kubelint_net.readers.framework.collector import Collector


def read_resources(members: list[Body], everything: list[Body], out: Collector) -> None:
    attachments = [b for b in everything if b.kind == "openstack_compute_interface_attach_v2"]
    for body in (each for each in members if each.kind == "openstack_compute_instance_v2"):
        script, metadata = str(user_data(body) or ""), body.block.attributes.get("metadata")
        if not is_node(script) and not (
            metadata and "kube" in metadata.text.value.replace("kubespray", "")
        ):
            continue
        # A dynamic block that is unknown may well be empty.
        ports = [*filter(None, body.blocks("network"))]
        ports += (a for a in attachments if _target(a("instance_id")) is body)
        name = body.block.head.standing_for(body.block.labels[-1])
        add_server(name, dict(map(_network, ports)), script, out)
    for subnet in (each for each in everything if each.kind == "openstack_networking_subnet_v2"):
        add_subnet(subnet.text("cidr"), out)


def _target(value: Value) -> Body | None:
    return value.resource if isinstance(value, Reference) else None


def _network(port: Body) -> tuple[str, str]:
    through = _target(port("port") or port("port_id"))
    network = _target((through or port)("network_id") or port("uuid"))
    attributes = (through or port).block.attributes
    keys = ("network_id", "uuid", "name", "port", "port_id")
    written = next((attributes[key].text.value for key in keys if key in attributes), "")
    name = literal((network or port).settled("name"))
    return name or written, name
