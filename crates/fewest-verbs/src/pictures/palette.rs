//! The colours of every picture.

use fewest_puzzle::look::{Ink, Rgb};

pub struct Theme {
    pub paper: Rgb,
    /// The gradient of the heat map, from cost 0 to the greatest.
    pub heat: [Rgb; 4],
    /// In the order of [`INKS`]: each one's colour, and that of text on it.
    inks: [(Rgb, Rgb); INKS.len()],
}

/// The inks that depend on the theme, each with its CSS class.
const INKS: [(Ink, &str); 11] = [
    (Ink::Plain, "plain"),
    (Ink::Faint, "faint"),
    (Ink::Blank, "blank"),
    (Ink::Route, "route"),
    (Ink::Partner, "partner"),
    (Ink::Good, "good"),
    (Ink::Gold, "gold"),
    (Ink::Water, "water"),
    (Ink::Toast, "toast"),
    (Ink::Wall, "wall"),
    (Ink::Floor, "floor"),
];

/// The opacity of a wall that the search has passed through. `ground.js` has the same.
const BREACHED_OPACITY: f32 = 0.62;

const WHITE: Rgb = hex(0xffffff);
const NEAR_BLACK: Rgb = hex(0x161a22);

pub const LIGHT: Theme = Theme {
    paper: WHITE,
    heat: [hex(0xfff3bf), hex(0xb5e6c0), hex(0x82c6e6), hex(0xa39be8)],
    inks: [
        (NEAR_BLACK, WHITE),
        (hex(0x667085), WHITE),
        (hex(0xe3e6ec), NEAR_BLACK),
        (hex(0xd92d48), WHITE),
        (hex(0x7a3fd1), WHITE),
        (hex(0x178a4c), WHITE),
        (hex(0xf7b928), NEAR_BLACK),
        (hex(0x3b9ae8), NEAR_BLACK),
        (hex(0xdfa054), NEAR_BLACK),
        (hex(0x333b4d), WHITE),
        (hex(0xebedf2), NEAR_BLACK),
    ],
};

pub const DARK: Theme = Theme {
    paper: NEAR_BLACK,
    heat: [hex(0x80722c), hex(0x2c7355), hex(0x27618c), hex(0x55479e)],
    inks: [
        (hex(0xe9ecf2), NEAR_BLACK),
        (hex(0xa3acbd), NEAR_BLACK),
        (hex(0x343c4d), hex(0xe9ecf2)),
        (hex(0xff7086), NEAR_BLACK),
        (hex(0xc9a6ff), NEAR_BLACK),
        (hex(0x52d68c), NEAR_BLACK),
        (hex(0xffc94d), NEAR_BLACK),
        (hex(0x4aa8f5), NEAR_BLACK),
        (hex(0xdfa054), NEAR_BLACK),
        (hex(0x07090d), WHITE),
        (hex(0x2b3140), WHITE),
    ],
};

const fn hex(code: u32) -> Rgb {
    Rgb::hex(code)
}

/// The SVG attribute that makes an ink the current colour.
pub fn colour(ink: Ink) -> String {
    match ink {
        Ink::Paint(paint) => format!(r#"color="{paint}""#),
        _ => format!(r#"class="{}""#, INKS[index(ink)].1),
    }
}

/// The same for text on that ink.
pub fn colour_on(ink: Ink) -> String {
    match ink {
        Ink::Paint(_) => colour(Ink::Paint(LIGHT.text_on(ink))),
        _ => format!(r#"class="on-{}""#, INKS[index(ink)].1),
    }
}

/// An ink as a value in the page's style.
pub fn css(ink: Ink) -> String {
    match ink {
        Ink::Paint(paint) => paint.to_string(),
        _ => format!("var(--{})", INKS[index(ink)].1),
    }
}

fn index(ink: Ink) -> usize {
    INKS.iter().position(|&(other, _)| other == ink).expect("only a paint is not listed")
}

impl Theme {
    pub fn ink(&self, ink: Ink) -> Rgb {
        if let Ink::Paint(paint) = ink { paint } else { self.inks[index(ink)].0 }
    }

    pub fn text_on(&self, ink: Ink) -> Rgb {
        match ink {
            Ink::Paint(paint) if paint.luma() > 0.52 => NEAR_BLACK,
            Ink::Paint(_) => WHITE,
            _ => self.inks[index(ink)].1,
        }
    }

    /// The colour of a block with `quarters` of wall. It has an `intensity` if the search reached it.
    pub fn ground(&self, quarters: u8, intensity: Option<f32>) -> Rgb {
        let (share, wall) = (f32::from(quarters) / 4.0, self.ink(Ink::Wall));
        let Some(intensity) = intensity else { return self.ink(Ink::Floor).toward(wall, share) };
        let place = intensity * (self.heat.len() - 1) as f32;
        let below = (place as usize).min(self.heat.len() - 2);
        self.heat[below]
            .toward(self.heat[below + 1], place - below as f32)
            .toward(wall, share * BREACHED_OPACITY)
    }

    /// The classes that set the colour of a shape, such as `gold`, and of text on it, `on-gold`.
    pub fn classes(&self) -> String {
        let inks = INKS.iter().zip(self.inks);
        let inks =
            inks.map(|((_, name), (ink, text))| format!(".{name}{{color:{ink}}}.on-{name}{{color:{text}}}"));
        inks.chain([format!(".paper{{color:{}}}", self.paper)]).collect()
    }

    /// Every colour as a variable, for the page's style and script.
    pub fn variables(&self) -> String {
        let inks = INKS.iter().zip(self.inks).map(|((_, name), (ink, _))| format!("--{name}:{ink};"));
        let Self { paper, heat, .. } = self;
        let (inks, heat) = (String::from_iter(inks), heat.map(|stop| stop.to_string()).join(","));
        format!(":root{{{inks}--paper:{paper};--heat:{heat}}}")
    }
}
