//! Choosing a map's art by rules, against generating the map.

use std::fs;
use std::path::Path;

use undercroft::Project;
use undercroft::bench::choose_art;

use crate::measure::{UNDERCROFT, fastest_run, run, time};
use crate::table::{MB, MS, print_row};

const CAVE_TILES: &[u8] = include_bytes!("../../examples/cave-tiles.png");

pub fn compare() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, UNDERCROFT, "new .");
    write_palette(folder, "forty", 40);
    write_palette(folder, "many", 400);
    let project = Project::open(folder).unwrap();
    let mut grove = project.blueprint("grove").unwrap();
    for (key, value) in [("width", "256"), ("height", "256"), ("palette", "forty")] {
        grove.set(key, value).unwrap();
    }
    let level = grove.generate(1).unwrap();
    let choosing = time(|_| choose_art(&level, &project));
    let generating = time(|seed| grove.generate(seed).unwrap());
    print_row(
        "Art of 256², blob and 40 rules / the grove",
        choosing,
        generating,
        MS,
        1.0,
    );

    let export = |palette| {
        let arguments = format!("generate grove --size 512x512 --set palette={palette} -o map.png");
        fastest_run(folder, UNDERCROFT, &arguments)
    };
    if let (Some(many), Some(forty)) = (export("many"), export("forty")) {
        print_row(
            "Memory of a PNG, 400 rules / 40",
            many.megabytes,
            forty.megabytes,
            MB,
            0.8,
        );
    }
}

/// Writes a palette of a varied floor, a blob set for walls, and so many rules for details.
pub fn write_palette(project: &Path, name: &str, rules: usize) {
    let assets = project.join("assets");
    fs::write(assets.join("cave-tiles.png"), CAVE_TILES).unwrap();
    fs::write(
        assets.join("cave-tiles.ron"),
        r#"Sheet(version: 1, image: "cave-tiles.png")"#,
    )
    .unwrap();
    let floor = format!("(pictures: [{}])", [48, 49, 50, 51].map(variant).join(", "));
    let is_case = |bits: &u8| {
        [1, 3, 5, 7].iter().all(|corner| {
            bits.rotate_right(corner - 1) & 2 == 0 || bits.rotate_right(corner - 1) & 7 == 7
        })
    };
    let cases: Vec<String> = (0..=255)
        .filter(is_case)
        .enumerate()
        .map(|(number, bits)| {
            format!(
                r#"(around: "{:08b}", number: {number})"#,
                bits.reverse_bits()
            )
        })
        .collect();
    let wall = r#"Tile("wall")"#;
    let blob = format!(
        r#"(pattern: [(is: {wall})], joins: (kind: Blob, with: [{wall}], sheet: "cave-tiles", cases: [{}]))"#,
        cases.join(", ")
    );
    let details: Vec<String> = (0..rules).map(detail).collect();
    let layers = format!(
        "(rules: [{floor}]), (rules: [{blob}]), (rules: [{}])",
        details.join(", ")
    );
    fs::write(
        assets.join(format!("{name}.ron")),
        format!("Palette(version: 1, sprites_for_rest: true, layers: [{layers}])"),
    )
    .unwrap();
}

fn variant(number: usize) -> String {
    format!(r#"(picture: (sheet: "cave-tiles", number: {number}))"#)
}

/// Rules take turns at each option, and look up to two cells off.
fn detail(index: usize) -> String {
    let options = [
        "flip_x: true",
        "flip_x: true, flip_y: true",
        "noise: (cover: 0.3)",
        "modulo: (x: 3, y: 2)",
        "position: (y: -4)",
    ];
    let own = [r#"Tile("floor")"#, r#"Tile("wall")"#, "Ground"][index % 3];
    let (x, y) = (index % 2 + 1, index % 3);
    let pattern = format!(
        r#"(is: {own}), (x: {x}, y: -{y}, is: Tile("wall")), (x: -1, y: 1, is: Tile("wall"), not: true)"#
    );
    let pictures = [52 + index % 5, 60 + index % 10].map(variant).join(", ");
    format!(
        "(pattern: [{pattern}], pictures: [{pictures}], chance: 0.1, seed: {index}, {})",
        options[index % 5]
    )
}
