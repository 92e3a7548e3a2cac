//! A region's own kept cells as one prefab the size of its map, which the painter can work on.

use super::{cropped, emptied};
use crate::content::{Exception, Kept, Layer, Layers, Library, Prefab, Region, Role, Waiver};
use crate::edit::Clip;
use crate::edit::surface::Surface;
use crate::error::Result;
use crate::generate::{Blueprint, level_to_prefab, without_additions};
use crate::grid::{Areas, BitGrid, Pos, Rect, Size};
use crate::level::Level;

/// The index of the piece that painting goes to.
fn painted_piece(region: &Region) -> Option<usize> {
    region
        .kept
        .iter()
        .rposition(|piece| piece.cells.is_some() && piece.at.x >= 0 && piece.at.y >= 0)
}

/// It is blank where the map is generated. It is larger than the map only if what is kept sticks out.
pub fn kept_layer(region: &Region) -> Prefab {
    let piece = painted_piece(region).map(|index| &region.kept[index]);
    let Some(Kept {
        at,
        cells: Some(cells),
        ..
    }) = piece
    else {
        return Prefab::with_terrain(Role::Stamp, Layer::filled(region.size(), Layer::BLANK));
    };
    let (own, limit) = (cells.size(), crate::limits::PREFAB_SIDE);
    let size = Size::new(
        region.width.max((at.x + own.width).min(limit + own.width)),
        region
            .height
            .max((at.y + own.height).min(limit + own.height)),
    );
    Prefab {
        role: Role::Stamp,
        ..cropped(cells, Rect::at(*at * -1, size))
    }
}

/// Stores an edited [`kept_layer`]. A cell whose terrain was erased is released with all on it,
/// and one that was given a thing keeps the terrain of `ground` under it.
pub fn store_layer(region: &mut Region, edited: &Prefab, ground: &Layer) {
    let before = kept_layer(region);
    let erased = before
        .terrain
        .marks()
        .map(|(cell, _)| cell)
        .filter(|&cell| edited.terrain.at(cell) == Layer::BLANK);
    let mut layer = emptied(edited, &BitGrid::of(edited.size(), erased));
    let marks: Vec<Pos> = layer
        .layers()
        .flat_map(|id| layer[id].marks())
        .map(|(cell, _)| cell)
        .collect();
    for &cell in &marks {
        if layer.terrain.at(cell) == Layer::BLANK {
            layer.terrain.set(cell, ground.at(cell));
        }
    }
    // A layer of decoration that has just been added is about to be painted on.
    let is_awaited = layer.decoration.len() > before.decoration.len();
    let bounds = Rect::bounding(marks).or(is_awaited.then(|| Size::new(1, 1).rect()));
    let piece = bounds.map(|bounds| Kept {
        prefab: None,
        at: bounds.min,
        cells: Some(cropped(&layer, bounds)),
    });
    if let Some(index) = painted_piece(region) {
        region.kept.remove(index);
    }
    region.kept.extend(piece);
}

/// The layer with some more cells, as they are on a map of a blueprint.
pub fn keep(
    layer: &Prefab,
    cells: &BitGrid,
    level: &Level,
    blueprint: &Blueprint,
) -> Result<Prefab> {
    let library = &blueprint.library;
    let whole = level_to_prefab(&without_additions(level, library), library);
    let is_new = |&cell: &Pos| layer.terrain.at(cell) == Layer::BLANK;
    let cells = whole.with_whole_machines(BitGrid::of(whole.size(), cells.iter().filter(is_new)));
    let every_layer = Layers::from_fn(|_| true);
    let mut surface = Surface {
        prefab: layer.clone(),
        paintable: every_layer,
        selection: None,
    };
    if let Some(bounds) = Rect::bounding(cells.iter())
        && let Some(clip) = Clip::copy_from(&emptied(&whole, &!&cells), &cells, every_layer)
    {
        surface.paste(&clip.fitted_to(layer), bounds.min);
    }
    // What was sealed when it was liked is meant to be.
    Ok(allow_vaults(
        &surface.prefab,
        &(&blueprint.cut_off_cells(level)? & &cells),
    ))
}

/// The layer without some cells.
pub fn release(layer: &Prefab, cells: &BitGrid) -> Prefab {
    emptied(layer, cells)
}

/// The layer with leave for some of its floor to be cut off.
pub fn allow_vaults(layer: &Prefab, cells: &BitGrid) -> Prefab {
    let mut layer = layer.clone();
    for pocket in Areas::of(cells).lists() {
        let middle = Rect::bounding(pocket.iter().copied())
            .map(Rect::centre)
            .unwrap_or_default();
        let at = pocket
            .into_iter()
            .min_by_key(|cell| cell.distance_squared(middle));
        layer.allow.push(Exception {
            rule: Waiver::Vault,
            at,
            ..Exception::default()
        });
    }
    layer
}

/// The cells of its map that any of a region's pieces keeps.
pub fn kept_cells(region: &Region, library: &Library) -> BitGrid {
    let cells = region.kept.iter().flat_map(|piece| {
        let named = piece
            .prefab
            .as_ref()
            .and_then(|name| library.get(name).ok());
        let prefab = piece.cells.as_ref().or(named.map(AsRef::as_ref));
        prefab
            .into_iter()
            .flat_map(|prefab| prefab.terrain.marks())
            .map(|(cell, _)| cell + piece.at)
    });
    BitGrid::of(region.size(), cells)
}
