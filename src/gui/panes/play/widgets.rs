//! The meters, buttons, labels and cards that the parts of the play pane share.

use egui::{Button, Color32, Frame, Label, ProgressBar, Response, RichText, Ui, UiBuilder, vec2};

use crate::play::Refusal;

/// A bar that shows `value` out of `most`.
pub fn meter(ui: &mut Ui, name: &str, value: i32, most: i32, colour: Color32) -> Response {
    let text =
        RichText::new(format!("{name} {value} / {most}")).color(ui.visuals().strong_text_color());
    ui.add(
        ProgressBar::new(value as f32 / most.max(1) as f32)
            .fill(colour.gamma_multiply(0.45))
            .corner_radius(3)
            .text(text),
    )
}

/// Adds a button as wide as the panel. If its action would be refused, it is disabled and says why.
pub fn action_button(
    ui: &mut Ui,
    button: Button<'_>,
    name: &str,
    refusal: Option<Refusal>,
) -> Response {
    let button = button.min_size(vec2(ui.available_width(), 0.0));
    let reason = refusal.map(|refusal| format!("Not now: {refusal}."));
    ui.add_enabled(reason.is_none(), button)
        .accessible_name(name)
        .on_disabled_hover_text(reason.unwrap_or_default())
}

/// A label that keeps to one line. Hovering shows the rest.
pub fn line(ui: &mut Ui, text: String) {
    ui.add(Label::new(text).truncate());
}

/// A card that takes the clicks on it away from the map beneath.
pub fn notice<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let card = UiBuilder::new().sense(egui::Sense::click_and_drag());
    ui.scope_builder(card, |ui| {
        ui.set_max_width(ui.available_width().min(420.0));
        Frame::popup(ui.style()).show(ui, contents).inner
    })
    .inner
}
