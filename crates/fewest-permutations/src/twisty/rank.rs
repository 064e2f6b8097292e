//! A tight rank for any twisty puzzle.
//!
//! A piece that is unique in its orbit occupies a point: a slot and an orientation. Moves permute the points,
//! and a [`StabiliserChain`] ranks those placements exactly. Identical pieces fill the other slots, and are ranked as a
//! multiset.

use fewest::Fingerprint;
use smallvec::{SmallVec, smallvec};

use super::definition::Definition;
use super::layout::{Layout, Orbit};
use super::stabiliser_chain::{Permutation, StabiliserChain};
use super::turns::Turn;
use crate::multiset::Multiset;

/// A point must fit in 16 bits, with one value to spare.
const MAX_POINTS: usize = u16::MAX as usize;

type Places = SmallVec<[u16; 32]>;

pub struct PieceRank {
    chain: StabiliserChain,
    /// The unique pieces, in the chain's order: the orbit and the label of each.
    uniques: Vec<(usize, u8)>,
    orbits: Vec<OrbitPieces>,
    count: Option<u64>,
    /// Whether at least half of the first orbit's permutations are reachable with every other piece fixed.
    pub is_first_orbit_free: bool,
}

/// The pieces of one orbit.
struct OrbitPieces {
    labels: std::ops::Range<usize>,
    twists: Option<usize>,
    /// By label.
    roles: Vec<Role>,
    /// The labels that several pieces share, and the permutations of those pieces if they number under 2⁶⁴.
    shared: Vec<u8>,
    orders: Option<Multiset>,
}

#[derive(Clone, Copy)]
enum Role {
    Foreign,
    /// Its index among the unique pieces, and its point when untwisted in the orbit's first slot.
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

/// The points for those pieces of one orbit that have a given number of orientations.
struct Domain<'a> {
    orbit: &'a Orbit,
    first_point: usize,
    orientations: usize,
}

impl PieceRank {
    /// `None` if the group is too large for a stabiliser chain.
    pub fn new(definition: &Definition, layout: &Layout, turns: &[Turn], goal: &[u8]) -> Option<Self> {
        let (mut domains, mut points, mut uniques, mut orbits) =
            (Vec::<Domain<'_>>::new(), 0, Vec::new(), Vec::new());
        // The first orbit comes last in the chain, so its basic orbits show what it can do with the rest fixed.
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
                                .filter(|&all| all <= MAX_POINTS)?;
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
            orbits.push(OrbitPieces {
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
        let chain = StabiliserChain::new(points, generators, &base, uniques.len())?;

        let first = &layout.orbits[0];
        // From the last piece back. The last two may be constrained by parity and by a sum of twists.
        let mut freedom = (1..=first.slots.len() as u64).zip(chain.choices().rev()).skip(2);
        let is_first_orbit_free = first.suits_blocks
            && freedom.all(|(slots, choices)| {
                Some(choices) == first.orientations.map(|each| slots * u64::from(each))
            });
        drop(freedom);
        let count = (chain.choices().map(Some).chain(orbits.iter().map(|pieces| pieces.count(goal))))
            .try_fold(1u64, |count, factor| count.checked_mul(factor?));
        Some(Self { chain, uniques, orbits, count, is_first_orbit_free })
    }

    /// The number of ranks: at least the reachable states, and exactly those if no pieces are identical. `None`
    /// past 2⁶⁴ − 1.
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
        for pieces in self.orbits.iter().filter(|pieces| !pieces.shared.is_empty()) {
            for (slot, _, orientations) in pieces.shared_pieces(state) {
                digit(pieces.twist(state, slot).into(), orientations.into());
            }
            let orders = pieces.orders.as_ref()?;
            digit(orders.rank(pieces.shared_pieces(state).map(|(_, kind, _)| kind.into()))?, orders.count());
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
        // Identical pieces are decoded first but placed last, since they take the slots that are left.
        let mut others = SmallVec::<[(u8, u8); 64]>::new();
        for (pieces, orders) in
            self.orbits.iter().rev().filter_map(|pieces| Some((pieces, pieces.orders.as_ref()?)))
        {
            let labels = SmallVec::<[u8; 64]>::from_iter(
                orders.unrank(digit(orders.count())).map(|kind| pieces.shared[kind]),
            );
            for &label in labels.iter().rev() {
                if let Role::Shared { orientations, .. } = pieces.roles[usize::from(label)] {
                    others.push((label, digit(orientations.into()) as u8));
                }
            }
        }
        let mut places: Places = smallvec![0; self.uniques.len()];
        self.chain.place(&mut places, digit);
        // A set has at most 255 labels, so this is none of them.
        self.orbits.iter().for_each(|pieces| state[pieces.labels.clone()].fill(u8::MAX));
        for (&(orbit, label), place) in self.uniques.iter().zip(places) {
            if let Role::Unique { first_point, orientations, .. } =
                self.orbits[orbit].roles[usize::from(label)]
            {
                let (slot, twist) =
                    ((place - first_point) / orientations, (place - first_point) % orientations);
                self.orbits[orbit].put(state, slot.into(), (label, twist as u8));
            }
        }
        for (pieces, slot) in
            self.orbits.iter().flat_map(|pieces| (0..pieces.labels.len()).map(move |slot| (pieces, slot)))
        {
            if state[pieces.labels.start + slot] == u8::MAX {
                pieces.put(state, slot, others.pop().unwrap_or_default());
            }
        }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::new("pieces by stabiliser chain").numbers(self.chain.description())
    }
}

/// The point of each unique piece, or `u16::MAX` for one that is outside its orbit.
#[inline]
fn places(orbits: &[OrbitPieces], uniques: usize, state: &[u8]) -> Places {
    let mut places: Places = smallvec![u16::MAX; uniques];
    for pieces in orbits {
        for (slot, &label) in state[pieces.labels.clone()].iter().enumerate() {
            if let Role::Unique { piece, first_point, orientations } = pieces.roles[usize::from(label)] {
                places[usize::from(piece)] =
                    first_point + slot as u16 * orientations + u16::from(pieces.twist(state, slot));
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

impl OrbitPieces {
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

    /// The slot, the kind and the number of orientations of each piece that is not unique.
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
