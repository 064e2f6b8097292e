//! Matrix Market files: each entry is an edge from its row to its column.

use fewest_puzzle::input::{InputError, TextReader, quote};

use super::body;
use super::builder::Builder;
use super::columns::Columns;
use super::matrix::add_cell;
use super::preamble::{NumberedLine, Preamble, is_blank_or_comment};
use super::row::Separator;
use super::schema::{Header, Schema, Sizes};

const BANNER: &str =
    "a Matrix Market file begins `%%MatrixMarket matrix coordinate FIELD SYMMETRY`, or has `array` there";

pub fn banner(preamble: &Preamble) -> Option<&NumberedLine> {
    preamble.comments.iter().find(|comment| comment.text.to_lowercase().starts_with("matrixmarket"))
}

pub fn read(mut preamble: Preamble, text: &mut TextReader, builder: &mut Builder) -> Result<(), InputError> {
    let banner = banner(&preamble).ok_or_else(|| InputError::new(BANNER).at_line(1))?;
    let (words, unweighted) = (banner.text.to_lowercase(), builder.options.unweighted);
    let [_, "matrix", layout @ ("coordinate" | "array"), field, symmetry] =
        Vec::from_iter(words.split_whitespace())[..]
    else {
        return Err(banner.error(BANNER));
    };
    let is_dense = layout == "array";
    let unfit =
        |kind| banner.error(format!("a {kind} matrix cannot hold costs; --unweighted counts its edges"));
    let width = match field {
        "integer" | "unsigned-integer" | "real" | "double" => 3,
        _ if is_dense => {
            return Err(banner.error(format!("an array holds integer or real, not {}", quote(field))));
        }
        "pattern" => 2,
        "complex" if unweighted => 4,
        "complex" => return Err(unfit(field)),
        _ => return Err(banner.error(format!("{} is not pattern, integer, real or complex", quote(field)))),
    };
    // Where a column of an array begins, counted from the diagonal.
    let triangle = match symmetry {
        "general" => None,
        "symmetric" | "hermitian" => Some(0),
        "skew-symmetric" if unweighted => Some(1),
        "skew-symmetric" => return Err(unfit(symmetry)),
        _ => return Err(banner.error(format!("{} is not general or symmetric", quote(symmetry)))),
    };
    builder.set_directed(triangle.is_none())?;

    let line = preamble.filled().find(|line| line.number > banner.number);
    let line = line.ok_or_else(|| banner.error("the file ends before the matrix's size"))?;
    let [rows, across, entries] = match is_dense {
        true => line
            .words()
            .map(|[rows, across]| [rows, across, "0"])
            .ok_or_else(|| line.error("expected `ROWS COLUMNS`")),
        false => line.words().ok_or_else(|| line.error("expected `ROWS COLUMNS ENTRIES`")),
    }?;
    let sizes = Sizes::parse(rows, entries, line.number)?;
    if across.parse() != Ok(sizes.vertices) {
        let shape = format!("{rows} rows and {} columns", quote(across));
        return Err(line.error(format!("a graph's matrix is square, but this has {shape}")));
    }
    preamble.skip_to(sizes.line + 1);
    if is_dense {
        return array(&preamble, text, sizes, triangle, builder);
    }
    let schema = Schema::new(Columns::unnamed(width, builder.options)?, Header::Sizes(sizes));
    body::read(&preamble, text, schema, builder).map(drop)
}

/// Reads a column at a time.
fn array(
    preamble: &Preamble,
    text: &mut TextReader,
    sizes: Sizes,
    triangle: Option<u64>,
    builder: &mut Builder,
) -> Result<(), InputError> {
    let size = sizes.vertices;
    builder.vertices.declare(1..=size);
    builder.first = Some("1".into());
    builder.set_costs(Some("the cells".into()))?;
    let column =
        |column: u64| (triangle.map_or(1, |below| column + below)..=size).map(move |row| [row, column]);
    let mut places = (1..=size).flat_map(column);
    let miscounted =
        |more| InputError::new(format!("there are {more} numbers than a matrix of size {size} holds"));
    preamble.for_each_line(text, &mut |_, line| {
        for cell in line.split_whitespace().filter(|_| !is_blank_or_comment(line)) {
            let ends = places.next().ok_or_else(|| miscounted("more"))?;
            add_cell(cell, Separator::Spaces, || ends.map(|end| end.to_string()), builder)?;
        }
        builder.afford()
    })?;
    places.next().map_or(Ok(()), |_| Err(miscounted("fewer").at_line(sizes.line)))
}
