"""Kustomize's patches: what each selects, and what it makes of an object."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kubelint_net.evaluate.budget import Budget
from kubelint_net.evaluate.regex_syntax import Dialect, RegexError
from kubelint_net.evaluate.regexes import Regex
from kubelint_net.evaluate.trees import absent, child, mapping, sequence, with_value
from kubelint_net.expand.gitops.manifests import Change, Fill, Manifest, parsed, unfilled
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.documents import split_documents
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Mapping, Node, Sequence

# Lists of Kubernetes' own kinds merge by one of these. Those of a custom resource are replaced.
_MERGE_KEYS = ("mountPath", "containerPort", "port", "name")
_ADDING = ("add", "copy", "move")
_REQUIREMENT = Pattern(r"(!?)\s*([\w./-]+)\s*(?:(!=|==?|notin|in)\s*(\([^)]*\)|[^,]*))?")


def patched(manifests: list[Manifest], patch: Text, target: Node, budget: Budget) -> bool:
    """Change the list in place. False if the patch selects nothing in it."""
    is_used = False
    for text in split_documents(patch):
        own = None if target else parsed(text, templated=False)
        selector = target or (own and _selector_of(own))
        if selector:
            is_used |= changed(manifests, selector, partial(_apply, text, budget), budget)
    return is_used


def changed(manifests: list[Manifest], selector: Node, change: Change, budget: Budget) -> bool:
    budget.spend(len(manifests) // 10)
    chosen = [index for index, each in enumerate(manifests) if selects(selector, each)]
    for index in chosen:
        manifests[index] = replace(manifests[index], changes=(*manifests[index].changes, change))
    return bool(chosen)


def _selector_of(patch: Node) -> Node | None:
    identity = (*patch.items(), *patch["metadata"].items())
    entries = [entry for entry in identity if entry[0].value in ("kind", "name", "namespace")]
    return mapping(patch, entries) if patch["kind"] else None


def selects(selector: Node, manifest: Manifest) -> bool:
    kind, name, namespace = (selector[key].string for key in ("kind", "name", "namespace"))
    if not manifest.kind or (kind and not _matches(kind, manifest.kind)):
        return False
    if name and not any(_matches(name, each) for each in (manifest.name, *manifest.aliases)):
        return False
    group = selector["group"].string
    if group and re.fullmatch(r"[\w.-]+", group) and f"{group}/" not in manifest.text.value:
        return False
    labels, annotations = selector["labelSelector"].string, selector["annotationSelector"].string
    if not (namespace or labels or annotations):
        return True
    metadata = manifest.tree(unfilled)["metadata"]
    namespaces = {manifest.namespace, metadata["namespace"].string} - {""}
    return (
        (not (namespace and namespaces) or any(_matches(namespace, each) for each in namespaces))
        and _fulfils(metadata["labels"], labels)
        and _fulfils(metadata["annotations"], annotations)
    )


def _matches(pattern: str, name: str) -> bool:
    if pattern == name or re.fullmatch(r"[\w-]+", pattern):
        return pattern == name
    try:
        return bool(Regex(f"^(?:{pattern})$", Dialect.PERL, Budget()).search(name))
    except RegexError:
        return False


def _fulfils(labels: Node, selector: str) -> bool:
    for negation, key, operator, listed in _REQUIREMENT.findall(selector):
        values = re.findall(r"[^\s(),]+", listed)
        holds = labels[key].string in values if operator else key in labels
        if holds == bool(negation or operator in ("!=", "notin")):
            return False
    return True


def _apply(text: Text, budget: Budget, root: Node, fill: Fill) -> Node:
    patch = parsed(fill(text), templated=root["kind"].string != "Kustomization")
    if isinstance(patch, Sequence):
        for operation in patch:
            budget.spend()
            root = _operated(root, operation)
        return root
    if not patch:
        return root
    # With a target, the patch's own name is a dummy.
    for path in ("kind", "apiVersion", "metadata.name", "metadata.namespace"):
        patch = with_value(patch, text[:0].standing_for(path).split("."), None)
    is_custom = "." in root["apiVersion"].string.replace(".k8s.io", "")
    return _merged(root, patch, is_custom, budget) or absent(text[:0])


def _operated(root: Node, operation: Node) -> Node:
    name, steps, origin = (
        operation["op"].string,
        _steps(operation["path"]),
        _steps(operation["from"]),
    )
    value = operation["value"]
    if name in ("copy", "move") and origin:
        value = root
        for step in origin:
            value = child(value, step.value)
        root = with_value(root, origin, None) if name == "move" else root
    if not steps or name == "test":
        return root
    return with_value(root, steps, None if name == "remove" else value, adds=name in _ADDING)


def _steps(pointer: Node) -> list[Text]:
    steps = text.split("/")[1:] if (text := pointer.text) else []
    return [s.standing_for(s.value.replace("~1", "/").replace("~0", "~")) for s in steps]


def _merged(base: Node, patch: Node, is_custom: bool, budget: Budget) -> Node | None:
    """None for what is deleted."""
    budget.spend()
    if isinstance(patch, Sequence) and not is_custom:
        return sequence(patch, _merged_items(list(base), list(patch), budget))
    if not isinstance(patch, Mapping):
        return patch if patch or patch.text else None
    directive = patch["$patch"].string if "$patch" in patch else ""
    if directive == "delete":
        return None
    entries = {} if directive == "replace" else {k.value: (k, v) for k, v in base.items()}
    for key, value in (entry for entry in patch.items() if entry[0].value != "$patch"):
        old = entries[key.value][1] if key.value in entries else absent(key.span)
        if (new := _merged(old, value, is_custom, budget)) is None:
            entries.pop(key.value, None)
        else:
            entries[key.value] = key, new
    return mapping(base if isinstance(base, Mapping) else patch, entries.values())


def _merged_items(items: list[Node], patches: list[Node], budget: Budget) -> Iterator[Node]:
    key = next((key for key in _MERGE_KEYS if all(key in each for each in patches)), "")
    if not (key and patches):
        yield from (each for each in patches if "$patch" not in each)
        return
    old = {item[key].string: item for item in items}
    for patch in patches:
        if new := _merged(old.pop(patch[key].string, absent(patch.span)), patch, False, budget):
            yield new
    yield from old.values()
