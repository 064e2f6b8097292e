//! Runs the binary as a user would.

mod after;
mod analyse;
mod bad_input;
mod batch;
mod check;
mod count;
mod help;
mod levels;
mod limits;
mod maze;
mod model;
mod overwrite;
mod pictures;
mod play;
mod results;
mod right_hand;
mod run;
mod scale;
mod sliding;
mod table;
mod twisty;
