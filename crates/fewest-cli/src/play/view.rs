//! The lines of the screen in play.

use fewest_puzzle::Fact;
use fewest_verbs::pictures::Screen;
use fewest_verbs::text::{self, Printable};
use fewest_verbs::{Format, Game, Position};
use unicode_width::UnicodeWidthStr;

use super::keys::steered;
use crate::terminal;

/// The list of moves takes at most this part of the rows, and scrolls.
const LIST_SHARE: usize = 3;

pub struct View<'a> {
    pub game: &'a Game<'a>,
    pub position: &'a Position<'a>,
    pub labels: &'a [Fact<'a>],
    pub cursor: usize,
    pub is_last: bool,
}

impl View<'_> {
    /// The drawing takes the rows that the words leave.
    pub fn lines(&self, columns: usize, rows: usize) -> Vec<String> {
        let Self { position, labels, .. } = self;
        let printable = |line: String| Printable(&line).to_string();
        let is_listed = steered(&position.legal) < position.legal.len();
        let title = (!labels.is_empty()).then(|| printable(text::facts(labels)));
        let mut words =
            vec![String::new(), position.status_line(), position.remark().map(printable).unwrap_or_default()];
        if is_listed {
            words.extend(self.list(columns, (rows / LIST_SHARE).max(1)));
        }
        words.extend(wrapped(&self.help(is_listed), columns));
        let room = rows.saturating_sub(words.len() + title.iter().len()).max(1);
        let drawing =
            Screen::new(columns, terminal::colours(), Format::Plain).draw_state(&*position.path, room);
        title.into_iter().chain(drawing.lines().map(String::from)).chain(words).collect()
    }

    /// The numbered moves, in as many columns as fit, on the page that has the cursor.
    fn list(&self, columns: usize, rows: usize) -> Vec<String> {
        let legal = &self.position.legal;
        let digits = legal.len().to_string().len();
        let entry = |(name, index): (&String, usize)| {
            format!(
                "{}{:>digits$} {}",
                if index == self.cursor { '>' } else { ' ' },
                index + 1,
                Printable(name)
            )
        };
        let entries = Vec::from_iter(legal.iter().zip(0..).map(entry));
        let width = entries.iter().map(|entry| entry.width() + 2).max().unwrap_or(1);
        let across = (columns / width).max(1);
        let page = entries.chunks(across * rows).nth(self.cursor / (across * rows)).unwrap_or_default();
        let padded = |entry: &String| format!("{entry}{:1$}", "", width - entry.width());
        page.chunks(across).map(|row| String::from_iter(row.iter().map(padded)).trim_end().into()).collect()
    }

    fn help(&self, is_listed: bool) -> Vec<&'static str> {
        let steers = steered(&self.position.legal) > 0;
        let keys = [
            (steers, "arrows move"),
            (is_listed && steers, "number or Tab, Enter picks"),
            (is_listed && !steers, "number or arrows, Enter picks"),
            (true, "u undo"),
            (true, "r restart"),
            (self.game.has_other_starts(), "s other start"),
            (true, "h hint"),
            (!self.is_last, "n next"),
            (true, "q quit"),
        ];
        keys.into_iter().filter_map(|(applies, key)| applies.then_some(key)).collect()
    }
}

fn wrapped(phrases: &[&str], columns: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for phrase in phrases {
        match lines.last_mut().filter(|line| line.len() + 3 + phrase.len() <= columns) {
            Some(line) => line.extend(["   ", phrase]),
            None => lines.push((*phrase).into()),
        }
    }
    lines
}
