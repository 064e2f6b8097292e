//! Tables and folders. A fuzzer would never guess their checksums, so each input is also tried with correct ones.

use std::convert::Infallible;
use std::fs;
use std::time::Duration;

use fewest::pack::Fields;
use fewest::rank::Permutation;
use fewest::{Backward, Costs, Fingerprint, Search, Space, Table};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::scratch::{path, save};

/// A pancake for each of the first six numbers. The others make a packing two words wide.
type Stack = [u8; 9];

const SORTED: Stack = [0, 1, 2, 3, 4, 5, 0, 0, 0];
const MIXED: Stack = [2, 5, 0, 4, 1, 3, 0, 0, 0];

struct Pancakes(Backward);

impl Space for Pancakes {
    type State = Stack;
    type Move = usize;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, stack: &Stack, next: &mut impl FnMut(usize, Stack, u32)) -> Result<(), Infallible> {
        for top in 2..=6 {
            let mut flipped = *stack;
            flipped[..top].reverse();
            next(top, flipped, 1);
        }
        Ok(())
    }

    fn is_goal(&self, stack: &Stack) -> Result<bool, Infallible> {
        Ok(*stack == SORTED)
    }

    fn goals(&self) -> Option<Vec<Stack>> {
        Some(vec![SORTED])
    }

    fn backward(&self) -> Backward {
        self.0
    }

    fn predecessors(&self, stack: &Stack, previous: &mut impl FnMut(Stack, u32)) -> Result<(), Infallible> {
        self.moves(stack, &mut |_, flipped, cost| previous(flipped, cost))
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("pancakes"))
    }
}

fn search(space: &Pancakes) -> Search<'_, Pancakes> {
    Search::new(space).time_limit(Duration::from_millis(50)).memory_limit(1 << 20)
}

/// The input is laid over a sound table, by exclusive or.
pub fn table(bytes: &[u8]) {
    for backward in [Backward::Reversible, Backward::Predecessors] {
        let (space, sound) = (Pancakes(backward), path(&format!("{backward:?}.table")));
        let search = search(&space).ranked(Permutation::new(6).unwrap());
        while !sound.exists() {
            let _ = search.save_table(&sound, "six").unwrap();
        }
        let mut file = fs::read(sound).unwrap();
        file.iter_mut().zip(bytes).for_each(|(byte, noise)| *byte ^= noise);
        let ask = |file: &[u8]| search.look_up(&Table::open(save("table", file)).ok()?, [MIXED]).ok()?.cost();
        assert!(ask(&file).is_none_or(|cost| cost == 6));
        ask(bytes);
        let (end, seed) = (file.len() - 8, u64::from_le_bytes(file[16..24].try_into().unwrap()));
        for (at, checksum) in [(248, xxh3_64(&file[..248])), (end, xxh3_64_with_seed(&file[256..end], seed))]
        {
            file[at..at + 8].copy_from_slice(&checksum.to_le_bytes());
        }
        assert!(ask(&file).is_none_or(|cost| cost >= 6));
    }
}

/// The first byte picks the search. The rest is cut at each 0xFF into the files of up to four layers.
pub fn spill(bytes: &[u8]) {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let [is_sealed, seeks_goal, is_reversible] = [1, 2, 4].map(|bit| choice & bit == 0);
    let (space, folder) =
        (Pancakes(if is_reversible { Backward::Reversible } else { Backward::Unknown }), path("folder"));
    let search = match choice / 8 % 4 {
        0 => search(&space).packed(Fields::new([7; 6]).unwrap()),
        1 => search(&space).packed(Fields::new([255; 9]).unwrap()),
        2 => search(&space).ranked(Permutation::new(6).unwrap()),
        _ => search(&space).permutation_blocks(6),
    };
    let run = |search: Search<'_, Pancakes>| match seeks_goal {
        true => drop(search.spill(&folder).solve([MIXED])),
        false => drop(search.spill(&folder).census([MIXED])),
    };
    let _ = fs::remove_dir_all(&folder);
    run(search.clone().time_limit(Duration::ZERO));
    let Ok(mut journal) = fs::read(folder.join("fewest.journal")) else { return };
    journal.truncate(40);
    for (depth, piece) in bytes.split(|&byte| byte == 0xFF).take(4).enumerate() {
        for name in [format!("{depth}.layer"), format!("{depth}.seen")] {
            let seed = xxh3_64(&[&journal[16..32], name.as_bytes()].concat());
            let sealed = [chunk(piece, seed), chunk(&[], seed.wrapping_add(1))].concat();
            fs::write(folder.join(name), if is_sealed { &sealed } else { piece }).unwrap();
        }
        let states = piece.last_chunk().copied().unwrap_or(1u64.to_le_bytes());
        journal.extend(states.into_iter().chain(xxh3_64_with_seed(&states, depth as u64 + 1).to_le_bytes()));
    }
    if choice >= 0xE0 {
        journal.iter_mut().zip(bytes).for_each(|(byte, noise)| *byte ^= noise);
    }
    fs::write(folder.join("fewest.journal"), journal).unwrap();
    run(search);
}

fn chunk(bytes: &[u8], seed: u64) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes()[..], &xxh3_64_with_seed(bytes, seed).to_le_bytes(), bytes].concat()
}
