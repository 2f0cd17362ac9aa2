import pytest

from tests.samples import init_config, kubeadm, verdicts

NODE, VIP, NAME = "192.168.10.11", "192.168.10.100", "api.corp.example"
KEEPALIVED = (
    f"vrrp_instance API {{\n  interface eth0\n  virtual_ipaddress {{\n    {VIP}\n  }}\n}}\n"
)


@pytest.mark.parametrize(
    ("target", "names", "fires"),
    [
        (VIP, [], True),
        ("k8s.corp.example", [], True),
        ("k8s.lab.corp.example", ["*.corp.example"], True),
        ("localhost", [], True),
        (NAME, [], False),
        (NODE, [], False),
        ("cp1", [], False),
        (VIP, [VIP], False),
        ("k8s.corp.example", ["K8S.corp.example"], False),
        ("k8s.corp.example", ["*.corp.example"], False),
        (VIP, ["{{ vip }}"], False),
    ],
)
def test_join_target(lint, target, names, fires):
    init = init_config(NODE, nodeRegistration={"name": "cp1"})
    files = kubeadm(init, controlPlaneEndpoint=f"{NAME}:6443", apiServer={"certSANs": names})
    files |= {"keepalived.conf": KEEPALIVED, "join.sh": f"kubeadm join {target}:6443 --token $T\n"}
    assert verdicts(lint(files)) == ["warning endpoint-not-in-cert-sans"] * fires


@pytest.mark.parametrize(("names", "fires"), [("cp1", True), (f"cp1,{NAME}", False)])
def test_names_on_the_command_line(lint, names, fires):
    flags = f"--node-name cp1 --apiserver-advertise-address {NODE} --apiserver-cert-extra-sans"
    files = {"init.sh": f"kubeadm init {flags} {names}\n", "join.sh": f"kubeadm join {NAME}:6443\n"}
    assert verdicts(lint(files)) == ["warning endpoint-not-in-cert-sans"] * fires
