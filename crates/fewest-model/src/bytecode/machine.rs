//! Runs bytecode.

use std::hint::select_unpredictable;

use super::{Bytecode, Instruction, Register};
use crate::native::HEADER;
use crate::program::Operator::{
    self, Add, And, AtMost, Equal, Less, Max, Min, Multiply, Or, Shift, Subtract, Unequal,
};

/// Room for this many results of each state is made at once.
const USUAL_RESULTS: usize = 16;

/// A value for each of `N` states. Aligned, so that no vector lies across two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Lanes<const N: usize>([i64; N]);

/// Runs up to `N` states at once, which is at most 64.
pub struct Machine<'a, const N: usize> {
    code: &'a Bytecode<'a>,
    registers: Vec<Lanes<N>>,
    /// As machine code writes them, in the order of the moves.
    pub results: Vec<u64>,
    /// The place of each result's state.
    sources: Vec<u8>,
    /// Scratch space for the results' positions.
    sorted: Vec<usize>,
}

impl<'a, const N: usize> Machine<'a, N> {
    pub fn new(code: &'a Bytecode<'a>) -> Self {
        let registers = vec![Lanes([0; N]); code.registers];
        let results = Vec::with_capacity(N * USUAL_RESULTS * (HEADER + code.program.start.len()));
        Self { code, registers, results, sources: Vec::with_capacity(N * USUAL_RESULTS), sorted: Vec::new() }
    }

    /// Replaces the results by those of `states`, which lie end to end. Returns `false` if the interpreter must
    /// take over in any of them.
    #[inline(never)]
    pub fn run(&mut self, states: &[u64]) -> bool {
        self.results.clear();
        self.sources.clear();
        fewest::tuned(
            #[inline(always)]
            || self.execute(states),
        )
    }

    /// Each result with the place of its state, by state and then by move.
    pub fn by_state(&mut self) -> impl Iterator<Item = (usize, &[u64])> {
        let (mut ends, mut total) = ([0; N], 0);
        self.sources.iter().for_each(|&source| ends[usize::from(source)] += 1);
        for end in &mut ends {
            total += *end;
            *end = total;
        }
        self.sorted.resize(total, 0);
        for (at, &source) in self.sources.iter().enumerate().rev() {
            ends[usize::from(source)] -= 1;
            self.sorted[ends[usize::from(source)]] = at;
        }
        let size = HEADER + self.code.program.start.len();
        let Self { sorted, sources, results, .. } = &*self;
        sorted.iter().map(move |&at| (sources[at].into(), &results[at * size..][..size]))
    }

    #[inline(always)]
    fn execute(&mut self, states: &[u64]) -> bool {
        let Self { code: Bytecode { program, instructions, .. }, registers, results, sources, .. } = self;
        let (registers, words) = (&mut registers[..], program.start.len());
        // An index may be anything on a path that is not taken, or in a lane without a state.
        let word = |lane: usize, index: usize| {
            states.get(lane * words + index.min(words - 1)).map_or(0, |&word| word as i64)
        };
        // A bit for each state, and for each in which the move still applies.
        let all = u64::MAX >> (64 - states.len() / words);
        let (mut applies, mut next) = (all, 0);
        while let Some(&instruction) = instructions.get(next) {
            next += 1;
            let read = |register: Register| &registers[register as usize].0;
            let (to, values) = match instruction {
                Instruction::Constant(to, value) => (to, [value; N]),
                Instruction::Word(to, index) => (to, lanes(|lane| word(lane, index as usize))),
                Instruction::WordAt(to, index) => (to, lanes(|lane| word(lane, read(index)[lane] as usize))),
                Instruction::Fetch(to, address) => (
                    to,
                    lanes(|lane| program.constants.get(read(address)[lane] as usize).copied().unwrap_or(0)),
                ),
                Instruction::Binary(to, operator, left, right) => {
                    (to, binary(operator, read(left), read(right)))
                }
                Instruction::Fails(to, operator, left, right) => {
                    (to, lanes(|lane| operator.apply(read(left)[lane], read(right)[lane]).is_none().into()))
                }
                Instruction::Select(to, condition, then, otherwise) => {
                    let (condition, then, otherwise) = (read(condition), read(then), read(otherwise));
                    (
                        to,
                        lanes(|lane| select_unpredictable(condition[lane] != 0, then[lane], otherwise[lane])),
                    )
                }
                Instruction::Begin => {
                    applies = all;
                    continue;
                }
                Instruction::Require(condition, rest) => {
                    applies &= truths(read(condition));
                    next += if applies == 0 { rest as usize } else { 0 };
                    continue;
                }
                Instruction::Bailout(condition) if applies & truths(read(condition)) != 0 => return false,
                Instruction::Bailout(_) => continue,
                Instruction::Accept(index, cost) => {
                    for lane in ones(applies) {
                        sources.push(lane as u8);
                        results.extend([index.into(), read(cost)[lane] as u64]);
                        states[lane * words..][..words].iter().for_each(|&word| results.push(word));
                    }
                    continue;
                }
                Instruction::Store(index, value) => {
                    let first = results.len() - applies.count_ones() as usize * (HEADER + words);
                    for (lane, at) in ones(applies).zip((first..).step_by(HEADER + words)) {
                        results[at + HEADER + index as usize] = read(value)[lane] as u64;
                    }
                    continue;
                }
            };
            registers[to as usize].0 = values;
        }
        true
    }
}

#[inline(always)]
fn lanes<const N: usize>(value: impl Fn(usize) -> i64) -> [i64; N] {
    let mut values = [0; N];
    for (lane, slot) in values.iter_mut().enumerate() {
        *slot = value(lane);
    }
    values
}

/// Where the operator fails, the value is unspecified, except that `Add` wraps.
#[inline(always)]
fn binary<const N: usize>(operator: Operator, left: &[i64; N], right: &[i64; N]) -> [i64; N] {
    // A loop for each common operator, so that the compiler can vectorise it.
    macro_rules! with_own_loops {
        ($($common:ident)*) => {
            match operator {
                Add => lanes(|lane| left[lane].wrapping_add(right[lane])),
                Subtract => lanes(|lane| left[lane].wrapping_sub(right[lane])),
                Multiply => lanes(|lane| left[lane].wrapping_mul(right[lane])),
                $($common => lanes(|lane| $common.apply(left[lane], right[lane]).unwrap_or(0)),)*
                _ => lanes(|lane| operator.apply(left[lane], right[lane]).unwrap_or(0)),
            }
        };
    }
    with_own_loops!(Min Max Equal Unequal Less AtMost And Or Shift)
}

/// A bit for each lane that is not 0.
#[inline(always)]
fn truths<const N: usize>(values: &[i64; N]) -> u64 {
    let mut bits = 0;
    for (lane, &value) in values.iter().enumerate() {
        bits |= u64::from(value != 0) << lane;
    }
    bits
}

/// The places of the bits that are set.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
