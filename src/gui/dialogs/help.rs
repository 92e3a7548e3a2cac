//! F1: what the words mean, and every key and gesture.

use egui::{Grid, RichText, ScrollArea, Ui};

use super::controls::Reply;
use crate::gui::command::{Command, Scope, key_text};
use crate::gui::theme;

const TERMS: [(&str, &str); 8] = [
    (
        "Preset",
        "A recipe for a map, with its look and its rules. A seed picks one of its maps.",
    ),
    (
        "Prefab",
        "A painted piece: a garrison Quarter, a Room that regions stamp in, or a whole Level.",
    ),
    (
        "Quarter",
        "Painted as the north-west one. Its hub is at the bottom right, and an arm leads from there to its access point, 0.",
    ),
    (
        "Seam",
        "A quarter's right or bottom edge, where it meets its neighbours.",
    ),
    (
        "Script",
        "The layer of creatures, features, keys, locks and exits, and of the links and routes between them.",
    ),
    (
        "Checkpoint",
        "A small closed room with a door on a corridor. The garrison finds these and mans them.",
    ),
    (
        "Phase wall",
        "Looks like wall, but hostiles walk through it.",
    ),
    (
        "Spawn queue",
        "The order in which an arena's corner cells are filled by each wave.",
    ),
];

pub const GESTURES: [(&str, &str); 10] = [
    ("Wheel", "Zoom about the pointer"),
    ("Space-drag or middle-drag", "Pan"),
    (
        "Drag from a thing",
        "Link it to a target, or begin its route",
    ),
    ("Shift-drag a thing", "Move it"),
    (
        "Shift-click",
        "Paint a line from the last point, or add to the selection",
    ),
    ("Right-click", "Pick up what is on a cell"),
    ("Right-drag", "Capture a stamp across the layers"),
    ("Drag a selection", "Move it, on all three layers"),
    (
        "Click, in play",
        "Walk there a step at a time, or attack, shoot or open what is there",
    ),
    (
        "Right-click, in play",
        "Run to the next cell in that direction",
    ),
];

/// The commands of a scope that have keys: the keys, and the label.
pub fn shortcut_rows(scope: Scope, is_mac: bool) -> Vec<(String, String)> {
    let mut rows = Vec::new();
    for command in Command::all().filter(|command| command.scope() == scope) {
        let keys: Vec<String> = command
            .shortcuts()
            .iter()
            .map(|shortcut| key_text(shortcut, is_mac))
            .collect();
        if !keys.is_empty() {
            rows.push((keys.join(", "), command.label()));
        }
    }
    rows
}

pub(super) fn show(ui: &mut Ui) -> Reply {
    ui.heading("Undercroft: paint it, see it in place, know it is sound, play it");
    let is_mac = ui.ctx().os().is_mac();
    let keys = |scope| shortcut_rows(scope, is_mac);
    let height = ui.ctx().content_rect().height() - 160.0;
    let area = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false);
    area.show(ui, |ui| {
        table(ui, "Words", &TERMS);
        table(ui, "The pointer", &GESTURES);
        table(ui, "Keys anywhere", &keys(Scope::Anywhere));
        table(ui, "Keys while editing", &keys(Scope::Editing));
        table(ui, "Keys in the painter", &keys(Scope::Painting));
        table(ui, "Keys in play", &keys(Scope::Playing));
    });
    if ui.button("Close help").clicked() {
        Reply::Cancel
    } else {
        Reply::Pending
    }
}

fn table<Text: AsRef<str>>(ui: &mut Ui, title: &str, rows: &[(Text, Text)]) {
    ui.add_space(8.0);
    let accent = theme::colours(ui).accent;
    ui.label(RichText::new(title).strong().color(accent));
    let grid = Grid::new(title)
        .striped(true)
        .min_col_width(210.0)
        .max_col_width(540.0);
    grid.show(ui, |ui| {
        for (name, meaning) in rows {
            ui.strong(name.as_ref());
            ui.label(meaning.as_ref());
            ui.end_row();
        }
    });
}
