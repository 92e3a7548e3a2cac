//! The program, run as a user runs it.

mod art;
mod exchange;
mod files;
mod manual;
mod maps;
mod released;
mod replacing;
mod saving;
mod structure;
mod surveys;
mod things;

use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;

/// An empty folder to run the program in, with no display.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with_project() -> Self {
        let sandbox = Self::new();
        sandbox.run("new .");
        sandbox
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace());
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_CONFIG_HOME", self.0.path());
        command
    }

    /// The standard output of a command that succeeds.
    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        String::from_utf8(
            self.command(arguments)
                .assert()
                .success()
                .get_output()
                .stdout
                .clone(),
        )
        .unwrap()
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(arguments)).unwrap()
    }

    /// Insists on exit status 1 and a message that has all these parts.
    #[track_caller]
    fn fails(&self, arguments: &str, parts: &[&str]) {
        let output = self
            .command(arguments)
            .assert()
            .code(1)
            .get_output()
            .clone();
        let said = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert!(
            parts.iter().all(|part| said.contains(part)),
            "{arguments}: {said}"
        );
    }

    #[track_caller]
    fn bytes(&self, file: &str) -> Vec<u8> {
        std::fs::read(self.path(file)).unwrap()
    }

    #[track_caller]
    fn read(&self, file: &str) -> String {
        String::from_utf8(self.bytes(file)).unwrap()
    }

    #[track_caller]
    fn read_json(&self, file: &str) -> Value {
        serde_json::from_slice(&self.bytes(file)).unwrap()
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(file), bytes).unwrap();
    }
}
