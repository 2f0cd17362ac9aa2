"""Find inventories: single files, folders, and those that an ansible.cfg names."""

from __future__ import annotations

import posixpath
import re
from itertools import pairwise
from typing import NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.inventory import Inventory
from kubelint_net.expand.ansible import ini_inventory, yaml_inventory
from kubelint_net.expand.ansible.settings import setting
from kubelint_net.expand.ansible.vars_files import is_vault, parse_ansible_yaml
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.remembering import first_found
from kubelint_net.syntax.templates import has_template
from kubelint_net.workspace.workspace import Workspace

_INI_SECTION = Pattern(r"(?m)^[ \t]*\[[\w:.-]+\]")
_YAML_GROUP = Pattern(r"(?m)^[ \t]+(?:hosts|children):[ \t]*(?:\{.*|#.*|&\w+)?$")
_LEADERS = Pattern(r"master|control.?plane|(?:^|[-_])servers?$")
_OTHER_YAML = Pattern(r"(?m)^(?:apiVersion:|kind:|- )")
_OTHER_FOLDERS = Pattern(r"(?:^|/)(?:group_vars|host_vars|templates|tasks|defaults|meta)/")
_SKIPPED_IN_FOLDER = Pattern(
    r"(?:^|/)(?:\.|group_vars/|host_vars/|vars_plugins/)"
    r"|(?:~|\.(?:pyc|pyo|swp|bak|rpm|md|txt|rst|orig|cfg|retry))$"
    r"|(?:^|/)(?:credentials|artifacts)/|\.(?:creds|gpg)$"  # what a run leaves beside its inventory
)
_NUMBERED = Pattern(r"(?:^|/)\d+[-_][^/]*$")
_DYNAMIC = Pattern(r"\A#!|(?m:^plugin:)")
_SKETCH = Pattern(r"(?m)^[ \t]*(?:\{%|%\{|\$\{|<%|\{\{|\.\.\.)|^[^#;\n]*<[\w -]+>")


class Sources(NamedTuple):
    """The files of one inventory. `homes` are the folders whose group_vars lie beside them."""

    files: list[File]
    homes: list[str]
    # Whether an ansible.cfg or a command names it, so that it needs no other sign.
    is_named: bool = True
    # Those that are named whole, so that no other file in them is an inventory.
    folders: tuple[str, ...] = ()


def may_be_source(file: File) -> bool:
    is_plain = file.path == file.host and not file.is_template
    return is_plain and not _OTHER_FOLDERS.search(file.path)


def by_content(file: File, workspace: Workspace) -> Sources:
    """Numbered files in one folder are one inventory."""
    files = [file]
    if _NUMBERED.search(file.path):
        siblings = [f for f in _folder_files(file.folder, workspace) if _NUMBERED.search(f.path)]
        files = siblings if file in siblings else files
    return Sources(files, [file.folder], is_named=len(files) > 1)


def configured(config: File, workspace: Workspace) -> Sources | None:
    listed = setting(config, "inventory") or setting(config, "hostfile")
    paths = [posixpath.join(config.folder, each.strip()) for each in listed.split(",") if each]
    return at_paths(paths, workspace)


def at_paths(paths: list[str], workspace: Workspace) -> Sources | None:
    """None if they are not there, or are several inventories."""
    files: list[File] = []
    homes: list[str] = []
    for path in map(posixpath.normpath, paths):
        inside = _folder_files(path, workspace) if path != "." else []
        homes.append(path if inside else posixpath.dirname(path))
        files += inside or filter(None, [workspace.open(path)])
        # A folder of several environments, each with its own variables, is never meant as one.
        if any(re.search("./group_vars/", p[len(path) + 1 :]) for p in workspace.below(path)):
            return None
    folders = tuple(home for home in homes if home in map(posixpath.normpath, paths))
    return Sources(files, homes, folders=folders) if files and not _are_rivals(files) else None


def _are_rivals(files: list[File]) -> bool:
    """Files that each fill several of the same groups are chosen with `-i`."""
    filled = []
    for file in files if files[1:] else ():
        own = Inventory(file)
        parse_inventory(file, own, is_sure=True)
        filled.append({n for n, group in own.groups.items() if group.hosts} - {"all", "ungrouped"})
    leading = [names for names in filled if any(map(_LEADERS.search, names))]
    return any(len(one & other) > 1 for one, other in pairwise(leading))


def _folder_files(folder: str, workspace: Workspace) -> list[File]:
    paths = workspace.below(folder) if folder else []
    kept = (path for path in paths if not _SKIPPED_IN_FOLDER.search(path[len(folder) + 1 :]))
    return list(filter(None, map(workspace.open, kept)))


def parse_inventory(file: File, inventory: Inventory, *, is_sure: bool = False) -> bool:
    """Add a file's hosts and groups. False if it is no inventory, or one that must be run."""
    content = file.text.value
    if first_found(file.text, _DYNAMIC) or is_vault(file.text):
        inventory.complete = False
        return False
    if first_found(file.text, _INI_SECTION) or (
        is_sure and not re.search(r"(?m)^[\w-]+:\s*$", content)
    ):
        if not ini_inventory.looks_like_inventory(content):
            return False
        ini_inventory.read_ini(file.text, inventory)
        if _SKETCH.search(content):  # a template of an inventory, or a sketch of one
            inventory.problems.clear()
            inventory.undefined.clear()
            inventory.complete = False
        return True
    is_named = re.search("inventor|hosts", file.path)
    if file.name.endswith(".json") and not is_named:
        return False
    if first_found(file.text, _OTHER_YAML) or _OTHER_YAML.search(file.outline):
        return False
    if not (is_sure or _YAML_GROUP.search(file.outline)):
        return False
    root = parse_ansible_yaml(file, inventory.problems)
    if root is None:
        inventory.complete = False
        # Its keys still show whose groups it has, and so which variables to look at.
        keys = re.findall(r"(?m)^[ \t]*([\w-]+)", file.outline)
        for name in keys:
            inventory.group(name)
        has_top = "all" in keys or "children" in keys or any(map(_LEADERS.search, keys))
        is_meant = (is_named and has_top) or (is_sure and "hosts" in keys)
        return bool(is_meant and not has_template(file.text[:200]))
    if yaml_inventory.looks_like_inventory(root):
        yaml_inventory.read_yaml(root, inventory)
        return True
    return False
