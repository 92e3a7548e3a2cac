//! Listing, generating and playing.

use serde_json::{Value, json};

use crate::Sandbox;

#[test]
#[cfg(all(feature = "gui", target_os = "linux"))]
fn with_no_display_the_editor_points_to_the_commands() {
    Sandbox::new().fails("", &["no display", "generate"]);
}

#[test]
fn listed_keys_can_be_set_and_wrong_ones_are_explained() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("list").contains("ambush-loop"));
    assert!(sandbox.run("list horde").contains("horde.cap"));
    let rows = sandbox.run("generate horde --size 9x7 --set pillar_chance=0");
    assert_eq!(
        rows,
        format!("#########\n{}#########\n", "#.......#\n".repeat(5))
    );
    sandbox.fails("generate cavren", &["the nearest is \"cavern\""]);
    sandbox.fails("generate horde --size 6x7", &["7×7"]);
    sandbox.fails("generate cavern --size 5000x50", &["4096"]);
    sandbox.fails("generate horde --set pillar_chance=2", &["from 0 to 1"]);
    sandbox.fails(
        "generate cavern --size 4096x4096 --set tries=1 --tile-size 32 -o a.png",
        &["65536"],
    );
    sandbox.fails(
        "siege --set waves.least_gap=50",
        &["waves.least_gap is 50", "waves.most_gap"],
    );
    sandbox.fails("generate horde -o no/map.txt", &["no folder no"]);
    sandbox.fails("generate horde -o map.bmp", &["map.bmp", "png"]);
    sandbox
        .command("generate horde --seed minus")
        .assert()
        .code(2);
}

#[test]
fn every_format_holds_the_same_map() {
    let sandbox = Sandbox::new();
    sandbox.run("generate garrison --seed 18446744073709551615 -o a.ron -o a.json -o a.png -o a.txt --tile-size 4");
    sandbox.run("convert a.ron -o b.json -o b.png --tile-size 4");
    assert!(sandbox.bytes("a.json") == sandbox.bytes("b.json"));
    assert!(sandbox.bytes("a.png") == sandbox.bytes("b.png"));
    let map = sandbox.read_json("a.json");
    assert_eq!(
        json!([map["kind"], map["seed"], map["width"], map["legend"]["#"]]),
        json!(["map", "18446744073709551615", 50, {"name": "wall", "walkable": false, "opaque": true}])
    );
    assert_eq!(
        map["rows"],
        json!(sandbox.read("a.txt").lines().collect::<Vec<_>>())
    );
    assert!(map["exits"][2]["at"].is_array());
    assert!(map["quarters"][3]["prefab"].is_string());
    // The width and height in the PNG's header.
    assert_eq!(sandbox.bytes("a.png")[16..24], [0, 0, 0, 200, 0, 0, 0, 200]);
    for options in ["--style ascii", "--legend", "--overlay labels"] {
        sandbox.run(&format!("convert a.ron -o c.png --tile-size 4 {options}"));
        assert_ne!(sandbox.bytes("c.png"), sandbox.bytes("a.png"), "{options}");
    }
}

#[test]
fn a_trace_has_a_line_for_each_action_refused_or_not() {
    let trace =
        Sandbox::new().run("play grove --seed 1 --peaceful --actions clear,scan,scout --trace");
    let lines: Vec<Value> = trace
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(lines[0]["refused"].is_null());
    assert!(lines[1]["refused"].is_string());
    let last = &lines[2];
    assert_eq!(
        json!([last["turn"], last["exhaustion"], last["mist"], last["hp"]]),
        json!([2, {"Ethel": 3, "Nema": 3}, "none", 50])
    );
}

#[test]
fn a_recording_replays_and_a_drift_names_its_turn() {
    let sandbox = Sandbox::new();
    sandbox.run("play horde --seed 4 --actions rest,rest,rest,rest --record run.json");
    let replayed = sandbox.run("replay run.json");
    assert!(replayed.contains("matches the recording at all 4 steps"));
    let resumed = sandbox.run("replay run.json --resume rest");
    assert!(resumed.contains("after 5 turns"));
    let mut run = sandbox.read_json("run.json");
    run["steps"][2]["digest"] = json!("1");
    sandbox.write("run.json", run.to_string());
    sandbox.fails("replay run.json", &["drifts in turn 3"]);
}

#[test]
fn the_siege_reports_as_text_and_json_and_sweeps() {
    let sandbox = Sandbox::new();
    let run = sandbox.json("siege --seed 3 --seconds 60 --held 100001 --stand far --json");
    assert!(run["waves"][0]["shape"].is_string());
    assert!(run["bouts"][0]["attacks"].is_array());
    assert!(run["taken"]["fire"].as_u64() > Some(0));
    assert!(run["taken"]["beam"] == 0);
    assert!(run["reached"] == 0);
    let report = sandbox.run("siege --seed 3 --seconds 60 --held 100001 --stand far");
    assert!(report.contains(run["digest"].as_str().unwrap()));
    let last = &sandbox.json("siege --sweep --json")["cases"][19];
    assert!(last["stand"] == "far");
    assert!(last["held"] == "000000");
    assert!(last["reached"].as_u64() > Some(0));
    sandbox.fails("siege cavern", &["cavern.ron", "no siege"]);
    sandbox.command("siege --held 12").assert().code(2);
}

#[test]
fn a_world_is_written_as_data_as_a_diagram_and_a_place_at_a_time() {
    let sandbox = Sandbox::with_project();
    sandbox.run("generate expedition --seed 2 -o a.ron -o a.json -o a.png");
    sandbox.run("convert a.ron -o b.json -o b.png");
    assert!(sandbox.bytes("a.json") == sandbox.bytes("b.json"));
    assert!(sandbox.bytes("a.png") == sandbox.bytes("b.png"));
    let world = sandbox.read_json("a.json");
    assert_eq!(
        json!([
            world["kind"],
            world["places"][3]["kind"],
            world["places"][10]["level"]
        ]),
        json!(["world", "garrison", 20])
    );
    let rows = sandbox.run("generate expedition --seed 2 --place cavern");
    assert_eq!(
        world["places"][1]["map"]["rows"],
        json!(rows.lines().collect::<Vec<_>>())
    );
    assert_eq!(
        sandbox.json("play expedition --place fire --actions rest --trace")["level"],
        15
    );

    let file = "presets/expedition.ron";
    sandbox.write(
        file,
        sandbox.read(file).replacen("\"coral key\"", "\"pearl\"", 1),
    );
    sandbox.fails(
        "check",
        &[
            "link 4: the invasion portal from \"cavern\" to \"water\"",
            "lies nowhere",
        ],
    );
    sandbox.fails("generate expedition", &["expedition.ron", "coral key"]);
}

#[test]
fn a_cleared_tower_jumps_into_a_saved_run_of_another_world_and_leaves_its_file_alone() {
    let sandbox = Sandbox::new();
    sandbox.run("play expedition --place tower --peaceful --set tower.chosen_price=0 --actions rest --record a.json");
    sandbox.run("play planeswalk --actions rest --record b.json");
    let saved = sandbox.bytes("b.json");
    let log = sandbox.run("replay a.json --resume rest --jump-to b.json --record c.json");
    assert!(log.contains("come from the world of expedition"), "{log}");
    sandbox.run("replay c.json");
    sandbox.fails(
        "replay b.json --resume rest --jump-to a.json",
        &["--jump-to", "not in the tower"],
    );
    sandbox.fails(
        "replay a.json --resume rest --jump-to b.json --record b.json",
        &["b.json"],
    );
    assert!(sandbox.bytes("b.json") == saved);
}
