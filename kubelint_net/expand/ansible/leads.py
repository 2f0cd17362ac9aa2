"""Which playbooks, roles and tasks may lead to a tool. The others are not even parsed."""

from __future__ import annotations

import posixpath

from kubelint_net.artifacts.file import File
from kubelint_net.expand.ansible.playbooks import possible_roles
from kubelint_net.expand.entries import names_in
from kubelint_net.expand.expansion import Expansion
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.sorting import grouped
from kubelint_net.syntax.remembering import all_found
from kubelint_net.syntax.text import Text

_SETS_VARIABLES = ("set_fact", "include_vars")
_INCLUDED = Pattern(r"[\w.-]+\.ya?ml")
_COMPUTED_NAME = Pattern(r"(?:include|import)\w*:(?:\s+(?:name|file):)?.*\{\{")


class Leads:
    def __init__(self, expansion: Expansion, roles: list[str]) -> None:
        self._expansion, self._workspace = expansion, expansion.workspace
        self._roles = grouped(roles, posixpath.basename)
        self._wanted = {
            name
            for file in expansion.files
            if expansion.is_wanted(file) or file.name in expansion.leads
            for name in (file.name, posixpath.basename(file.path))
        }
        self._wanted -= {"main.yml", "main.yaml"}
        self._words: dict[str, frozenset[str]] = {}
        self._known: dict[File | str, bool] = {}

    def names_tool(self, text: Text) -> bool:
        """Or a file that one reads."""
        return self._expansion.names_tool(text) or not self._wanted.isdisjoint(names_in(text))

    def is_of_interest(self, file: File) -> bool:
        return self._expansion.is_wanted(file) or self.names_tool(file.text)

    def add(self, path: str) -> None:
        """A file that has been written, so that what uses it is followed."""
        self._wanted.add(posixpath.basename(path))

    def playbook(self, file: File) -> bool:
        return self._reaches(file)

    def role(self, folder: str) -> bool:
        """One that sets variables counts, since a later role may use them."""
        tasks = self._open(f"{folder}/tasks")
        return self._reaches(folder) or any(file.mentions(*_SETS_VARIABLES) for file in tasks)

    def words_in(self, folder: str) -> frozenset[str]:
        if folder not in self._words:
            files = filter(None, map(self._workspace.open, self._workspace.below(folder)))
            self._words[folder] = frozenset().union(*(all_found(f.text, r"\w+") for f in files))
        return self._words[folder]

    def _open(self, folder: str) -> list[File]:
        paths = (p for p in self._workspace.below(folder) if p.endswith((".yml", ".yaml")))
        return [f for f in map(self._workspace.open, paths) if f and f.path == f.host]

    def _reaches(self, start: File | str) -> bool:
        if start not in self._known:
            pending, seen, found = [start], {start}, False
            while pending and not found:
                each = pending.pop()
                found = self._known.get(each) or (
                    isinstance(each, File) and self.is_of_interest(each)
                )
                more = [] if found or each in self._known else self._called(each)
                pending += (called for called in more if called not in seen)
                seen.update(more)
            self._known |= {start: True} if found else dict.fromkeys(seen, False)
        return self._known[start]

    def _called(self, caller: File | str) -> list[File | str]:
        if isinstance(caller, str):
            return [*self._open(f"{caller}/tasks"), *self._open(f"{caller}/meta")]
        called: list[File | str] = []
        if caller.mentions("role", "dependencies"):
            names = {posixpath.basename(n).rpartition(".")[2] for n in possible_roles(caller.text)}
            names |= possible_roles(caller.text)
            called += (
                role for name in sorted(names & self._roles.keys()) for role in self._roles[name]
            )
        if caller.mentions("include", "import"):
            names = set(_INCLUDED.findall(caller.text.value)) - {"main.yml", "main.yaml"}
            paths = [path for name in sorted(names) for path in self._workspace.named(name)]
            called += filter(None, map(self._workspace.open, paths))
        if _COMPUTED_NAME.search(caller.text.value) and "/tasks/" not in caller.path:
            called += (*self._open(caller.folder), *(r for rs in self._roles.values() for r in rs))
        return called
