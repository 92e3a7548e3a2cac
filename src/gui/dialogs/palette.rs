//! The command palette: any command, or any thing in the project, by typing part of its name.

use egui::{Button, Key, Modifiers, Ui};

use super::{Verdict, entered, first_field};
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};

const SHOWN: usize = 12;

pub struct PaletteDialog {
    query: String,
    cursor: usize,
    fresh: bool,
    pub(super) chosen: Option<Box<Intent>>,
}

impl Default for PaletteDialog {
    fn default() -> Self {
        Self {
            query: String::new(),
            cursor: 0,
            fresh: true,
            chosen: None,
        }
    }
}

impl PaletteDialog {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &PaneContext<'_>) -> Verdict {
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        if first_field(ui, "Search commands", &mut self.query, &mut self.fresh).changed() {
            self.cursor = 0;
        }
        let commands = cx
            .possible
            .iter()
            .filter(|&&command| command != Command::Palette)
            .map(|&command| {
                (
                    command.label(),
                    command.key_text(ui.ctx()),
                    Intent::Command(command),
                )
            });
        let assets = cx
            .library()
            .assets()
            .filter(|_| cx.possible.contains(&Command::New));
        let assets = assets.map(|(id, _)| {
            (
                format!("Open {}", id.name),
                id.kind.noun().to_owned(),
                Intent::Open(id, None),
            )
        });
        let query = self.query.to_lowercase();
        let is_match = |label: &str| {
            query
                .split_whitespace()
                .all(|word| label.to_lowercase().contains(word))
        };
        let mut matches: Vec<_> = commands
            .chain(assets)
            .filter(|(label, ..)| is_match(label))
            .collect();
        matches.sort_by_key(|(label, ..)| {
            !label
                .to_lowercase()
                .trim_start_matches("open ")
                .starts_with(&query)
        });
        matches.truncate(SHOWN);
        self.cursor = (self.cursor + down)
            .saturating_sub(up)
            .min(matches.len().saturating_sub(1));
        ui.set_min_height(SHOWN as f32 * 23.0 + 30.0);
        if matches.is_empty() {
            ui.weak("Nothing matches.");
        }
        for (index, (label, hint, intent)) in matches.into_iter().enumerate() {
            let row = Button::selectable(index == self.cursor, label)
                .shortcut_text(hint)
                .min_size(egui::vec2(ui.available_width(), 0.0));
            if ui.add(row).clicked() || (index == self.cursor && entered(ui)) {
                self.chosen = Some(Box::new(intent));
            }
        }
        if self.chosen.is_some() {
            Verdict::Accept
        } else {
            Verdict::Open
        }
    }
}
