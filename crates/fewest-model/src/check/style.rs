//! The `colour`, `apart` and `key` lines.

use super::checker::Checker;
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span, code};
use crate::program::{Scalar, Style, letter};
use crate::syntax::tree::{Expr, ExprKind, Styling};

const COLOURS: [(&str, u32); 15] = [
    ("red", 0xd93a32),
    ("orange", 0xf08a24),
    ("yellow", 0xf2c930),
    ("lime", 0x9ccc3c),
    ("green", 0x2f9e55),
    ("teal", 0x1a9c9c),
    ("cyan", 0x5cc8ec),
    ("blue", 0x2f6fd6),
    ("purple", 0x8b52c7),
    ("pink", 0xf08cb8),
    ("brown", 0x93623a),
    ("black", 0x24262b),
    ("grey", 0x8e939c),
    ("gray", 0x8e939c),
    ("white", 0xffffff),
];

impl Checker<'_> {
    /// A later line overrides an earlier one.
    pub(super) fn style(&mut self, characters: &Expr, styling: &Styling) -> Result<()> {
        let set: &dyn Fn(&mut Style) = match styling {
            Styling::Apart => &|style| style.is_apart = true,
            Styling::Colour(name) => {
                let text = self.constant_text(name).map_err(|error| match name.kind {
                    ExprKind::Name(_) => error.help("a colour's name stands in double quotes"),
                    _ => error,
                });
                let colour = colour(&text?, name.span)?;
                &move |style| style.colour = Some(colour)
            }
            Styling::Key(text) => {
                let text = self.constant_text(text)?;
                &move |style| style.key = Some(text.clone())
            }
        };
        for character in self.constant_text(characters)?.chars() {
            let style = self.program.views.styles.entry(character).or_default();
            set(style);
            let size = style.key.as_ref().map_or(0, String::len);
            self.add_size(size, characters.span)?;
        }
        Ok(())
    }

    /// A character, or those of a list, a range or a set.
    fn constant_text(&mut self, expr: &Expr) -> Result<String> {
        let (value, span) = (self.constant(expr)?, expr.span);
        let character = |this: &Self, term: &Term| {
            let code = this.scalar(term, Scalar::Character, span).ok().and_then(|code| code.constant());
            code.and_then(letter).ok_or_else(|| this.mismatch("a character or a string", &term.ty, span))
        };
        if let Type::Scalar(_) = value.ty {
            return character(self, &value).map(String::from);
        }
        let mut text = String::new();
        self.each_constant(value, span, &mut |this, item| {
            character(this, &item).map(|found| text.push(found))
        })?;
        Ok(text)
    }
}

fn colour(name: &str, span: Span) -> Result<[u8; 3]> {
    let digits = name.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
    let named = || COLOURS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, rgb)| rgb);
    let rgb =
        digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).or_else(named).ok_or_else(|| {
            let names = COLOURS.map(|(name, _)| name);
            let help = format!("write \"#rrggbb\", or one of {}", names.join(", "));
            span.error(format!("there is no colour {}", code(name))).help(help).suggest(name, names)
        })?;
    Ok([16, 8, 0].map(|shift| (rgb >> shift) as u8))
}
