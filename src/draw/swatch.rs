//! Tiles and icons as they look on their own, for palettes, legends and tile sheets.

use std::sync::Arc;

use super::art::Art;
use super::art_set::ArtSet;
use super::atlas::{draw_stack, resized};
use super::icon::Icon;
use super::scene::Scene;
use crate::content::Rgb;
use crate::grid::{Grid, Pos, Size};
use crate::level::TileId;

/// The cell of a small map that a swatch shows.
const MIDDLE: Pos = Pos::new(1, 1);

/// A lone tile does not show if a mass of it differs from floor by so many times as much.
const FAINT: u64 = 4;

/// How many pictures a contact sheet has in a row.
pub const SHEET_COLUMNS: i32 = 16;

impl ArtSet {
    /// A tile as it looks standing alone on floor or, if its rules do not show it so, among its own kind.
    pub fn swatch(&self, tile: TileId) -> Grid<Rgb> {
        let alone = self.draw_among(tile, TileId::FLOOR, None);
        if self.is_tiled() && self.tiling.names(tile) {
            let floor = self.draw_among(TileId::FLOOR, TileId::FLOOR, None);
            let inside = self.draw_among(tile, tile, None);
            if difference(&alone, &floor) * FAINT < difference(&inside, &floor) {
                return inside;
            }
        }
        alone
    }

    /// An icon on floor.
    pub fn icon_swatch(&self, icon: &Icon) -> Grid<Rgb> {
        self.draw_among(TileId::FLOOR, TileId::FLOOR, Some(icon))
    }

    /// A tile as one colour.
    #[cfg(feature = "authoring")]
    pub(super) fn dot(&self, tile: TileId) -> Rgb {
        let art = self.tile(tile);
        *art.dot.get_or_init(|| {
            if art.look(false) != super::art_set::Look::Baked {
                resized(&self.draw_among(tile, tile, None), 1)[Pos::default()]
            } else if art.solid {
                // Rock is dark in the art except where it meets floor, and that is what reads as a map.
                art.colour.mix(self.backdrop, 78)
            } else if tile == TileId::FLOOR {
                art.colour.mix(Rgb::hex(0xffffff), 14)
            } else {
                art.colour
            }
        })
    }

    /// One cell of a tile, with another all round it.
    fn draw_among(&self, tile: TileId, around: TileId, icon: Option<&Icon>) -> Grid<Rgb> {
        let mut terrain = Grid::new(Size::new(3, 3), around);
        terrain[MIDDLE] = tile;
        let mut scene = Scene::new(Arc::new(self.clone()), Arc::new(terrain));
        // So that it shows a sprite's first frame.
        scene.origin = MIDDLE * -1;
        if let Some(icon) = icon {
            scene.add_part(MIDDLE, icon.clone());
        }
        let mut art = Art::new(Arc::new(scene));
        let stack = art.stack_at(MIDDLE);
        draw_stack(&art, stack.index())
    }
}

/// How unlike two pictures of one size are.
fn difference(one: &Grid<Rgb>, other: &Grid<Rgb>) -> u64 {
    let pairs = one.rows().flatten().zip(other.rows().flatten());
    pairs
        .flat_map(|(one, other)| one.0.into_iter().zip(other.0))
        .map(|(one, other)| u64::from(one.abs_diff(other)))
        .sum()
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
