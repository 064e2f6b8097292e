//! How a list of moves is typed.

/// The kind of names that a puzzle's moves have. Commas may always separate them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `U`, `D`, `L` and `R`, in either case. They may run together.
    Directions,
    /// Directions, and also `UL`, `UR`, `DL` and `DR`. Such a pair is one move where it stands alone.
    Diagonals,
    /// Digits. They may run together.
    Digits,
    /// Words such as `fill A`, in any case and spacing.
    Phrases,
    /// Names from the user's file, which must match exactly.
    Names,
}

impl Notation {
    /// Whether any list of moves reads back the same without its commas.
    pub fn runs_together(self) -> bool {
        matches!(self, Self::Directions | Self::Digits)
    }
}
