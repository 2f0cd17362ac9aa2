"""The blocks of one folder's files."""

from __future__ import annotations

from typing import NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.expand.run import Run
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.hcl import Expression, HclBlock, parse_hcl
from kubelint_net.syntax.limits import LimitError

_OVERRIDE = Pattern(r"(?:^|[/_])override\.(?:tf|tofu)$")
_LABELS = {"resource": 2, "data": 2, "module": 1, "variable": 1, "output": 1, "provider": 1}


class Sources(NamedTuple):
    """`blocks` are by their kind and labels."""

    blocks: dict[tuple[str, ...], tuple[HclBlock, File]]
    locals: dict[str, Expression]
    is_whole: bool


def load(files: list[File], run: Run) -> Sources:
    """A block of an override file replaces what it states in the block of the same name."""
    blocks: dict[tuple[str, ...], tuple[HclBlock, File]] = {}
    values: dict[str, Expression] = {}
    parsed = {file: _parsed(file, run) for file in files}
    for file in sorted(files, key=lambda file: bool(_OVERRIDE.search(file.path))):
        for block in root.blocks if (root := parsed[file]) else ():
            key = (block.kind, *block.labels)
            if block.kind == "locals":
                values |= block.attributes
            elif key in blocks and _OVERRIDE.search(file.path):
                blocks[key] = _overridden(blocks[key][0], block), blocks[key][1]
            elif len(block.labels) == _LABELS.get(block.kind):
                blocks[(*key, str(len(blocks))) if key in blocks else key] = block, file
    return Sources(blocks, values, all(parsed.values()))


def _parsed(file: File, run: Run) -> HclBlock | None:
    try:
        if (root := parse_hcl(file.text)) is None:
            run.expansion.unfinished[file] = "its syntax cannot be parsed"
    except LimitError as error:
        run.refuse(file, "Terraform", error)
        return None
    return root


def _overridden(old: HclBlock, new: HclBlock) -> HclBlock:
    kept = [inner for inner in old.blocks if not any(new.of_kind(inner.kind))]
    attributes, keys = old.attributes | new.attributes, old.keys | new.keys
    return old._replace(attributes=attributes, keys=keys, blocks=[*kept, *new.blocks])
