//! What holds for the worlds, planes and encounters of every seed.

use std::collections::{BTreeSet, HashSet};
use std::mem::discriminant;

use crate::content::field::Choice as _;
use crate::content::{Asset, CreatureType, Denizens, Ref, Species, WayOut};
use crate::draw::Diagram;
use crate::generate::Encounter;
use crate::grid::{Areas, BitGrid, shapes};
use crate::progress::Progress;
use crate::random::Rng;
use crate::testing::{library, preset, world};
use crate::world_map::{Graph, Keys, LinkKind, PlaceId, PlaceKind};
use crate::{Blueprint, Level, ObjectKind};

const PLANES: [&str; 7] = ["air", "earth", "fire", "water", "good", "evil", "magic"];

/// A plain search over (place, keys in hand), which shares nothing with the proof.
fn can_be_won(graph: &Graph) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![(0, BTreeSet::new())];
    while let Some((place, mut keys)) = waiting.pop() {
        keys.extend(graph.places[place].keys.iter().map(|key| key.name.as_str()));
        let links = graph
            .links
            .iter()
            .filter(|link| link.from.0 == place && link.kind != LinkKind::Tower);
        for link in links.filter(|link| link.needs.iter().all(|key| keys.contains(key.as_str()))) {
            let Some(to) = link.to else { return true };
            if seen.insert((to.0, keys.clone())) {
                waiting.push((to.0, keys.clone()));
            }
        }
    }
    false
}

#[test]
fn the_starters_worlds_can_be_finished_on_a_thousand_seeds() {
    for name in ["expedition", "planeswalk"] {
        let blueprint = preset(name, "");
        for graph in (0..1000).map(|seed| blueprint.graph(seed).unwrap()) {
            assert!(can_be_won(&graph) && graph.flaws().is_empty(), "{graph}");
            assert!(
                graph
                    .ids()
                    .any(|id| graph.is_goal(id) && graph[id].level == 20)
            );
        }
    }
}

#[test]
fn every_way_and_key_can_be_walked_to_without_leaving_the_map() {
    for name in ["expedition", "planeswalk"] {
        let blueprint = preset(name, "");
        for seed in 0..8 {
            let world_map = blueprint.world_map(seed, &Progress::default()).unwrap();
            let graph = &world_map.graph;
            for (place, map) in graph.ids().zip(&world_map.maps) {
                let ways: Vec<_> = graph
                    .links_from(place)
                    .flat_map(|(_, link)| link.cells.clone())
                    .collect();
                let floor = &map.party_floor() - &BitGrid::of(map.size(), ways.clone());
                let near = Areas::of(&floor).holding([map.start()]).grown();
                let holders: Vec<_> = map
                    .objects
                    .iter()
                    .flat_map(|object| object.keys.iter().map(|_| object.at()))
                    .collect();
                assert_eq!(holders.len(), graph[place].keys.len());
                assert!(
                    graph
                        .links_from(place)
                        .all(|(_, link)| link.cells.is_empty() == (link.kind == LinkKind::Item))
                );
                assert!(
                    ways.iter().chain(&holders).all(|&cell| near.get(cell)),
                    "{name} {seed} {place:?}"
                );
            }
        }
    }
}

/// The flaws of a world of four places, each with the index of the listed link at fault.
fn flaws_of(keys_of_c: &str, links: &str) -> Vec<(Option<usize>, String)> {
    let places = format!(
        r#"(name: "a", preset: "field"), (name: "b", preset: "realm"), (name: "c", preset: "field", keys: [{keys_of_c}]), (name: "d", preset: "field")"#
    );
    let links = links.replace('\'', "\"");
    let fields = format!("places: [{places}], links: [{links}]");
    let graph = world(&fields, "").graph(1).unwrap();
    graph
        .flaws()
        .into_iter()
        .map(|flaw| (flaw.link.and_then(|link| graph[link].listed), flaw.message))
        .collect()
}

#[test]
fn a_broken_world_is_reported_at_the_link_at_fault() {
    let key = r#"(name: "k")"#;
    let cases = [
        (
            key,
            "(from: 'a', to: 'b'), (from: 'b', to: 'c', keys: ['k']), (from: 'c', to: 'd')",
            Some(1),
            "behind its own lock",
        ),
        (
            "",
            "(from: 'a', to: 'b'), (from: 'a', to: 'c'), (from: 'a', to: 'd', keys: ['k'])",
            Some(2),
            "lies nowhere",
        ),
        (
            "",
            "(from: 'a', to: 'c'), (from: 'a', to: 'b', one_way: true), (from: 'c', to: 'd')",
            Some(1),
            "no way out",
        ),
        (
            key,
            "(from: 'a', to: 'b'), (from: 'a', to: 'c', one_way: true), (from: 'a', to: 'd', keys: ['k'])",
            Some(2),
            "cannot be brought",
        ),
        (
            "",
            "(from: 'a', to: 'b'), (from: 'b', to: 'd')",
            None,
            "to \"c\"",
        ),
    ];
    for (keys, links, link, words) in cases {
        let flaws = flaws_of(keys, links);
        assert!(
            flaws.len() == 1 && flaws[0].0 == link && flaws[0].1.contains(words),
            "{links}: {flaws:?}"
        );
    }
    assert_eq!(
        flaws_of(
            key,
            "(from: 'a', to: 'b'), (from: 'b', to: 'c'), (from: 'a', to: 'd', keys: ['k'])"
        ),
        []
    );
}

/// A world of some fields with random links, locks and keys.
fn tangle(seed: u64, count: usize, links: usize) -> Blueprint {
    let mut rng = Rng::new(seed, "tangle");
    let places: Vec<_> = (0..count)
        .map(|n| {
            format!(
                r#"(name: "{n}", preset: "field", keys: [(name: "{}")])"#,
                rng.below(6)
            )
        })
        .collect();
    let link = |n: usize| {
        let to = n % (count - 1) + 1;
        let from = if n < count - 1 {
            rng.below(to)
        } else {
            (to + 1 + rng.below(count - 1)) % count
        };
        let lock = if rng.chance(0.3) {
            format!("\"{}\"", rng.below(6))
        } else {
            String::new()
        };
        format!(
            r#"(from: "{from}", to: "{to}", keys: [{lock}], one_way: {})"#,
            rng.chance(0.25)
        )
    };
    let links: Vec<String> = (0..links).map(link).collect();
    let fields = format!(
        "places: [{}], links: [{}]",
        places.join(","),
        links.join(",")
    );
    world(&fields, "")
}

#[test]
fn the_proof_agrees_with_a_plain_search_on_tangled_worlds() {
    let mut winnable = 0;
    let mut unwinnable = 0;
    for graph in (0..200).map(|seed| tangle(seed, 6, 7).graph(0).unwrap()) {
        let is_winnable = can_be_won(&graph);
        assert_eq!(
            graph.can_finish(PlaceId::START, &Keys::new()),
            is_winnable,
            "{graph}"
        );
        assert!(is_winnable || !graph.flaws().is_empty(), "{graph}");
        if is_winnable {
            winnable += 1;
        } else {
            unwinnable += 1;
        }
    }
    assert!(winnable > 20 && unwinnable > 20, "{winnable} {unwinnable}");
}

#[test]
fn forty_places_are_laid_out_with_no_card_under_another_or_under_an_arrow() {
    for seed in 0..6 {
        let diagram = Diagram::of(&tangle(seed, 40, 48).graph(0).unwrap());
        let cards = &diagram.cards;
        assert!((0..40).all(|a| (0..a).all(|b| cards[a].clipped(cards[b]).size().area() == 0)));
        let mut dots = diagram
            .arrows
            .iter()
            .flat_map(|arrow| arrow.points.windows(2))
            .flat_map(|leg| shapes::line(leg[0], leg[1]));
        assert!(
            dots.all(
                |dot| diagram.size.contains(dot) && cards.iter().all(|card| !card.contains(dot))
            )
        );
    }
}

/// Every creature on a plane is of the plane's type, or has its template.
fn assert_all_are_denizens(level: &Level, blueprint: &Blueprint) {
    let denizens = &blueprint.preset.plane.as_ref().unwrap().denizens;
    for object in &level.objects {
        let Some(squad) = &object.squad else {
            continue;
        };
        match denizens {
            Denizens::Type(kind) => {
                let species = blueprint.library.find::<Species>(&object.name).unwrap();
                assert!(squad.template.is_none() && species.tags.contains(&kind.tag));
            }
            Denizens::Template(template) => assert_eq!(squad.template.as_ref(), Some(template)),
        }
    }
}

#[test]
fn a_plane_has_a_shop_an_inn_four_or_five_sites_of_level_16_to_20_and_its_portals() {
    let mut sites = BTreeSet::new();
    let mut levels = BTreeSet::new();
    for (plane, seed) in PLANES
        .into_iter()
        .flat_map(|plane| (0..12).map(move |seed| (plane, seed)))
    {
        let blueprint = preset(&format!("plane-{plane}"), "");
        let level = blueprint.generate(seed).unwrap();
        let count = |kind| {
            level
                .objects
                .iter()
                .filter(|object| object.kind == kind)
                .count()
        };
        assert_eq!(
            [ObjectKind::Shop, ObjectKind::Inn, ObjectKind::Tower].map(count),
            [1; 3]
        );
        let portals = match plane {
            "air" => 3..=9,
            "earth" | "good" => 0..=0,
            _ => 1..=1,
        };
        assert!(portals.contains(&count(ObjectKind::Portal)), "{plane}");
        assert!(count(ObjectKind::Trove) + count(ObjectKind::Guardian) >= 4);
        sites.insert(
            count(ObjectKind::Trove) + count(ObjectKind::Guardian) + count(ObjectKind::Event),
        );
        levels.extend(
            level
                .objects
                .iter()
                .filter(|object| object.kind.is_site())
                .map(|site| site.level.unwrap()),
        );
        assert_all_are_denizens(&level, &blueprint);
    }
    assert_eq!(sites, BTreeSet::from([4, 5]));
    assert_eq!(levels, (16..=20).collect::<BTreeSet<i32>>());

    let air = preset("plane-air", "plane.onward=off");
    let mut rolls = [0_i32; 9];
    for seed in 0..800 {
        let portals = air.graph(seed).unwrap().links.last().unwrap().count;
        rolls[portals] += 1;
    }
    for (seen, sixteenths) in rolls.into_iter().zip([0_i32, 0, 1, 2, 3, 4, 3, 2, 1]) {
        assert!((seen - 50 * sixteenths).abs() <= 30, "{rolls:?}");
    }

    let wilderness = preset("plane-air", "plane=off").generate(1).unwrap();
    assert!(
        wilderness
            .objects
            .iter()
            .all(|object| !object.kind.is_landmark())
            && wilderness.exits.len() == 1
    );
}

#[test]
fn encounters_hit_their_level_within_the_groups_range_and_doubling_adds_two() {
    let library = library();
    let mut rng = Rng::new(1, "test");
    let types = ["fey", "construct", "animal", "outsider", "air", "water"]
        .map(|tag| Denizens::Type(CreatureType { tag: tag.into() }));
    let templates = ["celestial", "fiery", "undead"].map(|name| Denizens::Template(Ref::to(name)));
    for (denizens, target) in types
        .iter()
        .chain(&templates)
        .flat_map(|denizens| (1..30).map(move |target| (denizens, target)))
    {
        let mut encounter = Encounter::build(&library, denizens, target, 6, &mut rng).unwrap();
        // One of the weakest makes its own level, and two make two more, so the level between may be out of reach.
        let is_gap = target == encounter.range.start() + 1
            && denizens
                .species(&library)
                .unwrap()
                .iter()
                .all(|&(_, level)| level != target);
        let level = if is_gap {
            encounter.level()
        } else {
            target.clamp(*encounter.range.start(), *encounter.range.end())
        };
        assert!(
            encounter.level() == level && encounter.range.contains(&20),
            "{target}: {encounter:?}"
        );
        for group in &mut encounter.groups {
            group.count *= 2;
        }
        assert_eq!(encounter.level(), level + 2);
    }
}

#[test]
fn a_chain_of_planes_is_bounded_and_branches_rise_in_level() {
    let planes = |changes: &str| {
        let graph = world(
            r#"places: [(preset: "realm")]"#,
            &format!("realm.plane.onward=on realm.plane.onward.planes=realm {changes}"),
        )
        .graph(1);
        graph.unwrap().places.len()
    };
    assert_eq!(
        [
            planes(""),
            planes("standard.travel.longest_chain=5"),
            planes("realm.plane.onward.chance=0")
        ],
        [3, 5, 1]
    );
    let mut planeswalk = preset("planeswalk", "");
    let air = preset("plane-air", "plane.onward=off").preset;
    planeswalk.library.insert("plane-air", Asset::Preset(air));
    let graph = planeswalk.graph(3).unwrap();
    assert_eq!(graph.places[0].kind, PlaceKind::Plane);
    let portals = graph
        .links_from(PlaceId::START)
        .filter(|(_, link)| link.kind == LinkKind::Portal);
    assert_eq!(portals.count(), 2);
    let mut onward = graph
        .links
        .iter()
        .filter(|link| !link.back && link.kind == LinkKind::Portal);
    assert!(onward.all(|link| {
        link.to
            .is_none_or(|to| graph[to].level == graph[link.from].level + 3)
    }));
}

#[test]
fn the_starters_planes_each_have_their_own_gimmick_and_between_them_every_way_out() {
    let presets = PLANES.map(|plane| preset(&format!("plane-{plane}"), "").preset);
    let gimmicks = presets
        .iter()
        .map(|preset| discriminant(&preset.gimmicks[0]));
    assert_eq!(gimmicks.collect::<HashSet<_>>().len(), PLANES.len());
    let planes = || presets.iter().flat_map(|preset| &preset.plane);
    let ways: HashSet<_> = planes().map(|plane| discriminant(&plane.way_out)).collect();
    assert_eq!(ways.len(), WayOut::default().variants().len());
    assert!(planes().any(|plane| plane.onward.is_some()));
}
