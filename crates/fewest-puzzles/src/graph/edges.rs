//! The edges of a file in the order read, with weights in the narrowest integer that holds them.

use bytemuck::Zeroable;
use fewest_puzzle::Request;
use fewest_puzzle::input::InputError;
use fewest_puzzle::pages;

use super::decimal::{Decimal, MAX_PLACES};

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
    /// The most places that leave room for the heaviest weight.
    max_places: u32,
    is_rounded: bool,
}

impl Edges {
    pub fn new() -> Self {
        Self { list: ByWidth::Narrow(Vec::new()), places: 0, max_places: MAX_PLACES, is_rounded: false }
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
        let places = self.places.max(cost.places).min(self.max_places);
        let fits = |Self { list, places, .. }: &mut Self| {
            cost.in_places(*places)
                .is_some_and(|weight| by_width!(list, list => try_push(list, ends, weight)))
        };
        if places > self.places || !fits(self) {
            self.convert(places, cost, 1, request)?;
            assert!(fits(self), "the list was converted to hold this weight");
        }
        self.is_rounded |= cost.is_rounded || cost.places > self.places;
        Ok(())
    }

    /// Rounds the costs if a search could not add them up in 128 bits. It adds at most a path from each end and an
    /// edge between them. If any cost has been rounded, it warns and returns the places.
    pub fn make_room_for_sums(
        &mut self,
        request: &Request,
        warn: &mut dyn FnMut(InputError),
    ) -> Result<Option<u32>, InputError> {
        let terms = 3 * self.len() as u128;
        if matches!(&self.list, ByWidth::Wide(list) if heaviest(list).checked_mul(terms).is_none()) {
            self.convert(self.places, Decimal::ZERO, terms, request)?;
        }
        Ok(self.is_rounded.then_some(self.places).inspect(|places| {
            warn(InputError::new(format!(
                "exact sums would need more than 38 digits, so the costs are rounded to {places} decimal places"
            )))
        }))
    }

    /// Adds the reverse of each edge.
    pub fn mirror(&mut self, request: &Request) -> Result<(), InputError> {
        request.afford(2 * self.bytes())?;
        self.reserve(self.len())?;
        by_width!(&mut self.list, list => for at in 0..list.len() {
            let Edge { ends: [from, to], weight } = list[at];
            list.push(Edge { ends: [to, from], weight });
        });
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

    pub fn for_each_edge(&self, mut visit: impl FnMut([u32; 2])) {
        by_width!(&self.list, list => list.iter().for_each(|edge| visit(edge.ends)));
    }

    pub fn for_each_end(&self, mut visit: impl FnMut(u32)) {
        self.for_each_edge(|ends| ends.into_iter().for_each(&mut visit));
    }

    /// Rescales to `wanted` places, or as near as lets 128 bits hold `terms` of any cost, `incoming` among them.
    #[cold]
    fn convert(
        &mut self,
        wanted: u32,
        incoming: Decimal,
        terms: u128,
        request: &Request,
    ) -> Result<(), InputError> {
        let cost = |units| Decimal { units, places: self.places, is_rounded: false };
        let dearest = cost(by_width!(&self.list, list => heaviest(list)));
        let heaviest =
            |places| dearest.in_places(places)?.max(incoming.in_places(places)?).checked_mul(terms);
        let (places, total) = (0..=wanted)
            .rev()
            .find_map(|places| Some((places, heaviest(places)?)))
            .expect("whole costs have 64 bits");
        let scale = |units| cost(units).in_places(places).expect("it is no heavier than the heaviest");
        self.list = by_width!(&self.list, list => match total / terms {
            ..=0xFF => ByWidth::Narrow(scaled(list, &scale, request)?),
            0x100..=0xFFFF_FFFF => ByWidth::Medium(scaled(list, &scale, request)?),
            _ => ByWidth::Wide(scaled(list, &scale, request)?),
        });
        if places < wanted {
            (self.max_places, self.is_rounded) = (places, true);
        }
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
    scale: &dyn Fn(u128) -> u128,
    request: &Request,
) -> Result<Vec<Edge<W>>, InputError> {
    request.afford(list.len() * (size_of::<Edge<V>>() + size_of::<Edge<W>>()))?;
    let mut scaled = Vec::new();
    pages::reserve(&mut scaled, list.capacity())?;
    for &Edge { ends, weight } in list {
        assert!(try_push(&mut scaled, ends, scale(weight.into())), "the width suits the heaviest edge");
    }
    Ok(scaled)
}
