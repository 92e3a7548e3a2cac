//! What an LDtk project defines: its layers, entities and fields. The names are those of LDtk's schema.

use serde::Serialize;

use crate::content::{FieldKind, PictureSheet, Rgb};
use crate::export::opacity::Opacity;

/// The colour of every entity.
pub const ENTITY_COLOUR: Rgb = Rgb::hex(0xf0b64e);

/// A list that the schema requires, and that our projects leave empty.
pub type EmptyList = [(); 0];

/// A key that the schema lets a file leave out, but that some readers want to be there.
pub type Null = ();

#[derive(Clone, Copy, Serialize)]
pub enum LayerKind {
    Tiles,
    Entities,
    IntGrid,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub level_fields: Vec<FieldDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
    pub enums: Vec<EnumDefinition>,
    external_enums: EmptyList,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TilesetDefinition {
    #[serde(rename = "__cWid")]
    pub columns: i32,
    #[serde(rename = "__cHei")]
    rows: i32,
    identifier: String,
    pub uid: usize,
    pub rel_path: String,
    px_wid: i32,
    px_hei: i32,
    tile_grid_size: i32,
    spacing: i32,
    padding: i32,
    tags: EmptyList,
    enum_tags: EmptyList,
    custom_data: EmptyList,
    saved_selections: EmptyList,
    embed_atlas: Null,
    tags_source_enum_uid: Null,
    cached_pixel_data: Null,
}

impl TilesetDefinition {
    pub fn new(identifier: String, uid: usize, sheet: &PictureSheet, path: &str) -> Self {
        let (grid, pixels) = (sheet.grid, sheet.image.size());
        let pitch = grid.cell.width + grid.spacing;
        // LDtk counts a cell that the edge cuts short.
        let count = |pixels: i32| (pixels - 2 * grid.margin + pitch - 1) / pitch;
        Self {
            columns: count(pixels.width),
            rows: count(pixels.height),
            identifier,
            uid,
            rel_path: path.to_owned(),
            px_wid: pixels.width,
            px_hei: pixels.height,
            tile_grid_size: grid.cell.width,
            spacing: grid.spacing,
            padding: grid.margin,
            ..Self::default()
        }
    }
}

/// Some pixels of a tile set.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TileRect {
    pub tileset_uid: usize,
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumDefinition {
    pub identifier: String,
    uid: usize,
    values: Vec<EnumValue>,
    tags: EmptyList,
    icon_tileset_uid: Null,
    external_rel_path: Null,
    external_file_checksum: Null,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct EnumValue {
    id: String,
    color: u32,
    tile_rect: Null,
}

impl EnumDefinition {
    pub fn new(identifier: String, uid: usize, words: &[String]) -> Self {
        let value = |word: &String| EnumValue {
            id: word.clone(),
            ..EnumValue::default()
        };
        Self {
            identifier,
            uid,
            values: words.iter().map(value).collect(),
            ..Self::default()
        }
    }

    pub fn has_values(&self, words: &[String]) -> bool {
        self.values.iter().map(|value| &value.id).eq(words)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    #[serde(rename = "__type")]
    display_kind: LayerKind,
    #[serde(rename = "type")]
    pub kind: LayerKind,
    pub identifier: String,
    pub uid: usize,
    pub grid_size: i32,
    pub int_grid_values: Vec<IntGridValue>,
    int_grid_values_groups: EmptyList,
    auto_rule_groups: EmptyList,
    pub display_opacity: Opacity,
    pub tileset_def_uid: Option<usize>,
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
    ui_color: Null,
    doc: Null,
    auto_source_layer_def_uid: Null,
    biome_field_uid: Null,
    auto_tiles_killed_by_other_layer_uid: Null,
}

impl LayerDefinition {
    pub fn new(identifier: &str, kind: LayerKind, uid: usize, grid_size: i32) -> Self {
        Self {
            display_kind: kind,
            kind,
            identifier: identifier.to_owned(),
            uid,
            grid_size,
            int_grid_values: Vec::new(),
            int_grid_values_groups: [],
            auto_rule_groups: [],
            display_opacity: Opacity::FULL,
            tileset_def_uid: None,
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
            ui_color: (),
            doc: (),
            auto_source_layer_def_uid: (),
            biome_field_uid: (),
            auto_tiles_killed_by_other_layer_uid: (),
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
    tile: Null,
}

impl IntGridValue {
    pub fn new(value: usize, identifier: String, color: Rgb) -> Self {
        Self {
            value,
            identifier,
            color,
            group_uid: 0,
            tile: (),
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
    pub field_defs: Vec<FieldDefinition>,
    pub tags: Vec<&'static str>,
    tileset_id: Option<usize>,
    tile_rect: Option<TileRect>,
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
    doc: Null,
    min_width: Null,
    max_width: Null,
    min_height: Null,
    max_height: Null,
    ui_tile_rect: Null,
}

impl EntityDefinition {
    pub fn new(identifier: String, uid: usize, side: i32) -> Self {
        Self {
            identifier,
            uid,
            width: side,
            height: side,
            color: ENTITY_COLOUR,
            pivot_x: 0,
            pivot_y: 0,
            field_defs: Vec::new(),
            tags: Vec::new(),
            tileset_id: None,
            tile_rect: None,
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
            doc: (),
            min_width: (),
            max_width: (),
            min_height: (),
            max_height: (),
            ui_tile_rect: (),
        }
    }

    /// Has it drawn as its picture alone or, with none, as an outline.
    pub fn show(&mut self, picture: Option<TileRect>) {
        (self.show_name, self.fill_opacity, self.hollow) = (false, 0.0, picture.is_none());
        if let Some(picture) = picture {
            (self.render_mode, self.line_opacity) = ("Tile", 0);
            (self.width, self.height) = (picture.w, picture.h);
            (self.tileset_id, self.tile_rect) = (Some(picture.tileset_uid), Some(picture));
        }
    }
}

/// Where a field's value comes from.
pub enum FieldSource {
    Name,
    /// The picture, from the tile set of this uid.
    Picture(usize),
    /// What the party arrives on, beyond a way.
    Arrival,
    /// The property of this name and type.
    Property(String, FieldKind),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FieldDefinition {
    #[serde(skip)]
    pub source: FieldSource,
    pub identifier: String,
    pub uid: usize,
    #[serde(rename = "__type")]
    pub display_kind: String,
    #[serde(rename = "type")]
    kind: String,
    pub is_array: bool,
    tileset_uid: Option<usize>,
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
    doc: Null,
    accept_file_types: Null,
    array_min_length: Null,
    array_max_length: Null,
    editor_text_prefix: Null,
    editor_text_suffix: Null,
    editor_display_color: Null,
    allowed_refs_entity_uid: Null,
    text_language_mode: Null,
    min: Null,
    max: Null,
    default_override: Null,
    regex: Null,
}

impl FieldDefinition {
    /// One line of text, which holds the name of its owner.
    pub fn name(identifier: &str, uid: usize) -> Self {
        Self {
            source: FieldSource::Name,
            identifier: identifier.to_owned(),
            uid,
            display_kind: "String".to_owned(),
            kind: "F_String".to_owned(),
            tileset_uid: None,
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
            doc: (),
            accept_file_types: (),
            array_min_length: (),
            array_max_length: (),
            editor_text_prefix: (),
            editor_text_suffix: (),
            editor_display_color: (),
            allowed_refs_entity_uid: (),
            text_language_mode: (),
            min: (),
            max: (),
            default_override: (),
            regex: (),
        }
    }

    pub fn picture(uid: usize, tileset: usize) -> Self {
        Self {
            source: FieldSource::Picture(tileset),
            display_kind: "Tile".to_owned(),
            kind: "F_Tile".to_owned(),
            tileset_uid: Some(tileset),
            editor_display_mode: "EntityTile",
            ..Self::name("picture", uid)
        }
    }

    /// A choice with no enum is text.
    pub fn typed(
        identifier: String,
        uid: usize,
        kind: &FieldKind,
        choices: Option<&EnumDefinition>,
        is_array: bool,
    ) -> Self {
        let (shown, stored, mode) = match kind {
            FieldKind::Bool => ("Bool", "F_Bool", "Hidden"),
            FieldKind::Int => ("Int", "F_Int", "Hidden"),
            FieldKind::Float => ("Float", "F_Float", "Hidden"),
            FieldKind::Text | FieldKind::Choice(_) => ("Multilines", "F_Text", "Hidden"),
            FieldKind::Colour => ("Color", "F_Color", "Hidden"),
            FieldKind::Point => ("Point", "F_Point", "PointPath"),
            FieldKind::Link => ("EntityRef", "F_EntityRef", "RefLinkBetweenCenters"),
        };
        let (shown, stored) = match choices {
            Some(EnumDefinition {
                identifier, uid, ..
            }) => (format!("LocalEnum.{identifier}"), format!("F_Enum({uid})")),
            None => (shown.to_owned(), stored.to_owned()),
        };
        Self {
            display_kind: if is_array {
                format!("Array<{shown}>")
            } else {
                shown
            },
            kind: stored,
            is_array,
            editor_display_mode: mode,
            allow_out_of_level_ref: true,
            allowed_refs: "Any",
            ..Self::name(&identifier, uid)
        }
    }

    #[must_use]
    pub fn holding(self, source: FieldSource) -> Self {
        Self { source, ..self }
    }

    #[must_use]
    pub fn hidden(self) -> Self {
        Self {
            editor_display_mode: "Hidden",
            ..self
        }
    }
}
