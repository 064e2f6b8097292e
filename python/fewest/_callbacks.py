"""Searches over Python's own objects."""

from __future__ import annotations

from . import _native
from ._result import Result

TYPE_CHECKING = False  # Importing `typing` would take longer than all the rest of the package.
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable
    from typing import Any, TypeVar

    State = TypeVar("State", bound=Hashable)


def bfs(
    start: State,
    successors: Callable[[State], Iterable[State]],
    goal: Callable[[State], object],
    *,
    time_limit: float | None = None,
) -> Result:
    """The fewest moves from `start` to a state for which `goal` is true.

    States are any hashable objects. Each callback is called at most once for a state.
    """
    return _search(start, {"successors": successors, "goal": goal}, False, time_limit)


def dijkstra(
    start: State,
    successors: Callable[[State], Iterable[tuple[State, float]]],
    goal: Callable[[State], object],
    *,
    time_limit: float | None = None,
) -> Result:
    """Like `bfs`, for the least cost. `successors` yields `(state, cost)`, and no cost may be negative."""
    return _search(start, {"successors": successors, "goal": goal}, True, time_limit)


def astar(
    start: State,
    successors: Callable[[State], Iterable[tuple[State, float]]],
    estimate: Callable[[State], float],
    goal: Callable[[State], object],
    *,
    time_limit: float | None = None,
) -> Result:
    """Like `dijkstra`, guided by `estimate`, which must never be more than the least cost to a goal."""
    return _search(start, {"successors": successors, "estimate": estimate, "goal": goal}, True, time_limit)


def census(
    start: State, successors: Callable[[State], Iterable[State]], *, time_limit: float | None = None
) -> Result:
    """Counts the states at each number of moves from `start`, in the result's `layers`."""
    return _search(start, {"successors": successors}, False, time_limit)


def _search(
    start: Hashable, callbacks: dict[str, Any], is_weighted: bool, time_limit: float | None
) -> Result:
    for name, callback in callbacks.items():
        if not callable(callback):
            raise TypeError(f"{name} must be a function of a state, not {callback!r}")
    if time_limit is not None and not time_limit > 0:
        raise _native.InputError(f"time_limit must be a number of seconds above 0, not {time_limit!r}")
    goal, estimate = callbacks.get("goal"), callbacks.get("estimate")
    return Result(_native.search(start, callbacks["successors"], goal, estimate, is_weighted, time_limit))
