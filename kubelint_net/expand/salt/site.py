"""Where a project keeps its states, its pillars and its rosters."""

from __future__ import annotations

import posixpath
import re

from kubelint_net.artifacts.file import File
from kubelint_net.model.paths import is_below, shared_depth, upwards
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.realms import side_folder
from kubelint_net.workspace.workspace import Workspace

_IN_PILLAR = Pattern(r"(?:^|/)[^/]*pillars?/")
_ROOT_NAMES = ("salt", "states", "formulas")
_COMMENT = Pattern(r"(?m)(\{#(?s:.*?)(?:#\}|\Z)|^[ \t]*#.*)")


class Site:
    """The nearest folder that holds states and pillars, or else the whole project."""

    def __init__(self, file: File, workspace: Workspace) -> None:
        self._workspace = workspace
        self._side = side_folder(file.path)
        tops = [path for path in workspace.named("top.sls") if side_folder(path) == self._side]
        pillar_tops = [path for path in tops if _IN_PILLAR.search(path)]
        homes = {path[: found.start()] for path in tops if (found := _IN_PILLAR.search(path))}

        def home_of(path: str) -> str:
            above = upwards(posixpath.dirname(path))
            return next((f for f in above if any(is_below(f"{h}/", f) for h in homes)), "")

        self.folder = home_of(file.path)
        self._paths = [p for p in workspace.below(self.folder) if side_folder(p) == self._side]
        self.states = [p for p in self._paths if p.endswith(".sls") and home_of(p) == self.folder]
        self.pillar_tops = self._opened([p for p in pillar_tops if is_below(p, self.folder)])
        self.tops = self._opened([p for p in tops if p in self.states and p not in pillar_tops])
        self.rosters = self._opened(
            [p for p in self._paths if re.search(r"(?:^|/)roster(?:\.ya?ml|\.d/[^/]+)?$", p)]
        )

    def _opened(self, paths: list[str]) -> list[File]:
        return [file for file in map(self._workspace.open, paths) if file]

    def state_files(self) -> list[File]:
        wanted = (p for p in self.states if not _IN_PILLAR.search(p))
        return self._opened([path for path in wanted if posixpath.basename(path) != "top.sls"])

    def retired(self) -> list[File]:
        """The files that only states which are commented out would install."""
        live: set[File | None] = set()
        dead: set[File | None] = set()
        for file in self.state_files():
            for index, piece in enumerate(_COMMENT.split(file.text.value)):
                names = re.findall(r"salt://[\w./-]+", piece)
                (dead if index % 2 else live).update(self.find(n, file.path) for n in names)
        return list(filter(None, dead - live))

    def find(self, name: str, near: str) -> File | None:
        """The master's settings say where its roots are, so any folder is taken for one."""
        name = name.removeprefix("salt://").partition("?")[0]
        if name.startswith(("./", "../")):
            return self._workspace.open(posixpath.normpath(f"{posixpath.dirname(near)}/{name}"))
        name = posixpath.normpath(name).lstrip("/")
        named = self._workspace.named(posixpath.basename(name), self.folder)
        is_pillar = bool(_IN_PILLAR.search(near))
        paths = [
            path
            for path in named
            if f"/{path}".endswith(f"/{name}") and bool(_IN_PILLAR.search(path)) == is_pillar
        ]
        own = posixpath.join(self.root_of(near), name)
        best = max(paths, key=lambda p: (p == own, shared_depth(near, p), -len(p)), default="")
        return self._workspace.open(best)

    def below(self, name: str, near: str) -> dict[str, File]:
        """The files of a folder, by their paths in it."""
        folder = posixpath.join(self.root_of(near), name.removeprefix("salt://")).strip("/")
        files = self._opened(self._workspace.below(folder)) if folder else []
        return {file.path[len(folder) + 1 :]: file for file in files}

    def sls(self, name: str, near: str) -> File | None:
        """`a.b`, or `.b` beside the file that names it."""
        path = name.lstrip(".").replace(".", "/")
        if dots := len(name) - len(name.lstrip(".")):
            path = "./" + "../" * (dots - 1) + path
        return self.find(f"{path}.sls", near) or self.find(f"{path}/init.sls", near)

    def root_of(self, path: str) -> str:
        for folder in upwards(posixpath.dirname(path)):
            has_top = posixpath.join(folder, "top.sls") in self._workspace
            if has_top or folder == self.folder or posixpath.basename(folder) in _ROOT_NAMES:
                return folder
        return ""
