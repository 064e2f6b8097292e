//! From a result of any puzzle to a [`Story`].

use std::io;
use std::time::Duration;

use fewest::{Costs, Layer, Method, Step};
use fewest_puzzles::look::{Ink, Look, Piece};
use fewest_puzzles::{Puzzle, Verb};

use super::story::{Chart, Flood, MOST_MOVES, Replay, Story, brief};
use super::terminal::Screen;
use super::{Occasion, Pictures};
use crate::answer::Answer;
use crate::check::{Play, Referee, Script, Verdict};
use crate::report::{self, clipped, cost_text, price, state_text};

/// The flood is a second search, made only to be looked at, so it gives up sooner than the first.
const FLOOD_TIME: Duration = Duration::from_secs(5);
const FLOOD_BYTES: usize = 1 << 30;
/// The characters on a line of a state that has no look, and its lines.
const LINE: usize = 60;
const MOST_LINES: usize = 40;

/// What there is to draw of the puzzle `P`.
struct Subject<'a, P: Puzzle> {
    headline: String,
    /// The start, and the state after each move.
    states: &'a [P::State],
    moves: &'a [P::Move],
    search: Search<'a, P::Cost>,
}

/// Which layers are drawn.
#[derive(Clone, Copy)]
enum Search<'a, C> {
    None,
    /// Those up to the last state of the solution.
    UpTo(C),
    Whole,
    Census(&'a [Layer<C>]),
}

impl Pictures {
    pub fn answer<P: Puzzle>(
        &self,
        occasion: &Occasion<'_>,
        puzzle: &P,
        answer: &Answer<'_, P>,
    ) -> io::Result<()> {
        if !self.are_wanted(occasion) {
            return Ok(());
        }
        let headline = report::headline(puzzle, answer);
        let Answer::Solved(solution) = answer else {
            return match (answer, puzzle.in_single_moves()) {
                (Answer::Census { layers, .. }, _) => {
                    self.start(occasion, puzzle, headline, Search::Census(layers))
                }
                (_, Some(single)) => self.start(occasion, &single, headline, Search::Whole),
                (_, None) => self.start(occasion, puzzle, headline, Search::Whole),
            };
        };
        let path = &solution.path;
        if let (Some(names), Some(single)) = (puzzle.spell(path), puzzle.in_single_moves()) {
            let walk = Walk::follow(&single, &mut names.map(|name| name.to_string()));
            let search = walk.cost.map_or(Search::Whole, Search::UpTo);
            return self.draw(
                occasion,
                &single,
                Subject { headline, states: &walk.states, moves: &walk.moves, search },
            );
        }
        let search = Search::UpTo(path.cost);
        self.draw(occasion, puzzle, Subject { headline, states: &path.states, moves: &path.moves, search })
    }

    /// Draws the user's moves, as far as they are legal.
    pub fn verdict<P: Puzzle>(
        &self,
        occasion: &Occasion<'_>,
        puzzle: &P,
        script: &Script,
        verdict: &Verdict<P::Cost>,
    ) -> io::Result<()> {
        if !self.are_wanted(occasion) {
            return Ok(());
        }
        let walk = Walk::follow(puzzle, &mut script.names(puzzle.notation()).map(String::from));
        let headline = report::verdict_text(puzzle, verdict);
        self.draw(
            occasion,
            puzzle,
            Subject { headline, states: &walk.states, moves: &walk.moves, search: Search::None },
        )
    }

    fn start<P: Puzzle>(
        &self,
        occasion: &Occasion<'_>,
        puzzle: &P,
        headline: String,
        search: Search<'_, P::Cost>,
    ) -> io::Result<()> {
        self.draw(occasion, puzzle, Subject { headline, states: &[puzzle.start()], moves: &[], search })
    }

    fn draw<P: Puzzle>(
        &self,
        occasion: &Occasion<'_>,
        puzzle: &P,
        subject: Subject<'_, P>,
    ) -> io::Result<()> {
        let Subject { headline, states, moves, search } = subject;
        // A table has no start, so there is only its chart to draw.
        let look = (occasion.request.verb != Verb::Table).then(|| puzzle.look(states)).flatten();
        let look = look.unwrap_or_else(|| plain_look(puzzle));
        let mut flood = Flood::new(look.stage.map.as_ref(), puzzle.costs() == Costs::ZeroOrOne);
        let is_seen = self.has_files() || Screen::for_format(occasion.format).shows_heat(moves.len());
        let wants_heat = look.place.is_some() && is_seen;
        let is_needed = match search {
            Search::None => false,
            Search::Census(_) => wants_heat,
            Search::UpTo(_) | Search::Whole => wants_heat || self.has_files(),
        };
        let costs = if is_needed { spread(occasion, puzzle, &look, search, &mut flood) } else { Vec::new() };
        let cost = |layer: usize| cost_text(puzzle, costs[layer]);
        let chart = match search {
            Search::Census(layers) => {
                let states = Vec::from_iter(layers.iter().map(|layer| layer.states));
                Chart::new(&states, &|layer| cost_text(puzzle, layers[layer].cost), false)
            }
            _ => flood.chart(&cost),
        };
        let draw = |index: usize, scene: &mut _| (look.draw)(&states[index], scene);
        let name = |index: usize, out: &mut String| {
            puzzle.write_move(&moves[index], out).expect("a string takes any text");
        };
        let price = |index: usize| {
            let price =
                (puzzle.costs() != Costs::Unit).then(|| price(puzzle, &states[index], &states[index + 1]));
            price.flatten().map(|price| brief(&cost_text(puzzle, price)))
        };
        let story = Story {
            headline,
            stage: &look.stage,
            replay: Replay::new(moves.len(), &draw, &name, &price),
            heat: flood.heat(&cost),
            chart,
            is_census: matches!(occasion.request.verb, Verb::Census | Verb::Table),
        };
        self.publish(occasion, &story)
    }
}

/// Searches from the start, cheapest first, whatever method found the answer. Gives the cost of each layer.
fn spread<P: Puzzle>(
    occasion: &Occasion<'_>,
    puzzle: &P,
    look: &Look<'_, P::State>,
    search: Search<'_, P::Cost>,
    flood: &mut Flood,
) -> Vec<P::Cost> {
    let (request, mut costs) = (occasion.request, Vec::new());
    let limited = puzzle
        .search()
        .method(Method::Bfs)
        .threads(occasion.threads)
        .memory_limit(
            flood.search_bytes(request.memory.saturating_sub(puzzle.input_bytes()).min(FLOOD_BYTES)),
        )
        .time_limit(request.time_limit.unwrap_or(FLOOD_TIME).min(FLOOD_TIME))
        .cancel(request.cancel.clone());
    let Ok(mut layers) = limited.layers([puzzle.start()]) else { return costs };
    while flood.has_room() {
        match layers.step() {
            Ok(Step::Layer(layer)) => {
                if let Some(place) = &look.place {
                    layers.for_each_state(|state| flood.reach(place(state)));
                }
                flood.end_layer(layer.states);
                costs.push(layer.cost);
                flood.is_finished = matches!(search, Search::UpTo(last) if layer.cost >= last);
            }
            Ok(Step::Done) => flood.is_finished = true,
            // Rules that fail away from the solution only end the picture early.
            Ok(Step::Stopped(_)) | Err(_) => break,
        }
    }
    costs
}

fn plain_look<P: Puzzle>(puzzle: &P) -> Look<'_, P::State> {
    Look::new(|state, scene| {
        let characters = Vec::from_iter(clipped(&state_text(puzzle, state), LINE * MOST_LINES).chars());
        for (line, row) in characters.chunks(LINE).zip(0..) {
            scene.add(Piece::text([0.0, row.into()], Ink::Plain, String::from_iter(line)));
        }
    })
}

/// Where a list of names leads.
struct Walk<P: Puzzle> {
    states: Vec<P::State>,
    moves: Vec<P::Move>,
    /// `None` if it is too large to hold.
    cost: Option<P::Cost>,
}

impl<P: Puzzle> Walk<P> {
    /// It ends at the first name that is not legal, or once it is longer than a picture shows.
    fn follow(puzzle: &P, names: &mut dyn Iterator<Item = String>) -> Self {
        let mut walk =
            Self { states: vec![puzzle.start()], moves: Vec::new(), cost: Some(fewest::Cost::ZERO) };
        let mut referee = Referee::new(puzzle);
        for typed in names.take(MOST_MOVES + 1) {
            let state = &walk.states[walk.moves.len()];
            let Ok(Some(Play { step, after, cost })) = referee.find(state, &typed) else { break };
            walk.moves.push(step);
            walk.states.push(after);
            walk.cost = walk.cost.and_then(|total| fewest::Cost::checked_add(total, cost));
        }
        walk
    }
}
