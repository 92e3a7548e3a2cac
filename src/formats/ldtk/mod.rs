//! Brings an LDtk project in: its sheets, a tile for each value, a palette of its rules, its entities and its levels.

mod fields;
mod file;
mod level;
mod rules;
mod sheets;
mod terrain;

use std::collections::BTreeMap;

use self::file::{Definitions, EntityDefinition, LayerDefinition, Level, Project};
use self::level::{EntityKind, LevelReader, SIZE_FIELDS};
use self::rules::Rules;
use self::sheets::Sheets;
use self::terrain::{Terrain, check_grids};
use super::allowance::Allowance;
use super::drawing::Limit;
use super::drawn::Given;
use super::import::{Host, add_level};
use super::json;
use super::round_trip::checked_size;
use crate::content::{
    Feature, FeatureRole, Layout, Meaning, Palette, Placement, Preset, Ref, Region, RuleLayer,
};
use crate::error::{Error, Result, fail};
use crate::grid::Size;
use crate::limits::FILE_BYTES;

/// `chosen` says what some values and entities are. Gives the names of the palette and of the levels.
pub fn import(
    host: &mut impl Host,
    text: &str,
    name: &str,
    chosen: &[(String, Meaning)],
) -> Result<(String, Vec<String>)> {
    let mut project: Project = json::read(text)?;
    let levels = take_levels(&mut project, host)?;
    let definitions = &project.defs;
    let (grid, int_grids) = choose_grid(&project, host)?;
    let sized = sizes(&levels, grid)?;

    let mut unused: Vec<&str> = chosen.iter().map(|(name, _)| name.as_str()).collect();
    let mut take_chosen = |names: &[String]| {
        let (name, meaning) = names
            .iter()
            .find_map(|name| chosen.iter().rfind(|(given, _)| given == name))?;
        unused.retain(|unused| unused != name);
        Some(meaning.clone())
    };
    let is_drawn_from = |uid| {
        definitions
            .layers
            .iter()
            .any(|layer| layer.tileset_def_uid.or(layer.auto_tileset_def_uid) == Some(uid))
    };
    let sheets = Sheets::new(host, &definitions.tilesets, is_drawn_from)?;
    let terrain = Terrain::new(host, int_grids, &sized, &mut take_chosen)?;
    let mut entities = BTreeMap::new();
    for entity in &definitions.entities {
        let meaning = take_chosen(std::slice::from_ref(&entity.identifier));
        entities.insert(
            entity.identifier.clone(),
            add_entity(host, entity, meaning, definitions, &sheets)?,
        );
    }
    if let Some(name) = unused.first() {
        fail!("--as {name}: the project has no such value or entity");
    }

    let rules = Rules {
        terrain: &terrain,
        sheets: &sheets,
        layers: &definitions.layers,
    };
    let backdrop = levels
        .first()
        .and_then(|level| level.bg_color)
        .or(project.default_level_bg_color);
    let has_art = levels
        .iter()
        .flat_map(Level::layers)
        .any(|layer| !layer.grid_tiles.is_empty());
    let palette_of = |level, remarks: &mut Vec<String>| {
        let mut palette = rules.palette(level, remarks);
        palette.backdrop = backdrop.unwrap_or(palette.backdrop);
        // A palette with a layer draws no built-in art.
        if has_art && palette.layers.is_empty() {
            palette.layers.push(RuleLayer::default());
        }
        palette
    };
    let mut remarks = Vec::new();
    let usual = palette_of(None, &mut remarks);
    let palette_name = host.add(name, usual.clone().into())?;
    host.add(name, cave(&palette_name).into())?;

    let reader = LevelReader {
        definitions,
        rules: &rules,
        entities: &entities,
        grid,
    };
    let mut palettes: Vec<(Palette, String)> = vec![(usual, palette_name.clone())];
    let mut names = Vec::new();
    for &(level, size) in &sized {
        let within = |error: Error| error.within(format!("level {}", level.identifier));
        // Optional rules, biomes and hidden layers can give a level rules of its own.
        let palette = palette_of(Some(level), &mut Vec::new());
        let known = palettes
            .iter()
            .position(|(known, _)| *known == palette)
            .unwrap_or(palettes.len());
        if known == palettes.len() {
            let name = host
                .add(
                    &format!("{name}-{}", level.identifier),
                    palette.clone().into(),
                )
                .map_err(within)?;
            palettes.push((palette, name));
        }
        let preset = Preset {
            palette: Ref::to(&palettes[known].1),
            backdrop: level.bg_color.filter(|&colour| Some(colour) != backdrop),
            ..Preset::default()
        };
        let mut own = Vec::new();
        let prefab = reader.prefab(level, size, host.library(), &mut own);
        remarks.extend(
            own.iter()
                .map(|remark| format!("{}: {remark}", level.identifier)),
        );
        names.push(add_level(host, &level.identifier, prefab, preset).map_err(within)?);
    }
    remarks.dedup();
    remarks.into_iter().for_each(|remark| host.remark(remark));
    Ok((palette_name, names))
}

/// Those of every world, each from its own file if it has one.
fn take_levels(project: &mut Project, host: &impl Host) -> Result<Vec<Level>> {
    let mut levels = std::mem::take(&mut project.levels);
    levels.extend(project.worlds.drain(..).flat_map(|world| world.levels));
    let mut allowance = Allowance::new("its levels' files");
    for level in &mut levels {
        if let (None, Some(path)) = (&level.layer_instances, level.external_rel_path.clone()) {
            let text = host.read_text(&path)?;
            allowance.spend(text.len())?;
            *level = json::read(&text).map_err(|error| Error::new(error.detail()).within(path))?;
        }
    }
    Ok(levels)
}

/// The side of a cell, and the integer grids that have it. That of most rules decides, and comes first.
fn choose_grid<'a>(
    project: &'a Project,
    host: &mut impl Host,
) -> Result<(i32, Vec<&'a LayerDefinition>)> {
    let layers = &project.defs.layers;
    let rules_on = |grid: &LayerDefinition| {
        let groups = layers
            .iter()
            .filter(|layer| layer.source() == grid.uid)
            .flat_map(|layer| &layer.auto_rule_groups);
        groups.map(|group| group.rules.len()).sum::<usize>()
    };
    let mut grids: Vec<&LayerDefinition> = layers
        .iter()
        .filter(|layer| layer.kind == "IntGrid")
        .collect();
    check_grids(&grids)?;
    grids.sort_by_cached_key(|grid| std::cmp::Reverse(rules_on(grid)));
    let side = grids
        .first()
        .map_or(project.default_grid_size, |grid| grid.grid_size);
    if !(1..=256).contains(&side) {
        fail!("its grid is {side} px, and must be from 1 up to the limit of 256");
    }
    for other in grids.extract_if(.., |grid| grid.grid_size != side) {
        let (name, own) = (&other.identifier, other.grid_size);
        host.remark(format!("the layer \"{name}\" has a grid of {own} px and not {side}, so it is left out with any rules on it"));
    }
    Ok((side, grids))
}

fn sizes(levels: &[Level], grid: i32) -> Result<Vec<(&Level, Size)>> {
    let cells = |pixels: i64| pixels.saturating_add(i64::from(grid) - 1) / i64::from(grid);
    let (mut sized, mut total) = (Vec::new(), 0);
    for level in levels {
        let size = checked_size(cells(level.px_wid), cells(level.px_hei), 1, 4)
            .and_then(|size| Limit::Prefab.admit(size).map(|()| size));
        let size = size.map_err(|error| error.within(format!("level {}", level.identifier)))?;
        total += size.area() as u64;
        // Each cell is a character on each of a prefab's layers.
        if 16 * total > FILE_BYTES {
            fail!(
                "its levels have more cells between them than the limit of {}",
                FILE_BYTES / 16
            );
        }
        sized.push((level, size));
    }
    Ok(sized)
}

/// One that the designer has not mapped becomes a prop.
fn add_entity(
    host: &mut impl Host,
    entity: &EntityDefinition,
    chosen: Option<Meaning>,
    definitions: &Definitions,
    sheets: &Sheets,
) -> Result<EntityKind> {
    let mut fields: Vec<_> = entity
        .field_defs
        .iter()
        .map(|field| fields::declare(field, definitions))
        .collect();
    if let Some(meaning) = chosen {
        return Ok(EntityKind { meaning, fields });
    }
    if entity.resizable_x || entity.resizable_y {
        fields.extend(SIZE_FIELDS.map(|name| Given::Int(0).field(name)));
    }
    let usual = Feature::default();
    let prop = Feature {
        role: FeatureRole::Prop,
        glyph: entity.identifier.chars().next().unwrap_or(usual.glyph),
        colour: entity.color.unwrap_or(usual.colour),
        picture: entity.tile_rect.and_then(|rect| sheets.picture(rect)),
        fields: fields.clone(),
        ..usual
    };
    let name = host.add(&entity.identifier, prop.into())?;
    Ok(EntityKind {
        meaning: Meaning::Reference(Placement::Feature(Ref::to(name))),
        fields,
    })
}

/// A preset that shows the rules on generated maps.
fn cave(palette: &str) -> Preset {
    Preset {
        palette: Ref::to(palette),
        map: Layout::Region(Region::plain_cave()),
        ..Preset::default()
    }
}
