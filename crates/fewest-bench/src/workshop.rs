//! Where the programs and their files are, and the commands that start them.
//!
//! A child's peak memory is never reported below its parent's, so all real work, even making inputs, is
//! done in other processes.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::inputs::Input;
use crate::row::{Program, Row, Side};

pub struct Workshop {
    benchmark: PathBuf,
    pub fewest: PathBuf,
    folder: PathBuf,
    korf: Option<PathBuf>,
}

impl Workshop {
    /// Brings the release `fewest` binary up to date, if any of `rows` runs it.
    pub fn open(rows: &[Row], korf: Option<PathBuf>) -> Result<Self> {
        let benchmark = env::current_exe()?;
        let target = benchmark.ancestors().nth(2).context("the benchmark is not in a target folder")?;
        let (fewest, folder) = (target.join("release/fewest"), target.join("bench"));
        fs::create_dir_all(&folder)?;
        if rows.iter().flat_map(Row::sides).any(|side| matches!(side.program, Program::Cli(_))) {
            let mut build = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
            build.args(["build", "--release", "--package", "fewest-cli", "--target-dir"]).arg(target);
            ensure!(build.current_dir(env!("CARGO_MANIFEST_DIR")).status()?.success(), "the build failed");
        }
        Ok(Self { benchmark, fewest, folder, korf })
    }

    /// The file that takes a measured process's output.
    pub fn output(&self) -> PathBuf {
        self.folder.join("output.json")
    }

    /// Writes the input of `side`, the `index`th of `row`, and returns the command that runs it.
    pub fn prepare(&self, row: &Row, index: usize, side: &Side) -> Result<Command> {
        let errand = || {
            let mut command = Command::new(&self.benchmark);
            command.args(["--errand", row.name, &index.to_string()]);
            command
        };
        let file = side.input.map(|input| self.folder.join(input.file_name()));
        match (side.input, &file, &self.korf) {
            (Some(Input::Folder), ..) => {}
            (Some(Input::Korf), Some(file), Some(given)) => fs::write(file, fs::read(given)?)?,
            (Some(Input::Example(name)), Some(file), _) => {
                let printed = Command::new(&self.fewest).args(["example", name]).output()?;
                ensure!(printed.status.success(), "there is no example {name}");
                fs::write(file, printed.stdout)?;
            }
            (Some(Input::PancakeTable), Some(file), _) => {
                let saved = Command::new(&self.fewest)
                    .args(["table", "pancake", "--size", "11", "--output"])
                    .arg(file)
                    .output()?;
                ensure!(saved.status.success(), "cannot write {}", file.display());
            }
            (_, Some(file), _) => {
                ensure!(
                    errand().arg("--write").arg(file).status()?.success(),
                    "cannot write {}",
                    file.display()
                );
            }
            _ => {}
        }
        let mut command;
        match side.program {
            Program::Code(_) => {
                command = errand();
                command.args(file.iter().flat_map(|file| ["--read".as_ref(), file.as_os_str()]));
            }
            Program::Cli(arguments) => {
                command = Command::new(&self.fewest);
                for argument in arguments.split(' ').chain(["--json"]) {
                    match &file {
                        Some(file) if argument == "FILE" => command.arg(file),
                        Some(file) if argument == "SCENARIO" => command.arg(crate::rooms::scenario_of(file)),
                        _ => command.arg(argument),
                    };
                }
            }
        }
        Ok(command)
    }
}
