//! How a list of moves is typed.

use std::borrow::Cow;
use std::iter;

/// The characters that may be typed for a prime.
pub const PRIMES: [char; 3] = ['\'', '’', '′'];
const DIAGONALS: [&str; 4] = ["UL", "UR", "DL", "DR"];

/// The kind of names that a puzzle's moves have. Commas may always separate them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `U`, `D`, `L` and `R`, in either case. They may run together.
    Directions,
    /// Directions, and also `UL`, `UR`, `DL` and `DR`. Such a pair is one move where it stands alone.
    Diagonals,
    /// Digits. They may run together.
    Digits,
    /// Words such as `fill A`, in any case and spacing.
    Phrases,
    /// Names without spaces, such as `R2'`, which must match exactly. Spaces may separate them.
    Words,
    /// Names from the user's file, which must match exactly. One with a comma is quoted as in CSV.
    Names,
}

impl Notation {
    /// What is printed between two moves.
    pub fn separator(self) -> &'static str {
        match self {
            Self::Directions | Self::Digits => "",
            Self::Words => " ",
            Self::Diagonals | Self::Phrases | Self::Names => ", ",
        }
    }

    /// The names in a typed list.
    pub fn split(self, text: &str) -> Box<dyn Iterator<Item = Cow<'_, str>> + '_> {
        let is_break = move |character| match self {
            Self::Phrases => matches!(character, ',' | ';' | '\n'),
            _ => is_separator(character),
        };
        let pieces = text.split(is_break).map(|piece| piece.trim().trim_matches('"'));
        let pieces = pieces.filter(|piece| !piece.is_empty());
        match self {
            Self::Names => Box::new(fields(text)),
            Self::Phrases | Self::Words => Box::new(pieces.map(Cow::from)),
            Self::Directions | Self::Diagonals | Self::Digits => Box::new(pieces.flat_map(move |run| {
                let is_one = self == Self::Diagonals && DIAGONALS.iter().any(|name| self.matches(run, name));
                run.split_inclusive(move |_| !is_one).map(Cow::from)
            })),
        }
    }

    /// Whether `typed` means the move called `name`.
    pub fn matches(self, typed: &str, name: &str) -> bool {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|letter| !letter.is_whitespace()).map(|letter| letter.to_ascii_lowercase())
        }
        match self {
            Self::Names => typed.trim() == name.trim(),
            // Word processors and phones replace the apostrophe with a curly one.
            Self::Words => typed == name || typed.replace(PRIMES, "'") == name,
            Self::Phrases => letters(typed).eq(letters(name)),
            Self::Directions | Self::Diagonals | Self::Digits => typed.eq_ignore_ascii_case(name),
        }
    }
}

/// Whether `character` may stand between the items of a typed list.
#[inline]
pub fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';') || character.is_whitespace()
}

/// Splits at the commas and line ends that are outside quotes.
fn fields(mut text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    iter::from_fn(move || {
        text = text.trim_start_matches(|character: char| character == ',' || character.is_whitespace());
        let (is_quoted, mut inside) = (text.starts_with('"'), false);
        let end = text.find(|character| {
            inside ^= is_quoted && character == '"';
            !inside && matches!(character, ',' | '\n')
        });
        let field;
        (field, text) = text.split_at(end.unwrap_or(text.len()));
        match field.trim_end().strip_prefix('"').and_then(|field| field.strip_suffix('"')) {
            Some(quoted) => Some(quoted.replace("\"\"", "\"").into()),
            None => (!field.is_empty()).then(|| field.trim_end().into()),
        }
    })
}

#[test]
fn lists_are_split_by_their_notation() {
    let split = |notation: Notation, text| Vec::from_iter(notation.split(text)).join("|");
    assert_eq!(split(Notation::Directions, "UL, r\nDé,"), "U|L|r|D|é");
    assert_eq!(split(Notation::Diagonals, "UL,dr UUL,LU"), "UL|dr|U|U|L|L|U");
    assert_eq!(split(Notation::Digits, "10 1,1"), "1|0|1|1");
    assert_eq!(split(Notation::Phrases, "fill A, pour A into B\n\nempty B"), "fill A|pour A into B|empty B");
    let names = r#"New York, "b, the ""town""" ,5" nail,,UL"#;
    assert_eq!(split(Notation::Names, names), r#"New York|b, the "town"|5" nail|UL"#);
}
