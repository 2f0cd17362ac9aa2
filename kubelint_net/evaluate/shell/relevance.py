"""Which calls need not be followed: most of a script only logs, waits and installs packages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubelint_net.evaluate.choices import Choice, Held
from kubelint_net.evaluate.shell.state import State
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.script_outline import COMMAND_START, code_of, words_in
from kubelint_net.syntax.text import Text

# What changes the shell, other than by a plain assignment. `${!A}` may read any variable.
_CHANGES = Pattern(
    rf"{COMMAND_START}(?:source|\.|eval|export|readonly|unset|set|cd|pushd|popd"
    r"|getopts|let|printf -v \W+\w+|(?:declare|typeset|local) -\w*[gnx]\w*)(?![\w=./-])"
    r"|\$\{!|\n[ \t]*(?:function\s|[\w:.-]+ *\(\))"
)
_SET = Pattern(
    r"(?<![\w$.\"'/-])(?!IFS=)([A-Za-z_]\w*+)(?:\[[^]\n]{0,99}\])?(?:[+:]?=(?!=)|\+\+|--)"
    r"|\bfor (\w+)"
)
_QUOTED = Pattern(r"""'[^'\n]*'|"[^"\n]*\"""")
_READ_INTO = Pattern(r"\b(?:read|mapfile|readarray|printf -v) [^\n;<|&'\"]*")
_LOCAL = Pattern(r"\b(?:local|declare|typeset) .*")
_READ = Pattern(r"\$\{?#?(\w+)")


class _Summary(NamedTuple):
    """Of one function, without those that it calls. `sets` are not its local variables."""

    code: str
    words: frozenset[str]
    reads: frozenset[str]
    sets: frozenset[str]
    changes_shell: bool


@remembered
def _summary(definition: Text) -> _Summary:
    code = code_of(definition)
    assigned = {"".join(each) for each in _SET.findall(code)}
    assigned.update(
        re.findall(r" ([A-Za-z_]\w*)", "\n".join(_READ_INTO.findall(_QUOTED.sub("", code))))
    )
    sets = assigned.difference(re.findall(r"\w+", " ".join(_LOCAL.findall(code))))
    reads, changes = _READ.findall(code), _CHANGES.search(code)
    return _Summary(code, words_in(code), frozenset(reads), frozenset(sets), bool(changes))


class Relevance:
    """It goes by the words of a function, of all that it may call, and of what they are given."""

    def __init__(self, shell: State) -> None:
        self._shell = shell
        self._scripts: list[str] = []
        self._reached: dict[str, dict[str, _Summary]] = {}
        self._changes: dict[str, bool] = {}

    def note_script(self, script: Text) -> None:
        """It may read what a function sets."""
        self._scripts.append(script.value)

    def note_definition(self) -> None:
        self._reached.clear()
        self._changes.clear()

    def reached(self, name: str) -> dict[str, _Summary]:
        """The function, and those that it may call."""
        if name not in self._reached:
            functions, pending = self._shell.functions, [name]
            found = self._reached[name] = {}
            for each in pending:
                if each not in found:
                    found[each] = summary = _summary(functions[each].written)
                    pending += sorted(filter(functions.__contains__, summary.words))
            self._shell.budget.spend(len(pending) // 10)
        return self._reached[name]

    def changes_shell(self, name: str) -> bool:
        """A variable that only these functions name is theirs, though it is not declared so."""
        if name not in self._changes:
            reached = self.reached(name).values()
            self._changes[name] = any(each.changes_shell for each in reached) or not all(
                self._is_own(variable, name) for each in reached for variable in each.sets
            )
        return self._changes[name]

    def _is_own(self, variable: str, name: str) -> bool:
        """One in capitals may be meant for a script that is not sourced yet."""
        if variable.isupper() or variable in self._shell.exported or self._shell.exports_all:
            return False
        reading = re.compile(rf"\$\{{?#?{variable}\b")
        self._shell.budget.spend(characters=sum(map(len, self._scripts)) // 100)
        inside = sum(len(reading.findall(each.code)) for each in self.reached(name).values())
        return 0 < inside == sum(len(reading.findall(script)) for script in self._scripts)

    def may_exit(self, name: str) -> bool:
        return any("exit" in each.words for each in self.reached(name).values())

    def words_of(self, name: str, arguments: list[Text]) -> Text | None:
        """All that a call's commands can be made of. None if it is handed another function."""
        shell, reached = self._shell, self.reached(name).values()
        reads = sorted({variable for each in reached for variable in each.reads})
        values = [f"={text}" for each in reads for text in _texts(shell.variables.get(each))]
        given = "\n".join(("", " ".join(map(str, arguments)), *values))
        handed = (each.value.partition(" ")[0] for each in arguments)
        if any(each in shell.functions for each in (*handed, *(v[1:] for v in values))):
            return None
        text = "\n".join((given, *(each.code for each in reached)))
        shell.budget.spend(characters=len(text) // 10)
        return shell.functions[name].written.standing_for(text)


def _texts(value: Held) -> Iterator[str]:
    if isinstance(value, Text):
        yield value.value
    elif isinstance(value, Choice):
        yield from (text for _, each in value.options for text in _texts(each))
    elif isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        yield " ".join(text for each in items for text in _texts(each))
