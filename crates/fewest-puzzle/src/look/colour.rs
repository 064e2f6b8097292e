//! Colours that a puzzle picks for itself.

use std::fmt::{self, Display};

/// Red, green and blue. It is displayed as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The colour `0xrrggbb`.
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// How bright it looks, from 0 to 1.
    pub fn luma(self) -> f32 {
        self.0.iter().zip([0.299, 0.587, 0.114]).map(|(&part, weight)| f32::from(part) * weight / 255.0).sum()
    }

    /// A mix with this `share` of `other`.
    pub fn toward(self, other: Self, share: f32) -> Self {
        let mix = |i: usize| f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share;
        Self([0, 1, 2].map(|i| mix(i).round() as u8))
    }
}

impl Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
