//! The first choice of a project: a blank one, the starter, or one that was open before.

use egui::{Button, Ui, vec2};

use super::controls::Reply;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::intent::{Intent, Purpose};
use crate::gui::widgets::section;
use crate::project::{Project, files};

pub(super) fn show(ui: &mut Ui, cx: &mut PaneContext<'_>) -> Reply {
    ui.heading("Welcome to Undercroft");
    ui.add_space(4.0);
    let mut chosen = None;
    for (title, note, command) in [
        (
            "A blank project",
            "For your own art and your own things",
            Command::NewBlankProject,
        ),
        (
            "A copy of the starter",
            "A whole game to change",
            Command::NewProject,
        ),
        ("Open a project", "From its folder", Command::OpenProject),
    ] {
        if wide_button(ui, title, note) {
            chosen = Some(Intent::Command(command));
        }
    }
    let is_starter = cx.workspace.project().root().is_none();
    if is_starter
        && wide_button(
            ui,
            "Look round the starter",
            "Nothing is written until you save",
        )
    {
        return Reply::Cancel;
    }

    let recent: Vec<_> = cx
        .settings
        .recent
        .iter()
        .filter(|folder| Project::is_at(folder))
        .collect();
    if !recent.is_empty() {
        section(ui, "Recent");
    }
    for folder in recent {
        if wide_button(
            ui,
            &files::name(folder),
            &files::folder_of(folder).display().to_string(),
        ) {
            chosen = Some(Intent::UsePath(Purpose::OpenProject, folder.clone()));
        }
    }
    match chosen {
        Some(intent) => {
            cx.queue(intent);
            Reply::Accept
        }
        None if !is_starter && ui.button("Cancel").clicked() => Reply::Cancel,
        None => Reply::Pending,
    }
}

fn wide_button(ui: &mut Ui, title: &str, note: &str) -> bool {
    let button = Button::new(title)
        .shortcut_text(note)
        .truncate()
        .min_size(vec2(ui.available_width(), 32.0));
    ui.add(button).accessible_name(title).clicked()
}
