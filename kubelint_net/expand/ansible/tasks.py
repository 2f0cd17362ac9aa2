"""A task as it is written: its module and that one's arguments."""

from __future__ import annotations

from typing import NamedTuple

from kubelint_net.expand.ansible.yaml_inventory import as_variables
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node, Scalar
from kubelint_net.syntax.words import unquote

# The name of what a module is given with no name, as `command` is.
FREE_FORM = "cmd"
RUNNING = ("shell", "command", "raw", "script")
_KEYWORD = Pattern(
    r"name|when|vars|args|register|tags|notify|listen|environment|until|retries|delay|async|poll"
    r"|run_once|no_log|throttle|timeout|connection|remote_user|collections|diff|debugger|port"
    r"|check_mode|module_defaults|any_errors_fatal|always_run|static|rescue|always"
    r"|(?:loop|with_|become|sudo|delegate_|ignore_)\w*|\w+_when"
)
_VALUE = r"""(?:"[^"]*"|'[^']*'|\{\{(?:(?!\{\{).){0,2000}?\}\}|\S)+"""
_ASSIGNMENT = Pattern(rf"(?<!\S)(\w+)=({_VALUE})")
_RUN_OPTION = Pattern(rf"(?<!\S)(creates|removes|chdir|executable|warn|stdin)=({_VALUE})")


class Task(NamedTuple):
    """`module` is without its collection. Nothing is evaluated yet."""

    module: str
    arguments: dict[str, Node]
    node: Node

    def argument(self, *names: str) -> Node | None:
        return next((self.arguments[name] for name in names if name in self.arguments), None)

    def written(self, *names: str) -> Text | None:
        node = self.argument(*names)
        return None if node is None else node.text


def parse_task(node: Node) -> Task:
    entries = ((k.value, value) for k, value in node.items() if not _KEYWORD.fullmatch(k.value))
    module, value = next(entries, ("", node))
    arguments, line = as_variables(value) if module else {}, value.text
    if module in ("action", "local_action"):
        first = line and line.find(r"^\s*\S*")
        module = first.value.strip() if first else value["module"].string
        line = line[len(first) :] if line and first else None
    module = module.rpartition(".")[2]
    if line:
        pattern = _RUN_OPTION if module in RUNNING else _ASSIGNMENT
        rest = line.replace(pattern, lambda _: node.span[:0]).strip()
        arguments = assignments(line, pattern) | ({FREE_FORM: Scalar.of(rest)} if rest else {})
    return Task(module, as_variables(node["args"]) | arguments, node)


def assignments(line: Text, pattern: Pattern = _ASSIGNMENT) -> dict[str, Node]:
    found: dict[str, Node] = {}
    for match in pattern.finditer(line.value):
        value = line.group(match, 2)
        is_quoted = value.value[0] in "\"'" and value.value[0] == value.value[-1]
        bare = value[1:-1] if is_quoted else value if "{{" in value.value else unquote(value)
        found[match[1]] = scalar = Scalar.of(bare)
        scalar.key = Scalar.of(line.group(match, 1))
    return found


def source_of(node: Node) -> Text:
    """All that is written for it."""
    last = node
    while children := [*last, *(value for _, value in last.items())]:
        if children[-1].start <= last.start:  # an alias
            break
        last = children[-1]
    return node.document.text[node.start : last.end]
