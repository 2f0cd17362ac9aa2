"""The commands and assignments of a shell script, as written. Nothing is run."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from kubelint_net.syntax.grammars import parse_tree
from kubelint_net.syntax.limits import LimitError
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import MAX_DEPTH

_BRANCHING = frozenset(("if_statement", "case_statement", "while_statement", "for_statement"))
_SETS_VARIABLES = frozenset(("read", "getopts", "mapfile", "readarray", "unset"))
_PLAIN_WORD = re.compile(
    r"""(?:[^\s"'\\;&|<>()`]|\\[\s\S]|'[^']*'|"(?:[^"\\`(]|\\[\s\S])*+")++(?=[\s;]|$)"""
)


@dataclass(eq=False)
class Command:
    """Its words are not yet expanded. It is `doubtful` if the parser stumbled in it."""

    words: list[Text]
    conditional: bool
    doubtful: bool
    prefixes: list[Text] = field(default_factory=list)
    heredoc: Text | None = None
    heredoc_expands: bool = True
    here_string: Text | None = None
    input: Text | None = None
    output: Text | None = None
    appends: bool = False
    piped_from: Command | None = None
    piped_to: Command | None = None


@dataclass
class Script:
    """`assignments` holds each value that a variable is given; None where it is not plain."""

    commands: list[Command] = field(default_factory=list)
    assignments: dict[str, list[Text | None]] = field(default_factory=dict)


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_bash.language()))


def parse_shell(text: Text) -> Script:
    """Carriage returns are left out, so that the rest can be read as its author meant it."""
    if "\r" in text.value:
        text = Text.join(text.split("\r"))
    visitor = _Visitor(text)
    visitor.visit(parse_tree(_parser(), text), False, 0)
    return visitor.script


class _Visitor:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.script = Script()
        self.covered = 0

    def span(self, node: Node) -> Text:
        return self.text[node.start_byte : node.end_byte]

    def visit(self, node: Node, conditional: bool, depth: int) -> list[Command]:
        """The commands at this level, for a redirect or a pipe to attach to."""
        if depth > 2 * MAX_DEPTH:  # a loop and its body are two levels of the tree
            raise LimitError(self.span(node)[:1], "its commands are nested too deep")
        if node.type == "pipeline" and node.named_child_count > MAX_DEPTH:
            raise LimitError(self.span(node)[:1], f"a pipeline has more than {MAX_DEPTH} commands")
        if node.type == "command":
            return self.command(node, conditional)
        if node.type == "redirected_statement":
            return self.redirected(node, conditional, depth)
        if node.type == "variable_assignment":
            self.assign(node, conditional)
            return []
        if variable := node.child_by_field_name("variable"):
            self.script.assignments.setdefault(self.span(variable).value, []).append(None)
        commands: list[Command] = []
        for index, child in enumerate(_members(node)):
            is_optional = node.type in _BRANCHING or (node.type == "list" and index > 0)
            found = self.visit(child, conditional or is_optional, depth + 1)
            if node.type == "pipeline":
                _pipe(commands, found)
            commands += found
        return commands if node.type in ("pipeline", "list", "negated_command") else []

    def assignment(self, node: Node) -> Text:
        """The grammar cuts some words short (`A=$B/$B/`), and takes the rest for a command."""
        word = _PLAIN_WORD.match(self.text.value, node.start_byte)
        self.covered = max(node.end_byte, word.end() if word else 0)
        return self.text[node.start_byte : self.covered]

    def assign(self, node: Node, conditional: bool) -> None:
        written = self.assignment(node)
        name, value = written.partition("=")
        is_plain = (
            not conditional
            and name.value.isidentifier()
            and "=(" not in written.value[: len(name) + 2]
        )
        plain_name = re.split(r"\W", name.value)[0]
        self.script.assignments.setdefault(plain_name, []).append(value if is_plain else None)

    def command(self, node: Node, conditional: bool) -> list[Command]:
        doubtful = node.has_error or (node.parent is not None and node.parent.is_error)
        command = Command([], conditional, doubtful)
        end = -1
        for child in node.children:
            if child.type == "variable_assignment":
                command.prefixes.append(self.assignment(child))
            elif child.start_byte < self.covered:
                continue
            elif child.type.endswith("_redirect"):
                self.redirect(child, command)
            elif child.start_byte == end and command.words:  # one word that the grammar cut in two
                command.words[-1] = Text.join((command.words[-1], self.span(child)))
            elif child.type != "comment":
                command.words.append(self.span(child))
            end = child.end_byte
        if not any(command.words):
            for child in node.named_children:
                if child.type == "variable_assignment":
                    self.assign(child, conditional)
            return []
        if command.words[0].value in _SETS_VARIABLES:
            for word in command.words[1:]:
                self.script.assignments.setdefault(word.value, []).append(None)
        self.script.commands.append(command)
        return [command]

    def redirected(self, node: Node, conditional: bool, depth: int) -> list[Command]:
        body = node.child_by_field_name("body")
        commands = self.visit(body, conditional, depth + 1) if body else []
        target = commands[-1] if commands else Command([], conditional, True)
        for redirect in (child for child in node.named_children if child != body):
            self.redirect(redirect, target)
            for rest in redirect.named_children if redirect.type == "heredoc_redirect" else ():
                if rest.type in ("pipeline", "command", "list", "redirected_statement"):
                    following = self.visit(rest, conditional, depth + 1)
                    if rest.type == "pipeline":
                        _pipe(commands, following)
        return commands

    def redirect(self, node: Node, command: Command) -> None:
        children = node.named_children
        if node.type == "herestring_redirect" and children:
            command.here_string = self.span(children[-1])
        elif node.type == "heredoc_redirect":
            self.heredoc(node, command)
            for child in children:
                if child.type == "file_redirect":
                    self.redirect(child, command)
        elif destinations := node.children_by_field_name("destination"):
            operator = self.text.value[node.start_byte : destinations[0].start_byte].strip()
            target, *arguments = map(self.span, destinations)
            command.words += arguments
            if operator == "<":
                command.input = target
            elif operator in (">", ">>", "1>", ">|"):
                command.output, command.appends = target, operator == ">>"

    def heredoc(self, node: Node, command: Command) -> None:
        found = {child.type: child for child in node.named_children}
        if not {"heredoc_start", "heredoc_body", "heredoc_end"} <= found.keys():
            return
        start, end = (
            self.text.value.rfind("\n", 0, found[name].start_byte) + 1
            for name in ("heredoc_body", "heredoc_end")
        )
        body = self.text[start:end]
        if any(child.type == "<<-" for child in node.children):
            body = Text.join([body[:0], *body.find_all(r"(?m)^\t*(.*\n)", 1)])
        command.heredoc = body
        command.heredoc_expands = not re.search(r"[\"'\\]", self.span(found["heredoc_start"]).value)


def _members(node: Node) -> list[Node]:
    """The grammar nests `a && b && c` to the left, but a long chain is not a deep one."""
    members = node.named_children[::-1]
    while node.type == "list" and members and members[-1].type == "list":
        members += members.pop().named_children[::-1]
    return members[::-1]


def _pipe(before: list[Command], after: list[Command]) -> None:
    if before and after:
        before[-1].piped_to, after[0].piped_from = after[0], before[-1]
