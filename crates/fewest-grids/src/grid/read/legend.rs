//! What the characters of a map stand for.

use fewest_puzzle::input::InputError;

use super::{MapFile, unexpected};
use crate::grid::TextMap;

/// The usual letters for the start and a goal. A map uses one pair.
const PAIRS: [[u8; 2]; 4] = [*b"SG", *b"SE", *b"SF", *b"AB"];
const WALLS: &str = "#█▓■⬛";
const FLOOR: &str = ". \u{A0}·□⬜";
/// It follows some emoji, and takes no room.
const VARIATION_SELECTOR: char = '\u{FE0F}';

/// Turns characters into cells: `#` for a wall, `.` or space for floor, or one of the [`symbols`](Self::symbols).
pub struct Legend {
    pub options: MapFile,
    /// Whether numbers are costs.
    pub has_weights: bool,
    /// The marks: the puzzle's own, with the start and the goal first, and then those that may stand for these two.
    pub symbols: Vec<u8>,
    own_symbols: usize,
    ascii: [Option<u8>; 128],
}

impl Legend {
    pub fn new(options: &MapFile, own: &[u8], has_weights: bool) -> Result<Self, InputError> {
        let MapFile { walls, start, goal, .. } = options;
        let mut marks = [start, goal].into_iter().flatten();
        if let Some(mark) =
            marks.find(|&&mark| start == goal || walls.iter().any(|walls| walls.contains(mark)))
        {
            return Err(InputError::new(format!(
                "{mark:?} is in more than one of --walls, --start and --goal"
            )));
        }
        let others: &[u8] = match (start, goal, own[1]) {
            (None, None, b'G') => b"EFAB",
            (_, None, b'G') => b"EF",
            _ => b"",
        };
        let (options, symbols) = (options.clone(), [own, others].concat());
        let mut legend = Self { options, has_weights, symbols, own_symbols: own.len(), ascii: [None; 128] };
        legend.ascii = std::array::from_fn(|byte| legend.look_up(char::from(byte as u8)));
        Ok(legend)
    }

    fn look_up(&self, character: char) -> Option<u8> {
        let MapFile { walls, start, goal, .. } = &self.options;
        let given = [*start, *goal];
        let is_usual = |&(index, &symbol): &(usize, &u8)| {
            given.get(index).is_none_or(Option::is_none) && character.eq_ignore_ascii_case(&symbol.into())
        };
        if let Some(index) = given.iter().position(|&mark| mark == Some(character)) {
            Some(self.symbols[index])
        } else if walls.as_deref().unwrap_or(WALLS).contains(character) {
            Some(b'#')
        } else if let Some((_, &symbol)) = self.symbols.iter().enumerate().find(is_usual) {
            Some(symbol)
        } else if character == ' ' || character == '\u{A0}' {
            Some(b' ')
        } else {
            (walls.is_some() || FLOOR.contains(character)).then_some(b'.')
        }
    }

    #[inline]
    pub fn cell(&self, character: char) -> Option<u8> {
        self.ascii.get(character as usize).copied().unwrap_or_else(|| self.look_up(character))
    }

    pub fn is_wall(&self, character: char) -> bool {
        self.cell(character) == Some(b'#')
    }

    /// The cells that a row draws. A row that is written in cells already is not copied to `buffer`.
    pub fn translate<'a>(&self, row: &'a [u8], buffer: &'a mut Vec<u8>) -> Result<&'a [u8], InputError> {
        if matches!(self.options, MapFile { walls: None, start: None, goal: None, .. }) && row.is_ascii() {
            return Ok(row);
        }
        buffer.clear();
        for character in String::from_utf8_lossy(row).chars().filter(|&other| other != VARIATION_SELECTOR) {
            buffer.push(self.cell(character).ok_or_else(|| self.unexpected(character, buffer.len()))?);
        }
        Ok(buffer)
    }

    /// The error for a character in column `x`.
    pub fn unexpected(&self, character: char, x: usize) -> InputError {
        let others = self.symbols[2..self.own_symbols].iter().map(|&symbol| symbol.into());
        let marks = String::from_iter(self.letters(0).into_iter().chain(others).flat_map(|mark| [' ', mark]));
        let usual = format!("a map has # for walls, . or space for floor, and the marks{marks}");
        unexpected(character, x, &format!("{usual}; name others with --walls, --start and --goal"))
    }

    /// How the start and the goal are written, in a map that uses this one of the [`PAIRS`].
    fn letters(&self, pair: usize) -> [char; 2] {
        let [start, goal] = if pair == 0 { [self.symbols[0], self.symbols[1]] } else { PAIRS[pair] };
        [self.options.start.unwrap_or(start.into()), self.options.goal.unwrap_or(goal.into())]
    }

    /// Settles which letters are the start and the goal, now that all the marks are known.
    pub fn settle(&self, mut map: TextMap) -> Result<TextMap, InputError> {
        let missing =
            |pair: &usize| PAIRS[*pair].iter().filter(|&&mark| map.cells_of(mark).next().is_none()).count();
        let pair = (0..PAIRS.len()).min_by_key(missing).unwrap_or(0);
        let (own, [start, goal]) = (&self.symbols[..self.own_symbols], PAIRS[pair]);
        let is_used =
            |symbol| symbol == start || symbol == goal || own[usize::from(pair > 0) * 2..].contains(&symbol);
        if let Some(stray) =
            map.marks.iter().find(|mark| !is_used(mark.symbol) && self.options.walls.is_none())
        {
            return Err(map.place(stray.cell, self.unexpected(stray.symbol.into(), stray.cell.0 as usize)));
        }
        map.marks.retain(|mark| is_used(mark.symbol));
        for mark in &mut map.marks {
            mark.symbol =
                [start, goal].iter().position(|&end| end == mark.symbol).map_or(mark.symbol, |end| own[end]);
        }
        let [start, goal] = self.letters(pair);
        map.letters = vec![(own[0], start), (own[1], goal)];
        if pair > 0 {
            map.summary.remarks += &format!(", with {start} as the start and {goal} as the goal");
        }
        Ok(map)
    }
}
