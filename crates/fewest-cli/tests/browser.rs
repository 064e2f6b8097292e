//! Runs the tests of the page in headless Chromium, if this machine has what they need.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, iter};

/// The page's script and its tests are there, but they need this crate's binary.
const VERBS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fewest-verbs");

fn on_path(names: &[&str]) -> Option<PathBuf> {
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH")?));
    names
        .iter()
        .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
        .find(|path| path.is_file())
}

fn command() -> Result<Command, &'static str> {
    let browser = env::var_os("CHROMIUM").map(PathBuf::from);
    let browser = browser.or_else(|| on_path(&["chromium", "chromium-browser", "google-chrome"]));
    let browser = browser.ok_or("Chromium is neither on PATH nor named by CHROMIUM")?;
    let mut command = Command::new(on_path(&["node"]).ok_or("Node.js is not on PATH")?);
    if !Path::new(VERBS).join("node_modules/playwright-core").exists() {
        return Err("`npm ci` has not been run in crates/fewest-verbs");
    }
    command.current_dir(VERBS).args(["--test", "--test-reporter=spec", "tests/browser/page.test.js"]);
    command.envs(iter::zip(["CHROMIUM", "FEWEST"], [browser, env!("CARGO_BIN_EXE_fewest").into()]));
    Ok(command)
}

#[test]
fn the_page_works_in_a_browser() {
    match command() {
        Ok(mut command) => assert!(command.status().unwrap().success()),
        Err(lack) => {
            assert!(env::var_os("FEWEST_REQUIRE_BROWSER").is_none(), "{lack}");
            // Not `eprintln`, which the harness would hide.
            writeln!(io::stderr(), "SKIPPED the browser tests: {lack}").unwrap();
        }
    }
}
