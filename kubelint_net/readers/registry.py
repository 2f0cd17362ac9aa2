"""Which reader gets which file. A reader's module is imported only when a file is for it."""

from __future__ import annotations

import re
from typing import NamedTuple

from kubelint_net.model.facts.base import Topic
from kubelint_net.readers.formats import Format, format_of
from kubelint_net.workspace.file import File


class Reader(NamedTuple):
    """`module` has `read(file, reading)`. It gets files of its `formats` that hold a marker.

    `names` matches files that are its own by name alone, even if they cannot be opened. `topic` is
    what stays unknown when one of its files cannot be parsed.
    """

    module: str
    tool: str
    markers: tuple[str, ...]
    formats: Format = Format.DATA | Format.PLAIN
    names: str = ""
    topic: Topic = Topic.ANYTHING
    defines: bool = False

    def owns_name(self, path: str) -> bool:
        return bool(self.names and re.search(rf"(?:^|/)(?:{self.names})$", path))

    def wants(self, file: File) -> bool:
        return format_of(file) in self.formats and file.mentions(*self.markers)


# A reader that claims other files comes before the one that would read them alone.
READERS = (
    Reader(
        "kubeadm",
        "kubeadm",
        ("kubeadm.k8s.io/",),
        names=r"kubeadm(?:[-_](?:config|init|join))?\.(?:ya?ml|conf)",
        defines=True,
    ),
    Reader("component_configs", "kubelet and kube-proxy config", ("KubeletConf", "KubeProxyConf")),
    Reader(
        "kubekey",
        "KubeKey",
        ("kubekey.kubesphere.io/",),
        names=r"config-sample\.ya?ml|kubekey\.ya?ml",
        defines=True,
    ),
    Reader(
        "ansible.inventories",
        "Ansible inventory",
        ("hosts:", '"hosts"', "[kube", "[k8s", "[k3s", "[master", "[control", "[server", "[etcd"),
    ),
    Reader(
        "ansible.lone_variables",
        "Ansible variables",
        ("kube_pods_subnet", "kube_service_addresses", "podSubnet", "pods_subnet"),
    ),
    Reader(
        "sysconfig",
        "sysconfig",
        ("KUBE_", "KUBELET_", "FLANNEL", "ETCD_", "OPTIONS=", "DOCKER_OPTS"),
        Format.PLAIN,
        names=r"kubernetes/(?:apiserver|controller-manager|kubelet|proxy)"
        r"|sysconfig/(?:flanneld|kubelet)|etcd\.conf",
    ),
    Reader(
        "flannel.files",
        "flannel",
        ("etwork", "ETWORK"),
        names=r"flannel[-_]config\.json|net-conf\.json",
        topic=Topic.POD_RANGE,
    ),
    Reader(
        "flannel.manifests",
        "flannel",
        ("net-conf.json",),
        names=r"kube-flannel\.ya?ml",
        topic=Topic.POD_RANGE,
    ),
    Reader(
        "manifests.dns",
        "DNS manifest",
        ("kube-dns", "coredns", "node-local-dns", "nodelocaldns"),
        names=r"(?:kube-dns|coredns)(?:-svc)?\.ya?ml",
        topic=Topic.DNS_SERVER,
    ),
    Reader("manifests.services", "Service", ("clusterIP", "ServiceCIDR"), topic=Topic.CLUSTER_IP),
    Reader(
        "manifests.cloud_controllers",
        "cloud controller",
        ("cloud-controller-manager",),
        topic=Topic.TAGS,
    ),
    Reader(
        "cloud_init",
        "cloud-init",
        ("cloud-config", "Cloud-Config", "CLOUD-CONFIG", "manage_etc_hosts", "cloud_init_modules"),
        names=r"user-data|cloud\.cfg",
        topic=Topic.HOSTS_FILE,
    ),
    Reader(
        "other_installers",
        "",
        (
            "kind: Cluster",
            "serviceSubnets:",
            "clusterSvcNets:",
            "talosVersion:",
            "service-cidr:",
            "cluster-init:",
            "kube-api:",
        ),
        Format.DATA,
    ),
    Reader("hosts_templates", "cloud-init", ("localhost", "hostname", "fqdn"), Format.HOSTS),
    Reader(
        "cloudformation", "CloudFormation", ("AWS::EC2::", "AWS::AutoScaling::"), topic=Topic.TAGS
    ),
)
