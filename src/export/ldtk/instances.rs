//! An LDtk project, and what its level holds. The names are those of LDtk's schema.

use serde::Serialize;

use super::definitions::{
    Definitions, ENTITY_COLOUR, EmptyList, EntityDefinition, FieldDefinition, LayerDefinition,
    LayerKind,
};
use crate::content::Rgb;
use crate::grid::{Pos, Rect, Size};

const VERSION: &str = "1.5.3";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    #[serde(rename = "__header__")]
    header: Header,
    json_version: &'static str,
    app_build_id: u32,
    iid: String,
    dummy_world_iid: String,
    next_uid: usize,
    identifier_style: &'static str,
    world_layout: &'static str,
    bg_color: Rgb,
    default_level_bg_color: Rgb,
    default_grid_size: i32,
    default_entity_width: i32,
    default_entity_height: i32,
    default_pivot_x: i32,
    default_pivot_y: i32,
    default_level_width: i32,
    default_level_height: i32,
    world_grid_width: i32,
    world_grid_height: i32,
    backup_limit: u32,
    backup_on_save: bool,
    export_level_bg: bool,
    export_tiled: bool,
    external_levels: bool,
    image_export_mode: &'static str,
    minify_json: bool,
    simplified_export: bool,
    level_name_pattern: &'static str,
    custom_commands: EmptyList,
    flags: EmptyList,
    toc: EmptyList,
    worlds: EmptyList,
    defs: Definitions,
    levels: [Level; 1],
}

impl Project {
    pub fn new(
        iid: String,
        dummy_world_iid: String,
        next_uid: usize,
        side: i32,
        defs: Definitions,
        level: Level,
    ) -> Self {
        Self {
            header: Header {
                file_type: "LDtk Project JSON",
                app: "LDtk",
                app_version: VERSION,
            },
            json_version: VERSION,
            app_build_id: 0,
            iid,
            dummy_world_iid,
            next_uid,
            identifier_style: "Free",
            world_layout: "Free",
            bg_color: level.bg_color,
            default_level_bg_color: level.bg_color,
            default_grid_size: side,
            default_entity_width: side,
            default_entity_height: side,
            default_pivot_x: 0,
            default_pivot_y: 0,
            default_level_width: level.px_wid,
            default_level_height: level.px_hei,
            world_grid_width: 256,
            world_grid_height: 256,
            backup_limit: 10,
            backup_on_save: false,
            export_level_bg: true,
            export_tiled: false,
            external_levels: false,
            image_export_mode: "None",
            minify_json: false,
            simplified_export: false,
            level_name_pattern: "Level_%idx",
            custom_commands: [],
            flags: [],
            toc: [],
            worlds: [],
            defs,
            levels: [level],
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    file_type: &'static str,
    app: &'static str,
    app_version: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    identifier: String,
    iid: String,
    uid: usize,
    world_x: i32,
    world_y: i32,
    world_depth: i32,
    px_wid: i32,
    px_hei: i32,
    #[serde(rename = "__bgColor")]
    bg_color: Rgb,
    #[serde(rename = "__smartColor")]
    smart_color: Rgb,
    #[serde(rename = "__neighbours")]
    neighbours: EmptyList,
    bg_pivot_x: f64,
    bg_pivot_y: f64,
    use_auto_identifier: bool,
    pub field_instances: Vec<Field>,
    pub layer_instances: Vec<Layer>,
}

impl Level {
    pub fn new(identifier: String, iid: String, uid: usize, pixels: Size, backdrop: Rgb) -> Self {
        Self {
            identifier,
            iid,
            uid,
            world_x: 0,
            world_y: 0,
            world_depth: 0,
            px_wid: pixels.width,
            px_hei: pixels.height,
            bg_color: backdrop,
            smart_color: backdrop,
            neighbours: [],
            bg_pivot_x: 0.5,
            bg_pivot_y: 0.5,
            use_auto_identifier: false,
            field_instances: Vec::new(),
            layer_instances: Vec::new(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    identifier: &'static str,
    #[serde(rename = "__type")]
    kind: LayerKind,
    #[serde(rename = "__cWid")]
    columns: i32,
    #[serde(rename = "__cHei")]
    rows: i32,
    #[serde(rename = "__gridSize")]
    grid_size: i32,
    #[serde(rename = "__opacity")]
    opacity: u8,
    #[serde(rename = "__pxTotalOffsetX")]
    px_total_offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    px_total_offset_y: i32,
    iid: String,
    level_id: usize,
    layer_def_uid: usize,
    px_offset_x: i32,
    px_offset_y: i32,
    visible: bool,
    optional_rules: EmptyList,
    seed: u32,
    auto_layer_tiles: EmptyList,
    grid_tiles: EmptyList,
    pub entity_instances: Vec<Entity>,
    pub int_grid_csv: Vec<u16>,
}

impl Layer {
    pub fn new(definition: &LayerDefinition, iid: String, level_id: usize, cells: Size) -> Self {
        Self {
            identifier: definition.identifier,
            kind: definition.kind,
            columns: cells.width,
            rows: cells.height,
            grid_size: definition.grid_size,
            opacity: 1,
            px_total_offset_x: 0,
            px_total_offset_y: 0,
            iid,
            level_id,
            layer_def_uid: definition.uid,
            px_offset_x: 0,
            px_offset_y: 0,
            visible: true,
            optional_rules: [],
            seed: 0,
            auto_layer_tiles: [],
            grid_tiles: [],
            entity_instances: Vec::new(),
            int_grid_csv: Vec::new(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__grid")]
    grid: Pos,
    #[serde(rename = "__pivot")]
    pivot: [i32; 2],
    #[serde(rename = "__smartColor")]
    smart_color: Rgb,
    #[serde(rename = "__tags")]
    tags: EmptyList,
    def_uid: usize,
    iid: String,
    px: Pos,
    width: i32,
    height: i32,
    field_instances: [Field; 1],
}

impl Entity {
    pub fn new(
        definition: &EntityDefinition,
        iid: String,
        name: &str,
        cells: Rect,
        side: i32,
    ) -> Self {
        Self {
            identifier: definition.identifier.clone(),
            grid: cells.min,
            pivot: [0, 0],
            smart_color: ENTITY_COLOUR,
            tags: [],
            def_uid: definition.uid,
            iid,
            px: cells.min * side,
            width: cells.size().width * side,
            height: cells.size().height * side,
            field_instances: [Field::new(&definition.field_defs[0], name)],
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    #[serde(rename = "__identifier")]
    identifier: &'static str,
    #[serde(rename = "__type")]
    kind: &'static str,
    #[serde(rename = "__value")]
    value: String,
    def_uid: usize,
    real_editor_values: [EditorValue; 1],
}

impl Field {
    pub fn new(definition: &FieldDefinition, text: &str) -> Self {
        Self {
            identifier: definition.identifier,
            kind: definition.display_kind,
            value: text.to_owned(),
            def_uid: definition.uid,
            real_editor_values: [EditorValue {
                id: "V_String",
                params: [text.to_owned()],
            }],
        }
    }
}

#[derive(Serialize)]
struct EditorValue {
    id: &'static str,
    params: [String; 1],
}
