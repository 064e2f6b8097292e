//! Boards among notes, and the titles in those notes.

use super::line::{Kind, kind, tidy};
use super::{Draft, Keep};
use crate::input::{InputError, TextReader};
use crate::sokoban::level::LONGEST_SIDE;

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

/// How sure a title is. A surer one replaces it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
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
    draft: Option<Draft>,
    claim: Claim,
    /// Whether the last line was of the draft's board.
    in_board: bool,
    /// Whether no blank line has come since that board.
    touching: bool,
    /// Lines that are the top of a board if a row comes next.
    doubtful: Vec<(u64, String)>,
    paragraph: Paragraph,
    /// The title that finished paragraphs leave for the next board.
    waiting: (Claim, String),
}

impl Reader {
    fn read(&mut self, number: u64, line: &str, keep: Keep) -> Result<(), InputError> {
        let follows_damage = self.doubtful.last().is_some_and(|(_, line)| kind(line) == Kind::Damaged);
        match kind(line) {
            Kind::Row | Kind::Filler | Kind::Damaged if self.in_board => self.add(number, line),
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
        if let Some(draft) = &mut self.draft {
            draft.add_line(number, line);
        }
    }

    /// Gives the draft a title, unless it has one as sure, in which case the title comes back.
    fn name(&mut self, claim: Claim, title: String) -> Option<String> {
        let Some(draft) = self.draft.as_mut().filter(|_| claim > self.claim) else { return Some(title) };
        (draft.title, self.claim) = (title, claim);
        None
    }

    /// At a blank line. A title goes to the board above if that lacks one, and otherwise waits for the next.
    fn end_paragraph(&mut self) {
        let (paragraph, touching) = (std::mem::take(&mut self.paragraph), std::mem::take(&mut self.touching));
        (self.in_board, self.doubtful) = (false, Vec::new());
        let guess = paragraph.guess();
        if let Some(title) = paragraph.titles.into_iter().next() {
            let spare = self.name(if touching { Claim::Touching } else { Claim::Apart }, title);
            self.waiting = spare.map(|title| (Claim::Apart, title)).unwrap_or_default();
        } else if touching {
            guess.and_then(|title| self.name(Claim::Guessed, title));
        } else if !paragraph.prose.is_empty() && self.waiting.0 < Claim::Apart {
            self.waiting = guess.map(|title| (Claim::Guessed, title)).unwrap_or_default();
        }
    }

    /// Ends the level before and starts another, which takes the title that stands above it.
    fn begin(&mut self, keep: Keep) -> Result<(), InputError> {
        let paragraph = std::mem::take(&mut self.paragraph);
        let (guess, mut titles) = (paragraph.guess(), paragraph.titles.into_iter());
        let first = titles.next();
        let first =
            if self.touching { first.and_then(|title| self.name(Claim::Touching, title)) } else { first };
        self.finish(keep)?;

        (self.draft, self.claim, self.in_board, self.touching) =
            (Some(Draft::new()), Claim::None, true, true);
        let above = [
            titles.next().or(first).map(|title| (Claim::Touching, title)),
            guess.map(|title| (Claim::Guessed, title)),
        ];
        for (claim, title) in above.into_iter().flatten().chain([std::mem::take(&mut self.waiting)]) {
            self.name(claim, title);
        }
        Ok(())
    }

    fn finish(&mut self, keep: Keep) -> Result<(), InputError> {
        let Some(draft) = self.draft.take() else { return Ok(()) };
        // One line of walls and nothing else is a rule between notes.
        let is_rule = matches!(draft.rows.as_deref(), Ok([row]) if row.squares.iter().all(|square| b"# *".contains(square)));
        if is_rule { Ok(()) } else { keep(draft) }
    }
}
