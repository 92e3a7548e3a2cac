//! Buttons over a rejected map, each of which makes the preset work again.

use egui::{Align2, Area, Frame, Order, vec2};

use super::MapPane;
use crate::content::{Asset, Id, Layer, Prefab, Preset};
use crate::edit::steering;
use crate::error::ErrorKind;
use crate::generate::Blueprint;
use crate::grid::{BitGrid, Pos};
use crate::gui::canvas::CanvasFrame;
use crate::gui::context::PaneContext;
use crate::gui::theme;
use crate::survey::remedy::remedies;

/// How far back the last change to a number is looked for.
const STEPS_BACK: usize = 20;

impl MapPane {
    pub(super) fn offer_remedies(
        &mut self,
        cx: &mut PaneContext<'_>,
        frame: &CanvasFrame,
        id: &Id,
        blueprint: &Blueprint,
    ) {
        let rejected = self
            .preview
            .value()
            .filter(|preview| preview.blueprint.preset == blueprint.preset);
        let (Some(error), Some(region)) = (
            rejected.and_then(|preview| preview.rejection.as_ref()),
            blueprint.preset.map.region(),
        ) else {
            return;
        };
        // A fault in a named prefab is mended in that prefab.
        let mut mend_kept = |cx: &mut PaneContext<'_>,
                             cells: &[Pos],
                             label: &str,
                             mend: fn(&Prefab, &BitGrid) -> Prefab| {
            frame.outline_sorted(cells, theme::FAULT);
            let layer = self.steering.kept_layer(cx, region);
            let is_own = |cell: &Pos| layer.terrain.at(*cell) != Layer::BLANK;
            if cells.iter().any(is_own) && choose(frame, &[label]).is_some() {
                let own = BitGrid::of(layer.size(), cells.iter().copied().filter(is_own));
                cx.commit(id, label, mend(&layer, &own));
            }
        };
        match error.kind() {
            ErrorKind::KeptMisfit(cells) => {
                mend_kept(cx, cells, "Release what does not fit", steering::release)
            }
            ErrorKind::KeptCutOff(cells) => {
                mend_kept(cx, cells, "Let it be cut off", steering::allow_vaults)
            }
            ErrorKind::MissedConstraint => self.offer_values(cx, frame, id, blueprint),
            _ => {}
        }
    }

    fn offer_values(
        &mut self,
        cx: &mut PaneContext<'_>,
        frame: &CanvasFrame,
        id: &Id,
        blueprint: &Blueprint,
    ) {
        let key = (cx.workspace.revision(), cx.seed);
        self.remedies.request(cx.jobs, key, || {
            let states = cx
                .workspace
                .history(id)
                .into_iter()
                .flat_map(|history| history.earlier());
            let presets = states.take(STEPS_BACK).filter_map(|state| match state {
                Asset::Preset(preset) => Some(Preset::clone(preset)),
                _ => None,
            });
            let (blueprint, earlier): (_, Vec<Preset>) = (blueprint.clone(), presets.collect());
            move |progress| remedies(&blueprint, &earlier, key.1, progress)
        });
        let Some(found) = self.remedies.value_for(&key) else {
            return;
        };
        let labels: Vec<&str> = found.iter().map(|remedy| remedy.label.as_str()).collect();
        if let Some(index) = choose(frame, &labels) {
            cx.commit(id, labels[index], found[index].preset.clone());
        }
    }
}

/// Buttons at the foot of a canvas. Gives the index of the one that was clicked.
fn choose(frame: &CanvasFrame, labels: &[&str]) -> Option<usize> {
    let mut clicked = None;
    if !labels.is_empty() {
        let area = Area::new(egui::Id::unique("remedies"))
            .order(Order::Middle)
            .pivot(Align2::CENTER_BOTTOM);
        area.fixed_pos(frame.response.rect.center_bottom() - vec2(0.0, 10.0))
            .show(frame.painter.ctx(), |ui| {
                Frame::popup(ui.style()).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        for (index, &label) in labels.iter().enumerate() {
                            clicked = ui.button(label).clicked().then_some(index).or(clicked);
                        }
                    });
                });
            });
    }
    clicked
}
