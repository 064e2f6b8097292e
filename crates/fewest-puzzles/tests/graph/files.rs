//! Files that are read, with or without a warning.

use crate::ask;

fn cost(text: &str, arguments: &str) -> String {
    let reply = ask(text, arguments).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    reply.cost.unwrap_or_else(|| "none".into())
}

fn vertices(text: &str, arguments: &str) -> (String, usize) {
    let reply = ask(text, arguments).unwrap();
    (reply.distances.into_keys().collect::<Vec<_>>().join(" "), reply.warnings.len())
}

#[test]
fn ordinary_ways_to_save_a_table_give_one_answer() {
    for (text, warnings) in [
        ("a b 0.1\nb c 0.2\na c 0.4", 0),
        ("\n  a\tb  1e-1 # toll\n\n% note\nb c .2\na c 0.40\n\n", 0),
        ("a b 0,1\nb c 0,2\na c 0,4", 0),
        ("from to length\na b 0.1\nb c 0.2\na c 0.4", 0),
        ("Roads of the north\na b 0.1\nb c 0.2\na c 0.4", 1),
        ("a, b, 0.1\nb, c, 0.2\n,,\na, c, 0.4,", 0),
        ("a,b,\"0,1\"\nb,c,\"0,2\"\na,c,\"0,4\"", 0),
        ("a;b;0,1\nb;c;0,2\na;c;0,4", 0),
        ("a\tNew York\t0,1\nNew York\tc\t0,2\na\tc\t0,4", 0),
        ("sep=;\nRoads;;\n;;\nCost (km);From_Node;To_Node\n0,1;a;b\n0,2;b;c\n0,4;a;c", 0),
        ("Exported,today\n,u,v,w\n0,a,b,0.1\n1,b,c,0.2\n2,a,c,0.4", 1),
        ("Source,Target,Id,Time,Weight\na,b,1,9,0.1\nb,c,2,9,0.2\na,c,3,1,0.4", 0),
        ("here,there,km\na,b,0.1\nb,c,0.2\na,c,0.4", 1),
    ] {
        assert_eq!(cost(text, "--to c"), "0.3", "{text:?}");
        assert_eq!(cost(text, "--to c --unweighted"), "1", "{text:?}");
        assert_eq!(ask(text, "--to c").unwrap().warnings.len(), warnings, "{text:?}");
    }
}

#[test]
fn two_numbers_are_a_header_only_if_the_edges_bear_it_out() {
    assert_eq!(vertices("4 2\n1 2\n2 3", ""), ("1 2 3 4".into(), 0));
    assert_eq!(vertices("2 0", ""), ("1 2".into(), 0));
    assert_eq!(vertices("5 1\n1 2\n2 3", ""), ("1 2 3 5".into(), 0));
    assert_eq!(vertices("5 2\n0 2\n2 5", ""), ("0 2 5".into(), 0));
    assert_eq!(vertices("5 2\n1 x\n2 3", ""), ("1 2 3 5 x".into(), 0));
    assert_eq!(vertices("5 3\n1 2\n2 3", ""), ("1 2 3 5".into(), 1));
    assert_eq!(vertices("5 2\n1 2\n2 3", "--format edges"), ("1 2 3 5".into(), 0));
    assert!(ask("5 3\n1 2\n2 3", "").unwrap().warnings[0].contains("--format"));
}

#[test]
fn the_start_is_the_first_vertex() {
    assert_eq!(cost("3 2\n3 2 5\n2 1 7", "--to 2"), "7");
    assert_eq!(cost("3 2 5\n2 1 7", "--to 2"), "5");
    assert_eq!(cost("9 1\n1 2\n2 3", "--to 3"), "3");
}

#[test]
fn each_format_has_its_own_direction() {
    let matrix = |kind| format!("%%MatrixMarket matrix coordinate {kind}\n2 2 1\n2 1 5");
    for (text, backwards) in [
        ("2 1\n2 1 5".into(), "5"),
        ("2,1,5".into(), "5"),
        ("C note\nP SP 2 1\nc note\nA 2 1 5".into(), "none"),
        (matrix("integer general"), "none"),
        (matrix("Real Symmetric"), "5"),
    ] {
        assert_eq!(cost(&text, "--from 2 --to 1"), "5", "{text:?}");
        assert_eq!(cost(&text, "--from 1 --to 2"), backwards, "{text:?}");
    }
}

#[test]
fn ignored_weights_may_be_anything_numeric_or_missing() {
    assert_eq!(cost("a b -1\nb c 1e400\nc d\nd e nan", "--to e --unweighted"), "4");
    assert_eq!(cost("a b\nb c\nc d 5", "--to d --unweighted"), "3");
    let complex = "%%MatrixMarket matrix coordinate complex hermitian\n2 2 1\n2 1 0.5 -1";
    assert_eq!(cost(complex, "--to 2 --unweighted"), "1");
}

#[test]
fn sums_are_exact_at_the_extremes() {
    assert_eq!(cost("a b 18446744073709551614\nb c 1", "--to c"), "18446744073709551615");
    assert_eq!(cost("a b 123456789012.5\nb c 1.5e-20", "--to c"), "123456789012.500000000000000000015");
    let dear = "a b 18446744073709551615\nb c 18446744073709551615\n";
    assert_eq!(ask(dear, "--to c").unwrap().stopped, Some(fewest::Reason::Overflow));
    assert_eq!(cost(&format!("{dear}x a 1\na c 2"), "--from x --to c"), "3");
}

#[test]
fn a_huge_count_of_vertices_takes_no_memory() {
    let text = "4294967296 2\n1 4000000000 2\n4000000000 4294967296 3";
    assert_eq!(cost(text, "--to 4294967296"), "5");
    assert_eq!(cost(text, "--to 77"), "none");
    assert_eq!(cost(text, "--from 77 --to 77"), "0");
    assert!(ask(text, "").unwrap_err().is_out_of_memory());
}

#[test]
fn a_long_file_may_change_its_ways_at_the_end() {
    let chain: String =
        (1..50_000).map(|vertex| format!("{vertex} {} {}\n", vertex + 1, vertex % 2)).collect();
    assert_eq!(ask(&chain, "--to 50000").unwrap().moves.len(), 49_999);
    assert_eq!(cost(&format!("{chain}50000 end 0.25"), "--to end"), "25000.25");
    assert_eq!(cost(&format!("0 1 0.5\n{chain}"), "--to 50000"), "25000.5");
    let error = ask(&format!("{chain}\n1 2 x\n{chain}"), "").unwrap_err().to_string();
    assert!(error.contains("line 50001: "), "{error}");
}

#[test]
fn a_comment_that_counts_more_edges_earns_a_warning() {
    assert_eq!(vertices("# Nodes: 3 Edges: 2\n0\t1\n1\t2", ""), ("0 1 2".into(), 0));
    assert_eq!(vertices("# Nodes: 3 Edges: 3\n0\t1\n1\t2", ""), ("0 1 2".into(), 1));
}

#[test]
fn names_that_look_alike_earn_a_warning() {
    for text in [
        "Ayr,Ely\nELY,Rye",
        "Ayr,St Ives\nSt\u{a0}Ives,Rye",
        "1,2.0\n2,3",
        "1,2e+00\n2,3",
        "a,é\ne\u{301},b",
        "a,Zürich\nZÃ¼rich,b",
    ] {
        let reply = ask(text, "").unwrap();
        assert_eq!((reply.distances.len(), reply.warnings.len()), (4, 1), "{text:?}");
        assert!(reply.warnings[0].contains("look alike"));
    }
}

#[test]
fn the_search_suits_the_costs_and_the_shape() {
    use fewest::Algorithm::{Bfs, Bidirectional, Dijkstra, ZeroOneBfs};

    let algorithm = |parent: fn(u32) -> u32, cost: fn(u32) -> u32| {
        let text: String = (2..5000).map(|at| format!("{} {at} {}\n", parent(at), cost(at))).collect();
        ask(&text, "--to 4999").unwrap().algorithm.unwrap()
    };
    assert_eq!(algorithm(|at| at - 1, |_| 1), Bfs);
    assert_eq!(algorithm(|at| at - 1, |at| at % 2), ZeroOneBfs);
    assert_eq!(algorithm(|at| at - 1, |at| at % 3), Dijkstra);
    assert_eq!(algorithm(|at| at / 2, |at| at % 3), Bidirectional);
}
