//! Steering a generator by hand: keeping cells, pinning rooms, and making a sketch of what is liked.

mod kept;
mod pin;
mod sketch;

pub use kept::{allow_vaults, keep, kept_cells, kept_layer, release, store_layer};
pub use pin::pin_of;
pub use sketch::{region_like, sketch_of};

use super::things;
use crate::content::{Layer, Prefab};
use crate::grid::{BitGrid, Pos, Rect};

/// A prefab with nothing on some cells, nor on the rest of any machine that they touch.
fn emptied(prefab: &Prefab, cells: &BitGrid) -> Prefab {
    let mut after = prefab.clone();
    for cell in cells.iter() {
        for layer in prefab.layers() {
            after[layer].set(cell, Layer::BLANK);
        }
    }
    for cell in prefab.with_whole_machines(cells.clone()).iter() {
        after.machines.set(cell, Layer::BLANK);
    }
    after
        .decoration
        .iter_mut()
        .for_each(|layer| layer.drop_unused());
    after
        .allow
        .retain(|exception| exception.at.is_none_or(|at| !cells.get(at)));
    things::tidy(prefab, &mut after, None);
    after
}

/// The part of a prefab in an area. Where that reaches past its edge, it is blank.
fn cropped(prefab: &Prefab, area: Rect) -> Prefab {
    let offset: Pos = area.min * -1;
    Prefab {
        terrain: prefab.terrain.reframed(area.size(), offset, Layer::BLANK),
        ..prefab.reframed(area.size(), offset)
    }
}
