"""Docker's daemon.json."""

from __future__ import annotations

from kubelint_net.model.violation import MalformedError
from kubelint_net.readers.components import docker
from kubelint_net.readers.documents import parse_data
from kubelint_net.readers.proxies import read_proxy
from kubelint_net.readers.reading import Reading
from kubelint_net.syntax.templates import has_template
from kubelint_net.workspace.file import File


def read(file: File, reading: Reading) -> None:
    if not file.name.endswith("daemon.json"):
        return
    out = reading.part(file)
    out.part.kubernetes = False
    try:
        config = parse_data(file.text, as_json=True)
    except MalformedError as error:
        out.report(None if file.is_template or has_template(file.text) else error.problem)
        return
    for key in ("bip", "bip6"):
        docker.read_bridge(config[key].text, out)
    docker.read_mtu(config["mtu"].text, out)
    proxies = config["proxies"]
    proxy = proxies["https-proxy"] or proxies["http-proxy"]
    if out.known(proxy.text) and proxy:
        read_proxy(proxy.anchor, proxies["no-proxy"].text, docker.NAME, out)
