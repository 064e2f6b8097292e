//! A tight rank for any twisty puzzle.
//!
//! A piece that is like no other in its orbit is a point, a slot and an orientation, that moves permute. A
//! [`Chain`] numbers the places of those exactly. The other pieces fill the slots that are left in any order.

use fewest::Fingerprint;
use smallvec::{SmallVec, smallvec};

use super::chain::{Chain, Permutation};
use super::definition::Definition;
use super::layout::{Layout, Orbit};
use super::turns::Turn;
use crate::multiset::Multiset;

/// A point must fit in 16 bits, with one value to spare.
const MOST_POINTS: usize = u16::MAX as usize;

type Places = SmallVec<[u16; 32]>;

pub struct Numbering {
    chain: Chain,
    /// The unique pieces, in the chain's order: the orbit and the label of each.
    uniques: Vec<(usize, u8)>,
    orbits: Vec<Cast>,
    count: Option<u64>,
    /// Whether the first orbit's pieces can take half of all their orders, whatever else is where.
    pub is_first_orbit_free: bool,
}

/// The pieces of one orbit.
struct Cast {
    labels: std::ops::Range<usize>,
    twists: Option<usize>,
    /// By label.
    roles: Vec<Role>,
    /// The labels that several pieces have, and the orders of those pieces if they can be counted.
    shared: Vec<u8>,
    orders: Option<Multiset>,
}

#[derive(Clone, Copy)]
enum Role {
    Foreign,
    /// Its place among the unique pieces, and its point in the orbit's first slot when it is not twisted.
    Unique {
        piece: u16,
        first_point: u16,
        orientations: u16,
    },
    Shared {
        kind: u8,
        orientations: u8,
    },
}

/// The points for the pieces of one orbit that have so many orientations.
struct Domain<'a> {
    orbit: &'a Orbit,
    first_point: usize,
    orientations: usize,
}

impl Numbering {
    /// `None` if the puzzle is too large to work out.
    pub fn new(definition: &Definition, layout: &Layout, turns: &[Turn], goal: &[u8]) -> Option<Self> {
        let (mut domains, mut points, mut uniques, mut orbits) =
            (Vec::<Domain<'_>>::new(), 0, Vec::new(), Vec::new());
        // The first orbit comes last in the chain, which then shows what is left of its freedom.
        for (at, orbit) in layout.orbits.iter().enumerate().rev() {
            let (labels, known) = (&goal[orbit.labels.clone()], domains.len());
            let (mut roles, mut shared, mut copies) = (Vec::new(), Vec::new(), Vec::new());
            for (label, orientations) in (0..=u8::MAX).zip(layout.orientations(definition, orbit.set)) {
                roles.push(match labels.iter().filter(|&&other| other == label).count() {
                    0 => Role::Foreign,
                    1 => {
                        let orientations = usize::from(orientations);
                        let domain =
                            domains[known..].iter().find(|domain| domain.orientations == orientations);
                        let first_point = domain.map_or(points, |domain| domain.first_point);
                        if domain.is_none() {
                            domains.push(Domain { orbit, first_point, orientations });
                            points = Some(points + labels.len() * orientations)
                                .filter(|&all| all <= MOST_POINTS)?;
                        }
                        uniques.push((at, label));
                        let [piece, first_point, orientations] =
                            [uniques.len() - 1, first_point, orientations].map(|n| n as u16);
                        Role::Unique { piece, first_point, orientations }
                    }
                    count => {
                        shared.push(label);
                        copies.push(count as u32);
                        Role::Shared { kind: shared.len() as u8 - 1, orientations }
                    }
                });
            }
            orbits.push(Cast {
                labels: orbit.labels.clone(),
                twists: orbit.twists,
                roles,
                shared,
                orders: Multiset::new(copies),
            });
        }
        orbits.reverse();

        let mut base = places(&orbits, uniques.len(), goal).to_vec();
        let untwisted =
            domains.iter().flat_map(|domain| (0..domain.orbit.slots.len()).map(|slot| domain.point(slot, 0)));
        base.extend(untwisted.filter(|point| !base.contains(point)).collect::<Vec<_>>());
        let generators = turns.iter().map(|turn| permutation(&domains, points, turn));
        let chain = Chain::new(points, generators, &base, uniques.len())?;

        let first = &layout.orbits[0];
        // From the last piece back; the last two may be bound by parity and by a sum of twists.
        let mut freedom = (1..=first.slots.len() as u64).zip(chain.choices().rev()).skip(2);
        let is_first_orbit_free = first.suits_blocks
            && freedom.all(|(slots, choices)| {
                Some(choices) == first.orientations.map(|each| slots * u64::from(each))
            });
        drop(freedom);
        let count = (chain.choices().map(Some).chain(orbits.iter().map(|cast| cast.count(goal))))
            .try_fold(1u64, |count, factor| count.checked_mul(factor?));
        Some(Self { chain, uniques, orbits, count, is_first_orbit_free })
    }

    /// At least as many as can be reached, and just as many if no pieces are alike. `None` past 2⁶⁴ − 1.
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// Whether moves can bring the unique pieces home.
    pub fn admits(&self, state: &[u8]) -> bool {
        self.chain.sift(&mut places(&self.orbits, self.uniques.len(), state), |_, _| {}).is_some()
    }

    /// There must be a [`count`](Self::count).
    pub fn rank(&self, state: &[u8]) -> Option<u64> {
        let mut rank = 0;
        let mut digit = |digit: u64, radix: u64| rank = rank * radix + digit;
        self.chain.sift(&mut places(&self.orbits, self.uniques.len(), state), &mut digit)?;
        for cast in self.orbits.iter().filter(|cast| !cast.shared.is_empty()) {
            for (slot, _, orientations) in cast.shared_pieces(state) {
                digit(cast.twist(state, slot).into(), orientations.into());
            }
            let orders = cast.orders.as_ref()?;
            digit(orders.rank(cast.shared_pieces(state).map(|(_, kind, _)| kind.into()))?, orders.count());
        }
        Some(rank)
    }

    /// Writes into a state of zeros.
    pub fn unrank(&self, mut rank: u64, state: &mut [u8]) {
        let mut digit = |radix: u64| {
            let digit = rank % radix;
            rank /= radix;
            digit
        };
        // The pieces that are alike come out first, but go in last, as they take the slots that are left.
        let mut others = SmallVec::<[(u8, u8); 64]>::new();
        for (cast, orders) in self.orbits.iter().rev().filter_map(|cast| Some((cast, cast.orders.as_ref()?)))
        {
            let labels = SmallVec::<[u8; 64]>::from_iter(
                orders.unrank(digit(orders.count())).map(|kind| cast.shared[kind]),
            );
            for &label in labels.iter().rev() {
                if let Role::Shared { orientations, .. } = cast.roles[usize::from(label)] {
                    others.push((label, digit(orientations.into()) as u8));
                }
            }
        }
        let mut places: Places = smallvec![0; self.uniques.len()];
        self.chain.place(&mut places, digit);
        // A set has at most 255 labels, so this is none of them.
        self.orbits.iter().for_each(|cast| state[cast.labels.clone()].fill(u8::MAX));
        for (&(orbit, label), place) in self.uniques.iter().zip(places) {
            if let Role::Unique { first_point, orientations, .. } =
                self.orbits[orbit].roles[usize::from(label)]
            {
                let (slot, twist) =
                    ((place - first_point) / orientations, (place - first_point) % orientations);
                self.orbits[orbit].put(state, slot.into(), (label, twist as u8));
            }
        }
        for (cast, slot) in
            self.orbits.iter().flat_map(|cast| (0..cast.labels.len()).map(move |slot| (cast, slot)))
        {
            if state[cast.labels.start + slot] == u8::MAX {
                cast.put(state, slot, others.pop().unwrap_or_default());
            }
        }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::new("pieces by stabiliser chain").numbers(self.chain.description())
    }
}

/// The point of each unique piece. One that is not in its orbit has none that the chain knows.
#[inline]
fn places(orbits: &[Cast], uniques: usize, state: &[u8]) -> Places {
    let mut places: Places = smallvec![u16::MAX; uniques];
    for cast in orbits {
        for (slot, &label) in state[cast.labels.clone()].iter().enumerate() {
            if let Role::Unique { piece, first_point, orientations } = cast.roles[usize::from(label)] {
                places[usize::from(piece)] =
                    first_point + slot as u16 * orientations + u16::from(cast.twist(state, slot));
            }
        }
    }
    places
}

fn permutation(domains: &[Domain<'_>], points: usize, turn: &Turn) -> Permutation {
    let mut permutation = vec![0; points];
    for domain in domains {
        for (to, &slot) in domain.orbit.slots.iter().enumerate() {
            let from =
                domain.orbit.slots.partition_point(|&other| other < turn.transformation.from[slot].into());
            for twist in 0..domain.orientations {
                let turned = twist + usize::from(turn.transformation.twists[slot]);
                permutation[usize::from(domain.point(from, twist))] = domain.point(to, turned);
            }
        }
    }
    permutation.into()
}

impl Domain<'_> {
    fn point(&self, slot: usize, twist: usize) -> u16 {
        (self.first_point + slot * self.orientations + twist % self.orientations) as u16
    }
}

impl Cast {
    #[inline]
    fn twist(&self, state: &[u8], slot: usize) -> u8 {
        self.twists.map_or(0, |first| state[first + slot])
    }

    fn put(&self, state: &mut [u8], slot: usize, (label, twist): (u8, u8)) {
        state[self.labels.start + slot] = label;
        if let Some(first) = self.twists {
            state[first + slot] = twist;
        }
    }

    /// The slot, the kind and the number of orientations of each piece that has its like.
    fn shared_pieces(&self, state: &[u8]) -> impl Iterator<Item = (usize, u8, u8)> {
        state[self.labels.clone()].iter().enumerate().filter_map(|(slot, &label)| {
            match self.roles[usize::from(label)] {
                Role::Shared { kind, orientations } => Some((slot, kind, orientations)),
                _ => None,
            }
        })
    }

    /// The ways to order and twist those pieces.
    fn count(&self, goal: &[u8]) -> Option<u64> {
        let orders = self.orders.as_ref()?.count();
        self.shared_pieces(goal)
            .try_fold(orders, |count, (.., orientations)| count.checked_mul(orientations.into()))
    }
}
