"""Puzzles in the model language."""

from __future__ import annotations

import os

from ._native import InputError
from ._puzzle import Puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TEXT_FILE = "<model>"
# A map of more characters goes as a file of data, which may be far larger than a model's text.
_LONGEST_LITERAL = 10_000


def model(source: str | os.PathLike[str], /, **params: object) -> Puzzle:
    """A puzzle from a `.moves` file, or from its text, which has a line break in it.

    Each keyword replaces a `param`. It is a whole number, a bool, a string, or a list, tuple, set or array of
    those. A `pathlib.Path` stands for its file's lines.
    """
    if isinstance(source, str) and "\n" in source:
        file, files = TEXT_FILE, {TEXT_FILE: source}
    else:
        file, files = os.fsdecode(source), {}
        if "{" in file and "state " in file:
            raise InputError("the text of a model needs a line break, or it is taken for a file's name")
    settings = []
    for name, value in params.items():
        if not name.isidentifier():
            raise InputError(f"{name!r} is not the name of a parameter")
        if isinstance(value, os.PathLike):
            settings.append(f"--set={name}=@{os.fsdecode(value)}")
        elif isinstance(value, list) and _is_large_map(value):
            files[f"<{name}=>"] = "\n".join(value)
            settings.append(f"--set={name}=@<{name}=>")
        else:
            settings.append(f"--set={name}={literal(value, name)}")
    return Puzzle(f"model {file}", ["model", *settings, "--", file], files)


def _is_large_map(rows: list[Any]) -> bool:
    are_lines = all(isinstance(row, str) and row.isprintable() and row.strip() for row in rows)
    return are_lines and sum(map(len, rows)) > _LONGEST_LITERAL


def literal(value: Any, name: str) -> str:
    """A value as the model language writes it."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return str(int(value))
    if isinstance(value, str):
        if "\n" in value or "\r" in value:
            raise InputError(f"{name}: a string cannot hold a line break; give a list of lines")
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    if not isinstance(value, list | range | tuple | set | frozenset):
        raise InputError(f"{name}: a model has whole numbers, bools, strings and lists, but not {value!r}")
    items = [literal(item, name) for item in value]
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(items)) + "}"
    return f"({', '.join(items)})" if isinstance(value, tuple) and len(items) > 1 else f"[{', '.join(items)}]"
