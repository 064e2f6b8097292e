//! The derived searches, beside the plain one.

use fastrand::Rng;
use fewest::{Algorithm, Method, Store, Table};
use fewest_puzzle::{
    Answer, DynPuzzle, LoadError, Query, Request, SearchOptions, Visitor, Work, input::InputError,
};

use super::model;
use crate::model::Model;

/// What any method must agree on: the cost and the count, the layers, or the whole message.
type Verdict = Result<String, String>;

struct Asker<'a>(Query<'a>, &'a Request, Option<(Verdict, Option<Work>)>);

impl Visitor for Asker<'_> {
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        self.2 = Some(match puzzle.answer(self.0, SearchOptions::new(self.1)) {
            Ok((Answer::Solved(found), work)) => {
                assert!(found.path.is_goal(self.1).unwrap());
                let count = found.count.map_or(String::new(), |count| format!(" in {count} ways"));
                (Ok(puzzle.cost_text(found.cost) + &count), Some(work))
            }
            Ok((Answer::Census { layers, stopped: None }, work)) => {
                (Ok(format!("{:?}", Vec::from_iter(layers.sizes()))), Some(work))
            }
            Ok((answer, work)) => {
                (Ok(answer.stopped().map_or("unsolvable".into(), |reason| reason.to_string())), Some(work))
            }
            Err(error) => (Err(format!("{:#}", error.fault)), None),
        });
        Ok(())
    }

    fn warn(&mut self, warning: InputError) {
        panic!("{warning}");
    }
}

fn ask_with(model: &Model, query: Query, request: &Request) -> (Verdict, Option<Work>) {
    let mut asker = Asker(query, request, None);
    crate::space::visit(model, &[], request, &mut asker).unwrap();
    asker.2.unwrap()
}

fn ask(model: &Model, query: Query, method: Method) -> (Verdict, Option<Work>) {
    ask_with(model, query, &Request { method, ..Request::default() })
}

/// The rules of a small puzzle that is often symmetric or reversible, or nearly so. Some of its moves can fail.
fn random_puzzle(rng: &mut Rng) -> String {
    let (cells, values) = (rng.u8(3..=4), rng.u8(2..=4));
    let pick = |rng: &mut Rng, texts: &[&str]| {
        rng.choice(texts).unwrap().replace('C', &rng.u8(..values).to_string())
    };
    let mut text = format!(
        "const n = {cells}\nconst d = {values}\nparam start = {:?}\nstate a[0..n]: 0..d = start\nstate p: 0..n = 0\n",
        Vec::from_iter((0..cells).map(|_| rng.u8(..values)))
    );
    for rule in 0..rng.u8(1..=3) {
        let test = pick(
            rng,
            &[
                "i != j",
                "i != j",
                "a[i] == C",
                "a[i] < a[j]",
                "p == i",
                "abs(i - j) == 1",
                "a[p] != C or i == 0",
                "all(a[k] != a[i] for k in 0..i)",
            ],
        );
        let cost = pick(rng, &["1", "1", "1", "1", "1", "0", "3", "1 + a[i]", "2 if j == 0 else 1"]);
        let effect = pick(
            rng,
            &[
                "a[i], a[j] = a[j], a[i]",
                "a[i], a[j], p = a[j], a[i], j",
                "a[i] = (a[i] + 1) % d",
                "a[i], a[j] = a[j], C",
                "a[j] = min(d - 1, a[i] + a[j])",
                "a[p], p = C, j",
                "if a[i] == C { p = j } else { a[j] = a[i] }",
                "a[i] += a[j] // 2",
            ],
        );
        text +=
            &format!("move m{rule}(i in 0..n, j in 0..n) {{\nrequire {test}\ncost {cost}\n{effect}\n}}\n");
    }
    let forbid = pick(rng, &["false", "false", "false", "a[p] == C and a[0] == C", "sum(a) == n + C"]);
    let goal = pick(
        rng,
        &[
            "all(a[k] == C for k in 0..n)",
            "all(a[k] == a[0] for k in 0..n)",
            "all(a[k] == k % d for k in 0..n) and p == 1",
            "a[0] == C and a[p] != C",
        ],
    );
    let starts = [
        "",
        "",
        "",
        "start(k in 0..n) { a[0], a[k] = a[k], a[0] }\n",
        "start { }\nstart { a[1], p = C, 1 }\n",
    ];
    text + &pick(rng, &starts) + &format!("forbid {forbid}\ngoal {goal}\n")
}

#[test]
fn every_method_agrees_with_the_plain_search_on_random_models() {
    let (mut rng, folder, mut counts) = (Rng::with_seed(1), tempfile::tempdir().unwrap(), [0; 3]);
    let path = folder.path().join("table");
    for seed in 0..10 * super::seeds() {
        let text = random_puzzle(&mut rng);
        let model = model(&text, &[]);
        let want = ask(&model, Query::Solve, Method::Bfs).0;
        counts[want.as_ref().map_or(0, |cost| 1 + usize::from(cost == "unsolvable"))] += 1;
        for method in [Method::Auto, Method::Bidirectional, Method::AStar]
            .into_iter()
            .take(if seed % 3 == 0 { 3 } else { 2 })
        {
            assert_eq!(ask(&model, Query::Solve, method).0, want, "{method}\n{text}");
        }
        if seed % 6 == 1 && !text.contains("cost 0") {
            assert_eq!(
                ask(&model, Query::Count, Method::AStar).0,
                ask(&model, Query::Count, Method::Bfs).0,
                "{text}"
            );
        } else if seed % 6 == 2 && want.is_ok() {
            ask(&model, Query::SaveTable(&path), Method::Auto).0.unwrap();
            assert_eq!(
                ask(&model, Query::LookUp(&Table::open(&path).unwrap()), Method::Auto).0,
                want,
                "{text}"
            );
        }
    }
    assert!(counts.iter().all(|&count| count > super::seeds() / 20), "{counts:?}");
}

const PANCAKES: &str = "
param start = [1, 9, 4, 7, 2, 5, 8, 3, 6]
param most = 9
const n = len(start)
state unused: bool = false
state stack[0..n]: 1..=most = start
move flip(k in 2..=n) { for i in 0..k // 2 { stack[i], stack[k - 1 - i] = stack[k - 1 - i], stack[i] } }
goal all(stack[i] == i + 1 for i in 0..n)
";

#[test]
fn blocks_follow_from_the_operators_whatever_the_layout() {
    let plain = model(&PANCAKES.replace("state unused: bool = false", ""), &[]);
    for most in ["most=9", "most=17"] {
        for (query, method) in [(Query::Census, Method::Auto), (Query::Solve, Method::Bfs)] {
            let (verdict, work) = ask(&model(PANCAKES, &[most]), query, method);
            assert_eq!(
                (verdict, work.unwrap().stats.store),
                (ask(&plain, query, method).0, Some(Store::Blocks))
            );
        }
    }
}

#[test]
fn a_table_serves_every_start_and_no_other_rules() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    ask(&model(PANCAKES, &["start=[1,2,3,4,5,6]"]), Query::SaveTable(&path), Method::Auto).0.unwrap();
    let table = Table::open(&path).unwrap();
    let look_up = |settings: &[&str]| ask(&model(PANCAKES, settings), Query::LookUp(&table), Method::Auto).0;
    assert_eq!(look_up(&["start=[4,6,2,5,1,3]"]), Ok("7".into()));
    for other in [&["start=[1,2,3,4,5,7]"][..], &["start=[1,2,3,4,5,6]", "most=8"], &["start=[1,1,3,4,5,6]"]]
    {
        assert!(look_up(other).is_err_and(|message| message.contains("the model test.moves")), "{other:?}");
    }
}

const TILES: &str = "
param start = [1, 2, 3, 4, 5, 6, 0, 8, 9, 11, 7, 12, 13, 10, 14, 15]
state t[0..16]: 0..16 = start
state moves: 0..=1 = 0
move slide(b in 0..16, d in [-4, 4, -1, 1]) {
    require t[b] == 0 and b + d in 0..16 and (abs(d) == 4 or (b + d) // 4 == b // 4)
    t[b], t[b + d] = t[b + d], 0
}
goal all(t[i] == (i + 1) % 16 for i in 0..16)
";
const HARD: &str = "start=[1,10,3,4,9,15,2,8,7,6,0,5,14,13,12,11]";

#[test]
fn auto_solves_what_the_plain_search_cannot_and_says_how() {
    let request = Request { memory: 64 << 20, ..Request::default() };
    let (verdict, work) =
        ask_with(&model(TILES, &["start=[10,5,1,0,15,9,13,14,2,8,4,7,6,12,11,3]"]), Query::Solve, &request);
    let work = work.unwrap();
    assert_eq!(
        (verdict, work.stats.algorithm, work.assumes_bound),
        (Ok("55".into()), Algorithm::AStar, false)
    );
    assert!(
        work.derived.iter().any(|part| part.ends_with("pattern databases"))
            && work.stats.peak_bytes <= request.memory
    );
    assert!(ask(&model(TILES, &[]), Query::Solve, Method::Auto).1.unwrap().derived.is_empty());
}

/// Solves, and then asks a query from the state that some moves of that solution lead to.
struct Resumer<'a>(usize, Asker<'a>);

impl Visitor for Resumer<'_> {
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        let Asker(query, request, reply) = &mut self.1;
        let Ok((Answer::Solved(found), _)) = puzzle.answer(Query::Solve, SearchOptions::new(request)) else {
            panic!("it has no solution");
        };
        let request = Request { start: Some(found.path.state(self.0)), ..request.clone() };
        let mut later = Asker(*query, &request, None);
        later.visit(puzzle).map(|()| *reply = later.2)
    }

    fn warn(&mut self, warning: InputError) {
        panic!("{warning}");
    }
}

#[test]
fn a_search_from_another_state_is_derived_too() {
    let ask_after = |moves, model: &Model, query| {
        let request = &Request { memory: 64 << 20, ..Request::default() };
        let mut resumer = Resumer(moves, Asker(query, request, None));
        crate::space::visit(model, &[], request, &mut resumer).unwrap();
        resumer.1.2.unwrap()
    };
    let tall = model(PANCAKES, &["start=[1,9,4,7,2,10,5,8,11,3,6]", "most=11"]);
    let [(whole, _), (rest, work)] = [0, 2].map(|moves| ask_after(moves, &tall, Query::Solve));
    assert_eq!(whole.unwrap().parse(), rest.unwrap().parse().map(|cost: u64| cost + 2));
    assert!(!work.unwrap().derived.is_empty());

    let (folder, pancakes) = (tempfile::tempdir().unwrap(), model(PANCAKES, &["start=[4,6,2,5,1,3]"]));
    let path = folder.path().join("table");
    ask(&pancakes, Query::SaveTable(&path), Method::Auto).0.unwrap();
    assert_eq!(ask_after(2, &pancakes, Query::LookUp(&Table::open(&path).unwrap())).0, Ok("5".into()));
}

#[test]
fn a_fault_far_from_the_start_is_reported_with_its_path() {
    let text = TILES.replace(
        "    t[b], t[b + d] =",
        "    moves += 2 if all(t[i] == i + 1 for i in 0..8) else 0\n    t[b], t[b + d] =",
    );
    let message = ask(&model(&text, &[HARD]), Query::Solve, Method::Auto).0.unwrap_err();
    assert!(message.contains("moves") && message.contains("these moves lead there: slide"), "{message}");
}

#[test]
fn a_method_that_does_not_fit_says_why() {
    let lights = "state on[0..20]: bool = false\nmove flip(i in 0..20) { on[i] = not on[i] }\ngoal on[0]";
    let wide = "state x: 0..100000 = 0\nmove up { x += 1 }\ngoal x == 3";
    for (text, method, why) in
        [(lights, Method::Bidirectional, "more than 10000"), (wide, Method::AStar, "too many cases")]
    {
        assert!(
            ask(&model(text, &[]), Query::Solve, method).0.is_err_and(|message| message.contains(why)),
            "{text}"
        );
    }
}

#[test]
fn a_bound_of_the_users_is_an_assumption_and_is_checked() {
    for size in [20, 100_000] {
        let with = |bound| {
            model(
                &format!(
                    "state x: 0..={size} = 0\nmove up(d in [1, 3]) {{\nrequire x < 15\nx += d }}\ngoal x == 10\nbound {bound}"
                ),
                &[],
            )
        };
        let (verdict, work) = ask(&with("max(0, 12 - x) // 3"), Query::Solve, Method::AStar);
        assert_eq!((verdict, work.unwrap().assumes_bound), (Ok("4".into()), true));
        assert!(!ask(&with("max(0, 12 - x) // 3"), Query::Solve, Method::Auto).1.unwrap().assumes_bound);
        for (bound, cause) in [
            ("abs(10 - x)", "this bound is 10 where a goal can be reached for"),
            ("0 // (x - 3)", "divides by zero"),
        ] {
            assert!(
                ask(&with(bound), Query::Solve, Method::AStar)
                    .0
                    .is_err_and(|message| message.contains(cause)),
                "{bound}"
            );
        }
    }
}
