//! `--html`, `--svg`, `--png` and `--show`. What the page does is tested in a browser.

mod cubes;
mod drawings;
mod files;
mod models;
mod terminal;

use roxmltree::Document;

use crate::run::Folder;

const BEND: &str = "#####\n#S#G#\n#...#\n#####\n";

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
