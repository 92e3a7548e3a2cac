//! Writes what some presets need as a pack.

use std::path::Path;

use super::needs::{Use, with_needs};
use super::replacing::{has_content, refusal};
use super::{Project, files};
use crate::check::{Report, Severity};
use crate::content::{Id, Kind};
use crate::error::{Error, Result, fail};
use crate::formats::pack;
use crate::words::counted;

/// How many of a failed check's errors are told.
const ERRORS_TOLD: usize = 5;

impl Project {
    /// Writes a pack of some presets or, with none, of all. Gives a line that says what it holds.
    pub(crate) fn write_pack(&self, presets: &[String], path: &Path) -> Result<String> {
        let chosen: Vec<&str> = if presets.is_empty() {
            self.presets().collect()
        } else {
            presets.iter().map(String::as_str).collect()
        };
        for name in &chosen {
            self.blueprint(name)?;
        }
        if has_content(path) && !files::read(path)?.starts_with(pack::SIGNATURE) {
            return Err(refusal(path, "is not an earlier pack"));
        }
        refuse_errors(&self.check())?;
        if chosen.is_empty() {
            fail!("the project has no preset to pack");
        }
        let ids = with_needs(
            &self.library,
            chosen.iter().map(|&name| Id::new(Kind::Preset, name)),
            Use::Generating,
        );
        let bytes = pack::write(&self.library, &ids)?;
        files::write_bytes(path, &bytes)?;
        let presets = ids.iter().filter(|id| id.kind == Kind::Preset).count();
        Ok(format!(
            "Packed {} and {} into {}, {} kB.",
            counted(presets, "preset"),
            counted(ids.len() - presets, "other asset"),
            path.display(),
            bytes.len().div_ceil(1000)
        ))
    }
}

fn refuse_errors(report: &Report) -> Result<()> {
    let count = report.count(Severity::Error);
    if count == 0 {
        return Ok(());
    }
    let mut cause = format!(
        "nothing was packed, since the project fails its check with {}:",
        counted(count, "error")
    );
    for problem in &report.problems[..count.min(ERRORS_TOLD)] {
        cause += &format!("\n{}: {}", problem.file.display(), problem.fault);
    }
    Err(Error::new(cause))
}
