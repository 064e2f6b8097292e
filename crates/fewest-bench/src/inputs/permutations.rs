//! Boards, stacks and twisty definitions.

use std::fmt::Write;

use fastrand::Rng;

#[derive(Clone, Copy, Debug)]
pub enum Text {
    /// Ten pancakes as a `.tws`.
    Pancakes,
    /// A cube's eight corners, turned by all six faces.
    Corners,
    /// The same with its twelve edges.
    Cube,
    /// 20 random stacks of 60.
    Stacks,
    /// 100 random fifteen-puzzles that can be solved.
    Boards,
}

impl Text {
    pub fn write(self, rng: &mut Rng) -> String {
        let mut shuffled = |mut items: Vec<usize>| {
            rng.shuffle(&mut items);
            items
        };
        match self {
            Self::Pancakes => (2..=10).fold("Set STACK 10 1\nSolved\nEnd\n".into(), |text, top| {
                format!("{text}Move F{top}\nSTACK\n{}End\n", line((1..=top).rev().chain(top + 1..=10)))
            }),
            Self::Corners => cube(&[3]),
            Self::Cube => cube(&[3, 2]),
            Self::Stacks => (0..20).map(|_| line(shuffled(Vec::from_iter(1..=60)))).collect(),
            Self::Boards => (0..)
                .map(|_| shuffled(Vec::from_iter(0..16)))
                .filter(|board| is_solvable(board))
                .take(100)
                .map(line)
                .collect(),
        }
    }
}

fn line(numbers: impl IntoIterator<Item = usize>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(" ") + "\n"
}

/// Toward the goal with the blank first. Each move is one swap, and takes the blank one step.
fn is_solvable(board: &[usize]) -> bool {
    let inversions: usize =
        (0..16).map(|at| board[..at].iter().filter(|&&tile| tile > board[at]).count()).sum();
    board
        .iter()
        .position(|&tile| tile == 0)
        .is_some_and(|blank| (inversions + blank / 4 + blank % 4).is_multiple_of(2))
}

/// A `.tws` with a set for the pieces of each of these numbers of stickers. A piece is a point of {−1, 0, 1}³.
fn cube(sets: &[usize]) -> String {
    // The axes that a piece has stickers on, in the order in which its orientation counts them.
    let stickers = |piece: [i8; 3]| {
        let axes = if piece.iter().product::<i8>() < 0 { [1, 2, 0] } else { [1, 0, 2] };
        Vec::from_iter(axes.into_iter().filter(|&axis| piece[axis] != 0))
    };
    let points = (0..27).map(|at: i8| [at % 3 - 1, at / 3 % 3 - 1, at / 9 - 1]);
    let pieces = |set: usize| Vec::from_iter(points.clone().filter(|&piece| stickers(piece).len() == set));
    let mut text =
        String::from_iter(sets.iter().map(|&set| format!("Set S{set} {} {set}\n", pieces(set).len())))
            + "Solved\nEnd\n";
    for (name, axis, side) in
        [('R', 0, 1), ('L', 0, -1), ('U', 1, 1), ('D', 1, -1), ('F', 2, 1), ('B', 2, -1)]
    {
        let (one, other) = ((axis + 1) % 3, (axis + 2) % 3);
        let _ = writeln!(text, "MoveTransformation {name}");
        for &set in sets {
            let pieces = pieces(set);
            let receive = |&slot: &[i8; 3]| {
                let (mut source, mut axes) = (slot, [0, 1, 2]);
                if slot[axis] == side {
                    (source[one], source[other]) = (-side * slot[other], side * slot[one]);
                    axes.swap(one, other);
                }
                let twist = stickers(slot).iter().position(|&sticker| sticker == axes[stickers(source)[0]]);
                pieces
                    .iter()
                    .position(|&piece| piece == source)
                    .zip(twist)
                    .expect("a turn takes pieces to slots")
            };
            let (from, twists): (Vec<_>, Vec<_>) = pieces.iter().map(receive).unzip();
            let _ = write!(text, "S{set}\n{}{}", line(from), line(twists));
        }
        text += "End\n";
    }
    text
}
