"""A component's extra flags: a map up to v1beta3, a list of names and values in v1beta4."""

from __future__ import annotations

from kubelint_net.model.violation import problem
from kubelint_net.readers.collector import Collector
from kubelint_net.syntax.flags import Flag, Flags
from kubelint_net.syntax.text import quoted
from kubelint_net.syntax.tree import Node


def extra_args(node: Node, out: Collector) -> Flags:
    pairs = [(key.span.standing_for(key.value), value.text) for key, value in node.items()]
    pairs += [(name, item["value"].text) for item in node if (name := item["name"].text)]
    flags = Flags(node.anchor, complete=not node.text)
    for name, value in pairs:
        bare = name.value.lstrip("-")
        if bare != name.value:
            message = f"kubeadm puts `--` before this name, so the flag is {quoted(f'--{name}')}"
            out.report(problem("stray-argument", name.at, message, f"write {quoted(bare)}"))
        if name.has_hole:
            flags.complete = False
        elif value is not None:
            flags.flags.append(Flag(bare, value, name))
    return flags
