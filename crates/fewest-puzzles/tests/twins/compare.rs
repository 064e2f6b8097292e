//! Runs a puzzle every way the engine can, and holds it to its twin.

use std::collections::HashSet;
use std::hash::Hash;

use clap::Command;
use fewest::{Error, Estimate, Method, Outcome, Store, Table};
use fewest_puzzles::input::InputError;
use fewest_puzzles::{Puzzle, Request, Setup, Visitor};

/// Rules in which every move costs 1.
pub struct Twin<'a, S> {
    pub start: S,
    pub moves: &'a dyn Fn(&S) -> Vec<(String, S)>,
    pub is_goal: &'a dyn Fn(&S) -> bool,
}

impl<S: Clone + Eq + Hash> Twin<'_, S> {
    fn layers(&self) -> Vec<Vec<S>> {
        let (mut layers, mut seen) = (Vec::new(), HashSet::from([self.start.clone()]));
        let mut layer = vec![self.start.clone()];
        while !layer.is_empty() {
            let successors = layer.iter().flat_map(self.moves).map(|(_, state)| state);
            let next = successors.filter(|state| seen.insert(state.clone())).collect();
            layers.push(std::mem::replace(&mut layer, next));
        }
        layers
    }

    fn assert_solved_by<P: Puzzle>(&self, puzzle: &P, steps: &[P::Move], context: &str) {
        let end = steps.iter().fold(self.start.clone(), |state, step| {
            let mut name = String::new();
            puzzle.write_move(step, &mut name).unwrap();
            let found = (self.moves)(&state).into_iter().find(|(legal, _)| *legal == name);
            found.unwrap_or_else(|| panic!("{name} is illegal: {context}")).1
        });
        assert!((self.is_goal)(&end), "the moves miss the goal: {context}");
    }

    /// Checks costs, paths, layers and the estimate. IDA* is left to puzzles that ask for it.
    pub fn compare<A: Setup>(&self, arguments: &[String]) {
        load::<A>(arguments, &mut Everything { twin: self, arguments }).unwrap();
    }

    /// For spaces too large to list: checks the default method against a cost known otherwise.
    pub fn compare_cost<A: Setup>(&self, arguments: &[String], cost: usize) {
        load::<A>(arguments, &mut CostOnly { twin: self, arguments, cost }).unwrap();
    }
}

fn load<A: Setup>(
    arguments: &[String],
    visitor: &mut impl Visitor<Error = InputError>,
) -> Result<(), InputError> {
    let matches = A::augment_args(Command::new(A::NAME).no_binary_name(true)).try_get_matches_from(arguments);
    let request = Request::default();
    A::from_arg_matches(&matches.unwrap()).unwrap().load(&request, visitor)
}

struct Everything<'a, S> {
    twin: &'a Twin<'a, S>,
    arguments: &'a [String],
}

impl<S: Clone + Eq + Hash> Everything<'_, S> {
    fn follow_table_and_tree<P: Puzzle>(&self, puzzle: &P, least: Option<usize>) {
        let (file, context) = (tempfile::NamedTempFile::new().unwrap(), format!("{:?}", self.arguments));
        let mut outcomes = Vec::new();
        if puzzle
            .search()
            .memory_limit(1 << 24)
            .save_table(&file, "")
            .is_ok_and(|census| census.stopped.is_none())
        {
            outcomes.push(puzzle.search().look_up(&Table::open(&file).unwrap(), [puzzle.start()]));
        }
        if least.is_some_and(|least| least <= 8) {
            outcomes.push(puzzle.search().method(Method::IdaStar).solve([puzzle.start()]));
        }
        for outcome in outcomes {
            let path = outcome.unwrap_or_else(|error| panic!("{error}: {context}")).into_path();
            assert_eq!(path.as_ref().map(|path| path.moves.len()), least, "{context}");
            path.into_iter().for_each(|path| self.twin.assert_solved_by(puzzle, &path.moves, &context));
        }
    }
}

impl<S: Clone + Eq + Hash> Visitor for Everything<'_, S> {
    type Error = InputError;

    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), InputError> {
        let layers = self.twin.layers();
        let least = layers.iter().position(|layer| layer.iter().any(self.twin.is_goal));
        let sizes: Vec<u64> = layers.iter().map(|layer| layer.len() as u64).collect();
        match puzzle.estimate(&puzzle.start()) {
            Estimate::Hopeless => assert_eq!(least, None, "{:?}", self.arguments),
            Estimate::AtLeast(bound) => {
                let bound: usize = bound.to_string().parse().unwrap();
                assert!(
                    least.is_none_or(|least| bound <= least),
                    "{bound} is too high: {:?}",
                    self.arguments
                );
            }
            _ => {}
        }

        let (has_tables, is_hopeless) =
            (!puzzle.title().is_empty(), puzzle.estimate(&puzzle.start()) == Estimate::Hopeless);
        if has_tables {
            self.follow_table_and_tree(puzzle, least);
        }

        for store in
            [None, Some(Store::Hashed), Some(Store::Packed), Some(Store::Ranked), Some(Store::Blocks)]
        {
            let search = || store.into_iter().fold(puzzle.search(), |search, store| search.store(store));
            for method in [None, Some(Method::Bfs), Some(Method::Bidirectional), Some(Method::AStar)] {
                let context = format!("{:?} {store:?} {method:?}", self.arguments);
                let search = method.into_iter().fold(search(), |search, method| search.method(method));
                match search.solve([puzzle.start()]) {
                    Ok(Outcome::Solved { path, .. }) => {
                        assert_eq!(
                            Some(path.cost.to_string()),
                            least.map(|cost| cost.to_string()),
                            "{context}"
                        );
                        assert_eq!(Some(path.moves.len()), least, "{context}");
                        self.twin.assert_solved_by(puzzle, &path.moves, &context);
                    }
                    Ok(Outcome::Unsolvable { .. }) => assert_eq!(least, None, "{context}"),
                    Ok(Outcome::Stopped { reason, .. }) => panic!("{reason:?}: {context}"),
                    Err(Error::UnfitStore(_)) if store.is_some() => {}
                    Err(Error::UnfitMethod { .. })
                        if store.is_some() || !matches!(method, None | Some(Method::Bfs)) => {}
                    Err(error) => panic!("{error}: {context}"),
                }
            }
            // A rank for solving covers only the states that may reach the goal.
            if has_tables && is_hopeless {
                continue;
            }
            match search().method(Method::Auto).census([puzzle.start()]) {
                Ok(census) => {
                    let found: Vec<u64> = census.layers.iter().map(|layer| layer.states).collect();
                    assert_eq!(found, sizes, "{:?} {store:?}", self.arguments);
                }
                Err(Error::UnfitStore(_)) if store.is_some() => {}
                Err(error) => panic!("{error}: {:?} {store:?}", self.arguments),
            }
        }
        Ok(())
    }

    fn warn(&mut self, doubt: InputError) {
        panic!("{doubt}");
    }
}

struct CostOnly<'a, S> {
    twin: &'a Twin<'a, S>,
    arguments: &'a [String],
    cost: usize,
}

impl<S: Clone + Eq + Hash> Visitor for CostOnly<'_, S> {
    type Error = InputError;

    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), InputError> {
        let context = format!("{:?}", self.arguments);
        let path = puzzle.search().solve([puzzle.start()]).ok().and_then(Outcome::into_path).expect(&context);
        assert_eq!(path.moves.len(), self.cost, "{context}");
        self.twin.assert_solved_by(puzzle, &path.moves, &context);
        Ok(())
    }

    fn warn(&mut self, doubt: InputError) {
        panic!("{doubt}");
    }
}
