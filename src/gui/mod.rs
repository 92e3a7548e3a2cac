//! The editor's window.
//!
//! Panes read and commands write: a pane is handed its own state and a [`context::PaneContext`],
//! and queues [`intent::Intent`]s, which the app carries out once the frame is drawn.

mod app;
mod canvas;
mod chrome;
mod command;
mod context;
mod dialogs;
mod dispatch;
mod documents;
mod export;
mod files;
mod forms;
mod graph_canvas;
mod icons;
mod intent;
mod jobs;
mod layout;
mod painting;
mod panes;
mod picker;
mod playable;
mod playing;
mod recovery;
mod reload;
mod rfd_log;
mod safety;
mod settings;
mod sheet_view;
mod source;
mod steering;
mod tab;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnails;
mod tile_sheets;
mod widgets;

use std::path::{Path, PathBuf};

pub(crate) use app::App;
#[cfg(feature = "bench")]
pub(crate) use canvas::Canvas;
use settings::Settings;

use crate::error::{Error, Result};
use crate::project::Project;

/// Opens the editor on a project folder or a file, or else where it was last left.
///
/// # Errors
/// If there is no display, or `path` cannot be opened.
pub fn run_editor(path: Option<&Path>) -> Result<()> {
    open(None, path)
}

/// Like [`run_editor`], but in `project` if one is given, wherever `path` is.
pub(crate) fn open(project: Option<&Path>, path: Option<&Path>) -> Result<()> {
    let settings = Settings::load();
    let project = match find_project(project, path, &settings) {
        Some(folder) => Project::open(folder)?,
        None => Project::starter(),
    };
    let mut app = App::new(project, settings, dialogs::system_file_dialog);
    match path.filter(|path| !path.is_dir()) {
        Some(file) => app.open_or_import(&[file.to_owned()])?,
        None => app.welcome(),
    }
    // So that the start after a kill opens this project, and finds its recovery copy.
    app.save_settings();

    let viewport = egui::ViewportBuilder::default()
        .with_title("Undercroft")
        .with_inner_size(app.settings.window)
        .with_min_inner_size([900.0, 560.0]);
    let options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    eframe::run_native(
        "undercroft",
        options,
        Box::new(|window| {
            dialogs::own_system_dialogs(window);
            Ok(Box::new(app))
        }),
    )
    .map_err(|error| no_window_error(&error))
}

/// The folder of the project that was named, or that `path` is in, or that is the working
/// directory, or that was open last.
fn find_project(named: Option<&Path>, path: Option<&Path>, settings: &Settings) -> Option<PathBuf> {
    if let Some(folder) = named {
        return Some(folder.to_owned());
    }
    if let Some(path) = path {
        if path.is_dir() {
            return Some(path.to_owned());
        }
        if let Some(root) = Project::root_of(path) {
            return Some(root);
        }
    }
    let here = Path::new(".");
    if Project::is_at(here) {
        return Some(here.to_owned());
    }
    settings.project.clone().filter(|last| Project::is_at(last))
}

/// Stands in for the window library's own message, which is full of the paths that it was built in.
fn no_window_error(error: &eframe::Error) -> Error {
    let cause = match error {
        eframe::Error::WinitEventLoop(_) | eframe::Error::Winit(_) => "no display could be opened",
        _ => "this display offers no OpenGL",
    };
    Error::new(format!(
        "the editor needs a window, and {cause}.\n\
         These work with no display: new, list, generate, convert, check, play, replay, siege, survey, tune, inspect, import.\n\
         Try `undercroft generate cavern --seed 1 -o cavern.png`, or `undercroft --help`."
    ))
}
