//! What every cell of a map shows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::appearance::{Edges, Light, TerrainAppearance};
use super::art_set::{ArtSet, Look, MapStyle, TileArt};
use super::decoration::ShownDecoration;
use super::icon::{Icon, Part};
use super::tiling::{Placement, Terrain};
use super::turning::runs_east_west;
#[cfg(feature = "authoring")]
use crate::content::Rgb;
use crate::content::{Fit, Machine};
use crate::grid::{BitGrid, Grid, Pos, Rect, Size};
use crate::level::{PlacedDecoration, TileId};

/// What an icon is the picture of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Start,
    Exit(Pos),
    /// The lock, the one-way door and the gate on a cell.
    Barrier(Pos),
    /// By its index in the level.
    Object(usize),
    /// A character of a prefab's script.
    Script(Pos),
}

/// A map, ready to have its art chosen.
#[derive(Clone, Debug)]
pub struct Scene {
    pub art_set: Arc<ArtSet>,
    pub(super) terrain: Arc<Grid<TileId>>,
    /// The doors and phase walls that stand open.
    pub(super) open: BTreeSet<Pos>,
    /// With none, everything is lit.
    pub(super) lights: Option<Grid<Light>>,
    /// The party has not seen the dark cells, so not even decoration shows there.
    pub(super) dark_is_unseen: bool,
    pub(super) decoration: Vec<ShownDecoration>,
    /// Where it lies on its map, if it is only a part of one. Random choices go by that.
    pub origin: Pos,
    /// Bottom first.
    icons: BTreeMap<Pos, Vec<Icon>>,
    has_icon: BitGrid,
    /// For each of the icons that have one, its owner, and a row by which those further south are in front.
    owners: BTreeMap<Pos, Vec<(Owner, i32)>>,
    /// That of the icons which are being added.
    adding: Option<(Owner, i32)>,
}

impl Scene {
    /// Terrain with nothing on it.
    pub fn new(art_set: Arc<ArtSet>, terrain: Arc<Grid<TileId>>) -> Self {
        Self {
            art_set,
            open: BTreeSet::new(),
            lights: None,
            dark_is_unseen: false,
            decoration: Vec::new(),
            origin: Pos::default(),
            icons: BTreeMap::new(),
            owners: BTreeMap::new(),
            adding: None,
            has_icon: BitGrid::new(terrain.size()),
            terrain,
        }
    }

    pub(super) fn decorate(&mut self, placed: &PlacedDecoration, light: Light) {
        if self.art_set.style == MapStyle::Tiles && light != Light::Dark {
            let opacity = if light == Light::Lit { 100 } else { 40 };
            self.decoration.push(ShownDecoration::new(
                placed,
                &self.art_set.own,
                &self.art_set.palette,
                opacity,
            ));
        }
    }

    pub(super) fn add_owned(&mut self, owner: Owner, cells: &[Pos], icon: &Icon) {
        let top = cells.iter().map(|cell| cell.y).min();
        self.adding = top.map(|top| (owner, top));
        self.add_piece(cells, icon);
        self.adding = None;
    }

    /// Each cell that has icons, with their owners from the bottom up.
    pub(super) fn owners(
        &self,
    ) -> impl Iterator<Item = (Pos, impl DoubleEndedIterator<Item = (Owner, i32)>)> {
        self.owners
            .iter()
            .map(|(&at, owners)| (at, owners.iter().copied()))
    }

    pub fn add(&mut self, pos: Pos, icon: Icon) {
        self.add_whole(&[pos], Rect::spanning(pos, pos), &icon);
    }

    /// Stretches one icon over several cells. A machine of one cell is repeated instead.
    pub fn add_piece(&mut self, cells: &[Pos], icon: &Icon) {
        let machine = self.art_set.library.find::<Machine>(&icon.name);
        if machine.is_some_and(|machine| machine.width * machine.height == 1) {
            for &cell in cells {
                self.add(cell, icon.clone());
            }
        } else if let Some(bounds) = Rect::bounding(cells.iter().copied()) {
            self.add_whole(cells, bounds, icon);
        }
    }

    fn add_whole(&mut self, cells: &[Pos], bounds: Rect, icon: &Icon) {
        let overhang = self.art_set.overhang(icon, bounds);
        let area = overhang.unwrap_or(bounds);
        let part = |cell: Pos| Part {
            cell: cell - area.min,
            of: area.size(),
            is_stretched: overhang.is_none(),
        };
        for &cell in cells {
            self.add_part(
                cell,
                Icon {
                    part: part(cell),
                    ..icon.clone()
                },
            );
        }
        for cell in overhang
            .into_iter()
            .flat_map(Rect::cells)
            .filter(|&cell| !bounds.contains(cell))
        {
            self.add_part(
                cell,
                Icon {
                    part: part(cell),
                    ..icon.unbadged()
                },
            );
        }
    }

    pub(super) fn add_part(&mut self, pos: Pos, icon: Icon) {
        if self.size().contains(pos) {
            self.has_icon.set(pos, true);
            let icons = self.icons.entry(pos).or_default();
            // What stands further south is in front.
            let height = icon.part.rows_above_foot();
            let index = icons.partition_point(|other| other.part.rows_above_foot() <= height);
            icons.insert(index, icon);
            if let Some(owner) = self.adding {
                self.owners.entry(pos).or_default().insert(index, owner);
            }
        }
    }

    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    #[inline]
    pub(super) fn icons_at(&self, pos: Pos) -> &[Icon] {
        if self.has_icon.get(pos) {
            &self.icons[&pos]
        } else {
            &[]
        }
    }

    #[cfg(feature = "authoring")]
    pub(super) fn all_icons(&self) -> impl Iterator<Item = &Icon> {
        self.icons.values().flatten()
    }

    #[inline]
    pub(super) fn is_dark(&self, pos: Pos) -> bool {
        self.light_at(pos) == Light::Dark
    }

    #[inline]
    pub(super) fn look(&self, pos: Pos) -> Look {
        self.art_set
            .tile(self.terrain[pos])
            .look(self.open.contains(&pos))
    }

    #[inline]
    pub(super) fn is_turned(&self, pos: Pos) -> bool {
        let legend = &self.art_set.legend;
        self.art_set.tile(self.terrain[pos]).turns && runs_east_west(&self.terrain, legend, pos)
    }

    /// The pictures that the palette's rules may lay on an area, from the bottom up.
    pub(super) fn rule_placements(&self, area: Rect) -> Vec<Placement> {
        let terrain = Terrain {
            tiles: &self.terrain,
            is_open: |pos| self.open.contains(&pos),
            origin: self.origin,
        };
        self.art_set
            .tiling
            .placements(&terrain, area, &self.art_set.own, |pos| self.is_dark(pos))
    }

    /// The rules whose pictures lie on a cell, topmost first.
    #[cfg(feature = "gui")]
    pub fn rules_at(&self, pos: Pos) -> Vec<super::tiling::RuleId> {
        let mut rules = Vec::new();
        for Placement { rule, at, picture } in self
            .rule_placements(Rect::spanning(pos, pos))
            .into_iter()
            .rev()
        {
            if picture.cells(self.art_set.side).contains(pos - at) && !rules.contains(&rule) {
                rules.push(rule);
            }
        }
        rules
    }

    #[inline]
    fn light_at(&self, pos: Pos) -> Light {
        self.lights
            .as_ref()
            .map_or(Light::Lit, |lights| lights[pos])
    }

    /// A cell as one colour, for when it is smaller than its art.
    #[cfg(feature = "authoring")]
    pub fn dot(&self, pos: Pos) -> Rgb {
        let backdrop = self.art_set.backdrop;
        let colour = match self.icons_at(pos).last() {
            Some(icon) => icon.colour,
            None => self.art_set.dot(self.terrain[pos]),
        };
        match self.light_at(pos) {
            Light::Lit => colour,
            Light::Dimmed => colour.mix(backdrop, 60),
            Light::Remembered => colour.mix(backdrop, 50),
            Light::Dark => backdrop,
        }
    }

    #[inline]
    pub(super) fn appearance(&self, pos: Pos) -> TerrainAppearance {
        let tile = self.terrain[pos];
        let frames = match (&self.art_set.tile(tile).sprite, self.art_set.style) {
            (Some(sprite), MapStyle::Tiles) => sprite.frames.len().max(1),
            _ => 1,
        };
        let open = self.open.contains(&pos);
        TerrainAppearance {
            tile,
            open,
            turned: self.is_turned(pos),
            edges: self.edges(pos, tile, open),
            variant: (scatter(pos + self.origin) % frames) as u8,
        }
    }

    #[inline]
    fn edges(&self, pos: Pos, tile: TileId, open: bool) -> Edges {
        let art_at = |near: Pos| self.terrain.get(near).map(|tile| self.art_set.tile(tile));
        let is_solid = |near: Pos, art: &TileArt| art.solid && !self.open.contains(&near);
        let art = self.art_set.tile(tile);
        if art.solid && !open {
            Edges::around(pos, |near| {
                art_at(near).is_some_and(|art| !is_solid(near, art))
            })
        } else if art.fit == Fit::Pool {
            Edges::around(pos, |near| {
                self.terrain
                    .get(near)
                    .is_some_and(|other| other != tile && self.is_bank(other))
            })
        } else {
            Edges::shadows(pos, |near| {
                art_at(near).is_some_and(|art| art.fit == Fit::Wall && is_solid(near, art))
            })
        }
    }

    /// Whether a pool has a shore against a tile. It runs on under bridges and up to walls.
    fn is_bank(&self, tile: TileId) -> bool {
        tile == TileId::FLOOR || self.art_set.tile(tile).fit == Fit::Icon
    }

    /// Gives the areas that may look different in another scene of the same size and art set.
    #[cfg(feature = "gui")]
    pub(super) fn changes(&self, other: &Self, mut changed: impl FnMut(Rect)) {
        let cell = |pos: Pos| Rect::spanning(pos, pos);
        let influence = self.art_set.influence();
        let opened = self.open.symmetric_difference(&other.open).copied();
        for pos in self.terrain.differences(&other.terrain).chain(opened) {
            changed(cell(pos).grown(influence));
        }
        for &pos in self.icons.keys().chain(other.icons.keys()) {
            if self.icons_at(pos) != other.icons_at(pos) {
                changed(cell(pos));
            }
        }
        for (ours, theirs) in self.decoration.iter().zip(&other.decoration) {
            ours.changes(theirs).into_iter().for_each(&mut changed);
        }
        match (&self.lights, &other.lights) {
            _ if self.decoration.len() != other.decoration.len() => changed(self.size().rect()),
            _ if self.dark_is_unseen != other.dark_is_unseen => changed(self.size().rect()),
            (None, None) => {}
            (Some(ours), Some(theirs)) => {
                for pos in ours.differences(theirs) {
                    changed(cell(pos).grown(self.art_set.spread()));
                }
            }
            (Some(_), None) | (None, Some(_)) => changed(self.size().rect()),
        }
    }
}

/// A number that looks random and depends on the cell alone, to choose among a sprite's frames.
#[inline]
fn scatter(pos: Pos) -> usize {
    let mixed = (pos.x as u32).wrapping_mul(0x9e37_79b1) ^ (pos.y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d) >> 16) as usize
}
