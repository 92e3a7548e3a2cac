//! What is read of an LDtk project. The names are those of its schema.

use serde::Deserialize;
use serde_json::Value;

use crate::content::Rgb;
use crate::grid::Pos;

/// LDtk names a definition by a number.
pub type Uid = i64;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    pub default_grid_size: i32,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
    pub default_level_bg_color: Option<Rgb>,
}

#[derive(Deserialize)]
pub struct World {
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Definitions {
    /// From the top down.
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<Tileset>,
    pub enums: Vec<Enum>,
    pub external_enums: Vec<Enum>,
    pub level_fields: Vec<FieldDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tileset {
    pub uid: Uid,
    pub identifier: String,
    /// The icons that LDtk itself has lack one.
    pub rel_path: Option<String>,
    pub tile_grid_size: i32,
    pub spacing: i32,
    pub padding: i32,
    #[serde(rename = "__cWid")]
    pub columns: i32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: Uid,
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    pub grid_size: i32,
    pub display_opacity: Option<f64>,
    pub px_offset_x: i16,
    pub px_offset_y: i16,
    pub int_grid_values: Vec<IntGridValue>,
    pub auto_rule_groups: Vec<RuleGroup>,
    pub auto_source_layer_def_uid: Option<Uid>,
    pub tileset_def_uid: Option<Uid>,
    /// What older projects call that.
    pub auto_tileset_def_uid: Option<Uid>,
    pub biome_field_uid: Option<Uid>,
    pub auto_tiles_killed_by_other_layer_uid: Option<Uid>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct IntGridValue {
    pub value: i32,
    pub identifier: Option<String>,
    pub color: Option<Rgb>,
    pub group_uid: i32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RuleGroup {
    pub uid: Uid,
    pub name: String,
    pub active: bool,
    pub is_optional: bool,
    pub required_biome_values: Vec<String>,
    /// 0 if any of those will do, and 1 if all are needed.
    pub biome_requirement_mode: i32,
    pub rules: Vec<Rule>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Rule {
    pub uid: Uid,
    pub active: bool,
    pub size: u8,
    pub pattern: Vec<i32>,
    /// Its variants, each the tiles of a stamp or a single one.
    pub tile_rects_ids: Vec<Vec<i32>>,
    /// What older projects have in its place.
    pub tile_ids: Vec<i32>,
    pub tile_mode: String,
    pub alpha: Option<f64>,
    pub chance: f64,
    pub break_on_match: bool,
    pub flip_x: bool,
    pub flip_y: bool,
    pub x_modulo: i32,
    pub y_modulo: i32,
    pub x_offset: i32,
    pub y_offset: i32,
    pub checker: String,
    pub tile_x_offset: i16,
    pub tile_y_offset: i16,
    pub tile_random_x_min: i16,
    pub tile_random_x_max: i16,
    pub tile_random_y_min: i16,
    pub tile_random_y_max: i16,
    pub pivot_x: f64,
    pub pivot_y: f64,
    pub out_of_bounds_value: Option<i32>,
    pub perlin_active: bool,
    pub perlin_seed: f64,
    pub perlin_scale: f64,
    pub perlin_octaves: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: Uid,
    pub identifier: String,
    pub color: Option<Rgb>,
    pub tile_rect: Option<TileRect>,
    pub resizable_x: bool,
    pub resizable_y: bool,
    pub field_defs: Vec<FieldDefinition>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TileRect {
    pub tileset_uid: Uid,
    pub x: u16,
    pub y: u16,
    pub w: u16,
    pub h: u16,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FieldDefinition {
    pub uid: Uid,
    pub identifier: String,
    pub doc: Option<String>,
    /// Such as `Int` or `Array<LocalEnum.Item>`.
    #[serde(rename = "__type")]
    pub kind: String,
    pub can_be_null: bool,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub default_override: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Enum {
    pub identifier: String,
    pub values: Vec<EnumValue>,
}

#[derive(Deserialize)]
pub struct EnumValue {
    pub id: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub px_wid: i64,
    pub px_hei: i64,
    #[serde(rename = "__bgColor")]
    pub bg_color: Option<Rgb>,
    pub bg_rel_path: Option<String>,
    pub external_rel_path: Option<String>,
    pub field_instances: Vec<Field>,
    /// From the top down. A level that has a file of its own has them there.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    pub layer_def_uid: Uid,
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__cWid")]
    pub columns: usize,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: i16,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: i16,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<Uid>,
    pub visible: Option<bool>,
    pub optional_rules: Vec<Uid>,
    pub int_grid_csv: Vec<i32>,
    pub grid_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [i32; 2],
    pub src: [u16; 2],
    /// 1 flips it across, and 2 down.
    #[serde(default)]
    pub f: u8,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entity {
    pub iid: String,
    pub def_uid: Uid,
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub px: [i32; 2],
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    pub width: i64,
    pub height: i64,
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Field {
    pub def_uid: Uid,
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value")]
    pub value: Value,
}

impl Level {
    pub fn layers(&self) -> &[Layer] {
        self.layer_instances.as_deref().unwrap_or_default()
    }

    pub fn layer(&self, definition: &LayerDefinition) -> Option<&Layer> {
        self.layers()
            .iter()
            .find(|layer| layer.layer_def_uid == definition.uid)
    }
}

impl Layer {
    pub fn value(&self, at: Pos) -> i32 {
        let index = (at.y as usize)
            .saturating_mul(self.columns)
            .saturating_add(at.x as usize);
        self.int_grid_csv
            .get(index)
            .copied()
            .filter(|_| (at.x as usize) < self.columns)
            .unwrap_or(0)
    }
}

impl LayerDefinition {
    pub fn has_rules(&self) -> bool {
        self.auto_rule_groups
            .iter()
            .any(|group| !group.rules.is_empty())
    }

    /// The layer whose values its rules test.
    pub fn source(&self) -> Uid {
        self.auto_source_layer_def_uid.unwrap_or(self.uid)
    }
}
