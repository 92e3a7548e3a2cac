//! The program, run as a user runs it.

mod art;
mod as_released;
mod engines;
mod exchange;
mod files;
mod imports;
mod ldtk;
#[cfg(unix)]
mod manual;
mod maps;
mod packs;
mod released;
mod replacing;
mod saving;
mod structure;
mod surveys;
mod things;

use std::collections::BTreeMap;
use std::path::PathBuf;

use assert_cmd::Command;
use image::RgbImage;
use serde_json::Value;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/samples");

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

    fn blank() -> Self {
        let sandbox = Self::new();
        sandbox.run("new . --blank");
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

    /// What a command that succeeds says on standard error.
    fn notes(&self, arguments: &str) -> String {
        let ran = self.command(arguments).assert().success();
        String::from_utf8(ran.get_output().stderr.clone()).unwrap()
    }

    fn picture(&self, file: &str) -> RgbImage {
        image::load_from_memory(&self.bytes(file))
            .unwrap()
            .into_rgb8()
    }

    /// Every file in it, with what it holds.
    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut files, mut waiting) = (BTreeMap::new(), vec![self.0.path().to_owned()]);
        while let Some(path) = waiting.pop() {
            match path.read_dir() {
                Ok(entries) => waiting.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => _ = files.insert(path.clone(), std::fs::read(path).unwrap()),
            }
        }
        files
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(file), bytes).unwrap();
    }
}

/// The items of a JSON array.
#[track_caller]
fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
