use png::{BitDepth, ColorType, Encoder, Info, chunk};

use crate::{assert_refused, cost};

const DRAWING: [&str; 9] = [
    "#.#########",
    "#.....#...#",
    "#####.#.#.#",
    "#...#.#.#.#",
    "#.#...#.#.#",
    "#.#####.#.#",
    "#.......#.#",
    "#########.#",
    "#########.#",
];
const ADAM_7: [[usize; 4]; 7] =
    [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

/// The samples of a pixel. Where there is alpha, the floor is transparent black.
fn samples(color: ColorType, full: u16, is_floor: bool) -> Vec<u16> {
    let (light, alpha) = if is_floor { (full - full / 5, 0) } else { (full / 5, full) };
    match color {
        ColorType::Grayscale => vec![light],
        ColorType::Rgb => vec![light, light, full - light],
        ColorType::Indexed => vec![(!is_floor).into()],
        ColorType::GrayscaleAlpha => vec![0, alpha],
        ColorType::Rgba => vec![0, 0, 0, alpha],
    }
}

fn scanlines(color: ColorType, depth: BitDepth, passes: &[[usize; 4]]) -> Vec<u8> {
    let (depth, mut bytes) = (depth as u8, Vec::new());
    for &[left, top, across, down] in passes {
        for row in DRAWING.iter().skip(top).step_by(down) {
            let cells = row.bytes().skip(left).step_by(across);
            let samples = cells.flat_map(|cell| samples(color, u16::MAX >> (16 - depth), cell == b'.'));
            let bits =
                Vec::from_iter(samples.flat_map(|sample| (0..depth).rev().map(move |bit| sample >> bit & 1)));
            bytes.push(0);
            bytes.extend(
                bits.chunks(8)
                    .map(|bits| (0..).zip(bits).map(|(at, &bit)| (bit as u8) << (7 - at)).sum::<u8>()),
            );
        }
    }
    bytes
}

/// A zlib stream of one block that is not compressed.
fn stored(bytes: &[u8]) -> Vec<u8> {
    let add = |(low, high), &byte| ((low + u32::from(byte)) % 65521, (high + low + u32::from(byte)) % 65521);
    let ((low, high), len) = (bytes.iter().fold((1, 0), add), bytes.len() as u16);
    let adler: u32 = high << 16 | low;
    [&[0x78, 1, 1][..], &len.to_le_bytes(), &(!len).to_le_bytes(), bytes, &adler.to_be_bytes()].concat()
}

fn picture(color: ColorType, depth: BitDepth, is_interlaced: bool, (width, height): (u32, u32)) -> Vec<u8> {
    let (mut file, mut info) = (Vec::new(), Info::with_size(width, height));
    (info.color_type, info.bit_depth, info.interlaced) = (color, depth, is_interlaced);
    info.palette = (color == ColorType::Indexed).then(|| vec![250, 250, 210, 0, 0, 90].into());
    let mut writer = Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    let passes: &[_] = if is_interlaced { &ADAM_7 } else { &[[0, 0, 1, 1]] };
    writer.write_chunk(chunk::IDAT, &stored(&scanlines(color, depth, passes))).unwrap();
    drop(writer);
    file
}

#[test]
fn every_kind_of_png_reads_as_the_drawing() {
    use {BitDepth::*, ColorType::*};
    let wanted = cost(DRAWING.join("\n"), "--from 1,0 --to 9,8");
    assert!(wanted.is_some());
    for (color, depths) in [
        (Grayscale, &[One, Two, Four, Eight, Sixteen][..]),
        (Indexed, &[One, Two, Four, Eight]),
        (Rgb, &[Eight, Sixteen]),
        (GrayscaleAlpha, &[Eight, Sixteen]),
        (Rgba, &[Eight, Sixteen]),
    ] {
        for (depth, is_interlaced) in depths.iter().flat_map(|&depth| [(depth, false), (depth, true)]) {
            let file = picture(color, depth, is_interlaced, (11, 9));
            assert_eq!(cost(file, ""), wanted, "{color:?} {depth:?} {is_interlaced}");
        }
    }
}

#[test]
fn cut_off_and_absurd_pictures_are_refused() {
    for is_interlaced in [false, true] {
        let sized = |size| picture(ColorType::Grayscale, BitDepth::One, is_interlaced, size);
        let file = sized((11, 9));
        (4..file.len()).for_each(|len| assert_refused(&file[..len], "", "cut off"));
        assert_refused(sized((2_000_000_000, 2_000_000_000)), "", "the picture is 2000000000 by");
        assert_refused(sized((40_000, 40_000)), "", "PNG picture");
    }
}
