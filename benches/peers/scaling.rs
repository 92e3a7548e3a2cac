//! How time and memory grow with the size of a map, and with the threads and seeds of a survey.

use undercroft::Project;

use crate::measure::{UNDERCROFT, fastest_run, run};
use crate::table::{MB, MS, print_row};

/// Ten times the cells should cost at most fifteen times as much.
pub fn compare_sizes() {
    let folder = tempfile::tempdir().unwrap();
    let starter = Project::starter();
    let can_grow = |name: &&str| starter.blueprint(name).unwrap().resize(512, 512).is_ok();
    for name in starter.presets().filter(can_grow) {
        let generate = |side: u32| {
            let arguments = format!("generate {name} --size {side}x{side} -o map.txt");
            fastest_run(folder.path(), UNDERCROFT, &arguments)
        };
        let (Some(small), Some(large)) = (generate(512), generate(1619)) else {
            continue;
        };
        let work = format!("{name} 1619², time / 15 × that of 512²");
        print_row(&work, large.seconds, 15.0 * small.seconds, MS, 1.0);
        print_row(
            "  its memory",
            large.megabytes,
            15.0 * small.megabytes,
            MB,
            1.0,
        );
    }
}

pub fn compare_surveys() {
    let folder = tempfile::tempdir().unwrap();
    let with_threads = |jobs: u32| {
        let arguments = format!("survey grove --seeds 0..600 --bot careful --csv --jobs {jobs}");
        fastest_run(folder.path(), UNDERCROFT, &arguments)
    };
    if let (Some(two), Some(one)) = (with_threads(2), with_threads(1)) {
        let work = "Survey on two threads / on one";
        print_row(work, two.seconds, one.seconds, MS, 1.7);
    }
    let with_seeds = |seeds: u32| {
        let arguments = format!("survey horde --seeds 0..{seeds} --csv");
        run(folder.path(), UNDERCROFT, &arguments)
    };
    if let (Some(many), Some(few)) = (with_seeds(200_000), with_seeds(2_000)) {
        let work = "CSV memory, 200,000 seeds / 2,000";
        print_row(work, many.megabytes, few.megabytes, MB, 0.9);
    }
}
