use std::fs;
use std::io::Read;

use super::{BEND, Folder, texts};
use crate::run::{finish, start};

#[test]
fn a_picture_that_cannot_be_written_costs_nothing_else() {
    let folder = Folder::new();
    let reply = folder.feed("solve maze - --svg @missing/a.svg --png @a.png", BEND);
    assert!(reply.code == 2 && reply.out.starts_with("4 moves, the fewest possible"), "{reply:?}");
    assert!(reply.err.contains("missing/a.svg: cannot write the picture: "), "{reply:?}");
    assert!(fs::read(folder.path("a.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn several_instances_are_numbered_by_their_labels() {
    let folder = Folder::new();
    assert_eq!(folder.feed("solve pancake --batch - --svg @a.svg", "21\n\nbad\n312\n").code, 2);
    assert_eq!(folder.names(), ["a-1.svg", "a-4.svg"]);
    assert_eq!(texts(&folder.read("a-4.svg"), "title")[0], r#"pancake, line 4, "312""#);
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::new();
    fs::write(folder.path("map"), BEND).unwrap();
    fs::hard_link(folder.path("map"), folder.path("link")).unwrap();
    for output in ["@map", "@./map", "@link"] {
        folder.feed(&format!("solve maze @map --html {output}"), "").assert_refused("would overwrite");
    }
    folder.feed("table maze @map --output @new --svg @new", "").assert_refused("would overwrite");
    assert_eq!(folder.read("map"), BEND);

    fs::write(folder.path("stacks-2"), "21\n12\n").unwrap();
    let reply = folder.feed("solve pancake --batch @stacks-2 --svg @stacks", "");
    assert!(reply.code == 2 && reply.err.contains("stacks-2: cannot write the picture"), "{reply:?}");
    assert_eq!(folder.read("stacks-2"), "21\n12\n");
}

#[test]
fn each_picture_needs_a_file_of_its_own() {
    let folder = Folder::new();
    folder.feed("solve pancake 21 --svg @a --png @a", "").assert_refused("cannot share a file");
    folder.feed("solve pancake 21 --svg -", "").assert_refused("must be a file");
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_closed_output_does_not_lose_the_picture() {
    let folder = Folder::new();
    let mut child = start(&format!("solve jugs 10003 10001 --target 1 --svg {}", folder.path("a.svg")));
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    assert_eq!(finish(child).code, 0);
    assert_eq!(folder.names(), ["a.svg"]);
}
