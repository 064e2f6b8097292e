//! Slices, `sorted`, `find` and sets of strings, beside plain Rust.

use fastrand::Rng;

use super::model;
use super::twins::{compare, random_state};
use crate::program::Interpreter;

const STATE: &str =
    "state a[0..6]: 0..5 = 0\nstate i: 0..=6 = 0\nstate j: 0..=6 = 0\nstate out[0..12]: -1..5 = -1\n";

/// `want` gives the items of a list from `a`, `i` and `j`.
fn check(list: &str, want: fn(Vec<i64>, usize, usize) -> Vec<i64>) {
    let text = format!("{STATE}move m {{ let list = {list}; out = -1; out[..len(list)] = list }}");
    let (program, mut rng) = (model(&text, &[]).program, Rng::with_seed(1));
    let states = Vec::from_iter((0..200).map(|_| random_state(&program, &mut rng)));
    let cells = |variable: usize, words: &[u64]| {
        let variable = &program.layout.variables[variable];
        Vec::from_iter((0..variable.cells()).map(|cell| variable.get(words, cell)))
    };
    for state in &states {
        let mut interpreter = Interpreter::new(&program, state);
        interpreter.make_move(0, state).unwrap();
        let mut want = want(cells(0, state), cells(1, state)[0] as usize, cells(2, state)[0] as usize);
        want.resize(12, -1);
        assert_eq!(cells(3, &interpreter.words), want, "{list}: {}", program.layout.state_text(state));
    }
    assert_eq!(compare(&program, &states, &text), [4 * states.len(), 0]);
}

fn sorted(mut items: Vec<i64>) -> Vec<i64> {
    items.sort();
    items
}

#[test]
fn lists_of_any_length_have_their_items() {
    check("a[i..j]", |a, i, j| a[i..j.max(i)].into());
    check("a[i:] + a[:j]", |a, i, j| [&a[i..], &a[..j]].concat());
    check("reversed(reversed(a[i..])[min(1, 6 - i)..]) + [4]", |a, i, _| [&a[i..5.max(i)], &[4]].concat());
    check("[0, 1, 2, 3, 4, 0][..j] + reversed(a[2..4])", |a, _, j| {
        [&[0, 1, 2, 3, 4, 0][..j], &[a[3], a[2]]].concat()
    });
    check("sorted(a)", |a, _, _| sorted(a));
    check("sorted(a[i..j])", |a, i, j| sorted(a[i..j.max(i)].into()));
    check("sorted({a[0], a[1], a[2], 3})", |a, _, _| {
        std::collections::BTreeSet::from([a[0], a[1], a[2], 3]).into_iter().collect()
    });
    check("[sorted((a[k], a[k + 3]) for k in 0..3)[at][1] for at in 0..3]", |a, _, _| {
        sorted((0..3).map(|k| 5 * a[k] + a[k + 3]).collect()).iter().map(|pair| pair % 5).collect()
    });
    check("[find(a, {i, j, a[4]})]", |a, i, j| {
        vec![a.iter().position(|item| [i as i64, j as i64, a[4]].contains(item)).unwrap() as i64]
    });
}

#[test]
fn sets_of_strings_have_their_members() {
    let mut rng = Rng::with_seed(2);
    for count in [0, 3, 9, 200] {
        let word = |rng: &mut Rng| String::from_iter((0..rng.usize(..5)).map(|_| rng.char('a'..='d')));
        let words = Vec::from_iter((0..count).map(|_| word(&mut rng)));
        let text = format!(
            "const words = {{word for word in {words:?}}}\nstate w[0..4]: 'a'..='d' = 'a'\nstate n: 0..=4 = 0\n\
             goal w[..n] in words or n == 3 and w in words\nbound len(words)"
        );
        let program = model(&text, &[]).program;
        let states = Vec::from_iter((0..5 << 8).map(|word| vec![word]));
        for state in &states {
            let typed = String::from_iter((0..4).map(|at| (b'a' + (state[0] >> (2 * at) & 3) as u8) as char));
            let (n, mut interpreter) = (state[0] as usize >> 8, Interpreter::new(&program, state));
            let want = words.iter().any(|word| *word == typed[..n] || n == 3 && *word == typed);
            assert_eq!(interpreter.accepts(program.goal.as_ref().unwrap()), Ok(want), "{typed} {n}");
            assert!(interpreter.steps < 400, "{}", interpreter.steps);
        }
        let different = std::collections::BTreeSet::from_iter(&words).len() as i64;
        assert_eq!(program.bounds[0].value.constant(), Some(different));
        compare(&program, &states, &text);
    }
}
