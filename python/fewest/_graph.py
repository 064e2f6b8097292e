"""Graphs from networkx, SciPy and lists of edges."""

from __future__ import annotations

import sys
from math import inf, isnan

from . import _native
from ._native import InputError
from ._puzzle import Puzzle, distinct_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable, Iterator
    from typing import Any

    from typing_extensions import Unpack

    from ._puzzle import Limits

    Edge = tuple[Hashable, Hashable, Any]

# From here on, a float does not hold every whole number.
_EXACT = 2**53
_MOST_ITEMS = 2**31 - 1


def graph(
    graph: Any,
    start: Hashable,
    goal: Hashable | None = None,
    weight: str | Callable[[Any, Any, dict[str, Any]], float | None] | None = "weight",
) -> Graph:
    """A graph, in which a move is the vertex entered.

    It is a networkx graph, a SciPy sparse matrix or array, or a list of `(tail, head)` or
    `(tail, head, cost)`. The last two are directed. A stored zero is a free edge, and `inf` closes an edge.

    `weight` is as in networkx: an attribute that defaults to 1, a function, or `None` to count edges.
    """
    if hasattr(graph, "adjacency") and hasattr(graph, "is_multigraph"):
        return _of_edges(graph, _networkx_edges(graph, weight), start, goal)
    if callable(weight):
        raise InputError("a weight function needs a networkx graph")
    sparse = sys.modules.get("scipy.sparse")
    if sparse and sparse.issparse(graph):
        return _of_matrix(graph, start, goal, weight is not None)
    if len(getattr(graph, "shape", ())) == 2 and graph.shape[0] == graph.shape[1]:
        raise InputError(
            "a square array may be a matrix or edges: give scipy.sparse.csr_array(a), or a.tolist()"
        )
    if isinstance(graph, str | dict) or not hasattr(graph, "__iter__"):
        raise InputError(
            f"expected a networkx graph, a sparse matrix or a list of edges, not {type(graph).__name__}"
        )
    edges = graph.tolist() if hasattr(graph, "tolist") else graph
    edges = [*edges]
    _require_attribute(
        weight,
        (e[2] for e in edges if isinstance(e, tuple | list) and len(e) == 3 and isinstance(e[2], dict)),
    )
    return _of_edges((), (_listed_edge(edge, weight) for edge in edges), start, goal)


class Graph(Puzzle):
    """A puzzle from `graph`."""

    def __init__(
        self,
        description: str,
        arrays: _native.Graph,
        start: Hashable,
        names: dict[Hashable, str] | None = None,
        is_whole: bool = False,
    ) -> None:
        """Without `names`, the vertices are the numbers of a matrix."""
        super().__init__(description, ["graph", "<graph>"], arrays=arrays)
        self._start, self._names, self._is_whole = start, names, is_whole
        self._vertex: Callable[[str], Any] = int
        if names is not None:
            self._vertex = {name: vertex for vertex, name in names.items()}.__getitem__

    def distances(self, **limits: Unpack[Limits]) -> Any:
        """The least cost from the start to each vertex. It raises `Stopped` at a limit.

        For a matrix it is an array, with `inf` where there is no way. Otherwise it is a dict of the
        vertices reached.
        """
        found = self._distances(limits)
        if self._names is None:
            import numpy

            return numpy.frombuffer(found)
        costs = zip(self._names, memoryview(found).cast("d"), strict=True)
        reached = {vertex: cost for vertex, cost in costs if cost < inf}
        if self._is_whole and max(reached.values()) >= _EXACT:
            raise InputError(
                "a distance is 2**53 or more; without a goal, solve().distances has them exactly"
            )
        return {vertex: int(cost) for vertex, cost in reached.items()} if self._is_whole else reached

    def _names_of(self, moves: list[Any]) -> list[str]:
        if self._names is None:
            return super()._names_of(moves)
        return [self._names.get(move, f"{move!r} (no vertex)") for move in moves]

    def _moves_of(self, names: list[str]) -> list[Any]:
        return [*map(self._vertex, names)]

    def _path_of(self, names: list[str]) -> list[Any]:
        return [self._start, *map(self._vertex, names)]

    def _translate(self, keys: dict[str, Any]) -> dict[str, Any]:
        keys = super()._translate(keys)
        if "distances" in keys:
            costs = keys["distances"].items()
            keys["distances"] = {self._vertex(name): cost for name, cost in costs if cost is not None}
        return keys


def _require_attribute(weight: Any, attributes: Iterator[dict[Any, Any]]) -> None:
    """A mistyped name would make every edge cost 1."""
    first = next(attributes, None)
    if weight in ("weight", None) or first is None or weight in first:
        return
    if not any(weight in others for others in attributes):
        raise InputError(f"no edge has the attribute {weight!r}; the first has {[*first]}")


def _networkx_edges(graph: Any, weight: Any) -> Iterator[Edge]:
    is_multigraph = graph.is_multigraph()
    if not callable(weight):
        _require_attribute(weight, (data for _, _, data in graph.edges(data=True)))
    for tail, leaving in graph.adjacency():
        for head, data in leaving.items():
            if callable(weight):
                cost = weight(tail, head, data)
                yield tail, head, inf if cost is None else cost
            else:
                for attributes in data.values() if is_multigraph else [data]:
                    yield tail, head, attributes.get(weight, 1)


def _listed_edge(edge: Any, weight: Any) -> Edge:
    if isinstance(edge, str) or not hasattr(edge, "__len__") or len(edge) not in (2, 3):
        raise InputError(f"an edge must be (tail, head) or (tail, head, cost), not {edge!r}")
    tail, head, cost = (*edge, 1)[:3]
    return tail, head, cost.get(weight, 1) if isinstance(cost, dict) else 1 if weight is None else cost


def _of_edges(vertices: Iterable[Hashable], edges: Iterable[Edge], start: Hashable, goal: Hashable) -> Graph:
    from array import array
    from itertools import accumulate

    leaving: dict[Hashable, list[tuple[Hashable, float]]] = {vertex: [] for vertex in vertices}
    for tail, head, cost in edges:
        if type(cost) is not int or not 0 <= cost < 2**64:
            cost = _checked(tail, head, cost)
        leaving.setdefault(tail, []).append((head, cost))
        leaving.setdefault(head, [])
    ids = {vertex: place for place, vertex in enumerate(leaving)}
    for role, end in [("start", start), ("goal", start if goal is None else goal)]:
        if end not in ids:
            raise InputError(f"the {role} {end!r} is no vertex of the graph")
    arcs = [arc for arcs in leaving.values() for arc in arcs if arc[1] != inf]
    degrees = (sum(cost != inf for _, cost in arcs) for arcs in leaving.values())
    bounds, heads = array("I", accumulate(degrees, initial=0)), array("I", [ids[head] for head, _ in arcs])
    is_whole = all(type(cost) is int for _, cost in arcs)
    costs = array("Q" if is_whole else "d", [cost for _, cost in arcs])
    names, ends = distinct_names([*ids]), (ids[start], None if goal is None else ids[goal])
    arrays = _native.Graph(bounds.tobytes(), heads.tobytes(), costs.tobytes(), not is_whole, names, ends)
    description = f"graph of {len(ids)} vertices and {len(arcs)} directed edges"
    return Graph(description, arrays, start, dict(zip(ids, names, strict=True)), is_whole)


def _checked(tail: object, head: object, cost: Any) -> float:
    """A cost as a plain int or float."""
    if hasattr(cost, "__index__"):
        cost = int(cost)
    elif hasattr(cost, "__float__") and not isinstance(cost, complex | str):
        cost = float(cost)
    if not isinstance(cost, int | float) or (isinstance(cost, float) and isnan(cost)):
        fault = "is not a number"
    elif cost < 0:
        fault = "is negative"
    elif 2**64 <= cost < inf:
        fault = "is more than 2**64 - 1"
    else:
        return cost
    raise InputError(f"the cost {cost!r} of the edge from {tail!r} to {head!r} {fault}")


def _of_matrix(matrix: Any, start: Any, goal: Any, is_weighted: bool) -> Graph:
    import numpy

    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"a graph's matrix must be square, but its shape is {matrix.shape}")
    if matrix.dtype.kind not in "biuf":
        raise InputError(f"costs must be real numbers, not {matrix.dtype}")
    size, matrix = matrix.shape[0], matrix.tocsr()
    for role, end in [("start", start), ("goal", start if goal is None else goal)]:
        if not hasattr(end, "__index__") or not 0 <= end < size:
            raise InputError(f"the {role} {end!r} is no vertex: they are numbered 0 to {size - 1}")
    costs = matrix.data[: matrix.nnz] if is_weighted else numpy.ones(matrix.nnz)
    if len(costs) and not costs.min() >= 0:
        at = int(numpy.flatnonzero(~(costs >= 0))[0])
        _checked(int(matrix.indptr.searchsorted(at, "right")) - 1, int(matrix.indices[at]), costs[at])
    ends = int(start), None if goal is None else int(goal)
    arrays = of_arrays(matrix.indptr, matrix.indices[: matrix.nnz], costs, ends)
    return Graph(f"graph of {size} vertices and {matrix.nnz} directed edges", arrays, ends[0])


def of_arrays(bounds: Any, heads: Any, costs: Any, ends: tuple[int, int | None]) -> _native.Graph:
    """Compressed sparse rows, from NumPy arrays of any type, order and stride."""
    if max(len(bounds), len(heads)) > _MOST_ITEMS:
        raise InputError(f"a graph may have at most {_MOST_ITEMS} vertices, and as many edges")
    are_floats = costs.dtype.kind == "f"
    rows = bounds.astype("=i4", copy=False).tobytes(), heads.astype("=i4", copy=False).tobytes()
    return _native.Graph(
        *rows, costs.astype("=f8" if are_floats else "=i8", copy=False).tobytes(), are_floats, None, ends
    )
