//! Pictures of a result.
//!
//! `gather` turns a result into a [`Story`], and is the only part that is compiled for each puzzle. The page,
//! the SVG and the terminal each tell that story, and the PNG is made from the SVG.

mod gather;
mod options;
mod page;
mod palette;
mod png;
mod story;
mod svg;
mod terminal;

use std::cell::{Cell, LazyCell};
use std::path::Path;
use std::{fs, io};

use fewest_puzzles::input::{InputError, file_name};
use fewest_puzzles::{Fact, Request, Value};

use self::options::Kind;
pub use self::options::PictureOptions;
use self::story::Story;
use self::terminal::Screen;
use crate::exit::Exit;
use crate::report::{self, Format};

/// Draws the pictures that were asked for.
pub struct Pictures {
    options: PictureOptions,
    /// Whether a file could not be written.
    has_failed: Cell<bool>,
}

/// The instance to draw, and the run that it is part of.
pub struct Occasion<'a> {
    pub labels: &'a [Fact<'a>],
    /// Its place among several instances, counted from 1.
    pub place: Option<usize>,
    pub request: &'a Request,
    pub threads: usize,
    pub format: Format,
}

impl Pictures {
    pub fn new(options: PictureOptions) -> Self {
        Self { options, has_failed: Cell::new(false) }
    }

    pub fn exit(&self) -> Exit {
        if self.has_failed.get() { Exit::BadInput } else { Exit::Success }
    }

    fn are_wanted(&self, occasion: &Occasion<'_>) -> bool {
        (self.options.show || self.has_files()) && !occasion.request.cancel.is_cancelled()
    }

    fn has_files(&self) -> bool {
        self.options.files().next().is_some()
    }

    /// A file that cannot be written is reported, and the run goes on. The error is the terminal's.
    fn publish(&self, occasion: &Occasion<'_>, story: &Story<'_>) -> io::Result<()> {
        let labels = report::fact_text(occasion.labels);
        let title = [self.options.subject(), labels].into_iter().filter(|part| !part.is_empty());
        let title = Vec::from_iter(title).join(", ");
        let poster = LazyCell::new(|| svg::poster(&title, story));
        for (kind, path) in self.options.files() {
            let path = occasion.number().map_or(path.into(), |number| options::numbered(path, number));
            let bytes = match kind {
                Kind::Html => Ok(page::page(&title, story).into_bytes()),
                Kind::Svg => Ok(poster.as_bytes().into()),
                Kind::Png => png::render(&poster),
            };
            if occasion.request.cancel.is_cancelled() {
                return Ok(());
            }
            if let Err(cause) = bytes.and_then(|bytes| self.save(&path, &bytes)) {
                let fault = InputError::new(format!("cannot write the picture: {cause}"));
                report::complain("error", &fault.in_file(file_name(&path)));
                self.has_failed.set(true);
            }
        }
        if self.options.show { Screen::for_format(occasion.format).show(story) } else { Ok(()) }
    }

    fn save(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.options.is_input(path) {
            return Err(io::Error::other("this is an input file"));
        }
        fs::write(path, bytes)
    }
}

impl Occasion<'_> {
    /// What tells its files from the other instances': its level, line or query, or else its place.
    fn number(&self) -> Option<u64> {
        let label = self.labels.iter().find_map(|label| match label.value {
            Value::Number(number) => Some(number),
            _ => None,
        });
        self.place.map(|place| label.unwrap_or(place as u64))
    }
}
