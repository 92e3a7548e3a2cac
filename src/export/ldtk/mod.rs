//! Writes an LDtk project with a level for each map: its art, its terrain and its things, under the
//! hidden layers of version 1.

mod definitions;
mod fields;
mod ids;
mod instances;
mod schema;

use std::io::Write;

use self::definitions::{EntityDefinition, LayerDefinition};
use self::fields::{EntityRef, Field, FieldValues};
use self::ids::{Iids, uuid};
use self::instances::{Entity, Layer, Level, Project, Tile};
use self::schema::{Purpose, Schema};
use super::engine::EngineMap;
use super::model::ExportMap;
use crate::draw::TileLayer;
use crate::error::Result;
use crate::formats::write_failed;
use crate::grid::{Pos, Rect, Size};
use crate::random::Rng;

pub type Maps<'a> = [(&'a ExportMap<'a>, &'a EngineMap)];

/// There is at least one map.
pub fn write(maps: &Maps<'_>, out: &mut dyn Write) -> Result<()> {
    let schema = Schema::new(maps);
    let iids: Vec<Iids> = maps
        .iter()
        .map(|(map, engine)| Iids::new(map, engine))
        .collect();
    let writer = LevelWriter {
        maps,
        schema: &schema,
        iids: &iids,
    };
    let levels = (0..maps.len()).map(|index| writer.level(index)).collect();
    let project = Project::new(
        &iids[0],
        maps[0].1.art.side,
        schema.next_uid(),
        schema.definitions,
        levels,
    );
    serde_json::to_writer(out, &project).map_err(write_failed)
}

/// What some names are called there, where that loses letters.
pub fn misspelt(maps: &Maps<'_>) -> Vec<String> {
    Schema::new(maps).misspelt
}

struct LevelWriter<'a> {
    maps: &'a Maps<'a>,
    schema: &'a Schema,
    iids: &'a [Iids],
}

impl LevelWriter<'_> {
    fn level(&self, index: usize) -> Level {
        let ((map, engine), (identifier, uid)) = (self.maps[index], &self.schema.levels[index]);
        let (cells, side) = (map.level.size(), engine.art.side);
        let pixels = Rect::at(
            engine.at * side,
            Size::new(cells.width * side, cells.height * side),
        );
        let mut level = Level::new(
            identifier,
            &self.iids[index].level,
            *uid,
            pixels,
            map.scene.art_set.backdrop,
        );
        let values = self.values(index);
        level.field_instances = values.of_level(&self.schema.definitions.level_fields, engine);
        let mut rng = Rng::new(map.level.seed, &format!("{}/layers", engine.name));
        for (definition, purpose) in self
            .schema
            .definitions
            .layers
            .iter()
            .zip(&self.schema.purposes)
        {
            let iids = &self.iids[index];
            let iid = match purpose {
                Purpose::Objects => iids.objects_layer.clone(),
                Purpose::Terrain => iids.terrain_layer.clone(),
                Purpose::Things => iids.things_layer.clone(),
                _ => uuid(&mut rng),
            };
            let mut layer = Layer::new(definition, iid, *uid, cells);
            self.fill(&mut layer, purpose, definition, index);
            level.layer_instances.push(layer);
        }
        level
    }

    fn fill(
        &self,
        layer: &mut Layer,
        purpose: &Purpose,
        definition: &LayerDefinition,
        index: usize,
    ) {
        let (map, engine) = self.maps[index];
        let grid = |value: &dyn Fn(Pos) -> u32| map.level.size().cells().map(value).collect();
        layer.visible = !matches!(purpose, Purpose::Objects | Purpose::Terrain);
        match purpose {
            Purpose::Objects => layer.entity_instances = self.objects(index),
            Purpose::Terrain => {
                layer.int_grid_csv = grid(&|pos| {
                    map.tile(pos)
                        .map_or(0, |tile| self.schema.tile_number(index, tile) as u32)
                })
            }
            Purpose::Things => layer.entity_instances = self.things(index),
            Purpose::Tiles => {
                layer.int_grid_csv = grid(&|pos| {
                    map.tile(pos)
                        .map_or(0, |tile| map.level.legend[tile].glyph.into())
                })
            }
            Purpose::Collision => {
                layer.int_grid_csv = grid(&|pos| engine.collision(pos).number() as u32)
            }
            Purpose::Art {
                map,
                layer: art_layer,
            } if *map == index => {
                layer.grid_tiles = self.tiles(index, &engine.art.layers[*art_layer]);
            }
            Purpose::Art { .. } => {}
        }
        let tileset = self
            .schema
            .definitions
            .tilesets
            .iter()
            .find(|set| Some(set.uid) == definition.tileset_def_uid);
        layer.tileset_rel_path = tileset.map(|set| set.rel_path.clone());
    }

    fn tiles(&self, index: usize, layer: &TileLayer) -> Vec<Tile> {
        let (map, engine) = self.maps[index];
        let grid = engine.art.sheets[layer.sheet].pictures.grid;
        let columns = self.schema.tileset(index, layer.sheet).columns;
        let tiles = engine.art.tiles(layer).map(|(at, tile)| Tile {
            px: at * engine.art.side,
            src: grid.pixels(tile.cell).min,
            f: u8::from(tile.flips.across) | u8::from(tile.flips.down) << 1,
            t: tile.cell.y * columns + tile.cell.x,
            d: [at.y * map.level.width() + at.x],
            a: 1,
        });
        tiles.collect()
    }

    fn entity(
        &self,
        definition: &EntityDefinition,
        iid: &str,
        cells: Rect,
        index: usize,
    ) -> Entity {
        let engine = self.maps[index].1;
        Entity::new(definition, iid, cells, engine.at, engine.art.side)
    }

    fn objects(&self, index: usize) -> Vec<Entity> {
        let objects = self.maps[index]
            .0
            .objects
            .iter()
            .zip(&self.iids[index].objects);
        let entities = objects.map(|(object, iid)| {
            let definition = self.schema.of_class(object.class);
            let mut entity = self.entity(definition, iid, object.bounds, index);
            entity.field_instances = vec![Field::name(&definition.field_defs[0], object.name)];
            entity
        });
        entities.collect()
    }

    fn things(&self, index: usize) -> Vec<Entity> {
        let (engine, values) = (self.maps[index].1, self.values(index));
        let mut entities = Vec::new();
        for (number, figures) in engine.drawn_things() {
            let (thing, iid) = (&engine.things[number], &self.iids[index].things[number]);
            let definition = self.schema.of_thing(thing);
            let cells = figures.first().map_or(thing.bounds, |figure| figure.bounds);
            let mut entity = self.entity(definition, iid, cells, index);
            entity.tile = figures
                .first()
                .map(|figure| self.schema.picture(index, &engine.art, figure));
            let arrival = thing
                .leads_to
                .and_then(|(map, cell)| self.reference_at(map, cell));
            entity.field_instances =
                values.of_thing(&definition.field_defs, thing, entity.tile, arrival);
            entities.push(entity);
            // The rest of a picture that is too large to be one.
            for (part, figure) in (1..).zip(figures.iter().skip(1)) {
                let iid = uuid(&mut Rng::new(part, iid));
                let definition = self.schema.of_parts();
                let mut entity = self.entity(definition, &iid, figure.bounds, index);
                entity.tile = Some(self.schema.picture(index, &engine.art, figure));
                entity.field_instances =
                    values.of_thing(&definition.field_defs, thing, entity.tile, None);
                entities.push(entity);
            }
        }
        entities
    }

    fn values(&self, index: usize) -> FieldValues<'_> {
        FieldValues {
            iids: &self.iids[index],
            world: &self.iids[0].world,
        }
    }

    fn reference_at(&self, map: usize, cell: Pos) -> Option<EntityRef> {
        let mut things = self.maps.get(map)?.1.things.iter();
        let thing = things.position(|thing| thing.bounds.contains(cell))?;
        Some(self.values(map).reference(thing))
    }
}
