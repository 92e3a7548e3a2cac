//! Rooms are fitted together along their links.

use std::collections::BTreeSet;

use super::{
    LINKS, ROOMS, assert_has_exactly_its_links, cells_of, dungeon, dungeon_in, is_won_by_a_bot,
    lettered, named, room, rooms,
};
use crate::bench::lattice_dungeon;
use crate::content::Prefab;
use crate::level::ObjectKind;

#[test]
fn the_five_room_example_is_as_it_is_drawn_on_every_seed() {
    for corridors in [true, false] {
        let blueprint = dungeon(ROOMS, LINKS, &format!("corridors: {corridors}"));
        let mut hoards = 0;
        for seed in 0..60 {
            let level = blueprint.generate(seed).unwrap();
            assert_has_exactly_its_links(&level);
            assert_eq!(level.rooms().len(), level.passages().len());
            hoards += level.rooms().len() - 4;
            assert!(named(&level, "gate").bounds.contains(level.start()));
            assert!(named(&level, "throne").bounds.contains(level.exits[0]));
            assert!(
                named(&level, "shrine")
                    .bounds
                    .contains(cells_of(&level, ObjectKind::Key)[0])
            );
            assert_eq!(
                cells_of(&level, ObjectKind::Lock),
                [level.passages().last().unwrap().cells[0]]
            );
            assert_eq!(
                level
                    .passages()
                    .iter()
                    .any(|passage| passage.cells.len() > 2),
                corridors
            );
            let prefabs: BTreeSet<_> = level.rooms().iter().map(|room| &room.prefab).collect();
            assert_eq!(
                prefabs.len(),
                level.rooms().len(),
                "seed {seed} repeats a prefab"
            );
        }
        assert!((20..=40).contains(&hoards));
        assert!(blueprint.generate(3) == blueprint.generate(3));
        assert!(is_won_by_a_bot(&blueprint, 1));
    }
}

#[test]
fn lattices_with_cycles_are_laid_out_compactly() {
    for (rooms, links, seeds) in [(9, 11, 30), (17, 20, 15), (41, 44, 6), (200, 224, 1)] {
        for (seed, corridors) in (0..seeds).flat_map(|seed| [(seed, false), (seed, true)]) {
            let level = lattice_dungeon(rooms, links, corridors, seed)
                .generate(seed)
                .unwrap();
            assert_has_exactly_its_links(&level);
            assert_eq!(
                (level.rooms().len(), level.passages().len()),
                (rooms, links)
            );
            let built: usize = level
                .rooms()
                .iter()
                .map(|room| room.bounds.size().area())
                .sum();
            assert!(
                4 * built > level.size().area(),
                "{rooms} rooms, seed {seed}"
            );
        }
    }
}

#[test]
fn large_blocks_that_share_a_room_leave_each_other_space() {
    // These graphs have blocks of 87 and 21 rooms, and of 63 and 28.
    for seed in [426, 699] {
        let level = lattice_dungeon(200, 224, false, seed)
            .generate(seed)
            .unwrap();
        assert_has_exactly_its_links(&level);
    }
}

#[test]
fn a_graph_that_needs_a_long_way_round_gets_a_corridor_or_names_its_cycle() {
    let (rooms, links) = (
        ["a", "b", "c", "d"].map(|name| format!(r#"{name}: tags: ["large"]"#)),
        ["ab", "ac", "ad", "bc", "bd", "cd"],
    );
    let rooms = rooms.each_ref().map(String::as_str);
    for seed in 0..5 {
        assert_has_exactly_its_links(
            &lettered(&rooms, &links, "corridors: true")
                .generate(seed)
                .unwrap(),
        );
    }
    let error = lettered(&rooms, &links, "")
        .generate(0)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("the cycle") && error.contains("switch corridors on"),
        "{error}"
    );
}

#[test]
fn corridors_bend_to_join_doors_that_cannot_face_each_other() {
    let mut library = rooms();
    library.insert(
        "closet",
        Prefab {
            upright: true,
            ..room("closet", "##+## #...# #...# #####", "")
        }
        .into(),
    );
    library.insert(
        "gallery",
        room(
            "gallery",
            "########## #........# +........+ #........# ##########",
            "",
        )
        .into(),
    );
    let ring = |count: usize, tag: &str, links: usize| {
        let rooms: String = (0..count)
            .map(|room| format!(r#"(name: "{room}", tags: ["{tag}"]),"#))
            .collect();
        let links: String = (0..links)
            .map(|room| format!(r#"(from: "{room}", to: "{}"),"#, (room + 1) % count))
            .collect();
        dungeon_in(
            library.clone(),
            &format!("rooms: [{rooms}], links: [{links}], corridors: true"),
        )
    };
    for blueprint in [
        ring(2, "closet", 1),
        ring(4, "gallery", 4),
        ring(8, "gallery", 8),
    ] {
        (0..5).for_each(|seed| assert_has_exactly_its_links(&blueprint.generate(seed).unwrap()));
    }
}
