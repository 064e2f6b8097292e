//! The puzzles' files, each under the options that change how it is read.

use fewest_puzzles::Verb::{Census, Check, Solve};
use fewest_puzzles::{self as puzzles, Setup};

use crate::scratch::save;
use crate::stroll::stroll;

pub fn graph(bytes: &[u8]) {
    let formats = ["contest", "edges", "csv", "dimacs", "mtx"];
    let (file, format) = (save("graph", bytes), formats[bytes.len() % formats.len()]);
    for line in ["FILE", "FILE --to 2 --unweighted --directed", &format!("FILE --format {format}")] {
        stroll::<puzzles::graph::Args>(Solve, line, &file);
    }
}

pub fn maps(bytes: &[u8]) {
    let file = save("map", bytes);
    stroll::<puzzles::arrows::Args>(Solve, "FILE", &file);
    stroll::<puzzles::breach::Args>(Solve, "FILE", &file);
    stroll::<puzzles::coins::Args>(Solve, "FILE", &file);
    stroll::<puzzles::mirror::Args>(Solve, "FILE", &file);
    stroll::<puzzles::right_hand::Args>(Solve, "FILE", &file);
    stroll::<puzzles::snake::Args>(Solve, "FILE", &file);
}

pub fn maze(bytes: &[u8]) {
    let file = save("maze", bytes);
    stroll::<puzzles::maze::Args>(Solve, "FILE", &file);
    stroll::<puzzles::maze::Args>(Solve, "FILE --from 0,0 --to 1,1 --diagonal", &file);
}

pub fn model(bytes: &[u8]) {
    stroll::<fewest_model::Args>(Census, "FILE", &save("model", bytes));
}

pub fn position(bytes: &[u8]) {
    let (cube, file) = (sample::<puzzles::twisty::Args>(), save("position", bytes));
    stroll::<puzzles::twisty::Args>(Check, &format!("{cube} --state FILE"), &file);
    stroll::<puzzles::twisty::Args>(Check, &format!("{cube} --batch FILE"), &file);
}

pub fn scenario(bytes: &[u8]) {
    let line = format!("{} --scen FILE", sample::<puzzles::maze::Args>());
    stroll::<puzzles::maze::Args>(Solve, &line, &save("scenario", bytes));
}

pub fn sokoban(bytes: &[u8]) {
    let file = save("sokoban", bytes);
    stroll::<puzzles::sokoban::Args>(Solve, "FILE --metric pushes", &file);
    stroll::<puzzles::sokoban::Args>(Census, "FILE", &file);
}

pub fn twisty(bytes: &[u8]) {
    let line = if bytes.len().is_multiple_of(2) { "FILE" } else { "FILE --quarter" };
    stroll::<puzzles::twisty::Args>(Census, line, &save("twisty", bytes));
}

/// A batch's lines are read as what is typed.
pub fn typed(bytes: &[u8]) {
    let file = save("batch", bytes);
    stroll::<puzzles::jugs::Args>(Solve, "--batch FILE --target 6", &file);
    stroll::<puzzles::multiple::Args>(Solve, "--batch FILE --digits 024", &file);
    stroll::<puzzles::pancake::Args>(Solve, "--batch FILE", &file);
    stroll::<puzzles::pancake::Args>(Solve, "--batch FILE --burnt", &file);
    stroll::<puzzles::sliding::Args>(Solve, "--batch FILE", &file);
}

fn sample<A: Setup>() -> String {
    save("sample", A::SAMPLE.unwrap().as_bytes()).display().to_string()
}
