"""Evaluate one Jinja expression. With no loops or powers, its work is bounded by its size."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, wraps
from typing import Any

from jinja2 import ChainableUndefined, StrictUndefined, TemplateError, Undefined, nodes
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

from kubelint_net.readers.installers.ansible.filters import FILTERS
from kubelint_net.readers.installers.ansible.values import MISSING, UNKNOWN, UnknownValueError

_LONGEST_EXPRESSION, _LONGEST_VALUE, _LARGEST_DATA = 1000, 20_000, 500_000
_JINJA_FILTERS = "first last int length count list lower upper trim string sort unique min max"
_JINJA_TESTS = "none string number mapping sequence in eq equalto ne true false"
_STRING_METHODS = frozenset(
    ("split", "rsplit", "lower", "upper", "strip", "startswith", "endswith")
)


class _Unknown(StrictUndefined):
    """Unlike an undefined value, it is there, so no default replaces it."""

    def __init__(self) -> None:
        super().__init__(exc=UnknownValueError)  # type: ignore[arg-type]


def _wrap(value: Any) -> Any:
    if value is UNKNOWN or _is_too_large(value):
        return _Unknown()
    return ChainableUndefined() if value is MISSING else value


def _is_too_large(value: Any) -> bool:
    """As it would be printed, since a few items that share one value take no room until then."""
    size, pending = 0, [value]
    while pending and size <= _LARGEST_DATA:
        item = pending.pop()
        size += len(item) if isinstance(item, str | list | tuple | dict) else 1
        if isinstance(item, list | tuple | dict):
            pending += item.items() if isinstance(item, dict) else item
    return size > _LARGEST_DATA


def _bounded(value: Any) -> Any:
    if isinstance(value, str | list) and len(value) > _LONGEST_VALUE:
        raise UnknownValueError
    return value


def _guarded(function: Callable[..., Any], *, takes_undefined: bool = False) -> Callable[..., Any]:
    refused = _Unknown if takes_undefined else Undefined

    @wraps(function)
    def guarded(*arguments: Any, **options: Any) -> Any:
        if any(isinstance(argument, refused) for argument in arguments) or _is_too_large(arguments):
            raise UnknownValueError
        return _bounded(_wrap(function(*arguments, **options)))

    return guarded


def _default(value: Any, fallback: Any = "", boolean: bool = False) -> Any:
    """The fallback may be unknown, as long as it is not needed."""
    if isinstance(value, _Unknown):
        raise UnknownValueError
    return fallback if isinstance(value, Undefined) or (boolean and not value) else value


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("+", "*", "%", "**"))

    def __init__(self) -> None:
        super().__init__(undefined=ChainableUndefined, optimized=False)
        own = {name: self.filters[name] for name in _JINJA_FILTERS.split()} | FILTERS
        self.filters = {
            f"{collection}{name}": _guarded(function)
            for name, function in own.items()
            for collection in ("", "ansible.builtin.", "ansible.utils.", "ansible.netcommon.")
        } | {"default": _default, "d": _default}
        known: dict[str, Any] = self.tests
        tests: dict[str, Any] = {name: _guarded(known[name]) for name in _JINJA_TESTS.split()}
        for name in ("defined", "undefined"):
            tests[name] = _guarded(known[name], takes_undefined=True)
        self.tests, self.globals = tests, {}

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, _Unknown) or isinstance(argument, Undefined):
            return _Unknown()
        if isinstance(obj, Mapping):
            return _wrap(obj.get(argument, MISSING))
        if isinstance(obj, list | str) and isinstance(argument, int | slice):
            is_inside = isinstance(argument, slice) or -len(obj) <= argument < len(obj)
            return _wrap(obj[argument] if is_inside else MISSING)
        if isinstance(obj, str) and argument in _STRING_METHODS:
            return getattr(obj, argument)
        return obj if isinstance(obj, Undefined) else _Unknown()

    def getattr(self, obj: Any, attribute: str) -> Any:
        return self.getitem(obj, attribute)

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        are_small = all(isinstance(each, int) and abs(each) < 2**32 for each in (left, right))
        if operator == "**" or not (operator == "+" or are_small):
            raise UnknownValueError
        return _bounded(super().call_binop(context, operator, left, right))


@cache
def _sandbox() -> _Sandbox:
    return _Sandbox()


@lru_cache(maxsize=2048)
def _compile(source: str) -> tuple[Callable[..., Any], set[str]] | None:
    if len(source) > _LONGEST_EXPRESSION:
        return None
    try:
        tree = nodes.Output([Parser(_sandbox(), source, state="variable").parse_expression()])
        expression = _sandbox().compile_expression(source, undefined_to_none=False)
    except (TemplateError, RecursionError, SyntaxError, ValueError):
        return None
    return expression, {name.name for name in tree.find_all(nodes.Name)}


def evaluate(source: str, resolve: Callable[[str], Any]) -> Any:
    """`resolve` gives a variable's value, MISSING or UNKNOWN. So does this."""
    compiled = _compile(source)
    if compiled is None:
        return UNKNOWN
    expression, names = compiled
    values = {name: resolve(name) for name in names}
    if (
        "~" in source
        and any(value is MISSING for value in values.values())
        and "default" not in source
    ):
        return UNKNOWN  # Jinja would join it as nothing, where Ansible fails
    try:
        result = _bounded(expression({name: _wrap(value) for name, value in values.items()}))
    except Exception:  # the file's expression may fail in any way that Python code can
        return UNKNOWN
    if isinstance(result, Undefined):
        return UNKNOWN if isinstance(result, _Unknown) else MISSING
    return result
