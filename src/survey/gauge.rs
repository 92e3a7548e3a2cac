//! The quantities that a survey measures, and how they are named and printed.

use crate::content::Metric;
use crate::content::field::{Choice, choice};
use crate::error::{Result, unknown};

choice! {
    #[derive(Copy, Eq)]
    pub enum Gauge {
        /// Walkable cells over all cells.
        Openness = "Openness",
        /// The steps from the start to the nearest exit.
        PathLength = "Path length",
        /// The obstacles of four cells or more that can be walked all the way round.
        Loops = "Loops",
        /// The cells with one open side.
        DeadEnds = "Dead ends",
        /// The mean width of the floor.
        CorridorWidth = "Corridor width",
        /// The cells whose loss would cut off ten or more others.
        ChokePoints = "Choke points",
        /// The sum over hostiles of attack × speed × toughness.
        Threat = "Threat",
        /// How many hostile creatures there are.
        Hostiles = "Hostiles",
        /// How many traps there are.
        Traps = "Traps",
        /// How many treasures, caches, troves and guardians' prizes there are.
        Treasure = "Treasure",
        /// How many rest tiles and inns there are.
        Rests = "Rests",
        /// How many relays there are.
        Relays = "Relays",
        /// How many different quarters are used.
        Quarters = "Quarters used",
        /// How many maps there are.
        Places = "Places",
        /// The turns that the bot played.
        Turns = "Turns",
        /// The health that the bot lost.
        Damage = "Damage",
        /// The waves that the bot survived.
        Waves = "Waves survived",
        /// 1 for a win and 0 otherwise, so that its mean is the share of runs won.
        WinRate = "Win rate",
        /// 1 for a run that reached the turn cap, and 0 otherwise.
        TimeoutRate = "Timeout rate",
    }
}

impl Gauge {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::default().variants().len()).map(|index| {
            let mut gauge = Self::default();
            gauge.choose(index);
            gauge
        })
    }

    /// Its name in CSV, JSON and on the command line.
    pub fn key(self) -> String {
        self.variant().key().replace('-', "_")
    }

    pub fn named(name: &str) -> Result<Self> {
        let key = name.trim().to_lowercase().replace('-', "_");
        Self::all()
            .find(|gauge| gauge.key() == key)
            .ok_or_else(|| unknown("metric", name, Self::all().map(Self::key)))
    }

    /// The measure of shape that it is, if a region can be constrained by it.
    pub fn shape(self) -> Option<Metric> {
        Some(match self {
            Self::Openness => Metric::Openness,
            Self::PathLength => Metric::PathLength,
            Self::Loops => Metric::Loops,
            Self::DeadEnds => Metric::DeadEnds,
            Self::CorridorWidth => Metric::CorridorWidth,
            Self::ChokePoints => Metric::ChokePoints,
            _ => return None,
        })
    }

    /// A value to about three figures.
    pub fn show(value: f64) -> String {
        let places = if value.fract() == 0.0 || value.abs() >= 100.0 {
            0
        } else if value.abs() >= 10.0 {
            1
        } else if value.abs() < 1.0 {
            3
        } else {
            2
        };
        format!("{value:.places$}")
    }

    /// A value as it is said: a rate in per cent.
    pub fn amount(self, value: f64) -> String {
        if self.is_rate() {
            format!("{}%", (value * 1000.0).round() / 10.0)
        } else {
            ((value * 1000.0).round() / 1000.0).to_string()
        }
    }

    /// Whether it measures play. Those that do are declared last, from `Turns` on.
    pub fn needs_bot(self) -> bool {
        self as usize >= Self::Turns as usize
    }

    /// Whether only its mean over seeds says anything.
    pub fn is_rate(self) -> bool {
        matches!(self, Self::WinRate | Self::TimeoutRate)
    }
}
