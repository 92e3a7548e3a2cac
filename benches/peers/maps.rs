//! The maps that several groups work on.

use std::fs;

use undercroft::{Blueprint, Level, Pos, Project};

/// The passes of a cave.
pub const CAVE: &str = "(pass: Caves(walls: 0.45, steps: 15)), (pass: Connect(pockets: Cull))";

/// The text of a preset for a region of these passes.
pub fn region_preset(passes: &str, width: usize, height: usize) -> String {
    format!("Preset(version: 1, map: Region(width: {width}, height: {height}, passes: [{passes}]))")
}

/// A region of these passes, through the public API.
pub fn region(passes: &str, width: usize, height: usize) -> Blueprint {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("presets")).unwrap();
    let preset = region_preset(passes, width, height);
    fs::write(folder.path().join("presets/it.ron"), preset).unwrap();
    let project = Project::open(folder.path()).unwrap();
    project.blueprint("it").unwrap()
}

/// A square cave, the same on every run.
pub fn cave(side: usize) -> Level {
    region(CAVE, side, side).generate(1).unwrap()
}

/// Every cell, in reading order.
pub fn cells(level: &Level) -> impl Iterator<Item = Pos> {
    (0..level.height()).flat_map(|y| (0..level.width()).map(move |x| Pos::new(x, y)))
}
