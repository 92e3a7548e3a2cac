//! The editor, driven through its widgets, pointer and keys.

mod art;
mod dungeons;
mod import;
mod lab;
mod maps;
mod painter;
mod playing;
mod reference;
mod renaming;
mod safety;
mod steering;
mod things;
mod window;
mod worlds;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, thread};

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable as _;
use tempfile::TempDir;

use super::app::App;
use super::command::Scope;
use super::dialogs::Answer;
use super::settings::Settings;
use super::tab::Pane;
use crate::content::{Prefab, Preset};
use crate::{Game, Level, Pos, Project};

const CTRL: Modifiers = Modifiers::COMMAND;

/// An editor on a copy of the starter, on a desktop that has no file dialog.
struct Editor {
    harness: Harness<'static, App>,
    folder: Arc<TempDir>,
}

impl Editor {
    fn new() -> Self {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        let project = Project::create(&folder.path().join("game")).unwrap();
        Self::on(project, Settings::default(), folder)
    }

    fn on(project: Project, settings: Settings, folder: Arc<TempDir>) -> Self {
        let app = App::new(project, settings, |_, _| Answer::Unavailable);
        let harness = Harness::builder()
            .with_size([1600.0, 1200.0])
            .build_ui_state(|ui, app: &mut App| app.frame(ui), app);
        let mut editor = Self { harness, folder };
        editor.settle();
        editor
    }

    fn app(&self) -> &App {
        self.harness.state()
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("game").join(file)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// Draws frames until no background work is left.
    fn settle(&mut self) -> &mut Self {
        let mut quiet_frames = 0;
        while quiet_frames < 3 {
            let started = self.app().jobs.started.get();
            self.harness.step();
            // A job may begin and end within a frame, and still need more frames for its result to show.
            if self.app().jobs.started.get() == started {
                quiet_frames += 1;
            } else {
                quiet_frames = 0;
            }
            while self.app().jobs.any_running() {
                thread::sleep(Duration::from_millis(1));
            }
        }
        self
    }

    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        self.harness
            .get_all_by_label(label)
            .last()
            .unwrap()
            .click_accesskit();
        self.settle()
    }

    /// Draws frames until something has happened in the background, for up to half a minute.
    #[track_caller]
    fn wait_for(&mut self, done: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..600 {
            thread::sleep(Duration::from_millis(50));
            if done(self.settle()) {
                return self;
            }
        }
        panic!("what the test waits for did not happen")
    }

    /// Whether any widget's label contains this text.
    fn shows(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::NONE, key)
    }

    fn chord(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle()
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.settle()
    }

    /// Types over the selected text of a dialog's first field, and presses Enter.
    fn answer(&mut self, text: impl AsRef<OsStr>) -> &mut Self {
        self.send(Event::Text(text.as_ref().to_string_lossy().into()))
            .key(Key::Enter)
    }

    /// Runs a command, or opens an asset, through the command palette.
    fn command(&mut self, query: &str) -> &mut Self {
        self.chord(CTRL | Modifiers::SHIFT, Key::P).answer(query)
    }

    /// Where the middle of a cell of the map is on the screen.
    fn point(&mut self, (x, y): (i32, i32)) -> Pos2 {
        let app = self.harness.state_mut();
        let canvas = match (app.mode(), &mut app.play) {
            (Scope::Playing, Some(play)) => &mut play.map.canvas,
            _ => app.tabs[app.active].canvas(),
        };
        canvas.camera.cell(Pos::new(x, y)).center()
    }

    /// Moves the pointer and presses or releases its left button, but draws no frame.
    fn queue_button(&mut self, pos: Pos2, pressed: bool) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    fn press(&mut self, pos: Pos2) -> &mut Self {
        self.queue_button(pos, true);
        self.settle()
    }

    fn release(&mut self, pos: Pos2) -> &mut Self {
        self.queue_button(pos, false);
        self.settle()
    }

    /// Drags from one cell to another in a single jump.
    fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        let from = self.point(from);
        let to = self.point(to);
        self.press(from).release(to)
    }

    /// Clicks on a cell of the map.
    fn tap(&mut self, cell: (i32, i32)) -> &mut Self {
        let pos = self.point(cell);
        self.queue_button(pos, true);
        self.release(pos)
    }

    fn prefab(&self, name: &str) -> Arc<Prefab> {
        self.app().workspace.library().find(name).cloned().unwrap()
    }

    fn preset(&self, name: &str) -> Arc<Preset> {
        self.app().workspace.library().find(name).cloned().unwrap()
    }

    fn game(&self) -> &Game {
        self.app().play.as_ref().unwrap().run().unwrap().game()
    }

    /// The level that a preset's pane has on show.
    fn level(&self) -> Arc<Level> {
        let Pane::Map(pane) = &self.app().tab().unwrap().pane else {
            panic!("no map is open")
        };
        pane.shown().unwrap().0.clone()
    }
}
