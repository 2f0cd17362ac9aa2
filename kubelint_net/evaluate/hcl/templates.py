"""The syntax of templates: strings, heredocs and the files of `templatefile`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubelint_net.evaluate.hcl.objects import HclError
from kubelint_net.evaluate.hcl.parsing import Loop, Term, parse
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.hcl import parse_expression
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text

# Terraform 0.11 had no directives, so its templates hold curl's `%{http_code}` as it is.
_OPENER = Pattern(r"\$\$\{|%%\{|\$\{|%\{(?=[~\s]*(?:if|else|endif|for|endfor)\b)")
_IN_CODE, _IN_STRING = Pattern(r'["{}]'), Pattern(r'\\.|\$\$\{|%%\{|[$%]\{|"')
_ESCAPE = Pattern(r'\\(?:[nrt"\\]|u[0-9a-fA-F]{4})')
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "\\": "\\"}
_FOR = Pattern(r"(?s)for\s+([\w-]+)(?:\s*,\s*([\w-]+))?\s+in\b(.*)")


class _Piece(NamedTuple):
    """`sign` is `$` for an interpolation, `%` for a directive, and empty for literal text."""

    sign: str
    text: Text


def parse_string(written: Text) -> Term:
    """With its quotes or its heredoc's markers. A lone interpolation keeps its value's type."""
    if written.value.startswith('"'):
        pieces = _pieces(written[1:-1], is_quoted=True)
        if [each.sign for each in pieces if each.text] == ["$"]:
            return _code(pieces[1].text)
    else:
        body = written[written.value.find("\n") + 1 : written.value.rfind("\n") + 1]
        pieces = _pieces(body, is_indented=written.value.startswith("<<-"))
    return _nested(iter(pieces), written, ())[0]


@remembered
def parse_template(text: Text) -> Term:
    return _nested(iter(_pieces(text)), text[:1], ())[0]


def _pieces(text: Text, *, is_quoted: bool = False, is_indented: bool = False) -> list[_Piece]:
    """Literal text and code, in turn."""
    literals, codes, cursor, position = [], [], 0, 0
    while opener := _OPENER.search(text.value, position):
        position = opener.end()
        if len(opener[0]) == 2:
            end = _closer(text.value, position)
            literals.append(text[cursor : opener.start()])
            codes.append(_Piece(opener[0][0], text[position:end]))
            cursor = position = end + 1
    literals = [_unescaped(each, is_quoted=is_quoted) for each in (*literals, text[cursor:])]
    for index, code in enumerate(codes):
        if code.text.value.startswith("~"):
            literals[index] = _without_blanks_after(literals[index], is_quoted=is_quoted)
        if code.text.value.endswith("~"):
            literals[index + 1] = _without_blanks_before(literals[index + 1], is_quoted=is_quoted)
    pieces = [_Piece("", each) for each in (_flush(literals) if is_indented else literals)]
    inner = (_Piece(code.sign, code.text.strip("~").strip()) for code in codes)
    return [pieces[0], *(each for pair in zip(inner, pieces[1:], strict=True) for each in pair)]


def _closer(content: str, position: int) -> int:
    nesting = ["{"]
    while found := (_IN_STRING if nesting[-1] == '"' else _IN_CODE).search(content, position):
        position = found.end()
        if found[0] == "}" or found[0] == nesting[-1] == '"':
            nesting.pop()
        elif found[0] in ('"', "{", "${", "%{"):
            nesting.append(found[0][-1])
        if not nesting:
            return found.start()
    raise HclError("a template's `${` or `%{` is never closed")


def _unescaped(text: Text, *, is_quoted: bool) -> Text:
    def meaning(found: re.Match[str]) -> Text:
        return text.group(found).standing_for(
            _ESCAPED.get(found[0][1]) or chr(int(found[0][2:], 16))
        )

    plain = text.replace(_ESCAPE, meaning) if is_quoted else text
    return plain.replace(r"\$(?=\$\{)|%(?=%\{)", lambda _: text[:0])


def _without_blanks_after(text: Text, *, is_quoted: bool) -> Text:
    """Outside quotes, `~` reaches no further than one line."""
    start = 0 if is_quoted else text.value.rfind("\n", 0, -1) + 1
    return text[: start + len(text.value[start:].rstrip())]


def _without_blanks_before(text: Text, *, is_quoted: bool) -> Text:
    end = len(text) if is_quoted else text.value.find("\n") + 1 or len(text)
    return text[end - len(text.value[:end].lstrip()) :]


def _flush(literals: list[Text]) -> list[Text]:
    """`<<-` takes the least indentation from each line that is not blank."""
    inner, first = r"(?<=\n)", r"(?:\A|(?<=\n))"
    starts = [first, *[inner] * (len(literals) - 1)]
    ends = [*[r"(?![\r\n])"] * (len(literals) - 1), r"(?=[^\r\n])"]
    blanks = [f"{start}[ \t]*+{end}" for start, end in zip(starts, ends, strict=True)]
    lines = list(zip(blanks, literals, strict=True))
    indent = min((len(b) for each, text in lines for b in re.findall(each, text.value)), default=0)

    def cut(pattern: str, text: Text) -> Text:
        return text.replace(pattern, lambda found: text.group(found)[indent:])

    return [cut(*line) for line in lines] if indent else literals


def _code(text: Text) -> Term:
    if (syntax := parse_expression(text)) is None:
        return Term("unsupported", text)
    return parse(syntax)


def _nested(pieces: Iterator[_Piece], place: Text, ends: tuple[str, ...]) -> tuple[Term, str]:
    """Up to one of the directives `ends`, and which that is."""
    terms, end = [], ""
    for sign, text in pieces:
        if sign != "%":
            terms.append(_code(text) if sign else Term("constant", text, (text,)))
        elif text.value in ends:
            end = text.value
            break
        else:
            terms.append(_directive(text, pieces))
    if ends and not end:
        raise HclError(f"a template lacks its `{ends[0]}`")
    return Term("template", place, tuple(terms)), end


def _directive(text: Text, pieces: Iterator[_Piece]) -> Term:
    if head := _FOR.fullmatch(text.value):
        loop = Loop(list(filter(None, head.groups()[:2])), _code(text.group(head, 3)))
        return Term("repeated", text, (loop, _nested(pieces, text, ("endfor",))[0]))
    if not re.match(r"if\b", text.value):
        raise HclError("a template has a directive that is out of place")
    then, end = _nested(pieces, text, ("endif", "else"))
    otherwise = _nested(pieces, text, ("endif",))[0] if end == "else" else Term("template", text)
    return Term("optional", text, (_code(text[2:]), then, otherwise))
