"""The settings file. schemas/settings.schema.json gives its shape."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kubelint_net.model.errors import UsageError
from kubelint_net.model.facts.base import Fact
from kubelint_net.model.facts.hosts_file import HostsPersistent
from kubelint_net.model.facts.ranges import Peering, Range, Relation, Role
from kubelint_net.model.layout import Declared
from kubelint_net.model.violation import MalformedError, Severity
from kubelint_net.policy.registry import find_policy
from kubelint_net.syntax.addresses import parse_cidr
from kubelint_net.syntax.schema import load_schema, misfits
from kubelint_net.syntax.spelling import did_you_mean
from kubelint_net.syntax.text import Text, quoted
from kubelint_net.syntax.tree import Mapping, Node
from kubelint_net.workspace.file import File
from kubelint_net.workspace.projects import SETTINGS_NAME, Project
from kubelint_net.workspace.workspace import UnreadableError, read_file


def _nothing(path: str) -> bool:
    return False


class Settings(NamedTuple):
    """In `rules`, None turns a rule off. `facts` hold for every cluster."""

    file: File | None = None
    excludes: Callable[[str], bool] = _nothing
    fail_on: Severity = Severity.WARNING
    rules: tuple[tuple[str, Severity | None], ...] = ()
    facts: tuple[Fact, ...] = ()
    clusters: tuple[Declared, ...] = ()


def load_settings(project: Project, config: str | None) -> Settings:
    path = project.inside(config) if config else SETTINGS_NAME
    if not config and not os.path.lexists(os.path.join(project.root, path)):
        return Settings()
    try:
        file = read_file(project.root, path)
        if file is None:
            raise UnreadableError("there is no such file")
        return _parse(file, project)
    except UnreadableError as error:
        raise UsageError(f"{project.shown(path)}: the settings cannot be read: {error}") from None
    except MalformedError as error:
        at = error.problem.violation.labels[0].at
        raise UsageError(f"{project.shown(path)}:{at.line}:{at.column}: {error}") from None


def _bad(text: Text, message: str) -> MalformedError:
    return MalformedError("syntax-error", text.at, message)


def _parse(file: File, project: Project) -> Settings:
    from kubelint_net.syntax.yaml import parse_yaml

    root = parse_yaml(file.text)
    if not root:
        return Settings()
    for misfit in misfits(root, load_schema("settings")):
        raise _bad(*misfit)
    for node in root.walk():
        for key, _ in node.overwritten if isinstance(node, Mapping) else ():
            raise _bad(key.span, f"{quoted(key.value)} is set again further down")
    reserved = (
        _range(text, Role.RESERVED, name.value)
        for name, ranges in root["reserved-networks"].items()
        for text in ranges.texts()
    )
    return Settings(
        file=file,
        excludes=_matcher(root["exclude"]),
        fail_on=Severity(root["fail-on"].string or Severity.WARNING),
        rules=tuple((_rule(key.span, key.value), _level(v)) for key, v in root["rules"].items()),
        facts=(*reserved, *_cluster_facts(root)),
        clusters=tuple(_declared(root["clusters"], project)),
    )


def _rule(place: Text, rule: str) -> str:
    try:
        return find_policy(rule).id
    except UsageError as error:
        raise _bad(place, str(error)) from None


def _level(node: Node) -> Severity | None:
    return None if node.boolean is False else Severity(node.string)


def _matcher(patterns: Node) -> Callable[[str], bool]:
    if not patterns.texts():
        return _nothing
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines([text.value for text in patterns.texts()]).match_file
    except ValueError as error:
        raise _bad(patterns.anchor, f"bad pattern: {error}") from None


def _range(text: Text, role: Role, owner: str) -> Range:
    try:
        network = parse_cidr(text.value).network
    except ValueError as error:
        raise _bad(text, f"{quoted(text)} is no valid range: {error}") from None
    return Range(at=text.at, role=role, network=network, owner=owner, relation=Relation.INDEPENDENT)


def _cluster_facts(section: Node) -> Iterator[Fact]:
    yield from (
        _range(text, Role.NODE, "the settings") for text in section["node-networks"].texts()
    )
    if section["hosts-persistent"].boolean:
        yield HostsPersistent(at=section["hosts-persistent"].span.at)


def _declared(clusters: Node, project: Project) -> Iterator[Declared]:
    names = [name.value for name, _ in clusters.items()]
    for name, section in clusters.items():
        includes = _matcher(section["include"])
        if not any(map(includes, project.files)):
            raise _bad(section["include"].anchor, f"no file is included in {quoted(name.value)}")
        facts = list(_cluster_facts(section))
        for peer in section["peers"].texts():
            if peer.value not in names or peer.value == name.value:
                hint = did_you_mean(peer.value, set(names) - {name.value})
                raise _bad(peer, f"{quoted(peer)} is no other cluster of this file{hint}")
            facts.append(Peering(at=peer.at, peer=peer.value))
        yield Declared(name.value, includes, tuple(facts))
