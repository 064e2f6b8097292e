//! A small graph with its route marked. Of a large one, only the route and what lies beside it.

use std::collections::BTreeMap;

use fewest_puzzle::look::{COLUMNS_PER_UNIT, Ink, Look, Piece, Presentation, Question, Shape, text_width};

use super::decimal::write_scaled;
use super::layout::{self, Point};
use super::network::Network;

const MAX_VERTICES: usize = 40;
/// With more edges than this, only those on the route have their costs written.
const MAX_PRICED: usize = 30;
const LONGEST_NAME: usize = 24;
/// The least length of an edge, and the length it needs besides its cost label and an average name.
const SHORTEST_SPAN: f64 = 4.5;
const EDGE_ROOM: f64 = 1.5;

/// The part of a graph that is drawn. Its vertices are known by their places in the list.
struct Drawing {
    vertices: Vec<u32>,
    /// The least weight from each tail to each head. Without directions, the tail is the lesser.
    edges: BTreeMap<(usize, usize), u128>,
    is_directed: bool,
    places: u32,
}

pub fn question(network: &Network) -> Question {
    let (kind, start) =
        (if network.directed { "A directed" } else { "An undirected" }, name(network, network.start));
    let goal = match network.goal {
        Some(goal) => format!("Find the cheapest route to {}.", name(network, goal)),
        None => "Find the least cost to each vertex.".into(),
    };
    Question::new(format!("{kind} graph, from {start}."), goal)
}

/// `None` if the route is too long to draw. Without a goal, `cost_to` gives each vertex's least cost.
pub fn look<'a>(
    network: &Network,
    route: &[u32],
    cost_to: &dyn Fn(u32) -> Option<u128>,
) -> Option<Look<'a, u32>> {
    let drawing = Drawing::around(network, route)?;
    let costs = Vec::from_iter(drawing.vertices.iter().map(|&vertex| cost_to(vertex)));
    let names = drawing.vertices.iter().zip(&costs).map(|(&vertex, cost)| {
        let name = name(network, vertex);
        cost.map_or(name.clone(), |cost| format!("{name}: {}", drawing.decimal(cost)))
    });
    let mut tiles = drawing.tiles(names.collect());
    for (tile, vertex) in tiles.iter_mut().zip(&drawing.vertices) {
        if network.goal == Some(*vertex) {
            (tile.ink, tile.meaning) = (Ink::Good, "goal".into());
        } else if route.contains(vertex) {
            (tile.ink, tile.meaning) = (Ink::Gold, "on the route".into());
        }
    }
    let mut fixtures = drawing.lines(&tiles, |tail, head, weight| match (costs[tail], costs[head]) {
        (Some(before), Some(after)) => before.checked_add(weight) == Some(after),
        _ => route.array_windows().any(|step| *step == [tail, head].map(|end| drawing.vertices[end])),
    });
    fixtures.extend(tiles.iter().cloned());
    if network.vertices.all().nth(tiles.len()).is_some() {
        let bottom = tiles.iter().fold(0.0, |bottom, tile| tile.corner[1].max(bottom));
        let note = format!("Only {} of the vertices are drawn", tiles.len());
        fixtures.push(Piece::text([0.0, bottom + 2.0], Ink::Faint, note));
    }
    let look = Look::new(move |vertex, scene| {
        if let Some(place) = drawing.place(*vertex) {
            scene.add(Piece { ink: Ink::Route, ..tiles[place].clone().meaning("walker") });
        }
    });
    Some(look.with(fixtures).presented_as(Presentation::Route))
}

fn name(network: &Network, vertex: u32) -> String {
    let mut name = network.vertices.name(vertex);
    if let Some((cut, _)) = name.char_indices().nth(LONGEST_NAME) {
        name.replace_range(cut.., "…");
    }
    name
}

impl Drawing {
    fn around(network: &Network, route: &[u32]) -> Option<Self> {
        let mut vertices = Vec::new();
        let admit = |vertices: &mut Vec<u32>, vertex| {
            if vertices.len() < MAX_VERTICES && !vertices.contains(&vertex) {
                vertices.push(vertex);
            }
        };
        // A graph that is drawn whole is laid out the same way for every route.
        if network.vertices.all().nth(MAX_VERTICES).is_none() {
            admit(&mut vertices, network.start);
            network.vertices.all().for_each(|vertex| admit(&mut vertices, vertex));
        }
        for &vertex in route {
            admit(&mut vertices, vertex);
            vertices.contains(&vertex).then_some(())?;
        }
        network.goal.into_iter().for_each(|goal| admit(&mut vertices, goal));
        for place in 0..MAX_VERTICES {
            let Some(&tail) = vertices.get(place) else { break };
            network.forward.for_each_arc(tail, |head, _| admit(&mut vertices, head));
        }
        let mut drawing =
            Self { vertices, edges: BTreeMap::new(), is_directed: network.directed, places: network.places };
        for tail in 0..drawing.vertices.len() {
            network.forward.for_each_arc(drawing.vertices[tail], |head, weight| {
                let is_drawn = |&head: &usize| tail < head || (tail > head && network.directed);
                if let Some(head) = drawing.place(head).filter(is_drawn) {
                    let least = drawing.edges.entry((tail, head)).or_insert(weight);
                    *least = weight.min(*least);
                }
            });
        }
        Some(drawing)
    }

    fn place(&self, vertex: u32) -> Option<usize> {
        self.vertices.iter().position(|&other| other == vertex)
    }

    fn decimal(&self, weight: u128) -> String {
        let mut text = String::new();
        write_scaled(weight, self.places, &mut text).expect("a string takes any text");
        text
    }

    /// A tile for each vertex.
    fn tiles(&self, names: Vec<String>) -> Vec<Piece> {
        let points = layout::arrange(names.len(), &Vec::from_iter(self.edges.keys().copied()));
        let widths = Vec::from_iter(names.iter().map(|name| text_width(name) + 2.0 / COLUMNS_PER_UNIT));
        let widest_cost =
            self.edges.values().map(|&weight| text_width(&self.decimal(weight))).fold(0.0, f64::max);
        let span =
            SHORTEST_SPAN.max(EDGE_ROOM + widest_cost + widths.iter().sum::<f64>() / widths.len() as f64);
        let centres =
            layout::part(points.iter().map(|point| point.map(|along| along * span)).collect(), &widths);
        let corners =
            Vec::from_iter(centres.iter().zip(&widths).map(|([x, y], width)| [x - width / 2.0, *y]));
        let origin =
            [0, 1].map(|axis| corners.iter().fold(f64::MAX, |least, corner| least.min(corner[axis])));
        let tile = |((name, corner), width): ((String, &Point), f64)| {
            let corner = [corner[0] - origin[0], (corner[1] - origin[1]).round()];
            Piece::new(Shape::Tile, Ink::Blank, corner, [width, 1.0]).saying(name).meaning("vertex")
        };
        names.into_iter().zip(&corners).zip(widths).map(tile).collect()
    }

    /// A line for each edge, with those that `is_taken(tail, head, weight)` picks on top.
    fn lines(&self, tiles: &[Piece], is_taken: impl Fn(usize, usize, u128) -> bool) -> Vec<Piece> {
        let is_weighted = self.places > 0 || self.edges.values().any(|&weight| weight != 1);
        let mut lines = Vec::from_iter(self.edges.iter().map(|(&(tail, head), &weight)| {
            let is_marked =
                is_taken(tail, head, weight) || (!self.is_directed && is_taken(head, tail, weight));
            let [mut from, mut to] =
                [border_point(&tiles[tail], &tiles[head]), border_point(&tiles[head], &tiles[tail])];
            if self.edges.contains_key(&(head, tail)) {
                // The two ways pass side by side.
                let length = layout::distance(from, to).max(1.0);
                let aside = [from[1] - to[1], to[0] - from[0]].map(|along| along * 0.3 / length);
                [from, to] = [from, to].map(|[x, y]| [x + aside[0], y + aside[1]]);
            }
            let shape = if self.is_directed { Shape::OneWayLine } else { Shape::Line };
            let (ink, meaning) = if is_marked { (Ink::Route, "edge taken") } else { (Ink::Faint, "edge") };
            let line = Piece::new(shape, ink, from, [to[0] - from[0], to[1] - from[1]]).meaning(meaning);
            let is_priced = is_weighted && (is_marked || self.edges.len() <= MAX_PRICED);
            if is_priced { line.saying(self.decimal(weight)) } else { line }
        }));
        lines.sort_by_key(|line| line.ink == Ink::Route);
        lines
    }
}

/// Where the line from the middle of `tile` toward `other` leaves it.
fn border_point(tile: &Piece, other: &Piece) -> Point {
    let (from, to) = (tile.centre(), other.centre());
    let share = |axis: usize| tile.size[axis] / 2.0 / (to[axis] - from[axis]).abs();
    let share = share(0).min(share(1)).min(0.5);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}
