"""Finds the provably fewest moves, or the least cost, through any state space.

`bfs`, `dijkstra`, `astar` and `census` search your own objects through callbacks. `model`, `permutations`,
`grid`, `graph` and `puzzle` make puzzles that are searched at native speed.

>>> bfs(1, lambda n: [n + 1, n * 2], lambda n: n == 100).cost
8
"""

from ._callbacks import astar, bfs, census, dijkstra
from ._graph import Graph, graph
from ._grid import Grid, grid
from ._model import model
from ._native import VERSION as __version__
from ._native import InputError, Stopped
from ._permutations import permutations
from ._progress import Progress
from ._puzzle import Puzzle, puzzle
from ._result import Result

__all__ = [
    "Graph",
    "Grid",
    "InputError",
    "Progress",
    "Puzzle",
    "Result",
    "Stopped",
    "__version__",
    "astar",
    "bfs",
    "census",
    "dijkstra",
    "graph",
    "grid",
    "model",
    "permutations",
    "puzzle",
]
