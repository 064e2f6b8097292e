//! Where a walk starts and ends: at the cells given, at the map's marks, or at the openings in its outer wall.

use fewest_puzzle::input::InputError;
use fewest_puzzle::{Request, Verb};

use super::Args;
use super::outline::{Outline, has_margin};
use super::read::{Format, Plan};
use super::terrain::Terrain;
use crate::grid::{Cell, manhattan};

/// The most openings that a message lists.
const MOST_LISTED: usize = 6;

/// The start and the goals. Closes any margin, since a walk round the outside does not solve a maze.
pub fn find(
    args: &Args,
    plan: &mut Plan,
    request: &Request,
    warn: &mut dyn FnMut(InputError),
) -> Result<(Cell, Vec<Cell>), InputError> {
    let map = &plan.map;
    let given = |option, cell| plan.map_under(cell).require_open(option, cell);
    let (needs_start, needs_goal) = (request.verb != Verb::Table, request.needs_goal());
    let mut start = match args.from {
        _ if !needs_start => None,
        Some(cell) => Some(given("--from", cell)?),
        None => map.only_cell_of(b'S')?,
    };
    request.afford(plan.bytes() + map.marks.len() * size_of::<Cell>())?;
    let mut goals: Vec<_> = args.to.iter().map(|&cell| given("--to", cell)).collect::<Result<_, _>>()?;
    if goals.is_empty() && needs_goal {
        goals.extend(map.cells_of(b'G'));
    }

    let is_drawing = plan.format == Format::Picture || map.is_edged_with_spaces;
    let margin = if is_drawing && !args.map.literal && has_margin(&map.floor) {
        Some(Outline::of(&map.floor, true, request)?)
    } else {
        None
    };
    let is_unguided = plan.format == Format::Picture && start.is_none() && goals.is_empty();
    if is_unguided && margin.as_ref().is_some_and(|outline| outline.may_be_inverted(&map.floor)) {
        warn(InputError::new(
            "the walls touch the edge only in places: if those are the openings, see --invert",
        ));
    }
    let opening = |end, other| opening(plan, margin.as_ref(), end, other, request);
    if needs_start && start.is_none() {
        start = Some(opening(End::Start, goals.first().copied())?);
    }
    if needs_goal && goals.is_empty() {
        goals.push(opening(End::Goal, start)?);
    }
    if let Some(outline) = margin {
        outline.close_margin(&mut plan.map, &Vec::from_iter(start.iter().chain(&goals).copied()), warn)?;
    }
    Ok((start.unwrap_or_else(|| goals[0]), goals))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Start,
    Goal,
}

/// The opening that serves as an end that is neither given nor marked. `other` is the other end, if it is known.
fn opening(
    plan: &Plan,
    margin: Option<&Outline>,
    end: End,
    other: Option<Cell>,
    request: &Request,
) -> Result<Cell, InputError> {
    let (floor, (what, symbol, option)) =
        (&plan.map.floor, [("start", b'S', "--from"), ("goal", b'G', "--to")][end as usize]);
    let missing =
        |advice: &str| Err(InputError::new(format!("there is no {what}: {advice}give {option} X,Y")));
    let mark = format!("mark one with {}, name its mark with --{what}, or ", plan.map.letter(symbol));
    let openings = match (plan.format, &plan.terrain) {
        (_, Some(Terrain::Lines(drawing))) => {
            let cell = |(x, y): Cell| ((x / 2).min(floor.width() - 1), (y / 2).min(floor.height() - 1));
            Outline::of(drawing, false, request)?.openings.into_iter().map(cell).collect()
        }
        (Format::Picture, _) => {
            let y = if end == End::Start { 0 } else { floor.height() - 1 };
            let mut open = (0..floor.width()).map(|x| (x, y)).filter(|&cell| floor.is_open(cell));
            match (open.next(), open.next(), margin) {
                (Some(only), None, _) => return Ok(only),
                (_, _, Some(outline)) => outline.openings.clone(),
                (_, _, None) => Outline::of(floor, false, request)?.openings,
            }
        }
        (Format::MovingAi, _) if end == End::Start => {
            return missing("a Moving AI map marks none, so give --scen FILE, or ");
        }
        (Format::MovingAi, _) => return missing("a Moving AI map marks none, so "),
        _ => return missing(&mark),
    };
    match openings[..] {
        [only] if other.map_or(end == End::Goal, |other| other != only) => Ok(only),
        [first, second] => {
            let (usual, spare) = if end == End::Start { (first, second) } else { (second, first) };
            let is_taken =
                other.is_some_and(|other| manhattan(other, usual) < manhattan(other, spare) / 4 + 1);
            Ok(if is_taken { spare } else { usual })
        }
        [] if plan.format == Format::Lines => missing(&mark),
        [] => {
            missing("no opening is found in a dark outer wall, so give --invert if the walls are light, or ")
        }
        _ => {
            let places =
                Vec::from_iter(openings.iter().take(MOST_LISTED).map(|(x, y)| format!("{x},{y}"))).join(" ");
            missing(&format!(
                "the outer wall has not two openings but {}, as at {places}, so ",
                openings.len()
            ))
        }
    }
}
