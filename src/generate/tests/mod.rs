//! What holds for the maps of every seed.

mod painted;
mod sizes;
mod variation;

use std::collections::{BTreeMap, HashSet};
use std::thread;

use proptest::prelude::*;

use super::{Blueprint, level_to_prefab, stages};
use crate::content::field::{self, Choice as _};
use crate::content::passes::{Ends, FillPass, Pass, Step, TypedPass};
use crate::content::{Function, Id, Kind, Layout, Pool, Ref, Region, ShapeMetric};
use crate::grid::{Areas, Pos};
use crate::level::measure::{self, measure};
use crate::level::{Level, ObjectKind, Squad};
use crate::progress::Progress;
use crate::random::Rng;
use crate::testing::{cases, change, library, preset, sketch};

const REGIONS: [&str; 8] = [
    "grove",
    "cavern",
    "ruins",
    "marsh",
    "crypt",
    "mine",
    "labyrinth",
    "chasm",
];

/// A plain flood fill, which shares nothing with the generators.
fn reached(level: &Level) -> HashSet<Pos> {
    let blocked: HashSet<&Pos> = level
        .objects()
        .iter()
        .filter(|object| object.blocks())
        .flat_map(|object| object.cells())
        .collect();
    let mut seen = HashSet::from([level.start()]);
    let mut waiting = vec![level.start()];
    while let Some(cell) = waiting.pop() {
        for side in cell.sides() {
            if level.is_walkable(side) && !blocked.contains(&side) && seen.insert(side) {
                waiting.push(side);
            }
        }
    }
    seen
}

fn assert_sound(level: &Level) {
    let reached = reached(level);
    let which = format!("{} seed {}", level.preset, level.seed);
    assert_eq!(
        reached.len(),
        level.party_floor().count(),
        "{which} has a pocket"
    );
    assert!(
        level.size().rect().rim().all(|pos| !level.is_walkable(pos)),
        "{which} has an open border"
    );
    let placed = level
        .objects
        .iter()
        .filter(|object| !object.blocks())
        .map(|object| object.at());
    assert!(
        placed
            .chain(level.exits.clone())
            .all(|pos| reached.contains(&pos)),
        "{which} has something out of reach"
    );
}

#[test]
fn every_starter_region_is_connected_on_a_thousand_seeds() {
    thread::scope(|threads| {
        for name in REGIONS {
            threads.spawn(move || {
                let blueprint = preset(name, "");
                for seed in 0..1000 {
                    assert_sound(&blueprint.generate(seed).unwrap());
                }
            });
        }
    });
}

/// A starter region with no constraints, so that no try is thrown away.
fn first_tries(name: &str) -> Vec<Level> {
    let mut blueprint = preset(name, "");
    let Layout::Region(region) = &mut blueprint.preset_mut().map else {
        panic!("{name} is no region")
    };
    region.constraints.clear();
    (0..60)
        .map(|seed| blueprint.generate(seed).unwrap())
        .collect()
}

/// The share of a map's walkable cells that have nothing but walkable cells around them.
fn elbow_room(level: &Level) -> f64 {
    let walkable: Vec<Pos> = level
        .size()
        .cells()
        .filter(|&pos| level.is_walkable(pos))
        .collect();
    let is_clear = |pos: &&Pos| pos.around().iter().all(|&near| level.is_walkable(near));
    walkable.iter().filter(is_clear).count() as f64 / walkable.len() as f64
}

#[test]
fn the_passes_alone_make_every_grove_more_open_than_any_cavern() {
    let [groves, caverns] = ["grove", "cavern"].map(first_tries);
    let openness = |level: &Level| measure(level, ShapeMetric::Openness);
    for figure in [&elbow_room as &dyn Fn(&Level) -> f64, &openness] {
        let tightest_grove = groves.iter().map(figure).fold(f64::INFINITY, f64::min);
        let widest_cavern = caverns.iter().map(figure).fold(0.0, f64::max);
        assert!(
            tightest_grove > widest_cavern,
            "{tightest_grove} against {widest_cavern}"
        );
    }
    for level in groves.iter().chain(&caverns) {
        assert!(
            measure(level, ShapeMetric::Loops) >= 1.0,
            "{} seed {}",
            level.preset,
            level.seed
        );
    }
}

#[test]
fn the_grove_and_the_cavern_begin_under_mist_and_away_from_danger() {
    for level in ["grove", "cavern"].into_iter().flat_map(first_tries) {
        assert!((&level.party_floor() - &level.mist).is_empty());
        let steps = measure::from_start(&level);
        for object in &level.objects {
            let is_danger = matches!(object.kind, ObjectKind::Creature | ObjectKind::Trap);
            assert!(
                !is_danger || steps.get(object.at()).unwrap() > 3,
                "{object:?}"
            );
        }
    }
}

#[test]
fn treasure_lies_farther_from_the_main_path_than_traps_do() {
    let mut steps = BTreeMap::<ObjectKind, Vec<u32>>::new();
    for level in (0..30).map(|seed| preset("grove", "").generate(seed).unwrap()) {
        let seclusion = measure::seclusion(&level, &measure::main_path(&level));
        for object in &level.objects {
            if let Some(distance) = seclusion.get(object.at()) {
                steps.entry(object.kind).or_default().push(distance);
            }
        }
    }
    let mean = |kind| f64::from(steps[&kind].iter().sum::<u32>()) / steps[&kind].len() as f64;
    assert!(mean(ObjectKind::Treasure) > 1.4 * mean(ObjectKind::Trap));
}

#[test]
fn a_constraint_that_cannot_be_met_is_named_with_the_nearest_try() {
    let error = preset("grove", "constraints.1.least=0.99 tries=3")
        .generate(1)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("openness must be at least 0.99, but 3 of 3")
            && error.contains("nearest came to 0."),
        "{error}"
    );
    let error = preset("cavern", "")
        .set("widht", "9")
        .unwrap_err()
        .to_string();
    assert!(error.contains("the nearest is \"width\""), "{error}");
}

/// Caves, then one more pass of the given kind.
fn with_pass(kind: usize, size: i32) -> Blueprint {
    let mut pass = Pass::default();
    pass.choose(kind);
    if let Pass::Stamps(stamps) = &mut pass {
        // Some other Rooms have closets, which are meant to stay shut.
        stamps.tags = REGIONS.map(String::from).into();
    }
    if let Pass::Sample(sample) = &mut pass {
        sample.prefab = Ref::to("motif");
    }
    let passes = [Pass::default(), pass, Pass::Ends(Ends::default())]
        .map(|pass| Step { pass, muted: false })
        .into();
    let mut blueprint = preset("cavern", "");
    let motif = crate::edit::NewAsset::Sketch.make(&blueprint.library);
    blueprint.library.insert("motif", motif);
    blueprint.preset_mut().map = Layout::Region(Region {
        width: size,
        height: size,
        passes,
        ..Region::default()
    });
    blueprint
}

/// The only excuse for making no map is that the terrain has too little floor for the start and the exits.
#[track_caller]
fn assert_sound_or_out_of_floor(blueprint: &Blueprint, change: &str) {
    let error = match blueprint.generate(7) {
        Ok(level) => return assert_sound(&level),
        Err(error) => error.to_string(),
    };
    // No map is exactly as open as a sketch.
    if change.starts_with("sample.leeway=0 ") && error.contains("allow more leeway") {
        return;
    }
    assert!(
        error.contains("leave no floor") || error.contains("leave no room"),
        "{change}: {error}"
    );

    let Layout::Region(region) = &blueprint.preset.map else {
        unreachable!()
    };
    let mut terrain_stages = 0;
    let mut needed = 1;
    for stage in stages(&region.passes) {
        match stage.pass {
            TypedPass::Terrain(_) => terrain_stages += 1,
            TypedPass::Fill(FillPass::Ends(ends)) => needed += ends.exits as usize,
            TypedPass::Fill(_) => {}
        }
    }
    let terrain = blueprint
        .generate_stages(7, terrain_stages, &Progress::default())
        .unwrap();
    let floor = terrain.party_floor().count();
    assert!(
        floor < needed,
        "{change}: {error}, yet there are {floor} cells of floor"
    );
}

#[test]
fn every_pass_at_its_extremes_gives_a_sound_map_unless_it_leaves_no_floor() {
    for kind in 0..Pass::default().variants().len() {
        for size in [5, 31] {
            let plain = with_pass(kind, size);
            let leaves = field::leaves(plain.clone().preset_mut());
            let of_passes = leaves
                .iter()
                .filter(|leaf| leaf.key.contains('.') && !leaf.key.starts_with("crawl"));
            for leaf in of_passes {
                let Some(span) = leaf.field.span() else {
                    continue;
                };
                for value in [span.least, span.most] {
                    let mut blueprint = plain.clone();
                    blueprint.set(&leaf.key, &value.to_string()).unwrap();
                    assert_sound_or_out_of_floor(
                        &blueprint,
                        &format!("{}={value} at size {size}", leaf.key),
                    );
                }
            }
        }
    }
}

#[test]
fn two_thousand_garrisons_follow_their_weights_and_can_all_be_left() {
    let blueprint = preset("garrison", "");
    let mut drawn = BTreeMap::<String, f64>::new();
    let mut relays = 0.0_f64;
    let mut generators = 0.0_f64;
    for seed in 0..2000 {
        let level = blueprint.generate(seed).unwrap();
        let reached = reached(&level);
        assert!(
            level.exits.len() == 3 && level.exits.iter().all(|exit| reached.contains(exit)),
            "seed {seed}"
        );
        for quarter in level.quarters() {
            *drawn.entry(quarter.prefab.clone()).or_default() += 1.0;
        }
        let near = Areas::of(&level.hostile_floor())
            .holding([level.start()])
            .grown();
        for (object, machine) in level.machines(&blueprint.library) {
            if !object.cells.iter().any(|&at| near.get(at)) {
                continue;
            }
            match machine.function {
                Function::Relay => relays += 1.0 / 2000.0,
                Function::Generator => generators += 1.0 / 2000.0,
                Function::Scenery => {}
            }
        }
    }
    assert!(
        (3.5..=4.5).contains(&relays) && (0.75..=1.25).contains(&generators),
        "{relays} {generators}"
    );
    let pool = Pool::of(blueprint.preset.map.garrison().unwrap(), &blueprint.library);
    assert!(
        pool.members.len() >= 24
            && pool
                .members
                .iter()
                .all(|member| !member.prefab.notes.is_empty())
    );
    for member in &pool.members {
        let expected = pool.chance(member, blueprint.preset.map.garrison().unwrap()) * 8000.0;
        assert!(
            (drawn[&member.name] - expected).abs() < 4.0 * expected.sqrt(),
            "{}",
            member.name
        );
    }
}

#[test]
fn one_position_can_be_pinned_or_rolled_again_alone() {
    let quarters = |changes| {
        preset("garrison", changes)
            .generate(3)
            .unwrap()
            .quarters()
            .to_vec()
    };
    let plain = quarters("quota=off");
    let pinned = quarters("quota=off south_east.pin=ambush-loop");
    assert_eq!(
        (pinned[2].prefab.as_str(), &pinned[..2]),
        ("ambush-loop", &plain[..2])
    );
    let (plain, rolled) = (quarters(""), quarters("north_west.roll=1"));
    assert!(rolled[0] != plain[0] && rolled[1..] == plain[1..]);
}

#[test]
fn caches_and_patrols_are_rolled_afresh_on_one_layout() {
    let pins = ["north_west", "north_east", "south_east", "south_west"]
        .map(|at| format!("{at}.pin=ambush-loop"));
    let [a, b] = [1, 2].map(|seed| preset("garrison", &pins.join(" ")).generate(seed).unwrap());
    assert!(a.terrain == b.terrain && a.objects != b.objects);
    let patrols = a
        .objects
        .iter()
        .filter_map(|object| object.squad.as_ref())
        .filter(|squad| !squad.route.is_empty());
    assert_eq!(patrols.count(), 2);
    // Cell k of a right edge meets cell k of the next quarter's bottom edge.
    assert!((0..25).all(|k| a.terrain[Pos::new(25, k)] == a.terrain[Pos::new(k, 24)]));
}

#[test]
fn touching_letters_share_a_roll_and_one_of_a_group_appears() {
    let refs = r#"'a': (place: [(what: Creature("rat")), (what: Creature("wolf"))]),
        'g': (place: [(what: Feature("coins"))], group: "loot"), 'c': (place: [(what: Feature("bones"))], chance: 0.25)"#;
    let mut library = library();
    library.insert(
        "p",
        sketch("Level", "########## #@aa.g.gc# ##########", refs).into(),
    );
    let blueprint = Blueprint::of(&library, &Id::new(Kind::Prefab, "p")).unwrap();
    let mut seen = BTreeMap::<String, i32>::new();
    for level in (0..400).map(|seed| blueprint.generate(seed).unwrap()) {
        assert_eq!(level.objects[0].name, level.objects[1].name);
        for object in &level.objects {
            *seen.entry(object.name.clone()).or_default() += 1;
        }
    }
    assert!(
        seen["coins"] == 400
            && (70..130).contains(&seen["bones"])
            && (340..460).contains(&seen["rat"]),
        "{seen:?}"
    );
}

#[test]
fn a_ninth_of_an_arena_is_pillars_and_none_is_in_a_clearance() {
    let mut pillars = 0;
    for level in (0..300).map(|seed| preset("horde", "").generate(seed).unwrap()) {
        assert_sound(&level);
        assert!(level.spawn_queue().len() == 36 && level.start() == Pos::new(9, 6));
        pillars += 17 * 11 - level.party_floor().count();
    }
    assert!(
        (pillars as f64 / (300.0 * 150.0) - 1.0 / 9.0).abs() < 0.006,
        "{pillars}"
    );
}

/// The name and squad of what stands on each cell.
fn objects_by_cell(level: &Level) -> BTreeMap<Pos, (String, Option<Squad>)> {
    let mut objects = BTreeMap::new();
    for object in &level.objects {
        for &cell in &object.cells {
            objects.insert(cell, (object.name.clone(), object.squad.clone()));
        }
    }
    objects
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn a_seed_repeats_exactly_at_any_size(region in 0..8usize, seed: u64, width in 30..140, height in 30..70) {
        let mut blueprint = preset(REGIONS[region], &format!("width={width} height={height}"));
        if let Layout::Region(region) = &mut blueprint.preset_mut().map {
            region.constraints.clear();
        }
        let level = blueprint.generate(seed).unwrap();
        assert_sound(&level);
        prop_assert!(level == blueprint.generate(seed).unwrap());
    }

    #[test]
    fn what_fills_a_map_moves_no_wall(region in 0..8usize, seed: u64) {
        let mut blueprint = preset(REGIONS[region], "");
        let mut rng = Rng::new(seed, "changes");
        let before = blueprint.generate(seed).unwrap();
        for pass in ["squads", "traps", "events", "treasure"] {
            change(&mut blueprint, &format!("{pass}.density={}", rng.between(10, 30)));
        }
        // Not every region has mist.
        _ = blueprint.set("mist.cover", "0.3");
        let after = blueprint.generate(seed).unwrap();
        prop_assert!(before.terrain == after.terrain && before.objects != after.objects);
    }

    #[test]
    fn a_map_opened_as_a_level_keeps_its_objects(name in prop::sample::select(vec!["grove", "crypt", "garrison"]), seed: u64) {
        let mut blueprint = preset(name, "");
        let level = blueprint.generate(seed).unwrap();
        let prefab = level_to_prefab(&level, &blueprint.library);
        blueprint.library.insert("p", prefab.into());
        let painted = Blueprint::of(&blueprint.library, &Id::new(Kind::Prefab, "p")).unwrap();
        let again = painted.generate(0).unwrap();
        prop_assert_eq!(objects_by_cell(&level), objects_by_cell(&again));
        prop_assert!(level.terrain == again.terrain && level.start() == again.start());
    }
}
