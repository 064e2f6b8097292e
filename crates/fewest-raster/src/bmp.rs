//! Windows bitmaps that are not compressed.

use crate::{Admit, Fault, Raster};

/// Where the header that describes the picture begins.
const INFO: usize = 14;
const CUT_OFF: &str = "it ends too soon: is it cut off?";

/// Decodes a BMP picture.
pub fn bmp(file: &[u8], admit: Admit) -> Result<Raster, Fault> {
    let number = |at: usize, len: usize| file.get(at..at + len).map(little_endian).ok_or(CUT_OFF);
    let (first_row, info_len) = (number(10, 4)? as usize, number(INFO, 4)? as usize);
    let (width, rows, depth) = (number(18, 4)? as usize, number(22, 4)? as i32, number(28, 2)? as usize);
    // Red, green, blue and alpha.
    let masks = match (info_len, number(30, 4)?, depth) {
        (40.., 0, 1 | 2 | 4 | 8 | 24 | 32) => [0xFF_0000, 0xFF00, 0xFF, 0],
        (40.., 0, 16) => [0x7C00, 0x3E0, 0x1F, 0],
        (40.., 3, 16 | 32) => {
            [number(54, 4)?, number(58, 4)?, number(62, 4)?, if info_len >= 56 { number(66, 4)? } else { 0 }]
        }
        _ => return Err("it is compressed, or of an old kind: save it as PNG".into()),
    };
    let height = rows.unsigned_abs() as usize;
    admit(width, height)?;
    let stride = (width * depth).div_ceil(32) * 4;
    let data = file.get(first_row..).and_then(|data| data.get(..stride * height)).ok_or(CUT_OFF)?;
    let colour = |pixel| masks.map(|mask| sample(pixel, mask));
    let palette = file.get(INFO + info_len..first_row).unwrap_or_default().chunks_exact(4).take(256);
    let palette = Vec::from_iter(palette.map(little_endian).map(colour));

    let (mut samples, mut last) = (Vec::with_capacity(4 * width * height), (0, colour(0)));
    for y in 0..height {
        // The bottom row is first, unless the height is negative.
        let row = &data[stride * if rows < 0 { y } else { height - 1 - y }..];
        for bit in (0..width).map(|x| x * depth) {
            if depth <= 8 {
                let index = row[bit / 8] << (bit % 8) >> (8 - depth);
                samples.extend_from_slice(
                    palette.get(usize::from(index)).ok_or("a colour is not in its palette")?,
                );
            } else {
                let pixel = little_endian(&row[bit / 8..(bit + depth) / 8]);
                // Most pixels repeat the one before.
                last = if pixel == last.0 { last } else { (pixel, colour(pixel)) };
                samples.extend_from_slice(&last.1);
            }
        }
    }
    Ok(Raster { width, height, samples, orientation: 1 })
}

fn little_endian(bytes: &[u8]) -> u32 {
    let mut word = [0; 4];
    word[..bytes.len()].copy_from_slice(bytes);
    u32::from_le_bytes(word)
}

/// The bits of `mask`, scaled to a byte. A sample that has none is full.
fn sample(pixel: u32, mask: u32) -> u8 {
    (255 * u64::from(pixel & mask)).checked_div(mask.into()).unwrap_or(255) as u8
}

#[test]
fn rows_are_padded_and_may_run_either_way() {
    let reds = |rows: i32, depth: u16, rest: &[u8]| {
        let mut file = vec![0; 54];
        (file[10], file[INFO], file[18], file[28]) = (if depth <= 8 { 62 } else { 54 }, 40, 1, depth as u8);
        file[22..26].copy_from_slice(&rows.to_le_bytes());
        let samples = bmp(&[&file, rest].concat(), &|_, _| Ok(())).unwrap().samples;
        [samples[0], samples[4]]
    };
    assert_eq!(reds(2, 24, &[0, 0, 7, 0, 0, 0, 9, 0]), [9, 7]);
    assert_eq!(reds(-2, 16, &[0, 0x7C, 0, 0, 0xFF, 0x03, 0, 0]), [255, 0]);
    assert_eq!(reds(2, 4, &[0, 0, 7, 0, 0, 0, 9, 0, 0x10, 0, 0, 0, 0x01, 0, 0, 0]), [7, 9]);
}
