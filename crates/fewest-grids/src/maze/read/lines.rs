//! Mazes whose walls are lines between the cells: `+--+` and `|`, box-drawing characters, or `_` and `|`.

use fewest::Floor;
use fewest_puzzle::input::{InputError, Line, TextReader};
use fewest_puzzle::{Request, gcd};

use crate::grid::floor::closed_floor;
use crate::grid::read::Legend;
use crate::grid::{Cell, MOST_CELLS, Mark, TextMap};

/// The memory allowed for each character, with its share of the map and of the marks.
const CHARACTER_BYTES: usize = 4;

/// A line of the text, in `+`, `-`, `|`, spaces and marks.
struct Row {
    line: u64,
    strokes: Vec<u8>,
}

/// The columns, or the rows, in which the posts stand.
struct Posts {
    first: usize,
    pitch: usize,
    /// How many cells lie between them.
    cells: usize,
}

/// The cells, and a drawing twice as large and one more, in which each post and each line has a cell of its own.
pub fn read(
    reader: &mut TextReader<'_>,
    legend: &Legend,
    request: &Request,
) -> Result<(TextMap, Floor), InputError> {
    let (rows, has_underscores) = rows(reader, legend, request)?;
    let strokes = || {
        let rows = rows.iter().enumerate();
        rows.flat_map(|(y, row)| row.strokes.iter().enumerate().map(move |(x, &stroke)| (x, y, stroke)))
    };
    let across = Posts::at(&mut strokes().filter(|stroke| b"+|".contains(&stroke.2)).map(|stroke| stroke.0))?;
    let mut down =
        Posts::at(&mut strokes().filter(|stroke| b"+-".contains(&stroke.2)).map(|stroke| stroke.1))?;
    if has_underscores && across.pitch == 2 {
        // Each line of the text is a row of cells, even one without an underscore.
        (down.cells, down.pitch) = (down.cells * down.pitch / 2, 2);
    }
    let (width, height) = (2 * across.cells + 1, 2 * down.cells + 1);
    if width as u64 * height as u64 > MOST_CELLS {
        return Err(InputError::new(format!(
            "the drawing is too large; the most is {} cells",
            MOST_CELLS / 4
        )));
    }
    request.afford(2 * width * height)?;

    let (mut is_wall, mut marks) = (vec![false; width * height], Vec::new());
    for (x, y, stroke) in strokes().filter(|stroke| stroke.2 != b' ') {
        let (column, row) = (across.index(x), down.index(y));
        let is_gap = |x, y| {
            let next = rows.get(y).and_then(|row: &Row| row.strokes.get(x));
            (across.index(x), down.index(y)) == (column, row) && next.is_none_or(|&next| next == b' ')
        };
        let stops_short = match stroke {
            b'-' if column % 2 == 1 => is_gap(x - 1, y) || is_gap(x + 1, y),
            b'|' if row % 2 == 1 => is_gap(x, y - 1) || is_gap(x, y + 1),
            _ => false,
        };
        if stops_short {
            let cause = format!("the line in column {} stops short of a post: draw the post as +", x + 1);
            return Err(InputError::new(cause).at_line(rows[y].line));
        } else if b"+-|".contains(&stroke) {
            is_wall[row * width + column] = true;
        } else if let Some(cell) = across.cell(column).zip(down.cell(row)) {
            request.afford(2 * (width * height + size_of_val(&marks[..])))?;
            marks.push(Mark { symbol: stroke, cell });
        } else {
            let cause = format!("the mark in column {} is on the line between two cells", x + 1);
            return Err(InputError::new(cause).at_line(rows[y].line));
        }
    }
    let is_post = |(x, y): Cell| x % 2 == 0 && y % 2 == 0;
    let drawing =
        floor(width, height, &|(x, y)| !is_post((x, y)) && !is_wall[y as usize * width + x as usize])?;
    let cells = floor(across.cells, down.cells, &|_| true)?;
    let mut map = TextMap::new(cells, marks, "lines", 0);
    // Lines are the odd places, as the width is odd.
    map.summary.walls = is_wall.iter().skip(1).step_by(2).filter(|&&is_wall| is_wall).count() as u64;
    Ok((legend.settle(map)?, drawing))
}

/// The rows, and whether there are underscores. Those lie at the foot of their line, so they get a row below it.
fn rows(
    reader: &mut TextReader<'_>,
    legend: &Legend,
    request: &Request,
) -> Result<(Vec<Row>, bool), InputError> {
    let (mut rows, mut bytes) = (Vec::new(), 0);
    while let Some(Line { number: line, bytes: text }) = reader.next_line()? {
        bytes += CHARACTER_BYTES * (text.len() + size_of::<Row>());
        request.afford(bytes)?;
        let stroke =
            |(x, character)| stroke(character, legend).ok_or_else(|| legend.unexpected(character, x));
        let strokes = String::from_utf8_lossy(text).trim_end().chars().enumerate().map(stroke).collect();
        rows.push(Row { line, strokes: Result::map_err(strokes, |error: InputError| error.at_line(line))? });
    }
    rows.retain(|row| !row.strokes.is_empty());
    if !rows.iter().any(|row| row.strokes.contains(&b'_')) {
        return Ok((rows, false));
    }
    let halves = |&Row { line, ref strokes }: &Row| {
        let half =
            |change: fn(u8) -> u8| Row { line, strokes: strokes.iter().copied().map(change).collect() };
        let upper = half(|stroke| if stroke == b'_' { b' ' } else { stroke });
        [
            upper,
            half(|stroke| match stroke {
                b'_' => b'-',
                b'|' => b'|',
                _ => b' ',
            }),
        ]
    };
    Ok((rows.iter().flat_map(halves).collect(), true))
}

fn stroke(character: char, legend: &Legend) -> Option<u8> {
    match (character, legend.cell(character)) {
        (_, Some(b'#')) => None,
        (_, Some(b'.')) => Some(b' '),
        (_, Some(mark)) => Some(mark),
        ('-' | '─' | '━' | '═', _) => Some(b'-'),
        ('|' | '│' | '┃' | '║', _) => Some(b'|'),
        ('+' | 'o' | '\u{250C}'..='\u{257F}', _) => Some(b'+'),
        ('_', _) => Some(b'_'),
        _ => None,
    }
}

fn floor(width: usize, height: usize, is_open: &dyn Fn(Cell) -> bool) -> Result<Floor, InputError> {
    let mut floor = closed_floor(width as u32, height as u32)?;
    for y in 0..height as u32 {
        (0..width as u32).filter(|&x| is_open((x, y))).for_each(|x| floor.open((x, y)));
    }
    Ok(floor)
}

impl Posts {
    /// The widest even spacing that takes in all these places.
    fn at(places: &mut dyn Iterator<Item = usize>) -> Result<Self, InputError> {
        let anchor = places.next().unwrap_or(0);
        let (first, last, pitch) = places.fold((anchor, anchor, 0), |(first, last, pitch), place| {
            (first.min(place), last.max(place), gcd(pitch, place.abs_diff(anchor)))
        });
        if pitch < 2 {
            return Err(InputError::new(
                "the lines are not evenly spaced, with room for cells between them: line up the posts, or name the \
                 characters with --walls to make each a cell",
            ));
        }
        Ok(Self { first, pitch, cells: (last - first) / pitch })
    }

    /// Numbers the posts and the spaces between them in turn. A place outside counts as the nearest post.
    fn index(&self, place: usize) -> usize {
        let offset = place.saturating_sub(self.first);
        (offset / self.pitch + offset.div_ceil(self.pitch)).min(2 * self.cells)
    }

    /// The cell at an index. The outer lines count as the cells beside them.
    fn cell(&self, index: usize) -> Option<u32> {
        let index = index.clamp(1, 2 * self.cells - 1);
        (index % 2 == 1).then_some(index as u32 / 2)
    }
}
