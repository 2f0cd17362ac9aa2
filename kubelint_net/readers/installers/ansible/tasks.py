"""What a task runs, writes or edits."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Mapping, Node
from kubelint_net.syntax.words import unquote

_NESTING = ("pre_tasks", "tasks", "post_tasks", "handlers", "block", "rescue", "always")
RUNNING = ("shell", "command", "raw")
WRITING = ("copy", "template")
EDITING = ("lineinfile", "blockinfile", "replace")
_MODULES = (*RUNNING, *WRITING, *EDITING, "file")
_ASSIGNMENT = re.compile(r"""\b(\w+)=((?:"[^"]*"|'[^']*'|\{\{(?:(?!\{\{).)*?\}\}|\S)+)""")


class Task(NamedTuple):
    module: str
    arguments: dict[str, Text]
    conditions: tuple[str, ...]

    def argument(self, *names: str) -> Text | None:
        return next((self.arguments[name] for name in names if name in self.arguments), None)

    @property
    def target(self) -> Text | None:
        return self.argument("dest", "path", "destfile")

    @property
    def content(self) -> Text | None:
        return self.argument("content", "line", "block", "replace")


def tasks_in(root: Node) -> Iterator[Task]:
    """The tasks of a playbook or a task file. Each has the conditions of its blocks too."""
    seen: set[int] = set()
    pending: list[tuple[Node, tuple[str, ...]]] = [(node, ()) for node in list(root)[::-1]]
    while pending:
        node, conditions = pending.pop()
        if id(node) in seen:
            continue
        seen.add(id(node))
        for key, value in node.items():
            conditions += (
                tuple(each.string for each in list(value) or [value]) if key.value == "when" else ()
            )
        for key, value in node.items():
            module = key.value.removeprefix("ansible.builtin.")
            if module in _NESTING:
                pending += [(child, conditions) for child in value][::-1]
            elif module in _MODULES:
                yield Task(module, _arguments(module, value), conditions)


def _arguments(module: str, value: Node) -> dict[str, Text]:
    if isinstance(value, Mapping):
        arguments = {key.value: text for key, node in value.items() if (text := node.text)}
        if words := value["argv"].texts():
            arguments["cmd"] = Text.terminated(words, " ")
        return arguments
    text = value.text
    if text and module in RUNNING:
        return {
            "cmd": text.replace(r"\s(?:creates|removes|chdir|executable)=\S+", lambda _: text[:0])
        }
    matches = _ASSIGNMENT.finditer(value.string)
    return {match[1]: unquote(text.group(match, 2)) for match in matches if text}
