//! What the painter paints with, and how each kind of ink goes on.

use super::Clip;
use crate::content::field::choice;
use crate::content::{Layer, LayerId, Layers, Prefab, Role, WALL_GLYPH};
use crate::grid::{BitGrid, Pos, Rect, Size, Transform};

#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    Tile(char),
    /// Always placed whole.
    Machine(char, Size),
    Script(char),
    Stamp(Clip),
}

impl Ink {
    /// The layer that it paints. A stamp paints all of them.
    pub fn layer(&self) -> Option<LayerId> {
        match self {
            Self::Tile(_) => Some(LayerId::Terrain),
            Self::Machine(..) => Some(LayerId::Machines),
            Self::Script(_) => Some(LayerId::Script),
            Self::Stamp(_) => None,
        }
    }
}

choice! {
    #[derive(Copy, Eq)]
    pub enum Mirror {
        /// Paints only where you paint.
        Off = "No mirror",
        /// Repeats each stroke from left to right.
        Across = "Mirror left-right",
        /// Repeats each stroke from top to bottom.
        Down = "Mirror top-bottom",
        /// Repeats each stroke in all four corners.
        Both = "Mirror four ways",
        /// Repeats each stroke across the diagonal through the hub, in a square prefab.
        Diagonal = "Mirror diagonally",
    }
}

impl Mirror {
    /// Every copy of a stroke, the stroke itself first.
    pub fn copies(self, size: Size) -> Vec<Transform> {
        let mut copies = vec![Transform::default()];
        copies.extend(match self {
            Self::Across => &[Transform::FLIP_ACROSS][..],
            Self::Down => &[Transform::FLIP_DOWN],
            Self::Both => &[
                Transform::FLIP_ACROSS,
                Transform::FLIP_DOWN,
                Transform {
                    mirrored: false,
                    turns: 2,
                },
            ],
            Self::Diagonal if size.width == size.height => &[Transform {
                mirrored: true,
                turns: 0,
            }],
            Self::Diagonal | Self::Off => &[],
        });
        copies
    }
}

/// A prefab that is being painted on, and where paint may go.
pub struct Surface<'a> {
    pub prefab: Prefab,
    pub layers: Layers<bool>,
    pub selection: Option<&'a BitGrid>,
}

impl Surface<'_> {
    fn allows(&self, layer: LayerId, pos: Pos) -> bool {
        self.layers[layer]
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
        match layer {
            LayerId::Terrain if matches!(self.prefab.role, Role::Quarter | Role::Level) => {
                self.set(layer, pos, WALL_GLYPH)
            }
            LayerId::Machines
                if self.allows(layer, pos) && self.prefab.machines.at(pos) != Layer::BLANK =>
            {
                self.prefab
                    .machines
                    .patch_at(pos)
                    .into_iter()
                    .for_each(|cell| self.prefab.machines.set(cell, Layer::BLANK));
            }
            _ => self.set(layer, pos, Layer::BLANK),
        }
    }

    /// Paints some cells, and their copies under each transform. A piece hangs from its middle.
    pub fn paint(&mut self, ink: &Ink, cells: &[Pos], copies: &[Transform]) {
        let size = self.prefab.size();
        // What this stroke has covered, so that pieces along it do not overlap.
        let mut covered = BitGrid::new(size);
        for &copy in copies {
            let placed = |pos: Pos, piece: Size| {
                let area = Rect::at(
                    pos - Pos::new((piece.width - 1) / 2, (piece.height - 1) / 2),
                    piece,
                );
                Rect::spanning(copy.apply(area.min, size), copy.apply(area.max, size))
            };
            match ink {
                Ink::Tile(glyph) | Ink::Script(glyph) => {
                    let layer = ink.layer().unwrap_or_default();
                    cells
                        .iter()
                        .for_each(|&pos| self.set(layer, copy.apply(pos, size), *glyph));
                }
                Ink::Machine(glyph, piece) => cells
                    .iter()
                    .for_each(|&pos| self.install(*glyph, placed(pos, *piece), &mut covered)),
                Ink::Stamp(clip) => {
                    let turned = clip.fitted_to(&self.prefab).transformed(copy);
                    for area in cells.iter().map(|&pos| placed(pos, clip.size())) {
                        if !area.rim().any(|pos| covered.get(pos)) {
                            area.cells().for_each(|pos| covered.set(pos, true));
                            self.press(&turned, area.min);
                        }
                    }
                }
            }
        }
    }

    /// Places a machine if all of it fits, in place of any that it overlaps.
    fn install(&mut self, glyph: char, area: Rect, covered: &mut BitGrid) {
        if !area
            .cells()
            .all(|pos| self.allows(LayerId::Machines, pos) && !covered.get(pos))
        {
            return;
        }
        let before = self.prefab.machines.clone();
        let is_piece = area.size().area() > 1;
        for pos in area
            .cells()
            .filter(|&pos| is_piece || before.at(pos) != glyph)
        {
            self.erase(LayerId::Machines, pos);
        }
        // Touching cells of one kind are one machine, so two pieces may not touch.
        if is_piece
            && area
                .rim()
                .flat_map(Pos::sides)
                .any(|side| self.prefab.machines.at(side) == glyph)
        {
            self.prefab.machines = before;
            return;
        }
        for pos in area.cells() {
            self.prefab.machines.set(pos, glyph);
            covered.set(pos, true);
        }
    }

    /// Lays a clip with its top left corner at a cell. Where it has terrain, it clears what was there.
    pub fn press(&mut self, clip: &Clip, corner: Pos) {
        let piece = clip.prefab();
        for (cell, glyph) in piece.terrain.marks() {
            self.set(LayerId::Terrain, cell + corner, glyph);
            self.erase(LayerId::Machines, cell + corner);
            self.erase(LayerId::Script, cell + corner);
        }
        for (glyph, cells) in piece.machines.patches() {
            if cells
                .iter()
                .all(|&cell| self.allows(LayerId::Machines, cell + corner))
            {
                cells
                    .iter()
                    .for_each(|&cell| self.erase(LayerId::Machines, cell + corner));
                cells
                    .iter()
                    .for_each(|&cell| self.prefab.machines.set(cell + corner, glyph));
            }
        }
        for (cell, letter) in piece.script.marks() {
            self.set(LayerId::Script, cell + corner, letter);
            if let Some(reference) = piece
                .refs
                .get(&letter)
                .filter(|_| self.allows(LayerId::Script, cell + corner))
            {
                self.prefab
                    .refs
                    .entry(letter)
                    .or_insert_with(|| reference.clone());
            }
        }
    }
}
