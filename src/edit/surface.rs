//! How each kind of ink goes on to a prefab, and comes off it.

use super::pointing::lay_door;
use super::{Clip, Ink, Thing, things};
use crate::content::{
    Heading, Layer, LayerId, Layers, Placement, Prefab, Reference, Role, WALL_GLYPH,
};
use crate::grid::{BitGrid, Pos, Rect, Size, Transform};

/// A prefab that is being painted on, and where paint may go.
pub struct Surface<'a> {
    pub prefab: Prefab,
    pub paintable: Layers<bool>,
    pub selection: Option<&'a BitGrid>,
}

impl Surface<'_> {
    fn allows(&self, layer: LayerId, pos: Pos) -> bool {
        self.paintable[layer]
            && self.prefab[layer].get(pos).is_some()
            && self.selection.is_none_or(|selection| selection.get(pos))
    }

    fn set(&mut self, layer: LayerId, pos: Pos, glyph: char) {
        if self.allows(layer, pos) {
            self.prefab[layer].set(pos, glyph);
        }
    }

    /// Empties a cell of one layer. Terrain becomes wall, or in a Room nothing. A machine goes whole.
    pub fn erase(&mut self, layer: LayerId, pos: Pos) {
        if !self.allows(layer, pos) {
            return;
        }
        match layer {
            LayerId::Terrain if matches!(self.prefab.role, Role::Quarter | Role::Level) => {
                self.prefab.terrain.set(pos, WALL_GLYPH);
            }
            LayerId::Machines if self.prefab.machines.at(pos) != Layer::BLANK => {
                for cell in self.prefab.machines.patch_at(pos) {
                    self.prefab.machines.set(cell, Layer::BLANK);
                }
            }
            _ => self.prefab[layer].set(pos, Layer::BLANK),
        }
    }

    /// Paints some cells, and their copies under each transform. A piece hangs from its middle.
    pub fn paint(&mut self, ink: &Ink, cells: &[Pos], copies: &[Transform]) {
        let size = self.prefab.size();
        // What this stroke has covered, so that pieces along it do not overlap.
        let mut covered = BitGrid::new(size);
        for &copy in copies {
            let area_of = |pos: Pos, piece: Size| {
                let middle = Pos::new((piece.width - 1) / 2, (piece.height - 1) / 2);
                let area = Rect::at(pos - middle, piece);
                Rect::spanning(copy.apply(area.min, size), copy.apply(area.max, size))
            };
            match ink {
                Ink::Tile(glyph) | Ink::Script(glyph) => {
                    let layer = ink.layer().unwrap_or_default();
                    for &pos in cells {
                        self.set(layer, copy.apply(pos, size), *glyph);
                    }
                }
                Ink::Thing(thing) => {
                    let cells = cells.iter().map(|&pos| copy.apply(pos, size));
                    self.place_things(thing, cells, copy);
                }
                Ink::Decal(index, decal) => {
                    let Some((layer, decal)) = self
                        .prefab
                        .decoration
                        .get_mut(usize::from(*index))
                        .zip(decal.as_ref())
                    else {
                        return;
                    };
                    let glyph = layer.glyph_for(&decal.transformed(copy));
                    for &pos in cells {
                        self.set(LayerId::Decoration(*index), copy.apply(pos, size), glyph);
                    }
                }
                Ink::Machine(glyph, piece) => {
                    for &pos in cells {
                        self.place_machine(*glyph, area_of(pos, *piece), &mut covered);
                    }
                }
                Ink::Stamp(clip) => {
                    let turned = clip.transformed(copy);
                    for &pos in cells {
                        self.place_stamp(&turned, area_of(pos, clip.size()), &mut covered);
                    }
                }
            }
        }
    }

    fn place_things(&mut self, thing: &Thing, cells: impl Iterator<Item = Pos>, copy: Transform) {
        // A map has one start, so placing it moves it.
        if thing.reference == Reference::placing(Placement::Start)
            && self.paintable[LayerId::Script]
            && copy == Transform::default()
            && let Some(start) = things::shared_letter(&mut self.prefab, &thing.reference)
        {
            self.prefab.script.replace(start, Layer::BLANK);
        }
        let mut letters: Vec<(Option<Heading>, Option<char>)> = Vec::new();
        for at in cells {
            if !self.allows(LayerId::Script, at) {
                continue;
            }
            let one_way = thing
                .reference
                .one_way
                .map(|heading| self.way_through(at, heading.transformed(copy)));
            let reference = Reference {
                one_way,
                ..thing.reference.clone()
            };
            if self.prefab.refs.contains_key(&self.prefab.script.at(at))
                && !things::has_thing(&self.prefab, at)
            {
                // The cell is marked for something, and stays so.
                things::edit(&mut self.prefab, &[at], |marked| {
                    let Reference {
                        notes,
                        triggers,
                        mist,
                        values,
                        ..
                    } = std::mem::take(marked);
                    // Its values are the tile's, which a barrier leaves as they are.
                    let values = if reference.places_nothing() {
                        values
                    } else {
                        reference.values.clone()
                    };
                    *marked = Reference {
                        notes,
                        triggers,
                        mist,
                        values,
                        ..reference
                    };
                });
            } else {
                if letters.iter().all(|&(known, _)| known != one_way) {
                    letters.push((one_way, things::shared_letter(&mut self.prefab, &reference)));
                }
                if let Some(&(_, Some(letter))) =
                    letters.iter().find(|&&(known, _)| known == one_way)
                {
                    self.prefab.script.set(at, letter);
                }
            }
            if self.allows(LayerId::Terrain, at) {
                lay_door(&mut self.prefab, at, &thing.doors);
            }
        }
    }

    /// A heading, turned if it would lead from wall to wall.
    fn way_through(&self, at: Pos, heading: Heading) -> Heading {
        let ends = [at + heading.offset(), at - heading.offset()];
        if ends
            .into_iter()
            .all(|end| self.prefab.terrain.at(end) == WALL_GLYPH)
        {
            heading.transformed(Transform::CLOCKWISE)
        } else {
            heading
        }
    }

    /// Places a machine if all of it fits, in place of any that it overlaps.
    fn place_machine(&mut self, glyph: char, area: Rect, covered: &mut BitGrid) {
        let fits = area
            .cells()
            .all(|pos| self.allows(LayerId::Machines, pos) && !covered.get(pos));
        if !fits {
            return;
        }
        let before = self.prefab.machines.clone();
        let is_piece = area.size().area() > 1;
        for pos in area.cells() {
            if is_piece || before.at(pos) != glyph {
                self.erase(LayerId::Machines, pos);
            }
        }
        // Touching cells of one kind are one machine, so two pieces may not touch.
        let mut neighbours = area.rim().flat_map(Pos::sides);
        if is_piece && neighbours.any(|pos| self.prefab.machines.at(pos) == glyph) {
            self.prefab.machines = before;
            return;
        }
        for pos in area.cells() {
            self.prefab.machines.set(pos, glyph);
            covered.set(pos, true);
        }
    }

    /// Places a stamp, unless it would overlap an earlier one of the same stroke.
    fn place_stamp(&mut self, clip: &Clip, area: Rect, covered: &mut BitGrid) {
        if area.rim().any(|pos| covered.get(pos)) {
            return;
        }
        for pos in area.cells() {
            covered.set(pos, true);
        }
        self.paste(&clip.fitted_to(&self.prefab), area.min);
    }

    /// Each layer goes on the one with its index, which is added if the prefab lacks it.
    fn paste_decoration(&mut self, piece: &Prefab, corner: Pos) {
        let size = self.prefab.size();
        for (index, layer) in (0..).zip(&piece.decoration) {
            if self.prefab.decoration.len() <= usize::from(index) {
                self.prefab.decoration.push(layer.emptied(size));
            }
            if self.paintable[LayerId::Decoration(index)] {
                let allows = |pos| {
                    size.contains(pos) && self.selection.is_none_or(|selection| selection.get(pos))
                };
                self.prefab.decoration[usize::from(index)].paste(layer, corner, allows);
            }
        }
    }

    /// Lays a clip with its top left corner at a cell. Where it has terrain, it clears what was there.
    pub fn paste(&mut self, clip: &Clip, corner: Pos) {
        let piece = clip.prefab();
        for (cell, glyph) in piece.terrain.marks() {
            self.set(LayerId::Terrain, cell + corner, glyph);
            for layer in self.prefab.layers().skip(1) {
                self.erase(layer, cell + corner);
            }
        }
        self.paste_decoration(piece, corner);
        for (glyph, cells) in piece.machines.patches() {
            let fits = cells
                .iter()
                .all(|&cell| self.allows(LayerId::Machines, cell + corner));
            if !fits {
                continue;
            }
            // All is erased first, since erasing takes a whole machine, and would take the new one.
            for &cell in &cells {
                self.erase(LayerId::Machines, cell + corner);
            }
            for &cell in &cells {
                self.prefab.machines.set(cell + corner, glyph);
            }
        }
        for (cell, letter) in piece.script.marks() {
            self.set(LayerId::Script, cell + corner, letter);
            if let Some(reference) = piece.refs.get(&letter)
                && self.allows(LayerId::Script, cell + corner)
            {
                self.prefab
                    .refs
                    .entry(letter)
                    .or_insert_with(|| reference.clone());
            }
        }
    }
}
