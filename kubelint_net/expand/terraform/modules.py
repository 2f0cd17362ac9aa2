"""One instance of a module: what the names in its expressions stand for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from kubelint_net.evaluate.hcl.evaluator import Evaluator
from kubelint_net.evaluate.hcl.objects import Lazy
from kubelint_net.evaluate.hcl.parsing import term_of
from kubelint_net.evaluate.structures import Key
from kubelint_net.evaluate.values import Value
from kubelint_net.expand.disks import ROOT
from kubelint_net.expand.terraform.bodies import Instance, Repeated, repeated
from kubelint_net.expand.terraform.root import Root
from kubelint_net.expand.terraform.variables import or_supplied, variable
from kubelint_net.model.paths import joined
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.hcl import Expression
from kubelint_net.syntax.text import Text

_DECLARING = ("resource", "data", "module", "provider")


class Module:
    """`call` is the block that calls it. Each value is worked out once, when it is asked for."""

    def __init__(self, folder: str, root: Root, call: Instance | None = None) -> None:
        self.folder, self.root, self.call = folder, root, call
        self.budget, self.read = root.budget, root.read
        self.sources = root.sources(folder)
        self.callers: tuple[str, ...] = (*call.module.callers, folder) if call else (folder,)
        self._values: dict[object, Value] = {}
        self._repeated: dict[tuple[str, ...], Repeated] = {}
        self._children: dict[Instance, Module | None] = {}

    def evaluate(self, syntax: Expression, bound: Mapping[str, Value] | None = None) -> Value:
        evaluator = Evaluator(self, bound)
        return self.root.guarded(syntax.text, lambda: evaluator.value(term_of(syntax)))

    def once(self, key: object, place: Text, work: Callable[[], Value]) -> Value:
        if key not in self._values:
            self._values[key] = gap(place, "it depends on itself")
            self._values[key] = self.root.guarded(place, work)
        return self._values[key]

    def instances(self) -> Iterator[Instance]:
        """Its own, and those of the local modules that it calls."""
        for key in self.sources.blocks:
            for instance in self._instances(key).instances if key[0] in _DECLARING else ():
                child = self.child(instance)
                yield from child.instances() if child else [instance]

    def _instances(self, key: tuple[str, ...]) -> Repeated:
        if key not in self._repeated:
            block, file = self.sources.blocks[key]
            self.budget.left -= 1
            self._repeated[key] = Repeated([], gap(block.head, "it depends on itself"))
            self._repeated[key] = repeated(block, file, self)
        return self._repeated[key]

    def child(self, call: Instance) -> Module | None:
        if call not in self._children:
            source = call.type if call.block.kind == "module" else ""
            folder = joined(self.folder, source)
            is_local = source.startswith(".") and folder in self.root.layout.modules
            is_followed = is_local and folder not in self.callers and self.budget.left > 0
            self._children[call] = Module(folder, self.root, call) if is_followed else None
        return self._children[call]

    @cached_property
    def outputs(self) -> Lazy:
        assert self.call is not None
        whole = gap(self.call.block.head, "a module is used as a whole")

        def output(name: Text) -> Value:
            found = self.sources.blocks.get(("output", name.value))
            syntax = found[0].attributes.get("value") if found else None
            if syntax is None:
                return gap(name, f"the module has no output `{name}`")
            return self.once(("output", name.value), name, lambda: self.evaluate(syntax))

        return Lazy(whole, output)

    def named(self, name: Text) -> Value:
        def members(member: Callable[[Text], Value]) -> Lazy:
            return Lazy(gap(name, f"`{name}` is not known"), member)

        match name.value:
            case "var":
                return members(lambda n: self.once(("var", n.value), n, lambda: variable(n, self)))
            case "local":
                return members(lambda n: self.once(("local", n.value), n, lambda: self._local(n)))
            case "path":
                start = self.root.environment.started_in
                folders = {"module": self.folder, "root": self.root.folder, "cwd": start}
                return {Key.of(name.standing_for(k)): _path(v, name) for k, v in folders.items()}
            case "data":
                return members(lambda kind: members(lambda n: self._block("data", kind.value, n)))
            case "module":
                return members(lambda n: self._block("module", "", n))
        return members(lambda n: self._block("resource", name.value, n))

    def _local(self, name: Text) -> Value:
        syntax = self.sources.locals.get(name.value)
        value = self.evaluate(syntax) if syntax else gap(name, f"`local.{name}` is not declared")
        return or_supplied(value, name.value, self)

    def _block(self, kind: str, of_type: str, name: Text) -> Value:
        key = (kind, *filter(None, [of_type]), name.value)
        if key not in self.sources.blocks:
            return gap(name, f"only Terraform can work out `{of_type or kind}.{name}`")
        return self._instances(key).value


def _path(folder: str, place: Text) -> Text:
    return place.standing_for(f"{ROOT}/{folder}".rstrip("/"))
