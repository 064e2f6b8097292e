//! `--html`, `--svg`, `--png` and `--show`. What the page does is tested in a browser.

mod drawings;
mod files;
mod terminal;

use std::fs;

use resvg::usvg::roxmltree::Document;
use tempfile::TempDir;

use crate::run::{Reply, feed};

const BEND: &str = "#####\n#S#G#\n#...#\n#####\n";

/// Somewhere to write pictures.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// Runs `line`, in which `@` stands for this folder.
    fn feed(&self, line: &str, input: &str) -> Reply {
        feed(&line.replace('@', &self.path("")), input)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }
}

/// The SVG that `line` draws, when it ends with `code`.
#[track_caller]
fn svg(line: &str, input: &str, code: i32) -> String {
    let folder = Folder::new();
    let reply = folder.feed(&format!("{line} --svg @out.svg"), input);
    assert_eq!((reply.code, &*reply.err), (code, ""), "{line}");
    folder.read("out.svg")
}

/// The text of each element called `tag`, in an SVG that must be well formed.
fn texts(svg: &str, tag: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name(tag));
    elements.map(|node| node.text().unwrap_or_default().into()).collect()
}
