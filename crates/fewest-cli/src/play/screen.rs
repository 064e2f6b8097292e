//! Play on a terminal: takes it over, reads its keys, and gives it back.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Once};
use std::time::Duration;
use std::{process, thread};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyEventKind};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use fewest::Cancel;
use fewest_puzzle::{Fact, LoadError};
use fewest_verbs::{Game, Outlook, Position};

use super::keys::{Action, Cursor};
use super::view::View;
use crate::exit;

/// How often the search and the signals are looked at.
const TICK: Duration = Duration::from_millis(40);
/// A search that ends as soon as this spares the player a flicker.
const FLICKER: Duration = Duration::from_millis(15);

/// The terminal is as it was once this is dropped, on an error or a panic too.
struct RawMode;

impl RawMode {
    fn enter() -> io::Result<Self> {
        static WATCH: Once = Once::new();
        WATCH.call_once(|| drop(thread::spawn(exit_on_hang_up)));
        terminal::enable_raw_mode()?;
        let mode = Self;
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide)?;
        Ok(mode)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        _ = execute!(io::stdout(), Show, EnableLineWrap, LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}

/// Reading keys never returns once the terminal has gone, and there is not always a signal to say so.
fn exit_on_hang_up() {
    while io::stdout().is_terminal() {
        thread::sleep(5 * TICK);
    }
    process::exit(exit::INTERRUPTED.into());
}

pub fn run(
    game: &mut Game<'_>,
    labels: &[Fact<'_>],
    is_last: bool,
    cancel: &Cancel,
) -> Result<(), LoadError> {
    let is_terminated = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGTERM, is_terminated.clone())?;
    let _mode = RawMode::enter()?;
    let (mut cursor, mut shows_hint, mut refusal) = (Cursor::default(), false, None);
    loop {
        let outlook = game.outlook(FLICKER)?;
        let mut position = Position::of(game, outlook)?;
        (position.shows_hint, position.refusal) = (shows_hint, refusal.clone());
        if let (true, Outlook::Winnable { hint: Some(hint), .. }) = (shows_hint, &position.outlook) {
            cursor.index = position.legal.iter().position(|name| name == hint).unwrap_or(cursor.index);
        }
        paint(&View { game, position: &position, labels, cursor: cursor.index, is_last })?;
        let key = loop {
            if is_terminated.load(Relaxed) || cancel.is_cancelled() {
                cancel.cancel();
                return Err(LoadError::Interrupted);
            } else if event::poll(TICK)? {
                match event::read()? {
                    Event::Key(key) if key.kind != KeyEventKind::Release => break Some(key),
                    _ => break None,
                }
            } else if game.outlook(Duration::ZERO)? != position.outlook {
                break None;
            }
        };
        let Some(key) = key else { continue };
        (shows_hint, refusal) = (false, None);
        let Some(action) = cursor.press(key, &position.legal) else { continue };
        cursor = Cursor::default();
        match action {
            Action::Make(index) => refusal = game.make(&position.legal[index])?,
            Action::Undo => refusal = game.undo(),
            Action::Restart => game.restart(),
            Action::ChangeStart if game.has_other_starts() => game.change_start(),
            Action::Hint => shows_hint = true,
            Action::Next if !is_last => return Ok(()),
            Action::Quit => return Err(LoadError::Interrupted),
            Action::Interrupt => cancel.cancel(),
            Action::ChangeStart | Action::Next => {}
        }
    }
}

/// Each line is written over the last frame's, since clearing the screen first would flicker.
fn paint(view: &View<'_>) -> io::Result<()> {
    let (columns, rows) =
        terminal::size().ok().filter(|&(columns, rows)| columns.min(rows) > 0).unwrap_or((80, 24));
    let (lines, mut frame) = (view.lines(columns.into(), rows.into()), Vec::new());
    for row in 0..rows {
        queue!(frame, MoveTo(0, row), Clear(ClearType::CurrentLine))?;
        frame.extend(lines.get(usize::from(row)).map_or("", String::as_str).as_bytes());
    }
    let mut out = io::stdout().lock();
    out.write_all(&frame).and_then(|()| out.flush())
}
