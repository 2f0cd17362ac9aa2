"""awk with one rule, which picks lines and prints fields."""

from __future__ import annotations

import re

from kubelint_net.evaluate.filters import Filtered, Job, UnsupportedError
from kubelint_net.evaluate.filters.invocation import (
    Options,
    edited,
    joined,
    lines_of,
    printed,
    whole,
)
from kubelint_net.evaluate.filters.sed_script import unescaped
from kubelint_net.evaluate.regex_syntax import Dialect
from kubelint_net.evaluate.regexes import Regex
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_TERM = r'"(?:\\.|[^"\\])*+"|\$(?:[0-9]++|NF|\(NF *- *[0-9]+\))|[0-9]++|[A-Za-z_]\w*+'
_RULE = Pattern(
    rf"\s*+(?:(?:(?P<field>{_TERM}) *(?=!?~))?(?P<not>!)?~? */(?P<regex>(?:\\.|[^/\\])*+)/"
    rf"|(?P<left>{_TERM}) *(?P<test>[=!]=|>) *(?P<right>{_TERM}))?\s*+"
    rf"(?:\{{\s*print\b(?P<terms>(?:{_TERM}|[ ,])*+)(?P<exit>;\s*exit)?[\s;]*\}}\s*)?"
)


def awk(job: Job) -> Filtered:
    options = Options(job.words, "F= v= i=")
    program, *paths = options.operands or [job.words[0]]
    rule = _RULE.fullmatch(program.value)

    def run(text: Text) -> Text:
        if not rule or options.has_unknown or program.has_hole:
            raise UnsupportedError(is_edit=bool(re.search(r"sub *\(|\}\s*1\s*$", program.value)))
        return printed(_printed(job, options, program, rule, text)).output or text[:0]

    return edited(job, paths, run, in_place="i" in options)._replace(is_edit=False)


def _printed(
    job: Job, options: Options, program: Text, rule: re.Match[str], text: Text
) -> list[Text]:
    separator = "".join(unescaped(each).value for each in options.values("F")) or " "
    given = {name.value: value for name, value in (v.partition("=") for v in options.values("v"))}
    regex = Regex(rule["regex"] or "", Dialect.EXTENDED, job.budget)
    terms = list(program.group(rule, "terms").find_all(f"{_TERM}|,")) if rule["terms"] else []
    output = []
    for number, line in enumerate(lines_of(text), 1):
        job.budget.spend(characters=20)
        record = _Record(line, number, _fields(line, separator, job), given)
        if rule["test"]:
            left, right = (whole(record.value(program.group(rule, s))) for s in ("left", "right"))
            is_equal = (left.value == right.value) == (rule["test"] == "==")
            is_picked = int(left.value) > int(right.value) if rule["test"] == ">" else is_equal
        else:
            subject = record.value(program.group(rule, "field")) if rule["field"] else line
            is_picked = bool(regex.search(subject.value)) != bool(rule["not"])
        if is_picked:
            output.append(Text.join([record.value(term) for term in terms] or [line]))
            if rule["exit"]:
                break
    if not output:
        whole(text)
    return output


def _fields(line: Text, separator: str, job: Job) -> list[Text]:
    if separator == " " or not line:
        return list(line.find_all(r"[^ \t]+"))
    if len(separator) == 1:
        return line.split(separator)
    regex = Regex(separator, Dialect.EXTENDED, job.budget)
    return regex.substitute(line, lambda _: line.standing_for("\n")).split("\n")


class _Record:
    def __init__(
        self, line: Text, number: int, fields: list[Text], given: dict[str, Text | None]
    ) -> None:
        self.line, self.fields, self.given = line, fields, given
        self.counts = {"NR": number, "NF": len(fields)}

    def value(self, term: Text) -> Text:
        name = term.value
        if name[0] == "$":
            number = int(re.sub(r"\D", "", name) or 0)
            index = len(self.fields) - number if "NF" in name else number
            # A hole may hold separators.
            whole(self.line if "NF" in name else joined(self.fields[:index], "", term))
            return [self.line, *self.fields][index] if 0 <= index <= len(self.fields) else term[:0]
        if name[0] == '"':
            return unescaped(term[1:-1])
        if name == ",":
            return self.given.get("OFS") or term.standing_for(" ")
        if name in self.counts or name.isdigit():
            return term.standing_for(str(self.counts.get(name, name)))
        if (value := self.given.get(name)) is None:
            raise UnsupportedError
        return value
