//! Choosing a path: through the system's dialog where there is one, and always in the window too.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Button, DragValue, Ui};

use super::{Verdict, buttons, first_field};
use crate::content::field::Choice;
use crate::formats::{Format, PictureOptions};
use crate::gui::context::Intent;
use crate::gui::forms::choice_box;
use crate::gui::jobs::Memo;
use crate::gui::theme;
use crate::project::{files, format_of};

/// What a path is wanted for.
pub enum Purpose {
    Open,
    OpenProject,
    NewProject,
    /// Makes a project of the starter, and then does what had to wait for one.
    AdoptStarter(Box<Intent>),
    Import,
    /// With how many seeds are exported, from the open one on.
    Export(PictureOptions, u64),
    UseSheet,
    ExportSheet,
    SaveRecording,
}

impl Purpose {
    /// The dialog's title, and its button.
    fn words(&self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open a map, a prefab or a saved run", "Open this file"),
            Self::OpenProject => ("Open a project", "Open this folder"),
            Self::NewProject => ("New project, from the starter", "Make the project"),
            Self::AdoptStarter(_) => (
                "The starter is read-only. Make a project of it?",
                "Make the project",
            ),
            Self::Import => (
                "Import a REXPaint, Tiled or text file, or a folder of them",
                "Import this",
            ),
            Self::Export(..) => ("Export", "Export this file"),
            Self::UseSheet => ("Choose a tile sheet PNG", "Use this sheet"),
            Self::ExportSheet => ("Export a tile sheet", "Export this file"),
            Self::SaveRecording => ("Save the run", "Save this file"),
        }
    }

    fn wants_folder(&self) -> bool {
        matches!(
            self,
            Self::OpenProject | Self::NewProject | Self::AdoptStarter(_)
        )
    }

    fn writes_file(&self) -> bool {
        matches!(
            self,
            Self::Export(..) | Self::ExportSheet | Self::SaveRecording
        )
    }
}

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
    Unavailable,
}

pub type SystemDialog = fn(&Purpose, &Path) -> Answer;

pub fn ask_the_system(purpose: &Purpose, suggestion: &Path) -> Answer {
    // With no desktop portal and no zenity, rfd answers as if cancelled, but sooner than anyone could.
    const TOO_SOON: Duration = Duration::from_millis(500);
    let dialog = rfd::FileDialog::new()
        .set_title(purpose.words().0)
        .set_directory(nearest_folder(suggestion));
    let asked = Instant::now();
    let chosen = match purpose {
        _ if purpose.wants_folder() => dialog.pick_folder(),
        _ if purpose.writes_file() => dialog.set_file_name(files::name(suggestion)).save_file(),
        _ => dialog.pick_file(),
    };
    chosen.map_or(
        if asked.elapsed() < TOO_SOON {
            Answer::Unavailable
        } else {
            Answer::Cancelled
        },
        Answer::Chosen,
    )
}

fn nearest_folder(path: &Path) -> &Path {
    path.ancestors()
        .find(|folder| folder.is_dir())
        .unwrap_or(Path::new("."))
}

pub struct PathDialog {
    purpose: Purpose,
    text: String,
    fresh: bool,
    system_failed: bool,
    /// What is exported is generated, so a range of seeds can be.
    pub(super) offers_seeds: bool,
    /// The folder on show, and what is in it: folders first.
    listing: Memo<PathBuf, Vec<(bool, String)>>,
}

impl PathDialog {
    pub(super) fn new(purpose: Purpose, suggestion: &Path) -> Self {
        Self {
            purpose,
            text: suggestion.display().to_string(),
            fresh: true,
            system_failed: false,
            offers_seeds: false,
            listing: Memo::default(),
        }
    }

    fn path(&self) -> PathBuf {
        let text = self.text.trim();
        text.strip_prefix("~/")
            .zip(std::env::home_dir())
            .map_or(PathBuf::from(text), |(rest, home)| home.join(rest))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, system: SystemDialog) -> Verdict {
        let (title, verb) = self.purpose.words();
        ui.heading(title);
        self.export_options(ui);
        first_field(ui, "Path", &mut self.text, &mut self.fresh);
        self.browse(ui);
        let path = self.path();
        let fault = match &self.purpose {
            _ if self.text.trim().is_empty() => Some(String::new()),
            Purpose::Import => None,
            purpose if !purpose.wants_folder() && path.is_dir() => Some(String::new()),
            Purpose::Export(..) => format_of(&path).err().map(|error| error.detail()),
            _ => None,
        };
        let replaces = self.purpose.writes_file() && path.is_file();
        match &fault {
            Some(fault) if !fault.is_empty() => ui.colored_label(theme::colours(ui).error, fault),
            _ if replaces => ui.colored_label(
                theme::colours(ui).warning,
                "That file exists, and will be replaced.",
            ),
            _ if self.system_failed => {
                ui.weak("This desktop offers no file dialog, so choose the path here.")
            }
            _ => ui.label(""),
        };
        match buttons(
            ui,
            if replaces { "Replace this file" } else { verb },
            fault.is_none(),
            Some("Browse…"),
        ) {
            Verdict::Other => match system(&self.purpose, &path) {
                Answer::Chosen(chosen) => {
                    let extension = Some(files::extension(&path))
                        .filter(|_| self.purpose.writes_file() && chosen.extension().is_none());
                    self.text = extension
                        .as_ref()
                        .map_or(chosen.clone(), |extension| chosen.with_extension(extension))
                        .display()
                        .to_string();
                    // The system asked about replacing the name that it was given, and not this one.
                    if extension.is_some() && self.path().exists() {
                        Verdict::Open
                    } else {
                        Verdict::Accept
                    }
                }
                answer => {
                    self.system_failed = matches!(answer, Answer::Unavailable);
                    Verdict::Open
                }
            },
            verdict => verdict,
        }
    }

    fn export_options(&mut self, ui: &mut Ui) {
        let path = self.path();
        let Purpose::Export(options, seeds) = &mut self.purpose else {
            return;
        };
        let format = format_of(&path).ok();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for other in Format::ALL {
                if ui
                    .add(Button::selectable(format == Some(other), other.label()))
                    .clicked()
                {
                    self.text = path.with_extension(other.extension()).display().to_string();
                }
            }
        });
        if self.offers_seeds {
            ui.horizontal(|ui| {
                ui.add(
                    DragValue::new(seeds)
                        .range(1..=100_000)
                        .speed(0.2)
                        .prefix("seeds: "),
                )
                .accessible_name("Seeds to export");
                ui.weak(if *seeds > 1 {
                    "From the open seed on, each with its seed added to the name."
                } else {
                    "Only the open seed."
                });
            });
        }
        ui.add_enabled_ui(
            matches!(
                format,
                Some(Format::Png | Format::Tmx | Format::Tmj | Format::Ldtk)
            ),
            |ui| {
                ui.horizontal(|ui| {
                    choice_box(ui, "Style", &mut options.style, 80.0);
                    ui.add(
                        DragValue::new(&mut options.tile_size)
                            .range(1..=256)
                            .suffix(" px a tile"),
                    )
                    .accessible_name("Tile size");
                    if format != Some(Format::Png) {
                        ui.disable();
                    }
                    ui.checkbox(&mut options.legend, "Legend");
                    crate::gui::panes::overlay_menu(
                        ui,
                        &mut options.overlays,
                        &crate::draw::OverlayKind::all(),
                    );
                });
                let names: Vec<&str> = options
                    .overlays
                    .iter()
                    .map(|overlay| overlay.variant().label)
                    .collect();
                ui.weak(if matches!(format, Some(Format::Tmx | Format::Tmj)) {
                    "Its tile sheet is written beside it, as NAME-tiles.png.".to_owned()
                } else if names.is_empty() || format != Some(Format::Png) {
                    "The bare map.".to_owned()
                } else {
                    format!("With {}.", names.join(", ").to_lowercase())
                });
            },
        );
    }

    /// The folder that the path is in. A click goes into a folder, or names a file.
    fn browse(&mut self, ui: &mut Ui) {
        let path = std::path::absolute(self.path()).unwrap_or_default();
        let folder = nearest_folder(&path).to_owned();
        let entries = self.listing.get(folder.clone(), || {
            let entries = std::fs::read_dir(&folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| (!entry.path().is_dir(), files::name(&entry.path())));
            let mut entries: Vec<_> = entries.filter(|(_, name)| !name.starts_with('.')).collect();
            entries.sort();
            entries.splice(0..0, folder.parent().map(|_| (false, "..".to_owned())));
            entries
        });
        let kept_name =
            if path == folder || !(self.purpose.writes_file() || self.purpose.wants_folder()) {
                String::new()
            } else {
                files::name(&path)
            };
        egui::Frame::group(ui.style()).show(ui, |ui| {
            let area = egui::ScrollArea::vertical()
                .max_height(150.0)
                .min_scrolled_height(150.0)
                .auto_shrink(false);
            area.show_rows(ui, 18.0, entries.len(), |ui, rows| {
                for (is_file, name) in &entries[rows] {
                    let row = Button::selectable(
                        *is_file && path == folder.join(name),
                        format!("{} {name}", if *is_file { "🗋" } else { "🗀" }),
                    );
                    if ui
                        .add_enabled(!(*is_file && self.purpose.wants_folder()), row)
                        .clicked()
                    {
                        let target = folder
                            .parent()
                            .filter(|_| name == "..")
                            .map_or(folder.join(name), Path::to_owned);
                        self.text = if *is_file {
                            target
                        } else {
                            target.join(&kept_name)
                        }
                        .display()
                        .to_string();
                    }
                }
            });
        });
    }

    pub(super) fn answer(self) -> Intent {
        let path = self.path();
        Intent::UsePath(self.purpose, path)
    }
}
