"""Find and load the files of group_vars and host_vars."""

from __future__ import annotations

import posixpath
import re
from contextlib import suppress
from typing import NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.expand.ansible.yaml_inventory import as_variables
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError, Problem, problem
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.json import parse_json
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Source, Text
from kubelint_net.syntax.tree import Mapping, Node, Scalar
from kubelint_net.workspace.disk import UnreadableError
from kubelint_net.workspace.workspace import Workspace

_SUFFIXES = ("", ".yml", ".yaml", ".json")
_SOPS_SUFFIXES = (".sops.yaml", ".sops.yml", ".sops.json")
_VAULT = "$ANSIBLE_VAULT"
_UNQUOTED_TEMPLATE = Pattern(r"(?m)^[ \t]*(?:- |[\w.-]+:)[ \t]*(\{\{.*\}\}.*)")


class Layer(NamedTuple):
    """One source of variables. `opaque` is the text of one that is vaulted or cannot be parsed."""

    variables: dict[str, Node]
    opaque: Text | None = None
    overwritten: tuple[tuple[Node, Node], ...] = ()
    # Why a file that is passed with `-e` cannot be parsed.
    problems: tuple[Problem, ...] = ()


def is_vault(text: Text) -> bool:
    return text.value.startswith(_VAULT)


def hidden_in(opaque: Text, name: str) -> Node:
    """The value that a file which cannot be read may give a variable."""
    state = "is encrypted" if is_vault(opaque) else "cannot be parsed"
    reason = f"`{name}` may be set in a file that {state}"
    return Scalar.of(gap(opaque[: len(_VAULT) if is_vault(opaque) else 1], reason, name))


class VarsFiles:
    """Loads each file once."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.layers: dict[str, Layer] = {}
        self.problems: list[Problem] = []
        self.broken: list[File] = []
        # Files that are never loaded, each with the file or folder that hides it.
        self.shadowed: dict[str, str] = {}

    def has_folder(self, folder: str) -> bool:
        return bool(self.workspace.below(self.workspace.follow(folder)))

    def groups_in(self, folder: str) -> list[str]:
        """The names that a folder of group_vars has variables for."""
        real = self.workspace.follow(folder)
        tops = (path[len(real) + 1 :].partition("/")[0] for path in self.workspace.below(real))
        names = (re.sub(r"(?:\.sops)?\.(?:ya?ml|json)$", "", top) for top in tops)
        return [name for name in dict.fromkeys(names) if re.fullmatch(r"[\w-]+", name)]

    def for_name(self, folder: str, name: str) -> list[Layer]:
        """Only the first of NAME, NAME.yml, NAME.yaml and NAME.json is loaded. Then come SOPS's."""
        found = self._candidates(folder, name)
        for _, paths in found[1:]:
            self.shadowed.update(dict.fromkeys(paths, found[0][0]))
        workspace = self.workspace
        base = posixpath.join(workspace.follow(folder), name)
        sops = (base + suffix for suffix in _SOPS_SUFFIXES if base + suffix in workspace)
        return [self.load(path) for path in (*(found[0][1] if found else ()), *sops)]

    def _candidates(self, folder: str, name: str) -> list[tuple[str, list[str]]]:
        workspace = self.workspace
        base = posixpath.join(workspace.follow(folder), name)
        found = []
        for suffix in _SUFFIXES:
            path = workspace.follow(base + suffix)
            below = [] if path in workspace else workspace.below(path)
            inside = [each for each in below if _is_loaded(each[len(path) + 1 :])]
            if below or path in workspace:
                files = sorted(inside, key=lambda each: each.split("/"))
                found.append((f"{path}/", files) if below else (path, [path]))
        return found

    def load(self, path: str) -> Layer:
        if path not in self.layers:
            self.layers[path] = self._load(path)
        return self.layers[path]

    def peek(self, path: str) -> Layer:
        """A file that Ansible does not load, so that its mistakes do no harm."""
        return VarsFiles(self.workspace).load(path)

    def _load(self, path: str) -> Layer:
        try:
            file = self.workspace.peek(path)
        except UnreadableError as error:
            start = Source(path, "").text()
            message = f"this variables file cannot be read: {error}"
            self.problems.append(problem("unreadable-file", start.at, message))
            return Layer({}, start)
        if file is None:
            return Layer({})
        if is_vault(file.text):
            return Layer({}, file.text)
        root = parse_ansible_yaml(file, self.problems)
        if root and not isinstance(root, Mapping):
            message = "Ansible refuses a variables file that is not a YAML mapping"
            if "=" in root.string:
                message = "a variables file is YAML, and Ansible refuses `name=value` here"
            self.problems.append(
                problem("syntax-error", root.span.at, message, "write name: value")
            )
            root = None
        if root is None:
            self.broken.append(file)
        if not isinstance(root, Mapping):
            return Layer({}, file.text if root is None else None)
        lost = tuple((value, root[key.value]) for key, value in root.overwritten)
        return Layer(as_variables(root), overwritten=lost)

    @property
    def vaults(self) -> list[Text]:
        """The first word of each encrypted file that was loaded."""
        opaque = (layer.opaque for layer in self.layers.values() if layer.opaque is not None)
        return [text[: len(_VAULT)] for text in opaque if is_vault(text)]


def parse_ansible_yaml(file: File, problems: list[Problem]) -> Node | None:
    """Templates stay as written: Ansible parses the YAML first."""
    try:
        root = _parse(file.text)
    except MalformedError as error:
        line = error.problem.at.line
        unquoted = (t for t in file.text.find_all(_UNQUOTED_TEMPLATE, 1) if t.at.line == line)
        if not _is_template(file, line):
            problems.append(next(map(_unquoted, unquoted), error.problem))
        return None
    if "{{" in file.text.value:
        for node in root.walk():
            if isinstance(node, Mapping) and node.document.text.value.startswith("{{", node.start):
                problems.append(_unquoted(node.document.text[node.start :].lines()[0]))
                return None
    return root


@remembered
def _parse(text: Text) -> Node:
    """Whatever its name, a file may be JSON, or else one YAML document."""
    if text.value.lstrip().startswith(("{", "[")):
        with suppress(MalformedError):
            return parse_json(text)
    from kubelint_net.syntax.yaml import parse_yaml

    return parse_yaml(text, single=True)


def _is_template(file: File, broken_line: int) -> bool:
    """An indented tag far from the error stands in a block of text, as Ansible allows."""
    tags = file.text.find_all(r"(?m)^[ \t]*(?:\{%|\{\{|<%)")
    return file.is_template or any(
        tag.at.line in (broken_line - 1, broken_line) or not tag.value[0].isspace() for tag in tags
    )


def _unquoted(value: Text) -> Problem:
    message = "YAML reads a value that starts with `{{` as a mapping, and Ansible refuses the file"
    return problem("unquoted-value", value.strip().at, message, "put the whole value in quotes")


def _is_loaded(relative: str) -> bool:
    *folders, name = relative.split("/")
    is_hidden = name.startswith(".") or "~/" in f"{relative}/" or any("." in f for f in folders)
    return not is_hidden and posixpath.splitext(name)[1] in _SUFFIXES
