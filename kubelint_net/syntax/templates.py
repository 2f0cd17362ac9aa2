"""Find what templates and placeholders leave unknown."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import HOLE, Text
from kubelint_net.syntax.tree import Document

# A tag holds no second opener of its kind, so that a run of openers is searched only once.
_TAG = Pattern(
    r"\{\{(?:(?!\{\{).){0,2000}?\}\}|\{%(?:(?!\{%).){0,2000}?%\}|\{#\s(?:(?!\{#\s).){0,2000}?#\}"
    r"|<%(?:(?!<%).){0,2000}?%>|%\{[^}\n]{0,500}+\}|\$\{[^}\n]{0,500}+\}",
    re.DOTALL,
)
_COMMENT_START = Pattern(r"""(?:"[^"]*+"|'[^']*+'|[^"'#]|(?<=\S)#|#\})*+#""")
_MOST_TAGS = 100_000
_KEYWORD = Pattern(r"(?:\{\{|\{%|<%(?!=)|%\{)[-~+]?\s*(/\*|\$\w+\s*:?=|[a-z]+\b|)")
_OPENERS = frozenset(("if", "for", "range", "with", "define", "unless", "macro"))
_CLOSERS = frozenset(("end", "endif", "endfor", "endwith", "endmacro"))
_SILENT = frozenset(("else", "elif", "elsif", "set", "endset", "raw", "endraw", "/*"))

_MARKED = Pattern(
    rf"[{HOLE}$`…\u4e00-\u9fff]|\{{[{{%\w]|<[^<\n]*>|%[\w(]|__|@\w+@|#\w+#|ENC\[|\.\.\.|\*\*"
    r"|\?\?|\(\(|\[\["
)
_STAND_IN_OCTET = Pattern(r"(?i)(?:^|[.:/])(?:x+|y{2,}|n{2,})(?=$|[.:/])|\d\.\d*[xyzn*](?!\w)")
_STAND_IN_WORDS = frozenset(
    "your my change changeme replace replaceme todo tbd fixme placeholder here redacted "  # noqa: SIM905
    "ip ips ipv4 ipv6 addr address cidr subnet range vip port dns clusterdns kubedns".split()
)


def mask_templates(text: Text, *, shell: bool = False) -> Document:
    """Turn expressions into holes and statements into blanks, keeping every place.

    With `shell`, `${...}` is the text's own syntax and stays.
    """
    source = text.value
    pieces: list[str] = []
    conditional: list[tuple[int, int]] = []
    # Conditions in comments pair up only with each other.
    open_in_code: list[int] = []
    open_in_comments: list[int] = []
    cursor, is_open = 0, False
    tags = list(islice(_tags(source), _MOST_TAGS + 1))
    if len(tags) > _MOST_TAGS:
        return Document(text.masked(HOLE * len(source)), is_open=True)
    is_plain_data = text.origin[0].path.endswith((".yaml", ".yml", ".json"))
    if is_plain_data and all(in_comment for _, in_comment in tags):
        return Document(text)
    for tag, in_comment in tags:
        opened = open_in_comments if in_comment else open_in_code
        if shell and tag[0][0] == "$":
            continue
        head = _KEYWORD.match(tag[0])
        keyword = head[1] if head else ""
        if keyword in _OPENERS and re.fullmatch(rf"\W+{keyword}\W+", tag[0].replace(".", "x")):
            keyword = ""  # a variable of that name
        if keyword in _OPENERS:
            opened.append(tag.start())
        elif keyword in _CLOSERS and opened:
            start = opened.pop()
            conditional += [] if opened else [(start, tag.end())]  # the outermost covers the rest
        prints = not (
            keyword in _OPENERS | _CLOSERS | _SILENT or keyword[:1] == "$" or tag[0][1] == "#"
        )
        adds_lines = prints and _alone_on_line(source, tag)
        is_open |= adds_lines
        # A condition in the middle of a word leaves the whole word unknown.
        is_in_word = keyword in _OPENERS and re.match(
            r"[\w/=:,.]", source[tag.start() - 1 : tag.start()]
        )
        is_hole = is_in_word or (prints and not adds_lines)
        filler = HOLE * len(tag[0]) if is_hole else re.sub(".", " ", tag[0])
        pieces += (source[cursor : tag.start()], filler)
        cursor = tag.end()
    if not pieces:
        return Document(text)
    conditional += ((start, len(source)) for start in open_in_code[:1])
    return Document(text.masked("".join(pieces) + source[cursor:]), is_open, tuple(conditional))


def _tags(source: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Each tag, and whether it stands in a comment. None reaches out of its comment."""
    cursor = 0
    while tag := _TAG.search(source, cursor):
        before = source[max(tag.start() - 500, 0) : tag.start()].rpartition("\n")[2]
        in_comment = "#" in before and bool(_COMMENT_START.match(before))
        if in_comment and "\n" in tag[0]:
            cursor = source.index("\n", tag.start())
        else:
            cursor = tag.end()
            yield tag, in_comment


def _alone_on_line(source: str, tag: re.Match[str]) -> bool:
    before = source[max(tag.start() - 200, 0) : tag.start()].rpartition("\n")[2]
    after = source[tag.end() : tag.end() + 200].partition("\n")[0]
    return not before.strip() and not after.strip()


def has_template(text: Text) -> bool:
    return text.has_hole or not all(in_comment for _, in_comment in _tags(text.value))


def is_marked(value: str) -> bool:
    """Whether the text shows, by its punctuation, that something else will be put in."""
    return bool(_MARKED.search(value))


def is_placeholder(value: str) -> bool:
    """Whether text that is no valid address was never meant as one: `MASTER_IP`, `10.0.x.x`."""
    if (
        is_marked(value)
        or _STAND_IN_OCTET.search(value)
        or re.search(r"[A-Za-z]_|_[A-Za-z]", value)
    ):
        return True
    if re.search(r"[G-Z][A-Z]|[A-Z][G-Z]", value) or re.fullmatch(r"(?i)a\.b\.c\.d(/\w+)?", value):
        return True
    words = re.findall(r"[A-Z]?[a-z]+(?:v[46])?|[A-Z]+", value.partition(".")[0])
    is_domain_name = re.search(r"\.[a-z]{2,}$", value) and words[:1] not in (["your"], ["my"])
    return not is_domain_name and any(word.lower() in _STAND_IN_WORDS for word in words)


def is_stand_in_word(value: str) -> bool:
    """`MASTER_IP`, which a script or a reader of the instructions will replace."""
    return bool(re.fullmatch(r"[A-Z][A-Z0-9]*(_[A-Z0-9]+)+", value))


def known_name(name: Text | None) -> str:
    """Empty if it is absent, or is not wholly known."""
    return name.value if name and not is_marked(name.value) else ""
