//! Telling from the first lines of a text how its map is laid out.

use fewest_puzzle::input::{InputError, TextReader};

use super::drawn::Spacing;
use super::fields::{fields, is_blank};
use super::{Legend, Size};

/// How many lines are looked at.
const SAMPLE: usize = 256;

#[derive(Clone, Copy)]
pub struct Layout {
    pub kind: Kind,
    /// From a `ROWS COLUMNS` line.
    pub size: Option<Size>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// A character for each cell.
    Text,
    /// The same, with spaces between.
    Spaced(Spacing),
    /// Numbers, or any cells between commas.
    Fields,
    /// Rows in square brackets.
    List,
    /// Walls drawn as lines between the cells.
    Lines,
    MovingAi,
}

/// A line that is not blank, after this many others.
type Filled<'a> = (u64, &'a str);

impl Layout {
    /// Takes the header from `reader`: any titles, and the size.
    pub fn read(
        reader: &mut TextReader<'_>,
        legend: &Legend,
        warn: &mut dyn FnMut(InputError),
    ) -> Result<Self, InputError> {
        let head = String::from_utf8_lossy(reader.peek()?.map_or(&[], |chunk| chunk.bytes));
        let filled =
            (0..).zip(head.lines()).filter(|(_, line)| !is_blank(line.as_bytes()) || line.contains('['));
        let lines = Vec::from_iter(filled.take(SAMPLE));
        let titles = lines.iter().take_while(|(_, line)| is_title(line, legend)).count();
        let size = size(&lines[titles..], legend, warn)?;
        let rows = &lines[titles + usize::from(size.is_some())..];
        let (skip, kind) = match (size, kind(rows, legend)) {
            (Some(_), kind) => (lines[titles].0 + 1, kind),
            // A drawing has no title, since a row of strange walls would look like one.
            (None, kind @ (Kind::Text | Kind::Spaced(_))) => (0, if titles == 0 { kind } else { Kind::Text }),
            (None, kind) => (rows.first().map_or(0, |row| row.0), kind),
        };
        if let ([(before, title), (_, next), ..], 0, 1.., Some(_)) =
            (&lines[..], skip, titles, &legend.options.walls)
            && title.len() != next.len()
        {
            warn(
                InputError::new("this looks like a title, but --walls makes it a row of floor")
                    .at_line(before + 1),
            );
        }
        if let Kind::Spaced(Spacing { is_doubtful: true, .. }) = kind {
            warn(InputError::new(
                "the spaces between the cells are skipped: if they are floor, give --literal",
            ));
        }
        for _ in 0..skip {
            reader.next_line()?;
        }
        Ok(Self { kind, size })
    }
}

impl Kind {
    /// Its name in a result.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Spaced(_) => "spaced",
            Self::Fields => "numbers",
            Self::List => "json",
            Self::Lines => "lines",
            Self::MovingAi => "moving-ai",
        }
    }
}

/// The size that the first line declares, unless it is a row of two cells.
fn size(
    lines: &[Filled],
    legend: &Legend,
    warn: &mut dyn FnMut(InputError),
) -> Result<Option<Size>, InputError> {
    let Some((&(before, first), rest)) = lines.split_first() else { return Ok(None) };
    let Some(size) = Size::parse(first.as_bytes()) else { return Ok(None) };
    let second = rest.first().map(|(_, line)| line.trim());
    let is_size = match (size.rows, size.columns) {
        (rows, columns) if legend.has_weights => {
            let is_row = second.is_none_or(|row| fields(row.as_bytes()).count() == 2);
            if is_row && (rows, columns) == (rest.len() as u64, 2) {
                warn(
                    InputError::new("this is read as two costs; if it is the size, delete it")
                        .at_line(before + 1),
                );
            }
            !is_row
        }
        (1, 1) => second.is_some_and(|row| row.len() == 1),
        (rows, columns) => rows.max(columns) > 1 && !first.contains("[["),
    };
    is_size.then(|| size.check(before + 1)).transpose()
}

fn kind(rows: &[Filled], legend: &Legend) -> Kind {
    let Some(&(_, first)) = rows.first() else { return Kind::Text };
    let mut lines = rows.iter().map(|&(_, line)| line);
    let is_drawn = first.chars().any(|character| legend.is_wall(character) && !character.is_ascii_digit())
        || fields(first.as_bytes()).any(|field| field.starts_with(b"."));
    if is_moving_ai(first) {
        Kind::MovingAi
    } else if opens_list(first, legend) {
        Kind::List
    } else if legend.has_weights
        || !is_drawn && first.contains(|character: char| character.is_ascii_digit())
        || lines.clone().all(|line| is_separated(line, legend))
    {
        Kind::Fields
    } else if legend.options.walls.is_none() && lines.clone().take(3).any(is_ruled) {
        Kind::Lines
    } else if legend.options.literal {
        Kind::Text
    } else {
        Spacing::of(&mut lines, legend).map_or(Kind::Text, Kind::Spaced)
    }
}

/// Whether a line is one of those that may begin a Moving AI map.
fn is_moving_ai(line: &str) -> bool {
    let words = Vec::from_iter(fields(line.as_bytes()).take(3).map(<[u8]>::to_ascii_lowercase));
    matches!(&words[..], [key, _] if matches!(&key[..], b"type" | b"height" | b"width"))
        && !line.contains('{')
}

/// Whether a line begins a list, which may be the value of a variable or a key.
fn opens_list(line: &str, legend: &Legend) -> bool {
    let is_opening = |(before, after): (&str, &str)| {
        let is_words = after.len() > 2 && after.bytes().take(3).all(|byte| byte.is_ascii_alphabetic());
        !is_words && (before.trim().is_empty() || before.trim().ends_with(['=', '(']))
    };
    !legend.is_wall('[')
        && (line.trim_start().starts_with('{') || line.split_once('[').is_some_and(is_opening))
}

/// Whether a line is single characters with a spreadsheet's separators between them.
fn is_separated(line: &str, legend: &Legend) -> bool {
    let is_single = |cell: &str| cell.trim_matches([' ', '"']).chars().nth(1).is_none();
    let separates = |separator| line.trim().contains(separator) && !legend.is_wall(separator);
    [',', ';', '\t'].into_iter().any(|separator| separates(separator) && line.split(separator).all(is_single))
}

/// Whether a line is the top of a maze that is drawn with lines.
fn is_ruled(line: &str) -> bool {
    ["+-", "-+", "o-", "-o", "__", "_ _", "─", "━", "═"].iter().any(|piece| line.contains(piece))
        && !line.contains('#')
}

/// Whether a line is a title. A row with a stray word in it is not, since titles are skipped silently.
fn is_title(line: &str, legend: &Legend) -> bool {
    let is_mark = |letter: &u8| b"SG".contains(&letter.to_ascii_uppercase());
    let is_word = |run: &[u8]| run.iter().all(u8::is_ascii_alphabetic) && !run.iter().all(is_mark);
    let is_cell =
        |field: &[u8]| matches!(field, b"0" | b"1") || legend.has_weights && field[0].is_ascii_digit();
    let has_cells = line.as_bytes()[0].is_ascii_digit()
        || fields(line.as_bytes()).any(is_cell)
        || legend.options.walls.is_some() && line.chars().any(|character| legend.is_wall(character));
    line.as_bytes().windows(3).any(is_word) && !has_cells && !is_moving_ai(line) && !opens_list(line, legend)
}
