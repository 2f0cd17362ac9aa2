"""What keeps carriers and tools apart, so that any of the one works with any of the other."""

import gc
import importlib
import pkgutil
import re
from pathlib import Path

import kubelint_net
from kubelint_net.model.pattern import Pattern

PACKAGE = Path(kubelint_net.__file__).parent
TOOLS = (
    "calico cilium containerd coredns etcd flannel haproxy hyperkube k0s k3s keepalived kube- "
    "kube_ kubeadm kubekey kubelet kubespray metallb rke2 talos"
)


def matches(folder, pattern, but=()):
    root = PACKAGE / folder
    modules = {path.relative_to(root).as_posix(): path for path in sorted(root.rglob("*.py"))}
    assert modules
    return [
        (name, found)
        for name, path in modules.items()
        if not name.startswith(but)
        for found in re.findall(pattern, path.read_text("utf-8"))
    ]


def test_no_carrier_names_a_kubernetes_tool():
    pattern = "(?i)" + TOOLS.replace(" ", "|")
    assert matches("expand", pattern) + matches("evaluate", pattern) == []


def test_no_tools_reader_sees_the_workspace():
    """It gets the files that it needs from `Reading.locate` and `Reading.files_below`."""
    pattern = r"\.(?:workspace|expansion)\b"
    assert matches("readers", pattern, but=("framework/",)) == []


def test_no_check_names_a_balancer_or_its_objects():
    assert matches("checks", r"(?i)metallb|cilium|envoy|[2P]Advertisement") == []


def test_no_check_looks_at_a_path():
    """What a path tells is a property of the fact."""
    assert matches("checks", r"model\.paths|\.at\.path") == []


def test_what_all_layers_share_has_one_meaning_for_a_name():
    """A language keeps its own words, such as `Function`, inside its package."""
    shared = ("model", "artifacts", "syntax", "workspace")
    names = [name for folder in shared for _, name in matches(folder, r"(?m)^class ([A-Z]\w*)")]
    assert sorted(names) == sorted(set(names))


def test_every_pattern_compiles():
    """An import does not show it, since they are compiled on first use."""
    for module in pkgutil.walk_packages(kubelint_net.__path__, "kubelint_net."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    patterns = [each for each in gc.get_objects() if type(each) is Pattern]
    assert len([re.compile(each.pattern, each.flags) for each in patterns]) > 100
