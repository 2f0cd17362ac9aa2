import pytest

from tests.samples import (
    apiserver,
    at,
    edited,
    flannel_json,
    flannel_manifest,
    kubeadm,
    rules,
    verdicts,
)

forms = pytest.mark.parametrize("flannel", [flannel_json, flannel_manifest])


@forms
@pytest.mark.parametrize(
    ("network", "verdict"),
    [
        ("10.244.0.0", "error invalid-address"),
        ("10.244.0.0/40", "error invalid-address"),
        ("10.244.00.0/16", "error invalid-address"),
        ("10.244.0.0/16,10.245.0.0/16", "error invalid-address"),
        ("10.244.0.0/16'", "error unbalanced-quote"),
        ("10.244.3.0/16", "warning cidr-host-bits"),
    ],
)
def test_faulty_network(lint, flannel, network, verdict):
    files = flannel(network)
    assert lint(files) == [f"{verdict} {at(files, 'Network')}"]


@forms
@pytest.mark.parametrize(
    ("old", "new"), [('"vxlan"', '"vxlan",'), ('/16",', '/16"'), ('"vxlan"', "vxlan")]
)
def test_broken_json(lint, flannel, old, new):
    assert verdicts(lint(edited(flannel(), old, new))) == ["error syntax-error"]


@forms
def test_place_is_exact_also_inside_a_config_map(project, flannel):
    files = flannel("10.244.3.0/16")
    (finding,) = project.write(files).findings()
    line = files[finding["path"]].splitlines()[finding["line"] - 1]
    assert line[finding["column"] - 1 : finding["end_column"] - 1].strip('"') == "10.244.3.0/16"


@pytest.mark.parametrize("key", ["network", "NETWORK"])
def test_keys_match_in_any_case(lint, key):
    files = edited(flannel_json("10.254.128.0/17"), "Network", key)
    assert rules(lint(apiserver() | files)) == ["cidr-overlap"]


@pytest.mark.parametrize(("enabled", "expected"), [(True, ["cidr-overlap"]), (False, [])])
def test_ipv6_network_counts_only_when_enabled(lint, enabled, expected):
    files = apiserver("10.254.0.0/16,fd00:10::/112")
    files |= flannel_json(EnableIPv6=enabled, IPv6Network="fd00:10::/56")
    assert rules(lint(files)) == expected


@forms
@pytest.mark.parametrize("network", ["{{ pod_cidr }}", "${POD_CIDR}", "$POD_CIDR"])
def test_placeholder_is_unknown(lint, flannel, network):
    assert lint(kubeadm(pod="172.24.0.0/16") | flannel(network)) == []


@pytest.mark.parametrize(
    "files",
    [
        {"package.json": '{"name": "shop",}\n'},
        {"flannel-config.json.j2": '{"Network": "{{ net }}", "SubnetLen": {{ length }}}\n'},
        {"run/flannel/subnet.env": "FLANNEL_NETWORK=10.244.0.0/16\nFLANNEL_SUBNET=10.244.3.1/24\n"},
    ],
)
def test_neighbouring_files_stay_quiet(lint, files):
    assert lint(files) == []
