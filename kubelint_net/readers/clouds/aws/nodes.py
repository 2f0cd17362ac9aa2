"""What makes an EC2 instance a node that needs the cluster tag, in any template language."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.cloud import CloudNode, ConfiguredClusterId, Tag
from kubelint_net.model.facts.ranges import Relation, Role
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.shared import user_data
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.text import HOLE, Text

CLOUD = "AWS"
_LEGACY_KEY, _KEY_PREFIX = "KubernetesCluster", "kubernetes.io/cluster/"
# The node tags itself, or is found without the tag.
_GETS_BY = Pattern(r"create-tags|provider-id|providerID")
_OWN_ID = Pattern(r"(?i)KubernetesCluster(?:ID|Tag)\s*=")
_BOOTSTRAP_ID = Pattern(r"""/etc/eks/bootstrap\.sh +["']?(\w[\w-]*)["']?(?!\S)""")


@dataclass
class Tags:
    """The cluster tags among a resource's tags. `unknown` is one that may turn out to be one."""

    found: list[Tag] = field(default_factory=list)
    withheld: Text | None = None
    unknown: Text | None = None

    def add(self, key: Text, value: str, *, withheld_by: Text | None = None) -> None:
        """A piece of the key or the value that is decided at deploy time is a hole."""
        known, hole, _ = key.value.partition(HOLE)
        if key.value != _LEGACY_KEY and not key.value.startswith(_KEY_PREFIX):
            if hole and (_LEGACY_KEY.startswith(known) or _KEY_PREFIX.startswith(known)):
                self.unknown = key
        elif withheld_by is not None:
            self.withheld = withheld_by
        else:
            cluster_id = value if key.value == _LEGACY_KEY else key.value.removeprefix(_KEY_PREFIX)
            self.found.append(Tag("" if HOLE in cluster_id else cluster_id, key.at))


@dataclass
class Instances:
    """An instance or an Auto Scaling group. `groups` are the tags of its security groups."""

    name: Text
    script: str
    how_to_tag: str
    tags: Tags = field(default_factory=Tags)
    groups: list[Tags] = field(default_factory=list)
    unseen_tags: str = ""
    network: str = ""

    @property
    def providers(self) -> set[str]:
        """Empty unless the user data both runs a kubelet and turns a cloud provider on."""
        script = user_data.without_comments(self.script)
        found = user_data.providers(script) - {"openstack"}
        if re.search(user_data.EKS, script) or "provider-aws/cloud-controller-manager" in script:
            found.add("aws")
        return found if user_data.RUNS_KUBELET.search(script) else set()


def add_node(instances: Instances, out: Collector) -> None:
    providers, tags, name = instances.providers, instances.tags, instances.name
    if not providers:
        return
    script = user_data.without_comments(instances.script)
    is_control_plane = user_data.starts_control_plane(script) or "controller-manager" in script
    gets_by = _GETS_BY.search(script) or (is_control_plane and _OWN_ID.search(script))
    if tags.unknown is not None and not tags.found:
        out.unknown(
            gap(tags.unknown, "some of its tags are decided when it is deployed"), Topic.TAGS
        )
    if bootstrap := _BOOTSTRAP_ID.search(script):
        out.add(ConfiguredClusterId(at=name.at, cluster_id=bootstrap[1]))
    node = CloudNode(
        at=name.at,
        name=name.value,
        cloud=CLOUD,
        external="aws" not in providers,
        tags=tuple(tags.found),
        needs_tag=not gets_by and tags.unknown is None,
        is_control_plane=is_control_plane,
        withheld=None if tags.withheld is None else tags.withheld.at,
        unseen_tags=instances.unseen_tags,
        how_to_tag=instances.how_to_tag,
        tagged_groups=tuple(group.found[0] for group in instances.groups if group.found),
        network=instances.network,
    )
    out.add(node)


def add_networks(vpcs: list[Text], subnets: list[Text], out: Collector) -> None:
    """A subnet lies in its VPC, so it adds nothing where that is known."""
    known = [text for text in vpcs if not text.has_hole]
    out.pass_over(*(subnets if known else ()))
    for text in known or [text for text in subnets if not text.has_hole] or [*vpcs, *subnets][:1]:
        out.ranges(text, Role.NODE, "the VPC", Relation.ALLOTTED, single=True)
