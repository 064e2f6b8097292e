//! A stabiliser chain, built by the Schreier-Sims algorithm. It ranks exactly the images of some base points
//! under a permutation group, whatever parities and sums the group preserves.

/// The image of each point.
pub type Permutation = Box<[u16]>;

/// The budget for building a chain, in point images computed: a fraction of a second.
const MAX_WORK: usize = 1 << 28;
/// Storing a permutation is charged as this many products, so that the budget bounds memory too.
const STORAGE_COST: usize = 64;
const ABSENT: u16 = u16::MAX;

pub struct StabiliserChain {
    levels: Vec<Level>,
    work: usize,
}

/// The stabiliser of the base points of the earlier levels.
struct Level {
    base: u16,
    generators: Vec<Permutation>,
    /// For each point in the base point's orbit, its index in `transversal`.
    places: Vec<u16>,
    /// A coset representative for each point of that orbit, with its inverse.
    transversal: Vec<[Permutation; 2]>,
}

impl StabiliserChain {
    /// Builds the chain for the first `chosen` points of `base`. Only the identity may fix all of `base`. It is
    /// `None` if the budget runs out.
    pub fn new(
        points: usize,
        generators: impl Iterator<Item = Permutation>,
        base: &[u16],
        chosen: usize,
    ) -> Option<Self> {
        let mut chain = Self { levels: Vec::new(), work: 0 };
        chain.charge(STORAGE_COST * points * base.len())?;
        let identity = Permutation::from_iter(0..points as u16);
        for &base in base {
            let mut places = vec![ABSENT; points];
            places[usize::from(base)] = 0;
            chain.levels.push(Level {
                base,
                generators: Vec::new(),
                places,
                transversal: vec![[identity.clone(), identity.clone()]],
            });
        }
        for generator in generators {
            chain.add(0, generator)?;
        }
        chain.levels.truncate(chosen);
        Some(chain)
    }

    /// The size of each level's basic orbit.
    pub fn choices(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.levels.iter().map(|level| level.transversal.len() as u64)
    }

    /// Sifts the base images in `places`, overwriting them, and calls `choice(index, orbit size)` for each
    /// level. `None` if no element of the group has those images.
    #[inline]
    pub fn sift(&self, places: &mut [u16], mut choice: impl FnMut(u64, u64)) -> Option<()> {
        for (at, level) in self.levels.iter().enumerate() {
            let coset = *level.places.get(usize::from(places[at]))?;
            let [_, back] = level.transversal.get(usize::from(coset))?;
            choice(coset.into(), level.transversal.len() as u64);
            for place in &mut places[at + 1..] {
                *place = *back.get(usize::from(*place))?;
            }
        }
        Some(())
    }

    /// The inverse of [`sift`](Self::sift). `choice` is given each orbit's size, last level first, and returns
    /// an index.
    pub fn place(&self, places: &mut [u16], mut choice: impl FnMut(u64) -> u64) {
        for (at, level) in self.levels.iter().enumerate().rev() {
            let [forth, _] = &level.transversal[choice(level.transversal.len() as u64) as usize];
            places[at] = level.base;
            places[at..].iter_mut().for_each(|place| *place = forth[usize::from(*place)]);
        }
    }

    /// Everything that ranks depend on, for a fingerprint.
    pub fn description(&self) -> impl Iterator<Item = u64> {
        let transversal = self
            .levels
            .iter()
            .flat_map(|level| level.transversal.iter().map(|[forth, _]| (level.base, forth)));
        transversal.flat_map(|(base, forth)| forth.iter().copied().chain([base])).map(u64::from)
    }

    /// Extends the group at level `at` by `generator`.
    fn add(&mut self, at: usize, generator: Permutation) -> Option<()> {
        if self.contains(at, &mut generator.clone())? {
            return Some(());
        }
        self.charge(STORAGE_COST * generator.len())?;
        let level = &mut self.levels[at];
        let mut pending =
            Vec::from_iter((0..level.transversal.len()).map(|coset| (coset, level.generators.len())));
        level.generators.push(generator);
        while let Some((coset, generator)) = pending.pop() {
            let level = &mut self.levels[at];
            let product = then(&level.transversal[coset][0], &level.generators[generator]);
            let place = &mut level.places[usize::from(product[usize::from(level.base)])];
            if let Some([_, back]) = level.transversal.get(usize::from(*place)) {
                let fixes_base = then(&product, back);
                self.add(at + 1, fixes_base)?;
            } else {
                *place = level.transversal.len() as u16;
                pending.extend(
                    (0..level.generators.len()).map(|generator| (level.transversal.len(), generator)),
                );
                let (points, back) = (product.len(), inverse(&product));
                level.transversal.push([product, back]);
                self.charge(STORAGE_COST * points)?;
            }
        }
        Some(())
    }

    fn contains(&mut self, from: usize, permutation: &mut [u16]) -> Option<bool> {
        self.charge(4 * permutation.len() + self.levels.len())?;
        for at in from..self.levels.len() {
            let level = &self.levels[at];
            match level.places[usize::from(permutation[usize::from(level.base)])] {
                ABSENT => return Some(false),
                0 => {}
                coset => {
                    let [_, back] = &level.transversal[usize::from(coset)];
                    permutation.iter_mut().for_each(|point| *point = back[usize::from(*point)]);
                    self.charge(permutation.len())?;
                }
            }
        }
        Some(true)
    }

    fn charge(&mut self, work: usize) -> Option<()> {
        self.work = self.work.saturating_add(work);
        (self.work <= MAX_WORK).then_some(())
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
