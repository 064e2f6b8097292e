import heapq
import itertools
import json
import math
import pickle
import random
from collections import Counter
from fractions import Fraction

import pytest

import fewest


def naive_distances(edges, start):
    costs, heap = {}, [(0, start)]
    while heap:
        cost, at = heapq.heappop(heap)
        if at not in costs:
            costs[at] = cost
            for to, step in edges[at]:
                heapq.heappush(heap, (cost + Fraction(step), to))
    return costs


def once(function):
    asked = set()

    def counted(state):
        assert state not in asked
        asked.add(state)
        return function(state)

    return counted


@pytest.mark.parametrize("seed", range(60))
def test_each_search_agrees_with_the_textbook_and_asks_once(seed):
    rng = random.Random(seed)
    size, costs = rng.choice([5, 60, 4000]), rng.choice([[0, 1], [1, 2, 70], [0.1, 0.2, 0.3, 2]])
    edges = [[(rng.randrange(size), rng.choice(costs)) for _ in range(rng.randrange(5))] for _ in range(size)]
    goal, back = rng.randrange(size), [[] for _ in range(size)]
    for tail, leaving in enumerate(edges):
        for head, cost in leaving:
            back[head].append((tail, cost))
    to_go = naive_distances(back, goal)
    least = None if 0 not in to_go else float(to_go[0])

    def is_goal(state):
        return state == goal

    def estimate(state):
        return float(to_go[state]) * rng.choice([0, 0.5, 1]) if state in to_go else math.inf

    assert fewest.dijkstra(0, once(edges.__getitem__), once(is_goal)).cost == least
    assert fewest.astar(0, once(edges.__getitem__), once(estimate), once(is_goal)).cost == least

    def heads(state):
        return (head for head, _ in edges[state])

    depths = naive_distances([[(head, 1) for head in heads(tail)] for tail in range(size)], 0)
    found = fewest.bfs(0, once(heads), once(is_goal))
    assert (found.status, found.cost) == ("solved" if goal in depths else "unsolvable", depths.get(goal))
    assert found.path is None or all(b in heads(a) for a, b in zip(found.path, found.path[1:], strict=False))
    counted = fewest.census(0, once(heads))
    assert dict(zip(counted.layer_costs, counted.layers, strict=True)) == Counter(depths.values())


def test_states_are_equal_as_in_a_dict():
    assert hash(-1) == hash(-2)
    assert fewest.bfs(-1, lambda n: [n - 1], lambda n: n == -2).path == [-1, -2]
    assert fewest.census(1, lambda _: [1.0, True, math.nan, math.nan]).layers == [1, 1]


def test_states_with_one_hash_stay_apart():
    class Clashing(int):
        def __hash__(self):
            return 0

    assert (
        fewest.census(Clashing(0), lambda n: [Clashing((n + step) % 100) for step in (1, 99)]).states == 100
    )


@pytest.mark.parametrize("cost", [1e-4, 1e-9, 3e-17, 0.1])
def test_a_small_cost_keeps_its_digits(cost):
    assert fewest.dijkstra(0, lambda n: [(n + 1, 1), (n + 1, cost)], lambda n: n == 2).cost == 2 * cost


def test_a_result_is_false_without_an_answer():
    assert fewest.bfs(0, lambda _: [], lambda _: True)
    assert not fewest.bfs(0, lambda _: [], lambda _: False)


def test_whole_costs_stay_exact_ints():
    cost = fewest.dijkstra(0, lambda n: [(n + 1, 2**60 + 1)], lambda n: n == 3).cost
    assert (cost, type(cost)) == (3 * 2**60 + 3, int)
    assert fewest.dijkstra(0, lambda n: [(n + 1, math.inf)], lambda n: n == 1).status == "unsolvable"


@pytest.mark.parametrize("cost", [-1, -0.5, math.nan, 1e-30, 2**64, 1e30, 2**63])
def test_a_bad_cost_is_refused(cost):
    with pytest.raises(fewest.InputError, match="cost"):
        fewest.dijkstra(0, lambda n: [(n + 1, cost)], lambda n: n == 3)


def test_exceptions_come_out_unchanged():
    error = KeyError("mine")

    def fail(_):
        raise error

    class Incomparable:
        def __hash__(self):
            return 0

        def __eq__(self, _):
            raise error

    for search in [
        lambda: fewest.bfs(0, fail, lambda _: False),
        lambda: fewest.bfs(0, lambda _: [], fail),
        lambda: fewest.astar(0, lambda n: [(n + 1, 1)], fail, lambda n: n == 3),
        lambda: fewest.census(Incomparable(), lambda _: [Incomparable()]),
    ]:
        with pytest.raises(KeyError) as raised:
            search()
        assert raised.value is error


@pytest.mark.parametrize(
    "successors", [lambda _: [([], 1)], lambda _: [1], lambda _: [(1, "1")], lambda _: None, 3]
)
def test_wrong_types_are_named(successors):
    with pytest.raises(TypeError):
        fewest.dijkstra(0, successors, lambda _: False)


def test_a_time_limit_stops_with_a_bound():
    stopped = fewest.bfs(0, lambda n: [n + 1], lambda _: False, time_limit=0.05)
    assert (stopped.status, stopped.reason, stopped.cost) == ("stopped", "time", None)
    assert stopped.lower_bound > 0
    assert fewest.census(0, lambda n: [n + 1], time_limit=0.05).states is None


def test_a_callback_may_search_too():
    def successors(n):
        return [n + fewest.bfs(0, lambda m: [m + 1], lambda m: m == 2).cost]

    assert fewest.bfs(0, successors, lambda n: n == 6).cost == 3


def test_a_result_is_plain_data():
    result = fewest.bfs("<a>", lambda _: [frozenset([b"b"])], lambda state: state != "<a>")
    assert json.loads(json.dumps(result.to_dict()))["path"] == ["<a>", ["b'b'"]]
    assert "<a>" not in result._repr_html_()
    assert pickle.loads(pickle.dumps(result)).path == result.path
    assert (result.layers, result.dead_ends, hasattr(result, "costs")) == (None, None, False)


def test_the_time_limit_stops_endless_successors():
    closed = fewest.dijkstra(0, lambda _: itertools.repeat((1, math.inf)), lambda n: n < 0, time_limit=0.05)
    for result in (fewest.bfs(0, lambda _: itertools.count(), lambda n: n < 0, time_limit=0.05), closed):
        assert (result.status, result.reason) == ("stopped", "time")
