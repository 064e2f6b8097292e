import html
import json
import pathlib
import random
import re
import signal
import subprocess
import sys
import sysconfig
import threading

import numpy
import pytest

import fewest

ROOT = pathlib.Path(__file__).parents[2]
COUNTER = "param top = 3\nstate x: 0..=top = 0\nmove up { x = min(top, x + 1) }\ngoal x == top"
LEVELS = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n"


def command(*arguments):
    script = pathlib.Path(sysconfig.get_path("scripts")) / "fewest"
    return subprocess.run([script, *map(str, arguments)], capture_output=True, text=True, check=False)


def test_a_result_is_the_commands(tmp_path):
    printed = json.loads(command("solve", "jugs", 9, 4, "--target", 6, "--json", "--states").stdout)
    result = fewest.puzzle("jugs", 9, 4, target=6).solve()
    assert (result.cost, result.moves, result.path) == (8, printed["moves"], printed["path"])
    assert result.to_dict().keys() == printed.keys() - {"path"}
    assert repr(result).startswith("Result(status='solved', cost=8, moves=['fill A', ")


@pytest.mark.parametrize("verb", ["solve", "census", "analyse"])
def test_a_picture_is_the_commands(verb, tmp_path):
    (tmp_path / "levels.sok").write_text(LEVELS)
    command(verb, "sokoban", tmp_path / "levels.sok", "--level", 2, "--svg", tmp_path / "expected.svg")
    result = getattr(fewest.puzzle("sokoban", tmp_path / "levels.sok", level=2), verb)()
    result.save(tmp_path / "drawn.svg")
    assert (tmp_path / "drawn.svg").read_text() == (tmp_path / "expected.svg").read_text()


def test_the_command_keeps_its_exit_codes_and_messages():
    assert command("solve", "jugs", 2, 4, "--target", 3).returncode == 1
    refused = command("solve", "maze", "absent.txt")
    with pytest.raises(fewest.InputError) as raised:
        fewest.puzzle("maze", "absent.txt").solve()
    assert (refused.returncode, refused.stderr) == (2, f"error: {raised.value}\n")


def test_a_collection_gives_a_result_for_each(tmp_path):
    (tmp_path / "levels.sok").write_text(LEVELS)
    levels = fewest.puzzle("sokoban", tmp_path / "levels.sok", metric="pushes")
    assert [(found.level, found.moves, len(found.path)) for found in levels.each()] == [
        (1, ["R"], 2),
        (2, ["r", "R"], 3),
    ]
    with pytest.raises(fewest.InputError, match="2 puzzles"):
        levels.solve()


def test_a_model_takes_python_values():
    counter = fewest.model(COUNTER, top=numpy.int8(5))
    assert counter.solve().path == [{"x": x} for x in range(6)]
    assert (counter.solve(count=True).solutions, counter.analyse().states) == (1, 6)
    assert [counter.check(moves).status for moves in (["up"] * 5, "up,up")] == ["valid", "invalid"]
    for value, size in [
        ('a"\\#é', 5),
        ([(1, True), (2, False)], 2),
        (numpy.ones((3, 2)), 3),
        ({4, 5}, 2),
        (["ab" * 50] * 200, 200),
    ]:
        assert (
            fewest.model("param p = 0\n" + COUNTER.replace("= 3", "= len(p)"), p=value).solve().cost == size
        )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fewest.model("state x: 0..3 = y\ngoal x == 1").solve(), "line 1"),
        (lambda: fewest.model(COUNTER, top=0.5), "whole numbers"),
        (lambda: fewest.model(COUNTER, bottom=1).solve(), "bottom"),
        (lambda: fewest.model(COUNTER).solve(method="fastest"), "fastest"),
        (lambda: fewest.model(COUNTER).solve(time_limit=-1), "seconds above 0"),
        (lambda: fewest.puzzle("jugs", 9, 4, colour=True).census(), "--colour"),
        (lambda: fewest.puzzle("chess").solve(), "chess"),
        (lambda: fewest.puzzle("maze", "-").solve(), "standard input"),
        (lambda: fewest.permutations([[0, 0, 1]]), "not a permutation"),
        (lambda: fewest.permutations([[1, 0], [0, 2, 1]]), "3 items"),
        (lambda: fewest.permutations([]), "no generators"),
        (lambda: fewest.permutations([[1, 0]], start=[1, "a"]), "give a goal"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(fewest.InputError, match=cause):
        call()


@pytest.mark.parametrize("seed", range(30))
def test_permutations_agree_with_callbacks(seed):
    rng = random.Random(seed)
    size = rng.randint(1, 8)
    orders = [rng.sample(range(size), size) for _ in range(rng.randint(1, 3))]
    generators = dict(zip(['a "b"', "{c}, d", (1, 2)], orders, strict=False)) if seed % 2 else orders
    start = [rng.choice("abc") for _ in range(size)] if seed % 3 else rng.sample(range(size), size)

    def successors(state):
        return [tuple(state[i] for i in order) for order in orders]

    puzzle, expected = (
        fewest.permutations(generators, start),
        fewest.bfs(tuple(start), successors, lambda state: [*state] == sorted(start)),
    )
    assert puzzle.census().layers == fewest.census(tuple(start), successors).layers
    result = puzzle.solve()
    assert result.cost == expected.cost
    if result.status == "solved":
        assert (result.path[-1], puzzle.check(result.moves).cost) == (sorted(start), result.cost)


def test_permutations_get_blocks_disk_and_tables(tmp_path):
    flips = [[*reversed(range(k)), *range(k, 9)] for k in range(2, 10)]
    pancakes = fewest.permutations(flips, start=[8, 0, 7, 1, 6, 2, 5, 3, 4])
    counted = pancakes.census()
    assert (counted.layers[-1], counted.stats["store"]) == (5804, "blocks")
    assert pancakes.census(spill=tmp_path / "spill").layers == counted.layers
    pancakes.save_table(tmp_path / "table")
    costs = {pancakes.solve(method=method).cost for method in ["bfs", "bidirectional", "astar"]}
    assert costs == {pancakes.solve(table=tmp_path / "table").cost}
    one_way = fewest.permutations([[*range(1, 10), 0], [1, 0, *range(2, 10)]]).census()
    assert (one_way.states, one_way.layers[:6], one_way.stats["store"]) == (
        3628800,
        [1, 2, 3, 5, 8, 13],
        "blocks",
    )


def test_permutations_past_a_limit_are_refused_without_their_model():
    with pytest.raises(
        fewest.InputError, match=r"^permutations of 6000 items, by 1 generators: .* too large[^|]*$"
    ):
        fewest.permutations([range(6000)]).census()


def test_a_picture_that_cannot_be_saved_names_its_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing"):
        fewest.puzzle("jugs", 9, 4, target=6).solve().save(tmp_path / "missing" / "jugs.svg")


def test_the_page_stays_in_its_frame():
    name = '"></iframe><script>alert(1)</script>'
    shown = fewest.graph([("a", name)], "a", name).solve()._repr_html_()
    page = re.fullmatch(r'<iframe sandbox="allow-scripts" [^<>]* srcdoc="([^"<>]*)"></iframe>', shown)[1]
    assert name not in html.unescape(page)


def test_limits_stop_and_progress_is_heard(capsys):
    endless, heard = fewest.puzzle("sliding", size="4x4"), []
    stopped = endless.census(time_limit=0.3, progress=heard.append)
    assert (stopped.status, stopped.reason, stopped.layers[:3]) == ("stopped", "time", [1, 2, 4])
    assert heard[-1].states > 0
    assert endless.census(memory=2**20).reason == "memory"

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        endless.census(progress=interrupt, memory="1G")
    endless.census(time_limit=1.5, progress=True)
    assert "limit [" in capsys.readouterr().err


def test_ctrl_c_from_another_thread_stops_a_search():
    # That thread runs only if the search lets go of the GIL.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            fewest.puzzle("sliding", size="4x4").census(time_limit=60)
    finally:
        signal.signal(signal.SIGINT, previous)


def test_it_needs_no_other_package():
    code = "import fewest, sys; fewest.graph([(0, 1)], 0).distances(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_docs_run(page, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=tmp_path, check=True)


def test_a_model_takes_a_pack_of_levels(tmp_path):
    (tmp_path / "pack.txt").write_text("..\n\n....\n\n...\n")
    walk = fewest.model(
        'param map = ["."]\nstate x: 0..=len(map[0]) = 0\n'
        "move on { require x < len(map[0]); x += 1 }\ngoal x == len(map[0])"
    )
    results = walk.each("solve", levels=f"map={tmp_path / 'pack.txt'}")
    assert [result.path[-1] for result in results] == [{"x": 2}, {"x": 4}, {"x": 3}]


@pytest.mark.parametrize("changed", ["S#.G\n", "S...G\n"])
def test_a_path_is_refused_once_its_file_has_changed(tmp_path, changed):
    (tmp_path / "maze.txt").write_text("S..G\n")
    result = fewest.puzzle("maze", tmp_path / "maze.txt").solve()
    (tmp_path / "maze.txt").write_text(changed)
    for use in (lambda: result.path, lambda: result.save(tmp_path / "maze.svg")):
        with pytest.raises(fewest.InputError, match="the input has changed"):
            use()


def test_a_collection_that_cannot_be_counted_is_refused(tmp_path):
    (tmp_path / "levels.sok").write_text(LEVELS)
    with pytest.raises(fewest.InputError, match="count"):
        fewest.puzzle("sokoban", tmp_path / "levels.sok").each(count=True)


def test_a_slow_observer_misses_reports():
    seconds = []

    def observe(progress):
        seconds.append(progress.seconds)
        threading.Event().wait(0.3)

    fewest.puzzle("pancake", size=20).census(time_limit=0.5, threads=1, progress=observe)
    assert 1 <= len(seconds) <= 3
