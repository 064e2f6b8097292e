//! The command-line arguments of `model`.

use std::path::{Path, PathBuf};

use fewest_puzzle::input::{InputError, TextReader, file_name};
use fewest_puzzle::{LevelRange, LoadError, Request, Setup, Verb, Visitor};

use crate::analysis;
use crate::model::Model;
use crate::setting::{DataReader, Setting};
use crate::source::Source;
use crate::{check, pack, space};

/// The most memory that a byte of text takes while it is parsed and checked.
const BYTES_TO_LOAD: usize = 100;

/// Search a puzzle of your own, described in a .moves file
///
/// The file declares the state, the moves and the goal, in a dozen lines or so. `fewest example` lists
/// models to start from.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// The model; - for standard input
    file: PathBuf,

    /// Replace a `param` of the model, as in --set disks=10 or --set 'size=[9, 4]'. With --set map=@FILE it
    /// becomes the file's lines, as a list of strings; @- is standard input. May be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<Setting>,

    /// Take each level of a pack in turn as a `param`, as in --levels map=pack.txt. Levels are drawings with blank lines
    /// between them; a line that begins with ; is a title, and may say `par 12`
    #[arg(long, value_name = "NAME=FILE", value_parser = Setting::of_pack)]
    levels: Option<Setting>,

    /// Only this level, or this range such as 1-10, counted from 1 [default: all]
    #[arg(long, value_name = "N", requires = "levels", allow_hyphen_values = true)]
    level: Option<LevelRange>,

    /// With analyse: count the values of this on the best paths, not the states, as in --distinct '(y, x)'
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true)]
    distinct: Option<String>,
}

/// Gives each file of `samples` its name in `fewest example`.
macro_rules! samples {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../samples/", $name)))),*]
    };
}

impl Setup for Args {
    const NAME: &'static str = "model";
    const EXAMPLE: &'static str = "-";
    const TABLE_EXAMPLE: Option<&'static str> = Some("-");
    const SAMPLE: Option<&'static str> = Some(include_str!("../samples/river.moves"));
    const MORE_SAMPLES: &'static [(&'static str, &'static str)] = samples![
        "bridge.moves",
        "hanoi.moves",
        "ice.moves",
        "jugs.moves",
        "keys.moves",
        "klotski.moves",
        "lights-out.moves",
        "missionaries.moves",
        "pancakes.moves",
        "pegs.moves",
        "ricochet.moves",
        "river.moves",
        "rush-hour.levels",
        "rush-hour.moves",
        "water-sort.moves"
    ];

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        if self.distinct.is_some() && request.verb != Verb::Analyse {
            return Err(InputError::new("--distinct goes only with analyse").into());
        }
        let text = TextReader::read(&self.file, Source::read)?;
        let mut data = DataReader { request, length: 0, memory: text.len() * BYTES_TO_LOAD };
        request.afford(data.memory)?;
        let mut source = Source::new(file_name(&self.file), text);
        for setting in &self.settings {
            let lines = setting.file().map(|file| TextReader::read(file, |reader| data.read(reader)));
            source.set(&setting.0, lines.transpose()?);
        }
        self.distinct.iter().for_each(|expression| source.set_distinct(expression));
        match self.levels.as_ref().and_then(|setting| Some((setting, setting.file()?))) {
            Some(pack) => self.load_pack(pack, &source, data, visitor),
            None => space::visit(&model(source, 0, request)?, &[], request, visitor),
        }
    }
}

impl Args {
    fn load_pack(
        &self,
        (setting, file): (&Setting, &Path),
        source: &Source,
        data: DataReader<'_>,
        visitor: &mut dyn Visitor,
    ) -> Result<(), LoadError> {
        let outline = source.with_level(&setting.0, "");
        check::check_outline(&outline).map_err(|diagnostic| outline.report(&diagnostic, &[]))?;
        let (request, name) = (data.request, file_name(file));
        let text =
            TextReader::read(file, |reader| reader.take_all(request.memory.saturating_sub(data.memory)))?;
        let levels = pack::levels(&text, request).map_err(|fault| fault.in_file(&name))?;
        let chosen =
            LevelRange::indices(self.level.as_ref(), levels.len()).map_err(|fault| fault.in_file(&name))?;
        let pack_bytes = text.len() + size_of_val(&*levels);
        let fault_of = |source: &Source| check::check(source).err().map(|fault| source.report(&fault, &[]));
        // A fault that the model has with its own default and with every level is said once.
        if let Some(own) = fault_of(source)
            && levels.iter().all(|level| {
                data.afford(level.rows, pack_bytes).is_ok()
                    && fault_of(&source.with_level(&setting.0, level.rows)).as_ref() == Some(&own)
            })
        {
            return Err(own.into());
        }
        visitor.announce(chosen.len())?;
        chosen.clone().for_each(|index| visitor.preview(&levels[index].labels(index)));
        visitor.visit_each(chosen, request, pack_bytes, &|index, request, visitor| {
            let (level, labels) = (&levels[index], levels[index].labels(index));
            let checked =
                level.par().and_then(|_| DataReader { request, ..data }.afford(level.rows, pack_bytes));
            let model = checked.map_err(|fault| fault.at_line(level.line).in_file(&name)).and_then(|()| {
                // So that every fault of the model names the level too.
                let is_padded = level.rows.lines().any(|row| row.ends_with(char::is_whitespace));
                let remark = if is_padded { ", where a row ends in spaces" } else { "" };
                let name = format!("{name}, line {}{remark}: {}", level.line, source.name);
                model(Source { name, ..source.with_level(&setting.0, level.rows) }, pack_bytes, request)
            });
            match model {
                Ok(model) => space::visit(&model, &labels, request, visitor),
                Err(fault) => visitor.reject(&labels, fault),
            }
        })
    }
}

fn model(source: Source, pack_bytes: usize, request: &Request) -> Result<Model, InputError> {
    // Unrolling decides the keys, which must be the same in every run of a folder and every process of a cluster.
    let memory = if request.is_out_of_core { usize::MAX } else { request.memory / 3 };
    let model = Model::new(source, memory)?;
    let merges_repeats = request.counts && analysis::may_share_names(&model.program);
    let model = Model { merges_repeats, pack_bytes, ..model };
    request.afford(model.bytes()).map(|()| model)
}
