//! Helpers for tests.

pub mod art;
pub mod mazes;

use std::path::Path;

use proptest::test_runner::{Config, RngSeed};

use crate::content::{Asset, Id, Kind, Library, Prefab, field};
use crate::formats::ron::read_asset;
use crate::{Blueprint, Level, Pos, Project};

/// So many cases, the same ones on every run.
pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The starter project's content.
pub fn library() -> Library {
    Project::starter().library
}

/// A starter preset with some `key=value` changes, separated by spaces.
pub fn preset(name: &str, changes: &str) -> Blueprint {
    let mut blueprint = Project::starter().blueprint(name).unwrap();
    change(&mut blueprint, changes);
    blueprint
}

/// Makes some `key=value` changes, separated by spaces.
pub fn change(blueprint: &mut Blueprint, changes: &str) {
    for change in changes.split_whitespace() {
        let (key, value) = change.split_once('=').unwrap();
        blueprint.set(key, value).unwrap();
    }
}

/// An asset as a designer would type it, with the `version` left to this.
pub fn typed(kind: &str, fields: &str) -> Asset {
    read_asset(&format!("{kind}(version: 1, {fields})"), None).unwrap()
}

/// A prefab drawn in one layer: `R` and `G` are machines, other letters, digits and `@` are script
/// on floor, and the rest is terrain. `@` is the start and `X` an exit.
pub fn sketch(role: &str, picture: &str, refs: &str) -> Prefab {
    let layer = |keep: fn(char) -> bool, fill: char| -> Vec<String> {
        let row = |row: &str| {
            row.chars()
                .map(|glyph| if keep(glyph) { glyph } else { fill })
                .collect()
        };
        picture.split_whitespace().map(row).collect()
    };
    let mut ends = String::new();
    for (letter, what) in [('@', "Start"), ('X', "Exit")] {
        if picture.contains(letter) {
            ends += &format!("'{letter}': (place: [(what: {what})]),");
        }
    }
    let terrain = layer(|glyph| !glyph.is_alphanumeric() && glyph != '@', '.');
    let machines = layer(|glyph| "RG".contains(glyph), ' ');
    let script = layer(
        |glyph| (glyph.is_alphanumeric() || glyph == '@') && !"RG".contains(glyph),
        ' ',
    );
    let fields =
        format!("role: {role}, terrain: {terrain:?}, machines: {machines:?}, script: {script:?}");
    let Asset::Prefab(prefab) = typed("Prefab", &format!("{fields}, refs: {{{ends} {refs}}}"))
    else {
        unreachable!()
    };
    Prefab::clone(&prefab)
}

/// Insists that a committed file has this text. With `UPDATE=1` it writes the file instead.
pub fn assert_current(file: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap_or_default();
    let difference = committed
        .lines()
        .zip(text.lines())
        .find(|(old, new)| old != new);
    assert!(
        committed == text,
        "{file} is out of date at {difference:?}; if that is meant, run the tests with UPDATE=1"
    );
}

/// A world with these fields, among presets made for tests: `field` is open ground, `den` has a
/// squad of four, and `realm` is a bare plane. Its party, `hero`, is all but unbeatable. Each of
/// `changes` is `preset.key=value`.
pub fn world(fields: &str, changes: &str) -> Blueprint {
    let mut library = world_library();
    let world = format!(r#"party: "hero", map: World({fields})"#);
    library.insert("test", typed("Preset", &world));
    for change in changes.split_whitespace() {
        let (name, setting) = change.split_once('.').unwrap();
        let (key, value) = setting.split_once('=').unwrap();
        let (_, asset) = library.assets().find(|(id, _)| id.name == name).unwrap();
        let mut asset = asset.clone();
        field::set(asset.fields(), key, value).unwrap();
        library.insert(name, asset);
    }
    Blueprint::of(&library, &Id::new(Kind::Preset, "test")).unwrap()
}

/// The starter's content, with the party and the presets that [`world`] describes.
fn world_library() -> Library {
    let mut library = library();
    let hero = "hp: 9000, defence: 999, sight: 30, range: 30, shot: 999, explosives: 99, \
                throw_range: 30, blast: 999";
    library.insert("hero", typed("Party", hero));
    let four = r#"entries: [(what: Creature("rat"), squad: (least: 4, most: 4))]"#;
    library.insert("four", typed("Table", four));

    let open_region = |more_passes: &str| {
        let passes = format!("(pass: Noise(floor: 1.0)), (pass: Ends(safe: 1)){more_passes}");
        format!("map: Region(width: 21, height: 15, passes: [{passes}])")
    };
    let squads = r#", (pass: Squads(table: "four", density: 8.0))"#;
    let plane =
        r#"depth: 18, party: "hero", plane: (roaming: 0, denizens: Type(tag: "construct"))"#;
    let presets = [
        ("field", open_region("")),
        ("den", open_region(squads)),
        ("realm", format!("{plane}, {}", open_region(""))),
    ];
    for (name, fields) in presets {
        library.insert(name, typed("Preset", &fields));
    }
    library
}

/// The cells of an arena's spawn queue, in order.
pub fn spawn_cells(level: &Level) -> Vec<Pos> {
    level.spawn_queue().iter().map(|slot| slot.at).collect()
}
