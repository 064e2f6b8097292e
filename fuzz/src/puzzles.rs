//! The puzzles' files, each under the options that change how it is read.

use fewest_puzzle::Setup;
use fewest_puzzle::Verb::{Census, Check, Solve};

use crate::exercise::exercise;
use crate::scratch::save;

pub fn graph(bytes: &[u8]) {
    let formats = ["contest", "edges", "csv", "dimacs", "mtx", "matrix", "graphml", "json"];
    let (file, format) = (save("graph", bytes), formats[bytes.len() % formats.len()]);
    let (named, chosen) = (format!("FILE --format {format}"), "FILE --cost-column 3 --header");
    for line in ["FILE", "FILE --to 2 --unweighted --directed", &named, chosen] {
        exercise::<fewest_puzzles::graph::Args>(Solve, line, &file);
    }
}

pub fn maps(bytes: &[u8]) {
    let file = save("map", bytes);
    exercise::<fewest_grids::arrows::Args>(Solve, "FILE", &file);
    exercise::<fewest_grids::breach::Args>(Solve, "FILE", &file);
    exercise::<fewest_grids::coins::Args>(Solve, "FILE", &file);
    exercise::<fewest_grids::mirror::Args>(Solve, "FILE", &file);
    exercise::<fewest_grids::right_hand::Args>(Solve, "FILE", &file);
    exercise::<fewest_grids::snake::Args>(Solve, "FILE", &file);
}

pub fn maze(bytes: &[u8]) {
    let file = save("maze", bytes);
    exercise::<fewest_grids::maze::Args>(Solve, "FILE", &file);
    exercise::<fewest_grids::maze::Args>(Solve, "FILE --from 0,0 --to 1,1 --diagonal", &file);
    let options =
        ["--weights --from 0,0 --to 1,1", "--walls %0█ --start P --goal .", "--invert --threshold 200"];
    exercise::<fewest_grids::maze::Args>(
        Solve,
        &format!("FILE {}", options[bytes.len() % options.len()]),
        &file,
    );
}

pub fn model(bytes: &[u8]) {
    exercise::<fewest_model::Args>(Census, "FILE", &save("model", bytes));
}

pub fn position(bytes: &[u8]) {
    let (cube, file) = (sample::<fewest_permutations::twisty::Args>(), save("position", bytes));
    exercise::<fewest_permutations::twisty::Args>(Check, &format!("{cube} --state FILE"), &file);
    exercise::<fewest_permutations::twisty::Args>(Check, &format!("{cube} --batch FILE"), &file);
}

pub fn scenario(bytes: &[u8]) {
    let line = format!("{} --scen FILE", sample::<fewest_grids::maze::Args>());
    exercise::<fewest_grids::maze::Args>(Solve, &line, &save("scenario", bytes));
}

pub fn sokoban(bytes: &[u8]) {
    let file = save("sokoban", bytes);
    exercise::<fewest_grids::sokoban::Args>(Solve, "FILE --metric pushes", &file);
    exercise::<fewest_grids::sokoban::Args>(Census, "FILE", &file);
}

pub fn twisty(bytes: &[u8]) {
    let line = if bytes.len().is_multiple_of(2) { "FILE" } else { "FILE --quarter" };
    exercise::<fewest_permutations::twisty::Args>(Census, line, &save("twisty", bytes));
}

/// A batch's lines are read as what is typed.
pub fn typed(bytes: &[u8]) {
    let file = save("batch", bytes);
    exercise::<fewest_puzzles::jugs::Args>(Solve, "--batch FILE --target 6", &file);
    exercise::<fewest_puzzles::multiple::Args>(Solve, "--batch FILE --digits 024", &file);
    exercise::<fewest_permutations::pancake::Args>(Solve, "--batch FILE", &file);
    exercise::<fewest_permutations::pancake::Args>(Solve, "--batch FILE --burnt", &file);
    exercise::<fewest_permutations::sliding::Args>(Solve, "--batch FILE", &file);
}

fn sample<A: Setup>() -> String {
    save("sample", A::SAMPLE.unwrap().as_bytes()).display().to_string()
}
