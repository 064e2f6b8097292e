//! What the comments and titles above the edges say of them.

use fewest_puzzle::input::InputError;

use super::builder::Builder;
use super::direction::Statement;
use super::preamble::Preamble;
use super::row::Row;

/// The count in a comment such as SNAP's `# Nodes: 5 Edges: 9`, or on KONECT's second line.
pub fn promised_edges(preamble: &Preamble) -> Option<u64> {
    let konect_sizes =
        Konect::of(preamble).and_then(|_| preamble.comments.get(1)?.words::<3>()?[0].parse().ok());
    konect_sizes.or_else(|| {
        preamble.comments.iter().find_map(|comment| {
            let [nodes, _, edges, count] = comment.words()?;
            count
                .parse()
                .ok()
                .filter(|_| nodes.eq_ignore_ascii_case("nodes:") && edges.eq_ignore_ascii_case("edges:"))
        })
    })
}

/// Makes the graph directed if the comments or `titles` say that it is.
pub fn heed_direction(preamble: &Preamble, titles: &[Row], builder: &mut Builder) -> Result<(), InputError> {
    if let Some(konect) = Konect::of(preamble) {
        return builder.set_directed(konect.is_directed);
    }
    let titles = titles.iter().map(|row| (row.line, Vec::from_iter(row.fields()).join(" ")));
    let remarks =
        preamble.comments.iter().map(|comment| (comment.number, comment.text.clone())).chain(titles);
    let said = remarks.filter_map(|(line, text)| Some((line, Statement::of(&text)?)));
    match said.reduce(|(line, first), (_, next)| (line, first.and(next))) {
        Some((_, Statement::Directed)) => builder.set_directed(true)?,
        Some((line, Statement::Unclear)) if builder.options.directed.is_none() => {
            let doubt = "the comments leave the direction unclear, so the graph was read as undirected; settle it with --directed or --undirected";
            (builder.warn)(InputError::new(doubt).at_line(line));
        }
        _ => {}
    }
    Ok(())
}

/// The first line of a KONECT file, such as `% asym unweighted`. An edge may have a weight and then a time.
pub struct Konect {
    is_directed: bool,
    /// Otherwise the third column counts parallel edges.
    pub has_weights: bool,
    /// Why its lines are not simply the edges of a graph.
    pub refusal: Option<&'static str>,
}

impl Konect {
    pub fn of(preamble: &Preamble) -> Option<Self> {
        let mut words = preamble.comments.first()?.text.split_whitespace();
        let (kind, weights) = (words.next()?, words.next().unwrap_or("unweighted"));
        let is_known =
            ["weighted", "positive", "signed", "dynamic"].iter().any(|word| weights.ends_with(word));
        (is_known && ["sym", "asym", "bip"].contains(&kind)).then(|| Self {
            is_directed: kind == "asym",
            has_weights: !["unweighted", "positive"].contains(&weights),
            refusal: match (kind, weights) {
                ("bip", _) => Some("is bipartite, so 1 on the left is not 1 on the right"),
                (_, "dynamic") => Some("removes edges as well as adding them"),
                _ => None,
            },
        })
    }
}
