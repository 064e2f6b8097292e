//! The sequences of moves that IDA* need try.

/// A space as a depth-first search sees it, for [`Search::tree`](crate::Search::tree). Every move costs 1.
///
/// A node stands for a state, and for whatever else makes its children cheap to find: the last move, or
/// the parts of a lower bound. The search seeks a solution of 0 moves, then of 1, and so on. Once it seeks
/// as many as the shortest have, the tree must hold at least one of them; any other path may be left out.
///
/// The search keeps no states and looks for no cycles, so it never proves a start unsolvable. Say so through
/// [`Space::estimate`](crate::Space::estimate), or it runs until a limit stops it.
///
/// ```
/// # use fewest::{Costs, Search, Space, Tree};
/// # struct Reach(u32);
/// # impl Space for Reach {
/// #     type State = u32;
/// #     type Move = &'static str;
/// #     type Cost = u32;
/// #     type Error = std::convert::Infallible;
/// #     fn costs(&self) -> Costs { Costs::Unit }
/// #     fn moves(&self, &n: &u32, next: &mut impl FnMut(&'static str, u32, u32)) -> Result<(), Self::Error> {
/// #         next("add", n + 1, 1);
/// #         next("double", n * 2, 1);
/// #         Ok(())
/// #     }
/// #     fn is_goal(&self, &n: &u32) -> Result<bool, Self::Error> { Ok(n == self.0) }
/// # }
/// /// Adding one and doubling, neither past the target nor too slowly to reach it.
/// struct Toward(u32);
///
/// impl Tree for Toward {
///     type State = u32;
///     type Node = u32;
///
///     fn root(&self, &start: &u32, _moves: usize, _effort: u64) -> Option<u32> {
///         Some(start)
///     }
///
///     fn children(&self, &n: &u32, left: usize, child: &mut impl FnMut(u32)) {
///         [n + 1, n * 2].into_iter().filter(|&n| n <= self.0 && n << left >= self.0).for_each(child);
///     }
///
///     fn state(&self, &n: &u32) -> u32 {
///         n
///     }
/// }
///
/// assert_eq!(Search::new(&Reach(1000)).tree(Toward(1000)).solve([1])?.cost(), Some(14));
/// # Ok::<(), fewest::Error<u32, std::convert::Infallible>>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tree of moves",
    note = "implement `fewest::Tree` for it; IDA* also runs without one, on an estimate and `.method(Method::IdaStar)`"
)]
pub trait Tree: Send + Sync {
    /// The space's state.
    type State;
    /// A state on the way. It is copied often, so keep it small.
    type Node: Clone + Send + Sync;

    /// The node of `start`, or `None` if no shortest solution from it can have exactly `moves` moves.
    ///
    /// `effort` is how many nodes were visited under the last root, or 0 if that was `None`. A tree may take
    /// it as the cue to build stronger bounds.
    fn root(&self, start: &Self::State, moves: usize, effort: u64) -> Option<Self::Node>;

    /// Shows the nodes one move on, the most promising first. It may leave out any from which no goal lies
    /// `left` moves away. Mark it `#[inline(always)]`.
    ///
    /// Many nodes of one depth are expanded before any of their children. So their reads from a large table
    /// can overlap, if each child reads its own entry only when its turn comes.
    fn children(&self, node: &Self::Node, left: usize, child: &mut impl FnMut(Self::Node));

    /// The state that a node stands for. It is asked only where no moves are left, and along the solution.
    fn state(&self, node: &Self::Node) -> Self::State;
}
