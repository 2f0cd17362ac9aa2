"""The modules that write or edit a file."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import partial

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.regex_syntax import Dialect, RegexError
from kubelint_net.evaluate.regexes import Match, Regex
from kubelint_net.evaluate.variants import assuming
from kubelint_net.expand.ansible.action import Action
from kubelint_net.expand.ansible.finding import candidates, find_files
from kubelint_net.expand.disks import ROOT, Path, Version
from kubelint_net.model.branches import Branch
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.text import Text

# A shorter template may be little more than a variable, and so hide what it holds.
_SHORT = 400
_TARGET = ("dest", "path", "destfile", "name")
# Files that come with the machine, and whose lines each mean something by themselves.
_LINE_BY_LINE = Pattern(r"/etc/(?:hosts$|cloud/)")


def sources(action: Action, name: Text, *, renders: bool, dest: str = "") -> Iterator[Version]:
    """The project's file that a task names, if it matters. Each of several is in a branch."""
    frame = action.frame
    for file in find_files(frame, name.value, "templates" if renders else "files"):
        guard = (Branch(name.written, file.name),) if name.has_hole else ()
        is_short = len(file.text) < _SHORT and "{{" in file.text.value
        if is_short or _matters(action, file, dest):
            with assuming(guard, frame.run.assumptions):
                yield _content(action, file, renders=renders)


def _matters(action: Action, file: File, dest: str) -> bool:
    run, leads = action.frame.run, action.frame.playing.leads
    return leads.is_of_interest(file) or run.expansion.names_tool(action.place.standing_for(dest))


def _content(action: Action, file: File, *, renders: bool) -> Version:
    disks = action.frame.run.disks
    saved = disks.find(Path(None, f"{ROOT}/{file.path}", file), by_name=False)
    text = saved[0].text
    return disks.edited(action.frame.scope.render(text) if renders else text, saved)


def _install(action: Action, *, renders: bool) -> None:
    frame, disks = action.frame, action.frame.run.disks
    source, dest = action.text("src"), action.text(*_TARGET)
    if not dest:
        return
    if not source:
        if content := action.value("content"):
            _land(action, dest.value, Version(frame.scope.as_yaml(content, action.place)))
        else:
            _touch(action)
        return
    name = posixpath.basename(source.value)
    is_folder = dest.value.endswith("/") or ("." in name and _is_folder(dest.value))
    target = posixpath.join(dest.value, name) if is_folder else dest.value
    if action.is_on("remote_src"):
        found = disks.find(action.path(source.value), by_name=False)
    elif source.value.startswith("/") and not source.value.startswith(f"{ROOT}/"):
        found = disks.find(Path(None, source.value, frame.file), by_name=False)
    else:
        found = []
        _install_folder(action, source.value, dest.value)
    for version in found or sources(action, source, renders=renders, dest=target):
        _land(action, target, version)
    if _LINE_BY_LINE.match(target) and not disks.find(action.path(target), by_name=False):
        _land(action, target, Version(gap(source, "its source is not in the project")))


def _touch(action: Action) -> None:
    path = action.text(*_TARGET)
    if path and _LINE_BY_LINE.match(path.value) and not action.is_absent:
        action.start([action.place.standing_for("touch"), path])


def _is_folder(path: str) -> bool:
    return bool(re.fullmatch(r"/(?:tmp|root|opt|etc|home/\w+)|~|.*/(?:manifests|system|bin)", path))


def _install_folder(action: Action, source: str, dest: str) -> None:
    workspace = action.frame.run.expansion.workspace
    folder = next(filter(workspace.below, candidates(action.frame, source, "files")), None)
    if folder and folder not in workspace:
        inside = posixpath.join(dest, posixpath.basename(source))
        for file in filter(None, map(workspace.open, workspace.below(folder))):
            if file.path == file.host and _matters(action, file, ""):
                target = posixpath.join(inside, file.path[len(folder) + 1 :])
                _land(action, target, _content(action, file, renders=False))


def _land(action: Action, path: str, content: Version) -> None:
    action.write(action.path(path), content)


def _edit(action: Action, change: Callable[[Action, Text], Text]) -> None:
    """A file that no task has written is the machine's, of which only new lines are known."""
    dest, disks = action.text(*_TARGET), action.frame.run.disks
    if not dest:
        return
    if _LINE_BY_LINE.match(dest.value):
        _edit_lines(action, dest)
        return
    place = action.path(dest.value)
    before = disks.find(place, by_name=False)
    text = before[0].text if before else action.place[:0]
    try:
        after = disks.edited(change(action, text), before)
    except RegexError:
        after = disks.edited(text, before, is_in_doubt=True)
    if before or (action.is_on("create") and after.text):
        action.write(place, after)


def _edit_lines(action: Action, dest: Text) -> None:
    """Each edit stands alone, so a playbook that resets the machines undoes none."""
    if not action.is_absent:
        if lines := action.text("line", "value", "block", "content", "replace"):
            _land(action, dest.value, Version(lines))
    elif pattern := action.text("regexp", "regex", "search_string", "line"):
        own = pattern.standing_for
        action.start([own("sed"), own("-i"), own(f"/{pattern}/d"), dest])


def _regex(action: Action, pattern: Text, flags: int = 0) -> Regex:
    return Regex(pattern.value, Dialect.PERL, action.frame.run.budget, flags)


def _filled(template: Text, subject: Text, match: Match) -> Text:
    """With Python's references to groups."""

    def piece(found: re.Match[str]) -> Text:
        if number := found[1] or found[2]:
            return match.of(subject, int(number))
        return template.group(found).standing_for({"n": "\n", "t": "\t"}.get(found[3], "\\"))

    return template.replace(r"\\(?:(\d\d?)|g<(\d\d?)>|([nt\\]))", piece)


def _replace(action: Action, text: Text) -> Text:
    pattern, by = action.text("regexp"), action.text("replace") or text[:0]
    if not pattern or action.task.argument("before", "after") is not None:
        raise RegexError
    return _regex(action, pattern, re.MULTILINE).substitute(text, partial(_filled, by, text))


def _last_match(action: Action, lines: list[Text], pattern: Text) -> tuple[int, Match] | None:
    regex = _regex(action, pattern)
    found = [(i, match) for i, line in enumerate(lines) if (match := regex.search(line.value))]
    return found[0 if action.is_on("firstmatch") else -1] if found else None


def _insertion(action: Action, lines: list[Text]) -> int:
    after, before = action.text("insertafter"), action.text("insertbefore")
    pattern = before or after
    if not pattern or pattern.value in ("BOF", "EOF"):
        return 0 if str(pattern) == "BOF" else len(lines)
    found = _last_match(action, lines, pattern)
    return found[0] + (not before) if found else len(lines)


def _lines(text: Text) -> list[Text]:
    return (text[:-1] if text.value.endswith("\n") else text).lines() if text else []


def _line(action: Action, text: Text) -> Text:
    lines, line = _lines(text), action.text("line", "value") or text[:0]
    pattern, literal = action.text("regexp", "regex"), action.text("search_string")
    pattern = pattern or (literal and literal.standing_for(re.escape(literal.value)))
    if action.is_absent:
        regex = _regex(action, pattern or line.standing_for(f"^{re.escape(line.value)}$"))
        lines = [each for each in lines if not regex.search(each.value)]
    elif pattern and (found := _last_match(action, lines, pattern)):
        index, match = found
        lines[index] = _filled(line, lines[index], match) if action.is_on("backrefs") else line
    elif not action.is_on("backrefs") and all(each.value != line.value for each in lines):
        lines.insert(_insertion(action, lines), line)
    return Text.terminated(lines, "\n") if lines else text[:0]


def _block(action: Action, text: Text) -> Text:
    lines, block = _lines(text), action.text("block", "content")
    marker = action.text("marker") or action.place.standing_for("# {mark} ANSIBLE MANAGED BLOCK")
    ends = [marker.standing_for(marker.value.replace("{mark}", m)) for m in ("BEGIN", "END")]
    new = [ends[0], *_lines(block), ends[1]] if block and not action.is_absent else []
    values = [line.value for line in lines]
    if all(end.value in values for end in ends):
        lines[values.index(ends[0].value) : values.index(ends[1].value) + 1] = new
    else:
        index = _insertion(action, lines)
        lines[index:index] = new
    return Text.terminated(lines, "\n") if lines else text[:0]


ACTIONS: dict[str, Callable[[Action], None]] = {
    "template": partial(_install, renders=True),
    "copy": partial(_install, renders=False),
    "file": _touch,
    "lineinfile": partial(_edit, change=_line),
    "blockinfile": partial(_edit, change=_block),
    "replace": partial(_edit, change=_replace),
}
