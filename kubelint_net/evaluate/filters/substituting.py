"""`envsubst`, and Perl where it stands in for sed."""

from __future__ import annotations

import re

from kubelint_net.evaluate.filters import Filtered, Job, UnsupportedError
from kubelint_net.evaluate.filters.invocation import Options, edited, exported, input_of
from kubelint_net.evaluate.filters.sed import replacement, with_tags
from kubelint_net.evaluate.regex_syntax import Dialect, RegexError
from kubelint_net.evaluate.regexes import Regex
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_VARIABLE = Pattern(r"\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})", re.ASCII)
_PERL_SUBSTITUTION = Pattern(
    r"\s*s([^\w\s\\{(\[<'])((?:\\.|(?!\1)[^\\])*+)\1((?:\\.|(?!\1)[^\\])*+)\1([gims]*)\s*(?:;\s*|$)"
)
_PERL_GROUP = r"\$&|\$[1-9]|\$\{[1-9]\}|\\[1-9]"


def envsubst(job: Job) -> Filtered:
    """A variable that the project does not set may be in the user's environment."""
    template = input_of(job, [])
    if any(word.value.startswith("-") for word in job.words):
        raise UnsupportedError(is_edit=True)
    lists = job.words[1:]
    listed = {bare or braced for each in lists for bare, braced in _VARIABLE.findall(each.value)}
    fills_all = not lists or lists[0].has_hole

    def fill(found: re.Match[str]) -> Text:
        name, reference = found[1] or found[2], template.group(found)
        return exported(job, name, reference) if fills_all or name in listed else reference

    return Filtered(template.replace(_VARIABLE, fill), is_edit=True)


def perl(job: Job) -> Filtered:
    options = Options(job.words, "p w e|E= i?")
    scripts = options.values("e")
    if "p" not in options and "i" not in options:
        raise UnsupportedError

    def edit(text: Text) -> Text:
        if options.has_unknown or "p" not in options or not scripts:
            raise UnsupportedError(is_edit=True)
        try:
            for script in scripts:
                rest = with_tags(script, text)
                while rest:
                    text, rest = _substitute(job, rest, text)
        except (RegexError, UnsupportedError):
            raise UnsupportedError(is_edit=True) from None
        return text

    return edited(job, options.operands, edit, in_place="i" in options)


def _substitute(job: Job, script: Text, text: Text) -> tuple[Text, Text]:
    """Apply the script's first statement to each line, and give the rest of it."""
    statement = _PERL_SUBSTITUTION.match(script.value)
    if not statement:
        raise UnsupportedError
    pattern, given, flags = script.group(statement, 2), script.group(statement, 3), statement[4]
    template = given.replace(r"\$ENV\{(\w+)\}", lambda m: exported(job, m[1], given.group(m)))
    if pattern.has_hole or re.search(r"(?<!\\)[$@]\{?[A-Za-z_]", f"{pattern} {template}"):
        raise UnsupportedError
    regex = Regex(pattern.value, Dialect.PERL, job.budget, re.I * ("i" in flags))

    def edit_line(found: re.Match[str]) -> Text:
        line = text.group(found)
        fill = replacement(template, _PERL_GROUP, line)
        return regex.substitute(line, fill, stop=None if "g" in flags else 1)

    job.budget.spend(characters=len(text))
    return text.replace(r".*\n|.+", edit_line), script[statement.end() :]
