"""A shell script as statements. Nothing is run."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax import statements as ast
from kubelint_net.syntax.grammars import parse_tree
from kubelint_net.syntax.limits import LimitError
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.statements import Statement
from kubelint_net.syntax.templates import mask_templates
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import MAX_DEPTH

_PLAIN_WORD = Pattern(
    r"""(?:[^\s"'\\;&|<>()`]|\\[\s\S]|'[^']*'|"(?:[^"\\`(]|\\[\s\S])*+")++(?=[\s;]|$)"""
)
_ASSIGNED = Pattern(r"(\w+)(?:\[(.*?)\])?(\+?)=", re.DOTALL)
_OPERATORS = ("&&", "||", "|", "|&")
_CHAINED = ("list", "pipeline", "redirected_statement")
_OUTPUTS = {">": ">", "1>": ">", ">|": ">", "&>": ">", ">>": ">>", "1>>": ">>", "&>>": ">>"}
_Link = Statement | str


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_bash.language()))


@remembered
def parse_shell(text: Text) -> ast.Block:
    """Carriage returns are left out, so that the rest can be read as its author meant it."""
    if "\r" in text.value:
        text = Text.join(text.split("\r"))
    document = mask_templates(text, shell=True)
    builder = _Builder(document.text, document.conditional)
    return builder.block([parse_tree(_parser(), document.text, "\n")])


class _Builder:
    def __init__(self, text: Text, templated: Iterable[tuple[int, int]]) -> None:
        self.text = text
        self.templated = list(templated)
        self.covered = range(0)  # the last assignment
        self.depth = 0

    def span(self, node: Node) -> Text:
        return self.text[node.start_byte : node.end_byte]

    def block(self, nodes: Iterable[Node]) -> ast.Block:
        body = [each for node in nodes if (each := self.statement(node))]
        for before, after in pairwise(body):
            last = _last_command(before)
            is_bare = isinstance(after, ast.Simple) and after.words and not after.assignments
            if isinstance(last, ast.Simple) and isinstance(after, ast.Simple) and is_bare:
                last.lost_flag = after.words[0].find(r"^--\w[^=]*")
        return ast.Block(body)

    def statement(self, node: Node) -> Statement | None:
        build = _BUILDERS.get(node.type)
        if build is None:
            return None
        if self.depth > MAX_DEPTH // 2:
            raise LimitError(self.span(node)[:1], "its commands are nested too deep")
        self.depth += 1
        built = build(self, node)
        self.depth -= 1
        if any(start <= node.start_byte and node.end_byte <= end for start, end in self.templated):
            return ast.Unparsed(self.span(node), [built]) if not self._in_template(node) else built
        return built

    def _in_template(self, node: Node) -> bool:
        parent = node.parent
        return parent is not None and any(
            start <= parent.start_byte and parent.end_byte <= end for start, end in self.templated
        )

    def compound(self, node: Node) -> Statement:
        # After `!`, the grammar takes `(( ))` for two subshells.
        is_doubled = [child.type for child in node.children] == ["(", "subshell", ")"]
        if (node.type == "compound_statement" or is_doubled) and self.span(node).value[:2] == "((":
            return ast.Test(self.span(node))
        block = self.block(node.named_children)
        block.is_subshell = node.type == "subshell"
        return block

    def unparsed(self, node: Node) -> Statement:
        return ast.Unparsed(self.span(node), self.block(node.named_children).body)

    def test(self, node: Node) -> Statement:
        return ast.Test(self.span(node))

    def negated(self, node: Node) -> Statement:
        return ast.Negated(self.block(node.named_children))

    def function(self, node: Node) -> Statement:
        name = node.child_by_field_name("name") or node
        body = self.block(node.children_by_field_name("body"))
        return ast.Function(self.span(name), body, self.span(node))

    def conditional(self, node: Node) -> Statement:
        """The clauses are joined from the last, so that a long `elif` chain is not a deep one."""
        clauses = [each for each in node.named_children if each.type.endswith("_clause")]
        result: Statement | None = None
        for clause in reversed([node, *clauses]):
            children = clause.children
            then = next((i for i, each in enumerate(children) if each.type == "then"), 0)
            body = self.block(children[then:])
            is_else = clause.type == "else_clause"
            result = body if is_else else ast.If(self.block(children[:then]), body, result)
        assert result is not None
        return result

    def case(self, node: Node) -> Statement:
        arms: list[tuple[list[Text], Statement]] = []
        for item in (each for each in node.named_children if each.type == "case_item"):
            patterns = item.children_by_field_name("value")
            arms.append((self.words(patterns), self.block(item.named_children)))
        return ast.Case(self.span(node.child_by_field_name("value") or node), arms)

    def loop(self, node: Node) -> Statement:
        body = self.block(node.children_by_field_name("body"))
        if node.type == "while_statement":
            condition = self.block(node.children_by_field_name("condition"))
            is_until = node.children[0].type == "until"
            sleeps = "sleep " in self.span(node).value
            return ast.While(ast.Negated(condition) if is_until else condition, body, None, sleeps)
        if name := node.child_by_field_name("variable"):
            has_list = any(each.type == "in" for each in node.children)
            words = self.words(node.children_by_field_name("value")) if has_list else None
            return ast.For(self.span(name), words, body)
        head = self.span(node).find(r"(?s)\(\((.*?)\)\)\s*;?\s*(?:do|\{)", 1)
        pieces = head.split(";") if head else []
        if len(pieces) != 3:
            return ast.Unparsed(self.span(node), [body])
        start, test, step = (ast.Test(_as_arithmetic(piece)) for piece in pieces)
        return ast.Block([start, ast.While(test, body, step)])

    def words(self, nodes: Iterable[Node]) -> list[Text]:
        """The grammar cuts some words in two."""
        spans: list[tuple[int, int]] = []
        for node in nodes:
            is_joined = spans and spans[-1][1] == node.start_byte
            spans.append((spans.pop()[0] if is_joined else node.start_byte, node.end_byte))
        return [self.text[start:end] for start, end in spans if start < end]

    def assignment(self, node: Node) -> list[ast.Assignment]:
        """The grammar cuts some values short (`A=$B/$B/`), and takes the rest for a command."""
        word = _PLAIN_WORD.match(self.text.value, node.start_byte)
        self.covered = range(node.start_byte, max(node.end_byte, word.end() if word else 0))
        written = self.text[node.start_byte : self.covered.stop]
        head = _ASSIGNED.match(written.value)
        if not head:
            return []
        value = node.child_by_field_name("value")
        members = value.named_children if value and value.type == "array" else None
        items = self.words(each for each in members or () if each.type != "comment")
        found = ast.Assignment(
            name=written.group(head, 1),
            value=written[head.end() :],
            items=None if members is None else tuple(items),
            subscript=written.group(head, 2) if head[2] else None,
            appends=bool(head[3]),
        )
        return [found]

    def command(self, node: Node) -> Statement:
        doubtful = node.has_error or (node.parent is not None and node.parent.is_error)
        command = ast.Simple([], [], doubtful)
        words = []
        for child in [node] if node.type == "variable_assignment" else node.children:
            if child.type == "variable_assignment":
                command.assignments += self.assignment(child)
            elif child.type.endswith("_redirect"):
                self.redirect(child, command)
            elif child.start_byte not in self.covered and child.type != "comment":
                words.append(child)
        command.words[:0] = self.words(words)
        command.doubtful |= any(
            node.start_byte < end and start < node.end_byte for start, end in self.templated
        )
        return command

    def chain(self, node: Node) -> Statement:
        """The grammar hangs redirects on whole lists, and the rest of a line on its heredoc."""
        chain: list[tuple[bool, list[Statement]]] = []
        operator = "&&"
        for link in self.links(node):
            if isinstance(link, str):
                operator = link
            elif operator in ("|", "|&") and chain:
                chain[-1][1].append(link)
            else:
                chain.append((operator != "||", [link]))
        if any(len(stages) > MAX_DEPTH for _, stages in chain):
            raise LimitError(self.span(node)[:1], f"a pipeline has more than {MAX_DEPTH} commands")
        pipelines = [(on, s[0] if len(s) == 1 else ast.Pipeline(s)) for on, s in chain]
        if len(pipelines) < 2:
            return pipelines[0][1] if pipelines else ast.Block([])
        return ast.Chain(pipelines[0][1], pipelines[1:])

    def links(self, root: Node) -> list[_Link]:
        links: list[_Link] = []
        pending = [root]
        while pending:
            node = pending.pop()
            if node.type in _CHAINED:
                pending += reversed(node.children)
            elif node.type in _OPERATORS:
                links.append(node.type)
            elif node.type.endswith("_redirect"):
                if not links or isinstance(links[-1], str):
                    links.append(ast.Simple([], []))
                assert isinstance(links[-1], Statement)
                self.redirect(node, links[-1])
                pending += reversed(node.children if node.type == "heredoc_redirect" else ())
            elif built := self.statement(node):
                links.append(built)
        return links

    def redirect(self, node: Node, statement: Statement) -> None:
        if node.type == "herestring_redirect" and node.named_children:
            statement.redirects += (ast.Redirect("<<<", self.span(node.named_children[-1])),)
        elif node.type == "heredoc_redirect":
            statement.redirects += tuple(self.heredoc(node))
            arguments = node.children_by_field_name("argument")
            if isinstance(statement, ast.Simple):
                statement.words += self.words(arguments)
        elif destinations := node.children_by_field_name("destination"):
            operator = self.text.value[node.start_byte : destinations[0].start_byte].strip()
            words = self.words(destinations)
            if isinstance(statement, ast.Simple):
                statement.words += words[1:]
            if words and (operator == "<" or operator in _OUTPUTS):
                statement.redirects += (ast.Redirect(_OUTPUTS.get(operator, "<"), words[0]),)
            elif words and operator in (">&", "1>&"):  # to the terminal after all
                statement.redirects += (ast.Redirect(">", words[0].standing_for("/dev/stderr")),)

    def heredoc(self, node: Node) -> list[ast.Redirect]:
        found = {child.type: child for child in node.named_children}
        if not {"heredoc_start", "heredoc_body", "heredoc_end"} <= found.keys():
            return [ast.Redirect("<<'", self.span(node).as_hole())]
        start, end = (
            self.text.value.rfind("\n", 0, found[name].start_byte) + 1
            for name in ("heredoc_body", "heredoc_end")
        )
        body = self.text[start:end]
        if any(child.type == "<<-" for child in node.children):
            body = Text.join([body[:0], *body.find_all(r"(?m)^\t*(.*\n)", 1)])
        is_quoted = re.search(r"[\"'\\]", self.span(found["heredoc_start"]).value)
        return [ast.Redirect("<<'" if is_quoted else "<<", body)]


def _as_arithmetic(expression: Text) -> Text:
    return Text.join((expression.standing_for("(("), expression, expression.standing_for("))")))


def _last_command(statement: Statement) -> Statement:
    if isinstance(statement, ast.Chain):
        statement = statement.rest[-1][1]
    return statement.stages[-1] if isinstance(statement, ast.Pipeline) else statement


_KINDS: dict[str, Callable[[_Builder, Node], Statement]] = {
    "program compound_statement subshell do_group": _Builder.compound,
    "command variable_assignment variable_assignments": _Builder.command,
    "declaration_command unset_command": _Builder.command,
    " ".join(_CHAINED): _Builder.chain,
    "for_statement c_style_for_statement while_statement": _Builder.loop,
    "if_statement": _Builder.conditional,
    "case_statement": _Builder.case,
    "function_definition": _Builder.function,
    "negated_command": _Builder.negated,
    "test_command": _Builder.test,
    "ERROR case_item": _Builder.unparsed,
}
_BUILDERS = {kind: build for kinds, build in _KINDS.items() for kind in kinds.split()}
