"""Python's arguments as words of a command line."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

_LIMITS = ("time_limit", "memory", "threads", "method", "progress")


def checked_keywords(limits: Mapping[str, Any], *others: str) -> dict[str, Any]:
    """Any other keyword would reach the command as a flag, and could change what the result means."""
    for name in limits:
        if name not in _LIMITS + others:
            raise TypeError(f"unexpected keyword argument {name!r}; the limits are {', '.join(_LIMITS)}")
    return {**limits}


def flags(options: dict[str, Any]) -> list[str]:
    words = []
    for name, value in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        if value is True:
            words.append(flag)
        elif name == "memory" and value is not None and not isinstance(value, str):
            words.append(f"{flag}={value}B")
        elif isinstance(value, dict):
            words += [f"{flag}={key}={word(item)}" for key, item in value.items()]
        elif isinstance(value, list) and all(isinstance(item, list | tuple) for item in value):
            words += [f"{flag}={word(item)}" for item in value]
        elif value is not None and value is not False:
            words.append(f"{flag}={word(value)}")
    return words


def word(value: Any) -> str:
    if isinstance(value, os.PathLike | bytes):
        return os.fsdecode(value)
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, list | tuple | range):
        return str(value)
    # The rows of a board have slashes between.
    return ("/" if any(isinstance(item, list | tuple | range) for item in value) else ",").join(
        map(word, value)
    )
