"""Measures the package beside its rivals, in one process and on one thread, and prints a Markdown table.

Give the starts of some rows' names to run only those. The rows of CayleyPy run only if it is installed.
"""

import importlib.util
import itertools
import statistics
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

import fewest

RUNS = 5
SIDE = 1024
VERTICES = 1_000_000
DEGREE = 5

Floor = NDArray[numpy.bool_]
Board = tuple[int, ...]


class Row(NamedTuple):
    """Each side does the whole work, conversion included, and gives an answer that the others must match."""

    ours: Callable[[], Any]
    rivals: dict[str, Callable[[], Any]]
    target: float


def cayley(generators: list[list[int]]) -> Row:
    def rival() -> list[int]:
        import cayleypy

        sys.modules["torch"].set_num_threads(1)
        definition = cayleypy.CayleyGraphDef.create(generators)
        return list(cayleypy.CayleyGraph(definition, device="cpu").bfs().layer_sizes)

    rivals: dict[str, Callable[[], Any]] = {"CayleyPy": rival} if importlib.util.find_spec("cayleypy") else {}
    return Row(lambda: fewest.permutations(generators).census(threads=1).layers, rivals, 200)


def scattered() -> Floor:
    """A quarter walls, drawn until the corners are joined."""
    rng = numpy.random.default_rng(1)
    while True:
        floor = rng.random((SIDE, SIDE)) >= 0.25
        floor[0, 0] = floor[-2, -2] = True
        if fewest.grid(floor, (0, 0), (SIDE - 2, SIDE - 2)).solve().status == "solved":
            return floor


def labyrinth() -> Floor:
    """Corridors without loops, dug depth first."""
    rng, floor, stack = numpy.random.default_rng(1), numpy.zeros((SIDE, SIDE), bool), [(0, 0)]
    floor[0, 0] = True
    while stack:
        row, column = stack[-1]
        around = [(row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2)]
        if fresh := [cell for cell in around if min(cell) >= 0 and max(cell) < SIDE and not floor[cell]]:
            to = fresh[rng.integers(len(fresh))]
            floor[to] = floor[(row + to[0]) // 2, (column + to[1]) // 2] = True
            stack.append(to)
        else:
            stack.pop()
    return floor


def maze(draw: Callable[[], Floor], with_cells: bool) -> Row:
    import pyastar2d
    import skimage.graph
    import tcod.path

    floor, start, goal = draw(), (0, 0), (SIDE - 2, SIDE - 2)

    def by_fewest() -> int:
        result = fewest.grid(floor, start, goal).solve(threads=1)
        return len(result.path or ()) if with_cells else len(result.moves or ()) + 1

    def by_pyastar2d() -> int:
        return len(pyastar2d.astar_path(numpy.where(floor, 1, numpy.inf).astype(numpy.float32), start, goal))

    def by_tcod() -> int:
        finder = tcod.path.Pathfinder(
            tcod.path.SimpleGraph(cost=floor.astype(numpy.int8), cardinal=1, diagonal=0)
        )
        finder.add_root(start)
        return len(finder.path_to(goal))

    def by_scikit_image() -> int:
        route: Any = skimage.graph.route_through_array
        return len(route(numpy.where(floor, 1, -1), start, goal, fully_connected=False, geometric=False)[0])

    rivals: dict[str, Callable[[], Any]] = {
        "pyastar2d": by_pyastar2d,
        "tcod": by_tcod,
        "scikit-image": by_scikit_image,
    }
    return Row(by_fewest, rivals, 2)


def matrix(kind: str) -> Row:
    from scipy import sparse
    from scipy.sparse import csgraph

    rng = numpy.random.default_rng(1)
    places = numpy.unique(rng.integers(0, VERTICES**2, DEGREE * VERTICES))
    count = len(places)
    costs = {"unit": numpy.ones(count), "whole": rng.integers(1, 101, count), "float": rng.random(count)}[
        kind
    ]
    ends = tuple(end.astype(numpy.int32) for end in divmod(places, VERTICES))
    graph = sparse.csr_array((costs.astype(float), ends), shape=(VERTICES, VERTICES))
    return Row(
        lambda: fewest.graph(graph, 0).distances(threads=1).tobytes(),
        {"SciPy": lambda: csgraph.dijkstra(graph, indices=0, unweighted=kind == "unit").tobytes()},
        2,
    )


def eight_puzzle() -> Row:
    start: Board = (8, 6, 7, 2, 5, 4, 3, 0, 1)
    solved = (1, 2, 3, 4, 5, 6, 7, 8, 0)
    beside = [
        [to for to in range(9) if abs(to // 3 - at // 3) + abs(to % 3 - at % 3) == 1] for at in range(9)
    ]

    def successors(board: Board) -> Iterator[Board]:
        blank = board.index(0)
        for to in beside[blank]:
            moved = list(board)
            moved[blank], moved[to] = moved[to], 0
            yield tuple(moved)

    def goal(board: Board) -> bool:
        return board == solved

    def textbook() -> int:
        parents: dict[Board, Board] = {start: start}
        queue = deque([start])
        while not goal(board := queue.popleft()):
            for moved in successors(board):
                if moved not in parents:
                    parents[moved] = board
                    queue.append(moved)
        path = [board]
        while path[-1] != start:
            path.append(parents[path[-1]])
        return len(path)

    return Row(lambda: len(fewest.bfs(start, successors, goal).path or ()), {"deque and dict": textbook}, 1)


ROWS: dict[str, Callable[[], Row]] = {
    "pancakes": partial(cayley, [[*reversed(range(k)), *range(k, 10)] for k in range(2, 11)]),
    "lrx": partial(cayley, [[*range(1, 10), 0], [9, *range(9)], [1, 0, *range(2, 10)]]),
    "maze": partial(maze, scattered, True),
    "labyrinth": partial(maze, labyrinth, True),
    "labyrinth-moves": partial(maze, labyrinth, False),
    "matrix-unit": partial(matrix, "unit"),
    "matrix-whole": partial(matrix, "whole"),
    "matrix-float": partial(matrix, "float"),
    "eight-puzzle": eight_puzzle,
}


def measure(name: str, row: Row) -> str:
    """The sides run by turns, and the median of each counts."""
    sides = {"fewest": row.ours, **row.rivals}
    times: dict[str, list[float]] = {side: [] for side in sides}
    expected = row.ours()
    for _, (side, work) in itertools.product(range(RUNS), sides.items()):
        began = time.perf_counter()
        answer = work()
        times[side].append(time.perf_counter() - began)
        if answer != expected:
            sys.exit(f"{name}: {side} gave another answer")
    medians = {side: statistics.median(taken) * 1000 for side, taken in times.items()}
    ours = medians.pop("fewest")
    if not medians:
        return f"| `{name}` | {ours:.1f} ms | not installed | | | {row.target}× | |"
    rival = min(medians, key=medians.__getitem__)
    ratio = medians[rival] / ours
    met = "yes" if ratio >= row.target else "**no**"
    theirs = f"{rival} | {medians[rival]:.0f} ms"
    return f"| `{name}` | {ours:.1f} ms | {theirs} | {ratio:.2f}× | {row.target}× | {met} |"


def measure_import() -> str:
    code = "import time; began = time.perf_counter(); import fewest; print(time.perf_counter() - began)"
    taken = statistics.median(
        float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(RUNS)
    )
    return f"| `import` | {taken * 1000:.1f} ms | | | | 20 ms | {'yes' if taken <= 0.02 else '**no**'} |"


def main() -> None:
    wanted = tuple(sys.argv[1:]) or ("",)
    print("| Row | Time | Fastest rival | Its time | Ratio | Target | Met |")
    print("| --- | ---: | --- | ---: | ---: | ---: | --- |")
    for name, row in ROWS.items():
        if name.startswith(wanted):
            print(measure(name, row()), flush=True)
    if "import".startswith(wanted):
        print(measure_import())


if __name__ == "__main__":
    main()
