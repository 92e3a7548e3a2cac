//! The cases of a set of pictures that join up, each with its picture or what stands in for it.

use egui::{Align2, Color32, FontId, Painter, Ui, Vec2, vec2};

use crate::content::{Around, JoinChoice, Joins, Library, Picture};
use crate::grid::Direction;
use crate::gui::canvas::paint_checks;
use crate::gui::sheet_view::{paint_picture, square_button};
use crate::gui::theme;
use crate::words::counted;

/// `waiting` is the case that the next box on the sheet goes to.
pub fn cases(ui: &mut Ui, library: &Library, joins: &mut Joins, waiting: &mut Option<Around>) {
    let mut all = joins.kind.cases();
    let has_picture = |joins: &Joins, around: Around| {
        joins
            .cases
            .iter()
            .any(|case| case.around == around && case.weight > 0)
    };
    let lacking = all
        .iter()
        .filter(|&&around| !has_picture(joins, around))
        .count();
    // A dual grid of several terrains has cases besides.
    for case in &joins.cases {
        if !all.contains(&case.around) {
            all.push(case.around);
        }
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
        for around in all {
            let (button, area) = square_button(
                ui,
                &format!("Case {around}"),
                38.0,
                *waiting == Some(around),
            );
            paint_checks(ui.painter(), area);
            paint_choice(ui.painter(), library, joins, around, area);
            if !has_picture(joins, around) {
                let corner = egui::Rect::from_min_size(area.min, Vec2::splat(11.0));
                ui.painter().rect_filled(corner, 0.0, theme::PLATE);
                ui.painter().text(
                    corner.center(),
                    Align2::CENTER_CENTER,
                    "≈",
                    FontId::monospace(11.0),
                    theme::HIGHLIGHT,
                );
            }
            if button.clicked() {
                *waiting = (*waiting != Some(around)).then_some(around);
            } else if button.secondary_clicked() {
                joins.cases.retain(|case| case.around != around);
            }
            button.on_hover_ui(|ui| tooltip(ui, joins, around));
        }
    });
    if waiting.is_some() {
        ui.colored_label(
            theme::colours(ui).accent,
            format!(
                "Now click its picture on the sheet {}, or drag over its variants.",
                joins.sheet
            ),
        );
    } else if lacking > 0 {
        ui.weak(format!(
            "No picture for {}, marked ≈: the nearest stand in. Click a case to give it one.",
            counted(lacking, "case")
        ));
    } else {
        ui.weak("Every case has a picture. Click one to change it.");
    }
}

/// Draws what a map shows for a case.
fn paint_choice(
    painter: &Painter,
    library: &Library,
    joins: &Joins,
    around: Around,
    area: egui::Rect,
) {
    let paint = |painter: &Painter, around: Around| {
        if let Some(case) = joins.cases.iter().find(|case| case.around == around) {
            paint_picture(
                painter,
                library,
                &Picture::single(&joins.sheet, case.number),
                area,
            );
        }
    };
    match joins.choose(around) {
        Some(JoinChoice::Whole(around)) => paint(painter, around),
        Some(JoinChoice::Quarters(quarters)) => {
            let corners = [
                area.right_top(),
                area.right_bottom(),
                area.left_bottom(),
                area.left_top(),
            ];
            for (around, corner) in quarters.into_iter().zip(corners) {
                paint(
                    &painter.with_clip_rect(egui::Rect::from_two_pos(area.center(), corner)),
                    around,
                );
            }
        }
        None => paint_neighbours(painter, joins, around, area),
    }
}

/// A diagram of the sides and corners that join.
fn paint_neighbours(painter: &Painter, joins: &Joins, around: Around, area: egui::Rect) {
    let square = |offset: Vec2| {
        egui::Rect::from_center_size(
            area.center() + offset * area.width() / 3.0,
            area.size() / 3.0,
        )
        .shrink(0.5)
    };
    if !joins.is_dual_grid() {
        painter.rect_filled(square(Vec2::ZERO), 0.0, theme::POINTER);
    }
    for (direction, terrain) in Direction::ALL.into_iter().zip(around.0) {
        let colour: Color32 = if terrain > 0 {
            theme::SELECTION
        } else {
            theme::PLATE
        };
        let offset = direction.offset();
        painter.rect_filled(square(vec2(offset.x as f32, offset.y as f32)), 0.0, colour);
    }
}

fn tooltip(ui: &mut Ui, joins: &Joins, around: Around) {
    let (_, area) = ui.allocate_space(Vec2::splat(42.0));
    paint_neighbours(ui.painter(), joins, around, area);
    let count = joins
        .cases
        .iter()
        .filter(|case| case.around == around)
        .count();
    ui.label(format!(
        "It joins where this is lit, and has {}.\nA right click takes them away.",
        counted(count, "picture")
    ));
}
