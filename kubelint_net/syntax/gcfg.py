"""Config in git's style, as Go's gcfg reads it. It is not INI: see what a name may hold."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.text import Text

_SECTION = Pattern(r'\[\s*([A-Za-z][A-Za-z0-9-]*)(?:\s+"[^"]*")?\s*\]\s*(?:[;#].*)?')
_SETTING = Pattern(
    r'([A-Za-z][A-Za-z0-9-]*)\s*+(?:=\s*+((?:"(?:[^"\\]|\\.)*+"|[^";#])*+))?(?:[;#].*)?'
)
# A backslash continues a value, unless it is in quotes or in a comment.
_CONTINUED = Pattern(r'(?:"(?:[^"\\]|\\.)*+"|[^";#\\])*+\\')


class GcfgSetting(NamedTuple):
    """`section` and `name` are in lower case. A bare key has no value."""

    section: str
    name: str
    key: Text
    value: Text | None


def parse_gcfg(text: Text) -> Iterator[GcfgSetting]:
    section = ""
    for line in _logical_lines(text):
        if not line or line.value[0] in ";#":
            continue
        if header := _SECTION.fullmatch(line.value):
            section = header[1].lower()
        elif section and (match := _SETTING.fullmatch(line.value)):
            value = None if match[2] is None else line.group(match, 2).strip().strip('"')
            yield GcfgSetting(section, match[1].lower(), line.group(match, 1), value)
        else:
            raise _explain(line, section)


def _logical_lines(text: Text) -> Iterator[Text]:
    pieces: list[Text] = []
    for line in (written.strip() for written in text.lines()):
        if _CONTINUED.fullmatch(line.value):
            pieces.append(line[:-1])
        else:
            yield Text.join((*pieces, line)).strip()
            pieces = []
    if pieces:
        yield Text.join(pieces).strip()


def _explain(line: Text, section: str) -> MalformedError:
    key = line.find(r"^[^\s=:]+") or line
    if line.value.count('"') % 2:
        return MalformedError(
            "unbalanced-quote", key.at, "a quote on this line is not closed", "close it"
        )
    advice = "write `name = value`" if section else "put it under a section, such as [Global]"
    if "_" in key.value:
        advice = f"a name has no underscores: write `{key.value.replace('_', '-')}`"
    return MalformedError("syntax-error", key.at, "the provider cannot parse this line", advice)
