"""Each file has a secret on the very line that a finding quotes."""

import pytest

SECRET = "zq7xw9.k4vj8m2hq6zr5t3w"
KUBEKEY = """\
apiVersion: kubekey.kubesphere.io/v1alpha2
kind: Cluster
metadata: {name: shop}
spec:
  hosts:
    - {name: cp1, address: 10.233.64.5, internalAddress: 10.233.64.5, %s}
  roleGroups: {etcd: [cp1], control-plane: [cp1], worker: [cp1]}
  controlPlaneEndpoint: {domain: api.shop.example, address: 10.233.64.5}
  network: {kubePodsCIDR: 10.233.64.0/18, kubeServiceCIDR: 10.233.0.0/18}
"""
INVENTORY = """\
[kube_control_plane]
cp1 ansible_host=10.233.64.5 %s
[kube_node]
cp1
[all:vars]
kube_pods_subnet=10.233.64.0/18
kube_service_addresses=10.233.0.0/18
"""
JOIN = """\
apiVersion: kubeadm.k8s.io/v1beta4
kind: JoinConfiguration
discovery:
  bootstrapToken: {apiServerEndpoint: "192.168.5.300:6443", token: SECRET}
"""
FILES = {
    "yaml-plain": ("cluster.yaml", KUBEKEY % "password: SECRET"),
    "yaml-double-quoted": ("cluster.yaml", KUBEKEY % 'password: "a\\" b, SECRET"'),
    "yaml-single-quoted": ("cluster.yaml", KUBEKEY % "password: 'it''s SECRET'"),
    "yaml-quoted-key": ("cluster.yaml", KUBEKEY % '"password": "SECRET"'),
    "yaml-private-key": ("cluster.yaml", KUBEKEY % "privateKey: SECRET"),
    "yaml-syntax-error": ("cluster.yaml", KUBEKEY % 'password: "SECRET" user: ops'),
    "bootstrap-token": ("join.yaml", JOIN),
    "inventory-password": ("hosts.ini", INVENTORY % "ansible_password=SECRET"),
    "inventory-ssh-pass": ("hosts.ini", INVENTORY % "ansible_ssh_pass='two SECRET'"),
    "inventory-open-quote": ("hosts.ini", INVENTORY % 'ansible_become_pass="SECRET'),
    "flag": (
        "etc/sysconfig/flanneld",
        'FLANNEL_OPTIONS="--etcd-password=SECRET eth0"\n',
    ),
    "flag-with-a-blank": (
        "etc/sysconfig/flanneld",
        'FLANNEL_OPTIONS="--etcd-password SECRET eth0"\n',
    ),
    "flag-in-curly-quotes": (
        "etc/sysconfig/flanneld",
        "FLANNEL_OPTIONS=“--etcd-password=SECRET”\n",
    ),
    "url-cut-off-in-the-message": (
        "etc/kubernetes/apiserver",
        f'KUBE_ETCD_SERVERS="--etcd-servers=https://root:SECRET{"x" * 50}@192.168.5.300:2379"\n',
    ),
    "k3s-short-flag": ("up.sh", "k3s server -t SECRET --cluster-cidr 10.43.0.0/16\n"),
    "continued-line": (
        "up.sh",
        "kubeadm init --certificate-key \\\n  SECRET --pod-network-cidr=10.96.0.0/16\n",
    ),
    "wrapped-line": ("cloud.conf", "[Global]\nauth-url=https://a\npassword=\n  my_SECRET\n"),
    "url": (
        "etc/kubernetes/apiserver",
        'KUBE_ETCD_SERVERS="--etcd-servers=https://root:SECRET@192.168.5.300:2379"\n',
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_secret_on_a_quoted_line_is_never_shown(project, name):
    path, text = FILES[name]
    line = text[: text.index("SECRET")].count("\n") + 1
    findings = project.write({path: text.replace("SECRET", SECRET)}).findings()
    assert line in {place["line"] for f in findings for place in (f, *f["related"])}
    for arguments in ([], ["--verbose"], ["--format", "json"]):
        output = project.run("check", *arguments).output
        assert path in output
        assert [part for part in SECRET.split(".") if part in output] == []


def test_the_rest_of_the_line_is_still_shown(project):
    project.write({"cluster.yaml": KUBEKEY % f"password: {SECRET}, user: ops"})
    output = project.run("check").stdout
    assert "internalAddress: 10.233.64.5" in output
    assert "user: ops" in output
