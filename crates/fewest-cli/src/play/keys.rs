//! What a key means in play.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// The names of a move for each arrow key, in any case.
const DIRECTIONS: [(KeyCode, [&str; 4]); 4] = [
    (KeyCode::Up, ["u", "up", "n", "north"]),
    (KeyCode::Down, ["d", "down", "s", "south"]),
    (KeyCode::Left, ["l", "left", "w", "west"]),
    (KeyCode::Right, ["r", "right", "e", "east"]),
];

#[derive(Debug, PartialEq, Eq)]
pub enum Action {
    /// By its index among the legal moves.
    Make(usize),
    Undo,
    Restart,
    ChangeStart,
    Hint,
    Next,
    Quit,
    Interrupt,
}

/// The player's place in the numbered list of moves.
#[derive(Default)]
pub struct Cursor {
    pub index: usize,
    /// The digits so far, as a number.
    typed: usize,
}

/// The arrow key for a move such as `U`, `north` or `push left`.
fn arrow(name: &str) -> Option<KeyCode> {
    let name = name.trim().to_lowercase();
    // A letter after other words is more likely a name, as in `fill D`.
    let word = name.rsplit([' ', '_']).next().filter(|word| word.len() > 1).unwrap_or(&name);
    DIRECTIONS.iter().find(|(_, names)| names.contains(&word)).map(|&(key, _)| key)
}

/// How many of the moves have an arrow key. None has if two would share one, or if `U` and `R` are letters among
/// others, such as `F` and `R2`.
pub fn steered(legal: &[String]) -> usize {
    let is_letter = |name: &&String| name.chars().filter(|mark| mark.is_alphabetic()).count() == 1;
    if legal.iter().filter(is_letter).any(|name| arrow(name).is_none()) {
        return 0;
    }
    let keys = Vec::from_iter(legal.iter().filter_map(|name| arrow(name)).take(DIRECTIONS.len() + 1));
    if (1..keys.len()).any(|at| keys[..at].contains(&keys[at])) { 0 } else { keys.len() }
}

impl Cursor {
    pub fn press(&mut self, key: KeyEvent, legal: &[String]) -> Option<Action> {
        let (typed, last) = (std::mem::take(&mut self.typed), legal.len().saturating_sub(1));
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            return match key.code {
                KeyCode::Char('c') => Some(Action::Interrupt),
                KeyCode::Char('d') => Some(Action::Quit),
                _ => None,
            };
        }
        match key.code {
            KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right if steered(legal) > 0 => {
                return legal.iter().position(|name| arrow(name) == Some(key.code)).map(Action::Make);
            }
            KeyCode::Up | KeyCode::Left | KeyCode::BackTab => {
                self.index = self.index.checked_sub(1).unwrap_or(last)
            }
            KeyCode::Down | KeyCode::Right | KeyCode::Tab => self.index = (self.index + 1) % (last + 1),
            KeyCode::Enter | KeyCode::Char(' ') if !legal.is_empty() => {
                return Some(Action::Make(self.index));
            }
            KeyCode::Char(digit @ '0'..='9') => {
                let number = Some(10 * typed + (digit as usize - '0' as usize))
                    .filter(|n| (1..=legal.len()).contains(n))?;
                if 10 * number > legal.len() {
                    return Some(Action::Make(number - 1));
                }
                (self.index, self.typed) = (number - 1, number);
            }
            KeyCode::Backspace => return Some(Action::Undo),
            KeyCode::Esc => return Some(Action::Quit),
            KeyCode::Char(letter) => {
                return match letter.to_ascii_lowercase() {
                    'u' | 'z' => Some(Action::Undo),
                    'r' => Some(Action::Restart),
                    's' => Some(Action::ChangeStart),
                    'h' | '?' => Some(Action::Hint),
                    'n' => Some(Action::Next),
                    'q' => Some(Action::Quit),
                    _ => None,
                };
            }
            _ => {}
        }
        None
    }
}

#[test]
fn arrows_steer_only_where_each_means_one_move() {
    let press = |names: &str, code: KeyCode| {
        Cursor::default().press(code.into(), &Vec::from_iter(names.split(',').map(String::from)))
    };
    assert_eq!(press("u,L,wait", KeyCode::Left), Some(Action::Make(1)));
    assert_eq!(press("go east,push North", KeyCode::Up), Some(Action::Make(1)));
    for names in ["A up,B up", "fill A,fill D", "U,R", "D,F", "D,D2"] {
        assert_eq!(press(names, KeyCode::Down), None, "{names}");
    }
}

#[test]
fn a_number_is_taken_once_no_digit_can_follow() {
    let (legal, mut cursor) = (vec![String::new(); 12], Cursor::default());
    let actions =
        ['3', '1', '2', '0', '1', '9', '1', ' '].map(|key| cursor.press(KeyCode::Char(key).into(), &legal));
    let made = |index| Some(Action::Make(index));
    assert_eq!(actions, [made(2), None, made(11), None, None, None, None, made(0)]);
}
