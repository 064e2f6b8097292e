//! Runs the binary as a user would.

mod bad_input;
mod help;
mod limits;
mod results;
mod run;
