//! Lists in a form: a stack of cards that can be added to, reordered, muted and removed.

use egui::collapsing_header::CollapsingState;
use egui::{Align, Button, Layout, RichText, Ui};

use super::Form;
use crate::content::field::{Field, List, Reflect, Shape, Style, headline};

enum Rearrangement {
    Shift(usize, usize),
    Remove(usize),
}

/// A row that starts with an arrow, which opens and shuts what follows.
pub(super) fn header(
    ui: &mut Ui,
    mut state: CollapsingState,
    name: &str,
    can_open: bool,
    rest: impl FnOnce(&mut Ui),
) -> CollapsingState {
    ui.horizontal(|ui| {
        let arrow = Button::new(if state.is_open() && can_open {
            "⏷"
        } else {
            "⏵"
        })
        .frame(false);
        if ui
            .add_enabled(can_open, arrow)
            .accessible_name(format!("Unfold {name}"))
            .clicked()
        {
            state.toggle(ui);
        }
        rest(ui);
    });
    state
}

/// What a card is called: its variant, and the first name that it holds.
fn title(item: &mut dyn Reflect, number: usize) -> (String, &'static str) {
    let mut named = None;
    crate::content::field::names_in(item, |_, _, name| {
        _ = named.get_or_insert_with(|| name.clone())
    });
    match (headline(item).map(|choice| choice.variant()), named) {
        (Some(variant), Some(name)) => (format!("{}: {name}", variant.label), variant.help),
        (Some(variant), None) => (variant.label.to_owned(), variant.help),
        (None, name) => (name.unwrap_or_else(|| format!("No. {number}")), ""),
    }
}

impl Form<'_> {
    pub(super) fn list(&mut self, ui: &mut Ui, field: &'static Field, list: &mut dyn List) {
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            ui.label(RichText::new(field.label).strong())
                .on_hover_text(field.help);
            self.add_button(ui, field, list);
        });
        let (count, mut rearrangement) = (list.items().len(), None);
        for (index, item) in list.items().into_iter().enumerate() {
            let card = egui::Frame::group(ui.style())
                .inner_margin(3.0)
                .fill(ui.visuals().faint_bg_color);
            ui.push_id(index, |ui| {
                card.show(ui, |ui| {
                    rearrangement = rearrangement
                        .take()
                        .or(self.card(ui, field, item, index, count))
                })
            });
        }
        self.mark(rearrangement.is_some(), field);
        match rearrangement {
            Some(Rearrangement::Shift(from, to)) => list.shift(from, to),
            Some(Rearrangement::Remove(index)) => list.remove(index),
            None => {}
        }
    }

    fn add_button(&mut self, ui: &mut Ui, field: &'static Field, list: &mut dyn List) {
        let name = format!("Add to {}", field.label);
        let variants = headline(&mut *list.sample()).map(|choice| choice.variants());
        let mut chosen = None;
        if let Some(variants) = variants {
            let menu = ui.menu_button("+ Add", |ui| {
                egui::ScrollArea::vertical()
                    .max_height(520.0)
                    .show(ui, |ui| {
                        for (index, variant) in variants.iter().enumerate() {
                            chosen = chosen.or(ui
                                .button(variant.label)
                                .on_hover_text(variant.help)
                                .clicked()
                                .then_some(index));
                        }
                    });
            });
            menu.response.accessible_name(name);
        } else if ui.button("+ Add").accessible_name(name).clicked() {
            chosen = Some(0);
        }
        if let Some(index) = chosen {
            headline(list.push_default())
                .into_iter()
                .for_each(|choice| choice.choose(index));
            self.added = Some((field.key, list.items().len() - 1));
            self.mark(true, field);
        }
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        field: &'static Field,
        item: &mut dyn Reflect,
        index: usize,
        count: usize,
    ) -> Option<Rearrangement> {
        let ((title, help), mut rearrangement, mut toggled) = (title(item, index + 1), None, false);
        let mut state = CollapsingState::load_with_default_open(
            ui.ctx(),
            ui.make_persistent_id("card"),
            index == 0 || count <= 2,
        );
        state.set_open(
            self.added
                .take_if(|added| *added == (field.key, index))
                .is_some()
                || state.is_open(),
        );
        let mut state = header(ui, state, &title, true, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let buttons = [
                    ("✖", "Remove", true, Rearrangement::Remove(index)),
                    (
                        "⏷",
                        "Move down",
                        index + 1 < count,
                        Rearrangement::Shift(index, index + 1),
                    ),
                    (
                        "⏶",
                        "Move up",
                        index > 0,
                        Rearrangement::Shift(index, index.saturating_sub(1)),
                    ),
                ];
                for (icon, verb, enabled, wanted) in buttons {
                    if ui
                        .add_enabled(enabled, Button::new(icon).frame(false))
                        .accessible_name(format!("{verb} {title}"))
                        .on_hover_text(verb)
                        .clicked()
                    {
                        rearrangement = Some(wanted);
                    }
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let is_muted = self.mute_switch(ui, item, &title);
                    let text = if is_muted {
                        RichText::new(&title).weak().strikethrough()
                    } else {
                        RichText::new(&title)
                    };
                    let label = ui.add(
                        egui::Label::new(text)
                            .truncate()
                            .sense(egui::Sense::click()),
                    );
                    toggled = if help.is_empty() {
                        label
                    } else {
                        label.on_hover_text(help)
                    }
                    .clicked();
                });
            });
        });
        if toggled {
            state.toggle(ui);
        }
        state.show_body_unindented(ui, |ui| match item.shape() {
            Shape::Record(_) => self.fields(ui, item, &|_| true),
            Shape::Choice(_) => self.field(ui, field, item),
            _ => self.row(ui, field, item, false),
        });
        state.store(ui.ctx());
        rearrangement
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
        let changed = ui
            .checkbox(&mut !*muted, "")
            .accessible_name(format!("Run {title}"))
            .on_hover_text("Untick to mute")
            .changed();
        *muted ^= changed;
        self.mark(changed, field);
        *muted
    }
}
