//! Tiles and icons as they look on their own, for palettes, legends and tile sheets.

use super::appearance::{CellAppearance, Edges, TerrainAppearance};
use super::art_set::ArtSet;
use super::atlas::{draw_stack, resized};
use super::choose::Chooser;
use super::icon::Icon;
use crate::content::{Fit, Rgb};
use crate::grid::{Grid, Pos, Size};
use crate::level::TileId;

/// How many pictures a contact sheet has in a row.
pub const SHEET_COLUMNS: i32 = 16;

impl ArtSet {
    /// A tile as it looks standing alone on floor.
    pub fn swatch(&self, tile: TileId) -> Grid<Rgb> {
        let art = self.tile(tile);
        let edges = if art.solid || art.fit == Fit::Pool {
            Edges::SIDES
        } else {
            Edges::NONE
        };
        self.draw_alone(
            TerrainAppearance {
                tile,
                edges,
                ..TerrainAppearance::default()
            },
            &[],
        )
    }

    /// An icon on floor.
    pub fn icon_swatch(&self, icon: &Icon) -> Grid<Rgb> {
        let floor = TerrainAppearance {
            tile: TileId::FLOOR,
            ..TerrainAppearance::default()
        };
        self.draw_alone(floor, std::slice::from_ref(icon))
    }

    fn draw_alone(&self, terrain: TerrainAppearance, icons: &[Icon]) -> Grid<Rgb> {
        let mut chooser = Chooser::new(self);
        let id = chooser.choose(
            self,
            CellAppearance {
                terrain,
                ..CellAppearance::default()
            },
            icons,
        );
        draw_stack(&chooser.stacks()[id.index()], &chooser, self)
    }
}

/// Pictures side by side in rows of [`SHEET_COLUMNS`], each at a side of so many pixels.
pub fn contact_sheet(pictures: &[&Grid<Rgb>], side: i32, backdrop: Rgb) -> Grid<Rgb> {
    let rows = pictures.len().div_ceil(SHEET_COLUMNS as usize) as i32;
    let mut sheet = Grid::new(Size::new(SHEET_COLUMNS * side, rows * side), backdrop);
    for (index, picture) in (0..).zip(pictures) {
        let corner = Pos::new(index % SHEET_COLUMNS, index / SHEET_COLUMNS) * side;
        sheet.paste(&resized(picture, side), corner);
    }
    sheet
}

/// A tile sheet of everything in a project, for a designer to paint over, and what each picture shows.
#[cfg(feature = "gui")]
pub fn sheet_template(art_set: &ArtSet, side: i32) -> (Grid<Rgb>, Vec<String>) {
    use crate::content::Kind;
    use crate::level::ObjectKind;

    let mut pictures = Vec::new();
    let mut names = Vec::new();
    for tile in art_set.legend.ids() {
        pictures.push(art_set.swatch(tile));
        names.push(art_set.legend.name(tile).to_owned());
    }
    let kinds = [
        (Kind::Machine, ObjectKind::Machine),
        (Kind::Species, ObjectKind::Creature),
        (Kind::Feature, ObjectKind::Treasure),
    ];
    for (asset_kind, object_kind) in kinds {
        for name in art_set.library.names(asset_kind) {
            pictures.push(art_set.icon_swatch(&Icon::of(&art_set.library, object_kind, name)));
            names.push(name.to_owned());
        }
    }
    let pictures: Vec<&Grid<Rgb>> = pictures.iter().collect();
    (contact_sheet(&pictures, side, art_set.backdrop), names)
}
