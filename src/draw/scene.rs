//! What every cell of a map shows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::appearance::{CellAppearance, Edges, Light, TerrainAppearance, Visibility};
use super::art_set::{ArtSet, MapStyle, TileArt};
use super::icon::{Icon, Marker, Part};
#[cfg(feature = "authoring")]
use crate::content::Rgb;
use crate::content::{Fit, Layer, LayerId, Layers, Library, Machine, Prefab};
use crate::grid::{BitGrid, Grid, Pos, Rect, Size};
use crate::level::{Level, Mist, Object, TileId};

/// A map, ready to have its art chosen.
#[derive(Clone, Debug)]
pub struct Scene {
    pub art_set: Arc<ArtSet>,
    pub(super) terrain: Arc<Grid<TileId>>,
    /// The doors and phase walls that stand open.
    pub(super) open: BTreeSet<Pos>,
    /// With none, everything is lit and clear.
    pub(super) visibility: Option<Grid<Visibility>>,
    /// Bottom first.
    icons: BTreeMap<Pos, Vec<Icon>>,
    has_icon: BitGrid,
}

impl Scene {
    /// Terrain with nothing on it.
    pub fn new(art_set: Arc<ArtSet>, terrain: Arc<Grid<TileId>>) -> Self {
        Self {
            art_set,
            open: BTreeSet::new(),
            visibility: None,
            icons: BTreeMap::new(),
            has_icon: BitGrid::new(terrain.size()),
            terrain,
        }
    }

    /// A level as its designer sees it, with nothing hidden.
    pub fn of_level(level: &Level, library: &Library, style: MapStyle) -> Self {
        let mut scene = Self::new(
            Arc::new(ArtSet::of(level, library, style)),
            level.terrain.clone(),
        );
        let (start_marker, exit_marker) = if level.quarters().is_empty() {
            (Marker::Start, Marker::Exit)
        } else {
            (Marker::LockedAccess, Marker::Access)
        };
        if let Some(start) = level.start {
            scene.add(start, Icon::marker(start_marker));
        }
        for &exit in &level.exits {
            let has_own_icon = level
                .objects
                .iter()
                .any(|object| object.kind.is_way() && object.at() == exit);
            if !has_own_icon {
                let mut icon = Icon::marker(exit_marker);
                icon.inert |= level.held_exits.contains(&exit);
                scene.add(exit, icon);
            }
        }
        for object in &level.objects {
            scene.add_piece(&object.cells, &object_icon(object, library));
        }
        scene
    }

    /// A prefab as it is painted, with each of its layers lit, dimmed or hidden.
    pub fn of_prefab(prefab: &Prefab, art_set: &Arc<ArtSet>, lights: Layers<Light>) -> Self {
        let library = &art_set.library;
        let level = Level::as_painted(prefab, library, &art_set.legend);
        let mut scene = Self::new(art_set.clone(), level.terrain);
        scene.visibility = Some(Grid::from_fn(prefab.size(), |pos| {
            let is_outside = prefab.terrain.at(pos) == Layer::BLANK;
            let light = if is_outside {
                Light::Dark
            } else {
                lights[LayerId::Terrain]
            };
            Visibility {
                light,
                mist: Mist::None,
            }
        }));

        if lights[LayerId::Machines] != Light::Dark {
            for machine in &level.objects {
                let mut icon = Icon::of(library, machine.kind, &machine.name);
                icon.inert |= lights[LayerId::Machines] == Light::Dimmed;
                scene.add_piece(&machine.cells, &icon);
            }
        }
        if lights[LayerId::Script] != Light::Dark {
            for (pos, letter) in prefab.script.marks() {
                let mut icon = Icon::of_script(library, letter, prefab.refs.get(&letter));
                icon.inert |= lights[LayerId::Script] == Light::Dimmed;
                scene.add(pos, icon);
            }
        }
        scene
    }

    pub fn add(&mut self, pos: Pos, icon: Icon) {
        if self.size().contains(pos) {
            self.has_icon.set(pos, true);
            self.icons.entry(pos).or_default().push(icon);
        }
    }

    /// Stretches one icon over several cells. A machine of one cell is repeated instead.
    pub fn add_piece(&mut self, cells: &[Pos], icon: &Icon) {
        let Some(bounds) = Rect::bounding(cells.iter().copied()) else {
            return;
        };
        let machine = self.art_set.library.find::<Machine>(&icon.name);
        let repeats = machine.is_some_and(|machine| machine.width * machine.height == 1);
        for &cell in cells {
            let mut icon = icon.clone();
            if !repeats {
                icon.part = Part {
                    cell: cell - bounds.min,
                    of: bounds.size(),
                };
            }
            self.add(cell, icon);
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
    fn visibility_at(&self, pos: Pos) -> Visibility {
        self.visibility
            .as_ref()
            .map_or_else(Visibility::default, |cells| cells[pos])
    }

    /// A cell as one colour, for when it is smaller than its art.
    #[cfg(feature = "authoring")]
    pub fn dot(&self, pos: Pos) -> Rgb {
        let tile = self.terrain[pos];
        let art = self.art_set.tile(tile);
        let backdrop = self.art_set.backdrop;
        let colour = if let Some(icon) = self.icons_at(pos).last() {
            icon.colour
        } else if art.solid {
            // Rock is dark in the art except where it meets floor, and that is what reads as a map.
            art.colour.mix(backdrop, 78)
        } else if tile == TileId::FLOOR {
            art.colour.mix(Rgb::hex(0xffffff), 14)
        } else {
            art.colour
        };
        match self.visibility_at(pos).light {
            Light::Lit => colour,
            Light::Dimmed => colour.mix(backdrop, 60),
            Light::Remembered => colour.mix(backdrop, 50),
            Light::Dark => backdrop,
        }
    }

    #[inline]
    pub(super) fn appearance(&self, pos: Pos) -> CellAppearance {
        let visibility = self.visibility_at(pos);
        if visibility.light == Light::Dark {
            let visibility = Visibility {
                light: Light::Dark,
                mist: Mist::None,
            };
            return CellAppearance {
                visibility,
                ..CellAppearance::default()
            };
        }
        let tile = self.terrain[pos];
        let frames = match (&self.art_set.tile(tile).sprite, self.art_set.style) {
            (Some(sprite), MapStyle::Tiles) => sprite.frames.len().max(1),
            _ => 1,
        };
        let open = self.open.contains(&pos);
        let terrain = TerrainAppearance {
            tile,
            open,
            edges: self.edges(pos, tile, open),
            variant: (scatter(pos) % frames) as u8,
        };
        CellAppearance {
            terrain,
            visibility,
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

    /// The cells that may look different in another scene of the same size and art set.
    #[cfg(feature = "gui")]
    pub(super) fn changes(&self, other: &Self) -> BitGrid {
        let mut changes = BitGrid::of(self.size(), self.terrain.differences(&other.terrain));
        for &pos in self.open.symmetric_difference(&other.open) {
            changes.set(pos, true);
        }
        // A cell's joins and shadows depend on its neighbours.
        changes = changes.grown_around();

        for &pos in self.icons.keys().chain(other.icons.keys()) {
            if self.icons_at(pos) != other.icons_at(pos) {
                changes.set(pos, true);
            }
        }
        match (&self.visibility, &other.visibility) {
            (None, None) => changes,
            (Some(ours), Some(theirs)) => {
                &changes | &BitGrid::of(self.size(), ours.differences(theirs))
            }
            (Some(_), None) | (None, Some(_)) => !&BitGrid::new(self.size()),
        }
    }
}

fn object_icon(object: &Object, library: &Library) -> Icon {
    let mut icon = Icon::of(library, object.kind, &object.name);
    if let Some(squad) = &object.squad {
        icon = icon
            .with_stance(squad.stance, Some(squad.count as usize))
            .with_template(library, squad.template.as_ref());
        icon.elite = squad.elite.is_some();
    }
    icon.inert |= object.held;
    icon
}

/// A number that looks random and depends on the cell alone, to choose among a sprite's frames.
#[inline]
fn scatter(pos: Pos) -> usize {
    let mixed = (pos.x as u32).wrapping_mul(0x9e37_79b1) ^ (pos.y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d) >> 16) as usize
}
