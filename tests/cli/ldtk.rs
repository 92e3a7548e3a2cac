//! Importing LDtk projects.

use std::collections::BTreeSet;
use std::fs;

use image::{Rgb, RgbImage};
use serde_json::{Value, json};

use crate::{SAMPLES, Sandbox, list};

const RED: [u8; 3] = [200, 0, 0];
const GREEN: [u8; 3] = [0, 200, 0];
const BLUE: [u8; 3] = [0, 0, 200];

/// One level of 5×4 cells. Walls are red, or green over an empty cell, and one blue tile is placed by hand.
fn game() -> Value {
    let rule = |uid: i32, size: i32, pattern: &[i32], tile: i32| {
        json!({"uid": uid, "active": true, "size": size, "pattern": pattern, "tileRectsIds": [[tile]],
            "chance": 1, "breakOnMatch": true, "tileMode": "Single"})
    };
    let entity = |name: &str, iid: &str, px: [i32; 2], fields: Value| json!({"__identifier": name, "iid": iid, "px": px, "width": 8, "height": 8, "fieldInstances": fields});
    let field = |name: &str, value: Value| json!({"__identifier": name, "__value": value});
    let declared = |name: &str, kind: &str| json!({"identifier": name, "__type": kind});
    let chest = json!([
        field("gold", json!(7)),
        field("loot", json!(["Sword"])),
        field("label", json!("a \"b\" <c>")),
        field("guard", json!({"entityIid": "g"})),
        field("path", json!([{"cx": 3, "cy": 2}, {"cx": 1, "cy": 2}])),
    ]);
    json!({
        "jsonVersion": "1.5.3", "defaultGridSize": 8,
        "defs": {
            "tilesets": [{"uid": 1, "identifier": "Colours", "relPath": "colours.png", "tileGridSize": 8, "__cWid": 3}],
            "enums": [{"identifier": "Item", "values": [{"id": "Sword"}, {"id": "Potion"}]}],
            "entities": [
                {"identifier": "Player"},
                {"identifier": "Guard"},
                {"identifier": "Chest", "fieldDefs": [
                    declared("gold", "Int"), declared("loot", "Array<LocalEnum.Item>"), declared("label", "String"),
                    declared("guard", "EntityRef"), declared("path", "Array<Point>")]},
            ],
            "layers": [
                {"uid": 2, "identifier": "Things", "__type": "Entities", "type": "Entities", "gridSize": 8},
                {"uid": 3, "identifier": "Extra", "__type": "Tiles", "type": "Tiles", "gridSize": 8, "tilesetDefUid": 1},
                {"uid": 4, "identifier": "Ground", "__type": "IntGrid", "type": "IntGrid", "gridSize": 8, "tilesetDefUid": 1,
                    "intGridValues": [{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "moss"}],
                    "autoRuleGroups": [{"uid": 5, "active": true, "rules": [
                        rule(6, 3, &[0, 0, 0, 0, 1, 0, 0, -1, 0], 1), rule(7, 1, &[1], 0)]}]},
            ],
        },
        "levels": [{
            "identifier": "First_room", "pxWid": 40, "pxHei": 32, "__bgColor": "#102030",
            "layerInstances": [
                {"__identifier": "Things", "layerDefUid": 2, "__cWid": 5, "entityInstances": [
                    entity("Player", "p", [8, 8], json!([])), entity("Chest", "c", [16, 8], chest), entity("Guard", "g", [24, 8], json!([]))]},
                {"__identifier": "Extra", "layerDefUid": 3, "__cWid": 5, "__tilesetDefUid": 1, "gridTiles": [{"px": [32, 0], "src": [16, 0], "f": 0}]},
                {"__identifier": "Ground", "layerDefUid": 4, "__cWid": 5, "__tilesetDefUid": 1,
                    "intGridCsv": [1, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 0, 2, 0, 1, 1, 1, 1, 1, 1]},
            ],
        }],
    })
}

impl Sandbox {
    /// A blank project in `game`, and beside it an LDtk project with its sheet.
    fn with_ldtk(project: &Value) -> Self {
        let sandbox = Self::new();
        sandbox.run("new game --blank");
        sandbox.write("My_World.ldtk", project.to_string());
        RgbImage::from_fn(24, 8, |x, _| Rgb([RED, GREEN, BLUE][x as usize / 8]))
            .save(sandbox.path("colours.png"))
            .unwrap();
        sandbox
    }
}

#[test]
fn a_project_comes_with_its_values_rules_tiles_and_linked_entities() {
    let sandbox = Sandbox::with_ldtk(&game());
    sandbox.run("import My_World.ldtk -o game --as Player=start");
    sandbox.run("generate First_room --project game --tile-size 8 -o a.json -o a.png");

    let map = sandbox.read_json("a.json");
    assert_eq!(map["rows"][1], "#...#");
    let moss = &map["rows"][2].as_str().unwrap()[2..3];
    assert_eq!(map["legend"][moss]["name"], "moss");
    assert_eq!(map["start"], json!([1, 1]));
    let named = |name: &str| {
        let mut objects = map["objects"].as_array().unwrap().iter();
        objects.find(|object| object["name"] == name).unwrap()
    };
    assert_eq!(
        named("Chest")["fields"],
        json!({"gold": 7, "loot": ["Sword"], "label": "a \"b\" <c>", "guard": named("Guard")["id"], "path": [[3, 2], [1, 2]]})
    );

    let picture = sandbox.picture("a.png");
    let colours = [(0, 0), (1, 0), (4, 0), (1, 2)].map(|(x, y)| picture.get_pixel(8 * x, 8 * y).0);
    assert_eq!(colours, [RED, GREEN, BLUE, [0x10, 0x20, 0x30]]);
}

#[test]
fn its_rules_dress_a_generated_map() {
    let sandbox = Sandbox::with_ldtk(&game());
    sandbox.run("import My_World.ldtk -o game");
    sandbox.run(
        "generate cave --project game --set palette=My_World --tile-size 8 -o a.json -o a.png",
    );
    let (map, picture) = (sandbox.read_json("a.json"), sandbox.picture("a.png"));
    let rows: Vec<String> = serde_json::from_value(map["rows"].clone()).unwrap();
    let mut seen = BTreeSet::new();
    for (y, pair) in (0..).zip(rows.windows(2)) {
        for (x, (cell, below)) in (0..).zip(pair[0].chars().zip(pair[1].chars())) {
            if cell == '#' {
                let wanted = if below == '#' { RED } else { GREEN };
                assert_eq!(picture.get_pixel(8 * x, 8 * y).0, wanted, "({x}, {y})");
                seen.insert(wanted);
            }
        }
    }
    assert_eq!(seen.len(), 2);
}

#[test]
fn an_import_that_fails_writes_nothing() {
    let faults: [(&str, Value, &[&str]); 4] = [
        ("/levels/0/pxWid", json!(1 << 30), &["First_room", "limit"]),
        ("/defs/tilesets/0/relPath", json!("gone.png"), &["gone.png"]),
        ("/defs/layers/2/gridSize", json!(0), &["grid is 0 px"]),
        ("/levels/0/pxHei", json!("tall"), &["My_World.ldtk:1:"]),
    ];
    for (pointer, value, said) in faults {
        let mut project = game();
        *project.pointer_mut(pointer).unwrap() = value;
        let sandbox = Sandbox::with_ldtk(&project);
        let before = sandbox.files();
        sandbox.fails("import My_World.ldtk -o game", said);
        assert!(sandbox.files() == before, "{pointer}");
    }
    let sandbox = Sandbox::with_ldtk(&game());
    sandbox.fails("import My_World.ldtk -o game --as Playr=start", &["Playr"]);
}

/// Grids whose values are all walls. A square level has every pair of values of the first two.
fn stacked_grids(grids: usize, values: usize, side: usize) -> Value {
    let values: Vec<Value> = (1..=values)
        .map(|value| json!({"value": value, "identifier": "wall"}))
        .collect();
    let layers: Vec<Value> = (0..grids)
        .map(|uid| json!({"uid": uid, "identifier": format!("Grid{uid}"), "__type": "IntGrid", "gridSize": 1, "intGridValues": values}))
        .collect();
    let instance = |uid: i32, step: usize| {
        let cells: Vec<usize> = (0..side * side)
            .map(|cell| cell / step % side + 1)
            .collect();
        json!({"layerDefUid": uid, "__cWid": side, "intGridCsv": cells})
    };
    json!({
        "defaultGridSize": 1, "defs": {"layers": layers},
        "levels": [{"identifier": "Hall", "pxWid": side, "pxHei": side, "layerInstances": [instance(0, 1), instance(1, side)]}],
    })
}

#[test]
fn grids_their_values_and_their_mixtures_are_limited() {
    let sandbox = Sandbox::with_ldtk(&stacked_grids(64, 1, 1));
    sandbox.run("import My_World.ldtk -o game");
    for (project, place, cause) in [
        (stacked_grids(65, 1, 1), "\"Grid64\"", "64 integer grids"),
        (stacked_grids(2, 2049, 1), "\"Grid1\"", "4096 values"),
        (stacked_grids(2, 65, 65), "level Hall", "mixed in more ways"),
    ] {
        sandbox.write("My_World.ldtk", project.to_string());
        sandbox.fails(
            "import My_World.ldtk -o game",
            &["My_World.ldtk", place, cause],
        );
    }
}

#[test]
fn an_import_overwrites_nothing_and_writes_only_in_the_project() {
    let mut project = game();
    project["levels"][0]["identifier"] = json!("../../../up");
    project["defs"]["tilesets"][0]["identifier"] = json!("/sheet");
    let sandbox = Sandbox::with_ldtk(&project);
    for gold in [7, 8] {
        let chest = &mut project["levels"][0]["layerInstances"][0]["entityInstances"][1];
        chest["fieldInstances"][0]["__value"] = json!(gold);
        sandbox.write("My_World.ldtk", project.to_string());
        let before = sandbox.files();
        sandbox.run("import My_World.ldtk -o game");
        let mut after = sandbox.files();
        for (path, bytes) in before {
            assert!(after.remove(&path) == Some(bytes), "{}", path.display());
        }
        assert!(!after.is_empty());
        assert!(
            after
                .keys()
                .all(|path| path.starts_with(sandbox.path("game")))
        );
    }
}

#[test]
fn a_level_can_be_in_a_file_of_its_own() {
    let mut project = game();
    let level = project["levels"][0].clone();
    project["levels"][0]["layerInstances"] = Value::Null;
    project["levels"][0]["externalRelPath"] = json!("first.ldtkl");
    let sandbox = Sandbox::with_ldtk(&project);
    sandbox.fails("import My_World.ldtk -o game", &["first.ldtkl"]);
    sandbox.write("first.ldtkl", "{\n\"pxWid\": true}");
    sandbox.fails(
        "import My_World.ldtk -o game",
        &["My_World.ldtk: first.ldtkl: line 2, column"],
    );
    sandbox.write("first.ldtkl", level.to_string());
    sandbox.fails(
        "import first.ldtkl -o game",
        &["first.ldtkl", "import its .ldtk file"],
    );
    sandbox.run("import My_World.ldtk -o game");
    assert!(
        sandbox
            .run("generate First_room --project game")
            .starts_with("#####\n")
    );
}

fn pair(value: &Value) -> [i64; 2] {
    serde_json::from_value(value.clone()).unwrap()
}

/// Switches off the rules that involve chance, and gives their uids.
fn remove_chance(project: &mut Value) -> BTreeSet<i64> {
    let mut uids = BTreeSet::new();
    for layer in project["defs"]["layers"].as_array_mut().unwrap() {
        for group in layer["autoRuleGroups"].as_array_mut().unwrap() {
            for rule in group["rules"].as_array_mut().unwrap() {
                if rule["chance"] != 1
                    || rule["perlinActive"] == true
                    || list(&rule["tileRectsIds"]).len() > 1
                    || rule["tileRandomXMin"] != rule["tileRandomXMax"]
                    || rule["tileRandomYMin"] != rule["tileRandomYMax"]
                {
                    rule["active"] = json!(false);
                    uids.insert(rule["uid"].as_i64().unwrap());
                }
            }
        }
    }
    uids
}

/// A level as LDtk stored it, and the cells on which one of some rules has a say.
fn stored_art(level: &Value, side: i64, rules: &BTreeSet<i64>) -> (RgbImage, BTreeSet<[i64; 2]>) {
    let backdrop = u32::from_str_radix(&level["__bgColor"].as_str().unwrap()[1..], 16).unwrap();
    let [_, red, green, blue] = backdrop.to_be_bytes();
    let [width, height] = ["pxWid", "pxHei"].map(|key| level[key].as_u64().unwrap() as u32);
    let mut art = RgbImage::from_pixel(width, height, Rgb([red, green, blue]));
    let mut by_chance = BTreeSet::new();
    for layer in list(&level["layerInstances"]).iter().rev() {
        let Some(sheet) = layer["__tilesetRelPath"]
            .as_str()
            .filter(|_| layer["visible"] == true)
        else {
            continue;
        };
        let sheet = image::open(format!("{SAMPLES}/ldtk/{sheet}"))
            .unwrap()
            .into_rgba8();
        let offset =
            ["__pxTotalOffsetX", "__pxTotalOffsetY"].map(|key| layer[key].as_i64().unwrap());
        for tile in [list(&layer["autoLayerTiles"]), list(&layer["gridTiles"])].concat() {
            let ([x, y], [u, v]) = (pair(&tile["px"]), pair(&tile["src"]));
            let is_by_chance = list(&tile["d"]).len() == 2 && rules.contains(&pair(&tile["d"])[0]);
            if is_by_chance {
                let (cell, columns) = (pair(&tile["d"])[1], layer["__cWid"].as_i64().unwrap());
                by_chance.insert([cell % columns, cell / columns]);
            }
            let opacity = tile["a"].as_f64().unwrap() * layer["__opacity"].as_f64().unwrap();
            let flipped = |along: i64, bit: i64| {
                if tile["f"].as_i64().unwrap() & bit == 0 {
                    along
                } else {
                    side - 1 - along
                }
            };
            for (dx, dy) in (0..side * side).map(|index| (index % side, index / side)) {
                let (x, y) = (x + dx + offset[0], y + dy + offset[1]);
                let over = sheet
                    .get_pixel_checked((u + flipped(dx, 1)) as u32, (v + flipped(dy, 2)) as u32);
                let (Some(over), Some(under)) =
                    (over, art.get_pixel_mut_checked(x as u32, y as u32))
                else {
                    continue;
                };
                let alpha = f64::from(over[3]) / 255.0 * opacity;
                for channel in 0..3 {
                    let mixed = f64::from(over[channel]) * alpha
                        + f64::from(under[channel]) * (1.0 - alpha);
                    under[channel] = mixed.round() as u8;
                }
                by_chance.extend(is_by_chance.then_some([x / side, y / side]));
            }
        }
    }
    (art, by_chance)
}

#[test]
#[ignore = "needs other people's sample files, which are not in the repository"]
fn where_no_chance_is_involved_the_samples_art_is_what_ldtk_stored() {
    let mut report = Vec::new();
    for name in [
        "AutoLayers_1_basic",
        "AutoLayers_2_stamps",
        "AutoLayers_3_Mosaic",
        "Entities",
        "Test_file_for_API_showing_all_features",
        "Typical_TopDown_example",
    ] {
        let file = fs::read(format!("{SAMPLES}/ldtk/{name}.ldtk")).unwrap();
        let mut project: Value = serde_json::from_slice(&file).unwrap();
        let rules = remove_chance(&mut project);
        for set in project["defs"]["tilesets"].as_array_mut().unwrap() {
            if let Some(path) = set["relPath"].as_str() {
                set["relPath"] = json!(format!("{SAMPLES}/ldtk/{path}"));
            }
        }
        for level in project["levels"].as_array_mut().unwrap() {
            for layer in level["layerInstances"].as_array_mut().unwrap() {
                layer["entityInstances"] = json!([]);
            }
        }
        let sandbox = Sandbox::with_ldtk(&project);
        sandbox.run("import My_World.ldtk -o game");
        for level in list(&project["levels"]) {
            let level_name = level["identifier"].as_str().unwrap();
            let grids = list(&level["layerInstances"])
                .iter()
                .map(|layer| layer["__gridSize"].as_i64().unwrap());
            let side = grids.max().unwrap();
            let prefab = format!("game/prefabs/{level_name}.ron");
            sandbox.run(&format!(
                "convert {prefab} --project game --tile-size {side} -o a.png"
            ));
            let (ours, (theirs, by_chance)) =
                (sandbox.picture("a.png"), stored_art(level, side, &rules));
            let (mut compared, mut unlike) = (BTreeSet::new(), BTreeSet::new());
            for (x, y, pixel) in theirs.enumerate_pixels() {
                let cell = [i64::from(x) / side, i64::from(y) / side];
                if !by_chance.contains(&cell) {
                    compared.insert(cell);
                    // Programs round their blending in different ways.
                    if (0..3)
                        .any(|channel| pixel[channel].abs_diff(ours.get_pixel(x, y)[channel]) > 2)
                    {
                        unlike.insert(cell);
                    }
                }
            }
            assert!(!compared.is_empty(), "{name} {level_name}");
            println!("{name} {level_name}: {} cells compared", compared.len());
            if !unlike.is_empty() {
                report.push(format!("{name} {level_name}: {} {unlike:?}", unlike.len()));
            }
        }
    }
    assert!(report.is_empty(), "{}", report.join("\n"));
}
