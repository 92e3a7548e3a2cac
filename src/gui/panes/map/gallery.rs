//! A page of seeds as thumbnails. Pinned seeds stay at the front while parameters change.

use std::collections::BTreeSet;

use egui::{Align, Button, Context, Image, Layout, RichText, ScrollArea, TextureHandle, Ui, vec2};

use super::MapPane;
use crate::draw::{MapStyle, Scene};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::Job;
use crate::gui::source::Source;
use crate::gui::theme;
use crate::gui::thumbnails::{THUMBNAIL_FILTER, miniature};
use crate::progress::Progress;

const SEEDS_PER_PAGE: u64 = 12;

/// A seed and its thumbnail, or why it has no map.
struct Card {
    seed: u64,
    thumbnail: Result<TextureHandle>,
}

#[derive(Default)]
pub(super) struct Gallery {
    page: u64,
    pinned: BTreeSet<u64>,
    /// By revision and seeds.
    cards: Job<(u64, Vec<u64>), Vec<Card>>,
}

impl MapPane {
    /// The dock's Gallery page.
    pub fn gallery(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source) {
        self.gallery.show(ui, cx, source);
    }
}

impl Gallery {
    fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source) {
        let seeds = self.seeds();
        let key = (cx.workspace.revision(), seeds.clone());
        self.cards.request(cx.jobs, key, || {
            let blueprint = source.blueprint(cx.library());
            let ctx = ui.ctx().clone();
            move |progress| make_cards(&blueprint?, &seeds, &ctx, progress)
        });
        let height = (ui.available_height() - 36.0).clamp(30.0, 150.0);
        ScrollArea::vertical()
            .id_salt("gallery")
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.vertical(|ui| self.page_buttons(ui));
                    if let Some(cards) = self.cards.value() {
                        for card in cards {
                            card.show(ui, cx, height, &mut self.pinned);
                        }
                    }
                });
            });
    }

    /// The pinned seeds, then the rest of the page.
    fn seeds(&self) -> Vec<u64> {
        let page = self.page * SEEDS_PER_PAGE + 1..=(self.page + 1) * SEEDS_PER_PAGE;
        let unpinned = page.filter(|seed| !self.pinned.contains(seed));
        self.pinned.iter().copied().chain(unpinned).collect()
    }

    fn page_buttons(&mut self, ui: &mut Ui) {
        let next = ui
            .button("⏵")
            .accessible_name("Next page")
            .on_hover_text("Next page of seeds");
        if next.clicked() {
            self.page += 1;
        }
        let previous = ui
            .add_enabled(self.page > 0, Button::new("⏴"))
            .accessible_name("Previous page");
        if previous.clicked() {
            self.page -= 1;
        }
        if let Some(progress) = self.cards.progress() {
            ui.weak(format!("{:.0}%", progress * 100.0));
        }
    }
}

fn make_cards(
    blueprint: &Blueprint,
    seeds: &[u64],
    ctx: &Context,
    progress: &Progress,
) -> Result<Vec<Card>> {
    let mut cards = Vec::new();
    for (done, &seed) in seeds.iter().enumerate() {
        progress.report(done, seeds.len())?;
        let thumbnail = blueprint.generate(seed).map(|level| {
            let scene = Scene::of_level(&level, &blueprint.library, MapStyle::Tiles);
            ctx.load_texture("seed", miniature(&scene), THUMBNAIL_FILTER)
        });
        cards.push(Card { seed, thumbnail });
    }
    Ok(cards)
}

impl Card {
    /// The thumbnail, which opens the seed, over the button that pins it.
    fn show(&self, ui: &mut Ui, cx: &mut PaneContext<'_>, height: f32, pinned: &mut BTreeSet<u64>) {
        let seed = self.seed;
        let scaled = match &self.thumbnail {
            Ok(texture) => texture.resolution_vec2() * height / texture.resolution_vec2().y,
            Err(_) => vec2(height, height),
        };
        let size = scaled.min(vec2(400.0, height));
        ui.allocate_ui_with_layout(size + vec2(6.0, 26.0), Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().button_padding = vec2(2.0, 2.0);
            let open = match &self.thumbnail {
                Ok(texture) => {
                    let image = Image::new(texture).fit_to_exact_size(size);
                    ui.add(Button::new(image).selected(seed == cx.seed))
                }
                Err(error) => {
                    let text = RichText::new("fails").color(theme::colours(ui).error);
                    ui.add_sized(size, Button::new(text))
                        .on_hover_text(error.to_string())
                }
            };
            if open.accessible_name(format!("Seed {seed}")).clicked() {
                cx.queue(Intent::SetSeed(seed));
            }
            let is_pinned = pinned.contains(&seed);
            let pin = ui
                .add(Button::selectable(is_pinned, format!("📌 {seed}")).small())
                .accessible_name(format!("Pin seed {seed}"))
                .on_hover_text("Keep this seed at the front");
            if pin.clicked() {
                if is_pinned {
                    pinned.remove(&seed);
                } else {
                    pinned.insert(seed);
                }
            }
        });
    }
}
