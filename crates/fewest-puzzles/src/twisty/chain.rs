//! A stabiliser chain, by the method of Schreier and Sims. It numbers exactly the places to which a group of
//! permutations can take some chosen points, whatever parities and sums the group happens to keep.

/// Where each point goes.
pub type Permutation = Box<[u16]>;

/// The most points that may be moved while the chain is built: a fraction of a second.
const MOST_WORK: usize = 1 << 28;
/// Keeping a permutation counts as this many moves of it, which bounds the memory too.
const KEEPING: usize = 64;
const ABSENT: u16 = u16::MAX;

pub struct Chain {
    levels: Vec<Level>,
    work: usize,
}

/// The permutations that fix the base points of the levels before.
struct Level {
    base: u16,
    generators: Vec<Permutation>,
    /// For each point that they can take the base to, its place in `ways`.
    places: Vec<u16>,
    /// One that takes the base to each such point, and its inverse.
    ways: Vec<[Permutation; 2]>,
}

impl Chain {
    /// Numbers the places of the first `chosen` points of `base`. Only the identity may fix all of `base`.
    /// It is `None` if the group is too large to work out quickly.
    pub fn new(
        points: usize,
        generators: impl Iterator<Item = Permutation>,
        base: &[u16],
        chosen: usize,
    ) -> Option<Self> {
        let mut chain = Self { levels: Vec::new(), work: 0 };
        chain.charge(KEEPING * points * base.len())?;
        let identity = Permutation::from_iter(0..points as u16);
        for &base in base {
            let mut places = vec![ABSENT; points];
            places[usize::from(base)] = 0;
            chain.levels.push(Level {
                base,
                generators: Vec::new(),
                places,
                ways: vec![[identity.clone(), identity.clone()]],
            });
        }
        for generator in generators {
            chain.add(0, generator)?;
        }
        chain.levels.truncate(chosen);
        Some(chain)
    }

    /// For each chosen point, how many places it can have once those before it are placed.
    pub fn choices(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.levels.iter().map(|level| level.ways.len() as u64)
    }

    /// Shows which choice each point has made to be at `places`, which it spoils. `None` if they cannot be.
    #[inline]
    pub fn sift(&self, places: &mut [u16], mut choice: impl FnMut(u64, u64)) -> Option<()> {
        for (at, level) in self.levels.iter().enumerate() {
            let way = *level.places.get(usize::from(places[at]))?;
            let [_, back] = level.ways.get(usize::from(way))?;
            choice(way.into(), level.ways.len() as u64);
            for place in &mut places[at + 1..] {
                *place = *back.get(usize::from(*place))?;
            }
        }
        Some(())
    }

    /// The places of the points. `choice` picks below a number of choices, for the last point first.
    pub fn place(&self, places: &mut [u16], mut choice: impl FnMut(u64) -> u64) {
        for (at, level) in self.levels.iter().enumerate().rev() {
            let [forth, _] = &level.ways[choice(level.ways.len() as u64) as usize];
            places[at] = level.base;
            places[at..].iter_mut().for_each(|place| *place = forth[usize::from(*place)]);
        }
    }

    /// All that the numbering depends on.
    pub fn description(&self) -> impl Iterator<Item = u64> {
        let ways =
            self.levels.iter().flat_map(|level| level.ways.iter().map(|[forth, _]| (level.base, forth)));
        ways.flat_map(|(base, forth)| forth.iter().copied().chain([base])).map(u64::from)
    }

    /// Makes the levels from `at` on cover `generator` too.
    fn add(&mut self, at: usize, generator: Permutation) -> Option<()> {
        if self.covers(at, &mut generator.clone())? {
            return Some(());
        }
        self.charge(KEEPING * generator.len())?;
        let level = &mut self.levels[at];
        let mut pending = Vec::from_iter((0..level.ways.len()).map(|way| (way, level.generators.len())));
        level.generators.push(generator);
        while let Some((way, generator)) = pending.pop() {
            let level = &mut self.levels[at];
            let product = then(&level.ways[way][0], &level.generators[generator]);
            let place = &mut level.places[usize::from(product[usize::from(level.base)])];
            if let Some([_, back]) = level.ways.get(usize::from(*place)) {
                let fixes_base = then(&product, back);
                self.add(at + 1, fixes_base)?;
            } else {
                *place = level.ways.len() as u16;
                pending.extend((0..level.generators.len()).map(|generator| (level.ways.len(), generator)));
                let (points, back) = (product.len(), inverse(&product));
                level.ways.push([product, back]);
                self.charge(KEEPING * points)?;
            }
        }
        Some(())
    }

    fn covers(&mut self, from: usize, permutation: &mut [u16]) -> Option<bool> {
        self.charge(4 * permutation.len() + self.levels.len())?;
        for at in from..self.levels.len() {
            let level = &self.levels[at];
            match level.places[usize::from(permutation[usize::from(level.base)])] {
                ABSENT => return Some(false),
                0 => {}
                way => {
                    let [_, back] = &level.ways[usize::from(way)];
                    permutation.iter_mut().for_each(|point| *point = back[usize::from(*point)]);
                    self.charge(permutation.len())?;
                }
            }
        }
        Some(true)
    }

    fn charge(&mut self, work: usize) -> Option<()> {
        self.work = self.work.saturating_add(work);
        (self.work <= MOST_WORK).then_some(())
    }
}

fn then(first: &[u16], second: &[u16]) -> Permutation {
    first.iter().map(|&point| second[usize::from(point)]).collect()
}

fn inverse(permutation: &[u16]) -> Permutation {
    let mut inverse = Permutation::from(permutation);
    permutation.iter().enumerate().for_each(|(point, &place)| inverse[usize::from(place)] = point as u16);
    inverse
}
