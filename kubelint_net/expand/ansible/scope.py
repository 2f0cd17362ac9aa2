"""The values of one host's variables, each worked out when it is asked for."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

from kubelint_net.artifacts.inventory import Host
from kubelint_net.evaluate import structures
from kubelint_net.evaluate.budget import Budget, ExhaustedError
from kubelint_net.evaluate.jinja.data import (
    UNDEFINED,
    Found,
    LazyMapping,
    as_value,
    printed,
    taken_in,
)
from kubelint_net.evaluate.jinja.dialect import Dialect, Syntax
from kubelint_net.evaluate.values import Value, from_tree, is_known
from kubelint_net.expand.ansible.conditions import as_branch
from kubelint_net.expand.ansible.lookups import look_up
from kubelint_net.expand.ansible.precedence import Variables
from kubelint_net.model.branches import Branch
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import ENCRYPTED, gap
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Document, Mapping, Node, Scalar, Sequence

if TYPE_CHECKING:
    from kubelint_net.evaluate.jinja.renderer import Renderer

_FILE = Syntax(trim_blocks=True)
_VALUE = replace(_FILE, keeps_backslashes=True)
_GATHERED = Pattern(r"ansible_(?!(?:ssh_)?(?:host|port)$).*")
_RUN_TIME = Pattern(r"item|vars|\w+_dir|play_hosts|role_path")
_IN_ADDRESS = Pattern(r"\{\{\s*[\w.]+\s*\}\}(?=[:/.])|(?<=[:/=.])\{\{\s*[\w.]+\s*\}\}")

# The definition that won for each variable that a value was worked out from.
Basis = dict[str, Node | None]
# Tasks share these, since most see the same definitions.
Results = dict[Node, tuple[Found, Basis]]


class Known(Node):
    """A variable whose value is worked out already, as a fact's is."""

    def __init__(self, value: Value, place: Text) -> None:
        super().__init__(Document(place), 0, len(place))
        self.value = value


class HostScope:
    """`of_host` gives another host's, and `read` a file by its name and its kind's folder."""

    def __init__(
        self,
        variables: Variables,
        host: Host,
        budget: Budget,
        of_host: Callable[[Host], HostScope] | None = None,
        read: Callable[[str, str], Text | None] = lambda name, folder: None,
        results: Results | None = None,
    ) -> None:
        self.variables = variables
        self.host = host
        self.budget = budget
        self.read = read
        self._of_host = of_host or partial(HostScope, variables, budget=budget)
        self._found: dict[str, Found] = {}
        self._results = {} if results is None else results
        # For each name that was asked for, and for each that is being worked out: what it rests on.
        self._basis: dict[str, Basis] = {}
        self._open: list[Basis] = []

    def value(self, node: Node) -> Value:
        return as_value(self._evaluated(node), node.span)

    def text(self, node: Node) -> Text | None:
        """None for a list, a mapping and null."""
        if isinstance(node, Known):
            return self._printed(node.value, node.span)
        text = node.text
        if text and (node.tag == "!vault" or text.value.startswith("ENC[")):
            name = node.key.value if node.key else ""
            is_own = self.variables.defines(self.host, name) is node
            return gap(text, ENCRYPTED, name if is_own else "")
        if not text or node.tag == "!unsafe" or not _VALUE.is_in(text.value):
            return text
        return self._renderer(_VALUE).render(self._without_blanks(text))

    def render(self, template: Text) -> Text:
        """A template file, whose first line may set Jinja up."""
        syntax = _FILE
        if header := template.find(r"\A#jinja2:.*\n"):
            switches = re.findall(r"(trim_blocks|lstrip_blocks)\W+(\w+)", header.value)
            options: dict[str, Any] = {name: value.lower() == "true" for name, value in switches}
            options |= re.findall(r"""(\w+_(?:start|end)_string) *: *["']([^"']+)""", header.value)
            syntax = replace(syntax, **{k: v for k, v in options.items() if hasattr(syntax, k)})
            template = template[len(header) :]
        return self._renderer(syntax).render(self._without_blanks(template))

    def holds(self, condition: Node) -> bool | Branch:
        text = condition.text or condition.span
        if isinstance(value := from_tree(condition), bool):
            return value
        if tag := text.find(r"\A\s*\{\{((?:(?!\{\{).)*)\}\}\s*\Z", 1):
            text = tag
        decided = self._renderer(_VALUE).decide(self._renderer(_VALUE).render(text))
        return as_branch(text.value) if decided is None else decided

    def as_yaml(self, value: Value, place: Text) -> Text:
        if isinstance(value, Text):
            return value
        renderer = self._renderer(_VALUE, lambda _: value)
        return renderer.render(place.standing_for("{{ value | to_nice_yaml }}"))

    def _renderer(self, syntax: Syntax, names: Callable[[str], Found] | None = None) -> Renderer:
        from kubelint_net.evaluate.jinja.renderer import Renderer

        dialect = Dialect(syntax, load=lambda name: self.read(name.value, "templates"), none="")
        return Renderer(names or self._named, self.budget, dialect)

    def _printed(self, value: Value, place: Text) -> Text | None:
        return None if value is None else printed(taken_in(value, place, self.budget), place)

    def _without_blanks(self, text: Text) -> Text:
        """An empty variable inside an address or a flag is one that is yet to be filled in."""

        def checked(tag: re.Match[str]) -> Text:
            name, *keys = tag[0].strip("{ \t\n}").split(".")
            value = self._named(name)
            for key in keys:
                value = value.get(key, UNDEFINED) if isinstance(value, dict) else UNDEFINED
            is_empty = value is None or (isinstance(value, Text) and not value)
            return gap(text.group(tag), "its variable is empty") if is_empty else text.group(tag)

        try:
            with self.budget.nested():
                return text.replace(_IN_ADDRESS, checked)
        except ExhaustedError:
            return text

    def _evaluated(self, node: Node) -> Found:
        self.budget.spend()
        if isinstance(node, Known):
            return node.value
        if isinstance(node, Mapping | Sequence):
            with self.budget.nested():
                if isinstance(node, Sequence):
                    return [self.value(item) for item in node]
                keys = ((self.text(key) or key.span, value) for key, value in node.items())
                return {structures.Key.of(key): self.value(value) for key, value in keys}
        text = node.text
        if not (isinstance(node, Scalar) and text):
            return text
        if _VALUE.is_in(text.value) and node.tag != "!unsafe":
            return self._renderer(_VALUE).evaluate(self._without_blanks(text))
        return self.text(node) if node.tag or text.value.startswith("ENC[") else from_tree(node)

    def _named(self, name: str) -> Found:
        if name not in self._found:
            self._found[name] = gap(self.host.name, f"`{name}` refers to itself")
            self._open.append({})
            try:
                magic = self._magic(name)
                self._found[name] = self._variable(name) if magic is UNDEFINED else magic
            except ExhaustedError:
                del self._found[name]
                raise
            finally:
                self._basis[name] = self._open.pop()
        for basis in self._open[-1:]:
            basis |= self._basis.get(name, {})
        return self._found[name]

    def _remembered(self, name: str, node: Node | None) -> Found:
        basis, lookup = self._open[-1], self.variables.lookup
        basis[name] = node
        if node is None:
            return UNDEFINED
        found, earlier = self._results.get(node, (UNDEFINED, None))
        if earlier is None or any(lookup(self.host, n) is not won for n, won in earlier.items()):
            found, earlier = self._results[node] = self._evaluated(node), basis
        basis |= earlier
        return found

    def _variable(self, name: str) -> Found:
        """The settings' value counts unless the project states one that is known."""
        variables, node = self.variables, self.variables.lookup(self.host, name)
        found = self._remembered(name, node)
        if variables.merges and isinstance(found, dict):
            values = map(self.value, list(variables.definitions(self.host, name))[::-1])
            found = reduce(_merged, values)
        if (supplied := variables.supplied.get(name)) and not _is_stated(found):
            return supplied
        paths = (path.partition(".") for path in variables.supplied if node is None)
        if below := {
            key: variables.supplied[f"{name}.{key}"] for top, _, key in paths if top == name
        }:
            return {**below}
        if node is None and _GATHERED.fullmatch(name):
            reason = f"`{name}` is a fact that Ansible gathers from the machine"
            return gap(self.host.name, reason)
        if node is None and _RUN_TIME.fullmatch(name):
            return gap(self.host.name, f"Ansible sets `{name}` as it runs")
        is_login = node is None and name == "ansible_host"
        if is_login and self.host.name.value == "localhost":
            return gap(self.host.name, "the play runs on the computer that Ansible runs on")
        return self.host.name if is_login else found

    def _magic(self, name: str) -> Found:
        inventory, own = self.variables.inventory, self.host.name
        match name:
            case "inventory_hostname":
                return own
            case "inventory_hostname_short":
                return own.partition(".")[0]
            case "omit":
                return own[:0]
            case "lookup" | "query" | "q":
                return partial(look_up, self, name != "lookup")
            case "groups" | "hostvars" | "group_names" if own.has_hole or not inventory.complete:
                return gap(own, "the inventory's hosts are not known")
            case "groups":
                return LazyMapping(self._group, inventory.groups)
            case "hostvars":
                return LazyMapping(self._host_variables, inventory.hosts)
            case "group_names":
                return [own.standing_for(g) for g in sorted(inventory.ancestry(self.host.groups))]
        return UNDEFINED

    def _group(self, name: str) -> Found:
        inventory = self.variables.inventory
        return [h.name for h in inventory.members(name)] if name in inventory.groups else UNDEFINED

    def _host_variables(self, name: str) -> Found:
        if host := self.variables.inventory.hosts.get(name):
            return LazyMapping(self._of_host(host)._named)
        return gap(self.host.name, "it is a variable of a host that is not in the inventory")


def _is_stated(found: Found) -> bool:
    if isinstance(found, Text):
        return bool(found) and not found.at.default and not is_marked(found.value)
    return isinstance(found, list | dict | int) and (isinstance(found, dict) or is_known(found))


def _merged(base: Value, over: Value) -> Value:
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: _merged(base.get(key), value) for key, value in over.items()}
    return over
