//! The editor, driven through its widgets, pointer and keys.

mod lab;
mod maps;
mod painter;
mod reference;
mod safety;
mod window;
mod worlds;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable as _;

use super::app::App;
use super::dialogs::Answer;
use super::settings::Settings;
use crate::content::{Prefab, Preset};
use crate::{Game, Pos, Project};

const CTRL: Modifiers = Modifiers::COMMAND;

/// An editor on a copy of the starter, on a desktop that has no file dialog.
struct Editor {
    harness: Harness<'static, App>,
    folder: Arc<tempfile::TempDir>,
}

impl Editor {
    fn new() -> Self {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        Self::on(
            Project::create(&folder.path().join("game")).unwrap(),
            Settings::default(),
            folder,
        )
    }

    fn on(project: Project, settings: Settings, folder: Arc<tempfile::TempDir>) -> Self {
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
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    /// Draws frames until no background work is left.
    fn settle(&mut self) -> &mut Self {
        let mut quiet = 0;
        while quiet < 3 {
            let started = self.app().jobs.started.get();
            self.harness.step();
            // A job may begin and end within a frame, and still need more frames for its result to show.
            quiet = if self.app().jobs.started.get() == started {
                quiet + 1
            } else {
                0
            };
            while self.app().jobs.any_running() {
                std::thread::sleep(std::time::Duration::from_millis(1));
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
    fn answer(&mut self, text: impl AsRef<std::ffi::OsStr>) -> &mut Self {
        self.send(Event::Text(text.as_ref().to_string_lossy().into()))
            .key(Key::Enter)
    }

    /// Runs a command, or opens a thing, through the command palette.
    fn go(&mut self, query: &str) -> &mut Self {
        self.chord(CTRL | Modifiers::SHIFT, Key::P).answer(query)
    }

    fn point(&mut self, (x, y): (i32, i32)) -> Pos2 {
        let app = self.harness.state_mut();
        let canvas = app
            .play
            .as_mut()
            .map_or_else(|| app.tabs[app.active].canvas(), |play| &mut play.canvas);
        canvas.camera.cell(Pos::new(x, y)).center()
    }

    fn press(&mut self, pos: Pos2, button: PointerButton, pressed: bool) -> &mut Self {
        self.harness.event(Event::PointerMoved(pos));
        self.send(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        })
    }

    /// Drags from one cell to another in a single jump.
    fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        let (from, to) = (self.point(from), self.point(to));
        self.press(from, PointerButton::Primary, true)
            .press(to, PointerButton::Primary, false)
    }

    fn tap(&mut self, cell: (i32, i32)) -> &mut Self {
        let pos = self.point(cell);
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed: true,
            modifiers: Modifiers::NONE,
        });
        self.press(pos, PointerButton::Primary, false)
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
    fn level(&self) -> Arc<crate::Level> {
        let super::tab::Pane::Map(pane) = &self.app().tab().unwrap().pane else {
            panic!("no map is open")
        };
        pane.level().unwrap().clone()
    }
}
