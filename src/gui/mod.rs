//! The editor's window.
//!
//! Panes read and commands write: a pane is handed its own state and a [`context::PaneContext`], and queues
//! [`context::Intent`]s, which the app carries out once the frame is drawn.

mod app;
mod canvas;
mod chrome;
mod command;
mod context;
mod dialogs;
mod dispatch;
mod documents;
mod files;
mod forms;
mod jobs;
mod panes;
mod safety;
mod settings;
mod tab;
mod theme;
mod thumbnails;

use std::path::Path;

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

pub(crate) fn open(project: Option<&Path>, path: Option<&Path>) -> Result<()> {
    let settings = Settings::load();
    let file = path.filter(|path| !path.is_dir());
    let here = Some(Path::new(".")).filter(|here| Project::is_one(here));
    let named = project
        .or(path.filter(|path| path.is_dir()))
        .map(Path::to_owned)
        .or_else(|| Project::root_of(file?));
    let last = settings
        .project
        .clone()
        .filter(|last| Project::is_one(last));
    let project = named
        .or(here.map(Path::to_owned))
        .or(last)
        .map_or_else(|| Ok(Project::starter()), Project::open)?;
    let mut app = App::new(project, settings, dialogs::ask_the_system);
    file.into_iter()
        .try_for_each(|file| app.take_files(&[file.to_owned()]))?;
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
    eframe::run_native("undercroft", options, Box::new(|_| Ok(Box::new(app)))).map_err(|error| {
        // The window library's own message is full of the paths that it was built in.
        let cause = match error {
            eframe::Error::WinitEventLoop(_) | eframe::Error::Winit(_) => "no display could be opened",
            _ => "this display offers no OpenGL",
        };
        Error::new(format!(
            "the editor needs a window, and {cause}.\n\
             These work with no display: new, list, generate, convert, check, play, replay, siege, survey, tune, inspect, import.\n\
             Try `undercroft generate cavern --seed 1 -o cavern.png`, or `undercroft --help`."
        ))
    })
}

#[cfg(test)]
mod tests;
