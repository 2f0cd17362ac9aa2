"""YAML and JSON: the documents of a stream, their parsing, and the base64 in them."""

from __future__ import annotations

from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.json import parse_json
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.templates import mask_templates
from kubelint_net.syntax.text import HOLE, Text
from kubelint_net.syntax.tree import Document, Node

_BEFORE_DOCUMENT = Pattern(r"\n(?=[-%])(?:%YAML .*\n)?(?=---(?:\s|$))")
_LONE_GAP = Pattern(rf"(?m)^ *+{HOLE}++ *+$")


@remembered
def split_documents(text: Text) -> list[Text]:
    """Files that were joined may each have brought a byte order mark."""
    whole = text.replace("(?m)^\ufeff", lambda _: text[:0]) if "\ufeff" in text.value else text
    found, start = [], 0
    for marker in _BEFORE_DOCUMENT.finditer(f"\n{whole.value}"):
        found += [whole[start : marker.start()]] if marker.end() > 1 else []
        start = marker.end() - 1
    return [*found, whole[start:]]


@remembered
def parse_data(text: Text, *, as_json: bool = False, templated: bool = True) -> Node:
    """With `templated`, the expressions of any template language become holes."""
    document = mask_templates(text) if templated else Document(text)
    if as_json:
        return parse_json(document)
    from kubelint_net.syntax.yaml import parse_yaml

    try:
        return parse_yaml(document)
    except MalformedError:
        # A gap that is a line by itself may be any keys.
        source = document.text.value
        blanked = _LONE_GAP.sub(lambda line: " " * len(line[0]), source)
        if blanked == source:
            raise
        return parse_yaml(document._replace(text=document.text.masked(blanked), is_open=True))


def encoded(text: Text, place: Text) -> Text:
    """In base64, from which `decoded` gives the text back with its places and its gaps."""
    import base64

    code = place.standing_for(base64.b64encode(text.value.encode(errors="replace")).decode())
    place.origin[0].results[encoded, code.value] = code, text
    return code


def decoded(text: Text) -> Text | None:
    """Base64, as text that stands at the place of the whole."""
    import base64

    if known := text.origin[0].results.get((encoded, text.value)):
        plain: Text = known[1]
        return plain
    try:
        return text.standing_for(
            base64.b64decode("".join(text.value.split()), validate=True).decode()
        )
    except ValueError:
        return None
