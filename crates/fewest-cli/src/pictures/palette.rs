//! The colours of every picture.

use std::fmt::{self, Display};

use fewest_puzzles::look::Ink;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

pub struct Theme {
    pub paper: Rgb,
    floor: Rgb,
    wall: Rgb,
    /// From the start to the farthest that the search went.
    pub heat: [Rgb; 4],
    /// In the order of [`INKS`]: each one's colour, and that of text on it.
    inks: [(Rgb, Rgb); INKS.len()],
}

/// In the order of their declaration, each with its CSS class.
const INKS: [&str; 9] = ["plain", "faint", "blank", "route", "partner", "good", "gold", "water", "toast"];

/// How much of a wall's colour is left where the search has been through it. `ground.js` has the same.
const BREACHED: f32 = 0.62;

const WHITE: Rgb = hex(0xffffff);
const NIGHT: Rgb = hex(0x161a22);

pub const LIGHT: Theme = Theme {
    paper: WHITE,
    floor: hex(0xf1f2f5),
    wall: hex(0x333b4d),
    heat: [hex(0xfff3bf), hex(0xb5e6c0), hex(0x82c6e6), hex(0xa39be8)],
    inks: [
        (NIGHT, WHITE),
        (hex(0x667085), WHITE),
        (hex(0xe3e6ec), NIGHT),
        (hex(0xd92d48), WHITE),
        (hex(0x7a3fd1), WHITE),
        (hex(0x178a4c), WHITE),
        (hex(0xf7b928), NIGHT),
        (hex(0x3b9ae8), NIGHT),
        (hex(0xdfa054), NIGHT),
    ],
};

pub const DARK: Theme = Theme {
    paper: NIGHT,
    floor: hex(0x2b3140),
    wall: hex(0x07090d),
    heat: [hex(0x80722c), hex(0x2c7355), hex(0x27618c), hex(0x55479e)],
    inks: [
        (hex(0xe9ecf2), NIGHT),
        (hex(0xa3acbd), NIGHT),
        (hex(0x343c4d), hex(0xe9ecf2)),
        (hex(0xff7086), NIGHT),
        (hex(0xc9a6ff), NIGHT),
        (hex(0x52d68c), NIGHT),
        (hex(0xffc94d), NIGHT),
        (hex(0x4aa8f5), NIGHT),
        (hex(0xdfa054), NIGHT),
    ],
};

const fn hex(code: u32) -> Rgb {
    let [_, red, green, blue] = code.to_be_bytes();
    Rgb([red, green, blue])
}

pub fn class(ink: Ink) -> &'static str {
    INKS[ink as usize]
}

impl Rgb {
    fn toward(self, other: Self, share: f32) -> Self {
        Self(
            [0, 1, 2].map(|i| {
                (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8
            }),
        )
    }
}

impl Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Theme {
    pub fn ink(&self, ink: Ink) -> Rgb {
        self.inks[ink as usize].0
    }

    pub fn text_on(&self, ink: Ink) -> Rgb {
        self.inks[ink as usize].1
    }

    /// The colour of a block with so many quarters of wall, which the search may have reached.
    pub fn ground(&self, quarters: u8, warmth: Option<f32>) -> Rgb {
        let share = f32::from(quarters) / 4.0;
        let Some(warmth) = warmth else { return self.floor.toward(self.wall, share) };
        let place = warmth * (self.heat.len() - 1) as f32;
        let below = (place as usize).min(self.heat.len() - 2);
        self.heat[below]
            .toward(self.heat[below + 1], place - below as f32)
            .toward(self.wall, share * BREACHED)
    }

    /// The classes that set the colour of a shape, such as `gold`, and of text on it, `on-gold`.
    pub fn classes(&self) -> String {
        let inks = INKS.iter().zip(self.inks);
        let inks =
            inks.map(|(name, (ink, text))| format!(".{name}{{color:{ink}}}.on-{name}{{color:{text}}}"));
        inks.chain([format!(".paper{{color:{}}}", self.paper)]).collect()
    }

    /// Every colour as a variable, for the page's style and script.
    pub fn variables(&self) -> String {
        let inks = INKS.iter().zip(self.inks).map(|(name, (ink, _))| format!("--{name}:{ink};"));
        let Self { paper, floor, wall, heat, .. } = self;
        let (inks, heat) = (String::from_iter(inks), heat.map(|stop| stop.to_string()).join(","));
        format!(":root{{{inks}--paper:{paper};--floor:{floor};--wall:{wall};--heat:{heat}}}")
    }
}
