"""The files in the data of ConfigMaps and Secrets."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.placeholders import substituted
from kubelint_net.expand.run import Run
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.documents import decoded, parse_data, split_documents
from kubelint_net.syntax.limits import ParsingBudget
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

_KINDS = ("ConfigMap", "Secret")
_KIND = Pattern(r"kind\W{1,80}?(?:[&!][\w-]++\W{1,80}?)?(?:ConfigMap|Secret)\b")
_BASE64 = r"""(?m):[ \t]+["']?([A-Za-z0-9+/]{40,}+={0,2})["']?[ \t\r]*$"""


def expand(file: File, run: Run) -> None:
    for found in _objects(file, run):
        is_secret = found["kind"].string == "Secret"
        for section in ("data", "stringData"):
            for key, value in found[section].items():
                text = value.text
                if text and is_secret and section == "data":
                    text = decoded(text)
                is_file = text and "\n" in text.value
                if text and is_file and (made := run.expansion.embed(file, key.value, text)):
                    made.held_in = found


def _objects(file: File, run: Run) -> Iterator[Node]:
    """One that cannot be parsed is left to its reader."""
    hints, budget = run.expansion.hints, ParsingBudget()
    for text in _holding(file.text, hints.data_signs):
        with suppress(MalformedError):
            as_json = file.name.endswith(".json")
            filled = substituted(text, run.expansion.variables)
            parse = partial(parse_data, filled, as_json=as_json, templated=True)
            root = budget.spend(file.text, text, parse)
            for each in root["items"] if root["kind"].string.endswith("List") else [root]:
                if each["kind"].string in _KINDS and each["apiVersion"]:
                    yield each


@remembered
def _holding(whole: Text, signs: tuple[str, ...]) -> list[Text]:
    """Most hold an application's files, and are never parsed."""

    def shows_sign(text: Text) -> bool:
        encoded = text.find_all(_BASE64, 1) if "Secret" in text.value else ()
        contents = (text, *filter(None, map(decoded, encoded)))
        return any(sign in content.value for content in contents for sign in signs)

    return [t for t in split_documents(whole) if _KIND.search(t.value) and shows_sign(t)]
