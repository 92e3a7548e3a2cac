//! Lifting, moving, turning and clearing the selected cells, across all layers.

use super::{Change, Painter};
use crate::content::{Layer, LayerId, Prefab};
use crate::edit::surface::Surface;
use crate::edit::{Clip, things};
use crate::error::{Result, fail};
use crate::grid::{BitGrid, Pos, Rect, Transform};

impl Painter {
    /// The selected cells, unless they were chosen on a prefab of another size.
    pub fn selection(&self, prefab: &Prefab) -> Option<&BitGrid> {
        self.selection
            .as_ref()
            .filter(|selection| selection.size() == prefab.size())
    }

    pub fn select(&mut self, cells: Option<BitGrid>) {
        self.selection = cells.filter(|cells| !cells.is_empty());
        self.select_thing(None);
    }

    /// The selection on the layers that are shown.
    pub fn copy(&self, prefab: &Prefab) -> Option<Clip> {
        Clip::copy_from(prefab, self.selection(prefab)?, self.shown_layers())
    }

    /// The prefab with the selection erased on every layer that can be painted.
    pub fn cleared(&self, prefab: &Prefab) -> Prefab {
        let mut surface = self.surface(prefab);
        if let Some(selection) = self.selection(prefab) {
            for pos in selection.iter() {
                for layer in prefab.layers() {
                    surface.erase(layer, pos);
                }
            }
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
        let Some(selection) = self.selection(prefab) else {
            fail!("nothing is selected")
        };
        let (Some(bounds), Some(clip)) = (
            Rect::bounding(selection.iter()),
            Clip::copy_from(prefab, selection, self.paintable()),
        ) else {
            fail!("nothing is selected")
        };
        let size = prefab.size();
        let old = bounds.size();
        let new = transform.size(old);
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
            paintable: self.paintable(),
            selection: None,
        };
        let turned = clip.transformed(transform);
        surface.paste(&turned, corner);
        // A one-way door that has turned is no longer what the others of its letter are.
        for (letter, mut cells) in turned.prefab().script.cells_by_mark() {
            if let Some(heading) = turned
                .prefab()
                .refs
                .get(&letter)
                .and_then(|reference| reference.one_way)
                && prefab.refs[&letter].one_way != Some(heading)
            {
                cells.iter_mut().for_each(|cell| *cell = *cell + corner);
                things::edit(&mut surface.prefab, &cells, |door| {
                    door.one_way = Some(heading)
                });
            }
        }
        if self.paintable()[LayerId::Terrain] {
            for exception in surface.prefab.allow.iter_mut() {
                if let Some(at) = &mut exception.at
                    && selection.get(*at)
                {
                    *at = moved(*at);
                }
            }
        }
        let moved_selection = BitGrid::of(size, selection.iter().map(moved));
        Ok((surface.prefab, moved_selection))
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
        let mut cells: Vec<Pos> = before
            .layers()
            .flat_map(|layer| Layer::differences(&before[layer], &after[layer]))
            .collect();
        for added in after.decoration.iter().skip(before.decoration.len()) {
            cells.extend(added.cells.marks().map(|(pos, _)| pos));
        }
        cells.sort();
        cells.dedup();
        cells
    }
}
