//! Measures the slow and the wrong ways to search beside the right ones. `docs/ideas.md` explains each.
//!
//! `cargo run --release -p fewest --example lessons`

mod arrows;
mod stacks;

use std::time::Instant;

/// What a way found, and how many states it looked at on the way.
struct Tally {
    answer: u64,
    work: u64,
}

type Way = (&'static str, fn() -> Tally);

/// A question, and the ways to answer it, with the right way last.
struct Lesson {
    question: &'static str,
    ways: &'static [Way],
}

const LESSONS: [Lesson; 4] = [
    Lesson {
        question: "The fewest flips that sort one stack of 9 pancakes",
        ways: &[
            ("try every sequence", stacks::try_every_sequence),
            ("BFS", stacks::breadth_first),
            ("BFS from both ends", stacks::from_both_ends),
        ],
    },
    Lesson {
        question: "The bytes needed to count all stacks of 9",
        ways: &[("a hash table", stacks::bytes_when_hashed), ("a rank", stacks::bytes_when_ranked)],
    },
    Lesson {
        question: "The flips that sort 20 stacks of 9, added up",
        ways: &[
            ("BFS from each", stacks::search_from_each),
            ("one BFS from the goal", stacks::search_from_the_goal),
        ],
    },
    Lesson {
        question: "The fewest arrows to go against, across 300 × 300",
        ways: &[
            ("rescan for each cost", arrows::rescan_for_each_cost),
            ("fix a cost on first sight", arrows::fix_on_first_sight),
            ("free moves to the back", arrows::free_moves_to_the_back),
            ("0-1 BFS", arrows::zero_one),
        ],
    },
];

fn main() {
    for Lesson { question, ways } in LESSONS {
        println!("{question}");
        for (name, way) in ways {
            let began = Instant::now();
            let Tally { answer, work } = way();
            println!("  {name:28}{answer:>9} after {work:>11} looks, in {:.1?}", began.elapsed());
        }
    }
}

#[test]
fn the_ways_find_what_the_page_says() {
    let answers = LESSONS.map(|lesson| Vec::from_iter(lesson.ways.iter().map(|(_, way)| way().answer)));
    let [one_stack, bytes, many_stacks, arrows] = &answers;
    assert_eq!(one_stack, &[9; 3]);
    assert!(bytes[0] > 10 * bytes[1]);
    assert_eq!(many_stacks[0], many_stacks[1]);
    assert!(arrows[0] == arrows[3] && arrows[1] > arrows[3] && arrows[2] == arrows[3]);
}
