use std::collections::BTreeSet;

use crate::content::{Denizens, Species};
use crate::draw::Diagram;
use crate::generate::Encounter;
use crate::grid::{Areas, BitGrid, shapes};
use crate::random::Rng;
use crate::testing::{library, preset, world};
use crate::world_map::{Graph, LinkKind, PlaceKind};
use crate::{Blueprint, ObjectKind};

const PLANES: [&str; 7] = ["air", "earth", "fire", "water", "good", "evil", "magic"];

/// A plain search over (place, keys in hand), which shares nothing with the proof.
fn can_be_won(graph: &Graph) -> bool {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![(0, BTreeSet::new())]);
    while let Some((place, mut keys)) = waiting.pop() {
        keys.extend(graph.places[place].keys.iter().map(|key| key.name.as_str()));
        let links = graph
            .links
            .iter()
            .filter(|link| link.from.0 == place && link.by != LinkKind::Tower);
        for link in links.filter(|link| link.needs.iter().all(|key| keys.contains(key.as_str()))) {
            let Some(to) = link.to else { return true };
            waiting.extend(
                seen.insert((to.0, keys.clone()))
                    .then(|| (to.0, keys.clone())),
            );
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
    for (name, seed) in ["expedition", "planeswalk"]
        .into_iter()
        .flat_map(|name| (0..8).map(move |seed| (name, seed)))
    {
        let world_map = preset(name, "").world_map(seed, &<_>::default()).unwrap();
        for (place, map) in world_map.graph.ids().zip(&world_map.maps) {
            let ways: Vec<_> = world_map
                .graph
                .links_from(place)
                .flat_map(|(_, link)| link.cells.clone())
                .collect();
            let near = Areas::of(&(&map.party_floor() - &BitGrid::of(map.size(), ways.clone())))
                .holding([map.start])
                .grown();
            let holders: Vec<_> = map
                .objects
                .iter()
                .flat_map(|object| object.keys.iter().map(|_| object.at()))
                .collect();
            assert_eq!(holders.len(), world_map.graph[place].keys.len());
            assert!(
                world_map
                    .graph
                    .links_from(place)
                    .all(|(_, link)| !link.cells.is_empty())
            );
            assert!(
                ways.iter().chain(&holders).all(|&cell| near.get(cell)),
                "{name} {seed} {place:?}"
            );
        }
    }
}

#[test]
fn a_broken_world_is_reported_at_the_link_at_fault() {
    let blamed = |keys_of_c: &str, links: &str| {
        let places = format!(
            r#"(name: "a", preset: "field"), (name: "b", preset: "realm"), (name: "c", preset: "field", keys: [{keys_of_c}]), (name: "d", preset: "field")"#
        );
        let graph = world(
            &format!("places: [{places}], links: [{}]", links.replace('\'', "\"")),
            "",
        )
        .graph(1)
        .unwrap();
        graph
            .flaws()
            .into_iter()
            .map(|flaw| (flaw.link.and_then(|link| graph[link].listed), flaw.message))
            .collect::<Vec<_>>()
    };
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
        let flaws = blamed(keys, links);
        assert!(
            flaws.len() == 1 && flaws[0].0 == link && flaws[0].1.contains(words),
            "{links}: {flaws:?}"
        );
    }
    assert_eq!(
        blamed(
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
    world(
        &format!(
            "places: [{}], links: [{}]",
            places.join(","),
            (0..links).map(link).collect::<Vec<_>>().join(",")
        ),
        "",
    )
}

#[test]
fn the_proof_agrees_with_a_plain_search_on_tangled_worlds() {
    let mut verdicts = [0; 2];
    for graph in (0..200).map(|seed| tangle(seed, 6, 7).graph(0).unwrap()) {
        assert_eq!(
            graph.can_finish(crate::world_map::PlaceId::START, &<_>::default()),
            can_be_won(&graph),
            "{graph}"
        );
        assert!(can_be_won(&graph) || !graph.flaws().is_empty(), "{graph}");
        verdicts[usize::from(can_be_won(&graph))] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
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

#[test]
fn a_plane_has_a_shop_an_inn_four_or_five_sites_of_level_16_to_20_and_2d4_portals() {
    let (mut sites, mut levels) = (BTreeSet::new(), BTreeSet::new());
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
        assert!(
            (2..=8).contains(&count(ObjectKind::Portal))
                && count(ObjectKind::Trove) + count(ObjectKind::Guardian) >= 4
        );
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
        for (name, squad) in level
            .objects
            .iter()
            .filter_map(|object| Some((&object.name, object.squad.as_ref()?)))
        {
            match &blueprint.preset.plane.as_ref().unwrap().denizens {
                Denizens::Type(kind) => assert!(
                    squad.template.is_none()
                        && blueprint
                            .library
                            .find::<Species>(name)
                            .unwrap()
                            .tags
                            .contains(&kind.tag)
                ),
                Denizens::Template(template) => assert_eq!(squad.template.as_ref(), Some(template)),
            }
        }
    }
    assert_eq!(
        (sites, levels),
        (BTreeSet::from([4, 5]), (16..=20).collect())
    );
    let (air, mut rolls) = (preset("plane-air", ""), [0; 9]);
    (0..800).for_each(|seed| rolls[air.graph(seed).unwrap().links.last().unwrap().count] += 1);
    assert!(
        rolls
            .iter()
            .zip([0, 0, 1, 2, 3, 4, 3, 2, 1])
            .all(|(&seen, sixteenths): (&i32, i32)| (seen - 50 * sixteenths).abs() <= 30),
        "{rolls:?}"
    );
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
    let (library, mut rng) = (library(), Rng::new(1, "test"));
    let types = ["fey", "construct", "animal", "outsider", "air", "water"]
        .map(|tag| Denizens::Type(crate::content::CreatureType { tag: tag.into() }));
    let templates = ["celestial", "fiery", "undead"]
        .map(|name| Denizens::Template(crate::content::Ref::to(name)));
    for (denizens, target) in types
        .iter()
        .chain(&templates)
        .flat_map(|it| (1..30).map(move |target| (it, target)))
    {
        let mut encounter = Encounter::build(&library, denizens, target, 6, &mut rng).unwrap();
        // One of the weakest makes its own level, and two make two more, so the level between may be out of reach.
        let is_gap = target == encounter.range.start() + 1
            && denizens
                .species(&library)
                .unwrap()
                .iter()
                .all(|it| it.1 != target);
        let level = if is_gap {
            encounter.level()
        } else {
            target.clamp(*encounter.range.start(), *encounter.range.end())
        };
        assert!(
            encounter.level() == level && encounter.range.contains(&20),
            "{target}: {encounter:?}"
        );
        encounter
            .groups
            .iter_mut()
            .for_each(|group| group.count *= 2);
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
    let graph = preset("planeswalk", "").graph(3).unwrap();
    assert!(
        graph.places[0].kind == PlaceKind::Plane
            && graph
                .links_from(crate::world_map::PlaceId::START)
                .filter(|(_, it)| it.by == LinkKind::Portal)
                .count()
                == 2
    );
    let onward = graph
        .links
        .iter()
        .filter(|link| !link.back && link.by == LinkKind::Portal);
    assert!(onward.into_iter().all(|link| {
        link.to
            .is_none_or(|to| graph[to].level == graph[link.from].level + 3)
    }));
}
