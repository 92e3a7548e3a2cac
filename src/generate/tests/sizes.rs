//! Regions at other sizes than their own.

use crate::Project;
use crate::content::passes::{Caves, Pass};
use crate::content::{Constraint, Layout, Region, ShapeMetric};
use crate::level::measure::measure;
use crate::testing::preset;

#[test]
fn every_region_and_plane_of_the_starter_generates_small_large_and_thin() {
    let starter = Project::starter();
    let mut regions = 0;
    for name in starter.presets() {
        let mut blueprint = starter.blueprint(name).unwrap();
        if blueprint.preset.map.region().is_none() {
            continue;
        }
        regions += 1;
        for (width, height, seeds) in [(40, 24, 2), (65, 40, 1), (300, 24, 1), (128, 128, 1)] {
            blueprint.resize(width, height).unwrap();
            for seed in 0..seeds {
                if let Err(error) = blueprint.generate(seed) {
                    panic!("{name} at {width}×{height}, seed {seed}: {error}");
                }
            }
        }
    }
    assert!(regions >= 18, "{regions}");
}

#[test]
fn a_count_scales_with_the_area_and_a_path_with_the_side() {
    let failure = |changes: &str| {
        let changes = format!("width=96 height=60 tries=1 {changes}");
        preset("grove", &changes)
            .generate(1)
            .unwrap_err()
            .to_string()
    };
    let loops = failure("constraints.2.least=500 constraints.2.cells=1440");
    assert!(loops.contains("loops must be at least 2000,"), "{loops}");
    let path = failure("constraints.3.least=500 constraints.3.cells=1440");
    assert!(path.contains("length must be at least 1000,"), "{path}");
    let openness = failure("constraints.1.least=0.99 constraints.1.cells=1440");
    assert!(openness.contains("at least 0.99,"), "{openness}");
}

#[test]
fn a_constraint_for_small_maps_holds_up_to_its_size_and_no_further() {
    let impossible = |cells: i32| {
        let changes = format!("constraints.1.least=0.99 constraints.1.up_to={cells} tries=2");
        preset("grove", &changes).generate(1)
    };
    assert!(impossible(48 * 30).is_err());
    assert!(measure(&impossible(48 * 30 - 1).unwrap(), ShapeMetric::Openness) < 0.99);
}

#[test]
fn a_large_map_gives_up_on_a_hopeless_constraint_but_not_on_a_near_miss() {
    let mut large = preset("grove", "width=450 height=450 tries=7");
    if let Layout::Region(region) = &mut large.preset_mut().map {
        region.passes = Region::of_passes([Pass::Caves(Caves::default())]).passes;
        region.constraints = vec![Constraint::default()];
    }
    let failure = |least: f64| {
        let mut strict = large.clone();
        strict
            .set("constraints.1.least", &least.to_string())
            .unwrap();
        strict.generate(1).unwrap_err().to_string()
    };
    let hopeless = failure(0.99);
    assert!(
        hopeless.contains("5 of 5 tries") && hopeless.contains("too far for more tries"),
        "{hopeless}"
    );
    let near = failure(measure(&large.generate(1).unwrap(), ShapeMetric::Openness) + 0.025);
    assert!(near.contains("7 of 7 tries"), "{near}");
}
