//! Generators, against mapgen's.

use mapgen::{
    AreaStartingPosition, CellularAutomata, CullUnreachable, DrunkardsWalk, MapBuilder,
    NoiseGenerator, XStart, YStart,
};

use crate::maps::{CAVE, region};
use crate::measure::time;
use crate::table::{MS, print_row};

const WALK: &str = "(pass: Drunkard(floor: 0.5, length: 400))";

pub fn compare() {
    compare_caves();
    compare_walks();
}

fn compare_caves() {
    for (width, height, target) in [(80, 50, 20.0), (256, 256, 40.0), (1024, 1024, 100.0)] {
        let blueprint = region(CAVE, width, height);
        let mut builder = MapBuilder::new(width, height);
        builder
            .with(NoiseGenerator::new(0.45))
            .with(CellularAutomata::new())
            .with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER))
            .with(CullUnreachable::new());
        let ours = time(|seed| blueprint.generate(seed).unwrap());
        let theirs = time(|_| builder.build());
        let work = format!("Cave {width}×{height} / mapgen");
        print_row(&work, ours, theirs, MS, target);
    }
}

fn compare_walks() {
    let blueprint = region(WALK, 256, 256);
    let mut builder = MapBuilder::new(256, 256);
    builder.with(DrunkardsWalk::open_halls());
    let theirs = time(|_| builder.build());
    let ours = time(|seed| blueprint.generate(seed).unwrap());
    print_row(
        "Drunkard's walk 256², joined / mapgen",
        ours,
        theirs,
        MS,
        5.0,
    );
}
