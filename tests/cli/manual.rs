//! The commands in the manual.

use std::path::Path;
use std::process::Command;

use crate::Sandbox;

/// The contents of a page's code blocks in one language.
fn blocks(page: &str, language: &str) -> String {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// Each page's `sh` blocks run as one script in an empty folder. Lines that build the project itself are left to CI.
#[test]
#[cfg(unix)]
fn every_command_in_the_manual_runs() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let folder = Path::new(env!("CARGO_BIN_EXE_undercroft"))
        .parent()
        .unwrap();
    let (path, mut commands) = (
        format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()),
        0,
    );
    for file in pages.filter(|file| file.extension().is_some_and(|it| it == "md")) {
        let (page, sandbox) = (std::fs::read_to_string(&file).unwrap(), Sandbox::new());
        let script = blocks(&page, "sh");
        let lines: Vec<&str> = script
            .lines()
            .filter(|line| {
                !["cargo ", "UPDATE=", ".ci/"]
                    .iter()
                    .any(|it| line.starts_with(it))
            })
            .collect();
        commands += lines
            .iter()
            .filter(|line| line.starts_with("undercroft "))
            .count();
        let python = Some(("python3", blocks(&page, "python"))).filter(|(_, code)| {
            !code.is_empty() && Command::new("python3").arg("-V").output().is_ok()
        });
        for (program, code) in [("sh", format!("set -e\n{}", lines.join("\n")))]
            .into_iter()
            .chain(python)
        {
            let output = Command::new(program)
                .args(["-c", &code])
                .current_dir(sandbox.path(""))
                .env("PATH", &path)
                .output()
                .unwrap();
            assert!(
                output.status.success(),
                "{}: {}",
                file.display(),
                String::from_utf8_lossy(&output.stderr)
            );
        }
    }
    assert!(commands > 30, "only {commands} commands were found");
}
