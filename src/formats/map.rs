//! A map as a file that needs no project to be understood. RON and JSON hold the same fields.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::write_failed;
use crate::content::field::Version;
use crate::content::{
    Affix, FLOOR, Formation, Layer, Library, Opening, Prefab, Ref, Stance, Tile, WALL,
};
use crate::error::{Error, Result, TextPosition, fail};
use crate::grid::{BitGrid, Grid, Pos, Size};
use crate::level::{
    Legend, Level, LevelDetails, Object, ObjectKind, PlacedQuarter, PlacedTrigger, SpawnSlot,
    Squad, TileId,
};
use crate::limits::MAP_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum FileKind {
    Map,
    Prefab,
}

/// Writes an enum as a string, where RON would write a bare word that a generic reader loses.
pub(super) mod as_text {
    use serde::de::{DeserializeOwned, Error as _};
    use serde::ser::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
        serde_json::to_value(value)
            .map_err(S::Error::custom)?
            .serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(
        from: D,
    ) -> Result<T, D::Error> {
        serde_json::from_value(serde_json::Value::String(String::deserialize(from)?))
            .map_err(D::Error::custom)
    }
}

/// Fields that this release does not know are passed over, so that results can grow.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MapFile {
    #[serde(with = "as_text")]
    kind: FileKind,
    version: Version,
    preset: String,
    /// A string, since JavaScript rounds large numbers.
    seed: String,
    #[serde(default)]
    depth: i32,
    #[serde(default)]
    palette: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    sheet: String,
    width: i32,
    height: i32,
    pub rows: Vec<String>,
    legend: BTreeMap<String, LegendEntry>,
    start: Pos,
    exits: Vec<ExitEntry>,
    objects: Vec<ObjectEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    triggers: Vec<PlacedTrigger>,
    /// Rows with `~` under mist.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    mist: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    anchors: Vec<Pos>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    spawn_queue: Vec<Pos>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    spawn_anchors: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    quarters: Vec<PlacedQuarter>,
    /// A prefab's other two layers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    machines: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    script: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct LegendEntry {
    name: String,
    walkable: bool,
    opaque: bool,
    #[serde(default, with = "as_text", skip_serializing_if = "is_default")]
    opening: Opening,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct ExitEntry {
    at: Pos,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct ObjectEntry {
    #[serde(with = "as_text")]
    kind: ObjectKind,
    name: String,
    cells: Vec<Pos>,
    blocks: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    count: u8,
    #[serde(default, with = "as_text", skip_serializing_if = "is_default")]
    state: Stance,
    #[serde(default, with = "as_text", skip_serializing_if = "is_default")]
    formation: Formation,
    #[serde(default, with = "as_text", skip_serializing_if = "is_default")]
    elite: Option<Affix>,
    #[serde(default, skip_serializing_if = "is_default")]
    route: Vec<Pos>,
    #[serde(default, skip_serializing_if = "is_default")]
    held: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    template: String,
    #[serde(default, skip_serializing_if = "is_default")]
    level: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    keys: Vec<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl From<&Object> for ObjectEntry {
    fn from(object: &Object) -> Self {
        let Squad {
            count,
            stance,
            formation,
            elite,
            route,
            template,
        } = object.squad.clone().unwrap_or(Squad {
            count: 0,
            ..Squad::lone(Stance::default())
        });
        let Object {
            kind,
            name,
            cells,
            held,
            level,
            keys,
            ..
        } = object.clone();
        Self {
            kind,
            name,
            cells,
            blocks: object.blocks(),
            count: count as u8,
            state: stance,
            formation,
            elite,
            route,
            held,
            keys,
            template: template.unwrap_or_default().name().to_owned(),
            level: level.unwrap_or(0) as u8,
        }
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
        }
    }
}

impl MapFile {
    /// The file of a level; or, if it shows a prefab as painted, of that prefab.
    pub fn new(level: &Level, prefab: Option<&Prefab>) -> Self {
        let used: BTreeSet<TileId> = level
            .legend
            .ids()
            .filter(|id| level.terrain.rows().any(|row| row.contains(id)))
            .collect();
        let entry = |id| {
            let Tile {
                glyph,
                walkable,
                opaque,
                opening,
                ..
            } = level.legend[id];
            (
                glyph.to_string(),
                LegendEntry {
                    name: level.legend.name(id).to_owned(),
                    walkable,
                    opaque,
                    opening,
                },
            )
        };
        let mut legend: BTreeMap<String, LegendEntry> = used.into_iter().map(entry).collect();
        let rows: Vec<String> = prefab.map_or_else(
            || level.rows().collect(),
            |prefab| prefab.terrain.clone().into(),
        );
        if rows.iter().any(|row| row.contains(Layer::BLANK)) {
            let outside = LegendEntry {
                name: "outside".to_owned(),
                walkable: false,
                opaque: false,
                opening: Opening::Never,
            };
            legend.entry(Layer::BLANK.to_string()).or_insert(outside);
        }
        let mist = Layer::from_fn(
            if level.mist.is_empty() {
                Size::default()
            } else {
                level.size()
            },
            |pos| {
                if level.mist.get(pos) { '~' } else { '.' }
            },
        );
        Self {
            kind: if prefab.is_some() {
                FileKind::Prefab
            } else {
                FileKind::Map
            },
            version: Version,
            preset: level.preset.clone(),
            seed: level.seed.to_string(),
            depth: level.depth,
            palette: level.palette.name().to_owned(),
            sheet: level.sheet.clone().unwrap_or_default().name().to_owned(),
            width: level.width(),
            height: level.height(),
            rows,
            legend,
            start: level.start(),
            exits: level.exits.iter().map(|&at| ExitEntry { at }).collect(),
            objects: level.objects.iter().map(ObjectEntry::from).collect(),
            triggers: level.triggers.clone(),
            mist: mist.into(),
            anchors: level.anchors.clone(),
            spawn_queue: level.spawn_queue().iter().map(|slot| slot.at).collect(),
            spawn_anchors: level.spawn_queue().iter().map(|slot| slot.anchor).collect(),
            quarters: level.quarters().to_vec(),
            machines: prefab
                .map(|prefab| prefab.machines.clone().into())
                .unwrap_or_default(),
            script: prefab
                .map(|prefab| prefab.script.clone().into())
                .unwrap_or_default(),
        }
    }

    /// The level again. The library lends its art to the tiles that it knows by name.
    pub fn into_level(self, library: &Library) -> Result<Level> {
        if self.kind == FileKind::Prefab {
            fail!(
                "this is the export of a prefab, without its references; open the prefab's own .ron file"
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
        let Ok(seed) = self.seed.parse() else {
            fail!("the seed \"{}\" is not a whole number", self.seed)
        };
        let details = self.read_details()?;
        let mist = Layer::from(self.mist);
        Ok(Level {
            preset: self.preset,
            seed,
            depth: self.depth.clamp(1, 99),
            palette: Ref::to(self.palette),
            sheet: (!self.sheet.is_empty()).then(|| Ref::to(self.sheet)),
            start: Some(self.start),
            exits: self.exits.iter().map(|exit| exit.at).collect(),
            objects: self.objects.into_iter().map(Object::from).collect(),
            triggers: self.triggers,
            mist: BitGrid::of(
                size,
                mist.marks()
                    .filter(|&(_, glyph)| glyph == '~')
                    .map(|(pos, _)| pos),
            ),
            anchors: self.anchors,
            details,
            ..Level::bare(Arc::new(legend), terrain)
        })
    }

    fn read_details(&self) -> Result<LevelDetails> {
        match (&self.quarters[..], &self.spawn_queue[..]) {
            ([], []) => Ok(LevelDetails::Plain),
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
        let of_objects = self.objects.iter().flat_map(|object| {
            object
                .cells
                .iter()
                .chain(&object.route)
                .map(|pos| ("an object", pos))
        });
        let of_triggers = self.triggers.iter().flat_map(|trigger| {
            trigger
                .cells
                .iter()
                .chain(&trigger.targets)
                .map(|pos| ("a trigger", pos))
        });
        let ends = self
            .exits
            .iter()
            .map(|exit| ("an exit", &exit.at))
            .chain([("the start", &self.start)]);
        let slots = self
            .anchors
            .iter()
            .chain(&self.spawn_queue)
            .map(|pos| ("a spawn slot", pos));
        match of_objects
            .chain(of_triggers)
            .chain(ends)
            .chain(slots)
            .find(|(_, pos)| !size.contains(**pos))
        {
            Some((what, pos)) => fail!("{what} is at {pos}, outside the {size} map"),
            None => Ok(()),
        }
    }
}

/// JSON with each row and each object on a line of its own, which reads and diffs well.
pub fn to_json(value: &impl Serialize) -> Result<String> {
    use serde_json::Value;
    let lines = |open: &str, items: Vec<String>, close: &str| {
        format!("{open}\n    {}\n  {close}", items.join(",\n    "))
    };
    let field = |(key, value): (&String, &Value)| {
        let value = match value {
            Value::Array(items)
                if items
                    .first()
                    .is_some_and(|item| item.is_string() || item.is_object()) =>
            {
                lines("[", items.iter().map(Value::to_string).collect(), "]")
            }
            Value::Object(fields) if fields.values().any(Value::is_object) => lines(
                "{",
                fields
                    .iter()
                    .map(|(key, value)| format!("{}: {value}", Value::from(key.as_str())))
                    .collect(),
                "}",
            ),
            plain => plain.to_string(),
        };
        format!("  \"{key}\": {value}")
    };
    let value = serde_json::to_value(value).map_err(write_failed)?;
    Ok(format!(
        "{{\n{}\n}}\n",
        value
            .as_object()
            .into_iter()
            .flatten()
            .map(field)
            .collect::<Vec<_>>()
            .join(",\n")
    ))
}

pub fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let cause = if error.is_eof() {
            "the file ends too soon; was it cut short?".to_owned()
        } else {
            error.to_string()
        };
        Error::new(cause.split(" at line ").next().unwrap_or_default()).at(TextPosition {
            line: error.line(),
            column: error.column(),
        })
    })
}
