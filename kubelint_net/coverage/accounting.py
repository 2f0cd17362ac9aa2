"""Sort a project's addresses into the used, the overridden, the unread and those of no concern."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.coverage.mentions import NOBODYS_ADDRESS, addresses_in
from kubelint_net.coverage.used import Used
from kubelint_net.model.coverage import Unread
from kubelint_net.model.part import Part
from kubelint_net.model.sorting import grouped
from kubelint_net.syntax.text import Text


class Account(NamedTuple):
    """`named` holds the unread values whose names say their role, a part for each block.

    `lost` are the values that are overridden or dead.
    """

    unread: list[Unread]
    named: list[Part]
    lost: Sequence[Text]


def account_for(
    files: Iterable[File], parts: Sequence[Part], overridden: Sequence[Text]
) -> Account:
    used = Used(parts, overridden)
    left: list[tuple[File, list[Text]]] = []
    checked: set[str] = set()
    for file in files:
        by_use = grouped(addresses_in(file.as_saved), lambda text: used.covers(text.at))
        checked.update(text.value for text in by_use.get(True, ()))
        if False in by_use:
            left.append((file, by_use[False]))
    # The usual end in a tidy project, which need not load the vocabulary.
    if all(NOBODYS_ADDRESS.match(text.value) for _, texts in left for text in texts):
        return Account([], [], overridden)
    from kubelint_net.coverage.named import named_parts
    from kubelint_net.coverage.reasons import Reasons
    from kubelint_net.coverage.suspects import suspects_in

    suspects = suspects_in(left, parts, used, checked)
    reasons = Reasons(parts)
    unread = [
        Unread(
            at=each.text.at,
            name=each.guess.name,
            value=each.text.value,
            role=each.guess.role,
            reason=reasons.for_suspect(each),
            key=each.position.key,
            file=each.file.path,
        )
        for each in suspects
        if not each.is_repeat
    ]
    return Account(unread, named_parts(suspects), overridden)
