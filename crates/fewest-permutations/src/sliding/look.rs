//! Draws the board. A tile in its goal cell is green.

use fewest_puzzle::look::{Ink, Look, Piece, Scene, Shape, text_width};

use super::board::Shape as BoardShape;

/// `numbers` has the number on each tile, in the goal's order. `tiles` gives each tile's cell and goal cell.
pub fn look<'a, S>(
    board: BoardShape,
    numbers: &'a [u16],
    tiles: impl Fn(&S) -> Vec<(usize, usize)> + 'a,
) -> Look<'a, S> {
    Look::new(move |state, scene| draw(board, numbers, tiles(state), scene))
        .with((0..board.cells()).map(|cell| tile(board, cell, Ink::Blank).meaning("blank")))
}

fn draw(board: BoardShape, numbers: &[u16], mut tiles: Vec<(usize, usize)>, scene: &mut Scene) {
    // Sorted by goal cell, so that each tile is the same piece in every frame.
    tiles.sort_unstable_by_key(|&(_, home)| home);
    for ((cell, home), number) in tiles.into_iter().zip(numbers) {
        let (ink, meaning) =
            if cell == home { (Ink::Good, "in place") } else { (Ink::Toast, "out of place") };
        scene.add(tile(board, cell, ink).saying(number.to_string()).meaning(meaning));
    }
}

fn tile(board: BoardShape, cell: usize, ink: Ink) -> Piece {
    let ((column, row), width) =
        (board.column_and_row(cell), text_width(&format!(" {}", board.cells() - 1)).max(1.0));
    Piece::new(Shape::Block, ink, [column as f64 * width, row as f64], [width, 1.0])
}
