//! The names of the jugs.

use std::fmt::{self, Write};

/// A jug's name, like a spreadsheet column's: A to Z, then AA, AB and so on.
pub struct Name(pub usize);

impl Name {
    fn prefix(&self) -> Option<Self> {
        (self.0 / 26).checked_sub(1).map(Self)
    }

    pub fn len(&self) -> usize {
        1 + self.prefix().map_or(0, |prefix| prefix.len())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.prefix().map_or(Ok(()), |prefix| prefix.fmt(f))?;
        f.write_char(char::from(b'A' + (self.0 % 26) as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::Name;

    #[test]
    fn names_go_on_past_z() {
        let names = [0, 25, 26, 27, 701, 702].map(|jug| Name(jug).to_string());
        assert_eq!(names, ["A", "Z", "AA", "AB", "ZZ", "AAA"]);
    }
}
