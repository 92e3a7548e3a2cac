//! What can be measured on a map or a run. A survey takes any metric, and a region's constraint those of shape.

use super::field::{Choice, Variant, choice};
use super::shape_metric::ShapeMetric;
use crate::error::{Result, unknown};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Shape(ShapeMetric),
    Content(ContentMetric),
    Play(PlayMetric),
}

choice! {
    /// A count of what a map holds.
    #[derive(Copy, Eq)]
    pub enum ContentMetric {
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
        /// How many cells are phase wall.
        PhaseWalls = "Phase walls",
        /// How many phase generators there are.
        Generators = "Generators",
        /// How many traps hold the party in stasis.
        StasisTraps = "Stasis traps",
        /// How many doors are doubled, blocked or free-standing.
        BadDoors = "Bad doors",
        /// In a dungeon, the share of the rooms that a winning walk enters which it has been in before.
        Backtracking = "Backtracking",
        /// In a dungeon, the share of the rooms' floor that a winning walk need not enter.
        Optional = "Optional",
    }

    /// A measure of a bot's run.
    #[derive(Copy, Eq)]
    pub enum PlayMetric {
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
        /// The share of the bot's actions that were rests.
        Resting = "Resting",
    }
}

impl Default for Metric {
    fn default() -> Self {
        Self::Shape(ShapeMetric::Openness)
    }
}

/// Each variant of a choice, in order.
pub fn each_variant<T: Choice + Default>() -> impl Iterator<Item = T> {
    (0..T::default().variants().len()).map(|index| {
        let mut choice = T::default();
        choice.choose(index);
        choice
    })
}

impl Metric {
    pub fn all() -> impl Iterator<Item = Self> {
        each_variant()
            .map(Self::Shape)
            .chain(each_variant().map(Self::Content))
            .chain(each_variant().map(Self::Play))
    }

    /// Its label and help.
    pub fn variant(self) -> &'static Variant {
        match self {
            Self::Shape(metric) => metric.variant(),
            Self::Content(metric) => metric.variant(),
            Self::Play(metric) => metric.variant(),
        }
    }

    /// Its name in CSV, JSON and on the command line.
    pub fn key(self) -> String {
        self.variant().key().replace('-', "_")
    }

    pub fn named(name: &str) -> Result<Self> {
        let key = name.trim().to_lowercase().replace('-', "_");
        Self::all()
            .find(|metric| metric.key() == key)
            .ok_or_else(|| unknown("metric", name, Self::all().map(Self::key)))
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

    pub fn needs_bot(self) -> bool {
        matches!(self, Self::Play(_))
    }

    /// Whether only its mean over seeds says anything.
    pub fn is_rate(self) -> bool {
        matches!(
            self,
            Self::Play(PlayMetric::WinRate | PlayMetric::TimeoutRate)
        )
    }
}
