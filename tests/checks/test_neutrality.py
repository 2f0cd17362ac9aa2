"""A check holds for every tool, so what is one tool's own comes to it in a fact."""

import re
from pathlib import Path

from kubelint_net import checks

TOOLS = (
    "ansible aws calico cilium cloud-init coredns docker etcdctl flannel haproxy helm k3s "
    "keepalived kube-dns kube-vip kubeadm kubekey kubespray metallb netplan openstack rke2 "
    "systemd talos terraform vagrant"
)


def test_no_check_names_a_tool():
    modules = sorted(Path(checks.__file__).parent.glob("*.py"))
    pattern = "(?i)" + TOOLS.replace(" ", "|")
    assert modules
    assert [(m.name, name) for m in modules for name in re.findall(pattern, m.read_text())] == []
