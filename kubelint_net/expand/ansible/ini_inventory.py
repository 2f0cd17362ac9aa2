"""Inventories in Ansible's INI dialect. A bad line is reported, and the rest is still read."""

from __future__ import annotations

import re

from kubelint_net.artifacts.inventory import Inventory
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Document, Node, Scalar
from kubelint_net.syntax.typography import find_typography
from kubelint_net.syntax.words import open_quote, unquote, written_words

_SECTION = Pattern(r"\[([^:\]\s]+)(?::(\w+))?\]\s*(?:#.*)?")
# With a bracket missing, blanks inside, or text after it.
_BROKEN_SECTION = Pattern(r"\[ *([\w.-]+)(?::(vars|children))? *(?:\](?:\s.*)?)?")
_PLAIN_PAIR = Pattern(r"(\w+)=([\w./:@~-]+)", re.ASCII)
_PLAIN_HOST = Pattern(rf"([\w.-]+)(?:[ \t]+{_PLAIN_PAIR.pattern})*", re.ASCII)
_BEFORE_COMMENT = Pattern(r"""(?:"(?:[^"\\]|\\.)*+"|'[^']*'|\\.|[^#])*+""")
_PYTHON_LITERAL = Pattern(
    r"""(?:"([^"]*)"|'([^']*)'|(-?[0-9]+|True|False|[\[{].*[\]}]))\s*(?:#.*)?"""
)


def looks_like_inventory(content: str) -> bool:
    """Other programs' INI files hold `key = value` where an inventory holds hosts."""
    hosts = settings = 0.0
    in_hosts = True
    for line in map(str.strip, content.splitlines()[:2000]):
        if section := _SECTION.fullmatch(line):
            in_hosts = not section[2]
            hosts += 0.5
        elif line and line[0] not in "#;" and in_hosts:
            is_host = re.fullmatch(r"[^\s=]+(?<!:)(\s+(\w+=|#).*)?", line)
            hosts += bool(is_host)
            settings += not is_host
    return hosts > 2 * settings


def read_ini(text: Text, inventory: Inventory) -> None:
    group, kind = "ungrouped", "hosts"
    defined = {"ungrouped", *inventory.groups} - inventory.undefined.keys()
    referred: dict[str, Text] = {}
    for written in text.lines():
        line = written.strip()
        if not line or line.value[0] in "#;":
            continue
        try:
            if section := _SECTION.fullmatch(line.value) or _BROKEN_SECTION.fullmatch(line.value):
                group, kind = section[1], section[2] or "hosts"
                inventory.group(group)
                if kind == "vars":
                    referred.setdefault(group, line)
                else:
                    defined.add(group)
                _check_heading(line, kind)
            elif kind == "vars":
                _read_variable(line, group, inventory)
            elif kind == "children":
                child = line.partition("#")[0].strip()
                referred.setdefault(child.value, child)
                inventory.add_child(group, child.value)
            else:
                _read_host(line, group, inventory)
        except MalformedError as error:
            inventory.problems.append(error.problem)
            inventory.complete = False
    inventory.undefined = {
        n: at for n, at in (inventory.undefined | referred).items() if n not in defined
    }


def _error(text: Text, reason: str, advice: str, rule: str = "syntax-error") -> MalformedError:
    return MalformedError(rule, text.at, f"Ansible cannot parse this inventory: {reason}", advice)


def _check_heading(line: Text, kind: str) -> None:
    if not _SECTION.fullmatch(line.value):
        raise _error(line, "this is no section heading", "write [name] alone, with no blanks")
    if kind not in ("hosts", "vars", "children"):
        raise _error(line, f"`:{kind}` is no kind of section", "write :vars or :children")


def _read_variable(line: Text, group: str, inventory: Inventory) -> None:
    name, value = line.partition("=")
    if value is None:
        raise _error(line, "a line of a :vars section needs `=`", "write name=value")
    variables, node = inventory.group(group).variables, _typed(value.strip(), name.strip())
    earlier = variables.get(name.value.strip())
    if earlier is not None and earlier.span.at.path == line.at.path:
        inventory.overwritten.append((earlier, node))
    variables[name.value.strip()] = node


def _read_host(line: Text, group: str, inventory: Inventory) -> None:
    if plain := _PLAIN_HOST.fullmatch(line.value):  # nearly every line of a large inventory
        inventory.add_hosts(line.group(plain, 1), group, _plain_variables(line, plain.end(1)))
        return
    pattern, *words = written_words(line.find(_BEFORE_COMMENT) or line)
    variables: dict[str, Node] = {}
    for word in (pattern, *words):
        if quote := open_quote(word):
            raise _error(quote, "this quote is not closed", "close it", "unbalanced-quote")
    for index, word in enumerate(words):
        name, value = unquote(word).partition("=")
        if value is None:
            raise _bare_word(word, words[index - 1] if index else pattern)
        variables[name.value] = _typed(value, name)
    if (found := find_typography(pattern)) and not re.search("[\u4e00-\u9fff]", pattern.value):
        inventory.problems.append(found)
    inventory.add_hosts(unquote(pattern), group, variables)


def _plain_variables(line: Text, start: int) -> dict[str, Node]:
    document = Document(line)
    variables: dict[str, Node] = {}
    for pair in _PLAIN_PAIR.finditer(line.value, start):
        variables[pair[1]] = value = Scalar(document, *pair.span(2), pair[2])
        value.key = Scalar(document, *pair.span(1), pair[1])
    return variables


def _bare_word(word: Text, before: Text) -> MalformedError:
    if found := find_typography(before) or find_typography(word):
        return MalformedError.of(found)
    if "=" in before.value and not word.value.startswith(";"):
        reason = "a blank splits this value"
        return _error(before, reason, "put the whole value in quotes", "unquoted-value")
    return _error(word, "only name=value may follow a host", "start a comment with #")


def _typed(value: Text, name: Text) -> Node:
    """What is a Python literal loses its quotes and any comment; all else stays as written."""
    node: Node = Scalar.of(value)
    if literal := _PYTHON_LITERAL.fullmatch(value.value):
        inner = value.group(literal, literal.lastindex or 0)
        node = Scalar.of(inner)
        if literal[3] and inner.value[0] in "[{" and not inner.value.startswith(("{{", "{%")):
            from kubelint_net.syntax.yaml import parse_yaml

            try:
                node = parse_yaml(inner)
            except MalformedError:
                node = Scalar.of(inner.as_hole())
    node.key = Scalar.of(name)
    return node
