//! LDtk's auto-layers as a palette's layers of rules.

use super::file::{LayerDefinition, Level, Rule, RuleGroup};
use super::sheets::{Sheets, TileSheet};
use super::terrain::Terrain;
use crate::content::{
    Checker, Condition, Modulo, Outside, Palette, Patches, PicturePosition, Ref, RuleLayer,
    TileGroup, TileTest, TilingRule,
};
use crate::grid::{Pos, Rect};

/// In a pattern, any value at all. Below zero, it is none.
const ANYTHING: i32 = 1_000_001;
/// A pattern names a group of values as one more than its uid, times this.
const GROUP: i32 = 1000;

pub struct Rules<'a> {
    pub terrain: &'a Terrain<'a>,
    pub sheets: &'a Sheets,
    /// From the top down.
    pub layers: &'a [LayerDefinition],
}

impl Rules<'_> {
    /// Those whose rules can be run here, from the bottom up.
    pub fn auto_layers(&self) -> impl Iterator<Item = &LayerDefinition> {
        let can_run = |layer: &&LayerDefinition| {
            layer.has_rules() && self.terrain.layer(layer.source()).is_some()
        };
        self.layers.iter().rev().filter(can_run)
    }

    /// The rules as they are in a level or, with none, in a new one.
    pub fn palette(&self, level: Option<&Level>, remarks: &mut Vec<String>) -> Palette {
        let mut palette = Palette::default();
        for definition in self.auto_layers() {
            let instance = level.and_then(|level| level.layer(definition));
            let usual = definition
                .tileset_def_uid
                .or(definition.auto_tileset_def_uid);
            let Some(sheet) = instance
                .and_then(|layer| layer.tileset)
                .or(usual)
                .and_then(|uid| self.sheets.get(uid))
            else {
                remarks.push(format!(
                    "the rules of \"{}\" have no image to draw from, and are left out",
                    definition.identifier
                ));
                continue;
            };
            if definition.auto_tiles_killed_by_other_layer_uid.is_some() {
                remarks.push(format!(
                    "the rules of \"{}\" also draw where another layer has tiles",
                    definition.identifier
                ));
            }
            let (x, y) = instance
                .map_or((definition.px_offset_x, definition.px_offset_y), |layer| {
                    (layer.offset_x, layer.offset_y)
                });
            let mut layer = RuleLayer {
                name: definition.identifier.clone(),
                muted: instance.is_some_and(|layer| layer.visible == Some(false)),
                opacity: definition.display_opacity.unwrap_or(1.0),
                x: x.into(),
                y: y.into(),
                ..RuleLayer::default()
            };
            for group in &definition.auto_rule_groups {
                for rule in &group.rules {
                    let mut converted =
                        self.rule(rule, definition, sheet, &mut palette.groups, remarks);
                    (converted.name, converted.muted) = (
                        group.name.clone(),
                        !(rule.active && applies(group, definition, level)),
                    );
                    layer
                        .rules
                        .extend(Some(converted).filter(|rule| !rule.pictures.is_empty()));
                }
            }
            palette.layers.push(layer);
        }
        palette
    }

    fn rule(
        &self,
        rule: &Rule,
        layer: &LayerDefinition,
        sheet: &TileSheet,
        groups: &mut Vec<TileGroup>,
        remarks: &mut Vec<String>,
    ) -> TilingRule {
        let (size, source) = (
            i32::from(rule.size).max(1),
            self.terrain.layer(layer.source()),
        );
        let mut pattern = Vec::new();
        for (index, &value) in (0..).zip(&rule.pattern).filter(|(_, value)| **value != 0) {
            let is = source
                .map(|(number, source)| self.test(number, source, value.saturating_abs(), groups));
            pattern.extend(is.map(|is| Condition {
                x: index % size - size / 2,
                y: index / size - size / 2,
                is,
                not: value < 0,
            }));
        }
        let variants = variants(rule);
        let mut pictures = Vec::new();
        for ids in &variants {
            let Some(block) = Rect::bounding(ids.iter().map(|&id| sheet.cell(id))) else {
                continue;
            };
            if block.size().area() != ids.len() {
                remarks.push(format!(
                    "a stamp of \"{}\" has gaps, which are drawn too",
                    layer.identifier
                ));
            }
            pictures.push(sheet.known.picture(block.min, block.size()).into());
        }
        let position = position(rule);
        let alpha = rule.alpha.unwrap_or(1.0);
        // LDtk also stops at a picture that hides the cell.
        let hides = |ids: &Vec<i32>| ids.iter().any(|&id| sheet.is_opaque(sheet.cell(id)));
        let is_still = Pos::new(position.x, position.y) == Pos::default()
            && position.jitter_x + position.jitter_y == 0;
        let outside = rule
            .out_of_bounds_value
            .zip(source)
            .map(|(value, (number, _))| self.terrain.tile(number, value));
        TilingRule {
            pattern,
            pictures,
            chance: rule.chance,
            stop: rule.break_on_match
                || (is_still
                    && alpha >= 1.0
                    && !rule.flip_x
                    && !rule.flip_y
                    && variants.iter().all(hides)),
            opacity: alpha,
            flip_x: rule.flip_x,
            flip_y: rule.flip_y,
            outside: outside.map_or(Outside::NoMatch, |tile| {
                tile.map_or(Outside::Nothing, Outside::Tile)
            }),
            modulo: modulo(rule),
            noise: rule.perlin_active.then(|| Patches {
                scale: (1.0 / rule.perlin_scale).round().clamp(1.0, 500.0) as i32,
                cover: 0.5,
                octaves: rule.perlin_octaves.clamp(1.0, 6.0) as i32,
                seed: (rule.perlin_seed as i32).rem_euclid(10_000_000),
            }),
            position,
            seed: rule.uid.rem_euclid(10_000_000) as i32,
            ..TilingRule::default()
        }
    }

    /// The test for a value of a pattern, which is above zero. A group is added if it needs one.
    fn test(
        &self,
        number: usize,
        layer: &LayerDefinition,
        wanted: i32,
        groups: &mut Vec<TileGroup>,
    ) -> TileTest {
        let is_in_group = |value| {
            layer
                .int_grid_values
                .iter()
                .any(|known| known.value == value && known.group_uid == wanted / GROUP - 1)
        };
        let (tiles, what) = match wanted {
            ANYTHING => (
                self.terrain.tiles_where(number, |value| value != 0),
                "anything".to_owned(),
            ),
            GROUP.. => (
                self.terrain.tiles_where(number, is_in_group),
                format!("group {}", wanted / GROUP - 1),
            ),
            _ => (
                self.terrain.tiles_where(number, |value| value == wanted),
                wanted.to_string(),
            ),
        };
        if let (Some(&only), 1) = (tiles.first(), tiles.len()) {
            return TileTest::Tile(Ref::to(only));
        }
        let name = format!("{} {what}", layer.identifier);
        if groups.iter().all(|group| group.name != name) {
            groups.push(TileGroup {
                name: name.clone(),
                tiles: tiles.into_iter().map(Ref::to).collect(),
            });
        }
        TileTest::Group(name)
    }
}

fn applies(group: &RuleGroup, definition: &LayerDefinition, level: Option<&Level>) -> bool {
    if let (Some(biome), false) = (
        definition.biome_field_uid,
        group.required_biome_values.is_empty(),
    ) {
        let field = level.and_then(|level| {
            level
                .field_instances
                .iter()
                .find(|field| field.def_uid == biome)
        });
        let has = |wanted: &String| {
            field.is_some_and(|field| {
                field.value == *wanted
                    || field
                        .value
                        .as_array()
                        .is_some_and(|all| all.iter().any(|value| value == wanted))
            })
        };
        let mut required = group.required_biome_values.iter();
        return if group.biome_requirement_mode == 0 {
            required.any(has)
        } else {
            required.all(has)
        };
    }
    let is_switched_on = level
        .and_then(|level| level.layer(definition))
        .is_some_and(|layer| layer.optional_rules.contains(&group.uid));
    (group.active && !group.is_optional) || is_switched_on
}

fn variants(rule: &Rule) -> Vec<Vec<i32>> {
    match (&rule.tile_rects_ids[..], rule.tile_mode.as_str()) {
        ([], "Stamp") => vec![rule.tile_ids.clone()],
        ([], _) => rule.tile_ids.iter().map(|&id| vec![id]).collect(),
        (rects, _) => rects.to_vec(),
    }
}

fn position(rule: &Rule) -> PicturePosition {
    let along = |offset: i16, least: i16, most: i16| {
        let (least, most) = (i32::from(least), i32::from(most));
        (
            i32::from(offset) + (least + most) / 2,
            (most - least).abs() / 2,
        )
    };
    let (x, jitter_x) = along(
        rule.tile_x_offset,
        rule.tile_random_x_min,
        rule.tile_random_x_max,
    );
    let (y, jitter_y) = along(
        rule.tile_y_offset,
        rule.tile_random_y_min,
        rule.tile_random_y_max,
    );
    let mut position = PicturePosition {
        x,
        y,
        jitter_x,
        jitter_y,
        ..PicturePosition::default()
    };
    if rule.tile_mode == "Stamp" {
        (position.pivot_x, position.pivot_y) = (rule.pivot_x, rule.pivot_y);
    }
    position
}

/// LDtk ignores the offset along which it shifts.
fn modulo(rule: &Rule) -> Option<Modulo> {
    let (x, y) = (rule.x_modulo.max(1), rule.y_modulo.max(1));
    let (checker, from_x, from_y) = match rule.checker.as_str() {
        "Horizontal" => (Checker::Rows, 0, rule.y_offset),
        "Vertical" => (Checker::Columns, rule.x_offset, 0),
        _ => (Checker::None, rule.x_offset, rule.y_offset),
    };
    (x > 1 || y > 1).then(|| Modulo {
        x,
        y,
        from_x: from_x.rem_euclid(x),
        from_y: from_y.rem_euclid(y),
        checker,
    })
}
