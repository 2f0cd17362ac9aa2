"""What applying a root module would make."""

from __future__ import annotations

from functools import reduce
from operator import getitem

from kubelint_net.artifacts.machine import Machine
from kubelint_net.artifacts.resource import Resource, target_of, values_at
from kubelint_net.evaluate.budget import ExhaustedError
from kubelint_net.evaluate.values import is_gap
from kubelint_net.expand.run import Run
from kubelint_net.expand.terraform.bodies import Instance
from kubelint_net.expand.terraform.deliveries import DELIVERIES
from kubelint_net.expand.terraform.environments import Environment
from kubelint_net.expand.terraform.machine_types import MACHINE_TYPES, USER_DATA
from kubelint_net.expand.terraform.machines import Fleet
from kubelint_net.expand.terraform.modules import Module
from kubelint_net.expand.terraform.provisioners import Provisioning
from kubelint_net.expand.terraform.root import Root
from kubelint_net.expand.terraform.variables import leaves_defaults
from kubelint_net.syntax.documents import decoded


def apply(folder: str, environment: Environment, run: Run) -> None:
    root = Root(folder, environment, run)
    module = Module(folder, root)
    instances = list(module.instances())
    root.stack.uses_defaults = leaves_defaults(module)
    for instance in instances:
        root.stack.by_type.setdefault(instance.type, []).append(instance.resource)
    run.expansion.artifacts += root.stack
    fleet = Fleet(instances, root.with_origin(run.entry), run)
    _boot(instances, root)
    for instance in instances:
        if deliver := DELIVERIES.get(instance.type):
            deliver(instance)
    # Other resources' provisioners need the machines, so those come first.
    for instance in sorted(instances, key=lambda each: each.resource.machine is None):
        try:
            with run.budget.share():
                Provisioning(instance, fleet).follow()
        except ExhaustedError as error:
            run.expansion.unfinished[instance.file] = str(error)
    if root.budget.left < root.budget.spent // 100:
        run.expansion.unfinished[run.entry] = "it takes too many steps to follow"


def _boot(instances: list[Instance], root: Root) -> None:
    """User data lands on the machines that boot from its resource, or else on one of its own."""
    users: dict[Resource | None, list[Resource]] = {}
    for resource in root.stack.of_type(*MACHINE_TYPES):
        for path in MACHINE_TYPES[resource.type].boots_from.split():
            for node in values_at(resource.arguments, path):
                users.setdefault(target_of(node), []).append(resource)
    for instance in (each for each in instances if each.block.kind in ("resource", "module")):
        holder = instance.resource
        for keys in (each for each in USER_DATA if each[0] in holder.arguments):
            node = reduce(getitem, keys, holder.arguments)
            if (source := target_of(node)) and holder.machine:
                holder.machine.set_up_by.add(source.file.host)
            if not (text := node.text) or is_gap(text):
                continue
            script = decoded(text) or text
            root.supersede_within(script)
            for user in users.get(holder, [holder]):
                user.scripts.append(script)
                alias = holder.name.standing_for(instance.address)
                machine = user.machine or Machine(user.file, alias=alias)
                origin = root.run.origin(machine, frozenset())._replace(at_boot=True)
                start = len(script) - len(script.value.lstrip())
                root.run.expansion.embed(instance.file, "user-data", script[start:], origin)
