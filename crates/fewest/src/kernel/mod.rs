//! A space behind object-safe traits. This is all that the algorithms see of it.
//!
//! | Trait | Names a state by | Serves |
//! | --- | --- | --- |
//! | [`Kernel`] | its key: the words of its packing, or its rank | BFS, a batch of keys for each call |
//! | [`Graph`] | a 32-bit id | 0-1 BFS, Dijkstra, A\* and bidirectional search, a state or a batch of them for each call |
//! | [`Stack`] | its place on a stack | IDA\* |

mod block_codec;
mod codec;
mod expand;
mod graph;
mod key_kernel;
mod lanes;
mod registry;
mod reversal;
mod round_trip;
mod rules;
mod space_graph;
mod space_ref;
mod stack;
mod state_kernel;
mod symmetry;

pub use block_codec::{BlockCodec, to_row};
pub use codec::{Cells, Codec, Packing, Ranking};
pub use expand::ChunkSize;
pub(crate) use expand::{Expand, Kernel};
pub use graph::{Direction, Edges, Graph};
pub use key_kernel::KeyKernel;
pub use lanes::{Lanes, Numbering};
pub use registry::{KeyRegistry, StateRegistry};
pub use reversal::{CheckReversal, Reversal, SAMPLED, THOROUGH};
pub use round_trip::{Checked, Witness};
pub use rules::Rules;
pub use space_graph::{SpaceGraph, StateGraph};
pub use space_ref::SpaceRef;
pub use stack::{SpaceStack, Stack};
pub use state_kernel::StateKernel;
pub use symmetry::{Canonical, Symmetry};
