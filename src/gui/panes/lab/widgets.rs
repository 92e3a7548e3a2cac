//! The small widgets that the lab's views share.

use egui::{Button, ComboBox, ScrollArea, Ui, vec2};
use egui_plot::{Plot, PlotPoint, PlotResponse};

use crate::content::Metric;
use crate::gui::context::{Intent, PaneContext};
use crate::survey::{Cause, Survey};

/// Fills the rest of the dock, and scrolls if its contents are taller.
pub fn scrolling_page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, contents);
}

/// A plot that stays put, and fills the page.
pub fn fixed_plot(name: &str) -> Plot<'_> {
    Plot::new(name)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .min_size(vec2(120.0, 60.0))
}

/// Of some items with a place on a plot, the one nearest to a click, if there was a click.
pub fn nearest_to_click<T, R>(
    plot: &PlotResponse<R>,
    items: impl Iterator<Item = (T, [f64; 2])>,
) -> Option<T> {
    if !plot.response.clicked() {
        return None;
    }
    let pointer = plot.response.interact_pointer_pos()?;
    let distance = |[x, y]: [f64; 2]| {
        plot.transform
            .position_from_point(&PlotPoint::new(x, y))
            .distance_sq(pointer)
    };
    items
        .min_by(|(_, a), (_, b)| distance(*a).total_cmp(&distance(*b)))
        .map(|(item, _)| item)
}

/// A seed that opens when it is clicked.
pub fn seed_link(ui: &mut Ui, cx: &mut PaneContext<'_>, seed: u64) {
    let link = ui
        .add(Button::selectable(cx.seed == seed, seed.to_string()).small())
        .accessible_name(format!("Open seed {seed}"));
    if link.clicked() {
        cx.queue(Intent::SetSeed(seed));
    }
}

/// Opens a bot's run on a seed as it was surveyed, whatever has been edited since.
pub fn replay_button(ui: &mut Ui, cx: &mut PaneContext<'_>, survey: &Survey, seed: u64) {
    if survey.playtest.is_none() {
        return;
    }
    let button = ui
        .small_button("▶")
        .accessible_name(format!("Replay seed {seed}"))
        .on_hover_text("Open this run as a replay");
    if button.clicked() {
        cx.queue(Intent::Replay(Box::new(survey.clone()), seed));
    }
}

/// A cause of failure or of loss, followed by its first few seeds.
pub fn cause_row(ui: &mut Ui, cause: &Cause, mut show_seed: impl FnMut(&mut Ui, u64)) {
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("{} × {}", cause.count, cause.cause));
        for &seed in &cause.seeds {
            show_seed(ui, seed);
        }
    });
}

/// A drop-down list of metrics.
pub fn metric_box(
    ui: &mut Ui,
    name: &str,
    metric: &mut Metric,
    offered: impl IntoIterator<Item = Metric>,
) {
    let menu = ComboBox::from_id_salt(name)
        .selected_text(metric.variant().label)
        .height(420.0)
        .show_ui(ui, |ui| {
            for option in offered {
                ui.selectable_value(metric, option, option.variant().label)
                    .on_hover_text(option.variant().help);
            }
        });
    menu.response
        .accessible_name(name)
        .on_hover_text(metric.variant().help);
}
