//! The encounter builder: what a plane's denizens make of a target level, with the arithmetic.

use egui::{DragValue, Ui};

use crate::content::Plane;
use crate::generate::Encounter;
use crate::gui::context::PaneContext;
use crate::gui::theme;
use crate::random::Rng;

#[derive(Default)]
pub struct EncounterBuilder {
    /// The level to aim for, once the designer has chosen one.
    target: Option<i32>,
    /// How often another mix was asked for. It names the random stream.
    rolls: u64,
}

impl EncounterBuilder {
    pub fn show(&mut self, ui: &mut Ui, cx: &PaneContext<'_>, plane: &Plane) {
        let mut target = self.target.unwrap_or(plane.least_level);
        let rng = &mut Rng::new(cx.seed, &format!("builder/{}", self.rolls));
        let encounter =
            match Encounter::build(cx.library(), &plane.denizens, target, plane.group, rng) {
                Ok(encounter) => encounter,
                Err(error) => {
                    ui.colored_label(theme::colours(ui).error, error.to_string());
                    return;
                }
            };
        ui.horizontal_wrapped(|ui| {
            let label = ui.label("Target level");
            if ui
                .add(DragValue::new(&mut target).range(1..=99).speed(0.05))
                .labelled_by(label.id)
                .changed()
            {
                self.target = Some(target);
            }
            if ui.button("Mix another").clicked() {
                self.rolls += 1;
            }
            let (least, most) = encounter.range.clone().into_inner();
            let range = format!(
                "In groups of up to {}, these denizens make levels {least} to {most}.",
                plane.group
            );
            if encounter.level() == target {
                ui.weak(range);
            } else {
                let text = format!("{range} This is the nearest.");
                ui.colored_label(theme::colours(ui).warning, text);
            }
        });
        for line in encounter.level_explanation() {
            ui.label(line);
        }
    }
}
