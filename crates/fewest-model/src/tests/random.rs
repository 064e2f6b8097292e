//! Random models that are well typed, and that fail now and then.

use fastrand::Rng;

const PRELUDE: &str = r#"
enum Way { north, east, south }
const steps = [(0, 1), (-1, 2), (5, -3)]
const words = ["ab", "", "xyz"]
const odd = {1, 3, 7}
const map = ["ab#", ".a."]
const lists = {[i % 4, i // 4] for i in 0..14}
def gap(a, b) = abs(a - b)
def near(a, b) = gap(a, b) < 2
"#;

pub struct Author {
    rng: Rng,
    /// The length of the array `a`.
    len: i64,
    /// The numbers in scope, and whether each may be assigned.
    names: Vec<(String, bool)>,
    fresh: usize,
    in_loop: bool,
}

impl Author {
    pub fn model(seed: u64) -> String {
        let mut rng = Rng::with_seed(seed);
        let len = [1, 4, 5, 30, 70, 200][rng.usize(..6)];
        let mut author = Self { rng, len, names: Vec::new(), fresh: 0, in_loop: false };
        let mut text = format!(
            "{PRELUDE}state pad[0..{}]: bool = false\nstate x: -3..=9 = 0\nstate on: bool = false\n\
             state a[0..{len}]: 1..=6 = 1\nstate way: Way = east\nstate s: set of 2..9 = {{}}\n\
             state g[Way, 1..=2]: 0..4 = 0\nstate one: 5..=5 = 5\nstate big: -{big}..{big} = 0\n\
             state at: cells(map) = (0, 0)\nstate pins[0..2]: (-1..2, 1..=2) = (0, 1)\nstate seen: set of cells(map) = {{}}\n",
            author.rng.u8(..70),
            big = [2, 1i64 << 40, (1 << 62) - 1][author.rng.usize(..3)],
        );
        author.names = vec![("n".into(), false)];
        text += &format!("def act(n) {{\n{}}}\n", author.statements(1).replace("act(", "x = -abs("));
        for index in 0..author.rng.u8(1..=2) {
            author.names = vec![("p".into(), false), ("q".into(), false)];
            let gate = author.truth(1);
            text += &format!(
                "move m{index}(p in 0..2, q in p..=2) {{\nrequire {gate}\n{}}}\n",
                author.statements(2)
            );
        }
        author.names.clear();
        if author.rng.u8(..3) == 0 {
            text += &format!("forbid {} and {}\n", author.truth(1), author.truth(1));
        }
        text += &format!("goal {}\ngoal {}\n", author.truth(3), author.truth(1));
        (0..author.rng.u8(..3)).fold(text, |text, _| text + &format!("bound {}\n", author.number(2)))
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    /// Writes with a new name in scope.
    fn with_name(&mut self, write: impl FnOnce(&mut Self) -> String) -> (String, String) {
        let (name, known) = (self.fresh_name(), self.names.len());
        self.names.push((name.clone(), false));
        let text = write(self);
        self.names.truncate(known);
        (name, text)
    }

    fn fresh_name(&mut self) -> String {
        self.fresh += 1;
        format!("v{}", self.fresh)
    }

    /// Nearly always within `first..first + count`.
    fn within(&mut self, first: i64, count: i64, depth: u8) -> String {
        let number = self.number(depth);
        if self.rng.u8(..25) == 0 { number } else { format!("({number} % {count} + {first})") }
    }

    fn cell(&mut self, depth: u8) -> String {
        if self.rng.bool() {
            format!("a[{}]", self.within(0, self.len, depth))
        } else {
            format!("g[{}, {}]", self.pick(&["way", "north", "south"]), self.within(1, 2, depth))
        }
    }

    /// Nearly always a cell of the map.
    fn place(&mut self, depth: u8) -> String {
        match self.rng.u8(..5) {
            0 | 1 => "at".into(),
            2 => format!("((pins[{}] + at) % 2)", self.within(0, 2, depth)),
            3 => format!("find(map, {})", self.pick(&["'#'", "map[at]", "\".b\""])),
            _ => format!("({}, {})", self.within(0, 2, depth), self.within(0, 3, depth)),
        }
    }

    fn list(&mut self, depth: u8) -> String {
        let (from, to) = (self.within(1, 2, depth), self.within(0, 4, depth));
        match self.rng.u8(..5) {
            0 => format!("g[way][{from}..]"),
            1 => format!("reversed([x, 1, a[0]][:{to}])"),
            2 => format!("(g[east][..{from}] + [x, 2, 0][{to}..])"),
            3 => format!("sorted([x, 2, a[0]][..{to}])"),
            _ => self.pick(&["sorted(g[north])", "sorted({x, 2})", "reversed(g[way])"]).into(),
        }
    }

    fn loop_body(&mut self, depth: u8) -> (String, String) {
        let outer = std::mem::replace(&mut self.in_loop, true);
        let body = self.with_name(|this| this.statements(depth));
        self.in_loop = outer;
        body
    }

    fn source(&mut self, depth: u8) -> String {
        match self.rng.u8(..10) {
            0 => "s".into(),
            1 => "g[way]".into(),
            2 => format!("{}..{}", self.within(-1, 3, depth), self.within(0, 5, depth)),
            3 => format!("0..{}", self.within(0, 14, depth)),
            4 => format!("[{}, 2, {}]", self.number(depth), self.number(depth)),
            5 => format!("{{{}, 3, x}}", self.number(depth)),
            6 => format!("words[{}]", self.within(0, 3, depth)),
            7 => "odd".into(),
            8 => self.list(depth),
            _ => "-1..=2".into(),
        }
    }

    fn generator(&mut self, depth: u8, item: fn(&mut Self, u8) -> String) -> String {
        let (source, mut filter) = (self.source(depth), String::new());
        let (name, item) = self.with_name(|this| {
            if this.rng.u8(..3) == 0 {
                filter = format!(" if {}", this.truth(depth));
            }
            item(this, depth)
        });
        format!("{item} for {name} in {source}{filter}")
    }

    fn number(&mut self, depth: u8) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.rng.u8(..40) {
                0 => self.pick(&["9223372036854775807", "(-9223372036854775807 - 1)", "4294967296"]).into(),
                1..10 => self.rng.i8(-4..9).to_string(),
                10..26 if !self.names.is_empty() => self.names[self.rng.usize(..self.names.len())].0.clone(),
                _ => self.pick(&["x", "x", "a[0]", "g[east, 2]", "one", "big", "len(s)"]).into(),
            };
        };
        match self.rng.u8(..17) {
            0..3 => {
                format!("({} {} {})", self.number(depth), self.pick(&["+", "-", "*"]), self.number(depth))
            }
            3 => {
                let divisor = if self.rng.u8(..4) == 0 {
                    self.number(depth)
                } else {
                    self.pick(&["2", "7", "-3", "-1", "a[0]", "-a[0]"]).into()
                };
                format!("({} {} {divisor})", self.number(depth), self.pick(&["//", "%"]))
            }
            4 => format!("({} if {} else {})", self.number(depth), self.truth(depth), self.number(depth)),
            5 => format!(
                "{}({}, {})",
                self.pick(&["min", "max", "gap"]),
                self.number(depth),
                self.number(depth)
            ),
            6 => format!(
                "{}({})",
                self.pick(&["sum", "sum", "len", "len", "max"]),
                self.generator(depth, Self::number)
            ),
            7 | 8 => self.cell(depth),
            9 => format!("steps[{}][{}]", self.within(0, 3, depth), self.within(0, 2, depth)),
            10 => format!("[x, 4, {}][{}]", self.number(depth), self.within(0, 3, depth)),
            11 => format!("-{}", self.pick(&["x", "big", "sum(g)", "max(a)"])),
            12 | 13 => format!(
                "({} {} {})",
                self.number(depth),
                self.pick(&["&", "|", "^", "& ~"]),
                self.number(depth)
            ),
            14 => {
                let count = if self.rng.u8(..4) == 0 { 70 } else { 4 };
                format!(
                    "({} {} {})",
                    self.number(depth),
                    self.pick(&["<<", ">>"]),
                    self.within(0, count, depth)
                )
            }
            15 => format!("{}[{}]", self.pick(&["map", "[[1, x, 2], [a[0], 0, 5]]"]), self.place(depth)),
            _ => self.number(0),
        }
    }

    fn truth(&mut self, depth: u8) -> String {
        let relation = self.pick(&["==", "!=", "!=", "<", "<=", ">", ">="]);
        let Some(depth) = depth.checked_sub(1) else {
            return match self.rng.u8(..3) {
                0 => self
                    .pick(&["on", "(way != south)", "(3 in s)", "(on == (x > 2))", "true", "(s != odd)"])
                    .into(),
                _ => format!("({} {relation} {})", self.number(0), self.number(0)),
            };
        };
        match self.rng.u8(..13) {
            9 => format!(
                "({} {})",
                self.place(depth),
                self.pick(&["in seen", "in pins", "== at", "!= pins[1]", "< at"])
            ),
            10 => format!("({} {})", self.list(depth), self.pick(&["in lists", "== g[south]", "!= [x]"])),
            0..3 => format!("({} {} {})", self.truth(depth), self.pick(&["and", "or"]), self.truth(depth)),
            3 => format!("(not {})", self.truth(depth)),
            4 => format!("{}({})", self.pick(&["all", "any"]), self.generator(depth, Self::truth)),
            5 => format!("({} {} {})", self.number(depth), self.pick(&["in", "not in"]), self.source(depth)),
            6 => format!("({} <= {} {relation} {})", self.number(0), self.number(depth), self.number(depth)),
            7 => format!("(({}, x) in steps or g[way] == [1, {}])", self.number(depth), self.number(0)),
            8 => format!("near({}, {})", self.number(depth), self.number(depth)),
            _ => format!("({} {relation} {})", self.number(depth + 1), self.number(depth)),
        }
    }

    fn statements(&mut self, depth: u8) -> String {
        let known = self.names.len();
        let text = (0..self.rng.u8(1..=4)).map(|_| self.statement(depth) + "\n").collect();
        self.names.truncate(known);
        text
    }

    fn statement(&mut self, depth: u8) -> String {
        let locals =
            Vec::from_iter(self.names.iter().filter(|(_, is_local)| *is_local).map(|(name, _)| name.clone()));
        match self.rng.u8(..if depth == 0 { 19 } else { 26 }) {
            0 => format!("require {} or {}", self.truth(1), self.truth(0)),
            1 | 2 if let Some(local) = self.rng.choice(&locals) => {
                format!("{local} {} {}", self.pick(&["=", "+=", "^="]), self.number(1))
            }
            1..4 => {
                let (name, value) = (self.fresh_name(), self.number(2));
                self.names.push((name.clone(), true));
                format!("let {name} = {value}")
            }
            4 => format!("x = {}", self.within(-3, 13, 2)),
            5 => format!("a[{}] = {}", self.within(0, self.len, 1), self.within(1, 6, 1)),
            6 => format!(
                "a[{0}], a[{1}] = a[{1}], a[{0}]",
                self.rng.i64(..self.len).rem_euclid(self.len),
                self.within(0, self.len, 0)
            ),
            7 => format!("g[way, {}] = {}", self.within(1, 2, 0), self.within(0, 4, 1)),
            8 => format!("s.add({})", self.within(2, 7, 1)),
            9 => format!("s.remove({})", self.number(1)),
            10 => format!("on, way = {}, south if on else north", self.truth(2)),
            11 => format!("cost {}", self.within(0, 3, 1)),
            12 => format!("big = {}", self.within(-2, 4, 1)),
            13 => self
                .pick(&[
                    "g[north], g[way] = g[way], g[north]",
                    "s = {2, a[0] + 1}",
                    "g = 1",
                    "big = big // 2",
                ])
                .into(),
            14 => format!("at = {}", self.place(1)),
            15 => format!("seen.{}({})", self.pick(&["add", "remove"]), self.place(0)),
            16 => self
                .pick(&[
                    "pins[0], pins[1] = pins[1], pins[0]",
                    "pins = sorted(pins)",
                    "g[way, ..x % 3 + 1] = 2",
                ])
                .into(),
            17 => format!("act({} % 3)", self.number(1)),
            18 => {
                let jumps =
                    if self.in_loop { &["break", "break", "continue", "return"][..] } else { &["return"] };
                format!("if {} {{ {} }}", self.truth(0), self.pick(jumps))
            }
            19 | 20 => format!("if {} {{\n{}}}", self.truth(1), self.statements(depth - 1)),
            21 => format!(
                "if {} {{\n{}}} else {{\n{}}}",
                self.truth(1),
                self.statements(depth - 1),
                self.statements(depth - 1)
            ),
            22 | 23 => {
                let source = self.source(0);
                let (name, body) = self.loop_body(depth - 1);
                format!("for {name} in {source} {{\n{body}}}")
            }
            _ => {
                let condition = self.truth(1);
                let (name, body) = self.loop_body(depth - 1);
                format!("let {name} = 0\nwhile {name} < 4 and {condition} {{\n{name} += 1\n{body}}}")
            }
        }
    }
}
