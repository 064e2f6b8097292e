//! PNG pictures, with a pixel for each cell.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use fewest::Floor;
use png::{Decoder, DecodingError, InterlaceInfo, Transformations};

use crate::Request;
use crate::grid::{Cell, MOST_CELLS};
use crate::input::InputError;

pub const SIGNATURE: &[u8] = b"\x89PNG";
/// The decoder holds a few whole rows, at up to 8 bytes a pixel.
const WIDEST: u32 = 1 << 20;
const ROW_BYTES_PER_PIXEL: usize = 64;

/// Reads a picture a row at a time. Light pixels are floor.
pub fn read(source: impl Read, request: &Request) -> Result<Floor, InputError> {
    let mut decoder = Decoder::new(Unseekable(BufReader::new(source)));
    decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if width > WIDEST || u64::from(width) * u64::from(height) > MOST_CELLS {
        let most = format!("the most is {MOST_CELLS} pixels, and {WIDEST} across");
        return Err(InputError::new(format!("the picture is {width} by {height}; {most}")));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let channels = reader.output_color_type().0.samples();

    // A bit for each pixel, the leftmost highest, as PNG has them. It grows only as rows really come.
    let (mut image, mut row, stride) = (Vec::new(), Vec::new(), width.div_ceil(8) as usize);
    let grow_to = |image: &mut Vec<u8>, len: usize| {
        request.afford(3 * len + width as usize * ROW_BYTES_PER_PIXEL)?;
        image.try_reserve(len.saturating_sub(image.len())).map_err(|_| InputError::out_of_memory())?;
        image.resize(len.max(image.len()), 0);
        Ok::<_, InputError>(())
    };
    let mut rows = 0;
    while let Some(pixels) = reader.next_interlaced_row().map_err(damaged)? {
        row.clear();
        row.extend(pixels.data().chunks(8 * channels).map(|eight| {
            let bits = eight.chunks_exact(channels).zip((0..8).rev());
            bits.fold(0u8, |byte, (pixel, bit)| byte | u8::from(is_light(pixel)) << bit)
        }));
        rows += 1;
        if let InterlaceInfo::Adam7(pass) = pixels.interlace() {
            // The first pass has every eighth row.
            grow_to(&mut image, stride * (8 * rows).min(height as usize))?;
            png::expand_interlaced_row(&mut image, stride, &row, pass, 1);
        } else {
            grow_to(&mut image, stride * rows)?;
            image[stride * (rows - 1)..].copy_from_slice(&row);
        }
    }
    reader.finish().map_err(damaged)?;

    let mut floor = Floor::new(width, height).map_err(|_| InputError::out_of_memory())?;
    for (y, row) in (0..).zip(image.chunks_mut(stride)) {
        row.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        floor.open_row(y, row);
    }
    Ok(floor)
}

/// The only open cell of row `y`. `option` is the way to name another.
pub fn opening(floor: &Floor, side: &str, y: u32, option: &str) -> Result<Cell, InputError> {
    let mut open = (0..floor.width()).map(|x| (x, y)).filter(|&cell| floor.is_open(cell));
    let found = match (open.next(), open.count()) {
        (Some(only), 0) => return Ok(only),
        (Some((x, _)), more) => format!("{} light pixels, from {x},{y} on,", more + 1),
        (None, _) => "no light pixel".into(),
    };
    Err(InputError::new(format!("the {side} row has {found} where one opening should be: give {option} X,Y")))
}

/// Whether a pixel is nearer white than black, when laid on white paper.
#[inline]
fn is_light(pixel: &[u8]) -> bool {
    let luma =
        |red, green, blue| (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000;
    let (brightness, opacity) = match *pixel {
        [grey] => (grey.into(), 255),
        [grey, alpha] => (grey.into(), alpha),
        [red, green, blue] => (luma(red, green, blue), 255),
        [red, green, blue, alpha] => (luma(red, green, blue), alpha),
        _ => unreachable!("a pixel has from one to four samples"),
    };
    2 * (255 - brightness) * u32::from(opacity) < 255 * 255
}

fn damaged(error: DecodingError) -> InputError {
    match error {
        DecodingError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            InputError::new("the PNG picture ends too soon: is it cut off?")
        }
        other => InputError::new(format!("the PNG picture cannot be read: {other}")),
    }
}

/// The decoder asks for a source that can seek, but reads one picture straight through, as a pipe allows.
struct Unseekable<R>(R);

impl<R: Read> Read for Unseekable<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R: BufRead> BufRead for Unseekable<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, bytes: usize) {
        self.0.consume(bytes);
    }
}

impl<R> Seek for Unseekable<R> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
