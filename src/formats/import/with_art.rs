//! Brings a map into a project together with its art, and with a prop for each class of object that nothing maps.

use std::collections::BTreeMap;

use super::decoration::decoration;
use super::{Host, Importer};
use crate::content::{
    CustomField, FLOOR, Feature, FeatureRole, Layout, Meaning, Painted, Palette, Placement, Prefab,
    Preset, Reading, Ref, Role, RuleLayer, WALL,
};
use crate::error::Result;
use crate::formats::drawing::{Drawing, SymbolKey};

/// Gives the prefab's name. A tile that nothing maps is floor under its picture, or wall if it has a collision shape.
pub fn import_with_art(
    host: &mut impl Host,
    drawing: &Drawing,
    name: &str,
    readings: &[Reading],
    otherwise: Option<&Meaning>,
    role: Role,
) -> Result<String> {
    let mut drawing = drawing.clone();
    add_props(host, &mut drawing, readings)?;
    let library = host.library().clone();
    for id in drawing.solid_tiles.clone() {
        drawing
            .meanings
            .entry(SymbolKey::Tile(id))
            .or_default()
            .push(Meaning::Terrain(Ref::to(WALL)));
    }
    drawing.lays_floor = otherwise.is_none();
    let floor = Meaning::Terrain(Ref::to(FLOOR));
    let importer = Importer {
        drawing: &drawing,
        library: &library,
        readings,
        otherwise: otherwise.or(Some(&floor)),
    };
    let mut prefab = importer.prefab(Some(role))?;

    let (art, mut remarks) = (&drawing.art, importer.remarks());
    let mut sheets = Vec::new();
    for (index, drawn) in art.sheets.iter().enumerate() {
        let is_used = art
            .layers
            .iter()
            .flat_map(|layer| &layer.pictures)
            .any(|picture| picture.sheet == index);
        sheets.push(
            is_used
                .then(|| host.add_sheet(&drawn.name, drawn.sheet.clone()))
                .transpose()?,
        );
    }
    prefab.decoration.extend(decoration(
        &art.layers,
        &sheets,
        prefab.size(),
        &mut remarks,
    ));
    remarks
        .into_iter()
        .chain(art.remarks.clone())
        .for_each(|remark| host.remark(remark));

    // A palette with a layer draws no built-in art.
    let mut palette = Palette {
        layers: vec![RuleLayer::default()],
        ..Palette::default()
    };
    palette.backdrop = art.backdrop.unwrap_or(palette.backdrop);
    let palette = Ref::to(host.add(name, palette.into())?);
    let preset = Preset {
        palette,
        ..Preset::default()
    };
    add_level(host, name, prefab, preset)
}

/// Adds a prefab, and a preset of its name that it is shown with. That is its map too, if it is a Level.
pub fn add_level(
    host: &mut impl Host,
    name: &str,
    mut prefab: Prefab,
    mut preset: Preset,
) -> Result<String> {
    let name = host.free_prefab_name(name);
    if prefab.role == Role::Level {
        preset.map = Layout::Level(Painted {
            prefab: Ref::to(&name),
        });
    }
    prefab.preset = Some(Ref::to(host.add(&name, preset.into())?));
    host.add(&name, prefab.into())
}

fn add_props(host: &mut impl Host, drawing: &mut Drawing, readings: &[Reading]) -> Result<()> {
    let library = host.library().clone();
    let importer = Importer {
        drawing,
        library: &library,
        readings,
        otherwise: None,
    };
    let mut classes: BTreeMap<String, Vec<CustomField>> = BTreeMap::new();
    for object in drawing
        .objects
        .iter()
        .filter(|object| importer.meaning_of_object(object).is_none())
    {
        let fields = classes.entry(object.class.clone()).or_default();
        for (name, given) in &object.properties {
            if !name.trim().is_empty() && fields.iter().all(|field| field.name != *name) {
                fields.push(given.field(name));
            }
        }
    }
    for (class, fields) in classes {
        let glyph = class
            .chars()
            .next()
            .filter(|first| first.is_alphanumeric())
            .unwrap_or('?');
        let prop = Feature {
            role: FeatureRole::Prop,
            glyph,
            fields,
            ..Feature::default()
        };
        let meaning =
            Meaning::Reference(Placement::Feature(Ref::to(host.add(&class, prop.into())?)));
        drawing
            .meanings
            .insert(SymbolKey::Object(class), vec![meaning]);
    }
    Ok(())
}
