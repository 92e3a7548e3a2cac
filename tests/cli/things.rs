//! A designer's fields, keys and locks, from files that are typed to files that are exported.

use serde_json::{Value, json};
use undercroft::{FieldValue, ObjectKind, Project};

use crate::Sandbox;

const CHEST: &str = r##"Feature(version: 1, role: Prop, fields: [
    (name: "locked", kind: Bool),
    (name: "gold", kind: Int, default: 5, least: 0, most: 99),
    (name: "weight", kind: Float),
    (name: "label", kind: Text),
    (name: "loot", kind: Choice(["sword", "potion"]), list: true),
    (name: "tint", kind: Colour, default: "#102030"),
    (name: "guard", kind: Link),
    (name: "door", kind: Link),
    (name: "path", kind: Point, list: true),
])"##;

const VALUES: &str = r#""locked": true, "weight": 2, "label": "<a> & \"b\"\nc", "loot": ["sword"], "guard": 'w', "door": 'p', "path": ['p', 'w']"#;

/// A project whose preset `vaults` stamps an oblong room with every kind of value and barrier.
fn project(values: &str, guard: &str) -> Sandbox {
    let sandbox = Sandbox::with_project();
    sandbox.write("assets/features/coffer.ron", CHEST);
    let altar = r#"Tile(version: 1, glyph: 'Ω', walkable: true, fields: [(name: "god", kind: Text, default: "none")])"#;
    sandbox.write("assets/tiles/shrine.ron", altar);
    sandbox.write(
        "prefabs/vault.ron",
        format!(
            r########"Prefab(version: 1, role: Room, tags: ["keyed"],
            terrain: ["#######", "+..+.Ω+", "#######"],
            script: ["", "pkcdwao"],
            fields: [(name: "music", kind: Text), (name: "boss", kind: Link)],
            values: {{"music": "dirge", "boss": 'w'}},
            refs: {{
                'c': (place: [(what: Feature("coffer"))], values: {{{values}}}),
                'w': (place: [(what: Creature("wolf"))], {guard}),
                'k': (place: [(what: Key("gold"))]),
                'd': (lock: (key: "gold", uses_up: true)),
                'o': (one_way: East),
                'a': (values: {{"god": "Mist"}}),
                'p': (),
            }})"########
        ),
    );
    sandbox.write(
        "presets/vaults.ron",
        r#"Preset(version: 1, fields: [(name: "light", kind: Float, default: 1.0)], values: {"light": 0.25},
        map: Region(width: 50, height: 40, passes: [(pass: Caves()), (pass: Stamps(tags: ["keyed"], density: 2.0)), (pass: Ends())]))"#,
    );
    sandbox
}

#[test]
fn every_value_reaches_the_map_file_however_its_room_is_turned() {
    let sandbox = project(VALUES, "");
    sandbox.run("check");
    let mut directions = std::collections::BTreeSet::new();
    for seed in 0..6 {
        let map = sandbox.json(&format!("generate vaults --seed {seed} --json"));
        assert_eq!(map["fields"], json!({"light": 0.25}));
        assert_eq!(map["legend"]["Ω"]["fields"], json!({"god": "none"}));
        let objects = map["objects"].as_array().unwrap();
        let by_id = |id: &Value| objects.iter().find(|object| object["id"] == *id).unwrap();
        let cell = |object: &Value| [0, 1].map(|axis| object["cells"][0][axis].as_i64().unwrap());
        let coffers: Vec<&Value> = objects
            .iter()
            .filter(|object| object["name"] == "coffer")
            .collect();
        assert_eq!(coffers.len(), map["prefabs"].as_array().unwrap().len());

        for (coffer, room) in coffers.into_iter().zip(map["prefabs"].as_array().unwrap()) {
            let (guard, door) = (
                by_id(&coffer["fields"]["guard"]),
                by_id(&coffer["fields"]["door"]),
            );
            let expected = json!({
                "locked": true, "gold": 5, "weight": 2.0, "label": "<a> & \"b\"\nc", "loot": ["sword"], "tint": "#102030",
                "guard": guard["id"], "door": door["id"], "path": [cell(door), cell(guard)],
            });
            assert_eq!(coffer["fields"], expected);
            assert_eq!(
                room["fields"],
                json!({"music": "dirge", "boss": guard["id"]})
            );

            let step = [0, 1].map(|axis| (cell(guard)[axis] - cell(coffer)[axis]) / 2);
            let along = |steps: i64| {
                let at = [0, 1].map(|axis| cell(coffer)[axis] + steps * step[axis]);
                objects.iter().find(|object| cell(object) == at).unwrap()
            };
            let kinds = [-2, -1, 1, 2, 3, 4].map(|steps| along(steps)["kind"].as_str().unwrap());
            assert_eq!(
                kinds,
                ["tile", "key", "lock", "creature", "tile", "one-way"]
            );
            assert_eq!(
                (&along(1)["name"], &along(1)["uses_up"]),
                (&json!("gold"), &json!(true))
            );
            assert_eq!(along(3)["fields"], json!({"god": "Mist"}));
            let direction = match step {
                [1, 0] => "East",
                [-1, 0] => "West",
                [0, 1] => "South",
                _ => "North",
            };
            assert_eq!(along(4)["direction"], direction);
            directions.insert(direction);
        }
    }
    assert_eq!(directions.len(), 4);
}

#[test]
fn values_come_back_from_a_map_file_and_reach_tiled_and_the_library() {
    let sandbox = project(VALUES, "");
    sandbox.run("generate vaults -o map.json -o map.tmj -o map.tmx");
    sandbox.run("convert map.json -o again.ron");
    sandbox.run("convert again.ron -o again.json");
    assert_eq!(sandbox.read("again.json"), sandbox.read("map.json"));

    let tiled = sandbox.read_json("map.tmj");
    let objects = tiled["layers"][3]["objects"].as_array().unwrap();
    let coffer = objects
        .iter()
        .find(|object| object["name"] == "coffer")
        .unwrap();
    let properties = coffer["properties"].as_array().unwrap();
    let types: Vec<&Value> = properties
        .iter()
        .map(|property| &property["type"])
        .collect();
    assert_eq!(
        types,
        [
            "bool", "int", "float", "string", "string", "color", "object", "object", "string"
        ]
    );
    let guard = objects
        .iter()
        .find(|object| object["id"] == properties[6]["value"]);
    assert_eq!(guard.unwrap()["name"], "wolf");
    let xml = sandbox.read("map.tmx");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let label = xml
        .descendants()
        .find(|node| node.attribute("name") == Some("label"))
        .unwrap();
    assert_eq!(label.attribute("value"), Some("<a> & \"b\"\nc"));

    let level = Project::open(sandbox.path(""))
        .unwrap()
        .blueprint("vaults")
        .unwrap()
        .generate(0)
        .unwrap();
    let named = |name| {
        level
            .objects()
            .iter()
            .find(|object| object.name() == name)
            .unwrap()
    };
    let Some(&FieldValue::Link(Some(guard))) = named("coffer").field("guard") else {
        panic!()
    };
    assert_eq!(level.objects()[guard].kind(), ObjectKind::Creature);
    assert_eq!(level.field("light"), Some(&FieldValue::Float(0.25)));
    let shrine = named("shrine").cells()[0];
    assert_eq!(
        level.tile_field(shrine, "god"),
        Some(FieldValue::Text("Mist".into()))
    );
    assert_eq!(
        level.prefab_field(shrine, "music"),
        Some(&FieldValue::Text("dirge".into()))
    );
}

#[test]
fn a_value_that_its_field_does_not_take_is_a_problem_at_its_cell_and_stops_the_map() {
    let cases = [
        (r#""gold": "lots""#, "must be a whole number"),
        (r#""gold": 2.5"#, "must be a whole number"),
        (r#""gold": 100"#, "must be at most 99"),
        (r#""loot": ["swort"]"#, "the nearest is \"sword\""),
        (r#""loot": "sword""#, "must be a list"),
        (r#""tint": "blue""#, "must be a colour"),
        (r#""guard": "w""#, "must be a script character"),
        (r#""glod": 1"#, "no field named \"glod\""),
    ];
    for (values, cause) in cases {
        let sandbox = project(values, "");
        sandbox.fails(
            "check prefabs/vault.ron",
            &["cell (2, 1)", cause, "[bad-value]"],
        );
        sandbox.fails(
            "generate vaults --json",
            &["vault.ron", "cell (2, 1)", cause],
        );
    }
    project(r#""gold": 1, "gold": 2"#, "").fails("check", &["vault.ron", "line 7", "given twice"]);
    project(r#""guard": 'z'"#, "")
        .fails("check", &["cell (2, 1)", "'z', which is painted nowhere"]);
    project(VALUES, "chance: 0.5").fails(
        "check",
        &["cell (2, 1)", "\"guard\"", "50%", "[unsure-link]"],
    );

    let sandbox = project(VALUES, "");
    sandbox.write(
        "assets/features/coffer.ron",
        CHEST.replace("default: 5", "default: -1"),
    );
    sandbox.fails(
        "check",
        &["coffer.ron", "field \"gold\"", "must be at least 0"],
    );
}

#[test]
fn a_soft_lock_fails_the_check_with_a_run_that_replays() {
    let sandbox = Sandbox::with_project();
    let gaol = sandbox.read("prefabs/levels/gaol.ron");
    sandbox.write(
        "prefabs/levels/gaol.ron",
        gaol.replace("  k   k   m", "  k       m"),
    );
    sandbox.fails("check --runs runs", &["cell (6, 10)", "[soft-lock]"]);
    assert!(
        sandbox
            .run("replay runs/gaol-soft-lock.json --trace")
            .contains("uses up the small key")
    );

    let report = sandbox
        .command("check --json")
        .assert()
        .code(1)
        .get_output()
        .stdout
        .clone();
    let report: Value = serde_json::from_slice(&report).unwrap();
    let actions: Vec<&str> = report["problems"][0]["actions"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(Value::as_str)
        .collect();
    let trace = sandbox.run(&format!(
        "play gaol --peaceful --trace --actions {}",
        actions.join(",")
    ));
    let last: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!(last["at"], json!([6, 10]));
}
