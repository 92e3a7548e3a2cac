//! Lists in a form: a stack of cards that can be added to, reordered, muted and removed.

use std::collections::BTreeMap;

use egui::collapsing_header::CollapsingState;
use egui::{
    Align, Button, CursorIcon, DragAndDrop, Frame, Label, Layout, Response, RichText, ScrollArea,
    Sense, Ui,
};

use super::{Form, RowKind};
use crate::content::FLOOR;
use crate::content::field::{
    Field, List, Reflect, Shape, Style, Variant, leading_choice, names_in,
};
use crate::edit::replace_unknown_names;

/// What a card's buttons ask for. It is done once the whole list has been drawn.
pub enum ListEdit {
    Move { from: usize, to: usize },
    Remove(usize),
}

impl ListEdit {
    pub fn apply(self, list: &mut dyn List) {
        match self {
            Self::Move { from, to } => list.shift(from, to),
            Self::Remove(index) => list.remove(index),
        }
    }
}

/// Which card of which list it is. A card that is dragged by its title carries this.
#[derive(Clone, Copy)]
struct CardPlace {
    list: egui::Id,
    index: usize,
}

/// Shows where another card of the list would go if it were dropped on this one, and moves it if it is.
fn take_drop(ui: &Ui, card: egui::Rect, place: CardPlace) -> Option<ListEdit> {
    let dragged = DragAndDrop::payload::<CardPlace>(ui.ctx())?;
    let gap = ui.spacing().item_spacing.y / 2.0;
    let is_over = card
        .expand(gap)
        .intersect(ui.clip_rect())
        .contains(ui.ctx().pointer_latest_pos()?);
    if !is_over || dragged.list != place.list || dragged.index == place.index {
        return None;
    }
    let y = if place.index < dragged.index {
        card.top() - gap
    } else {
        card.bottom() + gap
    };
    ui.painter()
        .hline(card.x_range(), y, (2.0, crate::gui::theme::SELECTION));
    let is_dropped = ui.input(|input| input.pointer.any_released());
    is_dropped.then_some(ListEdit::Move {
        from: dragged.index,
        to: place.index,
    })
}

/// A row that starts with an arrow, which opens and shuts what follows.
pub(super) fn folding_header(
    ui: &mut Ui,
    mut state: CollapsingState,
    name: &str,
    can_open: bool,
    rest: impl FnOnce(&mut Ui),
) -> CollapsingState {
    ui.horizontal(|ui| {
        let icon = if state.is_open() && can_open {
            "⏷"
        } else {
            "⏵"
        };
        let arrow = ui
            .add_enabled(can_open, Button::new(icon).frame(false))
            .accessible_name(format!("Unfold {name}"));
        if arrow.clicked() {
            state.toggle(ui);
        }
        rest(ui);
    });
    state
}

/// What a card is called, and its help. The title is its variant, and the first name that it holds.
fn card_title(item: &mut dyn Reflect, number: usize) -> (String, &'static str) {
    let mut first_name: Option<String> = None;
    names_in(item, |key, _, name| {
        // What is painted on kept cells does not name them.
        if first_name.is_none() && !key.starts_with("cells.") {
            first_name = Some(name.clone());
        }
    });
    match (
        leading_choice(item).map(|choice| choice.variant()),
        first_name,
    ) {
        (Some(variant), Some(name)) => (format!("{}: {name}", variant.label), variant.help),
        (Some(variant), None) => (variant.label.to_owned(), variant.help),
        (None, name) => (name.unwrap_or_else(|| format!("No. {number}")), ""),
    }
}

/// The title and help of each card. Those that would share a title also say which numbers they have switched on.
fn card_titles(list: &mut dyn List) -> Vec<(String, &'static str)> {
    let mut titles: Vec<_> = (1..)
        .zip(list.items())
        .map(|(number, item)| card_title(item, number))
        .collect();
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for (title, _) in &titles {
        *counts.entry(title.clone()).or_default() += 1;
    }
    for ((title, _), item) in titles.iter_mut().zip(list.items()) {
        if counts[title.as_str()] > 1
            && let Shape::Record(fields) = item.shape()
        {
            title.extend(fields.into_iter().filter_map(|(field, value)| {
                optional_number(field, value).map(|words| format!(", {words}"))
            }));
        }
    }
    titles
}

/// A number that may be left out and is not, in words, such as `only up to 2560 cells`.
fn optional_number(field: &Field, value: &mut dyn Reflect) -> Option<String> {
    let Shape::Optional(optional) = value.shape() else {
        return None;
    };
    let number = match optional.inner()?.shape() {
        Shape::Int(number) => f64::from(*number),
        Shape::Real(number) => *number,
        _ => return None,
    };
    let (label, unit) = (field.label.to_lowercase(), field.span()?.unit);
    Some(format!("{label} {number} {unit}").trim_end().to_owned())
}

impl Form<'_> {
    pub(super) fn list(&mut self, ui: &mut Ui, field: &'static Field, list: &mut dyn List) {
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            ui.label(RichText::new(field.label).strong())
                .on_hover_text(field.help);
            self.add_button(ui, field, list);
        });
        let titles = card_titles(list);
        let count = titles.len();
        let mut edit = None;
        for (index, (item, title)) in list.items().into_iter().zip(titles).enumerate() {
            let frame = Frame::group(ui.style())
                .inner_margin(3.0)
                .fill(ui.visuals().faint_bg_color);
            let place = CardPlace {
                list: ui.scope_id(),
                index,
            };
            let card = ui.push_id(index, |ui| {
                frame
                    .show(ui, |ui| self.card(ui, field, item, title, place, count))
                    .inner
            });
            edit = edit
                .or(card.inner)
                .or(take_drop(ui, card.response.rect, place));
        }
        if let Some(edit) = edit {
            self.mark_changed(field);
            edit.apply(list);
        }
    }

    /// Adds an item. If the items are of several variants, it is a menu of those.
    fn add_button(&mut self, ui: &mut Ui, field: &'static Field, list: &mut dyn List) {
        let name = format!("Add to {}", field.label);
        let variants = leading_choice(&mut *list.sample()).map(|choice| choice.variants());
        let mut chosen = None;
        if let Some(variants) = variants {
            let menu = ui.menu_button("+ Add", |ui| chosen = variant_menu(ui, variants));
            menu.response.accessible_name(name);
        } else if ui.button("+ Add").accessible_name(name).clicked() {
            chosen = Some(0);
        }
        if let Some(index) = chosen {
            let item = list.push_default();
            if let Some(choice) = leading_choice(item) {
                choice.choose(index);
            }
            replace_unknown_names(item, FLOOR, self.library);
            self.added = Some((field.key, list.items().len() - 1));
            self.mark_changed(field);
        }
    }

    /// Shows an item of a list of `count`.
    fn card(
        &mut self,
        ui: &mut Ui,
        field: &'static Field,
        item: &mut dyn Reflect,
        (title, help): (String, &str),
        place: CardPlace,
        count: usize,
    ) -> Option<ListEdit> {
        let index = place.index;
        let id = ui.make_persistent_id("card");
        let starts_open = index == 0 || count <= 2;
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, starts_open);
        if self.added == Some((field.key, index)) {
            self.added = None;
            state.set_open(true);
        }
        let mut edit = None;
        let mut title_clicked = false;
        let mut state = folding_header(ui, state, &title, true, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                edit = card_buttons(ui, &title, index, count);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let is_muted = self.mute_switch(ui, item, &title);
                    let label = title_label(ui, &title, help, is_muted);
                    label.dnd_set_drag_payload(place);
                    title_clicked = label.clicked();
                });
            });
        });
        if title_clicked {
            state.toggle(ui);
        }
        state.show_body_unindented(ui, |ui| match item.shape() {
            Shape::Record(_) => self.all_fields(ui, item),
            Shape::Choice(_) => self.field(ui, field, item),
            _ => self.row(ui, field, item, RowKind::Part),
        });
        state.store(ui.ctx());
        edit
    }

    /// An item's hidden flag is its mute, and goes in the card's header. Says whether it is set.
    fn mute_switch(&mut self, ui: &mut Ui, item: &mut dyn Reflect, title: &str) -> bool {
        let Shape::Record(fields) = item.shape() else {
            return false;
        };
        let Some((field, value)) = fields
            .into_iter()
            .find(|(field, _)| field.style == Style::Hidden)
        else {
            return false;
        };
        let Shape::Flag(muted) = value.shape() else {
            return false;
        };
        let mut runs = !*muted;
        let checkbox = ui
            .checkbox(&mut runs, "")
            .accessible_name(format!("Run {title}"))
            .on_hover_text("Untick to mute");
        if checkbox.changed() {
            *muted = !*muted;
            self.mark_changed(field);
        }
        *muted
    }
}

/// A button for each variant. Gives the index of the one that was clicked.
fn variant_menu(ui: &mut Ui, variants: &[Variant]) -> Option<usize> {
    let mut chosen = None;
    ScrollArea::vertical().max_height(520.0).show(ui, |ui| {
        for (index, variant) in variants.iter().enumerate() {
            let button = ui.button(variant.label).on_hover_text(variant.help);
            if button.clicked() && chosen.is_none() {
                chosen = Some(index);
            }
        }
    });
    chosen
}

/// The buttons that remove and move a card, from right to left.
pub fn card_buttons(ui: &mut Ui, title: &str, index: usize, count: usize) -> Option<ListEdit> {
    let mut button = |icon: &str, verb: &str, enabled: bool| {
        ui.add_enabled(enabled, Button::new(icon).frame(false))
            .accessible_name(format!("{verb} {title}"))
            .on_hover_text(verb)
    };
    let mut edit = None;
    if button("✖", "Remove", true).clicked() {
        edit = Some(ListEdit::Remove(index));
    }
    if button("⏷", "Move down", index + 1 < count).clicked() {
        edit = Some(ListEdit::Move {
            from: index,
            to: index + 1,
        });
    }
    if button("⏶", "Move up", index > 0).clicked() {
        edit = Some(ListEdit::Move {
            from: index,
            to: index.saturating_sub(1),
        });
    }
    edit
}

fn title_label(ui: &mut Ui, title: &str, help: &str, is_muted: bool) -> Response {
    let mut text = RichText::new(title);
    if is_muted {
        text = text.weak().strikethrough();
    }
    let label = ui
        .add(
            Label::new(text)
                .truncate()
                .selectable(false)
                .sense(Sense::click_and_drag()),
        )
        .on_hover_cursor(CursorIcon::Grab);
    if help.is_empty() {
        label
    } else {
        label.on_hover_text(help)
    }
}
