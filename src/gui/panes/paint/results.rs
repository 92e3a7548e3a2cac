//! The maps that grow from a sketch, beside it. They follow the brush.

use egui::{Button, Panel, Ui};

use crate::content::{Id, Kind, Prefab, Role};
use crate::generate::{Blueprint, sampling_preset};
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::panes::gallery::Gallery;

const SEEDS: u64 = 6;

#[derive(Default)]
pub struct SketchResults {
    gallery: Gallery,
}

impl SketchResults {
    /// Takes the right of the pane, if the prefab is a sketch or is sampled as one. `stroke` is the
    /// prefab as the drag under way would leave it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        id: &Id,
        prefab: &Prefab,
        stroke: Option<Prefab>,
    ) {
        let region =
            sampling_preset(cx.library(), &id.name).map(|(name, _)| Id::new(Kind::Preset, name));
        if region.is_none() && prefab.role != Role::Sketch {
            return;
        }
        let room = ui.available_width();
        let panel = Panel::right("sketch results")
            .default_size(room * 0.5)
            .size_range(120.0..=(room - 120.0).max(120.0));
        panel.show(ui, |ui| {
            ui.take_available_space();
            match &region {
                Some(region) if ui.button(format!("Open {}", region.name)).clicked() => {
                    cx.queue(Intent::Open(region.clone(), None))
                }
                Some(_) => {}
                None => {
                    _ = cx.button(
                        ui,
                        Command::MoreLikeThis,
                        Button::new("Make a region of it"),
                    )
                }
            }
            let library = cx.library();
            let terrain = stroke.as_ref().map(|stroke| stroke.terrain.clone());
            self.gallery.show(ui, cx, SEEDS, terrain, || {
                let mut library = library.clone();
                if let Some(stroke) = stroke {
                    library.insert(&id.name, stroke.into());
                }
                Blueprint::of(&library, region.as_ref().unwrap_or(id))
            });
        });
    }
}
