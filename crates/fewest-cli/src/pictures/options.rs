//! The options that ask for pictures, and the files that they may not overwrite.

use std::path::{self, Path, PathBuf};

use clap::ArgMatches;
use same_file::Handle;

const STANDARD_INPUT: &str = "-";

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Pictures")]
pub struct PictureOptions {
    /// Draw the result in the terminal; with --json, on standard error
    #[arg(long)]
    pub show: bool,

    /// Write a page that replays the solution and the search, and works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Write a drawing of the result
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Write that drawing as a bitmap
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    #[arg(skip)]
    puzzle: &'static str,

    /// Every other file on the command line, in its order.
    #[arg(skip)]
    others: Vec<PathBuf>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Html,
    Svg,
    Png,
}

impl PictureOptions {
    /// Learns what the pictures are of.
    pub fn attach(&mut self, puzzle: &'static str, arguments: &ArgMatches) {
        let ids = arguments.ids().map(|id| id.as_str()).filter(|id| !["html", "svg", "png"].contains(id));
        let paths = ids.filter_map(|id| arguments.try_get_many::<PathBuf>(id).ok()?);
        (self.puzzle, self.others) = (puzzle, paths.flatten().cloned().collect());
    }

    pub fn files(&self) -> impl Iterator<Item = (Kind, &Path)> {
        let files = [(Kind::Html, &self.html), (Kind::Svg, &self.svg), (Kind::Png, &self.png)];
        files.into_iter().filter_map(|(kind, path)| Some((kind, path.as_deref()?)))
    }

    /// The puzzle's name with its file's, such as `maze: castle.txt`.
    pub fn subject(&self) -> String {
        let file = self.others.first().filter(|path| path.is_file()).and_then(|path| path.file_name());
        file.map_or(self.puzzle.into(), |file| format!("{}: {}", self.puzzle, file.display()))
    }

    /// What is wrong with the files, as far as can be told before the search.
    pub fn conflict(&self) -> Option<String> {
        self.files().enumerate().find_map(|(index, (_, path))| {
            let fault = if path == Path::new(STANDARD_INPUT) {
                "a picture must be a file"
            } else if self.is_input(path) {
                "the picture would overwrite another file of this command"
            } else if self.files().take(index).any(|(_, other)| is_same(path, other)) {
                "two pictures cannot share a file"
            } else {
                return None;
            };
            Some(format!("{}: {fault}", path.display()))
        })
    }

    pub fn is_input(&self, path: &Path) -> bool {
        self.others.iter().any(|other| {
            if other == Path::new(STANDARD_INPUT) {
                handle(path).is_some_and(|file| Handle::stdin().is_ok_and(|input| input == file))
            } else {
                is_same(path, other)
            }
        })
    }
}

/// `name.svg` becomes `name-7.svg`.
pub fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// Files that exist are compared through their links, and others by name. Devices may be shared.
fn is_same(one: &Path, other: &Path) -> bool {
    match (handle(one), handle(other)) {
        (Some(one), Some(other)) => one == other,
        _ => !one.exists() && path::absolute(one).ok() == path::absolute(other).ok(),
    }
}

/// Only a regular file is opened, as a pipe would block.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

#[test]
fn a_number_goes_before_the_extension() {
    let names = ["a/b.svg", "v1.2.html", "plain"].map(|name| numbered(Path::new(name), 7));
    assert_eq!(names, ["a/b-7.svg", "v1.2-7.html", "plain-7"].map(PathBuf::from));
}
