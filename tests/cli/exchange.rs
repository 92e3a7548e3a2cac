//! `inspect`, `import`, and exports to other tools.

use std::fs;

use serde_json::{Value, json};

use crate::{SAMPLES, Sandbox};

#[test]
#[ignore = "needs other people's sample files, which are not in the repository"]
fn every_sample_file_gives_its_figures_and_other_orientations_are_refused() {
    let sandbox = Sandbox::new();
    let expected = fs::read(format!("{SAMPLES}/expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    for file in expected["files"].as_array().unwrap() {
        let path = format!("{SAMPLES}/{}", file["file"].as_str().unwrap());
        let found = sandbox.json(&format!("inspect {path} --json"));
        let layers: Value = found["layers"]
            .as_array()
            .unwrap()
            .iter()
            .map(|layer| layer["symbols"].clone())
            .collect();
        assert_eq!(layers, file["layers"], "{path}");
        for side in ["width", "height"] {
            if !file[side].is_null() {
                assert_eq!(found[side], file[side], "{path}");
            }
        }
        sandbox.run(&format!("import {path} --otherwise floor -o prefab.ron"));
    }
    sandbox.fails(
        &format!("inspect {SAMPLES}/tiled/refuse/hexagonal-mini.tmx"),
        &["is hexagonal"],
    );
    sandbox.fails(
        &format!("inspect {SAMPLES}/tiled/refuse/isometric_grass_and_water.tmx"),
        &["is isometric"],
    );
}

#[test]
fn no_symbol_is_guessed_and_a_legend_serves_the_next_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "██████\n█.Ω=§█\n██+███");
    assert_eq!(
        sandbox.json("inspect a.txt --json")["layers"][0]["symbols"]["█"],
        13
    );
    sandbox.fails(
        "import a.txt -o a.ron",
        &["a.txt", "'█' × 13", "'Ω' × 1, first at (2, 1)", "--as"],
    );
    sandbox.fails(
        "import a.txt -o a.ron --as █=wal",
        &["the nearest is \"wall\""],
    );
    assert!(!sandbox.path("a.ron").exists());
    sandbox
        .run("import a.txt -o a.ron --as █=wall --as Ω=wolf --as ==floor --as 1:§=terminal --save-legend legend.ron");
    sandbox.run("import a.txt -o b.ron --legend legend.ron");
    sandbox.run("convert b.ron -o b.json");
    let prefab = sandbox.read_json("b.json");
    assert_eq!(
        json!([
            prefab["rows"],
            prefab["objects"][0]["name"],
            prefab["script"][1]
        ]),
        json!([["######", "#....#", "##+###"], "terminal", "  Ω   "])
    );
    assert!(sandbox.read("a.ron") == sandbox.read("b.ron"));
    assert!(sandbox.read("a.ron").contains("role: Room"));
    for (legend, said) in [
        ("caves", "no legend named \"caves\""),
        ("gone.ron", "gone.ron: cannot read it"),
        ("a.ron", "a.ron: this is not a legend"),
    ] {
        sandbox.fails(&format!("import a.txt -o c.ron --legend {legend}"), &[said]);
    }
}

#[test]
fn a_colour_can_be_mapped_and_a_vaults_name_never_steers_a_path() {
    let sandbox = Sandbox::new();
    sandbox.run("generate horde --size 7x7 --set pillar_chance=0 -o a.xp");
    let listing = sandbox.run("inspect a.xp");
    let wall_line = listing
        .lines()
        .find(|line| line.contains("glyph 35"))
        .unwrap();
    let colours = wall_line.split_whitespace().last().unwrap();
    let background = &colours["#rrggbb".len()..];
    sandbox.run(&format!("import a.xp -o a.ron --as {background}~2=water"));
    assert!(sandbox.read("a.ron").contains("\"~.....~\""));

    sandbox.write(
        "v.des",
        "NAME: ../../up\nMAP\n#\nENDMAP\nNAME: /up\nMAP\n.\nENDMAP\n",
    );
    sandbox.fails("import v.des -o v.ron", &["2 vaults", "--vault"]);
    sandbox.run("import v.des -o .");
    assert!(sandbox.read("up.ron").contains("\"#\""));
    assert!(sandbox.read("up-2.ron").contains("\".\""));
}

#[test]
fn a_range_of_seeds_is_exported_with_a_tile_sheet_beside_each_tiled_map() {
    let sandbox = Sandbox::new();
    sandbox.run("generate horde --seeds 3..5 -o m.tmx -o {seed}.txt --tile-size 8");
    assert_eq!(
        sandbox.read("4.txt"),
        sandbox.run("generate horde --seed 4")
    );
    assert!(sandbox.read("m-3.tmx").contains("source=\"m-3-tiles.png\""));
    assert!(!sandbox.path("5.txt").exists());
    // The width in the PNG's header.
    assert_eq!(sandbox.bytes("m-4-tiles.png")[16..20], [0, 0, 0, 128]);
}

#[test]
fn an_import_writes_only_names_that_every_system_can_hold() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "###\n#.#\n###\n");
    for name in ["con.ron", "NUL.ron", "Com1.ron", "lpt².ron", "aux.old.ron"] {
        sandbox.fails(&format!("import a.txt -o {name}"), &["Windows"]);
    }
    sandbox.fails("import a.txt -o b.ron --save-legend prn.ron", &["Windows"]);
    sandbox.fails("import a.txt -o b.ron --save-legend ./B.ron", &["case"]);
    assert!(!sandbox.path("b.ron").exists());
    sandbox.run("import a.txt -o console.ron");
    sandbox.run("import a.txt -o den.ron");
    sandbox.run("import a.txt -o den.ron");
    sandbox.fails("import a.txt -o Den.ron", &["only in case", "den.ron"]);

    let vaults = ["con", "DEN", "Pit", "pit"].map(|name| format!("NAME: {name}\nMAP\n.\nENDMAP\n"));
    sandbox.write("v.des", vaults.concat());
    sandbox.run("import v.des -o .");
    for name in ["con-imported.ron", "DEN-2.ron", "Pit.ron", "pit-2.ron"] {
        assert!(sandbox.path(name).exists(), "{name}");
    }
}
