//! XSB and SOK: boards among notes, with titles in those notes.

use fewest_puzzle::input::{InputError, TextReader};

use super::line::{Kind, is_plain_rule, kind, tidy};
use super::{Keep, RawLevel};
use crate::sokoban::level::{LONGEST_SIDE, Row};

/// In lines.
const LONGEST_COMMENT: usize = 10_000;

pub fn levels(text: &mut TextReader, keep: Keep) -> Result<(), InputError> {
    let mut reader = Reader::default();
    // The lines since `Comment:`. They are prose if `Comment-End:` closes them; many files leave it out.
    let mut comment: Option<Vec<(u64, String)>> = None;
    loop {
        let line = text.next_line()?.map(|line| (line.number, tidy(&String::from_utf8_lossy(line.bytes))));
        let opens = line.as_ref().is_some_and(|(_, line)| line.trim().eq_ignore_ascii_case("comment:"));
        let unclosed = comment.take_if(|held| opens || line.is_none() || held.len() > LONGEST_COMMENT);
        for (number, held) in unclosed.into_iter().flatten() {
            reader.read(number, &held, keep)?;
        }
        let Some((number, line)) = line else {
            reader.end_paragraph();
            return reader.finish(keep);
        };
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

fn ends_comment(line: &str) -> bool {
    let word = line.trim().trim_end_matches(':');
    ["comment-end", "comment_end"].iter().any(|end| word.eq_ignore_ascii_case(end))
}

/// How certain it is that a title belongs to a level. A more certain one replaces it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Confidence {
    #[default]
    None,
    /// A line of text.
    Guessed,
    /// A `Title:` line that a blank line sets off from the board.
    Apart,
    /// A `Title:` line in the board's own paragraph.
    Touching,
}

/// A run of notes with no blank line among them.
#[derive(Default)]
struct Paragraph {
    titles: Vec<String>,
    /// The first few lines that are not of the form `Key: value`.
    prose: Vec<String>,
}

impl Paragraph {
    fn add(&mut self, line: &str) {
        let text = line.trim().trim_start_matches([';', ' ', '\t']);
        match text.split_once(':') {
            Some((key, value)) if key.trim().eq_ignore_ascii_case("title") && self.titles.len() < 2 => {
                self.titles.push(value.trim().into());
            }
            Some((_, value)) if value.is_empty() || value.starts_with([' ', '\t']) => {}
            _ if !text.is_empty() && self.prose.len() < 3 => self.prose.push(text.into()),
            _ => {}
        }
    }

    /// One line of text, or a name in quotes below a number.
    fn guess(&self) -> Option<String> {
        let (last, before) = self.prose.split_last()?;
        let quoted = last.strip_prefix('\'').and_then(|name| name.strip_suffix('\''));
        (before.len() <= usize::from(quoted.is_some())).then(|| quoted.unwrap_or(last).into())
    }
}

/// The level being read, and the notes after it.
#[derive(Default)]
struct Reader {
    level: Option<RawLevel>,
    confidence: Confidence,
    /// Whether the last line was part of the level's board.
    in_board: bool,
    /// Whether no blank line has come since that board.
    touching: bool,
    /// Where the board's last ruled line lies, if the player is above it. Another player makes it a separator.
    rule: Option<usize>,
    /// Lines that are the top of a board if a row comes next.
    doubtful: Vec<(u64, String)>,
    paragraph: Paragraph,
    /// The title that finished paragraphs leave for the next board.
    waiting: (Confidence, String),
}

impl Reader {
    fn read(&mut self, number: u64, line: &str, keep: Keep) -> Result<(), InputError> {
        let follows_damage = self.doubtful.last().is_some_and(|(_, line)| kind(line) == Kind::Damaged);
        match kind(line) {
            Kind::Row | Kind::Filler | Kind::Damaged if self.in_board => self.extend(number, line, keep)?,
            kind if kind == Kind::Row || kind == Kind::Damaged && follows_damage => {
                self.begin(keep)?;
                std::mem::take(&mut self.doubtful).iter().for_each(|(number, line)| self.add(*number, line));
                self.add(number, line);
            }
            Kind::Note => {
                self.paragraph.add(line);
                (self.in_board, self.doubtful) = (false, Vec::new());
            }
            Kind::Blank => self.end_paragraph(),
            _ if self.doubtful.len() <= LONGEST_SIDE => self.doubtful.push((number, line.into())),
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, number: u64, line: &str) {
        if let Some(level) = &mut self.level {
            level.add_line(number, line);
        }
    }

    /// Adds a line to the board, or begins another board if this shows that only a ruled line lay between two.
    fn extend(&mut self, number: u64, line: &str, keep: Keep) -> Result<(), InputError> {
        if let Some(RawLevel { rows: Ok(rows), .. }) = &mut self.level {
            if is_plain_rule(line) {
                let has_player =
                    rows.iter().flat_map(|row| &row.squares).any(|square| b"@+".contains(square));
                self.rule = has_player.then_some(rows.len());
            } else if let Some(rule) = self.rule.take_if(|_| line.contains(['@', '+', 'p', 'P'])) {
                let below = rows.drain(rule..).skip(1).collect();
                self.begin(keep)?;
                self.level.get_or_insert_with(RawLevel::new).rows = Ok(below);
            }
        }
        self.add(number, line);
        Ok(())
    }

    /// Gives the level a title, or returns the title if the level has one that is as certain.
    fn name(&mut self, confidence: Confidence, title: String) -> Option<String> {
        let Some(level) = self.level.as_mut().filter(|_| confidence > self.confidence) else {
            return Some(title);
        };
        (level.title, self.confidence) = (title, confidence);
        None
    }

    /// At a blank line. A title goes to the board above if that lacks one, and otherwise waits for the next.
    fn end_paragraph(&mut self) {
        let (paragraph, touching) = (std::mem::take(&mut self.paragraph), std::mem::take(&mut self.touching));
        (self.in_board, self.doubtful) = (false, Vec::new());
        let guess = paragraph.guess();
        if let Some(title) = paragraph.titles.into_iter().next() {
            let spare = self.name(if touching { Confidence::Touching } else { Confidence::Apart }, title);
            self.waiting = spare.map(|title| (Confidence::Apart, title)).unwrap_or_default();
        } else if touching {
            guess.and_then(|title| self.name(Confidence::Guessed, title));
        } else if !paragraph.prose.is_empty() && self.waiting.0 < Confidence::Apart {
            self.waiting = guess.map(|title| (Confidence::Guessed, title)).unwrap_or_default();
        }
    }

    /// Ends the level before and starts another, which takes the title that stands above it.
    fn begin(&mut self, keep: Keep) -> Result<(), InputError> {
        let paragraph = std::mem::take(&mut self.paragraph);
        let (guess, mut titles) = (paragraph.guess(), paragraph.titles.into_iter());
        let first = titles.next();
        let first = if self.touching {
            first.and_then(|title| self.name(Confidence::Touching, title))
        } else {
            first
        };
        self.finish(keep)?;

        (self.level, self.confidence, self.in_board, self.touching) =
            (Some(RawLevel::new()), Confidence::None, true, true);
        let above = [
            titles.next().or(first).map(|title| (Confidence::Touching, title)),
            guess.map(|title| (Confidence::Guessed, title)),
        ];
        for (confidence, title) in above.into_iter().flatten().chain([std::mem::take(&mut self.waiting)]) {
            self.name(confidence, title);
        }
        Ok(())
    }

    fn finish(&mut self, keep: Keep) -> Result<(), InputError> {
        let Some(level) = self.level.take() else { return Ok(()) };
        self.rule = None;
        // One line of walls, or of dashes about a plus sign, is a separator between notes.
        let is_only = |row: &Row, squares: &[u8]| row.squares.iter().all(|square| squares.contains(square));
        let is_separator =
            matches!(level.rows.as_deref(), Ok([row]) if is_only(row, b"# *") || is_only(row, b"+ "));
        if is_separator { Ok(()) } else { keep(level) }
    }
}
