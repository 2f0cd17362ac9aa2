"""Tell which installer an inventory is for."""

from __future__ import annotations

import posixpath
import re
from dataclasses import replace
from fnmatch import fnmatchcase

from kubelint_net.artifacts.inventory import Host
from kubelint_net.expand.ansible.playbooks import Playbooks
from kubelint_net.expand.ansible.precedence import Variables
from kubelint_net.expand.ansible.site import Site
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.described.description import Description, load_description, names
from kubelint_net.readers.described.paths import split_inside
from kubelint_net.readers.index import INVENTORY_INSTALLERS
from kubelint_net.readers.installers.ansible.host_inputs import HostInputs
from kubelint_net.syntax.remembering import first_found
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node, Scalar

_DEFINES = Pattern(
    r"kubeadm[\s,'\"-]+init\b|kubeadm\.k8s\.io|service-cluster-ip-range|--portal[-_]net"
)
# Without its groups, only such a name shows an installer: `api_endpoint` may be anyone's.
_TELLING = Pattern(r"(?i)pod|kube|apiserver|k3s|rke2")
_HOME_MADE = "ansible"


def described_roles(site: Site) -> list[str]:
    """An installer that names its roles, or is not in the project, leaves others to be walked."""
    inputs = recognise(site)
    if inputs is None or inputs.is_by_use:
        return []
    description = inputs.description
    is_here = _may_be(description, site.playbooks)
    if is_here and (walked := description.names("recognise.walk")):
        roles = map(posixpath.basename, site.playbooks.role_folders())
        return [name for name in roles if name not in walked]
    return description.names("recognise.role") or (["*"] if is_here else [])


def role_templates(site: Site) -> list[tuple[Host, str]]:
    """As they are first set: playbooks empty such a list once the cluster stands."""
    if not (inputs := recognise(site)):
        return []
    variables = inputs.description.names("recognise.templates")
    lists = (site.variables.defines(inputs.host, name) or () for name in variables)
    return [(inputs.host, each.string) for listed in lists for each in listed]


def home_made(site: Site) -> HostInputs:
    description, start = load_description(_HOME_MADE), site.file.text[:0]
    host = first_control_plane(site.variables, description, start) or Host(start.as_hole())
    return inputs_for(site.variables, host, description, host.name)


def builds_cluster(playbooks: Playbooks) -> bool:
    """Whether a task or a template sets up a control plane."""
    files = (*playbooks.task_files, *playbooks.installed_files)
    likely = (f for f in files if f.mentions("kubeadm", "service-cluster-ip-range", "--portal"))
    return any(first_found(file.text, _DEFINES) for file in likely)


def recognise(site: Site) -> HostInputs | None:
    """The inputs of the first control plane.

    The best evidence is an installer's own variable. Then come playbooks that build a cluster
    themselves (`own`), common variable names, and last the names of groups.
    """
    variables, start = site.variables, site.file.text[:0]
    descriptions = sorted(
        map(load_description, INVENTORY_INSTALLERS),
        key=lambda each: each.data["recognise"]["after"].integer or 0,
    )
    own = builds_cluster(site.playbooks)
    descriptions = [each for each in descriptions if not own or _may_be(each, site.playbooks)]
    firsts = ((each, first_control_plane(variables, each, start)) for each in descriptions)
    candidates = [(description, host) for description, host in firsts if host]
    for description, host in candidates:
        if found := _by_variable(site, description, host, description.names("recognise.variables")):
            return found
    for description, host in () if own else candidates:
        for groups in description.data.get("recognise.groups"):
            if site.groups.keys() >= set(names(groups)):
                return inputs_for(variables, host, description, host.name)
    strangers = [Host(start.as_hole(), groups=[group]) for group in site.assumed_groups]
    hosts = {*(host for name in site.groups for host in site.members(name)[:1])}
    # One with workers and no control plane is a piece of another.
    pieces = (d for d in descriptions if not role_groups(variables, d, "worker"))
    for description in (d for d in pieces if not _is_left_unplayed(d, site.playbooks)):
        telling = list(filter(_TELLING.search, description.names("recognise.variables")))
        for host in (*(each for each in site.hosts.values() if each in hosts), *strangers):
            if found := _by_variable(site, description, host, telling):
                leaders = hosts_in_role(found, "control-plane")
                return replace(found, host=leaders[0]) if leaders else found
    return None


def _is_left_unplayed(description: Description, playbooks: Playbooks) -> bool:
    """Roles of the user's own may name a variable as a published role does."""
    roles = tuple(description.names("recognise.role"))
    has_own_roles = bool(playbooks.plays and playbooks.role_folders())
    return bool(roles) and has_own_roles and not playbooks.mention(roles)


def _by_variable(
    site: Site, description: Description, host: Host, paths: list[str]
) -> HostInputs | None:
    found = (site.variables.defines(host, path) for path in paths)
    node = next((each for each in found if each is not None), None)
    anchor = _named_in_broken_file(site, paths) if node is None else node.anchor
    return None if anchor is None else inputs_for(site.variables, host, description, anchor)


def _named_in_broken_file(site: Site, paths: list[str]) -> Text | None:
    """A file that cannot be parsed still shows whose variables it sets."""
    for file in site.files.broken:
        keys = set(re.findall(r"(?m)^[ \t]*(\w+)", file.outline))
        if any(keys >= set(path.split(".")) for path in paths):
            return file.text[:1]
    return None


def _may_be(description: Description, playbooks: Playbooks) -> bool:
    """Playbooks that never speak of an installer's pod range are not that installer."""
    pods = (entry for entry in description.data["ranges"] if entry["role"].string == "pod")
    paths = [path for entry in pods for path in names(entry["value"])]
    paths += (*description.names("hands.arguments"), *description.names("hands.config"))
    variables = {split_inside(path)[0] for path in paths if not path.startswith(".")}
    is_by_use = bool(description.data.get("recognise.by-use").boolean)
    return is_by_use or playbooks.mention(tuple(sorted(variables)))


def inputs_for(
    variables: Variables, host: Host, description: Description, anchor: Text
) -> HostInputs:
    def default(name: str) -> Node | None:
        value = description.defaults.get(name)
        return None if value is None else Scalar.of(anchor.standing_for(value, description.name))

    variables.built_in = default
    return HostInputs(
        description=description,
        anchor=anchor,
        variables=variables,
        host=host,
    )


def hosts_in_role(inputs: HostInputs, role: str) -> list[Host]:
    """By their groups, or by their variables where the installer goes by those."""
    inventory, conditions = inputs.variables.inventory, inputs.description.data["role-when"][role]
    hosts = inventory.hosts.values() if conditions else ()
    told = [host for host in hosts if replace(inputs.stated, host=host).surely(conditions)]
    return told or inventory.members(*role_groups(inputs.variables, inputs.description, role))


def role_groups(variables: Variables, description: Description, role: str) -> list[str]:
    """A variable may rename a role's group."""
    anyone = Host(description.data.anchor)
    renamed = (
        variables.lookup(anyone, name) for name in description.names(f"role-variables.{role}")
    )
    patterns = [node.string.lower() for node in renamed if node and not is_marked(node.string)]
    groups = variables.inventory.groups
    patterns = patterns or description.names(f"roles.{role}")
    return [name for pattern in patterns for name in groups if fnmatchcase(name.lower(), pattern)]


def first_control_plane(variables: Variables, description: Description, start: Text) -> Host | None:
    """Where the group is empty, or the hosts are unknown, one stands in for them."""
    inventory = variables.inventory
    present = role_groups(variables, description, "control-plane")
    if inventory.hosts and not present and inventory.complete:
        return None
    usual = [name for name in description.names("roles.control-plane") if "*" not in name]
    stand_in = Host(start.as_hole(), groups=present or usual[:1])
    first = next(iter(inventory.members(*present)), stand_in)
    derived = description.data["derived-groups"].items()
    more = [name.value for name, sources in derived if set(names(sources)) & set(first.groups)]
    return Host(first.name, first.variables, [*first.groups, *more])
