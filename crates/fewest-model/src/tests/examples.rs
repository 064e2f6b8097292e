//! The samples.

use super::{census, model, solve};

fn sample(name: &str) -> &'static str {
    super::samples().find(|&(own, _)| own == name).unwrap().1
}

#[test]
fn the_samples_have_their_known_answers() {
    for (name, settings, cost, states, farthest) in [
        ("bridge", "", Some(17), 30, 27),
        ("bridge", "minutes=[1,3,4,6,8,9,12,20]", Some(58), 510, 78),
        ("hanoi", "", Some(255), 6561, 255),
        ("hanoi", "disks=9 pegs=4", Some(41), 262_144, 41),
        ("ice", "", Some(8), 30, 8),
        ("jugs", "", Some(8), 26, 12),
        ("jugs", "size=[6,4] target=5", None, 10, 4),
        ("jugs", "size=[31,47,59] target=1", Some(8), 12_120, 26),
        ("keys", "", Some(70), 125, 76),
        ("klotski", "", Some(116), 25_955, 167),
        ("lights-out", "", Some(5), 512, 9),
        ("lights-out", "n=4", Some(4), 4096, 7),
        ("missionaries", "", Some(11), 16, 12),
        ("pancakes", "", Some(6), 720, 7),
        ("pancakes", "start=[1,9,4,7,2,5,8,3,6]", Some(10), 362_880, 10),
        ("pegs", "", Some(13), 3016, 13),
        ("pegs", "rows=4", None, 42, 6),
        ("rush-hour", "", Some(16), 2005, 26),
        ("river", "", Some(7), 10, 7),
    ] {
        let model = model(sample(name), &Vec::from_iter(settings.split_whitespace()));
        let census = census(&model, None);
        let found = (solve(&model).cost, census.states(), census.layers.last().unwrap().0);
        assert_eq!(found, (cost, states, farthest), "{name} {settings}");
    }
}

#[test]
fn water_sort_agrees_with_plain_rust() {
    let start = ["rgbr", "gbyy", "byrg", "yrgb", "", ""].map(Vec::from);
    let pours = |tubes: &[Vec<u8>; 6]| {
        Vec::from_iter((0..36).map(|pair| (pair / 6, pair % 6)).filter(|(from, to)| from != to).map(
            |(from, to)| {
                let mut tubes = tubes.clone();
                let colour = tubes[to].last().or(tubes[from].last()).copied();
                while tubes[to].len() < 4
                    && let Some(top) = tubes[from].pop_if(|top| Some(*top) == colour)
                {
                    tubes[to].push(top);
                }
                tubes
            },
        ))
    };
    let is_sorted =
        |tubes: &[Vec<u8>; 6]| tubes.iter().all(|tube| tube.first().is_none_or(|&first| *tube == [first; 4]));
    let model = model(sample("water-sort"), &[]);
    assert_eq!(solve(&model).cost, fewest::bfs(start.clone(), pours, is_sorted).cost());
    assert_eq!(Some(census(&model, None).states()), fewest::census(start, pours).total());
}

#[test]
fn each_level_of_the_pack_has_its_par() {
    let pack = include_str!("../../samples/rush-hour.levels");
    for level in crate::pack::levels(pack, &Default::default()).unwrap() {
        let setting = format!("map={:?}", Vec::from_iter(level.rows.lines()));
        assert_eq!(solve(&model(sample("rush-hour"), &[&setting])).cost, level.par().unwrap(), "{setting}");
    }
}

#[test]
fn ricochet_agrees_with_plain_rust() {
    let text = sample("ricochet");
    let map = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("    \"")).map(str::as_bytes));
    let place = |mark: &u8| {
        (0..)
            .find_map(|row| Some([row as i32, map[row].iter().position(|cell| cell == mark)? as i32]))
            .unwrap()
    };
    let slides = |robots: &[[i32; 2]; 4]| {
        Vec::from_iter((0..16).map(|index| {
            let ([down, right], mut robots) = ([[0, 1], [1, 0], [0, -1], [-1, 0]][index % 4], *robots);
            while let [row, column] = robots[index / 4]
                && map[(row + down) as usize][(column + right) as usize] != b'#'
                && !robots.contains(&[row + 2 * down, column + 2 * right])
            {
                robots[index / 4] = [row + 2 * down, column + 2 * right];
            }
            robots
        }))
    };
    let want = fewest::bfs(b"RGBY".each_ref().map(place), slides, |robots| robots[0] == place(&b'*')).cost();
    assert_eq!((solve(&model(text, &[])).cost, want), (Some(8), Some(8)));
}
