use crate::run::{feed, run};

/// Runs each command under `Try:`, and returns them.
fn try_examples(topic: &str) -> Vec<String> {
    let help = run(&format!("{topic} --help"));
    assert_eq!(help.code, 0);
    let examples: Vec<String> = help.out.split_once("Try:\n").unwrap().1.lines().map(String::from).collect();
    assert!(!examples.is_empty());
    for example in &examples {
        example.split('|').fold(String::new(), |input, command| {
            let reply = feed(command.trim().strip_prefix("fewest").unwrap(), input);
            assert_eq!((reply.code, &*reply.err), (0, ""), "{example}");
            reply.out
        });
    }
    examples
}

#[test]
fn every_example_in_the_help_works() {
    try_examples("");
    try_examples("example");
    for verb in ["solve", "census"] {
        for example in try_examples(verb) {
            let puzzle = example.split(' ').skip_while(|&word| word != verb).nth(1).unwrap();
            assert_eq!(try_examples(&format!("{verb} {puzzle}")), [&*example]);
        }
    }
}

#[test]
fn every_listed_sample_is_solvable() {
    let list = run("example").out;
    assert!(list.contains("maze"));
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        let sample = run(&format!("example {name}")).out;
        assert_eq!(feed(&format!("solve {name} -"), sample).code, 0);
    }
}
