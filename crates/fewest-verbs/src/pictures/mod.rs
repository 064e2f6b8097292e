//! Pictures of a result.
//!
//! [`of_result`] and [`of_verdict`] describe a result as a [`Picture`]. [`html`], [`svg`] and [`Screen::draw`] each
//! render that, and [`png`] rasterises the SVG.

mod data;
mod describe;
mod page;
mod palette;
mod png;
mod sketch;
mod svg;
mod terminal;

pub use self::data::Picture;
pub use self::describe::{DrawOptions, Render, of_result, of_verdict};
pub use self::page::html;
pub use self::png::png;
pub use self::sketch::Sketch;
pub use self::svg::svg;
pub use self::terminal::{Colours, Screen};
