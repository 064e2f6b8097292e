//! Matrix Market coordinate files: each entry is an edge from its row to its column.

use super::head::Head;
use super::layout::{Columns, Header, Layout, Sizes};
use crate::input::{InputError, quote};

const BANNER: &str = "a Matrix Market file begins `%%MatrixMarket matrix coordinate FIELD SYMMETRY`";

pub fn layout(head: &mut Head, unweighted: bool) -> Result<Layout, InputError> {
    let banner = head.banner.as_ref().ok_or_else(|| InputError::new(BANNER).at_line(1))?;
    let words: Vec<&str> = banner.text.trim_start_matches('%').split_whitespace().collect();
    let [_, "matrix", "coordinate", field, symmetry] = words[..] else { return Err(banner.error(BANNER)) };
    let unfit =
        |kind| banner.error(format!("a {kind} matrix cannot hold costs; --unweighted counts its edges"));
    let columns = match field {
        "pattern" => Columns::PAIR,
        "integer" | "real" | "double" => Columns::TRIPLE,
        "complex" if unweighted => Columns { width: 4, ..Columns::PAIR },
        "complex" => return Err(unfit(field)),
        _ => return Err(banner.error(format!("{} is not pattern, integer, real or complex", quote(field)))),
    };
    let directed = match symmetry {
        "general" => true,
        "skew-symmetric" if !unweighted => return Err(unfit(symmetry)),
        "symmetric" | "skew-symmetric" | "hermitian" => false,
        _ => return Err(banner.error(format!("{} is not general or symmetric", quote(symmetry)))),
    };

    head.lines.retain(|line| line.number > banner.number);
    let line = head.lines.first().ok_or_else(|| banner.error("the file ends before the matrix's size"))?;
    let [rows, across, entries] =
        line.words().ok_or_else(|| line.error("expected `ROWS COLUMNS ENTRIES`"))?;
    let sizes = Sizes::parse(rows, entries, line)?;
    if across.parse() != Ok(sizes.vertices) {
        let shape = format!("{rows} rows and {} columns", quote(across));
        return Err(line.error(format!("a graph's matrix is square, but this has {shape}")));
    }
    head.lines.remove(0);
    Ok(Layout { directed, ..Layout::new(columns, Header::Sizes(sizes)) })
}
