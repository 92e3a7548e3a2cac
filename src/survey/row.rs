//! What is measured on one seed.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::playtest::Played;
use super::{Survey, Verdict};
use crate::content::field::{Choice, choice};
use crate::content::{Function, Metric, Species};
use crate::error::{Result, unknown};
use crate::generate::Blueprint;
use crate::level::{Level, Object, ObjectKind, measure, quarter_bounds};
use crate::play::Options;
use crate::progress::Progress;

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
        } else {
            2 + usize::from(value.abs() < 1.0)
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
        self as usize >= Self::Turns as usize
    }

    /// Whether only its mean over seeds says anything.
    pub fn is_rate(self) -> bool {
        matches!(self, Self::WinRate | Self::TimeoutRate)
    }
}

/// One position of a garrison.
#[derive(Clone, Debug, PartialEq)]
pub struct Quarter {
    pub name: String,
    /// Its treasures, caches and relays.
    pub reward: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub seed: u64,
    /// By gauge, up to those that need a bot. Empty if the seed failed.
    values: Vec<f64>,
    pub quarters: Vec<Quarter>,
    pub played: Option<Played>,
    /// Why the seed could not be generated or played.
    pub failure: Option<String>,
}

impl Row {
    pub(super) fn of(survey: &Survey, seed: u64) -> Self {
        Self::measured(survey, seed).unwrap_or_else(|error| Self {
            seed,
            failure: Some(error.detail()),
            ..Self::default()
        })
    }

    fn measured(
        Survey {
            blueprint,
            playtest,
        }: &Survey,
        seed: u64,
    ) -> Result<Self> {
        let is_world = blueprint.preset.world().is_some();
        let needs_world_map = is_world || blueprint.preset.is_journey() && playtest.is_some();
        let world_map = needs_world_map
            .then(|| {
                blueprint
                    .world_map(seed, &Progress::default())
                    .map(Arc::new)
            })
            .transpose()?;
        let maps = match &world_map {
            Some(world_map) if is_world => world_map.maps.clone(),
            Some(world_map) => world_map.maps[..1].to_vec(),
            None => vec![Arc::new(blueprint.generate(seed)?)],
        };
        // A world's shape is the mean of its maps', and its content is their sum.
        let total = |gauge: Gauge| {
            let sum: f64 = maps.iter().map(|map| read(gauge, map, blueprint)).sum();
            rounded(if gauge.shape().is_some() {
                sum / maps.len() as f64
            } else {
                sum
            })
        };
        let values = Gauge::all()
            .filter(|gauge| !gauge.needs_bot())
            .map(total)
            .collect();
        let quarter = |(position, placed): (usize, &crate::level::PlacedQuarter)| {
            let is_inside = |object: &Object| {
                quarter_bounds(position, maps[0].width() / 2).contains(object.at())
            };
            let reward = maps[0]
                .objects
                .iter()
                .filter(|it| is_treasure(it))
                .chain(relays(&maps[0], blueprint))
                .filter(|it| is_inside(it))
                .count();
            Quarter {
                name: placed.prefab.clone(),
                reward,
            }
        };
        let play = |playtest: &super::Playtest| {
            let game = match world_map.clone() {
                Some(world_map) => blueprint.play_world(world_map, Options::default()),
                None => blueprint.play_map(maps[0].clone(), Options::default()),
            };
            game.map(|game| playtest.play(game, |_, _| {}))
        };
        let played = playtest.as_ref().map(play).transpose()?;
        Ok(Self {
            seed,
            values,
            quarters: maps[0].quarters.iter().enumerate().map(quarter).collect(),
            played,
            failure: None,
        })
    }

    pub fn get(&self, gauge: Gauge) -> Option<f64> {
        let played = || self.played.as_ref();
        match gauge {
            Gauge::Turns => Some(played()?.turns.into()),
            Gauge::Damage => Some(played()?.damage.into()),
            Gauge::Waves => Some(played()?.waves.into()),
            Gauge::WinRate => Some((played()?.verdict == Verdict::Won).into()),
            Gauge::TimeoutRate => Some((played()?.verdict == Verdict::Timeout).into()),
            _ => self.values.get(gauge as usize).copied(),
        }
    }
}

/// To six places, so that a figure reads the same wherever it is printed. Adding zero mends a negative zero.
pub(super) fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

fn is_treasure(object: &Object) -> bool {
    matches!(object.kind, ObjectKind::Treasure | ObjectKind::Cache) || object.kind.is_site()
}

fn relays<'a>(level: &'a Level, blueprint: &'a Blueprint) -> impl Iterator<Item = &'a Object> {
    level
        .machines(&blueprint.library)
        .filter(|(_, machine)| machine.function == Function::Relay)
        .map(|(object, _)| object)
}

fn read(gauge: Gauge, level: &Level, blueprint: &Blueprint) -> f64 {
    let library = &blueprint.library;
    let count = |test: fn(&Object) -> bool| {
        level.objects.iter().filter(|object| test(object)).count() as f64
    };
    let hostiles = level.objects.iter().filter_map(|object| {
        let (squad, species) = (
            object.squad.as_ref()?,
            library.find::<Species>(&object.name)?,
        );
        species
            .threatens(squad.stance)
            .then_some((object, squad, species))
    });
    match gauge {
        _ if let Some(metric) = gauge.shape() => measure::measure(level, metric),
        Gauge::Threat => {
            let rules = library
                .get(&blueprint.preset.rules)
                .cloned()
                .unwrap_or_default();
            hostiles
                .map(|(object, squad, species)| {
                    f64::from(squad.count)
                        * squad
                            .stats(species, object.depth_on(level.depth), &rules, library)
                            .threat()
                })
                .sum()
        }
        Gauge::Hostiles => hostiles.map(|(_, squad, _)| f64::from(squad.count)).sum(),
        Gauge::Traps => count(|object| object.kind == ObjectKind::Trap),
        Gauge::Treasure => count(is_treasure),
        Gauge::Rests => count(|object| matches!(object.kind, ObjectKind::Rest | ObjectKind::Inn)),
        Gauge::Relays => relays(level, blueprint).count() as f64,
        Gauge::Quarters => level
            .quarters
            .iter()
            .map(|quarter| &quarter.prefab)
            .collect::<BTreeSet<_>>()
            .len() as f64,
        _ => 1.0,
    }
}
