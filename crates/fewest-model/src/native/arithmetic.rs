//! Instructions for each [`Operator`]. None of them can trap, whatever the operands.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::FunctionBuilder;

use crate::program::Operator;
use crate::unroll::Interval;

#[derive(Clone, Copy)]
pub struct Operand {
    pub value: Value,
    pub bounds: Interval,
}

pub fn apply(code: &mut FunctionBuilder, operator: Operator, left: Operand, right: Operand) -> Value {
    let (one, other) = (left.value, right.value);
    let mut compare = |relation| {
        let holds = code.ins().icmp(relation, one, other);
        code.ins().uextend(I64, holds)
    };
    match operator {
        Operator::Equal => compare(IntCC::Equal),
        Operator::Unequal => compare(IntCC::NotEqual),
        Operator::Less => compare(IntCC::SignedLessThan),
        Operator::AtMost => compare(IntCC::SignedLessThanOrEqual),
        Operator::Add => code.ins().iadd(one, other),
        Operator::Subtract => code.ins().isub(one, other),
        Operator::Multiply => code.ins().imul(one, other),
        Operator::Divide => divide(code, left, right).0,
        Operator::Remainder => divide(code, left, right).1,
        Operator::Min => code.ins().smin(one, other),
        Operator::Max => code.ins().smax(one, other),
        Operator::And => code.ins().band(one, other),
        Operator::Or => code.ins().bor(one, other),
        Operator::Shift => shift(code, one, right),
        Operator::Xor => code.ins().bxor(one, other),
        Operator::ShiftLeft => code.ins().ishl(one, other),
        Operator::ShiftRight if right.bounds.is_within(0, 63) => code.ins().sshr(one, other),
        Operator::ShiftRight => {
            let most = code.ins().iconst(I64, 63);
            let distance = code.ins().umin(other, most);
            code.ins().sshr(one, distance)
        }
    }
}

pub fn fails(code: &mut FunctionBuilder, operator: Operator, left: Value, right: Value) -> Value {
    let fails = match operator {
        Operator::Add => code.ins().sadd_overflow(left, right).1,
        Operator::Subtract => code.ins().ssub_overflow(left, right).1,
        Operator::Multiply => code.ins().smul_overflow(left, right).1,
        Operator::Remainder => equals(code, right, 0),
        Operator::ShiftRight => code.ins().icmp_imm(IntCC::SignedLessThan, right, 0),
        // It also counts `0 << 64`, which the interpreter then finds to be 0.
        Operator::ShiftLeft => {
            let shifted = code.ins().ishl(left, right);
            let back = code.ins().sshr(shifted, right);
            let loses_bits = code.ins().icmp(IntCC::NotEqual, back, left);
            let is_far = code.ins().icmp_imm(IntCC::UnsignedGreaterThan, right, 63);
            code.ins().bor(loses_bits, is_far)
        }
        _ => {
            let [by_zero, is_least, negates] =
                [(right, 0), (left, i64::MIN), (right, -1)].map(|(value, to)| equals(code, value, to));
            let overflows = code.ins().band(is_least, negates);
            code.ins().bor(by_zero, overflows)
        }
    };
    code.ins().uextend(I64, fails)
}

fn equals(code: &mut FunctionBuilder, value: Value, constant: i64) -> Value {
    code.ins().icmp_imm(IntCC::Equal, value, constant)
}

/// The quotient, rounded down, and the remainder.
fn divide(code: &mut FunctionBuilder, dividend: Operand, divisor: Operand) -> (Value, Value) {
    let (left, right) = (dividend.value, divisor.value);
    let (zero, one) = (code.ins().iconst(I64, 0), code.ins().iconst(I64, 1));
    let quotient = if dividend.bounds.least >= 0 && divisor.bounds.least > 0 {
        let right =
            if divisor.bounds.least == divisor.bounds.most { right } else { code.ins().umax(right, one) };
        code.ins().udiv(left, right)
    } else {
        // The processor traps on 0, and may on -1. Multiplying serves for both.
        let raised = code.ins().iadd(right, one);
        let is_risky = code.ins().icmp(IntCC::UnsignedLessThanOrEqual, raised, one);
        let safe = code.ins().select(is_risky, one, right);
        let truncated = code.ins().sdiv(left, safe);
        let whole = code.ins().imul(truncated, safe);
        let signs = code.ins().bxor(left, safe);
        let (borrow, is_inexact) =
            (code.ins().sshr_imm(signs, 63), code.ins().icmp(IntCC::NotEqual, whole, left));
        let borrow = code.ins().select(is_inexact, borrow, zero);
        let (floored, product) = (code.ins().iadd(truncated, borrow), code.ins().imul(left, right));
        code.ins().select(is_risky, product, floored)
    };
    let whole = code.ins().imul(quotient, right);
    (quotient, code.ins().isub(left, whole))
}

fn shift(code: &mut FunctionBuilder, bits: Value, Operand { value: distance, bounds }: Operand) -> Value {
    // Cranelift drops the ones that go unused.
    let back = code.ins().ineg(distance);
    let (up, down) = (code.ins().ishl(bits, distance), code.ins().ushr(bits, back));
    if bounds.is_within(0, 63) {
        return up;
    } else if bounds.is_within(-63, 0) {
        return down;
    }
    let zero = code.ins().iconst(I64, 0);
    let [goes_up, goes_down] =
        [distance, back].map(|distance| code.ins().icmp_imm(IntCC::UnsignedLessThan, distance, 64));
    let otherwise = code.ins().select(goes_down, down, zero);
    code.ins().select(goes_up, up, otherwise)
}
