//! Works out what a project has to define for some maps: its tile sets, layers, entities and enums.

use std::collections::{BTreeMap, BTreeSet};

use super::Maps;
use super::definitions::{
    Definitions, EntityDefinition, EnumDefinition, FieldDefinition, FieldSource, IntGridValue,
    LayerDefinition, LayerKind, TileRect, TilesetDefinition,
};
use super::ids::Uids;
use crate::content::{FieldKind, Rgb};
use crate::draw::{Figure, LayeredArt};
use crate::export::engine::Collision;
use crate::export::identifiers::Identifiers;
use crate::export::opacity::Opacity;
use crate::export::things::{Property, Thing};
use crate::level::TileId;

const TERRAIN_UID: usize = 1;
const OBJECTS_UID: usize = 2;
const FIRST_LEVEL_UID: usize = 3;
/// Each class of object takes two from here on: one for itself, and one for its field.
const FIRST_CLASS_UID: usize = 4;
/// The field that keeps a true name, which an identifier may not be able to spell.
const NAME_FIELD: &str = "name";
const PART: &str = "part";

/// What a layer holds.
pub enum Purpose {
    /// As in version 1, an entity for each class of object.
    Objects,
    /// As in version 1, the tiles numbered from 1.
    Terrain,
    Things,
    /// The tiles by the code points of their glyphs.
    Tiles,
    Collision,
    Art {
        map: usize,
        layer: usize,
    },
}

/// A thing's class, and the name of its asset if it has one.
type EntityKey = (&'static str, Option<String>);

pub struct Schema {
    pub definitions: Definitions,
    /// For each of the layers.
    pub purposes: Vec<Purpose>,
    /// Each level's identifier and uid.
    pub levels: Vec<(String, usize)>,
    pub misspelt: Vec<String>,
    /// The rest are indices into the definitions.
    classes: BTreeMap<&'static str, usize>,
    entities: BTreeMap<EntityKey, usize>,
    /// For each map, and each of its sheets.
    tilesets: Vec<Vec<usize>>,
    /// For each map, and each tile of its legend. These count from 1.
    tile_numbers: Vec<Vec<usize>>,
    uids: Uids,
    side: i32,
}

fn key_of(thing: &Thing) -> EntityKey {
    (
        thing.class,
        thing.asset.as_ref().map(|asset| asset.name.clone()),
    )
}

/// A property of each name and type, with the name of its field. A field has one type, so the later
/// types of a name are numbered from 2.
fn one_of_each_type<'a>(
    properties: impl Iterator<Item = &'a Property>,
) -> Vec<(String, &'a Property)> {
    let mut distinct: Vec<&Property> = Vec::new();
    let mut indices_by_name: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let is_empty = |property: &Property| property.value.items().is_empty();
    for property in properties {
        let indices = indices_by_name.entry(property.name.as_str()).or_default();
        // An empty list suits a list of any type.
        let alike = indices.iter().copied().find(|&index| {
            let known = distinct[index];
            known.is_list() == property.is_list()
                && (known.kind == property.kind || is_empty(known) || is_empty(property))
        });
        match alike {
            Some(index) if !is_empty(property) => distinct[index] = property,
            Some(_) => {}
            None => {
                indices.push(distinct.len());
                distinct.push(property);
            }
        }
    }
    let mut taken: BTreeSet<String> = BTreeSet::new();
    let mut named = Vec::new();
    for property in distinct {
        let (mut name, mut number) = (property.name.clone(), 1);
        while taken.contains(&name) || (number > 1 && indices_by_name.contains_key(name.as_str())) {
            number += 1;
            name = format!("{}_{number}", property.name);
        }
        taken.insert(name.clone());
        named.push((name, property));
    }
    named
}

impl Schema {
    pub fn new(maps: &Maps<'_>) -> Self {
        let mut schema = Self {
            definitions: Definitions::default(),
            purposes: Vec::new(),
            levels: Vec::new(),
            misspelt: Vec::new(),
            classes: BTreeMap::new(),
            entities: BTreeMap::new(),
            tilesets: Vec::new(),
            tile_numbers: Vec::new(),
            uids: Uids::default(),
            side: maps[0].1.art.side,
        };
        schema.add_levels(maps);
        schema.add_tilesets(maps);
        schema.add_layers(maps);
        schema.add_entities(maps);
        schema
    }

    pub fn next_uid(&self) -> usize {
        self.uids.next()
    }

    pub fn tileset(&self, map: usize, sheet: usize) -> &TilesetDefinition {
        &self.definitions.tilesets[self.tilesets[map][sheet]]
    }

    /// A tile's value in the `Terrain` layer.
    pub fn tile_number(&self, map: usize, tile: TileId) -> usize {
        self.tile_numbers[map][tile.index()]
    }

    pub fn of_class(&self, class: &str) -> &EntityDefinition {
        &self.definitions.entities[self.classes[class]]
    }

    pub fn of_thing(&self, thing: &Thing) -> &EntityDefinition {
        &self.definitions.entities[self.entities[&key_of(thing)]]
    }

    pub fn of_parts(&self) -> &EntityDefinition {
        &self.definitions.entities[self.entities[&(PART, None)]]
    }

    pub fn picture(&self, map: usize, art: &LayeredArt, figure: &Figure) -> TileRect {
        let corner = art.sheets[figure.sheet]
            .pictures
            .grid
            .pixels(figure.cell)
            .min;
        TileRect {
            tileset_uid: self.tileset(map, figure.sheet).uid,
            x: corner.x,
            y: corner.y,
            w: figure.bounds.size().width * self.side,
            h: figure.bounds.size().height * self.side,
        }
    }

    fn add_levels(&mut self, maps: &Maps<'_>) {
        let mut identifiers = Identifiers::default();
        for (index, (_, engine)) in maps.iter().enumerate() {
            let uid = if index == 0 {
                FIRST_LEVEL_UID
            } else {
                self.uids.of(&format!("level/{}", engine.name))
            };
            self.levels.push((identifiers.of(&engine.name), uid));
        }
    }

    fn add_tilesets(&mut self, maps: &Maps<'_>) {
        let mut identifiers = Identifiers::default();
        let mut known: BTreeMap<String, usize> = BTreeMap::new();
        for (_, engine) in maps {
            let mut indices = Vec::new();
            for (sheet, image) in engine.art.sheets.iter().zip(&engine.images) {
                // No sheet's name has a slash.
                let name = sheet
                    .name
                    .clone()
                    .unwrap_or_else(|| format!("{}/art", engine.name));
                let sets = &mut self.definitions.tilesets;
                indices.push(*known.entry(name).or_insert_with_key(|name| {
                    let uid = self.uids.of(&format!("sheet/{name}"));
                    sets.push(TilesetDefinition::new(
                        identifiers.of(name),
                        uid,
                        &sheet.pictures,
                        &image.path,
                    ));
                    sets.len() - 1
                }));
            }
            self.tilesets.push(indices);
        }
    }

    fn add_layer(
        &mut self,
        identifier: &str,
        kind: LayerKind,
        purpose: Purpose,
    ) -> &mut LayerDefinition {
        let uid = match purpose {
            Purpose::Objects => OBJECTS_UID,
            Purpose::Terrain => TERRAIN_UID,
            _ => self.uids.of(&format!("layer/{identifier}")),
        };
        self.purposes.push(purpose);
        self.definitions
            .layers
            .push_mut(LayerDefinition::new(identifier, kind, uid, self.side))
    }

    /// The tiles of all the maps, by number and by glyph. Maps that were read from a file each have their own legend.
    fn add_tiles(&mut self, maps: &Maps<'_>) -> (Vec<IntGridValue>, Vec<IntGridValue>) {
        let mut identifiers = Identifiers::default();
        let mut known: BTreeMap<(&str, char), usize> = BTreeMap::new();
        let (mut by_number, mut by_glyph) = (Vec::new(), Vec::new());
        for (map, _) in maps {
            let (legend, mut numbers) = (&map.level.legend, Vec::new());
            for tile in legend.ids() {
                let (name, glyph) = (legend.name(tile), legend[tile].glyph);
                numbers.push(*known.entry((name, glyph)).or_insert_with(|| {
                    let (identifier, number) = (identifiers.of(name), by_number.len() + 1);
                    let colour = map.scene.art_set.tile_colour(tile);
                    by_number.push(IntGridValue::new(number, identifier.clone(), colour));
                    by_glyph.push(IntGridValue::new(glyph as usize, identifier, colour));
                    number
                }));
            }
            self.tile_numbers.push(numbers);
        }
        self.misspelt.extend(identifiers.misspelt());
        (by_number, by_glyph)
    }

    /// From the top down.
    fn add_layers(&mut self, maps: &Maps<'_>) {
        let (by_number, by_glyph) = self.add_tiles(maps);
        self.add_layer("Objects", LayerKind::Entities, Purpose::Objects);
        self.add_layer("Terrain", LayerKind::IntGrid, Purpose::Terrain)
            .int_grid_values = by_number;
        self.add_art(maps, true);
        self.add_layer("Things", LayerKind::Entities, Purpose::Things);
        self.add_art(maps, false);
        self.add_layer("Tiles", LayerKind::IntGrid, Purpose::Tiles)
            .int_grid_values = by_glyph;
        let collisions = Collision::all().skip(1).map(|collision| {
            let colour = Rgb::hex(if collision.walkable {
                0x4878c8
            } else {
                0xc84848
            });
            IntGridValue::new(
                collision.number() as usize,
                collision.name().to_owned(),
                colour,
            )
        });
        self.add_layer("Collision", LayerKind::IntGrid, Purpose::Collision)
            .int_grid_values = collisions.collect();
    }

    /// A layer has one tile set and one opacity in every level, so each map has layers of its own.
    fn add_art(&mut self, maps: &Maps<'_>, overhead: bool) {
        for (map, (_, engine)) in maps.iter().enumerate() {
            for (layer, art) in engine.art.layers.iter().enumerate().rev() {
                if art.is_overhead() != overhead {
                    continue;
                }
                let prefix = if maps.len() > 1 {
                    format!("{}_", self.levels[map].0)
                } else {
                    String::new()
                };
                let tileset = self.tileset(map, art.sheet).uid;
                let identifier = prefix + &art.name.replace(' ', "_");
                let definition =
                    self.add_layer(&identifier, LayerKind::Tiles, Purpose::Art { map, layer });
                definition.tileset_def_uid = Some(tileset);
                definition.display_opacity = Opacity(art.opacity);
            }
        }
    }

    fn add_entities(&mut self, maps: &Maps<'_>) {
        let mut identifiers = Identifiers::default();
        let classes: BTreeSet<&str> = maps
            .iter()
            .flat_map(|(map, _)| &map.objects)
            .map(|object| object.class)
            .collect();
        let level_name_uid = FIRST_CLASS_UID + 2 * classes.len();
        for (class, uid) in classes.into_iter().zip((FIRST_CLASS_UID..).step_by(2)) {
            let mut definition = EntityDefinition::new(identifiers.of(class), uid, self.side);
            definition
                .field_defs
                .push(FieldDefinition::name(NAME_FIELD, uid + 1));
            self.classes.insert(class, self.definitions.entities.len());
            self.definitions.entities.push(definition);
        }
        let mut level_fields = vec![FieldDefinition::name(NAME_FIELD, level_name_uid)];
        self.add_fields(
            "level",
            &mut level_fields,
            maps.iter().flat_map(|(_, engine)| &engine.fields),
        );
        self.definitions.level_fields = level_fields;

        let mut alike: BTreeMap<EntityKey, (Vec<&Thing>, Option<TileRect>)> = BTreeMap::new();
        for (map, (_, engine)) in maps.iter().enumerate() {
            for (index, figures) in engine.drawn_things() {
                let picture = figures
                    .first()
                    .map(|figure| self.picture(map, &engine.art, figure));
                let (things, first) = alike.entry(key_of(&engine.things[index])).or_default();
                things.push(&engine.things[index]);
                *first = first.or(picture);
                if figures.len() > 1 {
                    alike.entry((PART, None)).or_insert((Vec::new(), picture));
                }
            }
        }
        for ((class, asset), (things, picture)) in alike {
            let name = asset
                .as_ref()
                .map_or(format!("{class} thing"), |asset| format!("{class} {asset}"));
            let mut definition =
                self.thing_definition(identifiers.of(&name), &name, &things, picture);
            definition.tags.push(class);
            self.entities
                .insert((class, asset), self.definitions.entities.len());
            self.definitions.entities.push(definition);
        }
        self.misspelt.extend(identifiers.misspelt());
    }

    fn thing_definition(
        &mut self,
        identifier: String,
        key: &str,
        things: &[&Thing],
        picture: Option<TileRect>,
    ) -> EntityDefinition {
        let mut definition = EntityDefinition::new(
            identifier,
            self.uids.of(&format!("entity/{key}")),
            self.side,
        );
        let mut uid = |field: &str| self.uids.of(&format!("{key}/{field}"));
        let fields = &mut definition.field_defs;
        fields.push(FieldDefinition::name(NAME_FIELD, uid(NAME_FIELD)).hidden());
        if let Some(picture) = picture {
            fields.push(FieldDefinition::picture(
                uid("picture"),
                picture.tileset_uid,
            ));
        }
        if things.iter().any(|thing| thing.leads_to.is_some()) {
            let arrival = FieldDefinition::typed(
                "arrival".to_owned(),
                uid("arrival"),
                &FieldKind::Link,
                None,
                false,
            );
            fields.push(arrival.holding(FieldSource::Arrival));
        }
        self.add_fields(
            key,
            fields,
            things.iter().flat_map(|thing| &thing.properties),
        );
        definition.show(picture);
        definition
    }

    fn add_fields<'a>(
        &mut self,
        owner: &str,
        fields: &mut Vec<FieldDefinition>,
        properties: impl Iterator<Item = &'a Property>,
    ) {
        let ours: Vec<String> = fields
            .iter()
            .map(|field| field.identifier.clone())
            .collect();
        let mut identifiers = Identifiers::default();
        for (name, property) in one_of_each_type(properties) {
            let prefix = if ours.contains(&name) { "field." } else { "" };
            let identifier = identifiers.of(&format!("{prefix}{name}"));
            let uid = self.uids.of(&format!("{owner}/field/{name}"));
            let choices = match &property.kind {
                FieldKind::Choice(words) => self.enum_of(&identifier, words),
                _ => None,
            };
            let choices = choices.map(|index| &self.definitions.enums[index]);
            let field = FieldDefinition::typed(
                identifier,
                uid,
                &property.kind,
                choices,
                property.is_list(),
            );
            let source = FieldSource::Property(property.name.clone(), property.kind.clone());
            fields.push(field.holding(source));
        }
        self.misspelt.extend(identifiers.misspelt());
    }

    /// The index of an enum of some words, unless one of them is no identifier. They stay text then.
    fn enum_of(&mut self, field: &str, words: &[String]) -> Option<usize> {
        if words
            .iter()
            .any(|word| Identifiers::default().of(word) != *word)
        {
            return None;
        }
        let enums = &mut self.definitions.enums;
        if let Some(known) = enums.iter().position(|known| known.has_values(words)) {
            return Some(known);
        }
        let mut identifier = field.to_owned();
        while enums.iter().any(|known| known.identifier == identifier) {
            identifier.push('_');
        }
        let uid = self.uids.of(&format!("enum/{}", words.join("/")));
        enums.push(EnumDefinition::new(identifier, uid, words));
        Some(enums.len() - 1)
    }
}
