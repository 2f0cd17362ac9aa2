"""Decide which parts are one cluster."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence

from kubelint_net.grouping.candidates import MOST_COMBINATIONS
from kubelint_net.grouping.definitions import merge_definitions
from kubelint_net.grouping.environments import by_environment, join_installer, with_only_inventory
from kubelint_net.grouping.fences import Fences, ansible_project, own_environments
from kubelint_net.grouping.nearest import Neighbourhood
from kubelint_net.grouping.variants import mark_rivals
from kubelint_net.model.deployment import Reach
from kubelint_net.model.facts.endpoints import Endpoint
from kubelint_net.model.facts.load_balancers import Pool
from kubelint_net.model.facts.nodes import ClusterNode
from kubelint_net.model.layout import Declared, Group, Layout, Member, Tie
from kubelint_net.model.part import POD_NETWORK, Extent, Part
from kubelint_net.model.paths import home, machine, upwards
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.realms import environments, side_folder
from kubelint_net.model.sorting import grouped

_UNNAMED = "main"
# Folders that are named for what they hold, and not for whose it is.
_KIND_OF_FILE = Pattern(r"inventory|inventories|(?:script|playbook|template|file|task|role)s|\..*")
_VARIABLES_FOLDER = Pattern(r"(?<![^/])(?:group|host)_vars/(?:.*/)?")


def arrange(parts: list[Part], declared: Sequence[Declared], paths: Iterable[str]) -> Layout:
    """`paths` are all of the project's files, whose folders show its environments."""
    mark_rivals(parts)
    generated = [part for part in parts if part.owner]
    parts = sorted((part for part in parts if not part.owner), key=lambda part: part.path)
    folders = {path.rpartition("/")[0] + "/" for path in paths}
    fences = Fences([*folders, *(part.path for part in parts)])
    groups = [_declared_group(cluster, parts) for cluster in declared]
    placed = {member.part for group in groups for member in group.members}
    free = [p for p in parts if p not in placed and (p.definition or p.reach is not Reach.LEFT_OUT)]
    attached = [p for p in free if p.definition and p.definition.scope is Extent.ATTACHED]
    defining = [p for p in free if p.definition and p.definition.scope is not Extent.ATTACHED]
    groups += map(_defined_group, merge_definitions(defining))
    groups += _attach(attached, Neighbourhood(groups, fences))
    neighbourhood = Neighbourhood(groups, fences)
    left = []
    for part in (part for part in free if not part.definition):
        joins = neighbourhood.joins(part)
        for group, member in joins:
            group.members.append(member)
        if not joins:
            left.append(part)
    left = join_installer(left, groups)
    _add_generated(generated, groups)
    splits = [by_environment(group) for group in groups]
    left += {part: None for _, others in splits for part in others}
    groups = [group for some, _ in splits for group in some]
    joined = {member.part for group in groups for member in group.members}
    leftovers = _leftover_groups([part for part in left if part not in joined])
    placed = joined.union(left)
    _add_generated([part for part in generated if part not in placed], leftovers)
    groups += leftovers
    groups = _without_spare_copies([_with_known_machines(group) for group in groups])
    groups = [_settle_rivals(group) for group in groups if group.members]
    return Layout(_with_distinct_names(groups, len(declared)), _alone(parts, groups, left))


def _declared_group(cluster: Declared, parts: list[Part]) -> Group:
    included = [
        part
        for part in parts
        if part.for_cluster == cluster.name
        or (not (part.for_cluster or cluster.has_variables) and cluster.includes(part.path))
    ]
    included.sort(key=lambda part: part.definition is None)
    members = [Member(part, "the settings include it", (Tie.DECLARED,)) for part in included]
    return Group(cluster.name, members, cluster.facts)


def _defined_group(members: list[Member]) -> Group:
    first = members[0].part
    names = (member.part.definition.name for member in members if member.part.definition)
    folder = home(_VARIABLES_FOLDER.sub("", first.path))
    telling = (name for name in reversed(folder.split("/")) if not _KIND_OF_FILE.fullmatch(name))
    by_path = "-".join(sorted(own_environments(first))) or next(telling, "")
    return Group(first.environment or next(filter(None, names), by_path or _UNNAMED), members)


def _attach(parts: list[Part], neighbourhood: Neighbourhood) -> list[Group]:
    """Each goes to the one definition that is nearest, or else is a cluster itself.

    One with no facts of its own only runs a config, and may run any of several.
    """
    groups = []
    for part in parts:
        joins = neighbourhood.joins(part)
        if len(joins) == 1 or (joins and not part.facts):
            for group, member in joins:
                group.members.append(member)
        else:
            groups.append(_defined_group([Member(part, "defines the cluster")]))
    return groups


def _add_generated(parts: list[Part], groups: list[Group]) -> None:
    """Definitions that one inventory generates are alternatives, of which a condition picks one."""
    homes: dict[Part, list[Group]] = {}
    for group in groups if parts else ():
        for member in group.members:
            homes.setdefault(member.part, []).append(group)
    for part in parts:
        assert part.owner is not None
        if part.definition and part.definition.scope is not Extent.ATTACHED:
            part.supplies = f"the config of {part.definition.tool}"
        part.definition = None
        for group in homes.get(part.owner, ()):
            group.members.append(Member(part, f"generated for {part.owner.path}", (Tie.NAMED,)))


def _with_known_machines(group: Group) -> Group:
    """A machine's file counts only if the cluster knows that machine."""
    known: set[str] = set()
    for part in (member.part for member in group.members if member.part.machine_keys is None):
        known |= {
            *part.files,
            machine(part.path),
            *(link.rpartition(":")[0] for link in part.links),
        }
        for fact in part.facts:
            if isinstance(fact, ClusterNode):
                known |= {fact.name.lower(), *(str(address.ip) for address in fact.addresses)}
            elif isinstance(fact, Endpoint):
                known |= {fact.target.host, str(fact.address.ip) if fact.address else ""}
    if not any(re.fullmatch(r"(?!127\.|0\.)[\d.]+", key) for key in known):
        # It knows no address that could tell, so machines made in a folder above it are its own.
        paths = (m.part.path for m in group.members if m.part.kubernetes)
        known.update(f"{folder}/" for path in paths for folder in upwards(path.rpartition("/")[0]))
    members = [
        member
        for member in group.members
        if member.part.machine_keys is None
        or member.closeness == (Tie.DECLARED,)
        or {*member.part.machine_keys, member.part.machine} & known - {""}
    ]
    return group._replace(members=members)


def _leftover_groups(parts: list[Part]) -> list[Group]:
    unfenced = (p for p in parts if not side_folder(p.site) and ansible_project(p.site) is None)
    by_name = with_only_inventory(grouped(unfenced, _environment))
    return [
        Group(name or _UNNAMED, [Member(part, "no definition is near it") for part in members])
        for name, members in by_name.items()
        if any(part.kubernetes or (part.facts and part.reach is Reach.SYNCED) for part in members)
    ]


def _environment(part: Part) -> str:
    return part.deployed_to or part.environment or "-".join(sorted(environments(part.site)))


def _without_spare_copies(groups: list[Group]) -> list[Group]:
    """A shared copy that starts one cluster is not tried there, so nothing would excuse it."""
    spare = {part for group in groups for part in _left_behind(_optional(group))}
    return [
        group._replace(members=[m for m in group.members if not (m.shared and m.part in spare)])
        for group in groups
    ]


def _optional(group: Group) -> list[Member]:
    return [m for m in group.members if m.part.supplies and not m.part.definition]


def _settle_rivals(group: Group) -> Group:
    """Of the members that supply one thing, keep the closest. A definition's own is closest."""
    closest: dict[str, tuple[int, ...]]
    closest = {m.part.supplies: (Tie.OWN,) for m in group.members if m.part.definition}
    optional = _optional(group)
    losers = _left_behind(optional) | _overwritten_pools(optional)
    successor = _successor([m for m in optional if m.part not in losers], closest)
    optional = [member for member in optional if member is not successor]
    for member in (member for member in optional if member.part not in losers):
        supplies = member.part.supplies
        closest[supplies] = max(closest.get(supplies, ()), member.closeness)
    # What is synced to one of several clusters must be tried in each, or none could excuse it.
    contested = (m for m in optional if not (m.shared and m.part.reach is Reach.SYNCED))
    losers |= {m.part for m in contested if m.closeness < closest[m.part.supplies]}
    counts = Counter(m.part.supplies for m in optional if m.part not in losers)
    members = [
        member._replace(rival=counts[member.part.supplies] > 1 and not member.part.definition)
        if member is not successor
        else member
        for member in group.members
        if member.part not in losers
    ]
    return group._replace(members=[_with_limit_told(member, counts) for member in members])


def _successor(members: list[Member], installed: Container[str]) -> Member | None:
    """The synced pod network that takes over from the one which the cluster is started with."""
    networks = [m for m in members if m.part.supplies == POD_NETWORK]
    starting = {m.part.tool for m in networks if m.closeness >= (Tie.NAMED,)}
    synced = [m for m in networks if m.part.reach is Reach.SYNCED and m.closeness < (Tie.NAMED,)]
    if len(synced) != 1 or POD_NETWORK in installed or synced[0].shared:
        return None
    return synced[0] if synced[0].part.tool in starting else None


def _surely_synced(members: list[Member]) -> list[Part]:
    return [m.part for m in members if m.part.reach is Reach.SYNCED and not m.shared]


def _left_behind(members: list[Member]) -> set[Part]:
    """Those that Flux or Argo CD does not reach, where one that it does supplies the same."""
    live = {part.supplies for part in _surely_synced(members)}
    guessed = (m.part for m in members if m.closeness < (Tie.NAMED,))
    return {
        part for part in guessed if part.reach not in (None, Reach.SYNCED) and part.supplies in live
    }


def _overwritten_pools(members: list[Member]) -> set[Part]:
    """An installer applies its pool once, and a sync then writes over the one of that name."""
    synced = _surely_synced(members)
    live = {part.supplies for part in synced if any(isinstance(f, Pool) for f in part.facts)}
    named = (m.part for m in members if m.closeness == (Tie.NAMED,))
    return {part for part in named if part.reach is not Reach.SYNCED and part.supplies in live}


def _with_limit_told(member: Member, counts: Counter[str]) -> Member:
    if not member.rival or counts[member.part.supplies] <= MOST_COMBINATIONS:
        return member
    return member._replace(
        reason=f"over {MOST_COMBINATIONS} files supply {member.part.supplies}, so each is checked "
        "alone: include the right one under `clusters`"
    )


def _with_distinct_names(groups: list[Group], declared: int) -> list[Group]:
    counts = Counter(group.name for group in groups)
    named = [
        group._replace(name=f"{group.name} ({group.members[0].part.path})")
        if counts[group.name] > 1 and index >= declared
        else group
        for index, group in enumerate(groups)
    ]
    for alike in grouped(range(declared, len(named)), lambda index: named[index].name).values():
        for number, index in enumerate(alike[1:], 2):  # one file may define several
            named[index] = named[index]._replace(name=f"{named[index].name} {number}")
    return sorted(named, key=lambda group: group.members[0].part.path)


def _alone(parts: list[Part], groups: list[Group], left: list[Part]) -> list[Member]:
    grouped = {member.part for group in groups for member in group.members}
    unattached = set(left)
    return [
        Member(part, _why_it_lost(part))
        if part.reach is Reach.LEFT_OUT or (part.supplies and _has_lost(part, unattached))
        else Member(
            part, "it is of no known node" if part.machine_keys else "no cluster is near it"
        )
        for part in parts
        if part not in grouped
    ]


def _has_lost(part: Part, unattached: set[Part]) -> bool:
    return part not in unattached or bool(part.reach and not side_folder(part.site))


def _why_it_lost(part: Part) -> str:
    if part.reach is Reach.LEFT_OUT:
        return Reach.LEFT_OUT.value
    if part.reach is Reach.BYPASSED:
        return f"Flux does not reach it, and another file supplies {part.supplies}"
    if part.reach in (Reach.UNTRACED, Reach.BY_HAND):
        return f"a file that is synced, or closer, supplies {part.supplies}"
    return f"a closer file supplies {part.supplies}"
