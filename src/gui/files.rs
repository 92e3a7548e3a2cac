//! Choosing paths, and opening the projects and files that they name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::app::App;
use super::dialogs::{Answer, Dialog, ImportDialog};
use super::intent::{Intent, Purpose};
use super::panes::PlayPane;
use super::source::Source;
use super::tile_sheets::is_sheet;
use crate::content::{Kind, Reading, Role};
use crate::error::{Result, fail};
use crate::formats::drawing::Limit;
use crate::play::Run;
use crate::project::{self, Opened, Project, files, read_drawings, read_recording};
use crate::words::counted;

impl App {
    /// Asks the system for a path, or asks in the window if the system cannot.
    pub(super) fn choose_path(&mut self, purpose: Purpose) -> Result<()> {
        let suggestion = self.suggested_path(&purpose);
        match (self.system_file_dialog)(&purpose, &suggestion) {
            Answer::Chosen(path) => self.use_path(purpose, &path)?,
            Answer::Cancelled => {}
            Answer::Unavailable => self.dialog = Some(Dialog::path(purpose, &suggestion)),
        }
        Ok(())
    }

    pub(super) fn suggested_path(&self, purpose: &Purpose) -> PathBuf {
        let folder = match self.workspace.project().root() {
            Some(root) => std::path::absolute(root),
            None => std::env::current_dir(),
        };
        let name = match purpose {
            Purpose::Open
            | Purpose::Import
            | Purpose::OpenProject
            | Purpose::AddSheet
            | Purpose::UseSheet => String::new(),
            Purpose::NewProject | Purpose::AdoptStarter(_) => "my-undercroft".to_owned(),
            Purpose::NewBlankProject => "my-game".to_owned(),
            Purpose::Export(..) => format!("{}.png", self.suggested_stem()),
            Purpose::Pack(_) => "levels.ucpack".to_owned(),
            Purpose::ExportSheet => "my-tiles.png".to_owned(),
            Purpose::JumpToRun => String::new(),
            Purpose::SaveRecording => format!("{}-run.json", self.suggested_stem()),
        };
        folder.unwrap_or_default().join(name)
    }

    /// What to call a file that is made from the active tab.
    fn suggested_stem(&self) -> String {
        let Some(tab) = self.tab() else {
            return "map".to_owned();
        };
        match &tab.source {
            Source::Asset(id) if id.kind == Kind::Preset => format!("{}-{}", id.name, tab.seed),
            source => files::stem(Path::new(source.name())),
        }
    }

    /// Does what a path was chosen for.
    pub(super) fn use_path(&mut self, purpose: Purpose, path: &Path) -> Result<()> {
        let unsaved = self.workspace.unsaved();
        match purpose {
            Purpose::OpenProject | Purpose::NewProject | Purpose::NewBlankProject
                if !unsaved.is_empty() =>
            {
                let retry = Box::new(Intent::UsePath(purpose, path.to_owned()));
                self.dialog = Some(Dialog::Unsaved(unsaved, retry));
            }
            Purpose::OpenProject => self.switch_to(Project::open(path)?),
            Purpose::NewProject => self.switch_to(Project::create(path)?),
            Purpose::NewBlankProject => self.switch_to(Project::create_blank(path)?),
            Purpose::AddSheet => self.add_sheet(path)?,
            Purpose::AdoptStarter(then) => {
                self.workspace.make_project(path)?;
                self.dock
                    .log(format!("Made a project in {}.", path.display()));
                self.save_settings();
                self.try_carry_out(*then)?;
            }
            Purpose::Open | Purpose::Import => self.open_or_import(&[path.to_owned()])?,
            Purpose::Export(choices) => self.export_to(choices, path)?,
            Purpose::Pack(presets) => self.pack_to(presets, path)?,
            Purpose::UseSheet => self.use_sheet(path)?,
            Purpose::ExportSheet => self.export_sheet(path)?,
            Purpose::JumpToRun => self.jump_to_run(path)?,
            Purpose::SaveRecording => self.save_recording(path)?,
        }
        Ok(())
    }

    /// The run goes on in the other world, where it follows no document.
    fn jump_to_run(&mut self, path: &Path) -> Result<()> {
        if let Some(run) = self.play.as_ref().and_then(PlayPane::run) {
            let saved = read_recording(path, self.workspace.library())?.end;
            let arrived = run
                .game()
                .jump_into(saved)
                .map_err(|error| error.in_file(path))?;
            self.play = Some(PlayPane::resume(Run::resume(arrived)));
        }
        Ok(())
    }

    /// Starts afresh on another project. The clipboard, and any export under way, carry over.
    fn switch_to(&mut self, project: Project) {
        self.keep_drafts();
        let fresh = Self::new(project, self.settings.clone(), self.system_file_dialog);
        let old = std::mem::replace(self, fresh);
        self.clipboard = old.clipboard;
        self.exporting = old.exporting;
        self.jobs.ctx = old.jobs.ctx;
        self.save_settings();
    }

    fn save_recording(&mut self, path: &Path) -> Result<()> {
        let Some(run) = self.play.as_ref().and_then(PlayPane::run) else {
            fail!("no run has begun")
        };
        project::save_recording(run, path)?;
        self.dock.log(format!(
            "Saved the run to {}. Opening that file resumes it.",
            path.display()
        ));
        Ok(())
    }

    /// Opens what is ours, and offers the rest for import. Of a folder, it takes the files that
    /// can be imported.
    pub fn open_or_import(&mut self, paths: &[PathBuf]) -> Result<()> {
        let mut to_import = Vec::new();
        for path in paths {
            if Project::is_at(path) {
                return self.use_path(Purpose::OpenProject, path);
            }
            if path.is_dir() {
                to_import.extend(importable_files(path)?);
            } else if files::extension(path) == "ldtk" {
                self.carry_out(Intent::ImportWhole(path.clone(), None));
            } else if is_sheet(path) {
                if self.is_starter() {
                    self.offer_project(Intent::OpenOrImport(paths.to_vec()));
                    return Ok(());
                }
                self.add_sheet(path)?;
            } else if is_own_format(path) {
                self.open_file(path)?;
            } else {
                to_import.push(path.clone());
            }
        }
        if let Some(dialog) = ImportDialog::new(to_import) {
            self.dialog = Some(Dialog::Import(Box::new(dialog)));
        }
        Ok(())
    }

    /// Imports an LDtk project or, with a mapping, a map with its art.
    pub(super) fn import_whole(
        &mut self,
        path: PathBuf,
        mapping: Option<(Vec<Reading>, Role)>,
    ) -> Result<()> {
        if self.is_starter() {
            self.offer_project(Intent::ImportWhole(path, mapping));
            return Ok(());
        }
        let import = |project: &Project| match &mapping {
            Some((readings, role)) => project.import_with_art(
                &path,
                &read_drawings(&path, Limit::Prefab)?[0],
                readings,
                None,
                *role,
            ),
            None => project.import_ldtk(&path, &[]),
        };
        let imported = self.workspace.import(import, self.gesture.advance())?;
        for note in &imported.notes {
            self.dock.log(format!("{}: {note}.", files::name(&path)));
        }
        self.dock.log(format!(
            "{} The log has {}.",
            imported.summary,
            counted(imported.notes.len(), "note")
        ));
        self.open(&imported.first, None)
    }

    fn open_file(&mut self, path: &Path) -> Result<()> {
        match Opened::read(path, self.workspace.library())? {
            Opened::Asset(id, asset) => {
                let id = self.workspace.adopt(id, asset, path);
                self.open(&id, None)?;
            }
            Opened::Map(level) => {
                let seed = level.seed;
                self.add_tab(Source::Map(files::name(path), Arc::from(level)), seed);
            }
            Opened::World(world_map) => {
                let seed = world_map.seed;
                self.add_tab(Source::World(files::name(path), Arc::from(world_map)), seed);
            }
            Opened::Recording(recording) => {
                // A run that no longer replays still resumes, only without its past.
                let run = match recording.replay() {
                    Ok(run) => run,
                    Err(drift) => {
                        self.dock.log(format!(
                            "Resumed from the saved state, with no steps to go back over, since {drift}."
                        ));
                        Run::resume(recording.end.clone())
                    }
                };
                self.play = Some(PlayPane::resume(run));
            }
        }
        Ok(())
    }
}

/// Whether a file is opened as it is, rather than imported.
fn is_own_format(file: &Path) -> bool {
    match files::extension(file).as_str() {
        "ron" => true,
        "json" => !is_tiled_json(file),
        _ => false,
    }
}

/// Tiled's maps have an orientation, and none of our JSON files does.
fn is_tiled_json(file: &Path) -> bool {
    files::read(file).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains("\"orientation\""))
}

/// The files under a folder that can be imported. It is an error for there to be none.
fn importable_files(folder: &Path) -> Result<Vec<PathBuf>> {
    const EXTENSIONS: [&str; 6] = ["xp", "tmx", "tmj", "json", "txt", "des"];
    let mut found = files::walk(folder, &mut Vec::new());
    found.retain(|file| {
        EXTENSIONS.contains(&files::extension(file).as_str()) && !is_own_format(file)
    });
    if found.is_empty() {
        fail!(
            "{} holds no .xp, .tmx, .tmj, .json, .txt or .des file to import",
            folder.display()
        );
    }
    Ok(found)
}
