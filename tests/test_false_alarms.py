"""Correct files of kinds that have drawn a false alarm, each cut down to its cause."""

import pytest

from tests.samples import flannel_manifest, kubeadm, service, under

CONDITIONAL_KEYS = """
    {% if six %}
      "EnableIPv6": true,
    {% else %}
      "EnableIPv6": false,
    {% endif %}
      "Backend\""""


@pytest.mark.parametrize(
    "files",
    [
        *(
            pytest.param(kubeadm() | under(folder, service("10.0.0.15")), id=folder)
            for folder in ("old-cluster", "k8s-examples", "_archive-2019", "e2e")
        ),
        *(
            pytest.param(kubeadm() | service(word), id=word)
            for word in ("dns-server", "kubeDns", "((dns))", "[[ dns ]]", "1.2.3.4")
        ),
        pytest.param(
            {"etcd.conf.j2": 'ETCD_OPTS="--listen-peer-urls=https://{% if a %}{{ b }}{% endif %}"'},
            id="condition inside a word",
        ),
        pytest.param(
            {
                f"{name}.j2": text.replace('\n      "Backend"', CONDITIONAL_KEYS)
                for name, text in flannel_manifest().items()
            },
            id="conditions inside a block of text",
        ),
        pytest.param(
            {"Vagrantfile": 'NET = "192.168.56."\nm.vm.network :private_network, ip: NET + "#{i}"'},
            id="Vagrant address in two pieces",
        ),
        pytest.param(
            {
                "kubelet.service": "[Service]\nEnvironmentFile=/etc/kubernetes/kubelet\n"
                "ExecStart=/usr/bin/kubelet --v=2 $KUBELET_KUBECONFIG\n",
                "kubelet": "KUBELET_KUBECONFIG=/etc/kubernetes/kubelet.kubeconfig\n",
            },
            id="the packaged bare path",
        ),
    ],
)
def test_stays_quiet(lint, files):
    assert lint(files) == []
