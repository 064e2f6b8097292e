//! Formats of graphs that are not read. Their lines could pass for edges.

use std::path::Path;

use fewest_puzzle::input::InputError;

use super::preamble::is_blank_or_comment;

/// Those that only an extension tells from a list of edges.
const EXTENSIONS: [(&str, &str); 7] = [
    ("adjlist", "an adjacency list"),
    ("metis", "a METIS adjacency list"),
    ("lgl", "LGL"),
    ("tgf", "Trivial Graph Format"),
    ("sif", "Cytoscape's SIF"),
    ("g6", "graph6"),
    ("s6", "sparse6"),
];

pub fn refusal(name: &str) -> InputError {
    InputError::new(format!(
        "this is {name}, which is not read; save it as GraphML or as a CSV of edges, as networkx, igraph and Gephi can"
    ))
}

/// The name of the format that `opening` begins, or that `path` has.
pub fn name(opening: &str, path: &Path) -> Option<&'static str> {
    let lines =
        opening.lines().filter(|line| !is_blank_or_comment(line) && !line.trim_start().starts_with("//"));
    let text = Vec::from_iter(lines).join("\n").to_lowercase();
    let text = text
        .trim_start()
        .strip_prefix("/*")
        .and_then(|rest| rest.split_once("*/"))
        .map_or(&*text, |(_, rest)| rest);
    let spaced = text.replace('{', " { ").replace('[', " [ ");
    let words = Vec::from_iter(spaced.split_whitespace());
    let opens = |bracket| {
        text.lines()
            .filter(|line| !line.is_empty())
            .take(2)
            .any(|line| line.contains(bracket) && !line.contains("{'") && !line.ends_with(" {}"))
    };
    let by_content = match words[..] {
        ["graph", "[", ..] => Some("GML"),
        ["creator" | "version", ..] if words.windows(2).any(|pair| pair == ["graph", "["]) => Some("GML"),
        ["graph" | "digraph" | "strict", ..] if opens('{') => Some("Graphviz's DOT"),
        ["graph" | "flowchart", "td" | "tb" | "bt" | "lr" | "rl", ..] => Some("Mermaid"),
        ["*vertices" | "*network", ..] => Some("Pajek's format"),
        ["leda.graph", ..] => Some("LEDA's format"),
        ["dl", size, ..] if size == "n" || size.starts_with("n=") => Some("UCINET's DL"),
        [first, ..] if first.starts_with("nodedef>") => Some("GDF"),
        _ => words.iter().any(|word| word.starts_with("edge_weight_type")).then_some("TSPLIB's format"),
    };
    let has = |extension| path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension));
    by_content.or_else(|| EXTENSIONS.iter().find(|&&(extension, _)| has(extension)).map(|&(_, name)| name))
}
