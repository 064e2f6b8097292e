//! The options that ask for pictures, and the files and the screen that they go to.

use std::cell::LazyCell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use fewest::AtomicFile;
use fewest_puzzle::input::{InputError, file_name};
use fewest_puzzle::{Fact, Request, Value};
use fewest_verbs::pictures::{self, DrawOptions, Picture, Render};
use fewest_verbs::{Format, Status, text};

use crate::files::{Files, Role};
use crate::terminal;

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Pictures")]
pub struct PictureOptions {
    /// Draw the result in the terminal; with --json, on standard error
    #[arg(long)]
    show: bool,

    /// Write a page that replays the solution and the search, and works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Write a drawing of the result
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Write that drawing as a bitmap
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Kind {
    Html,
    Svg,
    Png,
}

impl PictureOptions {
    pub const IDS: [&str; 4] = ["show", "html", "svg", "png"];

    pub fn are_given(&self) -> bool {
        self.show || self.files().next().is_some()
    }

    fn files(&self) -> impl Iterator<Item = (Kind, &Path)> {
        let files = [(Kind::Html, &self.html), (Kind::Svg, &self.svg), (Kind::Png, &self.png)];
        files.into_iter().filter_map(|(kind, path)| Some((kind, path.as_deref()?)))
    }
}

/// Writes the pictures that were asked for.
pub struct Pictures {
    options: PictureOptions,
    puzzle: &'static str,
    files: Files,
    /// Whether a file could not be written.
    has_failed: AtomicBool,
}

/// The instance to draw, and the settings of its run.
pub struct Instance<'a> {
    pub labels: &'a [Fact<'a>],
    /// Its place among several instances, counted from 1.
    pub place: Option<usize>,
    pub request: &'a Request,
    pub threads: usize,
    pub format: Format,
}

impl Pictures {
    pub fn new(options: PictureOptions, puzzle: &'static str, files: Files) -> Self {
        Self { options, puzzle, files, has_failed: AtomicBool::new(false) }
    }

    pub fn are_wanted(&self) -> bool {
        self.options.are_given()
    }

    pub fn status(&self) -> Status {
        if self.has_failed.load(Relaxed) { Status::BadInput } else { Status::Success }
    }

    /// Calls `draw` if any picture is wanted. It fails only if the screen does.
    pub fn write(
        &self,
        instance: &Instance<'_>,
        draw: impl FnOnce(DrawOptions<'_>, Render<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let &Instance { request, threads, format, .. } = instance;
        let has_files = self.options.files().next().is_some();
        if !self.are_wanted() || request.cancel.is_cancelled() {
            return Ok(());
        }
        let screen = self.options.show.then(|| terminal::screen(format));
        draw(
            DrawOptions { request, threads, only_on: screen.as_ref().filter(|_| !has_files) },
            &mut |picture| {
                self.write_files(instance, picture);
                match &screen {
                    Some(screen) if !request.cancel.is_cancelled() => {
                        terminal::show(format, &screen.draw(picture))
                    }
                    _ => Ok(()),
                }
            },
        )
    }

    /// A file that cannot be written is reported, and the run goes on.
    fn write_files(&self, instance: &Instance<'_>, picture: &Picture<'_>) {
        let title = title(self.puzzle, &self.files, instance.labels);
        let svg = LazyCell::new(|| pictures::svg(&title, picture));
        for (kind, path) in self.options.files() {
            let path = instance.number().map_or(path.into(), |number| numbered(path, number));
            let bytes = match kind {
                Kind::Html => Ok(pictures::html(&title, picture).into_bytes()),
                Kind::Svg => Ok(svg.as_bytes().into()),
                Kind::Png => pictures::png(&svg),
            };
            if instance.request.cancel.is_cancelled() {
                return;
            }
            if let Err(cause) = bytes.and_then(|bytes| self.save(&path, &bytes)) {
                let fault = InputError::new(format!("cannot write the picture: {cause}"));
                terminal::print_diagnostic("error", &fault.in_file(file_name(&path)));
                self.has_failed.store(true, Relaxed);
            }
        }
    }

    /// A numbered file's name is known only now, so it has not been checked.
    fn save(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.files.would_overwrite(Role::Picture, path) {
            return Err(io::Error::other("this is an input file"));
        }
        AtomicFile::write(path, bytes)
    }
}

impl Instance<'_> {
    /// The number in its files' names, if there are several instances: its level, line or query, or else its place.
    fn number(&self) -> Option<u64> {
        let label = self.labels.iter().find_map(|label| match label.value {
            Value::Number(number) => Some(number),
            _ => None,
        });
        self.place.map(|place| label.unwrap_or(place as u64))
    }
}

/// Such as `sokoban: levels.txt, level 3`.
pub fn title(puzzle: &str, files: &Files, labels: &[Fact<'_>]) -> String {
    let subject = files.first_name().map_or(puzzle.into(), |file| format!("{puzzle}: {file}"));
    let labels = text::facts(labels);
    if labels.is_empty() { subject } else { format!("{subject}, {labels}") }
}

/// `name.svg` becomes `name-7.svg`.
fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

#[test]
fn a_number_goes_before_the_extension() {
    let names = ["a/b.svg", "v1.2.html", "plain"].map(|name| numbered(Path::new(name), 7));
    assert_eq!(names, ["a/b-7.svg", "v1.2-7.html", "plain-7"].map(PathBuf::from));
}
