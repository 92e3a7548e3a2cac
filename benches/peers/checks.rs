//! How long a proof takes, against a frame.

use std::fs;

use undercroft::bench::prefab_check;

use crate::measure::time;
use crate::table::{MS, print_row};

const QUARTERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/prefabs/quarters");

/// The slowest of the starter's quarters, against a frame of a 60 Hz display.
pub fn compare() {
    let mut slowest: f64 = 0.0;
    for entry in fs::read_dir(QUARTERS).unwrap() {
        let path = entry.unwrap().path();
        let check = prefab_check(&path.file_stem().unwrap().to_string_lossy());
        slowest = slowest.max(time(|_| check()));
    }
    let work = "Check of the slowest quarter / a frame";
    print_row(work, slowest, 1.0 / 60.0, MS, 1.0);
}
