//! Keeping cells of a region and pinning rooms, judged by the maps of other seeds.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::content::passes::{Ends, Pass, Step};
use crate::content::{Asset, Id, Kind, Layer, Layout, Preset, Region};
use crate::edit::steering::{keep, kept_layer, pin_of, store_layer};
use crate::edit::{Gesture, Rename, Workspace};
use crate::formats::ron::{read_asset, write_asset};
use crate::grid::{BitGrid, Direction, Pos, Rect, Size};
use crate::level::{Level, ObjectKind};
use crate::random::Rng;
use crate::testing::{change, library, preset, sketch, typed};
use crate::{Blueprint, Project};

fn region_of(blueprint: &mut Blueprint) -> &mut Region {
    let Layout::Region(region) = &mut blueprint.preset_mut().map else {
        panic!("no region")
    };
    region
}

/// The preset as it is after saving and opening it.
fn reopened(mut blueprint: Blueprint) -> Blueprint {
    let text = write_asset(&Asset::Preset(blueprint.preset.clone())).unwrap();
    let Asset::Preset(read) = read_asset(&text, None).unwrap() else {
        panic!("no preset")
    };
    assert!(read == blueprint.preset);
    blueprint.preset = read;
    blueprint
}

fn keeping(blueprint: &Blueprint, level: &Level, cells: &BitGrid) -> Blueprint {
    let mut steered = blueprint.clone();
    let region = region_of(&mut steered);
    let layer = keep(&kept_layer(region), cells, level, blueprint).unwrap();
    store_layer(region, &layer, &Layer::default());
    region.constraints.clear();
    reopened(steered)
}

/// The tiles and the things on some cells, with each place counted from a corner.
fn contents(level: &Level, cells: impl Iterator<Item = Pos>, corner: Pos) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for cell in cells {
        found.insert(format!("{} {:?}", cell - corner, level.tile_name(cell)));
        for object in level.objects.iter().filter(|object| object.at() == cell) {
            let squad = object
                .squad
                .as_ref()
                .map(|squad| (squad.count, squad.elite, squad.formation));
            found.insert(format!("{} {} {squad:?}", cell - corner, object.name));
        }
    }
    found
}

#[test]
fn what_is_kept_of_any_starter_region_is_the_same_on_every_seed_and_can_be_walked_to() {
    let library = library();
    let regions = library
        .all::<Preset>()
        .filter(|(_, preset)| preset.map.region().is_some());
    for (name, _) in regions {
        let (mut blueprint, mut rng) = (preset(name, ""), Rng::new(1, name));
        // A plane sets its own landmarks down afterwards, wherever there is room.
        blueprint.preset_mut().plane = None;
        let region = region_of(&mut blueprint);
        region.passes.push(Step {
            pass: Pass::Ends(Ends::default()),
            muted: false,
        });
        let liked = blueprint.generate(1).unwrap();
        let area = Rect::at(
            Pos::new(rng.between(0, 24), rng.between(0, 14)),
            Size::new(16, 12),
        );
        let inside = BitGrid::of(liked.size(), area.cells());
        for cells in [!&inside, inside] {
            let steered = keeping(&blueprint, &liked, &cells);
            let mut maps = BTreeSet::new();
            for seed in 2..6 {
                let level = steered
                    .generate(seed)
                    .unwrap_or_else(|error| panic!("{error}"));
                let all_of = |level| contents(level, cells.iter(), Pos::default());
                assert_eq!(
                    &all_of(&level) ^ &all_of(&liked),
                    BTreeSet::new(),
                    "{name}, seed {seed}"
                );
                let was_reached =
                    &(&cells & &liked.party_floor()) - &blueprint.cut_off_cells(&liked).unwrap();
                assert!((&was_reached & &steered.cut_off_cells(&level).unwrap()).is_empty());
                assert!(!level.exits.is_empty());
                maps.insert(Vec::from_iter(level.rows()));
            }
            assert!(maps.len() > 1, "{name}");
        }
    }
}

/// The longest straight line along the outside of an area that has floor on just one side.
fn longest_seam(floor: &BitGrid, area: Rect) -> usize {
    let along = |outwards: Direction| {
        let edge: Vec<Pos> = area
            .rim()
            .filter(|cell| !area.contains(cell.step(outwards)))
            .collect();
        let sides: Vec<_> = edge
            .iter()
            .map(|&cell| (floor.get(cell), floor.get(cell.step(outwards))))
            .collect();
        let seams = sides
            .chunk_by(|one, next| one == next)
            .filter(|run| run[0].0 != run[0].1);
        seams.map(<[_]>::len).max().unwrap_or(0)
    };
    Direction::SIDES.map(along).into_iter().max().unwrap()
}

fn region_with(fields: &str) -> Blueprint {
    let mut library = library();
    library.insert("cell", sketch("Stamp", "##### #...# #####", "").into());
    library.insert(
        "gaol",
        sketch(
            "Stamp",
            "#d### #.k.# #####",
            r#"'d': (lock: (key: "tin")), 'k': (place: [(what: Key("tin"))])"#,
        )
        .into(),
    );
    library.insert("yard", sketch("Stamp", "... .@. ...", "").into());
    library.insert(
        "it",
        typed(
            "Preset",
            &format!("map: Region(width: 60, height: 40, {fields})"),
        ),
    );
    Blueprint::of(&library, &Id::new(Kind::Preset, "it")).unwrap()
}

#[test]
fn a_rectangle_that_is_kept_shows_no_straighter_an_edge_than_the_map_has_anyway() {
    let area = Rect::at(Pos::new(18, 10), Size::new(22, 18));
    for shape in ["Caves(walls: 0.47)", "Noise(floor: 0.55)"] {
        let blueprint = region_with(&format!("passes: [(pass: {shape})]"));
        let liked = blueprint.generate(0).unwrap();
        let steered = keeping(&blueprint, &liked, &BitGrid::of(liked.size(), area.cells()));
        let floor_of =
            |blueprint: &Blueprint, seed| blueprint.generate(seed).unwrap().party_floor();
        let (mut natural, mut kept, mut pasted) = (0, 0, 0);
        for seed in 1..30 {
            let mut floor = floor_of(&blueprint, seed);
            natural += longest_seam(&floor, area);
            kept += longest_seam(&floor_of(&steered, seed), area);
            area.cells()
                .for_each(|cell| floor.set(cell, liked.is_walkable(cell)));
            pasted += longest_seam(&floor, area);
        }
        assert!(
            kept <= natural && 2 * kept < pasted,
            "{shape}: {kept}, {natural}, {pasted}"
        );
    }
}

#[test]
fn what_is_kept_and_cannot_work_is_named_by_its_cell() {
    for (piece, cause) in [
        (
            r#"prefab: "cell", at: [10, 5]"#,
            "no way leads to the floor at (11, 6) (3 cells in all)",
        ),
        (
            r#"prefab: "gaol", at: [10, 5]"#,
            "no way leads to the floor at (11, 5)",
        ),
        (
            r#"prefab: "cell", at: [57, 5]"#,
            "the cell at (60, 5) lies outside the 60×40 map",
        ),
        (
            r#"prefab: "cell", at: [-1, 5]"#,
            "the cell at (-1, 5) lies outside",
        ),
        (
            r#"prefab: "yard", at: [0, 5]"#,
            "the cell at (0, 5) would open the border",
        ),
        (r#"prefab: "yards", at: [3, 5]"#, "the nearest is \"yard\""),
        ("at: [3, 5]", "kept no. 1: it names no prefab"),
        (
            r#"at: [3, 5], cells: (version: 1, role: Stamp, terrain: [".¤"])"#,
            "'¤'",
        ),
    ] {
        let blueprint = region_with(&format!(
            "kept: [({piece})], passes: [(pass: Caves()), (pass: Ends())]"
        ));
        let error = blueprint.generate(0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn no_pass_changes_kept_cells_or_puts_anything_on_them_and_later_pieces_lie_on_top() {
    let passes = "Caves(),Maze(blend: Replace),Noise(blend: Build),Rooms(),Smooth(),Widen(),Symmetry(),Lakes(),Rivers(count: 9),Trim(),Loops(),\
        Vegetation(cover: 1.0),Doors(),Stamps(),Connect(pockets: Cull),TidyDoors(),Ends(),Treasure(density: 100.0),Squads(density: 100.0)";
    let passes: Vec<String> = passes
        .split(',')
        .map(|pass| format!("(pass: {pass})"))
        .collect();
    let own = r##"(at: [1, 0], cells: (version: 1, role: Stamp, terrain: ["TTTTTT", "++  ..", ".....+"]))"##;
    let blueprint = region_with(&format!(
        r#"kept: [(prefab: "yard", at: [5, 2]), {own}], passes: [{}]"#,
        passes.join(",")
    ));
    for seed in 0..10 {
        let level = blueprint.generate(seed).unwrap();
        let rows: Vec<String> = level.rows().collect();
        assert_eq!(
            [
                &rows[0][1..7],
                &rows[1][1..3],
                &rows[2][1..8],
                &rows[3][5..8]
            ],
            ["TTTTTT", "++", ".....+.", "..."]
        );
        assert_eq!(level.start(), Pos::new(6, 3));
        let is_kept = |at: Pos| (at.y == 2 && at.x < 8) || at.range(level.start()) <= 1;
        assert!(level.objects.len() * 8 > level.party_floor().count());
        assert!(!level.objects.iter().any(|object| is_kept(object.at())));
    }
}

#[test]
fn kept_cells_follow_a_new_glyph_and_a_new_name_and_are_saved_a_row_to_a_line() {
    let folder = tempfile::tempdir().unwrap();
    let mut workspace = Workspace::new(Project::create(&folder.path().join("game")).unwrap());
    let mut blueprint = preset("marsh", "");
    change(&mut blueprint, "squads.density=50");
    let liked = blueprint.generate(1).unwrap();
    let (id, all) = (Id::new(Kind::Preset, "marsh"), !&BitGrid::new(liked.size()));
    let steered = keeping(&blueprint, &liked, &all).preset;
    let text = write_asset(&Asset::Preset(steered.clone())).unwrap();
    assert!(
        liked
            .rows()
            .all(|row| text.contains(&format!("\n                    {row:?},\n"))),
        "{text}"
    );
    workspace.edit(&id, "Keep", Asset::Preset(steered), Gesture::default());
    workspace.save(&id).unwrap();

    let creature = liked
        .objects
        .iter()
        .find(|object| object.kind == ObjectKind::Creature)
        .unwrap();
    workspace
        .rename(&Rename::Glyph(Id::new(Kind::Tile, "water"), '≈'))
        .unwrap();
    workspace
        .rename(&Rename::Name(
            Id::new(Kind::Species, &creature.name),
            "newt".to_owned(),
        ))
        .unwrap();
    let level = Project::open(folder.path().join("game"))
        .unwrap()
        .blueprint("marsh")
        .unwrap()
        .generate(9)
        .unwrap();
    assert!(
        all.iter()
            .all(|cell| level.tile_name(cell) == liked.tile_name(cell))
    );
    assert!(
        level
            .objects
            .iter()
            .any(|object| object.at() == creature.at() && object.name == "newt")
    );
}

#[test]
fn each_room_of_the_stronghold_can_be_pinned_with_all_that_is_in_it() {
    let blueprint = preset("stronghold", "");
    let liked = blueprint.generate(1).unwrap();
    let inside = |level: &Level, name: &str| {
        let room = level.rooms().iter().find(|room| room.name == name)?;
        let prefab = blueprint
            .preset
            .map
            .dungeon()?
            .rooms
            .iter()
            .find(|room| room.name == name)?;
        let own = pin_of(prefab, &liked, &blueprint.library)?
            .cells?
            .terrain
            .mask(|glyph| glyph != Layer::BLANK);
        let within = &(&own - &(!&own).grown()) & &BitGrid::inner(own.size());
        Some((
            room.prefab.clone(),
            contents(
                level,
                within.iter().map(|cell| cell + room.bounds.min),
                room.bounds.min,
            ),
        ))
    };
    for index in 0..blueprint.preset.map.dungeon().unwrap().rooms.len() {
        let mut pinned = blueprint.clone();
        let Layout::Dungeon(dungeon) = &mut Arc::make_mut(&mut pinned.preset).map else {
            panic!("no dungeon")
        };
        let room = &mut dungeon.rooms[index];
        room.pin = pin_of(room, &liked, &blueprint.library);
        let (name, pinned) = (room.name.clone(), reopened(pinned));
        for seed in 2..5 {
            let level = pinned.generate(seed).unwrap();
            assert!(level.terrain != liked.terrain);
            if let (Some(now), Some(then)) = (inside(&level, &name), inside(&liked, &name)) {
                assert_eq!(
                    (now.0, &now.1 ^ &then.1),
                    (then.0, BTreeSet::new()),
                    "{name}, seed {seed}"
                );
            }
        }
    }
}
