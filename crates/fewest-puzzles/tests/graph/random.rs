//! Random graphs in every format, against Bellman-Ford.

use fastrand::Rng;
use fewest::Method;

use crate::ask_with;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Contest,
    Dimacs,
    Matrix,
    Numbered,
    Scattered,
    Named,
    Commas,
    Semicolons,
    Tabs,
}

use Style::*;

/// Costs are in thousandths.
struct Graph {
    size: usize,
    edges: Vec<(usize, usize, u128)>,
    directed: bool,
}

impl Graph {
    fn random(rng: &mut Rng) -> Self {
        let size = rng.usize(2..=if rng.clone().bool() { 10 } else { 150 });
        let scales =
            [(1, 1000), (9, 1000), (300, 1000), (1 << 31, 1000), (1 << 50, 1000), (999, 10), (1 << 62, 1)];
        // A change of scale part of the way through makes the reader convert what it has.
        let [early, late] = [(); 2].map(|()| scales[rng.usize(..scales.len())]);
        let count = rng.usize(1..3 * size);
        let edge = |index| {
            let (most, unit) = if index < count / 2 { early } else { late };
            (rng.usize(..size), rng.usize(..size), rng.u128(..=most) * unit)
        };
        Self { size, edges: (0..count).map(edge).collect(), directed: rng.bool() }
    }

    fn arcs(&self) -> impl Iterator<Item = (usize, usize, u128)> {
        let back = self.edges.iter().filter(|_| !self.directed).map(|&(from, to, cost)| (to, from, cost));
        self.edges.iter().copied().chain(back)
    }

    fn bellman_ford(&self, start: usize) -> Vec<Option<u128>> {
        let mut costs = vec![None; self.size];
        costs[start] = Some(0);
        for (from, to, cost) in (0..self.size).flat_map(|_| self.arcs()) {
            costs[to] = costs[from].map(|before| before + cost).into_iter().chain(costs[to]).min();
        }
        costs
    }

    fn text(&self, style: Style) -> String {
        let (size, count) = (self.size, self.edges.len());
        let head = match style {
            Contest => format!("{size} {count}\n"),
            Dimacs => format!("c random\np sp {size} {count}\n"),
            Matrix => format!("%%MatrixMarket matrix coordinate real general\n%\n{size} {size} {count}\n"),
            Numbered | Scattered | Named => "# random\n".into(),
            Commas => "Source,Target,Weight\n".into(),
            Semicolons => "cost;note;TO;FROM\r\n".into(),
            Tabs => String::new(),
        };
        let lines = self.edges.iter().map(|&(from, to, cost)| {
            let (from, to, cost) = (style.name(from), style.name(to), decimal(cost));
            match style {
                Dimacs => format!("a {from} {to} {cost}\n"),
                Commas => format!("\"{from}\",\"{to}\",{cost}\n"),
                Semicolons => format!("{};;{to};{from}\r\n", cost.replace('.', ",")),
                Tabs | Scattered => format!("{from}\t{to}\t{cost}\n"),
                _ => format!("{from} {to} {cost}\n"),
            }
        });
        head + &lines.collect::<String>()
    }
}

impl Style {
    fn name(self, vertex: usize) -> String {
        match self {
            Contest | Dimacs | Matrix => (vertex + 1).to_string(),
            Numbered | Semicolons => (3 * vertex).to_string(),
            Scattered => vertex.pow(5).to_string(),
            Named if vertex % 7 < 6 => vertex.to_string(),
            Named => format!("0{}", vertex - 1),
            Commas | Tabs => format!("Town {vertex}, Côte"),
        }
    }
}

fn decimal(thousandths: u128) -> String {
    format!("{}.{:03}", thousandths / 1000, thousandths % 1000)
        .trim_end_matches('0')
        .trim_end_matches('.')
        .into()
}

#[test]
fn every_format_and_method_agrees_with_bellman_ford() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let graph = Graph::random(&mut rng);
        let [(start, ..), (_, goal, _)] = [(); 2].map(|()| graph.edges[rng.usize(..graph.edges.len())]);
        let costs = graph.bellman_ford(start);
        for style in [Contest, Dimacs, Matrix, Numbered, Scattered, Named, Commas, Semicolons, Tabs] {
            let (text, from, to) = (graph.text(style), style.name(start), style.name(goal));
            let arguments =
                [if graph.directed { "--directed" } else { "--undirected" }, "--from", &from, "--to", &to];
            let ask = |arguments, method| {
                let reply = ask_with(&text, arguments, method, usize::MAX);
                let reply = reply.unwrap_or_else(|error| panic!("seed {seed}, {style:?}: {error}"));
                // By chance, a few edges look like a matrix, or the first like a header.
                let is_fair =
                    |warning: &String| warning.contains("--format matrix") || warning.contains("--no-header");
                assert!(reply.warnings.iter().all(is_fair), "seed {seed}, {style:?}: {:?}", reply.warnings);
                reply
            };

            let declared = [Contest, Dimacs, Matrix].contains(&style);
            let met =
                |&vertex: &usize| graph.edges.iter().any(|&(from, to, _)| from == vertex || to == vertex);
            let listed = (0..graph.size).filter(|vertex| declared || met(vertex));
            let distances = listed.map(|vertex| (style.name(vertex), costs[vertex].map(decimal))).collect();
            assert_eq!(ask(&arguments[..3], Method::Auto).distances, distances, "seed {seed}, {style:?}");

            for method in [Method::Bfs, Method::Bidirectional] {
                let reply = ask(&arguments, method);
                assert_eq!(reply.cost, costs[goal].map(decimal), "seed {seed}, {style:?}, {method}");
                let (end, paid) = reply.moves.iter().fold((start, 0), |(at, paid), name| {
                    let arcs = graph.arcs().filter(|&(from, to, _)| from == at && style.name(to) == *name);
                    let (_, to, cost) = arcs.min().expect("each move follows an edge");
                    (to, paid + cost)
                });
                assert_eq!((end, paid), costs[goal].map_or((start, 0), |cost| (goal, cost)));
            }
        }
    }
}

/// A weight takes 8, 32 or 128 bits, and a total 32, 64 or 128 by a bound: here the heaviest times 9 if directed, and 15 if not.
#[test]
fn costs_on_both_sides_of_each_width() {
    for limit in [1, 1 << 8, (1 << 32) / 15, (1 << 32) / 9, 1 << 32, (1 << 64) / 15, (1 << 64) / 9, 1 << 62] {
        for (units, unit) in (limit - 1..=limit + 1).flat_map(|units| [(units, 1), (units, 1000)]) {
            for (directed, method) in [false, true]
                .into_iter()
                .flat_map(|directed| [(directed, Method::Bfs), (directed, Method::Bidirectional)])
            {
                let graph = Graph {
                    size: 4,
                    edges: (0..3).map(|from| (from, from + 1, units * unit)).collect(),
                    directed,
                };
                let arguments = [if directed { "--directed" } else { "--undirected" }, "--to", "4"];
                let reply = ask_with(&graph.text(Contest), &arguments, method, usize::MAX).unwrap();
                assert_eq!(
                    reply.cost,
                    graph.bellman_ford(0)[3].map(decimal),
                    "{units} {unit} {directed} {method}"
                );
            }
        }
    }
}
