//! Each fast path beside the plain one.

use fastrand::Rng;
use fewest::{Costs, Store};

use super::random::Author;
use super::{census, load, model, solve};
use crate::machine::{Fault, Machine};
use crate::native::{Native, Room};
use crate::program::Program;
use crate::space::facts::{self, Arrangement};
use crate::unroll::Plan;

/// Each model is compiled twice: with its loops unrolled, and with all of them kept.
const LONGEST_UNROLLED: [i64; 2] = [1024, 0];

fn random_state(program: &Program, rng: &mut Rng) -> Vec<u64> {
    let mut words = program.start.clone();
    for (variable, cell) in program.layout.cells() {
        let values = variable.values;
        variable.set(
            &mut words,
            cell,
            values.first + (rng.i64(0..values.count) >> [0, 0, 0, 1][rng.usize(..4)]),
        );
    }
    words
}

fn results(machine: &Machine, state: &[u64]) -> Result<Vec<(usize, u64, Vec<u64>)>, Fault> {
    let mut results = Vec::new();
    machine.moves(state, |index, cost, words| results.push((index, cost, words.to_vec())))?;
    results.sort();
    Ok(results)
}

/// Holds machine code to the interpreter in some states. Counts the results, and the states with a fault.
pub fn compare(program: &Program, states: &[Vec<u64>], text: &str) -> [usize; 2] {
    let (plain, mut counts) = (Machine::new(program, None, &|| None), [0; 2]);
    for plan in LONGEST_UNROLLED.into_iter().filter_map(|longest| Plan::attempt(program, longest).ok()) {
        let fast = Machine::new(program, Some(&plan), &|| None);
        assert_eq!(fast.compile(), cranelift_native::builder().is_ok(), "{text}");
        for state in states {
            assert_eq!(fast.is_goal(state), plain.is_goal(state), "{state:?}\n{text}");
            // The order of the moves decides which of two faults is met.
            let want = results(&plain, state).ok();
            assert_eq!(results(&fast, state).ok(), want, "{state:?}\n{text}");
            let allowed = match facts::costs(program, Some(&plan)) {
                Costs::Unit => 1..=1,
                Costs::ZeroOrOne => 0..=1,
                _ => 0..=u64::MAX,
            };
            assert!(want.iter().flatten().all(|(_, cost, _)| allowed.contains(cost)), "{text}");
            counts = [counts[0] + want.as_ref().map_or(0, Vec::len), counts[1] + usize::from(want.is_none())];
        }
    }
    counts
}

#[test]
fn machine_code_agrees_with_the_interpreter_on_random_models() {
    let seeds = super::seeds();
    let (mut rng, mut results, mut faults) = (Rng::with_seed(1), 0, 0);
    for text in (0..seeds).map(Author::model) {
        let program = model(&text, &[]).program;
        let states = Vec::from_iter((0..30).map(|_| random_state(&program, &mut rng)));
        let counts = compare(&program, &states, &text);
        (results, faults) = (results + counts[0], faults + counts[1]);
    }
    assert!(results as u64 > 60 * seeds && faults as u64 > 2 * seeds, "{results} results, {faults} faults");
}

#[test]
fn machine_code_runs_the_samples_without_the_interpreter() {
    for (name, text) in <crate::Args as fewest_puzzles::Setup>::MORE_SAMPLES {
        let model = model(text, &[]);
        let Some(native) = Native::compile(&model.program, model.plan.as_ref().unwrap(), || true) else {
            return;
        };
        let (plain, mut states) =
            (Machine::new(&model.program, None, &|| None), vec![model.program.start.clone()]);
        for at in 0..40 {
            let state = states[at % states.len()].clone();
            states.extend(results(&plain, &state).unwrap().into_iter().map(|(_, _, words)| words));
            let mut parts = native.moves.iter().chain([&native.goal]);
            assert!(parts.all(|part| part.run(&state, &mut Room::uninit()).is_some()), "{name}");
        }
        assert_eq!(compare(&model.program, &states, name)[1], 0);
    }
}

#[test]
fn a_state_that_machine_code_gives_up_on_yields_each_move_once() {
    // There are several functions' worth of moves, and one has more rounds than its share of the fuel.
    let text = "state x: 0..2000 = 0\nmove m(i in 0..2000) {\nlet n = 0\nwhile i == 1500 and n < 100000 { n += 1 }\nx = i\n}";
    let program = model(text, &[]).program;
    assert_eq!(compare(&program, &[vec![7]], text), [2 * 2000, 0]);
}

#[test]
fn every_store_counts_the_same() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..40 {
        let mut text = String::new();
        for name in ["a", "b", "c", "d"] {
            let (first, count) = (rng.i8(-3..3), rng.i8(1..=9));
            let cost = ["", "cost 0", "cost 3"][rng.usize(..9).saturating_sub(6)];
            text += &format!("state {name}: {first}..{} = {first}\n", first + count);
            text += &format!(
                "move {name}(k in 1..3) {{ {name} = ({name} + a + k) % {count} + {first}; {cost} }}\n"
            );
        }
        let model = model(&text, &[]);
        let (want, chosen) = (census(&model, Some(Store::Hashed)), census(&model, None));
        assert_eq!(chosen.stats.unwrap().store, Some(Store::Ranked));
        assert_eq!(
            (&chosen.layers, &census(&model, Some(Store::Packed)).layers),
            (&want.layers, &want.layers),
            "{text}"
        );
    }
}

#[test]
fn wide_states_count_as_narrow_ones_do() {
    let text = "param pad = 0\nstate unused[0..pad]: 0..3 = 2\nstate digit[0..4]: 0..5 = 0\n\
                move turn(i in 0..4) { digit[(digit[i] + i) % 4] = (digit[(digit[i] + i) % 4] + 1) % 5 }\ngoal sum(digit) == 9";
    let narrow = model(text, &[]);
    let want = (census(&narrow, None).layers, solve(&narrow).cost);
    assert!(want.0.len() > 5 && want.1.is_some());
    for pad in [26, 29, 31, 100, 122, 125, 3000] {
        let wide = model(text, &[&format!("pad={pad}")]);
        assert_eq!(wide.program.layout.bits(), 2 * pad + 12);
        assert_eq!((census(&wide, None).layers, solve(&wide).cost), want);
    }
}

#[test]
fn arrangements_are_found_only_where_they_are_proved() {
    const SWAP: &str = "t[i], t[i + 1] = t[i + 1], t[i]";
    const ROTATE: &str = "t[i], t[i + 1], t[i + 2] = t[i + 1], t[i + 2], t[i]";
    let free = |is_free| Some(Arrangement { labels: 9, is_free });
    for (start, body, want) in [
        ("1..=9", SWAP.to_owned(), free(true)),
        ("1..=9", ROTATE.to_owned(), free(false)),
        ("1..=9", format!("require t[0] != 3; {SWAP}"), free(false)),
        ("1..=9", format!("cost 2; {SWAP}"), free(false)),
        ("[1, 1, 2, 3, 4, 5, 6, 7, 8]", SWAP.to_owned(), None),
        ("1..=9", "t[i] = t[i + 1]".to_owned(), None),
        ("1..=9", format!("{SWAP}; t[t[8] % 2] = 1"), None),
        ("1..=9", format!("{SWAP}; while t[0] == 2 {{ t[0] = 1 }}"), None),
    ] {
        let text = format!("state t[0..9]: 1..=9 = {start}\nmove m(i in 0..5) {{ {body} }}");
        let model = load(&text, &[]).unwrap();
        assert_eq!(model.arrangement, want, "{text}");
        let (chosen, plain) = (census(&model, None), census(&model, Some(Store::Hashed)));
        assert_eq!(chosen.layers, plain.layers, "{text}");
        assert_eq!(chosen.stats.unwrap().store == Some(Store::Blocks), want == free(true));
    }
}
