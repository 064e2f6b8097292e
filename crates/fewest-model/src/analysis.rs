//! Properties of the moves that unrolling proves, and that the search relies on.

use fewest::Costs;
use foldhash::HashSet;

use crate::program::{Interpreter, Op, Program};
use crate::unroll::{Node, UnrolledMove, UnrolledProgram};

/// Naming a move clears every slot. Past this many in all, the names are not compared.
const MAX_NAMING_WORK: usize = 1 << 20;

/// Every state is a permutation of `0..labels`, in cells of four bits.
///
/// That covers 9 to 16 labels. Fewer are fast in any store, and more have too many permutations for an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permutations {
    pub labels: usize,
    /// Whether every move always applies, costs 1, and is undone by some move.
    pub suits_blocks: bool,
}

pub fn costs(program: &Program, unrolled: Option<&UnrolledProgram>) -> Costs {
    let Some(UnrolledProgram { graph, moves, .. }) = unrolled else {
        return if program.has_costs { Costs::Any } else { Costs::Unit };
    };
    if moves.iter().all(|mv| mv.cost == Node::TRUE) {
        Costs::Unit
    } else if moves.iter().all(|mv| graph.bounds(mv.cost).most <= 1) {
        Costs::ZeroOrOne
    } else {
        Costs::Any
    }
}

/// Whether some move is sure to cost nothing. The search finds those that only sometimes do.
pub fn has_free_move(unrolled: &UnrolledProgram) -> bool {
    unrolled.moves.iter().any(|mv| mv.cost == Node::FALSE)
}

/// Whether two moves from one state may have the same name. Without a `label`, their names are known in advance.
pub fn may_share_names(program: &Program) -> bool {
    let mut names = HashSet::default();
    program.moves.len() * program.slots > MAX_NAMING_WORK
        || program.rules.iter().any(|rule| has_label(&rule.body))
        || !(0..program.moves.len())
            .all(|index| names.insert(Interpreter::new(program, &program.start).default_name(index)))
}

fn has_label(block: &[Op]) -> bool {
    block.iter().any(|op| match op {
        Op::If { then, otherwise, .. } => has_label(then) || has_label(otherwise),
        Op::For { body, .. } => has_label(body),
        Op::While { test, body, .. } => has_label(test) || has_label(body),
        op => matches!(op, Op::Label(_)),
    })
}

pub fn permutations(program: &Program, unrolled: &UnrolledProgram) -> Option<Permutations> {
    let orders: HashSet<&[usize]> =
        unrolled.moves.iter().map(|mv| mv.permutation.as_deref()).collect::<Option<_>>()?;
    let labels = orders.iter().next()?.len();
    let is_label = |label| {
        program.starts.iter().all(|start| (0..labels).any(|cell| start[0] >> (4 * cell) & 15 == label))
    };
    if program.layout.cells().any(|(variable, _)| variable.width() != 4) || !(0..labels as u64).all(is_label)
    {
        return None;
    }
    let is_undone = |order: &&[usize]| {
        let mut inverse = vec![0; labels];
        order.iter().enumerate().for_each(|(cell, &source)| inverse[source] = cell);
        orders.contains(&*inverse)
    };
    let is_plain = |mv: &UnrolledMove| mv.guard.is_empty() && mv.tests.is_empty() && mv.cost == Node::TRUE;
    Some(Permutations {
        labels,
        suits_blocks: unrolled.moves.iter().all(is_plain) && orders.iter().all(is_undone),
    })
}
