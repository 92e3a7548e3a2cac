//! Exporting the active tab, in the background.

use std::path::Path;

use super::app::App;
use super::dialogs::Dialog;
use super::intent::{Intent, Purpose};
use super::jobs::Task;
use super::tab::Tab;
use crate::content::Kind;
use crate::error::{Result, fail};
use crate::export::PictureOptions;
use crate::progress::Progress;
use crate::project::path_for_seed;

impl App {
    /// Opens the export dialog, set to draw the map as it is on screen.
    pub(super) fn open_export_dialog(&mut self) {
        let options = PictureOptions {
            style: self.settings.style,
            overlays: self.tab().map(Tab::overlays).unwrap_or_default(),
            ..PictureOptions::default()
        };
        let purpose = Purpose::Export(options, 1);
        let suggestion = self.suggested_path(&purpose);
        let offers_seeds = self.active_id().is_some_and(|id| id.kind == Kind::Preset);
        self.dialog = Some(Dialog::export(purpose, &suggestion, offers_seeds));
    }

    /// Starts to write the active tab: if it is a preset, on `seeds` seeds from the open one on.
    pub(super) fn start_export(
        &mut self,
        options: PictureOptions,
        seeds: u64,
        path: &Path,
    ) -> Result<()> {
        let Some(tab) = self.tab() else { return Ok(()) };
        if self.exporting.is_some() {
            fail!("another export is still being written");
        }
        if self.workspace.project().id_at(path).is_some() {
            fail!(
                "{} is one of the project's own files, so nothing was exported over it",
                path.display()
            );
        }
        let source = tab.source.clone();
        let first_seed = tab.seed;
        let path = path.to_owned();
        let blueprint = source.blueprint(self.workspace.library())?;
        let is_generated = source.id().is_some_and(|id| id.kind == Kind::Preset);
        self.exporting = Some(self.jobs.spawn(move |progress| {
            if seeds == 1 || !is_generated {
                source.export(&blueprint, first_seed, &options, &path, progress)?;
                return Ok(format!("Exported {}.", path.display()));
            }
            for done in 0..seeds {
                progress.report(done as usize, seeds as usize)?;
                let seed = first_seed.wrapping_add(done);
                let file = path_for_seed(&path, seed);
                source.export(&blueprint, seed, &options, &file, &Progress::default())?;
            }
            let first_file = path_for_seed(&path, first_seed);
            Ok(format!(
                "Exported {seeds} seeds, from {}.",
                first_file.display()
            ))
        }));
        Ok(())
    }

    pub(super) fn report_finished_export(&mut self) {
        let Some(outcome) = self.exporting.as_ref().and_then(Task::finished) else {
            return;
        };
        self.exporting = None;
        self.carry_out(match outcome {
            Ok(summary) => Intent::Note(summary),
            Err(error) => Intent::Fail(error),
        });
    }
}
