"""Builders of small cluster files, and helpers for reading what `lint` returns.

A builder gives `{path: text}`, so projects are put together with `|`. With no arguments that say
otherwise, what it builds is correct.
"""

import json
from io import StringIO
from textwrap import indent

from ruamel.yaml import YAML


def rules(findings):
    return [finding.split()[1] for finding in findings]


def verdicts(findings):
    """Findings as `severity rule`, without their places."""
    return [" ".join(finding.split()[:2]) for finding in findings]


def at(files, text):
    """The `path:line` of the only line that holds the text."""
    (place,) = [
        f"{path}:{number}"
        for path, content in files.items()
        for number, line in enumerate(content.split("\n"), 1)
        if text in line
    ]
    return place


def under(folder, files):
    return {f"{folder}/{path}": content for path, content in files.items()}


def edited(files, old, new):
    assert any(old in content for content in files.values()), old
    return {path: content.replace(old, new) for path, content in files.items()}


def yaml(*documents):
    """Block-style YAML, so that every value has a line of its own."""
    writer = YAML(typ="safe", pure=True)
    writer.default_flow_style = False
    writer.sort_base_mapping_type_on_output = False
    writer.representer.ignore_aliases = lambda data: True
    writer.width = 1000
    stream = StringIO()
    writer.dump_all(documents, stream)
    return stream.getvalue()


def stated(**values):
    return {key: value for key, value in values.items() if value is not None}


# kubeadm


def kubeadm(*documents, pod=None, service=None, version="v1beta4", **fields):
    """A ClusterConfiguration, followed by any other documents."""
    cluster = {"apiVersion": f"kubeadm.k8s.io/{version}", "kind": "ClusterConfiguration"}
    if networking := stated(podSubnet=pod, serviceSubnet=service):
        cluster["networking"] = networking
    return {"kubeadm.yaml": yaml(cluster | fields, *documents)}


def extra_args(name, value):
    return {"extraArgs": [{"name": name, "value": value}]}


def init_config(address, **fields):
    return {
        "apiVersion": "kubeadm.k8s.io/v1beta4",
        "kind": "InitConfiguration",
        "localAPIEndpoint": {"advertiseAddress": address},
        **fields,
    }


def join_config(endpoint, **fields):
    return {
        "apiVersion": "kubeadm.k8s.io/v1beta4",
        "kind": "JoinConfiguration",
        "discovery": {"bootstrapToken": {"apiServerEndpoint": endpoint}},
        **fields,
    }


def kubelet_config(*servers):
    return {
        "apiVersion": "kubelet.config.k8s.io/v1beta1",
        "kind": "KubeletConfiguration",
        "clusterDNS": list(servers),
    }


def proxy_config(cidr):
    return {
        "apiVersion": "kubeproxy.config.k8s.io/v1alpha1",
        "kind": "KubeProxyConfiguration",
        "clusterCIDR": cidr,
    }


# Hand-built clusters


def apiserver(service="10.254.0.0/16", flags=""):
    return {
        "etc/kubernetes/apiserver": (
            f'KUBE_SERVICE_ADDRESSES="--service-cluster-ip-range={service}"\n'
            'KUBE_ETCD_SERVERS="--etcd-servers=http://192.168.10.11:2379"\n'
            f'KUBE_API_ARGS="{flags}"\n'
        )
    }


def controller_manager(flags):
    return {"etc/kubernetes/controller-manager": f'KUBE_CONTROLLER_MANAGER_ARGS="{flags}"\n'}


def kubelet(flags):
    return {"etc/kubernetes/kubelet": f'KUBELET_ARGS="{flags}"\n'}


def proxy(flags):
    return {"etc/kubernetes/proxy": f'KUBE_PROXY_ARGS="{flags}"\n'}


def flanneld(flags):
    return {
        "etc/sysconfig/flanneld": (
            f'FLANNEL_ETCD_ENDPOINTS="http://192.168.10.11:2379"\nFLANNEL_OPTIONS="{flags}"\n'
        )
    }


def docker(flags):
    return {"etc/sysconfig/docker": f'OPTIONS="{flags}"\n'}


def etcd(**variables):
    variables = {
        "NAME": "default",
        "LISTEN_CLIENT_URLS": "http://0.0.0.0:2379",
        "ADVERTISE_CLIENT_URLS": "http://192.168.10.11:2379",
    } | variables
    return {"etc/etcd/etcd.conf": "".join(f'ETCD_{k}="{v}"\n' for k, v in variables.items())}


# flannel and Services


def net_conf(network, **keys):
    return json.dumps({"Network": network, **keys, "Backend": {"Type": "vxlan"}}, indent=2) + "\n"


def flannel_json(network="10.244.0.0/16", **keys):
    return {"flannel-config.json": net_conf(network, **keys)}


def flannel_manifest(network="10.244.0.0/16", **keys):
    head = {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "kube-flannel-cfg", "namespace": "kube-flannel"},
    }
    body = indent(net_conf(network, **keys), "    ")
    return {"kube-flannel.yml": f"{yaml(head)}data:\n  net-conf.json: |\n{body}"}


def service_object(ip, name="web", namespace="default", port=80, **spec):
    return {
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": {"name": name, "namespace": namespace},
        "spec": {**stated(clusterIP=ip), "ports": [{"port": port}], **spec},
    }


def service(ip, **spec):
    return {"web.yaml": yaml(service_object(ip, **spec))}


def dns_service(ip, name="kube-dns", port=53):
    document = service_object(ip, name, "kube-system", ports=[{"port": port, "protocol": "UDP"}])
    document["metadata"]["labels"] = {"k8s-app": "kube-dns"}
    return {f"{name}.yaml": yaml(document)}


# KubeKey and cloud-init

NODES = ("192.168.10.11", "192.168.10.12", "192.168.10.13")


def kubekey(nodes=NODES, control_planes=1, endpoint=None, pod=None, service=None, **spec):
    """A cluster behind an external balancer. None as a value of `endpoint` leaves that key out."""
    hosts = [
        {"name": f"node{number}"}
        | (node if isinstance(node, dict) else {"address": node, "internalAddress": node})
        for number, node in enumerate(nodes, 1)
    ]
    names = [host["name"] for host in hosts]
    endpoint = {"domain": "api.corp.example", "address": "192.168.10.100"} | (endpoint or {})
    base = stated(
        hosts=hosts,
        roleGroups={"etcd": names[:1], "control-plane": names[:control_planes], "worker": names},
        controlPlaneEndpoint=stated(**endpoint) or None,
        network=stated(kubePodsCIDR=pod, kubeServiceCIDR=service) or None,
    )
    document = {
        "apiVersion": "kubekey.kubesphere.io/v1alpha2",
        "kind": "Cluster",
        "metadata": {"name": "lab"},
        "spec": base | spec,
    }
    return {"config.yaml": yaml(document)}


def local_kubekey(**spec):
    """A cluster whose endpoint only /etc/hosts can resolve."""
    return kubekey(endpoint={"domain": "lb.kubesphere.local"}, **spec)


def user_data(manage="true", **keys):
    more = yaml(keys) if keys else ""
    return {"cloud-init/user-data": f"#cloud-config\nmanage_etc_hosts: {manage}\n{more}"}


def drop_in(name, manage):
    return {f"cloud-init/etc/cloud/cloud.cfg.d/{name}": f"manage_etc_hosts: {manage}\n"}


def hosts_template(line="192.168.10.100 lb.kubesphere.local", name="hosts.debian.tmpl"):
    text = f"## template:jinja\n127.0.0.1 localhost\n{line}\n"
    return {f"cloud-init/etc/cloud/templates/{name}": text}


# Ansible


def kubeop(
    vip="192.168.10.100",
    holders=("192.168.10.21", "192.168.10.22"),
    pod="10.64.0.0/12",
    service="10.96.0.0/16",
):
    balancers = "".join(f"{host} hostname=lb-{n}\n" for n, host in enumerate(holders, 1))
    variables = {
        "loadbalance": {"ip": vip, "port": 6443},
        "kubernetes": {"podSubnet": pod, "serviceSubnet": service},
    }
    return {
        "inventory": (
            "[etcd]\n192.168.10.31 hostname=etcd-1\n"
            f"[haproxy]\n{balancers}"
            "[master]\n192.168.10.11 hostname=master-1\n"
            "[worker]\n192.168.10.12 hostname=worker-1\n"
        ),
        "group_vars/all.yml": yaml(variables),
    }


def kubespray(worker="node2 ansible_host=192.168.10.12 ip=192.168.10.12", tail="", **variables):
    """An INI inventory that ends with `tail`, and the variables of its group k8s_cluster."""
    return {
        "inventory.ini": (
            "[kube_control_plane]\nnode1 ansible_host=192.168.10.11 ip=192.168.10.11\n"
            "[etcd]\nnode1\n"
            f"[kube_node]\n{worker}\n"
            f"[k8s_cluster:children]\nkube_control_plane\nkube_node\n{tail}"
        ),
        "group_vars/k8s_cluster/k8s-cluster.yml": yaml(
            {"kube_network_plugin": "calico"} | variables
        ),
    }


# CloudFormation

AWS_KUBELET = "#!/bin/bash\nexec /usr/bin/kubelet --cloud-provider=aws\n"
CLUSTER_TAG = {"Key": "kubernetes.io/cluster/shop", "Value": "owned"}


def template(**resources):
    return {
        "AWSTemplateFormatVersion": "2010-09-09",
        "Parameters": {"Name": {"Type": "String"}},
        "Resources": resources,
    }


def stack(**resources):
    return {"stack.yaml": yaml(template(**resources))}


def resource(kind, **properties):
    return {"Type": f"AWS::{kind}", "Properties": properties}


def instance(*tags, script=AWS_KUBELET):
    return resource("EC2::Instance", UserData={"Fn::Base64": script}, Tags=list(tags))


def launch_configuration():
    return resource("AutoScaling::LaunchConfiguration", UserData={"Fn::Base64": AWS_KUBELET})


def launch_template(tagged=None, **properties):
    """A node's launch template, which puts the cluster tag on the resource type `tagged`."""
    data = {"UserData": {"Fn::Base64": AWS_KUBELET}}
    if tagged:
        data["TagSpecifications"] = [{"ResourceType": tagged, "Tags": [CLUSTER_TAG]}]
    return resource("EC2::LaunchTemplate", LaunchTemplateData=data, **properties)


def scaling_group(*tags, **launch):
    launch = launch or {"LaunchConfigurationName": {"Ref": "Launch"}}
    return resource("AutoScaling::AutoScalingGroup", **launch, Tags=list(tags))
