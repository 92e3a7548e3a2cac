//! Dungeons, judged by the cells of their maps.

mod layout;
mod missions;
mod rooms;

use std::collections::{BTreeMap, BTreeSet};

use crate::Blueprint;
use crate::content::{Id, Kind, Library, Prefab};
use crate::grid::{Areas, BitGrid, Pos};
use crate::level::{Level, ObjectKind, PlacedRoom};
use crate::survey::{BotStyle, Playtest, Verdict};
use crate::testing::{library, sketch, typed};

const ROOMS: &str = r#"(name: "gate", tags: ["small"], start: true), (name: "hall", tags: ["large"]),
    (name: "shrine", tags: ["small"], key: "gold"), (name: "hoard", tags: ["small"], chance: 0.5),
    (name: "throne", tags: ["large"], exit: true)"#;
const LINKS: &str = r#"(from: "gate", to: "hall"), (from: "hall", to: "shrine"), (from: "shrine", to: "gate"),
    (from: "hall", to: "hoard"), (from: "hall", to: "throne", lock: "gold")"#;

/// `_` is blank.
fn room(tag: &str, picture: &str, refs: &str) -> Prefab {
    let mut prefab = sketch("Room", picture, refs);
    for (cell, glyph) in prefab.terrain.clone().marks() {
        prefab
            .terrain
            .set(cell, if glyph == '_' { ' ' } else { glyph });
    }
    Prefab {
        tags: vec![tag.to_owned()],
        ..prefab
    }
}

fn rooms() -> Library {
    let mut library = library();
    let wide = ["#########", &"#.......# ".repeat(6), "#########"].join(" ");
    for (name, tag, picture) in [
        ("cell", "small", "###### #....# #....# #....# ######"),
        (
            "elbow",
            "small",
            "#####__ #...#__ #...### #.....# #.....# #######",
        ),
        ("yard", "small", "..... ..... ..... ....."),
        ("hall", "large", &wide),
        (
            "cross",
            "large",
            "__##+##__ __#...#__ ###...### #.......# +.......+ #.......# ###...### __#...#__ __##+##__",
        ),
        ("closet", "closet", "##+## #...# #...# #####"),
    ] {
        library.insert(name, room(tag, picture, "").into());
    }
    library
}

fn dungeon_in(mut library: Library, fields: &str) -> Blueprint {
    library.insert("test", typed("Preset", &format!("map: Dungeon({fields})")));
    Blueprint::of(&library, &Id::new(Kind::Preset, "test")).unwrap()
}

fn dungeon(rooms_: &str, links: &str, more: &str) -> Blueprint {
    dungeon_in(
        rooms(),
        &format!("rooms: [{rooms_}], links: [{links}], {more}"),
    )
}

/// Small rooms with letters for names, and links such as `ab`. Either may have more fields after a colon.
fn lettered(rooms: &[&str], links: &[&str], more: &str) -> Blueprint {
    let parts = |text: &str| {
        text.split_once(':')
            .map_or((text.to_owned(), String::new()), |(name, rest)| {
                (name.to_owned(), rest.to_owned())
            })
    };
    let room = |(name, rest): (String, String)| {
        let tags = if rest.contains("tags") {
            ""
        } else {
            r#"tags: ["small"],"#
        };
        format!("(name: {name:?}, {tags} {rest}),")
    };
    let link = |(ends, rest): (String, String)| {
        format!("(from: {:?}, to: {:?}, {rest}),", &ends[..1], &ends[1..])
    };
    let rooms: String = rooms.iter().map(|text| room(parts(text))).collect();
    dungeon(
        &rooms,
        &links
            .iter()
            .map(|text| link(parts(text)))
            .collect::<String>(),
        more,
    )
}

fn named<'a>(level: &'a Level, name: &str) -> &'a PlacedRoom {
    level.rooms().iter().find(|room| room.name == name).unwrap()
}

fn cells_of(level: &Level, kind: ObjectKind) -> Vec<Pos> {
    level
        .objects
        .iter()
        .filter(|object| object.kind == kind)
        .map(|object| object.at())
        .collect()
}

/// With its passages walled up, a map has to fall into just its rooms, and each passage has to touch just its two.
#[track_caller]
fn assert_has_exactly_its_links(level: &Level) {
    let floor = level.where_tile(|tile| tile.lets_hostiles_pass());
    assert!(level.size().rect().rim().all(|cell| !floor.get(cell)));
    let passages = BitGrid::of(
        level.size(),
        level
            .passages()
            .iter()
            .flat_map(|passage| passage.cells.clone()),
    );
    assert_eq!(
        Areas::with_corners(&passages).count(),
        level.passages().len()
    );
    let areas = Areas::with_corners(&(&floor - &passages));
    let mut area_of = BTreeMap::new();
    for passage in level.passages() {
        let (cells, last) = (&passage.cells, passage.cells.len() - 1);
        assert!(cells.iter().all(|&cell| floor.get(cell)));
        assert!(
            cells
                .windows(2)
                .all(|step| step[0].distance_squared(step[1]) == 1)
        );
        let mut ends = BTreeSet::new();
        for (name, inside) in [
            (&passage.from, cells[0] * 2 - cells[1]),
            (&passage.to, cells[last] * 2 - cells[last - 1]),
        ] {
            let area = areas.at(inside).unwrap();
            assert!(named(level, name).bounds.contains(inside));
            assert_eq!(*area_of.entry(name).or_insert(area), area);
            ends.insert(area);
        }
        assert!(
            cells[1..last]
                .iter()
                .flat_map(|cell| cell.sides())
                .all(|side| areas.at(side).is_none())
        );
        assert_eq!(
            BTreeSet::from_iter(
                cells
                    .iter()
                    .flat_map(|cell| cell.sides())
                    .filter_map(|side| areas.at(side))
            ),
            ends
        );
    }
    assert_eq!(
        BTreeSet::from_iter(area_of.values()).len(),
        level.rooms().len()
    );
}

fn is_won_by_a_bot(blueprint: &Blueprint, seed: u64) -> bool {
    let playtest = Playtest {
        style: BotStyle::Careful,
        cap: 3000,
    };
    let options = crate::play::Options {
        peaceful: true,
        ..Default::default()
    };
    let game = blueprint
        .play_map(blueprint.generate(seed).unwrap().into(), options)
        .unwrap();
    playtest.play(game, |_, _| {}).verdict == Verdict::Won
}
