//! Runs the binary as a user would.

mod bad_input;
mod batch;
mod check;
mod count;
mod help;
mod limits;
mod maze;
mod model;
mod pictures;
mod results;
mod right_hand;
mod run;
mod scale;
mod sliding;
mod table;
mod twisty;
