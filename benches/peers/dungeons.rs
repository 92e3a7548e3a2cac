//! Whole dungeons, against the figures that Edgar gave for graphs of the same size.

use std::time::Instant;

use undercroft::bench::lattice_dungeon;

use crate::table::{MS, print_row};

/// Each has a graph of its own.
const SEEDS: u64 = 1000;

pub fn compare() {
    // Rooms, links, and Edgar's median seconds without corridors and with them. It is not run here.
    for (rooms, links, edgar) in [
        (9, 11, [0.010, 0.010]),
        (17, 20, [0.143, 0.089]),
        (41, 44, [0.560, 0.136]),
    ] {
        for (corridors, theirs) in [false, true].into_iter().zip(edgar) {
            measure(rooms, links, corridors, theirs, 10.0);
        }
    }
    for corridors in [false, true] {
        measure(200, 224, corridors, 1.0, 1.0);
    }
}

fn measure(rooms: usize, links: usize, corridors: bool, against: f64, target: f64) {
    let (mut times, mut failures) = (Vec::new(), 0);
    for seed in 0..SEEDS {
        let blueprint = lattice_dungeon(rooms, links, corridors, seed);
        let start = Instant::now();
        failures += usize::from(blueprint.generate(seed).is_err());
        times.push(start.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    let manner = if corridors {
        "corridors"
    } else {
        "door to door"
    };
    print_row(
        &format!("{rooms} rooms, {links} links, {manner}"),
        times[times.len() / 2],
        against,
        MS,
        target,
    );
    let slow = 1e3 * times[times.len() * 99 / 100];
    println!("  {slow:.1} ms at the 99th centile, and {failures} of {SEEDS} failed");
}
