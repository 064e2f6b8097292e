"""Puzzles that run at native speed. Each call becomes a command line, and its JSON becomes a result."""

from __future__ import annotations

from . import _native
from ._arguments import checked_keywords, flags, word
from ._progress import Observer, Progress
from ._result import Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any, Literal, TypedDict

    from typing_extensions import Unpack

    class Limits(TypedDict, total=False):
        time_limit: float | None
        memory: int | str | None
        threads: int | None
        method: Literal["auto", "bfs", "bidirectional", "astar", "idastar"] | None
        progress: bool | Callable[[Progress], object]

    File = str | os.PathLike[str]

_MOVES_FILE = "<moves>"


class Puzzle:
    """A puzzle from `model`, `permutations`, `grid`, `graph` or `puzzle`.

    Each search releases the GIL, stops at Ctrl-C, and takes these limits:

    - `time_limit`: in seconds.
    - `memory`: bytes, or text such as `"2G"`. The default is 80% of what is free.
    - `threads`: one for each core by default. It never changes an answer.
    - `method`: `"auto"`, `"bfs"`, `"bidirectional"`, `"astar"` or `"idastar"`.
    - `progress`: `True` for a bar on standard error, or a function that takes a `Progress`.

    A search that reaches a limit has the status `"stopped"`. Bad input raises `InputError`.
    """

    # A pattern for a state in the command's `reason`, and its replacement. The default matches no reason.
    _PLACE, _OWN_PLACE = "^$", ""

    def __init__(
        self,
        description: str,
        arguments: list[str],
        files: dict[str, str] | None = None,
        arrays: _native.Grid | _native.Graph | None = None,
    ) -> None:
        self._description, self._arguments = description, arguments
        self._files, self._arrays = files or {}, arrays

    def __repr__(self) -> str:
        return f"<fewest {self._description}>"

    def solve(
        self,
        *,
        count: bool = False,
        list: int | None = None,
        spill: File | None = None,
        table: File | None = None,
        **limits: Unpack[Limits],
    ) -> Result:
        """Finds the cheapest way from the start to a goal.

        With `count` it also counts the cheapest `solutions`, and with `list` it lists that many of them.
        `spill` keeps the search in a folder, from which it can resume. `table` is a file from `save_table`.
        """
        options = {"count": count, "list": list, "spill": spill, "table": table}
        return self._run("solve", options | checked_keywords(limits))[0]

    def census(self, *, spill: File | None = None, **limits: Unpack[Limits]) -> Result:
        """Counts the states at each cost from the start, in `layers`."""
        return self._run("census", {"spill": spill} | checked_keywords(limits))[0]

    def analyse(self, **limits: Unpack[Limits]) -> Result:
        """Visits every state, and finds the `dead_ends`, the `first_trap` and the `hardest` state."""
        return self._run("analyse", checked_keywords(limits))[0]

    analyze = analyse

    def check(self, moves: str | Iterable[Any], **limits: Unpack[Limits]) -> Result:
        """Replays a list of moves, or text as for `fewest check`. The status is `"valid"` or `"invalid"`."""
        import json

        if isinstance(moves, str):
            return self._run("check", {"moves": moves} | checked_keywords(limits))[0]
        saved = json.dumps({"moves": self._names_of([*moves])})
        return self._run(
            "check", {"moves_file": _MOVES_FILE} | checked_keywords(limits), {_MOVES_FILE: saved}
        )[0]

    def save_table(self, file: File, **limits: Unpack[Limits]) -> Result:
        """Saves the way from every state to a goal, for `solve(table=file)`."""
        return self._run("table", {"output": file} | checked_keywords(limits))[0]

    def each(self, verb: Literal["solve", "census", "analyse"] = "solve", **options: Any) -> list[Result]:
        """The result for each level or query of a collection. A bad one has the status `"error"`."""
        return self._run(verb, checked_keywords(options, "count", "list", "levels", "level"), only_one=False)

    def _distances(self, limits: Limits) -> bytearray:
        """A double for each cell or vertex."""
        call, observer = self._call("census", checked_keywords(limits))
        with observer:
            return call.distances(observer)

    def _names_of(self, moves: list[Any]) -> list[str]:
        """The command's names for the caller's moves."""
        return [str(move) for move in moves]

    def _moves_of(self, names: list[str]) -> list[Any]:
        return names

    def _path_of(self, names: list[str]) -> list[Any] | None:
        """The states along some moves, if that needs no replay by the rules."""
        return None

    def _translate(self, keys: dict[str, Any]) -> dict[str, Any]:
        """The command's JSON in the caller's terms."""
        import re

        keys = dict(keys)
        for key in ("moves", "first_trap"):
            if isinstance(keys.get(key), list):
                keys[key] = self._moves_of(keys[key])
        if keys.get("hardest"):
            keys["hardest"] = {**keys["hardest"], "moves": self._moves_of(keys["hardest"]["moves"])}
        if "list" in keys:
            keys["list"] = [self._moves_of(names) for names in keys["list"]]
        if "layers" in keys:
            keys["layer_costs"] = [layer["cost"] for layer in keys["layers"]]
            keys["layers"] = [layer["states"] for layer in keys["layers"]]
        if keys.get("solutions"):
            from decimal import Decimal  # `int` alone refuses text of over 4,300 digits.

            keys["solutions"] = int(Decimal(keys["solutions"]))
        if self._arrays:
            keys.pop("read", None)
        if keys["status"] == "invalid" and (place := re.search(self._PLACE, keys["reason"])):
            keys["reason"] = keys["reason"].replace(place[0], place.expand(self._OWN_PLACE), 1)
        return keys

    def _call(
        self, verb: str, options: dict[str, Any], files: dict[str, str] | None = None
    ) -> tuple[_native.Call, Observer]:
        options = dict(options)
        observer = Observer(options.pop("progress", False))
        name, *rest = self._arguments
        arguments = [verb, name, *flags(options), *rest]
        return _native.Call(arguments, [*{**self._files, **(files or {})}.items()], self._arrays), observer

    def _run(
        self, verb: str, options: dict[str, Any], files: dict[str, str] | None = None, only_one: bool = True
    ) -> list[Result]:
        call, observer = self._call(verb, options, files)
        with observer:
            replies = call.results(only_one, observer)
        return [self._result(call, instance, *reply) for instance, reply in enumerate(replies)]

    def _result(self, call: _native.Call, instance: int, text: str, sketch: _native.Sketch | None) -> Result:
        import json

        keys = json.loads(text)
        names: list[str] = keys.get("moves") or (keys.get("hardest") or {}).get("moves") or []

        def trace() -> list[Any]:
            return self._path_of(names) or json.loads(call.states(instance, "\n".join(names), Observer()))

        def draw(kind: str) -> bytes:
            return call.picture(instance, kind, sketch, "\n".join(names), Observer())

        has_picture = sketch is not None or keys["status"] in ("valid", "invalid")
        result = self._translate(keys)
        if result.get("moves") is names:
            result["moves"] = names.copy()
        return Result(result, trace if keys["status"] == "solved" else None, draw if has_picture else None)


def puzzle(name: str, *arguments: object, **options: object) -> Puzzle:
    """Any puzzle of the command line, such as `puzzle("sokoban", "levels.sok", level=3, metric="pushes")`.

    An option that is `True` is a flag, and one that is `None` or `False` is left out. A list or tuple is
    joined by commas, and a list of those repeats the option. Write `from_` for `--from`.
    """
    words = [name, *flags(options), "--", *map(word, arguments)]
    return Puzzle(" ".join(part for part in words if part != "--"), words)


def distinct_names(values: Sequence[object]) -> list[str]:
    """Each value as text, or else its place if the texts could not be told apart on lines of their own."""
    names = [str(value) for value in values]
    are_plain = all(name and name.isprintable() and name == name.strip() for name in names)
    return names if are_plain and len(set(names)) == len(names) else [*map(str, range(len(names)))]
