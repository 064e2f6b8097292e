//! The names of moves.

use super::Checker;
use super::term::{Term, Type};
use crate::mistake::{Result, Span};
use crate::program::{Atom, Block, Op, Scalar};
use crate::syntax::tree::Piece;

impl Checker<'_> {
    /// The holes are worked out on every move, so that a fault in one is found by the search.
    pub(super) fn label(&mut self, pieces: &[Piece]) -> Result<()> {
        let mut label = Block::new();
        for piece in pieces {
            match piece {
                Piece::Text(text) => label.push(Op::SayText(text.as_str().into())),
                Piece::Hole(expr) => {
                    let value = self.expression(expr)?;
                    label.extend(self.gather(|this| this.say(value, expr.span))?.1);
                }
            }
        }
        self.emit(Op::Label(label));
        Ok(())
    }

    pub(super) fn default_label(&mut self, name: Span, arguments: &[Term]) -> Result<Block> {
        let said = self.gather(|this| {
            this.say_text(name.of(this.text));
            arguments.iter().try_for_each(|argument| {
                this.say_text(" ");
                this.say(argument.clone(), name)
            })
        });
        said.map(|((), label)| label)
    }

    fn say_text(&mut self, text: &str) {
        self.emit(Op::SayText(text.into()));
    }

    /// Without commas, which would need quotes in a list of moves.
    fn say(&mut self, value: Term, span: Span) -> Result<()> {
        match &value.ty {
            Type::Nothing => {}
            &Type::Scalar(scalar) => self.emit(Op::SayValue(scalar, value.atoms[0])),
            Type::Tuple(_) => {
                for (index, part) in value.parts().into_iter().flatten().enumerate() {
                    self.say_text(if index == 0 { "" } else { " " });
                    self.say(part, span)?;
                }
            }
            Type::Table(item) if **item == Type::Scalar(Scalar::Character) => {
                self.each(value, Atom::TRUE, span, &mut |this, letter| {
                    this.emit(Op::SayLetter(letter.atoms[0]));
                    Ok(())
                })?;
            }
            ty => {
                let (open, close) = if ty.is_set() { ("{", "}") } else { ("[", "]") };
                self.say_text(open);
                let has_begun = self.define(Atom::FALSE);
                self.each(value, Atom::TRUE, span, &mut |this, item| {
                    this.emit(Op::If {
                        condition: has_begun,
                        then: vec![Op::SayText(" ".into())],
                        otherwise: Block::new(),
                    });
                    this.assign(has_begun, Atom::TRUE);
                    this.say(item, span)
                })?;
                self.say_text(close);
            }
        }
        Ok(())
    }
}
