//! The list of a palette's layers and their rules, with what is drawn on top listed first.

use egui::collapsing_header::CollapsingState;
use egui::{Align, Button, Frame, Layout, RichText, Ui, vec2};

use super::rule_title;
use crate::content::{Condition, FLOOR, Kind, Palette, Ref, RuleLayer, TileTest, TilingRule};
use crate::draw::RuleId;
use crate::gui::context::PaneContext;
use crate::gui::forms::{Form, ListEdit, card_buttons};
use crate::gui::sheet_view::{NO_SHEETS, paint_picture};

/// Gives the label of a change. `chosen` follows its rule through it.
pub fn show(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    palette: &mut Palette,
    chosen: &mut Option<RuleId>,
) -> Option<&'static str> {
    let mut label = None;
    if ui.button("+ Add a layer").clicked() {
        let name = format!("layer {}", palette.layers.len() + 1);
        palette.sprites_for_rest |= !palette.is_tiled();
        palette.layers.push(RuleLayer {
            name,
            ..RuleLayer::default()
        });
        label = Some("Add a layer");
    }
    if !palette.is_tiled() {
        ui.weak("With no layers, terrain is drawn in sprites. A box of pictures from a sheet makes the first rule.");
    }
    if cx.library().names(Kind::Sheet).next().is_none() {
        ui.weak(NO_SHEETS);
    }
    let count = palette.layers.len();
    let mut edit = None;
    for layer in (0..count).rev() {
        let frame = Frame::group(ui.style())
            .inner_margin(3.0)
            .fill(ui.visuals().faint_bg_color);
        ui.push_id(layer, |ui| {
            frame.show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let (asked, changed) = layer_header(ui, cx, palette, layer, chosen);
                edit = edit.take().or(asked);
                label = label
                    .or(changed)
                    .or(rule_rows(ui, cx, palette, layer, chosen));
            })
        });
    }
    if let Some(edit) = edit {
        // The buttons count from the top.
        palette.layers.reverse();
        edit.apply(&mut palette.layers);
        palette.layers.reverse();
        *chosen = None;
        label = Some("Layers");
    }
    label
}

/// A layer's name and buttons, which unfold to its options.
fn layer_header(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    palette: &mut Palette,
    index: usize,
    chosen: &mut Option<RuleId>,
) -> (Option<ListEdit>, Option<&'static str>) {
    let (count, seed) = (palette.layers.len(), palette.free_seed());
    let layer = &mut palette.layers[index];
    let title = format!("the layer {}", layer.name);
    let mut options =
        CollapsingState::load_with_default_open(ui.ctx(), ui.make_persistent_id("options"), false);
    let (mut edit, mut label) = (None, None);
    ui.horizontal(|ui| {
        mute_box(ui, &mut layer.muted, &title);
        let name = ui
            .add(Button::new(RichText::new(&layer.name).strong()).frame(false))
            .accessible_name(format!("Options of {title}"));
        if name
            .on_hover_text("Click for its name, its opacity and whether it is overhead")
            .clicked()
        {
            options.toggle(ui);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            edit = card_buttons(ui, &title, count - 1 - index, count);
            if ui
                .small_button("+ Rule")
                .accessible_name(format!("Add a rule to {title}"))
                .clicked()
            {
                let pattern = vec![Condition::here(TileTest::Tile(Ref::to(FLOOR)))];
                layer.rules.insert(
                    0,
                    TilingRule {
                        pattern,
                        seed,
                        ..TilingRule::default()
                    },
                );
                *chosen = Some(RuleId {
                    layer: index,
                    rule: 0,
                });
                label = Some("Add a rule");
            }
        });
    });
    options.show_body_unindented(ui, |ui| {
        label = label.or(Form::show(ui, cx, layer, |_| true))
    });
    options.store(ui.ctx());
    (edit, label)
}

fn rule_rows(
    ui: &mut Ui,
    cx: &PaneContext<'_>,
    palette: &mut Palette,
    layer: usize,
    chosen: &mut Option<RuleId>,
) -> Option<&'static str> {
    let count = palette.layers[layer].rules.len();
    let mut edit = None;
    for index in 0..count {
        let id = RuleId { layer, rule: index };
        let title = rule_title(palette, id);
        let spoken = format!("the rule {title}");
        let rule = &mut palette.layers[layer].rules[index];
        ui.horizontal(|ui| {
            ui.add_space(12.0);
            mute_box(ui, &mut rule.muted, &spoken);
            let (_, area) = ui.allocate_space(vec2(20.0, 20.0));
            if let Some(picture) = rule.sample() {
                paint_picture(ui.painter(), cx.library(), &picture, area);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                edit = edit.take().or(card_buttons(ui, &spoken, index, count));
                let button = Button::selectable(*chosen == Some(id), &title)
                    .right_text("")
                    .truncate()
                    .min_size(vec2(ui.available_width(), 0.0));
                if ui
                    .add(button)
                    .accessible_name(format!("Edit {spoken}"))
                    .clicked()
                {
                    *chosen = Some(id);
                }
            });
        });
    }
    let edit = edit?;
    *chosen = match edit {
        ListEdit::Move { to, .. } => Some(RuleId { layer, rule: to }),
        ListEdit::Remove(_) => None,
    };
    edit.apply(&mut palette.layers[layer].rules);
    Some("Order of rules")
}

fn mute_box(ui: &mut Ui, muted: &mut bool, title: &str) {
    let mut draws = !*muted;
    ui.checkbox(&mut draws, "")
        .accessible_name(format!("Draw {title}"))
        .on_hover_text("Untick to mute");
    *muted = !draws;
}
