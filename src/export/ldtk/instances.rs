//! An LDtk project, and what its level holds. The names are those of LDtk's schema.

use serde::Serialize;

use super::definitions::{
    Definitions, ENTITY_COLOUR, EmptyList, EntityDefinition, LayerDefinition, LayerKind, Null,
    TileRect,
};
use super::fields::Field;
use super::ids::Iids;
use crate::content::Rgb;
use crate::export::opacity::Opacity;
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
    levels: Vec<Level>,
    png_file_pattern: Null,
    tutorial_desc: Null,
    backup_rel_path: Null,
}

impl Project {
    pub fn new(
        iids: &Iids,
        side: i32,
        next_uid: usize,
        defs: Definitions,
        levels: Vec<Level>,
    ) -> Self {
        let level = &levels[0];
        Self {
            header: Header {
                file_type: "LDtk Project JSON",
                app: "LDtk",
                app_version: VERSION,
            },
            json_version: VERSION,
            app_build_id: 0,
            iid: iids.project.clone(),
            dummy_world_iid: iids.world.clone(),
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
            levels,
            png_file_pattern: (),
            tutorial_desc: (),
            backup_rel_path: (),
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
    #[serde(rename = "bgColor")]
    own_bg_color: Rgb,
    #[serde(rename = "__bgPos")]
    worked_out_bg_pos: Null,
    bg_pos: Null,
    bg_rel_path: Null,
    external_rel_path: Null,
    pub field_instances: Vec<Field>,
    pub layer_instances: Vec<Layer>,
}

impl Level {
    pub fn new(identifier: &str, iid: &str, uid: usize, pixels: Rect, backdrop: Rgb) -> Self {
        Self {
            identifier: identifier.to_owned(),
            iid: iid.to_owned(),
            uid,
            world_x: pixels.min.x,
            world_y: pixels.min.y,
            world_depth: 0,
            px_wid: pixels.size().width,
            px_hei: pixels.size().height,
            bg_color: backdrop,
            smart_color: backdrop,
            neighbours: [],
            bg_pivot_x: 0.5,
            bg_pivot_y: 0.5,
            use_auto_identifier: false,
            own_bg_color: backdrop,
            worked_out_bg_pos: (),
            bg_pos: (),
            bg_rel_path: (),
            external_rel_path: (),

            field_instances: Vec::new(),
            layer_instances: Vec::new(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__type")]
    kind: LayerKind,
    #[serde(rename = "__cWid")]
    columns: i32,
    #[serde(rename = "__cHei")]
    rows: i32,
    #[serde(rename = "__gridSize")]
    grid_size: i32,
    #[serde(rename = "__opacity")]
    opacity: Opacity,
    #[serde(rename = "__tilesetDefUid")]
    tileset_def_uid: Option<usize>,
    #[serde(rename = "__tilesetRelPath")]
    pub tileset_rel_path: Option<String>,
    override_tileset_uid: Null,
    #[serde(rename = "__pxTotalOffsetX")]
    px_total_offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    px_total_offset_y: i32,
    iid: String,
    level_id: usize,
    layer_def_uid: usize,
    px_offset_x: i32,
    px_offset_y: i32,
    pub visible: bool,
    optional_rules: EmptyList,
    seed: u32,
    auto_layer_tiles: EmptyList,
    pub grid_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
    pub int_grid_csv: Vec<u32>,
}

impl Layer {
    pub fn new(definition: &LayerDefinition, iid: String, level_id: usize, cells: Size) -> Self {
        Self {
            identifier: definition.identifier.clone(),
            kind: definition.kind,
            columns: cells.width,
            rows: cells.height,
            grid_size: definition.grid_size,
            opacity: definition.display_opacity,
            tileset_def_uid: definition.tileset_def_uid,
            tileset_rel_path: None,
            override_tileset_uid: (),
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
            grid_tiles: Vec::new(),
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
    tags: Vec<&'static str>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(rename = "__worldX")]
    world_x: i32,
    #[serde(rename = "__worldY")]
    world_y: i32,
    def_uid: usize,
    iid: String,
    px: Pos,
    width: i32,
    height: i32,
    pub field_instances: Vec<Field>,
}

impl Entity {
    /// `corner` is its level's top left cell in the world.
    pub fn new(
        definition: &EntityDefinition,
        iid: &str,
        cells: Rect,
        corner: Pos,
        side: i32,
    ) -> Self {
        Self {
            identifier: definition.identifier.clone(),
            grid: cells.min,
            pivot: [0, 0],
            smart_color: ENTITY_COLOUR,
            tags: definition.tags.clone(),
            tile: None,
            world_x: (corner.x + cells.min.x) * side,
            world_y: (corner.y + cells.min.y) * side,
            def_uid: definition.uid,
            iid: iid.to_owned(),
            px: cells.min * side,
            width: cells.size().width * side,
            height: cells.size().height * side,
            field_instances: Vec::new(),
        }
    }
}

/// A picture on a layer of tiles.
#[derive(Serialize)]
pub struct Tile {
    /// Its top left pixel on the level, and on its tile set.
    pub px: Pos,
    pub src: Pos,
    /// 1 to flip it across, and 2 to flip it down.
    pub f: u8,
    /// Its number on its tile set.
    pub t: i32,
    /// The number of its cell on the level.
    pub d: [i32; 1],
    /// Its opacity.
    pub a: u8,
}
