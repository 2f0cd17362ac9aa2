"""Text to nodes, as text/template/parse does it."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator

from kubelint_net.evaluate.gotemplate.nodes import (
    Control,
    Literal,
    Node,
    Operand,
    Pipeline,
    Template,
    TemplateError,
)
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text

_STRING = r""""(?:[^"\\\n]|\\.)*+"|`[^`]*+`|'(?:[^'\\\n]|\\.)++'"""
_ACTION = Pattern(
    rf"""\{{\{{(-\s)?(?:/\*[\s\S]*?\*/|((?:{_STRING}|[^"`'])*?))(\s-)?\}}\}}""",
)
_TOKEN = Pattern(rf"{_STRING}|:=|\)(?:\.\w+)*|[-+]?\d[\w.]*|[$\w.]+|\S")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_CONSTANTS = {"true": True, "false": False, "nil": None}
_DEEPEST = 60


@remembered
def parse_template(text: Text) -> Template:
    parser = _Parser(text)
    body, ending = parser.block(0)
    if ending:
        raise TemplateError(ending[0], f"`{ending[0]}` closes nothing")
    return Template(body, parser.defined)


def _pieces(text: Text) -> Iterator[Text | tuple[Text, deque[Text]]]:
    """Plain text, and each action with its tokens."""
    source, cursor, trims = text.value, 0, False
    while True:
        start = source.find("{{", cursor)
        action = _ACTION.match(source, start) if start >= 0 else None
        if start >= 0 and not action:
            raise TemplateError(text[start : start + 2], "an action is not closed")
        plain = text[cursor : start if action else len(source)]
        plain = plain[len(plain) - len(plain.value.lstrip()) :] if trims else plain
        yield plain[: len(plain.value.rstrip())] if action and action[1] else plain
        if not action:
            return
        if action[2] is not None:
            yield text.group(action), deque(text.group(action, 2).find_all(_TOKEN))
        cursor, trims = action.end(), bool(action[3])


class _Parser:
    def __init__(self, text: Text) -> None:
        self.defined: dict[str, list[Node]] = {}
        self._pieces = _pieces(text)

    def block(self, depth: int) -> tuple[list[Node], deque[Text]]:
        """Up to an `else` or an `end`, whose tokens come with it."""
        nodes: list[Node] = []
        for piece in self._pieces:
            if isinstance(piece, Text):
                nodes += [piece] if piece else []
                continue
            place, tokens = piece
            if not tokens:
                raise TemplateError(place, "an action is empty")
            if tokens[0].value in ("else", "end"):
                return nodes, tokens
            nodes += self._action(place, tokens, depth)
        return nodes, deque()

    def _action(self, place: Text, tokens: deque[Text], depth: int) -> list[Node]:
        keyword = tokens[0].value
        if keyword in ("if", "with", "range"):
            return [self._control(place, tokens, depth + 1)]
        if keyword in ("break", "continue"):
            return [Control(keyword, Pipeline(place, []))]
        if keyword not in ("define", "block", "template"):
            return [_pipeline(place, tokens, depth)]
        tokens.popleft()
        if not tokens or tokens[0].value[0] not in '"`':
            raise TemplateError(place, f"`{keyword}` needs a name in quotes")
        name = _unquoted(tokens.popleft())
        if keyword != "template":
            self.defined[name.value] = self._closed(place, depth + 1)
        data = _pipeline(place, tokens, depth) if tokens else Literal(None)
        call = [Operand(place, base) for base in ("include", Literal(name), data)]
        return [] if keyword == "define" else [Pipeline(place, [call])]

    def _control(self, place: Text, tokens: deque[Text], depth: int) -> Control:
        control = Control(tokens.popleft().value, _pipeline(place, tokens, depth))
        control.body, ending = self.block(depth)
        if not ending:
            raise TemplateError(place, f"`{control.keyword}` has no `end`")
        if (word := ending.popleft()).value == "else":
            if ending:
                control.otherwise = [self._control(Text.join((word, *ending)), ending, depth + 1)]
            else:
                control.otherwise = self._closed(place, depth)
        return control

    def _closed(self, place: Text, depth: int) -> list[Node]:
        _check_depth(place, depth)
        body, ending = self.block(depth)
        if [token.value for token in ending] != ["end"]:
            raise TemplateError(place, "a block has no `end`")
        return body


def _check_depth(place: Text, depth: int) -> None:
    if depth > _DEEPEST:
        raise TemplateError(place, f"it is nested more than {_DEEPEST} deep")


def _pipeline(place: Text, tokens: deque[Text], depth: int) -> Pipeline:
    """It ends before a closing bracket."""
    _check_depth(place, depth)
    pipeline = Pipeline(place, [[]])
    head = [tokens[index].value for index in range(min(len(tokens), 4))]
    for size in (2, 4):
        if head[size - 1 : size] in ([":="], ["="]) and (size == 2 or head[1] == ","):
            pipeline.variables, pipeline.declares = tuple(head[:size:2]), head[size - 1] == ":="
            for _ in range(size):
                tokens.popleft()
    while tokens and not tokens[0].value.startswith(")"):
        token = tokens.popleft()
        if token.value == "|":
            pipeline.commands.append([])
        elif token.value == "(":
            inner = _pipeline(place, tokens, depth + 1)
            if not tokens:
                raise TemplateError(token, "a bracket is not closed")
            fields = tuple(tokens.popleft().value.split(".")[1:])
            pipeline.commands[-1].append(Operand(place, inner, fields))
        else:
            pipeline.commands[-1].append(_operand(token))
    if not all(pipeline.commands):
        raise TemplateError(place, "a command is missing")
    return pipeline


def _operand(token: Text) -> Operand:
    word = token.value
    if word[0] in '"`':
        return Operand(token, Literal(_unquoted(token)))
    if word[0] == "'":
        return Operand(token, Literal(ord(_unquoted(token).value[0])))
    if re.match(r"[-+]?\d", word):
        is_whole = re.fullmatch(r"[-+]?(?:0|[1-9]\d{0,18}|0x[\da-fA-F]{1,16})", word)
        return Operand(token, Literal(int(word, 0) if is_whole else token))
    if word in _CONSTANTS:
        return Operand(token, Literal(_CONSTANTS[word]))
    if not re.match(r"[$\w.]", word):
        raise TemplateError(token, f"`{word}` is not expected in an action")
    base, *fields = word.split(".")
    return Operand(token, base or ".", tuple(filter(None, fields)))


def _unquoted(token: Text) -> Text:
    body = token[1:-1]
    if token.value[0] == "`":
        return body

    def meaning(escape: re.Match[str]) -> Text:
        code = escape[1]
        character = chr(int(code[1:], 16)) if code[1:] else _ESCAPES.get(code, code)
        return body.group(escape).standing_for(character)

    return body.replace(r"\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|.)", meaning)
