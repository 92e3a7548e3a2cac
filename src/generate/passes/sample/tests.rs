//! Sampled maps, judged by their rows of glyphs alone.

use std::collections::HashSet;

use crate::Blueprint;
use crate::content::{Id, Kind, Layer, Prefab, Role};
use crate::grid::{Areas, Pos, Rect, Size};
use crate::level::Level;
use crate::random::Rng;
use crate::testing::{change, library, preset, typed};

const SAMPLED: [&str; 3] = ["canals", "cloisters", "foundry"];
const ROOMS: &str = "################# #....#######....# #....+.....+....# #....###.###....# #....###.###....# \
    ##+#####.#####+## ##.####....###.## ##.####........## ##.........###### ##.####....###### \
    ##.######+####### #....####.###...# #....####.......# #....########...# #################";
const CAVE: &str = "################ ###....######### ##......###..### #........#....## #...##.........# \
    #..####........# ##..###...##..## ###..#...####.## ####.....####..# ###.......##...# \
    ##...##........# #...####......## #....###..###### ##........###### ####....######## \
    ################";
const CANALS: &str = "................ .~~~~=~~~~~..... .~~~~=~~~~~.###. .~~......~~.###. .~~.####.~~.###. \
    .==.####.==..... .~~.####.~~..... .~~......~~~~=~~ .~~~~=~~~~~~~=~~ .~~~~=~~~~~..... \
    ................ ..###.......O.O. ..###........... ..###.......O.O. ................ \
    ................";

fn layer(picture: &str) -> Layer {
    Layer::from(Vec::from_iter(
        picture.split_whitespace().map(|row| row.replace('_', " ")),
    ))
}

fn sampling(sketch: Prefab, more: &str) -> Blueprint {
    let mut library = library();
    library.insert("motif", sketch.into());
    library.insert(
        "piece",
        Prefab::with_terrain(Role::Stamp, layer("~~~~~ ~...~ ~.*.. ~~~~~")).into(),
    );
    let passes = r#"passes: [(pass: Sample(prefab: "motif", size: 3)), (pass: Ends())]"#;
    library.insert(
        "it",
        typed(
            "Preset",
            &format!("map: Region(width: 48, height: 30, {more} {passes})"),
        ),
    );
    Blueprint::of(&library, &Id::new(Kind::Preset, "it")).unwrap()
}

fn of(picture: &str) -> Blueprint {
    sampling(Prefab::with_terrain(Role::Sketch, layer(picture)), "")
}

fn windows(terrain: &Layer) -> Vec<String> {
    let corners = Size::new(terrain.size().width - 2, terrain.size().height - 2).cells();
    corners
        .map(|corner| {
            Rect::at(corner, Size::new(3, 3))
                .cells()
                .map(|cell| terrain.at(cell))
                .collect()
        })
        .collect()
}

/// The share of a map's windows, those on its border too, that a sketch has in some way that it may be turned.
fn likeness(level: &Level, sketch: &Prefab) -> f64 {
    let known: HashSet<String> = sketch
        .transforms()
        .flat_map(|way| windows(&sketch.terrain.transformed(way)))
        .collect();
    let all = windows(&Layer::from(Vec::from_iter(level.rows())));
    all.iter().filter(|&window| known.contains(window)).count() as f64 / all.len() as f64
}

#[track_caller]
fn assert_like(blueprint: &Blueprint, sketch: &str, seeds: u64, leeway: f64) {
    let sketch = blueprint.library.find::<Prefab>(sketch).unwrap();
    let openness = |level: &Level| level.party_floor().count() as f64 / level.size().area() as f64;
    let wanted = openness(&blueprint.as_painted(sketch).unwrap());
    let mut maps = HashSet::new();
    for seed in 0..seeds {
        let level = blueprint.generate(seed).unwrap();
        assert!(
            likeness(&level, sketch) >= 0.98,
            "seed {seed}: {}",
            likeness(&level, sketch)
        );
        assert!(
            (openness(&level) - wanted).abs() < leeway,
            "seed {seed}: {} for {wanted}",
            openness(&level)
        );
        assert_eq!(Areas::of(&level.party_floor()).count(), 1);
        assert!(
            level
                .size()
                .rect()
                .rim()
                .all(|cell| !level.is_walkable(cell))
        );
        assert!(maps.insert(Vec::from_iter(level.rows())));
    }
}

#[test]
fn every_map_is_one_closed_area_of_the_sketchs_windows_and_about_as_open() {
    for (picture, leeway) in [(ROOMS, 0.06), (CAVE, 0.04), (CANALS, 0.15)] {
        assert_like(&of(picture), "motif", 12, leeway);
    }
    let mut large = of(ROOMS);
    change(&mut large, "width=131 height=77");
    assert_like(&large, "motif", 1, 0.03);
    assert!(of(CAVE).generate(3).unwrap() == of(CAVE).generate(3).unwrap());
}

#[test]
fn a_sketch_whose_small_windows_lead_to_dead_ends_still_gives_maps() {
    let (cells, doors) = ("#......#......# ".repeat(3), "#......+......#");
    let wall = "#".repeat(15);
    let four_rooms =
        format!("{wall} {cells} {doors} {cells} ###+######+#### {cells} {doors} {cells} {wall}");
    let rows = "#..O..O..O..O..# #..............# #..............# ".repeat(4);
    let hall = format!("#{wall} #..............# #..............# {rows} #{wall}");
    for picture in [four_rooms, hall] {
        let blueprint = of(&picture);
        for seed in 0..6 {
            let level = blueprint.generate(seed).unwrap();
            assert_eq!(Areas::of(&level.party_floor()).count(), 1);
        }
    }
}

#[test]
fn the_starters_sampled_regions_are_like_their_sketches() {
    for name in SAMPLED {
        assert_like(&preset(name, ""), &format!("{name}-sketch"), 8, 0.1);
    }
}

#[test]
fn a_sketch_that_is_never_turned_keeps_its_north() {
    let ledges = layer(
        "######### #.......# #.###...# #.,,,...# #.......# #.......# #...###.# #...,,,.# #.......# #.......# #########",
    );
    let sketch = Prefab {
        upright: true,
        ..Prefab::with_terrain(Role::Sketch, ledges)
    };
    let level = sampling(sketch, "").generate(1).unwrap();
    let puddles: Vec<Pos> = level.where_tile(|tile| tile.glyph == ',').iter().collect();
    assert!(puddles.len() > 10);
    assert!(
        puddles
            .iter()
            .all(|&cell| level.tile_name(cell - Pos::new(0, 1)) == Some("wall"))
    );
}

#[test]
fn kept_cells_of_any_tile_stay_and_are_joined() {
    let sketch = Prefab::with_terrain(Role::Sketch, layer(ROOMS));
    let blueprint = sampling(sketch.clone(), r#"kept: [(prefab: "piece", at: [20, 9])],"#);
    for seed in 0..8 {
        let level = blueprint.generate(seed).unwrap();
        let kept: Vec<String> = level
            .rows()
            .skip(9)
            .take(4)
            .map(|row| row[20..25].to_owned())
            .collect();
        assert_eq!(kept, ["~~~~~", "~...~", "~.*..", "~~~~~"]);
        assert_eq!(Areas::of(&level.party_floor()).count(), 1);
        assert!(likeness(&level, &sketch) > 0.95);
    }
}

#[test]
fn a_sketch_that_yields_nothing_is_told_why_whatever_the_size_of_the_map() {
    let mut rng = Rng::new(1, "speckle");
    let speckle = Layer::from_fn(Size::new(60, 60), |_| {
        *rng.pick(&['#', '.', '~', ',', '*']).unwrap()
    });
    let cases = [
        (of("#. .#"), "no 3×3 square of painted cells"),
        (of("#.#.# ._._. #.#.#"), "no 3×3 square of painted cells"),
        (
            of("##### #...# #.~.# #...# #####"),
            "cannot be laid side by side",
        ),
        (of("#### #### ####"), "patterns with floor in them"),
        (
            sampling(Prefab::with_terrain(Role::Sketch, speckle), ""),
            "more than the limit of 4096",
        ),
        (
            of("######## #..#..## #..#..## ######## #..#..## #..#..## ######## ########"),
            "paint ways between its floors",
        ),
    ];
    for (mut blueprint, cause) in cases {
        change(&mut blueprint, "width=1500 height=1500");
        let error = blueprint.generate(0).unwrap_err().to_string();
        assert!(
            error.contains("sample: the sketch \"motif\"") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn no_sketch_window_or_size_panics_or_leaves_the_floor_in_pieces() {
    let mut made = 0;
    for seed in 0..60 {
        let mut rng = Rng::new(seed, "doodle");
        let size = Size::new(rng.between(1, 9), rng.between(1, 9));
        let ink = rng.unit() * 0.4;
        let doodle = Layer::from_fn(size, |_| {
            if rng.chance(ink) {
                *rng.pick(&['#', '#', '~', ' ']).unwrap()
            } else {
                '.'
            }
        });
        let mut blueprint = sampling(Prefab::with_terrain(Role::Sketch, doodle), "");
        let (side, width, height) = (rng.between(2, 5), rng.between(5, 24), rng.between(5, 24));
        change(
            &mut blueprint,
            &format!("sample.size={side} width={width} height={height}"),
        );
        if let Ok(level) = blueprint.generate(seed) {
            assert_eq!(Areas::of(&level.party_floor()).count(), 1);
            assert!(
                level
                    .size()
                    .rect()
                    .rim()
                    .all(|cell| !level.is_walkable(cell))
            );
            made += 1;
        }
    }
    assert!(made > 15, "{made}");
}
