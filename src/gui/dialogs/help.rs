//! F1: what the words mean, and every key and gesture.

use egui::{Grid, RichText, Ui};

use super::Verdict;
use crate::gui::command::{Command, Scope, key_text};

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
        "The layer whose characters place creatures, caches, traps and triggers. Each character has a reference that says what.",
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

pub const GESTURES: [(&str, &str); 8] = [
    ("Wheel", "Zoom about the pointer"),
    ("Space-drag or middle-drag", "Pan"),
    (
        "Shift-click",
        "Paint a line from the last point, or add to the selection",
    ),
    ("Right-click", "Pick up what is on a cell"),
    ("Right-drag", "Capture a stamp across the layers"),
    ("Drag a selection", "Move it, on all three layers"),
    (
        "Click, in play",
        "Walk there, or attack, shoot or open what is there",
    ),
    (
        "Right-click, in play",
        "Run to the next cell in that direction",
    ),
];

/// The commands of a scope that have keys: the keys, and the label.
pub fn shortcut_rows(scope: Scope, is_mac: bool) -> Vec<(String, String)> {
    let keys = |command: Command| {
        command
            .shortcuts()
            .iter()
            .map(|shortcut| key_text(shortcut, is_mac))
            .collect::<Vec<_>>()
            .join(", ")
    };
    Command::all()
        .filter(|command| command.scope() == scope)
        .map(|command| (keys(command), command.label()))
        .filter(|(keys, _)| !keys.is_empty())
        .collect()
}

pub(super) fn show(ui: &mut Ui) -> Verdict {
    ui.heading("Undercroft: paint it, see it in place, know it is sound, play it");
    let is_mac = ui.ctx().os().is_mac();
    let owned = |rows: &[(&str, &str)]| {
        rows.iter()
            .map(|&(name, text)| (name.to_owned(), text.to_owned()))
            .collect()
    };
    let sections: [(&str, Vec<(String, String)>); 6] = [
        ("Words", owned(&TERMS)),
        ("The pointer", owned(&GESTURES)),
        ("Keys anywhere", shortcut_rows(Scope::Anywhere, is_mac)),
        ("Keys while editing", shortcut_rows(Scope::Editing, is_mac)),
        (
            "Keys in the painter",
            shortcut_rows(Scope::Painting, is_mac),
        ),
        ("Keys in play", shortcut_rows(Scope::Playing, is_mac)),
    ];
    let height = ui.ctx().content_rect().height() - 160.0;
    egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false)
        .show(ui, |ui| {
            for (title, rows) in sections {
                ui.add_space(8.0);
                ui.label(
                    RichText::new(title)
                        .strong()
                        .color(crate::gui::theme::colours(ui).accent),
                );
                Grid::new(title)
                    .striped(true)
                    .min_col_width(210.0)
                    .max_col_width(540.0)
                    .show(ui, |ui| {
                        for (name, text) in rows {
                            ui.strong(name);
                            ui.label(text);
                            ui.end_row();
                        }
                    });
            }
        });
    if ui.button("Close help").clicked() {
        Verdict::Cancel
    } else {
        Verdict::Open
    }
}
