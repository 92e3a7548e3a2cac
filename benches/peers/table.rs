//! Prints the table of results.

/// What a figure is printed in.
#[derive(Clone, Copy)]
pub struct Unit {
    /// What the measured figure is multiplied by.
    scale: f64,
    symbol: &'static str,
}

/// For a figure in seconds.
pub const MS: Unit = Unit::new(1e3, "ms");
/// For a figure in seconds.
pub const MICROS: Unit = Unit::new(1e6, "µs");
/// For a figure in megabytes.
pub const MB: Unit = Unit::new(1.0, "MB");
/// For a figure in bytes.
pub const KB: Unit = Unit::new(1e-3, "kB");

/// For a count of instructions.
pub const MILLIONS: Unit = Unit::new(1e-6, "M");

impl Unit {
    const fn new(scale: f64, symbol: &'static str) -> Self {
        Self { scale, symbol }
    }

    /// The first five characters of a figure, and the symbol.
    fn show(self, figure: f64) -> String {
        let digits = format!("{:.4}", figure * self.scale);
        format!("{} {}", digits[..5].trim_end_matches('.'), self.symbol)
    }
}

pub fn print_header() {
    println!(
        "{:<44}{:>12}{:>12}{:>9}{:>9}",
        "Work", "Undercroft", "Against", "Ratio", "Target"
    );
}

/// A row's ratio is theirs over ours, and should be at least the target.
pub fn print_row(work: &str, ours: f64, theirs: f64, unit: Unit, target: f64) {
    let ratio = theirs / ours;
    let verdict = if ratio >= target { "" } else { "  MISS" };
    let ours = unit.show(ours);
    let theirs = unit.show(theirs);
    println!("{work:<44}{ours:>12}{theirs:>12}{ratio:>8.2}×{target:>8}×{verdict}");
}

/// For work that no peer does.
pub fn print_figure(work: &str, ours: f64, unit: Unit) {
    println!("{work:<44}{:>12}", unit.show(ours));
}
