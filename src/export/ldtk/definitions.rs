//! What an LDtk project defines: its layers, entities and fields. The names are those of LDtk's schema.

use serde::Serialize;

use crate::content::Rgb;

/// The colour of every entity.
pub const ENTITY_COLOUR: Rgb = Rgb::hex(0xf0b64e);

/// A list that the schema requires, and that our projects leave empty.
pub type EmptyList = [(); 0];

#[derive(Clone, Copy, Serialize)]
pub enum LayerKind {
    Entities,
    IntGrid,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Definitions {
    layers: Vec<LayerDefinition>,
    entities: Vec<EntityDefinition>,
    level_fields: Vec<FieldDefinition>,
    tilesets: EmptyList,
    enums: EmptyList,
    external_enums: EmptyList,
}

impl Definitions {
    pub fn new(
        layers: Vec<LayerDefinition>,
        entities: Vec<EntityDefinition>,
        level_fields: Vec<FieldDefinition>,
    ) -> Self {
        Self {
            layers,
            entities,
            level_fields,
            tilesets: [],
            enums: [],
            external_enums: [],
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    #[serde(rename = "__type")]
    display_kind: LayerKind,
    #[serde(rename = "type")]
    pub kind: LayerKind,
    pub identifier: &'static str,
    pub uid: usize,
    pub grid_size: i32,
    pub int_grid_values: Vec<IntGridValue>,
    int_grid_values_groups: EmptyList,
    auto_rule_groups: EmptyList,
    display_opacity: u8,
    inactive_opacity: u8,
    parallax_factor_x: i32,
    parallax_factor_y: i32,
    parallax_scaling: bool,
    px_offset_x: i32,
    px_offset_y: i32,
    tile_pivot_x: i32,
    tile_pivot_y: i32,
    guide_grid_wid: i32,
    guide_grid_hei: i32,
    can_select_when_inactive: bool,
    hide_fields_when_inactive: bool,
    hide_in_list: bool,
    render_in_world_view: bool,
    use_async_render: bool,
    excluded_tags: EmptyList,
    required_tags: EmptyList,
    ui_filter_tags: EmptyList,
}

impl LayerDefinition {
    pub fn new(identifier: &'static str, kind: LayerKind, uid: usize, grid_size: i32) -> Self {
        Self {
            display_kind: kind,
            kind,
            identifier,
            uid,
            grid_size,
            int_grid_values: Vec::new(),
            int_grid_values_groups: [],
            auto_rule_groups: [],
            display_opacity: 1,
            inactive_opacity: 1,
            parallax_factor_x: 0,
            parallax_factor_y: 0,
            parallax_scaling: true,
            px_offset_x: 0,
            px_offset_y: 0,
            tile_pivot_x: 0,
            tile_pivot_y: 0,
            guide_grid_wid: 0,
            guide_grid_hei: 0,
            can_select_when_inactive: true,
            hide_fields_when_inactive: true,
            hide_in_list: false,
            render_in_world_view: true,
            use_async_render: false,
            excluded_tags: [],
            required_tags: [],
            ui_filter_tags: [],
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct IntGridValue {
    value: usize,
    identifier: String,
    color: Rgb,
    group_uid: usize,
}

impl IntGridValue {
    pub fn new(value: usize, identifier: String, color: Rgb) -> Self {
        Self {
            value,
            identifier,
            color,
            group_uid: 0,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityDefinition {
    pub identifier: String,
    pub uid: usize,
    width: i32,
    height: i32,
    color: Rgb,
    pivot_x: i32,
    pivot_y: i32,
    pub field_defs: [FieldDefinition; 1],
    tags: EmptyList,
    render_mode: &'static str,
    tile_render_mode: &'static str,
    nine_slice_borders: EmptyList,
    fill_opacity: f64,
    line_opacity: u8,
    tile_opacity: u8,
    hollow: bool,
    show_name: bool,
    resizable_x: bool,
    resizable_y: bool,
    keep_aspect_ratio: bool,
    allow_out_of_bounds: bool,
    export_to_toc: bool,
    max_count: u32,
    limit_behavior: &'static str,
    limit_scope: &'static str,
}

impl EntityDefinition {
    pub fn new(identifier: String, uid: usize, side: i32, name_field: FieldDefinition) -> Self {
        Self {
            identifier,
            uid,
            width: side,
            height: side,
            color: ENTITY_COLOUR,
            pivot_x: 0,
            pivot_y: 0,
            field_defs: [name_field],
            tags: [],
            render_mode: "Rectangle",
            tile_render_mode: "FitInside",
            nine_slice_borders: [],
            fill_opacity: 0.4,
            line_opacity: 1,
            tile_opacity: 1,
            hollow: false,
            show_name: true,
            resizable_x: true,
            resizable_y: true,
            keep_aspect_ratio: false,
            allow_out_of_bounds: false,
            export_to_toc: false,
            max_count: 0,
            limit_behavior: "MoveLastOne",
            limit_scope: "PerLevel",
        }
    }
}

/// A field that holds text.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FieldDefinition {
    pub identifier: &'static str,
    pub uid: usize,
    #[serde(rename = "__type")]
    pub display_kind: &'static str,
    #[serde(rename = "type")]
    kind: &'static str,
    is_array: bool,
    can_be_null: bool,
    searchable: bool,
    export_to_toc: bool,
    use_for_smart_color: bool,
    editor_display_mode: &'static str,
    editor_display_pos: &'static str,
    editor_display_scale: u8,
    editor_link_style: &'static str,
    editor_always_show: bool,
    editor_cut_long_values: bool,
    editor_show_in_world: bool,
    allow_out_of_level_ref: bool,
    allowed_ref_tags: EmptyList,
    allowed_refs: &'static str,
    auto_chain_ref: bool,
    symmetrical_ref: bool,
}

impl FieldDefinition {
    pub fn new(identifier: &'static str, uid: usize) -> Self {
        Self {
            identifier,
            uid,
            display_kind: "String",
            kind: "F_String",
            is_array: false,
            can_be_null: true,
            searchable: true,
            export_to_toc: false,
            use_for_smart_color: false,
            editor_display_mode: "ValueOnly",
            editor_display_pos: "Above",
            editor_display_scale: 1,
            editor_link_style: "StraightArrow",
            editor_always_show: false,
            editor_cut_long_values: true,
            editor_show_in_world: true,
            allow_out_of_level_ref: false,
            allowed_ref_tags: [],
            allowed_refs: "OnlySame",
            auto_chain_ref: true,
            symmetrical_ref: false,
        }
    }
}
