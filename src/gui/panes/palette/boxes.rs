//! The buttons under the sheet, which say what a box of pictures is and which tile it draws.

use egui::{Button, ScrollArea, Ui};

use crate::content::{JoinLayout, Kind, Palette, PictureSheet, Ref, Sheet, WALL};
use crate::draw::RuleId;
use crate::edit::{Boxed, Dressing, dress};
use crate::grid::Rect;
use crate::gui::context::PaneContext;
use crate::gui::picker::asset_box;

/// The room that the bar takes, whatever it shows.
pub const HEIGHT: f32 = 82.0;

pub struct BoxBar {
    /// The name of the tile to draw.
    tile: String,
}

impl Default for BoxBar {
    fn default() -> Self {
        Self {
            tile: WALL.to_owned(),
        }
    }
}

/// What the button under the pointer would do.
pub struct Offer {
    pub label: String,
    pub palette: Palette,
    pub rule: RuleId,
    /// The cells of the sheet that it reads.
    pub cells: Rect,
    /// The button has been clicked.
    pub is_taken: bool,
}

impl BoxBar {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &PaneContext<'_>,
        palette: &Palette,
        name: &Ref<Sheet>,
        cells: Option<Rect>,
    ) -> Option<Offer> {
        let library = cx.library();
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            ui.label("Draw");
            asset_box(
                ui,
                "Tile to draw",
                &mut self.tile,
                (library, Kind::Tile),
                library.names(Kind::Tile),
                120.0,
            );
            match cells {
                Some(cells) => ui.label(format!("with the {} box, as:", cells.size())),
                None => ui.label("with…"),
            };
        });
        let Some(cells) = cells else {
            ui.weak("Drag a box over the sheet: round a set of pictures that join up, or over a few that vary.");
            return None;
        };
        let sheet = PictureSheet::load(name, library).ok()?;
        let mut pointed = None;
        ScrollArea::vertical()
            .min_scrolled_height(0.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
                    for (dressing, read) in dressings(cells, &sheet) {
                        let (title, help) = wording(dressing);
                        let fits_box = matches!(dressing, Dressing::Layout(_)) && read == cells;
                        let button = ui
                            .add(Button::new(title).selected(fits_box))
                            .on_hover_text(help);
                        if button.clicked() || (button.hovered() && pointed.is_none()) {
                            pointed = Some((dressing, read, button.clicked()));
                        }
                    }
                });
            });
        let (dressing, cells, is_taken) = pointed?;
        let mut palette = palette.clone();
        let rule = dress(
            &mut palette,
            &self.tile,
            dressing,
            &Boxed {
                name,
                sheet: &sheet,
                cells,
            },
            library,
        );
        Some(Offer {
            label: format!("Draw {}", self.tile),
            palette,
            rule,
            cells,
            is_taken,
        })
    }
}

/// What a box can be taken as, each with the cells that it would read. Layouts of its very size
/// come first, and those that would run off the sheet are left out.
fn dressings(cells: Rect, sheet: &PictureSheet) -> Vec<(Dressing, Rect)> {
    let layouts = JoinLayout::ALL
        .iter()
        .map(|layout| (Dressing::Layout(layout), Rect::at(cells.min, layout.size())));
    let (mut all, others): (Vec<_>, Vec<_>) = layouts
        .filter(|(_, read)| sheet.grid.cells.contains(read.max))
        .partition(|&(_, read)| read == cells);
    if cells.cells().any(|cell| !sheet.is_blank(cell)) {
        all.extend([Dressing::Variants, Dressing::Scattered].map(|dressing| (dressing, cells)));
        if cells.size().area() > 1 {
            all.push((Dressing::Whole, cells));
        }
    }
    all.extend(others);
    all
}

/// A button's title and its help.
fn wording(dressing: Dressing) -> (&'static str, String) {
    match dressing {
        Dressing::Layout(layout) => (
            layout.name,
            format!(
                "Pictures that join up: {} of them, from the box's top left corner",
                layout.size()
            ),
        ),
        Dressing::Variants => (
            "Plain pictures",
            "Each cell shows one of the pictures in the box".to_owned(),
        ),
        Dressing::Whole => (
            "One large picture",
            "The box is one picture, which stands on the cell".to_owned(),
        ),
        Dressing::Scattered => (
            "Scattered details",
            "A few cells show one of them, over their own picture".to_owned(),
        ),
    }
}
