//! The names of moves.

use super::checker::Checker;
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span};
use crate::program::{Atom, Block, Op, Scalar};
use crate::syntax::tree::LabelPart;

impl Checker<'_> {
    /// The interpolated expressions are evaluated on every move, so that the search finds any runtime error in
    /// them.
    pub(super) fn label(&mut self, pieces: &[LabelPart]) -> Result<()> {
        let mut label = Block::new();
        for piece in pieces {
            match piece {
                LabelPart::Text(text) => label.push(Op::PrintText(text.as_str().into())),
                LabelPart::Interpolation(expr) => {
                    let value = self.expression(expr)?;
                    label.extend(self.capture(|this| this.print(value, expr.span))?.1);
                }
            }
        }
        self.emit(Op::Label(label));
        Ok(())
    }

    pub(super) fn default_label(&mut self, name: Span, arguments: &[Term]) -> Result<Block> {
        let printed = self.capture(|this| {
            this.print_text(name.of(this.text));
            arguments.iter().try_for_each(|argument| {
                this.print_text(" ");
                this.print(argument.clone(), name)
            })
        });
        printed.map(|((), label)| label)
    }

    fn print_text(&mut self, text: &str) {
        self.emit(Op::PrintText(text.into()));
    }

    /// Without commas, which would need quotes in a list of moves.
    fn print(&mut self, value: Term, span: Span) -> Result<()> {
        match &value.ty {
            Type::Never => {}
            &Type::Scalar(scalar) => self.emit(Op::PrintValue(scalar, value.atoms[0])),
            Type::Tuple(_) => {
                for (index, part) in value.parts().into_iter().flatten().enumerate() {
                    self.print_text(if index == 0 { "" } else { " " });
                    self.print(part, span)?;
                }
            }
            ty if !matches!(ty, Type::Range(_))
                && self.copied(ty).item() == Some(Type::Scalar(Scalar::Character)) =>
            {
                self.each(value, Atom::TRUE, span, &mut |this, letter| {
                    this.emit(Op::PrintLetter(letter.atoms[0]));
                    Ok(())
                })?;
            }
            ty => {
                let (open, close) = if ty.is_set() { ("{", "}") } else { ("[", "]") };
                self.print_text(open);
                let has_begun = self.define(Atom::FALSE);
                self.each(value, Atom::TRUE, span, &mut |this, item| {
                    this.emit(Op::If {
                        condition: has_begun,
                        then: vec![Op::PrintText(" ".into())],
                        otherwise: Block::new(),
                    });
                    this.assign(has_begun, Atom::TRUE);
                    this.print(item, span)
                })?;
                self.print_text(close);
            }
        }
        Ok(())
    }
}
