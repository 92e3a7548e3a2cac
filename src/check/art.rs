//! The checks of a designer's own art: sheets, the pictures that are named in them, and rules.

use std::collections::BTreeSet;

use super::{Fault, Rule};
use crate::content::field::values_in;
use crate::content::{
    Asset, JOINED_TERRAINS, Joins, Kind, Library, Marker, PARTY_PICTURE, Palette, Picture,
    PictureSheet, Prefab, SPRITE_SIDE, Sheet, Sprite, TileTest, TilingRule,
};
use crate::error::unknown;
use crate::words::counted;

pub(super) fn faults(asset: &Asset, library: &Library) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (key, picture) in values_in::<Picture>(asset.clone().fields()) {
        check_picture(&key, &picture, library, &mut faults);
    }
    match asset {
        Asset::Sheet(sheet) => check_sheet(sheet, library, &mut faults),
        Asset::Palette(palette) => check_palette(palette, library, &mut faults),
        Asset::Prefab(prefab) => check_decoration(prefab, &mut faults),
        Asset::Sprite(sprite) => check_sprite(sprite, &mut faults),
        _ => {}
    }
    faults
}

/// A sheet that cannot be loaded has its own problem.
fn check_picture(key: &str, picture: &Picture, library: &Library, faults: &mut Vec<Fault>) {
    if let Ok(sheet) = PictureSheet::load(&picture.sheet, library)
        && let Err(error) = sheet.block(picture)
    {
        faults.push(Fault::new(
            Rule::NoSuchPicture,
            [],
            format!("{key}: {error}"),
        ));
    }
}

fn check_sheet(sheet: &Sheet, library: &Library, faults: &mut Vec<Fault>) {
    check_sheet_names(sheet, library, faults);
    if let [.., other, drawn] = library.image_files(&sheet.image) {
        let message = format!(
            "image: {} is left out, since {} has the same name; rename one of them",
            other.display(),
            drawn.display()
        );
        faults.push(Fault::new(Rule::Ignored, [], message));
    }
    let image = match library.image(&sheet.image) {
        Ok(image) => image.size(),
        Err(error) => {
            return faults.push(Fault::of(Rule::BadImage, &error, format!("image: {error}")));
        }
    };
    let grid = sheet.grid(image);
    let written = format!(
        "cells of {} px, with a margin of {} and a spacing of {},",
        grid.cell, sheet.margin, sheet.spacing
    );
    if grid.cells.area() == 0 {
        let message = format!("cell: {written} do not fit in the {image} image at all");
        return faults.push(Fault::new(Rule::BadImage, [], message));
    }
    if !sheet.fits(image) {
        let over = sheet.left_over(image);
        let message = format!(
            "cell: {written} do not fit the {image} image: {} px are left over across, and {} down",
            over.x, over.y
        );
        faults.push(Fault::new(Rule::GridMisfit, [], message));
    }
    let last_named = sheet.names.iter().rposition(|name| !name.trim().is_empty());
    if let Some(number) = last_named.filter(|&number| number >= grid.cells.area()) {
        let message = format!(
            "names: \"{}\" is picture {number}, but the sheet has only {}",
            sheet.names[number].trim(),
            counted(grid.cells.area(), "picture")
        );
        faults.push(Fault::new(Rule::GridMisfit, [], message));
    }
}

fn check_sheet_names(sheet: &Sheet, library: &Library, faults: &mut Vec<Fault>) {
    let mut known: BTreeSet<&str> = Marker::all().map(Marker::name).collect();
    known.insert(PARTY_PICTURE);
    for kind in Kind::DRAWN {
        known.extend(library.names(kind));
    }
    for name in sheet.names.iter().map(|name| name.trim()) {
        if !name.is_empty() && !known.contains(name) {
            let error = unknown("tile, thing or marker", name, &known);
            faults.push(Fault::of(Rule::Ignored, &error, format!("names: {error}")));
        }
    }
}

fn check_palette(palette: &Palette, library: &Library, faults: &mut Vec<Fault>) {
    for (layer_number, layer) in (1..).zip(&palette.layers) {
        for (number, rule) in (1..).zip(&layer.rules) {
            let key = format!("layers.{layer_number}.rules.{number}");
            check_groups(&key, rule, palette, faults);
            if let Some(joins) = &rule.joins {
                check_joins(&key, joins, library, faults);
            }
            if !rule.muted {
                check_weights(&key, rule, faults);
            }
        }
    }
}

fn check_weights(key: &str, rule: &TilingRule, faults: &mut Vec<Fault>) {
    let heaviest = match &rule.joins {
        Some(joins) => joins.cases.iter().map(|case| case.weight).max(),
        None => rule.pictures.iter().map(|variant| variant.weight).max(),
    };
    let cause = match heaviest {
        None => "this rule has no picture",
        Some(0) => "all of this rule's pictures have a weight of 0",
        Some(_) => return,
    };
    faults.push(Fault::new(Rule::Ignored, [], format!("{key}: {cause}")));
}

fn check_groups(key: &str, rule: &TilingRule, palette: &Palette, faults: &mut Vec<Fault>) {
    let tests = rule
        .pattern
        .iter()
        .map(|condition| &condition.is)
        .chain(rule.joins.iter().flat_map(|joins| &joins.with));
    for test in tests {
        if let TileTest::Group(name) = test
            && palette.group(name).is_none()
        {
            let error = unknown(
                "group",
                name,
                palette.groups.iter().map(|group| &group.name),
            );
            return faults.push(Fault::of(
                Rule::UnknownName,
                &error,
                format!("{key}: {error}"),
            ));
        }
    }
}

fn check_joins(key: &str, joins: &Joins, library: &Library, faults: &mut Vec<Fault>) {
    if let Some(last) = joins.last_picture() {
        check_picture(&format!("{key}.joins.cases"), &last, library, faults);
    }
    let mut cases = joins.cases.iter().map(|case| case.around);
    if let Some(around) = cases.find(|&around| !joins.kind.can_call_for(around)) {
        let message = format!("{key}.joins.cases: no map calls for the case \"{around}\"");
        faults.push(Fault::new(Rule::Ignored, [], message));
    }
    if joins.with.is_empty() || joins.with.len() > JOINED_TERRAINS {
        let message = format!(
            "{key}.joins.with: it takes from 1 to {JOINED_TERRAINS} terrains, and has {}",
            joins.with.len()
        );
        faults.push(Fault::new(Rule::Ignored, [], message));
    }
}

fn check_decoration(prefab: &Prefab, faults: &mut Vec<Fault>) {
    for layer in &prefab.decoration {
        let mut glyphs = BTreeSet::new();
        if let Some(twin) = layer
            .decals
            .iter()
            .find(|decal| !glyphs.insert(decal.glyph))
        {
            let message = format!(
                "the decoration \"{}\" has two pictures for {:?}, and shows the first",
                layer.name, twin.glyph
            );
            faults.push(Fault::new(Rule::Ignored, [], message));
        }
        for (glyph, cells) in layer
            .cells
            .cells_by_mark()
            .into_iter()
            .filter(|&(glyph, _)| layer.decal(glyph).is_none())
        {
            let message = format!(
                "the decoration \"{}\" has no picture for {glyph:?}",
                layer.name
            );
            faults.push(Fault::new(Rule::NoSuchPicture, cells, message));
        }
    }
}

fn check_sprite(sprite: &Sprite, faults: &mut Vec<Fault>) {
    let mut warn = |message| faults.push(Fault::new(Rule::Ignored, [], message));
    if sprite.frames.is_empty() {
        warn("frames: there are none, so nothing is drawn".to_owned());
    }
    for (number, ink) in (1..).zip(&sprite.inks) {
        if Sprite::is_built_in(ink.glyph) {
            let glyph = ink.glyph;
            warn(format!(
                "inks.{number}: {glyph:?} has a meaning in every sprite; give the ink another character"
            ));
        }
    }
    let frames = (1..)
        .map(|number| format!("frames.{number}"))
        .zip(&sprite.frames);
    for (key, rows) in frames.chain([("front".to_owned(), &sprite.front)]) {
        let widest = rows.iter().map(|row| row.chars().count()).max();
        if rows.len().max(widest.unwrap_or(0)) > SPRITE_SIDE as usize {
            warn(format!(
                "{key}: only the first {SPRITE_SIDE} rows and columns are drawn"
            ));
        }
        if let Some(glyph) = rows.concat().chars().find(|&glyph| !sprite.defines(glyph)) {
            warn(format!(
                "{key}: no ink has the character {glyph:?}, so it is drawn clear"
            ));
        }
    }
}
