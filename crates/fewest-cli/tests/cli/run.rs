//! Starts the binary and gathers what it says.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};

pub const BINARY: &str = env!("CARGO_BIN_EXE_fewest");

/// A file that lasts as long as this does.
pub struct Saved {
    pub path: String,
    _file: NamedTempFile,
}

impl Saved {
    pub fn new(text: &str) -> Self {
        let mut file = NamedTempFile::new().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        Self { path: file.path().display().to_string(), _file: file }
    }
}

/// A temporary folder for a command's files.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// Runs `line`, in which `@` stands for this folder.
    pub fn feed(&self, line: &str, input: &str) -> Reply {
        feed(&line.replace('@', &self.path("")), input)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }
}

#[derive(Debug)]
pub struct Reply {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// The arguments are the words of `line`.
pub fn start(line: &str) -> Child {
    spawn(Command::new(BINARY).args(line.split_whitespace()))
}

pub fn spawn(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // The tests may themselves run in the background, with Ctrl-C ignored.
    #[cfg(unix)]
    // SAFETY: `signal` may be called between a fork and an exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
    command.spawn().unwrap()
}

/// Like [`start`], once a shell has run `setup`.
#[cfg(unix)]
pub fn start_after(setup: &str, line: &str) -> Child {
    spawn(Command::new("sh").arg("-c").arg(format!("{setup}; exec \"$0\" {line}")).arg(BINARY))
}

#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh").arg("-c").arg(format!("kill -{name} {}", child.id())).status().unwrap().success()
    );
}

pub fn finish(child: Child) -> Reply {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Reply { code: output.status.code().unwrap(), out, err }
}

pub fn feed(line: &str, input: impl AsRef<[u8]>) -> Reply {
    let mut child = start(line);
    // It may refuse the input before reading all of it.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    finish(child)
}

pub fn run(line: &str) -> Reply {
    feed(line, "")
}

pub fn run_words(words: &[&str]) -> Reply {
    finish(spawn(Command::new(BINARY).args(words)))
}

impl Reply {
    /// Like [`json`](Self::json), for several instances.
    #[track_caller]
    pub fn results(&self, code: i32) -> Vec<Value> {
        assert_eq!((self.code, &*self.err), (code, ""), "{self:?}");
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one result of a run that must have ended with `code`, and said nothing else.
    #[track_caller]
    pub fn json(&self, code: i32) -> Value {
        assert_eq!((self.code, self.out.lines().count(), &*self.err), (code, 1, ""), "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, message: &str) {
        assert_eq!((self.code, &*self.out), (2, ""), "{self:?}");
        assert!(self.err.contains(message), "{self:?}");
    }
}
