//! Every move of a model, unrolled, and put in an order that lets them share their tests.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::unroller::{MOST_WORK, Test, Unrolled, Unroller};
use super::{Bounds, Graph, Kind, Node};
use crate::limits::{MOST_ROUNDS, MOST_STEPS};
use crate::program::{Atom, COST, Program};

/// The most rounds to unroll, in each attempt.
const ATTEMPTS: [i64; 3] = [1024, 16, 0];
/// A branch on a condition pays if this many moves need it.
const FEWEST_SHARERS: usize = 3;
/// With more cells than this, nobody asks whether a move only rearranges them.
const MOST_REARRANGED: usize = 16;

pub struct Plan {
    pub graph: Graph,
    /// Without those that can never apply. Moves whose gates begin alike are together.
    pub moves: Vec<Outline>,
    pub goal: Outline,
}

/// What is left of one move.
pub struct Outline {
    /// Its position in the program.
    pub index: usize,
    /// Conditions that other moves need too, the most common first.
    pub gate: Vec<Node>,
    pub tests: Vec<Test>,
    /// The words that change.
    pub words: Vec<(usize, Node)>,
    pub cost: Node,
    /// If this move and all before it only make cells change places: for each, the one its value comes from.
    pub rearrangement: Option<Vec<usize>>,
    /// Roughly the instructions it will take.
    pub size: usize,
}

impl Plan {
    /// `None` if the model is too large to unroll.
    pub fn new(program: &Program) -> Option<Self> {
        ATTEMPTS.into_iter().find_map(|longest| Self::attempt(program, longest).ok())
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        let tests: usize = self
            .moves
            .iter()
            .map(|outline| outline.gate.len() + outline.tests.len() + outline.words.len())
            .sum();
        self.graph.len() * size_of::<(Kind, Bounds)>()
            + self.moves.len() * size_of::<Outline>()
            + tests * size_of::<Test>()
    }

    pub fn attempt(program: &Program, longest: i64) -> Unrolled<Self> {
        // Whatever stays within this fuel stays within the interpreter's limits too.
        let fuel = ((MOST_STEPS - MOST_WORK) / program.moves.len().max(1) as u64).min(MOST_ROUNDS) as i64;
        let mut may_rearrange = program.layout.variables.len() <= MOST_REARRANGED
            && program.layout.cells().nth(MOST_REARRANGED).is_none();
        let (mut unroller, mut moves) = (Unroller::new(program, longest), Vec::new());
        for index in 0..program.moves.len() {
            let (rule, arguments) = program.prepare(index);
            unroller.begin(fuel, arguments);
            unroller.run(&rule.body)?;
            unroller.run(&program.forbid)?;
            let can_defer = unroller.tests.iter().any(|test| matches!(test, Test::Defer(_)));
            if !unroller.is_over || can_defer {
                let outline = unroller.outline()?;
                let rearrangement = may_rearrange
                    .then(|| unroller.memory.rearrangement(&mut unroller.graph, &program.layout))
                    .flatten();
                may_rearrange = rearrangement.is_some();
                moves.push(Outline { index, rearrangement, ..outline });
            }
        }
        unroller.begin(fuel, [(COST, 0)].into_iter());
        match &program.goal {
            Some(goal) => unroller.run(goal)?,
            None => unroller.require(Node::FALSE),
        }
        let (goal, mut graph) = (unroller.outline()?, unroller.graph);
        graph.seal();
        share_gates(&mut moves);
        Ok(Self { graph, moves, goal })
    }
}

impl Unroller<'_> {
    fn outline(&mut self) -> Unrolled<Outline> {
        let words = self.memory.clone().into_words(&mut self.graph, &self.program.layout);
        let (mut tests, mut met) = (std::mem::take(&mut self.tests), HashSet::default());
        tests.retain(|&test| met.insert(test));
        let (cost, size) = (self.get(Atom::Slot(COST)), self.size() + tests.len() + 1);
        self.spend(tests.len())?;
        Ok(Outline { index: 0, gate: Vec::new(), tests, words, cost, rearrangement: None, size })
    }
}

/// Moves the common conditions into the gates. Those that come before any chance of a fault can be tested
/// in any order.
fn share_gates(moves: &mut [Outline]) {
    let leading =
        |outline: &Outline| outline.tests.iter().take_while(|test| matches!(test, Test::Require(_))).count();
    let mut sharers = HashMap::<Node, usize>::default();
    for test in moves.iter().flat_map(|outline| &outline.tests[..leading(outline)]) {
        *sharers.entry(test.condition()).or_default() += 1;
    }
    for outline in &mut *moves {
        let common =
            outline.tests.extract_if(..leading(outline), |test| sharers[&test.condition()] >= FEWEST_SHARERS);
        outline.gate = common.map(Test::condition).collect();
        outline.gate.sort_by_key(|&condition| (Reverse(sharers[&condition]), condition));
    }
    moves.sort_by(|one, other| one.gate.cmp(&other.gate));

    // Sorted, the moves that begin alike are neighbours. Where too few do, the gate ends.
    let shared = |group: &[Outline]| {
        let (first, last) = (&group[0].gate, &group[FEWEST_SHARERS - 1].gate);
        first.iter().zip(last).take_while(|(one, other)| one == other).count()
    };
    let mut depths = vec![0; moves.len()];
    for (first, group) in moves.windows(FEWEST_SHARERS).enumerate() {
        let depth = shared(group);
        depths[first..][..FEWEST_SHARERS].iter_mut().for_each(|most| *most = depth.max(*most));
    }
    for (outline, depth) in moves.iter_mut().zip(depths) {
        outline.tests.splice(..0, outline.gate.drain(depth..).map(Test::Require));
    }
}
