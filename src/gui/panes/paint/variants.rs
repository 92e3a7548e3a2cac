//! A sheet of the prefab's variants, rolled again after each stroke. Those that fail come first.

use std::sync::Arc;

use egui::{Button, Context, Image, RichText, ScrollArea, TextureHandle, Ui, vec2};

use super::PaintPane;
use crate::check::{Problem, Severity};
use crate::content::{Id, Library};
use crate::draw::{MapStyle, Scene};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::gui::canvas::CRISP;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::{ByAddress, Job};
use crate::gui::theme;
use crate::gui::thumbnails::miniature;
use crate::level::{Legend, Level};
use crate::progress::Progress;

const SEEDS: u64 = 12;
const MOST_FAILING: usize = 4;
/// A quarter is shown only on the seeds that do not mirror it, so more than [`SEEDS`] are tried.
const SEEDS_TRIED: u64 = 4 * SEEDS;

struct Card {
    title: String,
    /// What is wrong with it, if it is shown for a problem.
    fault: Option<String>,
    level: Arc<Level>,
    thumbnail: TextureHandle,
}

/// The revision, the first seed, and each failing roll with its message.
type SheetKey = (u64, u64, Vec<(ByAddress<Level>, String)>);

#[derive(Default)]
pub(super) struct VariantSheet {
    cards: Job<SheetKey, Vec<Card>>,
}

impl PaintPane {
    /// The dock's Variants page.
    pub fn variants(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        id: &Id,
        problems: &[Problem],
    ) {
        let own = problems
            .iter()
            .filter(|problem| problem.subject.as_ref() == Some(id));
        let errors = own
            .map(|problem| &problem.fault)
            .filter(|fault| fault.rule.severity() == Severity::Error);
        let failing: Vec<_> = errors
            .filter_map(|fault| Some((fault.example.as_ref()?.level.clone(), fault.to_string())))
            .take(MOST_FAILING)
            .collect();
        let keys = failing
            .iter()
            .map(|(level, message)| (ByAddress(level.clone()), message.clone()));
        let seed = cx.seed;
        let cards = &mut self.sheet.cards;
        cards.request(
            cx.jobs,
            (cx.workspace.revision(), seed, keys.collect()),
            || {
                let (blueprint, ctx) = (Blueprint::of(cx.library(), id), ui.ctx().clone());
                move |progress| make_cards(&blueprint?, seed, failing, &ctx, progress)
            },
        );
        if let Some(error) = cards.error() {
            ui.colored_label(theme::colours(ui).error, error.detail());
            return;
        }
        let height = (ui.available_height() - 30.0).clamp(40.0, 220.0);
        ScrollArea::horizontal()
            .id_salt("variants")
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    for card in cards.value().into_iter().flatten() {
                        ui.vertical(|ui| card.show(ui, cx, id, height));
                    }
                });
            });
    }
}

fn make_cards(
    blueprint: &Blueprint,
    first_seed: u64,
    failing: Vec<(Arc<Level>, String)>,
    ctx: &Context,
    progress: &Progress,
) -> Result<Vec<Card>> {
    let library = &blueprint.library;
    let legend = Arc::new(Legend::of(library)?);
    let failing = failing.into_iter();
    let mut cards: Vec<Card> = failing
        .map(|(level, fault)| Card::new("✖ fails".to_owned(), Some(fault), level, library, ctx))
        .collect();
    let wanted = cards.len() + SEEDS as usize;
    for seed in (0..SEEDS_TRIED).map(|step| first_seed.wrapping_add(step)) {
        progress.report(cards.len(), wanted)?;
        if cards.len() < wanted
            && let Some((_, level)) = blueprint.prefab_of_seed(&legend, seed)?
        {
            cards.push(Card::new(
                format!("seed {seed}"),
                None,
                Arc::new(level),
                library,
                ctx,
            ));
        }
    }
    Ok(cards)
}

impl Card {
    fn new(
        title: String,
        fault: Option<String>,
        level: Arc<Level>,
        library: &Library,
        ctx: &Context,
    ) -> Self {
        let scene = Scene::of_level(&level, library, MapStyle::Tiles);
        Self {
            title,
            fault,
            thumbnail: ctx.load_texture("variant", miniature(&scene), CRISP),
            level,
        }
    }

    fn show(&self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id, height: f32) {
        ui.spacing_mut().button_padding = vec2(2.0, 2.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        let size = self.thumbnail.resolution_vec2() * height / self.thumbnail.resolution_vec2().y;
        let mut button = Button::new(Image::new(&self.thumbnail).fit_to_exact_size(size));
        let mut title = RichText::new(&self.title).small();
        if self.fault.is_some() {
            button = button.stroke((2.0, theme::FAULT));
            title = title.color(theme::colours(ui).error);
        }
        let name = self.fault.as_ref().unwrap_or(&self.title);
        let response = ui.add(button).accessible_name(format!("Variant: {name}"));
        if response
            .on_hover_text(format!("{name}\nClick to open it as a map."))
            .clicked()
        {
            cx.queue(Intent::OpenMap(
                format!("{}, as rolled", id.name),
                self.level.clone(),
            ));
        }
        ui.label(title);
    }
}
