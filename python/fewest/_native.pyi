from collections.abc import Callable, Hashable, Sequence
from os import PathLike
from typing import Any, TypeAlias, final

from ._progress import Observer

_Cell: TypeAlias = tuple[int, int]
_Callback: TypeAlias = Callable[[Any], object]

VERSION: str

class InputError(ValueError): ...
class Stopped(RuntimeError): ...

@final
class Sketch: ...

@final
class Grid:
    def __new__(
        cls, size: _Cell, bits: bytes, costs: bytes | None, ends: tuple[_Cell, list[_Cell]], diagonal: bool
    ) -> Grid: ...

@final
class Graph:
    def __new__(
        cls,
        bounds: bytes,
        heads: bytes,
        costs: bytes,
        are_floats: bool,
        names: list[str] | None,
        ends: tuple[int, int | None],
    ) -> Graph: ...

@final
class Call:
    def __new__(
        cls, arguments: Sequence[str], files: list[tuple[str, str]], arrays: Grid | Graph | None
    ) -> Call: ...
    def results(self, only_one: bool, observer: Observer) -> list[tuple[str, Sketch | None]]: ...
    def states(self, instance: int, moves: str, observer: Observer) -> str: ...
    def picture(
        self, instance: int, kind: str, sketch: Sketch | None, moves: str, observer: Observer
    ) -> bytes: ...
    def distances(self, observer: Observer) -> bytearray: ...

def walk(start: _Cell, moves: list[str]) -> list[_Cell]: ...
def save(file: str | PathLike[str], bytes: bytes) -> None: ...
def command(arguments: Sequence[str]) -> int: ...
def search(
    start: Hashable,
    successors: _Callback,
    goal: _Callback | None,
    estimate: _Callback | None,
    is_weighted: bool,
    time_limit: float | None,
) -> dict[str, Any]: ...
