//! Which settings change the fingerprint of the rules.

use super::model;

const TEXT: &str = "
param start = [0, 1, 2]
param names = [\"ab\", \"c\"]
param steps = 0..3
param most = 5
param target = 2
param banned = {4}
param guess = 0
param unused = \"\"
const first = names[0]
def is_banned(value) = value in banned
state x[0..len(start)]: 0..=most = start
move turn(i in 0..len(start), step in steps) { x[i] = (x[i] + step + first[0]) % 5 }
forbid is_banned(x[0])
goal x[0] == target
bound guess
";

#[test]
fn only_what_the_rules_use_counts() {
    let of = |settings: &[&str]| model(TEXT, settings).program.rules_fingerprint;
    for same in ["start=[2, 2, 0]", "names=[\"ab\", \"long\", \"\"]", "guess=1", "unused=[1, 2]", "most=2+3"]
    {
        assert_eq!(of(&[same]), of(&[]), "{same}");
    }
    for other in ["start=[0, 1]", "names=[\"bb\"]", "steps=(0, 3)", "most=6", "target=1", "banned={3}"] {
        assert_ne!(of(&[other]), of(&[]), "{other}");
    }
    assert_ne!(model(&TEXT.replace("% 5", "% 4"), &[]).program.rules_fingerprint, of(&[]));
}

#[test]
fn lists_count_by_their_items_however_often_they_are_shared() {
    let mut text = "param before = [0]\nparam a0 = [[1], [2, 3]]\n".to_string();
    (1..=60).for_each(|level| text += &format!("const a{level} = [a{0}, a{0}]\n", level - 1));
    text += "state x: 0..2 = 0\ngoal len(a60[x]) == 2";
    let of = |setting| model(&text, &[setting]).program.rules_fingerprint;
    assert_eq!(of("before=[0]"), of("before=[1, 2, 3]"));
    assert_ne!(of("a0=[[1], [2, 3]]"), of("a0=[[1, 2], [3]]"));
}
