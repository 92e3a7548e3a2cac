//! A page of seeds as thumbnails. Pinned seeds stay at the front while parameters change.

use std::collections::BTreeSet;

use egui::{Button, Image, TextureHandle, Ui, vec2};

use super::MapPane;
use crate::draw::{MapStyle, Scene};
use crate::error::Result;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::Job;
use crate::gui::tab::Source;
use crate::gui::theme;
use crate::gui::thumbnails::{SHRUNK, miniature};

const PAGE: u64 = 12;

/// A seed and its picture.
type Card = (u64, Result<TextureHandle>);

#[derive(Default)]
pub(super) struct Gallery {
    page: u64,
    pinned: BTreeSet<u64>,
    /// By revision and seeds.
    pictures: Job<(u64, Vec<u64>), Vec<Card>>,
}

impl MapPane {
    pub fn gallery(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source) {
        let Gallery {
            page,
            pinned,
            pictures,
        } = &mut self.gallery;
        let seeds: Vec<u64> = pinned
            .iter()
            .copied()
            .chain((*page * PAGE + 1..=(*page + 1) * PAGE).filter(|seed| !pinned.contains(seed)))
            .collect();
        pictures.want(cx.jobs, (cx.workspace.revision(), seeds.clone()), || {
            let (blueprint, ctx) = (source.blueprint(cx.library()), ui.ctx().clone());
            move |progress| {
                let blueprint = blueprint?;
                let draw = |seed| {
                    blueprint.generate(seed).map(|level| {
                        miniature(&Scene::of_level(
                            &level,
                            &blueprint.library,
                            MapStyle::Tiles,
                        ))
                    })
                };
                let texture =
                    |seed| draw(seed).map(|image| ctx.load_texture("seed", image, SHRUNK));
                seeds
                    .iter()
                    .enumerate()
                    .map(|(done, &seed)| {
                        progress
                            .report(done, seeds.len())
                            .map(|()| (seed, texture(seed)))
                    })
                    .collect()
            }
        });
        let height = (ui.available_height() - 36.0).clamp(30.0, 150.0);
        egui::ScrollArea::vertical()
            .id_salt("gallery")
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.vertical(|ui| {
                        *page += u64::from(
                            ui.button("⏵")
                                .accessible_name("Next page")
                                .on_hover_text("Next page of seeds")
                                .clicked(),
                        );
                        *page -= u64::from(
                            ui.add_enabled(*page > 0, Button::new("⏴"))
                                .accessible_name("Previous page")
                                .clicked(),
                        );
                        pictures
                            .progress()
                            .inspect(|progress| _ = ui.weak(format!("{:.0}%", progress * 100.0)));
                    });
                    for (seed, scene) in pictures.value().into_iter().flatten() {
                        let size = scene
                            .as_ref()
                            .map_or(vec2(height, height), |texture| {
                                texture.resolution_vec2() * height / texture.resolution_vec2().y
                            })
                            .min(vec2(400.0, height));
                        ui.allocate_ui_with_layout(
                            size + vec2(6.0, 26.0),
                            egui::Layout::top_down(egui::Align::Min),
                            |ui| {
                                ui.spacing_mut().button_padding = vec2(2.0, 2.0);
                                let card = match scene {
                                    Ok(texture) => ui.add(
                                        Button::new(Image::new(texture).fit_to_exact_size(size))
                                            .selected(*seed == cx.seed),
                                    ),
                                    Err(error) => ui
                                        .add_sized(
                                            size,
                                            Button::new(
                                                egui::RichText::new("fails")
                                                    .color(theme::colours(ui).error),
                                            ),
                                        )
                                        .on_hover_text(error.to_string()),
                                };
                                if card.accessible_name(format!("Seed {seed}")).clicked() {
                                    cx.ask(Intent::SetSeed(*seed));
                                }
                                let pin = ui
                                    .add(
                                        Button::selectable(
                                            pinned.contains(seed),
                                            format!("📌 {seed}"),
                                        )
                                        .small(),
                                    )
                                    .accessible_name(format!("Pin seed {seed}"));
                                if pin.on_hover_text("Keep this seed at the front").clicked()
                                    && !pinned.remove(seed)
                                {
                                    pinned.insert(*seed);
                                }
                            },
                        );
                    }
                });
            });
    }
}
