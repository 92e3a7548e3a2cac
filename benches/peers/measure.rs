//! Times work in this process, and measures runs of other programs.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

pub const UNDERCROFT: &str = env!("CARGO_BIN_EXE_undercroft");

/// The median seconds of some work, over at least three runs and half a second. It is given the
/// number of the run.
pub fn time<T>(mut work: impl FnMut(u64) -> T) -> f64 {
    let began = Instant::now();
    let mut times = Vec::new();
    while times.len() < 3 || began.elapsed() < Duration::from_millis(500) {
        let start = Instant::now();
        black_box(work(times.len() as u64));
        times.push(start.elapsed());
    }
    times.sort();
    times[times.len() / 2].as_secs_f64()
}

/// The mean seconds of some work over so many runs, for work whose slow runs have to count.
pub fn mean_time<T>(runs: u64, mut work: impl FnMut(u64) -> T) -> f64 {
    let began = Instant::now();
    (0..runs).for_each(|run| _ = black_box(work(run)));
    began.elapsed().as_secs_f64() / runs as f64
}

/// What one run of a program took.
pub struct Usage {
    pub seconds: f64,
    /// Its peak memory.
    pub megabytes: f64,
}

/// Runs a program in a folder. If it fails, this says so and gives `None`.
pub fn run(folder: &Path, program: &str, arguments: &str) -> Option<Usage> {
    let mut command = Command::new("/usr/bin/time");
    command
        .args(["-f", "%M", program])
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("QT_QPA_PLATFORM", "offscreen");
    let began = Instant::now();
    let Some(kilobytes) = command.output().ok().and_then(peak_kilobytes) else {
        println!("Skipped: `{program} {arguments}` did not run under /usr/bin/time.");
        return None;
    };
    Some(Usage {
        seconds: began.elapsed().as_secs_f64(),
        megabytes: kilobytes / 1024.0,
    })
}

/// GNU `time` writes its figure after whatever the program wrote.
fn peak_kilobytes(output: Output) -> Option<f64> {
    if !output.status.success() {
        return None;
    }
    let stderr = String::from_utf8_lossy(&output.stderr);
    stderr.lines().last()?.parse().ok()
}

/// The fastest of three runs.
pub fn fastest_run(folder: &Path, program: &str, arguments: &str) -> Option<Usage> {
    (0..3)
        .map_while(|_| run(folder, program, arguments))
        .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}
