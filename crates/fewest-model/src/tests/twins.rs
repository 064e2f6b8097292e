//! Each fast path beside the plain one.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
use fewest::{Costs, Store};

use super::random::Author;
use super::{census, load, model, solve};
use crate::analysis::{self, Permutations};
use crate::bytecode::{Bytecode, LANES, Machine};
use crate::diagnostic::Diagnostic;
use crate::executor::Executor;
use crate::native::{Native, ResultBuffer};
use crate::program::Program;
use crate::runtime_error::{During, RuntimeError};
use crate::tiers::Tiers;
use crate::unroll::{GenericProgram, UnrolledProgram};

/// Each tier is compiled twice: with its loops unrolled, and with all of them kept.
const LONGEST_UNROLLED: [i64; 2] = [1024, 0];

pub fn random_state(program: &Program, rng: &mut Rng) -> Vec<u64> {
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

/// An executor that stays at the `generic` tier, or else in the interpreter.
pub fn fixed<'a>(program: &'a Program, generic: Option<&GenericProgram>) -> Executor<'a> {
    let mut executor = Executor::new(program, None);
    executor.tiers = Tiers::fixed(program, generic);
    executor
}

fn results(executor: &Executor, state: &[u64]) -> Result<Vec<(usize, u64, Vec<u64>)>, RuntimeError> {
    let mut results = Vec::new();
    executor.moves(state, |index, cost, words| results.push((index, cost, words.to_vec())))?;
    results.sort();
    Ok(results)
}

fn comparable<T>(result: Result<T, RuntimeError>) -> Result<T, (Diagnostic, During)> {
    result.map_err(|error| match error {
        RuntimeError::Rules { diagnostic, during, .. } => (diagnostic, during),
        RuntimeError::Stopped(reason) => panic!("{reason:?}"),
    })
}

/// The cost and the size of each layer, by Dijkstra's algorithm on the interpreter.
fn naive_census(program: &Program) -> Vec<(u64, u64)> {
    let (executor, mut closed, mut sizes) = (fixed(program, None), HashSet::new(), BTreeMap::new());
    let mut open = BTreeMap::from([(0, program.starts.clone())]);
    while let Some((cost, states)) = open.pop_first() {
        for state in states.into_iter().filter(|state| closed.insert(state.clone())) {
            *sizes.entry(cost).or_default() += 1;
            executor
                .moves(&state, |_, step, after| open.entry(cost + step).or_default().push(after.into()))
                .unwrap();
        }
    }
    sizes.into_iter().collect()
}

/// Runs each state alone, and then in batches those that it did not give up on. Returns how many those are.
pub fn compare_bytecode(code: &Bytecode, plain: &Executor, states: &[Vec<u64>], text: &str) -> usize {
    fn check<const N: usize>(
        machine: &mut Machine<N>,
        plain: &Executor,
        states: &[Vec<u64>],
        text: &str,
    ) -> bool {
        let is_run = machine.run(&states.concat());
        if is_run {
            let mut got = vec![Vec::new(); states.len()];
            for (place, result) in machine.by_state() {
                got[place].push((result[0] as usize, result[1], result[2..].to_vec()));
            }
            for (mut got, state) in got.into_iter().zip(states) {
                got.sort();
                assert_eq!(Some(got), results(plain, state).ok(), "{state:?}\n{text}");
            }
        }
        is_run
    }
    let (mut one, mut batch, mut fit) =
        (Machine::<1>::new(code), Machine::<LANES>::new(code), states.to_vec());
    fit.retain(|state| check(&mut one, plain, std::slice::from_ref(state), text));
    assert!(fit.chunks(LANES).all(|states| check(&mut batch, plain, states, text)), "{text}");
    fit.len()
}

/// Holds bytecode and machine code to the interpreter in some states. Counts the results, and the states with a runtime error.
pub fn compare(program: &Program, states: &[Vec<u64>], text: &str) -> [usize; 2] {
    let (plain, mut counts) = (fixed(program, None), [0; 2]);
    for longest in LONGEST_UNROLLED {
        let unrolled = UnrolledProgram::attempt(program, longest, usize::MAX).ok();
        if let Some(code) = unrolled.as_ref().and_then(|unrolled| Bytecode::new(program, unrolled)) {
            compare_bytecode(&code, &plain, states, text);
        }
        let specialised = unrolled.as_ref().map(|unrolled| Executor::new(program, Some(unrolled)));
        specialised.iter().for_each(|executor| _ = executor.tiers.specialise());
        let generic =
            GenericProgram::attempt(program, longest).ok().map(|generic| fixed(program, Some(&generic)));
        let tiers = specialised.iter().chain(&generic);
        for (fast, state) in tiers.flat_map(|fast| states.iter().map(move |state| (fast, state))) {
            assert_eq!(fast.tiers.best().is_some(), cranelift_native::builder().is_ok(), "{text}");
            let tests = |executor: &Executor| {
                (comparable(executor.is_goal(state)), comparable(executor.bound(state)))
            };
            assert_eq!(tests(fast), tests(&plain), "{state:?}\n{text}");
            // The order of the moves decides which of two errors is met.
            let want = results(&plain, state).ok();
            assert_eq!(results(fast, state).ok(), want, "{state:?}\n{text}");
            let allowed = match analysis::costs(program, unrolled.as_ref()) {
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
    assert!(results as u64 > 120 * seeds && faults as u64 > 4 * seeds, "{results} results, {faults} faults");
}

#[test]
fn machine_code_runs_the_samples_without_the_interpreter() {
    for (name, text) in super::samples() {
        let model = model(text, &[]);
        let Some(native) = Native::compile(&model.program, model.unrolled.as_ref().unwrap()) else {
            return;
        };
        let (plain, mut states) = (fixed(&model.program, None), vec![model.program.start.clone()]);
        for at in 0..40 {
            let state = states[at % states.len()].clone();
            states.extend(results(&plain, &state).unwrap().into_iter().map(|(_, _, words)| words));
            let mut parts = native.moves.iter().chain([&native.goal]);
            assert!(parts.all(|part| part.run(&state, &mut ResultBuffer::uninit()).is_some()), "{name}");
        }
        assert_eq!(compare(&model.program, &states, name)[1], 0);
    }
}

#[test]
fn a_state_that_machine_code_gives_up_on_yields_each_move_once() {
    // There are several functions' worth of moves, and one has more iterations than its share of the fuel.
    let text = "state x: 0..2000 = 0\nmove m(i in 0..2000) {\nlet n = 0\nwhile i == 1500 and n < 100000 { n += 1 }\nx = i\n}";
    let program = model(text, &[]).program;
    assert_eq!(compare(&program, &[vec![7]], text), [4 * 2000, 0]);
}

#[test]
fn each_tier_comes_in_turn_and_keeps_the_order_of_the_moves() {
    let text = "param n = 2\nstate a[0..n]: 0..7 = 0\n\
                move pour(i in 0..n, j in 0..n) { require a[j] < 6; a[i] = (a[i] + 3 * a[j] + i) % 7 }";
    let mut rng = Rng::with_seed(3);
    for (n, has_generic_tier) in [(4, false), (30, true)] {
        let model = model(text, &[&format!("n={n}")]);
        let state = random_state(&model.program, &mut rng);
        let executor = Executor::new(&model.program, model.unrolled.as_ref());
        let in_order = || {
            let mut results = Vec::new();
            executor.moves(&state, |index, _, words| results.push((index, words.to_vec()))).unwrap();
            results
        };
        let interpreted = in_order();
        assert!(executor.tiers.best().is_none());
        if cranelift_native::builder().is_err() {
            return;
        }
        while executor.tiers.best().is_none() {
            executor.tiers.count(1000);
        }
        assert_eq!(executor.tiers.specialised().is_none(), has_generic_tier);
        assert_eq!(in_order(), interpreted);
        executor.tiers.count(1 << 40);
        assert!(executor.tiers.specialised().is_some());
        assert_eq!(in_order(), interpreted);
    }
}

#[test]
fn a_batch_keeps_the_order_of_the_moves_and_ends_before_an_error() {
    let text = "state x: 0..200 = 0\nmove m(i in 0..9) {\nrequire (x + sum(j * i for j in 0..40)) % 7 > 2 or i == 0\n\
                x = (x + i + 100 // (x - 150)) % 200\n}";
    let model = model(text, &[]);
    let in_order = |executor: &Executor, states: &[u64]| {
        let mut results = Vec::new();
        for (place, &state) in states.iter().enumerate() {
            executor.moves(&[state], |index, _, words| results.push((place, index, words[0]))).unwrap();
        }
        results
    };
    let (compiled, plain) =
        (Executor::new(&model.program, model.unrolled.as_ref()), fixed(&model.program, None));
    compiled.tiers.specialise();
    for (states, want) in [(0..1, 0), (0..31, 31), (0..32, 32), (0..33, 32), (0..90, 90), (110..190, 32)] {
        let (states, mut results) = (Vec::from_iter(states), Vec::new());
        let executor = Executor::new(&model.program, model.unrolled.as_ref());
        let done = executor
            .batch_moves((states.len(), |place| &states[place..=place]), |place, index, _, words| {
                results.push((place, index, words[0]))
            });
        assert_eq!(done, want);
        assert_eq!(results, in_order(&compiled, &states[..done]));
        assert_eq!(results, in_order(&executor, &states[..done]));
        assert_eq!(
            comparable(executor.moves(&[150], |_, _, _| {})),
            comparable(plain.moves(&[150], |_, _, _| {}))
        );
    }
}

#[test]
fn only_labels_and_repeated_arguments_let_moves_share_a_name() {
    for (choices, label, want) in
        [("0..3", "", false), ("[1, 2, 1]", "", true), ("0..3", "if x > 0 { label \"go\" }", true)]
    {
        let text = format!("state x: 0..3 = 0\nmove m(i in {choices}) {{ x = i; {label} }}");
        assert_eq!(analysis::may_share_names(&model(&text, &[]).program), want, "{text}");
    }
}

#[test]
fn cells_are_read_alike_from_arrays_of_any_width() {
    let mut rng = Rng::with_seed(4);
    for (pad, cells) in [(0, 85), (0, 86), (1, 85), (2, 85), (63, 64), (63, 65), (7, 300)] {
        let text = format!(
            "state pad[0..{pad}]: bool = false\nstate a[0..{cells}]: 0..7 = 0\nstate at: 0..{cells} = 0\n\
             move read(i in [0, 1, {cells} - 1]) {{ cost a[(at + i) % {cells}] }}\n\
             move write(i in [21, 42, {cells} - 1]) {{ a[i] = 5; a[at // 2] = 6; cost a[at] }}"
        );
        let program = model(&text, &[]).program;
        let states = Vec::from_iter((0..cells).map(|at| {
            let mut state = random_state(&program, &mut rng);
            program.layout.variables[2].set(&mut state, 0, at);
            state
        }));
        assert_eq!(compare(&program, &states, &text), [4 * 6 * cells as usize, 0]);
    }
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
        let (want, chosen) = (naive_census(&model.program), census(&model, None));
        assert_eq!(chosen.stats.unwrap().store, Some(Store::Ranked));
        assert_eq!((&chosen.layers, &census(&model, Some(Store::Packed)).layers), (&want, &want), "{text}");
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
fn permutations_are_found_only_where_they_are_proved() {
    const SWAP: &str = "t[i], t[i + 1] = t[i + 1], t[i]";
    const ROTATE: &str = "t[i], t[i + 1], t[i + 2] = t[i + 1], t[i + 2], t[i]";
    let free = |suits_blocks| Some(Permutations { labels: 9, suits_blocks });
    for (start, body, want) in [
        ("1..=9", SWAP.to_owned(), free(true)),
        ("1..=9", ROTATE.to_owned(), free(false)),
        ("1..=9", format!("require t[0] != 3; {SWAP}"), free(false)),
        ("1..=9", format!("cost 2; {SWAP}"), free(false)),
        ("[1, 1, 2, 3, 4, 5, 6, 7, 8]", SWAP.to_owned(), None),
        ("1..=9\nstart(k in 0..2) { t[0], t[k] = t[k], t[0] }", SWAP.to_owned(), free(true)),
        ("1..=9\nstart(k in 1..3) { t[0] = k }", SWAP.to_owned(), None),
        ("1..=9", "t[i] = t[i + 1]".to_owned(), None),
        ("1..=9", format!("{SWAP}; t[t[8] % 2] = 1"), None),
        ("1..=9", format!("{SWAP}; while t[0] == 2 {{ t[0] = 1 }}"), None),
    ] {
        let text = format!("state t[0..9]: 1..=9 = {start}\nmove m(i in 0..5) {{ {body} }}");
        let model = load(&text, &[]).unwrap();
        assert_eq!(model.permutations, want, "{text}");
        let (chosen, plain) = (census(&model, None), naive_census(&model.program));
        assert_eq!(chosen.layers, plain, "{text}");
        assert_eq!(chosen.stats.unwrap().store == Some(Store::Blocks), want == free(true));
    }
}
