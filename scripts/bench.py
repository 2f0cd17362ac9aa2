"""Time kubelint-net against yamllint on one folder, as whole processes that take turns."""

import argparse
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

KUBEADM = """\
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint:
  advertiseAddress: 192.168.10.10
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
controlPlaneEndpoint: api.bench.example:6443
networking:
  podSubnet: 10.244.0.0/16
  serviceSubnet: 10.96.0.0/16
"""
KUBELET = """\
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
clusterDNS: [10.96.0.10]
"""
FLANNEL = """\
apiVersion: v1
kind: ConfigMap
metadata:
  name: kube-flannel-cfg
  namespace: kube-flannel
data:
  net-conf.json: |
    {"Network": "10.244.0.0/16", "Backend": {"Type": "vxlan"}}
"""
JOIN = """\
apiVersion: kubeadm.k8s.io/v1beta4
kind: JoinConfiguration
discovery:
  bootstrapToken:
    apiServerEndpoint: api.bench.example:6443
nodeRegistration:
  name: worker{number}
  kubeletExtraArgs:
    - name: node-ip
      value: 192.168.10.2{number}
"""
SERVICE = """\
apiVersion: v1
kind: Service
metadata:
  name: {name}
  namespace: kube-system
spec:
  clusterIP: 10.96.0.{host}
  selector:
    k8s-app: {name}
  ports:
    - port: {port}
"""
SERVICES = {"kube-dns": 53, "ingress": 443, "metrics": 9090, "registry": 5000}


def write_cluster(folder: Path) -> None:
    """Write a sound cluster of ten files, all YAML so that both programs read every one."""
    files = {"kubeadm": KUBEADM, "kubelet": KUBELET, "flannel": FLANNEL}
    for number in (1, 2, 3):
        files[f"join-worker{number}"] = JOIN.format(number=number)
    for host, (name, port) in enumerate(SERVICES.items(), 10):
        files[name] = SERVICE.format(name=name, host=host, port=port)
    for name, text in files.items():
        (folder / f"{name}.yaml").write_text(f"---\n{text}", "utf-8")


def seconds(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    elapsed = time.perf_counter() - start
    # Both programs exit 1 for findings, and so does Python for a crash, which must not be timed.
    if run.returncode not in (0, 1) or "Traceback" in run.stderr:
        sys.exit(f"{' '.join(command)} failed with status {run.returncode}:\n{run.stderr}")
    return elapsed


def write_inventory(folder: Path, hosts: int = 5000) -> None:
    """Write a sound Kubespray inventory, each host with its own line and addresses."""
    lines = ["[all]"]
    for number in range(hosts):
        tail = f"{number // 250}.{number % 250 + 1}"
        lines.append(f"node{number} ansible_host=172.20.{tail} ip=172.21.{tail}")
    for group, members in (
        ("kube_control_plane", "0:2"),
        ("etcd", "0:2"),
        ("kube_node", f"3:{hosts - 1}"),
    ):
        lines += (f"[{group}]", f"node[{members}]")
    (folder / "hosts.ini").write_text("\n".join(lines) + "\n")
    (folder / "group_vars").mkdir()
    (folder / "group_vars/all.yml").write_text("kube_pods_subnet: 10.0.0.0/10\n")


def compare(folder: Path, runs: int, rival: Sequence[str] = ("yamllint", ".")) -> None:
    scripts = Path(sysconfig.get_path("scripts"))
    commands = {
        "kubelint-net": [str(scripts / "kubelint-net"), "check", "--require-cluster", "."],
        rival[0]: [str(scripts / rival[0]), *rival[1:]],
    }
    for command in commands.values():
        seconds(command, folder)  # fills the bytecode and disk caches
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            times[name].append(seconds(command, folder))
    medians = {name: statistics.median(samples) for name, samples in times.items()}
    for name, median in medians.items():
        print(f"{name:<18}{median * 1000:7.0f} ms (median of {runs})")
    print(f"{'ratio':<18}{medians['kubelint-net'] / medians[rival[0]]:7.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="default: workloads of its own")
    parser.add_argument("--runs", type=int, default=21, help="runs of each program (default: 21)")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    if arguments.folder is None:
        with tempfile.TemporaryDirectory() as scratch:
            print("One cluster of ten files")
            write_cluster(Path(scratch))
            compare(Path(scratch), arguments.runs)
        with tempfile.TemporaryDirectory() as scratch:
            print("An inventory of 5,000 hosts")
            write_inventory(Path(scratch))
            rival = ("ansible-inventory", "-i", "hosts.ini", "--list")
            compare(Path(scratch), min(arguments.runs, 5), rival)
    elif arguments.folder.is_dir():
        compare(arguments.folder, arguments.runs)
    else:
        parser.error(f"{arguments.folder} is not a folder")


if __name__ == "__main__":
    main()
