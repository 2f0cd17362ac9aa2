"""Dataclasses to the type checker, for the types that every run imports.

Importing `dataclasses` and generating real ones would take a fifth of a small run.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar, Self, TypeVar, cast, dataclass_transform

T = TypeVar("T")


class _Fresh:
    def __init__(self, make: Callable[[], object]) -> None:
        self.make = make


def field(*, default_factory: Callable[[], T]) -> T:
    return cast(T, _Fresh(default_factory))


class _Fields:
    _names: ClassVar[dict[str, None]] = {}
    _fresh: ClassVar[dict[str, Callable[[], object]]] = {}

    def __init_subclass__(cls) -> None:
        cls._names = cls._names | dict.fromkeys(cls.__annotations__)
        cls.__match_args__ = tuple(cls._names)  # type: ignore[attr-defined, misc]
        cls._fresh = cls._fresh | {k: v.make for k, v in vars(cls).items() if type(v) is _Fresh}

    def __init__(self, *values: object, **named: object) -> None:
        if len(values) > len(self._names) or not named.keys() <= self._names.keys():
            raise TypeError(f"{type(self).__name__} has only {', '.join(self._names)}")
        own = vars(self)
        for name, make in self._fresh.items():
            own[name] = make()
        if values:
            own.update(zip(self._names, values, strict=False))
        own.update(named)

    def changed(self, **fields: object) -> Self:
        return type(self)(**{k: v for k, v in vars(self).items() if k in self._names} | fields)


@dataclass_transform(eq_default=False, field_specifiers=(field,))
class Record(_Fields):
    """It equals only itself."""


@dataclass_transform(frozen_default=True, eq_default=False, kw_only_default=True)
class FrozenRecord(_Fields):
    """It equals only itself."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"
