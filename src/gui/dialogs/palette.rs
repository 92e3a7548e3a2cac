//! The command palette: any command, or any asset in the project, by typing part of its name.

use egui::{Button, Key, Modifiers, Ui, vec2};

use super::controls::{Reply, enter_pressed, first_field};
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::intent::Intent;

const MOST_SHOWN: usize = 12;

pub struct PaletteDialog {
    query: String,
    /// The row that Enter would choose.
    cursor: usize,
    needs_focus: bool,
    chosen: Option<Box<Intent>>,
}

impl Default for PaletteDialog {
    fn default() -> Self {
        Self {
            query: String::new(),
            cursor: 0,
            needs_focus: true,
            chosen: None,
        }
    }
}

/// A row of the palette.
struct Entry {
    label: String,
    /// A command's key, or an asset's kind.
    hint: String,
    intent: Intent,
}

impl PaletteDialog {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &PaneContext<'_>) -> Reply {
        // Taken before the text box can move its own cursor with them.
        let ups = take_presses(ui, Key::ArrowUp);
        let downs = take_presses(ui, Key::ArrowDown);
        if first_field(
            ui,
            "Search commands",
            &mut self.query,
            &mut self.needs_focus,
        )
        .changed()
        {
            self.cursor = 0;
        }
        let matches = best_matches(all_entries(ui, cx), &self.query);
        let last_row = matches.len().saturating_sub(1);
        self.cursor = (self.cursor + downs).saturating_sub(ups).min(last_row);
        ui.set_min_height(MOST_SHOWN as f32 * 23.0 + 30.0);
        if matches.is_empty() {
            ui.weak("Nothing matches.");
        }
        for (index, entry) in matches.into_iter().enumerate() {
            let is_at_cursor = index == self.cursor;
            let row = Button::selectable(is_at_cursor, entry.label)
                .shortcut_text(entry.hint)
                .min_size(vec2(ui.available_width(), 0.0));
            if ui.add(row).clicked() || (is_at_cursor && enter_pressed(ui)) {
                self.chosen = Some(Box::new(entry.intent));
            }
        }
        if self.chosen.is_some() {
            Reply::Accept
        } else {
            Reply::Pending
        }
    }

    pub(super) fn answer(self) -> Option<Intent> {
        self.chosen.map(|chosen| *chosen)
    }
}

fn take_presses(ui: &Ui, key: Key) -> usize {
    ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key))
}

/// The commands that can be run now, and then the assets that can be opened.
fn all_entries(ui: &Ui, cx: &PaneContext<'_>) -> Vec<Entry> {
    let mut entries = Vec::new();
    for &command in cx.possible {
        if command != Command::Palette {
            entries.push(Entry {
                label: command.label(),
                hint: command.key_text(ui.ctx()),
                intent: Intent::Command(command),
            });
        }
    }
    for (id, _) in cx.library().assets() {
        entries.push(Entry {
            label: format!("Open {}", id.name),
            hint: id.kind.noun().to_owned(),
            intent: Intent::Open(id, None),
        });
    }
    entries
}

/// The entries that hold every word of the query. Those that start with it come first.
fn best_matches(mut entries: Vec<Entry>, query: &str) -> Vec<Entry> {
    let query = query.to_lowercase();
    entries.retain(|entry| {
        let label = entry.label.to_lowercase();
        query.split_whitespace().all(|word| label.contains(word))
    });
    entries.sort_by_key(|entry| {
        let label = entry.label.to_lowercase();
        let [label, query] = [&label, &query].map(|text| text.trim_start_matches("open "));
        (label != query, !label.starts_with(query))
    });
    entries.truncate(MOST_SHOWN);
    entries
}
