"""Read policy files, and refuse a bad one with its place before anything is checked."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import ip_network

from kubelint_net.model.addresses import Network
from kubelint_net.model.errors import UsageError
from kubelint_net.model.violation import Severity
from kubelint_net.policy.registry import Policy, Registry, policies, prose_of
from kubelint_net.policy.team.reused_checks import reuse_check
from kubelint_net.policy.validation import placed_errors, refusal, validate
from kubelint_net.syntax.data import read_data
from kubelint_net.syntax.text import Text, quoted
from kubelint_net.syntax.tree import Node
from kubelint_net.syntax.yaml import parse_yaml
from kubelint_net.workspace.disk import Disk, UnreadableError

_CEL_KEYS = ("when", "for-each", "require", "message")
_NO_CEL = (
    "a CEL policy needs the extra `cel`: run `pip install '.[cel]'` in kubelint-net's clone, "
    'or give the pre-commit hook `additional_dependencies: [".[cel]"]`'
)


def load_policies(places: Iterable[str]) -> Registry:
    """The policies of these files and folders, by id."""
    found: Registry = {}
    for path in sorted({os.path.realpath(path) for place in places for path in _files(place)}):
        shown = os.path.relpath(path)
        with placed_errors(shown, "the policy"):
            file = Disk().read("", shown)
            if file is None:
                raise UnreadableError("it is not a file")
            policy = _parse(file.text, path, found)
        found[policy.id] = policy
    return found


def _files(place: str) -> Iterator[str]:
    if os.path.isfile(place):
        yield place
        return
    paths = [
        os.path.join(folder, name)
        for folder, _, names in os.walk(place)
        for name in names
        if name.endswith((".yaml", ".yml")) and not name.startswith(".")
    ]
    if not paths:
        lack = "no policy file (*.yaml) is in it" if os.path.isdir(place) else "no such folder"
        raise UsageError(f"{os.path.relpath(place)}: {lack}")
    yield from paths


def _parse(text: Text, path: str, earlier: Registry) -> Policy:
    root = parse_yaml(text)
    _refuse_second_document(text, root)
    validate(root, "policy")
    rule = root["id"].string
    if rule in policies() and text.value == read_data("policies", f"{rule}.yaml"):
        return policies()[rule]
    if taken := policies().get(rule) or earlier.get(rule):
        owner = os.path.relpath(taken.path) if taken.path else "a built-in rule"
        raise refusal(root["id"].span, f"the id {quoted(rule)} is taken by {owner}")
    policy = Policy(rule, Severity(root["severity"].string), path=path, own_prose=prose_of(root))
    policy = policy._replace(blocks=tuple(_blocks(root)))
    if not (root["check"] or root["require"]):
        raise refusal(root["id"].anchor, "a policy needs `require` or `check`")
    for key in _CEL_KEYS if root["check"] else ("params",):
        if key in root:
            other = "check" if root["check"] else "require"
            raise refusal(root[key].anchor, f"`{key}` cannot stand beside `{other}`")
    if root["check"]:
        return policy._replace(own_check=reuse_check(root, policy.severity))
    try:
        from kubelint_net.policy.team.cel_rule import CelRule
    except ImportError:
        raise refusal(root["require"].anchor, _NO_CEL) from None
    return policy._replace(rule=CelRule(root))


def _blocks(root: Node) -> Iterator[Network]:
    for node in (each for key in ("require", "params") for each in root[key].walk()):
        for written in re.findall(r"[\da-fA-F:.]+/\d+", node.string):
            with suppress(ValueError):
                yield ip_network(written, strict=False)


def _refuse_second_document(text: Text, root: Node) -> None:
    """The parser reads only the first, so the rest would be dropped in silence."""
    for marker in text.find_all(r"(?m)^---(?=\s+(?:#.*\s+)*[^#\s])"):
        if root and marker.at.line > root.span.at.line:
            raise refusal(marker, "put each policy in a file of its own")
