//! How long a proof takes, against a frame.

use std::fs;

use undercroft::bench::{prefab_check, sound_prefab_check};

use crate::locks;
use crate::measure::time;
use crate::table::{MS, print_row};

const FRAME: f64 = 1.0 / 60.0;
const QUARTERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/prefabs/quarters");

/// The slowest of the starter's quarters, and two levels of locks, against a frame of a 60 Hz display.
pub fn compare() {
    let mut slowest: f64 = 0.0;
    for entry in fs::read_dir(QUARTERS).unwrap() {
        let path = entry.unwrap().path();
        let check = prefab_check(&path.file_stem().unwrap().to_string_lossy());
        slowest = slowest.max(time(|_| check()));
    }
    let work = "Check of the slowest quarter / a frame";
    print_row(work, slowest, FRAME, MS, 1.0);

    for (work, level) in [
        (
            "Proof of 64×64, a mission of 12 locks / a frame",
            locks::mission(),
        ),
        (
            "Proof of 64×64, 12 spent locks in any order / a frame",
            locks::cell_block(),
        ),
    ] {
        let check = sound_prefab_check(&level);
        print_row(work, time(|_| check()), FRAME, MS, 1.0);
    }
}
