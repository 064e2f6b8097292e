//! The files that a command names, and the check that no output replaces another of them.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use clap::ArgMatches;
use fewest_model::Setting;
use same_file::Handle;

const STANDARD_INPUT: &str = "-";

/// What a command does with a path. Of two paths that clash, the error names the one with the later role.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Input,
    SpillFolder,
    Table,
    Picture,
}

/// Every path on the command line. A puzzle opens no others.
pub struct Files(Vec<(Role, PathBuf)>);

impl Files {
    /// Any path is an input unless its option is listed here, so a new puzzle's files are protected too.
    pub fn new(arguments: &ArgMatches) -> Self {
        let mut files = Vec::new();
        for id in arguments.ids().map(|id| id.as_str()) {
            let role = match id {
                "spill" => Role::SpillFolder,
                "output" => Role::Table,
                "html" | "svg" | "png" => Role::Picture,
                _ => Role::Input,
            };
            let paths = arguments.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten();
            files.extend(paths.map(|path| (role, path.clone())));
        }
        let settings = arguments.ids().filter_map(|id| arguments.try_get_many(id.as_str()).ok()?).flatten();
        files.extend(settings.filter_map(Setting::file).map(|path| (Role::Input, path.into())));
        Self(files)
    }

    /// The name of the first file that is not a picture, if it exists.
    pub fn first_name(&self) -> Option<String> {
        let (_, path) = self.0.iter().find(|(role, _)| *role != Role::Picture)?;
        Some(path.file_name().filter(|_| path.is_file())?.display().to_string())
    }

    /// How many of them are standard input.
    pub fn piped(&self) -> usize {
        self.0.iter().filter(|(_, path)| path == Path::new(STANDARD_INPUT)).count()
    }

    /// What is wrong with the outputs, as far as can be told before the search.
    pub fn conflict(&self) -> Option<String> {
        self.0.iter().enumerate().find_map(|(index, (role, path))| {
            let is_repeated = |(other, earlier): &(Role, PathBuf)| other == role && is_same(path, earlier);
            let fault = match role {
                Role::Picture if path == Path::new(STANDARD_INPUT) => "a picture must be a file",
                Role::Picture if self.0[..index].iter().any(is_repeated) => {
                    "two pictures cannot share a file"
                }
                _ if !self.would_overwrite(*role, path) => return None,
                Role::Picture => "the picture would overwrite another file of this command",
                Role::Table => "the table would overwrite another file of this command",
                _ => "the spill folder holds an input of this command, which it would overwrite",
            };
            Some(format!("{}: {fault}", path.display()))
        })
    }

    /// Whether writing `output` could replace a file with an earlier role.
    pub fn would_overwrite(&self, role: Role, output: &Path) -> bool {
        let is_taken = |output: &Path| {
            self.0.iter().filter(|(other, _)| *other < role).any(|(_, other)| is_same(output, other))
        };
        match role {
            Role::SpillFolder => fs::read_dir(resolved(output))
                .into_iter()
                .flatten()
                .flatten()
                .any(|file| is_taken(&file.path())),
            _ => is_taken(output),
        }
    }
}

/// Files that exist are compared by identity, which sees through links, and others by name. Devices may be shared.
fn is_same(output: &Path, other: &Path) -> bool {
    let output = resolved(output);
    if other == Path::new(STANDARD_INPUT) {
        return handle(&output).is_some_and(|file| Handle::stdin().is_ok_and(|input| input == file));
    }
    match (handle(&output), handle(other)) {
        (Some(output), Some(other)) => output == other,
        _ => !output.exists() && output == resolved(other),
    }
}

/// Like [`fs::canonicalize`], but parts of the path may be missing, since the command may yet create them.
fn resolved(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.into());
    path.components().fold(PathBuf::new(), |mut head, component| {
        match component {
            Component::ParentDir => _ = head.pop(),
            _ => head.push(component),
        }
        fs::canonicalize(&head).unwrap_or(head)
    })
}

/// Only a regular file is opened, as a pipe would block.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
