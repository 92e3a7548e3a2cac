//! The Sample pass, against the wfc crate on the same sketch.

use std::fs;

use rand::SeedableRng;
use rand::rngs::StdRng;
use undercroft::Project;
use wfc::overlapping::OverlappingPatterns;
use wfc::wrap::WrapNone;
use wfc::{RunOwn, Size};

use crate::maps::region_preset;
use crate::measure::{UNDERCROFT, fastest_run, mean_time};
use crate::table::{MB, MS, print_row};

/// Rooms, doors and passages. It has wall all round, so it means the same to the peer, which wraps it.
const SKETCH: [&str; 15] = [
    "#################",
    "#....#######....#",
    "#....+.....+....#",
    "#....###.###....#",
    "#....###.###....#",
    "##+#####.#####+##",
    "##.####....###.##",
    "##.####........##",
    "##.........######",
    "##.####....######",
    "##.######+#######",
    "#....####.###...#",
    "#....####.......#",
    "#....########...#",
    "#################",
];
const SEEDS: u64 = 5;

pub fn compare() {
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, text: String| {
        let path = folder.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write(
        "prefabs/motif.ron",
        format!("Prefab(version: 1, role: Sketch, terrain: {SKETCH:?})"),
    );
    for side in [128, 256] {
        write(
            "presets/it.ron",
            region_preset(r#"(pass: Sample(prefab: "motif", size: 3))"#, side, side),
        );
        let blueprint = Project::open(folder.path())
            .unwrap()
            .blueprint("it")
            .unwrap();
        let ours = mean_time(SEEDS, |seed| blueprint.generate(seed).unwrap());
        let mut restarts = 0;
        let theirs = mean_time(SEEDS, |seed| restarts += collapse(side as u32, seed));
        print_row(
            &format!("Sample {side}² / wfc, with {restarts} restarts"),
            ours,
            theirs,
            MS,
            5.0,
        );
    }
    let generate = |side: u32| {
        fastest_run(
            folder.path(),
            UNDERCROFT,
            &format!("generate it --size {side}x{side} -o map.txt"),
        )
    };
    if let (Some(small), Some(large)) = (generate(256), generate(810)) {
        print_row(
            "Sample 810², time / 15 × that of 256²",
            large.seconds,
            15.0 * small.seconds,
            MS,
            1.0,
        );
        print_row(
            "  its memory",
            large.megabytes,
            15.0 * small.megabytes,
            MB,
            1.0,
        );
    }
}

/// Learns the sketch and collapses a map, starting again after each contradiction. Gives how often it had to.
fn collapse(side: u32, seed: u64) -> usize {
    let size = Size::new(SKETCH[0].len() as u32, SKETCH.len() as u32);
    let sketch = grid_2d::Grid::new_fn(size, |cell| {
        SKETCH[cell.y as usize].as_bytes()[cell.x as usize]
    });
    let stats =
        OverlappingPatterns::new_all_orientations(sketch, 3.try_into().unwrap()).global_stats();
    let mut rng = StdRng::seed_from_u64(seed);
    let mut restarts = 0;
    while RunOwn::new_wrap(Size::new(side, side), &stats, WrapNone, &mut rng)
        .collapse(&mut rng)
        .is_err()
    {
        restarts += 1;
    }
    restarts
}
