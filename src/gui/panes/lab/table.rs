//! A survey as a table that can be sorted, with a row for each seed.

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Sense, Ui};
use egui_extras::{Column, TableBuilder, TableRow};

use super::Findings;
use super::widgets::{replay_button, seed_link};
use crate::content::Metric;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::{ByAddress, Memo};
use crate::gui::theme;
use crate::survey::{Row, Survey};

const ROW_HEIGHT: f32 = 18.0;
const METRIC_WIDTH: f32 = 84.0;
/// The first column is wider, since it also says how the seed's run ended.
const SEED_WIDTH: f32 = 2.0 * METRIC_WIDTH;

/// The column that sorts the table.
#[derive(Clone, Copy, PartialEq)]
struct Sort {
    metric: Metric,
    descending: bool,
}

/// All that the order of the rows depends on.
type OrderKey = (Option<Sort>, ByAddress<Vec<Row>>);

#[derive(Default)]
pub struct SeedTable {
    /// With none, the rows go by seed.
    sort: Option<Sort>,
    order: Memo<OrderKey, Vec<usize>>,
}

impl SeedTable {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, findings: &Findings) {
        let rows = &findings.rows;
        let metrics: Vec<Metric> = findings
            .informative_distributions()
            .map(|spread| spread.metric)
            .filter(|metric| !metric.is_rate())
            .collect();
        ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let table = TableBuilder::new(ui)
                .striped(true)
                .cell_margin(1)
                .auto_shrink(false)
                .min_scrolled_height(0.0)
                .cell_layout(Layout::left_to_right(Align::Center))
                .column(Column::exact(SEED_WIDTH))
                .columns(Column::exact(METRIC_WIDTH), metrics.len())
                // Why a seed failed.
                .column(Column::remainder())
                .header(ROW_HEIGHT, |mut header| {
                    self.headings(&mut header, &metrics)
                });
            let key = (self.sort, ByAddress(rows.clone()));
            let order = self.order.get(key, || sorted_indices(rows, self.sort));
            table.body(|body| {
                body.rows(ROW_HEIGHT, rows.len(), |mut cells| {
                    let row = &rows[order[cells.index()]];
                    show_row(&mut cells, cx, &findings.survey, row, &metrics);
                });
            });
        });
    }

    fn headings(&mut self, header: &mut TableRow<'_, '_>, metrics: &[Metric]) {
        header.col(|ui| {
            let by_seed = Button::new("Seed").selected(self.sort.is_none());
            if ui.add_sized(ui.available_size(), by_seed).clicked() {
                self.sort = None;
            }
        });
        for &metric in metrics {
            header.col(|ui| self.metric_heading(ui, metric));
        }
    }

    /// A click sorts by the metric, the largest first, and another click turns that round.
    fn metric_heading(&mut self, ui: &mut Ui, metric: Metric) {
        let sort = self.sort.filter(|sort| sort.metric == metric);
        let arrow = match sort {
            Some(sort) if sort.descending => "⏷",
            Some(_) => "⏶",
            None => "",
        };
        let title = RichText::new(format!("{arrow}{}", metric.variant().label)).size(11.0);
        let button = Button::new(title).selected(sort.is_some()).truncate();
        let heading = ui
            .add_sized(ui.available_size(), button)
            .accessible_name(format!("Sort by {}", metric.key()));
        if heading.clicked() {
            let descending = sort.is_none_or(|sort| !sort.descending);
            self.sort = Some(Sort { metric, descending });
        }
    }
}

/// Rows with no value in the column come last, whichever way it is sorted.
fn sorted_indices(rows: &[Row], sort: Option<Sort>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..rows.len()).collect();
    if let Some(Sort { metric, descending }) = sort {
        let key = |index: usize| -> f64 {
            let Some(value) = rows[index].get(metric) else {
                return f64::MAX;
            };
            if descending { -value } else { value }
        };
        order.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
    }
    order
}

fn show_row(
    cells: &mut TableRow<'_, '_>,
    cx: &mut PaneContext<'_>,
    survey: &Survey,
    row: &Row,
    metrics: &[Metric],
) {
    cells.col(|ui| {
        seed_link(ui, cx, row.seed);
        if let Some(played) = &row.played {
            replay_button(ui, cx, survey, row.seed);
            ui.label(played.verdict.word()).on_hover_text(&played.cause);
        }
        if let Some(failure) = &row.failure {
            ui.colored_label(theme::colours(ui).error, "failed")
                .on_hover_text(failure);
        }
    });
    for &metric in metrics {
        cells.col(|ui| {
            let Some(value) = row.get(metric) else { return };
            let cell = Label::new(Metric::show(value)).sense(Sense::click());
            if ui.add_sized(ui.available_size(), cell).clicked() {
                cx.queue(Intent::SetSeed(row.seed));
            }
        });
    }
    if let Some(failure) = &row.failure {
        cells.col(|ui| {
            ui.colored_label(theme::colours(ui).error, failure);
        });
    }
}
