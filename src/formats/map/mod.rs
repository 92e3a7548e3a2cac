//! A map as a file that needs no project to be understood. RON and JSON hold the same fields.

mod fields;
#[cfg(feature = "authoring")]
mod read;
#[cfg(feature = "authoring")]
mod read_fields;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

pub use self::fields::plain_value;
use self::fields::{FieldTypes, FieldValues, object_id, types_of, values_of};
use super::as_text;
use crate::content::field::Version;
use crate::content::{Affix, Formation, Heading, Layer, Opening, Prefab, Rgb, Stance, Tile};
use crate::grid::{Pos, Rect};
use crate::level::{
    Fields, Level, Object, ObjectKind, PlacedDecoration, PlacedPassage, PlacedPrefab,
    PlacedQuarter, PlacedRoom, PlacedTrigger, Squad,
};

/// A misty cell in the rows of mist.
const MIST: char = '~';

/// The `kind` field of a result, as opposed to an asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ResultKind {
    Map,
    /// The export of a prefab as it is painted.
    Prefab,
    World,
    Recording,
}

/// Fields that this release does not know are passed over, so that results can grow.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MapFile {
    #[serde(with = "as_text")]
    kind: ResultKind,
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
    #[serde(default, with = "as_text", skip_serializing_if = "is_default")]
    backdrop: Option<Rgb>,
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rooms: Vec<RoomEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    passages: Vec<PlacedPassage>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    decoration: Vec<PlacedDecoration>,

    #[serde(default, skip_serializing_if = "is_default")]
    fields: FieldValues,
    #[serde(default, skip_serializing_if = "is_default")]
    field_types: FieldTypes,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    prefabs: Vec<PrefabEntry>,
    /// A prefab's other two layers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    machines: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    script: Vec<String>,
    /// What a prefab's script characters stand for, and its own values, as its own file has them.
    #[serde(default, skip_serializing_if = "is_default")]
    refs: serde_json::Value,
    #[serde(default, skip_serializing_if = "is_default")]
    values: FieldValues,
    /// Its pictures in layers, if they were asked for. Nothing reads them back.
    #[serde(skip_deserializing, skip_serializing_if = "is_default")]
    pub art: serde_json::Value,
}

/// `[x, y, width, height]`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
struct Bounds(Vec<i16>);

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        let (at, size) = (rect.min, rect.size());
        Self(
            [at.x, at.y, size.width, size.height]
                .map(|cells| cells as i16)
                .into(),
        )
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct RoomEntry {
    name: String,
    prefab: String,
    bounds: Bounds,
    #[serde(default)]
    visits: u32,
}

impl From<&PlacedRoom> for RoomEntry {
    fn from(room: &PlacedRoom) -> Self {
        Self {
            name: room.name.clone(),
            prefab: room.prefab.clone(),
            bounds: room.bounds.into(),
            visits: room.visits,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PrefabEntry {
    name: String,
    bounds: Bounds,
    #[serde(default, skip_serializing_if = "is_default")]
    fields: FieldValues,
    #[serde(default, skip_serializing_if = "is_default")]
    field_types: FieldTypes,
}

impl From<&PlacedPrefab> for PrefabEntry {
    fn from(placed: &PlacedPrefab) -> Self {
        Self {
            name: placed.name.clone(),
            bounds: placed.bounds.into(),
            fields: values_of(&placed.fields),
            field_types: types_of(&placed.fields),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct LegendEntry {
    name: String,
    walkable: bool,
    opaque: bool,
    #[serde(default, with = "as_text", skip_serializing_if = "is_default")]
    opening: Opening,
    /// The defaults of the tile.
    #[serde(default, skip_serializing_if = "is_default")]
    fields: FieldValues,
    #[serde(default, skip_serializing_if = "is_default")]
    field_types: FieldTypes,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct ExitEntry {
    at: Pos,
    #[serde(default, skip_serializing_if = "is_default")]
    held: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct ObjectEntry {
    /// Zero in a file that has none.
    #[serde(default)]
    id: u64,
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
    /// Set for locks alone.
    #[serde(
        default,
        serialize_with = "as_text::serialize",
        skip_serializing_if = "is_default"
    )]
    uses_up: Option<bool>,
    #[serde(default, with = "as_text", skip_serializing_if = "is_default")]
    direction: Option<Heading>,
    #[serde(default, skip_serializing_if = "is_default")]
    fields: FieldValues,
    #[serde(default, skip_serializing_if = "is_default")]
    field_types: FieldTypes,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl ObjectEntry {
    fn new(index: usize, object: &Object) -> Self {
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
            id: object_id(index),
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
            uses_up: object.as_lock().map(|lock| lock.uses_up),
            direction: object.heading,
            fields: values_of(&object.fields),
            field_types: types_of(&object.fields),
        }
    }
}

impl MapFile {
    pub fn new(level: &Level) -> Self {
        let mut legend = BTreeMap::new();
        for id in level.legend.ids() {
            if level.terrain.rows().any(|row| row.contains(&id)) {
                let Tile {
                    glyph,
                    walkable,
                    opaque,
                    opening,
                    ..
                } = level.legend[id];
                let name = level.legend.name(id).to_owned();
                let defaults = Fields::defaults(&level.legend[id].fields);
                legend.insert(
                    glyph.to_string(),
                    LegendEntry {
                        name,
                        walkable,
                        opaque,
                        opening,
                        fields: values_of(&defaults),
                        field_types: types_of(&defaults),
                    },
                );
            }
        }
        let mist = if level.mist.is_empty() {
            Vec::new()
        } else {
            Layer::from_fn(
                level.size(),
                |pos| if level.mist.get(pos) { MIST } else { '.' },
            )
            .into()
        };
        Self {
            kind: ResultKind::Map,
            version: Version,
            preset: level.preset.clone(),
            seed: level.seed.to_string(),
            depth: level.depth,
            palette: level.palette.name().to_owned(),
            sheet: level.sheet.clone().unwrap_or_default().name().to_owned(),
            backdrop: level.backdrop,
            width: level.width(),
            height: level.height(),
            rows: level.rows().collect(),
            legend,
            start: level.start(),
            exits: level
                .exits
                .iter()
                .map(|&at| ExitEntry {
                    at,
                    held: level.held_exits.contains(&at),
                })
                .collect(),
            objects: level
                .objects
                .iter()
                .enumerate()
                .map(|(index, object)| ObjectEntry::new(index, object))
                .collect(),
            triggers: level.triggers.clone(),
            mist,
            anchors: level.anchors.clone(),
            spawn_queue: level.spawn_queue().iter().map(|slot| slot.at).collect(),
            spawn_anchors: level.spawn_queue().iter().map(|slot| slot.anchor).collect(),
            quarters: level.quarters().to_vec(),
            rooms: level.rooms().iter().map(RoomEntry::from).collect(),
            passages: level.passages().to_vec(),
            decoration: level.decoration.clone(),
            fields: values_of(&level.fields),
            field_types: types_of(&level.fields),
            prefabs: level.prefabs.iter().map(PrefabEntry::from).collect(),
            machines: Vec::new(),
            script: Vec::new(),
            refs: serde_json::Value::Null,
            values: FieldValues::new(),
            art: serde_json::Value::Null,
        }
    }

    /// The file of a level that shows a prefab's layers as they are painted.
    pub fn of_painted(level: &Level, prefab: &Prefab) -> Self {
        let mut file = Self {
            kind: ResultKind::Prefab,
            rows: prefab.terrain.clone().into(),
            machines: prefab.machines.clone().into(),
            script: prefab.script.clone().into(),
            refs: json!(prefab.refs),
            values: prefab
                .values
                .iter()
                .map(|(name, value)| (name.clone(), json!(value)))
                .collect(),
            ..Self::new(level)
        };
        if file.rows.iter().any(|row| row.contains(Layer::BLANK)) {
            let outside = LegendEntry {
                name: "outside".to_owned(),
                walkable: false,
                opaque: false,
                opening: Opening::Never,
                fields: FieldValues::new(),
                field_types: FieldTypes::default(),
            };
            file.legend
                .entry(Layer::BLANK.to_string())
                .or_insert(outside);
        }
        file
    }
}
