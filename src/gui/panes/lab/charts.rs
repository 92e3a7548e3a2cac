//! A survey's histogram and scatter. A click on either opens the nearest seed.

use egui::{Color32, Ui};
use egui_plot::{Bar, BarChart, Legend, Plot, PlotPoint, PlotResponse, Points};

use super::{Findings, gauge_box};
use crate::content::field::Choice;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::theme;
use crate::survey::Gauge;

const BINS: f64 = 30.0;

/// A plot that stays put, and fills the page.
pub fn plot(name: &str) -> Plot<'_> {
    Plot::new(name)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .min_size(egui::vec2(120.0, 60.0))
}

/// Of some things with a place on a plot, the one nearest to a click.
pub fn clicked<T, R>(
    shown: &PlotResponse<R>,
    assets: impl Iterator<Item = (T, [f64; 2])>,
) -> Option<T> {
    let pointer = shown
        .response
        .interact_pointer_pos()
        .filter(|_| shown.response.clicked())?;
    let away = |[x, y]: [f64; 2]| {
        shown
            .transform
            .position_from_point(&PlotPoint::new(x, y))
            .distance_sq(pointer)
    };
    assets
        .min_by(|a, b| away(a.1).total_cmp(&away(b.1)))
        .map(|(asset, _)| asset)
}

fn series<'a>(
    ui: &Ui,
    findings: &'a Findings,
    baseline: Option<&'a Findings>,
) -> Vec<(&'static str, &'a Findings, Color32)> {
    baseline
        .map(|it| ("baseline", it, theme::SELECTION))
        .into_iter()
        .chain([("this survey", findings, theme::colours(ui).accent)])
        .collect()
}

fn places(findings: &Findings, [x, y]: [Gauge; 2]) -> impl Iterator<Item = (u64, [f64; 2])> {
    findings
        .rows
        .iter()
        .filter_map(move |row| Some((row.seed, [row.get(x)?, row.get(y)?])))
}

pub fn histogram(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    findings: &Findings,
    baseline: Option<&Findings>,
    gauge: &mut Gauge,
) {
    ui.horizontal(|ui| {
        gauge_box(ui, "Metric", gauge, findings.survey.gauges());
        ui.weak("Percent of seeds at each value. Click to open a seed of that value.");
    });
    let (gauge, series) = (*gauge, series(ui, findings, baseline));
    let spreads = || {
        series
            .iter()
            .filter_map(|(_, it, _)| it.report.spread(gauge))
    };
    let (least, most) = (
        spreads().map(|it| it.least).fold(f64::MAX, f64::min),
        spreads().map(|it| it.most).fold(f64::MIN, f64::max),
    );
    let is_whole = places(findings, [gauge; 2]).all(|(_, [value, _])| value.fract() == 0.0);
    let width = if is_whole {
        ((most - least) / BINS).ceil().max(1.0)
    } else {
        ((most - least) / BINS).max(1e-6)
    };
    let shown = plot("histogram")
        .legend(Legend::default())
        .show(ui, |plot| {
            for &(name, findings, colour) in &series {
                let mut shares = [0.0; BINS as usize + 2];
                places(findings, [gauge; 2]).for_each(|(_, [value, _])| {
                    shares[((value - least) / width).round() as usize] +=
                        100.0 / findings.rows.len() as f64
                });
                let bars =
                    (0..)
                        .zip(shares)
                        .filter(|&(_, share)| share > 0.0)
                        .map(|(bin, share)| {
                            Bar::new(least + f64::from(bin) * width, share).width(width * 0.9)
                        });
                plot.bar_chart(BarChart::new(name, bars.collect()).color(colour));
            }
        });
    shown
        .response
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Histogram plot"));
    clicked(
        &shown,
        places(findings, [gauge; 2]).map(|(seed, [value, _])| (seed, [value, 0.0])),
    )
    .into_iter()
    .for_each(|seed| cx.ask(Intent::SetSeed(seed)));
}

pub fn scatter(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    findings: &Findings,
    baseline: Option<&Findings>,
    axes: &mut [Gauge; 2],
) {
    ui.horizontal(|ui| {
        gauge_box(ui, "Up", &mut axes[1], findings.survey.gauges());
        ui.label("against");
        gauge_box(ui, "Across", &mut axes[0], findings.survey.gauges());
        ui.weak("Click a point to open its seed.");
    });
    let series = series(ui, findings, baseline);
    let shown = plot("scatter")
        .legend(Legend::default())
        .x_axis_label(axes[0].variant().label)
        .show(ui, |plot| {
            for (name, findings, colour) in series {
                plot.points(
                    Points::new(
                        name,
                        places(findings, *axes).map(|it| it.1).collect::<Vec<_>>(),
                    )
                    .color(colour.gamma_multiply(0.7))
                    .radius(1.8),
                );
            }
            let open: Vec<_> = places(findings, *axes)
                .filter(|it| it.0 == cx.seed)
                .map(|it| it.1)
                .collect();
            plot.points(
                Points::new("open seed", open)
                    .color(theme::FAULT)
                    .radius(5.0)
                    .filled(false),
            );
        });
    shown
        .response
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Scatter plot"));
    clicked(&shown, places(findings, *axes))
        .into_iter()
        .for_each(|seed| cx.ask(Intent::SetSeed(seed)));
}
