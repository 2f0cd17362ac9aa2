"""KubeKey's cluster files."""

from __future__ import annotations

from kubelint_net.readers.documents import group_of, objects
from kubelint_net.readers.kubekey.cluster import read_cluster
from kubelint_net.readers.reading import Reading
from kubelint_net.workspace.file import File


def read(file: File, reading: Reading) -> None:
    for cluster in objects(file, reading, "Cluster"):
        if group_of(cluster) == "kubekey.kubesphere.io":
            read_cluster(cluster, reading.part(file))
