//! Writes TMX or Tiled's JSON: the art, the things and the collisions, over the hidden layers of version 1.

mod art;
mod document;
mod glyphs;
mod objects;
mod properties;
mod xml;

use std::io::Write;

pub use document::TiledMap;
pub use glyphs::sheet;

use self::art::ArtTilesets;
use self::document::{Layer, Property, PropertyValue};
use super::engine::EngineMap;
use super::model::{EditableLayers, ExportMap};
use crate::error::Result;
use crate::formats::round_trip::{OWN_PROPERTY, RECORD_PROPERTY, Record};
use crate::formats::{json, write_failed};
use crate::limits::PREFAB_SIDE;

/// Readers insist on one. Tiled puts its own in its place, which tells an edited map from an export.
pub const OUR_VERSION: &str = "1.8.0-undercroft";

impl TiledMap {
    /// `sheet` is the path of the sheet of the editable layers.
    pub fn new(
        map: &ExportMap<'_>,
        engine: &EngineMap,
        editable: &EditableLayers,
        sheet: &str,
    ) -> Result<Self> {
        let (size, side) = (map.level.size(), engine.art.side);
        let glyph_set = glyphs::tileset(editable, &map.level.legend, side, sheet);
        let mut layers: Vec<Layer> = glyphs::layers(editable, size)?
            .into_iter()
            .map(Layer::Tiles)
            .collect();
        let mut rectangles = objects::rectangles(map, side);
        rectangles.visible = false;
        layers.push(Layer::Objects(rectangles));

        let art = ArtTilesets::new(map, engine, glyph_set.tilecount as u32);
        let mut placed = objects::things(engine, map.objects.len(), &art);
        let object_count =
            map.objects.len() + placed.things.objects.len() + placed.routes.objects.len();
        layers.extend(art.layers(false).map(Layer::Tiles));
        // Excalibur draws objects under every layer of tiles, unless it is told their place.
        let place = PropertyValue::Int(layers.len() as i32);
        placed
            .things
            .properties
            .push(Property::new("zindex", place));
        layers.push(Layer::Objects(placed.things));
        layers.extend(art.layers(true).map(Layer::Tiles));
        layers.push(Layer::Tiles(art.collision_layer()));
        layers.push(Layer::Objects(placed.routes));
        for (id, layer) in (1..).zip(&mut layers) {
            match layer {
                Layer::Tiles(layer) => layer.id = id,
                Layer::Objects(layer) => layer.id = id,
            }
        }

        let mut properties = vec![
            Property::text("preset", &map.level.preset),
            Property::text("seed", &map.level.seed.to_string()),
            Property::text(OWN_PROPERTY, &editable.details),
        ];
        let first_object_id = map.marker_count() as u64 + 1;
        properties::add_fields(&mut properties, &map.level.fields, first_object_id);
        // A larger map cannot be imported again.
        if size.width.max(size.height) <= PREFAB_SIDE {
            let record = Record::new(art.terrain_shown(), placed.record);
            properties.push(Property::text(RECORD_PROPERTY, &record.pack()?));
        }
        Ok(Self {
            kind: "map",
            version: "1.8",
            tiledversion: OUR_VERSION,
            orientation: "orthogonal",
            renderorder: "right-down",
            infinite: false,
            width: size.width,
            height: size.height,
            tilewidth: side,
            tileheight: side,
            backgroundcolor: map.scene.art_set.backdrop,
            nextlayerid: layers.len() + 1,
            nextobjectid: object_count + 1,
            properties,
            tilesets: [glyph_set].into_iter().chain(art.into_tilesets()).collect(),
            layers,
        })
    }

    pub fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        json::write_with_list(self, "layers", &self.layers, out)
    }

    pub fn write_xml(&self, out: &mut dyn Write) -> Result<()> {
        xml::write(self, out).map_err(write_failed)
    }
}
