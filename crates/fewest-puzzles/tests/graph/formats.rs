//! One graph in every format, and what a file says about itself.

use crate::ask;

/// The cost, and then how the file was read, and any warnings.
fn answer(text: &str, arguments: &str) -> String {
    let reply = ask(text, arguments).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    [vec![reply.cost.unwrap_or_else(|| "none".into()), reply.read], reply.warnings].concat().join("; ")
}

/// Each answer has the first of its parts as its cost, and holds the others. It has a warning only if there are three.
fn assert_answers(cases: &[(&str, &str, &str)]) {
    for (text, arguments, want) in cases {
        let (got, parts) = (answer(text, arguments), Vec::from_iter(want.split("; ")));
        let is_right =
            got.starts_with(&format!("{}; ", parts[0])) && parts.iter().all(|part| got.contains(part));
        assert!(
            is_right && (got.split("; ").count() > 2) == (parts.len() > 2),
            "{text:?} {arguments}: {got}"
        );
    }
}

fn graphml(keys: &str, direction: &str, body: &str) -> String {
    format!("<?xml version='1.0'?>\n<graphml>{keys}<graph edgedefault='{direction}'>{body}</graph></graphml>")
}

#[test]
fn a_directed_triangle_is_the_same_in_every_format() {
    let edges = [(1, 2, "2.5"), (2, 3, "4"), (3, 1, "1")];
    let each = |pattern: &str, between: &str| {
        let edge = |(u, v, w): (u32, u32, &str)| {
            pattern.replace('U', &u.to_string()).replace('V', &v.to_string()).replace('W', w)
        };
        edges.map(edge).join(between)
    };
    let objects = each(r#"{"weight": W, "source": U, "target": V}"#, ",\n");
    let key = "<key id='d0' for='edge' attr.name='length'/>";
    for (format, text) in [
        ("edges", "# Directed graph: a ring\n".to_owned() + &each("U\tV\tW", "\n")),
        ("edges", "% asym posweighted\n% 3 3 3\n".to_owned() + &each("U V W 1700000000", "\n")),
        ("edges", "# directed\n".to_owned() + &each("U V {'kind': 'a, b', 'weight': np.float64(W)}", "\n")),
        ("csv", "Directed roads\nfrom_town,to_town,length\n".to_owned() + &each("U,V,W", "\n")),
        ("csv", "Source,Target,Type,Id,Weight\n".to_owned() + &each("U,V,Directed,0,W", "\n")),
        ("csv", "u;v;oneway;length\n".to_owned() + &each("V;U;-1;W", "\n")),
        ("csv", "id,source,target,cost,reverse_cost\n".to_owned() + &each("7,V,U,-1,W", "\n")),
        ("csv", "# directed: true\n# weight,source,target\n".to_owned() + &each("W,U,V", "\n")),
        (
            "json",
            format!(
                r#"{{"directed": true, "graph": {{}}, "nodes": [{{"id": 1}}, {{"id": 2}}, {{"id": 3}}], "links": [{objects}]}}"#
            ),
        ),
        ("json", format!(r#"{{"graph": {{"directed": true, "edges": [{}]}}}}"#, each("[U, V, W]", ","))),
        ("json", each(r#"{"data": {"from": "U", "to": "V", "cost": W, "directed": true}}"#, "\n")),
        ("json", format!("{{{}}}", each("'U': {'V': W}", ", "))),
        ("json", format!("{{{},}}", each("U: [(V, W)]", ", "))),
        (
            "graphml",
            graphml(
                key,
                "directed",
                &each("<edge source='U' target='V'><data key='d0'>W</data></edge>", "\n"),
            ),
        ),
        (
            "graphml",
            graphml("", "undirected", &each("<edge source='U' target='V' directed='true' weight='W'/>", "")),
        ),
        ("matrix", ",1,2,3\n1,0,2.5,0\n2,0,0,4\n3,1,0,0".into()),
        ("matrix", "  1 2 3\n1 0 2.5 inf\n2 inf 0 4\n3 1 inf 0".into()),
        ("mtx", "%%MatrixMarket matrix array real general\n3 3\n0\n0\n1\n2.5D+00\n0\n0\n0\n4\n0".into()),
    ] {
        let read = format!("as {format}: 3 vertices, 3 directed edges");
        assert_answers(&[
            (&text, "--from 1 --to 3", &format!("6.5; {read}")),
            (&text, "--from 1 --to 3 --unweighted", "2; each edge costs 1"),
            (&text, "--from 1 --to 3 --undirected", "1; 3 undirected edges"),
        ]);
    }
}

#[test]
fn edges_may_differ_in_direction() {
    let roads = "from,to,oneway\na,b,no\nb,c,yes\nc,d,\n";
    assert_answers(&[
        (roads, "--from b --to a", "1; 1 directed and 2 undirected edges"),
        (roads, "--from d --to c", "1"),
        (roads, "--from c --to b", "none"),
        (roads, "--from b --to a --directed", "none; 3 directed edges"),
        ("source,target,cost,reverse_cost\n1,2,2,7", "--from 2 --to 1", "7"),
        ("from,to,type\na,b,ferry", "--from b --to a", "1"),
        ("from,to,direction\na,b,north", "--from b --to a", "1; undirected; --directed"),
        ("# not directed\na b", "--from b --to a", "1"),
        ("# Directed graph\n# (it is undirected)\na b", "--from b --to a", "1; undirected; --directed"),
    ]);
}

#[test]
fn a_row_that_begins_as_a_comment_does_not_vanish() {
    assert_answers(&[
        ("source,target,weight\nrust,#lang,1\n#lang,zig,1\nrust,zig,9", "--to zig", "2"),
        ("%20 b 1\na %20 1\n# a b 1\na b 9", "--from a --to b", "2"),
        ("#a,#b\n#b,#c", "--to #c", "2"),
        ("from,to\n#x,a\n#x,b\na,c", "--to b", "1; 3 undirected; line 2: \"#x,a\" was read as an edge"),
        ("a,b,1\n#a,c,1\nb,c,1", "--to c", "2; 2 undirected; line 2: \"#a,c,1\" was skipped"),
        ("1 2\n#1 3\n2 3", "--to 3", "2"),
    ]);
}

#[test]
fn a_quoted_field_may_span_lines() {
    assert_answers(&[
        (
            "from,to,\"cost\n(km)\",note\na,b,1,\"two\n\n# or three\"\nb,c,1,x",
            "--to c",
            "2; ignoring \"note\"",
        ),
        ("from,to,note\na,b,\"5 inch\nb,c,x\nc,d,y\"\na,d,z", "--to d", "1; 2 undirected; takes in line 3"),
    ]);
}

#[test]
fn the_costs_are_where_the_user_or_the_file_says() {
    let two = "from,to,distance,time\na,b,2,1\nb,d,5,1\na,d,90,1";
    let key = "<key id='w' for='all'><default>3</default></key>";
    let edges = "<node id='x'/><edge source='a' target='b'/><edge source='b' target='c'><data key='w'>1</data></edge>";
    assert_answers(&[
        (two, "--to d --cost-column distance", "7; costs from \"distance\", ignoring \"time\""),
        (two, "--to d --cost-column Time", "1"),
        ("1 2 7 30\n2 3 7 40", "--to 3 --cost-column 4", "70; costs from column 4"),
        ("km,here,there\n5,1,2\n7,2,3", "--to 3 --cost-column km --header", "12"),
        ("weight,x,y\n5,1,2\n7,2,3", "--to 3", "12; from \"weight\"; edges from \"x\" to \"y\""),
        ("1.0e+00 2.0e+00 5.0e-01", "--to 2", "0.5"),
        ("city1,city2,miles\na,b,5\nb,c,7", "--to c", "12; from \"miles\"; --cost-column"),
        ("Kosten;Von;Nach\n5;a;b\n7;b;c", "--to c", "12; from \"Kosten\"; --cost-column"),
        ("id,parent\n1,2\n2,3", "--to 3", "2; 3 vertices; --no-header"),
        ("from,to,closed\na,b,yes", "--to b", "1; ignoring \"closed\"; may close edges"),
        ("% sym positive\n1 2 9\n2 3 9", "--to 3", "2; each edge costs 1"),
        (&graphml(key, "undirected", edges), "--from c --to a", "4; 4 vertices"),
        ("p edge 3 2\ne 2 1\ne 2 3", "--to 3", "2; as dimacs: 3 vertices, 2 undirected"),
    ]);
}

#[test]
fn an_infinite_cost_closes_an_edge() {
    assert_answers(&[
        ("a,b,1\nb,d,Inf\na,c,3\nc,d,4", "--to d", "7; 3 undirected edges, 1 more closed"),
        ("3 2\n1 2 1\n2 3 inf", "--to 3", "none"),
        ("[[1, 2, 1], [2, 3, Infinity]]", "--to 3 --unweighted", "none; 3 vertices"),
    ]);
}

#[test]
fn costs_too_far_apart_to_add_exactly_are_rounded() {
    assert_answers(&[
        ("a b 1e19\nb c 1e-30", "--to c", "10000000000000000000; rounded to 18 decimal; 38 digits"),
        ("a b 2\nb c 2\nc d 4e-38", "--to d", "4; rounded to 37 decimal; 38 digits"),
        (
            "a b 0.5\nb c 1.9287498479639178e-22\na c 12.5",
            "--to c",
            "0.500000000000000000000192874984796392; rounded; 38 digits",
        ),
    ]);
}

#[test]
fn a_first_row_that_may_be_no_edge_is_never_read_in_silence() {
    let people = "person,friend\nann,bob\nbob,cy";
    assert_answers(&[
        ("4 3\n0 1 2\n1 2 2\n2 3 3", "--to 3", "7; as contest: 4 vertices"),
        ("4 3\n0 1\n1 2\n2 3", "--to 3", "3; as contest: 4 vertices; --format edges"),
        ("# Nodes: 3 Edges: 3\n3 2\n1 2\n1 3", "--from 3 --to 2", "1; 3 undirected"),
        (people, "--from ann --to cy", "2; 5 vertices; --header"),
        (people, "--to cy --header", "2; 3 vertices"),
        (people, "--to friend --no-header", "1"),
        ("0,1,2\n0,1,5\n1,2,5", "--to 2", "7; 3 undirected; --header"),
        ("3,2\n0,1\n1,2", "--from 0 --to 2", "2; 3 undirected; may count the vertices"),
        ("3 2 1\n1 2 5\n2 3 5", "--from 1 --to 3", "6; 3 undirected; may count the vertices"),
        ("(0, 1)\n(1, 2),\n(2, 3)", "--to 3", "3; as json"),
    ]);
}

#[test]
fn a_matrix_leads_from_row_to_column() {
    assert_answers(&[
        ("0 4 9\n4 0 2\n9 2 0", "--to 2 --format matrix", "6"),
        ("0 1 5\n1 0 5\n1 2 0", "--to 2", "5; as edges; --format matrix"),
        ("4\n0,4,0,9\n4,0,2,0\n0,2,0,1\n9,0,1,0", "--to 3", "7; as matrix: 4 vertices, 8 directed"),
        ("[[0, 4, 9],\n [4, 0, 2],\n [9, 2, 0]]", "--to 2 --format matrix", "6"),
        ("town;a;b;c\na;;4,5;\nb;;;2\nc;1;;", "--to c", "6.5"),
        ("a b c\n0 1 0\n0 0 1\n0 0 0", "--from c --to a --format matrix", "none; 2 directed; --undirected"),
        (
            "%%MatrixMarket matrix array integer symmetric\n3 3\n0\n4\n9\n0\n2\n0",
            "--from 1 --to 3",
            "6; 3 undirected",
        ),
    ]);
}

#[test]
fn a_document_may_be_one_long_line() {
    let padding = " ".repeat(5 << 20);
    assert_answers(&[(&format!("[[1, 2],{padding}[2, 3]]"), "--to 3", "2")]);
}
