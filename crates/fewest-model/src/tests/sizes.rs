//! Models on both sides of each size at which the state type, the rank or the blocks change.

use std::collections::HashSet;

use fewest::Store;
use fewest_puzzle::Verb;

use super::{model, search};

type State = Vec<i64>;

/// Solves `text` in the default store and the packed one, and compares the cost with a naive BFS.
fn compare(text: &str, start: State, moves: &dyn Fn(&State) -> Vec<State>, goal: &State) {
    let (mut layer, mut cost) = (HashSet::from([start]), 0);
    while !layer.contains(goal) {
        (layer, cost) = (layer.iter().flat_map(moves).collect(), cost + 1);
    }
    let model = model(&format!("{text}\ngoal a == {goal:?}"), &[]);
    for store in [None, Some(Store::Packed)] {
        let found = search(&model, Verb::Solve, store).unwrap_or_else(|error| panic!("{error:#}\n{text}"));
        assert_eq!(found.cost, Some(cost), "{store:?}\n{text}");
    }
}

#[test]
fn states_of_every_width() {
    for values in [2, 3, 5, 16, 17, 1 << 32, 1 << 62] {
        let width = (values - 1i64).ilog2() as usize + 1;
        for cells in [32, 64, 128, 256]
            .into_iter()
            .flat_map(|bits| [bits / width, bits / width + 1])
            .filter(|&cells| cells > 0)
        {
            let (last, start) = (cells - 1, vec![values - 1; cells]);
            let text = format!(
                "state a[0..{cells}]: 0..{values} = {}\nmove up(i in [0, {last}]) {{ a[i] = (a[i] + 1) % {values} }}",
                values - 1
            );
            let up = |state: &State, cell: usize| {
                let mut after = state.clone();
                after[cell] = (after[cell] + 1) % values;
                after
            };
            let goal = [0, last, last].into_iter().fold(start.clone(), |state, cell| up(&state, cell));
            compare(&text, start, &|state| vec![up(state, 0), up(state, last)], &goal);
        }
    }
}

#[test]
fn permutations_of_every_length() {
    for (len, first) in [8, 9, 15, 16, 17].into_iter().flat_map(|len| [(len, 0), (len, 1)]) {
        let (start, end) = (Vec::from_iter(first..first + len as i64), first + len as i64);
        let text = format!(
            "state a[0..{len}]: {first}..{end} = {first}..{end}\nmove swap(i in 1..{len}) {{ a[0], a[i] = a[i], a[0] }}"
        );
        let swap = |state: &State, cell: usize| {
            let mut after = state.clone();
            after.swap(0, cell);
            after
        };
        let goal = [1, len - 1, 1].into_iter().fold(start.clone(), |state, cell| swap(&state, cell));
        compare(&text, start, &|state| (1..len).map(|cell| swap(state, cell)).collect(), &goal);
    }
}
