"""What a root module and those that it calls share, in one environment."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.resource import Stack
from kubelint_net.evaluate.budget import Budget, ExhaustedError
from kubelint_net.evaluate.hcl.objects import HclError, UnknownError, failed
from kubelint_net.evaluate.values import Value
from kubelint_net.expand.disks import ROOT
from kubelint_net.expand.run import Run
from kubelint_net.expand.terraform.environments import Environment
from kubelint_net.expand.terraform.layout import ModuleLayout
from kubelint_net.expand.terraform.sources import Sources, load
from kubelint_net.model.paths import joined
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.limits import LimitError
from kubelint_net.syntax.text import Text

_STEPS_OF_A_BLOCK = 300


class Root:
    """Its budget grows with its files, and lasts while readers ask for arguments."""

    def __init__(self, folder: str, environment: Environment, run: Run) -> None:
        self.folder, self.environment, self.run = folder, environment, run
        self.layout = run.expansion.once(ModuleLayout)
        # Now, since which files there are must not depend on when a reader asks.
        self.set_outside = self.layout.set_outside
        self.stack = Stack()
        self.budget = Budget()
        self._sources: dict[str, Sources] = {}
        self._files: dict[File, File] = {}
        self._read: dict[str, File] = {}
        self._is_working = False

    def sources(self, folder: str) -> Sources:
        if folder not in self._sources:
            found = self._sources[folder] = load(self.layout.modules[folder], self.run)
            self.stack.is_whole &= found.is_whole
            self.budget.left += _STEPS_OF_A_BLOCK * len(found.blocks)
        return self._sources[folder]

    def with_origin(self, file: File) -> File:
        if file not in self._files:
            self._files[file] = copy(file)
            self._files[file].origin = self.run.origin(None, frozenset())
        return self._files[file]

    def guarded(self, place: Text, work: Callable[[], Value]) -> Value:
        """Whatever goes wrong makes one value unknown, and leaves half the budget to the others."""
        was_working, self._is_working = self._is_working, True
        try:
            with self.budget.nested() if was_working else self.budget.share():
                return work()
        except UnknownError as unknown:
            return unknown.gap
        except (HclError, LimitError) as error:
            return failed(place, error)
        except ExhaustedError as error:
            return gap(place, str(error))
        except RecursionError:
            return gap(place, "its references are nested too deep")
        finally:
            self._is_working = was_working

    def inside(self, path: Text) -> str:
        """A relative path starts at the root module."""
        return joined(f"{ROOT}/{self.folder}", path.value).removeprefix(f"{ROOT}/")

    def read(self, path: Text, *, is_template: bool = False) -> Text:
        if path.has_hole:
            raise UnknownError(path)
        if (file := self.run.expansion.workspace.open(self.inside(path))) is None:
            return gap(path, "it comes from a file that is not in the project")
        self._read[file.path] = file
        if is_template:
            self.run.expansion.superseded.add(file.path)
        return file.text

    def supersede_within(self, text: Text) -> None:
        """A file that is handed on whole is read where it lands, and not also where it is saved."""
        for path in {place.path for place in text.places} & self._read.keys():
            if self._read[path].text.value.strip() in text.value:
                self.run.expansion.superseded.add(path)
