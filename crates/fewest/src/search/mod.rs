mod choice;

pub use choice::{Method, Store};
