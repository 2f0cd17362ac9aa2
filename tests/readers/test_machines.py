import json

import pytest

from tests.samples import init_config, kubeadm, rules

CLUSTER = kubeadm(init_config("10.20.0.11"), pod="10.20.128.0/17")


def netplan(address, prefix):
    return {
        "netplan/01-static.yaml": "network:\n  version: 2\n  ethernets:\n    ens18:\n"
        f"      dhcp4: false\n      addresses: [{address}/{prefix}]\n"
    }


def ifcfg(address, prefix):
    text = f'DEVICE=eth0\nONBOOT=yes\nIPADDR="{address}"\nPREFIX={prefix}\n'
    return {"network-scripts/ifcfg-eth0": text}


def ifcfg_with_netmask(address, prefix):
    mask = {16: "255.255.0.0", 24: "255.255.255.0"}[prefix]
    return {"network-scripts/ifcfg-eth0": f"DEVICE=eth0\nIPADDR0={address}\nNETMASK0={mask}\n"}


def vagrant(address, prefix):
    mask = ', netmask: "255.255.0.0"' if prefix == 16 else ""
    return {"Vagrantfile": f'config.vm.network "private_network", ip: "{address}"{mask}\n'}


@pytest.mark.parametrize("link", [netplan, ifcfg, ifcfg_with_netmask, vagrant])
@pytest.mark.parametrize(("prefix", "expected"), [(16, ["cidr-overlap"]), (24, [])])
def test_link_of_a_known_node(lint, link, prefix, expected):
    assert rules(lint(CLUSTER | link("10.20.0.11", prefix))) == expected


@pytest.mark.parametrize("link", [netplan, ifcfg])
def test_link_of_another_machine_is_ignored(lint, link):
    assert lint(CLUSTER | link("10.20.0.99", 16)) == []


def test_interface_that_stays_down_is_ignored(lint):
    ((path, text),) = ifcfg("10.20.0.11", 16).items()
    assert lint(CLUSTER | {path: text.replace("yes", "no")}) == []


def test_netplan_needs_a_prefix(lint):
    ((path, text),) = netplan("10.20.0.11", 24).items()
    assert rules(lint(CLUSTER | {path: text.replace("/24", "")})) == ["invalid-address"]


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({"bip": "172.26.0.1/16", "log-driver": "journald"}, []),
        ({"bip": "10.96.0.1/24"}, ["cidr-overlap"]),
        ({"bip": "10.20.128.1/24"}, ["cidr-overlap"]),
        ({"bip": "172.26.0.1"}, ["invalid-address"]),
        ({"bip": "172.26.0.1/16", "bridge": "br0"}, ["invalid-value"]),
        ({"mtu": "1450"}, ["invalid-value"]),
    ],
)
def test_daemon_json(lint, config, expected):
    assert rules(lint(CLUSTER | {"docker/daemon.json": json.dumps(config)})) == expected


def test_docker_refuses_one_option_as_flag_and_key(lint):
    files = {
        "etc/docker/daemon.json": '{"bip": "172.26.0.1/16"}',
        "etc/systemd/system/docker.service": "[Service]\nExecStart=dockerd --bip=172.26.0.1/16\n",
    }
    assert [finding.split()[0] for finding in lint(CLUSTER | files)] == ["error"]
