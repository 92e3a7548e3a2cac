//! Exporting the active tab in the background, and again as its preset remembers.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use super::app::App;
use super::dialogs::Dialog;
use super::intent::{ExportChoices, ExportOffer, Intent, Purpose};
use super::jobs::Task;
use super::tab::Tab;
use crate::content::field::{Choice as _, parse_choice};
use crate::content::{Id, Kind, Preset, RememberedExport};
use crate::draw::MapStyle;
use crate::error::{Result, fail};
use crate::export::PictureOptions;
use crate::progress::Progress;
use crate::project::{files, path_for_seed};

impl App {
    /// Opens the export dialog, set to draw the map as it is on screen.
    pub(super) fn open_export_dialog(&mut self) {
        let library = self.workspace.library();
        let art = self.tab().and_then(|tab| {
            tab.source
                .blueprint(library)
                .ok()?
                .art_set(self.settings.style)
                .ok()
        });
        let usual = PictureOptions::default();
        let choices = self.choices_with(PictureOptions {
            style: self.settings.style,
            overlays: self.tab().map(Tab::overlays).unwrap_or_default(),
            tile_size: art
                .and_then(|art| art.own_cell_side())
                .map_or(usual.tile_size, |side| side as u32),
            ..usual
        });
        let suggestion = self.suggested_path(&Purpose::Export(choices.clone()));
        self.dialog = Some(Dialog::export(choices, &suggestion));
    }

    fn choices_with(&self, options: PictureOptions) -> ExportChoices {
        ExportChoices {
            options,
            seeds: self.active_preset().map(|_| 1),
            remember: self.workspace.project().root().is_some(),
            is_world: self
                .tab()
                .is_some_and(|tab| tab.source.is_world(self.workspace.library())),
        }
    }

    fn active_preset(&self) -> Option<(Id, &Preset)> {
        let id = self.active_id().filter(|id| id.kind == Kind::Preset)?;
        let preset = self.workspace.library().find::<Preset>(&id.name)?;
        Some((id, preset))
    }

    pub(super) fn remembered_exports(&self) -> &[RememberedExport] {
        self.active_preset()
            .map_or(&[], |(_, preset)| &preset.exports)
    }

    /// Carries out what the dialog has asked for.
    pub(super) fn export_to(&mut self, choices: ExportChoices, path: &Path) -> Result<()> {
        self.start_export(vec![(choices.clone(), path.to_owned())])?;
        if let (true, Some(root), Some((id, preset))) =
            (choices.remember, self.real_root(), self.active_preset())
            && let Some(real) = real_path(path)
        {
            // To another drive there is no relative path.
            let file = files::plain(&pathdiff::diff_paths(&real, &root).unwrap_or(real.clone()));
            let export = remembered(&choices, file.to_string_lossy().replace('\\', "/"));
            let mut preset = preset.clone();
            if !real.starts_with(root) {
                self.settings.exported_to.insert(real);
            }
            if !preset.exports.contains(&export) {
                preset.exports.retain(|known| known.file != export.file);
                preset.exports.push(export);
                self.carry_out(Intent::Commit {
                    id,
                    label: "Remember an export".to_owned(),
                    asset: preset.into(),
                });
            }
        }
        Ok(())
    }

    /// A preset may be someone else's, so a file outside the project that this user has never
    /// exported to is only offered, in the dialog, once the others are written.
    pub(super) fn export_again(&mut self) -> Result<()> {
        let Some(preset) = self.active_id() else {
            return Ok(());
        };
        let root = self.real_root().unwrap_or_default();
        let (mut exports, mut offers) = (Vec::new(), VecDeque::new());
        for export in self.remembered_exports() {
            let choices = ExportChoices {
                seeds: Some(export.seeds as u64),
                ..self.choices_with(options_of(export).map_err(|error| error.within(&export.file))?)
            };
            let path = files::plain(&root.join(&export.file));
            let is_allowed = |real: PathBuf| {
                (root.is_absolute() && real.starts_with(&root))
                    || self.settings.exported_to.contains(&real)
            };
            if real_path(&path).is_some_and(is_allowed) {
                exports.push((choices, path));
            } else {
                offers.push_back(ExportOffer {
                    preset: preset.clone(),
                    choices,
                    path,
                });
            }
        }
        if !exports.is_empty() {
            self.start_export(exports)?;
        }
        self.export_offers = offers;
        Ok(())
    }

    /// Opens the dialog on the next export that waits for it, unless something else is going on.
    pub(super) fn offer_next_export(&mut self) {
        if self.dialog.is_none()
            && self.exporting.is_none()
            && let Some(offer) = self.export_offers.pop_front()
        {
            // The dialog exports the active tab.
            if self.active_id() == Some(offer.preset) {
                self.dialog = Some(Dialog::export(offer.choices, &offer.path));
            } else {
                self.dock.log(format!(
                    "{} was not exported, since its preset is no longer on show.",
                    offer.path.display()
                ));
            }
            self.jobs.ctx.request_repaint();
        }
    }

    pub(super) fn open_pack_dialog(&mut self) {
        let presets = self.workspace.library().names(Kind::Preset);
        let purpose = Purpose::Pack(presets.map(|name| (name.to_owned(), true)).collect());
        let suggestion = self.suggested_path(&purpose);
        self.dialog = Some(Dialog::path(purpose, &suggestion));
    }

    /// Starts to pack the chosen presets as they are on show, unsaved edits included.
    pub(super) fn pack_to(&mut self, presets: Vec<(String, bool)>, path: &Path) -> Result<()> {
        let chosen: Vec<String> = presets
            .into_iter()
            .filter_map(|(name, is_chosen)| is_chosen.then_some(name))
            .collect();
        if chosen.is_empty() {
            fail!("no preset is chosen, so there is nothing to pack");
        }
        if self.exporting.is_some() {
            fail!("an export is still under way; wait for it, or cancel it in the status bar");
        }
        let (workspace, path) = (&self.workspace, path.to_owned());
        let project = workspace
            .project()
            .with_edits(workspace.library(), workspace.unsaved());
        self.exporting = Some(self.jobs.spawn(move |_| project.write_pack(&chosen, &path)));
        Ok(())
    }

    fn real_root(&self) -> Option<PathBuf> {
        fs::canonicalize(self.workspace.project().root()?).ok()
    }

    /// Starts to write the active tab to each path.
    fn start_export(&mut self, exports: Vec<(ExportChoices, PathBuf)>) -> Result<()> {
        let Some(tab) = self.tab() else { return Ok(()) };
        if self.exporting.is_some() {
            fail!("another export is still being written");
        }
        if let Some((_, path)) = exports
            .iter()
            .find(|(_, path)| self.workspace.project().id_at(path).is_some())
        {
            fail!(
                "{} is one of the project's own files, so nothing was exported over it",
                path.display()
            );
        }
        let (source, first_seed) = (tab.source.clone(), tab.seed);
        let blueprint = source.blueprint(self.workspace.library())?;
        self.exporting = Some(self.jobs.spawn(move |progress| {
            let mut lines = Vec::new();
            for (ExportChoices { options, seeds, .. }, path) in exports {
                let Some(seeds @ 2..) = seeds else {
                    let notes = source.export(&blueprint, first_seed, &options, &path, progress)?;
                    lines.push(format!("Exported {}.", path.display()));
                    lines.extend(notes);
                    continue;
                };
                lines.push(format!(
                    "Exported {seeds} seeds, from {}.",
                    path_for_seed(&path, first_seed).display()
                ));
                for done in 0..seeds {
                    progress.report(done as usize, seeds as usize)?;
                    let seed = first_seed.wrapping_add(done);
                    let notes = source.export(
                        &blueprint,
                        seed,
                        &options,
                        &path_for_seed(&path, seed),
                        &Progress::default(),
                    )?;
                    lines.extend(notes.into_iter().filter(|_| done == 0));
                }
            }
            Ok(lines.join(" "))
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

/// Where a write to a path would land, if its folder exists.
fn real_path(path: &Path) -> Option<PathBuf> {
    let in_folder = || {
        Some(
            fs::canonicalize(files::folder_of(path))
                .ok()?
                .join(path.file_name()?),
        )
    };
    fs::canonicalize(path).ok().or_else(in_folder)
}

fn remembered(choices: &ExportChoices, file: String) -> RememberedExport {
    let options = &choices.options;
    RememberedExport {
        file,
        seeds: choices.seeds.unwrap_or(1) as i32,
        tile_size: options.tile_size as i32,
        ascii: options.style == MapStyle::Ascii,
        art: options.art,
        overlays: options
            .overlays
            .iter()
            .map(|overlay| overlay.variant().key())
            .collect(),
        legend: options.legend,
    }
}

fn options_of(export: &RememberedExport) -> Result<PictureOptions> {
    let overlays = export.overlays.iter().map(|name| parse_choice(name));
    Ok(PictureOptions {
        tile_size: export.tile_size as u32,
        style: if export.ascii {
            MapStyle::Ascii
        } else {
            MapStyle::Tiles
        },
        art: export.art,
        overlays: overlays.collect::<Result<_>>()?,
        legend: export.legend,
    })
}
