//! Picks the algorithm. It knows a space only by what it offers.

use super::plan::Choices;
use crate::choice::{Method, Store};
use crate::error::{Abort, Error};
use crate::outcome::Algorithm;
use crate::space::Costs;

/// What a space offers the algorithms.
pub struct Abilities<'a> {
    pub costs: Costs,
    pub has_heuristic: bool,
    pub has_tree: bool,
    pub has_grid: bool,
    /// Whether it lists its goals and can go backward. That can be slow to find out, so it is asked last.
    pub is_two_way: &'a dyn Fn() -> bool,
}

pub fn one_sided(costs: Costs) -> Algorithm {
    match costs {
        Costs::Unit => Algorithm::Bfs,
        Costs::ZeroOrOne => Algorithm::ZeroOneBfs,
        Costs::Any => Algorithm::Dijkstra,
    }
}

impl Choices {
    /// The algorithm for a query that seeks a goal.
    pub fn algorithm(&self, space: &Abilities) -> Result<Algorithm, Abort> {
        match self.method {
            Method::Auto if self.store == Some(Store::Blocks) => self.fit(Method::Auto, space),
            Method::Auto => self.fit(self.preferred, space).or_else(|_| self.fit(Method::Auto, space)),
            asked => self.fit(asked, space),
        }
    }

    fn fit(&self, method: Method, space: &Abilities) -> Result<Algorithm, Abort> {
        let has_heuristic = !self.in_move_order && space.has_heuristic;
        let has_tree = !self.in_move_order && space.has_tree;
        let is_two_way = || !self.in_move_order && (space.is_two_way)();
        // BFS on tiles usually beats the other algorithms.
        let prefers_bfs =
            self.store.map_or(space.has_grid && !self.is_reduced, |store| store == Store::Blocks);
        Ok(match method {
            Method::Bfs => one_sided(space.costs),
            Method::Auto if prefers_bfs => one_sided(space.costs),
            Method::Auto | Method::IdaStar if has_tree => Algorithm::IdaStar,
            Method::Auto | Method::AStar if has_heuristic => Algorithm::AStar,
            Method::IdaStar if has_heuristic => Algorithm::IdaStar,
            Method::Auto | Method::Bidirectional if is_two_way() => Algorithm::Bidirectional,
            Method::Auto => one_sided(space.costs),
            asked => {
                let mut fitting = vec![Method::Auto, Method::Bfs];
                fitting.extend(is_two_way().then_some(Method::Bidirectional));
                fitting.extend(has_heuristic.then_some(Method::AStar));
                fitting.extend((has_heuristic || has_tree).then_some(Method::IdaStar));
                return Err(Error::UnfitMethod { asked, fitting }.into());
            }
        })
    }

    /// The algorithm for a query that has no goal.
    pub fn exhaustive_algorithm(&self, costs: Costs) -> Result<Algorithm, Abort> {
        match self.method {
            Method::Auto | Method::Bfs => Ok(one_sided(costs)),
            asked => Err(Error::UnfitMethod { asked, fitting: vec![Method::Auto, Method::Bfs] }.into()),
        }
    }
}
