"""Of the addresses that no reader used, those that a cluster's maintainer would care about."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.coverage.files import is_program
from kubelint_net.coverage.mentions import NOBODYS_ADDRESS, addresses_in
from kubelint_net.coverage.positions import Position, Positions
from kubelint_net.coverage.used import Used
from kubelint_net.coverage.vocabulary import Guess, guess
from kubelint_net.model.coverage import Meaning
from kubelint_net.model.part import Part
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.realms import holds_several, side_folder
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text

_KUBERNETES = Pattern(r"(?i)kube|k[038]s|(?<![a-z])(?:eks|gke|aks|rke2?|talos|okd)(?![a-z])")
_INTERNAL = Pattern(r"10\.|172\.(?:1[6-9]|2\d|3[01])\.|192\.168\.|100\.|198\.1[89]\.|(?i:f[cd])")
_WHOLE_BLOCKS = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")
_CLUSTER_KINDS = Pattern(
    r"Cluster(?!Role|Issuer|Secret|Policy)|Config(?!Map)|Machine|Node|Pool|Plane"
)
_OWN_RANGES = (Meaning.POD, Meaning.SERVICE, Meaning.DNS, Meaning.LB_POOL)


class Suspect(NamedTuple):
    """It `is_repeat` if listing it would tell nothing new."""

    file: File
    text: Text
    position: Position
    guess: Guess
    is_repeat: bool


def suspects_in(
    left: Sequence[tuple[File, list[Text]]], parts: Sequence[Part], used: Used, checked: set[str]
) -> list[Suspect]:
    """`checked` are the addresses that are used somewhere in the project."""
    seen = set(checked)
    suspects = [each for file, texts in left for each in _in_file(file, texts, used, seen)]
    has_cluster = (
        any(part.kubernetes for part in parts)
        or any(each.guess.is_sure for each in suspects)
        or any(_KUBERNETES.search(file.path + file.as_saved.value) for file, _ in left)
    )
    suspects = [each for each in suspects if has_cluster or not each.guess.needs_cluster]
    live = [each for each in suspects if not _is_example(each.file.path)]
    # Examples count only where a project has nothing else.
    has_live = live or any(part.definition and not _is_example(part.path) for part in parts)
    return live if has_live else suspects


def _is_example(path: str) -> bool:
    side = side_folder(path)
    return bool(side) and (side == path or holds_several(side))


def _in_file(file: File, texts: list[Text], used: Used, seen: set[str]) -> Iterator[Suspect]:
    """`seen` are the addresses that need not be listed again under a name that says little."""
    checked = {_bare(text) for text in addresses_in(file.as_saved) if used.covers(text.at)}
    listed: set[tuple[str, str]] = set()
    for text in texts:
        position, found = _placed(text, file.as_saved, file.path)
        if position and found and _is_of_concern(text.value, found, position, file):
            # Files name a node again and again, for each service that runs on it.
            entry = "" if found.role is Meaning.NODE else found.name, text.value
            is_old = _bare(text) in checked if found.role else text.value in seen
            yield Suspect(
                file, text, position, found, entry in listed or (is_old and not found.is_sure)
            )
            listed.add(entry)
            seen.add(text.value)


@remembered
def _placed(address: Text, whole: Text, path: str) -> tuple[Position | None, Guess | None]:
    position = None if NOBODYS_ADDRESS.match(address.value) else _positions(whole).of(address.at)
    return position, position and guess(position, address.value, path)


@remembered
def _positions(whole: Text) -> Positions:
    return Positions(whole.value)


def _bare(text: Text) -> str:
    """An interface's address without its prefix length."""
    address = text.value.partition("/")[0]
    return text.value if address.endswith((".0", ":")) else address


def _is_of_concern(value: str, found: Guess, position: Position, file: File) -> bool:
    if position.kind.endswith(("CustomResourceDefinition", "NetworkPolicy")):
        return False
    if found.is_sure:
        return True
    if file.name.endswith(".txt") and len(position.line.split()) > 3:  # prose
        return False
    if value in _WHOLE_BLOCKS or not (found.role or _INTERNAL.match(value)):
        return False
    if is_program(file.path):
        return found.role is not None and found.role is not Meaning.NODE
    is_workload = position.kind and not _CLUSTER_KINDS.search(position.kind)
    return not is_workload or found.role in (*_OWN_RANGES, Meaning.VIP)
