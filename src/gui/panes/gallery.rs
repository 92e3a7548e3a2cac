//! A page of seeds as thumbnails, in order of seed or of a metric. Pinned seeds stay at the front.

use std::collections::BTreeSet;

use egui::{
    Align, Button, ComboBox, Context, Image, Layout, RichText, ScrollArea, TextureHandle, Ui, Vec2,
    vec2,
};

use crate::content::field::Choice;
use crate::content::{Layer, Metric, ShapeMetric};
use crate::draw::{MapStyle, Scene};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::gui::canvas::CRISP;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::Job;
use crate::gui::theme;
use crate::gui::thumbnails::plan;
use crate::level::measure::measure;
use crate::progress::Progress;

/// What a card takes beside its picture.
const TRIM: Vec2 = vec2(12.0, 28.0);
/// A picture is never lower than this; the page scrolls instead.
const LOWEST: f32 = 84.0;

struct Card {
    seed: u64,
    /// Its picture and its value of the metric, or why it has no map.
    map: Result<(TextureHandle, Option<f64>)>,
}

/// All that the cards depend on.
#[derive(PartialEq)]
struct Key {
    revision: u64,
    seeds: Vec<u64>,
    metric: Option<ShapeMetric>,
    stroke: Option<Layer>,
}

#[derive(Default)]
pub struct Gallery {
    page: u64,
    pinned: BTreeSet<u64>,
    sorted_by: Option<ShapeMetric>,
    least_first: bool,
    cards: Job<Key, Vec<Card>>,
}

impl Gallery {
    /// Fills the room that is left. `stroke` is any terrain that the blueprint has and the workspace has not yet.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        per_page: u64,
        stroke: Option<Layer>,
        blueprint: impl FnOnce() -> Result<Blueprint>,
    ) {
        ui.horizontal_wrapped(|ui| self.controls(ui));
        let page = (self.page * per_page + 1..=(self.page + 1) * per_page)
            .filter(|seed| !self.pinned.contains(seed));
        let (seeds, metric): (Vec<u64>, _) = (
            self.pinned.iter().copied().chain(page).collect(),
            self.sorted_by,
        );
        let key = Key {
            revision: cx.workspace.revision(),
            seeds: seeds.clone(),
            metric,
            stroke,
        };
        self.cards.request(cx.jobs, key, || {
            let (blueprint, ctx) = (blueprint(), ui.ctx().clone());
            move |progress| make_cards(&blueprint?, &seeds, metric, &ctx, progress)
        });
        let mut cards: Vec<&Card> = self.cards.value().into_iter().flatten().collect();
        let sign = if self.least_first { 1.0 } else { -1.0 };
        let rank = |card: &Card| card.value().map_or(f64::INFINITY, |value| sign * value);
        cards.sort_by(|one, other| rank(one).total_cmp(&rank(other)));
        cards.sort_by_key(|card| !self.pinned.contains(&card.seed));

        let Some((picture, _)) = cards.iter().find_map(|card| card.map.as_ref().ok()) else {
            if let Some(error) = self
                .cards
                .error()
                .or(cards.first().and_then(|card| card.map.as_ref().err()))
            {
                ui.colored_label(theme::colours(ui).error, error.detail());
            }
            return;
        };
        let size = picture_size(
            picture.resolution_vec2(),
            cards.len(),
            ui.available_size() - vec2(8.0, 0.0),
        );
        let area = ScrollArea::vertical()
            .id_salt("gallery")
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        area.show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
            ui.horizontal_wrapped(|ui| {
                cards
                    .iter()
                    .for_each(|card| card.show(ui, cx, size, &mut self.pinned))
            });
        });
    }

    fn controls(&mut self, ui: &mut Ui) {
        if ui
            .add_enabled(self.page > 0, Button::new("⏴"))
            .accessible_name("Previous page")
            .clicked()
        {
            self.page -= 1;
        }
        if ui
            .button("⏵")
            .accessible_name("Next page")
            .on_hover_text("Next page of seeds")
            .clicked()
        {
            self.page += 1;
        }
        let title = |metric: Option<ShapeMetric>| {
            format!(
                "By {}",
                metric
                    .map_or("seed", |metric| metric.variant().label)
                    .to_lowercase()
            )
        };
        let menu = ComboBox::from_id_salt("sorting")
            .selected_text(title(self.sorted_by))
            .show_ui(ui, |ui| {
                for metric in std::iter::once(None).chain(ShapeMetric::ALL.map(Some)) {
                    ui.selectable_value(&mut self.sorted_by, metric, title(metric));
                }
            });
        menu.response.accessible_name("Sort the gallery");
        if self.sorted_by.is_some() {
            ui.checkbox(&mut self.least_first, "Least first");
        }
        if let Some(progress) = self.cards.progress() {
            ui.weak(format!("{:.0}%", progress * 100.0));
        }
    }
}

/// The largest size of a shape at which so many cards fit in some room.
fn picture_size(shape: Vec2, count: usize, room: Vec2) -> Vec2 {
    let scale_with = |columns: usize| {
        let cards = vec2(columns as f32, count.div_ceil(columns) as f32);
        ((room / cards - TRIM) / shape).min_elem()
    };
    let least = (LOWEST / shape.y).min((room.x - TRIM.x).max(LOWEST) / shape.x);
    shape * (1..=count).map(scale_with).fold(least, f32::max)
}

fn make_cards(
    blueprint: &Blueprint,
    seeds: &[u64],
    metric: Option<ShapeMetric>,
    ctx: &Context,
    progress: &Progress,
) -> Result<Vec<Card>> {
    let mut cards = Vec::new();
    for (done, &seed) in seeds.iter().enumerate() {
        progress.report(done, seeds.len())?;
        let map = blueprint.generate(seed).map(|level| {
            let scene = Scene::of_level(&level, &blueprint.library, MapStyle::Tiles);
            (
                ctx.load_texture("seed", plan(&level, &scene), CRISP),
                metric.map(|metric| measure(&level, metric)),
            )
        });
        cards.push(Card { seed, map });
    }
    Ok(cards)
}

impl Card {
    fn value(&self) -> Option<f64> {
        self.map.as_ref().ok()?.1
    }

    /// The thumbnail, which opens the seed, over the button that pins it.
    fn show(&self, ui: &mut Ui, cx: &mut PaneContext<'_>, size: Vec2, pinned: &mut BTreeSet<u64>) {
        let seed = self.seed;
        ui.allocate_ui_with_layout(
            size + TRIM - vec2(6.0, 2.0),
            Layout::top_down(Align::Min),
            |ui| {
                ui.spacing_mut().button_padding = vec2(2.0, 2.0);
                let button = match &self.map {
                    Ok((picture, _)) => Button::new(Image::new(picture).fit_to_exact_size(size)),
                    Err(_) => Button::new(RichText::new("fails").color(theme::colours(ui).error)),
                };
                let mut open = ui.add(
                    button
                        .min_size(size + vec2(4.0, 4.0))
                        .selected(seed == cx.seed),
                );
                if let Err(error) = &self.map {
                    open = open.on_hover_text(error.to_string());
                }
                if open.accessible_name(format!("Seed {seed}")).clicked() {
                    cx.queue(Intent::SetSeed(seed));
                }
                let value = self
                    .value()
                    .map(|value| format!("  ·  {}", Metric::show(value)));
                let is_pinned = pinned.contains(&seed);
                let pin = ui
                    .add(
                        Button::selectable(
                            is_pinned,
                            format!("📌 {seed}{}", value.unwrap_or_default()),
                        )
                        .small(),
                    )
                    .accessible_name(format!("Pin seed {seed}"))
                    .on_hover_text("Keep this seed at the front");
                if pin.clicked() && !pinned.remove(&seed) {
                    pinned.insert(seed);
                }
            },
        );
    }
}
