//! A rule's pattern, painted on a small grid round the cell that it draws on.

use egui::{Align2, FontId, Stroke, Ui, vec2};

use crate::content::field::Choice as _;
use crate::content::{Condition, Kind, PATTERN_REACH, Ref, TileGroup, TileTest, WALL};
use crate::grid::Pos;
use crate::gui::panes::swatches::{Swatch, Swatches};
use crate::gui::picker::{Item, picker};
use crate::gui::sheet_view::square_button;
use crate::gui::theme;

pub struct PatternEditor {
    /// What a click asks a cell to be.
    brush: TileTest,
    /// How many cells round the middle are on show, unless the pattern needs more.
    reach: i32,
}

impl Default for PatternEditor {
    fn default() -> Self {
        Self {
            brush: TileTest::Tile(Ref::to(WALL)),
            reach: 1,
        }
    }
}

impl PatternEditor {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        pattern: &mut Vec<Condition>,
        groups: &[TileGroup],
        swatches: &mut Swatches<'_>,
    ) {
        let needed = pattern
            .iter()
            .map(|condition| condition.offset().range(Pos::default()))
            .fold(1, i32::max);
        let reach = self.reach.max(needed);
        ui.horizontal(|ui| {
            self.brush_box(ui, groups, swatches);
            for other in 1..=PATTERN_REACH {
                let side = other * 2 + 1;
                let button = egui::Button::selectable(other == reach, format!("{side}×{side}"));
                if ui.add_enabled(other >= needed, button).clicked() {
                    self.reach = other;
                }
            }
        });
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
            for y in -reach..=reach {
                ui.horizontal(|ui| {
                    for x in -reach..=reach {
                        self.cell(ui, pattern, Pos::new(x, y), swatches);
                    }
                });
            }
        });
        ui.weak("A click asks for it, a right click forbids it, and a second click clears the cell. Shift adds to what the cell asks.");
    }

    fn brush_box(&mut self, ui: &mut Ui, groups: &[TileGroup], swatches: &Swatches<'_>) {
        let legend = &swatches.art_set.legend;
        let tests = [
            TileTest::Ground,
            TileTest::Walkable,
            TileTest::Open,
            TileTest::Anything,
        ]
        .into_iter()
        .chain(
            groups
                .iter()
                .map(|group| TileTest::Group(group.name.clone())),
        )
        .chain(
            legend
                .ids()
                .map(|id| TileTest::Tile(Ref::to(legend.name(id)))),
        );
        let tests: Vec<TileTest> = tests.collect();
        let item = |test: &TileTest| match test {
            TileTest::Tile(tile) => Item::asset(&swatches.art_set.library, Kind::Tile, tile.name()),
            _ => Item::plain(&title(test), ""),
        };
        let items = || tests.iter().map(item).collect();
        if let Some(index) = picker(
            ui,
            "What the pattern asks for",
            &item(&self.brush),
            120.0,
            items,
        ) {
            self.brush = tests[index].clone();
        }
    }

    fn cell(
        &self,
        ui: &mut Ui,
        pattern: &mut Vec<Condition>,
        at: Pos,
        swatches: &mut Swatches<'_>,
    ) {
        let (button, area) =
            square_button(ui, &format!("Pattern {at}"), 31.0, at == Pos::default());
        let here: Vec<Condition> = pattern
            .iter()
            .filter(|condition| condition.offset() == at)
            .cloned()
            .collect();
        if let Some(condition) = here.first() {
            paint_condition(ui, condition, area, swatches);
        }
        if button.clicked() || button.secondary_clicked() {
            let new = Condition {
                x: at.x,
                y: at.y,
                is: self.brush.clone(),
                not: button.secondary_clicked(),
            };
            let adds = ui.input(|input| input.modifiers.shift);
            pattern.retain(|condition| condition.offset() != at || (adds && *condition != new));
            if !here.contains(&new) {
                pattern.push(new);
            }
        }
        if !here.is_empty() {
            let lines: Vec<String> = here
                .iter()
                .map(|condition| {
                    format!(
                        "{}{}",
                        if condition.not { "Not: " } else { "" },
                        title(&condition.is)
                    )
                })
                .collect();
            button.on_hover_text(lines.join("\n"));
        }
    }
}

fn title(test: &TileTest) -> String {
    match test {
        TileTest::Tile(tile) => tile.name().to_owned(),
        TileTest::Group(name) => format!("{name} (group)"),
        _ => test.variant().label.to_owned(),
    }
}

/// A tile's swatch, or else a short word. What is forbidden is struck through.
fn paint_condition(ui: &Ui, condition: &Condition, area: egui::Rect, swatches: &mut Swatches<'_>) {
    let word: String = match &condition.is {
        TileTest::Tile(tile) => tile.name(),
        TileTest::Group(name) => name,
        TileTest::Anything => "any",
        TileTest::Ground => "grnd",
        TileTest::Walkable => "walk",
        TileTest::Open => "open",
    }
    .chars()
    .take(5)
    .collect();
    let mut label_area = area;
    if let TileTest::Tile(tile) = &condition.is
        && let Ok(tile) = swatches.art_set.legend.id(tile)
    {
        swatches
            .image(ui, Swatch::Tile(tile), area.width())
            .paint_at(ui, area);
        label_area.set_top(area.bottom() - 10.0);
    }
    let painter = ui.painter();
    painter.rect_filled(label_area, 0.0, theme::PLATE);
    painter.text(
        label_area.center(),
        Align2::CENTER_CENTER,
        word,
        FontId::proportional(9.0),
        theme::POINTER,
    );
    if condition.not {
        painter.line_segment(
            [area.left_bottom(), area.right_top()],
            Stroke::new(2.5, theme::FAULT),
        );
    }
}
