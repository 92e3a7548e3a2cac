//! Tiled's maps, as TMX and as JSON. Both are read into one shape, which becomes a drawing here.

mod art;
mod data;
mod layers;
mod linked;
mod node;
mod objects;
mod tile_set;
mod tmx;
mod wang;
mod xml;

use std::collections::BTreeMap;

pub use linked::Fetch;
pub use tile_set::TileSet;
pub use wang::WangImport;

use self::art::ArtReader;
use self::layers::{Extent, Layer};
use self::linked::{ID_BITS, Linked};
use self::node::Node;
use self::objects::Placed;
use super::drawing::{Drawing, ImportLayer, Limit, Symbol, SymbolKey};
use super::drawn::DrawnObject;
use super::json;
use super::round_trip::{LayerRole, OWN_PROPERTY, RECORD_PROPERTY, Record, checked_size};
use crate::content::{Meaning, Placement, Ref};
use crate::error::{Result, fail};
use crate::grid::{Grid, Pos};

pub fn read_xml(text: &str, limit: Limit, fetch: Fetch<'_>) -> Result<Drawing> {
    read(tmx::read(text, "map")?, limit, fetch)
}

pub fn read_json(text: &str, limit: Limit, fetch: Fetch<'_>) -> Result<Drawing> {
    if !text.contains("\"orientation\"") && json::read::<serde::de::IgnoredAny>(text).is_ok() {
        if text.contains("\"jsonVersion\"") {
            fail!("this is an LDtk project; give it the extension .ldtk");
        }
        if text.contains("\"tilecount\"") {
            fail!("this is a Tiled tile set; give it the extension .tsj");
        }
        fail!(
            "this JSON is not a Tiled map, since it has no orientation; another game's or tool's JSON cannot be imported"
        );
    }
    read(json::read(text)?, limit, fetch)
}

fn read(mut map: Node, limit: Limit, fetch: Fetch<'_>) -> Result<Drawing> {
    match map.orientation.as_str() {
        "orthogonal" => {}
        "" => fail!("this JSON is not a Tiled map: it has no orientation"),
        other => fail!("this map is {other}, and only orthogonal maps can be imported"),
    }
    if !map.infinite {
        checked_size(
            map.width.unwrap_or(0.0) as i64,
            map.height.unwrap_or(0.0) as i64,
            1,
            4,
        )?;
    }
    let mut layers = Vec::new();
    layers::flatten(std::mem::take(&mut map.layers), None, &mut layers);
    let extent = layers::decode(&map, &mut layers, limit)?;
    let mut linked = Linked::new(std::mem::take(&mut map.tilesets), fetch)?;
    let mut objects: Vec<Vec<Placed>> = Vec::new();
    for layer in &mut layers {
        let mut placed = Vec::new();
        for node in std::mem::take(&mut layer.node.objects) {
            let node = linked.inherit(node)?;
            placed.push(Placed::new(node, layer.offset, &linked));
        }
        objects.push(placed);
    }

    let details = map.text_property(OWN_PROPERTY);
    let mut reader = MapReader {
        linked: &linked,
        extent,
        is_ours: details.is_some(),
        drawing: Drawing::blank(extent.size),
    };
    reader.drawing.remarks.clone_from(&linked.remarks);
    reader.read_tile_sets();
    let record = map.text_property(RECORD_PROPERTY).and_then(Record::unpack);
    // The cells of a map that has been resized are no longer those of the record.
    let record = record.filter(|record| {
        record
            .terrain
            .iter()
            .fold(0, |all: usize, (_, count)| all.saturating_add(*count))
            == extent.size.area()
    });
    reader.read_tile_layers(&layers, record.as_ref())?;
    if let Some(details) = details {
        reader.drawing.unpack_details(details);
        reader.read_own_objects(objects.into_iter().flatten(), record)?;
    } else {
        let shown = reader.shown_objects(&layers, objects);
        let mut art = ArtReader::new(&map, &linked, extent);
        for (layer, objects) in layers
            .iter()
            .zip(&shown)
            .filter(|(layer, _)| layer.is_visible)
        {
            art.add(layer, objects);
        }
        reader.drawing.art = art.finish();
        reader.add_objects(shown.iter().flatten().map(|object| object.drawn(extent)))?;
        reader.drawing.fields = map
            .properties
            .iter()
            .map(|property| (property.name.clone(), property.given()))
            .collect();
    }
    Ok(reader.drawing)
}

struct MapReader<'a> {
    linked: &'a Linked<'a>,
    extent: Extent,
    /// It is one of our exports, whose hidden layers are the map.
    is_ours: bool,
    drawing: Drawing,
}

impl MapReader<'_> {
    fn remark(&mut self, text: String) {
        self.drawing.remarks.push(text);
    }

    fn read_tile_sets(&mut self) {
        for set in &self.linked.tilesets {
            for tile in &set.tiles {
                let id = set.firstgid.saturating_add(tile.id as u32);
                if let Some(meaning) = tile.text_property(OWN_PROPERTY).and_then(parse_meaning) {
                    self.drawing
                        .meanings
                        .insert(SymbolKey::Tile(id), vec![meaning]);
                }
                if tile
                    .objectgroup
                    .as_ref()
                    .is_some_and(|shapes| !shapes.objects.is_empty())
                {
                    self.drawing.solid_tiles.push(id);
                }
            }
        }
    }

    fn add_layer(
        &mut self,
        name: &str,
        tiles: impl Iterator<Item = (Pos, u32)>,
    ) -> Result<&mut ImportLayer> {
        let mut layer = ImportLayer::new(name, self.extent.size);
        let mut outside = 0;
        for (at, id) in tiles.filter(|&(_, id)| id & ID_BITS != 0) {
            outside += usize::from(!self.extent.size.contains(at));
            layer.put(at, Symbol::from(SymbolKey::Tile(id & ID_BITS)))?;
        }
        for used in &layer.symbols {
            if let SymbolKey::Tile(id) = used.symbol.key
                && let Some(tile) = self.linked.tile(id)
            {
                self.drawing.aliases.insert(id, tile.alias());
            }
        }
        if outside > 0 {
            self.remark(format!("the offset of \"{name}\" takes {outside} of its tiles off the map, and those are left out"));
        }
        Ok(self.drawing.layers.push_mut(layer))
    }

    fn read_tile_layers(&mut self, layers: &[Layer], record: Option<&Record>) -> Result<()> {
        let mut record = record;
        for layer in layers {
            let name = &layer.node.name;
            if layer.node.kind == "imagelayer" {
                self.remark(format!("the image layer \"{name}\" is left out"));
            } else if layer.role().is_some() {
                if let Some(record) = record.take() {
                    self.read_repainting(layers, record)?;
                }
            } else if layer.has_tiles() {
                let is_hidden = !layer.is_visible && !self.is_ours;
                self.add_layer(name, layer.tiles.iter().copied())?.is_hidden = is_hidden;
                if is_hidden {
                    let number = self.drawing.layers.len();
                    self.remark(format!("the layer \"{name}\" is hidden, so it is left out unless a mapping names layer {number}"));
                }
            }
        }
        Ok(())
    }

    /// A layer of the cells whose art now stands for other terrain than it did when we exported it.
    fn read_repainting(&mut self, layers: &[Layer], record: &Record) -> Result<()> {
        let mut top = Grid::new(self.extent.size, 0);
        for layer in layers
            .iter()
            .filter(|layer| layer.role() == Some(LayerRole::Terrain))
        {
            layer
                .tiles
                .iter()
                .for_each(|&(at, id)| top.set(at, id & ID_BITS));
        }
        let before = record
            .terrain
            .iter()
            .flat_map(|(name, count)| std::iter::repeat_n(name, *count));
        let is_repainted = |&((_, id), before): &((Pos, u32), &String)| {
            let meaning = self
                .drawing
                .meanings
                .get(&SymbolKey::Tile(id))
                .and_then(|meanings| meanings.first());
            matches!(meaning, Some(Meaning::Terrain(tile)) if tile.name() != before)
        };
        let repainted: Vec<(Pos, u32)> = top
            .iter()
            .zip(before)
            .filter(is_repainted)
            .map(|(tile, _)| tile)
            .collect();
        if !repainted.is_empty() {
            self.add_layer("Repainted", repainted.into_iter())?;
        }
        Ok(())
    }

    /// For each layer, those that can be seen.
    fn shown_objects(
        &mut self,
        layers: &[Layer],
        mut objects: Vec<Vec<Placed>>,
    ) -> Vec<Vec<Placed>> {
        for (layer, objects) in layers.iter().zip(&mut objects) {
            let hidden = objects
                .extract_if(.., |object| {
                    !layer.is_visible || object.node.visible == Some(false)
                })
                .count();
            if hidden > 0 {
                self.remark(format!(
                    "the hidden objects of \"{}\" are left out: {hidden} of them",
                    layer.node.name
                ));
            }
        }
        objects
    }

    fn read_own_objects(
        &mut self,
        objects: impl Iterator<Item = Placed>,
        record: Option<Record>,
    ) -> Result<()> {
        let Some(record) = record else {
            self.remark("this export is from an earlier release or has been resized, so only its layers of glyphs are read, and not its objects".to_owned());
            return Ok(());
        };
        let mut objects: BTreeMap<u64, Placed> =
            objects.map(|object| (object.node.id, object)).collect();
        self.drawing.edits = objects::take_edits(record.things, &mut objects, self.extent);
        for key in objects
            .values()
            .filter(|object| object.node.class() == "key")
        {
            let meaning = Meaning::Reference(Placement::Key(key.node.name.clone()));
            self.drawing
                .meanings
                .insert(SymbolKey::Object(key.node.name.clone()), vec![meaning]);
        }
        let extent = self.extent;
        self.add_objects(objects.values().map(|object| {
            let mut drawn = object.drawn(extent);
            // Ours have a kind for a class, and go by their name.
            if !object.node.name.is_empty() {
                drawn.class.clone_from(&object.node.name);
            }
            drawn
                .properties
                .retain(|(name, _)| !matches!(name.as_str(), "letter" | "route.path"));
            drawn
        }))?;
        self.drawing.objects_are_named = true;
        Ok(())
    }

    fn add_objects(&mut self, objects: impl Iterator<Item = DrawnObject>) -> Result<()> {
        objects
            .into_iter()
            .try_for_each(|object| self.drawing.add_object(object))
    }
}

/// Reads our own property of a tile: `terrain:NAME`, `machine:NAME` or `script:CHARACTER`.
fn parse_meaning(property: &str) -> Option<Meaning> {
    match property.split_once(':')? {
        ("terrain", name) => Some(Meaning::Terrain(Ref::to(name))),
        ("machine", name) => Some(Meaning::Machine(Ref::to(name))),
        ("script", letter) => letter.parse().ok().map(Meaning::Script),
        _ => None,
    }
}
