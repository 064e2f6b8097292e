//! Input files, made from fixed seeds.

mod labyrinth;
pub mod map_puzzles;
mod maze;
pub mod permutations;
pub mod rooms;
mod rush_hour;
mod sokoban;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use fastrand::Rng;

pub const FOLDER: &str = "spill";
/// The folder for which `MODELS` stands in a row's arguments.
pub const MODELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/models");

#[derive(Clone, Copy)]
pub enum Input {
    /// A square text map of corridors without loops, from `S` at the top left to `G` at the bottom right.
    Labyrinth { side: usize },
    /// A square text map, a quarter walls, with a way from `S` at the top left to `G` at the bottom right.
    Maze { side: usize },
    /// A folder, which is emptied before each run.
    Folder,
    /// A copy of a file that the user gives.
    Given(UsersFile),
    /// The table for 11 pancakes.
    PancakeTable,
    /// A twisty definition, or a batch.
    Permutations(permutations::Text),
    /// What `fewest example` prints for this name.
    Example(&'static str),
    /// A square text map for one of the other puzzles.
    Puzzle { side: usize, map: map_puzzles::Map },
    /// A contest graph: towns in a line, joined by roads costing 1 and 0 by turns, then half as many
    /// bypasses from random towns. Each leads 2 or 3 towns on and costs 1, or if `dear`, leads 2 to 8 on and
    /// costs 2 or 3.
    Road { towns: u32, dear: bool },
    /// A square Moving AI map of rooms, with a scenario beside it.
    Rooms { side: usize, queries: usize },
    /// A collection of random Sokoban levels.
    Sokoban { levels: usize },
}

/// Other people's puzzles, which are not in this repository.
#[derive(Clone, Copy, Debug)]
pub enum UsersFile {
    DragonAge,
    EightRooms,
    Korf,
    RushHour,
    Sokoban,
}

impl UsersFile {
    /// The file's contents as the command reads them.
    pub fn convert(self, contents: Vec<u8>) -> Result<Vec<u8>> {
        match self {
            Self::RushHour => Ok(rush_hour::pack(&String::from_utf8(contents)?)?.into()),
            Self::DragonAge | Self::EightRooms | Self::Korf | Self::Sokoban => Ok(contents),
        }
    }
}

#[derive(clap::Args)]
pub struct UsersFiles {
    /// Moving AI's orz900d.map, with orz900d.map.scen beside it. Without it its row is left out
    #[arg(long, value_name = "FILE")]
    orz900d: Option<PathBuf>,
    /// Moving AI's 8room_000.map, likewise
    #[arg(long = "8room", value_name = "FILE")]
    eight_rooms: Option<PathBuf>,
    /// Korf's 100 fifteen-puzzles, a board on each line. Without it their row is left out
    #[arg(long, value_name = "FILE")]
    korf: Option<PathBuf>,
    /// 1,000 Rush Hour boards: a heading, then a board and its fewest moves on each line, between tabs. Without it
    /// their row is left out
    #[arg(long, value_name = "FILE")]
    rush_hour: Option<PathBuf>,
    /// The drawing of Thinking Rabbit's first Sokoban level. Without it its row is left out
    #[arg(long, value_name = "FILE")]
    first_sokoban: Option<PathBuf>,
}

impl UsersFiles {
    pub fn path(&self, file: UsersFile) -> Option<&Path> {
        match file {
            UsersFile::DragonAge => self.orz900d.as_deref(),
            UsersFile::EightRooms => self.eight_rooms.as_deref(),
            UsersFile::Korf => self.korf.as_deref(),
            UsersFile::RushHour => self.rush_hour.as_deref(),
            UsersFile::Sokoban => self.first_sokoban.as_deref(),
        }
    }
}

impl Input {
    pub fn file_name(self) -> String {
        match self {
            Self::Labyrinth { side } => format!("labyrinth-{side}.txt"),
            Self::Maze { side } => format!("maze-{side}.txt"),
            Self::Folder => FOLDER.into(),
            Self::Given(file) => format!("{file:?}.txt").to_lowercase(),
            Self::PancakeTable => "pancakes-11.table".into(),
            Self::Permutations(text) => format!("{text:?}.txt").to_lowercase(),
            Self::Example(name) => name.into(),
            Self::Puzzle { side, map } => format!("{map:?}-{side}.txt").to_lowercase(),
            Self::Road { towns, dear } => format!("road-{towns}{}.txt", if dear { "-dear" } else { "" }),
            Self::Rooms { side, queries } => format!("rooms-{side}-{queries}.map"),
            Self::Sokoban { levels } => format!("sokoban-{levels}.xsb"),
        }
    }

    pub fn write_to(self, file: &Path) -> Result<()> {
        let mut out = BufWriter::new(File::create(file)?);
        let mut rng = Rng::with_seed(1);
        match self {
            Self::Labyrinth { side } => out.write_all(&labyrinth::draw(side, &mut rng))?,
            Self::Maze { side } => out.write_all(&maze::draw(side, &mut rng))?,
            // `Harness::write_input` makes these.
            Self::Example(_) | Self::Folder | Self::Given(_) | Self::PancakeTable => {}
            Self::Permutations(text) => out.write_all(text.write(&mut rng).as_bytes())?,
            Self::Puzzle { side, map } => out.write_all(&map.draw(side, &mut rng))?,
            Self::Road { towns, dear } => write_road(towns, dear, &mut rng, &mut out)?,
            Self::Rooms { side, queries } => rooms::write(side, queries, &mut rng, &mut out, file)?,
            Self::Sokoban { levels } => {
                (0..levels).try_for_each(|_| out.write_all(&sokoban::draw(&mut rng)))?
            }
        }
        // Otherwise the system would write it out during the timed runs.
        Ok(out.into_inner()?.sync_all()?)
    }
}

fn write_road(towns: u32, dear: bool, rng: &mut Rng, out: &mut impl Write) -> io::Result<()> {
    let bypasses = towns / 2;
    writeln!(out, "{towns} {}", towns - 1 + bypasses)?;
    for town in 1..towns {
        writeln!(out, "{town} {} {}", town + 1, town % 2)?;
    }
    for _ in 0..bypasses {
        let (span, toll) = if dear { (rng.u32(2..=8), rng.u8(2..=3)) } else { (rng.u32(2..=3), 1) };
        let town = rng.u32(1..=towns - span);
        writeln!(out, "{town} {} {toll}", town + span)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peer;

    #[test]
    fn the_peer_crosses_every_maze() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for side in 2..40 {
            Input::Maze { side }.write_to(file.path()).unwrap();
            let cells = peer::maze::solve(&std::fs::read(&file).unwrap()).unwrap();
            assert!(cells.len() > 2 * (side - 1));
        }
    }

    #[test]
    fn bypasses_make_the_road_cheaper() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for dear in [false, true] {
            Input::Road { towns: 1000, dear }.write_to(file.path()).unwrap();
            let (towns, cost) = peer::graph::solve(file.path()).unwrap();
            assert_eq!((towns[0], towns[towns.len() - 1]), (1, 1000));
            assert!((250..500).contains(&cost), "{cost}");
        }
    }
}
