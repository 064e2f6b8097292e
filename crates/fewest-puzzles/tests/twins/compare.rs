//! Runs a puzzle every way the engine can, and holds it to its twin.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use clap::Command;
use fewest::{Estimate, Method, Store, Table};
use fewest_puzzle::input::InputError;
use fewest_puzzle::{
    Answer, DynPath, DynPuzzle, LoadError, Query, Request, SearchErrorKind, SearchOptions, Setup, Visitor,
};

pub const EVERY_METHOD: [Method; 4] = [Method::Bfs, Method::Bidirectional, Method::AStar, Method::IdaStar];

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

    /// The length of the shortest solutions, and how many there are.
    fn shortest(&self) -> (usize, u64) {
        let mut ends = HashMap::from([(self.start.clone(), 1)]);
        for length in 0.. {
            if let paths @ 1.. =
                ends.iter().filter(|(state, _)| (self.is_goal)(state)).map(|(_, paths)| paths).sum()
            {
                return (length, paths);
            }
            for (state, paths) in std::mem::take(&mut ends) {
                (self.moves)(&state)
                    .into_iter()
                    .for_each(|(_, after)| *ends.entry(after).or_default() += paths);
            }
        }
        unreachable!()
    }

    fn assert_solved_by(&self, path: &dyn DynPath, context: &str) {
        let end = (0..path.moves()).fold(self.start.clone(), |state, index| {
            let name = path.move_name(index);
            let found = (self.moves)(&state).into_iter().find(|(legal, _)| *legal == name);
            found.unwrap_or_else(|| panic!("{name} is illegal: {context}")).1
        });
        assert!((self.is_goal)(&end), "the moves miss the goal: {context}");
    }

    /// Checks costs, paths, layers and the estimate. IDA* is left to puzzles that ask for it.
    pub fn compare<A: Setup + clap::Args>(&self, arguments: &[String]) {
        load::<A>(arguments, &Request::default(), &mut Everything { twin: self, arguments }).unwrap();
    }

    /// For spaces too large to list: checks the default method against a cost known otherwise.
    pub fn compare_cost<A: Setup + clap::Args>(&self, arguments: &[String], cost: usize) {
        load::<A>(arguments, &Request::default(), &mut CostOnly { twin: self, arguments, cost }).unwrap();
    }

    /// For a start a few moves from a goal, in a space of any size. Each of the `methods` must find a shortest
    /// solution in the default store and the packed one, and the solutions must be counted right.
    pub fn compare_near_goal<A: Setup + clap::Args>(&self, arguments: &[String], methods: &[Method]) {
        let (cost, paths) = self.shortest();
        let queries = methods
            .iter()
            .map(|&method| (method, false))
            .chain([(Method::Auto, false), (Method::Auto, true)]);
        for (method, counts) in queries {
            let request = &Request { method, counts, memory: 1 << 30, ..Request::default() };
            load::<A>(arguments, request, &mut NearGoal { twin: self, arguments, request, cost, paths })
                .unwrap();
        }
    }
}

fn load<A: Setup + clap::Args>(
    arguments: &[String],
    request: &Request,
    visitor: &mut dyn Visitor,
) -> Result<(), LoadError> {
    let matches = A::augment_args(Command::new(A::NAME).no_binary_name(true)).try_get_matches_from(arguments);
    A::from_arg_matches(&matches.unwrap()).unwrap().load(request, visitor)
}

fn into_path(answer: Answer<'_>) -> Option<Box<dyn DynPath + '_>> {
    if let Answer::Solved(solution) = answer { Some(solution.path) } else { None }
}

struct Everything<'a, S> {
    twin: &'a Twin<'a, S>,
    arguments: &'a [String],
}

impl<S: Clone + Eq + Hash> Everything<'_, S> {
    fn follow_table_and_tree(&self, puzzle: &dyn DynPuzzle, least: Option<usize>) {
        let (file, context) = (tempfile::NamedTempFile::new().unwrap(), format!("{:?}", self.arguments));
        let default = Request::default();
        let small = Request { memory: (1 << 24) + puzzle.input_bytes(), ..Request::default() };
        let idastar = Request { method: Method::IdaStar, ..Request::default() };
        let mut answers = Vec::new();
        let saved = puzzle.answer(Query::SaveTable(file.path()), SearchOptions::new(&small));
        if saved.is_ok_and(|(census, _)| census.stopped().is_none()) {
            answers.push(
                puzzle.answer(Query::LookUp(&Table::open(&file).unwrap()), SearchOptions::new(&default)),
            );
        }
        if least.is_some_and(|least| least <= 8) {
            answers.push(puzzle.answer(Query::Solve, SearchOptions::new(&idastar)));
        }
        for answer in answers {
            let path = into_path(answer.unwrap_or_else(|error| panic!("{}: {context}", error.fault)).0);
            assert_eq!(path.as_ref().map(|path| path.moves()), least, "{context}");
            path.into_iter().for_each(|path| self.twin.assert_solved_by(&*path, &context));
        }
    }
}

impl<S: Clone + Eq + Hash> Visitor for Everything<'_, S> {
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        let layers = self.twin.layers();
        let least = layers.iter().position(|layer| layer.iter().any(self.twin.is_goal));
        let sizes: Vec<u64> = layers.iter().map(|layer| layer.len() as u64).collect();
        match puzzle.empty_path(&Request::default()).estimate() {
            Estimate::Hopeless => assert_eq!(least, None, "{:?}", self.arguments),
            Estimate::AtLeast(bound) => {
                let bound: usize = puzzle.cost_text(bound).parse().unwrap();
                assert!(
                    least.is_none_or(|least| bound <= least),
                    "{bound} is too high: {:?}",
                    self.arguments
                );
            }
            _ => {}
        }

        let (has_tables, is_hopeless) = (
            !puzzle.title().is_empty(),
            puzzle.empty_path(&Request::default()).estimate() == Estimate::Hopeless,
        );
        if has_tables {
            self.follow_table_and_tree(puzzle, least);
        }

        for store in [None, Some(Store::Packed), Some(Store::Ranked), Some(Store::Blocks)] {
            for method in [Method::Auto, Method::Bfs, Method::Bidirectional, Method::AStar] {
                let context = format!("{:?} {store:?} {method:?}", self.arguments);
                let request = Request { method, ..Request::default() };
                match puzzle.answer(Query::Solve, SearchOptions { store, ..SearchOptions::new(&request) }) {
                    Ok((Answer::Solved(solution), _)) => {
                        assert_eq!(
                            Some(puzzle.cost_text(solution.cost)),
                            least.map(|cost| cost.to_string()),
                            "{context}"
                        );
                        assert_eq!(Some(solution.path.moves()), least, "{context}");
                        self.twin.assert_solved_by(&*solution.path, &context);
                    }
                    Ok((Answer::Unsolvable, _)) => assert_eq!(least, None, "{context}"),
                    Ok((other, _)) => panic!("{:?}: {context}", other.stopped()),
                    Err(error) => match error.kind {
                        SearchErrorKind::UnfitStore if store.is_some() => {}
                        SearchErrorKind::UnfitMethod
                            if store.is_some() || !matches!(method, Method::Auto | Method::Bfs) => {}
                        _ => panic!("{}: {context}", error.fault),
                    },
                }
            }
            // A rank for solving covers only the states that may reach the goal.
            if has_tables && is_hopeless {
                continue;
            }
            match puzzle
                .answer(Query::Census, SearchOptions { store, ..SearchOptions::new(&Request::default()) })
            {
                Ok((Answer::Census { layers, .. }, _)) => {
                    assert_eq!(Vec::from_iter(layers.sizes()), sizes, "{:?} {store:?}", self.arguments);
                }
                Err(error) if error.kind == SearchErrorKind::UnfitStore && store.is_some() => {}
                other => panic!("{:?}: {:?} {store:?}", other.err(), self.arguments),
            }
        }
        Ok(())
    }

    fn warn(&mut self, warning: InputError) {
        panic!("{warning}");
    }
}

struct CostOnly<'a, S> {
    twin: &'a Twin<'a, S>,
    arguments: &'a [String],
    cost: usize,
}

impl<S: Clone + Eq + Hash> Visitor for CostOnly<'_, S> {
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        let context = format!("{:?}", self.arguments);
        let request = Request::default();
        let path = into_path(puzzle.answer(Query::Solve, SearchOptions::new(&request)).expect(&context).0)
            .expect(&context);
        assert_eq!(path.moves(), self.cost, "{context}");
        self.twin.assert_solved_by(&*path, &context);
        Ok(())
    }

    fn warn(&mut self, warning: InputError) {
        panic!("{warning}");
    }
}

struct NearGoal<'a, S> {
    twin: &'a Twin<'a, S>,
    arguments: &'a [String],
    request: &'a Request,
    cost: usize,
    paths: u64,
}

impl<S: Clone + Eq + Hash> Visitor for NearGoal<'_, S> {
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        let Request { method, counts, .. } = *self.request;
        for store in [None, Some(Store::Packed)] {
            let context = format!("{:?} {store:?} {method:?} {counts}", self.arguments);
            let query = if counts { Query::Count } else { Query::Solve };
            let answer = puzzle.answer(query, SearchOptions { store, ..SearchOptions::new(self.request) });
            let Answer::Solved(solution) = answer.expect(&context).0 else { panic!("unsolved: {context}") };
            assert_eq!(solution.path.moves(), self.cost, "{context}");
            let paths = solution.count.map(|count| count.to_string());
            assert_eq!(paths, counts.then(|| self.paths.to_string()), "{context}");
            self.twin.assert_solved_by(&*solution.path, &context);
        }
        Ok(())
    }

    fn warn(&mut self, warning: InputError) {
        panic!("{warning}");
    }
}
