"""The playbooks and roles beside an inventory: their variables, tasks and templates."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from kubelint_net.model.realms import side_folder
from kubelint_net.readers.ansible.tasks import RUNNING, Task, tasks_in
from kubelint_net.readers.ansible.vars_files import parse_ansible_yaml
from kubelint_net.readers.reading import Reading
from kubelint_net.syntax.tree import Node, Scalar, Sequence
from kubelint_net.workspace.file import File

_YAML = (".yml", ".yaml")
_PLAY = re.compile(r"(?m)^(?:- |  )(?:hosts|import_playbook|ansible\.builtin\.import_playbook):")
_IN_ROLE = re.compile(r"(?:^|/)roles/(.+?)/(defaults|vars|tasks|handlers|meta|templates|files)/")
_KEY = re.compile(
    r"""(?m)^[ \t]*(?:- )?(?!name:)([A-Za-z_]\w*)[ \t]*:|\b(?:register|name): *["']?(\w+)"""
    r"|[ {](\w+)="
)
_SUBJECTS = (
    "kube",
    "etcd",
    "flannel",
    "calico",
    "cilium",
    "weave",
    "keepalived",
    "haproxy",
    "docker",
)
_SETTING_KEYS = ("vars", "set_fact", "ansible.builtin.set_fact", "register", "vars_prompt")
_NOT_PLAYBOOKS = re.compile(r"(?:^|/)(?:group_vars|host_vars|inventor(?:y|ies)|collections)/")


def find_root(folder: str, reading: Reading) -> str | None:
    """The nearest folder, from this one upwards, with playbooks or roles."""
    while True:
        if Playbooks.at(folder, reading).exist:
            return folder
        if not folder:
            return None
        folder = posixpath.dirname(folder)


class Playbooks:
    """Any of them may be the one that is run, so a variable that they set differently is unknown.

    Files are parsed only when they hold a name that is asked for.
    """

    def __init__(self, root: str, reading: Reading) -> None:
        self.root = root
        self.reading = reading
        self._parsed: dict[File, Node | None] = {}
        self._defaults: dict[str, Node | None] = {}
        self._overrides: dict[str, Node | None] = {}

    @classmethod
    def at(cls, root: str, reading: Reading) -> Playbooks:
        return reading.once(root, cls, lambda: cls(root, reading))

    def _below(self, *folders: str) -> list[str]:
        found = (
            self.reading.workspace.below(posixpath.join(self.root, f).rstrip("/")) for f in folders
        )
        side = side_folder(f"{self.root}/")
        return [path for paths in found for path in paths if side_folder(path) == side]

    @cached_property
    def exist(self) -> bool:
        return bool(self._role_paths or self.plays)

    @cached_property
    def _role_paths(self) -> list[str]:
        return [path for path in self._below("roles", "playbooks/roles") if _IN_ROLE.search(path)]

    @cached_property
    def plays(self) -> list[File]:
        depth = self.root.count("/") + bool(self.root)
        near = [path for path in self._below("") if path.count("/") == depth]
        near += (path for path in self._below("playbooks", "plays") if not _IN_ROLE.search(path))
        paths = (
            p for p in near if p.endswith(_YAML) and not _NOT_PLAYBOOKS.search(p[len(self.root) :])
        )
        return self._open(
            path for path in paths if _PLAY.search(self.reading.workspace.text_of(path))
        )

    def _open(self, paths: Iterator[str] | list[str]) -> list[File]:
        files = map(self.reading.workspace.open, paths)
        return [file for file in files if file and file.path == file.host]

    @cached_property
    def _used_roles(self) -> dict[str, list[str]]:
        """With no playbook in the project, any role may be used."""
        roles: dict[str, list[str]] = {}
        for path in self._role_paths:
            match = _IN_ROLE.search(path)
            assert match
            roles.setdefault(match[1], []).append(path)
        if not self.plays:
            return roles
        used: dict[str, list[str]] = {}
        texts = [file.text.value for file in self.plays]
        for text in texts:
            for word in set(re.findall(r"[\w./-]+", re.sub(r"(?m)^\s*#.*", "", text))):
                name = word.rpartition("roles/")[2]
                if name in roles and name not in used:
                    used[name] = roles[name]
                    others = (
                        self.reading.workspace.text_of(p)
                        for p in roles[name]
                        if re.search("/(meta|tasks)/", p)
                    )
                    texts += (
                        other for other in others if re.search(r"dependencies:|_role:", other)
                    )
        return dict(sorted(used.items()))

    def role_files(self, *kinds: str) -> list[str]:
        paths = (path for paths in self._used_roles.values() for path in paths)
        return [path for path in paths if (match := _IN_ROLE.search(path)) and match[2] in kinds]

    def all_role_templates(self) -> list[str]:
        return [path for path in self._role_paths if "/templates/" in path]

    @cached_property
    def task_files(self) -> list[File]:
        paths = [*self.role_files("tasks", "handlers"), *self._below("tasks")]
        return [*self.plays, *self._open([path for path in paths if path.endswith(_YAML)])]

    @cached_property
    def tasks(self) -> list[Task]:
        """Those that may bear on a cluster's network."""
        roots = (self.parse(file) for file in self.task_files if file.mentions(*_SUBJECTS))
        tasks = (task for root in roots if root for task in tasks_in(root))
        return [
            t
            for t in tasks
            if t.module not in RUNNING or any(s in str(t.argument("cmd")) for s in _SUBJECTS)
        ]

    @cached_property
    def installed_files(self) -> list[File]:
        """The templates and files that a task names."""
        paths = [*self.role_files("templates", "files"), *self._below("templates", "files")]
        named = {
            word for file in self.task_files for word in re.findall(r"[\w.-]+", file.text.value)
        }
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

    def parse(self, file: File) -> Node | None:
        if file not in self._parsed:
            self._parsed[file] = parse_ansible_yaml(file, [])
        return self._parsed[file]

    @cached_property
    def _default_files(self) -> dict[str, list[File]]:
        return _by_key(
            self._open([p for p in self.role_files("defaults") if "/defaults/main" in p])
        )

    @cached_property
    def _vars_files(self) -> list[File]:
        """Those of the roles, and those that a play or a task names."""
        own = [path for path in self.role_files("vars") if "/vars/main" in path]
        loading = (
            file.text.value
            for file in self.task_files
            if file.mentions("vars_files", "include_vars")
        )
        names = {
            posixpath.basename(word)
            for text in loading
            for word in re.findall(r"[\w./-]+\.ya?ml", text)
        }
        side = side_folder(f"{self.root}/")
        named = [path for name in sorted(names) for path in self.reading.workspace.named(name)]
        loaded = [
            path
            for path in named
            if path.startswith(self.root)
            and side_folder(path) == side
            and not re.search("/(tasks|handlers|defaults|meta)/|_vars/", f"/{path}")
        ]
        return [file for file in self._open(sorted({*own, *loaded})) if file not in self.plays]

    @cached_property
    def _override_files(self) -> dict[str, list[File]]:
        setting = (
            f
            for f in self.task_files
            if f.mentions("vars:", "set_fact", "register:", "vars_prompt")
        )
        return _by_key([*self._vars_files, *setting])

    @cached_property
    def _vault(self) -> Node | None:
        sealed = (file for file in self._vars_files if file.text.value.startswith("$ANSIBLE_VAULT"))
        return next((Scalar.of(file.text[:14].as_hole()) for file in sealed), None)

    def default(self, name: str) -> Node | None:
        if name not in self._defaults:
            roots = map(self.parse, self._default_files.get(name, ()))
            self._defaults[name] = _agreed([root[name] for root in roots if root and name in root])
        return self._defaults[name]

    def override(self, name: str) -> Node | None:
        """A play's or a role's own value, which beats the inventory's."""
        if name not in self._overrides:
            roots = filter(None, map(self.parse, self._override_files.get(name, ())))
            found = [node for root in roots for node in _set_in(root, name)]
            self._overrides[name] = self._vault or _agreed(found)
        return self._overrides[name]


def _by_key(files: list[File]) -> dict[str, list[File]]:
    index: dict[str, list[File]] = {}
    for file in files:
        for key in {"".join(groups) for groups in _KEY.findall(file.text.value)}:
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
        is_prompted = any(prompt["name"].string == name for prompt in node["vars_prompt"])
        if (
            name in facts
            or re.search(rf"\b{name}=", facts.string)
            or node["register"].string == name
            or is_prompted
        ):
            yield Scalar.of(node.anchor.as_hole())


def _agreed(nodes: list[Node]) -> Node | None:
    values = {tuple((n.key and n.key.value, n.string) for n in node.walk()) for node in nodes}
    return Scalar.of(nodes[0].anchor.as_hole()) if len(values) > 1 else next(iter(nodes), None)
