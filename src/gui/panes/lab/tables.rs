//! A survey as text: its summary, its sortable rows, its outliers and its failures.

use egui::{Button, Grid, Label, RichText, ScrollArea, Ui};

use super::{Findings, replay_button, seed_link};
use crate::content::field::Choice;
use crate::gui::context::PaneContext;
use crate::gui::jobs::{Memo, Same};
use crate::gui::theme;
use crate::survey::{Cause, Gauge, Row, Spread};

const CELL: [f32; 2] = [84.0, 18.0];

pub fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, contents);
}

/// The metrics that are not zero on every seed.
fn telling(findings: &Findings) -> impl Iterator<Item = &Spread> {
    findings.report.spreads.iter().filter(|spread| {
        spread.most > 0.0 && !(spread.gauge == Gauge::Places && spread.most == 1.0)
    })
}

pub fn summary(ui: &mut Ui, findings: &Findings, baseline: Option<&Findings>) {
    page(ui, |ui| {
        findings
            .report
            .runs
            .iter()
            .for_each(|runs| _ = ui.strong(format!("The bot {runs}.")));
        Grid::new("summary")
            .striped(true)
            .min_col_width(64.0)
            .show(ui, |ui| {
                ["Metric", "Mean", "Least", "Median", "Most"]
                    .into_iter()
                    .chain(baseline.map(|_| "Since the baseline"))
                    .for_each(|title| _ = ui.strong(title));
                for spread in telling(findings) {
                    ui.end_row();
                    ui.label(spread.gauge.variant().label)
                        .on_hover_text(spread.gauge.variant().help);
                    [spread.mean, spread.least, spread.median, spread.most]
                        .into_iter()
                        .for_each(|value| _ = ui.label(Gauge::show(value)));
                    match baseline.and_then(|it| it.report.spread(spread.gauge)) {
                        Some(old) if old.differs_from(spread) => {
                            let way = if spread.mean > old.mean { "up" } else { "down" };
                            ui.colored_label(
                                theme::colours(ui).accent,
                                format!("{way} from {}", Gauge::show(old.mean)),
                            );
                        }
                        Some(old) => {
                            _ = ui.weak(if old.mean == spread.mean {
                                "the same"
                            } else {
                                "within chance"
                            })
                        }
                        None => {}
                    }
                }
            });
    });
}

pub fn outliers(ui: &mut Ui, cx: &mut PaneContext<'_>, findings: &Findings) {
    page(ui, |ui| {
        ui.weak("Seeds more than three standard deviations from the mean, the farthest first.");
        for spread in telling(findings).filter(|spread| !spread.outliers.is_empty()) {
            ui.horizontal_wrapped(|ui| {
                ui.strong(format!(
                    "{} (mean {})",
                    spread.gauge.variant().label,
                    Gauge::show(spread.mean)
                ));
                for &(seed, value) in &spread.outliers {
                    seed_link(ui, cx, seed);
                    ui.weak(format!("has {}", Gauge::show(value)));
                }
            });
        }
    });
}

pub fn failures(ui: &mut Ui, cx: &mut PaneContext<'_>, findings: &Findings) {
    if findings.report.failures.is_empty() {
        ui.colored_label(
            theme::colours(ui).good,
            format!("None of the {} seeds failed.", findings.rows.len()),
        );
    }
    page(ui, |ui| {
        findings
            .report
            .failures
            .iter()
            .for_each(|cause| cause_row(ui, cause, |ui, seed| seed_link(ui, cx, seed)))
    });
}

pub fn cause_row(ui: &mut Ui, cause: &Cause, mut example: impl FnMut(&mut Ui, u64)) {
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("{} × {}", cause.count, cause.cause));
        cause.seeds.iter().for_each(|&seed| example(ui, seed));
    });
}

/// The column that sorts a table, and whether the largest come first. With none, it goes by seed.
type Sort = Option<(Gauge, bool)>;

#[derive(Default)]
pub struct Table {
    sort: Sort,
    order: Memo<(Sort, Same<Vec<Row>>), Vec<usize>>,
}

impl Table {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, findings: &Findings) {
        let (rows, gauges): (_, Vec<Gauge>) = (
            &findings.rows,
            telling(findings)
                .map(|it| it.gauge)
                .filter(|it| !it.is_rate())
                .collect(),
        );
        ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(2.0, 1.0);
            ui.horizontal(|ui| {
                let by_seed = ui.add_sized(
                    [2.0 * CELL[0], CELL[1]],
                    Button::new("Seed").selected(self.sort.is_none()),
                );
                self.sort.take_if(|_| by_seed.clicked());
                for &gauge in &gauges {
                    let falling = self.sort.filter(|sort| sort.0 == gauge).map(|sort| sort.1);
                    let title = format!(
                        "{}{}",
                        falling.map_or("", |falling| if falling { "⏷" } else { "⏶" }),
                        gauge.variant().label
                    );
                    let heading = ui.add_sized(
                        CELL,
                        Button::new(RichText::new(title).size(11.0))
                            .selected(falling.is_some())
                            .truncate(),
                    );
                    if heading
                        .accessible_name(format!("Sort by {}", gauge.key()))
                        .clicked()
                    {
                        self.sort = Some((gauge, falling != Some(true)));
                    }
                }
            });
            let order = self.order.get((self.sort, Same(rows.clone())), || {
                let mut order: Vec<usize> = (0..rows.len()).collect();
                if let Some((gauge, falling)) = self.sort {
                    let key = |index: &usize| {
                        rows[*index]
                            .get(gauge)
                            .map_or(f64::MAX, |value| if falling { -value } else { value })
                    };
                    order.sort_by(|a, b| key(a).total_cmp(&key(b)));
                }
                order
            });
            ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(0.0)
                .show_rows(ui, CELL[1], rows.len(), |ui, shown| {
                    for row in order[shown].iter().map(|&index| &rows[index]) {
                        ui.horizontal(|ui| {
                            ui.allocate_ui(egui::vec2(2.0 * CELL[0], CELL[1]), |ui| {
                                ui.set_min_width(2.0 * CELL[0]);
                                seed_link(ui, cx, row.seed);
                                row.played.iter().for_each(|_| {
                                    replay_button(ui, cx, &findings.survey, row.seed)
                                });
                                row.played.iter().for_each(|played| {
                                    _ = ui.label(played.verdict.word()).on_hover_text(&played.cause)
                                });
                            });
                            row.failure.iter().for_each(|failure| {
                                _ = ui.colored_label(theme::colours(ui).error, failure)
                            });
                            for value in gauges.iter().filter_map(|&gauge| row.get(gauge)) {
                                if ui
                                    .add_sized(
                                        CELL,
                                        Label::new(Gauge::show(value)).sense(egui::Sense::click()),
                                    )
                                    .clicked()
                                {
                                    cx.ask(crate::gui::context::Intent::SetSeed(row.seed));
                                }
                            }
                        });
                    }
                });
        });
    }
}
