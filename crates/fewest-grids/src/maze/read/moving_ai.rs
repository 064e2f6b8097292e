//! The maps of the Moving AI benchmarks.

use fewest::Floor;
use fewest_puzzle::Request;
use fewest_puzzle::input::{InputError, Line, TextReader, quote};

use crate::grid::floor::floor_bytes;
use crate::grid::read::{Kind, Legend, Rows, Size, character_at, fields, whole_number};
use crate::grid::{TextMap, unexpected};

const LEGEND: &str = "a Moving AI map has . G S for land, W for water, and @ O T for walls";

/// The land, and the water if there is any. With `--walls`, all that it does not name is land.
pub fn read(
    reader: &mut TextReader<'_>,
    legend: &Legend,
    request: &Request,
) -> Result<(TextMap, Option<TextMap>), InputError> {
    let size = read_header(reader)?;
    let meanings: [u8; 256] = std::array::from_fn(|byte| match (byte as u8).to_ascii_uppercase() {
        0x80.. => 0,
        _ if legend.options.walls.is_some() => b".#"[usize::from(legend.is_wall((byte as u8).into()))],
        b'.' | b'G' | b'S' => b'.',
        b'@' | b'O' | b'T' => b'#',
        b'W' => b'W',
        _ => 0,
    });
    let mut rows = Rows::new(Kind::MovingAi, Some(size), legend, request);
    let (mut cells, mut water, mut wet, mut y) = (Vec::new(), None, 0, 0);
    while let Some(Line { number, bytes }) = reader.next_line()? {
        let line = if fields(bytes).next().is_some() { bytes.trim_ascii() } else { continue };
        cells.extend(line.iter().map(|&byte| meanings[usize::from(byte)]));
        for x in memchr::memchr2(0, b'W', &cells).unwrap_or(cells.len())..cells.len() {
            if cells[x] == 0 {
                return Err(unexpected(character_at(line, x), x, LEGEND).at_line(number));
            } else if cells[x] == b'W' {
                if water.is_none() {
                    request.afford(3 * floor_bytes(size.columns, size.rows))?;
                    water = Some(Floor::new(size.columns as u32, size.rows as u32)?);
                }
                water.iter_mut().for_each(|water| water.open((x as u32, y)));
                (cells[x], wet) = (b'#', wet + 1);
            }
        }
        rows.push_whole(number, &mut cells)?;
        y += 1;
    }
    let mut land = rows.finish()?;
    land.summary.walls -= wet;
    if wet > 0 {
        land.summary.remarks += &format!(", with water in {wet} of the cells");
    }
    let water = water.map(|floor| land.with_floor(floor));
    Ok((land, water))
}

fn read_header(reader: &mut TextReader<'_>) -> Result<Size, InputError> {
    let (mut height, mut width) = (None, None);
    while let Some(Line { number, bytes }) = reader.next_line()? {
        let line = bytes.to_ascii_lowercase();
        let fault =
            |wanted| InputError::new(format!("expected {wanted}, not {}", quote(bytes))).at_line(number);
        let side = |field| whole_number(field).ok_or_else(|| fault("a whole number"));
        match (&Vec::from_iter(fields(&line).take(3))[..], height.zip(width)) {
            ([] | [b"type", _], _) => {}
            ([b"height", field], _) => height = Some(side(field)?),
            ([b"width", field], _) => width = Some(side(field)?),
            ([b"map"], Some((rows, columns))) => return Size { rows, columns }.check(number),
            (_, Some(_)) => return Err(fault("the word \"map\"")),
            (_, None) => return Err(fault("the height and the width")),
        }
    }
    Err(InputError::new("the map ends before its first row: is it cut off?"))
}
