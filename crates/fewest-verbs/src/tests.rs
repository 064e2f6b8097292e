//! The verbs as a library, on a puzzle of their own. The command's tests cover them on the real ones.

use std::fmt::{self, Write};
use std::sync::Mutex;
use std::time::Duration;

use fewest::{Costs, Limits, Reason, Search, Space};
use fewest_puzzle::input::InputError;
use fewest_puzzle::{Notation, Puzzle, Request, SearchOptions, Verb};
use serde_json::{Value, json};

use crate::pictures::{self, DrawOptions};
use crate::{Format, Script, Verdict, check, search};

/// Count from 0 to `goal`. There are two moves called `up`, which cost 2 and 1, and `wait` costs 200.
#[derive(Default)]
struct Counter {
    goal: u32,
    /// The rules fail in this state.
    broken: Option<u32>,
    /// What [`Limits::current`] said when the rules were last called.
    limits: Mutex<Option<Result<(), Reason>>>,
}

impl Counter {
    fn note_limits(&self) {
        *self.limits.lock().unwrap() = Some(Limits::current().check());
    }

    fn noted_limits(&self) -> Option<Result<(), Reason>> {
        self.limits.lock().unwrap().take()
    }
}

impl Space for Counter {
    type State = u32;
    type Move = &'static str;
    type Cost = u16;
    type Error = &'static str;

    fn costs(&self) -> Costs {
        Costs::Any
    }

    fn moves(&self, &count: &u32, next: &mut impl FnMut(&'static str, u32, u16)) -> Result<(), &'static str> {
        self.note_limits();
        if self.broken == Some(count) {
            return Err("broken");
        }
        next("wait", count, 200);
        if count < self.goal {
            next("up", count + 1, 2);
            next("up", count + 1, 1);
        }
        Ok(())
    }

    fn is_goal(&self, &count: &u32) -> Result<bool, &'static str> {
        self.note_limits();
        Ok(count == self.goal)
    }
}

impl Puzzle for Counter {
    fn start(&self) -> u32 {
        0
    }

    fn search(&self) -> Search<'_, Self> {
        Search::new(self)
    }

    fn notation(&self) -> Notation {
        Notation::Words
    }

    fn write_move(&self, name: &&'static str, out: &mut impl Write) -> fmt::Result {
        out.write_str(name)
    }

    fn write_state(&self, count: &u32, out: &mut impl Write) -> fmt::Result {
        write!(out, "{count}")
    }
}

fn up_to(goal: u32) -> Counter {
    Counter { goal, ..Counter::default() }
}

fn report(puzzle: &Counter, verb: Verb, format: Format) -> String {
    let (request, mut bytes) = (Request { verb, ..Request::default() }, Vec::new());
    format.result(&[], &search(puzzle, SearchOptions::new(&request), None).unwrap(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn verdict(puzzle: &Counter, moves: &str) -> Result<Value, InputError> {
    let (verdict, mut bytes) =
        (check(puzzle, &Request::default(), &Script::Typed(moves.into()))?, Vec::new());
    Format::Json.verdict(&[], puzzle, &verdict, &mut bytes).unwrap();
    Ok(serde_json::from_slice(&bytes).unwrap())
}

#[test]
fn results_go_to_any_writer() {
    let plain = report(&up_to(2), Verb::Solve, Format::Plain);
    let table = "Cost 2, the least possible, in 2 moves\n       0\n1  up  1  cost 1\n2  up  2  cost 2\n";
    assert!(plain.starts_with(table), "{plain}");
    let census: Value = serde_json::from_str(&report(&up_to(1), Verb::Census, Format::Json)).unwrap();
    assert_eq!(census["layers"], json!([{"cost": 0, "states": 1}, {"cost": 1, "states": 1}]));
}

#[test]
fn a_path_longer_than_the_buffer_is_written_whole() {
    let result: Value = serde_json::from_str(&report(&up_to(30_000), Verb::Solve, Format::Json)).unwrap();
    assert_eq!(result["moves"], json!(vec!["up"; 30_000]));
}

#[test]
fn check_takes_the_cheapest_move_of_a_name_and_counts_every_move() {
    for moves in [1, 63, 64, 65, 200] {
        let (puzzle, script) = (up_to(moves), "up ".repeat(moves as usize));
        assert_eq!(verdict(&puzzle, &script), Ok(json!({"status": "valid", "cost": moves})));
        let reason =
            format!(r#"move {}, "up", is not legal at {moves}; the legal moves are "wait""#, moves + 1);
        let invalid = json!({"status": "invalid", "at": moves + 1, "reason": reason});
        assert_eq!(verdict(&puzzle, &(script + "up")), Ok(invalid));
    }
}

#[test]
fn check_refuses_a_total_that_the_puzzles_cost_type_cannot_hold() {
    assert_eq!(verdict(&up_to(0), &"wait ".repeat(327)).unwrap()["cost"], 65_400);
    let overflow =
        InputError::new(crate::search::OVERFLOW).with_note("that is after move 327 of those being checked");
    assert_eq!(verdict(&up_to(0), &"wait ".repeat(328)), Err(overflow));
}

#[test]
fn a_fault_of_the_rules_says_where_it_arose() {
    let puzzle = Counter { broken: Some(70), ..up_to(99) };
    let fault = verdict(&puzzle, &"up ".repeat(99)).unwrap_err();
    assert_eq!(
        format!("{fault:#}"),
        "in the state 70: broken\n= note: that is after move 70 of those being checked"
    );
    let fault = search(&puzzle, SearchOptions::new(&Request::default()), None).err().unwrap();
    assert_eq!(fault.to_string(), "in the state 70: broken");
}

#[test]
fn rules_see_the_limits_outside_a_search() {
    let (puzzle, late) = (up_to(1), Request { time_limit: Some(Duration::ZERO), ..Request::default() });
    check(&puzzle, &late, &Script::Typed(String::new())).unwrap();
    assert_eq!(puzzle.noted_limits(), Some(Err(Reason::Time)));

    let script = Script::Typed("up".into());
    let verdict = check(&puzzle, &late, &script).unwrap();
    assert!(matches!(verdict, Verdict::Stopped(Reason::Time)));
    let options = DrawOptions { request: &late, threads: 1, only_on: None };
    pictures::of_verdict(&puzzle, &script, &verdict, options, &mut |_| Ok(())).unwrap();
    assert_eq!(puzzle.noted_limits(), Some(Err(Reason::Time)));
}
