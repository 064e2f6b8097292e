//! Published Rush Hour boards, as a pack of levels.

use anyhow::{Context, Result};

const SIDE: usize = 6;

/// `boards` has a heading, and then lines of a board and its fewest moves, between tabs. A board is its rows run
/// together, with `o` for an empty cell. The fewest moves become the level's par.
pub fn pack(boards: &str) -> Result<String> {
    let mut pack = String::new();
    for line in boards.lines().skip(1) {
        let mut fields = line.split('\t');
        let board = fields.next().filter(|board| board.is_ascii() && board.len() == SIDE * SIDE);
        let (board, par) = board.zip(fields.next()).with_context(|| format!("this is no board: {line}"))?;
        let par: u32 = par.parse().with_context(|| format!("this is no number of moves: {par}"))?;
        pack += &format!("; par {par}\n");
        (0..SIDE).for_each(|row| pack += &(board[row * SIDE..][..SIDE].replace('o', ".") + "\n"));
    }
    Ok(pack)
}

#[test]
fn each_board_becomes_a_level_with_a_par() {
    let boards = "board\tmoves\tstates\nooooooooBoooAABoooooooooooooxooooooo\t2\t14\n";
    assert_eq!(pack(boards).unwrap(), "; par 2\n......\n..B...\nAAB...\n......\n....x.\n......\n");
    assert!(pack("board\tmoves\nAA\t2").is_err());
}
