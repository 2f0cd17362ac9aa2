import json

import pytest

from tests.samples import (
    apiserver,
    at,
    dns_service,
    edited,
    kubeadm,
    kubelet,
    rules,
    service,
    service_object,
    under,
    verdicts,
    yaml,
)

STRAY = service_object("172.20.0.20")
FINE = service_object("10.96.0.20", name="api")
NAMESPACE = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}}


@pytest.mark.parametrize(
    "manifest",
    [
        pytest.param({"all.yaml": yaml(NAMESPACE, FINE, STRAY)}, id="several documents"),
        pytest.param({"all.yml": f"---\n# nothing\n---\n{yaml(STRAY)}---\n"}, id="empty documents"),
        pytest.param(
            {
                "all.yaml": yaml(
                    {"apiVersion": "v1", "kind": "List", "items": [NAMESPACE, FINE, STRAY]}
                )
            },
            id="List",
        ),
        pytest.param({"web.json": json.dumps(STRAY, indent=2)}, id="JSON"),
        pytest.param({"web.yaml": yaml(STRAY).replace("\n", "\r\n")}, id="CRLF"),
        pytest.param({"web.yaml": "\ufeff" + yaml(STRAY)}, id="byte order mark"),
    ],
)
def test_service_is_found(lint, manifest):
    place = at(manifest, "172.20.0.20")
    assert lint(kubeadm() | manifest) == [f"error cluster-ip-out-of-range {place}"]


@pytest.mark.parametrize("name", ["kube-dns", "coredns"])
def test_dns_service_is_known_by_either_name(lint, name):
    files = apiserver() | dns_service("10.254.0.2", name) | kubelet("--cluster-dns=10.254.0.9")
    assert rules(lint(files)) == ["cluster-dns-mismatch"]


@pytest.mark.parametrize("address", ["10.96.0.300", "10.96.0.20/32", "10.96.20", "none"])
def test_malformed_cluster_ip(lint, address):
    files = kubeadm() | service(address)
    assert lint(files) == [f"error invalid-address {at(files, 'clusterIP')}"]


@pytest.mark.parametrize(
    "placeholder",
    [
        "__PILLAR__DNS__SERVER__",
        "__DNS__SERVER__",
        "$DNS_SERVER_IP",
        "${DNS_SERVER_IP}",
        "CLUSTER_DNS_IP",
        "{{ pillar['dns_server'] }}",
        "{{ .Values.clusterIP }}",
    ],
)
def test_placeholder_is_unknown(lint, placeholder):
    assert lint(apiserver() | edited(dns_service("ADDRESS"), "ADDRESS", placeholder)) == []


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(
            service(None, type="ExternalName", externalName="db.corp.example"), id="ExternalName"
        ),
        pytest.param(
            {"web.yaml": yaml(STRAY | {"apiVersion": "serving.knative.dev/v1"})}, id="Knative"
        ),
        pytest.param(
            {"templates/web.yaml": "{{- if .Values.web }}\n" + yaml(FINE) + "{{- end }}\n"},
            id="Helm template",
        ),
        pytest.param({"compose.yaml": "services: [\n"}, id="broken file of another program"),
        pytest.param(under("examples", service("172.20.0.20")), id="example folder"),
    ],
)
def test_manifest_that_is_not_judged(lint, files):
    assert lint(kubeadm() | files) == []


def test_broken_service(lint):
    files = edited(dns_service("10.96.0.10"), "  clusterIP", "\tclusterIP")
    assert verdicts(lint(kubeadm() | files)) == ["error syntax-error"]
