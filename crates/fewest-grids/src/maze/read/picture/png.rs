//! PNG pictures, which may be far too large to unpack whole.

use std::io::{self, Cursor};

use fewest_puzzle::Request;
use fewest_puzzle::input::InputError;
use png::{Decoder, DecodingError, InterlaceInfo, Transformations};

use super::bitmap::Bitmap;
use crate::grid::MOST_CELLS;

/// The decoder holds a few whole rows, at up to 8 bytes a pixel.
const WIDEST: u32 = 1 << 20;
const ROW_BYTES_PER_PIXEL: usize = 64;

/// Reads a picture a row at a time.
pub fn read(file: &[u8], threshold: u8, request: &Request) -> Result<Bitmap, InputError> {
    let mut decoder = Decoder::new(Cursor::new(file));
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

    let (mut bitmap, mut row, mut rows) = (Bitmap::new(width, height, threshold), Vec::new(), 0);
    let (stride, held) = (bitmap.stride(), width as usize * ROW_BYTES_PER_PIXEL);
    while let Some(pixels) = reader.next_interlaced_row().map_err(damaged)? {
        bitmap.split(pixels.data(), channels, &mut row);
        rows += 1;
        if let InterlaceInfo::Adam7(pass) = pixels.interlace() {
            // The first pass has every eighth row.
            bitmap.grow_to(8 * rows, held, request)?;
            png::expand_interlaced_row(&mut bitmap.bits, stride, &row, pass, 1);
        } else {
            bitmap.grow_to(rows, held, request)?;
            bitmap.set_row(rows - 1, &row);
        }
    }
    reader.finish().map_err(damaged)?;
    Ok(bitmap)
}

fn damaged(error: DecodingError) -> InputError {
    match error {
        DecodingError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            InputError::new("the PNG picture ends too soon: is it cut off?")
        }
        other => InputError::new(format!("the PNG picture cannot be read: {other}")),
    }
}
