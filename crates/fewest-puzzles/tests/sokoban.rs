//! Sokoban's pruned searches against a plain one, and its readers.

use std::collections::VecDeque;
use std::io::Write;
use std::iter;

use clap::{Args, Command, FromArgMatches};
use fastrand::Rng;
use fewest::Method;
use fewest_grids::sokoban;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{
    Answer, DynPuzzle, Fact, LoadError, Query, Request, SearchOptions, Setup, Value, Verb, Visitor,
};
use foldhash::HashSet;

/// Cells are `16 * y + x`.
#[derive(Clone, Debug)]
struct Room {
    floor: Vec<u8>,
    goals: Vec<u8>,
    start: (u8, Vec<u8>),
}

const STEPS: [(char, i8); 4] = [('u', -16), ('d', 16), ('l', -1), ('r', 1)];

impl Room {
    /// Boxes are pulled off the goals, so most rooms can be solved. Every fourth room is symmetric.
    fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (symmetric, width) = (seed.is_multiple_of(4), rng.u8(4..=6));
        let (height, kind) = if symmetric { (width.min(5), rng.u8(..3)) } else { (rng.u8(3..=5), 3) };
        let width = if symmetric { height } else { width };
        let mirrored = |cell: u8| match (kind, cell % 16, cell / 16) {
            (0, x, y) => 16 * y + width + 1 - x,
            (1, x, y) => 16 * x + y,
            (2, x, y) => 16 * (height + 1 - y) + width + 1 - x,
            _ => cell,
        };
        let closed = |cells: Vec<u8>| {
            let mut cells: Vec<_> = cells.into_iter().flat_map(|cell| [cell, mirrored(cell)]).collect();
            cells.sort_unstable();
            cells.dedup();
            cells
        };
        let all = (1..=height).flat_map(|y| (1..=width).map(move |x| 16 * y + x));
        let floor = closed(all.filter(|_| rng.u8(..100) < if symmetric { 65 } else { 82 }).collect());
        let count = if symmetric { rng.usize(1..=2) } else { rng.usize(1..=4) };
        let goals = closed(rng.choose_multiple(floor.clone(), count));
        let mut boxes = if symmetric || seed.is_multiple_of(7) {
            let inner =
                floor.iter().copied().filter(|cell| (2..width).contains(&(cell % 16)) && cell / 16 > 1);
            closed(rng.choose_multiple(inner, count))
        } else {
            goals.clone()
        };
        let free: Vec<_> = floor.iter().copied().filter(|cell| !boxes.contains(cell)).collect();
        let Some(mut player) = rng.choice(free) else { return Self::random(seed + (28 << 20)) };
        for _ in 0..if symmetric || seed.is_multiple_of(7) { 0 } else { 300 } {
            let step = STEPS[rng.usize(..4)].1;
            let (ahead, behind) = (player.wrapping_add_signed(step), player.wrapping_add_signed(-step));
            if floor.contains(&ahead) && !boxes.contains(&ahead) {
                boxes.iter_mut().filter(|cell| **cell == behind).for_each(|cell| *cell = player);
                player = ahead;
            }
        }
        boxes.sort_unstable();
        let room = Self { floor, goals, start: (player, boxes) };
        let is_whole =
            Self { start: (player, Vec::new()), ..room.clone() }.positions(1).count() == room.floor.len();
        if is_whole && room.goals.len() == room.start.1.len() {
            room
        } else {
            Self::random(seed + (28 << 20))
        }
    }

    fn text(&self) -> String {
        let square = |cell: u8| {
            let pair = match (cell == self.start.0, self.start.1.contains(&cell)) {
                _ if !self.floor.contains(&cell) => b"##",
                (true, _) => b"@+",
                (_, true) => b"$*",
                _ => b"-.",
            };
            char::from(pair[usize::from(self.goals.contains(&cell))])
        };
        (0..16).flat_map(|y| (0..16).map(move |x| square(16 * y + x)).chain(['\n'])).collect()
    }

    fn step(&self, (player, boxes): &(u8, Vec<u8>), step: i8) -> Option<((u8, Vec<u8>), bool)> {
        let (ahead, beyond) = (player.wrapping_add_signed(step), player.wrapping_add_signed(2 * step));
        let pushes = boxes.contains(&ahead);
        let is_open = |cell| self.floor.contains(&cell) && !boxes.contains(&cell);
        is_open(if pushes { beyond } else { ahead }).then(|| {
            let mut after = boxes.clone();
            if pushes {
                after.iter_mut().filter(|cell| **cell == ahead).for_each(|cell| *cell = beyond);
                after.sort_unstable();
            }
            ((ahead, after), pushes)
        })
    }

    /// Each reachable position with its cost, cheapest first.
    fn positions(&self, walk: u32) -> impl Iterator<Item = ((u8, Vec<u8>), u32)> {
        // A room has at most four boxes.
        let key = |(player, boxes): &(u8, Vec<u8>)| {
            boxes.iter().fold(u64::from(*player), |key, &cell| key << 8 | u64::from(cell))
        };
        let (mut closed, mut queue) = (HashSet::default(), VecDeque::from([(self.start.clone(), 0)]));
        iter::from_fn(move || {
            let (state, cost) =
                iter::from_fn(|| queue.pop_front()).find(|(state, _)| closed.insert(key(state)))?;
            for (next, pushes) in STEPS.iter().filter_map(|&(_, step)| self.step(&state, step)) {
                if pushes || walk == 1 {
                    queue.push_back((next, cost + 1))
                } else {
                    queue.push_front((next, cost))
                }
            }
            Some((state, cost))
        })
    }

    fn least(&self, walk: u32) -> Option<u32> {
        self.positions(walk).find(|(state, _)| state.1 == self.goals).map(|(_, cost)| cost)
    }

    fn replay(&self, lurd: &str, walk: u32) -> u32 {
        let end = lurd.chars().fold(self.start.clone(), |state, letter| {
            let step = STEPS.iter().find(|step| step.0 == letter.to_ascii_lowercase()).unwrap().1;
            let (next, pushes) = self.step(&state, step).unwrap();
            assert_eq!(pushes, letter.is_uppercase());
            next
        });
        assert_eq!(end.1, self.goals);
        lurd.chars().map(|letter| if letter.is_uppercase() { 1 } else { walk }).sum()
    }
}

/// A level's title, and its cost and steps or its fault.
type Report = (String, Result<Option<(u32, String)>, String>);

struct Solver<'a>(&'a Request, Vec<Report>);

fn title(labels: &[Fact]) -> String {
    let Value::Text(title) = labels[1].value else { panic!("{labels:?}") };
    title.into()
}

impl Visitor for Solver<'_> {
    fn visit(&mut self, _: &dyn DynPuzzle) -> Result<(), LoadError> {
        panic!("a level has labels")
    }

    fn visit_labelled(&mut self, labels: &[Fact], puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        let solution = match puzzle.answer(Query::Solve, SearchOptions::new(self.0)).expect("no breach").0 {
            Answer::Solved(solution) => {
                let mut lurd = String::from_iter(solution.path.spell().into_iter().flatten());
                if self.0.verb == Verb::Check {
                    (0..solution.path.moves()).for_each(|index| solution.path.write_move(index, &mut lurd));
                }
                Some((puzzle.cost_text(solution.cost).parse().unwrap(), lurd))
            }
            Answer::Unsolvable => None,
            _ => panic!("it gave up"),
        };
        self.1.push((title(labels), Ok(solution)));
        Ok(())
    }

    fn reject(&mut self, labels: &[Fact], fault: InputError) -> Result<(), LoadError> {
        self.1.push((title(labels), Err(fault.to_string().split_once(", ").unwrap().1.into())));
        Ok(())
    }

    fn warn(&mut self, doubt: InputError) {
        panic!("{doubt}");
    }
}

fn run(text: &[u8], options: &[&str], request: &Request) -> Result<Vec<Report>, InputError> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text).unwrap();
    let command = sokoban::Args::augment_args(Command::new("sokoban").no_binary_name(true));
    let matches = command.get_matches_from([file.path().to_str().unwrap()].iter().chain(options));
    let mut solver = Solver(request, Vec::new());
    sokoban::Args::from_arg_matches(&matches).unwrap().load(request, &mut solver)?;
    Ok(solver.1)
}

fn solve(text: &str) -> Vec<Report> {
    run(text.as_bytes(), &[], &Request::default()).unwrap()
}

fn every_search_agrees(metric: &str, walk: u32) {
    let rooms: Vec<_> = (0..2000).map(Room::random).collect();
    let text = rooms.iter().map(Room::text).collect::<Vec<_>>().join("\n");
    let least: Vec<_> = rooms.iter().map(|room| room.least(walk)).collect();
    assert!(
        least.iter().filter(|cost| cost.is_none()).count() > 100
            && least.iter().filter(|&&cost| cost > Some(5)).count() > 100
    );

    let methods =
        [Method::Auto, Method::Bfs, Method::Bidirectional, Method::AStar].map(|method| (Verb::Solve, method));
    for (verb, method) in methods.into_iter().chain([(Verb::Check, Method::Bfs)]) {
        let reports =
            run(text.as_bytes(), &["--metric", metric], &Request { verb, method, ..Request::default() });
        let reports = reports.unwrap();
        assert_eq!(reports.len(), rooms.len());
        for ((room, &least), (_, report)) in rooms.iter().zip(&least).zip(reports) {
            let solution = report.unwrap();
            assert_eq!(solution.as_ref().map(|solution| solution.0), least, "{method}\n{}", room.text());
            assert_eq!(
                solution.map(|(_, lurd)| room.replay(&lurd, walk)),
                least,
                "{method}\n{}",
                room.text()
            );
        }
    }
}

/// Levels of over 64 cells, and of over 112 live ones, are searched by other code.
#[test]
fn wide_levels_agree_too() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let side = if seed % 2 == 0 { 9 } else { 14 };
        let mut floor: Vec<u8> = (1..=side).flat_map(|y| (1..=side).map(move |x| 16 * y + x)).collect();
        floor.retain(|cell| cell % 2 == 1 || cell / 16 % 2 == 1 || rng.u8(..4) > 0);
        let inner = floor
            .iter()
            .copied()
            .filter(|cell| [cell % 16, cell / 16].iter().all(|at| (2..side).contains(at)));
        let cells = rng.choose_multiple(inner, 3);
        let room = Room { floor, goals: vec![cells[0]], start: (cells[1], vec![cells[2]]) };
        for (metric, walk) in [("moves", 1), ("pushes", 0)] {
            for method in [Method::Bidirectional, Method::AStar] {
                let reports = run(
                    room.text().as_bytes(),
                    &["--metric", metric],
                    &Request { method, ..Request::default() },
                );
                let solution = reports.unwrap().remove(0).1.unwrap();
                assert_eq!(
                    solution.map(|(_, lurd)| room.replay(&lurd, walk)),
                    room.least(walk),
                    "{}",
                    room.text()
                );
            }
        }
    }
}

/// Solves a level by each method, and checks the cost for each metric.
fn assert_costs(text: &str, methods: &[Method], moves: usize, pushes: usize) {
    let queries = methods.iter().map(|&method| (Verb::Solve, method)).chain([(Verb::Check, Method::Bfs)]);
    for (verb, method) in queries {
        for (metric, cost) in [("moves", moves), ("pushes", pushes)] {
            let request = Request { verb, method, ..Request::default() };
            let report = run(text.as_bytes(), &["--metric", metric], &request).unwrap().remove(0).1;
            let (found, lurd) = report.unwrap().expect(text);
            assert_eq!((found as usize, lurd.len()), (cost, moves), "{verb:?} {method} {metric}\n{text}");
        }
    }
}

const METHODS: [Method; 5] =
    [Method::Auto, Method::Bfs, Method::Bidirectional, Method::AStar, Method::IdaStar];

/// A position takes another word after 48, 112, 176 and 240 cells. Its type changes after 112 live ones, and it
/// moves to the heap after 240. The player's flood fill changes after 64 cells.
#[test]
fn corridors_on_both_sides_of_each_width() {
    for cells in [48, 64, 112, 176, 240].into_iter().flat_map(|last| last..=last + 3) {
        // Every cell but the player's is live.
        let text = format!("@${}.", "-".repeat(cells - 3));
        assert_costs(&text, &METHODS[..4], cells - 2, cells - 2);
        // IDA* tries every path, so it gets a short solution. The second box makes the corridor live.
        let text = format!("@$.{}*-", "-".repeat(cells - 5));
        assert_costs(&text, &METHODS, 1, 1);
    }
}

/// The heuristic matches up to 64 boxes, and up to 2^19 boxes times cells.
#[test]
fn levels_on_both_sides_of_the_matching_limits() {
    for (boxes, rows) in [(64, 1), (65, 1), (64, 31), (64, 32)] {
        let text = format!("@$.|#-#|{rows}(255-|){}*", boxes - 1);
        assert_costs(&text, &METHODS, 1, 1);
    }
}

#[test]
fn every_search_finds_the_fewest_moves() {
    every_search_agrees("moves", 1);
}

#[test]
fn every_search_finds_the_fewest_pushes() {
    every_search_agrees("pushes", 0);
}

fn costs(text: &str) -> Vec<Result<Option<u32>, String>> {
    solve(text)
        .into_iter()
        .map(|(_, report)| report.map(|solution| solution.map(|solution| solution.0)))
        .collect()
}

#[test]
fn every_spelling_reads_the_same() {
    for text in [
        "######\n#@ $.#\n######",
        "######\r\n#p_b.#\r\n######\r\n\r\n",
        "6#|#@-$.#|6#",
        "2(3#)|#@-$.#|2(#2(#))|",
        "@-$.",
        "\t######\n\t#@ $.# ; easy\n\t######\u{1A}",
        "<Easy>\n\u{FEFF}######\n#@ $.#",
        "* ###### $\n  #@ $.# .\n  ######",
        "; ####\n; #@$.#\n\n##########\n\n#1\n######\n#@ $.#\n######\nComment:\n#@$.#\nComment-End:\n",
        "----------\n\nComment:\nno end\n\n######\n#@ $.#\n######\n----------\n\n...",
        "<?xml version='1.0'?><a><Level Id='x'><L>######</L><L>#@&#32;$.#</L><L/></Level></a>",
    ] {
        assert_eq!(
            solve(text).into_iter().map(|report| report.1).collect::<Vec<_>>(),
            [Ok(Some((2, "rR".into())))],
            "{text}"
        );
    }
}

#[test]
fn a_row_of_floor_alone_belongs_to_the_level() {
    assert_eq!(costs("---\n@$#\n#-#\n___\n#.#"), [Ok(Some(5))]);
}

#[test]
fn ruled_lines_and_short_titles_are_no_part_of_a_level() {
    let (first, second) = ("#####\n#@$.#\n#####", "######\n#@ $.#\n######");
    for line in ["+-------+", "-+-+-+-", "----+----", "--------", "* * * *", "$$$$$", "B", "p", "2b"] {
        for gap in ["\n", "\n\n"].into_iter().skip(usize::from(line == "----+----")) {
            assert_eq!(
                costs(&[line, first, line, second, line].join(gap)),
                [Ok(Some(1)), Ok(Some(2))],
                "{line}"
            );
        }
    }
}

#[test]
fn a_row_may_be_character_data() {
    let level = "<Level><L>#####</L><L>&#35;<![CDATA[@$]]><!-- a remark -->.#</L><L>#####</L></Level>";
    assert_eq!(costs(level), [Ok(Some(1))]);
}

#[test]
fn titles_come_before_or_after() {
    let board = "#####\n#@$.#\n#####";
    let titles =
        |text: &str| solve(&text.replace('X', board)).into_iter().map(|report| report.0).collect::<Vec<_>>();
    assert_eq!(
        titles("Some prose\nabout the set.\n\n; one\n\nX\n\n;two\nX\n\n'three'\nX"),
        ["one", "two", "three"]
    );
    assert_eq!(
        titles("1\nX\nAuthor: A\nTitle: one\n\n2\nX\n\ntitle: two\nDate: 1\n\nX\nTitle: three"),
        ["one", "two", "three"]
    );
    assert_eq!(
        titles("Title: one\nX\n\nTitle: two\nAuthor: A\nX\n\nTitle: three\n\nX"),
        ["one", "two", "three"]
    );
    assert_eq!(titles("Title: one\nX\nTitle: two\nX"), ["one", "two"]);
    assert_eq!(titles("X\n; one\n\nX\ntwo"), ["one", "two"]);
    assert_eq!(titles("one\nAuthor: A\nX\n\nLevel 2\n'two'\nX"), ["one", "two"]);
    assert_eq!(titles("Title: The set\n\nX\nTitle: one\n\nX"), ["one", ""]);
    assert_eq!(titles("<a><Level Id='a &amp; b'><L>@$.</L></Level></a>"), ["a & b"]);
    assert_eq!(run(b"; caf\xE9\n@$.", &[], &Request::default()).unwrap()[0].0, "café");
}

#[test]
fn a_bad_level_is_named_and_the_rest_still_run() {
    let long = "#".repeat(256);
    for (bad, fault) in [
        ("####\n#$.#\n####", "line 3: the level has no player"),
        ("#####\n#@$.#\n#@###", "line 5: the level has a second player"),
        ("#@$$.#", "line 3: boxes and goals must be equal in number, but the player can get to 2 and 1"),
        ("#####\n#@x$.#\n#####", "line 4: \"x\" is not part of a level"),
        ("#####\n#@\t$.#\n#####", "line 4: \"\\t\" is not part of a level"),
        ("99999(99999(99999#))|#@$.#", "line 3: the level has more than 255 rows or columns"),
        ("300(#|)#@$.#", "line 3: the level has more than 255 rows or columns"),
        (&format!("#@$.#\n{long}"), "line 4: the level has more than 255 rows or columns"),
        ("######\n#@$ .#\n# $ .x\n######", "line 5: \"x\" is not part of a level"),
        ("x $ .#\n#@$ .#", "line 3: \"x\" is not part of a level"),
        ("#@$ .#\n# $ .3", "line 4: a number has nothing after it"),
        ("#x##\n#@$.x#", "line 3: \"x\" is not part of a level"),
        ("@254-|250(255-|)4(255*|)", "line 3: 1020 boxes on 65025 cells are too many"),
        ("2(##@$.#", "line 3: a ( is never closed"),
    ] {
        let found = costs(&format!("@$.\n\n{bad}\n\n@-$."));
        assert!(
            matches!(&found[..], [Ok(Some(1)), Err(said), Ok(Some(2))] if said.starts_with(fault)),
            "{bad}: {found:?}"
        );
    }
    for text in ["", "only prose", "<a><Level><L>@$.</L></Level>", "<a><Level><L>@$.</Level></a>"] {
        assert!(run(text.as_bytes(), &[], &Request::default()).is_err(), "{text}");
    }
}

#[test]
fn the_largest_level_is_solved() {
    let text = format!("@-$.251-|253(255-|){}", "255*");
    let reports = run(text.as_bytes(), &["--metric", "pushes"], &Request::default()).unwrap();
    assert_eq!(reports[0].1, Ok(Some((1, "rR".into()))));
}

#[test]
fn the_sample_can_be_solved() {
    let costs = costs(sokoban::Args::SAMPLE.unwrap());
    assert!(costs.len() == 3 && costs.iter().all(|cost| matches!(cost, Ok(Some(_)))), "{costs:?}");
}

#[test]
fn a_census_needs_no_goals() {
    let request = Request { verb: Verb::Census, ..Request::default() };
    assert!(run(b"#@$ #", &[], &request).unwrap()[0].1.is_ok());
}
