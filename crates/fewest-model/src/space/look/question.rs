//! A model's question: its parameters, and the comment that it opens with or else its goal.

use fewest_puzzle::input::file_name;
use fewest_puzzle::look::{Question, listed};

use crate::model::Model;
use crate::setting::Setting;

/// A longer default, such as a map, is better seen in the picture.
const LONGEST_DEFAULT: usize = 60;

pub fn question(Model { source, program, .. }: &Model) -> Question {
    let text = &*source.text;
    let values = program.views.parameters.iter().filter_map(|&(name, value)| {
        let (value, is_set) = (value?.of(text), value?.range().start > source.file.range().end);
        let is_brief = value.len() <= LONGEST_DEFAULT && !value.contains('\n');
        (is_set || is_brief).then(|| format!("{} = {value}", name.of(text)))
    });
    let files = source.settings.iter().filter_map(|setting| {
        let text = setting.span.of(text);
        let file = file_name(Setting(text.into()).file()?);
        Some(format!("{} from {file}", text.split_once('=')?.0.trim()))
    });
    let parameters = listed(values.chain(files));
    let given = if parameters.is_empty() { parameters } else { format!("With {parameters}.") };
    let file = source.file.of(text);
    Question::new(given, opening_comment(file).or_else(|| goal(file)).unwrap_or_default())
}

/// What follows the first line that ends a sentence is likely to be about the code, and is left out.
fn opening_comment(file: &str) -> Option<String> {
    let lines =
        file.lines().map_while(|line| Some(line.strip_prefix('#')?.trim()).filter(|line| !line.is_empty()));
    Some(Vec::from_iter(lines).split_inclusive(|line| line.ends_with('.')).next()?.join(" "))
}

fn goal(file: &str) -> Option<String> {
    let conditions =
        Vec::from_iter(file.lines().filter_map(|line| Some(line.trim().strip_prefix("goal ")?.trim())));
    (!conditions.is_empty()).then(|| format!("Goal: {}", conditions.join(" or ")))
}
