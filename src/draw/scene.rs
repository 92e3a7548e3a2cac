//! What every cell of a map shows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::face::CellAppearance;
use super::{ArtSet, Icon, MapStyle, Marker};
use crate::content::{
    ACCESS, Fit, Layer, LayerId, Layers, Library, Machine, Placement, Prefab, Reference, Rgb,
};
use crate::grid::{BitGrid, Grid, Pos, Rect, Size};
use crate::level::{Level, Mist, ObjectKind, TileId};

/// How well the player sees a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Light {
    #[default]
    Lit,
    /// Its terrain is toned down, but not what stands on it.
    Dimmed,
    Remembered,
    Dark,
}

/// A map, ready to be drawn at any size.
#[derive(Clone, Debug)]
pub struct Scene {
    pub art_set: Arc<ArtSet>,
    pub(super) terrain: Arc<Grid<TileId>>,
    /// The doors and phase walls that stand open.
    pub(super) open: BTreeSet<Pos>,
    /// Bottom first.
    icons: BTreeMap<Pos, Vec<Icon>>,
    has_icon: BitGrid,
    /// With none, everything is lit and clear.
    pub(super) air: Option<Grid<(Light, Mist)>>,
}

impl Scene {
    /// Terrain with nothing on it.
    pub fn new(art_set: Arc<ArtSet>, terrain: Arc<Grid<TileId>>) -> Self {
        let has_icon = BitGrid::new(terrain.size());
        Self {
            art_set,
            terrain,
            open: BTreeSet::new(),
            icons: BTreeMap::new(),
            has_icon,
            air: None,
        }
    }

    /// A level as its designer sees it, with nothing hidden.
    pub fn of_level(level: &Level, library: &Library, style: MapStyle) -> Self {
        let mut scene = Self::new(
            Arc::new(ArtSet::of(level, library, style)),
            level.terrain.clone(),
        );
        let is_garrison = !level.quarters().is_empty();
        scene.add(
            level.start.unwrap_or(Pos::new(-1, -1)),
            Icon::marker(if is_garrison {
                Marker::LockedAccess
            } else {
                Marker::Start
            }),
        );
        let is_bare = |exit: &&Pos| {
            !level
                .objects
                .iter()
                .any(|object| object.kind.is_way() && object.at() == **exit)
        };
        for &exit in level.exits.iter().filter(is_bare) {
            scene.add(
                exit,
                Icon::marker(if is_garrison {
                    Marker::Access
                } else {
                    Marker::Exit
                }),
            );
        }
        for object in &level.objects {
            let mut icon = Icon::of(library, object.kind, &object.name);
            if let Some(squad) = &object.squad {
                icon = Icon {
                    elite: squad.elite.is_some(),
                    ..icon.doing(squad.stance, Some(squad.count as usize))
                }
                .templated(library, squad.template.as_ref());
            }
            scene.add_piece(
                &object.cells,
                &Icon {
                    inert: icon.inert || object.held,
                    ..icon
                },
            );
        }
        scene
    }

    /// A prefab as it is painted: each script character as what it most likely places, badged with itself.
    pub fn of_prefab(prefab: &Prefab, art_set: &Arc<ArtSet>, lights: Layers<Light>) -> Self {
        let level = Level::as_painted(prefab, &art_set.library, &art_set.legend);
        let mut scene = Self::new(art_set.clone(), level.terrain);
        let air = |pos| {
            (
                if prefab.terrain.at(pos) == Layer::BLANK {
                    Light::Dark
                } else {
                    lights[LayerId::Terrain]
                },
                Mist::None,
            )
        };
        scene.air = Some(Grid::from_fn(prefab.size(), air));
        let lit = |layer, icon: Icon| {
            (lights[layer] != Light::Dark).then(|| Icon {
                inert: icon.inert || lights[layer] == Light::Dimmed,
                ..icon
            })
        };
        for machine in &level.objects {
            lit(
                LayerId::Machines,
                Icon::of(&art_set.library, machine.kind, &machine.name),
            )
            .inspect(|icon| scene.add_piece(&machine.cells, icon));
        }
        for (pos, letter) in prefab.script.marks() {
            lit(
                LayerId::Script,
                Icon::of_script(&art_set.library, letter, prefab.refs.get(&letter)),
            )
            .into_iter()
            .for_each(|icon| scene.add(pos, icon));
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
        let repeats = self
            .art_set
            .library
            .find::<Machine>(&icon.name)
            .is_some_and(|machine| machine.width * machine.height == 1);
        for &cell in cells {
            self.add(
                cell,
                Icon {
                    piece: if repeats {
                        icon.piece
                    } else {
                        (bounds.size(), cell - bounds.min)
                    },
                    ..icon.clone()
                },
            );
        }
    }

    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    pub(super) fn icons_at(&self, pos: Pos) -> &[Icon] {
        if self.has_icon.get(pos) {
            &self.icons[&pos]
        } else {
            &[]
        }
    }

    pub(super) fn all_icons(&self) -> impl Iterator<Item = &Icon> {
        self.icons.values().flatten()
    }

    /// A cell as one colour, for when it is smaller than its art.
    pub fn dot(&self, pos: Pos) -> Rgb {
        let (art, light) = (
            &self.art_set.tiles[self.terrain[pos].index()],
            self.air.as_ref().map_or(Light::Lit, |air| air[pos].0),
        );
        let colour = match self.icons_at(pos).last() {
            Some(icon) => icon.colour,
            // Rock is dark in the art except where it meets floor, and that is what reads as a map.
            None if art.solid => art.colour.mix(self.art_set.backdrop, 78),
            None if self.terrain[pos] == TileId::FLOOR => art.colour.mix(Rgb::hex(0xffffff), 14),
            None => art.colour,
        };
        colour.mix(self.art_set.backdrop, [0, 60, 50, 100][light as usize])
    }

    /// All that decides how a cell's terrain looks.
    pub(super) fn face(&self, pos: Pos) -> CellAppearance {
        let (light, mist) = self
            .air
            .as_ref()
            .map_or_else(Default::default, |air| air[pos]);
        if light == Light::Dark {
            return CellAppearance {
                light,
                ..CellAppearance::default()
            };
        }
        let (tile, open) = (self.terrain[pos], self.open.contains(&pos));
        let art = &self.art_set.tiles[tile.index()];
        let around = |test: &dyn Fn(Pos, TileId) -> bool| {
            let bit = |near: Pos| {
                self.terrain
                    .get(near)
                    .is_some_and(|other| test(near, other))
            };
            pos.around()
                .into_iter()
                .rfold(0u8, |mask, near| mask << 1 | u8::from(bit(near)))
        };
        let is_solid = |near: Pos, other: TileId| {
            self.art_set.tiles[other.index()].solid && !self.open.contains(&near)
        };
        let edges = match art.fit {
            _ if art.solid && !open => around(&|near, other| !is_solid(near, other)),
            Fit::Pool => around(&|_, other| other != tile && self.is_bank(other)),
            _ => {
                around(&|near, other| {
                    is_solid(near, other) && self.art_set.tiles[other.index()].fit == Fit::Wall
                }) & CellAppearance::SHADED
            }
        };
        let scatter =
            (pos.x as u32).wrapping_mul(0x9e37_79b1) ^ (pos.y as u32).wrapping_mul(0x85eb_ca6b);
        let scatter = (scatter ^ scatter >> 15).wrapping_mul(0x2c1b_3c6d) >> 16;
        let frames = art
            .sprite
            .as_ref()
            .filter(|_| self.art_set.style == MapStyle::Tiles)
            .map_or(1, |sprite| sprite.frames.len().max(1));
        CellAppearance {
            tile,
            open,
            edges: CellAppearance::essential(edges),
            variant: (scatter as usize % frames) as u8,
            light,
            mist,
        }
    }

    /// Whether a pool has a shore against a tile. It runs on under bridges and up to walls.
    fn is_bank(&self, tile: TileId) -> bool {
        tile == TileId::FLOOR || self.art_set.tiles[tile.index()].fit == Fit::Icon
    }
}

impl Icon {
    /// The icon of a script character.
    pub fn of_script(library: &Library, letter: char, reference: Option<&Reference>) -> Self {
        let icon = match reference {
            _ if letter == ACCESS => Self::marker(Marker::Access),
            Some(reference) => likeliest(library, &reference.place, 8).doing(reference.state, None),
            None => Self::marker(Marker::Unknown),
        };
        Self {
            glyph: letter,
            badge: Some(letter),
            ..icon
        }
    }
}

fn likeliest(library: &Library, entries: &[crate::content::Entry], tables_left: usize) -> Icon {
    let placing = entries
        .iter()
        .rev()
        .filter(|entry| entry.what != Placement::Nothing);
    match placing
        .max_by_key(|entry| entry.weight)
        .map(|entry| &entry.what)
    {
        Some(Placement::Creature(species)) => {
            Icon::of(library, ObjectKind::Creature, species.name())
        }
        Some(Placement::Feature(feature)) => {
            Icon::of(library, ObjectKind::Treasure, feature.name())
        }
        Some(Placement::Table(table)) => match library.get(table) {
            Ok(table) if tables_left > 0 => likeliest(library, &table.entries, tables_left - 1),
            _ => Icon::marker(Marker::Unknown),
        },
        Some(Placement::Cache) => Icon::marker(Marker::Cache),
        Some(Placement::Start) => Icon::marker(Marker::Start),
        Some(Placement::Exit) => Icon::marker(Marker::Exit),
        Some(Placement::Portal(_)) => Icon::marker(Marker::Portal),
        Some(Placement::Nothing) | None => Icon::marker(Marker::Waypoint),
    }
}
