"""CloudFormation templates, in YAML and JSON."""

from __future__ import annotations

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.cloudformation import all_text, call, referenced, spelled
from kubelint_net.model.part import Definition, Extent
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.clouds.aws.nodes import Instances, Tags, add_networks, add_node
from kubelint_net.readers.clouds.parameters import computed, parameter
from kubelint_net.readers.described.arguments import as_tree
from kubelint_net.readers.described.description import load_description
from kubelint_net.readers.described.found import Found
from kubelint_net.readers.described.inputs import TreeInputs
from kubelint_net.readers.described.interpreter import interpret
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.documents import documents
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.text import HOLE, Text
from kubelint_net.syntax.tree import Node

_GROUP, _INSTANCE = "AWS::AutoScaling::AutoScalingGroup", "AWS::EC2::Instance"
_EKS = "AWS::EKS::Cluster"
_OURS = Pattern(r"(?s)\A(?!.*\{\{(?!resolve:))(?=.*Resources).*(?:kubelet|kubeadm|eks/bootstrap)")
_LAUNCH_TEMPLATES = (
    "LaunchTemplate",
    "MixedInstancesPolicy.LaunchTemplate.LaunchTemplateSpecification",
)
_TAG = "{Key: kubernetes.io/cluster/<cluster name>, Value: owned"
_HOW_TO_TAG = {_GROUP: f"{_TAG}, PropagateAtLaunch: true}}", _INSTANCE: f"{_TAG}}}"}
_GROUP_KEYS = ("SecurityGroupIds", "SecurityGroups", "GroupSet", "Groups")
_NESTED_WITH_TAG = Pattern(
    r"(?s)AWS::CloudFormation::Stack\b(?:(?!AWS::\w+::).)*?Key\W+[^\n]*[Kk]ubernetes"
)


def read(file: File, reading: Reading) -> None:
    for template in documents(file, reading, "kube|eks|k3s|rke2|KUBE|EKS", _OURS, templated=False):
        resources = template["Resources"]
        found = (
            _instances(name.span.standing_for(name.value), each, resources)
            for name, each in resources.items()
            if each["Type"].string in _HOW_TO_TAG
        )
        nodes = [instances for instances in found if instances.providers]
        clusters = [_read_eks(each, template, file, reading) for each in _of_kind(template, _EKS)]
        if not nodes:
            continue
        out = clusters[0] if len(clusters) == 1 else reading.part(file)
        if out not in clusters:
            out.part.definition = Definition(reading.reader.shown_as, scope=Extent.ATTACHED)
        for instances in nodes:
            if not instances.tags.found and _parent_passes_tag(file, reading):
                instances.tags.unknown = instances.name
            add_node(instances, out)
        if out not in clusters:
            vpcs = _blocks(template, "AWS::EC2::VPC", reading, out)
            add_networks(vpcs, _blocks(template, "AWS::EC2::Subnet", reading, out), out)


def _read_eks(cluster: Node, template: Node, file: File, reading: Reading) -> Collector:
    """Its properties are given to tools/eks.yaml by Terraform's names."""
    out, resources = reading.part(file), template["Resources"]
    subnets = cluster.get("Properties.ResourcesVpcConfig.SubnetIds")
    subnet = resources[referenced(next(iter(subnets), subnets))]
    vpc = resources[referenced(subnet.get("Properties.VpcId"))]

    def values(resource: Node, path: str) -> list[Text]:
        text = _value(resource["Properties"].get(path), template, reading, out)
        return [text] if text else []

    at = cluster.anchor
    arguments: dict[str, list[Text] | Node] = {
        "name": values(cluster, "Name"),
        "service_ipv4_cidr": values(cluster, "KubernetesNetworkConfig.ServiceIpv4Cidr"),
        "ip_family": values(cluster, "KubernetesNetworkConfig.IpFamily"),
        "vpc_id": as_tree(at, {"cidr": values(vpc, "CidrBlock")}, is_open=False),
    }
    root = as_tree(at, arguments, is_open=False)
    interpret(TreeInputs(description=load_description("eks"), anchor=at, root=root), Found(out))
    return out


def _instances(name: Text, resource: Node, resources: Node) -> Instances:
    kind = resource["Type"].string
    launchers = _launchers(resource, resources)
    sources = [resource, *(launcher for _, launcher in launchers if launcher)]
    paths = ("Properties.UserData", "Properties.LaunchTemplateData.UserData", "Metadata")
    instances = Instances(
        name,
        script="\n".join(all_text(source.get(path)) for source in sources for path in paths),
        how_to_tag=f"add {_HOW_TO_TAG[kind]} to its Tags",
        unseen_tags="the stack is deployed with that tag",
    )
    _read_tags(resource.get("Properties.Tags"), instances.tags, must_propagate=kind == _GROUP)
    for reference, launcher in launchers:
        _read_launcher_tags(reference, launcher, instances.tags)
    lists = (node[key] for source in sources for node in source.walk() for key in _GROUP_KEYS)
    for group in dict.fromkeys(
        referenced(item) for found in lists if not call(found) for item in found
    ):
        instances.groups.append(Tags())
        _read_tags(resources[group].get("Properties.Tags"), instances.groups[-1])
    subnets = resource.get("Properties.SubnetId") or next(
        iter(resource.get("Properties.VPCZoneIdentifier")), None
    )
    instances.network = subnets.string if subnets and not call(subnets) else ""
    return instances


def _read_tags(node: Node, tags: Tags, *, must_propagate: bool = False) -> None:
    for tag in [node] if call(node) else node:
        key = (tag.span if call(tag) else tag["Key"].span).standing_for(
            HOLE if call(tag) else spelled(tag["Key"])
        )
        switch = tag["PropagateAtLaunch"]
        is_withheld = must_propagate and not call(switch) and not switch.boolean
        withheld_by = (switch.span if switch else key) if is_withheld else None
        tags.add(key, spelled(tag["Value"]), withheld_by=withheld_by)


def _read_launcher_tags(reference: Node, launcher: Node, tags: Tags) -> None:
    if not launcher:
        tags.unknown = reference.span
    specifications = launcher.get("Properties.LaunchTemplateData.TagSpecifications")
    for specification in [specifications] if call(specifications) else specifications:
        if call(specification):
            tags.unknown = specification.span
        elif specification["ResourceType"].string == "instance":
            _read_tags(specification["Tags"], tags)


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


def _blocks(template: Node, kind: str, reading: Reading, out: Collector) -> list[Text]:
    """The ranges of a kind of resource."""
    nodes = (each.get("Properties.CidrBlock") for each in _of_kind(template, kind))
    return [text for node in nodes if (text := _value(node, template, reading, out))]


def _of_kind(template: Node, kind: str) -> list[Node]:
    return [each for _, each in template["Resources"].items() if each["Type"].string == kind]


def _value(node: Node, template: Node, reading: Reading, out: Collector) -> Text | None:
    name, declared = referenced(node), template["Parameters"]
    if name in declared:
        return parameter(name, node, declared[name]["Default"], reading, out)
    return computed(node) if call(node) else node.text


def _parent_passes_tag(file: File, reading: Reading) -> bool:
    """Whether a template nearby nests this stack and gives it the cluster tag."""

    def is_near(path: str) -> bool:
        is_template = path.endswith((".yaml", ".yml", ".json", ".template"))
        return is_template and path.count("/") <= file.path.count("/")

    texts = (f.text.value for f in reading.files_below(file.folder.rpartition("/")[0], is_near))
    return any(file.name in text and _NESTED_WITH_TAG.search(text) for text in texts)
