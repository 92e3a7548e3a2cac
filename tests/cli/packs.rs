//! Packs, written by the program and opened as a game opens them.

use undercroft::{FieldValue, Project};

use super::Sandbox;

impl Sandbox {
    fn pack(&self, arguments: &str) -> Project {
        self.run(&format!("pack -o game.ucpack {arguments}"));
        Project::from_pack(&self.bytes("game.ucpack")).unwrap()
    }
}

#[test]
fn a_pack_gives_the_map_files_that_the_program_prints() {
    let sandbox = Sandbox::new();
    let project = sandbox.pack("");
    assert!(project.presets().eq(Project::starter().presets()));
    for name in project.presets() {
        let blueprint = project.blueprint(name).unwrap();
        let json = if blueprint.is_world() {
            blueprint.world(u64::MAX).unwrap().to_json()
        } else {
            blueprint.generate(u64::MAX).unwrap().to_json(None)
        };
        assert!(
            json.unwrap() == sandbox.run(&format!("generate {name} --seed {} --json", u64::MAX)),
            "{name}"
        );
    }

    let world = project.blueprint("expedition").unwrap().world(3).unwrap();
    let (place, level) = world.places().last().unwrap();
    assert_eq!(world.place(place).unwrap(), level);
    let art = project.art(level, 8).unwrap();
    let printed = sandbox.run(&format!(
        "generate expedition --seed 3 --place {place} --json --art --tile-size 8"
    ));
    assert!(level.to_json(Some(&art)).unwrap() == printed);
    let sheet = image::load_from_memory(&project.sheet(&art.sheets[0].image).unwrap()).unwrap();
    assert_eq!(sheet.width() as i32, 8 * art.sheets[0].columns);

    let keep = project
        .blueprint("stronghold")
        .unwrap()
        .generate(1)
        .unwrap();
    let (gate, start) = (
        keep.rooms()
            .iter()
            .find(|room| room.name() == "gate")
            .unwrap(),
        keep.start(),
    );
    let (least, most) = gate.corners();
    assert!((least.x..most.x).contains(&start.x) && (least.y..most.y).contains(&start.y));
    assert_eq!(
        gate.prefab(),
        sandbox.json("generate stronghold --seed 1 --json")["rooms"][0]["prefab"]
    );
}

#[test]
fn a_pack_has_the_chosen_presets_with_their_own_art_and_fields_and_nothing_else() {
    let sandbox = Sandbox::blank();
    std::fs::create_dir_all(sandbox.path("assets/sheets")).unwrap();
    let tiles = include_bytes!("../../examples/cave-tiles.png");
    for name in ["shown", "secret"] {
        sandbox.write(&format!("assets/sheets/{name}.png"), tiles);
        sandbox.write(
            &format!("assets/sheets/{name}.ron"),
            format!(r#"Sheet(version: 1, image: "{name}.png", names: ["floor", "wall"])"#),
        );
        let map = "map: Region(passes: [(pass: Caves()), (pass: Ends())])";
        let fields = r#"fields: [(name: "music", kind: Text, default: "drums")]"#;
        sandbox.write(
            &format!("presets/{name}.ron"),
            format!(r#"Preset(version: 1, sheet: "{name}", {map}, {fields})"#),
        );
    }
    let project = sandbox.pack("--preset shown");
    assert_eq!(Vec::from_iter(project.presets()), ["shown"]);
    assert!(
        project
            .sheet("secret")
            .unwrap_err()
            .to_string()
            .contains("\"secret\"")
    );
    let pixels = |png: &[u8]| image::load_from_memory(png).unwrap().into_rgba8();
    assert!(pixels(&project.sheet("shown").unwrap()) == pixels(tiles));

    let level = project.blueprint("shown").unwrap().generate(5).unwrap();
    assert_eq!(
        level.field("music"),
        Some(&FieldValue::Text("drums".to_owned()))
    );
    let art = project.art(&level, 16).unwrap();
    assert!(
        level.to_json(Some(&art)).unwrap() == sandbox.run("generate shown --seed 5 --json --art")
    );

    let first = sandbox.bytes("game.ucpack");
    sandbox.pack("--preset shown");
    assert!(sandbox.bytes("game.ucpack") == first);
}

#[test]
fn nothing_is_packed_of_a_project_that_fails_its_check_or_over_another_file() {
    let sandbox = Sandbox::blank();
    let before = sandbox.files();
    sandbox.fails(
        "pack -o presets/cave.ron",
        &["cave.ron", "not an earlier pack"],
    );
    sandbox.fails(
        "pack -o game.ucpack --preset caves",
        &["the nearest is \"cave\""],
    );
    assert!(sandbox.files() == before);
    sandbox.write("presets/solid.ron", "Preset(version: 1, map: Region())");
    sandbox.fails(
        "pack -o game.ucpack --preset cave",
        &["fails its check with 1 error", "solid.ron", "no floor"],
    );
    assert!(!sandbox.path("game.ucpack").exists());
}

#[test]
fn a_pack_that_is_cut_short_damaged_or_newer_is_refused_with_the_cause() {
    let sandbox = Sandbox::blank();
    sandbox.pack("");
    let pack = sandbox.bytes("game.ucpack");
    let cause = |bytes: &[u8]| Project::from_pack(bytes).unwrap_err().to_string();
    assert!(cause(&[]).contains("empty"));
    for length in 1..pack.len() {
        assert!(
            cause(&pack[..length]).contains("truncated"),
            "{length}: {}",
            cause(&pack[..length])
        );
    }
    let changed = |index: usize| {
        let mut bytes = pack.clone();
        bytes[index] ^= 0x10;
        cause(&bytes)
    };
    assert!(changed(1).contains("not a pack"));
    assert!(changed(8).contains("version 17, which is newer"));
    for index in (22..pack.len()).step_by(7) {
        assert!(
            ["damaged", "truncated"]
                .iter()
                .any(|word| changed(index).contains(word)),
            "{index}"
        );
    }
    assert!(cause(&[&pack[..], b"\r\n"].concat()).contains("more after its end"));
}
