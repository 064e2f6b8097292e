//! The examples are shell commands.
#![cfg(unix)]

use std::fs;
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

/// The commands under `Try:`.
fn examples(topic: &str) -> Vec<String> {
    let help = run(&format!("{topic} --help"));
    assert_eq!(help.code, 0);
    let examples: Vec<String> = help.out.split_once("Try:\n").unwrap().1.lines().map(String::from).collect();
    assert!(!examples.is_empty());
    examples
}

fn try_examples(topic: &str) -> Vec<String> {
    examples(topic).into_iter().inspect(|example| assert_works(example)).collect()
}

#[test]
fn every_example_in_the_help_works() {
    try_examples("");
    try_examples("example");
    for verb in ["solve", "census", "check", "table", "analyse", "play"] {
        for example in examples(verb) {
            // Unoptimised, the millions of states of the 2×2×2 would take a minute.
            let is_long = example.contains("analyse twisty");
            assert_works(&if is_long {
                format!("{example} --time-limit 0.1; [ $? = 3 ]")
            } else {
                example.clone()
            });
            let puzzle = example.split(' ').skip_while(|&word| word != verb).nth(1).unwrap();
            assert_eq!(examples(&format!("{verb} {puzzle}")), [&*example]);
        }
    }
}

#[test]
fn every_puzzle_has_a_solvable_sample() {
    let list = run("example").out;
    for example in examples("solve") {
        let puzzle = example.split(' ').skip_while(|&word| word != "solve").nth(1).unwrap();
        assert!(list.contains(&format!("fewest solve {puzzle} ")), "{puzzle}");
    }
    list.lines().for_each(|line| assert_works(line.split_once(' ').unwrap().1));
}

#[test]
fn bash_completes_puzzles_and_options() {
    for (typed, last, completed) in [("solve", "panc", "pancake"), ("census sliding", "--spi", "--spill")] {
        let (place, before) = (typed.split(' ').count() + 1, typed.rsplit(' ').next().unwrap());
        assert_works(&format!(
            "source <(fewest completions bash); COMP_WORDS=(fewest {typed} {last}); COMP_CWORD={place}; \
             _fewest fewest {last} {before}; [[ ${{COMPREPLY[*]}} == {completed} ]]"
        ));
    }
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}")).out.contains("sokoban"), "{shell}");
    }
}

/// Those of `cargo` are left out, but for what `cargo run` passes on.
#[test]
fn the_commands_in_the_readme_work() {
    let readme = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../README.md")).unwrap();
    let lines = readme.split("```").skip(1).step_by(2).flat_map(str::lines);
    let commands = lines.map(|line| line.replace("cargo run --release --", "fewest"));
    let commands = Vec::from_iter(commands.filter(|line| line.starts_with("fewest ")));
    assert!(commands.len() > 5);
    assert_works(&format!("set -e\n{}", commands.join("\n")));
}
