//! Collecting every coin on the way to a goal.

mod tours;

use std::convert::Infallible;
use std::fmt::{self, Write};

use fewest::pack::Pack;
use fewest::rank::Rank;
use fewest::{Costs, Estimate, Fingerprint, Search, Space};
use fewest_puzzle::heuristic_table::{HeuristicTable, table_budget};
use fewest_puzzle::input::InputError;
use fewest_puzzle::look::{Ink, Look, Piece, Question, Scene, Shape};
use fewest_puzzle::{LoadError, Puzzle, Reading, Request, Setup, Visitor};

use crate::grid::board::{Board, CellId};
use crate::grid::{Cell, Direction, MapFile, TextMap, manhattan};
use tours::Tours;

const MOST_COINS: usize = 64;
const NO_COIN: u8 = u8::MAX;

/// Collect every coin, then reach a goal
///
/// In the map, # is a wall, . and space are floor, S is the start, $ is a coin and G is a goal. Moves are U,
/// D, L and R.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
}

impl Setup for Args {
    const NAME: &'static str = "coins";
    const EXAMPLE: &'static str = "-";
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/coins.txt"));

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        let puzzle = self.map.read(b"SG$", request, visitor, |map| Coins::new(map, request))?;
        visitor.visit(&puzzle)
    }
}

/// The walker's cell, and a bit for each coin that is left.
type CoinState = (CellId, u64);

/// The rules.
struct Coins {
    board: Board,
    /// How many coins there are, within reach or not.
    count: u32,
    /// The coins within reach. Each one's index is its bit.
    coins: Vec<CellId>,
    /// The bit of the coin on each cell.
    bits: Vec<u8>,
    is_walled_off: bool,
    /// How many of the coins the table of tours covers.
    toured: usize,
    tours: HeuristicTable<Tours>,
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
        let cells = farthest_first(start, board.map.cells_of(b'$').collect());
        let coins: Vec<CellId> = cells.iter().filter_map(|&cell| board.id_of(cell)).collect();
        let mut bits = vec![NO_COIN; board.len()];
        coins.iter().zip(0..).for_each(|(&coin, bit)| bits[coin as usize] = bit);

        let bytes = |toured| Tours::bytes(&board, coins.len(), toured);
        let fits = |&toured: &usize| bytes(toured) <= table_budget(request, held);
        let toured = (0..=coins.len().min(tours::MOST_TOURED)).rfind(fits).unwrap_or(0);
        let tours = HeuristicTable::new(request, held, bytes(toured));
        let is_walled_off = coins.len() < cells.len() || !board.has_goal();
        Ok(Self { board, count: cells.len() as u32, coins, bits, is_walled_off, toured, tours })
    }
}

/// Orders the coins farthest first, so that a tour of only the first few is still a strong lower bound.
fn farthest_first(start: Cell, mut coins: Vec<Cell>) -> Vec<Cell> {
    for placed in 0..coins.len() {
        let (before, rest) = coins.split_at_mut(placed);
        let gap = |&coin: &Cell| before.iter().chain([&start]).map(|&other| manhattan(coin, other)).min();
        rest.sort_by_cached_key(|coin| std::cmp::Reverse(gap(coin)));
    }
    coins
}

impl Space for Coins {
    type State = CoinState;
    type Move = Direction;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(
        &self,
        &(id, left): &CoinState,
        next: &mut impl FnMut(Direction, CoinState, u32),
    ) -> Result<(), Infallible> {
        for direction in Direction::ALL {
            if let Some(id) = self.board.step(id, direction) {
                let taken = 1u64.unbounded_shl(self.bits[id as usize].into());
                next(direction, (id, left & !taken), 1);
            }
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, &(id, left): &CoinState) -> Result<bool, Infallible> {
        Ok(left == 0 && self.board.is_goal(id))
    }

    #[inline]
    fn estimate(&self, &(id, left): &CoinState) -> Estimate<u32> {
        if self.is_walled_off {
            return Estimate::Hopeless;
        }
        let tours = self.tours.get(|limits| Tours::new(&self.board, &self.coins, self.toured, limits));
        Estimate::AtLeast(tours.map_or(0, |tours| tours.bound(id, left)).max(left.count_ones()))
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(
            Fingerprint::new("coins")
                .part(self.board.fingerprint())
                .numbers(self.coins.iter().map(|&coin| coin.into())),
        )
    }
}

impl Puzzle for Coins {
    fn start(&self) -> CoinState {
        (Board::START, !u64::MAX.unbounded_shl(self.count))
    }

    fn search(&self) -> Search<'_, Self> {
        let search = Search::keyed(self);
        match self.board.rank_with_bits(self.count) {
            Some(rank) => {
                search.ranked(rank.map(|&(id, left): &CoinState| (left, [id]), |(left, [id])| (id, left)))
            }
            None => {
                search.packed(self.board.pack_with_bits(self.count).map(
                    |&(id, left): &CoinState| [left, 0, id.into()],
                    |[left, _, id]| (id as CellId, left),
                ))
            }
        }
    }

    fn write_move(&self, direction: &Direction, out: &mut impl Write) -> fmt::Result {
        out.write_char(direction.letter())
    }

    fn write_state(&self, &(id, left): &CoinState, out: &mut impl Write) -> fmt::Result {
        let (x, y) = self.board.cell(id);
        write!(out, "{x},{y}  {} left", left.count_ones())
    }

    fn question(&self) -> Question {
        let coins = self.board.map.cells_of(b'$').count();
        self.board.question(format!("Collect every coin ({coins} in all), and then reach a goal."))
    }

    fn look(&self, _: &[CoinState]) -> Option<Look<'_, CoinState>> {
        let draw = |&(id, left): &CoinState, scene: &mut Scene| {
            for cell in self.board.map.cells_of(b'$') {
                let is_taken = |coin: CellId| left >> self.bits[coin as usize] & 1 == 0;
                let shape =
                    if self.board.id_of(cell).is_some_and(is_taken) { Shape::Nothing } else { Shape::Coin };
                scene.add(Piece::at(cell, shape, Ink::Gold).meaning("coin"));
            }
            scene.add(Piece::walker(self.board.cell(id)));
        };
        Some(self.board.look(|&(id, _)| id, draw))
    }

    fn reading(&self) -> Option<Reading> {
        self.board.map.summary.reading()
    }

    fn input_bytes(&self) -> usize {
        self.board.bytes() + self.bits.len() + self.tours.bytes()
    }
}
