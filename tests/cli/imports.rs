//! Importing Tiled maps and vaults as the programs that they are for read them.

use image::{Rgb, RgbImage};
use serde_json::{Value, json};

use crate::Sandbox;

const TILES: &str = r#"<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="4" columns="4">
<image source="ground.png" width="64" height="16"/><tile id="2" type="wolf"/></tileset>"#;
const ROOM: &str = r#"<layer name="ground" width="6" height="5"><data encoding="csv">
1,1,1,1,1,1, 1,2,2,2,2,1, 1,2,2,2,2,1, 1,2,2,2,2,1, 1,1,1,1,1,1</data></layer>"#;
const MAPPING: &str = "--as 1=wall --as 2=floor --as wolf=wolf --as rat=rat --as chest=chest";

fn tmx(content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="6" height="5" tilewidth="16" tileheight="16">{content}</map>"#
    )
}

impl Sandbox {
    /// Imports a file, and gives the notes and the JSON of the prefab.
    #[track_caller]
    fn imported(&self, file: &str, text: &str, options: &str) -> (String, Value) {
        self.write(file, text);
        let notes = self.notes(&format!("import {file} {options} -o prefab.ron"));
        self.run("convert prefab.ron -o prefab.json");
        (notes, self.read_json("prefab.json"))
    }

    /// The name and the cell of each object of a map made from the prefab, in order of name.
    #[track_caller]
    fn things_of_tiled_map(&self, content: &str) -> (String, Value) {
        let (notes, _) = self.imported("a.tmx", &tmx(content), &format!("{MAPPING} --role level"));
        (notes, self.things_of_prefab())
    }

    #[track_caller]
    fn level_of_prefab(&self, seed: u64) -> Value {
        self.run("convert prefab.ron -o prefabs/levels/it.ron");
        self.write(
            "presets/it.ron",
            r#"Preset(version: 1, map: Level(prefab: "it"))"#,
        );
        self.run(&format!("generate it --seed {seed} -o level.json"));
        self.read_json("level.json")
    }

    #[track_caller]
    fn things_of_prefab(&self) -> Value {
        let level = self.level_of_prefab(0);
        let objects = level["objects"].as_array().unwrap().iter();
        let mut things: Vec<Value> = objects
            .map(|object| json!([object["name"], object["cells"][0]]))
            .collect();
        things.sort_by_key(Value::to_string);
        std::fs::remove_file(self.path("prefabs/levels/it.ron")).unwrap();
        things.into()
    }
}

#[test]
fn hidden_layers_and_offsets_are_honoured_and_things_on_one_cell_all_arrive() {
    let sandbox = Sandbox::with_project();
    let draft = ROOM
        .replace("ground", "draft\" visible=\"0")
        .replace('2', "1");
    let objects = r#"<group offsetx="16"><objectgroup offsety="16">
        <object id="1" type="chest" x="16" y="16" width="16" height="16"/>
        <object id="2" type="wolf" x="16" y="16" width="16" height="16"/>
        <object id="3" type="rat" x="400" y="16" width="16" height="16"/>
        <object id="4" type="rat" x="32" y="16" width="16" height="16" visible="0"/></objectgroup></group>"#;
    let (notes, things) = sandbox.things_of_tiled_map(&[TILES, ROOM, &draft, objects].concat());
    assert_eq!(things, json!([["chest", [2, 2]], ["wolf", [2, 2]]]));
    assert_eq!(sandbox.read_json("prefab.json")["rows"][1], "#....#");
    sandbox.run("convert level.json -o again.tmx");
    sandbox.run("import again.tmx -o prefab.ron");
    assert_eq!(sandbox.things_of_prefab(), things);
    for said in [
        "\"draft\" is hidden",
        "the rat at (26, 2) is outside",
        "hidden objects",
    ] {
        assert!(notes.contains(said), "{notes}");
    }
}

#[test]
fn an_object_is_on_the_cell_where_tiled_draws_its_middle() {
    let sandbox = Sandbox::with_project();
    sandbox.write(
        "wolf.tx",
        r#"<template><object type="wolf" width="16" height="16"/></template>"#,
    );
    let picture = r#"<object id="1" gid="3" x="48" y="48" width="16" height="16"/>"#;
    for (alignment, object, cell) in [
        ("unspecified", picture, [3, 2]),
        ("topleft", picture, [3, 3]),
        ("bottomright", picture, [2, 2]),
        (
            "",
            r#"<object id="1" type="wolf" x="48" y="48" width="16" height="16" rotation="180"/>"#,
            [2, 2],
        ),
        (
            "",
            r#"<object id="1" class="wolf" x="16" y="16"><polygon points="0,0 80,0 80,48"/></object>"#,
            [3, 2],
        ),
        (
            "",
            r#"<object id="1" template="wolf.tx" x="64" y="16"/>"#,
            [4, 1],
        ),
    ] {
        let tiles = TILES.replace(
            "columns",
            &format!("objectalignment=\"{alignment}\" columns"),
        );
        let (_, things) = sandbox
            .things_of_tiled_map(&format!("{tiles}{ROOM}<objectgroup>{object}</objectgroup>"));
        assert_eq!(things, json!([["wolf", cell]]), "{alignment} {object}");
    }
}

#[test]
fn a_saved_legend_outlasts_a_change_to_another_tile_set() {
    let sandbox = Sandbox::new();
    let (_, before) = sandbox.imported(
        "a.tmx",
        &tmx(&[TILES, ROOM].concat()),
        "--as 1=wall --as 2=floor --save-legend legend.ron",
    );
    let other = TILES.replace("ground", "other");
    let moved = [
        other,
        TILES.replace("firstgid=\"1", "firstgid=\"7"),
        ROOM.replace('1', "7").replace('2', "8"),
    ];
    let (_, after) = sandbox.imported("a.tmx", &tmx(&moved.concat()), "--legend legend.ron");
    assert_eq!(after["rows"], before["rows"]);

    sandbox.write("old.ron", r#"ImportLegend(version: 1, readings: [(symbol: "7", becomes: Terrain("wall")), (symbol: "8", becomes: Terrain("floor"))])"#);
    let (notes, by_old) = sandbox.imported("a.tmx", &tmx(&moved.concat()), "--legend old.ron");
    assert_eq!(by_old["rows"], before["rows"]);
    assert!(notes.contains("global tile ids"), "{notes}");
}

#[test]
fn an_infinite_map_is_as_large_as_what_is_painted() {
    let mut data = vec![0; 256];
    data[3 * 16 + 4..][..3].copy_from_slice(&[1, 2, 1]);
    let map = json!({"orientation": "orthogonal", "infinite": true, "tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "tilelayer", "chunks": [{"x": -16, "y": 0, "width": 16, "height": 16, "data": data}]}]});
    let (_, prefab) =
        Sandbox::new().imported("a.tmj", &map.to_string(), "--as 1=wall --as 2=floor");
    assert_eq!(prefab["rows"], json!(["#.#"]));
}

#[test]
fn a_tiled_map_can_come_with_its_art_and_its_objects_properties() {
    let sandbox = Sandbox::blank();
    let sheet = RgbImage::from_fn(64, 16, |x, y| Rgb([4 * x as u8, 16 * y as u8, 9]));
    sheet.save(sandbox.path("ground.png")).unwrap();
    let solid = r#"<tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>"#;
    let objects = r#"<objectgroup><object id="5" type="sign" x="20" y="20"><properties>
        <property name="text" value="Keep out"/><property name="uses" type="int" value="3"/>
        <property name="opens" type="object" value="6"/></properties></object>
        <object id="6" type="hatch" x="70" y="20"/></objectgroup>"#;
    // The tile at (1, 3) is flipped across.
    let room = ROOM.replace("1,2,2,2,2,1, 1,1", "1,2147483650,2,2,2,1, 1,1");
    sandbox.write(
        "hall.tmx",
        tmx(&[&TILES.replace("</tileset>", solid), &room, objects].concat()),
    );
    sandbox.run("import hall.tmx --art --role level -o .");
    sandbox.run("generate hall -o hall.json -o hall.png");

    let (map, picture) = (sandbox.read_json("hall.json"), sandbox.picture("hall.png"));
    assert_eq!(map["rows"][2], "#....#");
    assert_eq!(
        map["objects"][0]["fields"],
        json!({"text": "Keep out", "uses": 3, "opens": map["objects"][1]["id"]})
    );
    assert_eq!(picture.get_pixel(3, 5), sheet.get_pixel(3, 5));
    assert_eq!(picture.get_pixel(16, 48), sheet.get_pixel(31, 0));
}

#[test]
fn a_text_is_as_large_as_it_looks() {
    let sandbox = Sandbox::new();
    let (_, padded) = sandbox.imported("a.txt", "###  \n#.# \n###\n   \n", "");
    assert_eq!(padded["rows"], json!(["###", "#.#", "###"]));
    let (_, accented) = sandbox.imported("a.txt", "###\n#e\u{301}#\n###\n", "--as é=floor");
    assert_eq!(accented["rows"], padded["rows"]);

    sandbox.write("a.txt", "   \n . \n   \n");
    sandbox
        .command("import a.txt -o prefab.ron --as")
        .arg(" =wall")
        .assert()
        .success();
    sandbox.run("convert prefab.ron -o a.json");
    assert_eq!(sandbox.read_json("a.json")["rows"], padded["rows"]);
}

#[test]
fn a_vault_is_read_with_its_own_games_glyphs_whatever_is_wrong_with_the_next() {
    let sandbox = Sandbox::new();
    let file = "NAME: pool\nMAP\nxxx\nxw.cc\nx+xxx\nENDMAP\nNAME: empty\nMAP\nENDMAP\nNAME: cut\nMAP\nxxx\n";
    let (notes, crawl) = sandbox.imported("a.des", file, "");
    assert_eq!(crawl["rows"], json!(["###  ", "#~.##", "#+###"]));
    assert!(
        notes.contains("\"empty\" is left out") && notes.contains("no ENDMAP"),
        "{notes}"
    );

    let (_, angband) = sandbox.imported("a.txt", "name:cell\nD:%%%%\nD:%.#%\nD:%%%%\n", "");
    assert_eq!(angband["rows"], json!(["####", "#.##", "####"]));
}

#[test]
fn crawls_substitutions_become_variation() {
    let sandbox = Sandbox::with_project();
    let vault = "NAME: v\nSUBST: ? = w.\nSUBST: ! : w.\nNSUBST: ' = 2:w / *:.\nSHUFFLE: lW\nMAP\nxxxxxx\nx????x\nx!!!!x\nx''''x\nxlW..x\nx....x\nxxxxxx\nENDMAP\n";
    sandbox.imported("a.des", vault, "--role level");
    let mut seen = [const { std::collections::BTreeSet::new() }; 4];
    for seed in 0..24 {
        let level = sandbox.level_of_prefab(seed);
        for (y, seen) in (1..).zip(&mut seen) {
            seen.insert(level["rows"][y].as_str().unwrap().to_owned());
        }
    }
    let [each, together, counted, shuffled] = seen.map(Vec::from_iter);
    assert!(each.len() > 4);
    assert_eq!(together, ["#....#", "#~~~~#"]);
    assert!(counted.len() > 1 && counted.iter().all(|row| row.matches('~').count() == 2));
    let swapped: String = shuffled[0]
        .chars()
        .skip(1)
        .take(2)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .collect();
    assert_eq!(shuffled[1..], [format!("#{swapped}..#")]);
}

#[test]
fn a_kind_of_file_that_is_not_read_is_called_what_it_is() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.lua",
        "des.level_init({ style = \"solidfill\" })\ndes.map([[\n---\n|.|\n---\n]])\n",
    );
    sandbox.fails("import a.lua -o a.ron", &["a.lua", "Lua"]);
    sandbox.write(
        "a.json",
        r#"[{"type": "mapgen", "object": {"rows": ["..."]}}]"#,
    );
    sandbox.fails("import a.json -o a.ron", &["a.json", "another game"]);
    for (text, hint) in [
        (r#"{"jsonVersion": "1.5.3"}"#, "the extension .ldtk"),
        (r#"{"tilecount": 4}"#, "the extension .tsj"),
    ] {
        sandbox.write("a.json", text);
        sandbox.fails("import a.json -o a.ron", &["a.json", hint]);
    }
}

/// Exports a small level to Tiled's JSON, edits that, and imports it again.
fn edited_in_tiled(edit: impl FnOnce(&mut Value)) -> Sandbox {
    let sandbox = Sandbox::with_project();
    sandbox.write("den.ron", r########"Prefab(version: 1, role: Level,
        terrain: ["#######", "#.....#", "#.....#", "#~....#", "#######"],
        script: ["       ", " s w c ", "     e ", "       ", "       "],
        refs: {'s': (place: [(what: Start)]), 'e': (place: [(what: Exit)]),
            'w': (place: [(what: Creature("wolf"))]), 'c': (place: [(what: Feature("chest"))])})"########);
    sandbox.run("convert den.ron -o den.tmj");
    let mut map = sandbox.read_json("den.tmj");
    edit(&mut map);
    sandbox.imported("edited.tmj", &map.to_string(), "");
    sandbox
}

fn layer<'a>(map: &'a mut Value, name: &str) -> &'a mut Value {
    let mut layers = map["layers"].as_array_mut().unwrap().iter_mut();
    layers.find(|layer| layer["name"] == name).unwrap()
}

fn things(map: &mut Value) -> &mut Vec<Value> {
    layer(map, "Things")["objects"].as_array_mut().unwrap()
}

fn thing<'a>(map: &'a mut Value, name: &str) -> &'a mut Value {
    things(map)
        .iter_mut()
        .find(|thing| thing["name"] == name)
        .unwrap()
}

#[test]
fn an_export_comes_back_with_the_edits_to_its_objects() {
    let sandbox = edited_in_tiled(|map| {
        let wolf = thing(map, "wolf");
        wolf["y"] = json!(wolf["y"].as_i64().unwrap() + 33);
        for property in wolf["properties"].as_array_mut().unwrap() {
            if property["name"] == "count" {
                property["value"] = json!(3);
            }
        }
        let mut rat = thing(map, "chest").clone();
        things(map).retain(|thing| thing["name"] != "chest");
        (rat["id"], rat["name"], rat["x"]) = (json!(99), json!("rat"), json!(32));
        things(map).push(rat);
    });
    assert_eq!(
        sandbox.things_of_prefab(),
        json!([["rat", [2, 1]], ["wolf", [3, 3]]])
    );
    let level = sandbox.read_json("level.json");
    let mut objects = level["objects"].as_array().unwrap().iter();
    assert_eq!(
        objects.find(|object| object["name"] == "wolf").unwrap()["count"],
        3
    );
}

#[test]
fn an_export_comes_back_with_what_was_painted_on_its_art() {
    let sandbox = edited_in_tiled(|map| {
        let tiles = &mut layer(map, "Art 1")["data"];
        tiles[2 * 7 + 3] = tiles[3 * 7 + 1].clone();
        tiles[2 * 7 + 2] = tiles[0].clone();
    });
    assert_eq!(
        sandbox.read_json("prefab.json")["rows"],
        json!(["#######", "#.....#", "#.#~..#", "#~....#", "#######"])
    );
    assert_eq!(
        sandbox.things_of_prefab(),
        json!([["chest", [5, 1]], ["wolf", [3, 1]]])
    );
}

#[test]
fn a_key_and_its_lock_can_be_renamed_in_tiled() {
    let sandbox = Sandbox::with_project();
    sandbox.run("generate gaol -o gaol.tmj");
    let mut map = sandbox.read_json("gaol.tmj");
    for thing in things(&mut map)
        .iter_mut()
        .filter(|thing| thing["name"] == "gold")
    {
        thing["name"] = json!("jade");
    }
    sandbox.imported("edited.tmj", &map.to_string(), "");
    let prefab = sandbox.read("prefab.ron");
    assert!(
        prefab.contains("Key(\"jade\")")
            && prefab.contains("key: \"jade\"")
            && !prefab.contains("Key(\"gold\")")
    );
}

#[test]
fn decoration_keeps_every_pixel_of_a_large_sheet() {
    let sandbox = Sandbox::blank();
    let sheet = RgbImage::from_fn(128, 32, |x, y| Rgb([2 * x as u8, 8 * y as u8, 9]));
    sheet.save(sandbox.path("ground.png")).unwrap();
    sandbox.write(
        "hall.tmx",
        tmx(&[TILES, ROOM].concat())
            .replace("\"16\"", "\"32\"")
            .replace("64", "128"),
    );
    sandbox.run("import hall.tmx --art -o .");
    sandbox.run("convert prefabs/hall.ron --tile-size 32 -o hall.png");
    let picture = sandbox.picture("hall.png");
    assert!((0..32).all(|along| picture.get_pixel(along, along) == sheet.get_pixel(along, along)));
}
