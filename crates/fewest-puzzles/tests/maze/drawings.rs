//! Pictures as they are drawn and scanned.

use png::{ColorType, Encoder};

use crate::{assert_refused, cost, read_as, warnings};

/// The way through is far longer than that round the outside.
const MAZE: [&str; 7] = ["#.###.#", "#.#...#", "#.#.###", "#.#...#", "#.###.#", "#.....#", "#######"];
const BLACK_ON_WHITE: [[u8; 3]; 2] = [[0; 3], [255; 3]];

fn png(side: u32, colour: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, side, side);
    encoder.set_color(ColorType::Rgb);
    let pixels = Vec::from_iter((0..side * side).flat_map(|at| colour(at % side, at / side)));
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

fn is_wall(column: f64, row: f64) -> bool {
    let is_within = (0.0..7.0).contains(&column) && (0.0..7.0).contains(&row);
    is_within && MAZE[row as usize].as_bytes()[column as usize] == b'#'
}

fn drawn(scale: u32, margin: u32, [ink, paper]: [[u8; 3]; 2]) -> Vec<u8> {
    let place = |pixel| (f64::from(pixel) - f64::from(margin)) / f64::from(scale);
    png(7 * scale + 2 * margin, |x, y| if is_wall(place(x), place(y)) { ink } else { paper })
}

#[test]
fn a_margin_changes_nothing() {
    assert_eq!(cost(drawn(1, 0, BLACK_ON_WHITE), ""), Some(18.0));
    for (scale, margin) in [(1, 1), (1, 9), (5, 1), (10, 12)] {
        let file = drawn(scale, margin, BLACK_ON_WHITE);
        assert_eq!(cost(&file, ""), cost(drawn(scale, 0, BLACK_ON_WHITE), ""), "{scale} {margin}");
        assert!(warnings(&file, "").is_empty());
    }
}

#[test]
fn an_end_in_the_margin_keeps_its_way_in() {
    let (file, ends) = (drawn(1, 3, BLACK_ON_WHITE), "--from 4,0 --to 8,1");
    assert_eq!(cost(&file, ends), Some(23.0));
    assert!(warnings(&file, ends)[0].contains("4,0 is in the margin"));
    assert_eq!(cost(&file, &format!("{ends} --literal")), Some(5.0));
}

#[test]
fn a_crooked_scan_with_a_caption_is_walked_through() {
    for angle in [0.02f64, -0.05, 0.6, 1.6, 3.1] {
        let file = png(240, |x, y| {
            let (right, down) = ((f64::from(x) - 120.0) / 20.0, (f64::from(y) - 120.0) / 20.0);
            let (sin, cos) = angle.sin_cos();
            let is_caption = y < 8 && x % 12 < 6;
            let is_ink =
                is_caption || is_wall(3.5 + right * cos - down * sin, 3.5 + right * sin + down * cos);
            [if is_ink { 70 } else { 200 } + (x * y % 17) as u8; 3]
        });
        assert!((270.0..400.0).contains(&cost(&file, "").unwrap()), "{angle}");
    }
}

#[test]
fn an_obstacle_is_walked_round() {
    let cup = png(21, |x, y| {
        let is_ink = (5..16).contains(&x) && (5..16).contains(&y) && (x == 15 || y == 5 || y == 15);
        BLACK_ON_WHITE[usize::from(!is_ink)]
    });
    assert_eq!(cost(cup, "--from 10,10 --to 20,10"), Some(34.0));
}

#[test]
fn walls_may_be_of_any_colour() {
    let white = [255; 3];
    for colours in
        [[[255, 165, 0], white], [[255, 255, 0], white], [[230; 3], white], [[0; 3], [40, 60, 120]]]
    {
        assert_eq!(cost(drawn(1, 0, colours), ""), Some(18.0), "{colours:?}");
    }
    assert_eq!(
        read_as(drawn(1, 0, [[201; 3], white]), ""),
        "7 by 7 cells and 30 walls, as png, with the threshold 228"
    );

    assert_refused("S0G", "--invert", "are for pictures");
    let negative = drawn(1, 0, [white, [0; 3]]);
    assert!(warnings(&negative, "")[0].contains("--invert"));
    assert_refused(drawn(1, 2, [white, [0; 3]]), "", "--invert");
    assert_eq!(cost(&negative, "--invert"), Some(18.0));

    let two_inks = png(7, |x, y| {
        [if !is_wall(x.into(), y.into()) {
            255
        } else if y == 6 {
            0
        } else {
            201
        }; 3]
    });
    assert!(warnings(&two_inks, "--from 1,0 --to 5,0")[0].contains("--threshold 228"));
    assert_eq!(cost(&two_inks, "--threshold 228"), Some(18.0));
}

#[test]
fn other_formats_are_read_or_named() {
    let files: [&[u8]; 3] = [
        include_bytes!("files/sides.gif"),
        include_bytes!("files/sides.bmp"),
        include_bytes!("files/turned.jpg"),
    ];
    for file in files {
        assert_eq!(cost(file, ""), Some(38.0));
        assert_eq!(cost(file, "--from 12,11"), Some(38.0), "the goal is the other opening");
        assert_eq!(cost(file, "--from 0,1 --to 1,5"), Some(5.0));
        assert_refused(&file[..file.len() - 20], "", "picture cannot be read");
    }
    let mut huge = files[0].to_vec();
    huge[6..10].fill(0xFF);
    assert_refused(huge, "", "it is 65535 by 65535");
    assert_refused(b"II*\0\x08\0\0\0", "", "this is TIFF, which is not read: save the picture as PNG");
}
