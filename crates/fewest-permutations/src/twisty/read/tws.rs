//! The `.tws` format.

use std::iter::{self, Peekable};

use fewest_puzzle::input::{InputError, quote};
use fewest_puzzle::is_separator;

use super::builder::{Body, DefinitionBuilder, Piece, turn};
use super::position::{Scramble, find_set, put, untwisted};
use crate::twisty::algorithm::MoveResolver;
use crate::twisty::definition::{Definition, Position, Set};

/// A line that is not blank, without its comment.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    text: &'a str,
}

type Lines<'a> = Peekable<Box<dyn Iterator<Item = Line<'a>> + 'a>>;

fn lines(text: &str) -> Lines<'_> {
    let lines = text.lines().zip(1..).map(|(text, number)| {
        let is_comment =
            |&(at, _): &(usize, &str)| text[..at].chars().next_back().is_none_or(char::is_whitespace);
        let end = text.match_indices('#').find(is_comment).map_or(text.len(), |(at, _)| at);
        Line { number, text: text[..end].trim_matches(is_separator) }
    });
    (Box::new(lines.filter(|line| !line.text.is_empty())) as Box<dyn Iterator<Item = Line<'_>>>).peekable()
}

impl<'a> Line<'a> {
    /// The first word in lower case, the second, and the rest.
    fn split(self) -> (String, &'a str, &'a str) {
        let first_word = |text: &'a str| {
            let (word, rest) = text.split_once(is_separator).unwrap_or((text, ""));
            (word, rest.trim_start_matches(is_separator))
        };
        let (keyword, rest) = first_word(self.text);
        let (name, rest) = first_word(rest);
        (keyword.to_ascii_lowercase(), name, rest)
    }

    fn is_end(self) -> bool {
        self.text.eq_ignore_ascii_case("end")
    }

    fn locate<T>(self, result: Result<T, InputError>) -> Result<T, InputError> {
        result.map_err(|error| error.at_line(self.number))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn number(word: &str) -> Result<u64, InputError> {
    word.parse().map_err(|_| InputError::new(format!("{} is not a whole number", quote(word))))
}

fn numbers(text: &str) -> Result<Vec<u64>, InputError> {
    words(text).map(number).collect()
}

pub fn definition(text: &str) -> Result<Definition, InputError> {
    let (mut lines, mut builder, mut illegal) = (lines(text), DefinitionBuilder::default(), Vec::new());
    let (mut first_number, mut has_blocks) = (None, false);
    while let Some(line) = lines.next() {
        let (keyword, name, rest) = line.split();
        line.locate(match &*keyword {
            "name" => {
                builder.name = format!("{name} {rest}").trim_end().into();
                Ok(())
            }
            "set" if has_blocks => Err(InputError::new("every Set must come before the goal and the moves")),
            "set" => numbers(rest).and_then(|sizes| match sizes[..] {
                [pieces, orientations] => builder.add_set(name, (pieces, orientations)),
                _ => {
                    Err(InputError::new("Set takes a name, a number of pieces and a number of orientations"))
                }
            }),
            "solved" | "startstate" if first_number.is_some() => {
                Err(InputError::new("the goal is given twice"))
            }
            "solved" | "startstate" => {
                goal(&mut lines, &mut builder, *first_number.insert((keyword == "solved").into()))
            }
            "move" | "movetransformation" => given_move(&mut lines, &mut builder, name, keyword == "move"),
            "movesequence" | "movealias" => {
                builder.add_move(name, Body::Derived(rest.into(), Some(line.number)), keyword == "movealias")
            }
            "illegal" => {
                illegal.push(line);
                Ok(())
            }
            _ => Err(InputError::new(format!(
                "expected a word such as Set, Solved or Move, not {}",
                quote(line.text)
            ))),
        })?;
        has_blocks |= matches!(&*keyword, "solved" | "startstate" | "move" | "movetransformation");
    }
    let mut definition = builder.finish("tws", first_number)?;
    illegal.into_iter().try_for_each(|line| line.locate(forbid(line, &mut definition)))?;
    Ok(definition)
}

fn goal(lines: &mut Lines<'_>, builder: &mut DefinitionBuilder, first: u64) -> Result<(), InputError> {
    builder.number_from(first)?;
    block(lines, &builder.sets)?
        .into_iter()
        .try_for_each(|(line, set, pieces)| line.locate(builder.set_goal(set, &pieces)))
}

/// In the `classic` form, slots count from 1 and a twist belongs to the slot that a piece leaves.
fn given_move(
    lines: &mut Lines<'_>,
    builder: &mut DefinitionBuilder,
    name: &str,
    classic: bool,
) -> Result<(), InputError> {
    let mut transformation = builder.identity();
    for (line, set, pieces) in block(lines, &builder.sets)? {
        line.locate(turn(&builder.sets[set], &pieces, classic.into(), &mut transformation))?;
    }
    if classic {
        transformation.twists =
            transformation.from.iter().map(|&from| transformation.twists[usize::from(from)]).collect();
    }
    builder.add_move(name, Body::Given(transformation), false)
}

fn forbid(line: Line<'_>, definition: &mut Definition) -> Result<(), InputError> {
    let (_, name, rest) = line.split();
    let set = &definition.sets[find_set(&definition.sets, name).ok_or_else(|| no_set(name))?];
    let numbers = numbers(rest)?;
    let Some((&slot, pieces)) = numbers.split_first().filter(|(_, pieces)| !pieces.is_empty()) else {
        return Err(InputError::new("Illegal takes a set, a slot and some pieces"));
    };
    let place = set
        .slots
        .clone()
        .nth(slot.wrapping_sub(1) as usize)
        .ok_or_else(|| set.error(format!("has no slot {slot}")))?;
    for &piece in pieces {
        let kind = set.kind_of(piece.wrapping_add(definition.first_number).wrapping_sub(1));
        definition.illegal.insert((place, kind.ok_or_else(|| set.error(format!("has no piece {piece}")))?));
    }
    Ok(())
}

fn no_set(name: &str) -> InputError {
    InputError::new(format!("{} is not a set", quote(name)))
}

/// Reads up to `End`: each set that is listed, with the line of its pieces.
fn block<'a>(lines: &mut Lines<'a>, sets: &[Set]) -> Result<Vec<(Line<'a>, usize, Vec<Piece>)>, InputError> {
    let mut listed: Vec<(_, usize, _)> = Vec::new();
    loop {
        let line = lines.next().ok_or_else(|| InputError::new("this block has no End"))?;
        if line.is_end() {
            return Ok(listed);
        }
        let unknown =
            || InputError::new(format!("expected End or the name of a set, not {}", quote(line.text)));
        let set = line.locate(find_set(sets, line.text).ok_or_else(unknown))?;
        if listed.iter().any(|&(_, earlier, _)| earlier == set) {
            return line.locate(Err(sets[set].error("is listed twice")));
        }
        let row = line.locate(
            lines.next_if(|row| !row.is_end()).ok_or_else(|| sets[set].error("needs a line of pieces")),
        )?;
        let numbers = row.locate(numbers(row.text))?;
        let mut pieces =
            Vec::from_iter(numbers.into_iter().map(|number| Piece { number, twist: 0, orientations: None }));
        let is_twists = |line: &Line<'_>| {
            line.text.starts_with(|first: char| first.is_ascii_digit() || "?-".contains(first))
                && find_set(sets, line.text).is_none()
        };
        if let Some(twists) = lines.next_if(is_twists).filter(|_| pieces.len() == sets[set].slots.len()) {
            twists.locate(orient(&sets[set], twists.text, &mut pieces))?;
        }
        listed.push((row, set, pieces));
    }
}

fn orient(set: &Set, text: &str, pieces: &mut [Piece]) -> Result<(), InputError> {
    let count = words(text).count();
    if count != pieces.len() {
        return Err(set.error(format!("has {} pieces, but {count} orientations are given", pieces.len())));
    }
    for (piece, word) in pieces.iter_mut().zip(words(text)) {
        match word {
            "?" => piece.orientations = Some(1),
            _ => piece.twist = set.twist(number(word)?)?,
        }
    }
    Ok(())
}

/// The blocks of a scramble file. A bad one is passed over to its `End`.
pub fn scrambles<'a>(text: &'a str, definition: &'a Definition) -> impl Iterator<Item = Scramble> {
    let mut lines = lines(text);
    iter::from_fn(move || {
        let head = lines.next()?;
        let mut body = Vec::new();
        while body.last().is_none_or(|last: &Line<'_>| !last.is_end())
            && let Some(line) = lines.next()
        {
            body.push(line);
        }
        Some((head.split().1.into(), head.locate(scramble(head, body, definition))))
    })
}

fn scramble(head: Line<'_>, body: Vec<Line<'_>>, definition: &Definition) -> Result<Position, InputError> {
    let first = match &*head.split().0 {
        "scramble" => 1,
        "scramblestate" | "startstate" => 0,
        "scramblealg" => {
            let moves = body.split_last().filter(|(last, _)| last.is_end());
            let (_, moves) = moves.ok_or_else(|| InputError::new("this block has no End"))?;
            return definition.scrambled(&Vec::from_iter(moves.iter().map(|line| line.text)).join("\n"));
        }
        _ => {
            let found = quote(head.text);
            return Err(InputError::new(format!(
                "expected Scramble, ScrambleState, StartState or ScrambleAlg, not {found}"
            )));
        }
    };
    let (mut position, body) =
        (untwisted(definition), Box::new(body.into_iter()) as Box<dyn Iterator<Item = Line<'_>>>);
    for (line, set, mut pieces) in block(&mut body.peekable(), &definition.sets)? {
        line.locate(put(definition, set, &mut pieces, first, &mut position))?;
    }
    Ok(position)
}
