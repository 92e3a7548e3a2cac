//! The designer's tools in the play pane. They last from one run to the next.

use std::iter;

use egui::{Button, DragValue, Slider, Ui};

use crate::content::{Kind, Ref};
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::forms::choice_box;
use crate::gui::picker::asset_box;
use crate::gui::widgets::style_buttons;
use crate::play::{Options, Run};

const PRESETS_OWN: &str = "the preset's own kit";

#[derive(Default)]
pub struct PlayTools {
    pub options: Options,
    /// Show the whole map, whatever the party has seen.
    pub reveal: bool,
    /// Show what enemies see and where they are going.
    pub enemy_overlay: bool,
}

impl PlayTools {
    /// Gives the step that the designer scrubbed to, if they did.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        run: &Run,
        can_restart: bool,
    ) -> Option<usize> {
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut self.reveal, "Reveal all");
            ui.checkbox(&mut self.enemy_overlay, "Enemy sight and paths");
        });
        if can_restart {
            self.run_options(ui, cx);
        }
        let mut step = run.past().len();
        ui.horizontal(|ui| {
            cx.tool_button(ui, Command::StepBack, Button::new("⏴"));
            cx.tool_button(ui, Command::StepForward, Button::new("⏵"));
            ui.spacing_mut().slider_width = ui.available_width() - 70.0;
            ui.add_enabled(
                run.length() > 0,
                Slider::new(&mut step, 0..=run.length()).show_value(false),
            )
            .accessible_name("Step of the run");
            ui.label(format!("{step}/{}", run.length()));
        });
        ui.horizontal(|ui| {
            cx.tool_button(ui, Command::Restart, Button::new("Restart"));
            cx.tool_button(ui, Command::SaveRecording, Button::new("Save the run"));
        });
        ui.horizontal(|ui| {
            ui.label("Animation");
            let mut pace = cx.settings.pace;
            if choice_box(ui, "Animation speed", &mut pace, 80.0) {
                cx.queue(Intent::Command(Command::Pace(pace)));
            }
            style_buttons(ui, cx);
        });
        (step != run.past().len()).then_some(step)
    }

    /// The options that start the run again when they change.
    fn run_options(&mut self, ui: &mut Ui, cx: &PaneContext<'_>) {
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.options.peaceful, "Peaceful")
                .on_hover_text("No hostiles, traps or events. Starts the run again.");
            ui.checkbox(&mut self.options.invulnerable, "Invulnerable")
                .on_hover_text("The party cannot lose. Starts the run again.");
        });
        ui.horizontal(|ui| {
            ui.label("Damage taken before the start");
            ui.add(DragValue::new(&mut self.options.wounds).range(0..=9999))
                .accessible_name("Wounds")
                .on_hover_text(
                    "Begin wounded, as a party from the last map would. Starts the run again.",
                );
        });
        let party = &mut self.options.party;
        let mut kit = party.as_ref().map_or(PRESETS_OWN, Ref::name).to_owned();
        let kits = iter::once(PRESETS_OWN).chain(cx.library().names(Kind::Party));
        if asset_box(
            ui,
            "Party kit",
            &mut kit,
            (cx.library(), Kind::Party),
            kits,
            ui.available_width(),
        ) {
            *party = (kit != PRESETS_OWN).then(|| Ref::to(kit));
        }
    }
}
