//! A picture's pixels as light or dark.

use fewest_puzzle::Request;
use fewest_puzzle::input::InputError;
use fewest_raster::Raster;

use super::threshold::Histogram;
use crate::grid::TextMap;
use crate::grid::floor::{closed_floor, count_ones};
use crate::grid::read::grow;

pub struct Bitmap {
    width: u32,
    height: u32,
    /// The darkest shade that is light.
    pub threshold: u8,
    /// The shades of the pixels so far.
    pub histogram: Histogram,
    /// A bit for each pixel, set if it is light. The leftmost is highest, as PNG has them.
    pub bits: Vec<u8>,
}

impl Bitmap {
    /// It has no rows yet, as a header may lie about its size.
    pub fn new(width: u32, height: u32, threshold: u8) -> Self {
        Self { width, height, threshold, histogram: [0; 256], bits: Vec::new() }
    }

    /// The picture as a viewer shows it.
    pub fn of(raster: &Raster, threshold: u8, request: &Request) -> Result<Self, InputError> {
        let &Raster { width, height, ref samples, orientation } = raster;
        let (channels, is_transposed) = (samples.len() / (width * height), orientation > 4);
        let (across, down) = if is_transposed { (height, width) } else { (width, height) };
        let (mut bitmap, mut pixels, mut row) =
            (Self::new(across as u32, down as u32, threshold), vec![], vec![]);
        bitmap.grow_to(down, samples.len(), request)?;
        for y in 0..down {
            pixels.clear();
            for x in 0..across {
                let (x, y) = if is_transposed { (y, x) } else { (x, y) };
                let x = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
                let y = if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
                pixels.extend(&samples[(y * width + x) * channels..][..channels]);
            }
            bitmap.split(&pixels, channels, &mut row);
            bitmap.set_row(y, &row);
        }
        Ok(bitmap)
    }

    /// The bytes in a row.
    pub fn stride(&self) -> usize {
        self.width.div_ceil(8) as usize
    }

    /// Makes room for this many rows, beside the bytes that the decoder has `held`.
    pub fn grow_to(&mut self, rows: usize, held: usize, request: &Request) -> Result<(), InputError> {
        let (len, before) = (self.stride() * rows.min(self.height as usize), self.bits.len());
        request.afford(3 * len + held)?;
        grow(&mut self.bits, len.saturating_sub(before))?;
        self.bits.resize(len.max(before), 0);
        Ok(())
    }

    /// Counts the shades of `pixels`, and makes `row` their bits.
    pub fn split(&mut self, pixels: &[u8], channels: usize, row: &mut Vec<u8>) {
        row.clear();
        row.extend(pixels.chunks(8 * channels).map(|eight| {
            eight.chunks_exact(channels).map(shade).zip((0..8).rev()).fold(0u8, |byte, (shade, bit)| {
                self.histogram[usize::from(shade)] += 1;
                byte | u8::from(shade >= self.threshold) << bit
            })
        }));
    }

    pub fn set_row(&mut self, y: usize, row: &[u8]) {
        self.bits[y * row.len()..][..row.len()].copy_from_slice(row);
    }

    /// Light pixels are floor, or else dark ones if it `is_inverted`.
    pub fn into_map(mut self, format: &'static str, is_inverted: bool) -> Result<TextMap, InputError> {
        let mut floor = closed_floor(self.width, self.height)?;
        let (light, stride, flip) =
            (count_ones(&self.bits), self.stride(), if is_inverted { u8::MAX } else { 0 });
        for (y, row) in (0..).zip(self.bits.chunks_mut(stride)) {
            row.iter_mut().for_each(|byte| *byte = byte.reverse_bits() ^ flip);
            floor.open_row(y, row);
        }
        let open = if is_inverted { u64::from(self.width) * u64::from(self.height) - light } else { light };
        Ok(TextMap::new(floor, Vec::new(), format, open))
    }
}

/// How bright a pixel is, when composited over white.
#[inline]
fn shade(pixel: &[u8]) -> u8 {
    let luma =
        |red, green, blue| (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000;
    let over_white = |luma: u32, alpha| 255 - ((255 - luma) * u32::from(alpha) + 127) / 255;
    (match *pixel {
        [grey] => grey.into(),
        [grey, alpha] => over_white(grey.into(), alpha),
        [red, green, blue] => luma(red, green, blue),
        [red, green, blue, alpha] => over_white(luma(red, green, blue), alpha),
        _ => unreachable!("a pixel has from one to four samples"),
    }) as u8
}
