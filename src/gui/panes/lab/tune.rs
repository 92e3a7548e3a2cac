//! The Tune page, which either searches for values that meet targets or sweeps one parameter.

use std::rc::Rc;

use egui::Ui;

use super::search::TargetSearch;
use super::sweep::ParameterSweep;
use super::widgets::scrolling_page;
use crate::content::{Id, Preset};
use crate::generate::Blueprint;
use crate::gui::context::PaneContext;
use crate::gui::forms::choice_box;
use crate::gui::jobs::{ByAddress, Memo};
use crate::survey::{BotStyle, Parameter};

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Search,
    Sweep,
}

#[derive(Default)]
pub struct Tuner {
    /// The preset's numbers that can be moved.
    parameters: Memo<ByAddress<Preset>, Rc<[Parameter]>>,
    mode: Mode,
    bot: BotStyle,
    search: TargetSearch,
    sweep: ParameterSweep,
}

impl Tuner {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id, blueprint: &Blueprint) {
        let preset = &blueprint.preset;
        let parameters = self
            .parameters
            .get(ByAddress(preset.clone()), || Parameter::all(preset).into())
            .clone();
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.mode, Mode::Search, "Meet targets");
            ui.selectable_value(&mut self.mode, Mode::Sweep, "Sweep a parameter");
            ui.separator();
            ui.weak("Metrics of play are measured by");
            choice_box(ui, "Bot", &mut self.bot, 84.0);
        });
        match self.mode {
            Mode::Search => scrolling_page(ui, |ui| {
                self.search
                    .show(ui, cx, id, blueprint, self.bot, &parameters);
            }),
            Mode::Sweep => self.sweep.show(ui, cx, blueprint, self.bot, &parameters),
        }
    }
}
