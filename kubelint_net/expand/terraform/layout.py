"""Which folders are root modules, and which of those are worth parsing. Nothing is parsed here."""

from __future__ import annotations

import posixpath
import re
from functools import cached_property
from typing import NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.formats import Format, format_of
from kubelint_net.expand.entries import names_in
from kubelint_net.expand.expansion import Expansion
from kubelint_net.model.paths import joined
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.realms import side_folder
from kubelint_net.model.sorting import grouped
from kubelint_net.syntax.remembering import all_found, remembered
from kubelint_net.syntax.text import Text

_LOCAL_SOURCE = r'(?<![\w-])source[ \t]*=[ \t]*"(\.[^"\n]*)"'
# Machines that nothing here sets up may still be the nodes of a cluster beside it.
_SIGNS = Pattern(r"k8s|[Kk]ubernetes|kubectl|helm_release|control[-_]?plane")
_SET_OUTSIDE = r"""\bTF_VAR_(\w+)["']?\s*[:=]|-var[ =]+["']?([\w-]+)="""
_CALLERS = Format.DATA | Format.SCRIPT | Format.MAKEFILE | Format.PLAIN
_CI = Pattern(r"(?:^|/)(?:\.github/workflows/|\.gitlab-ci|\.circleci/|\.envrc|Jenkinsfile)")
_ASSIGNED = r"(?m)^\s*([\w-]+)\s*="


class Invocation(NamedTuple):
    """What a script gives a run. Each of `files` has its name, and its text if it is found.

    Unless it `applies`, it only plans.
    """

    environment: dict[str, Text]
    variables: dict[str, Text]
    files: list[tuple[str, Text | None]]
    started_in: str
    applies: bool


class ModuleLayout:
    def __init__(self, expansion: Expansion) -> None:
        self.expansion = expansion
        saved = (file for file in expansion.files if file.path == file.host)
        own = {file.path: file for file in saved if file.path.endswith((".tf", ".tofu"))}
        # OpenTofu reads a .tofu file instead of the .tf file of the same name.
        kept = (own[path] for path in sorted(own) if f"{path.removesuffix('.tf')}.tofu" not in own)
        self.modules = grouped(kept, lambda file: file.folder)
        self._calls = {folder: self._called_from(folder) for folder in self.modules}
        self._roots: dict[str, list[str]] = {}
        leading = set(filter(self._leads_to_a_tool, self.modules))
        # A module that only its examples call is also used with its own defaults.
        calls = ((caller, each) for caller, called in self._calls.items() for each in called)
        called = {b for a, b in calls if side_folder(f"{a}/") in ("", side_folder(f"{b}/"))}
        for root in sorted(self.modules.keys() - called):
            folders = self._reached_from(root)
            for folder in folders if leading & folders else ():
                self._roots.setdefault(folder, []).append(root)

    def roots_of(self, folder: str) -> list[str]:
        return self._roots.get(folder, [])

    def _called_from(self, folder: str) -> set[str]:
        sources = (s for file in self.modules[folder] for s in all_found(file.text, _LOCAL_SOURCE))
        return ({joined(folder, source) for source in sources} & self.modules.keys()) - {folder}

    def _reached_from(self, root: str) -> set[str]:
        reached, pending = {root}, [root]
        for folder in pending:
            pending += self._calls[folder] - reached
            reached |= self._calls[folder]
        return reached

    def _leads_to_a_tool(self, folder: str) -> bool:
        """By its own text, or that of a file that it names."""
        files, workspace = self.modules[folder], self.expansion.workspace
        if any(_SIGNS.search(f.text.value) or self.expansion.names_tool(f.text) for f in files):
            return True
        names = {name for file in files for name in names_in(file.text) if "." in name}
        paths = (path for name in names for path in workspace.named(name))
        named = list(filter(None, map(workspace.open, paths)))
        if any(self.expansion.names_tool(f.text) for f in named):
            return True
        # Any of these texts may be the content of a file that it writes.
        writes = any(f.mentions('"local_file"', '"local_sensitive_file"') for f in files)
        written = (File("content.yaml", f.text) for f in (*files, *named))
        return writes and any(map(self.expansion.is_wanted, written))

    @cached_property
    def variable_files(self) -> dict[str | None, list[File]]:
        """By the nearest module at or above each. Those that have none are under None."""
        workspace = self.expansion.workspace
        paths = (p for p in workspace.paths if re.search(r"\.tfvars(?:\.json)?(?:\.\w+)?$", p))
        saved = (file for file in map(workspace.open, paths) if file and file.path == file.host)
        return grouped(saved, self._module_above)

    def _module_above(self, file: File) -> str | None:
        folder = file.folder
        while folder and folder not in self.modules:
            folder = posixpath.dirname(folder)
        return folder if folder in self.modules else None

    @cached_property
    def set_outside(self) -> set[str]:
        """The variables that CI, a script or Terragrunt may set, so that no default is sure."""
        workspace = self.expansion.workspace
        found = self.expansion.search(
            lambda f: _given_in(f.text) if format_of(f) in _CALLERS else ()
        )
        names = set().union(*found.values())
        for file in filter(None, map(workspace.open, filter(_CI.search, workspace.paths))):
            names |= _given_in(file.text)
        for file in filter(None, map(workspace.open, workspace.named("terragrunt.hcl"))):
            names |= all_found(file.text, _ASSIGNED)
        return names


@remembered
def _given_in(text: Text) -> frozenset[str]:
    lines = text.value.split("\n") if "TF_VAR_" in text.value or "-var" in text.value else ()
    code = "\n".join(line for line in lines if not line.lstrip(" \t").startswith("#"))
    return frozenset(map("".join, re.findall(_SET_OUTSIDE, code)))
