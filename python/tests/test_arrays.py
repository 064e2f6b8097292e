import math
from itertools import pairwise

import networkx
import numpy
import pytest
from scipy import sparse
from scipy.sparse import csgraph

import fewest

STEPS = {
    "U": (-1, 0),
    "D": (1, 0),
    "L": (0, -1),
    "R": (0, 1),
    "UL": (-1, -1),
    "UR": (-1, 1),
    "DL": (1, -1),
    "DR": (1, 1),
}


def naive_grid(floor, cost, diagonal):
    net = networkx.DiGraph()
    net.add_nodes_from(map(tuple, numpy.argwhere(floor).tolist()))
    for row, column in list(net):
        for down, right in list(STEPS.values())[: 8 if diagonal else 4]:
            to = (row + down, column + right)
            if all(cell in net for cell in [to, (row + down, column), (row, column + right)]):
                net.add_edge(
                    (row, column),
                    to,
                    weight=math.hypot(down, right) * (1 if cost is None else float(cost[to])),
                )
    return net


@pytest.mark.parametrize("seed", range(48))
def test_grids_agree_with_networkx(seed):
    rng, diagonal = numpy.random.default_rng(seed), seed % 2 == 1
    shape = tuple(rng.integers(1, 20, 2))
    floor = rng.random(shape) > 0.25
    floor[0, 0] = True
    cost = [None, rng.integers(0, 9, shape), rng.random(shape), rng.integers(0, 2**40, shape)][seed // 2 % 4]
    layout = [numpy.asfortranarray, lambda a: a[::-1, ::-1].copy()[::-1, ::-1], lambda a: a.astype(">f8")][
        seed % 3
    ]
    net = naive_grid(floor, cost, diagonal)
    expected, goal = (
        networkx.single_source_dijkstra_path_length(net, (0, 0)),
        list(net)[rng.integers(len(net))],
    )
    grid = fewest.grid(layout(floor), (0, 0), goal, None if cost is None else layout(cost), diagonal)

    distances = grid.distances()
    assert {
        cell: distances[cell] for cell in numpy.ndindex(shape) if distances[cell] < math.inf
    } == pytest.approx(expected)
    result = grid.solve()
    assert result.cost == pytest.approx(expected.get(goal))
    if goal in expected:
        assert networkx.path_weight(net, result.path, "weight") == pytest.approx(result.cost)
        assert [STEPS[move] for move in result.moves] == list(map(tuple, numpy.diff(result.path, axis=0)))
        assert grid.check(result.moves).cost == result.cost
        assert grid.check(["U", *result.moves]).at == 1
    assert "<iframe" in result._repr_html_()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"open": [True, True]}, "two dimensions"),
        ({"open": numpy.ones((0, 3))}, "shape"),
        ({"open": [[1], [1, 1]]}, "not an array"),
        ({"open": [["#", "."]]}, "bools or real numbers"),
        ({"open": [[1, math.nan]]}, r"open\[0, 1\] is not a number"),
        ({"open": numpy.ma.array([[1, 1]], mask=[[0, 1]])}, "masked"),
        ({"open": [[1, 0]]}, r"goal \(0, 1\) is not open"),
        ({"cost": [[1, -1]]}, r"cost\[0, 1\] is negative"),
        ({"cost": [[math.nan, 1]]}, "not a number"),
        ({"cost": [[1j, 1]]}, "real numbers"),
        ({"cost": [1, 1]}, "shape"),
        ({"start": (-1, 0)}, "outside"),
        ({"start": (0.5, 0)}, "whole numbers"),
        ({"goal": None}, "no goal"),
        ({"goal": None, "cost": [[1, 0.5]]}, "no goal"),
    ],
)
def test_a_bad_grid_is_refused(changes, cause):
    with pytest.raises(fewest.InputError, match=cause):
        fewest.grid(**{"open": [[1, 1]], "start": (0, 0), "goal": (0, 1), **changes}).solve()


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint16", "int64", "float32", "float64"])
@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.csc_matrix, sparse.coo_array])
@pytest.mark.parametrize("size", [1, 30, 20_000])
def test_matrices_agree_with_scipy(dtype, kind, size):
    rng = numpy.random.default_rng(size)
    places = numpy.unique(rng.integers(0, size * size, 4 * size))
    costs = (rng.random(len(places)) * 9).astype(dtype)
    matrix = kind((costs, divmod(places, size)), shape=(size, size))
    expected = csgraph.dijkstra(
        sparse.csr_array((costs.astype(float), divmod(places, size)), matrix.shape), indices=0
    )
    assert fewest.graph(matrix, 0).distances().tolist() == expected.tolist()
    result = fewest.graph(matrix, 0, size - 1).solve()
    assert (math.inf if result.cost is None else result.cost) == pytest.approx(expected[-1])
    assert result.path is None or (result.path[0], result.path[-1]) == (0, size - 1)


def test_vertices_stay_the_callers_own():
    vertices = [1, "1", (2, "a,b"), "two\nlines", " ", frozenset()]
    for chosen in [vertices, vertices[1:3], ["007", "7", "NA"]]:
        graph = fewest.graph(pairwise(chosen), chosen[0], chosen[-1])
        result = graph.solve()
        assert (result.path, result.moves) == (chosen, chosen[1:])
        assert graph.check(result.moves).status == "valid"
        assert graph.check(["elsewhere"]).at == 1
        assert graph.distances() == {vertex: cost for cost, vertex in enumerate(chosen)}


def test_networkx_is_read_as_networkx_reads_it():
    net = networkx.MultiGraph(
        [("a", "b", {"km": 5}), ("a", "b", {"km": 2}), ("b", "c", {}), ("c", "d", {"km": math.inf})]
    )
    net.add_node("alone")
    assert fewest.graph(net, "c", weight="km").distances() == {"c": 0, "b": 1, "a": 3}
    assert fewest.graph(net, "c", weight=None).solve().distances == {"c": 0, "b": 1, "d": 1, "a": 2}
    assert fewest.graph(net, "alone").distances() == {"alone": 0}
    assert fewest.graph(net, "a", "c", weight=lambda *_: 0.1).solve().cost == 0.2


def test_an_attribute_that_no_edge_has_is_refused():
    roads = networkx.Graph([("a", "b"), ("b", "c", {"length": 2})])
    for graph in roads, [*roads.edges(data=True)]:
        assert fewest.graph(graph, "a", "c", weight="length").solve().cost == 3
        with pytest.raises(fewest.InputError, match="no edge has the attribute 'lenght'"):
            fewest.graph(graph, "a", "c", weight="lenght")


def test_a_grid_names_its_cells_by_row_and_column():
    maze = fewest.grid(numpy.ones((3, 4)), (0, 1), (2, 3))
    assert "(0, 1)" in maze.check(["U"]).reason
    assert "(0, 2)" in maze.check(["R"]).reason
    with pytest.raises(TypeError, match="after"):
        maze.solve(after=["R"])


def test_large_whole_costs_are_never_rounded():
    edges = [(0, 1, 2**60 + 1), (1, 2, 1)]
    assert fewest.graph(edges, 0, 2).solve().cost == 2**60 + 2
    with pytest.raises(fewest.InputError, match="exactly"):
        fewest.graph(edges, 0).distances()


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        ([(0, 1, -1)], "from 0 to 1 is negative"),
        ([(0, 1, math.nan)], "not a number"),
        ([(0, 1, "3")], "not a number"),
        ([(0, 1, 2, 3)], "an edge must be"),
        ([(1, 2)], "start 0 is no vertex"),
        (numpy.ones((3, 3)), "matrix or edges"),
        ({0: [1]}, "expected"),
        (sparse.csr_array([[0, 1], [-2, 0]]), "from 1 to 0 is negative"),
        (sparse.csr_array([[0, math.nan], [2, 0]]), "not a number"),
        (sparse.csr_array([[0, 1j], [2, 0]]), "real numbers"),
        (sparse.csr_array([[0, 1]]), "square"),
        (sparse.csr_array(([1], [7], [0, 1, 1]), (2, 2)), "malformed"),
    ],
)
def test_a_bad_graph_is_refused(graph, cause):
    with pytest.raises(fewest.InputError, match=cause):
        fewest.graph(graph, 0).distances()


def test_distances_raise_at_a_limit():
    with pytest.raises(fewest.Stopped, match="memory"):
        fewest.grid(numpy.ones((500, 500)), (0, 0), diagonal=True).distances(memory="100K")


def test_a_weight_that_would_be_ignored_is_refused():
    for graph in ([(0, 1, 2)], sparse.csr_array([[0, 2], [0, 0]])):
        with pytest.raises(fewest.InputError, match="needs a networkx graph"):
            fewest.graph(graph, 0, 1, weight=lambda *_: 10)
    with pytest.raises(fewest.InputError, match="no edge has the attribute 'lenght'"):
        fewest.graph([[0, 1, {"length": 2}]], 0, 1, weight="lenght")


def test_rounded_costs_are_warned_of():
    with pytest.warns(UserWarning, match="rounded"):
        fewest.graph([("a", "b", 1e-40), ("x", "y", 1.0)], "a", "b").solve()


def test_rounded_diagonals_are_not_counted():
    maze = fewest.grid(numpy.ones((3, 3)), (0, 0), (2, 2), cost=numpy.full((3, 3), 3), diagonal=True)
    for count in (lambda: maze.solve(count=True), lambda: maze.solve(list=2), maze.analyse):
        with pytest.raises(fewest.InputError, match="cannot be counted"):
            count()


def test_a_reason_names_cells_whatever_the_costs():
    maze = fewest.grid(numpy.ones((3, 4)), (0, 1), (2, 3), cost=numpy.full((3, 4), 0.5))
    assert maze.check(["R", "U"]).reason == 'move 2, "U", is not legal at (0, 2)'
    assert maze.check(["D"]).reason == "the moves are legal, but end at (1, 1), which is no goal"


def test_distances_count_against_the_memory_limit():
    for memory in ("10K", "1M"):
        with pytest.raises(fewest.Stopped):
            fewest.grid(numpy.ones((500, 500)), (0, 0)).distances(memory=memory)
