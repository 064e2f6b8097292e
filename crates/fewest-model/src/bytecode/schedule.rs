//! Puts the nodes of the moves in order, and gives them registers.

use super::{Instruction, Register};
use crate::unroll::{Graph, Node, NodeKind, Test, UnrolledProgram};

/// A place in the code: a move's position, and a step of that move. Step 0 is before its first test.
type Place = (u32, u32);

/// The instructions, and how many registers they use. `None` if there is a loop.
pub fn instructions(unrolled: &UnrolledProgram) -> Option<(Vec<Instruction>, usize)> {
    let UnrolledProgram { graph, moves, .. } = unrolled;
    // Going backwards, a register is taken at a node's last use and is free again before its definition.
    let mut nodes = placed_nodes(unrolled).into_iter().rev().peekable();
    let mut registers = Registers { of_node: vec![None; graph.len()], free: Vec::new(), count: 0 };
    let mut code = Vec::new();
    for (position, mv) in moves.iter().enumerate().rev() {
        let (end, tests) = (code.len(), Vec::from_iter(mv.all_tests()));
        for step in (0..=tests.len() + 1).rev() {
            match step.checked_sub(1).map(|test| tests.get(test)) {
                None => code.push(Instruction::Begin),
                Some(Some(&Test::Require(condition))) => {
                    code.push(Instruction::Require(registers.read(condition), (code.len() - end) as u32))
                }
                Some(Some(&Test::Bailout(condition))) => {
                    code.push(Instruction::Bailout(registers.read(condition)))
                }
                Some(None) => {
                    code.extend(
                        mv.words
                            .iter()
                            .map(|&(at, word)| Instruction::Store(at as u32, registers.read(word))),
                    );
                    code.push(Instruction::Accept(mv.index as u32, registers.read(mv.cost)));
                }
            }
            while let Some((_, node)) = nodes.next_if(|&(place, _)| place == (position as u32, step as u32)) {
                code.push(registers.compute(graph, node)?);
            }
        }
    }
    code.reverse();
    Some((code, registers.count as usize))
}

/// The nodes that the moves need, in order, each with the place before which it is computed. That is its first
/// use, unless a later move needs it too: then it comes before any test that could skip it.
fn placed_nodes(UnrolledProgram { graph, moves, .. }: &UnrolledProgram) -> Vec<(Place, Node)> {
    let mut places: Vec<Option<Place>> = vec![None; graph.len()];
    let need = |places: &mut [Option<Place>], node: Node, place: Place| {
        let other = *places[node.index()].get_or_insert(place);
        places[node.index()] =
            Some(if other.0 == place.0 { other.min(place) } else { (other.0.min(place.0), 0) });
    };
    for (position, mv) in (0..).zip(moves) {
        let mut step = 1;
        for test in mv.all_tests() {
            need(&mut places, test.condition(), (position, step));
            step += 1;
        }
        let results = mv.words.iter().map(|&(_, word)| word).chain([mv.cost]);
        results.for_each(|node| need(&mut places, node, (position, step)));
    }
    let mut placed = Vec::new();
    for node in graph.nodes().rev() {
        if let Some(place) = places[node.index()] {
            graph.each_operand(node, |operand| need(&mut places, operand, place));
            placed.push((place, node));
        }
    }
    placed.sort_unstable();
    placed
}

struct Registers {
    of_node: Vec<Option<Register>>,
    free: Vec<Register>,
    count: Register,
}

impl Registers {
    fn read(&mut self, node: Node) -> Register {
        *self.of_node[node.index()].get_or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.count += 1;
                self.count - 1
            })
        })
    }

    fn compute(&mut self, graph: &Graph, node: Node) -> Option<Instruction> {
        let to = self.read(node);
        self.free.push(to);
        Some(match graph.kind(node) {
            NodeKind::Constant(value) => Instruction::Constant(to, value),
            NodeKind::Word(index) => Instruction::Word(to, index as u32),
            NodeKind::WordAt(index) => Instruction::WordAt(to, self.read(index)),
            NodeKind::Fetch(address) => Instruction::Fetch(to, self.read(address)),
            NodeKind::Binary(operator, left, right) => {
                Instruction::Binary(to, operator, self.read(left), self.read(right))
            }
            NodeKind::Fails(operator, left, right) => {
                Instruction::Fails(to, operator, self.read(left), self.read(right))
            }
            NodeKind::Select(condition, then, otherwise) => {
                Instruction::Select(to, self.read(condition), self.read(then), self.read(otherwise))
            }
            NodeKind::Argument { .. } | NodeKind::Carried(_) | NodeKind::Loop(_) | NodeKind::Outcome(..) => {
                return None;
            }
        })
    }
}
