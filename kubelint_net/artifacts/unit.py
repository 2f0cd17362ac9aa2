from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.model.paths import machine
from kubelint_net.model.record import Record, field
from kubelint_net.model.violation import Problem
from kubelint_net.syntax.text import Text

if TYPE_CHECKING:
    from kubelint_net.artifacts.command import Command
    from kubelint_net.syntax.units import Directive


class Variable(NamedTuple):
    name: Text
    value: Text


class Environment(NamedTuple):
    """What one environment file sets. A broken value is a hole.

    `complete` is false if lines were swallowed or may be added. `repeats` are the pairs of an
    assignment and a later one of the same name.
    """

    variables: dict[str, Variable]
    problems: list[Problem]
    complete: bool
    repeats: tuple[tuple[Variable, Variable], ...] = ()


class Loaded(NamedTuple):
    """The file that an `EnvironmentFile=` names as `path`."""

    path: Text
    file: File
    environment: Environment


class UnitEnvironment(Record):
    """`loaded` is in the order of loading, and `missing` are the files that the project lacks.

    `overridable` are the variables that one of those, loaded later, may set anew. `unset` are the
    references in the unit's commands to variables that nothing known sets.
    """

    variables: dict[str, Variable] = field(default_factory=dict)
    loaded: list[Loaded] = field(default_factory=list)
    missing: list[Text] = field(default_factory=list)
    overridable: set[str] = field(default_factory=set)
    unset: list[Text] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    complete: bool = True

    @property
    def is_closed(self) -> bool:
        """Whether it has files, and all that they set is known."""
        return bool(self.loaded) and self.complete and not self.missing

    def lookup(self, name: str) -> Text | None:
        variable = self.variables.get(name)
        return variable.value if variable else None


class ServiceSection(NamedTuple):
    """`directives` are those still in force, by name. `files` may lack the packaged main unit."""

    name: str
    files: list[File]
    directives: dict[str, list[Directive]]
    problems: list[Problem]
    complete: bool

    def values(self, name: str) -> list[Text]:
        return [directive.value for directive in self.directives.get(name, ())]


class Unit(Record):
    """A service as one machine runs it. `file` is the piece that it was found by.

    `started` are the commands that are written in its last `ExecStart=`.
    """

    file: File
    service: ServiceSection
    environment: UnitEnvironment
    started: list[Command] = field(default_factory=list)

    @property
    def home(self) -> File:
        """A node's own copy of an environment file says whose unit this is."""
        files = (self.file, *(each.file for each in self.environment.loaded))
        return max(files, key=lambda each: bool(machine(each.host)))

    @property
    def hosts(self) -> frozenset[str]:
        files = (*self.service.files, *(each.file for each in self.environment.loaded))
        return frozenset(each.host for each in files)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return (*self.service.problems, *self.environment.problems)
