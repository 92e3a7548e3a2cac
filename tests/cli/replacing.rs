//! What `-o` and `--record` write over, and what they leave alone.

use std::fs;
use std::io::{Read as _, Write as _};

use crate::Sandbox;

const EXTENSIONS: [&str; 8] = ["png", "ron", "json", "txt", "xp", "tmx", "tmj", "ldtk"];
const PRESET: &str = "Preset(version: 1, map: Arena())";
/// What release 0.1.0 wrote for `generate horde --size 7x7 --tile-size 2`.
const OLD_EXPORTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/old-exports");

/// Insists that a command is refused, and that the file is as it was.
#[track_caller]
fn assert_spares(sandbox: &Sandbox, command: &str, file: &str) {
    let before = sandbox.bytes(file);
    sandbox.fails(command, &["nothing was written"]);
    assert!(sandbox.bytes(file) == before, "{command} changed {file}");
}

/// A picture as a paint program saves it.
fn painting() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[200; 12]).unwrap();
    writer.finish().unwrap();
    bytes
}

#[test]
fn an_export_of_this_release_or_the_last_is_replaced_in_every_format() {
    let sandbox = Sandbox::new();
    for entry in fs::read_dir(OLD_EXPORTS).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), sandbox.path("").join(entry.file_name())).unwrap();
    }
    let files = EXTENSIONS.map(|extension| format!("map.{extension}"));
    let outputs = files.join(" -o ");
    for options in [
        "--size 9x9 --tile-size 4 --legend",
        "--size 11x9",
        "--size 9x11 --tile-size 8",
    ] {
        let before = files.each_ref().map(|file| sandbox.bytes(file));
        let sheet = sandbox.bytes("map-tiles.png");
        sandbox.run(&format!("generate horde {options} -o {outputs}"));
        for (file, before) in files.iter().zip(before) {
            assert!(sandbox.bytes(file) != before, "{file}");
        }
        assert!(sandbox.bytes("map-tiles.png") != sheet);
    }
    // The sheets of glyphs, of art, and of LDtk's art.
    assert_eq!(
        fs::read_dir(sandbox.path("")).unwrap().count(),
        files.len() + 3
    );
}

#[test]
fn an_export_that_git_has_given_windows_line_ends_is_replaced() {
    let sandbox = Sandbox::new();
    for extension in ["txt", "ron", "json", "tmx", "tmj", "ldtk", "tscn"] {
        let file = format!("{extension}.{extension}");
        let command = format!("generate horde --size 7x7 -o {file}");
        sandbox.run(&command);
        sandbox.write(&file, sandbox.read(&file).replace('\n', "\r\n"));
        sandbox.run(&command);
        assert!(!sandbox.read(&file).contains('\r'), "{file}");
    }
}

#[test]
fn empty_files_worlds_prefabs_and_recordings_are_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "row.ron",
        "Prefab(version: 1, role: Room, terrain: [\"#.#\"])",
    );
    for file in [
        "w.png", "w.ron", "w.json", "w.txt", "p.txt", "p.json", "p.ron", "run",
    ] {
        sandbox.write(file, "");
    }
    for _ in 0..2 {
        sandbox.run("generate expedition -o w.png -o w.ron -o w.json -o w.txt");
        sandbox.run("convert row.ron -o p.txt -o p.json -o p.ron");
        sandbox.run("play horde --actions rest --record run");
    }
    assert_eq!(sandbox.read("p.txt"), "#.#\n");
}

#[test]
fn a_source_file_is_spared_however_it_is_spelt_or_broken() {
    let sandbox = Sandbox::new();
    let conflict = format!("<<<<<<< HEAD\n{PRESET}\n=======\n{PRESET}\n>>>>>>> b\n");
    let wide: Vec<u8> = PRESET.encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write(
        "room.ron",
        "Prefab(version: 1, role: Room, terrain: [\".\"])",
    );
    sandbox.write("room.txt", "###\n#.#\n###\n");
    for (file, bytes) in [
        ("bare.ron", &b"(version: 1, map: Arena())"[..]),
        ("upper.RON", PRESET.as_bytes()),
        ("wide.ron", &wide[..]),
        ("conflict.ron", conflict.as_bytes()),
        ("typo.ron", &b"Prefb(version: 1"[..]),
        ("cut.ron", &b"Prefab(version: 1"[..]),
        ("latin.ron", &b"// caf\xe9\nPreset()"[..]),
    ] {
        sandbox.write(file, bytes);
        for command in [
            "generate horde -o",
            "play horde --actions rest --record",
            "convert room.ron -o",
            "import room.txt -o",
        ] {
            assert_spares(&sandbox, &format!("{command} {file}"), file);
        }
    }
    sandbox.run("convert bare.ron -o bare.ron");
    assert!(sandbox.read("bare.ron").starts_with("Preset("));
}

#[test]
#[cfg(unix)]
fn a_link_under_another_name_is_no_way_to_a_source_file() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.ron", PRESET);
    for extension in EXTENSIONS {
        let soft = format!("soft.{extension}");
        let hard = format!("hard.{extension}");
        std::os::unix::fs::symlink("mine.ron", sandbox.path(&soft)).unwrap();
        fs::hard_link(sandbox.path("mine.ron"), sandbox.path(&hard)).unwrap();
        for link in [soft, hard] {
            assert_spares(&sandbox, &format!("generate horde -o {link}"), &link);
        }
    }
}

#[test]
fn what_was_made_or_edited_in_another_tool_is_spared() {
    let sandbox = Sandbox::new();
    sandbox.run("generate horde -o a.xp -o a.tmx -o a.tmj -o a.ldtk");
    for (file, ours, theirs) in [
        ("a.tmx", "<map ", "<map tiledversion=\"1.10.2\" "),
        (
            "a.tmj",
            "\"infinite\"",
            "\"tiledversion\": \"1.10.2\", \"infinite\"",
        ),
        ("a.ldtk", "\"appBuildId\":0", "\"appBuildId\":473703"),
    ] {
        sandbox.write(file, sandbox.read(file).replace(ours, theirs));
    }
    let mut cells = Vec::new();
    flate2::read::GzDecoder::new(&sandbox.bytes("a.xp")[..])
        .read_to_end(&mut cells)
        .unwrap();
    let mut saved = flate2::GzBuilder::new()
        .operating_system(11)
        .write(Vec::new(), flate2::Compression::default());
    saved.write_all(&cells).unwrap();
    sandbox.write("a.xp", saved.finish().unwrap());
    sandbox.write("a.png", painting());
    sandbox.write("a.json", "{\"name\": \"my game\"}");
    sandbox.write("word.txt", "mine\n");
    sandbox.write("den.txt", "#####\n#1.2#\n#####\n");

    for file in [
        "a.xp", "a.tmx", "a.tmj", "a.ldtk", "a.png", "a.json", "word.txt", "den.txt",
    ] {
        assert_spares(
            &sandbox,
            &format!("generate horde -o first.ron -o {file}"),
            file,
        );
    }
    assert!(!sandbox.path("first.ron").exists());
}

#[test]
fn neither_the_input_nor_a_projects_picture_is_replaced() {
    let sandbox = Sandbox::with_project();
    sandbox.run("generate horde -o a.json -o assets/art.png");
    sandbox.run("play horde --actions rest --record run.json");
    fs::hard_link(sandbox.path("a.json"), sandbox.path("b.json")).unwrap();
    assert_spares(&sandbox, "convert a.json -o ./a.json", "a.json");
    assert_spares(&sandbox, "convert a.json -o b.json", "b.json");
    assert_spares(
        &sandbox,
        "replay run.json --resume rest --record run.json",
        "run.json",
    );
    assert_spares(
        &sandbox,
        "generate cavern -o assets/art.png",
        "assets/art.png",
    );
}

#[test]
fn a_tile_sheet_takes_another_name_rather_than_spoil_a_picture_or_a_map() {
    let sandbox = Sandbox::new();
    sandbox.write("my-tiles.png", painting());
    for size in [4, 8] {
        sandbox.run(&format!("generate horde --tile-size {size} -o my.tmx"));
        assert!(sandbox.read("my.tmx").contains("\"my-tiles-2.png\""));
    }
    assert_eq!(sandbox.bytes("my-tiles.png"), painting());

    sandbox.run("generate horde -o a.tmx");
    sandbox.run("generate horde -o a.tmj");
    assert!(sandbox.read("a.tmj").contains("\"a-tiles.png\""));
    let shared = sandbox.bytes("a-tiles.png");
    sandbox.run("generate cavern -o a.tmj");
    assert!(sandbox.read("a.tmj").contains("\"a-tiles-2.png\""));
    assert!(sandbox.bytes("a-tiles.png") == shared);
    assert!(sandbox.bytes("a-tiles-2.png") != shared);

    sandbox.write("a-tiles.png", painting());
    sandbox.run("generate horde -o a.tmx");
    assert_eq!(sandbox.bytes("a-tiles.png"), painting());
    assert!(sandbox.bytes("a-tiles-3.png") == shared);
}

#[test]
fn a_prefab_that_is_converted_over_itself_among_other_formats_keeps_its_comments() {
    let sandbox = Sandbox::new();
    let prefab = "// Top.\nPrefab(version: 1, role: Room, /* mine */ terrain: [\".\"])";
    sandbox.write("p.ron", prefab);
    sandbox.run("convert p.ron -o p.ron -o p.txt");
    assert!(sandbox.read("p.ron").starts_with("// Top.\n"));
    assert_eq!(sandbox.read("p.ron.bak"), prefab);
}
