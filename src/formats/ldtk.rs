//! Writes an LDtk 1.5.3 project of one level: the terrain as an integer grid, and the objects as entities.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Placed, write_failed};
use crate::content::{LayerId, Prefab};
use crate::draw::ArtSet;
use crate::error::Result;
use crate::level::Level;
use crate::random::Rng;

const TERRAIN_UID: usize = 1;
const ENTITIES_UID: usize = 2;
const LEVEL_UID: usize = 3;
/// Each kind of entity takes two from here on: one for itself, and one for its field.
const FIRST_FREE_UID: usize = 4;

/// An object with one more field, which may be too large to make a `Value` of.
#[derive(Serialize)]
struct With<T> {
    #[serde(flatten)]
    rest: Value,
    #[serde(flatten)]
    field: BTreeMap<&'static str, T>,
}

fn with<T>(rest: Value, key: &'static str, value: T) -> With<T> {
    With {
        rest,
        field: BTreeMap::from([(key, value)]),
    }
}

/// LDtk's identifiers are ASCII letters, digits and underscores. The true name is kept in a field.
fn identifier(name: &str) -> String {
    let plain: String = name
        .chars()
        .map(|c| if c.is_ascii_alphanumeric() { c } else { '_' })
        .collect();
    if plain.starts_with(|c: char| c.is_ascii_alphabetic()) {
        plain
    } else {
        format!("_{plain}")
    }
}

pub fn write(
    prefab: &Prefab,
    level: &Level,
    art_set: &ArtSet,
    side: i32,
    out: &mut dyn Write,
) -> Result<()> {
    let (size, legend, backdrop) = (prefab.size(), &art_set.legend, art_set.backdrop.to_string());
    let mut rng = Rng::new(level.seed, &level.preset);
    let mut iid = || {
        let digits = format!("{:016x}{:016x}", rng.bits(), rng.bits());
        format!(
            "{}-{}-4{}-8{}-{}",
            &digits[..8],
            &digits[8..12],
            &digits[13..16],
            &digits[17..20],
            &digits[20..]
        )
    };
    let placed: Vec<Placed> = Placed::on(level).collect();
    let kinds: Vec<&String> = placed
        .iter()
        .map(|it| &it.kind)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    let uid_of = |kind: &String| {
        FIRST_FREE_UID + 2 * kinds.iter().position(|other| *other == kind).unwrap_or(0)
    };
    let last_uid = FIRST_FREE_UID + 2 * kinds.len();
    let name_field = |uid: usize, name: &str| json!({"__identifier": "name", "__type": "String", "__value": name, "defUid": uid, "realEditorValues": [{"id": "V_String", "params": [name]}]});
    let entity = |Placed {
                      kind, name, bounds, ..
                  }: &Placed| {
        json!({
            "__identifier": identifier(kind), "__grid": bounds.min, "__pivot": [0, 0], "__smartColor": "#f0b64e", "__tags": [], "defUid": uid_of(kind), "iid": iid(),
            "px": bounds.min * side, "width": bounds.size().width * side, "height": bounds.size().height * side, "fieldInstances": [name_field(uid_of(kind) + 1, name)],
        })
    };
    let entities: Vec<Value> = placed.iter().map(entity).collect();
    let mut layer = |name: &str, kind: &str, uid: usize, entities: Vec<Value>, cells: Vec<u16>| {
        let rest = json!({
            "__identifier": name, "__type": kind, "__cWid": size.width, "__cHei": size.height, "__gridSize": side, "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0,
            "iid": iid(), "levelId": LEVEL_UID, "layerDefUid": uid, "pxOffsetX": 0, "pxOffsetY": 0, "visible": true, "optionalRules": [], "seed": 0,
            "autoLayerTiles": [], "gridTiles": [], "entityInstances": entities,
        });
        with(rest, "intGridCsv", cells)
    };
    let cells = size
        .cells()
        .map(|pos| {
            legend
                .by_glyph(prefab.terrain.at(pos))
                .map_or(0, |id| id.index() as u16 + 1)
        })
        .collect();
    let layers = [
        layer("Objects", "Entities", ENTITIES_UID, entities, Vec::new()),
        layer("Terrain", "IntGrid", TERRAIN_UID, Vec::new(), cells),
    ];
    let head = json!({
        "identifier": identifier(&level.preset), "iid": iid(), "uid": LEVEL_UID, "worldX": 0, "worldY": 0, "worldDepth": 0, "pxWid": size.width * side, "pxHei": size.height * side,
        "__bgColor": backdrop, "__smartColor": backdrop, "__neighbours": [], "bgPivotX": 0.5, "bgPivotY": 0.5, "useAutoIdentifier": false, "fieldInstances": [name_field(last_uid, &level.preset)],
    });
    let value = |id: crate::level::TileId| json!({"value": id.index() + 1, "identifier": identifier(legend.name(id)), "color": art_set.colour_of(prefab, LayerId::Terrain, legend[id].glyph), "groupUid": 0});
    let project = json!({
        "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3"},
        "jsonVersion": "1.5.3", "appBuildId": 0, "iid": iid(), "dummyWorldIid": iid(), "nextUid": last_uid + 1, "identifierStyle": "Free", "worldLayout": "Free",
        "bgColor": backdrop, "defaultLevelBgColor": backdrop, "defaultGridSize": side, "defaultEntityWidth": side, "defaultEntityHeight": side, "defaultPivotX": 0, "defaultPivotY": 0,
        "defaultLevelWidth": size.width * side, "defaultLevelHeight": size.height * side, "worldGridWidth": 256, "worldGridHeight": 256,
        "backupLimit": 10, "backupOnSave": false, "exportLevelBg": true, "exportTiled": false, "externalLevels": false, "imageExportMode": "None", "minifyJson": false,
        "simplifiedExport": false, "levelNamePattern": "Level_%idx", "customCommands": [], "flags": [], "toc": [], "worlds": [],
        "defs": {
            "layers": [layer_definition("Objects", "Entities", ENTITIES_UID, side, Vec::new()), layer_definition("Terrain", "IntGrid", TERRAIN_UID, side, legend.ids().map(value).collect())],
            "entities": kinds.iter().map(|kind| entity_definition(kind, uid_of(kind), side)).collect::<Vec<_>>(),
            "levelFields": [name_definition(last_uid)], "tilesets": [], "enums": [], "externalEnums": [],
        },
    });
    serde_json::to_writer(
        out,
        &with(project, "levels", [with(head, "layerInstances", layers)]),
    )
    .map_err(write_failed)
}

fn layer_definition(name: &str, kind: &str, uid: usize, side: i32, values: Vec<Value>) -> Value {
    json!({
        "__type": kind, "type": kind, "identifier": name, "uid": uid, "gridSize": side, "intGridValues": values, "intGridValuesGroups": [], "autoRuleGroups": [],
        "displayOpacity": 1, "inactiveOpacity": 1, "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true, "pxOffsetX": 0, "pxOffsetY": 0, "tilePivotX": 0, "tilePivotY": 0,
        "guideGridWid": 0, "guideGridHei": 0, "canSelectWhenInactive": true, "hideFieldsWhenInactive": true, "hideInList": false, "renderInWorldView": true, "useAsyncRender": false,
        "excludedTags": [], "requiredTags": [], "uiFilterTags": [],
    })
}

fn entity_definition(kind: &str, uid: usize, side: i32) -> Value {
    json!({
        "identifier": identifier(kind), "uid": uid, "width": side, "height": side, "color": "#f0b64e", "pivotX": 0, "pivotY": 0, "fieldDefs": [name_definition(uid + 1)], "tags": [],
        "renderMode": "Rectangle", "tileRenderMode": "FitInside", "nineSliceBorders": [], "fillOpacity": 0.4, "lineOpacity": 1, "tileOpacity": 1, "hollow": false, "showName": true,
        "resizableX": true, "resizableY": true, "keepAspectRatio": false, "allowOutOfBounds": false, "exportToToc": false, "maxCount": 0, "limitBehavior": "MoveLastOne", "limitScope": "PerLevel",
    })
}

fn name_definition(uid: usize) -> Value {
    json!({
        "identifier": "name", "uid": uid, "__type": "String", "type": "F_String", "isArray": false, "canBeNull": true, "searchable": true, "exportToToc": false, "useForSmartColor": false,
        "editorDisplayMode": "ValueOnly", "editorDisplayPos": "Above", "editorDisplayScale": 1, "editorLinkStyle": "StraightArrow", "editorAlwaysShow": false, "editorCutLongValues": true,
        "editorShowInWorld": true, "allowOutOfLevelRef": false, "allowedRefTags": [], "allowedRefs": "OnlySame", "autoChainRef": true, "symmetricalRef": false,
    })
}
