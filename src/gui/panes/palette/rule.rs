//! One tiling rule: where it draws, what it draws, and its options.

use egui::{Button, DragValue, Ui};

use super::joins;
use super::pattern::PatternEditor;
use crate::content::{
    Around, JoinCase, Joins, Kind, Library, Picture, PictureSheet, Ref, Sheet, TileGroup, TileTest,
    TilingRule,
};
use crate::edit::Boxed;
use crate::grid::Rect;
use crate::gui::context::PaneContext;
use crate::gui::forms::{Form, picture_picker};
use crate::gui::panes::section;
use crate::gui::panes::swatches::Swatches;

#[derive(Default)]
pub struct RuleEditor {
    pattern: PatternEditor,
    /// The case of a rule with joins that the next box on the sheet goes to.
    case: Option<Around>,
}

impl RuleEditor {
    pub fn forget_case(&mut self) {
        self.case = None;
    }

    /// Gives a box of pictures to the case that is waiting for one, and says whether one took it.
    pub fn give_to_case(&mut self, rule: &mut TilingRule, boxed: &Boxed<'_>) -> bool {
        let Some(joins) = &mut rule.joins else {
            return false;
        };
        if joins.cases.is_empty() {
            joins.sheet = boxed.name.clone();
        }
        let Some(around) = self.case.take_if(|_| joins.sheet == *boxed.name) else {
            return false;
        };
        joins.cases.retain(|case| case.around != around);
        joins
            .cases
            .extend(boxed.pictures().iter().map(|picture| JoinCase {
                around,
                number: picture.number,
                ..JoinCase::default()
            }));
        true
    }

    /// `boxed` is the box on the sheet beside it. Gives the label of a change.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        rule: &mut TilingRule,
        boxed: Option<&(Ref<Sheet>, Rect)>,
        groups: &[TileGroup],
        swatches: &mut Swatches<'_>,
    ) -> Option<&'static str> {
        let before = rule.clone();
        let library = cx.library();
        let mut label = None;
        if let Some(joins) = &mut rule.joins {
            section(ui, "Pictures that join");
            joins::cases(ui, library, joins, &mut self.case);
            label = Form::show(ui, cx, joins, |_| true);
        } else {
            section(ui, "Pictures");
            variants(ui, library, rule, boxed);
        }
        section(ui, "Where it draws");
        self.pattern.show(ui, &mut rule.pattern, groups, swatches);
        section(ui, "Options");
        let has_joins = rule.joins.is_some();
        label = label.or(Form::show(ui, cx, rule, |field| {
            !(has_joins && ["flip_x", "flip_y", "turn"].contains(&field.key))
        }));
        label
            .or((rule.pattern != before.pattern).then_some("Pattern"))
            .or((*rule != before).then_some("Pictures"))
    }
}

/// Each picture with its weight, and the ways to add more.
fn variants(
    ui: &mut Ui,
    library: &Library,
    rule: &mut TilingRule,
    boxed: Option<&(Ref<Sheet>, Rect)>,
) {
    let mut removed = None;
    ui.horizontal_wrapped(|ui| {
        for (number, variant) in (1..).zip(&mut rule.pictures) {
            ui.allocate_ui(egui::vec2(100.0, 38.0), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if let Some(picked) = picture_picker(
                    ui,
                    library,
                    &format!("Pick variant {number}"),
                    Some(&variant.picture),
                ) {
                    variant.picture = picked;
                }
                ui.add(DragValue::new(&mut variant.weight).range(0..=100_000))
                    .accessible_name(format!("Weight of variant {number}"))
                    .on_hover_text("How often it is drawn beside the others");
                if ui
                    .add(Button::new("✖").frame(false))
                    .accessible_name(format!("Remove variant {number}"))
                    .clicked()
                {
                    removed = Some(number - 1);
                }
            });
        }
    });
    if let Some(index) = removed {
        rule.pictures.remove(index);
    }
    ui.horizontal(|ui| {
        let added = boxed_buttons(ui, library, boxed);
        rule.pictures.extend(added.into_iter().map(Into::into));
        if rule.pictures.is_empty()
            && ui
                .button("Join up")
                .on_hover_text("Choose a picture for each set of neighbours")
                .clicked()
        {
            let with = vec![rule.subjects().next().cloned().unwrap_or(TileTest::Ground)];
            let sheet = library
                .names(Kind::Sheet)
                .next()
                .map(Ref::to)
                .unwrap_or_default();
            rule.joins = Some(Joins {
                with,
                sheet,
                ..Joins::default()
            });
        }
    });
}

/// Gives the pictures of the box on the sheet, if a button asks for them.
fn boxed_buttons(
    ui: &mut Ui,
    library: &Library,
    boxed: Option<&(Ref<Sheet>, Rect)>,
) -> Vec<Picture> {
    let mut button = |title| {
        ui.add_enabled(boxed.is_some(), Button::new(title))
            .on_disabled_hover_text("Drag a box over the sheet first")
            .clicked()
    };
    let (each, whole) = (button("+ The boxed pictures"), button("+ The box as one"));
    let Some((name, cells)) = boxed else {
        return Vec::new();
    };
    match PictureSheet::load(name, library) {
        Ok(sheet) if each => Boxed {
            name,
            sheet: &sheet,
            cells: *cells,
        }
        .pictures(),
        Ok(sheet) if whole => vec![Picture::block(name, sheet.grid, *cells)],
        _ => Vec::new(),
    }
}
