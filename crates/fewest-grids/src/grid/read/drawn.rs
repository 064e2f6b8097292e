//! Maps drawn with a character for each cell, perhaps with spaces between.

use fewest_puzzle::gcd;
use fewest_puzzle::input::{InputError, Line, TextReader};

use super::{Legend, Rows};

/// How many columns are looked at.
const SAMPLE: usize = 1024;

/// The columns of the text that hold cells.
#[derive(Clone, Copy)]
pub struct Spacing {
    first: usize,
    pitch: usize,
    /// Whether the spaces could as well be floor.
    pub is_doubtful: bool,
}

impl Spacing {
    /// The spacing of `lines`, if their spaces only set the cells apart. Taken as floor, they would be gaps in every wall.
    pub fn of(lines: &mut dyn Iterator<Item = &str>, legend: &Legend) -> Option<Self> {
        let (mut rows, mut anchor, mut pitch) = (Vec::new(), None, 0);
        for line in lines {
            let mut row = Vec::new();
            for (x, cell) in line.chars().map(|character| legend.cell(character)).take(SAMPLE).enumerate() {
                if cell != Some(b' ') {
                    pitch = gcd(pitch, x.abs_diff(*anchor.get_or_insert(x)));
                    row.push((x, cell?));
                }
                if pitch == 1 {
                    return None;
                }
            }
            rows.push(row);
        }
        let is_solid =
            |cells: &[(usize, u8)]| cells.array_windows().all(|[one, next]| next.0 - one.0 == pitch);
        let has_own_floor =
            rows.iter().flatten().any(|cell| cell.1 == b'.') && rows.iter().all(|row| is_solid(row));
        let has_wall = |len| {
            let mut runs = rows.iter().flat_map(|row| row.windows(len));
            runs.any(|run| is_solid(run) && run.iter().all(|cell| cell.1 == b'#'))
        };
        let is_doubtful = !has_own_floor && !has_wall(5);
        let first = rows.iter().flatten().map(|cell| cell.0).min()?;
        (pitch > 1 && (has_own_floor || has_wall(3))).then_some(Self { first, pitch, is_doubtful })
    }

    fn squeeze(self, row: &[u8]) -> Result<Vec<u8>, InputError> {
        let is_gap = |x: usize| x < self.first || !(x - self.first).is_multiple_of(self.pitch);
        if let Some(x) = (0..row.len()).find(|&x| is_gap(x) && row[x] != b' ') {
            let cause = format!(
                "column {} is a space between cells in the rows above; if it is floor, give --literal",
                x + 1
            );
            return Err(InputError::new(cause));
        }
        Ok(row.trim_ascii_end().iter().skip(self.first).step_by(self.pitch).copied().collect())
    }
}

pub fn read(
    reader: &mut TextReader<'_>,
    spacing: Option<Spacing>,
    rows: &mut Rows,
) -> Result<(), InputError> {
    let mut buffer = Vec::new();
    while let Some(Line { number, bytes }) = reader.next_line()? {
        let pushed = rows.legend.translate(bytes, &mut buffer).and_then(|cells| match spacing {
            Some(spacing) => rows.push_drawn(number, &spacing.squeeze(cells)?),
            None => rows.push_drawn(number, cells),
        });
        pushed.map_err(|error| error.at_line(number))?;
    }
    Ok(())
}
