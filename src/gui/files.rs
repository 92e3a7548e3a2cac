//! Choosing paths, and what is done with them: opening, importing, exporting and tile sheets.

use super::dialogs::ImportDialog;
use crate::project::path_for_seed;
use std::path::Path;
use std::sync::Arc;

use super::app::App;
use super::context::Intent;
use super::dialogs::{Answer, Dialog, Purpose};
use super::panes::PlayPane;
use super::tab::{Source, Tab};
use crate::content::{Kind, Preset, Ref, Sheet};
use crate::draw::{ArtSet, MapStyle, sheet_template};
use crate::error::{Result, fail};
use crate::formats::{PictureOptions, png};
use crate::play::Run;
use crate::project::{Opened, Project, files};

impl App {
    /// Asks the system for a path, or asks in the window if the system cannot.
    pub(super) fn choose_path(&mut self, purpose: Purpose) -> Result<()> {
        let suggestion = self.suggested_path(&purpose);
        match (self.ask_the_system)(&purpose, &suggestion) {
            Answer::Chosen(path) => self.use_path(purpose, &path)?,
            Answer::Cancelled => {}
            Answer::Unavailable => self.dialog = Some(Dialog::path(purpose, &suggestion)),
        }
        Ok(())
    }

    pub(super) fn suggested_path(&self, purpose: &Purpose) -> std::path::PathBuf {
        let folder = self
            .workspace
            .project()
            .root()
            .map_or_else(std::env::current_dir, std::path::absolute)
            .unwrap_or_default();
        let stem = self
            .tab()
            .map_or("map".to_owned(), |tab| match &tab.source {
                Source::Asset(id) if id.kind == Kind::Preset => format!("{}-{}", id.name, tab.seed),
                source => files::stem(Path::new(source.name())),
            });
        folder.join(match purpose {
            Purpose::Open | Purpose::Import | Purpose::OpenProject | Purpose::UseSheet => {
                String::new()
            }
            Purpose::NewProject | Purpose::AdoptStarter(_) => "my-undercroft".to_owned(),
            Purpose::Export(..) => format!("{stem}.png"),
            Purpose::ExportSheet => "my-tiles.png".to_owned(),
            Purpose::SaveRecording => format!("{stem}-run.json"),
        })
    }

    pub(super) fn use_path(&mut self, purpose: Purpose, path: &Path) -> Result<()> {
        let unsaved = self.workspace.unsaved();
        match purpose {
            Purpose::OpenProject | Purpose::NewProject if !unsaved.is_empty() => {
                self.dialog = Some(Dialog::Unsaved(
                    unsaved,
                    Box::new(Intent::UsePath(purpose, path.to_owned())),
                ));
            }
            Purpose::OpenProject => self.switch_to(Project::open(path)?),
            Purpose::NewProject => self.switch_to(Project::create(path)?),
            Purpose::AdoptStarter(then) => {
                self.workspace.make_project(path)?;
                self.dock
                    .note(format!("Made a project in {}.", path.display()));
                self.save_settings();
                self.attempt(*then)?;
            }
            Purpose::Open | Purpose::Import => self.take_files(&[path.to_owned()])?,
            Purpose::Export(options, seeds) => self.export(options, seeds, path)?,
            Purpose::UseSheet => self.use_sheet(path)?,
            Purpose::ExportSheet => {
                let (pixels, _) = sheet_template(&self.art_set()?, 16);
                files::write(path, |out| {
                    png::write(pixels.size(), out, |row| pixels.rows().try_for_each(row))
                })?;
                self.dock.note(format!(
                    "Wrote {}. Paint over it, then choose View > Use your own tile sheet.",
                    path.display()
                ));
            }
            Purpose::SaveRecording => {
                let Some(run) = self.play.as_ref().and_then(PlayPane::run) else {
                    fail!("no run has begun")
                };
                crate::project::save_recording(run, path)?;
                self.dock.note(format!(
                    "Saved the run to {}. Opening that file resumes it.",
                    path.display()
                ));
            }
        }
        Ok(())
    }

    fn switch_to(&mut self, project: Project) {
        self.keep_drafts();
        let fresh = Self::new(project, self.settings.clone(), self.ask_the_system);
        let old = std::mem::replace(self, fresh);
        (self.clipboard, self.exporting, self.jobs.ctx) =
            (old.clipboard, old.exporting, old.jobs.ctx);
        self.save_settings();
    }

    pub(super) fn open_file(&mut self, path: &Path) -> Result<()> {
        match Opened::read(path, self.workspace.library())? {
            Opened::Asset(id, asset) => {
                let id = self.workspace.adopt(id, asset, path);
                self.open(&id, None)?;
            }
            Opened::Map(level) => {
                self.open_export(level.seed, Source::Map(files::name(path), Arc::from(level)))
            }
            Opened::World(world_map) => self.open_export(
                world_map.seed,
                Source::World(files::name(path), Arc::from(world_map)),
            ),
            Opened::Recording(recording) => {
                // A run that no longer replays still resumes, only without its past.
                let run = recording.replay().unwrap_or_else(|drift| {
                    self.dock
                        .note(format!("Resumed from the saved state, with no steps to go back over, since {drift}."));
                    Run::resume(recording.end.clone())
                });
                self.play = Some(PlayPane::resume(run));
            }
        }
        Ok(())
    }

    /// Opens what is ours, and offers the rest for import. Of a folder, it takes the files that can be imported.
    pub fn take_files(&mut self, paths: &[std::path::PathBuf]) -> Result<()> {
        let is_ours = |path: &Path| match &files::extension(path)[..] {
            "json" => !files::read(path)
                .is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains("\"orientation\"")),
            other => other == "ron",
        };
        let mut foreign = Vec::new();
        for path in paths {
            if Project::is_one(path) {
                return self.use_path(Purpose::OpenProject, path);
            } else if path.is_dir() {
                let is_drawing = |file: &std::path::PathBuf| {
                    ["xp", "tmx", "tmj", "json", "txt", "des"]
                        .contains(&&files::extension(file)[..])
                        && !is_ours(file)
                };
                let found: Vec<_> = files::walk(path, &mut Vec::new())
                    .into_iter()
                    .filter(is_drawing)
                    .collect();
                if found.is_empty() {
                    fail!(
                        "{} holds no .xp, .tmx, .tmj, .json, .txt or .des file to import",
                        path.display()
                    );
                }
                foreign.extend(found);
            } else if is_ours(path) {
                self.open_file(path)?;
            } else {
                foreign.push(path.clone());
            }
        }
        ImportDialog::new(foreign)
            .into_iter()
            .for_each(|dialog| self.dialog = Some(Dialog::Import(Box::new(dialog))));
        Ok(())
    }

    fn open_export(&mut self, seed: u64, source: Source) {
        self.tabs
            .push(Tab::new(source, seed, self.workspace.library()));
        self.select_tab(self.tabs.len() - 1);
    }

    fn export(&mut self, options: PictureOptions, seeds: u64, path: &Path) -> Result<()> {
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
        let (source, seed, path) = (tab.source.clone(), tab.seed, path.to_owned());
        let blueprint = source.blueprint(self.workspace.library())?;
        let is_generated = source.id().is_some_and(|id| id.kind == Kind::Preset);
        self.exporting = Some(self.jobs.spawn(move |progress| {
            if seeds == 1 || !is_generated {
                return source
                    .export(&blueprint, seed, &options, &path, progress)
                    .map(|()| format!("Exported {}.", path.display()));
            }
            for done in 0..seeds {
                progress.report(done as usize, seeds as usize)?;
                let seed = seed.wrapping_add(done);
                source.export(
                    &blueprint,
                    seed,
                    &options,
                    &path_for_seed(&path, seed),
                    &<_>::default(),
                )?;
            }
            Ok(format!(
                "Exported {seeds} seeds, from {}.",
                path_for_seed(&path, seed).display()
            ))
        }));
        Ok(())
    }

    /// The built-in art, in the palette of the open tab.
    fn art_set(&self) -> Result<ArtSet> {
        let Some(tab) = self.tab() else {
            fail!("open a preset first")
        };
        let mut blueprint = tab.source.blueprint(self.workspace.library())?;
        blueprint.preset_mut().sheet = None;
        blueprint.art_set(MapStyle::Tiles)
    }

    /// Makes a tile sheet of a PNG, laid out like the exported one, and gives it to the open preset.
    fn use_sheet(&mut self, path: &Path) -> Result<()> {
        let Some((id, preset)) = self.active_id().and_then(|id| {
            Some((
                id.clone(),
                self.workspace.library().find::<Preset>(&id.name)?.clone(),
            ))
        }) else {
            fail!("open a preset first");
        };
        let (template, names) = sheet_template(&self.art_set()?, 1);
        let image = self.workspace.add_image(path)?;
        let cell = (self.workspace.library().image(&image)?.size().width / template.size().width)
            .clamp(4, 64);
        let name = self.workspace.free_name(Kind::Sheet, &files::stem(path));
        let sheet = self
            .workspace
            .create(&name, Sheet { image, cell, names }.into())?;
        self.workspace.save(&sheet)?;
        self.commit(
            &id,
            "Tile sheet",
            Preset {
                sheet: Some(Ref::to(name)),
                ..Preset::clone(&preset)
            }
            .into(),
        );
        Ok(())
    }
}
