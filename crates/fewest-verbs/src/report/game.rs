//! A game in progress, as JSON or plain text.

use std::fmt::{self, Write};

use fewest_puzzle::input::InputError;
use fewest_puzzle::{DynCost, DynPath, DynPuzzle};

use super::output::Output;
use super::stop::stop_names;
use super::{json, plain};
use crate::play::{Game, Outlook};
use crate::text::{Printable, amount, count, counts_moves};

/// What the player is told after each input.
pub struct Position<'a> {
    /// The instance.
    pub puzzle: &'a dyn DynPuzzle,
    /// The state, as a path of no moves.
    pub path: Box<dyn DynPath + 'a>,
    /// The names of the moves that change it.
    pub legal: Vec<String>,
    /// The way to a goal.
    pub outlook: Outlook,
    /// Whether a hint was asked for.
    pub shows_hint: bool,
    /// Why the input changed nothing.
    pub refusal: Option<String>,
    moves: usize,
    cost: DynCost,
    is_won: bool,
}

impl<'a> Position<'a> {
    /// Where the game stands, without a hint or a refusal.
    pub fn of(game: &Game<'a>, outlook: Outlook) -> Result<Self, InputError> {
        Ok(Self {
            puzzle: game.puzzle(),
            path: game.position(),
            legal: game.legal()?,
            outlook,
            shows_hint: false,
            refusal: None,
            moves: game.moves(),
            cost: game.cost(),
            is_won: game.is_won()?,
        })
    }

    /// What has been paid, and how far the goal is.
    pub fn status_line(&self) -> String {
        let mut paid = count(self.moves as u64, "move");
        if !counts_moves(self.puzzle) {
            paid = format!("{paid}, at cost {}", self.puzzle.cost_text(self.cost));
        }
        match &self.outlook {
            _ if self.is_won => format!("Solved in {paid}"),
            Outlook::Searching => format!("{paid}. The distance to a goal is not known yet"),
            &Outlook::Stopped(reason) => {
                format!("{paid}. The distance to a goal is not known: {}", stop_names(reason).row)
            }
            Outlook::DeadEnd => format!("{paid}. Dead end: the puzzle can no longer be won"),
            Outlook::Winnable { to_go, assumes_bound, .. } => {
                let caveat = if *assumes_bound { ", if the model's `bound` is right" } else { "" };
                format!("{paid}. To go: {}{caveat}", amount(self.puzzle, *to_go))
            }
        }
    }

    /// The refusal or the hint, if there is one. It is unescaped.
    pub fn remark(&self) -> Option<String> {
        let hint = || match &self.outlook {
            Outlook::Winnable { hint: Some(name), .. } => format!("Hint: {name}"),
            Outlook::Winnable { .. } => "No hint: this is a goal".into(),
            Outlook::DeadEnd => "No move helps: undo, or restart".into(),
            Outlook::Searching => "No hint yet: the search goes on".into(),
            Outlook::Stopped(_) => "No hint: the search gave up".into(),
        };
        self.refusal.as_ref().map(|cause| format!("Not done: {cause}")).or(self.shows_hint.then(hint))
    }
}

pub fn plain(position: &Position<'_>, out: &mut Output<'_>) -> fmt::Result {
    if let Some(remark) = position.remark() {
        return writeln!(out, "{}", Printable(&remark));
    }
    plain::state(position.puzzle, &*position.path, out)?;
    writeln!(out, "{}", position.status_line())?;
    let legal = if position.legal.is_empty() { "none".into() } else { position.legal.join(", ") };
    writeln!(out, "Moves: {}", Printable(&legal))
}

pub fn json(position: &Position<'_>, out: &mut Output<'_>) -> fmt::Result {
    let &Position { puzzle, ref path, ref legal, shows_hint, .. } = position;
    out.write_str(r#""state":"#)?;
    json::state(&**path, 0, out)?;
    json::list(r#","legal":"#, legal, out, |name, out| json::string(name, out))?;
    json::cost(r#","cost":"#, puzzle, position.cost, out)?;
    let hint = match &position.outlook {
        Outlook::Searching | Outlook::Stopped(_) => None,
        Outlook::DeadEnd => out.write_str(r#","to_go":null"#).map(|()| Some(None))?,
        Outlook::Winnable { to_go, hint, assumes_bound } => {
            json::cost(r#","to_go":"#, puzzle, *to_go, out)?;
            out.write_str(if *assumes_bound { json::ASSUMES_BOUND } else { "" })?;
            Some(hint.as_deref())
        }
    };
    if let Some(hint) = hint.filter(|_| shows_hint) {
        json::nullable(r#","hint":"#, hint, out, json::string)?;
    }
    position
        .refusal
        .iter()
        .try_for_each(|cause| out.write_str(r#","error":"#).and_then(|()| json::string(cause, out)))
}
