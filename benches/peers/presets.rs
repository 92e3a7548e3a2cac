//! The starter's presets: how long a map of each takes, and the instructions of a whole command.

use std::path::Path;
use std::process::Command;

use undercroft::Project;

use crate::measure::{UNDERCROFT, mean_time, run};
use crate::table::{MILLIONS, MS, print_figure, print_row};

/// What each command took in the release of format version 1, under callgrind.
const FIRST_RELEASE: [(&str, f64); 2] = [("grove", 325e6), ("cavern", 277e6)];

pub fn compare() {
    let starter = Project::starter();
    for name in starter.presets() {
        let blueprint = starter.blueprint(name).unwrap();
        // The first map also parses what the preset needs.
        blueprint.generate(0).unwrap();
        let seconds = mean_time(50, |seed| blueprint.generate(seed).unwrap());
        print_figure(name, seconds, MS);
    }
    for (name, _) in FIRST_RELEASE {
        for (side, seeds) in [(256, 20), (1024, 5), (4096, 2)] {
            let mut blueprint = starter.blueprint(name).unwrap();
            blueprint.resize(side, side).unwrap();
            let seconds = mean_time(seeds, |seed| blueprint.generate(seed).unwrap());
            print_figure(&format!("{name} at {side}²"), seconds, MS);
        }
    }
    compare_instructions();
}

fn compare_instructions() {
    let (empty, copy) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    run(copy.path(), UNDERCROFT, "new .");
    for (name, before) in FIRST_RELEASE {
        for (folder, place) in [(&empty, "built in"), (&copy, "in a copy")] {
            let Some(now) = instructions(folder.path(), name) else {
                println!("Skipped: valgrind did not run.");
                return;
            };
            let work = format!("{name} 256², {place} / first release");
            print_row(&work, now, before, MILLIONS, 3.0);
        }
    }
}

fn instructions(folder: &Path, preset: &str) -> Option<f64> {
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", UNDERCROFT, "generate", preset])
        .args(["--size", "256x256", "--seed", "3"])
        .current_dir(folder)
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    let report = String::from_utf8_lossy(&output.stderr);
    let (_, count) = report.split_once("Collected :")?;
    count.split_whitespace().next()?.parse().ok()
}
