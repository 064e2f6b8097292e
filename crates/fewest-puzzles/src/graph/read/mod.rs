//! Reading a graph's file. Each format hands its edges to a [`Builder`].
//!
//! Most formats are some opening lines and then an edge to a line. Such a format only works out a schema from the
//! [`Preamble`] of the file, and one loop, in [`body`], reads the edges of them all.

mod attributes;
mod body;
mod builder;
mod columns;
mod comments;
mod dimacs;
mod direction;
mod doubts;
mod foreign;
mod graphml;
mod json;
mod literal;
mod marks;
mod matrix;
mod matrix_market;
mod networkx;
mod numbers;
mod options;
mod preamble;
mod row;
mod schema;
mod separator;
mod table;

use builder::Builder;
pub use builder::GraphFile;
use fewest_puzzle::input::{InputError, TextReader};
use literal::Literals;
use options::Warn;
pub use options::{Format, Options};
use preamble::Preamble;

/// The bytes that tell a document from lines.
const OPENING: usize = 4096;

pub fn graph_file<'a>(
    text: &mut TextReader,
    options: &'a Options,
    warn: Warn<'a>,
) -> Result<GraphFile, InputError> {
    let mut builder = Builder::new(options, warn);
    let opening = String::from_utf8_lossy(&text.opening(OPENING)?).replace('\r', "\n");
    let is = |format, looks_so| options.format.map_or(looks_so, |named| named == format);
    let is_json = json::is_json(&opening);
    let format = if is(Format::Graphml, graphml::is_xml(&opening)) {
        let document = text.take_all(options.request.memory)?;
        builder.held = document.len();
        graphml::read(&document, &mut builder).map(|()| Format::Graphml)
    } else if is(Format::Json, is_json) || is_json && is(Format::Matrix, false) {
        // The text is held beside its copy, which may be twice as long.
        let literals = Literals::new(&text.take_all(options.request.memory / 3)?);
        json::read(&literals, &mut builder)
    } else if let (Some(name), None) = (foreign::name(&opening, options.path), options.format) {
        Err(foreign::refusal(name))
    } else {
        lines(text, &mut builder)
    }?;
    builder.finish(format)
}

fn lines(text: &mut TextReader, builder: &mut Builder) -> Result<Format, InputError> {
    let mut preamble = Preamble::read(text)?;
    match builder.options.format.or_else(|| recognise(&preamble, builder.options)) {
        Some(Format::Mtx) => matrix_market::read(preamble, text, builder).map(|()| Format::Mtx),
        Some(Format::Dimacs) => {
            let schema = dimacs::schema(&mut preamble, builder)?;
            body::read(&preamble, text, schema, builder).map(|_| Format::Dimacs)
        }
        None | Some(Format::Edges) if networkx::is_edge_list(&preamble) => {
            comments::heed_direction(&preamble, &[], builder)?;
            networkx::read(&preamble, text, builder).map(|()| Format::Edges)
        }
        _ => table::read(preamble, text, builder),
    }
}

/// Recognises the formats that have a signature or an extension. The others are told apart as they are read.
fn recognise(preamble: &Preamble, options: &Options) -> Option<Format> {
    let named =
        |extension| options.path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension));
    if matrix_market::banner(preamble).is_some() {
        Some(Format::Mtx)
    } else if dimacs::problem_line(preamble).is_some() || named("gr") {
        Some(Format::Dimacs)
    } else {
        named("mtx").then_some(Format::Mtx)
    }
}
