"""Find what is not plainly harmless on a line of any format, however damaged it is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubelint_net.masking.vocabulary import BEFORE_A_NAME, Holds, holds, is_key, is_name, is_plain
from kubelint_net.model.pattern import Pattern

_AS_ASCII = str.maketrans("–—‑‐−－＝：，．。／“”„＂‘’\u200b\ufeff", '------=:,../""""\'\'  ')
_VARIABLE = Pattern(
    r"\{\{[\w\s.|\[\]-]*\}\}|[$#]\{[\w.]+(?: ?[+-] ?\w{1,20})?\}|(?<!\w)\$[A-Z_][A-Z0-9_]*\b"
)
_FILLER = "\0"
_GAP = Pattern(r"(?:[\s,;|&<>(){}\[\]]|\\(?![\"'])|[-#]+(?!\S))+")
_KEY = Pattern(
    r"""(\\?["']|)(?P<name>[-:]{0,3}[A-Za-z_][\w./-]{0,100}\+?)\1"""
    r"""(?:(?P<colon>\s*:(?:\s+|$|(?=[\\"'\[{]))|(?<=["']):)|\s+[:?]?=>?\s*|=(?!=))"""
)
_FLAG = Pattern(r"""(?:-{2,3}[a-z][\w.-]*|-[a-z]+(?:-[a-z]+)+|-[a-zA-Z]{1,4})(?![^\s,"'\]])""")
# An unclosed quote runs to the end of the line.
_QUOTED = r"""\\"(?:(?!\\").)*(?:\\")?|"(?:[^"\\]|\\.?)*"?|'(?:[^']|'')*'?"""
_WORD = Pattern(rf"(?:{_QUOTED})?(?:[^\s,\]}}]|,(?![\s\"']|$))*")
_ASSIGNED = Pattern(rf"(?:{_QUOTED})?(?:[^\s,]|,(?![\s\"']|$))*")
_OPENS_SETTINGS = Pattern(r"\s*(?:--[a-z]|[A-Z_]{3,}=|[{\[]\s*\\?[\"'{])|.*\s--[a-z]")
_PIECE = Pattern(r"""[^\s,"'\\\[\]{}()]+""")
_URL = Pattern(r"(?:[a-z][a-z0-9+]*://|(?=.*@))(?:.*@)?[\w.\0-]*(?::[\d\0]+)?(?P<rest>.*)")
_PLAIN_PATH = Pattern(r"(?:/(?:[a-z._-]{0,16}|v?[\d.]{1,8}|\0+)(?=[/?;]|$))*")
_LOGIN = Pattern(r"""://((?:(?!://)[^\s"])+)@|(?<![^\s"'=])((?:(?!://)[^\s"'=])+)@(?=[\w\0\[])""")
# An inventory's line starts with a host, and a hosts file's has only names after its address.
_HOST_FIRST = Pattern(r"\s*[\w.\[\]:-]+(?=\s+(?:ansible_\w+|\w*(?:ip|name)|etcd_\w+)=)")
_HOSTS_ENTRY = Pattern(r"\s*\d+(?:\.\d+){3}(?:[ \t]+[a-z][a-z0-9.-]*)+\s*$")
_TERRAFORM_BLOCK = Pattern(r'(?:resource|data|module|variable)(?: +"[\w-]+"){1,2}(?= *\{)')
_DEEPEST = 4


class Hidden(NamedTuple):
    """`is_secret` if it is more than doubtful: then it stays hidden where a finding marks it."""

    start: int
    end: int
    is_secret: bool


def hidden_in(line: str, bare: Holds = Holds.UNKNOWN) -> Iterator[Hidden]:
    """`bare` is what a word that follows no key is taken to be."""
    line = _VARIABLE.sub(lambda found: _FILLER * len(found[0]), line.translate(_AS_ASCII))
    if "@" in line:
        yield from (
            Hidden(*login.span(login.lastindex or 0), True) for login in _LOGIN.finditer(line)
        )
    start = _HOSTS_ENTRY.match(line) or _HOST_FIRST.match(line) or _TERRAFORM_BLOCK.match(line)
    yield from _settings(line, start.end() if start else 0, len(line), bare, 0)


def _settings(line: str, at: int, end: int, bare: Holds, depth: int) -> Iterator[Hidden]:
    """Keys and flags are shown, and each says what the words after it are."""
    expected, in_list = bare, False
    while at < end:
        if gap := _GAP.match(line, at, end):
            in_list = "]" not in gap[0] and (in_list or "[" in gap[0])
            if re.search(r"[\]|;#]", gap[0]) and expected is not Holds.SECRET:
                expected = bare
            at = gap.end()
        elif (key := _KEY.match(line, at, end)) and is_key(key["name"]):
            expected, at = holds(key["name"]), key.end()
            if line.startswith(("[", "{", "("), at) and expected is not Holds.SECRET:
                continue
            value = _extent(_WORD if key["colon"] else _ASSIGNED, line, at, end)
            yield from _value(line, at, value, expected, depth)
            # A secret may have blanks that were meant to be quoted, unless it is a flag's.
            runs_on = expected is Holds.SECRET and (value == at or key["name"][0] != "-")
            expected, at = expected if runs_on else bare, value
        elif flag := _FLAG.match(line, at, end):
            expected, at = holds(flag[0]), flag.end()
        else:
            value = max(_extent(_WORD, line, at, end), at + 1)
            yield from _value(line, at, value, expected, depth)
            if not in_list:
                is_named = line[at:value] in BEFORE_A_NAME and expected is not Holds.SECRET
                expected = Holds.NAMES if is_named else bare
            at = value


def _extent(pattern: Pattern, line: str, at: int, end: int) -> int:
    found = pattern.match(line, at, end)
    return found.end() if found else at


def _value(line: str, start: int, end: int, kind: Holds, depth: int) -> Iterator[Hidden]:
    """One value is hidden from its first doubtful piece to its last."""
    text = line[start:end]
    start += len(text) - len(text.lstrip("\\\"'"))
    end -= len(text) - len(text.rstrip("\\\"'"))
    if start >= end:
        return
    if kind is Holds.SECRET:
        if line[start:end].strip(_FILLER):
            yield Hidden(start, end, True)
        return
    if depth < _DEEPEST and (kind is Holds.SETTINGS or _OPENS_SETTINGS.match(line, start, end)):
        yield from _settings(line, start, end, Holds.UNKNOWN, depth + 1)
        return
    doubtful = [
        (piece.start() + shown, piece.end())
        for piece in _PIECE.finditer(line, start, end)
        if (shown := _harmless_length(piece[0], kind)) < len(piece[0])
    ]
    if doubtful:
        yield Hidden(doubtful[0][0], doubtful[-1][1], False)


def _harmless_length(piece: str, kind: Holds) -> int:
    key, equals, value = piece.partition("=")
    names_a_name = equals and (holds(key) is Holds.NAMES or "://" in value)
    if names_a_name and is_name(key) and is_key(key) and "=" not in value:
        return len(key) + 1 + _harmless_length(value, Holds.NAMES)
    word = re.sub(f"{_FILLER}+", "0", piece).rstrip(";")
    if is_plain(word) or (kind is Holds.NAMES and is_name(word)):
        return len(piece)
    if (url := _URL.match(piece)) and ("://" in piece or kind is Holds.NAMES):
        return _extent(_PLAIN_PATH, piece, url.start("rest"), len(piece))
    return 0
