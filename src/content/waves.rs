//! The numbers of shaped waves.

use super::field::{SHARE, Style, choice, record, span};

pub(super) const SECONDS: Style = span(0, 60, "s");

choice! {
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum WaveShape {
        /// A lone attacker.
        One = "One",
        /// Two from roughly one side.
        Pair = "Pair",
        /// A bunch from one side.
        Pack = "Pack",
        /// Several at once, each from a side of its own.
        Spread = "Spread",
        /// Single file.
        Stream = "Stream",
    }
}

record! {
    /// A schedule that gives waves a form. On a turn-based map a second is a turn.
    pub struct Waves {
        /// How many attackers there are in all. A wave waits until enough of them are back in the pool.
        stock: i32 = 14, "Pool of attackers", span(1, 200, "");
        /// The shortest wait from a wave's last attacker to the next wave.
        least_gap: f64 = 3.2, "Shortest gap", SECONDS;
        /// The longest such wait.
        most_gap: f64 = 5.4, "Longest gap", SECONDS;
        /// The chance that a quiet stretch follows a wave.
        quiet_chance: f64 = 0.2, "Quiet chance", SHARE;
        /// The shortest quiet stretch.
        least_quiet: f64 = 3.0, "Shortest quiet", SECONDS;
        /// The longest quiet stretch.
        most_quiet: f64 = 6.0, "Longest quiet", SECONDS;
        /// On a turn-based map, attackers have one of these tags. With none, they are whoever a horde would send.
        tags: Vec<String> = Vec::new(), "Attacker tags";
        /// No wave but a spread is scattered, so on a turn-based map all of one enters at the same anchor or exit.
        together: bool = false, "Enter together";
        /// Each wave is rolled from these, by weight.
        shapes: Vec<ShapeRule> = ShapeRule::standard(), "Shapes", Style::Inline;
        /// If there are any, these waves come instead of rolled ones, and then no more.
        fixed: Vec<FixedWave> = Vec::new(), "Fixed waves";
    }

    pub struct ShapeRule {
        /// The form that it takes.
        shape: WaveShape = WaveShape::One, "Shape", Style::Inline;
        /// How likely it is beside the others.
        weight: i32 = 13, "Weight", span(0, 1000, "");
        /// The fewest attackers.
        least: i32 = 1, "At least", span(1, 50, "");
        /// The most attackers.
        most: i32 = 1, "At most", span(1, 50, "");
        /// The time from one attacker to the next.
        spacing: f64 = 0.0, "Spacing", span(0, 10, "s");
        /// How far each strays to either side of its direction.
        scatter: i32 = 0, "Scatter", span(0, 180, "°");
        /// It never follows a wave of its own shape.
        no_repeat: bool = false, "Never twice running";
    }

    pub struct FixedWave {
        /// The form that it takes. Its spacing and scatter are that shape's.
        shape: WaveShape = WaveShape::One, "Shape", Style::Inline;
        /// How many come.
        count: i32 = 1, "Count", span(1, 50, "");
        /// The wait since the last attacker of the wave before.
        after: f64 = 4.0, "After", span(0, 600, "s");
        /// Where it comes from, clockwise from north. With none, that is rolled.
        bearing: Option<i32> = None, "From", span(0, 359, "°");
    }
}

impl ShapeRule {
    /// The usual rule of each shape.
    pub fn standard() -> Vec<Self> {
        let rule = |shape, weight, least, most, spacing, scatter| Self {
            shape,
            weight,
            least,
            most,
            spacing,
            scatter,
            no_repeat: least > 2,
        };
        vec![
            rule(WaveShape::One, 13, 1, 1, 0.0, 0),
            rule(WaveShape::Pair, 7, 2, 2, 0.6, 20),
            rule(WaveShape::Pack, 6, 3, 5, 0.15, 14),
            rule(WaveShape::Spread, 3, 3, 4, 0.0, 15),
            rule(WaveShape::Stream, 3, 4, 6, 1.0, 0),
        ]
    }
}
