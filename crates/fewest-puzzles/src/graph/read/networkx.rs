//! The edge lists that networkx writes by default: `a b {'weight': 1}`.

use fewest_puzzle::input::{InputError, TextReader, quote};

use super::attributes::Attributes;
use super::builder::Builder;
use super::json::push_members;
use super::literal::{Literals, Parsed};
use super::preamble::{Preamble, is_blank_or_comment};

const DELIMITERS: [char; 4] = [' ', '\t', ',', ';'];

pub fn is_edge_list(preamble: &Preamble) -> bool {
    preamble.filled().next().is_some_and(|line| split(&line.text).is_some())
}

pub fn read(preamble: &Preamble, text: &mut TextReader, builder: &mut Builder) -> Result<(), InputError> {
    let mut edge = Attributes::default();
    preamble.for_each_line(text, &mut |number, line| {
        let unlike = || {
            InputError::new(format!(
                "{} is not two names and a dict, as the first edge is",
                quote(line.trim())
            ))
        };
        let (ends, dict) = match split(line) {
            // It has no comments of its own, so a name may begin with `#`.
            Some(parts) => parts,
            None if is_blank_or_comment(line) => return Ok(()),
            None => return Err(unlike()),
        };
        let literals = Literals::new(dict);
        let [dict] = literals.values().map_err(InputError::without_line)?[..] else { return Err(unlike()) };
        let Parsed::Object(members) = dict.parse()? else { return Err(unlike()) };
        edge.push_ends(ends);
        push_members(members, &mut edge)?;
        edge.add_to(builder, || number)
    })
}

/// The two ends and the dict.
fn split(line: &str) -> Option<([&str; 2], &str)> {
    let line = line.trim();
    let (head, dict) = line.split_at(line.find('{')?);
    let delimiter = head.chars().next_back().filter(|last| DELIMITERS.contains(last))?;
    let ends = Vec::from_iter(head.split(delimiter).filter(|end| !end.is_empty()));
    (dict == "{}" || dict.ends_with('}') && dict.contains(':')).then_some((ends.try_into().ok()?, dict))
}
