//! How long the canvas and the whole editor take to draw a frame.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Ui, pos2, vec2};
use undercroft::bench::{canvas, editor};

use crate::art::write_palette;
use crate::maps::cave;
use crate::measure::{UNDERCROFT, run, time};
use crate::table::{MICROS, MS, print_row};

/// Draws a 1920×1080 frame, up to its triangles.
fn draw_frame(ctx: &Context, events: Vec<Event>, draw: impl FnMut(&mut Ui)) {
    let input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
        events,
        ..RawInput::default()
    };
    let mut output = ctx.run_ui(input, draw);
    output.textures_delta.clear();
    black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
}

fn time_frame(mut draw: impl FnMut(&mut Ui)) -> f64 {
    let ctx = Context::default();
    time(|_| draw_frame(&ctx, Vec::new(), &mut draw))
}

pub fn compare_canvas() {
    let (small, large) = (cave(256), cave(4096));
    let of_small = time_frame(canvas(&small));
    let of_large = time_frame(canvas(&large));
    let work = "Canvas, whole 4096² / our own 256²";
    print_row(work, of_large, of_small, MICROS, 0.5);
}

/// The frames of a stroke across a 1024² Level, in a project of 1,000 prefabs, against those of a
/// 60 Hz display.
pub fn compare_editor() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, UNDERCROFT, "new .");
    let Ok(quarter) = fs::read(folder.join("prefabs/quarters/comb.ron")) else {
        return;
    };
    for number in 0..1000 {
        fs::write(folder.join(format!("prefabs/{number}.ron")), &quarter).unwrap();
    }
    let file = folder.join("prefabs/large.ron");
    let rows = vec!["#".repeat(1024); 1024];
    let prefab = format!("Prefab(version: 1, role: Level, terrain: {rows:?})");
    fs::write(&file, prefab).unwrap();
    let work = "Stroke on 1024², 95th centile / a frame";
    time_stroke(folder, &file, 1.0, work);

    write_palette(folder, "forty", 40);
    let preset = r#"Preset(version: 1, palette: "forty", map: Level(prefab: "large"))"#;
    fs::write(folder.join("presets/dressed.ron"), preset).unwrap();
    let prefab =
        format!(r#"Prefab(version: 1, role: Level, preset: "dressed", terrain: {rows:?})"#);
    fs::write(&file, prefab).unwrap();
    // The whole Level is drawn as dots, for which no rule runs. This is about as far out as art shows.
    time_stroke(folder, &file, 6.0, "The same with a blob and 40 rules");
}

/// `zoom` is by how much the view is enlarged from that of the whole Level.
fn time_stroke(folder: &Path, file: &Path, zoom: f32, work: &str) {
    let mut window = Window::on(folder, file);
    window.frame(vec![Event::PointerMoved(stroke_point(50))]);
    window.frame(vec![Event::Zoom(zoom)]);
    window.frame(vec![Event::PointerMoved(stroke_point(0))]);
    window.frame(vec![left_button(stroke_point(0), true)]);
    let moves: Vec<f64> = (1..=100)
        .map(|step| window.frame(vec![Event::PointerMoved(stroke_point(step))]))
        .collect();

    print_row(work, centile_95(moves), 1.0 / 60.0, MS, 1.0);
    let release = window.frame(vec![left_button(stroke_point(100), false)]);
    let next = window.frame(Vec::new());
    print_row("  its end / six frames", release + next, 0.1, MS, 1.0);
}

/// The frames of play among 200 creatures on a 256² Level, against a quarter of a 60 Hz frame.
/// The party acts in every sixth frame, and the pointer lies on the map.
pub fn compare_play() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, UNDERCROFT, "new .");
    let party = "Party(version: 1, hp: 9000, defence: 999)";
    fs::write(folder.join("assets/parties/durable.ron"), party).unwrap();
    for (preset, rules) in [("garrison", "garrison"), ("grove", "crawl")] {
        let path = folder.join(format!("presets/{preset}.ron"));
        let text = fs::read_to_string(&path).unwrap();
        let (before, after) = text.split_once("party: \"").unwrap();
        let (_, after) = after.split_once('"').unwrap();
        fs::write(&path, format!("{before}party: \"durable\"{after}")).unwrap();
        for (spacing, how) in [(12, "spread"), (2, "packed")] {
            let file = folder.join(format!("prefabs/{how}-{preset}.ron"));
            fs::write(&file, crowded_level(preset, spacing)).unwrap();
            time_play(folder, &file, &format!("{rules}, {how}"));
        }
    }
}

/// An open Level with the party in the middle of 20 by 10 creatures, all awake and so many cells apart.
fn crowded_level(preset: &str, spacing: i32) -> String {
    let rows = |glyph: &dyn Fn(i32, i32) -> char| -> Vec<String> {
        (0..256)
            .map(|y| (0..256).map(|x| glyph(x, y)).collect())
            .collect()
    };
    let is_among = |at: i32, count: i32| {
        (at - 128) % spacing == 0 && (-count / 2..count / 2).contains(&((at - 128) / spacing))
    };
    let terrain = rows(&|x, y| {
        if x % 255 == 0 || y % 255 == 0 || (x % 6 == 3 && y % 6 == 3) {
            '#'
        } else {
            '.'
        }
    });
    let script = rows(&|x, y| match (x, y) {
        (129, 128) => 's',
        (250, 250) => 'e',
        _ if is_among(x, 20) && is_among(y, 10) => 'g',
        _ => ' ',
    });
    let refs = r#"{
        's': (place: [(what: Start)]),
        'e': (place: [(what: Exit)]),
        'g': (place: [(what: Creature("trooper"))], state: Wandering),
    }"#;
    format!(
        "Prefab(version: 1, role: Level, preset: {preset:?}, mist: true, terrain: {terrain:?}, script: {script:?}, refs: {refs})"
    )
}

fn time_play(folder: &Path, file: &Path, rules: &str) {
    let mut window = Window::on(folder, file);
    window.frame(vec![key(Key::F5)]);
    window.settle();
    window.frame(vec![Event::PointerMoved(pos2(1300.0, 400.0))]);
    let (mut actions, mut between) = (Vec::new(), Vec::new());
    for _ in 0..40 {
        // A key is obeyed after the frame that reads it, so the next is the first to show its turn.
        let read = window.frame(vec![key(Key::R)]);
        actions.push(read.max(window.frame(Vec::new())));
        between.extend((0..4).map(|_| window.frame(Vec::new())));
    }
    let work = format!("Play, {rules} / a quarter frame");
    print_row(&work, centile_95(between), 0.25 / 60.0, MS, 1.0);
    print_row(
        "  a frame with a turn in it",
        centile_95(actions),
        0.25 / 60.0,
        MS,
        1.0,
    );
}

fn key(key: Key) -> Event {
    Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

fn centile_95(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() * 95 / 100]
}

/// The whole editor, drawn at about 60 Hz.
struct Window {
    ctx: Context,
    draw: Box<dyn FnMut(&mut Ui)>,
}

impl Window {
    fn on(folder: &Path, file: &Path) -> Self {
        let mut window = Self {
            ctx: Context::default(),
            draw: Box::new(editor(folder, file).unwrap()),
        };
        window.settle();
        window
    }

    /// Gives the work in the background a second to finish.
    fn settle(&mut self) {
        for _ in 0..60 {
            self.frame(Vec::new());
        }
    }

    /// Gives the seconds that it took.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let began = Instant::now();
        draw_frame(&self.ctx, events, &mut self.draw);
        let seconds = began.elapsed().as_secs_f64();
        thread::sleep(Duration::from_millis(16));
        seconds
    }
}

fn stroke_point(step: u8) -> Pos2 {
    pos2(600.0 + 5.0 * f32::from(step), 250.0 + 4.0 * f32::from(step))
}

fn left_button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}
