"""Ansible's filters and tests with a regex, matched within the budget."""

from __future__ import annotations

import re
from typing import Any

from kubelint_net.evaluate.jinja.calls import Function, Needs, Site, plain
from kubelint_net.evaluate.jinja.data import printed
from kubelint_net.evaluate.regex_syntax import Dialect
from kubelint_net.evaluate.regexes import Match, Regex
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_GROUP = Pattern(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*+\]|\(\?P<(\w+)>|\((?!\?)")
_REFERENCE = Pattern(r"\\(?:(\d\d?)|g<(\w+)>|(.))")
_ESCAPES = {"n": "\n", "t": "\t", "\\": "\\"}


class _Pattern:
    """Python's named groups and leading flags, which the shared matcher does not have."""

    def __init__(
        self, site: Site, pattern: str, ignorecase: Any = False, multiline: Any = False
    ) -> None:
        flags = re.IGNORECASE * bool(ignorecase) | re.MULTILINE * bool(multiline)
        if inline := re.match(r"\(\?([ims]+)\)", pattern):
            flags |= re.compile(inline[0]).flags
            pattern = pattern[inline.end() :]
        self.names = [each[1] for each in _GROUP.finditer(pattern) if each[0][0] == "("]
        numbered = _GROUP.sub(lambda each: "(" if each[1] else each[0], pattern)
        self.regex = Regex(numbered, Dialect.PERL, site.budget, flags)

    def expanded(self, form: Text, found: Match, subject: Text) -> Text:
        def filled(reference: re.Match[str]) -> Text:
            if reference[3]:
                return form.standing_for(_ESCAPES.get(reference[3], reference[0]))
            name = reference[1] or reference[2]
            group = int(name) if name.isdigit() else self.names.index(name) + 1
            if group > len(self.names):
                raise IndexError
            return found.of(subject, group)

        return form.replace(_REFERENCE, filled)


def _replace(
    site: Site, value: Any, pattern: str = "", replacement: Any = "", *flags: Any, **options: Any
) -> Text:
    count = options.pop("count", 0)
    compiled = _Pattern(site, pattern, *flags, **options)
    subject, form = printed(value, site.at), printed(replacement, site.at)
    return compiled.regex.substitute(
        subject, lambda found: compiled.expanded(form, found, subject), stop=count or None
    )


def _search(site: Site, value: Any, pattern: str, *groups: Any, **flags: Any) -> Any:
    compiled, subject = _Pattern(site, pattern, **flags), printed(value, site.at)
    found = compiled.regex.search(subject.value)
    if found and groups:
        return (compiled.expanded(group.text, found, subject) for group in groups)
    return found and found.of(subject)


def _find_all(site: Site, value: Any, pattern: str, **flags: Any) -> Any:
    compiled, subject = _Pattern(site, pattern, **flags), printed(value, site.at)
    groups = len(compiled.names)
    for found in compiled.regex.matches(subject.value):
        several = (found.of(subject, group + 1) for group in range(groups))
        yield several if groups > 1 else found.of(subject, groups)


def _matching(*, at_start: bool) -> Function:
    def test(site: Site, value: Any, pattern: str, *flags: Any, **options: Any) -> bool:
        found = _Pattern(site, pattern, *flags, **options).regex.search(str(value))
        return found is not None and not (at_start and found.marks[0])

    return Function(test, Needs.ALL)


FILTERS = {
    "regex_replace": Function(_replace, Needs.ALL),
    "regex_search": Function(_search, Needs.ALL),
    "regex_findall": Function(_find_all, Needs.ALL),
    "regex_escape": plain(re.escape),
}
TESTS = {
    "match": _matching(at_start=True),
    "search": _matching(at_start=False),
    "regex": _matching(at_start=False),
}
