//! `survey`, `tune` and `play --bot`.

use crate::Sandbox;

#[test]
fn results_are_the_same_bytes_for_any_jobs_and_when_ranges_are_joined() {
    let sandbox = Sandbox::new();
    let csv = |seeds: &str, jobs| {
        sandbox.run(&format!(
            "survey garrison --bot careful --csv --seeds {seeds} --jobs {jobs}"
        ))
    };
    let whole = csv("0..12", 1);
    assert_eq!(
        whole,
        csv("0..5", 3) + csv("5..12", 2).split_once('\n').unwrap().1
    );
    assert!(whole.starts_with("seed,openness,path_length,"));
    assert!(whole.contains(",outcome,"));
    assert!(whole.contains(",won,"));
    let json = |jobs| sandbox.run(&format!("survey horde --json --seeds 0..300 --jobs {jobs}"));
    assert_eq!(json(1), json(4));
}

#[test]
fn a_requirement_names_the_first_seed_that_misses_it_and_formulas_stay_text() {
    let sandbox = Sandbox::with_project();
    sandbox.run("survey cavern --seeds 0..20 --require openness=0.2..0.4");
    sandbox.fails(
        "survey cavern --seeds 0..20 --require openness=0.5..",
        &["20 of 20 seeds", "seed 0"],
    );
    sandbox.fails(
        "survey horde --seeds 0..4 --bot rusher --turns 2 --require win_rate=50..100%",
        &["win_rate=0.5..1 is not met"],
    );
    sandbox.fails(
        "survey cavern --require opennes=0..1",
        &["the nearest is \"openness\""],
    );
    sandbox.fails("survey cavern --require turns=0..9", &["--bot"]);
    sandbox
        .command("survey cavern --seeds 5..5")
        .assert()
        .code(2);
    let report =
        sandbox.run("survey cavern --seeds 0..30 --set tries=1 --set constraints.1.most=0.29");
    assert!(report.contains("× openness must be"));
    sandbox.write(
        "prefabs/=1+1.ron",
        sandbox.read("prefabs/quarters/comb.ron"),
    );
    let csv = sandbox.run("survey garrison --seeds 0..1 --csv --set north_west.pin==1+1");
    assert!(csv.contains(",'=1+1 "));
}

#[test]
fn tune_writes_a_preset_only_when_its_targets_are_met() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("tune horde --target openness=0.5..0.55 -o dense.ron");
    assert!(report.contains("pillar_chance: "));
    let survey = sandbox.json("survey dense.ron --seeds 5000..5200 --json");
    let mean = survey["metrics"]["openness"]["mean"].as_f64().unwrap();
    assert!((0.5..=0.55).contains(&mean));
    sandbox.fails(
        "tune horde --target openness=0.9..1 --vary pillar_chance -o open.ron",
        &["the nearest is 0.757"],
    );
    assert!(!sandbox.path("open.ron").exists());
    let sweep = sandbox.run("survey horde --seeds 0..5 --sweep pillar_chance=0..0.4");
    assert_eq!(sweep.lines().count(), 10);
}

#[test]
fn a_bots_run_is_recorded_and_replays() {
    let sandbox = Sandbox::new();
    let played =
        sandbox.run("play planeswalk --seed 2 --bot careful --turns 150 --record run.json");
    assert!(played.contains("Timed out after 150"));
    let replayed = sandbox.run("replay run.json");
    assert!(replayed.contains("matches the recording"));
}
