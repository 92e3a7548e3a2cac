//! Projects, and files as people leave them.

use std::fs;

use serde_json::{Value, json};

use crate::Sandbox;

#[test]
fn new_overwrites_nothing_and_its_project_is_sound() {
    let sandbox = Sandbox::with_project();
    assert!(sandbox.run("check").contains("all are connected"));
    sandbox.write("presets/grove.ron", "mine");
    sandbox.fails("new .", &["in the way"]);
    assert_eq!(sandbox.read("presets/grove.ron"), "mine");
    sandbox.fails("generate grove", &["grove.ron:1:1"]);
    assert!(sandbox.run("generate cavern").starts_with('#'));
}

#[test]
fn check_locates_a_fault_for_a_games_ci() {
    let sandbox = Sandbox::with_project();
    let file = "prefabs/quarters/ambush-loop.ron";
    sandbox.write(file, sandbox.read(file).replacen("\"####", "\"##.#", 1));
    let failure = sandbox.command("check --json").assert().code(1);
    let report: Value = serde_json::from_slice(&failure.get_output().stdout).unwrap();
    let problem = &report["problems"][0];
    assert_eq!(
        json!([
            problem["severity"],
            problem["rule"],
            problem["file"],
            problem["at"]
        ]),
        json!(["error", "open-edge", file, [2, 0]])
    );
    assert_eq!(report["pools"][0]["broken_by"], json!(["ambush-loop"]));
}

#[test]
fn a_newer_file_is_refused_by_name_and_a_mistyped_field_is_located() {
    let sandbox = Sandbox::new();
    sandbox.write("p.ron", "Prefab(version: 2, role: Hall, terrain: [\"#\"])");
    sandbox.fails("convert p.ron -o p.txt", &["p.ron", "version 2"]);
    sandbox.write(
        "p.ron",
        "Prefab(\n version: 1,\n role: Room,\n terain: [\"#\"],\n)",
    );
    sandbox.fails(
        "convert p.ron -o p.txt",
        &["p.ron:4:", "the nearest is \"terrain\""],
    );
}

#[test]
fn nothing_that_a_designer_wrote_is_lost() {
    let sandbox = Sandbox::new();
    let preset = "// Mine.\nPreset(version: 1, map: Arena())";
    sandbox.write("mine.ron", preset);
    sandbox.fails("generate mine.ron -o mine.ron", &["holds a preset"]);
    sandbox.fails(
        "play horde --actions rest --record mine.ron",
        &["holds a preset"],
    );
    assert_eq!(sandbox.read("mine.ron"), preset);
    sandbox.run("convert mine.ron -o mine.ron");
    assert!(sandbox.read("mine.ron").starts_with("// Mine.\nPreset(\n"));
    sandbox.write("newer.ron", "Preset(version: 2)");
    sandbox.fails("convert mine.ron -o newer.ron", &["nothing was written"]);
    sandbox.write(
        "p.ron",
        "Prefab(version: 1, role: Room, terrain: [\".\"],\nrefs: {'a': (), 'a': ()})",
    );
    sandbox.fails("check p.ron", &["line 2", "'a' is defined twice"]);
    sandbox.write(
        "p.ron",
        "Prefab(version: 1, role: Room, terrain: [\u{a0}\".\"])",
    );
    sandbox.fails("check p.ron", &["no-break space"]);
}

#[test]
fn every_kind_of_file_that_a_release_stored_still_opens() {
    let sandbox = Sandbox::new();
    let releases = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored")).unwrap();
    for release in releases {
        for entry in fs::read_dir(release.unwrap().path()).unwrap() {
            let file = entry.unwrap().path();
            if file.extension().is_some_and(|extension| extension != "txt") {
                // Checking a recording replays it, and compares the digest of every step.
                sandbox.command("check").arg(&file).assert().success();
            }
        }
    }
}

#[test]
fn a_mistyped_name_gets_its_line_its_column_and_the_nearest() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "p.ron",
        "Preset(version: 1,\n  map: Arena(pillar: \"pilar\"))",
    );
    sandbox.fails(
        "generate p.ron",
        &["p.ron:2:22", "the nearest is \"pillar\""],
    );
    sandbox.fails(
        "check p.ron",
        &["line 2, column 22", "the nearest is \"pillar\""],
    );
}
