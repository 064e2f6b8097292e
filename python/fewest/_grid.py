"""Mazes from NumPy arrays."""

from __future__ import annotations

from . import _native
from ._graph import of_arrays
from ._native import InputError
from ._puzzle import Puzzle
from ._result import Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from numpy import float64
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    from ._puzzle import Limits

    Cell = tuple[int, int]

_STEPS = {
    "U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1),
    "UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1),
}  # fmt: skip
_MOST_CELLS = 2**31 - 1


def grid(
    open: ArrayLike,
    start: Sequence[int],
    goal: Sequence[int] | None = None,
    cost: ArrayLike | None = None,
    diagonal: bool = False,
) -> Grid:
    """A maze, from a two-dimensional array that is true where one may walk. It needs NumPy.

    Cells are `(row, column)`, and the moves are `"U"`, `"D"`, `"L"` and `"R"`. `cost` is an array of what
    it costs to enter each cell, where `inf` is a wall. With `diagonal` there are also `"UL"`, `"UR"`, `"DL"`
    and `"DR"`, which cost √2 times as much and never cut a corner.
    """
    import numpy

    floor = _numbers(open, "open")
    if floor.ndim != 2 or not 0 < floor.size <= _MOST_CELLS:
        raise InputError(
            f"open must have two dimensions and 1 to {_MOST_CELLS} cells, but its shape is {floor.shape}"
        )
    if floor.dtype.kind == "f":
        _refuse(numpy.isnan(floor), "open", "is not a number")
    floor, costs = floor.astype(bool, copy=False), None
    if cost is not None:
        costs = _numbers(cost, "cost")
        if costs.shape != floor.shape:
            raise InputError(f"the shape of cost is {costs.shape}, but that of open is {floor.shape}")
        _refuse(floor & numpy.isnan(costs), "cost", "is not a number")
        _refuse(floor & (costs < 0), "cost", "is negative")
        floor = floor & (costs != numpy.inf)
        costs = numpy.where(floor, costs, 0)
    first, last = _cell(start, "start", floor), None if goal is None else _cell(goal, "goal", floor)
    # The maze adds whole costs in 32 bits, and only of straight steps.
    if costs is not None and (diagonal or (costs % 1).any() or costs.sum(dtype=float) >= 2**31):
        return _GridAsGraph(floor, first, last, costs, diagonal)
    bits = numpy.packbits(floor, axis=1, bitorder="little").tobytes()
    weights = None if costs is None else costs.astype("=u4").tobytes()
    ends = first[::-1], [] if last is None else [last[::-1]]
    arrays = _native.Grid(floor.shape[::-1], bits, weights, ends, bool(diagonal))
    return Grid("maze", arrays, floor.shape, first)


class Grid(Puzzle):
    """A puzzle from `grid`."""

    _PLACE, _OWN_PLACE = r"\b(at|on) (\d+),(\d+)", r"\1 (\3, \2)"

    def __init__(
        self, name: str, arrays: _native.Grid | _native.Graph, shape: tuple[int, ...], start: Cell
    ) -> None:
        super().__init__(f"grid of {shape[0]} rows and {shape[1]} columns", [name, "<grid>"], arrays=arrays)
        self._shape, self._start = shape, start

    def distances(self, **limits: Unpack[Limits]) -> NDArray[float64]:
        """The least cost to each cell, or `inf` where there is no way. It raises `Stopped` at a limit."""
        import numpy

        return numpy.frombuffer(self._distances(limits)).reshape(self._shape)

    def _path_of(self, names: list[str]) -> list[Any]:
        return _native.walk(self._start, names)


class _GridAsGraph(Grid):
    """A grid with any costs. Its cells are numbered row by row, and a move is named by the cell entered."""

    def __init__(self, floor: Any, start: Cell, goal: Cell | None, costs: Any, diagonal: bool) -> None:
        import numpy

        (height, width), padded = floor.shape, numpy.pad(floor, 1)

        def is_open(down: int, right: int) -> Any:
            return padded[1 + down :, 1 + right :][:height, :width]

        steps = [*_STEPS.values()][: 8 if diagonal else 4]
        allowed = [
            floor & is_open(down, right) & is_open(down, 0) & is_open(0, right) for down, right in steps
        ]
        tails, ways = numpy.nonzero(numpy.stack(allowed, axis=2).reshape(floor.size, -1))
        heads = tails + numpy.array([down * width + right for down, right in steps])[ways]
        costs = costs.ravel()[heads]
        if diagonal:
            costs = costs.astype(float) * numpy.where(ways < 4, 1, numpy.sqrt(2))
        ends = start[0] * width + start[1], None if goal is None else goal[0] * width + goal[1]
        arrays = of_arrays(tails.searchsorted(numpy.arange(floor.size + 1)), heads, costs, ends)
        super().__init__("graph", arrays, floor.shape, start)
        self._has_goal, self._is_rounded = goal is not None, diagonal

    def _call(self, verb: str, options: dict[str, Any], files: dict[str, str] | None = None) -> Any:
        if verb != "census" and not self._has_goal:
            raise InputError("the grid has no goal")
        if "moves" in options:
            raise InputError("give the moves of this grid as a list")
        if self._is_rounded and (verb == "analyse" or options.get("count") or options.get("list")):
            raise InputError("with both cost and diagonal, costs are rounded, so solutions cannot be counted")
        return super()._call(verb, options, files)

    def check(self, moves: str | Iterable[Any], **limits: Unpack[Limits]) -> Result:
        """Replays a list of moves. The status is `"valid"` or `"invalid"`."""
        moves = moves if isinstance(moves, str) else [*moves]
        result = super().check(moves, **limits)
        if result.status != "invalid":
            return result
        # The command names cells by number.
        keys, legal = result.to_dict(), [*moves[: result.at - 1 if result.at else None]]
        cell = _native.walk(self._start, legal)[-1]
        reason = f"the moves are legal, but end at {cell}, which is no goal"
        if result.at:
            reason = f'move {result.at}, "{moves[result.at - 1]}", is not legal at {cell}'
        return Result({**keys, "reason": reason}, None, result._draw)

    def _names_of(self, moves: list[Any]) -> list[str]:
        legal = next((at for at, move in enumerate(moves) if move not in _STEPS), len(moves))
        (height, width), cells = self._shape, _native.walk(self._start, moves[:legal])[1:]
        names = [
            str(row * width + column) if 0 <= row < height and 0 <= column < width else "outside"
            for row, column in cells
        ]
        return names + [repr(str(move)) for move in moves[legal:]]

    def _moves_of(self, names: list[str]) -> list[Any]:
        from itertools import pairwise

        named = {step: name for name, step in _STEPS.items()}
        return [named[to[0] - at[0], to[1] - at[1]] for at, to in pairwise(self._path_of(names))]

    def _path_of(self, names: list[str]) -> list[Any]:
        return [self._start, *(divmod(int(name), self._shape[1]) for name in names)]


def _numbers(values: ArrayLike, name: str) -> NDArray[Any]:
    import numpy

    if numpy.ma.is_masked(values):
        raise InputError(f"{name} has masked cells: say what they are with its method filled")
    try:
        array = numpy.asarray(values)
    except ValueError as error:
        raise InputError(f"{name} is not an array: {error}") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must hold bools or real numbers, not {array.dtype}")
    return array


def _refuse(is_bad: Any, name: str, fault: str) -> None:
    if is_bad.any():
        row, column = divmod(int(is_bad.argmax()), is_bad.shape[1])
        raise InputError(f"{name}[{row}, {column}] {fault}")


def _cell(cell: Any, role: str, floor: Any) -> Cell:
    try:
        row, column = (index.__index__() for index in cell)
    except (AttributeError, TypeError, ValueError):
        raise InputError(f"the {role} must be (row, column) in whole numbers, not {cell!r}") from None
    if not (0 <= row < floor.shape[0] and 0 <= column < floor.shape[1]):
        raise InputError(f"the {role} {row, column} is outside the grid, whose shape is {floor.shape}")
    if not floor[row, column]:
        raise InputError(f"the {role} {row, column} is not open")
    return row, column
