"""Which finding an entry of version 1 was written for, now that more of its files are read.

The finding may since have gained places, have its first one where the value comes from, or have a
more exact rule.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from kubelint_net.model.pattern import Pattern

DEFAULT = "(default)"
# The rule that a mistake had, by the one that it has now.
FORMER_RULES = {
    "address-in-cluster-range": "cidr-overlap",
    "subnet-outside-network": "invalid-value",
}
_ADDRESS = Pattern(r"[\d.]+|[\da-fA-F]*:[\da-fA-F:]+")


class Traces(NamedTuple):
    """`values` are the texts at a finding's places, and `lines` all that its values passed.

    One that `is_about_cluster` has no values: its place is only where the cluster starts.
    """

    values: tuple[str, ...]
    lines: tuple[str, ...]
    is_about_cluster: bool

    def show(self, values: tuple[str, ...], *, is_same_rule: bool) -> bool:
        """Whether all of an entry's values still stand, and no further machine has joined them."""
        before, now = (sum(map(_is_address, each)) for each in (values, self.values))
        has_grown = is_same_rule and 0 < before < now
        return self.is_about_cluster or (not has_grown and all(map(self._stands, values)))

    def _stands(self, value: str) -> bool:
        if value == DEFAULT:
            return DEFAULT in self.values
        whole = re.compile(rf"(?<![\w./-]){re.escape(value)}(?![\w./-])")
        return any(map(whole.search, self.lines))


def _is_address(value: str) -> bool:
    return bool(_ADDRESS.fullmatch(value))
