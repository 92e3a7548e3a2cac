//! One of LDtk's levels as a prefab.

use std::collections::BTreeMap;

use super::fields;
use super::file::{Definitions, Entity, Layer, LayerDefinition, Level, Uid};
use super::rules::Rules;
use crate::content::{self, CustomField, FLOOR_GLYPH, Library, Meaning, Prefab, Role, Tile};
use crate::formats::drawn::{DrawnLayer, DrawnObject, DrawnPicture, Given};
use crate::formats::import::{Placer, decoration};
use crate::grid::{Pos, Size, Transform};

/// The fields that say how large an entity has been made, in pixels.
pub const SIZE_FIELDS: [&str; 2] = ["width_px", "height_px"];

/// What an entity's definition has become.
pub struct EntityKind {
    pub meaning: Meaning,
    pub fields: Vec<CustomField>,
}

pub struct LevelReader<'a> {
    pub definitions: &'a Definitions,
    pub rules: &'a Rules<'a>,
    pub entities: &'a BTreeMap<String, EntityKind>,
    /// The side of a cell, in pixels.
    pub grid: i32,
}

impl LevelReader<'_> {
    pub fn prefab(
        &self,
        level: &Level,
        size: Size,
        library: &Library,
        remarks: &mut Vec<String>,
    ) -> Prefab {
        let tile_at = self.rules.terrain.of_level(level);
        let glyph = |at| {
            library
                .find::<Tile>(tile_at(at))
                .map_or(FLOOR_GLYPH, |tile| tile.glyph)
        };
        let mut prefab = Prefab::with_terrain(Role::Level, content::Layer::from_fn(size, glyph));
        prefab.decoration = decoration(
            &self.tile_layers(level, remarks),
            &self.rules.sheets.known(),
            size,
            remarks,
        );
        prefab.fields = self
            .definitions
            .level_fields
            .iter()
            .map(|field| fields::declare(field, self.definitions))
            .collect();
        if let Some(image) = &level.bg_rel_path {
            remarks.push(format!("the background image {image} is left out"));
        }

        let mut objects = Vec::new();
        for layer in level.layers().iter().rev() {
            for entity in &layer.entity_instances {
                let object = self.object(entity, layer);
                if size.contains(object.at) {
                    objects.push(object);
                } else {
                    remarks.push(format!(
                        "the {} at {} is outside the level, and is left out",
                        object.class, object.at
                    ));
                }
            }
        }
        let values = fields::given(&level.field_instances, &prefab.fields, &|at| at);
        let mut placer = Placer::new(&mut prefab, library);
        placer.place_all(
            &objects,
            |object| Some(self.entities.get(&object.class)?.meaning.clone()),
            FLOOR_GLYPH,
        );
        placer.give_prefab(&values);
        remarks.extend(placer.finish());
        prefab
    }

    fn definition(&self, uid: Uid) -> Option<&LayerDefinition> {
        self.definitions
            .layers
            .iter()
            .find(|layer| layer.uid == uid)
    }

    fn cell_at(&self, [x, y]: [i32; 2], layer: &Layer) -> (Pos, Pos) {
        let pixel = Pos::new(
            x.clamp(-1 << 24, 1 << 24) + i32::from(layer.offset_x),
            y.clamp(-1 << 24, 1 << 24) + i32::from(layer.offset_y),
        );
        let cell = Pos::new(pixel.x.div_euclid(self.grid), pixel.y.div_euclid(self.grid));
        (cell, pixel - cell * self.grid)
    }

    /// It stands on the cell of its pivot, as it does in LDtk.
    fn object(&self, entity: &Entity, layer: &Layer) -> DrawnObject {
        let inside =
            [0, 1].map(|axis| entity.px[axis].saturating_sub(i32::from(entity.pivot[axis] == 1.0)));
        let pitch = self
            .definition(layer.layer_def_uid)
            .map_or(self.grid, |layer| layer.grid_size.clamp(1, 4096));
        let cell = |at: Pos| {
            self.cell_at([at.x, at.y].map(|along| along * pitch + pitch / 2), layer)
                .0
        };
        let declared = self
            .entities
            .get(&entity.identifier)
            .map_or(&[][..], |kind| &kind.fields);
        let mut properties = fields::given(&entity.field_instances, declared, &cell);
        for (name, pixels) in SIZE_FIELDS.into_iter().zip([entity.width, entity.height]) {
            if declared.iter().any(|field| field.name == name) {
                properties.push((name.to_owned(), Given::Int(pixels)));
            }
        }
        DrawnObject {
            id: entity.iid.clone(),
            class: entity.identifier.clone(),
            at: self.cell_at(inside, layer).0,
            path: Vec::new(),
            properties,
        }
    }

    /// The tiles that were placed by hand, from the bottom up.
    fn tile_layers(&self, level: &Level, remarks: &mut Vec<String>) -> Vec<DrawnLayer> {
        let mut layers = Vec::new();
        for (index, layer) in level
            .layers()
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, layer)| !layer.grid_tiles.is_empty())
        {
            let (name, sheets) = (&layer.identifier, self.rules.sheets);
            let sheet = layer
                .tileset
                .and_then(|uid| Some((sheets.index(uid)?, sheets.get(uid)?)));
            let Some((number, sheet)) = sheet.filter(|(_, sheet)| {
                sheet.known.grid.cell.width == self.grid && layer.visible != Some(false)
            }) else {
                remarks.push(format!("the layer \"{name}\" is left out: it is hidden, has no image, or is not on the grid of {} px", self.grid));
                continue;
            };
            let pictures = layer.grid_tiles.iter().map(|tile| {
                let (at, offset) = self.cell_at(tile.px, layer);
                let flips = [(1, Transform::FLIP_ACROSS), (2, Transform::FLIP_DOWN)]
                    .into_iter()
                    .filter(|(bit, _)| tile.f & bit != 0);
                let flips = flips.fold(Transform::default(), |all, (_, step)| all.then(step));
                DrawnPicture {
                    at,
                    offset,
                    sheet: number,
                    cell: sheet.cell_at(tile.src),
                    cells: Size::new(1, 1),
                    flips,
                }
            });
            let above = &level.layers()[..index];
            let has_rules = |layer: &&Layer| {
                self.rules
                    .auto_layers()
                    .any(|auto| auto.uid == layer.layer_def_uid)
            };
            let under = above
                .iter()
                .rfind(has_rules)
                .map(|layer| layer.identifier.clone());
            let is_under_things = level.layers()[index..]
                .iter()
                .all(|layer| layer.entity_instances.is_empty());
            layers.push(DrawnLayer {
                name: name.clone(),
                opacity: layer.opacity.unwrap_or(1.0),
                overhead: under.is_none() && !is_under_things,
                under,
                pictures: pictures.collect(),
            });
        }
        layers
    }
}
