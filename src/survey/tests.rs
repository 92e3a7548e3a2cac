//! The metrics, the bots, the reports and tuning, on small painted maps and on the starter's presets.

use super::*;
use crate::content::{Asset, ContentMetric, Id, Kind, Metric, Prefab, Ref, ShapeMetric};
use crate::grid::Pos;
use crate::play::Outcome;
use crate::testing::{change, library, preset, sketch, typed, world};

const STYLES: [BotStyle; 3] = [BotStyle::Careful, BotStyle::Rusher, BotStyle::Explorer];

/// A map that is drawn by hand, and played by a preset's rules.
fn painted(rules: &str, picture: &str, refs: &str) -> Blueprint {
    let prefab = Prefab {
        preset: Some(Ref::to(rules)),
        mist: rules == "grove",
        ..sketch("Level", picture, refs)
    };
    let mut library = library();
    library.insert("map", prefab.into());
    Blueprint::of(&library, &Id::new(Kind::Prefab, "map")).unwrap()
}

fn survey(blueprint: Blueprint, style: Option<BotStyle>) -> Survey {
    Survey {
        playtest: style.map(|style| Playtest::new(style, None, &blueprint.preset)),
        blueprint,
    }
}

fn report(blueprint: Blueprint, style: BotStyle, seeds: u64) -> Report {
    let rows = survey(blueprint, Some(style))
        .rows(0..seeds, &Progress::default())
        .unwrap();
    Report::of(&rows)
}

/// Every action of a bot's run, and then its verdict.
fn actions(blueprint: &Blueprint, style: BotStyle, seed: u64) -> Vec<String> {
    let mut run = Playtest { style, cap: 3000 }.replay(blueprint.play(seed).unwrap());
    run.seek(run.length());
    run.past()
        .iter()
        .map(|played| played.action.to_string())
        .chain([Verdict::of(run.game()).word().to_owned()])
        .collect()
}

#[test]
fn metrics_have_the_known_answers_on_a_small_map() {
    let picture = "
        ##############
        #@...#########
        #.##.#....#R.#
        #.##......c..#
        #..t.#..wr.#X#
        ##############";
    let refs = r#"'c': (place: [(what: Feature("chest"))]), 'r': (place: [(what: Feature("spring"))]),
        't': (place: [(what: Feature("snare"))]), 'w': (place: [(what: Creature("wolf"), squad: (least: 2, most: 2))])"#;
    let row = Row::of(&survey(painted("grove", picture, refs), None), 0);
    // 32 cells of 84 are floor. The exit and the cell beside the relay are dead ends. Two wolves have attack 3 and 5 hp each.
    let expected = [
        (
            Metric::Shape(ShapeMetric::Openness),
            row::rounded(32.0 / 84.0),
        ),
        (Metric::Shape(ShapeMetric::PathLength), 11.0),
        (Metric::Shape(ShapeMetric::Loops), 1.0),
        (Metric::Shape(ShapeMetric::DeadEnds), 2.0),
        (Metric::Shape(ShapeMetric::ChokePoints), 3.0),
        (Metric::Content(ContentMetric::Threat), 3.0),
        (Metric::Content(ContentMetric::Hostiles), 2.0),
        (Metric::Content(ContentMetric::Traps), 1.0),
        (Metric::Content(ContentMetric::Treasure), 1.0),
        (Metric::Content(ContentMetric::Rests), 1.0),
        (Metric::Content(ContentMetric::Relays), 1.0),
    ];
    assert_eq!(
        expected.map(|(metric, _)| (metric, row.get(metric).unwrap())),
        expected
    );
    let width = |picture| {
        Row::of(&survey(painted("grove", picture, ""), None), 0)
            .get(Metric::Shape(ShapeMetric::CorridorWidth))
    };
    assert_eq!(
        [width("##### #@.X# #####"), width("##### #@..# #..X# #####")],
        [Some(1.0), Some(2.0)]
    );
    assert_eq!(report::wilson(50, 100), (0.40383, 0.59617));
}

#[test]
fn a_bot_acts_the_same_until_it_can_see_a_difference() {
    let hall = |end: &str| {
        painted(
            "grove",
            &format!("{0} #@.........{end}# {0}", "#".repeat(15)),
            r#"'c': (place: [(what: Feature("chest"))])"#,
        )
    };
    let walks = |actions: &[String]| {
        let end = actions.iter().position(|action| action == "won")?;
        let walks = actions[..end]
            .iter()
            .filter(|action| action.starts_with("walk") || action.starts_with("run"));
        Some(walks.count())
    };
    for style in STYLES {
        let a = actions(&hall("..X"), style, 1);
        let b = actions(&hall("Xc."), style, 1);
        assert!(
            a[..7] == b[..7] && walks(&a) == Some(12) && walks(&b) == Some(10),
            "{a:?} {b:?}"
        );
    }
}

#[test]
fn bots_clear_mist_scout_rest_try_another_exit_and_find_hidden_doors() {
    let long = painted(
        "grove",
        &format!("{0} #@{1}X# {0}", "#".repeat(124), ".".repeat(120)),
        "",
    );
    let careful = actions(&long, BotStyle::Careful, 1);
    assert!(
        ["clear", "scout", "rest", "won"]
            .iter()
            .all(|&word| careful.contains(&word.to_owned()))
    );
    let mut locking = painted(
        "garrison",
        "######### #X..@..X# ####.#### ####X#### #########",
        "",
    );
    change(&mut locking, "garrison.lock_chance=1");
    let hidden = painted(
        "garrison",
        "########### #@.......## #.......?X# ###########",
        "",
    );
    for map in [&locking, &hidden] {
        for style in STYLES {
            assert_eq!(actions(map, style, 1).last().unwrap(), "won", "{style:?}");
        }
    }
}

#[test]
fn bots_fetch_keys_from_other_places_and_find_every_way_out_of_a_plane() {
    let places = r#"places: [(preset: "field"), (preset: "realm", keys: [(name: "k", found: Event)]), (preset: "garrison", keys: [(name: "g")]), (preset: "den")],
        links: [(from: "field", to: "realm", by: Portal), (from: "field", to: "garrison", by: Access), (from: "field", to: "den", keys: ["k", "g"])]"#;
    let ways = [
        "portals",
        "item",
        "set",
        "key realm.plane.way_out.found=shop",
        "dungeon realm.plane.way_out.name=field",
        "dungeon realm.plane.way_out.name=horde",
    ];
    for (way, style) in ways.into_iter().zip(STYLES.into_iter().cycle()) {
        let blueprint = world(
            places,
            &format!("hero.attack=99 hero.sight=9 realm.plane.way_out={way}"),
        );
        let played = Playtest { style, cap: 6000 }.play(blueprint.play(1).unwrap(), |_, _| {});
        assert_eq!(played.verdict, Verdict::Won, "{way} {style:?}");
    }
}

#[test]
fn a_bot_that_outlasts_two_waves_has_survived_two() {
    let fixed = "waves: (fixed: [(count: 1), (count: 1)])";
    for rules in [
        fixed,
        &format!("horde: (), {fixed}"),
        "horde: (last_wave: 2)",
    ] {
        let mut library = library();
        library.insert("two", typed("Preset", &format!("map: Arena(), {rules}")));
        let blueprint = Blueprint::of(&library, &Id::new(Kind::Preset, "two")).unwrap();
        let row = Row::of(&survey(blueprint, Some(BotStyle::Careful)), 0);
        let played = row.played.unwrap();
        assert_eq!((played.verdict, played.waves), (Verdict::Won, 2), "{rules}");
    }
}

#[test]
fn timeouts_are_counted_apart_from_losses_and_a_replay_is_the_same_run() {
    let mut horde = survey(preset("horde", ""), Some(BotStyle::Careful));
    let row = Row::of(&horde, 3);
    let mut run = horde
        .playtest
        .unwrap()
        .replay(horde.blueprint.play(3).unwrap());
    run.seek(run.length());
    let played = row.played.unwrap();
    assert_eq!(run.game().turn(), played.turns);
    assert_eq!(
        run.game().outcome() == Some(Outcome::Won),
        played.verdict == Verdict::Won
    );
    assert!(played.waves > 2);
    horde.playtest = Some(Playtest {
        style: BotStyle::Careful,
        cap: 3,
    });
    let runs = Report::of(&horde.rows(0..5, &Progress::default()).unwrap())
        .runs
        .unwrap();
    assert_eq!((runs.timeouts, runs.lost, runs.losses.len()), (5, 0, 0));
}

#[test]
fn a_planted_deadly_quarter_is_ranked_first_for_danger() {
    let mut garrison = preset("garrison", "");
    let mut deadly = Prefab::clone(garrison.library.find("plain-bend").unwrap());
    let posts: Vec<Pos> = deadly
        .terrain
        .marks()
        .filter(|&(pos, glyph)| glyph == '.' && pos.x + pos.y < 40)
        .map(|(pos, _)| pos)
        .step_by(5)
        .collect();
    for pos in posts {
        if deadly.script.at(pos) == ' ' {
            deadly.script.set(pos, 'Z');
        }
    }
    let guards = sketch(
        "Room",
        ".",
        r#"'Z': (place: [(what: Creature("sentry"), squad: (least: 3, most: 3))], state: Guarding)"#,
    );
    deadly.refs.insert('Z', guards.refs[&'Z'].clone());
    garrison.library.insert(
        "deadly",
        Asset::from(Prefab {
            weight: 100,
            ..deadly
        }),
    );
    let quarters = report(garrison, BotStyle::Careful, 80).quarters;
    assert!(
        quarters[0].name == "deadly" && quarters[0].deaths > 0.2 && quarters.len() > 20,
        "{quarters:?}"
    );
}

#[test]
fn heat_shows_where_bots_walked_were_hurt_and_died() {
    let map = painted(
        "garrison",
        "######## #@..o.X# ########",
        r#"'o': (place: [(what: Creature("granite-colossus"))], state: Guarding)"#,
    );
    let playtest = Playtest {
        style: BotStyle::Rusher,
        cap: 99,
    };
    let heat = Heat::of(&map, 1, playtest, 6, &Progress::default()).unwrap();
    let (at, deaths) = heat.died.iter().find(|&(_, deaths)| deaths > 0).unwrap();
    assert_eq!(heat.wins, 0);
    assert_eq!(heat.walked[Pos::new(2, 1)], 6);
    assert_eq!(deaths, 6);
    assert_eq!(heat.walked[Pos::new(6, 1)], 0);
    assert_eq!(heat.hurt[at], 6 * map.play(1).unwrap().hp() as u32);
}

#[test]
fn tuning_holds_on_fresh_seeds_and_an_unreachable_target_gives_the_nearest() {
    let tune = |target: &str, vary: &[&str]| {
        let vary = vary.iter().map(|&key| key.to_owned()).collect();
        Tuning {
            survey: survey(preset("cavern", "width=40 height=30"), None),
            targets: vec![target.parse().unwrap()],
            vary,
        }
        .search(&Progress::default())
        .unwrap()
    };
    let tuned = tune("openness=0.44..0.47", &[]);
    assert!(
        tuned.is_met() && !tuned.changes.is_empty(),
        "{:?}",
        tuned.findings()
    );
    let blueprint = Blueprint::new(&library(), "tuned", tuned.preset.into());
    let fresh = survey(blueprint, None)
        .rows(9000..9060, &Progress::default())
        .unwrap();
    assert!(
        (0.44..=0.47).contains(
            &Distribution::of(&fresh, Metric::Shape(ShapeMetric::Openness))
                .unwrap()
                .mean
        )
    );

    let tuned = tune("rests=200..300", &["rests.density"]);
    assert!(
        !tuned.is_met()
            && tuned.changes[0].new == "100"
            && tuned.findings()[0].contains("the nearest is"),
        "{:?}",
        tuned.changes
    );
}
