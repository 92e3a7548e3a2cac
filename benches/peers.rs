//! Runs Undercroft and each peer on the same work, and prints the ratios.
//!
//! `cargo bench --bench peers [-- WORD]` runs the groups whose name has the word.
//! The picture and the scaling need Tiled's `tmxrasterizer` and GNU `time`.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use bracket_pathfinding::prelude::*;
use mapgen::{
    AreaStartingPosition, CellularAutomata, CullUnreachable, DrunkardsWalk, MapBuilder,
    NoiseGenerator, XStart, YStart,
};
use undercroft::bench::{Floor, canvas, editor, play_out, walk};
use undercroft::{Blueprint, Level, Pos, Project};

const UNDERCROFT: &str = env!("CARGO_BIN_EXE_undercroft");
const CAVE: &str = "(pass: Caves(walls: 0.45, steps: 15)), (pass: Connect(pockets: Cull))";
const WALK: &str = "(pass: Drunkard(floor: 0.5, length: 400))";

fn main() {
    let word = std::env::args()
        .skip(1)
        .find(|it| !it.starts_with('-'))
        .unwrap_or_default();
    let groups: [(&str, fn()); 7] = [
        ("generators", generators),
        ("paths", paths),
        ("picture", picture),
        ("canvas", canvases),
        ("editor", editing),
        ("scaling", scaling),
        ("threads", threads),
    ];
    println!(
        "{:<44}{:>12}{:>12}{:>9}{:>9}",
        "Work", "Undercroft", "Against", "Ratio", "Target"
    );
    groups
        .into_iter()
        .filter(|(name, _)| name.contains(&word))
        .for_each(|(_, run)| run());
}

/// The median seconds of some work, over at least three runs and half a second. It is given the number of the run.
fn time<T>(mut work: impl FnMut(u64) -> T) -> f64 {
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || began.elapsed() < Duration::from_millis(500) {
        let start = Instant::now();
        black_box(work(times.len() as u64));
        times.push(start.elapsed());
    }
    times.sort();
    times[times.len() / 2].as_secs_f64()
}

/// Prints a row. Its ratio is theirs over ours, and should be at least the target.
fn row(work: &str, (ours, theirs): (f64, f64), (scale, unit): (f64, &str), target: f64) {
    let [ours_text, theirs_text] = [ours, theirs]
        .map(|it| format!("{:.4} {unit}", it * scale))
        .map(|it| format!("{} {unit}", it[..5].trim_end_matches('.')));
    let verdict = if theirs / ours >= target {
        ""
    } else {
        "  MISS"
    };
    println!(
        "{work:<44}{ours_text:>12}{theirs_text:>12}{:>8.2}×{target:>8}×{verdict}",
        theirs / ours
    );
}

const MS: (f64, &str) = (1e3, "ms");
const MICROS: (f64, &str) = (1e6, "µs");

/// A region of these passes, through the public API.
fn region(passes: &str, width: usize, height: usize) -> Blueprint {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("presets")).unwrap();
    let preset = format!(
        "Preset(version: 1, map: Region(width: {width}, height: {height}, passes: [{passes}]))"
    );
    std::fs::write(folder.path().join("presets/it.ron"), preset).unwrap();
    Project::open(folder.path())
        .unwrap()
        .blueprint("it")
        .unwrap()
}

fn generators() {
    for (width, height, target) in [(80, 50, 20.0), (256, 256, 40.0), (1024, 1024, 100.0)] {
        let (ours, mut theirs) = (region(CAVE, width, height), MapBuilder::new(width, height));
        theirs
            .with(NoiseGenerator::new(0.45))
            .with(CellularAutomata::new());
        theirs
            .with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER))
            .with(CullUnreachable::new());
        row(
            &format!("Cave {width}×{height} / mapgen"),
            (
                time(|seed| ours.generate(seed).unwrap()),
                time(|_| theirs.build()),
            ),
            MS,
            target,
        );
    }
    let (ours, mut theirs) = (region(WALK, 256, 256), MapBuilder::new(256, 256));
    theirs.with(DrunkardsWalk::open_halls());
    let theirs = time(|_| theirs.build());
    row(
        "Drunkard's walk 256² / mapgen",
        (time(|seed| walk(256, 0.5, 400, seed)), theirs),
        MS,
        5.0,
    );
    row(
        "The same as a joined region / mapgen",
        (time(|seed| ours.generate(seed).unwrap()), theirs),
        MS,
        5.0,
    );
}

/// A level as bracket-pathfinding sees it.
struct Map {
    width: i32,
    open: Vec<bool>,
}

fn cells(level: &Level) -> impl Iterator<Item = Pos> {
    (0..level.height()).flat_map(|y| (0..level.width()).map(move |x| Pos::new(x, y)))
}

impl Map {
    fn of(level: &Level) -> Self {
        Self {
            width: level.width(),
            open: cells(level).map(|pos| level.is_walkable(pos)).collect(),
        }
    }

    fn distances(&self, from: Pos) -> DijkstraMap {
        DijkstraMap::new(
            self.width,
            self.dimensions().y,
            &[(from.y * self.width + from.x) as usize],
            self,
            f32::MAX,
        )
    }
}

impl BaseMap for Map {
    fn is_opaque(&self, index: usize) -> bool {
        !self.open[index]
    }

    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let width = self.width as usize;
        let around = [
            index - 1,
            index + 1,
            index - width,
            index + width,
            index - width - 1,
            index - width + 1,
            index + width - 1,
            index + width + 1,
        ];
        around
            .into_iter()
            .filter(|&to| self.open[to])
            .map(|to| (to, 1.0))
            .collect()
    }
}

impl Algorithm2D for Map {
    fn dimensions(&self) -> Point {
        Point::new(self.width, self.open.len() as i32 / self.width)
    }
}

fn paths() {
    let cave = region(CAVE, 256, 256).generate(1).unwrap();
    let (ours, theirs, from) = (Floor::of(&cave), Map::of(&cave), cave.start());
    row(
        "Distance map 256² / bracket",
        (
            time(|_| ours.distance(from, from)),
            time(|_| theirs.distances(from)),
        ),
        MS,
        5.0,
    );

    let eyes: Vec<Pos> = cells(&cave)
        .filter(|&pos| cave.is_walkable(pos))
        .step_by(97)
        .collect();
    let each = |look: &dyn Fn(Pos) -> usize| {
        time(|_| eyes.iter().map(|&eye| look(eye)).sum::<usize>()) / eyes.len() as f64
    };
    let times = (
        each(&|eye| ours.view(eye, 8)),
        each(&|eye| field_of_view_set(Point::new(eye.x, eye.y), 8, &theirs).len()),
    );
    row("Field of view, radius 8 / bracket", times, MICROS, 3.0);

    let grove = Project::starter().blueprint("grove").unwrap();
    let games: Vec<_> = (0..10).map(|seed| grove.play(seed).unwrap()).collect();
    let maps: Vec<_> = games
        .iter()
        .map(|game| (Map::of(game.level()), game.position()))
        .collect();
    let play = || games.iter().map(|game| play_out(game.clone())).sum::<u32>();
    let map = time(|_| {
        maps.iter()
            .for_each(|(map, from)| drop(black_box(map.distances(*from))))
    }) / maps.len() as f64;
    row(
        "Bot turn on grove / a bracket distance map",
        (time(|_| play()) / f64::from(play()), map),
        MICROS,
        10.0,
    );
}

/// Runs a program in a folder, and gives its seconds and its peak memory in MB.
fn run(folder: &Path, program: &str, arguments: &str) -> Option<(f64, f64)> {
    let mut command = Command::new("/usr/bin/time");
    command
        .args(["-f", "%M", program])
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("QT_QPA_PLATFORM", "offscreen");
    let began = Instant::now();
    let output = command
        .output()
        .ok()
        .filter(|output| output.status.success());
    let kilobytes = output.and_then(|output| {
        String::from_utf8_lossy(&output.stderr)
            .lines()
            .last()?
            .parse::<f64>()
            .ok()
    });
    if kilobytes.is_none() {
        println!("Skipped: `{program} {arguments}` did not run under /usr/bin/time.");
    }
    Some((began.elapsed().as_secs_f64(), kilobytes? / 1024.0))
}

/// The fastest of three runs.
fn best(folder: &Path, program: &str, arguments: &str) -> Option<(f64, f64)> {
    (0..3)
        .map_while(|_| run(folder, program, arguments))
        .min_by(|a, b| a.0.total_cmp(&b.0))
}

fn picture() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::write(
        folder.join("cave.ron"),
        format!("Preset(version: 1, map: Region(width: 256, height: 256, passes: [{CAVE}]))"),
    )
    .unwrap();
    // With the TMX's own sheet, both draw the same pixels. Our own art joins walls and varies tiles, which is more to store.
    std::fs::create_dir(folder.join("assets")).unwrap();
    run(
        folder,
        UNDERCROFT,
        "generate cave.ron -o assets/map.tmx -o assets/map.tmj",
    );
    let Ok(tiled) = std::fs::read(folder.join("assets/map.tmj")) else {
        return;
    };
    let tiled: serde_json::Value = serde_json::from_slice(&tiled).unwrap();
    let names: serde_json::Value = tiled["tilesets"][0]["tiles"]
        .as_array()
        .unwrap()
        .iter()
        .map(|tile| tile["type"].clone())
        .collect();
    std::fs::write(
        folder.join("assets/same.ron"),
        format!("Sheet(version: 1, image: \"map-tiles.png\", names: {names})"),
    )
    .unwrap();
    for (name, sheet) in [("same tiles", "same"), ("our own art", "off")] {
        run(
            folder,
            UNDERCROFT,
            &format!("generate cave.ron --set sheet={sheet} -o map.json"),
        );
        let Some((ours, theirs)) = best(folder, UNDERCROFT, "convert map.json -o ours.png")
            .zip(best(folder, "tmxrasterizer", "assets/map.tmx theirs.png"))
        else {
            return;
        };
        let size = |file: &str| std::fs::metadata(folder.join(file)).unwrap().len() as f64;
        row(
            &format!("4096² PNG, {name} / tmxrasterizer"),
            (ours.0, theirs.0),
            MS,
            5.0,
        );
        row("  its memory", (ours.1, theirs.1), (1.0, "MB"), 5.0);
        row(
            "  its file",
            (size("ours.png"), size("theirs.png")),
            (1e-3, "kB"),
            1.0,
        );
    }
}

/// The seconds that a 1920×1080 frame takes, up to its triangles.
fn frame(mut draw: impl FnMut(&mut egui::Ui)) -> f64 {
    let ctx = egui::Context::default();
    let input = egui::RawInput {
        screen_rect: Some(egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(1920.0, 1080.0),
        )),
        ..Default::default()
    };
    time(|_| {
        let mut output = ctx.run_ui(input.clone(), &mut draw);
        output.textures_delta.clear();
        ctx.tessellate(output.shapes, output.pixels_per_point)
    })
}

fn canvases() {
    let [small, large] = [256, 4096].map(|side| region(CAVE, side, side).generate(1).unwrap());
    let plain = frame(|ui| {
        for pos in cells(&small) {
            let cell = egui::Rect::from_min_size(
                egui::pos2(pos.x as f32, pos.y as f32) * 4.0,
                egui::Vec2::splat(4.0),
            );
            ui.painter()
                .rect_filled(cell, 0.0, egui::Color32::DARK_GRAY);
            let glyph = if small.is_walkable(pos) { '.' } else { '#' };
            ui.painter().text(
                cell.center(),
                egui::Align2::CENTER_CENTER,
                glyph,
                egui::FontId::monospace(4.0),
                egui::Color32::WHITE,
            );
        }
    });
    let ours = frame(canvas(&small));
    row(
        "Canvas, whole 256² / shapes for each cell",
        (ours, plain),
        MS,
        20.0,
    );
    row(
        "Canvas, whole 4096² / our own 256²",
        (frame(canvas(&large)), ours),
        MICROS,
        0.5,
    );
}

/// The frames of a stroke across a 1024² Level, in a project of 1,000 prefabs, against those of a 60 Hz display.
fn editing() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), UNDERCROFT, "new .");
    let Ok(quarter) = std::fs::read(folder.path().join("prefabs/quarters/comb.ron")) else {
        return;
    };
    (0..1000).for_each(|number| {
        std::fs::write(
            folder.path().join(format!("prefabs/{number}.ron")),
            &quarter,
        )
        .unwrap()
    });
    let file = folder.path().join("prefabs/large.ron");
    std::fs::write(
        &file,
        format!(
            "Prefab(version: 1, role: Level, terrain: {:?})",
            vec!["#".repeat(1024); 1024]
        ),
    )
    .unwrap();

    let (mut draw, ctx) = (
        editor(folder.path(), &file).unwrap(),
        egui::Context::default(),
    );
    let mut frame = |events| {
        let (began, screen) = (
            Instant::now(),
            egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1920.0, 1080.0)),
        );
        let mut output = ctx.run_ui(
            egui::RawInput {
                screen_rect: Some(screen),
                events,
                ..Default::default()
            },
            &mut draw,
        );
        output.textures_delta.clear();
        black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
        let seconds = began.elapsed().as_secs_f64();
        std::thread::sleep(Duration::from_millis(16));
        seconds
    };
    (0..60).for_each(|_| _ = frame(Vec::new()));
    let at = |step: u8| egui::pos2(600.0 + 5.0 * f32::from(step), 250.0 + 4.0 * f32::from(step));
    let button = |step, pressed| {
        vec![egui::Event::PointerButton {
            pos: at(step),
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: <_>::default(),
        }]
    };
    frame(button(0, true));
    let mut moves: Vec<f64> = (1..=100)
        .map(|step| frame(vec![egui::Event::PointerMoved(at(step))]))
        .collect();
    moves.sort_by(f64::total_cmp);
    row(
        "Stroke on 1024², 95th centile / a frame",
        (moves[95], 1.0 / 60.0),
        MS,
        1.0,
    );
    row(
        "  its end / six frames",
        (frame(button(100, false)) + frame(Vec::new()), 0.1),
        MS,
        1.0,
    );
}

fn scaling() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "grove",
        "cavern",
        "ruins",
        "marsh",
        "crypt",
        "mine",
        "labyrinth",
        "chasm",
    ] {
        let at = |side| {
            best(
                folder.path(),
                UNDERCROFT,
                &format!("generate {name} --size {side}x{side} -o map.txt"),
            )
        };
        let Some((small, large)) = at(512).zip(at(1619)) else {
            return;
        };
        row(
            &format!("{name} 1619², time / 15 × that of 512²"),
            (large.0, 15.0 * small.0),
            MS,
            1.0,
        );
        row("  its memory", (large.1, 15.0 * small.1), (1.0, "MB"), 1.0);
    }
}

fn threads() {
    let folder = tempfile::tempdir().unwrap();
    let with = |jobs| {
        best(
            folder.path(),
            UNDERCROFT,
            &format!("survey grove --seeds 0..600 --bot careful --csv --jobs {jobs}"),
        )
    };
    with(2)
        .zip(with(1))
        .inspect(|(two, one)| row("Survey on two threads / on one", (two.0, one.0), MS, 1.7));
    let of = |seeds| {
        run(
            folder.path(),
            UNDERCROFT,
            &format!("survey horde --seeds 0..{seeds} --csv"),
        )
    };
    of(200_000).zip(of(2_000)).inspect(|(many, few)| {
        row(
            "CSV memory, 200,000 seeds / 2,000",
            (many.1, few.1),
            (1.0, "MB"),
            0.9,
        )
    });
}
