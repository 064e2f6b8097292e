//! What unrolling has proved about the moves, which the search may then rely on.

use fewest::Costs;
use foldhash::HashSet;

use crate::program::Program;
use crate::unroll::{Node, Outline, Plan};

/// Every state is an order of the numbers `0..labels`, in cells of four bits.
///
/// That takes in 9 to 16 labels. Fewer are quick in any store, and more have too many orders for an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub labels: usize,
    /// Whether every move always applies, costs 1, and is undone by some move.
    pub is_free: bool,
}

pub fn costs(program: &Program, plan: Option<&Plan>) -> Costs {
    let Some(Plan { graph, moves, .. }) = plan else {
        return if program.has_costs { Costs::Any } else { Costs::Unit };
    };
    if moves.iter().all(|outline| outline.cost == Node::TRUE) {
        Costs::Unit
    } else if moves.iter().all(|outline| graph.bounds(outline.cost).most <= 1) {
        Costs::ZeroOrOne
    } else {
        Costs::Any
    }
}

/// Whether some move is sure to cost nothing. The search finds those that only sometimes do.
pub fn has_free_move(plan: &Plan) -> bool {
    plan.moves.iter().any(|outline| outline.cost == Node::FALSE)
}

pub fn arrangement(program: &Program, plan: &Plan) -> Option<Arrangement> {
    let orders: HashSet<&[usize]> =
        plan.moves.iter().map(|outline| outline.rearrangement.as_deref()).collect::<Option<_>>()?;
    let (labels, start) = (orders.iter().next()?.len(), program.start[0]);
    let is_label = |label| (0..labels).any(|cell| start >> (4 * cell) & 15 == label);
    if program.layout.cells().any(|(variable, _)| variable.width() != 4) || !(0..labels as u64).all(is_label)
    {
        return None;
    }
    let is_undone = |order: &&[usize]| {
        let mut inverse = vec![0; labels];
        order.iter().enumerate().for_each(|(cell, &source)| inverse[source] = cell);
        orders.contains(&*inverse)
    };
    let is_plain =
        |outline: &Outline| outline.gate.is_empty() && outline.tests.is_empty() && outline.cost == Node::TRUE;
    Some(Arrangement { labels, is_free: plan.moves.iter().all(is_plain) && orders.iter().all(is_undone) })
}
