//! The examples are shell commands.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::run::{BINARY, finish, run, spawn};

fn assert_works(command: &str) {
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let (folder, mut bash) = (tempfile::tempdir().unwrap(), Command::new("bash"));
    let reply =
        finish(spawn(bash.args(["-o", "pipefail", "-c", command]).env("PATH", path).current_dir(&folder)));
    assert_eq!((reply.code, &*reply.err), (0, ""), "{command}");
}

/// Runs each command under `Try:`, and returns them.
fn try_examples(topic: &str) -> Vec<String> {
    let help = run(&format!("{topic} --help"));
    assert_eq!(help.code, 0);
    let examples: Vec<String> = help.out.split_once("Try:\n").unwrap().1.lines().map(String::from).collect();
    assert!(!examples.is_empty());
    examples.iter().for_each(|example| assert_works(example));
    examples
}

#[test]
fn every_example_in_the_help_works() {
    try_examples("");
    try_examples("example");
    for verb in ["solve", "census", "check", "table"] {
        for example in try_examples(verb) {
            let puzzle = example.split(' ').skip_while(|&word| word != verb).nth(1).unwrap();
            assert_eq!(try_examples(&format!("{verb} {puzzle}")), [&*example]);
        }
    }
}

#[test]
fn every_puzzle_has_a_solvable_sample() {
    let list = run("example").out;
    for example in try_examples("solve") {
        let puzzle = example.split(' ').skip_while(|&word| word != "solve").nth(1).unwrap();
        assert!(list.contains(&format!("fewest solve {puzzle} ")), "{puzzle}");
    }
    list.lines().for_each(|line| assert_works(line.split_once(' ').unwrap().1));
}
