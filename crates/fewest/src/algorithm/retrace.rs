//! Paths without parents: from the depths of keys mod 3, or from the layers, in memory or anywhere else.

use super::paths::PathEnumerator;
use crate::error::Abort;
use crate::kernel::{ChunkSize, Kernel};
use crate::limits::{Budget, Buffer, Monitor};
use crate::store::{LayerLog, Sink, mark, mark_before, sorted_keys};

/// The first of a state's neighbours that is one move nearer to where the marks were counted from.
pub fn nearer_neighbour(
    neighbours: &[Option<u64>],
    own_mark: u8,
    mark_of: &mut dyn FnMut(u64) -> Result<u8, Abort>,
) -> Result<Option<u64>, Abort> {
    for &key in neighbours.iter().flatten() {
        if mark_of(key)? == mark_before(own_mark) {
            return Ok(Some(key));
        }
    }
    Ok(None)
}

/// The keys from a start to `end`, which lies `depth` moves away, by the [`mark`] of each key.
pub fn by_marks(
    kernel: &mut dyn Kernel,
    end: u64,
    depth: usize,
    mark_of: &dyn Fn(u64) -> u8,
    monitor: &mut Monitor,
) -> Result<Buffer<u64>, Abort> {
    let (mut path, mut neighbours) = (Buffer::zeroed(&monitor.budget, depth as u64 + 1)?, Vec::new());
    path[depth] = end;
    for depth in (1..=depth).rev() {
        monitor.tick(1)?;
        kernel.neighbours(path[depth], &mut neighbours)?;
        let parent = nearer_neighbour(&neighbours, mark(depth), &mut |key| Ok(mark_of(key)))?;
        path[depth - 1] = parent.ok_or(Abort::RETRACE)?;
    }
    Ok(path)
}

/// The finished layers of a search. In a cluster, each process has a part of them.
pub trait History {
    /// Shows this process's keys of a layer.
    fn scan(&self, depth: usize, each: &mut Sink<'_>) -> Result<(), Abort>;

    /// The same, but it may leave out keys that are not parents of `child`.
    fn scan_parents(&self, depth: usize, _child: &[u64], each: &mut Sink<'_>) -> Result<(), Abort> {
        self.scan(depth, each)
    }

    /// Those of the sorted `keys` that this process has in a layer. None lies in an earlier one, or over two
    /// deeper.
    fn among(
        &self,
        depth: usize,
        keys: &[u64],
        width: usize,
        monitor: &mut Monitor,
    ) -> Result<Buffer<u64>, Abort> {
        let mut found = Buffer::new(&monitor.budget);
        self.scan(depth, &mut |layer| {
            let mut wanted = layer.chunks_exact(width).filter(|key| sorted_keys::contains(keys, key));
            wanted.try_for_each(|key| found.extend_from_slice(key))?;
            monitor.tick(layer.len()).map(|()| true)
        })?;
        Ok(found)
    }

    /// The key of a layer that is known to have just one.
    fn only_key(&self, _depth: usize) -> Option<&[u64]> {
        None
    }

    /// What all processes found together.
    fn gather(&mut self, found: Result<Buffer<u64>, Abort>) -> Result<Buffer<u64>, Abort> {
        found
    }
}

impl History for &LayerLog {
    fn scan(&self, depth: usize, each: &mut Sink<'_>) -> Result<(), Abort> {
        self.layer(depth).scan(each)
    }

    fn scan_parents(&self, depth: usize, child: &[u64], each: &mut Sink<'_>) -> Result<(), Abort> {
        self.layer(depth).scan_from(self.first_parent_place(depth, child[0]), each)
    }

    fn only_key(&self, depth: usize) -> Option<&[u64]> {
        let layer = self.layer(depth);
        (!layer.dense && layer.words.len() == 1).then_some(layer.words)
    }
}

/// What all processes found together, sorted.
pub fn gather_sorted(
    history: &mut dyn History,
    found: Result<Buffer<u64>, Abort>,
    width: usize,
) -> Result<Buffer<u64>, Abort> {
    let mut found = history.gather(found)?;
    sorted_keys::sort(&mut found, width).map(|()| found)
}

/// The first goal that `scan` shows, or no key.
pub fn first_goal(
    kernel: &mut dyn Kernel,
    scan: &dyn Fn(&mut Sink<'_>) -> Result<(), Abort>,
    monitor: &mut Monitor,
) -> Result<Buffer<u64>, Abort> {
    let mut goal = Buffer::new(&monitor.budget);
    scan(&mut |mut keys| {
        while goal.is_empty() && !keys.is_empty() {
            let tested;
            (tested, keys) = keys.split_at(keys.len().min(monitor.stride() * kernel.width()));
            monitor.tick(tested.len())?;
            goal.extend_from_slice(kernel.first_goal(tested)?.unwrap_or_default())?;
        }
        Ok(goal.is_empty())
    })?;
    Ok(goal)
}

/// The keys from a start to `end`, which lies `depth` moves away, by one parent of each.
///
/// With `by_neighbours`, moves can be undone, and a key's neighbours are looked up in the layer before it.
/// Otherwise that layer's moves are made once more, up to the first parent.
pub fn any_path(
    kernel: &mut dyn Kernel,
    history: &mut dyn History,
    (end, depth): (&[u64], usize),
    by_neighbours: bool,
    monitor: &mut Monitor,
) -> Result<Buffer<u64>, Abort> {
    let (width, mut tracer) = (end.len(), Tracer::new(kernel, &monitor.budget));
    let mut path = Buffer::zeroed(&monitor.budget, (depth as u64 + 1) * width as u64)?;
    path[depth * width..].copy_from_slice(end);
    for depth in (0..depth).rev() {
        let (parent, child) = path[depth * width..][..2 * width].split_at_mut(width);
        if let Some(only) = history.only_key(depth) {
            parent.copy_from_slice(only);
            continue;
        }
        let found = if by_neighbours {
            tracer.sorted_successors(child).and_then(|keys| history.among(depth, keys, width, monitor))
        } else {
            tracer.parents(history, depth, Target::Keys(child), false, monitor)
        };
        parent.copy_from_slice(gather_sorted(history, found, width)?.get(..width).ok_or(Abort::RETRACE)?);
    }
    Ok(path)
}

/// The first path, in the order of the starts and then of the moves, to any goal at `depth`.
///
/// Going back, it keeps of each layer the keys that lead on to a goal. It then takes the first path among them.
pub fn first_path(
    kernel: &mut dyn Kernel,
    history: &mut dyn History,
    starts: &[u64],
    depth: usize,
    monitor: &mut Monitor,
) -> Result<Buffer<u64>, Abort> {
    let (width, mut tracer) = (kernel.width(), Tracer::new(kernel, &monitor.budget));
    let mut kept = LayerLog::new(&monitor.budget);
    for to_go in 0..depth {
        let depth = depth - to_go - 1;
        if let Some(only) = history.only_key(depth) {
            kept.push_list(only)?;
            continue;
        }
        let found = tracer.parents(history, depth, Target::at(&kept, to_go), true, monitor);
        kept.push_list(&gather_sorted(history, found, width)?)?;
    }

    let mut path = Buffer::new(&monitor.budget);
    path.reserve((depth + 1) * width)?;
    tracer.successors.clear();
    tracer.successors.extend_from_slice(starts)?;
    tracer.select(Target::at(&kept, depth))?;
    PathEnumerator::default().walk(tracer.selected.clone(), |place, options| {
        path.extend_from_slice(&tracer.successors[place * width..][..width])?;
        if let Some(to_go) = depth.checked_sub(path.len() / width) {
            monitor.tick(1)?;
            tracer.step(&path[path.len() - width..], Target::at(&kept, to_go))?;
            options.extend(&tracer.selected);
        }
        Ok::<_, Abort>(())
    })?;
    if path.len() == (depth + 1) * width { Ok(path) } else { Err(Abort::RETRACE) }
}

/// Where a move must lead.
#[derive(Clone, Copy)]
enum Target<'a> {
    Goals,
    /// These are sorted.
    Keys(&'a [u64]),
}

impl<'a> Target<'a> {
    /// The states `to_go` moves from a goal. Layer i of `kept` has those i + 1 moves from one.
    fn at(kept: &'a LayerLog, to_go: usize) -> Self {
        to_go.checked_sub(1).map_or(Self::Goals, |index| Self::Keys(kept.layer(index).words))
    }
}

/// Makes the moves of finished layers once more.
struct Tracer<'k> {
    kernel: &'k mut dyn Kernel,
    chunk: ChunkSize,
    successors: Buffer<u64>,
    /// The places of the successors that are in the target.
    selected: Vec<usize>,
}

impl<'k> Tracer<'k> {
    fn new(kernel: &'k mut dyn Kernel, budget: &Budget) -> Self {
        Self { kernel, chunk: ChunkSize::FIRST, successors: Buffer::new(budget), selected: Vec::new() }
    }

    fn sorted_successors(&mut self, key: &[u64]) -> Result<&[u64], Abort> {
        self.successors.clear();
        self.kernel.successors(key, &mut self.successors)?;
        sorted_keys::sort(&mut self.successors, key.len())?;
        Ok(&self.successors)
    }

    /// Fills `successors` and `selected`. After a failure they hold what came before it.
    fn expand(&mut self, keys: &[u64], target: Target) -> Result<(), Abort> {
        self.successors.clear();
        let expanded = self.kernel.successors(keys, &mut self.successors);
        self.chunk.adapt(self.kernel.ends());
        self.select(target).and(expanded)
    }

    /// Like [`expand`](Self::expand), for a key that is known to have a move into `target`.
    fn step(&mut self, key: &[u64], target: Target) -> Result<(), Abort> {
        match target {
            Target::Keys(only) if only.len() == key.len() => {
                self.successors.clear();
                self.successors.extend_from_slice(only).and_then(|()| self.select(target))
            }
            _ => self.expand(key, target),
        }
    }

    fn select(&mut self, target: Target) -> Result<(), Abort> {
        self.selected.clear();
        match target {
            Target::Goals => self.kernel.find_goals(&self.successors, &mut |place| {
                self.selected.push(place);
                true
            })?,
            Target::Keys(keys) => {
                let successors = self.successors.chunks_exact(self.kernel.width()).enumerate();
                let selected = successors.filter(|(_, key)| sorted_keys::contains(keys, key));
                self.selected.extend(selected.map(|(place, _)| place));
            }
        }
        Ok(())
    }

    /// The keys of a layer that have a move into `target`: `all` of them, or the first.
    fn parents(
        &mut self,
        history: &dyn History,
        depth: usize,
        target: Target,
        all: bool,
        monitor: &mut Monitor,
    ) -> Result<Buffer<u64>, Abort> {
        let (width, mut found) = (self.kernel.width(), Buffer::new(&monitor.budget));
        let each: &mut Sink = &mut |mut layer| {
            while !layer.is_empty() {
                let keys;
                (keys, layer) =
                    layer.split_at(layer.len().min(self.chunk.get().min(monitor.stride()) * width));
                let expanded = self.expand(keys, target);
                let (ends, mut parent, mut last) = (self.kernel.ends(), 0, None);
                for &place in &self.selected {
                    parent += ends[parent..].iter().take_while(|&&end| end <= place).count();
                    if last.replace(parent) != Some(parent) {
                        found.extend_from_slice(&keys[parent * width..][..width])?;
                    }
                    if !all {
                        return Ok(false);
                    }
                }
                expanded.and_then(|()| monitor.tick(keys.len()))?;
            }
            Ok(true)
        };
        match target {
            Target::Keys(child) if child.len() == width => history.scan_parents(depth, child, each),
            _ => history.scan(depth, each),
        }?;
        Ok(found)
    }
}
