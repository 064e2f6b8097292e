//! A contest graph by `pathfinding`'s Dijkstra, on adjacency arrays.

use std::path::Path;

use anyhow::{Context, Result};
use pathfinding::prelude::dijkstra;

use crate::answer::print_solution;

/// Prints the cheapest way from the first vertex to the last.
pub fn graph(file: &Path) -> Result<()> {
    let (vertices, cost) = solve(file)?;
    print_route(&vertices, cost)
}

pub fn print_route(vertices: &[u32], cost: u32) -> Result<()> {
    print_solution(cost, &vertices[1..], |&vertex, name| {
        name.extend_from_slice(itoa::Buffer::new().format(vertex).as_bytes());
    })
}

pub fn solve(file: &Path) -> Result<(Vec<u32>, u32)> {
    let graph = Adjacency::read(file)?;
    dijkstra(&1, |&vertex| graph.leaving(vertex), |&vertex| vertex == graph.last).context("no way through")
}

/// An undirected graph whose vertices are numbered from 1.
pub struct Adjacency {
    pub last: u32,
    bounds: Vec<u32>,
    arcs: Vec<(u32, u32)>,
}

impl Adjacency {
    pub fn read(file: &Path) -> Result<Self> {
        let (last, edges) = parse(&std::fs::read(file)?).context("the file is cut short")?;
        let mut bounds = vec![0u32; last as usize + 2];
        for &[from, to, _] in &edges {
            bounds[from as usize] += 1;
            bounds[to as usize] += 1;
        }
        for vertex in 1..bounds.len() {
            bounds[vertex] += bounds[vertex - 1];
        }
        let mut arcs = vec![(0, 0); 2 * edges.len()];
        for [from, to, cost] in edges {
            for (tail, head) in [(from, to), (to, from)] {
                bounds[tail as usize] -= 1;
                arcs[bounds[tail as usize] as usize] = (head, cost);
            }
        }
        Ok(Self { last, bounds, arcs })
    }

    /// The end and the cost of each edge from a vertex.
    #[inline]
    pub fn leaving(&self, vertex: u32) -> impl Iterator<Item = (u32, u32)> {
        self.arcs[self.bounds[vertex as usize] as usize..self.bounds[vertex as usize + 1] as usize]
            .iter()
            .copied()
    }
}

/// Trusts the file to be numbers with one byte between them, and checks nothing.
fn parse(text: &[u8]) -> Option<(u32, Vec<[u32; 3]>)> {
    let mut bytes = text.iter();
    let mut number = || {
        let first = u32::from(bytes.next()? - b'0');
        let rest = bytes.by_ref().take_while(|byte| byte.is_ascii_digit());
        Some(rest.fold(first, |number, &byte| number * 10 + u32::from(byte - b'0')))
    };
    let (last, count) = (number()?, number()?);
    let mut edges = Vec::with_capacity(count as usize);
    for _ in 0..count {
        edges.push([number()?, number()?, number()?]);
    }
    Some((last, edges))
}
