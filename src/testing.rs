//! Helpers for tests.

use std::path::Path;

use proptest::test_runner::{Config, RngSeed};

use crate::content::{Asset, Library, Prefab};
use crate::formats::ron::read_asset;
use crate::{Blueprint, Project};

/// So many cases, the same ones on every run.
pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn library() -> Library {
    Project::starter().library
}

/// A starter preset with some `key=value` changes, separated by spaces.
pub fn preset(name: &str, changes: &str) -> Blueprint {
    let mut blueprint = Project::starter().blueprint(name).unwrap();
    change(&mut blueprint, changes);
    blueprint
}

pub fn change(blueprint: &mut Blueprint, changes: &str) {
    for (key, value) in changes
        .split_whitespace()
        .map(|change| change.split_once('=').unwrap())
    {
        blueprint.set(key, value).unwrap();
    }
}

/// A thing as a designer would type it, with the `version` left to this.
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
    let ends = [('@', "Start"), ('X', "Exit")]
        .into_iter()
        .filter(|(letter, _)| picture.contains(*letter));
    let ends: String = ends
        .map(|(letter, what)| format!("'{letter}': (place: [(what: {what})]),"))
        .collect();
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

/// A world with these fields, among presets made for tests: `field` is open ground, `den` has a squad of four, and
/// `journey_setup` is a bare plane. Its party, `hero`, is all but unbeatable. Each of `changes` is `preset.key=value`.
pub fn world(fields: &str, changes: &str) -> Blueprint {
    const OPEN: &str =
        "width: 21, height: 15, passes: [(pass: Noise(floor: 1.0)), (pass: Ends(safe: 1))";
    let mut library = library();
    let hero = "hp: 9000, defence: 999, sight: 30, range: 30, shot: 999, explosives: 99, throw_range: 30, blast: 999";
    library.insert("hero", typed("Party", hero));
    library.insert(
        "four",
        typed(
            "Table",
            r#"entries: [(what: Creature("rat"), squad: (least: 4, most: 4))]"#,
        ),
    );
    let plane =
        r#"depth: 18, party: "hero", plane: (roaming: 0, denizens: Type(tag: "construct"))"#;
    let presets = [
        ("field", format!("map: Region({OPEN}])")),
        (
            "den",
            format!(r#"map: Region({OPEN}, (pass: Squads(table: "four", density: 8.0))])"#),
        ),
        ("realm", format!("{plane}, map: Region({OPEN}])")),
        ("test", format!(r#"party: "hero", map: World({fields})"#)),
    ];
    presets
        .into_iter()
        .for_each(|(name, fields)| library.insert(name, typed("Preset", &fields)));
    for (name, change) in changes
        .split_whitespace()
        .map(|change| change.split_once('.').unwrap())
    {
        let id = library
            .assets()
            .map(|(id, _)| id)
            .find(|id| id.name == name)
            .unwrap();
        let (mut asset, (key, value)) = (
            library.asset(&id).unwrap().clone(),
            change.split_once('=').unwrap(),
        );
        crate::content::field::set(asset.fields(), key, value).unwrap();
        library.insert(name, asset);
    }
    Blueprint::of(
        &library,
        &crate::content::Id::new(crate::content::Kind::Preset, "test"),
    )
    .unwrap()
}
