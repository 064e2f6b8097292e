//! Walks a puzzle and its twin side by side through every state, then searches every way the engine can.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::hash::Hash;

use fewest::{Costs, Estimate, Method, Store};
use fewest_puzzle::input::InputError;
use fewest_puzzle::{
    Answer, DynCost, DynPath, DynPuzzle, LoadError, Query, Request, SearchErrorKind, SearchOptions, Setup,
    Visitor,
};

use crate::picture::Picture;

/// IDA* tries every path, so it is given only spaces this small or solutions this short.
const FEW_STATES: usize = 20;
const FEW_MOVES: u32 = 10;

/// A name, a successor and a cost.
type NamedMove<S> = (char, S, u32);
/// A state of the puzzle, as a path that ends in it.
type State<'p> = Box<dyn DynPath + 'p>;

pub struct Twin<'a, S> {
    pub picture: &'a Picture,
    pub start: S,
    pub moves: &'a dyn Fn(&S) -> Vec<NamedMove<S>>,
    pub is_goal: &'a dyn Fn(&S) -> bool,
    /// The methods that must fit, besides `auto` and `bfs`.
    pub methods: &'a [Method],
}

/// For each state, its neighbours and what they cost.
type Edges = Vec<Vec<(usize, u32)>>;

impl<S: Clone + Eq + Hash> Twin<'_, S> {
    pub fn compare<A: Setup + clap::Args>(mut self) {
        // With its tables, and without.
        for method in [Method::Auto, Method::Bfs] {
            crate::load::<A>(self.picture.to_string(), &Request { method, ..Request::default() }, &mut self)
                .unwrap();
        }
    }

    /// Lists the states in pairs, and checks that each pair has the same moves.
    fn explore<'p>(&self, puzzle: &'p dyn DynPuzzle) -> (Vec<(S, State<'p>)>, Edges) {
        let (mut pairs, mut edges) =
            (vec![(self.start.clone(), puzzle.empty_path(&Request::default()))], Edges::new());
        let mut numbers = HashMap::from([(self.start.clone(), 0)]);
        while let Some((plain, state)) = pairs.get(edges.len()) {
            assert_eq!(state.is_goal(&Request::default()), Ok((self.is_goal)(plain)), "{}", self.picture);
            let (expected, mut found) = ((self.moves)(plain), successors(puzzle, &**state));
            found.sort_by_key(|step| "UDLR".find(step.0));
            assert_eq!(found.len(), expected.len(), "{}", self.picture);
            let mut neighbours = Vec::new();
            for ((name, plain, cost), (found_name, state, found_cost)) in expected.into_iter().zip(found) {
                assert_eq!((name, cost), (found_name, found_cost), "{}", self.picture);
                let found = state.state(state.moves());
                let next = *numbers.entry(plain.clone()).or_insert_with(|| {
                    pairs.push((plain, state));
                    pairs.len() - 1
                });
                assert!(
                    pairs[next].1.state(pairs[next].1.moves()) == found,
                    "one position is two states:\n{}",
                    self.picture
                );
                neighbours.push((next, cost));
            }
            edges.push(neighbours);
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
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        let (pairs, edges) = self.explore(puzzle);
        let goals = (0..pairs.len()).filter(|&index| (self.is_goal)(&pairs[index].0));
        let to_go = least_costs(&reversed(&edges), goals);
        for ((_, state), &least) in pairs.iter().zip(&to_go) {
            let is_sound = match state.estimate() {
                Estimate::Hopeless => least.is_none(),
                Estimate::AtLeast(bound) => least.is_none_or(|least| number(puzzle, bound) <= least),
                _ => true,
            };
            assert!(is_sound, "an estimate is too high:\n{}", self.picture);
        }
        let mut layers = BTreeMap::new();
        least_costs(&edges, [0]).into_iter().flatten().for_each(|cost| *layers.entry(cost).or_insert(0) += 1);

        let is_small = pairs.len() <= FEW_STATES
            || puzzle.costs() == Costs::Unit && to_go[0].is_some_and(|least| least <= FEW_MOVES);
        for store in
            [None, Some(Store::Hashed), Some(Store::Packed), Some(Store::Ranked), Some(Store::Blocks)]
        {
            // A long snake's array would be too large to clear, if it has a rank at all.
            let request = Request { memory: (1 << 28) + puzzle.input_bytes(), ..Request::default() };
            let census =
                match puzzle.answer(Query::Census, SearchOptions { store, ..SearchOptions::new(&request) }) {
                    Err(error) if error.kind == SearchErrorKind::UnfitStore && store.is_some() => continue,
                    Ok((census, _)) if census.stopped().is_some() && store == Some(Store::Ranked) => continue,
                    Ok((Answer::Census { layers, .. }, _)) => layers,
                    other => panic!("{:?}: {store:?}\n{}", other.err(), self.picture),
                };
            let found = census.iter().map(|(cost, states)| (number(puzzle, cost), states));
            assert_eq!(BTreeMap::from_iter(found), layers, "{store:?}\n{}", self.picture);
            let methods = [Method::Auto, Method::Bfs].iter().chain(self.methods);
            let fits = |method| match store {
                Some(Store::Blocks) => matches!(method, Method::Auto | Method::Bfs),
                _ => method != Method::IdaStar || is_small,
            };
            for &method in methods.filter(|&&method| fits(method)) {
                let context = format!("{store:?} {method}\n{}", self.picture);
                let request = Request { method, ..request.clone() };
                match puzzle.answer(Query::Solve, SearchOptions { store, ..SearchOptions::new(&request) }) {
                    Ok((Answer::Solved(solution), _)) => {
                        assert_eq!(Some(number(puzzle, solution.cost)), to_go[0], "{context}");
                        let names = (0..solution.path.moves()).map(|index| name(&*solution.path, index));
                        assert_eq!(self.replay(names), to_go[0], "{context}");
                    }
                    Ok((Answer::Unsolvable, _)) => assert_eq!(to_go[0], None, "{context}"),
                    Ok((other, _)) => panic!("{:?}: {context}", other.stopped()),
                    Err(error) => panic!("{}: {context}", error.fault),
                }
            }
        }
        Ok(())
    }

    /// Random maps may well have spaces along an edge.
    fn warn(&mut self, _: InputError) {}
}

/// Every move from the end of `path`, each as a path of its own.
fn successors<'p>(puzzle: &dyn DynPuzzle, path: &(dyn DynPath + 'p)) -> Vec<NamedMove<State<'p>>> {
    let request = Request::default();
    let nth = |wanted| {
        let (mut next, mut places) = (path.branch(), 0..);
        let cost = next.extend(&request, &mut |_, _| places.next() == Some(wanted)).unwrap()?;
        Some((name(&*next, 0), next, number(puzzle, cost)))
    };
    (0..).map_while(nth).collect()
}

fn name(path: &dyn DynPath, index: usize) -> char {
    path.move_name(index).parse().unwrap()
}

fn number(puzzle: &dyn DynPuzzle, cost: DynCost) -> u32 {
    puzzle.cost_text(cost).parse().unwrap()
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
