"""What the modules do that run a command, set a variable or give a cluster its objects."""

from __future__ import annotations

from collections.abc import Callable

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.values import Value, as_text, is_gap
from kubelint_net.expand.ansible import files, resources
from kubelint_net.expand.ansible.action import Action
from kubelint_net.expand.ansible.finding import candidates, find_files
from kubelint_net.expand.ansible.frames import Frame
from kubelint_net.expand.ansible.tasks import FREE_FORM, RUNNING, Task
from kubelint_net.expand.disks import Version
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.words import split_words

_MAY_MATTER = Pattern(r"\.sh\b|\bsed\b|>>")


def register(frame: Frame, task: Task) -> None:
    """A command's result stands at that command, so that whoever runs its output can tell."""
    if name := task.node["register"].string:
        place = (task.module in RUNNING and task.written(FREE_FORM)) or task.node["register"].span
        frame.set_fact(name, gap(place, f"a task sets `{name}` as it runs", name), place)


def is_idle(task: Task) -> bool:
    """Whether it is a command that only matters if it names a tool as it is written."""
    line = str(task.written(FREE_FORM) or "")
    may_matter = line.lstrip().startswith("{") or _MAY_MATTER.search(line)
    return task.module in ("command", "shell", "raw") and not may_matter


def _set_fact(action: Action) -> None:
    scope = action.frame.scope
    values = {name: (scope.value(node), node) for name, node in action.task.arguments.items()}
    for name, (value, node) in values.items():
        action.frame.set_fact(name, value, node.anchor)


def _include_vars(action: Action) -> None:
    frame, site = action.frame, action.frame.playing.site
    found: list[File] = []
    if name := action.text(FREE_FORM, "file"):
        found = find_files(frame, name.value, "vars")
        found = [] if found[1:] else found
    elif folder := action.text("dir"):
        workspace = frame.run.expansion.workspace
        below = map(workspace.below, candidates(frame, folder.value, "vars"))
        found = list(filter(None, map(workspace.open, next(filter(None, below), []))))
    if "name" not in action.task.arguments:
        frame.memory.included[:0] = [site.files.load(file.path) for file in found[::-1]]


def _command(action: Action) -> None:
    """Only `shell` and `raw` have a shell."""
    line, listed = action.text(FREE_FORM, "free_form"), action.value("argv")
    words = [as_text(each, action.place) for each in listed] if isinstance(listed, list) else []
    if not (line := line or (Text.terminated(words, " ") if words else None)):
        return
    if is_gap(line.strip()):
        action.frame.kind.tasks.append(line.standing_for(line.written))
    elif action.frame.playing.leads.names_tool(line) or _MAY_MATTER.search(line.value):
        if action.task.module == "command" and not line.find(r"\$\w"):
            action.start(words or split_words(line))
        else:
            action.run_script(line, [])


def _script(action: Action) -> None:
    line = action.text(FREE_FORM)
    name, *arguments = (split_words(line) if line else None) or [action.place]
    for file in find_files(action.frame, name.value, "files")[:1]:
        action.run_script(file.text, arguments, file)


def _objects(action: Action) -> None:
    """`kubernetes.core.k8s`, as the `kubectl apply` that it amounts to."""
    if action.is_absent or str(action.text("state")) == "patched":
        return
    path, own = action.text("src"), action.place.standing_for
    template = action.value("template")
    template = template.get("path") if isinstance(template, dict) else template
    made: list[Version] = []
    for name in template if isinstance(template, list) else filter(None, [template]):
        made += files.sources(action, as_text(name, action.place), renders=True)
    if (node := action.task.argument("definition", "resource_definition")) is not None:
        value = action.frame.scope.value(node)
        documents: list[Value] = value if isinstance(value, list) else [value]
        made += (Version(action.frame.scope.as_yaml(each, action.place)) for each in documents)
    for version in made:
        path = action.land_aside(version)
        action.start([own("kubectl"), own("apply"), own("-f"), path])
    if path and not made:
        action.start([own("kubectl"), own("apply"), own("-f"), path])


def _helm(action: Action) -> None:
    name, chart = action.text("name", "release_name"), action.text("chart_ref")
    if action.is_absent or str(action.text("release_state")) == "absent" or not (name and chart):
        return
    own = action.place.standing_for
    words = [own("helm"), own("install"), name, chart]
    listed, pairs = action.value("values_files"), action.value("set_values")
    for path in listed if isinstance(listed, list) else filter(None, [listed]):
        words += (own("-f"), as_text(path, action.place))
    if values := action.value("values", "release_values"):
        text = action.frame.scope.as_yaml(values, action.place)
        words += (own("-f"), action.land_aside(Version(text)))
    for pair in pairs if isinstance(pairs, list) else ():
        value = pair.get("value") if isinstance(pair, dict) else pair
        words += (own("--set"), as_text(value, action.place))
    action.start(words)


def _as_module(act: Callable[[Action], None]) -> Callable[[Frame, Task], None]:
    return lambda frame, task: act(Action(frame, task))


_ACTIONS = {
    "set_fact": _set_fact,
    "include_vars": _include_vars,
    **dict.fromkeys(("command", "shell", "raw"), _command),
    "script": _script,
    "k8s": _objects,
    "helm": _helm,
    **files.ACTIONS,
    **resources.ACTIONS,
}
MODULES = {name: _as_module(act) for name, act in _ACTIONS.items()}
