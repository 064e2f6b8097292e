//! Symmetry reduction, by the rotations and reflections that map a level to itself.

use std::array::from_fn;
use std::cmp::Ordering;

use foldhash::HashMap;

use super::level::{Cell, Level, WALL};
use super::position::{Position, Words, head_of_box};

/// The identity, in a set of symmetries.
pub const IDENTITY: u8 = 1;

/// The first words of eight images' [heads](head_of_box), and then their second words. Each row fills a vector
/// register or two. Where there are fewer symmetries, they repeat.
type Heads = [[u64; 8]; 2];

/// They need not fix the player's start.
pub struct Symmetries {
    /// Where each takes each cell. The identity is the first.
    maps: Vec<Vec<Cell>>,
    /// What a box on each cell adds to the images, so that all are made at once.
    heads: Vec<Heads>,
}

impl Symmetries {
    pub fn of(level: &Level) -> Self {
        let places = &level.places[1..];
        let (xs, ys) = (places.iter().map(|place| place.0), places.iter().map(|place| place.1));
        let (left, top) = (xs.clone().min().unwrap_or(0), ys.clone().min().unwrap_or(0));
        let (width, height) = (xs.max().unwrap_or(0) - left, ys.max().unwrap_or(0) - top);
        let places = || places.iter().map(|&(x, y)| (x - left, y - top));
        let cells: HashMap<(u8, u8), Cell> = places().zip(1..=Cell::MAX).collect();

        let map = |choice: u8| {
            let images = places().zip(1..=Cell::MAX).map(|((x, y), cell)| {
                let (x, y) = (
                    if choice & 1 == 0 { x } else { width - x },
                    if choice & 2 == 0 { y } else { height - y },
                );
                let image = *cells.get(&if choice & 4 == 0 { (x, y) } else { (y, x) })?;
                (level.is_goal(image) == level.is_goal(cell) && level.is_start(image) == level.is_start(cell))
                    .then_some(image)
            });
            [Some(WALL)].into_iter().chain(images).collect::<Option<Vec<Cell>>>()
        };
        let maps = Vec::from_iter((0..8).filter_map(map));
        let heads =
            |cell: usize| [0, 1].map(|word| from_fn(|at| head_of_box(maps[at % maps.len()][cell])[word]));
        let heads = if maps.len() > 1 { (0..level.len()).map(heads).collect() } else { Vec::new() };
        Self { maps, heads }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.heads[..]) + self.maps.iter().map(|map| size_of_val(&map[..])).sum::<usize>()
    }

    pub fn are_none(&self) -> bool {
        self.maps.len() == 1
    }

    /// Where each symmetry takes `cell`.
    pub fn images(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.maps.iter().map(move |map| map[usize::from(cell)])
    }

    /// The least image of the boxes, and a bit for each symmetry that gives it. There must be a symmetry.
    #[inline(always)]
    pub fn least_image<W: Words>(&self, position: &Position<W>) -> (Position<W>, u8) {
        let mut heads = Heads::default();
        position.for_each_box(
            #[inline(always)]
            |cell| {
                let bits = self.heads[usize::from(cell)].as_flattened();
                heads.as_flattened_mut().iter_mut().zip(bits).for_each(|(word, bit)| *word |= bit);
            },
        );
        let (mut head, mut is_least) = ([0; 2], [true; 8]);
        for (least, words) in head.iter_mut().zip(&heads) {
            *least =
                (0..8).fold(u64::MAX, |least, at| least.min(if is_least[at] { words[at] } else { u64::MAX }));
            is_least = from_fn(|at| is_least[at] & (words[at] == *least));
        }
        let tied =
            (0..8).fold(0, |tied, at| tied | u8::from(is_least[at]) << at) & u8::MAX >> (8 - self.maps.len());
        if let Some(image) = position.with_head(head) {
            return (image, tied);
        }
        let (mut least, mut maps) = (position.clone(), tied & IDENTITY);
        for (index, map) in self.maps.iter().enumerate().skip(1).filter(|(index, _)| tied >> index & 1 == 1) {
            let image = position.mapped(map);
            match image.compare_boxes(&least) {
                Ordering::Less => (least, maps) = (image, 1 << index),
                Ordering::Equal => maps |= 1 << index,
                Ordering::Greater => {}
            }
        }
        (least, maps)
    }

    /// The least cell to which any of those symmetries takes any of `cells`.
    #[inline(always)]
    pub fn least_cell(&self, mut maps: u8, cells: &[Cell]) -> Cell {
        let mut least = Cell::MAX;
        while maps != 0 {
            let map = &self.maps[maps.trailing_zeros() as usize];
            least = cells.iter().fold(least, |least, &cell| least.min(map[usize::from(cell)]));
            maps &= maps - 1;
        }
        least
    }
}

#[test]
fn the_least_image_agrees_with_trying_each_symmetry() {
    use super::level::Row;
    use super::position::Wide;

    let rng = &mut fastrand::Rng::with_seed(1);
    // Their positions take from one word to five.
    for (width, height, count) in [(5, 5, 8), (6, 9, 4), (9, 9, 8), (12, 12, 8), (20, 13, 4)] {
        let row = |line| Row { line, squares: vec![b' '; width] };
        let mut rows = Vec::from_iter((0..height).map(row));
        rows[0].squares[0] = b'@';
        let level = Level::new(&rows, true).unwrap();
        let (symmetries, last) = (Symmetries::of(&level), level.len() as Cell - 1);
        assert_eq!(symmetries.maps.len(), count);
        for _ in 0..500 {
            let (cell, map) = (rng.u16(1..=last), rng.choice(&symmetries.maps).unwrap());
            let mut boxes = vec![cell, map[usize::from(cell)], rng.u16(1..=last)];
            boxes.truncate(rng.usize(1..=3));
            boxes.sort_unstable();
            boxes.dedup();
            let position = Position::<Wide>::new(0, &boxes, last);
            let images = Vec::from_iter(symmetries.maps.iter().map(|map| position.mapped(map)));
            let least = images.iter().min_by(|one, other| one.compare_boxes(other)).unwrap();
            let maps = images.iter().rev().fold(0, |maps, image| maps << 1 | u8::from(image == least));
            assert_eq!(symmetries.least_image(&position), (least.clone(), maps));
        }
    }
}
