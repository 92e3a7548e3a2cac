//! PNG export, against Tiled's `tmxrasterizer`.

use std::fs;
use std::path::Path;

use crate::measure::{UNDERCROFT, fastest_run, run};
use crate::table::{KB, MB, MS, print_row};

/// Both draw the same pixels: the grove with the starter's art, at 256×256 cells.
pub fn compare() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(
        folder,
        UNDERCROFT,
        "generate grove --size 256x256 -o map.json -o map.tmx",
    );
    let ours = fastest_run(folder, UNDERCROFT, "convert map.json -o ours.png");
    let theirs = fastest_run(folder, "tmxrasterizer", "map.tmx theirs.png");
    let (Some(ours), Some(theirs)) = (ours, theirs) else {
        return;
    };
    print_row(
        "4096² PNG / tmxrasterizer",
        ours.seconds,
        theirs.seconds,
        MS,
        5.0,
    );
    print_row("  its memory", ours.megabytes, theirs.megabytes, MB, 5.0);
    let [ours, theirs] = ["ours.png", "theirs.png"].map(|file| file_size(&folder.join(file)));
    print_row("  its file", ours, theirs, KB, 1.0);
}

fn file_size(file: &Path) -> f64 {
    fs::metadata(file).unwrap().len() as f64
}
