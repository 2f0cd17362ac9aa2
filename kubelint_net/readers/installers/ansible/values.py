"""What an expression may come to, beside plain data."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

# A variable that nothing sets, and one that has a value which cannot be known.
MISSING, UNKNOWN = object(), object()


class UnknownValueError(Exception):
    pass


class LazyMapping(Mapping[str, Any]):
    """Works out only the values that are asked for."""

    def __init__(self, keys: Iterable[str], value_of: Callable[[str], Any]) -> None:
        self._keys = keys
        self._value_of = value_of

    def __getitem__(self, key: str) -> Any:
        value = self._value_of(key) if isinstance(key, str) else MISSING
        if value is MISSING:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(list(self._keys))


def as_boolean(value: object) -> bool:
    """Ansible's `bool`."""
    return str(value).lower() in ("true", "yes", "on", "1")
