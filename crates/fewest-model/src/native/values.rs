//! Lowers nodes to instructions, each when it is first needed.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, MemFlags, Value};
use cranelift_frontend::FunctionBuilder;
use foldhash::HashMap;

use super::arithmetic::{self, Operand};
use crate::program::Program;
use crate::unroll::{Graph, Loop, Node, NodeKind};

pub struct Values<'a> {
    pub code: FunctionBuilder<'a>,
    /// The address of the state before the move.
    pub state: Value,
    /// The address of the move's arguments.
    arguments: Value,
    graph: &'a Graph,
    program: &'a Program,
    /// The nodes whose values dominate this point.
    known: HashMap<Node, Value>,
    /// The same, oldest first.
    history: Vec<Node>,
    /// The block after each loop. Its parameters are the outcomes.
    exits: HashMap<Node, Block>,
}

impl<'a> Values<'a> {
    pub fn new(
        code: FunctionBuilder<'a>,
        graph: &'a Graph,
        program: &'a Program,
        [state, arguments]: [Value; 2],
    ) -> Self {
        Self {
            code,
            state,
            arguments,
            graph,
            program,
            known: HashMap::default(),
            history: Vec::new(),
            exits: HashMap::default(),
        }
    }

    /// Continues in a block, all of whose predecessors are known.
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
        let mut nodes = self.graph.dependencies(roots, |node| self.known.contains_key(&node), most);
        nodes.retain(|node| !self.known.contains_key(node));
        nodes
    }

    /// Whether these take a loop, or at least `count` more instructions.
    pub fn would_cost(&self, roots: &[Node], count: usize) -> bool {
        let weight = |node| match self.graph.kind(node) {
            NodeKind::Constant(_) => 0,
            NodeKind::Outcome(..) => count,
            _ => 1,
        };
        self.missing(roots, 4 * count).into_iter().map(weight).sum::<usize>() >= count
    }

    pub fn get(&mut self, root: Node) -> Value {
        for node in self.missing(&[root], usize::MAX) {
            let value = self.write(node);
            self.record(node, value);
        }
        self.known[&root]
    }

    fn record(&mut self, node: Node, value: Value) {
        self.known.insert(node, value);
        self.history.push(node);
    }

    pub fn word(&mut self, index: usize) -> Value {
        self.load(self.state, index)
    }

    fn load(&mut self, array: Value, index: usize) -> Value {
        self.code.ins().load(
            I64,
            MemFlags::trusted().with_readonly().with_can_move(),
            array,
            8 * index as i32,
        )
    }

    /// Its operands must have been lowered.
    fn write(&mut self, node: Node) -> Value {
        let operand = |node| Operand { value: self.known[&node], bounds: self.graph.bounds(node) };
        match self.graph.kind(node) {
            NodeKind::Constant(value) => self.code.ins().iconst(I64, value),
            NodeKind::Word(index) => self.word(index),
            NodeKind::WordAt(index) => {
                self.load_at(self.state, self.known[&index], self.program.layout.words())
            }
            NodeKind::Argument { position, .. } => self.load(self.arguments, position),
            NodeKind::Binary(operator, left, right) => {
                arithmetic::apply(&mut self.code, operator, operand(left), operand(right))
            }
            NodeKind::Fails(operator, left, right) => {
                arithmetic::fails(&mut self.code, operator, self.known[&left], self.known[&right])
            }
            NodeKind::Select(condition, then, otherwise) => {
                self.code.ins().select(self.known[&condition], self.known[&then], self.known[&otherwise])
            }
            NodeKind::Fetch(address) => self.fetch(self.known[&address]),
            NodeKind::Loop(index) => {
                let exit = self.repeat(&self.graph.loops[index]);
                self.exits.insert(node, exit);
                self.state
            }
            NodeKind::Outcome(whole, position) => self.code.block_params(self.exits[&whole])[position],
            NodeKind::Carried(_) => unreachable!("only its loop uses it"),
        }
    }

    fn fetch(&mut self, address: Value) -> Value {
        let constants = &self.program.constants;
        let array = self.code.ins().iconst(I64, constants.as_ptr().expose_provenance() as i64);
        self.load_at(array, address, constants.len())
    }

    /// The index is clamped, since it may be anything on a path that is not taken.
    fn load_at(&mut self, array: Value, index: Value, len: usize) -> Value {
        let last = len.checked_sub(1).expect("with no constants, a fetch is folded");
        let last = self.code.ins().iconst(I64, last as i64);
        let index = self.code.ins().umin(index, last);
        let offset = self.code.ins().ishl_imm(index, 3);
        let pointer = self.code.ins().iadd(array, offset);
        self.load(pointer, 0)
    }

    fn repeat(&mut self, Loop { enters, repeats, firsts, carried, nexts, .. }: &Loop) -> Block {
        let [iteration, exit] = [(); 2].map(|()| self.code.create_block());
        for _ in carried {
            self.code.append_block_param(iteration, I64);
            self.code.append_block_param(exit, I64);
        }
        let branch = |this: &mut Self, condition, passed: &[Node]| {
            let passed = Vec::from_iter(passed.iter().map(|&node| BlockArg::from(this.get(node))));
            let condition = this.get(condition);
            this.code.ins().brif(condition, iteration, &passed, exit, &passed);
        };
        branch(self, *enters, firsts);
        self.code.switch_to_block(iteration);
        let mark = self.mark();
        for (position, &node) in carried.iter().enumerate() {
            self.record(node, self.code.block_params(iteration)[position]);
        }
        branch(self, *repeats, nexts);
        self.code.seal_block(iteration);
        self.forget_since(mark);
        self.enter(exit);
        exit
    }
}
