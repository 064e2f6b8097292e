"""What a native search says while it runs."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_BAR_DELAY = 0.5
_BAR_WIDTH = 20


class Progress:
    """How far a search has come."""

    def __init__(self, states: int, lower_bound: float, seconds: float, bytes: int) -> None:
        self.states = states
        """The states reached."""
        self.lower_bound = lower_bound
        """No solution costs less."""
        self.seconds = seconds
        self.bytes = bytes
        """The memory that the search holds."""

    def __repr__(self) -> str:
        return f"Progress({', '.join(f'{name}={value}' for name, value in vars(self).items())})"


class Observer:
    """Passes on warnings and progress. As a context, it clears its bar at the end."""

    def __init__(self, wanted: bool | Callable[[Progress], object] = False) -> None:
        self._wanted = wanted
        self._drawn = 0

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        if self._drawn:
            self._draw("")

    def warn(self, message: str) -> None:
        import warnings

        warnings.warn(message, stacklevel=4)

    def progress(
        self, states: int, lower_bound: str, seconds: float, held: int, limit_used: float, line: str
    ) -> None:
        if callable(self._wanted):
            bound = int(lower_bound) if lower_bound.isdigit() else float(lower_bound)
            self._wanted(Progress(states, bound, seconds, held))
        elif self._wanted and seconds >= _BAR_DELAY:
            bar = "=" * round(min(limit_used, 1) * _BAR_WIDTH)
            self._draw(f"limit [{bar:{_BAR_WIDTH}}] {line}")

    def _draw(self, line: str) -> None:
        # Both a terminal and a notebook write over a line after a carriage return.
        print(f"\r{line:{self._drawn}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self._drawn = len(line)
