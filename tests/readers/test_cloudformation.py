import json

import pytest

from tests.samples import (
    CLUSTER_TAG,
    at,
    edited,
    instance,
    launch_configuration,
    launch_template,
    resource,
    rules,
    scaling_group,
    stack,
    template,
    yaml,
)

MISSING = ["cluster-tag-missing"]
LAUNCH = {"LaunchTemplateId": {"Ref": "Launch"}, "Version": "1"}
USERS = {
    "group": scaling_group(LaunchTemplate=LAUNCH),
    "mixed group": scaling_group(
        MixedInstancesPolicy={"LaunchTemplate": {"LaunchTemplateSpecification": LAUNCH}}
    ),
    "instance": resource("EC2::Instance", LaunchTemplate=LAUNCH),
}


@pytest.mark.parametrize("name", ["stack.json", "stack.template"])
def test_json_template(lint, name):
    document = template(Controller=instance(CLUSTER_TAG), Worker=instance())
    files = {name: json.dumps(document, indent=2)}
    assert lint(files) == [f"warning cluster-tag-missing {at(files, 'Worker')}"]


def test_format_version_is_optional(lint):
    assert rules(lint({"stack.yaml": yaml({"Resources": {"Worker": instance()}})})) == MISSING


@pytest.mark.parametrize(
    "text",
    [
        "!Base64 kubelet --cloud-provider=aws",
        "{'Fn::Base64': !Sub 'kubelet --cloud-provider=aws --node-labels=${Name}'}",
        "{'Fn::Base64': !Join ['', ['kubelet ', '--cloud-provider=aws ', !Ref Name]]}",
        "{'Fn::Base64': {'Fn::Sub': ['kubelet --cloud-provider=aws ${More}', {More: x}]}}",
    ],
)
def test_user_data_is_found_inside_functions(lint, text):
    files = edited(stack(Worker=resource("EC2::Instance", UserData="SCRIPT")), "SCRIPT", text)
    assert rules(lint(files)) == MISSING


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("!Sub kubernetes.io/cluster/${Name}", []),
        ("!Sub ['kubernetes.io/cluster/${Id}', {Id: !Ref Name}]", []),
        ("!Join ['', [kubernetes.io/cluster/, !Ref Name]]", []),
        ("{'Fn::Join': [/, [kubernetes.io, cluster, {Ref: Name}]]}", []),
        ("!Ref Name", []),
        ("!ImportValue cluster-tag-key", []),
        ("!Sub k8s.io/cluster-autoscaler/${Name}", MISSING),
    ],
)
def test_computed_tag_key(lint, key, expected):
    files = stack(Worker=instance({"Key": "COMPUTED", "Value": "owned"}))
    assert rules(lint(edited(files, "COMPUTED", key))) == expected


def test_conditional_tag_may_be_there(lint):
    tag = {"Fn::If": ["Tagged", CLUSTER_TAG, {"Ref": "AWS::NoValue"}]}
    assert lint(stack(Worker=instance(tag))) == []


@pytest.mark.parametrize("user", USERS)
@pytest.mark.parametrize(
    ("tagged", "expected"), [("instance", []), ("volume", MISSING), (None, MISSING)]
)
def test_launch_template_tags_instances(lint, user, tagged, expected):
    assert rules(lint(stack(Launch=launch_template(tagged), Workers=USERS[user]))) == expected


def test_tags_of_the_launch_template_itself_reach_no_instance(lint):
    own = [{"ResourceType": "launch-template", "Tags": [CLUSTER_TAG]}]
    files = stack(Launch=launch_template(TagSpecifications=own), Workers=USERS["group"])
    assert rules(lint(files)) == MISSING


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(
            stack(Workers=scaling_group(LaunchConfigurationName="made-elsewhere")),
            id="launch settings out of sight",
        ),
        pytest.param(stack(Launch=launch_configuration()), id="nothing is launched"),
    ],
)
def test_no_node_is_shown(lint, files):
    assert lint(files) == []


def test_unrendered_go_template_is_no_syntax_error(lint):
    text = json.dumps(template(Worker=instance("TAGS")), indent=2)
    files = edited({"stack-template.json": text}, '"TAGS"', "{{range .Tags}}{{.}}{{end}}")
    assert lint(files) == []


def test_broken_template_of_a_cluster(lint):
    text = json.dumps(template(Worker=instance()), indent=2).removesuffix("}")
    assert rules(lint({"stack.json": text})) == ["syntax-error"]


@pytest.mark.parametrize(
    "join",
    [
        ["\n", ["#!/bin/bash", "kubelet --cloud-provider=aws"]],
        [" ", ["kubelet", "--cloud-provider", "aws"]],
    ],
)
def test_user_data_is_joined_with_its_delimiter(lint, join):
    assert rules(lint(stack(Node=instance(script={"Fn::Join": join})))) == ["cluster-tag-missing"]
