//! Finding moves by their names.

use fewest_puzzles::Puzzle;

/// A legal move, and where it leads.
pub struct Play<P: Puzzle> {
    pub step: P::Move,
    pub after: P::State,
    pub cost: P::Cost,
}

/// Knows every legal move, even those that a search leaves out.
pub struct Referee<'a, P> {
    puzzle: &'a P,
    /// Kept, so that a move allocates nothing.
    name: String,
}

impl<'a, P: Puzzle> Referee<'a, P> {
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, name: String::new() }
    }

    /// The cheapest move from `state` that is called `typed`.
    pub fn find(&mut self, state: &P::State, typed: &str) -> Result<Option<Play<P>>, P::Error> {
        let (notation, mut best) = (self.puzzle.notation(), None::<Play<P>>);
        self.each_legal(state, |name, play| {
            if notation.matches(typed, name) && best.as_ref().is_none_or(|best| play.cost < best.cost) {
                best = Some(play);
            }
        })?;
        Ok(best)
    }

    pub fn each_legal(
        &mut self,
        state: &P::State,
        mut each: impl FnMut(&str, Play<P>),
    ) -> Result<(), P::Error> {
        let Self { puzzle, name } = self;
        let mut named = |step, after, cost| {
            name.clear();
            puzzle.write_move(&step, name).expect("a string takes any text");
            each(name, Play { step, after, cost });
        };
        puzzle.moves(state, &mut named)?;
        puzzle.useless_moves(state, &mut named);
        Ok(())
    }
}
