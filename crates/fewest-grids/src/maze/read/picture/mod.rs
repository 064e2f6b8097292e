//! Pictures, with a pixel for each cell.

mod bitmap;
mod png;
mod threshold;

use std::io::Read;

use fewest_puzzle::Request;
use fewest_puzzle::input::{InputError, unreadable};
use fewest_raster::{Admit, Fault, Raster};

use crate::grid::TextMap;
use bitmap::Bitmap;
use threshold::MID_GREY;

/// Enough of a file to tell its format.
pub const HEAD_BYTES: u64 = 16;
/// The limit for the formats that are unpacked whole: all but PNG.
const MOST_PIXELS: usize = 1 << 26;
/// The memory that their decoders may hold.
const BYTES_PER_PIXEL: usize = 10;

type Decoder = fn(&[u8], Admit) -> Result<Raster, Fault>;

// The arguments that say which pixels are walls.
#[derive(clap::Args, Clone, Debug)]
pub struct Shades {
    /// In a picture, pixels darker than this are walls: from 1, nearly black, to 255 [default: between its shades]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threshold: Option<u8>,

    /// In a picture, the walls are light and the floor is dark
    #[arg(long)]
    invert: bool,
}

impl Shades {
    pub fn are_given(&self) -> bool {
        self.threshold.is_some() || self.invert
    }
}

#[derive(Clone, Copy)]
pub struct Format {
    name: &'static str,
    /// PNG has none, as it is read a row at a time.
    decoder: Option<Decoder>,
}

impl Format {
    /// The format of a file that begins with `head`, if it is a picture. One that is not read is an error.
    pub fn of(head: &[u8]) -> Result<Option<Self>, InputError> {
        let read = |name, decoder| Ok(Some(Self { name, decoder }));
        let other = match head {
            [0x89, b'P', b'N', b'G', ..] => return read("png", None),
            [0xFF, 0xD8, 0xFF, ..] => return read("jpeg", Some(fewest_raster::jpeg as Decoder)),
            [b'G', b'I', b'F', b'8', ..] => return read("gif", Some(fewest_raster::gif)),
            [b'B', b'M', .., 0] => return read("bmp", Some(fewest_raster::bmp)),
            [b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..] => "TIFF",
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "WebP",
            [0, _, _, _, b'f', b't', b'y', b'p', ..] => "HEIC or AVIF",
            [b'P', b'1'..=b'6', b'\n' | b'\r', ..] => "Netpbm",
            [b'%', b'P', b'D', b'F', b'-', ..] => "PDF",
            [b'<', b's', b'v', b'g', ..] | [b'<', b'?', b'x', b'm', b'l', ..] => "SVG or other XML",
            _ => return Ok(None),
        };
        Err(InputError::new(format!(
            "this is {other}, which is not read: save the picture as PNG, JPEG, GIF or BMP"
        )))
    }

    pub fn read(
        self,
        mut source: impl Read,
        shades: &Shades,
        request: &Request,
        warn: &mut dyn FnMut(InputError),
    ) -> Result<TextMap, InputError> {
        let mut file = Vec::new();
        source.by_ref().take(request.memory as u64 / 2).read_to_end(&mut file).map_err(unreadable)?;
        request.afford(2 * file.len() + 2)?;
        let request = &Request { memory: request.memory - file.len(), ..request.clone() };
        let raster = self.decoder.map(|decoder| self.unpack(decoder, &file, request)).transpose()?;
        let split = |threshold| match &raster {
            Some(raster) => Bitmap::of(raster, threshold, request),
            None => png::read(&file, threshold, request),
        };
        // Most pictures are black and white, so they are decoded only once.
        let mut bitmap = split(shades.threshold.unwrap_or(MID_GREY))?;
        let threshold = shades.threshold.unwrap_or_else(|| threshold::choose(&bitmap.histogram, warn));
        if threshold != bitmap.threshold {
            drop(bitmap);
            bitmap = split(threshold)?;
        }
        let mut map = bitmap.into_map(self.name, shades.invert)?;
        if threshold != MID_GREY {
            map.summary.remarks += &format!(", with the threshold {threshold}");
        }
        Ok(map)
    }

    fn unpack(self, decoder: Decoder, file: &[u8], request: &Request) -> Result<Raster, InputError> {
        let admit = |width: usize, height: usize| match width.saturating_mul(height) {
            pixels @ 1..=MOST_PIXELS => Ok(request.afford(pixels * BYTES_PER_PIXEL)?),
            _ => {
                Err(format!("it is {width} by {height}, and may have from 1 to {MOST_PIXELS} pixels").into())
            }
        };
        decoder(file, &admit).map_err(|fault| match fault.downcast::<InputError>() {
            Ok(error) => *error,
            Err(fault) => {
                let (name, cause) = (self.name.to_uppercase(), fault.to_string());
                InputError::new(format!("the {name} picture cannot be read: {}", cause.trim()))
            }
        })
    }
}
