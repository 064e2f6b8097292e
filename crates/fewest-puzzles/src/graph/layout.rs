//! Where to draw the vertices of a small graph.

use std::f64::consts::TAU;

pub type Point = [f64; 2];

const ROUNDS: usize = 300;
/// Restarts from different initial positions, to escape local minima.
const TRIES: usize = 6;

/// Places `count` vertices so that the distance between any two is near the number of `edges` between them.
/// The drawing lies along the x axis, with vertex 0 on the left.
pub fn arrange(count: usize, edges: &[(usize, usize)]) -> Vec<Point> {
    let hops = hops(count, edges);
    let tries = (0..TRIES).map(|attempt| majorise(ring(count, attempt), &hops));
    let (_, points) = tries.min_by(|one, other| one.0.total_cmp(&other.0)).expect("there is a try");
    align_horizontally(points)
}

/// All-pairs distances in edges, by Floyd-Warshall. Separate components get a small finite distance.
fn hops(count: usize, edges: &[(usize, usize)]) -> Vec<Vec<f64>> {
    let mut hops = vec![vec![f64::INFINITY; count]; count];
    for &(one, other) in edges {
        (hops[one][other], hops[other][one]) = (1.0, 1.0);
    }
    for via in 0..count {
        for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
            hops[from][to] = hops[from][to].min(hops[from][via] + hops[via][to]);
        }
    }
    let apart = (count as f64).sqrt();
    hops.iter_mut().flatten().filter(|hops| hops.is_infinite()).for_each(|hops| *hops = apart);
    hops
}

fn ring(count: usize, attempt: usize) -> Vec<Point> {
    // An irrational fraction of a turn, so that no two vertices coincide.
    let turn = TAU * ((attempt + 1) as f64 * 0.618_034).fract();
    (0..count).map(|vertex| (vertex as f64 * turn).sin_cos().into()).collect()
}

/// Stress majorisation, one vertex at a time. Also returns the remaining stress.
fn majorise(mut points: Vec<Point>, hops: &[Vec<f64>]) -> (f64, Vec<Point>) {
    let mut stress = 0.0;
    for _ in 0..ROUNDS {
        stress = 0.0;
        for vertex in 0..points.len() {
            let (here, mut sum, mut weights) = (points[vertex], [0.0; 2], 0.0);
            for (other, there) in points.iter().enumerate().filter(|&(other, _)| other != vertex) {
                let (wanted, gap) = (hops[vertex][other], distance(here, *there).max(1e-6));
                let weight = wanted.powi(-2);
                sum = [0, 1].map(|i| sum[i] + weight * (there[i] + (here[i] - there[i]) * wanted / gap));
                weights += weight;
                stress += weight * (gap - wanted).powi(2);
            }
            if weights > 0.0 {
                points[vertex] = sum.map(|sum| sum / weights);
            }
        }
    }
    (stress, points)
}

/// Rotates the points about their centroid until their principal axis is horizontal.
fn align_horizontally(points: Vec<Point>) -> Vec<Point> {
    let middle = [0, 1].map(|i| points.iter().map(|point| point[i]).sum::<f64>() / points.len() as f64);
    let points = Vec::from_iter(points.iter().map(|[x, y]| [x - middle[0], y - middle[1]]));
    let sum = |term: fn(&Point) -> f64| points.iter().map(term).sum::<f64>();
    let (sin, cos) = (sum(|[x, y]| 2.0 * x * y).atan2(sum(|[x, y]| x * x - y * y)) / 2.0).sin_cos();
    let turned = |&[x, y]: &Point| [x * cos + y * sin, y * cos - x * sin];
    let side = if turned(&points[0])[0] > 0.0 { -1.0 } else { 1.0 };
    points.iter().map(|point| turned(point).map(|along| along * side)).collect()
}

/// Moves apart the centres of overlapping labels, which are one unit tall and have these `widths`.
pub fn part(mut points: Vec<Point>, widths: &[f64]) -> Vec<Point> {
    let pairs = (0..points.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    for (one, other) in (0..ROUNDS).flat_map(|_| pairs.clone()) {
        let room = [(widths[one] + widths[other]) / 2.0 + 0.5, 1.6];
        let offset = [0, 1].map(|axis| points[one][axis] - points[other][axis]);
        let overlap = [0, 1].map(|axis| room[axis] - offset[axis].abs());
        let axis = usize::from(overlap[1] < overlap[0]);
        let nudge = overlap[axis].max(0.0) / 2.0 * offset[axis].signum();
        points[one][axis] += nudge;
        points[other][axis] -= nudge;
    }
    points
}

pub fn distance(one: Point, other: Point) -> f64 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}

#[test]
fn a_path_is_drawn_straight_from_the_left() {
    let points = arrange(4, &[(0, 1), (1, 2), (2, 3)]);
    for (point, x) in points.into_iter().zip([-1.5, -0.5, 0.5, 1.5]) {
        assert!(distance(point, [x, 0.0]) < 0.1, "{point:?}");
    }
}
