//! Writes an LDtk project of one level: the terrain as an integer grid, and the objects as entities.

mod definitions;
mod instances;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use definitions::{
    Definitions, EntityDefinition, FieldDefinition, IntGridValue, LayerDefinition, LayerKind,
};
use instances::{Entity, Field, Layer, Level, Project};

use super::model::ExportMap;
use crate::error::Result;
use crate::formats::write_failed;
use crate::grid::Size;
use crate::random::Rng;

const TERRAIN_UID: usize = 1;
const ENTITIES_UID: usize = 2;
const LEVEL_UID: usize = 3;
/// Each class of entity takes two from here on: one for itself, and one for its field.
const FIRST_FREE_UID: usize = 4;
/// The field that keeps a true name, which an identifier may not be able to spell.
const NAME_FIELD: &str = "name";

/// `side` is that of a cell, in pixels.
pub fn write(map: &ExportMap<'_>, side: i32, out: &mut dyn Write) -> Result<()> {
    let size = map.level.size();
    let name = &map.level.preset;
    let mut ids = Rng::new(map.level.seed, name);

    let classes = entity_definitions(map, side);
    let level_name = FieldDefinition::new(NAME_FIELD, FIRST_FREE_UID + 2 * classes.len());
    let next_uid = level_name.uid + 1;
    let objects_definition =
        LayerDefinition::new("Objects", LayerKind::Entities, ENTITIES_UID, side);
    let terrain_definition = terrain_definition(map, side);

    let entities = map
        .objects
        .iter()
        .map(|object| {
            Entity::new(
                &classes[object.class],
                uuid(&mut ids),
                object.name,
                object.bounds,
                side,
            )
        })
        .collect();
    let mut objects = Layer::new(&objects_definition, uuid(&mut ids), LEVEL_UID, size);
    objects.entity_instances = entities;
    let mut terrain = Layer::new(&terrain_definition, uuid(&mut ids), LEVEL_UID, size);
    terrain.int_grid_csv = size
        .cells()
        .map(|pos| map.tile(pos).map_or(0, |tile| tile.index() as u16 + 1))
        .collect();

    let pixels = Size::new(size.width * side, size.height * side);
    let mut level = Level::new(
        identifier(name),
        uuid(&mut ids),
        LEVEL_UID,
        pixels,
        map.scene.art_set.backdrop,
    );
    level.field_instances = vec![Field::new(&level_name, name)];
    level.layer_instances = vec![objects, terrain];

    let layers = vec![objects_definition, terrain_definition];
    let definitions = Definitions::new(layers, classes.into_values().collect(), vec![level_name]);
    let project = Project::new(
        uuid(&mut ids),
        uuid(&mut ids),
        next_uid,
        side,
        definitions,
        level,
    );
    serde_json::to_writer(out, &project).map_err(write_failed)
}

/// A definition for each class of object on the map.
fn entity_definitions(map: &ExportMap<'_>, side: i32) -> BTreeMap<&'static str, EntityDefinition> {
    let classes: BTreeSet<&str> = map.objects.iter().map(|object| object.class).collect();
    let mut definitions = BTreeMap::new();
    for (class, uid) in classes.into_iter().zip((FIRST_FREE_UID..).step_by(2)) {
        let name_field = FieldDefinition::new(NAME_FIELD, uid + 1);
        definitions.insert(
            class,
            EntityDefinition::new(identifier(class), uid, side, name_field),
        );
    }
    definitions
}

/// Every tile of the project has a value, from 1. An empty cell is 0.
fn terrain_definition(map: &ExportMap<'_>, side: i32) -> LayerDefinition {
    let legend = &map.level.legend;
    let mut definition = LayerDefinition::new("Terrain", LayerKind::IntGrid, TERRAIN_UID, side);
    for tile in legend.ids() {
        let colour = map.scene.art_set.tile_colour(tile);
        definition.int_grid_values.push(IntGridValue::new(
            tile.index() + 1,
            identifier(legend.name(tile)),
            colour,
        ));
    }
    definition
}

/// LDtk's identifiers are ASCII letters, digits and underscores, and start with no digit.
fn identifier(name: &str) -> String {
    let plain = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    if plain.starts_with(|first: char| first.is_ascii_alphabetic()) {
        plain
    } else {
        format!("_{plain}")
    }
}

/// A version 4 UUID from a seeded stream, so that the same map gives the same file.
fn uuid(rng: &mut Rng) -> String {
    let digits = format!("{:016x}{:016x}", rng.bits(), rng.bits());
    format!(
        "{}-{}-4{}-8{}-{}",
        &digits[..8],
        &digits[8..12],
        &digits[13..16],
        &digits[17..20],
        &digits[20..]
    )
}
