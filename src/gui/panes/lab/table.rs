//! A survey as a table that can be sorted, with a row for each seed.

use egui::{Button, Label, RichText, ScrollArea, Sense, Ui, Vec2, vec2};

use super::Findings;
use super::widgets::{replay_button, seed_link};
use crate::content::field::Choice;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::{Memo, Same};
use crate::gui::theme;
use crate::survey::{Gauge, Row, Survey};

const CELL: Vec2 = vec2(84.0, 18.0);
/// The first column is wider, since it also says how the seed's run ended.
const SEED_CELL: Vec2 = vec2(2.0 * CELL.x, CELL.y);

/// The column that sorts the table.
#[derive(Clone, Copy, PartialEq)]
struct Sort {
    gauge: Gauge,
    descending: bool,
}

/// All that the order of the rows depends on.
type OrderKey = (Option<Sort>, Same<Vec<Row>>);

#[derive(Default)]
pub struct SeedTable {
    /// With none, the rows go by seed.
    sort: Option<Sort>,
    order: Memo<OrderKey, Vec<usize>>,
}

impl SeedTable {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, findings: &Findings) {
        let rows = &findings.rows;
        let gauges: Vec<Gauge> = findings
            .informative_spreads()
            .map(|spread| spread.gauge)
            .filter(|gauge| !gauge.is_rate())
            .collect();
        ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
            ui.horizontal(|ui| self.headings(ui, &gauges));
            let key = (self.sort, Same(rows.clone()));
            let order = self.order.get(key, || sorted_indices(rows, self.sort));
            ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(0.0)
                .show_rows(ui, CELL.y, rows.len(), |ui, visible| {
                    for &index in &order[visible] {
                        let row = &rows[index];
                        ui.horizontal(|ui| show_row(ui, cx, &findings.survey, row, &gauges));
                    }
                });
        });
    }

    /// A click on a metric sorts by it, the largest first, and another click turns that round.
    fn headings(&mut self, ui: &mut Ui, gauges: &[Gauge]) {
        let by_seed = Button::new("Seed").selected(self.sort.is_none());
        if ui.add_sized(SEED_CELL, by_seed).clicked() {
            self.sort = None;
        }
        for &gauge in gauges {
            let sort = self.sort.filter(|sort| sort.gauge == gauge);
            let arrow = match sort {
                Some(sort) if sort.descending => "⏷",
                Some(_) => "⏶",
                None => "",
            };
            let title = RichText::new(format!("{arrow}{}", gauge.variant().label)).size(11.0);
            let heading = ui
                .add_sized(CELL, Button::new(title).selected(sort.is_some()).truncate())
                .accessible_name(format!("Sort by {}", gauge.key()));
            if heading.clicked() {
                let descending = sort.is_none_or(|sort| !sort.descending);
                self.sort = Some(Sort { gauge, descending });
            }
        }
    }
}

/// Rows with no value in the column come last, whichever way it is sorted.
fn sorted_indices(rows: &[Row], sort: Option<Sort>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..rows.len()).collect();
    if let Some(Sort { gauge, descending }) = sort {
        let key = |index: usize| -> f64 {
            let Some(value) = rows[index].get(gauge) else {
                return f64::MAX;
            };
            if descending { -value } else { value }
        };
        order.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
    }
    order
}

fn show_row(ui: &mut Ui, cx: &mut PaneContext<'_>, survey: &Survey, row: &Row, gauges: &[Gauge]) {
    ui.allocate_ui(SEED_CELL, |ui| {
        ui.set_min_width(SEED_CELL.x);
        seed_link(ui, cx, row.seed);
        if let Some(played) = &row.played {
            replay_button(ui, cx, survey, row.seed);
            ui.label(played.verdict.word()).on_hover_text(&played.cause);
        }
    });
    if let Some(failure) = &row.failure {
        ui.colored_label(theme::colours(ui).error, failure);
    }
    for value in gauges.iter().filter_map(|&gauge| row.get(gauge)) {
        let cell = Label::new(Gauge::show(value)).sense(Sense::click());
        if ui.add_sized(CELL, cell).clicked() {
            cx.ask(Intent::SetSeed(row.seed));
        }
    }
}
