//! A checked model. Every value in it is one 64-bit number, and every operation is a small one.

mod interpreter;
mod ir;
mod json;
mod layout;
mod operator;
mod show;
mod view;

pub use self::interpreter::Interpreter;
pub use self::ir::{Atom, Block, Bound, COST, Check, Move, Op, Program, Rule, Slot, Subject};
pub use self::layout::{Domain, Enum, Layout, Scalar, Variable};
pub use self::operator::Operator;
pub use self::show::letter;
pub use self::view::{END_OF_ROW, Style, Views};
