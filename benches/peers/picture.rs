//! PNG export, against Tiled's `tmxrasterizer`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::maps::{CAVE, region_preset};
use crate::measure::{UNDERCROFT, fastest_run, run};
use crate::table::{KB, MB, MS, print_row};

pub fn compare() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("cave.ron"), region_preset(CAVE, 256, 256)).unwrap();
    fs::create_dir(folder.join("assets")).unwrap();
    let export = "generate cave.ron -o assets/map.tmx -o assets/map.tmj";
    run(folder, UNDERCROFT, export);
    let Ok(tiled_map) = fs::read(folder.join("assets/map.tmj")) else {
        return;
    };
    // With the TMX's own sheet, both draw the same pixels. Our own art joins walls and varies
    // tiles, which is more to store.
    fs::write(folder.join("assets/same.ron"), sheet_of(&tiled_map)).unwrap();
    for (name, sheet) in [("same tiles", "same"), ("our own art", "off")] {
        let generate = format!("generate cave.ron --set sheet={sheet} -o map.json");
        run(folder, UNDERCROFT, &generate);
        let ours = fastest_run(folder, UNDERCROFT, "convert map.json -o ours.png");
        let theirs = fastest_run(folder, "tmxrasterizer", "assets/map.tmx theirs.png");
        let (Some(ours), Some(theirs)) = (ours, theirs) else {
            return;
        };
        let work = format!("4096² PNG, {name} / tmxrasterizer");
        print_row(&work, ours.seconds, theirs.seconds, MS, 5.0);
        print_row("  its memory", ours.megabytes, theirs.megabytes, MB, 5.0);
        let our_bytes = file_size(&folder.join("ours.png"));
        let their_bytes = file_size(&folder.join("theirs.png"));
        print_row("  its file", our_bytes, their_bytes, KB, 1.0);
    }
}

/// The text of a sheet asset for the tiles of a Tiled map in JSON.
fn sheet_of(tiled_map: &[u8]) -> String {
    let map: Value = serde_json::from_slice(tiled_map).unwrap();
    let tiles = map["tilesets"][0]["tiles"].as_array().unwrap();
    let names: Value = tiles.iter().map(|tile| tile["type"].clone()).collect();
    format!("Sheet(version: 1, image: \"map-tiles.png\", names: {names})")
}

fn file_size(file: &Path) -> f64 {
    fs::metadata(file).unwrap().len() as f64
}
