//! Reading a maze, whose format is detected from its content.

mod lines;
mod moving_ai;
mod picture;

use std::io::{Cursor, Read};

use fewest_puzzle::Request;
use fewest_puzzle::input::{InputError, TextReader, read_bytes, unreadable};

use super::terrain::Terrain;
use crate::grid::read::{Kind, Layout, Legend, rows};
use crate::grid::{Cell, MapFile, TextMap};
pub use picture::Shades;

/// A maze as its file gives it.
pub struct Plan {
    pub map: TextMap,
    pub format: Format,
    pub terrain: Option<Terrain>,
    /// The water of a Moving AI map, which is a map of its own: no step joins it to the land.
    pub water: Option<TextMap>,
}

/// Where a map's own start and goals are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// At its marks.
    Text,
    /// At its marks, or else at the openings in its outer wall.
    Lines,
    /// Nowhere.
    MovingAi,
    /// At the openings in its outer wall.
    Picture,
}

impl Plan {
    pub fn read(
        file: &MapFile,
        has_weights: bool,
        shades: &Shades,
        request: &Request,
        warn: &mut dyn FnMut(InputError),
    ) -> Result<Self, InputError> {
        let legend = Legend::new(file, b"SG", has_weights)?;
        read_bytes(&file.file, |mut source| {
            let mut head = Vec::new();
            source.by_ref().take(picture::HEAD_BYTES).read_to_end(&mut head).map_err(unreadable)?;
            let picture = picture::Format::of(&head)?;
            let source = Cursor::new(head).chain(source);
            let Some(picture) = picture else {
                if shades.are_given() {
                    return Err(InputError::new(
                        "--threshold and --invert are for pictures: for text, see --walls",
                    ));
                }
                return Self::of_text(&mut TextReader::new(source)?, &legend, request, warn);
            };
            if has_weights || file.walls.is_some() || file.start.is_some() || file.goal.is_some() {
                let cause = "a picture has no characters for --walls, --start, --goal or --weights";
                return Err(InputError::new(format!("{cause}: see --threshold, --invert, --from and --to")));
            }
            Ok(Self::new(picture.read(source, shades, request, warn)?, Format::Picture, None))
        })
    }

    pub fn new(map: TextMap, format: Format, terrain: Option<Terrain>) -> Self {
        Self { map, format, terrain, water: None }
    }

    fn of_text(
        reader: &mut TextReader<'_>,
        legend: &Legend,
        request: &Request,
        warn: &mut dyn FnMut(InputError),
    ) -> Result<Self, InputError> {
        let layout = Layout::read(reader, legend, warn)?;
        Ok(match layout.kind {
            Kind::MovingAi if legend.has_weights => {
                return Err(InputError::new("a Moving AI map has no costs for --weights"));
            }
            Kind::MovingAi => {
                let (land, water) = moving_ai::read(reader, legend, request)?;
                Self { water, ..Self::new(land, Format::MovingAi, None) }
            }
            Kind::Lines => {
                let (map, drawing) = lines::read(reader, legend, request)?;
                Self::new(map, Format::Lines, Some(Terrain::Lines(drawing)))
            }
            _ => {
                let mut rows = rows(reader, layout, legend, request)?;
                let (weights, mut map) = (std::mem::take(&mut rows.weights), rows.finish()?);
                let terrain = legend.has_weights.then(|| Terrain::weighted(weights, &map.floor));
                map.summary.remarks += if legend.has_weights { ", each number a cost" } else { "" };
                Self::new(map, Format::Text, terrain)
            }
        })
    }

    /// The land, or the water if `cell` is in it.
    pub fn map_under(&self, cell: Cell) -> &TextMap {
        self.water.as_ref().filter(|water| water.floor.is_open(cell)).unwrap_or(&self.map)
    }

    /// The memory held.
    pub fn bytes(&self) -> usize {
        self.map.bytes()
            + self.water.as_ref().map_or(0, TextMap::bytes)
            + self.terrain.as_ref().map_or(0, Terrain::bytes)
    }
}
