//! Random puzzles, written in each format, with pieces that are alike and orientations that are ignored.

use fastrand::Rng;
use fewest_permutations::twisty::Args;
use serde_json::json;
use tempfile::NamedTempFile;

use crate::compare::{EVERY_METHOD, Twin};

/// For each set, a number and a twist for each slot. In a move, the number is the slot it receives from.
type Sets = Vec<Vec<(usize, usize)>>;

struct Puzzle {
    orientations: Vec<usize>,
    /// For each set and piece number, how many orientations are told apart.
    mods: Vec<Vec<usize>>,
    goal: Sets,
    moves: Vec<Sets>,
    /// A slot of the first set, and a piece that no move may leave there.
    illegal: Option<(usize, usize)>,
    quarter: bool,
}

impl Puzzle {
    fn random(random: &mut Rng, is_json: bool) -> Self {
        let shapes: [&[(usize, usize)]; 7] = [
            &[(5, 2)],
            &[(6, 1), (2, 2)],
            &[(3, 4)],
            &[(3, 3), (3, 2)],
            &[(2, 2), (5, 1)],
            &[(4, 3)],
            &[(70, 1), (3, 2)],
        ];
        let (shape, alike, ignored) = (random.choice(shapes).unwrap(), random.bool(), random.bool());
        let (mut goal, mut mods) = (Sets::new(), Vec::new());
        for &(len, all) in shape {
            let lesser = if is_json && all == 4 { 2 } else { 1 };
            let each = Vec::from_iter((0..len).map(|_| if ignored && random.bool() { lesser } else { all }));
            let numbers = Vec::from_iter(
                (0..len).map(|slot| if alike { random.usize(..len) } else { (slot + 1) % len }),
            );
            goal.push(numbers.iter().map(|&number| (number, random.usize(..each[number]))).collect());
            mods.push(each);
        }
        let moves = Vec::from_iter((0..random.usize(2..=3)).map(|_| {
            Sets::from_iter(shape.iter().map(|&(len, all)| {
                let mut from = Vec::from_iter(0..len);
                let moved = len - if len > 6 { 3 } else { random.usize(len - 2..=len) };
                random.shuffle(&mut from[moved..]);
                from.into_iter()
                    .map(|from| (from, if random.bool() { 0 } else { random.usize(..all) }))
                    .collect()
            }))
        }));
        let illegal = (!is_json && random.u8(..4) == 0)
            .then(|| (goal[0].len() - 1, random.choice(&goal[0]).unwrap().0));
        Self {
            orientations: shape.iter().map(|set| set.1).collect(),
            mods,
            goal,
            moves,
            illegal,
            quarter: random.bool(),
        }
    }

    fn apply(&self, sets: &Sets, turn: &Sets, modulus: impl Fn(usize, usize) -> usize) -> Sets {
        let piece = |set: usize, &(from, by): &(usize, usize)| {
            let (number, twist) = sets[set][from];
            (number, (twist + by) % modulus(set, number))
        };
        turn.iter()
            .enumerate()
            .map(|(set, slots)| slots.iter().map(|slot| piece(set, slot)).collect())
            .collect()
    }

    fn turned(&self, position: &Sets, turn: &Sets) -> Sets {
        self.apply(position, turn, |set, number| self.mods[set][number])
    }

    fn powers(&self) -> Vec<(String, Sets)> {
        let identity =
            Sets::from_iter(self.goal.iter().map(|set| (0..set.len()).map(|slot| (slot, 0)).collect()));
        let mut named = Vec::new();
        for (name, turn) in ('A'..).zip(&self.moves) {
            let next = |power: &Sets| Some(self.apply(power, turn, |set, _| self.orientations[set]));
            let powers = Vec::from_iter(
                std::iter::successors(Some(turn.clone()), next).take_while(|power| *power != identity),
            );
            let order = powers.len() + 1;
            for (power, sets) in
                (1..).zip(powers).filter(|&(power, _)| !self.quarter || power == 1 || power == order - 1)
            {
                let (amount, prime) = if 2 * power <= order { (power, "") } else { (order - power, "'") };
                named.push((
                    if amount == 1 { format!("{name}{prime}") } else { format!("{name}{amount}{prime}") },
                    sets,
                ));
            }
        }
        named
    }

    fn block(&self, head: &str, sets: &Sets, first: usize, twist: impl Fn(usize, usize) -> String) -> String {
        let set = |(set, slots): (usize, &Vec<(usize, usize)>)| {
            let numbers = Vec::from_iter(slots.iter().map(|slot| (slot.0 + first).to_string()));
            let twists = Vec::from_iter((0..slots.len()).map(|slot| twist(set, slot)));
            format!("S{set}\n{}\n{}\n", numbers.join(" "), twists.join(" "))
        };
        format!("{head}\n{}End\n", String::from_iter(sets.iter().enumerate().map(set)))
    }

    fn tws(&self, first: usize) -> String {
        let mut text = String::new();
        for (set, slots) in self.goal.iter().enumerate() {
            text += &format!("Set S{set} {} {}\n", slots.len(), self.orientations[set]);
        }
        text += &self.block(["StartState", "Solved"][first], &self.goal, first, |set, slot| {
            let (number, twist) = self.goal[set][slot];
            if self.mods[set][number] < self.orientations[set] { "?".into() } else { twist.to_string() }
        });
        for (name, turn) in ('A'..).zip(&self.moves) {
            text += &self.block(
                &format!("{} {name}", ["MoveTransformation", "Move"][first]),
                turn,
                first,
                |set, slot| {
                    let leaving = turn[set].iter().find(|(from, _)| *from == slot).unwrap();
                    [turn[set][slot].1, leaving.1][first].to_string()
                },
            );
        }
        text + &self
            .illegal
            .map_or(String::new(), |(slot, piece)| format!("Illegal S0 {} {}", slot + 1, piece + 1))
    }

    fn json_sets(&self, sets: &Sets, [numbers, twists]: [&str; 2]) -> serde_json::Value {
        let set = |(set, slots): (usize, &Vec<(usize, usize)>)| {
            let (these, turns): (Vec<usize>, Vec<usize>) = slots.iter().copied().unzip();
            (format!("S{set}"), json!({numbers: these, twists: turns}))
        };
        serde_json::Map::from_iter(sets.iter().enumerate().map(set)).into()
    }

    fn json(&self) -> String {
        let (mut pattern, mut orbits) = (self.json_sets(&self.goal, ["pieces", "orientation"]), Vec::new());
        for (set, slots) in self.goal.iter().enumerate() {
            let (name, all) = (format!("S{set}"), self.orientations[set]);
            pattern[&name]["orientationMod"] =
                slots.iter().map(|slot| self.mods[set][slot.0] % all).collect();
            orbits.push(json!({"orbitName": name, "numPieces": slots.len(), "numOrientations": all}));
        }
        let turn = |(name, turn): (char, &Sets)| {
            (name.into(), self.json_sets(turn, ["permutation", "orientationDelta"]))
        };
        let moves = serde_json::Map::from_iter(('A'..).zip(&self.moves).map(turn));
        json!({"orbits": orbits, "defaultPattern": pattern, "moves": moves}).to_string()
    }
}

fn save(text: String) -> (NamedTempFile, String) {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let path = file.path().display().to_string();
    (file, path)
}

#[test]
fn random_puzzles_from_scrambles_and_from_positions() {
    for seed in 0..150 {
        let (random, format) = (&mut Rng::with_seed(seed), seed as usize % 3);
        let puzzle = Puzzle::random(random, format == 2);
        let (powers, (_file, path)) =
            (puzzle.powers(), save(if format == 2 { puzzle.json() } else { puzzle.tws(format) }));
        let (mut start, mut scramble) = (puzzle.goal.clone(), String::new());
        for (name, turn) in (0..12).filter_map(|_| random.choice(&powers)) {
            (start, scramble) = (puzzle.turned(&start, turn), format!("{scramble} {name}"));
        }
        let mut arguments = vec![path, "--scramble".into(), scramble];
        // Two pieces swapped by hand often leave a position that cannot be solved.
        let last = start[0].len() - 1;
        start[0].swap(last, last - seed as usize % 2);
        let (_state, state) = save(match format {
            2 => puzzle.json_sets(&start, ["pieces", "orientation"]).to_string(),
            first => puzzle.block(["ScrambleState", "Scramble"][first], &start, first, |set, slot| {
                start[set][slot].1.to_string()
            }),
        });
        if seed % 2 == 1 {
            arguments.splice(1.., ["--state".into(), state]);
        }
        arguments.extend(puzzle.quarter.then(|| "--quarter".into()));

        let is_legal = |after: &Sets| puzzle.illegal.is_none_or(|(slot, piece)| after[0][slot].0 != piece);
        let moves = |position: &Sets| {
            let all = powers.iter().map(|(name, turn)| (name.clone(), puzzle.turned(position, turn)));
            all.filter(|(_, after)| is_legal(after)).collect()
        };
        Twin { start, moves: &moves, is_goal: &|position| *position == puzzle.goal }
            .compare::<Args>(&arguments);
    }
}

/// The blocks serve 5 to 16 pieces, the rank ends near 20, and a state becomes a vector after 64 bytes.
#[test]
fn every_size_by_every_method() {
    let plain = [4, 5, 16, 17, 20, 21, 64, 65, 255].map(|len| (len, 1));
    for (len, all) in
        plain.into_iter().chain([(5, 127), (12, 2), (13, 2), (16, 2), (17, 2), (32, 3), (33, 3)])
    {
        for distinct in [len, 3] {
            // Past 21 pieces only the last few move, which keeps the stabiliser chain quick to build.
            let first = if len > 21 { len - 6 } else { 0 };
            let mut moves = [(); 2].map(|()| Vec::from_iter((0..len).map(|slot| (slot, 0))));
            moves[0][first..].rotate_left(1);
            moves[1][len - 2..].copy_from_slice(&[(len - 1, 1 % all), (len - 2, 0)]);
            let puzzle = Puzzle {
                orientations: vec![all],
                mods: vec![vec![all; len]],
                goal: vec![(0..len).map(|slot| (slot.saturating_sub(len - distinct), 0)).collect()],
                moves: moves.map(|slots| vec![slots]).into(),
                illegal: None,
                quarter: true,
            };
            let (powers, (_file, path)) = (puzzle.powers(), save(puzzle.tws(0)));
            let start = [1, 0, 1, 0]
                .iter()
                .fold(puzzle.goal.clone(), |sets, &turn| puzzle.turned(&sets, &puzzle.moves[turn]));
            let moves = |sets: &Sets| {
                powers.iter().map(|(name, turn)| (name.clone(), puzzle.turned(sets, turn))).collect()
            };
            Twin { start, moves: &moves, is_goal: &|sets| *sets == puzzle.goal }.compare_near_goal::<Args>(
                &[path, "--quarter".into(), "--scramble=B A B A".into()],
                &EVERY_METHOD,
            );
        }
    }
}
