"""The instances and Auto Scaling groups of a template that are nodes, and the tags they get."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.cloud import CloudNode
from kubelint_net.model.location import Location
from kubelint_net.model.part import Definition, Scope
from kubelint_net.readers import aws
from kubelint_net.readers.cloudformation.intrinsics import all_text, call, referenced, spelled
from kubelint_net.readers.collector import Collector
from kubelint_net.readers.documents import documents
from kubelint_net.readers.reading import Reading
from kubelint_net.syntax.text import HOLE
from kubelint_net.syntax.tree import Node
from kubelint_net.workspace.file import File

_GROUP, _INSTANCE = "AWS::AutoScaling::AutoScalingGroup", "AWS::EC2::Instance"
_OURS = re.compile(
    r"(?s)\A(?!.*\{\{(?!resolve:))(?=.*Resources).*(?:kubelet|kubeadm|eks/bootstrap)"
)
_LAUNCH_TEMPLATES = (
    "LaunchTemplate",
    "MixedInstancesPolicy.LaunchTemplate.LaunchTemplateSpecification",
)
_TAG = "{Key: kubernetes.io/cluster/<cluster name>, Value: owned"
_HOW_TO_TAG = {_GROUP: f"{_TAG}, PropagateAtLaunch: true}}", _INSTANCE: f"{_TAG}}}"}


@dataclass
class _Tags:
    ids: list[str] = field(default_factory=list)
    withheld: Location | None = None
    unknown: Node | None = None

    def read(self, tags: Node, *, must_propagate: bool = False) -> None:
        for tag in [tags] if call(tags) else tags:
            key = HOLE if call(tag) else spelled(tag["Key"])
            found = aws.cluster_id(key, spelled(tag["Value"]))
            switch = tag["PropagateAtLaunch"]
            if found is None:
                self.unknown = tag if aws.may_be_cluster_tag(key) else self.unknown
            elif must_propagate and not call(switch) and not switch.boolean:
                self.withheld = (switch.span if switch else tag["Key"].span).at
            else:
                self.ids.append(found)


def read(file: File, reading: Reading) -> None:
    for template in documents(file, reading, "kube|eks|k3s|rke2|KUBE", _OURS, templated=False):
        resources = template["Resources"]
        out: Collector | None = None
        for name, resource in resources.items():
            if resource["Type"].string not in _HOW_TO_TAG:
                continue
            launchers = _launchers(resource, resources)
            sources = [resource, *(found for _, found in launchers if found)]
            evidence = aws.node_evidence("\n".join(map(_user_data, sources)))
            if evidence is None:
                continue
            out = out or reading.part(file)
            out.part.definition = Definition(reading.reader.tool, scope=Scope.ATTACHED)
            tags = _tags(resource, launchers)
            if tags.unknown and not tags.ids:
                out.unknown(tags.unknown.span, Topic.TAGS)
            may_be_tagged = tags.unknown or _parent_passes_tag(file, reading)
            node = CloudNode(
                at=name.span.at,
                name=name.value,
                cloud=aws.CLOUD,
                external=evidence.external,
                cluster_ids=tuple(tags.ids),
                needs_tag=evidence.needs_tag and not may_be_tagged,
                withheld=tags.withheld,
                unseen_tags="the stack is deployed with that tag",
                how_to_tag=f"add {_HOW_TO_TAG[resource['Type'].string]} to its Tags",
            )
            out.add(node)


def _launchers(resource: Node, resources: Node) -> list[tuple[Node, Node]]:
    """Each reference to a launch configuration or template, and what it names in this template."""
    properties = resource["Properties"]
    references = [properties["LaunchConfigurationName"]]
    for path in _LAUNCH_TEMPLATES:
        template = properties.get(path)
        named = template["LaunchTemplateId"] or template["LaunchTemplateName"]
        references.append(template if call(template) else named)
    return [(each, _named(each, resources)) for each in references if each]


def _named(reference: Node, resources: Node) -> Node:
    for _, resource in resources.items():
        name = resource.get("Properties.LaunchTemplateName")
        if name and not call(name) and name.string == reference.string:
            return resource
    return resources[referenced(reference)]


def _user_data(resource: Node) -> str:
    paths = ("Properties.UserData", "Properties.LaunchTemplateData.UserData", "Metadata")
    return "\n".join(all_text(resource.get(path)) for path in paths)


def _tags(resource: Node, launchers: list[tuple[Node, Node]]) -> _Tags:
    tags = _Tags()
    tags.read(resource.get("Properties.Tags"), must_propagate=resource["Type"].string == _GROUP)
    for reference, launcher in launchers:
        if not launcher:
            tags.unknown = reference
        specifications = launcher.get("Properties.LaunchTemplateData.TagSpecifications")
        for specification in [specifications] if call(specifications) else specifications:
            if call(specification):
                tags.unknown = specification
            elif specification["ResourceType"].string == "instance":
                tags.read(specification["Tags"])
    return tags


def _parent_passes_tag(file: File, reading: Reading) -> bool:
    """Whether a template nearby nests stacks and gives them the cluster tag."""
    nested = r"(?s)AWS::CloudFormation::Stack\b(?:(?!AWS::\w+::).)*?Key\W+[^\n]*[Kk]ubernetes"
    folder = file.folder.rpartition("/")[0]
    paths = (
        p
        for p in reading.workspace.below(folder)
        if p.endswith((".yaml", ".yml", ".json", ".template"))
    )
    others = (
        reading.workspace.open(path) for path in paths if path.count("/") <= file.path.count("/")
    )
    return any(o.mentions(file.name) and re.search(nested, o.text.value) for o in others if o)
