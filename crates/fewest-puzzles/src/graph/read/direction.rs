//! What a file says of the direction of its edges.

/// Which way an edge may be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// As the file's edges are, unless they say otherwise.
    Usual,
    Forward,
    Backward,
    Both,
}

/// A column that gives each edge its direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectionColumn {
    /// Gephi's. Other files have kinds of road under this heading.
    Type,
    Direction,
    OneWay,
    Directed,
    Undirected,
}

impl DirectionColumn {
    /// `heading` is in lower case, without punctuation.
    pub fn headed(heading: &str) -> Option<Self> {
        Some(match heading.strip_prefix("is").unwrap_or(heading) {
            "type" => Self::Type,
            "direction" | "dir" | "directionality" | "arrows" => Self::Direction,
            "oneway" | "unidirectional" => Self::OneWay,
            "directed" | "directional" => Self::Directed,
            "undirected" | "bidirectional" | "twoway" | "bothways" => Self::Undirected,
            _ => return None,
        })
    }

    /// `None` if the meaning of `value` is unclear.
    pub fn way(self, value: &str) -> Option<Way> {
        use Way::{Backward, Both, Forward, Usual};
        let yes_or_no = |yes: bool| match self {
            // The data of OSMnx is directed, and has a second edge for the way back.
            Self::OneWay => Some(if yes { Forward } else { Usual }),
            Self::Directed | Self::Undirected => {
                Some(if yes == (self == Self::Directed) { Forward } else { Both })
            }
            Self::Type | Self::Direction => None,
        };
        match (self, &*value.to_lowercase()) {
            (_, "") => Some(Usual),
            (_, "directed" | "oneway" | "one-way" | "one way" | "one_way") => Some(Forward),
            (_, "undirected" | "mutual" | "bidirectional" | "twoway" | "two-way" | "two way" | "two_way") => {
                Some(Both)
            }
            (Self::Type, _) => Some(Usual),
            // In some road data these mean "from" and "to", not false and true.
            (Self::OneWay, _) if matches!(value, "F" | "T") => None,
            (_, "forward" | "forwards" | "ft" | "to" | "->") => Some(Forward),
            (_, "backward" | "backwards" | "reverse" | "tf" | "<-") | (Self::OneWay, "-1") => Some(Backward),
            (_, "both" | "<->") => Some(Both),
            (_, "yes" | "y" | "true" | "t" | "1" | "1.0") => yes_or_no(true),
            (_, "no" | "n" | "false" | "f" | "0" | "0.0") => yes_or_no(false),
            _ => None,
        }
    }
}

/// What a comment or a title says of the whole graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statement {
    Directed,
    Undirected,
    /// It speaks of direction, but in some other sense or in both.
    Unclear,
}

impl Statement {
    pub fn of(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let words =
            Vec::from_iter(text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
        let word = |at: usize| words.get(at).copied().unwrap_or_default();
        let said =
            (0..words.len()).filter_map(|at| match (word(at.wrapping_sub(1)), word(at), word(at + 1)) {
                (_, "undirected", "false" | "no" | "0")
                | (_, "directed", "by")
                | (_, "one", "way")
                | (_, "oneway", _) => Some(Self::Unclear),
                (_, "undirected", _) | ("not" | "non" | "un" | "bi", "directed", _) => Some(Self::Undirected),
                (_, "directed", "false" | "no" | "0") => Some(Self::Undirected),
                (_, "directed" | "digraph", _) => Some(Self::Directed),
                _ => None,
            });
        said.reduce(Self::and)
    }

    pub fn and(self, other: Self) -> Self {
        if self == other { self } else { Self::Unclear }
    }
}
