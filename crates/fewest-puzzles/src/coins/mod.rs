//! Collecting every coin on the way to a goal.

mod tours;

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::path::PathBuf;

use fewest::rank::Rank;
use fewest::{Costs, Estimate, Fingerprint, Search, Space};

use crate::grid::board::{Board, Spot};
use crate::grid::{Cell, Direction, TextMap, manhattan};
use crate::guide::{self, Guide};
use crate::input::{InputError, TextReader};
use crate::look::{Ink, Look, Piece, Scene, Shape};
use crate::{Puzzle, Request, Setup, Visitor};
use tours::Tours;

const MOST_COINS: usize = 64;
const NO_COIN: u8 = u8::MAX;

/// Collect every coin, then reach a goal
///
/// In the map, # is a wall, . and space are floor, S is the start, $ is a coin and G is a goal. Moves are U,
/// D, L and R.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// The map, or - for standard input
    file: PathBuf,
}

impl Setup for Args {
    const NAME: &'static str = "coins";
    const EXAMPLE: &'static str = "-";
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/coins.txt"));

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        visitor.visit(&TextReader::read(&self.file, |reader| {
            Coins::new(TextMap::read(reader, b"SG$", request)?, request)
        })?)
    }
}

/// The walker's spot, and a bit for each coin that is left.
type Errand = (Spot, u64);

/// The rules.
struct Coins {
    board: Board,
    /// How many coins there are, within reach or not.
    count: u32,
    /// The coins within reach. Each one's index is its bit.
    coins: Vec<Spot>,
    /// The bit of the coin on each spot.
    bits: Vec<u8>,
    is_walled_off: bool,
    /// How many of the coins the table of tours covers.
    toured: usize,
    guide: Guide<Tours>,
}

impl Coins {
    fn new(map: TextMap, request: &Request) -> Result<Self, InputError> {
        let start = map.require_one(b'S', "start")?;
        map.require_goal(request)?;
        if let Some(cell) = map.cells_of(b'$').nth(MOST_COINS) {
            return Err(map.error_at(cell, &format!("is one too many: the most is {MOST_COINS} coins")));
        }
        let board = Board::new(map, start, request)?;
        let held = board.bytes() + board.len();
        request.afford(held)?;
        let cells = spread_out(start, board.map.cells_of(b'$').collect());
        let coins: Vec<Spot> = cells.iter().filter_map(|&cell| board.spot(cell)).collect();
        let mut bits = vec![NO_COIN; board.len()];
        coins.iter().zip(0..).for_each(|(&coin, bit)| bits[coin as usize] = bit);

        let bytes = |toured| Tours::bytes(&board, coins.len(), toured);
        let fits = |&toured: &usize| bytes(toured) <= guide::room(request, held);
        let toured = (0..=coins.len().min(tours::MOST_TOURED)).rfind(fits).unwrap_or(0);
        let guide = Guide::new(request, held, bytes(toured));
        let is_walled_off = coins.len() < cells.len() || !board.has_goal();
        Ok(Self { board, count: cells.len() as u32, coins, bits, is_walled_off, toured, guide })
    }
}

/// Puts next, each time, the coin farthest from those before, so that a tour of the first few says the most.
fn spread_out(start: Cell, mut coins: Vec<Cell>) -> Vec<Cell> {
    for placed in 0..coins.len() {
        let (before, rest) = coins.split_at_mut(placed);
        let gap = |&coin: &Cell| before.iter().chain([&start]).map(|&other| manhattan(coin, other)).min();
        rest.sort_by_cached_key(|coin| std::cmp::Reverse(gap(coin)));
    }
    coins
}

impl Space for Coins {
    type State = Errand;
    type Move = Direction;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(
        &self,
        &(spot, left): &Errand,
        next: &mut impl FnMut(Direction, Errand, u32),
    ) -> Result<(), Infallible> {
        for direction in Direction::ALL {
            if let Some(spot) = self.board.step(spot, direction) {
                let taken = 1u64.unbounded_shl(self.bits[spot as usize].into());
                next(direction, (spot, left & !taken), 1);
            }
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, &(spot, left): &Errand) -> Result<bool, Infallible> {
        Ok(left == 0 && self.board.is_goal(spot))
    }

    #[inline]
    fn estimate(&self, &(spot, left): &Errand) -> Estimate<u32> {
        if self.is_walled_off {
            return Estimate::Hopeless;
        }
        let tours = self.guide.get(|patience| Tours::new(&self.board, &self.coins, self.toured, patience));
        Estimate::AtLeast(tours.map_or(0, |tours| tours.bound(spot, left)).max(left.count_ones()))
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(
            Fingerprint::new("coins")
                .part(self.board.fingerprint())
                .numbers(self.coins.iter().map(|&spot| spot.into())),
        )
    }
}

impl Puzzle for Coins {
    fn start(&self) -> Errand {
        (Board::START, !u64::MAX.unbounded_shl(self.count))
    }

    fn search(&self) -> Search<'_, Self> {
        let search = Search::new(self);
        let Some(rank) = self.board.rank_with_bits(self.count) else { return search };
        search.ranked(rank.map(|&(spot, left): &Errand| (left, [spot]), |(left, [spot])| (spot, left)))
    }

    fn write_move(&self, direction: &Direction, out: &mut impl Write) -> fmt::Result {
        out.write_char(direction.letter())
    }

    fn write_state(&self, &(spot, left): &Errand, out: &mut impl Write) -> fmt::Result {
        let (x, y) = self.board.cell(spot);
        write!(out, "{x},{y}  {} left", left.count_ones())
    }

    fn look(&self, _: &[Errand]) -> Option<Look<'_, Errand>> {
        let draw = |&(spot, left): &Errand, scene: &mut Scene| {
            for cell in self.board.map.cells_of(b'$') {
                let is_taken = |coin: Spot| left >> self.bits[coin as usize] & 1 == 0;
                let shape =
                    if self.board.spot(cell).is_some_and(is_taken) { Shape::Nothing } else { Shape::Coin };
                scene.add(Piece::at(cell, shape, Ink::Gold));
            }
            scene.add(Piece::walker(self.board.cell(spot)));
        };
        Some(self.board.look(|&(spot, _)| spot, draw))
    }

    fn input_bytes(&self) -> usize {
        self.board.bytes() + self.bits.len() + self.guide.bytes()
    }
}
