//! Lifting, moving, turning and clearing the selected cells, across all three layers.

use super::ink::Surface;
use super::{Change, Clip, Painter};
use crate::content::{Layer, LayerId, Prefab};
use crate::error::{Result, fail};
use crate::grid::{BitGrid, Pos, Rect, Transform};

/// Some cells, with the rest of every machine that they touch.
pub(super) fn with_whole_machines(prefab: &Prefab, mut cells: BitGrid) -> BitGrid {
    for (_, machine) in prefab.machines.patches() {
        if machine.iter().any(|&cell| cells.get(cell)) {
            machine.into_iter().for_each(|cell| cells.set(cell, true));
        }
    }
    cells
}

impl Painter {
    /// The selected cells, unless they were chosen on a prefab of another size.
    pub fn selection(&self, prefab: &Prefab) -> Option<&BitGrid> {
        self.selection
            .as_ref()
            .filter(|selection| selection.size() == prefab.size())
    }

    pub fn select(&mut self, cells: Option<BitGrid>) {
        self.selection = cells.filter(|cells| !cells.is_empty());
    }

    /// The selection on the layers that are shown.
    pub fn copy(&self, prefab: &Prefab) -> Option<Clip> {
        Clip::cut_from(
            prefab,
            self.selection(prefab)?,
            self.layers_where(|layer| layer.shown),
        )
    }

    /// The prefab with the selection erased on every layer that can be painted.
    pub fn cleared(&self, prefab: &Prefab) -> Prefab {
        let mut surface = self.surface(prefab);
        for pos in self.selection(prefab).into_iter().flat_map(BitGrid::iter) {
            LayerId::ALL
                .into_iter()
                .for_each(|layer| surface.erase(layer, pos));
        }
        surface.prefab
    }

    /// Lifts the selection, turns it about its middle, and sets it down `by` cells away, stopping at
    /// the prefab's edge so that nothing falls off.
    pub(super) fn rearranged(
        &self,
        prefab: &Prefab,
        transform: Transform,
        by: Pos,
    ) -> Result<(Prefab, BitGrid)> {
        let (Some(selection), size) = (self.selection(prefab), prefab.size()) else {
            fail!("nothing is selected")
        };
        let (Some(bounds), Some(clip)) = (
            Rect::bounding(selection.iter()),
            Clip::cut_from(prefab, selection, self.paintable()),
        ) else {
            fail!("nothing is selected")
        };
        let (old, new) = (bounds.size(), transform.size(bounds.size()));
        if new.width > size.width || new.height > size.height {
            fail!("turned, the selection would be {new}, which does not fit in {size}");
        }
        // Rounding towards zero makes two quarter turns undo one another's drift.
        let wanted =
            bounds.min + by + Pos::new((old.width - new.width) / 2, (old.height - new.height) / 2);
        let corner = Pos::new(
            wanted.x.clamp(0, size.width - new.width),
            wanted.y.clamp(0, size.height - new.height),
        );
        let moved = |pos: Pos| transform.apply(pos - bounds.min, old) + corner;
        let mut surface = Surface {
            prefab: self.cleared(prefab),
            layers: self.paintable(),
            selection: None,
        };
        surface.press(&clip.transformed(transform), corner);
        if self.paintable()[LayerId::Terrain] {
            let marked = surface
                .prefab
                .allow
                .iter_mut()
                .filter_map(|exception| exception.at.as_mut());
            marked
                .filter(|at| selection.get(**at))
                .for_each(|at| *at = moved(*at));
        }
        Ok((
            surface.prefab,
            BitGrid::of(size, selection.iter().map(moved)),
        ))
    }

    /// Moves or turns the selection, which follows.
    pub fn rearrange(&mut self, prefab: &Prefab, transform: Transform, by: Pos) -> Result<Change> {
        let (prefab, selection) = self.rearranged(prefab, transform, by)?;
        self.selection = Some(selection);
        let label = if transform == Transform::default() {
            "Move"
        } else if transform.mirrored {
            "Flip"
        } else {
            "Rotate"
        };
        Ok(Change { label, prefab })
    }

    /// The cells that differ between two states of a prefab of one size.
    pub fn difference(before: &Prefab, after: &Prefab) -> Vec<Pos> {
        let mut cells: Vec<Pos> = LayerId::ALL
            .into_iter()
            .flat_map(|layer| Layer::differences(&before[layer], &after[layer]))
            .collect();
        cells.sort();
        cells.dedup();
        cells
    }
}
