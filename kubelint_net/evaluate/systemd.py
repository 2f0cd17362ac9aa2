"""The variables in a unit's command line, as systemd expands them."""

from __future__ import annotations

import re
from itertools import takewhile

from kubelint_net.artifacts.unit import UnitEnvironment
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import problem
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.words import split_words

REFERENCE = Pattern(r"\$\{?([A-Za-z_]\w*)")


def expand_line(line: Text, environment: UnitEnvironment) -> list[list[Text]]:
    """A command's words, in runs that were each written in one place."""
    is_for_shell = re.search(r"\b(?:ba|da)?sh (?:-\w+ )*-\w*c\w* ", line.value)
    for reference in (
        () if is_for_shell else re.finditer(rf"(?<!\$){REFERENCE.pattern}", line.value)
    ):
        if reference[1] not in environment.variables:
            environment.unset.append(line.group(reference, 1))
    runs: list[list[Text]] = [[]]
    # A lone semicolon starts another command.
    for word in takewhile(lambda word: word.value != ";", split_words(line)):
        if is_for_shell and runs[-1] and re.fullmatch(r"-\w*c\w*", runs[-1][-1].value):
            runs[-1].append(_expand_script(word, environment))
        elif not re.fullmatch(r"\$\w+", word.value):
            runs[-1].append(_expand_within(word, environment))
        elif (value := environment.lookup(word.value[1:])) is not None:
            # Packages ship some variables as a bare path, for users to put a flag before.
            runs += (
                split_words(value.as_hole() if re.fullmatch(r"/\S*", value.value) else value),
                [],
            )
        elif not environment.is_closed:
            runs[-1].append(word.as_hole())
    return runs


def _expand_within(word: Text, environment: UnitEnvironment) -> Text:
    bare = re.match(r"-[\w-]+=[^ ]*?(?<!\$)(\$(\w+))", word.value)
    if bare and bare[2] in environment.variables:
        message = f"systemd expands `{bare[1]}` only as a whole word, so it is passed on as it is"
        place = word.group(bare, 1).at
        environment.problems.append(
            problem("invalid-value", place, message, f"write `${{{bare[2]}}}`")
        )

    def value_of(match: re.Match[str]) -> Text:
        value = environment.lookup(match[1])
        return word.group(match).as_hole() if value is None else value

    return word.replace(r"\$\{(\w+)\}", value_of)


def _expand_script(script: Text, environment: UnitEnvironment) -> Text:
    """What is not known is left for the shell to explain."""

    def value_of(match: re.Match[str]) -> Text:
        if match[0] == "$$":
            return script.group(match)[1:]
        value = environment.lookup(match[1])
        return script.group(match) if value is None else value

    return script.replace(r"\$\$|\$\{(\w+)\}", value_of)
