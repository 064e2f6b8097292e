//! The edges of a file in the order read, with costs as narrow as they allow.

use bytemuck::Zeroable;

use super::decimal::{Decimal, Flaw};
use crate::Request;
use crate::input::InputError;
use crate::pages;

/// An integer that holds the cost of one edge.
pub trait Weight: Copy + Ord + Into<u128> + TryFrom<u128> + Zeroable {}

impl<W: Copy + Ord + Into<u128> + TryFrom<u128> + Zeroable> Weight for W {}

/// One of three things, for costs of 8, 32 and 128 bits.
pub enum ByWidth<Narrow, Medium, Wide> {
    Narrow(Narrow),
    Medium(Medium),
    Wide(Wide),
}

/// Evaluates `$body` on whichever a [`ByWidth`] holds. With `=>>`, the result is a `ByWidth` too.
macro_rules! by_width {
    ($value:expr, $inner:ident => $body:expr) => {
        match $value {
            ByWidth::Narrow($inner) => $body,
            ByWidth::Medium($inner) => $body,
            ByWidth::Wide($inner) => $body,
        }
    };
    ($value:expr, $inner:ident =>> $body:expr) => {
        match $value {
            ByWidth::Narrow($inner) => ByWidth::Narrow($body),
            ByWidth::Medium($inner) => ByWidth::Medium($body),
            ByWidth::Wide($inner) => ByWidth::Wide($body),
        }
    };
}

pub(super) use by_width;

#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Edge<W> {
    pub ends: [u32; 2],
    pub weight: W,
}

type List = ByWidth<Vec<Edge<u8>>, Vec<Edge<u32>>, Vec<Edge<u128>>>;

/// Every weight is a cost times 10^`places`.
pub struct Edges {
    list: List,
    places: u32,
}

impl Edges {
    pub fn new() -> Self {
        Self { list: ByWidth::Narrow(Vec::new()), places: 0 }
    }

    pub fn list(&self) -> &List {
        &self.list
    }

    pub fn places(&self) -> u32 {
        self.places
    }

    #[inline]
    pub fn len(&self) -> usize {
        by_width!(&self.list, list => list.len())
    }

    /// The memory in use. Spare capacity is never touched, so it takes none.
    pub fn bytes(&self) -> usize {
        by_width!(&self.list, list => size_of_val(&list[..]))
    }

    pub fn reserve(&mut self, extra: usize) -> Result<(), InputError> {
        by_width!(&mut self.list, list => pages::reserve(list, extra))
    }

    /// Adds an edge. If its cost is finer or larger than the list holds, the list is first converted.
    pub fn push(&mut self, ends: [u32; 2], cost: Decimal, request: &Request) -> Result<(), InputError> {
        let places = self.places.max(cost.places);
        let weight = cost.in_places(places).ok_or_else(too_precise)?;
        let fits = |list: &mut List| by_width!(list, list => try_push(list, ends, weight));
        if places > self.places || !fits(&mut self.list) {
            self.convert(places, weight, request)?;
            assert!(fits(&mut self.list), "the list was converted to hold this weight");
        }
        Ok(())
    }

    /// Adds the edges with whole costs that `next` finds from `at` on, until it finds none, one needs a
    /// conversion or the list has `most`. Returns where it stopped.
    #[inline(always)]
    pub fn extend_while<S>(
        &mut self,
        mut at: S,
        next: impl Fn(S) -> Option<([u32; 2], u64, S)>,
        most: usize,
    ) -> S
    where
        S: Copy,
    {
        let Some(one) = 10u64.checked_pow(self.places) else { return at };
        by_width!(&mut self.list, list => {
            while list.len() < most
                && let Some((ends, cost, after)) = next(at)
                && try_push(list, ends, u128::from(cost) * u128::from(one))
            {
                at = after;
            }
        });
        at
    }

    /// Replaces each end of each edge.
    pub fn rename(&mut self, mut new: impl FnMut(u32) -> Result<u32, InputError>) -> Result<(), InputError> {
        by_width!(&mut self.list, list => for edge in list {
            edge.ends = [new(edge.ends[0])?, new(edge.ends[1])?];
        });
        Ok(())
    }

    pub fn for_each_end(&self, mut visit: impl FnMut(u32)) {
        by_width!(&self.list, list => list.iter().flat_map(|edge| edge.ends).for_each(&mut visit));
    }

    /// Rescales to `places`, in a width that also holds `incoming`.
    #[cold]
    fn convert(&mut self, places: u32, incoming: u128, request: &Request) -> Result<(), InputError> {
        let factor = 10u128.pow(places - self.places);
        let heaviest = by_width!(&self.list, list => heaviest(list)).checked_mul(factor);
        let heaviest = heaviest.ok_or_else(too_precise)?.max(incoming);
        self.list = by_width!(&self.list, list => match heaviest {
            ..=0xFF => ByWidth::Narrow(scaled(list, factor, request)?),
            0x100..=0xFFFF_FFFF => ByWidth::Medium(scaled(list, factor, request)?),
            _ => ByWidth::Wide(scaled(list, factor, request)?),
        });
        self.places = places;
        Ok(())
    }
}

#[inline(always)]
fn try_push<W: Weight>(list: &mut Vec<Edge<W>>, ends: [u32; 2], weight: u128) -> bool {
    W::try_from(weight).map(|weight| list.push(Edge { ends, weight })).is_ok()
}

fn heaviest<W: Weight>(list: &[Edge<W>]) -> u128 {
    list.iter().map(|edge| { edge.weight }.into()).max().unwrap_or(0)
}

fn scaled<V: Weight, W: Weight>(
    list: &Vec<Edge<V>>,
    factor: u128,
    request: &Request,
) -> Result<Vec<Edge<W>>, InputError> {
    request.afford(list.len() * (size_of::<Edge<V>>() + size_of::<Edge<W>>()))?;
    let mut scaled = Vec::new();
    pages::reserve(&mut scaled, list.capacity())?;
    for &Edge { ends, weight } in list {
        assert!(try_push(&mut scaled, ends, weight.into() * factor), "the width suits the heaviest edge");
    }
    Ok(scaled)
}

fn too_precise() -> InputError {
    InputError::new(format!("the cost {}", Flaw::TooPrecise))
}
