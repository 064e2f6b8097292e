//! Decimal commas and thousands marks.

use fewest_puzzle::input::{InputError, quote};

use super::row::Separator;
use crate::graph::decimal::may_be_thousands;

/// Catches costs such as `1,250` where the mark might set off thousands.
#[derive(Default)]
pub struct DecimalMarks {
    has_comma: bool,
    /// The first cost like `1.250`, which is ambiguous if others have a decimal comma.
    dotted: Option<String>,
}

impl DecimalMarks {
    pub fn note(&mut self, cost: &str, separator: Separator) -> Result<(), InputError> {
        self.has_comma |= cost.contains(',');
        if self.dotted.is_none() && may_be_thousands(cost, '.') {
            self.dotted = Some(cost.to_owned());
        }
        let ambiguous = match &self.dotted {
            _ if separator != Separator::Mark(';') && may_be_thousands(cost, ',') => cost,
            Some(dotted) if self.has_comma => dotted,
            _ => return Ok(()),
        };
        Err(InputError::new(format!(
            "the cost {} may be thousands or a decimal; write all costs with decimal points and no other mark",
            quote(ambiguous)
        )))
    }
}
