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
fn a_single_backslash_in_a_path_is_located_and_explained() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.ron",
        "Sheet(\n version: 1,\n image: \"art\\walls.png\",\n)",
    );
    sandbox.fails(
        "check s.ron",
        &["s.ron", "line 3", "a backslash", "type two"],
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
    let sandbox = Sandbox::with_project();
    // The image that the stored sheet names.
    image::RgbImage::new(128, 64)
        .save(sandbox.path("assets/tiles.png"))
        .unwrap();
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

#[test]
fn no_literal_hides_a_comment_or_passes_for_one() {
    let files = [
        (
            "Preset(version: 1, notes: r\"C:\\\", // keep me\n map: Arena())",
            true,
        ),
        (
            "Preset(version: 1, notes: r#\"a \" b\"#, /* keep me */ map: Arena())",
            true,
        ),
        (
            "Preset(version: 1, notes: \"C:\\\\\", map: Arena()) // keep me",
            true,
        ),
        ("Tile(version: 1, glyph: '\x27', /* keep me */)", true),
        ("Tile(version: 1, glyph: '\\'', /* keep me */)", true),
        ("Tile(version: 1, glyph: '\"', /* keep me */)", true),
        (
            "Preset(version: 1, notes: r##\"a \"# // b\"##, map: Arena())",
            false,
        ),
        (
            "Preset(version: 1, notes: \"a \\\" /* b\", map: Arena())",
            false,
        ),
        (
            "/* a /* b */ keep me */\nPreset(version: 1, map: Arena())",
            false,
        ),
    ];
    for (text, needs_copy) in files {
        let sandbox = Sandbox::new();
        sandbox.write("p.ron", text);
        sandbox.run("convert p.ron -o p.ron");
        assert_eq!(sandbox.path("p.ron.bak").exists(), needs_copy, "{text}");
        if needs_copy {
            assert_eq!(sandbox.read("p.ron.bak"), text);
        } else {
            let saved = sandbox.read("p.ron");
            assert_eq!(saved.contains("keep me"), text.contains("keep me"));
        }
    }
}

#[test]
fn git_conflict_markers_are_named_with_their_line() {
    let sandbox = Sandbox::new();
    sandbox.run("generate horde -o a.ron -o a.json -o a.tmx -o a.tmj");
    sandbox.run("play horde --actions rest --record run.json");
    sandbox.write("p.ron", "Preset(\nversion: 1,\nmap: Arena(),\n)");
    for (command, file) in [
        ("generate FILE", "p.ron"),
        ("convert FILE -o b.txt", "a.ron"),
        ("convert FILE -o b.txt", "a.json"),
        ("replay FILE", "run.json"),
        ("inspect FILE", "a.tmx"),
        ("inspect FILE", "a.tmj"),
    ] {
        let whole = sandbox.read(file);
        for line in [1, 3] {
            let mut lines: Vec<&str> = whole.lines().collect();
            lines.insert(line - 1, "<<<<<<< HEAD\n=======\n>>>>>>> theirs");
            sandbox.write(file, lines.join("\n"));
            let place = format!("{file}:{line}:1");
            sandbox.fails(
                &command.replace("FILE", file),
                &[&place, "Git conflict marker"],
            );
        }
    }
    sandbox.write("p.ron", "Preset(\nversion: 1,\n=======\nmap: Arena(),\n)");
    sandbox.fails("generate p.ron", &["p.ron:3:1", "Git conflict marker"]);
    sandbox.write(
        "p.ron",
        "/* Title\n=======\n*/ Preset(version: 1, mop: Arena())",
    );
    sandbox.fails("generate p.ron", &["the nearest is \"map\""]);
}
