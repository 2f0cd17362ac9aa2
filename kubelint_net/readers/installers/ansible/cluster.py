"""An inventory with its variables and playbooks, as one part."""

from __future__ import annotations

from kubelint_net.artifacts.inventory import Host
from kubelint_net.expand.ansible.site import Kind, Site
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.nodes import ClusterNode, NodeRole
from kubelint_net.model.part import Definition, Extent, Part
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import problem
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.installers.ansible.assertions import shadowed_files
from kubelint_net.readers.installers.ansible.host_inputs import HostInputs
from kubelint_net.readers.installers.ansible.installer import read_installer
from kubelint_net.readers.installers.ansible.nodes import Listing, read_nodes
from kubelint_net.readers.installers.ansible.recognition import builds_cluster, home_made, recognise
from kubelint_net.readers.machines.nodes import roles_of
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.remembering import first_found

# What only a node's task says, where no command shows it: a package, or a command that is pasted.
_MAKES_NODE = Pattern(r"\bkubelet\b|kubeadm.{1,40}\bjoin\b|(?:k3s|rke2).agent|K3S_URL")
_ADDRESS = Pattern(r"\d+(?:\.\d+){3}")
_KUBERNETES_GROUP = Pattern(r"(?i)kube|k[038]s|rke2|control.?plane")


def read(site: Site, reading: Reading) -> None:
    made = [part for part in reading.parts if part.owner is site.part]
    defined = [p.definition for p in made if p.definition and _defines(p)]
    inputs = recognise(site)
    is_home_made = inputs is None or inputs.is_by_use
    roles = _roles_by_plays(site, reading) if is_home_made else {}
    out = Collector(site.part)
    out.part.entries = {call.origin.entry for call in site.calls}
    is_listed_elsewhere = any(
        isinstance(f, ClusterNode) and f.listed for p in made for f in p.facts
    )
    listing = Listing(roles, set(site.made), is_second=is_listed_elsewhere)
    if inputs or defined:
        inputs = inputs or home_made(site)
        for name in inputs.description.names("extra-vars"):
            site.add_extra_file(name)
        read_installer(inputs, out, listing, by_name=not (is_home_made and defined))
        name = next((each.name for each in defined if each.name), "")
        is_wrapper = is_home_made and defined and not builds_cluster(site.playbooks)
        out.part.definition = Definition(defined[0].tool if is_wrapper else out.part.tool, name)
    else:
        inputs = home_made(site)
        # A file that cannot be parsed may be the one that builds the cluster.
        is_damaged = site.leads_to_tool and (site.playbooks.problems or site.files.problems)
        has_hosts = _read_hosts(site, inputs, listing, made)
        if not (site.part.facts or site.part.kubernetes or _speaks_of_kubernetes(site)):
            _keep_for_known_machines(site, made, reading)
            return
        if not (has_hosts or is_damaged):
            return
    reading.parts.append(site.part)
    _report(site, inputs, out)


def _speaks_of_kubernetes(site: Site) -> bool:
    files = (site.file, *site.playbooks.task_files, *site.playbooks.installed_files)
    return any(first_found(file.text, _KUBERNETES_GROUP) for file in files)


def _keep_for_known_machines(site: Site, made: list[Part], reading: Reading) -> None:
    """Playbooks of another purpose count only for the machines that a cluster has too."""
    own = {*site.hosts, *(str(v.text) for h in site.hosts.values() for v in h.variables.values())}
    addresses = set(filter(_ADDRESS.fullmatch, own))
    for part in (site.part, *made) if addresses else ():
        part.machine_keys = addresses if part.machine_keys is None else part.machine_keys
    reading.parts += [site.part] if made else []


def _defines(part: Part) -> bool:
    """A command that only runs a config of the project leaves that to the config."""
    is_runner = part.definition and part.definition.scope is Extent.ATTACHED and part.names
    return not is_runner


def _read_hosts(site: Site, inputs: HostInputs, listing: Listing, made: list[Part]) -> bool:
    """Where other files define the cluster. False if nothing says that these are its nodes."""
    out = Collector(site.part)
    nodes = read_nodes(inputs, out, listing._replace(is_second=True))
    by_plays = any(roles - {NodeRole.BALANCER} for roles in listing.roles.values())
    by_names = any(_KUBERNETES_GROUP.search(group) for host in nodes for group in host.groups)
    has_control_plane = any(NodeRole.CONTROL_PLANE in node.roles for node in nodes.values())
    out.part.kubernetes = any(part.kubernetes and part.facts for part in made)
    out.part.kubernetes |= by_names and has_control_plane
    out.part.has_real_machines = True
    if by_plays or by_names:
        return bool(nodes or made)
    out.part.facts.clear()
    out.part.problems.clear()
    return bool(made)


def _roles_by_plays(site: Site, reading: Reading) -> dict[Host, frozenset[NodeRole]]:
    def of(kind: Kind) -> frozenset[NodeRole]:
        roles = roles_of(reading.landed.get(kind.machine, []) if kind.machine else [])
        is_node = any(_MAKES_NODE.search(task.value) for task in kind.tasks)
        return roles or frozenset([NodeRole.WORKER] if is_node else [])

    roles = {kind: of(kind) for kind in set(site.kinds.values())}
    return {host: roles[kind] for host, kind in site.kinds.items() if roles[kind]}


def _report(site: Site, inputs: HostInputs, out: Collector) -> None:
    lost = (each for node in site.variables.overridden(inputs.host) for each in node.walk())
    out.pass_over(*(each.text for each in lost))
    out.report(*site.problems, *site.playbooks.problems, *site.files.problems)
    out.report(*shadowed_files(inputs, site.files))
    for name, text in site.undefined.items() if site.complete else ():
        message = f"Ansible cannot parse this inventory: it has no group `{name}`"
        out.report(problem("syntax-error", text.at, message, f"add a [{name}] section"))
    out.part.files.update(site.files.layers)
    for text in site.files.vaults:
        reason = "it is encrypted, and is taken to override nothing that is stated"
        out.unknown(gap(text, reason), Topic.SETTING)
