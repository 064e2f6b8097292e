//! Where the programs and their files are, and the commands that start them.
//!
//! A child's peak memory is never reported below its parent's, so all real work, even making inputs, is
//! done in other processes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::inputs::rooms::scenario_of;
use crate::inputs::{Input, MODELS, UsersFile, UsersFiles};
use crate::row::{Program, Row, Side};

/// The two programs of one build.
pub struct Build {
    benchmark: PathBuf,
    pub fewest: PathBuf,
}

impl Build {
    pub fn in_target(target: &Path) -> Self {
        Self { benchmark: target.join("release/fewest-bench"), fewest: target.join("release/fewest") }
    }

    /// Starts the benchmark to do a part of one side of a row.
    fn child(&self, row: &Row, index: usize) -> Command {
        let mut command = Command::new(&self.benchmark);
        command.args(["--errand", row.name, &index.to_string()]);
        command
    }
}

pub struct Harness {
    pub build: Build,
    folder: PathBuf,
    given: UsersFiles,
}

impl Harness {
    /// Brings the release `fewest` binary up to date, if any of `rows` runs it.
    pub fn open(rows: &[Row], given: UsersFiles) -> Result<Self> {
        let benchmark = env::current_exe()?;
        let target = benchmark.ancestors().nth(2).context("the benchmark is not in a target folder")?;
        let folder = target.join("bench");
        fs::create_dir_all(&folder)?;
        if rows.iter().flat_map(Row::sides).any(|side| matches!(side.program, Program::Cli(_))) {
            let mut build = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
            build.args(["build", "--release", "--package", "fewest-cli", "--target-dir"]).arg(target);
            ensure!(build.current_dir(env!("CARGO_MANIFEST_DIR")).status()?.success(), "the build failed");
        }
        let build = Build { fewest: Build::in_target(target).fewest, benchmark };
        Ok(Self { build, folder, given })
    }

    /// The file that takes a measured process's output.
    pub fn output(&self) -> PathBuf {
        self.folder.join("output.json")
    }

    fn input_file(&self, side: &Side) -> Option<PathBuf> {
        side.input.map(|input| self.folder.join(input.file_name()))
    }

    /// Writes the input of `side`, the `index`th of `row`.
    pub fn write_input(&self, row: &Row, index: usize, side: &Side) -> Result<()> {
        let file = self.input_file(side);
        match (side.input, &file) {
            (Some(Input::Folder), ..) => {}
            (Some(Input::Given(which)), Some(file)) if let Some(given) = self.given.path(which) => {
                let contents = fs::read(given).with_context(|| format!("cannot read {}", given.display()))?;
                fs::write(file, which.convert(contents)?)?;
                if matches!(which, UsersFile::DragonAge | UsersFile::EightRooms) {
                    let scenario = scenario_of(given);
                    let queries =
                        fs::read(&scenario).with_context(|| format!("cannot read {}", scenario.display()))?;
                    fs::write(scenario_of(file), queries)?;
                }
            }
            (Some(Input::Example(name)), Some(file)) => {
                let printed = Command::new(&self.build.fewest).args(["example", name]).output()?;
                ensure!(printed.status.success(), "there is no example {name}");
                fs::write(file, printed.stdout)?;
            }
            (Some(Input::PancakeTable), Some(file)) => {
                let saved = Command::new(&self.build.fewest)
                    .args(["table", "pancake", "--size", "11", "--output"])
                    .arg(file)
                    .output()?;
                ensure!(saved.status.success(), "cannot write {}", file.display());
            }
            (_, Some(file)) => {
                ensure!(
                    self.build.child(row, index).arg("--write").arg(file).status()?.success(),
                    "cannot write {}",
                    file.display()
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// The command that runs that side in `build`.
    pub fn command(&self, build: &Build, row: &Row, index: usize, side: &Side) -> Command {
        let file = self.input_file(side);
        let mut command;
        match side.program {
            Program::Code(_) => {
                command = build.child(row, index);
                command.args(file.iter().flat_map(|file| ["--read".as_ref(), file.as_os_str()]));
            }
            Program::Cli(arguments) => {
                command = Command::new(&build.fewest);
                for argument in arguments.split(' ').chain(["--json"]) {
                    match &file {
                        Some(file) if let Some(before) = argument.strip_suffix("FILE") => {
                            command.arg(OsString::from_iter([before.as_ref(), file.as_os_str()]))
                        }
                        Some(file) if argument == "SCENARIO" => command.arg(scenario_of(file)),
                        _ => command.arg(argument.replace("MODELS", MODELS)),
                    };
                }
            }
        }
        command
    }
}
