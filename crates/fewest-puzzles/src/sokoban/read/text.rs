//! Boards among notes. Nothing marks either, so each line is told by its characters.

use super::{Draft, Keep, row};
use crate::input::{InputError, TextReader};
use crate::sokoban::level::LONGEST_SIDE;

/// In lines.
const LONGEST_COMMENT: usize = 10_000;

/// What a line is, by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Blank,
    Note,
    /// Squares, with a wall, a box or the player among them.
    Row,
    /// Squares with none of those, which are a row beside other rows, and otherwise a rule or dots.
    Filler,
    /// Nearly a row. Inside a board it is a slip, which must not cut the level in two unseen.
    Damaged,
}

fn kind(line: &str) -> Kind {
    let line = line.trim_end();
    let count = |wanted: fn(char) -> bool| line.chars().filter(|&character| wanted(character)).count();
    let (strange, walls) = (count(|character| !row::belongs(character)), count(|character| character == '#'));
    let has_square = count(|character| row::square(character).is_some()) > 0;
    // A number repeats what follows it, so `#1` and `# 12` are titles.
    let ends_in_number = line.trim_end_matches([')', '.']).ends_with(|last: char| last.is_ascii_digit())
        && walls < 2
        && !line.contains(['|', '@']);
    if line.is_empty() {
        Kind::Blank
    } else if line.trim_start().starts_with(';') || ends_in_number {
        Kind::Note
    } else if strange == 0 && (walls > 0 || line.contains(['@', '$', '+'])) {
        Kind::Row
    } else if strange == 0 && has_square {
        Kind::Filler
    } else if walls >= 2 && strange <= 2 && line.trim_start().starts_with('#')
        || walls > 0 && line.chars().all(|character| character == '\t' || row::belongs(character))
    {
        Kind::Damaged
    } else {
        Kind::Note
    }
}

/// The level being read, and the notes after it.
#[derive(Default)]
struct Reader {
    draft: Option<Draft>,
    /// Whether the last line was of the draft's board.
    in_board: bool,
    /// Whether a `Title:` line has named the draft from below, and from above.
    titled: bool,
    titled_above: bool,
    /// Lines that are the top of a board if a row comes next.
    doubtful: Vec<(u64, String)>,
    /// The last note since the board, and whether it began its paragraph.
    last_note: Option<(String, bool)>,
    /// A `Title:` line that is not yet known to be for the board before it or the one after.
    loose_title: Option<String>,
    /// Whether a blank line has come since the board, and whether it was the last line.
    parted: bool,
    after_blank: bool,
}

pub fn levels(text: &mut TextReader, keep: Keep) -> Result<(), InputError> {
    let mut reader = Reader { after_blank: true, ..Reader::default() };
    // The lines since `Comment:`. They are prose if `Comment-End:` closes them; many files leave it out.
    let mut comment: Option<Vec<(u64, String)>> = None;
    loop {
        let line =
            text.next_line()?.map(|line| (line.number, String::from_utf8_lossy(line.bytes).into_owned()));
        let opens = line.as_ref().is_some_and(|(_, line)| line.trim().eq_ignore_ascii_case("comment:"));
        for (number, held) in comment
            .take_if(|held| opens || line.is_none() || held.len() > LONGEST_COMMENT)
            .into_iter()
            .flatten()
        {
            reader.read(number, &held, keep)?;
        }
        let Some((number, line)) = line else { return reader.finish(true, keep) };
        match &mut comment {
            Some(_) if ends_comment(&line) => comment = None,
            Some(held) => held.push((number, line)),
            None => {
                reader.read(number, &line, keep)?;
                comment = opens.then(Vec::new);
            }
        }
    }
}

impl Reader {
    fn read(&mut self, number: u64, line: &str, keep: Keep) -> Result<(), InputError> {
        let kind = kind(line);
        match kind {
            Kind::Row | Kind::Filler | Kind::Damaged if self.in_board => self.add(number, line),
            Kind::Row => {
                self.begin(keep)?;
                std::mem::take(&mut self.doubtful).iter().for_each(|(number, line)| self.add(*number, line));
                self.add(number, line);
            }
            Kind::Filler | Kind::Damaged if self.doubtful.len() > LONGEST_SIDE => {}
            Kind::Filler | Kind::Damaged => self.doubtful.push((number, line.into())),
            Kind::Note => self.note(line.trim()),
            Kind::Blank => self.parted = true,
        }
        if matches!(kind, Kind::Note | Kind::Blank) {
            self.in_board = false;
            self.doubtful.clear();
        }
        self.after_blank = kind == Kind::Blank;
        Ok(())
    }

    fn add(&mut self, number: u64, line: &str) {
        if let Some(draft) = &mut self.draft {
            row::rows(line).into_iter().for_each(|squares| draft.add(number, squares));
        }
    }

    fn note(&mut self, line: &str) {
        let text = line.trim_start_matches([';', ' ', '\t']);
        let value = text.split_once(':').map_or("", |(_, value)| value.trim());
        match &mut self.draft {
            Some(draft) if is_key(text, "title") && !self.parted && !self.titled => {
                (draft.title, self.titled) = (value.into(), true)
            }
            _ if is_key(text, "title") => self.loose_title = Some(value.into()),
            _ => {}
        }
        self.last_note =
            Some((text.into(), self.after_blank || self.in_board && !self.titled && line.starts_with(';')));
        self.last_note.take_if(|_| is_key(text, "title"));
    }

    /// Ends the level before and starts another, which takes the title that stands above it.
    fn begin(&mut self, keep: Keep) -> Result<(), InputError> {
        // Set off from the next board by a blank line, a title is the last board's, unless that has one.
        self.finish(self.after_blank, keep)?;
        self.titled_above = self.loose_title.is_some();
        let alone = self
            .last_note
            .take()
            .filter(|(note, is_first)| *is_first && !note.contains(": "))
            .map(|(note, _)| note);
        let title = self.loose_title.take().or(alone).unwrap_or_default();
        let title = title.strip_prefix('\'').and_then(|title| title.strip_suffix('\'')).unwrap_or(&title);
        self.draft = Some(Draft { title: title.into(), ..Draft::new() });
        (self.in_board, self.titled, self.parted) = (true, false, false);
        Ok(())
    }

    fn finish(&mut self, takes_loose_title: bool, keep: Keep) -> Result<(), InputError> {
        let Some(mut draft) = self.draft.take() else { return Ok(()) };
        if let Some(title) =
            self.loose_title.take_if(|_| takes_loose_title && !self.titled && !self.titled_above)
        {
            draft.title = title;
        }
        // One line of walls and nothing else is a rule between notes.
        let is_rule = matches!(draft.rows.as_deref(), Ok([row]) if row.squares.iter().all(|square| b"# *".contains(square)));
        if is_rule { Ok(()) } else { keep(draft) }
    }
}

fn is_key(line: &str, key: &str) -> bool {
    line.split_once(':').is_some_and(|(name, _)| name.trim().eq_ignore_ascii_case(key))
}

fn ends_comment(line: &str) -> bool {
    ["comment-end", "comment_end"]
        .iter()
        .any(|end| line.trim().trim_end_matches(':').eq_ignore_ascii_case(end))
}
