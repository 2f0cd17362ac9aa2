"""Find policies/ and schemas/: inside the package when installed, beside it in a checkout."""

from __future__ import annotations

import os

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def _data_folder(name: str) -> str:
    packed = os.path.join(_PACKAGE, "data", name)
    return packed if os.path.isdir(packed) else os.path.join(os.path.dirname(_PACKAGE), name)


def read_data(folder: str, name: str) -> str:
    with open(os.path.join(_data_folder(folder), name), encoding="utf-8") as stream:
        return stream.read()
