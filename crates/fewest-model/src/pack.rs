//! A pack of levels: drawings with blank lines between them, and notes that begin with `;`.

use fewest_puzzle::input::{InputError, quote};
use fewest_puzzle::{Fact, Request};

pub struct Level<'a> {
    /// The line of its first row.
    pub line: u64,
    /// Each row but the file's last ends in a line break.
    pub rows: &'a str,
    /// The last note since the drawing before, with its line.
    note: (&'a str, u64),
}

pub fn levels<'a>(text: &'a str, request: &Request) -> Result<Vec<Level<'a>>, InputError> {
    let (mut levels, mut note, mut at) = (Vec::<Level>::new(), ("", 0), 0);
    let mut drawing_start = None;
    for (row, line) in text.split_inclusive('\n').zip(1..) {
        if let Some(words) = row.strip_prefix(';') {
            (note, drawing_start) = ((words.trim_start_matches(';').trim(), line), None);
        } else if row.trim().is_empty() {
            drawing_start = None;
        } else if let (Some(start), Some(level)) = (drawing_start, levels.last_mut()) {
            level.rows = &text[start..at + row.len()];
        } else {
            request.afford(text.len() + 2 * size_of_val(&*levels))?;
            levels.push(Level { line, rows: row, note: std::mem::take(&mut note) });
            drawing_start = Some(at);
        }
        at += row.len();
    }
    if levels.is_empty() {
        return Err(InputError::new("there is no level: draw each in rows, with a blank line between two"));
    }
    Ok(levels)
}

impl Level<'_> {
    pub fn labels(&self, index: usize) -> Vec<Fact<'_>> {
        let mut labels = vec![Fact::number("level", index as u64 + 1), Fact::text("title", self.note.0)];
        labels.extend(self.par().ok().flatten().map(|par| Fact::number(Fact::PAR, par)));
        labels
    }

    /// The number after the word `par` in the title, as in `par 12`, `Par: 12` or `(par=1,200)`.
    pub fn par(&self) -> Result<Option<u64>, InputError> {
        let (title, line) = (self.note.0.to_ascii_lowercase(), self.note.1);
        let words =
            title.match_indices("par").filter(|&(at, _)| !title[..at].ends_with(char::is_alphanumeric));
        let after = words
            .map(|(at, word)| title[at + word.len()..].trim_start_matches([' ', '\t', '\u{a0}', ':', '=']));
        let mut pars = Vec::new();
        for text in after.filter(|text| {
            text.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit())
        }) {
            let end =
                text.find(|mark| !matches!(mark, '0'..='9' | ',' | '.' | '-' | '+')).unwrap_or(text.len());
            let typed = text[..end].trim_end_matches([',', '.', '-']);
            let is_grouped = typed.split(',').skip(1).all(|group| group.len() == 3);
            let cause = || format!("a par is a whole number, not {}", quote(typed));
            let par = typed.replace(',', "").parse().ok().filter(|_| is_grouped);
            pars.push(par.ok_or_else(|| InputError::new(cause()).at_line(line))?);
        }
        match pars[..] {
            [one, ..] if pars.iter().any(|&other| other != one) => {
                Err(InputError::new("the note gives two different pars").at_line(line))
            }
            _ => Ok(pars.first().copied()),
        }
    }
}

#[test]
fn notes_and_blank_lines_end_a_drawing() {
    let text = "; pack\n; One\n\nab\n c\n;; Two\nd\n  \ne\n; unused\n;\nf";
    let levels = levels(text, &Request::default()).unwrap();
    let found = Vec::from_iter(levels.iter().map(|level| (level.line, level.note.0, level.rows)));
    assert_eq!(found, [(4, "One", "ab\n c\n"), (7, "Two", "d\n"), (9, "", "e\n"), (12, "", "f")]);
}

#[test]
fn a_par_is_read_as_people_write_it() {
    let par = |title| Level { line: 2, rows: "", note: (title, 1) }.par().map_err(|fault| fault.to_string());
    for title in
        ["par 1200", "Level 3, Par: 1200.", "(PAR=1,200), hard", "part 2 par1200 - new", "par 1200, 3 cars"]
    {
        assert_eq!(par(title), Ok(Some(1200)), "{title}");
    }
    for title in ["", "below par", "spar 3", "parking 12", "épar 4", "par - 3 cars"] {
        assert_eq!(par(title), Ok(None), "{title}");
    }
    for title in ["par 2.5", "par 2,5", "par -1", "par 10-12", "par 99999999999999999999", "par 3, was par 4"]
    {
        assert!(par(title).unwrap_err().starts_with("line 1: "), "{title}");
    }
}
