"""Puzzles whose moves rearrange a row of items."""

from __future__ import annotations

from ._model import TEXT_FILE, literal
from ._native import InputError
from ._puzzle import Puzzle, distinct_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Iterable, Mapping
    from typing import Any

    from ._result import Result


def permutations(
    generators: Iterable[Iterable[int]] | Mapping[Any, Iterable[int]],
    start: Iterable[Hashable] | None = None,
    goal: Iterable[Hashable] | None = None,
) -> Puzzle:
    """A puzzle whose move `g` makes `[state[i] for i in g]`.

    `generators` is a list of permutations of `range(n)`, each named by its place, or a dict of them by name.
    Inverses are not assumed. The start defaults to `range(n)` and may repeat items,
    and the goal to the start sorted.
    """
    named = generators.items() if hasattr(generators, "items") else enumerate(generators)
    moves = {name: _order(name, order) for name, order in named}
    if not moves:
        raise InputError("there are no generators")
    size = len(next(iter(moves.values())))
    first = [*range(size)] if start is None else _items(start)
    for name, order in moves.items():
        if len(order) != len(first):
            raise InputError(f"generator {name!r} has {len(order)} items, but the start has {len(first)}")
    try:
        last = sorted(first) if goal is None else _items(goal)
    except TypeError as error:
        raise InputError(f"the start cannot be sorted, so give a goal: {error}") from None
    if len(last) != len(first):
        raise InputError(f"the goal has {len(last)} items, but the start has {len(first)}")
    return _Permutations(moves, first, last)


def _items(row: Any) -> list[Any]:
    return [*(row.tolist() if hasattr(row, "tolist") else row)]


def _order(name: object, order: Any) -> list[int]:
    items = _items(order) if hasattr(order, "__iter__") else []
    if not items or set(items) != set(range(len(items))):
        raise InputError(f"generator {name!r} is not a permutation of 0..n: {order!r}")
    return [*map(int, items)]


class _Permutations(Puzzle):
    """It is written as a model. Each generator is ground to one operator, and the search is derived."""

    _PLACE, _OWN_PLACE = r"item=\[[^\]]*\]?", "this order"

    def __init__(self, moves: dict[Any, list[int]], start: list[Any], goal: list[Any]) -> None:
        self._moves, self._start = moves, start
        self._by_name = dict(zip(distinct_names([*moves]), moves, strict=True))
        items = [*dict.fromkeys(goal + start)]
        # Small whole numbers keep their values, so that pictures show the caller's own.
        if all(type(item) is int and 0 <= item <= len(start) for item in items):
            codes = {item: item for item in items}
        else:
            codes = {item: code for code, item in enumerate(items)}
        values = f"{min(codes.values())}..={max(codes.values())}"
        lines = [f"state item[0..{len(start)}]: {values} = {[codes[item] for item in start]}"]
        for place, (name, move) in enumerate(self._by_name.items()):
            label = literal(name.replace("{", "{{").replace("}", "}}"), "a generator's name")
            lines.append(f"move g{place} {{ item = [item[i] for i in {moves[move]}]; label {label} }}")
        lines.append(f"goal item == {[codes[item] for item in goal]}")
        description = f"permutations of {len(start)} items, by {len(moves)} generators"
        super().__init__(description, ["model", TEXT_FILE], {TEXT_FILE: "\n".join(lines)})

    def _run(self, *arguments: Any, **options: Any) -> list[Result]:
        try:
            return super()._run(*arguments, **options)
        except InputError as error:
            # The caller never saw the model, so its lines would mean nothing.
            place, _, cause = str(error).partition("\n")[0].partition(": ")
            if not place.startswith(TEXT_FILE):
                raise
            raise InputError(f"{self._description}: {cause}") from None

    def _names_of(self, moves: list[Any]) -> list[str]:
        names = {move: name for name, move in self._by_name.items()}
        return [names.get(move, f"{move!r} (no generator)") for move in moves]

    def _moves_of(self, names: list[str]) -> list[Any]:
        return [self._by_name[name] for name in names]

    def _path_of(self, names: list[str]) -> list[Any]:
        path = [self._start.copy()]
        for move in self._moves_of(names):
            path.append([path[-1][i] for i in self._moves[move]])
        return path
