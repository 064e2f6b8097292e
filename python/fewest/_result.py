"""What a search or a check found."""

from __future__ import annotations

import os

from ._native import InputError, save

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# The keys that only some puzzles or verbs have, beside those that `Result` declares.
_RARE_KEYS = {
    "assumes", "at", "covered", "dead_ends", "distances", "first_trap", "from", "goals", "hardest", "hint",
    "input", "level", "line", "list", "message", "name", "on_best_paths", "par", "pushes", "query", "read",
    "resumed_from", "scramble", "title", "to",
}  # fmt: skip
_SUMMARY_KEYS = [
    "level", "status", "reason", "at", "cost", "lower_bound", "solutions", "states", "dead_ends", "moves",
    "path", "layers", "message",
]  # fmt: skip
_MOST_IN_REPR = 12
_MOST_IN_LIST = 200
# Python refuses to write an int of more than 4,300 digits.
_LONGEST_INT = 14_000


class Result:
    """The keys of the command's JSON, as attributes. One that does not apply is `None`."""

    status: str
    """`"solved"`, `"unsolvable"`, `"stopped"`, `"complete"`, `"valid"`, `"invalid"` or `"error"`."""
    cost: float | None = None
    """The least cost: an int, unless some cost was not."""
    moves: list[Any] | None = None
    reason: str | None = None
    """Why the search stopped, or why the moves are invalid."""
    lower_bound: float | None = None
    """If it stopped: no solution costs less."""
    states: int | None = None
    """How many can be reached, after `census` or `analyse`."""
    layers: list[int] | None = None
    """The numbers of states, cheapest first."""
    layer_costs: list[float] | None = None
    solutions: int | None = None
    """The number of cheapest solutions, after `solve(count=True)` or `analyse`."""
    method: str | None = None
    stats: dict[str, Any] | None = None

    def __init__(
        self,
        keys: dict[str, Any],
        trace: Callable[[], list[Any]] | None = None,
        draw: Callable[[str], bytes] | None = None,
    ) -> None:
        self._keys, self._trace, self._draw = keys, trace, draw
        self._path: list[Any] | None = keys.get("path")
        vars(self).update(keys)

    def __getattr__(self, name: str) -> Any:
        if name in _RARE_KEYS:
            return None
        raise AttributeError(f"a result has no attribute {name!r}")

    def __bool__(self) -> bool:
        """Whether it is solved, complete or valid."""
        return self.status in ("solved", "complete", "valid")

    def __reduce__(self) -> tuple[type[Result], tuple[dict[str, Any]]]:
        # The native parts cannot be pickled, so the copy has no picture of the puzzle.
        return Result, ({**self._keys, "path": self.path},)

    @property
    def path(self) -> list[Any] | None:
        """The states from the start to the goal, if it is solved."""
        if self._path is None and self._trace:
            self._path = self._trace()
        return self._path

    def to_dict(self) -> dict[str, Any]:
        """The attributes that apply, as `json.dumps` accepts them. A puzzle's `path` is left out."""
        return {key: _plain(value) for key, value in self._keys.items() if value is not None or self._draw}

    def save(self, file: str | os.PathLike[str]) -> None:
        """Writes a picture to a `.html`, `.svg` or `.png` file. The page replays the solution, offline."""
        kind = os.path.splitext(file)[1][1:].lower()
        if self._draw is None:
            raise InputError("only the result of a puzzle has a picture")
        if kind not in ("html", "svg", "png"):
            raise InputError(f"{os.fspath(file)}: a picture's name must end in .html, .svg or .png")
        save(file, self._draw(kind))

    def __repr__(self) -> str:
        shown = [(key, self._keys.get(key)) for key in _SUMMARY_KEYS]
        return f"Result({', '.join(f'{key}={_brief(value)}' for key, value in shown if value is not None)})"

    def _repr_html_(self) -> str:
        from html import escape

        if self._draw is None:
            states = "".join(f"<li>{escape(repr(state))}</li>" for state in (self.path or [])[:_MOST_IN_LIST])
            return f'<pre>{escape(repr(self))}</pre><ol start="0">{states}</ol>'
        # The sandbox keeps the page's style and script apart from the notebook's.
        return (
            '<iframe sandbox="allow-scripts" title="fewest" style="width: 100%; height: 40rem; border: 0" '
            f'srcdoc="{escape(self._draw("html").decode())}"></iframe>'
        )


def _brief(value: object) -> str:
    if not isinstance(value, list):
        return repr(_plain(value))
    rest = f", ... {len(value) - _MOST_IN_REPR} more" if len(value) > _MOST_IN_REPR else ""
    return f"[{', '.join(map(repr, value[:_MOST_IN_REPR]))}{rest}]"


def _plain(value: Any) -> Any:
    """What JSON cannot hold becomes text."""
    if isinstance(value, int) and value.bit_length() > _LONGEST_INT:
        from decimal import Decimal

        return str(Decimal(value))
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict):
        return {key if isinstance(key, str | int) else str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(item) for item in value]
    return _plain(value.tolist()) if hasattr(value, "tolist") else repr(value)
