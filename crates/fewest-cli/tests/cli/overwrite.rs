//! No output replaces an input.

use std::fs::{self, File};
use std::process::Command;

use crate::run::{BINARY, Folder};

const MAZE: &str = "S.\n.G\n";

#[test]
fn no_output_replaces_the_puzzle_by_any_spelling() {
    let folder = Folder::new();
    fs::write(folder.path("map"), MAZE).unwrap();
    fs::create_dir(folder.path("below")).unwrap();
    fs::hard_link(folder.path("map"), folder.path("hard")).unwrap();
    #[cfg_attr(not(unix), expect(unused_mut, reason = "only Unix adds links"))]
    let mut names = vec!["@map", "@./map", "@below/../map", "@hard"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("map", folder.path("soft")).unwrap();
        std::os::unix::fs::symlink("..", folder.path("below/up")).unwrap();
        names.extend(["@soft", "@below/up/map"]);
    }
    for name in names {
        for (input, output) in [("@map", name), (name, "@map")] {
            folder
                .feed(&format!("table maze {input} --output {output}"), "")
                .assert_refused("would overwrite");
            for option in ["--html", "--svg", "--png"] {
                folder
                    .feed(&format!("solve maze {input} {option} {output}"), "")
                    .assert_refused("would overwrite");
            }
        }
    }
    assert_eq!(folder.read("map"), MAZE);
}

#[test]
fn every_kind_of_input_is_protected() {
    let folder = Folder::new();
    fs::write(folder.path("kept"), "kept").unwrap();
    for line in [
        "table pancake --batch @kept --output @kept",
        "table twisty @kept --output @kept",
        "table twisty - --state @kept --output @kept",
        "table maze - --scen @kept --output @kept",
        "check pancake 21 --moves-file @kept --svg @kept",
        "solve pancake 21 --table @kept --png @kept",
        "solve pancake 21 --hosts @kept --process 0 --html @kept",
        "solve model @kept --svg @kept",
    ] {
        folder.feed(line, "").assert_refused("would overwrite");
    }
    assert_eq!(folder.read("kept"), "kept");
}

#[test]
fn a_file_on_standard_input_is_protected() {
    let folder = Folder::new();
    let map = folder.path("map");
    fs::write(&map, MAZE).unwrap();
    let mut command = Command::new(BINARY);
    command.args(["table", "maze", "-", "--output", &map]).stdin(File::open(&map).unwrap());
    assert_eq!(command.output().unwrap().status.code(), Some(2));
    assert_eq!(folder.read("map"), MAZE);
}

#[test]
fn a_spill_folder_may_not_hold_an_input() {
    let folder = Folder::new();
    assert_eq!(folder.feed("census maze - --spill @spill", MAZE).code, 0);
    // A search takes a file of this name for its own.
    fs::write(folder.path("spill/0.scratch"), MAZE).unwrap();
    fs::hard_link(folder.path("spill/0.scratch"), folder.path("map")).unwrap();
    for files in ["@spill/0.scratch --spill @spill", "@map --spill @spill", "@map --spill @new/../spill"] {
        folder.feed(&format!("census maze {files}"), "").assert_refused("would overwrite");
    }
    assert_eq!(folder.read("spill/0.scratch"), MAZE);
}

#[test]
fn an_old_output_is_replaced() {
    let folder = Folder::new();
    fs::write(folder.path("map"), MAZE).unwrap();
    fs::write(folder.path("table"), MAZE).unwrap();
    assert_eq!(folder.feed("table maze @map --output @table", "").code, 0);
    assert_eq!(folder.feed("solve maze @map --table @table --json", "").json(0)["cost"], 2);
}
