//! The commands in the manual.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::Sandbox;

/// The contents of a page's code blocks in one language.
fn blocks(page: &str, language: &str) -> String {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// The README and every page under `docs`.
fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|file| file.extension().is_some_and(|extension| extension == "md"))
        .chain([root.join("README.md")])
        .collect()
}

/// Lines that build the project itself are left to CI.
fn builds_the_project(line: &str) -> bool {
    ["cargo ", "UPDATE=", ".ci/"]
        .iter()
        .any(|prefix| line.starts_with(prefix))
}

fn has_python() -> bool {
    Command::new("python3").arg("-V").output().is_ok()
}

/// Insists that a page's code succeeds, with the program that is being tested first on the path.
fn run_code(sandbox: &Sandbox, interpreter: &str, code: &str, page: &Path) {
    let program_folder = Path::new(env!("CARGO_BIN_EXE_undercroft"))
        .parent()
        .unwrap();
    let path = format!("{}:{}", program_folder.display(), env::var("PATH").unwrap());
    let output = Command::new(interpreter)
        .args(["-c", code])
        .current_dir(sandbox.path(""))
        .env("PATH", path)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}: {}",
        page.display(),
        String::from_utf8_lossy(&output.stderr)
    );
}

/// Each page's `sh` blocks run as one script in an empty folder, and then its `python` blocks.
#[test]
fn every_command_in_the_manual_runs() {
    let mut commands = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let sandbox = Sandbox::new();
        let script = blocks(&text, "sh");
        let lines: Vec<&str> = script
            .lines()
            .filter(|line| !builds_the_project(line))
            .collect();
        commands += lines
            .iter()
            .filter(|line| line.starts_with("undercroft "))
            .count();
        run_code(
            &sandbox,
            "sh",
            &format!("set -e\n{}", lines.join("\n")),
            &page,
        );
        let python = blocks(&text, "python");
        if !python.is_empty() && has_python() {
            run_code(&sandbox, "python3", &python, &page);
        }
    }
    assert!(commands > 30, "only {commands} commands were found");
}
