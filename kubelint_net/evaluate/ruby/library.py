"""The functions and modules that Ruby comes with. They read only the project, and write nothing."""

from __future__ import annotations

import posixpath
from collections.abc import Callable

from kubelint_net.evaluate.ruby import collections, strings
from kubelint_net.evaluate.ruby.addresses import IPAddr
from kubelint_net.evaluate.ruby.assignments import or_else
from kubelint_net.evaluate.ruby.literals import spread
from kubelint_net.evaluate.ruby.objects import Call, Module, Object, as_key, is_unset, negation
from kubelint_net.evaluate.values import from_tree, is_gap
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.gaps import gap, lost_to
from kubelint_net.syntax.templates import has_template
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.yaml import yaml_of


def _path(call: Call, written: Object, folder: str = "") -> str:
    text = call.text(written)
    if text.has_hole or text.value.startswith("~"):
        raise ValueError("the path is not known")
    return posixpath.normpath(posixpath.join(call.ruby.host.folder, folder, text.value))


def _expand_path(call: Call) -> Text:
    folder = _path(call, call.arguments[1]) if call.arguments[1:] else ""
    return call.place.standing_for(_path(call, call.first, folder))


def _read(call: Call) -> Text:
    text = call.ruby.host.read(_path(call, call.first))
    return (
        gap(call.place, "it comes from a file that is not in the project") if text is None else text
    )


def _open(call: Call) -> Object:
    """An open file is taken for its text."""
    return call.unknown() if call.block or str(call.argument(1, "r")) != "r" else _read(call)


def _lines(call: Call) -> Object:
    text = _read(call)
    return (
        text if is_gap(text) else collections.send(strings.lines(text), call._replace(name="each"))
    )


def _exists(call: Call) -> Object:
    """A file of settings that the project lacks is a user's own, and its absence the default."""
    path = _path(call, call.first)
    if call.ruby.host.read(path) is not None:
        return True
    return gap(call.place, "the file is not in the project", is_input=True)


def _data(text: Text) -> Object:
    """JSON is YAML too."""
    try:
        return text if is_gap(text) else from_tree(yaml_of(text))
    except MalformedError as error:
        is_template = has_template(text) or text.has_hole
        return gap(text, "its file is a template") if is_template else lost_to(error.problem, text)


def _load(call: Call) -> Object:
    ruby, is_relative = call.ruby, call.name == "require_relative"
    path = _path(call, call.first, posixpath.dirname(ruby.frame.path) if is_relative else "")
    if call.name != "load":
        path = f"{path.removesuffix('.rb')}.rb"
        if path in ruby.required:
            return False
        ruby.required.add(path)
    if program := ruby.host.load(path):
        ruby.run(program, path)
    return True


def _variable(call: Call) -> Object:
    ruby, name = call.ruby, as_key(call.first)
    own = ruby.environment.get(name)
    return ruby.flow.settled(
        ruby.host.variable(name, call.place) if own is None else own, call.place
    )


def _set_variable(call: Call) -> None:
    environment = call.ruby.flow.changing(call.ruby.environment, is_scope=True)
    environment[as_key(call.first)] = call.arguments[1]


def _fetch_variable(call: Call) -> Object:
    value = _variable(call)
    if not is_unset(value) and isinstance(unused := call.argument(1), Text) and not is_gap(value):
        call.ruby.host.pass_over(unused)
    return or_else(value, lambda: call.give() if call.block else call.argument(1, value), call.ruby)


def _new_list(call: Call) -> Object:
    indices = spread(range(call.argument(0, 0)), call.ruby)
    return [call.give(index) if call.block else call.argument(1) for index in indices]


def constants() -> dict[str, Object]:
    data = Module(
        {
            **dict.fromkeys(("load_file", "safe_load_file"), lambda call: _data(_read(call))),
            **dict.fromkeys(("load", "safe_load", "parse"), lambda call: _data(call.first)),
        }
    )
    files = Module(
        {
            **dict.fromkeys(("exist?", "exists?", "file?", "readable?"), _exists),
            **dict.fromkeys(("expand_path", "absolute_path", "realpath"), _expand_path),
            **dict.fromkeys(("readlines", "foreach"), _lines),
            "read": _read,
            "open": _open,
            "join": lambda call: Text.terminated(map(call.text, call.arguments), "/")[:-1],
            "dirname": lambda call: call.place.standing_for(
                posixpath.dirname(call.first.value) or "."
            ),
            "basename": lambda call: call.first.split("/")[-1],
        }
    )
    environment = Module(
        {
            **dict.fromkeys(
                ("key?", "has_key?", "include?"), lambda call: negation(negation(_variable(call)))
            ),
            "[]": _variable,
            "[]=": _set_variable,
            "fetch": _fetch_variable,
        }
    )
    return {
        "YAML": data,
        "JSON": data,
        "File": files,
        "IO": files,
        "ENV": environment,
        "Dir": Module({"pwd": lambda call: call.place.standing_for(call.ruby.host.folder)}),
        "IPAddr": Module({"new": lambda call: IPAddr(call.first)}),
        "Array": Module({"new": _new_list}),
        "Hash": Module(
            {"new": lambda call: call.unknown() if call.arguments or call.block else {}}
        ),
    }


FUNCTIONS: dict[str, Callable[[Call], Object]] = {
    **dict.fromkeys(("require", "require_relative", "load"), _load),
    **dict.fromkeys(
        ("format", "sprintf"), lambda call: strings.formatted(call.first, call.arguments[1:], call)
    ),
    **dict.fromkeys(("lambda", "proc"), lambda call: call.block),
    "__FILE__": lambda call: call.place.standing_for(call.ruby.frame.path),
    "__dir__": lambda call: call.place.standing_for(posixpath.dirname(call.ruby.frame.path)),
    "block_given?": lambda call: call.ruby.frame.block is not None,
    "Integer": lambda call: int(str(call.first)),
    "String": lambda call: call.text(call.first),
    "Array": lambda call: spread(call.first, call.ruby),
}
