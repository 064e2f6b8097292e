//! Finds objects that are interchangeable, such as the tubes of water sort or the spare pegs of Hanoi.

mod candidates;
mod proof;

use self::proof::Prover;
use crate::effort::{Effort, Exhausted};
use crate::task::{Cell, Renaming, Task, Value, Values};

/// The most bits in the cells of one object, which are sorted as one number.
const LARGEST_BLOCK: u32 = 111;

/// Objects of which every permutation is a symmetry. It moves their blocks, and renames them in the pointers.
#[derive(Clone, Debug)]
pub struct Class {
    /// The cells of each object, in corresponding order. There may be none.
    pub blocks: Vec<Vec<Cell>>,
    /// The cells whose values may stand for objects.
    pub pointers: Vec<Cell>,
    /// The value that stands for each object.
    pub values: Vec<Value>,
}

/// Classes that can be brought into canonical order one by one, as none changes what another sorts by.
#[derive(Default)]
pub struct Symmetry {
    pub classes: Vec<Class>,
}

impl Symmetry {
    /// What can be proved within `effort`. Objects that never matter in the `reachable` values are left out.
    pub fn find(task: &Task, reachable: &[Values], effort: &mut Effort) -> Self {
        let (prover, mut classes, mut is_taken) =
            (Prover::new(task), Vec::<Class>::new(), vec![false; task.domains.len()]);
        for guess in candidates::candidates(task) {
            let bits = |&cell: &Cell| (task.domains[cell].end() - 1).checked_ilog2().map_or(0, |log| log + 1);
            if guess.blocks[0].iter().map(bits).sum::<u32>() > LARGEST_BLOCK
                || guess.pointers.iter().any(|&cell| is_taken[cell])
            {
                continue;
            }
            let matters = |object: usize| {
                guess.blocks[object].iter().any(|&cell| reachable[cell].len() > 1)
                    || guess.pointers.iter().any(|&cell| {
                        reachable[cell].len() > 1 && reachable[cell].contains(guess.values[object])
                    })
            };
            let is_free = |object: usize| guess.blocks[object].iter().all(|&cell| !is_taken[cell]);
            let objects =
                Vec::from_iter((0..guess.blocks.len()).filter(|&object| is_free(object) && matters(object)));
            let (mut groups, known) = (Vec::new(), classes.len());
            let outcome = guess.partition(&objects, &mut groups, &mut |cycle| {
                prover.is_symmetry(&guess.renaming(cycle, task.domains.len()), effort)
            });
            classes.extend(groups.iter().filter(|group| group.len() > 1).map(|group| guess.subclass(group)));
            for class in &classes[known..] {
                class.blocks.iter().flatten().chain(&class.pointers).for_each(|&cell| is_taken[cell] = true);
            }
            if outcome.is_err() {
                break;
            }
        }
        Self { classes }
    }

    /// Adds to `values` all their images.
    pub fn close(&self, values: &mut [Values]) {
        for Class { blocks, pointers, values: names } in &self.classes {
            for place in 0..blocks[0].len() {
                let union = blocks.iter().fold(Values::NONE, |union, block| union.or(&values[block[place]]));
                blocks.iter().for_each(|block| values[block[place]] = union.clone());
            }
            let names = Values::from_iter(names.iter().copied());
            for &cell in pointers {
                if values[cell].intersects(&names) {
                    values[cell] = values[cell].or(&names);
                }
            }
        }
    }

    /// How many symmetries there are, at most `u64::MAX`.
    pub fn order(&self) -> u64 {
        self.classes.iter().flat_map(|class| 1..=class.blocks.len() as u64).fold(1, u64::saturating_mul)
    }
}

impl Class {
    /// Sorts `objects` into `groups` of interchangeable ones. If it fails, the groups so far still hold.
    fn partition(
        &self,
        objects: &[usize],
        groups: &mut Vec<Vec<usize>>,
        is_symmetry: &mut dyn FnMut(&[usize]) -> Result<bool, Exhausted>,
    ) -> Result<(), Exhausted> {
        'objects: for (at, &object) in objects.iter().enumerate() {
            for group in &mut *groups {
                if !is_symmetry(&[group[0], object])? {
                    continue;
                }
                group.push(object);
                // A swap of neighbours and the whole cycle generate every permutation.
                let all = [&group[..], &objects[at + 1..]].concat();
                if group.len() == 2 && all.len() > 3 && is_symmetry(&all)? {
                    *group = all;
                    return Ok(());
                }
                continue 'objects;
            }
            groups.push(vec![object]);
        }
        Ok(())
    }

    /// The renaming that takes each object of `cycle` to the next.
    fn renaming(&self, cycle: &[usize], cells: usize) -> Renaming {
        let mut renaming = Renaming::identity(cells);
        renaming.names = (0..=self.values[self.values.len() - 1]).collect();
        self.pointers.iter().for_each(|&cell| renaming.renames[cell] = true);
        for (&from, &to) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            self.blocks[from]
                .iter()
                .zip(&self.blocks[to])
                .for_each(|(&cell, &place)| renaming.places[cell] = place);
            renaming.names[usize::from(self.values[from])] = self.values[to];
        }
        renaming
    }

    fn subclass(&self, objects: &[usize]) -> Self {
        Self {
            blocks: objects.iter().map(|&object| self.blocks[object].clone()).collect(),
            pointers: self.pointers.clone(),
            values: objects.iter().map(|&object| self.values[object]).collect(),
        }
    }
}
