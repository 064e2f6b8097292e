//! Each puzzle against a twin: its rules written plainly, and searched with a queue.

mod compare;
mod jugs;
mod maze;
mod multiple;
mod pancake;
mod sliding;
mod twisty;
