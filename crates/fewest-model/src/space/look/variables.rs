//! A state's variables as tiles: arrays in rows and grids, and what has just changed highlighted.

use fewest_puzzle::look::{Ink, Look, Scene, Sheet, Tile, text_width};

use crate::program::{Layout, Scalar, Variable};

/// A state with more cells is left to be written as text.
const MAX_CELLS: usize = 2500;

/// Consecutive cells of a variable, which are drawn under one name.
struct Part<'a> {
    name: String,
    variable: &'a Variable,
    first: usize,
    cells: usize,
    columns: usize,
    /// The room for a cell's text.
    width: f64,
}

/// The variables begin at the height `top`.
pub fn look(layout: &Layout, top: f64) -> Option<Look<'_, [u64]>> {
    if layout.variables.iter().map(Variable::cells).sum::<usize>() > MAX_CELLS {
        return None;
    }
    let parts = Vec::from_iter(layout.variables.iter().flat_map(|variable| parts(layout, variable)));
    let name_width = parts.iter().map(|part| text_width(&part.name)).fold(0.0, f64::max);
    Some(Look::new(move |words: &[u64], scene: &mut Scene| {
        let mut sheet = Sheet::new(scene, name_width);
        sheet.skip(top);
        for part in &parts {
            let tiles = (part.first..part.first + part.cells).map(|cell| part.tile(layout, words, cell));
            sheet.grid(&part.name, part.columns, part.width, tiles);
        }
    }))
}

/// An array over an enum has a part for each member, so that the member is named. Anything else is one part.
fn parts<'a>(layout: &Layout, variable: &'a Variable) -> Vec<Part<'a>> {
    let named =
        variable.axes.first().filter(|axis| matches!(axis.scalar, Scalar::Enum(_)) && !variable.is_set_at(0));
    let names = match named {
        Some(axis) => (axis.first..=axis.last())
            .map(|member| format!("{}[{}]", variable.name, layout.show(axis.scalar, member)))
            .collect(),
        None => vec![variable.name.clone()],
    };
    let axes = &variable.axes[usize::from(named.is_some())..];
    let cells = axes.iter().map(|axis| axis.count as usize).product();
    let columns = if let [_, .., last] = axes { last.count as usize } else { Sheet::columns_for(cells) };
    let characters = match axes.last() {
        Some(&members) if variable.is_set => layout.widest(members),
        Some(_) if variable.values.scalar == Scalar::Bool && cells > 1 => 1,
        _ => layout.widest(variable.values),
    };
    let width = characters as f64 * text_width("0");
    let part = |(index, name)| Part { name, variable, first: index * cells, cells, columns, width };
    names.into_iter().enumerate().map(part).collect()
}

impl Part<'_> {
    /// A set has a tile for each possible member, which is empty if that member is absent.
    fn tile(&self, layout: &Layout, words: &[u64], cell: usize) -> Tile {
        let (scalar, value) = (self.variable.values.scalar, self.variable.get(words, cell));
        let is_on = scalar == Scalar::Bool && value != 0;
        let mut text = layout.show(scalar, value).to_string();
        match self.variable.axes.last().filter(|_| self.variable.is_set) {
            Some(members) if is_on => {
                text = layout.show(members.scalar, members.first + cell as i64 % members.count).to_string();
            }
            Some(_) => text.clear(),
            None if scalar == Scalar::Bool && self.cells > 1 => text = text[..1].to_uppercase(),
            None => {}
        }
        let (ink, meaning) =
            if is_on { (Ink::Water, "true, or in the set") } else { (Ink::Blank, "a value") };
        Tile { text, ink, meaning }
    }
}
