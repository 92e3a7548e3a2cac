//! The dialog that resizes a prefab about an anchor.

use egui::{Button, DragValue, Ui};

use super::controls::{ButtonRow, Reply};
use crate::content::Id;
use crate::grid::{Pos, Size};
use crate::gui::intent::Intent;
use crate::limits::PREFAB_SIDE;

pub struct ResizeDialog {
    id: Id,
    old: Size,
    new: Size,
    /// Which of nine places stays put, as a column and a row from 0 to 2.
    anchor: Pos,
}

impl ResizeDialog {
    pub(super) fn new(id: Id, size: Size) -> Self {
        Self {
            id,
            old: size,
            new: size,
            anchor: Pos::new(2, 2),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Reply {
        ui.heading(format!("Resize {} from {}", self.id.name, self.old));
        ui.horizontal(|ui| {
            for (name, side) in [
                ("Width", &mut self.new.width),
                ("Height", &mut self.new.height),
            ] {
                let label = ui.label(name);
                ui.add(DragValue::new(side).range(1..=PREFAB_SIDE).speed(0.2))
                    .labelled_by(label.id);
            }
        });
        ui.label("Which part stays put? A quarter's hub is at the bottom right.");
        self.anchor_buttons(ui);
        ButtonRow::new("Resize")
            .can_accept(self.new != self.old)
            .show(ui)
    }

    fn anchor_buttons(&mut self, ui: &mut Ui) {
        for (y, row) in (0..).zip(["top", "middle", "bottom"]) {
            ui.horizontal(|ui| {
                for (x, column) in (0..).zip(["left", "centre", "right"]) {
                    let anchor = Pos::new(x, y);
                    let button =
                        Button::new(format!("{row} {column}")).selected(self.anchor == anchor);
                    if ui.add_sized([100.0, 24.0], button).clicked() {
                        self.anchor = anchor;
                    }
                }
            });
        }
    }

    pub(super) fn answer(self) -> Intent {
        let offset = Pos::new(
            (self.new.width - self.old.width) * self.anchor.x / 2,
            (self.new.height - self.old.height) * self.anchor.y / 2,
        );
        Intent::Resize {
            id: self.id,
            size: self.new,
            offset,
        }
    }
}
