//! Walks a puzzle and its twin side by side through every state, then searches every way the engine can.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::hash::Hash;

use fewest::{Costs, Error, Estimate, Method, Outcome, Store};
use fewest_puzzles::input::InputError;
use fewest_puzzles::{Puzzle, Request, Setup, Visitor};

use crate::picture::Picture;

/// IDA* tries every path, so it is given only spaces this small or solutions this short.
const FEW_STATES: usize = 20;
const FEW_MOVES: u32 = 10;

/// A name, a successor and a cost.
type Step<S> = (char, S, u32);

pub struct Twin<'a, S> {
    pub picture: &'a Picture,
    pub start: S,
    pub moves: &'a dyn Fn(&S) -> Vec<Step<S>>,
    pub is_goal: &'a dyn Fn(&S) -> bool,
    /// The methods that must fit, besides `auto` and `bfs`.
    pub methods: &'a [Method],
}

/// For each state, its neighbours and what they cost.
type Edges = Vec<Vec<(usize, u32)>>;

impl<S: Clone + Eq + Hash> Twin<'_, S> {
    pub fn compare<A: Setup>(mut self) {
        // With its tables, and without.
        for method in [Method::Auto, Method::Bfs] {
            crate::load::<A>(self.picture.to_string(), &Request { method, ..Request::default() }, &mut self)
                .unwrap();
        }
    }

    /// Lists the states in pairs, and checks that each pair has the same moves.
    fn explore<P: Puzzle>(&self, puzzle: &P) -> (Vec<(S, P::State)>, Edges) {
        let (mut pairs, mut edges) = (vec![(self.start.clone(), puzzle.start())], Edges::new());
        let mut numbers = HashMap::from([(self.start.clone(), 0)]);
        while let Some((plain, state)) = pairs.get(edges.len()).cloned() {
            assert_eq!(puzzle.is_goal(&state).ok(), Some((self.is_goal)(&plain)), "{}", self.picture);
            let (expected, mut found) = ((self.moves)(&plain), Vec::new());
            let mut gather = |step, next, cost| found.push((name(puzzle, &step), next, number(cost)));
            assert!(puzzle.moves(&state, &mut gather).is_ok());
            found.sort_by_key(|step| "UDLR".find(step.0));
            assert_eq!(found.len(), expected.len(), "{}", self.picture);
            let join =
                |((name, plain, cost), (found_name, state, found_cost)): ((_, S, _), (_, P::State, _))| {
                    assert_eq!((name, cost), (found_name, found_cost), "{}", self.picture);
                    let next = *numbers.entry(plain.clone()).or_insert_with(|| {
                        pairs.push((plain, state.clone()));
                        pairs.len() - 1
                    });
                    assert!(pairs[next].1 == state, "one position is two states:\n{}", self.picture);
                    (next, cost)
                };
            edges.push(expected.into_iter().zip(found).map(join).collect());
        }
        (pairs, edges)
    }

    fn replay(&self, names: impl Iterator<Item = char>) -> Option<u32> {
        let (mut state, mut total) = (self.start.clone(), 0);
        for name in names {
            let (_, next, cost) = (self.moves)(&state).into_iter().find(|step| step.0 == name)?;
            (state, total) = (next, total + cost);
        }
        (self.is_goal)(&state).then_some(total)
    }
}

impl<S: Clone + Eq + Hash> Visitor for Twin<'_, S> {
    type Error = InputError;

    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), InputError> {
        let (pairs, edges) = self.explore(puzzle);
        let goals = (0..pairs.len()).filter(|&index| (self.is_goal)(&pairs[index].0));
        let to_go = least_costs(&reversed(&edges), goals);
        for ((_, state), &least) in pairs.iter().zip(&to_go) {
            let is_sound = match puzzle.estimate(state) {
                Estimate::Hopeless => least.is_none(),
                Estimate::AtLeast(bound) => least.is_none_or(|least| number(bound) <= least),
                _ => true,
            };
            assert!(is_sound, "an estimate is too high:\n{}", self.picture);
        }
        let mut layers = BTreeMap::new();
        least_costs(&edges, [0]).into_iter().flatten().for_each(|cost| *layers.entry(cost).or_insert(0) += 1);

        let is_small = pairs.len() <= FEW_STATES
            || puzzle.costs() == Costs::Unit && to_go[0].is_some_and(|least| least <= FEW_MOVES);
        for store in [None, Some(Store::Hashed), Some(Store::Packed), Some(Store::Ranked)] {
            // A long snake's array would be too large to clear, if it has a rank at all.
            let search = puzzle.search().memory_limit(1 << 28);
            let search = store.into_iter().fold(search, |search, store| search.store(store));
            let census = match search.census([puzzle.start()]) {
                Err(Error::UnfitStore(_)) if store.is_some() => continue,
                Ok(census) if census.stopped.is_some() && store == Some(Store::Ranked) => continue,
                census => census.ok().unwrap(),
            };
            let found = census.layers.iter().map(|layer| (number(layer.cost), layer.states));
            assert_eq!(BTreeMap::from_iter(found), layers, "{store:?}\n{}", self.picture);
            let methods = [Method::Auto, Method::Bfs].iter().chain(self.methods);
            for &method in methods.filter(|&&method| method != Method::IdaStar || is_small) {
                let context = format!("{store:?} {method}\n{}", self.picture);
                match search.clone().method(method).solve([puzzle.start()]) {
                    Ok(Outcome::Solved { path, .. }) => {
                        assert_eq!(Some(number(path.cost)), to_go[0], "{context}");
                        let names = path.moves.iter().map(|step| name(puzzle, step));
                        assert_eq!(self.replay(names), to_go[0], "{context}");
                    }
                    Ok(Outcome::Unsolvable { .. }) => assert_eq!(to_go[0], None, "{context}"),
                    Ok(Outcome::Stopped { reason, .. }) => panic!("{reason:?}: {context}"),
                    Err(error) => panic!("{error}: {context}"),
                }
            }
        }
        Ok(())
    }

    /// Random maps may well have spaces along an edge.
    fn warn(&mut self, _: InputError) {}
}

fn name<P: Puzzle>(puzzle: &P, step: &P::Move) -> char {
    let mut name = String::new();
    puzzle.write_move(step, &mut name).unwrap();
    name.parse().unwrap()
}

fn number(cost: impl ToString) -> u32 {
    cost.to_string().parse().unwrap()
}

fn reversed(edges: &Edges) -> Edges {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, list) in edges.iter().enumerate() {
        list.iter().for_each(|&(to, cost)| reversed[to].push((from, cost)));
    }
    reversed
}

/// Relaxes edges until none improves.
fn least_costs(edges: &Edges, sources: impl IntoIterator<Item = usize>) -> Vec<Option<u32>> {
    let mut least = vec![None; edges.len()];
    let mut pending: VecDeque<_> = sources.into_iter().map(|source| (source, 0)).collect();
    while let Some((state, cost)) = pending.pop_front() {
        if least[state].is_none_or(|known| cost < known) {
            least[state] = Some(cost);
            pending.extend(edges[state].iter().map(|&(next, step)| (next, cost + step)));
        }
    }
    least
}
