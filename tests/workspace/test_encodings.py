import codecs

import pytest

KUBEADM = """\
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
# 集群网络
networking:
  podSubnet: 10.100.0.0/16  # 容器网段
"""
WINDOWS = KUBEADM.replace("\n", "\r\n")
ENCODED = {
    "bom": codecs.BOM_UTF8 + KUBEADM.encode(),
    "crlf": WINDOWS.encode(),
    "bom-crlf": codecs.BOM_UTF8 + WINDOWS.encode(),
    "utf-16-le": codecs.BOM_UTF16_LE + WINDOWS.encode("utf-16-le"),
    "utf-16-be": codecs.BOM_UTF16_BE + KUBEADM.encode("utf-16-be"),
    "gbk": KUBEADM.encode("gbk"),
}


@pytest.mark.parametrize("encoding", ENCODED)
def test_an_encoding_changes_no_finding(project, encoding):
    plain = project.write({"kubeadm.yaml": KUBEADM}).findings()
    assert [(f["rule"], f["line"], f["column"]) for f in plain] == [("cidr-overlap", 5, 14)]
    assert project.write({"kubeadm.yaml": ENCODED[encoding]}).findings() == plain


@pytest.mark.parametrize("encoding", ENCODED)
def test_the_quoted_line_is_decoded(project, encoding):
    output = project.write({"kubeadm.yaml": ENCODED[encoding]}).run("check").stdout
    assert "podSubnet: 10.100.0.0/16" in output
    assert "\r" not in output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_columns_count_characters_and_not_the_byte_order_mark(project, encoding):
    line = (
        "{clusterName: 仓库🚢, networking: {podSubnet: 10.100.0.0/16},"
        " kind: ClusterConfiguration, apiVersion: kubeadm.k8s.io/v1beta4}\n"
    )
    [finding] = project.write({"kubeadm.yaml": line.encode(encoding)}).findings()
    assert line[finding["column"] - 1 : finding["end_column"] - 1] == "10.100.0.0/16"
