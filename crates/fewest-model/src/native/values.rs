//! Instructions for nodes, written when they are first needed.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::FunctionBuilder;
use foldhash::HashMap;

use super::arithmetic::{self, Operand};
use crate::unroll::{Graph, Kind, Loop, Node};

pub struct Values<'a> {
    pub code: FunctionBuilder<'a>,
    /// The address of the state before the move.
    pub state: Value,
    graph: &'a Graph,
    constants: &'a [i64],
    /// The nodes that have been worked out on every way to this point.
    known: HashMap<Node, Value>,
    /// The same, oldest first.
    history: Vec<Node>,
    /// The block after each loop. Its parameters are the outcomes.
    exits: HashMap<Node, Block>,
}

impl<'a> Values<'a> {
    pub fn new(code: FunctionBuilder<'a>, graph: &'a Graph, constants: &'a [i64], state: Value) -> Self {
        Self {
            code,
            state,
            graph,
            constants,
            known: HashMap::default(),
            history: Vec::new(),
            exits: HashMap::default(),
        }
    }

    /// Goes on in a block, all of whose predecessors are known.
    pub fn enter(&mut self, block: Block) {
        self.code.switch_to_block(block);
        self.code.seal_block(block);
    }

    pub fn mark(&self) -> usize {
        self.history.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        for node in self.history.drain(mark..) {
            self.known.remove(&node);
        }
    }

    fn missing(&self, roots: &[Node], most: usize) -> Vec<Node> {
        let mut nodes = self.graph.needs(roots, |node| self.known.contains_key(&node), most);
        nodes.retain(|node| !self.known.contains_key(node));
        nodes
    }

    /// Whether these take a loop, or at least `count` more instructions.
    pub fn would_cost(&self, roots: &[Node], count: usize) -> bool {
        let weight = |node| match self.graph.kind(node) {
            Kind::Constant(_) => 0,
            Kind::Outcome(..) => count,
            _ => 1,
        };
        self.missing(roots, 4 * count).into_iter().map(weight).sum::<usize>() >= count
    }

    pub fn get(&mut self, root: Node) -> Value {
        for node in self.missing(&[root], usize::MAX) {
            let value = self.write(node);
            self.learn(node, value);
        }
        self.known[&root]
    }

    fn learn(&mut self, node: Node, value: Value) {
        self.known.insert(node, value);
        self.history.push(node);
    }

    pub fn word(&mut self, index: usize) -> Value {
        self.code.ins().load(
            I64,
            MemFlagsData::trusted().with_readonly().with_can_move(),
            self.state,
            8 * index as i32,
        )
    }

    /// Its operands are known.
    fn write(&mut self, node: Node) -> Value {
        let operand = |node| Operand { value: self.known[&node], bounds: self.graph.bounds(node) };
        match self.graph.kind(node) {
            Kind::Constant(value) => self.code.ins().iconst(I64, value),
            Kind::Word(index) => self.word(index),
            Kind::Binary(operator, left, right) => {
                arithmetic::apply(&mut self.code, operator, operand(left), operand(right))
            }
            Kind::Fails(operator, left, right) => {
                arithmetic::fails(&mut self.code, operator, self.known[&left], self.known[&right])
            }
            Kind::Select(condition, then, otherwise) => {
                self.code.ins().select(self.known[&condition], self.known[&then], self.known[&otherwise])
            }
            Kind::Fetch(address) => self.fetch(self.known[&address]),
            Kind::Loop(index) => {
                let exit = self.repeat(&self.graph.loops[index]);
                self.exits.insert(node, exit);
                self.state
            }
            Kind::Outcome(whole, position) => self.code.block_params(self.exits[&whole])[position],
            Kind::Carried(_) => unreachable!("only its loop uses it"),
        }
    }

    /// The address may be anything on a path that is not taken.
    fn fetch(&mut self, address: Value) -> Value {
        let last = self.constants.len().checked_sub(1).expect("with no constants, a fetch is folded");
        let [last, base] = [last, self.constants.as_ptr().expose_provenance()]
            .map(|value| self.code.ins().iconst(I64, value as i64));
        let address = self.code.ins().umin(address, last);
        let offset = self.code.ins().ishl_imm_u(address, 3);
        let pointer = self.code.ins().iadd(base, offset);
        self.code.ins().load(I64, MemFlagsData::trusted().with_readonly().with_can_move(), pointer, 0)
    }

    fn repeat(&mut self, Loop { enters, repeats, firsts, carried, nexts, .. }: &Loop) -> Block {
        let [round, exit] = [(); 2].map(|()| self.code.create_block());
        for _ in carried {
            self.code.append_block_param(round, I64);
            self.code.append_block_param(exit, I64);
        }
        let branch = |this: &mut Self, condition, passed: &[Node]| {
            let passed = Vec::from_iter(passed.iter().map(|&node| BlockArg::from(this.get(node))));
            let condition = this.get(condition);
            this.code.ins().brif(condition, round, &passed, exit, &passed);
        };
        branch(self, *enters, firsts);
        self.code.switch_to_block(round);
        let mark = self.mark();
        for (position, &node) in carried.iter().enumerate() {
            self.learn(node, self.code.block_params(round)[position]);
        }
        branch(self, *repeats, nexts);
        self.code.seal_block(round);
        self.forget_since(mark);
        self.enter(exit);
        exit
    }
}
