"""What tools/kind.yaml cannot state: the IP family's rules, and patches of kubeadm's config."""

from __future__ import annotations

from kubelint_net.model.facts.base import Topic, Unknown
from kubelint_net.model.facts.ranges import Role
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError, problem
from kubelint_net.readers.components import controller_manager, kubelet
from kubelint_net.readers.described.found import Found
from kubelint_net.readers.described.inputs import Inputs
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.installers.kubeadm.extra_args import extra_args
from kubelint_net.readers.installers.kubeadm.node_blocks import read_validated_masks
from kubelint_net.syntax.documents import parse_data
from kubelint_net.syntax.flags import Flags
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.templates import is_marked, is_stand_in_word
from kubelint_net.syntax.text import Text, quoted

_VERSIONS = {"ipv4": {4}, "ipv6": {6}, "dual": {4, 6}}
_SETTINGS = Pattern("mask-size|allocate-node-cidrs|clusterDNS|cluster-dns")


def read(inputs: Inputs, found: Found) -> None:
    _read_family(inputs.texts(["networking.ipFamily"])[0], found)
    pods, flags = found.ranges(Role.POD), _read_patches(inputs, found.out)
    controller_manager.read_installed(flags, pods, inputs.description.name, found.out)
    if flags.complete or flags.flags:
        read_validated_masks(flags, pods, found.out)


def _read_family(family: Text, found: Found) -> None:
    """Under `dual`, kind takes one range as well as two."""
    out = found.out
    if family.value not in _VERSIONS:
        if not (is_marked(family.value) or is_stand_in_word(family.value)):
            message = f"kind refuses the ipFamily {quoted(family)}"
            advice = "write `ipv4`, `ipv6` or `dual`"
            out.report(problem("invalid-value", family.at, message, advice))
        out.unknown(family, Topic.ANYTHING)
        return
    for ranges in (found.ranges(Role.POD), found.ranges(Role.SERVICE)):
        if {each.network.version for each in ranges} - _VERSIONS[family.value]:
            message = f"kind refuses this range with ipFamily {family}"
            out.report(problem("ip-family-mismatch", ranges[0].at, message, "make the two agree"))
            out.add(Unknown(at=family.at, topic=Topic.SERVICE_RANGE, reported=True))


def _read_patches(inputs: Inputs, out: Collector) -> Flags:
    """Reads what they tell the kubelets, and gives the controller manager's flags."""
    flags = Flags(inputs.nodes("networking")[0].anchor)
    holders = (*inputs.nodes("kubeadmConfigPatches"), *inputs.nodes("nodes.*.kubeadmConfigPatches"))
    for text in (text for holder in holders for text in holder.texts()):
        try:
            patch = parse_data(text)
        except MalformedError:
            if _SETTINGS.search(text.value):
                out.unknown(gap(text, "this patch cannot be parsed"), Topic.ANYTHING)
                flags.complete = False
            continue
        own = extra_args(patch.get("controllerManager.extraArgs"), "", out)
        flags.flags += own.flags
        flags.complete &= own.complete
        kubelet.read_pod_flags(
            extra_args(patch.get("nodeRegistration.kubeletExtraArgs"), "", out), out
        )
        if patch["kind"].string == "KubeletConfiguration":
            kubelet.read_pod_config(patch, out)
    return flags
