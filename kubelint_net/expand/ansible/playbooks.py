"""The playbooks and roles beside an inventory, and the variables that any of them may set."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from kubelint_net.artifacts.file import File
from kubelint_net.expand.ansible.vars_files import is_vault, parse_ansible_yaml
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.realms import side_folder
from kubelint_net.model.sorting import grouped
from kubelint_net.model.violation import Problem
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.outline import outline
from kubelint_net.syntax.remembering import all_found, remembered
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node, Scalar, Sequence
from kubelint_net.workspace.workspace import Workspace

_YAML = (".yml", ".yaml")
_PLAY = Pattern(r"(?m)^(?:- |  )(?:hosts|(?:ansible\.builtin\.)?import_playbook):")
_IN_ROLE = Pattern(r"(?:^|/)roles/(.+?)/(defaults|vars|tasks|handlers|meta|templates|files)/")
_KEY = (
    r"""(?m)(?:^|[{,])[ \t]*+(?:- )?["']?(?!name\b)([A-Za-z_]\w*+)["']?[ \t]*+:"""
    r"""|\b(?:register|name)["']? *: *["']?(\w+)|[ {](\w+)="""
)
_YAML_NAME = r"(?<![\w.-])[\w.-]*\.ya?ml"
_SETTING_KEYS = ("vars", "set_fact", "ansible.builtin.set_fact", "register", "vars_prompt")


class Playbooks:
    """Any of them may be the one that is run, so a variable that they set differently is unknown.

    Files are parsed only when they hold a name that is asked for.
    """

    def __init__(self, root: str, plays: list[File], workspace: Workspace) -> None:
        self.root = root
        self.plays = plays
        self.workspace = workspace
        self.problems: list[Problem] = []
        self._parsed: dict[File, Node | None] = {}
        self._mentioned: dict[tuple[str, ...], bool] = {}
        self._defaults: dict[str, Node | None] = {}
        self._overrides: dict[str, Node | None] = {}

    def _beside(self, *names: str) -> list[str]:
        """In the folders with these names, at the root or beside a playbook."""
        homes = {self.root, *(play.folder for play in self.plays)}
        folders = (posixpath.join(home, name) for home in sorted(homes) for name in names)
        return [path for folder in folders for path in self.workspace.below(folder)]

    @cached_property
    def _role_paths(self) -> dict[str, re.Match[str]]:
        side = side_folder(f"{self.root}/")
        paths = (path for path in self.workspace.below(self.root) if "roles/" in path)
        matches = map(_IN_ROLE.search, (path for path in paths if side_folder(path) == side))
        return {match.string: match for match in matches if match}

    def role_folders(self) -> list[str]:
        found = self._role_paths.values()
        return list(dict.fromkeys(match.string[: match.end(1)] for match in found))

    def _open(self, paths: Iterator[str] | list[str]) -> list[File]:
        files = map(self.workspace.open, paths)
        return [file for file in files if file and file.path == file.host]

    @cached_property
    def _used_roles(self) -> dict[str, list[str]]:
        """With no playbook in the project, any role may be used."""
        roles = grouped(self._role_paths, lambda path: self._role_paths[path][1])
        if not self.plays:
            return roles
        used: dict[str, list[str]] = {}
        callers = list(self.plays)
        for file in callers:
            for name in (possible_roles(file.text) & roles.keys()) - used.keys():
                used[name] = roles[name]
                own = (p for p in roles[name] if self._role_paths[p][2] in ("meta", "tasks"))
                callers += (f for f in self._open(own) if f.mentions("dependencies:", "_role:"))
        return dict(sorted(used.items()))

    def role_files(self, *kinds: str) -> list[str]:
        paths = (path for paths in self._used_roles.values() for path in paths)
        return [path for path in paths if self._role_paths[path][2] in kinds]

    def all_role_templates(self) -> list[str]:
        return [path for path in self._role_paths if "/templates/" in path]

    @cached_property
    def task_files(self) -> list[File]:
        paths = [*self.role_files("tasks", "handlers"), *self._beside("tasks")]
        return [*self.plays, *self._open([path for path in paths if path.endswith(_YAML)])]

    @cached_property
    def installed_files(self) -> list[File]:
        """The templates and files that a task names."""
        paths = [*self.role_files("templates", "files"), *self._beside("templates", "files")]
        named = {word for file in self.task_files for word in all_found(file.text, r"[\w.-]+")}
        has_tasks = bool(self.task_files)
        chosen = [
            p
            for p in paths
            if not has_tasks
            or {posixpath.basename(p), posixpath.basename(p).removesuffix(".j2")} & named
        ]
        return self._open(chosen)

    @cached_property
    def variable_files(self) -> list[File]:
        return self._open(self.role_files("defaults", "vars"))

    def mention(self, names: tuple[str, ...]) -> bool:
        if names not in self._mentioned:
            files = (*self.task_files, *self.variable_files, *self.installed_files)
            self._mentioned[names] = any(_mentions(file.text, names) for file in files)
        return self._mentioned[names]

    def parse(self, file: File) -> Node | None:
        if file not in self._parsed:
            is_copied = re.search("(?:^|/)(?:templates|files)/", file.path)
            self._parsed[file] = parse_ansible_yaml(file, [] if is_copied else self.problems)
        return self._parsed[file]

    @cached_property
    def _default_files(self) -> list[File]:
        return self._open([p for p in self.role_files("defaults") if "/defaults/main" in p])

    @cached_property
    def _vars_files(self) -> list[File]:
        """Those of the roles, and those that a play or a task names."""
        own = [path for path in self.role_files("vars") if "/vars/main" in path]
        loading = (f for f in self.task_files if f.mentions("vars_files", "include_vars"))
        names = {name for file in loading for name in all_found(file.text, _YAML_NAME)}
        side = side_folder(f"{self.root}/")
        named = [path for name in sorted(names) for path in self.workspace.named(name)]
        loaded = [
            path
            for path in named
            if path.startswith(self.root)
            and side_folder(path) == side
            and not re.search("/(tasks|handlers|defaults|meta)/|_vars/", f"/{path}")
        ]
        return [file for file in self._open(sorted({*own, *loaded})) if file not in self.plays]

    @cached_property
    def _defaulting(self) -> dict[str, list[File]]:
        return _by_key(self._default_files)

    @cached_property
    def _overriding(self) -> dict[str, list[File]]:
        setting = (
            f
            for f in self.task_files
            if f.mentions("vars:", "set_fact", "register:", "vars_prompt")
        )
        return _by_key([*self._vars_files, *setting])

    @cached_property
    def vaults(self) -> list[Text]:
        files = (*self._vars_files, *self._default_files)
        return [file.text for file in files if is_vault(file.text)]

    def default(self, name: str) -> Node | None:
        if name not in self._defaults:
            roots = map(self.parse, self._defaulting.get(name, ()))
            found = [root[name] for root in roots if root and name in root]
            self._defaults[name] = agreed(found, name)
        return self._defaults[name]

    def override(self, name: str) -> Node | None:
        """A play's or a role's own value, which beats the inventory's."""
        if name not in self._overrides:
            roots = filter(None, map(self.parse, self._overriding.get(name, ())))
            found = [node for root in roots for node in _set_in(root, name)]
            self._overrides[name] = agreed(found, name)
        return self._overrides[name]


@remembered
def is_playbook(text: Text) -> bool:
    """An inventory has `hosts` too, but is no list."""
    plain = outline(text) if "hosts" in text.value or "import_playbook" in text.value else ""
    return bool(_PLAY.search(plain) and re.search(r"(?m)^-\s", plain))


@remembered
def possible_roles(text: Text) -> frozenset[str]:
    words = set(re.findall(r"[\w./-]+", re.sub(r"(?m)^[ \t]*#.*", "", text.value)))
    return frozenset(word.rpartition("roles/")[2] for word in words)


@remembered
def _mentions(text: Text, names: tuple[str, ...]) -> bool:
    return any(map(text.value.__contains__, names))


def _by_key(files: list[File]) -> dict[str, list[File]]:
    index: dict[str, list[File]] = {}
    for file in files:
        for key in all_found(file.text, _KEY):
            index.setdefault(key, []).append(file)
    return index


def _set_in(root: Node, name: str) -> Iterator[Node]:
    if not isinstance(root, Sequence):
        yield from [root[name]] if name in root else ()
        return
    for node in (each for each in root.walk() if any(key in each for key in _SETTING_KEYS)):
        if name in node["vars"]:
            yield node["vars"][name]
        facts = node["set_fact"] or node["ansible.builtin.set_fact"]
        if any(prompt["name"].string == name for prompt in node["vars_prompt"]):
            yield Scalar.of(gap(node.anchor, f"`{name}` is asked for at a prompt", name))
        elif (
            name in facts
            or re.search(rf"\b{name}=", facts.string)
            or node["register"].string == name
        ):
            yield Scalar.of(gap(node.anchor, f"a task sets `{name}` as it runs", name))


def agreed(nodes: list[Node], name: str) -> Node | None:
    values = {tuple((n.key and n.key.value, n.string) for n in node.walk()) for node in nodes}
    if len(values) > 1:
        reason = f"plays or roles give `{name}` different values"
        return Scalar.of(gap(nodes[0].anchor, reason, name))
    return next(iter(nodes), None)
