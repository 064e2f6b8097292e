//! Every move of a model, unrolled, and ordered so that moves share the branches on their common guards.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::unroller::{Attempt, MAX_WORK, Test, TooLarge, Unroller};
use super::{Graph, Interval, Node, NodeKind};
use crate::limits::{MAX_ROUNDS, MAX_STEPS};
use crate::program::{Atom, COST, Operator, Program};

/// The most iterations to unroll, in each attempt.
const ATTEMPTS: [i64; 3] = [1024, 16, 0];
/// A branch on a condition pays if this many moves need it.
const MIN_SHARERS: usize = 3;
/// Past this many cells, moves are not tested for being permutations.
const MAX_PERMUTED_CELLS: usize = 16;
/// Roughly the memory for a node while the graph grows. A move takes twice that.
const BYTES_PER_NODE: usize = 160;

pub struct UnrolledProgram {
    pub graph: Graph,
    /// The moves that can ever apply, sorted by their guards.
    pub moves: Vec<UnrolledMove>,
    pub goal: UnrolledMove,
    /// Its cost is the greatest of the `bound` lines, if there are any.
    pub bound: Option<UnrolledMove>,
}

/// One move after partial evaluation.
pub struct UnrolledMove {
    /// Its position in the program.
    pub index: usize,
    /// Conditions that other moves need too, the most common first.
    pub guard: Vec<Node>,
    pub tests: Vec<Test>,
    /// The words that change.
    pub words: Vec<(usize, Node)>,
    pub cost: Node,
    /// If this move and all before it only permute cells: the source of each cell's value.
    pub permutation: Option<Vec<usize>>,
    /// Roughly the instructions it will take.
    pub size: usize,
}

impl UnrolledMove {
    /// The guard and then the tests.
    pub fn all_tests(&self) -> impl Iterator<Item = Test> {
        self.guard.iter().copied().map(Test::Require).chain(self.tests.iter().copied())
    }
}

impl UnrolledProgram {
    /// `None` if the model is too large to unroll, or to do so in `memory` bytes.
    pub fn new(program: &Program, memory: usize) -> Option<Self> {
        ATTEMPTS.into_iter().find_map(|max_unroll| Self::attempt(program, max_unroll, memory).ok())
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        let tests: usize = self.moves.iter().map(|mv| mv.guard.len() + mv.tests.len() + mv.words.len()).sum();
        self.graph.len() * size_of::<(NodeKind, Interval)>()
            + self.moves.len() * size_of::<UnrolledMove>()
            + tests * size_of::<Test>()
    }

    pub fn attempt(program: &Program, max_unroll: i64, memory: usize) -> Attempt<Self> {
        // Whatever stays within this fuel stays within the interpreter's limits too.
        let fuel = ((MAX_STEPS - MAX_WORK) / program.moves.len().max(1) as u64).min(MAX_ROUNDS) as i64;
        let mut may_permute = program.layout.variables.len() <= MAX_PERMUTED_CELLS
            && program.layout.cells().nth(MAX_PERMUTED_CELLS).is_none();
        let (mut unroller, mut moves) = (Unroller::new(program, max_unroll), Vec::new());
        for index in 0..program.moves.len() {
            if (unroller.graph.len() + 2 * moves.len()) * BYTES_PER_NODE > memory {
                return Err(TooLarge);
            }
            let (rule, arguments) = program.prepare(index);
            unroller.begin(fuel, arguments);
            unroller.run(&rule.body)?;
            unroller.run(&program.forbid)?;
            let can_bail_out = unroller.tests.iter().any(|test| matches!(test, Test::Bailout(_)));
            if !unroller.is_unreachable || can_bail_out {
                let mv = unroller.finish_move()?;
                let permutation = may_permute
                    .then(|| unroller.memory.permutation(&mut unroller.graph, &program.layout))
                    .flatten();
                may_permute = permutation.is_some();
                moves.push(UnrolledMove { index, permutation, ..mv });
            }
        }
        let mut unrolled = unroller.finish(moves, fuel)?;
        share_guards(&mut unrolled.moves);
        Ok(unrolled)
    }
}

impl Unroller<'_> {
    /// Adds the goal and the bound to the `moves`.
    pub(super) fn finish(mut self, moves: Vec<UnrolledMove>, fuel: i64) -> Attempt<UnrolledProgram> {
        self.begin(fuel, [(COST, 0)].into_iter());
        match &self.program.goal {
            Some(goal) => self.run(goal)?,
            None => self.require(Node::FALSE),
        }
        let goal = self.finish_move()?;
        let bound = (!self.program.bounds.is_empty()).then(|| self.bound(fuel)).transpose()?;
        self.graph.seal();
        Ok(UnrolledProgram { graph: self.graph, moves, goal, bound })
    }

    fn bound(&mut self, fuel: i64) -> Attempt<UnrolledMove> {
        self.begin(fuel, [(COST, 0)].into_iter());
        for bound in &self.program.bounds {
            self.run(&bound.block)?;
            let [so_far, value] = [Atom::Slot(COST), bound.value].map(|atom| self.get(atom));
            let greatest = self.graph.binary(Operator::Max, so_far, value);
            self.define(COST, greatest);
        }
        self.finish_move()
    }

    pub(super) fn finish_move(&mut self) -> Attempt<UnrolledMove> {
        let words = self.memory.clone().into_words(&mut self.graph, &self.program.layout);
        let (mut tests, mut met) = (std::mem::take(&mut self.tests), HashSet::default());
        tests.retain(|&test| met.insert(test));
        let (cost, size) = (self.get(Atom::Slot(COST)), self.size() + tests.len() + 1);
        self.spend(tests.len())?;
        Ok(UnrolledMove { index: 0, guard: Vec::new(), tests, words, cost, permutation: None, size })
    }
}

/// Hoists common conditions into the guards. Only those before a move's first bailout may be reordered.
fn share_guards(moves: &mut [UnrolledMove]) {
    let leading =
        |mv: &UnrolledMove| mv.tests.iter().take_while(|test| matches!(test, Test::Require(_))).count();
    let mut sharers = HashMap::<Node, usize>::default();
    for test in moves.iter().flat_map(|mv| &mv.tests[..leading(mv)]) {
        *sharers.entry(test.condition()).or_default() += 1;
    }
    for mv in &mut *moves {
        let common = mv.tests.extract_if(..leading(mv), |test| sharers[&test.condition()] >= MIN_SHARERS);
        mv.guard = common.map(Test::condition).collect();
        mv.guard.sort_by_key(|&condition| (Reverse(sharers[&condition]), condition));
    }
    moves.sort_by(|one, other| one.guard.cmp(&other.guard));

    // After sorting, moves with a common prefix are adjacent. A guard is cut where too few moves share it.
    let shared = |group: &[UnrolledMove]| {
        let (first, last) = (&group[0].guard, &group[MIN_SHARERS - 1].guard);
        first.iter().zip(last).take_while(|(one, other)| one == other).count()
    };
    let mut depths = vec![0; moves.len()];
    for (first, group) in moves.windows(MIN_SHARERS).enumerate() {
        let depth = shared(group);
        depths[first..][..MIN_SHARERS].iter_mut().for_each(|most| *most = depth.max(*most));
    }
    for (mv, depth) in moves.iter_mut().zip(depths) {
        mv.tests.splice(..0, mv.guard.drain(depth..).map(Test::Require));
    }
}
