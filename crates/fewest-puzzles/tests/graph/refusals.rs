//! Files that are refused, and what is said of them.

use fewest::Method;

use crate::{ask, ask_with};

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let matrix = |rest| format!("%%MatrixMarket matrix {rest}");
    for (text, arguments, complaint) in [
        ("", "", "there are no edges"),
        ("# nothing\nsource,target", "", "there are no edges"),
        ("3 2\n1 2 1\n2 3 -4", "", "line 3: the cost \"-4\" is negative; --unweighted"),
        ("3 2\n1 2 1\n2 4 1", "", "line 3: the vertex \"4\" is not one of 1 to 3"),
        ("3 2\n0 2 1\n2 3 1", "", "line 3: the vertex \"3\" is not one of 0 to 2"),
        ("3 3\n1 2 1\n2 3 1", "", "line 1: 3 edges are declared, but the file ends after 2"),
        ("3 1\n1 2 1\n2 3 1", "", "line 3: there are more edges than the 1 declared on line 1"),
        ("3 3\n1 2\n2 3", "--format contest", "line 1: 3 edges are declared"),
        ("1 2 3", "--format contest", "line 1: a contest graph begins"),
        ("4294967297 1\n1 2 1", "", "line 1: the count of vertices"),
        ("2 99999999999999999999\n1 2 1", "", "line 1: the count of edges"),
        ("a b 1\nb c 1\nc d", "", "line 3: \"c d\" has no cost"),
        ("a b\nb c\nc d 1", "", "line 3: \"c d 1\" has 3 fields"),
        ("a b 1\nb", "", "line 2: \"b\" does not name two vertices"),
        ("a b x\nb c 1", "", "line 1: the cost \"x\" is not a number"),
        ("a b 1\nb New York", "--unweighted", "line 2: the cost \"York\" is not a number"),
        ("a b 18446744073709551616", "", "line 1: the cost \"18446744073709551616\" is more than"),
        ("a,b,1\nb,c,0,5", "", "line 2: \"b,c,0,5\" has 4 fields"),
        ("a,b,1\nb,c,\"1,250\"", "", "line 2: the cost \"1,250\" may be thousands"),
        ("a;b;1.250\nb;c;0,5", "", "line 2: the cost \"1.250\" may be thousands"),
        ("a,b,1\nb,c,1\n\"c,d,1", "", "line 3: a quote opens"),
        ("from,to,year\na,b,1999", "", "line 1: the column \"year\" may hold the costs"),
        ("from,to,time,distance\na,b,1,2", "", "line 1: the column \"distance\" may hold the costs"),
        ("p sp 2 2\na 1 2 1", "", "line 1: 2 edges are declared"),
        ("p sp 2 1\ne 1 2 1", "", "line 2: \"e 1 2 1\" does not begin with `a`"),
        ("p max 2 1\na 1 2 1", "", "line 1: of the DIMACS problems"),
        ("a 1 2 1", "--format dimacs", "needs the line `p sp"),
        (&matrix("array real general\n2 2\n1\n2\n3"), "", "line 2: there are fewer numbers"),
        (&matrix("dense real general\n1 1\n1"), "", "line 1: a Matrix Market file begins"),
        ("from,to\na,b\n#N/A,d", "", "line 3: the vertex \"#N/A\" is a formula that failed"),
        ("from,to,oneway\na,b,T", "", "line 2: \"T\" under \"oneway\" is no known direction"),
        ("from,to,length,reverse_cost\na,b,1,-1", "", "line 1: the column \"reverse_cost\" goes only with"),
        ("from,to,km\na,b,1", "--cost-column miles", "there are only \"from\", \"to\", \"km\""),
        ("id,from,to\n1,1,2\nTotal,1,2", "", "line 3: \"Total,1,2\" is a row of totals"),
        ("id,city1,city2,miles\n1,a,b,4", "", "line 1: the column \"miles\" may hold the costs"),
        (",a,b,c\na,0,1,NA\nb,1,0,1\nc,1,1,0", "", "line 2: the cost \"NA\" is not a number"),
        ("<0,1>\n<1,2>", "", "has brackets"),
        ("a->b 3\nb->c 4", "", "has an arrow"),
        ("% bip unweighted\n1 1", "", "line 1: this KONECT graph is bipartite"),
        ("0 4 9\n4 0 2\n9 2 0", "", "line 1: \"0 4 9\" may be an edge or a row of a matrix"),
        ("[[0,1,1],[1,0,1],[1,1,0]]", "", "may be an edge or a row of a matrix"),
        ("0 4 9\n4 0\n9 2 0", "--format matrix", "line 2: \"4 0\" does not fit a matrix of 3 rows"),
        ("0 4 9\n4 0 2", "--format matrix", "3 columns, but only 2 rows"),
        ("edges = [(0, 1),\n(1, 2)]", "", "has brackets that span its fields"),
        ("1 -> 2\n2 -> 3", "", "line 1: \"1 -> 2\" has an arrow"),
        ("1: 2 3\n2: 1 3", "", "line 1: \"1: 2 3\" lists a vertex's neighbours"),
        ("a b {'weight': 1}\nb c {}", "", "line 2: this edge has no cost, but the first has"),
        ("[[1, 2],\n[2, 3, 1]]", "", "line 2: this edge has a cost in column 3"),
        ("[[1, 2],\n[2, 3", "", "line 2: this is not sound JSON"),
        (r#"{"towns": [1, 2], "roads": [[1, 2]]}"#, "--unweighted", "no known form of graph"),
        (
            r#"{"nodes": [{"id": "a"}], "links": [{"source": 0, "target": 0}]}"#,
            "",
            "meets \"0\", which is not",
        ),
        ("<graphml><graph>\n<edge source='a' target='b'/>", "", "is it cut off?"),
        ("<graphml><graph>\n<hyperedge/></graph></graphml>", "", "line 2: hyperedges"),
        ("<?xml version='1.0'?><gexf/>", "", "this is GEXF, which is not read; save it as GraphML"),
        ("graph [\n  directed 1\n]", "", "this is GML"),
        ("// roads\ndigraph G {\n  a -> b;\n}", "", "this is Graphviz's DOT"),
        ("*Vertices 2\n*Arcs\n1 2 2", "", "this is Pajek's format"),
        (&matrix("coordinate real general\n2 3 1\n1 2 1"), "", "line 2: a graph's matrix is square"),
        (&matrix("coordinate real skew-symmetric\n2 2 1\n2 1 1"), "", "line 1: a skew-symmetric matrix"),
        (&matrix("coordinate pattern general"), "", "line 1: the file ends before"),
        ("3 1\n1 2 1", "--to 4", "--to \"4\": there is no such vertex; they are numbered 1 to 3"),
        ("1 5 1", "--from 3", "--from \"3\": there is no such vertex"),
        ("Ayr Ely", "--to ely", "did you mean \"Ely\"?"),
    ] {
        let message = ask(text, arguments).expect_err(text).to_string();
        assert!(message.contains(complaint), "{text:?}: {message}");
    }
}

#[test]
fn reading_stops_at_the_memory_limit() {
    for prefix in ["", "town"] {
        let text: String = (0..100_000).map(|at| format!("{prefix}{at} {prefix}{} 1\n", at + 1)).collect();
        let ask = |memory| ask_with(&text, &["--to", &format!("{prefix}5")], Method::Bfs, memory);
        assert!(ask(1 << 20).unwrap_err().is_out_of_memory());
        assert_eq!(ask(16 << 20).unwrap().cost.as_deref(), Some("5"));
    }
}
