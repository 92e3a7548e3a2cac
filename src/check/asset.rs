//! The checks of an asset's fields, as opposed to what a prefab has painted.

use super::{Fault, Rule};
use crate::content::passes::Pass;
use crate::content::{
    Asset, Growth, Layout, Library, Machine, Prefab, Preset, Role, Stored, Tile, field,
};
use crate::error::unknown;
use crate::generate::check_table;

/// All that is wrong with the fields of the asset called `name`.
pub(super) fn faults(name: &str, asset: &Asset, library: &Library) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (key, named) in asset.references() {
        if let Err(error) = library.asset(&named) {
            let message = format!("{key}: {error}");
            faults.push(Fault::of(Rule::UnknownName, &error, message));
        }
    }
    for message in field::inverted_ranges(asset.clone().fields()) {
        faults.push(Fault::new(Rule::InvertedRange, [], message));
    }
    match asset {
        Asset::Preset(preset) => {
            check_stamps(preset, library, &mut faults);
            check_dungeon(preset, library, &mut faults);
            check_ignored_settings(preset, &mut faults);
        }
        Asset::Table(table) => {
            let error = check_table(table).err();
            faults.extend(error.map(|error| Fault::new(Rule::BadVariation, [], error.to_string())));
        }
        Asset::Tile(tile) => {
            let twin = find_other::<Tile>(name, library, |other| other.glyph == tile.glyph);
            check_glyph(tile.glyph, twin, &mut faults);
        }
        Asset::Machine(machine) => {
            let twin = find_other::<Machine>(name, library, |other| other.glyph == machine.glyph);
            check_glyph(machine.glyph, twin, &mut faults);
        }
        _ => {}
    }
    faults.extend(super::values::bad_values(asset, library));
    faults.extend(super::art::faults(asset, library));
    faults
}

/// The name of the first asset of a type, apart from the one called `name`, that passes a test.
fn find_other<'a, T: Stored + 'static>(
    name: &str,
    library: &'a Library,
    test: impl Fn(&T) -> bool,
) -> Option<&'a str> {
    for (other_name, other) in library.all::<T>() {
        if other_name != name && test(other.as_ref()) {
            return Some(other_name);
        }
    }
    None
}

/// `twin` is the name of another asset with the same glyph, if there is one.
fn check_glyph(glyph: char, twin: Option<&str>, faults: &mut Vec<Fault>) {
    if let Some(twin) = twin {
        let message = format!("the glyph {glyph:?} is also that of \"{twin}\"");
        faults.push(Fault::new(Rule::SharedGlyph, [], message));
    } else if glyph.is_whitespace() || glyph.is_control() {
        let message = format!("the glyph {glyph:?} cannot be told from an empty cell");
        faults.push(Fault::new(Rule::SharedGlyph, [], message));
    }
}

/// Finds the passes that stamp rooms from a choice of none.
fn check_stamps(preset: &Preset, library: &Library, faults: &mut Vec<Fault>) {
    let Layout::Region(region) = &preset.map else {
        return;
    };
    let has_rooms = |tags: &[String]| {
        library
            .tagged_prefabs(tags)
            .any(|(_, prefab)| prefab.role == Role::Room)
    };
    for step in &region.passes {
        if let Pass::Stamps(stamps) = &step.pass
            && !step.muted
            && !has_rooms(&stamps.tags)
        {
            let tags = &stamps.tags;
            let message = format!("nothing is stamped: no Room has any of the tags {tags:?}");
            faults.push(Fault::new(Rule::NoRooms, [], message));
        }
    }
}

/// Finds settings that are switched on where they do nothing.
fn check_ignored_settings(preset: &Preset, faults: &mut Vec<Fault>) {
    if preset.world().is_some() && !preset.fields.is_empty() {
        let message =
            "a world's own fields reach no map; declare them in the presets of its places";
        faults.push(Fault::new(Rule::Ignored, [], message));
    }
    if let Layout::Region(region) = &preset.map
        && region
            .passes
            .iter()
            .any(|step| !step.pass.rooms().is_empty())
    {
        faults.push(Fault::new(
            Rule::Ignored,
            [],
            "a pass is aimed at rooms, which only a dungeon has",
        ));
    }
    let has_map_settings = preset.crawl.is_some()
        || preset.garrison.is_some()
        || preset.horde.is_some()
        || preset.waves.is_some()
        || !preset.gimmicks.is_empty()
        || preset.mist.is_some()
        || preset.plane.is_some();
    if preset.world().is_some() && has_map_settings {
        let message = "a world's own rule sets and mist do nothing; \
                       switch them on in the presets of its places";
        faults.push(Fault::new(Rule::Ignored, [], message));
    } else if preset.tower.is_some() && !preset.is_journey() {
        let message = "the tower stands only in a world or a plane";
        faults.push(Fault::new(Rule::Ignored, [], message));
    }
}

/// Finds the locks that an earlier one's key opens, since a listed name is also a numbered one.
fn check_grown_keys(growth: &Growth, faults: &mut Vec<Fault>) {
    let keys: Vec<String> = (0..growth.locks as usize)
        .map(|lock| growth.key_name(lock))
        .collect();
    for (lock, key) in keys.iter().enumerate() {
        if let Some(earlier) = keys[..lock].iter().position(|other| other == key) {
            let (first, second) = (earlier + 1, lock + 1);
            let message = format!(
                "grown: locks {first} and {second} both take the key \"{key}\", so one key opens both; change that name in `keys`"
            );
            faults.push(Fault::new(Rule::Ignored, [], message));
        }
    }
}

/// Finds what a dungeon is told to do and does not.
fn check_dungeon(preset: &Preset, library: &Library, faults: &mut Vec<Fault>) {
    let Some(dungeon) = preset.map.dungeon() else {
        return;
    };
    if dungeon.grown.is_some() && !dungeon.rooms.is_empty() {
        faults.push(Fault::new(
            Rule::Ignored,
            [],
            "the rooms that are drawn do nothing while the dungeon is grown",
        ));
    }
    if let Some(growth) = &dungeon.grown {
        check_grown_keys(growth, faults);
    }
    if preset.plane.is_some() {
        faults.push(Fault::new(Rule::Ignored, [], "a plane puts its own ways out anywhere, so the dungeon's exits and locks do not hold the party"));
    }
    let drawn = library
        .all::<Prefab>()
        .filter(|(_, prefab)| prefab.role == Role::Room && dungeon.draws(prefab));
    let mut known: Vec<&String> = drawn.flat_map(|(_, prefab)| &prefab.tags).collect();
    known.extend(dungeon.rooms.iter().flat_map(|room| &room.tags));
    for tag in dungeon
        .passes
        .iter()
        .flat_map(|step| step.pass.rooms())
        .filter(|tag| !known.contains(tag))
    {
        let message = format!(
            "a pass is aimed at rooms that the dungeon lacks: {}",
            unknown("tag", tag, &known)
        );
        faults.push(Fault::new(Rule::NoRooms, [], message));
    }
}
