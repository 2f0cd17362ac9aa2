"""A component's extra flags: a map up to v1beta3, a list of names and values in v1beta4."""

from __future__ import annotations

from kubelint_net.model.violation import Problem, problem
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.installers.kubeadm.versions import VERSIONS
from kubelint_net.syntax.flags import Flag, Flags
from kubelint_net.syntax.text import quoted
from kubelint_net.syntax.tree import Mapping, Node, Scalar, Sequence


def extra_args(node: Node, version: str, out: Collector) -> Flags:
    pairs = [(key.span.standing_for(key.value), value) for key, value in node.items()]
    pairs += [(name, item["value"]) for item in node if (name := item["name"].text)]
    flags = Flags(node.anchor, complete=not node.text and not node.document.is_open)
    if version in VERSIONS:
        out.report(
            _wrong_shape(node, version)
            or next(filter(None, (_unquoted(v) for _, v in pairs)), None)
        )
    for name, value in pairs:
        bare = name.value.lstrip("-")
        if bare != name.value:
            message = f"kubeadm puts `--` before this name, so the flag is {quoted(f'--{name}')}"
            found = problem("stray-argument", name.at, message, f"write {quoted(bare)}")
            out.report(found.fixed_by(name.edit(bare)))
        if name.has_hole:
            flags.complete = False
        elif (text := value.text) is not None:
            flags.flags.append(Flag(bare, text, name))
    return flags


def _wrong_shape(node: Node, version: str) -> Problem | None:
    wants_list = version == "v1beta4"
    if not isinstance(node, Mapping if wants_list else Sequence) or node.document.conditional:
        return None
    shape = "a list of `- name: ..., value: ...`" if wants_list else "a mapping of `name: value`"
    message = f"kubeadm refuses these flags: in {version} they are {shape}"
    return problem("invalid-value", node.anchor.at, message, f"write them as {shape}")


def _unquoted(value: Node) -> Problem | None:
    is_typed = value.integer is not None or value.string in ("true", "false")
    if not (isinstance(value, Scalar) and is_typed and not value.style):
        return None
    message = f"YAML reads {value.string} as no text, and kubeadm refuses it as a flag's value"
    return problem("unquoted-value", value.span.at, message, f'write "{value.string}"')
