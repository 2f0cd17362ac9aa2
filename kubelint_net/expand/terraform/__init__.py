"""Terraform and OpenTofu: the resources that a root module declares, and what they set going."""

from __future__ import annotations

import posixpath
from functools import partial
from typing import TYPE_CHECKING

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.shell.state import Call, Result, State
from kubelint_net.expand.disks import ROOT
from kubelint_net.expand.expansion import Expansion
from kubelint_net.expand.run import Run
from kubelint_net.expand.terraform.layout import Invocation, ModuleLayout
from kubelint_net.syntax.text import Text

if TYPE_CHECKING:
    from kubelint_net.expand.shell.process import Process

_TITLE = "Terraform"


def matters(file: File, expansion: Expansion) -> bool:
    return bool(expansion.once(ModuleLayout).roots_of(file.folder))


def expand(file: File, run: Run) -> None:
    """The root modules that the file is a part of. Each environment has a run of its own."""
    expansion = run.expansion
    layout = expansion.once(ModuleLayout)
    for root in layout.roots_of(file.folder):
        if root not in expansion.applied_roots:
            from kubelint_net.expand.terraform.applying import apply
            from kubelint_net.expand.terraform.environments import environments_of

            expansion.applied_roots.add(root)
            for environment in environments_of(root, layout):
                own = Run(environment.entry, expansion)
                own.carry_out(partial(apply, root, environment, own), _TITLE)


def start(call: Call, shell: State, process: Process) -> Result | None:
    """Note what a root module is given. It is evaluated when its own turn comes."""
    words, values = iter(call.words[1:]), {word.value for word in call.words}
    here = folder = call.words[0].standing_for(".")
    exported = (pair for pair in shell.environment().items() if pair[0].startswith("TF_VAR_"))
    environment = {name[7:]: value for name, value in exported if isinstance(value, Text)}
    variables, files = {}, []
    for word in words:
        flag, value = word.partition("=")
        if flag.value.replace("--", "-") not in ("-chdir", "-var", "-var-file"):
            continue
        value = value or next(words, word)
        if flag.value.endswith("chdir"):
            folder = value
        elif flag.value.endswith("var"):
            name, text = value.partition("=")
            variables[name.value] = name.as_hole() if text is None else text
        else:
            path = value.standing_for(posixpath.join(folder.value, value.value))
            found = process.find(path, shell)
            files.append((process.path(path, shell).path, found.text if found else None))
    root, started_in = (
        f"{process.path(each, shell).path}/".removeprefix(f"{ROOT}/").rstrip("/")
        for each in (folder, here)
    )
    if values & {"apply", "plan"}:
        invocation = Invocation(environment, variables, files, started_in, "apply" in values)
        process.context.expansion.invocations.setdefault(root, []).append(invocation)
    return None
