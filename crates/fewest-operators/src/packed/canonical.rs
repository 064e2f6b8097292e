//! The canonical form of a state: one and the same for all its images under a [`Symmetry`].
//!
//! The objects of each class are sorted by the contents of their cells, and then by the first pointer to them.
//! Objects that tie have equal cells and no pointer, so their order makes no difference.

use smallvec::SmallVec;

use super::layout::Layout;
use crate::analysis::{Class, Symmetry};

pub struct Canonical {
    classes: Vec<Sorter>,
}

struct Sorter {
    objects: Vec<Object>,
    pointers: Vec<Pointers>,
    /// The one run of each object, if they are few and there are no pointers. Sorting those is far quicker.
    runs: Option<Vec<Run>>,
}

struct Object {
    runs: Vec<Run>,
    value: u64,
}

/// Adjacent bits of an object's cells, and their place in its key.
#[derive(Clone, Copy)]
struct Run {
    word: usize,
    shift: u32,
    mask: u64,
    place: u32,
}

/// Pointers of one width in one word, which are all compared at once.
struct Pointers {
    word: usize,
    /// The width, less one.
    top: u32,
    /// The lowest bit of each.
    ones: u64,
}

/// A key ends in the place of the first pointer, and then the object's number.
const OBJECT_BITS: u32 = 6;
const POINTER_BITS: u32 = 11;
const FEW_OBJECTS: usize = 16;

impl Canonical {
    /// `None` if there is no symmetry.
    pub fn new(symmetry: &Symmetry, layout: &Layout) -> Option<Self> {
        let classes = Vec::from_iter(symmetry.classes.iter().map(|class| Sorter::new(class, layout)));
        (!classes.is_empty()).then_some(Self { classes })
    }

    #[inline(always)]
    pub fn of<const W: usize>(&self, mut words: [u64; W]) -> [u64; W] {
        for class in &self.classes {
            words = class.runs.as_ref().map_or_else(|| class.sort(&words), |runs| sort_runs(runs, words));
        }
        words
    }
}

impl Sorter {
    fn new(class: &Class, layout: &Layout) -> Self {
        let object = |(block, &value): (&Vec<usize>, &u16)| {
            let (mut runs, mut place) = (Vec::<Run>::new(), OBJECT_BITS + POINTER_BITS);
            for field in block.iter().map(|&cell| layout.fields[cell]).filter(|field| field.mask != 0) {
                let (word, shift) = (usize::from(field.word), u32::from(field.shift));
                match runs.last_mut() {
                    Some(run) if (run.word, run.shift + run.mask.count_ones()) == (word, shift) => {
                        run.mask |= field.bits() >> run.shift
                    }
                    _ => runs.push(Run { word, shift, mask: field.mask.into(), place }),
                }
                place += field.width();
            }
            Object { runs, value: value.into() }
        };
        let mut pointers = Vec::<Pointers>::new();
        // A pointer that is too narrow for one of the objects can hold none of them.
        let can_point = |field: &super::Field| class.values.iter().all(|&value| value <= field.mask);
        for field in class.pointers.iter().map(|&cell| layout.fields[cell]).filter(can_point) {
            let (word, top) = (usize::from(field.word), field.width() - 1);
            match pointers.last_mut() {
                Some(group) if (group.word, group.top) == (word, top) => group.ones |= field.place(1),
                _ => pointers.push(Pointers { word, top, ones: field.place(1) }),
            }
        }
        let objects = Vec::from_iter(class.blocks.iter().zip(&class.values).map(object));
        let is_simple = pointers.is_empty()
            && objects.len() <= FEW_OBJECTS
            && objects.iter().all(|object| object.runs.len() == 1);
        let runs = is_simple.then(|| objects.iter().map(|object| object.runs[0]).collect());
        Self { objects, pointers, runs }
    }

    #[inline(always)]
    fn sort<const W: usize>(&self, words: &[u64; W]) -> [u64; W] {
        let mut keys = SmallVec::<[u128; 16]>::new();
        for (number, object) in self.objects.iter().enumerate() {
            let cells = object.runs.iter().fold(0, |key, run| {
                key | u128::from(words[run.word % W] >> run.shift & run.mask) << run.place
            });

            let first = self.pointers.iter().rev().fold((1 << POINTER_BITS) - 1, |later, group| {
                let hits = group.equal(words, object.value);
                if hits == 0 { later } else { 64 * group.word as u32 + hits.trailing_zeros() }
            });
            keys.push(cells | u128::from(first << OBJECT_BITS | number as u32));
        }
        let mut sorted = *words;
        for (object, &key) in self.objects.iter().zip(&keys) {
            let target = &self.objects[keys.iter().map(|&other| usize::from(other < key)).sum::<usize>()];
            for run in &target.runs {
                let word = &mut sorted[run.word % W];
                *word =
                    *word & !(run.mask << run.shift) | ((key >> run.place) as u64 & run.mask) << run.shift;
            }
            for group in &self.pointers {
                sorted[group.word % W] ^= group.equal(words, object.value) * (object.value ^ target.value);
            }
        }
        sorted
    }
}

#[inline(always)]
fn sort_runs<const W: usize>(runs: &[Run], words: [u64; W]) -> [u64; W] {
    // With a constant length, the loops unroll and the keys stay in registers.
    match runs.len() {
        2 => sort_into(&runs[..2], &mut [0; 2], words),
        3 => sort_into(&runs[..3], &mut [0; 3], words),
        4 => sort_into(&runs[..4], &mut [0; 4], words),
        _ => sort_into(runs, &mut [0; FEW_OBJECTS], words),
    }
}

/// Insertion sort without branches.
#[inline(always)]
fn sort_into<const W: usize>(runs: &[Run], keys: &mut [u64], mut words: [u64; W]) -> [u64; W] {
    for (count, run) in runs.iter().enumerate() {
        let mut key = words[run.word % W] >> run.shift & run.mask;
        for earlier in &mut keys[..count] {
            (*earlier, key) = (key.min(*earlier), key.max(*earlier));
        }
        keys[count] = key;
    }
    for (run, key) in runs.iter().zip(&*keys) {
        let word = &mut words[run.word % W];
        *word = *word & !(run.mask << run.shift) | key << run.shift;
    }
    words
}

impl Pointers {
    /// The lowest bit of each pointer that holds `value`.
    #[inline(always)]
    fn equal<const W: usize>(&self, words: &[u64; W], value: u64) -> u64 {
        let (difference, high) = (words[self.word % W] ^ (self.ones * value), self.ones << self.top);
        let low = high - self.ones;
        (!(((difference & low) + low) | difference) & high) >> self.top
    }
}

#[test]
fn every_image_of_a_state_has_one_form_which_is_among_them() {
    use crate::task::Values;
    let mut rng = fastrand::Rng::with_seed(1);
    // On both sides of each size at which the sort changes, and across words.
    for (objects, width, pointers) in [2, 3, 4, 5, 16, 17, 64]
        .into_iter()
        .flat_map(|count| [(count, 1, 0), (count, 3, 0), (count, 1, 2), (count, 0, 9)])
    {
        let cells = objects * width;
        let domains = Vec::from_iter(
            (0..cells + pointers).map(|cell| Values::below(if cell < cells { 5 } else { objects + 1 })),
        );
        let blocks =
            Vec::from_iter((0..objects).map(|object| Vec::from_iter(object * width..(object + 1) * width)));
        let class = Class {
            blocks,
            pointers: (cells..cells + pointers).collect(),
            values: (1..=objects as u16).collect(),
        };
        let layout = Layout::new(&domains, &[], 16).unwrap();
        let canonical = Canonical::new(&Symmetry { classes: vec![class] }, &layout).unwrap();
        // Each object as its cells and the pointers to it.
        let contents = |state: &[u16]| {
            let object = |at: usize| {
                (
                    state[at * width..][..width].to_vec(),
                    Vec::from_iter(state[cells..].iter().map(|&to| usize::from(to) == at + 1)),
                )
            };
            let mut all = Vec::from_iter((0..objects).map(object));
            all.sort();
            all
        };
        for _ in 0..30 {
            let (state, mut order) = (
                Vec::from_iter(domains.iter().map(|values| rng.u16(..values.end() as u16))),
                Vec::from_iter(0..objects),
            );
            rng.shuffle(&mut order);
            let mut image = state.clone();
            (0..cells).for_each(|cell| image[order[cell / width] * width + cell % width] = state[cell]);
            image[cells..]
                .iter_mut()
                .filter(|to| **to > 0)
                .for_each(|to| *to = order[usize::from(*to) - 1] as u16 + 1);
            let form = canonical.of::<16>(layout.pack(&state));
            assert_eq!(
                (canonical.of(layout.pack(&image)), contents(&layout.unpack(&form))),
                (form, contents(&state))
            );
        }
    }
}
