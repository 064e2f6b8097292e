//! Breadth-first search beyond one memory: on disk, or on a cluster.

mod block_push;
mod cluster;
mod expander;
mod remote;
mod site;
mod spill;

pub use cluster::Cluster;
pub(crate) use site::Site;
