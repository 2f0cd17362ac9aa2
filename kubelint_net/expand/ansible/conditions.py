"""A `when` that cannot be decided, as a branch that its opposite is known to exclude."""

from __future__ import annotations

import re

from kubelint_net.model.branches import Branch
from kubelint_net.model.pattern import Pattern

_COMPARISON = Pattern(r"""([\w.\[\]'"| ]+?) ?([=!])= ?(?:["']([^"']*)["']|(\w+))""")


def as_branch(condition: str) -> Branch:
    text = re.sub(r" ?\| ?bool\b", "", " ".join(condition.split())[:500])
    if text[:1] == "(" and text.find(")") == len(text) - 1:
        return as_branch(text[1:-1])
    if re.search(r" (?:and|or) ", re.sub(r"\([^()]*\)", "", text)):
        return Branch(text)
    if re.match(r"not\b", text):
        return as_branch(text[3:]).negated
    if (positive := re.sub(r" not (?=in )|(?<= is) not | un(?=defined)", " ", text)) != text:
        return as_branch(positive).negated
    if not (found := _COMPARISON.fullmatch(text)):
        return Branch(text)
    subject, holds, value = found[1], found[2] == "=", found[3] or found[4] or ""
    if value.lower() in ("true", "false"):
        return Branch(subject, holds=holds == (value.lower() == "true"))
    is_literal = found[3] is not None or value.isdigit()
    return Branch(subject, value, holds) if is_literal else Branch(f"{subject} {value}", "", holds)
