//! Makes a level of a map file, and refuses one that does not hold together.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::read_fields::FieldReader;
use super::{Bounds, LegendEntry, MIST, MapFile, ObjectEntry, ResultKind, RoomEntry};
use crate::content::{FLOOR, Layer, Library, Ref, Tile, WALL};
use crate::error::{Result, fail};
use crate::grid::{BitGrid, Grid, Pos, Rect, Size};
use crate::level::{
    Fields, Legend, Level, LevelDetails, Object, ObjectKind, PlacedPrefab, PlacedRoom, SpawnSlot,
    Squad, TileId,
};
use crate::limits::MAP_SIDE;

/// The most cells that the bounds of a map's objects hold between them.
const MOST_SPANNED: usize = 4 * MAP_SIDE as usize * MAP_SIDE as usize;

impl MapFile {
    /// The level again. The library lends its art to the tiles that it knows by name.
    pub fn into_level(self, library: &Library) -> Result<Level> {
        if self.kind == ResultKind::Prefab {
            fail!(
                "this is the export of a prefab, and no finished map; open the prefab's own .ron file"
            );
        }
        let size = Size::new(self.width, self.height);
        if !(1..=MAP_SIDE).contains(&size.width) || !(1..=MAP_SIDE).contains(&size.height) {
            fail!(
                "the map is {size}, and must be from 1×1 up to the limit of {MAP_SIDE}×{MAP_SIDE}"
            );
        }
        let (legend, ids) = self.read_legend(library)?;
        let terrain = self.read_rows(size, &ids)?;
        self.check_cells(size)?;
        self.check_spans()?;
        let Ok(seed) = self.seed.parse() else {
            fail!("the seed \"{}\" is not a whole number", self.seed)
        };
        let details = self.read_details()?;
        let ids = self
            .objects
            .iter()
            .map(|object| (object.id != 0).then_some(object.id));
        let reader = FieldReader::new(size, ids)?;
        let prefabs = self.read_prefabs(&reader)?;
        let mut objects = Vec::new();
        for entry in self.objects {
            let fields = reader
                .read(&entry.fields, &entry.field_types)
                .map_err(|error| error.within(format!("the object \"{}\"", entry.name)))?;
            objects.push(Object {
                fields,
                ..entry.into()
            });
        }
        let mist = Layer::from(self.mist);
        Ok(Level {
            preset: self.preset,
            seed,
            depth: self.depth.clamp(1, 99),
            palette: Ref::to(self.palette),
            backdrop: self.backdrop,
            sheet: (!self.sheet.is_empty()).then(|| Ref::to(self.sheet)),
            start: Some(self.start),
            exits: self.exits.iter().map(|exit| exit.at).collect(),
            held_exits: self
                .exits
                .iter()
                .filter(|exit| exit.held)
                .map(|exit| exit.at)
                .collect(),
            objects,
            fields: reader.read(&self.fields, &self.field_types)?,
            prefabs,
            triggers: self.triggers,
            mist: BitGrid::of(
                size,
                mist.marks()
                    .filter(|&(_, glyph)| glyph == MIST)
                    .map(|(pos, _)| pos),
            ),
            anchors: self.anchors,
            decoration: self.decoration,
            details,
            ..Level::bare(Arc::new(legend), terrain)
        })
    }

    fn read_prefabs(&self, reader: &FieldReader) -> Result<Vec<PlacedPrefab>> {
        let mut prefabs = Vec::new();
        for entry in &self.prefabs {
            prefabs.push(PlacedPrefab {
                name: entry.name.clone(),
                bounds: entry.bounds.read(&entry.name)?,
                fields: reader.read(&entry.fields, &entry.field_types)?,
            });
        }
        Ok(prefabs)
    }

    fn read_details(&self) -> Result<LevelDetails> {
        match (&self.quarters[..], &self.spawn_queue[..]) {
            ([], []) if self.rooms.is_empty() => Ok(LevelDetails::Plain),
            ([], []) => Ok(LevelDetails::Dungeon {
                rooms: self
                    .rooms
                    .iter()
                    .map(RoomEntry::read)
                    .collect::<Result<_>>()?,
                passages: self.passages.clone(),
            }),
            (quarters, []) => Ok(LevelDetails::Garrison {
                quarters: quarters.iter().take(4).cloned().collect(),
            }),
            ([], cells) => {
                let slot = |(index, &at): (usize, &Pos)| SpawnSlot {
                    at,
                    anchor: self.spawn_anchors.get(index).unwrap_or(&index) % 4,
                };
                Ok(LevelDetails::Arena {
                    spawn_queue: cells.iter().enumerate().map(slot).collect(),
                })
            }
            _ => fail!(
                "the map has both quarters and a spawn queue, and can be only a garrison or an arena"
            ),
        }
    }

    fn read_legend(&self, library: &Library) -> Result<(Legend, BTreeMap<char, TileId>)> {
        let mut tiles = Vec::new();
        for (
            glyph,
            LegendEntry {
                name,
                walkable,
                opaque,
                opening,
                ..
            },
        ) in &self.legend
        {
            let Ok(glyph) = glyph.parse() else {
                fail!("the legend's key {glyph:?} is not one character")
            };
            let like = library
                .find::<Tile>(name)
                .map(|tile| Tile::clone(tile))
                .unwrap_or_default();
            tiles.push((
                name.clone(),
                Arc::new(Tile {
                    glyph,
                    walkable: *walkable,
                    opaque: *opaque,
                    opening: *opening,
                    ..like
                }),
            ));
        }
        let listed = tiles.clone();
        for name in [WALL, FLOOR]
            .into_iter()
            .filter(|name| listed.iter().all(|(listed, _)| listed != name))
        {
            tiles.push((
                name.to_owned(),
                library.get::<Tile>(&Ref::to(name))?.clone(),
            ));
        }
        let legend = Legend::new(tiles)?;
        let is_listed = |&id: &TileId| listed.iter().any(|(name, _)| name == legend.name(id));
        let ids = legend
            .ids()
            .filter(is_listed)
            .map(|id| (legend[id].glyph, id))
            .collect();
        Ok((legend, ids))
    }

    fn read_rows(&self, size: Size, ids: &BTreeMap<char, TileId>) -> Result<Grid<TileId>> {
        if self.rows.len() != size.height as usize {
            fail!(
                "the height is {}, but there are {} rows",
                size.height,
                self.rows.len()
            );
        }
        if let Some((y, row)) = self
            .rows
            .iter()
            .enumerate()
            .find(|(_, row)| row.chars().count() != size.width as usize)
        {
            fail!(
                "the width is {}, but row {y} has {} cells",
                size.width,
                row.chars().count()
            );
        }
        let mut terrain = Grid::new(size, TileId::WALL);
        for (pos, glyph) in size
            .cells()
            .zip(self.rows.iter().flat_map(|row| row.chars()))
        {
            let Some(&id) = ids.get(&glyph) else {
                fail!("cell {pos}: {glyph:?} is not in the legend")
            };
            terrain[pos] = id;
        }
        Ok(terrain)
    }

    fn check_cells(&self, size: Size) -> Result<()> {
        if let Some(object) = self.objects.iter().find(|object| object.cells.is_empty()) {
            fail!("the object \"{}\" has no cells", object.name);
        }
        let check = |what: &str, cells: &[Pos]| match cells.iter().find(|&&pos| !size.contains(pos))
        {
            Some(pos) => fail!("{what} is at {pos}, outside the {size} map"),
            None => Ok(()),
        };
        for object in &self.objects {
            check("an object", &object.cells)?;
            check("an object", &object.route)?;
        }
        for trigger in &self.triggers {
            check("a trigger", &trigger.cells)?;
            check("a trigger", &trigger.targets)?;
        }
        for exit in &self.exits {
            check("an exit", &[exit.at])?;
        }
        for placed in &self.decoration {
            let far = Rect::at(placed.at, placed.layer.cells.size()).max;
            check("decoration", &[placed.at, far])?;
        }
        check("the start", &[self.start])?;
        check("a spawn slot", &self.anchors)?;
        check("a spawn slot", &self.spawn_queue)
    }

    /// Two cells are enough to stretch an object over the whole map.
    fn check_spans(&self) -> Result<()> {
        let mut spanned = 0;
        for object in &self.objects {
            let Some(bounds) = Rect::bounding(object.cells.iter().copied()) else {
                continue;
            };
            spanned += bounds.size().area();
            if spanned > MOST_SPANNED {
                fail!(
                    "the object \"{}\" at {} spans {} cells, which takes the objects past the limit of {MOST_SPANNED} together",
                    object.name,
                    bounds.min,
                    bounds.size()
                );
            }
        }
        Ok(())
    }
}

impl From<ObjectEntry> for Object {
    fn from(entry: ObjectEntry) -> Self {
        let ObjectEntry {
            kind,
            name,
            cells,
            count,
            state,
            formation,
            elite,
            route,
            held,
            template,
            level,
            keys,
            uses_up,
            direction,
            ..
        } = entry;
        let template = (!template.is_empty()).then(|| Ref::to(template));
        let squad = Squad {
            count: count.max(1).into(),
            stance: state,
            formation,
            elite,
            route,
            template,
        };
        let level = (level > 0).then_some(level.into());
        Self {
            kind,
            name,
            cells,
            held,
            level,
            keys,
            squad: (kind == ObjectKind::Creature).then_some(squad),
            heading: (kind == ObjectKind::OneWay).then(|| direction.unwrap_or_default()),
            uses_up: uses_up == Some(true),
            fields: Fields::default(),
        }
    }
}

impl Bounds {
    /// `name` is their owner's.
    fn read(&self, name: &str) -> Result<Rect> {
        let [x, y, width @ (1..), height @ (1..)] = self.0[..] else {
            fail!("the bounds of \"{name}\" are not [x, y, width, height]")
        };
        Ok(Rect::at(
            Pos::new(x.into(), y.into()),
            Size::new(width.into(), height.into()),
        ))
    }
}

impl RoomEntry {
    fn read(&self) -> Result<PlacedRoom> {
        Ok(PlacedRoom {
            name: self.name.clone(),
            prefab: self.prefab.clone(),
            bounds: self.bounds.read(&self.name)?,
            visits: self.visits,
        })
    }
}
