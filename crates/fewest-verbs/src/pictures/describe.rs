//! From a result to a [`Picture`].

use std::io;
use std::time::Duration;

use fewest::{Costs, Method, Store};
use fewest_puzzle::look::{Ink, Look, Piece, Question};
use fewest_puzzle::{
    Analysis, Answer, DynCensus, DynCost, DynPath, DynPuzzle, Request, SearchOptions, Solution, Verb,
};

use super::data::{Chart, MOST_MOVES, Picture, Replay, Subject, Trace, brief};
use super::terminal::Screen;
use crate::check::Verdict;
use crate::replay::follow;
use crate::report;
use crate::script::Script;
use crate::search::SearchResult;
use crate::text::clipped;

/// The heat map and the chart take a second search, which has tighter limits than the first.
const TRACE_TIME: Duration = Duration::from_secs(5);
const TRACE_BYTES: usize = 1 << 30;
/// For a puzzle without a look: the characters on each line of a state, and the most lines.
const LINE: usize = 60;
const MOST_LINES: usize = 40;
/// The most characters in each part of a question.
const LONGEST_QUESTION: usize = 240;

/// What a picture may spend, and where it will be shown.
#[derive(Clone, Copy)]
pub struct DrawOptions<'a> {
    /// The verb and the limits of the result.
    pub request: &'a Request,
    /// How many threads may share a search.
    pub threads: usize,
    /// The screen, if it will be shown nowhere else. What that would not show is then not computed.
    pub only_on: Option<&'a Screen>,
}

/// Takes a picture, which is only lent, since it draws the puzzle's states on demand.
pub type Render<'a> = &'a mut dyn FnMut(&Picture<'_>) -> io::Result<()>;

/// Which layers of the search are drawn.
#[derive(Clone, Copy)]
pub(super) enum Extent<'a> {
    None,
    /// Those up to this cost.
    UpTo(DynCost),
    Whole,
    Census(&'a (dyn DynCensus + 'static)),
    /// Those of costs to go, with so many dead ends.
    ToGo(&'a (dyn DynCensus + 'static), u64),
}

/// Draws the result of a search.
pub fn of_result(result: &SearchResult<'_>, options: DrawOptions<'_>, render: Render<'_>) -> io::Result<()> {
    options.request.limits().scope(|| {
        let (puzzle, single) = (result.puzzle, result.puzzle.in_single_moves());
        let mut draw = |puzzle: &dyn DynPuzzle, path: &dyn DynPath, extent| {
            draw(report::headline(result), puzzle, path, extent, options, render)
        };
        match (&result.answer, single.as_deref()) {
            (Answer::Solved(Solution { path, .. }), Some(single)) if let Some(letters) = path.spell() => {
                let (path, cost) =
                    follow(single, options.request, letters.map(String::from).take(MOST_MOVES + 1), &[]);
                draw(single, &*path, cost.map_or(Extent::Whole, Extent::UpTo))
            }
            (Answer::Solved(Solution { path, cost, .. }), _) => draw(puzzle, &**path, Extent::UpTo(*cost)),
            (Answer::Census { layers, .. }, _) => {
                draw(puzzle, &*puzzle.empty_path(options.request), Extent::Census(&**layers))
            }
            (Answer::Analysis(Analysis { hardest, to_go, dead_ends, .. }), _) => {
                let state =
                    hardest.as_ref().map_or_else(|| puzzle.empty_path(options.request), |path| path.branch());
                draw(puzzle, &*state, Extent::ToGo(&**to_go, *dead_ends))
            }
            (_, Some(single)) => draw(single, &*single.empty_path(options.request), Extent::Whole),
            (_, None) => draw(puzzle, &*puzzle.empty_path(options.request), Extent::Whole),
        }
    })
}

/// Draws the user's moves, as far as they are legal.
pub fn of_verdict(
    puzzle: &dyn DynPuzzle,
    script: &Script,
    verdict: &Verdict,
    options: DrawOptions<'_>,
    render: Render<'_>,
) -> io::Result<()> {
    options.request.limits().scope(|| {
        let (path, _) = follow(
            puzzle,
            options.request,
            script.names(puzzle.notation()).into_iter().flatten().take(MOST_MOVES + 1),
            verdict.forks(),
        );
        draw(report::verdict_line(puzzle, verdict), puzzle, &*path, Extent::None, options, render)
    })
}

pub(super) fn draw(
    headline: String,
    puzzle: &dyn DynPuzzle,
    path: &dyn DynPath,
    extent: Extent<'_>,
    options: DrawOptions<'_>,
    render: Render<'_>,
) -> io::Result<()> {
    let verb = options.request.verb;
    // A table has no start, so there is only its chart to draw.
    let look = if verb == Verb::Table { text_look(path) } else { look(path, 0) };
    let mut trace = Trace::new(
        look.stage.map.as_ref().filter(|_| look.place.is_some()),
        puzzle.costs() == Costs::ZeroOrOne,
    );
    let wants_heat =
        look.place.is_some() && options.only_on.is_none_or(|screen| screen.shows_heat(path.moves()));
    let is_needed = match extent {
        Extent::None | Extent::ToGo(..) => false,
        Extent::Census(_) => wants_heat,
        Extent::UpTo(_) | Extent::Whole => wants_heat || options.only_on.is_none(),
    };
    let costs = if is_needed { record(puzzle, extent, wants_heat, options, &mut trace) } else { Vec::new() };
    let cost = |layer: usize| puzzle.cost_text(costs[layer]);
    let chart = match extent {
        Extent::Census(layers) => Chart::new(
            &Vec::from_iter(layers.sizes()),
            &|layer| puzzle.cost_text(layers.layer(layer).0),
            false,
        ),
        Extent::ToGo(layers, dead_ends) => {
            let cost = |layer| puzzle.cost_text(layers.layer(layer).0);
            Some(Chart::to_go(&Vec::from_iter(layers.sizes()), &cost, dead_ends))
        }
        _ => trace.chart(&cost),
    };
    let name = |index: usize, out: &mut String| path.write_move(index, out);
    let is_weighted = puzzle.costs() != Costs::Unit;
    let move_cost =
        |index: usize| Some(brief(&puzzle.cost_text(is_weighted.then(|| path.move_cost(index))??)));
    let mut replay = Replay::new(path.moves(), &look, &name, &move_cost);
    let subject = match extent {
        Extent::ToGo(layers, _) => {
            match layers.sizes().last() {
                Some(1) => replay.start = "the hardest state",
                Some(_) => replay.start = "one of the hardest states",
                None => {}
            }
            Subject::Analysis
        }
        _ if matches!(verb, Verb::Census | Verb::Table) => Subject::Census,
        _ => Subject::Path,
    };
    render(&Picture {
        question: question(puzzle, options.request, subject != Subject::Census),
        headline,
        stage: &look.stage,
        replay,
        heat: trace.heat(&cost),
        chart,
        subject,
    })
}

fn question(puzzle: &dyn DynPuzzle, request: &Request, with_goal: bool) -> String {
    let Question { given, goal } = puzzle.question();
    let after = if request.start.is_some() { "The moves of --after have been made." } else { "" };
    let parts =
        [&*given, if with_goal { &goal } else { "" }, after].into_iter().filter(|part| !part.is_empty());
    Vec::from_iter(parts.map(|part| clipped(part, LONGEST_QUESTION))).join(" ")
}

/// Searches from the start, cheapest first, whatever method found the answer. Gives the cost of each layer.
fn record(
    puzzle: &dyn DynPuzzle,
    extent: Extent<'_>,
    with_cells: bool,
    DrawOptions { request, threads, .. }: DrawOptions<'_>,
    trace: &mut Trace,
) -> Vec<DynCost> {
    let spare = request.memory.saturating_sub(puzzle.input_bytes()).min(TRACE_BYTES);
    let request = Request {
        method: Method::Bfs,
        memory: puzzle.input_bytes() + trace.search_bytes(spare),
        time_limit: Some(request.time_limit.unwrap_or(TRACE_TIME).min(TRACE_TIME)),
        ..request.clone()
    };
    let (options, mut costs) = (SearchOptions { threads, ..SearchOptions::new(&request) }, Vec::new());
    // Tiles keep no order within a layer, so a hash table is tried first.
    let hashed = trace.shows_order().then_some(SearchOptions { store: Some(Store::Packed), ..options });
    let layers = hashed.into_iter().chain([options]).find_map(|options| puzzle.layers(options, with_cells));
    let Some(mut layers) = layers else { return costs };
    while trace.has_room() {
        // A limit, or rules that fail away from the solution, only cut the picture short.
        let Some((cost, states)) = layers.next_layer() else {
            trace.is_finished = layers.is_complete();
            break;
        };
        layers.for_each_cell(&mut |cell| trace.reach(cell));
        trace.end_layer(states);
        costs.push(cost);
        trace.is_finished = matches!(extent, Extent::UpTo(last) if cost >= last);
    }
    costs
}

/// How the states of a path look, from `first` on.
pub(super) fn look(path: &dyn DynPath, first: usize) -> Look<'_, usize> {
    path.look(first).unwrap_or_else(|| text_look(path))
}

/// Draws each state as its line of text, wrapped.
fn text_look(path: &dyn DynPath) -> Look<'_, usize> {
    Look::new(|&index, scene| {
        let characters = Vec::from_iter(clipped(&path.state_text(index), LINE * MOST_LINES).chars());
        for (line, row) in characters.chunks(LINE).zip(0..) {
            scene.add(Piece::text([0.0, row.into()], Ink::Plain, String::from_iter(line)));
        }
    })
}
