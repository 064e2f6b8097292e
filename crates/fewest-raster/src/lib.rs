//! JPEG, GIF and BMP pictures as pixels.
//!
//! The libraries' decoders are generic, so they are compiled in the crate that calls them. This one is hardly optimised, which
//! keeps the build short. It is internal to the `fewest` command, and may change in any release.

mod bmp;
mod exif;

use std::error::Error;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

pub use bmp::bmp;

/// A decoder's own error, or that of an [`Admit`].
pub type Fault = Box<dyn Error>;
/// Is given the width and the height before any pixel is decoded, and may refuse them.
pub type Admit<'a> = &'a dyn Fn(usize, usize) -> Result<(), Fault>;

/// The pixels of a picture.
pub struct Raster {
    /// In pixels, as stored.
    pub width: usize,
    /// In pixels, as stored.
    pub height: usize,
    /// Row by row. A pixel is grey, or red, green and blue, and may end with alpha.
    pub samples: Vec<u8>,
    /// How the stored pixels are turned for viewing, as Exif numbers it: 1 is not at all.
    pub orientation: u8,
}

/// Decodes a JPEG picture.
pub fn jpeg(file: &[u8], admit: Admit) -> Result<Raster, Fault> {
    // Strict, since a lenient decoder makes up the pixels that a damaged file lacks.
    let options =
        DecoderOptions::default().set_strict_mode(true).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers()?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    admit(width, height)?;
    if matches!(decoder.input_colorspace(), Some(ColorSpace::Luma | ColorSpace::YCbCr)) {
        decoder.set_options(options.jpeg_set_out_colorspace(ColorSpace::Luma));
    }
    let orientation = decoder.exif().and_then(|exif| exif::orientation(exif)).unwrap_or(1);
    Ok(Raster { width, height, samples: decoder.decode()?, orientation })
}

/// Decodes the first frame of a GIF picture.
pub fn gif(file: &[u8], admit: Admit) -> Result<Raster, Fault> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(file)?;
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    admit(width, height)?;
    let frame = decoder.next_frame_info()?.ok_or("it has no frame")?;
    let [left, top, across] = [frame.left, frame.top, frame.width.max(1)].map(usize::from);
    let (mut pixels, mut samples) = (vec![0; decoder.buffer_size()], vec![0; 4 * width * height]);
    decoder.read_into_buffer(&mut pixels)?;
    for (y, row) in (top..).zip(pixels.chunks(4 * across)) {
        samples[4 * (y * width + left)..][..row.len()].copy_from_slice(row);
    }
    Ok(Raster { width, height, samples, orientation: 1 })
}
