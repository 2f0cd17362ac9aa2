"""The commands that change the shell itself, and those that only print."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable

from kubelint_net.evaluate.shell import arguments
from kubelint_net.evaluate.shell.parameters import array_key
from kubelint_net.evaluate.shell.state import Call, Result, State
from kubelint_net.evaluate.shell.words import (
    Expander,
    arithmetic,
    expand_value,
    expand_words,
    split_fields,
    unescaped,
)
from kubelint_net.evaluate.values import Value, is_gap
from kubelint_net.model.branches import Branch
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.statements import Assignment
from kubelint_net.syntax.text import Text

DECLARING = frozenset(("export", "local", "declare", "typeset", "readonly"))
_KEYED = Pattern(r"\[(.*?)\]=")
_CONVERSION = Pattern(r"%(?:%|(-?\d{0,2})([sdibq]))")


def assigned(assignment: Assignment, shell: State) -> Value:
    """The value that its name gets."""
    name, place = assignment.name.value, assignment.name
    needs_old = assignment.appends or assignment.subscript is not None
    old = shell.get(name, place) if needs_old else None
    if assignment.items is None and assignment.subscript is None:
        value = expand_value(assignment.value, shell)
        is_added = assignment.appends and old is not None
        return Text.join((shell.text(name, place), value)) if is_added else value
    array: dict[str, Value]
    array = dict(old) if isinstance(old, dict) else {"0": old} if old else {}
    shell.budget.spend(characters=10 * len(array))
    entries = [(assignment.subscript, assignment.value)] if assignment.items is None else []
    for item in assignment.items or ():
        keyed = _KEYED.match(item.value)
        entries.append((item.group(keyed, 1), item[keyed.end() :]) if keyed else (None, item))
    for index, word in entries:
        if index is None:
            start = max((int(key) + 1 for key in array if key.isdigit()), default=0)
            array |= {str(i): each for i, each in enumerate(expand_words([word], shell), start)}
        elif (key := array_key(name, index, shell, Expander(shell))) is not None:
            value, before = expand_value(word, shell), array.get(key)
            is_added = assignment.appends and assignment.items is None
            array[key] = (
                Text.join((before, value)) if is_added and isinstance(before, Text) else value
            )
        else:
            return gap(place, f"an item of `{name}` is set whose index is not known")
    is_ordered = name not in shell.associative and all(map(str.isdigit, array))
    return {key: array[key] for key in sorted(array, key=int)} if is_ordered else array


def _split_options(words: list[Text], with_values: str = "") -> tuple[dict[str, Text], list[Text]]:
    options: dict[str, Text] = {}
    rest = words[1:]
    while rest and re.fullmatch(r"-\w+|--", rest[0].value):
        flag = rest.pop(0)
        options |= dict.fromkeys(flag.value[1:], flag)
        if flag.value[-1] in with_values and rest:
            options[flag.value[-1]] = rest.pop(0)
    return options, rest


def _declare(call: Call, shell: State) -> Result:
    verb = call.words[0].value
    options, words = _split_options(call.words)
    is_local = verb in ("local", "declare", "typeset") and "g" not in options
    put = shell.variables.define if is_local else shell.set
    names = [each.name.value for each in call.written.assignments]
    names += (word.partition("=")[0].value for word in words)
    shell.associative.update(names if "A" in options else ())
    shell.exported.update(names if verb == "export" or "x" in options else ())
    for assignment in call.written.assignments:
        value = assigned(assignment, shell)
        is_reference = "n" in options and isinstance(value, Text)
        put(
            assignment.name.value, shell.get(str(value), assignment.name) if is_reference else value
        )
    for name, given in (word.partition("=") for word in words):
        if given is None and not options.keys().isdisjoint("aA") and is_local:
            put(name.value, {})
        elif given is not None or verb == "local":
            put(name.value, name[:0] if given is None else given)
    return Result()


def _unset(call: Call, shell: State) -> Result:
    for word in _split_options(call.words)[1]:
        name, index = word.partition("[")
        shell.set(name.value, None if index is None else gap(word, "an item of it is removed"))
    return Result()


def _read(call: Call, shell: State) -> Result:
    options, names = _split_options(call.words, "adnNptu")
    line = shell.read_line() if options.keys().isdisjoint("dnNu") else None
    names = [options["a"]] if "a" in options else names or [call.words[0].standing_for("REPLY")]
    if line is None or is_gap(line):
        for name in names:
            asked = gap(name, f"`{name}` is read at run time", name.value, is_input=True)
            shell.set(name.value, line or asked)
        return Result(Branch(f"read {' '.join(map(str, names))}"))
    text = line.strip("\n")
    fields = split_fields(text, shell)
    if "a" in options:
        shell.set(names[0].value, {str(i): field for i, field in enumerate(fields)})
        return Result(line.value.endswith("\n"))
    for index, name in enumerate(names):
        value = fields[index] if index < len(fields) else name[:0]
        if index == len(names) - 1 and len(fields) > len(names):
            value = split_fields(text, shell, most=len(names))[-1]
        shell.set(name.value, value)
    return Result(line.value.endswith("\n"))


def _read_lines(call: Call, shell: State) -> Result:
    lines: list[Value] = []
    while line := shell.read_line():
        lines.append(line.strip("\n"))
        if is_gap(line):
            break
    for name in _split_options(call.words, "dnsu")[1]:
        known = {str(i): each for i, each in enumerate(lines)}
        shell.set(name.value, gap(name, "it is read at run time") if line is None else known)
    return Result()


def _let(call: Call, shell: State) -> Result:
    for word in call.words[1:]:
        arithmetic(word, shell)
    return Result()


def _cd(call: Call, shell: State) -> Result:
    place = call.words[-1] if call.words[1:] else call.words[0].standing_for("/~")
    old = shell.text("PWD", call.words[0])
    if place.value == "-" or call.words[0].value == "popd":
        shell.set("PWD", shell.text("OLDPWD", place))
    else:
        shell.set(
            "PWD", place.standing_for(posixpath.normpath(posixpath.join(old.value, place.value)))
        )
    shell.set("OLDPWD", old)
    return Result()


def _pwd(call: Call, shell: State) -> Result:
    return Result(True, Text.terminated([shell.text("PWD", call.words[0])], "\n"))


def _echo(call: Call, shell: State) -> Result:
    words, flags = call.words[1:], ""
    while words and re.fullmatch(r"-[neE]+", words[0].value):
        flags += words.pop(0).value
    line = Text.terminated(words, " ")[:-1] if words else call.words[0][:0]
    if "e" in flags and (cut := re.match(r"(?s)(?:[^\\]|\\[^c])*+(?=\\c)", line.value)):
        line, flags = line[: cut.end()], "en"  # nothing is printed after it
    line = unescaped(line) if "e" in flags else line
    return Result(True, line if "n" in flags else Text.terminated([line], "\n"))


def _printf(call: Call, shell: State) -> Result:
    options, words = _split_options(call.words, "v")
    if not words:
        return Result()
    template, values = unescaped(words[0]), words[:0:-1]

    def convert(match: re.Match[str]) -> Text:
        if not match[2]:
            return template.group(match)[:1]
        value = values.pop() if values else template[:0]
        if match[1] and not value.has_hole and len(value) < abs(int(match[1].lstrip("-") or 0)):
            filler = ("0" if match[1][0] == "0" else " ") * (abs(int(match[1])) - len(value))
            pieces = (value, value.standing_for(filler))
            return Text.join(pieces if match[1][0] == "-" else pieces[::-1])
        return unescaped(value) if match[2] == "b" else value

    rounds: list[Text] = []
    while not rounds or (values and re.search(r"%[^%]", template.value)):
        count = len(values)
        shell.budget.spend(characters=len(template))
        rounds.append(template.replace(_CONVERSION, convert))
        if count == len(values):
            break
    if "v" in options:
        shell.set(options["v"].value, Text.join(rounds))
    return Result(True, None if "v" in options else Text.join(rounds))


PRINTING = {"echo": _echo, "printf": _printf}
BUILTINS: dict[str, Callable[[Call, State], Result]] = {
    **dict.fromkeys(DECLARING, _declare),
    **dict.fromkeys(("true", ":", "trap", "umask", "shopt", "wait"), lambda *_: Result()),
    **dict.fromkeys(("cd", "pushd", "popd"), _cd),
    **dict.fromkeys(("mapfile", "readarray"), _read_lines),
    "false": lambda *_: Result(False),
    "unset": _unset,
    "set": arguments.set_options,
    "shift": arguments.shift,
    "read": _read,
    "getopts": arguments.getopts,
    "let": _let,
    "pwd": _pwd,
    **PRINTING,
}
