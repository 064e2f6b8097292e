//! Generates one function for a group of moves: their guards, their tests and their results.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, MemFlags, Value};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};

use super::values::Values;
use crate::program::Program;
use crate::unroll::{Graph, Node, Test, UnrolledMove};

/// The words of a result before its state: the move's index, and its cost.
pub const HEADER: usize = 2;
/// What a function returns if the interpreter must take over.
pub const BAILED_OUT: usize = usize::MAX;

/// Whether a move applies is unpredictable, so a branch pays only if it skips about this many nodes.
const WORTH_SKIPPING: usize = 32;
/// How many conditions are combined before a branch on them is considered.
const CONDITIONS_AT_ONCE: usize = 4;
/// A wider state is copied by a call.
const WIDEST_COPIED_INLINE: usize = 8;

struct Writer<'a> {
    values: Values<'a>,
    config: TargetFrontendConfig,
    words: usize,
    /// Where the next result goes.
    cursor: Variable,
    /// Returns [`BAILED_OUT`].
    bail_out: Block,
    /// For each branch that is open, where it ends, and how many values were known before it.
    branches: Vec<(Block, usize)>,
}

pub fn build(
    function: &mut ir::Function,
    scratch: &mut FunctionBuilderContext,
    config: TargetFrontendConfig,
    program: &Program,
    graph: &Graph,
    group: &[UnrolledMove],
) {
    function.signature.params.extend([AbiParam::new(I64); 3]);
    function.signature.returns.push(AbiParam::new(I64));
    let mut code = FunctionBuilder::new(function, scratch);
    let (entry, bail_out, cursor) = (code.create_block(), code.create_block(), code.declare_var(I64));
    code.append_block_params_for_function_params(entry);
    code.switch_to_block(entry);
    code.seal_block(entry);
    let [state, results, arguments] = std::array::from_fn(|index| code.block_params(entry)[index]);
    code.def_var(cursor, results);

    let values = Values::new(code, graph, program, [state, arguments]);
    let mut writer =
        Writer { values, config, words: program.layout.words(), cursor, bail_out, branches: Vec::new() };
    writer.moves(group);

    let mut code = writer.values.code;
    let end = code.use_var(cursor);
    let bytes = code.ins().isub(end, results);
    let written = code.ins().ushr_imm(bytes, 3);
    code.ins().return_(&[written]);
    code.switch_to_block(bail_out);
    code.set_cold_block(bail_out);
    let bailed_out = code.ins().iconst(I64, BAILED_OUT as i64);
    code.ins().return_(&[bailed_out]);
    code.seal_all_blocks();
    code.finalize();
}

impl Writer<'_> {
    fn moves(&mut self, group: &[UnrolledMove]) {
        let mut passed: &[Node] = &[];
        for mv in group {
            let shared = passed.iter().zip(&mv.guard).take_while(|(one, other)| one == other).count();
            self.close_branches(shared);
            for &condition in &mv.guard[shared..] {
                let condition = self.values.get(condition);
                self.open_branch(condition);
            }
            passed = &mv.guard;
            self.one_move(mv);
        }
        self.close_branches(0);
    }

    fn one_move(&mut self, mv: &UnrolledMove) {
        let mut needed = Vec::from_iter(mv.tests.iter().map(|test| test.condition()));
        needed.extend(mv.words.iter().map(|&(_, word)| word).chain([mv.cost]));
        // The conditions that no branch has tested yet: whether all hold, and how many they are.
        let mut untested: Option<(Value, usize)> = None;
        for (position, &test) in mv.tests.iter().enumerate() {
            let combines = matches!(test, Test::Require(_))
                && untested.is_some_and(|(_, count)| count < CONDITIONS_AT_ONCE);
            let ahead = if combines { 1 } else { WORTH_SKIPPING };
            self.skip_if_worthwhile(&mut untested, &needed[position..needed.len().min(position + ahead)]);
            let value = self.values.get(test.condition());
            let (value, count) = untested
                .map_or((value, 1), |(all, count)| (self.values.code.ins().band(all, value), count + 1));
            match test {
                Test::Require(_) => untested = Some((value, count)),
                Test::Bailout(_) => self.go_on_unless(value, self.bail_out),
            }
        }
        self.skip_if_worthwhile(&mut untested, &needed[mv.tests.len()..]);
        if let Some((applies, _)) = untested.take_if(|_| self.words > WIDEST_COPIED_INLINE) {
            self.open_branch(applies);
        }
        self.write_result(mv, untested.map(|(applies, _)| applies));
    }

    fn skip_if_worthwhile(&mut self, untested: &mut Option<(Value, usize)>, coming: &[Node]) {
        if let Some((applies, _)) = untested.take_if(|_| self.values.would_cost(coming, WORTH_SKIPPING)) {
            self.open_branch(applies);
        }
    }

    /// The result is always written, and is kept only if the move `applies`.
    fn write_result(&mut self, mv: &UnrolledMove, applies: Option<Value>) {
        let mut words = Vec::from_iter(mv.words.iter().map(|&(index, word)| (index, self.values.get(word))));
        let header = [self.values.code.ins().iconst(I64, mv.index as i64), self.values.get(mv.cost)];
        let cursor = self.values.code.use_var(self.cursor);
        if self.words > WIDEST_COPIED_INLINE {
            let Values { code, state, .. } = &mut self.values;
            let (copy, bytes) = (
                code.ins().iadd_imm(cursor, 8 * HEADER as i64),
                code.ins().iconst(I64, 8 * self.words as i64),
            );
            code.call_memcpy(self.config, copy, *state, bytes);
        } else {
            let unchanged =
                (0..self.words).filter(|index| mv.words.iter().all(|(changed, _)| changed != index));
            words.extend(unchanged.map(|index| (index, self.values.word(index))));
        }
        let code = &mut self.values.code;
        let words = words.into_iter().map(|(index, word)| (HEADER + index, word));
        for (index, value) in header.into_iter().enumerate().chain(words) {
            code.ins().store(MemFlags::trusted(), value, cursor, 8 * index as i32);
        }
        let after = code.ins().iadd_imm(cursor, 8 * (HEADER + self.words) as i64);
        let cursor = applies.map_or(after, |applies| code.ins().select(applies, after, cursor));
        code.def_var(self.cursor, cursor);
    }

    /// What follows runs only if `condition` is true.
    fn open_branch(&mut self, condition: Value) {
        let (inside, end) = (self.values.code.create_block(), self.values.code.create_block());
        self.values.code.ins().brif(condition, inside, &[], end, &[]);
        self.values.enter(inside);
        self.branches.push((end, self.values.mark()));
    }

    fn close_branches(&mut self, kept: usize) {
        for (end, mark) in self.branches.drain(kept..).rev() {
            self.values.code.ins().jump(end, &[]);
            self.values.enter(end);
            self.values.forget_since(mark);
        }
    }

    fn go_on_unless(&mut self, condition: Value, elsewhere: Block) {
        let onward = self.values.code.create_block();
        self.values.code.ins().brif(condition, elsewhere, &[], onward, &[]);
        self.values.enter(onward);
    }
}
