//! Exports for engines. `.ci/exports` and `.ci/engines` load them in the programs that they are for.

use std::collections::BTreeSet;
use std::fs;

use image::{Rgba, RgbaImage, imageops};
use serde_json::{Value, json};

use crate::{Sandbox, list};

const AWKWARD: &str = "a \"b\" <c> & \\ é\n[node]";

#[track_caller]
fn find<'a>(items: &'a Value, key: &str, wanted: impl Into<Value>) -> &'a Value {
    let wanted = wanted.into();
    list(items).iter().find(|item| item[key] == wanted).unwrap()
}

#[track_caller]
fn property<'a>(owner: &'a Value, name: &str) -> &'a Value {
    &find(&owner["properties"], "name", name)["value"]
}

impl Sandbox {
    /// A project with the preset `vault`: a coffer whose fields point at a wolf, which patrols.
    fn with_vault() -> Self {
        let sandbox = Self::with_project();
        sandbox.write("assets/coffer.ron", r#"Feature(version: 1, role: Prop, scene: "res://box.tscn", fields: [
            (name: "gold", kind: Int, default: 5), (name: "label", kind: Text),
            (name: "loot", kind: Choice(["sword", "potion"]), list: true), (name: "guard", kind: Link)])"#);
        sandbox.write("prefabs/vault.ron", format!(r########"Prefab(version: 1, role: Level,
            terrain: ["#######", "#.....#", "#.....#", "#~....#", "#######"],
            script: ["       ", " s w c ", "     e ", "   p   ", "       "],
            refs: {{'s': (place: [(what: Start)]), 'e': (place: [(what: Exit)]), 'p': (),
                'w': (place: [(what: Creature("wolf"), squad: (least: 2, most: 2))], state: Patrolling, route: "p"),
                'c': (place: [(what: Feature("coffer"))], values: {{"label": {AWKWARD:?}, "loot": ["potion"], "guard": 'w'}})}})"########));
        sandbox.write(
            "presets/vault.ron",
            r#"Preset(version: 1, map: Level(prefab: "vault"))"#,
        );
        sandbox
    }

    /// Draws a map file's art as the manual says that a game should.
    fn draw_map_file(&self, file: &str) -> RgbaImage {
        let map = self.read_json(file);
        let number = |value: &Value| value.as_u64().unwrap() as u32;
        let (art, width) = (&map["art"], number(&map["width"]));
        let side = number(&art["tile_size"]);
        let sheets: Vec<RgbaImage> = list(&art["sheets"])
            .iter()
            .map(|sheet| {
                image::open(self.path(sheet["image"].as_str().unwrap()))
                    .unwrap()
                    .into_rgba8()
            })
            .collect();
        let cut = |sheet: &Value, picture: u32, across: u32, down: u32| {
            let index = number(sheet) as usize;
            let [columns, margin, spacing] =
                ["columns", "margin", "spacing"].map(|key| number(&art["sheets"][index][key]));
            let [x, y] = [picture % columns, picture / columns]
                .map(|along| margin + along * (side + spacing));
            imageops::crop_imm(&sheets[index], x, y, across * side, down * side).to_image()
        };
        let mut drawn = RgbaImage::new(width * side, number(&map["height"]) * side);
        let mut put = |picture: &RgbaImage, x: u32, y: u32| {
            imageops::overlay(&mut drawn, picture, (x * side).into(), (y * side).into());
        };
        for overhead in [false, true] {
            for layer in list(&art["layers"])
                .iter()
                .filter(|layer| layer["overhead"] == overhead)
            {
                for (index, tile) in (0..)
                    .zip(list(&layer["tiles"]))
                    .filter(|(_, tile)| **tile != 0)
                {
                    let tile = number(tile);
                    let mut picture = cut(&layer["sheet"], (tile & 0x1fff_ffff) - 1, 1, 1);
                    if tile & 1 << 29 != 0 {
                        picture = imageops::flip_horizontal(&imageops::rotate90(&picture));
                    }
                    if tile & 1 << 31 != 0 {
                        imageops::flip_horizontal_in_place(&mut picture);
                    }
                    if tile & 1 << 30 != 0 {
                        imageops::flip_vertical_in_place(&mut picture);
                    }
                    put(&picture, index % width, index / width);
                }
            }
            for figure in list(&art["figures"]).iter().filter(|_| !overhead) {
                let [x, y, across, down] =
                    [0, 1, 2, 3].map(|index| number(&figure["bounds"][index]));
                put(
                    &cut(&figure["sheet"], number(&figure["number"]), across, down),
                    x,
                    y,
                );
            }
        }
        drawn
    }

    #[track_caller]
    fn assert_art_is_the_picture(&self, arguments: &str) {
        self.run(&format!(
            "generate {arguments} --art -o map.json -o map.png"
        ));
        let picture = image::open(self.path("map.png")).unwrap().into_rgba8();
        assert!(self.draw_map_file("map.json") == picture, "{arguments}");
    }
}

#[test]
fn a_map_files_art_stacks_up_to_the_picture() {
    for arguments in [
        "garrison",
        "plane-water",
        "crypt --tile-size 11",
        "horde --style ascii",
    ] {
        Sandbox::new().assert_art_is_the_picture(arguments);
    }
}

#[test]
fn a_designers_sheet_is_referred_to_where_it_lies() {
    let sandbox = Sandbox::blank();
    RgbaImage::from_fn(37, 20, |x, y| Rgba([6 * x as u8, 12 * y as u8, 77, 255]))
        .save(sandbox.path("assets/mine.png"))
        .unwrap();
    sandbox.write(
        "assets/mine.ron",
        r#"Sheet(version: 1, image: "mine.png", margin: 2, spacing: 1)"#,
    );
    sandbox.write("assets/palettes/plain.ron", r#"Palette(version: 1, layers: [(rules: [
        (pattern: [(x: 0, y: 0, is: Tile("wall")), (x: 1, y: 0, is: Tile("floor"))], flip_x: true, pictures: [(picture: (sheet: "mine", number: 1))]),
        (pictures: [(picture: (sheet: "mine", number: 0))])])])"#);
    sandbox.assert_art_is_the_picture("cave");
    let map = sandbox.read_json("map.json");
    let mut tiles = list(&map["art"]["layers"])
        .iter()
        .flat_map(|layer| list(&layer["tiles"]));
    assert!(tiles.any(|tile| *tile == (2u32 | 1 << 31)));

    fs::create_dir(sandbox.path("out")).unwrap();
    sandbox.run("generate cave -o out/a.tmj -o out/a.ldtk -o out/a.tscn");
    let tiled = sandbox.read_json("out/a.tmj");
    let set = find(&tiled["tilesets"], "name", "mine");
    assert_eq!(
        json!([set["image"], set["margin"], set["spacing"]]),
        json!(["../assets/mine.png", 2, 1])
    );
    find(
        &sandbox.read_json("out/a.ldtk")["defs"]["tilesets"],
        "relPath",
        "../assets/mine.png",
    );
    // Godot sees only what is in its own project.
    assert!(sandbox.read("out/a.tscn").contains("path=\"a-mine.png\""));
    sandbox.write("project.godot", "");
    sandbox.run("generate cave -o out/a.tscn");
    assert!(
        sandbox
            .read("out/a.tscn")
            .contains("path=\"../assets/mine.png\"")
    );

    let notes = sandbox.notes("generate cave --tile-size 32 -o out/b.tmx");
    assert!(notes.contains("a tile size of 16 refers to it"), "{notes}");
}

#[test]
fn tiled_gets_collisions_and_objects_with_pictures_routes_links_and_typed_fields() {
    let sandbox = Sandbox::with_vault();
    sandbox.run("generate vault -o a.tmj -o a.tmx");
    let map = sandbox.read_json("a.tmj");
    let layer = |name: &str| find(&map["layers"], "name", name);
    let collision = |x: usize, y: usize| {
        let set = find(&map["tilesets"], "name", "undercroft art");
        let id = layer("Collision")["data"][y * 7 + x].as_u64().unwrap()
            - set["firstgid"].as_u64().unwrap();
        let tile = find(&set["tiles"], "id", id);
        json!([
            property(tile, "walkable"),
            property(tile, "opaque"),
            tile["objectgroup"]["objects"][0]["width"]
        ])
    };
    assert_eq!(collision(0, 0), json!([false, true, 16]));
    assert_eq!(collision(1, 3), json!([false, false, 16]));
    assert_eq!(collision(2, 2), json!([true, false, null]));

    let things = &layer("Things")["objects"];
    let (wolf, coffer) = (find(things, "name", "wolf"), find(things, "name", "coffer"));
    assert!(wolf["gid"].is_u64() && wolf["gid"] != coffer["gid"]);
    assert_eq!(
        json!([
            wolf["type"],
            property(wolf, "count"),
            property(wolf, "state")
        ]),
        json!(["creature", 2, "Patrolling"])
    );
    let route = find(
        &layer("Routes")["objects"],
        "id",
        property(wolf, "route.path").clone(),
    );
    assert_eq!(route["polyline"][1], json!({"x": 0, "y": 32}));
    assert_eq!(property(coffer, "guard"), &wolf["id"]);
    assert_eq!(property(coffer, "gold"), 5);
    assert_eq!(property(coffer, "label"), AWKWARD);

    let xml = sandbox.read("a.tmx");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(
        xml.descendants()
            .filter(|node| node.attribute("value") == Some(AWKWARD))
            .count(),
        2
    );
}

#[test]
fn ldtk_gets_entities_with_typed_fields() {
    let sandbox = Sandbox::with_vault();
    sandbox.run("generate vault -o a.ldtk");
    let project = sandbox.read_json("a.ldtk");
    let layer = |name: &str| {
        find(
            &project["levels"][0]["layerInstances"],
            "__identifier",
            name,
        )
    };
    let entity = |name: &str| find(&layer("Things")["entityInstances"], "__identifier", name);
    let field = |name: &str| {
        let field = find(
            &entity("prop_coffer")["fieldInstances"],
            "__identifier",
            name,
        );
        (field["__type"].as_str().unwrap(), &field["__value"])
    };
    assert_eq!(field("gold"), ("Int", &json!(5)));
    assert_eq!(field("loot"), ("Array<LocalEnum.loot>", &json!(["potion"])));
    assert_eq!(field("label").1, AWKWARD);
    assert_eq!(
        field("guard").1["entityIid"],
        entity("creature_wolf")["iid"]
    );
    assert_eq!(list(&layer("Collision")["intGridCsv"])[21..24], [3, 1, 0]);
    assert_eq!(list(&layer("Art_1")["gridTiles"]).len(), 7 * 5);
}

#[test]
fn ldtk_gets_a_field_for_each_type_that_a_name_has() {
    let sandbox = Sandbox::with_project();
    for (name, fields) in [
        (
            "a",
            r#"(name: "mood", kind: Int, default: 3), (name: "odds", kind: Text, list: true)"#,
        ),
        (
            "b",
            r#"(name: "mood", kind: Text, list: true, default: ["x", "y"]), (name: "mood_2", kind: Bool),
            (name: "odds", kind: Int, list: true, default: [7])"#,
        ),
    ] {
        let map = "Region(width: 30, height: 30, passes: [(pass: Caves()), (pass: Ends())])";
        sandbox.write(
            &format!("presets/{name}.ron"),
            format!("Preset(version: 1, map: {map}, fields: [{fields}])"),
        );
    }
    sandbox.write(
        "presets/both.ron",
        r#"Preset(version: 1, map: World(places: [(name: "a", preset: "a"), (name: "b", preset: "b")],
            links: [(from: "a", to: "b", by: Portal)]))"#,
    );
    sandbox.run("generate both -o both.ldtk");
    let project = sandbox.read_json("both.ldtk");
    assert_eq!(list(&project["defs"]["levelFields"]).len(), 5);
    for (name, expected) in [
        ("mood", json!(["Int", 3, null])),
        ("mood_2", json!(["Bool", null, false])),
        ("mood_3", json!(["Array<Multilines>", [], ["x", "y"]])),
        ("odds", json!(["Array<Int>", [], [7]])),
    ] {
        let [a, b] = [0_usize, 1].map(|level| {
            find(
                &project["levels"][level]["fieldInstances"],
                "__identifier",
                name,
            )
        });
        assert_eq!(json!([a["__type"], a["__value"], b["__value"]]), expected);
    }
}

#[test]
fn godot_gets_a_node_for_each_thing_and_the_scene_that_its_asset_names() {
    let sandbox = Sandbox::with_vault();
    sandbox.run("generate vault -o a.tscn");
    let scene = sandbox.read("a.tscn");
    for line in [
        r#"[ext_resource type="PackedScene" path="res://box.tscn" id="scene_0"]"#,
        r#"[node name="coffer_4" groups=["prop"] parent="Things" instance=ExtResource("scene_0")]"#,
        r#"[node name="wolf_3" groups=["creature"] type="Node2D" parent="Things"]"#,
        r#"metadata/guard = NodePath("../wolf_3")"#,
        r#"metadata/label = "a \"b\" <c> & \\ é\u000a[node]""#,
        r#"[node name="Collision" type="TileMapLayer" parent="."]"#,
    ] {
        assert!(scene.lines().any(|written| written == line), "{line}");
    }
}

#[test]
fn a_trigger_links_to_the_last_thing_whose_bounds_hold_its_cell() {
    let sandbox = Sandbox::new();
    let machine = |name: &str, cells: Value| json!({"kind": "machine", "name": name, "cells": cells, "blocks": true});
    let map = json!({
        "kind": "map", "version": 1, "preset": "horde", "seed": "0", "palette": "arena",
        "width": 5, "height": 3, "rows": [".....", ".....", "....."],
        "legend": {".": {"name": "floor", "walkable": true, "opaque": false}},
        "start": [4, 0], "exits": [],
        "objects": [machine("wide", json!([[0, 0], [3, 2]])), machine("small", json!([[2, 1]]))],
        "triggers": [{"on": "Entered", "cells": [[4, 1], [1, 1]], "effect": "Spawn", "targets": [[2, 1]]}],
    });
    sandbox.write("a.json", map.to_string());
    sandbox.run("convert a.json -o a.tmj");
    let tiled = sandbox.read_json("a.tmj");
    let things = &find(&tiled["layers"], "name", "Things")["objects"];
    let trigger = find(things, "type", "trigger");
    for (link, name) in [("source", "wide"), ("target", "small")] {
        assert_eq!(property(trigger, link), &find(things, "name", name)["id"]);
    }
}

#[test]
fn no_id_moves_when_an_asset_is_added() {
    let sandbox = Sandbox::with_vault();
    let ids = || {
        sandbox.run("generate vault -o a.tmj -o a.ldtk");
        let (tiled, ldtk) = (sandbox.read_json("a.tmj"), sandbox.read_json("a.ldtk"));
        // The hidden layers come first, and are as version 1 numbered them.
        json!([
            list(&tiled["layers"])[4..],
            list(&ldtk["levels"][0]["layerInstances"])[2..]
        ])
    };
    let before = ids();
    sandbox.write("assets/aaa.ron", "Tile(version: 1, glyph: 'Ä')");
    sandbox.write("assets/aab.ron", "Feature(version: 1, role: Prop)");
    assert!(ids() == before);
}

#[test]
fn a_world_goes_out_as_maps_whose_ways_lead_to_one_another() {
    let sandbox = Sandbox::new();
    sandbox.run("generate planeswalk -o w.tmj -o w.ldtk -o w.tscn");
    let (world, ldtk) = (sandbox.read_json("w.world"), sandbox.read_json("w.ldtk"));
    let files: BTreeSet<&str> = list(&world["maps"])
        .iter()
        .map(|map| map["fileName"].as_str().unwrap())
        .collect();
    assert!(files.len() > 2);
    assert_eq!(list(&ldtk["levels"]).len(), files.len());
    assert_eq!(
        sandbox.read("w.tscn").matches("instance=").count(),
        files.len()
    );

    let mut reached = BTreeSet::from([world["maps"][0]["fileName"].as_str().unwrap().to_owned()]);
    for file in &files {
        let map = sandbox.read_json(file);
        for way in list(&find(&map["layers"], "name", "Things")["objects"]) {
            let mut properties = way["properties"].as_array().into_iter().flatten();
            if properties.any(|property| property["name"] == "leads_to") {
                reached.insert(property(way, "map").as_str().unwrap().to_owned());
            }
        }
    }
    assert!(reached.iter().eq(files));
}

#[test]
fn every_level_of_a_stored_world_keeps_its_tiles_in_ldtk() {
    let sandbox = Sandbox::new();
    sandbox.run("generate planeswalk -o w.json");
    sandbox.run("convert w.json --tile-size 2 -o w.ldtk");
    let (world, ldtk) = (sandbox.read_json("w.json"), sandbox.read_json("w.ldtk"));
    for (place, level) in list(&world["places"]).iter().zip(list(&ldtk["levels"])) {
        let map = &place["map"];
        for layer in ["Terrain", "Tiles"] {
            let values = &find(&ldtk["defs"]["layers"], "identifier", layer)["intGridValues"];
            let cells = &find(&level["layerInstances"], "__identifier", layer)["intGridCsv"];
            let numbers = list(cells).iter().map(|cell| cell.as_u64().unwrap());
            let glyphs = list(&map["rows"])
                .iter()
                .flat_map(|row| row.as_str().unwrap().chars());
            let pairs: BTreeSet<(char, u64)> = glyphs.zip(numbers).collect();
            for (glyph, number) in pairs {
                let name = map["legend"][glyph.to_string()]["name"].as_str().unwrap();
                assert_eq!(
                    find(values, "value", number)["identifier"],
                    name.replace('-', "_")
                );
            }
        }
    }
}

#[test]
fn what_a_format_cannot_hold_is_said() {
    let sandbox = Sandbox::blank();
    sandbox.write("assets/森.ron", "Tile(version: 1, glyph: '森')");
    sandbox.write("assets/水.ron", "Tile(version: 1, glyph: '水')");
    sandbox.write(
        "prefabs/room.ron",
        r#"Prefab(version: 1, role: Room, terrain: ["+森水"])"#,
    );
    let notes = sandbox.notes("convert prefabs/room.ron -o a.ldtk -o a.xp");
    assert!(
        notes.contains("a.ldtk: LDtk cannot spell")
            && notes.contains("a.xp: REXPaint's font lacks"),
        "{notes}"
    );
    let project = sandbox.read_json("a.ldtk");
    let values = list(&find(&project["defs"]["layers"], "identifier", "Terrain")["intGridValues"]);
    let identifiers: BTreeSet<_> = values
        .iter()
        .map(|value| value["identifier"].as_str())
        .collect();
    assert_eq!(identifiers.len(), values.len());

    assert!(
        Sandbox::new()
            .notes("generate horde -o a.tmx")
            .contains("the spawn queue")
    );
}
