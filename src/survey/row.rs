//! What is measured on one seed.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::playtest::Played;
use super::{Survey, Verdict};
use crate::content::{
    ContentMetric, Effect, Feature, Function, Library, Metric, Opening, PlayMetric, Species,
    each_variant,
};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::level::{Level, Object, ObjectKind, PlacedRoom, measure, quarter_bounds};
use crate::play::Options;
use crate::progress::Progress;

/// One position of a garrison.
#[derive(Clone, Debug, PartialEq)]
pub struct Quarter {
    pub name: String,
    /// Its treasures, caches and relays.
    pub reward: usize,
}

/// All that was measured on one seed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub seed: u64,
    /// By metric. Both are empty if the seed failed.
    shape: Vec<f64>,
    content: Vec<f64>,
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

    fn measured(survey: &Survey, seed: u64) -> Result<Self> {
        let blueprint = &survey.blueprint;
        let is_world = blueprint.preset.world().is_some();
        let plays_journey = blueprint.preset.is_journey() && survey.playtest.is_some();
        let world_map = if is_world || plays_journey {
            Some(Arc::new(blueprint.world_map(seed, &Progress::default())?))
        } else {
            None
        };
        let maps = match &world_map {
            Some(world_map) if is_world => world_map.maps.clone(),
            Some(world_map) => world_map.maps[..1].to_vec(),
            None => vec![Arc::new(blueprint.generate(seed)?)],
        };
        // A world's shape is the mean of its maps', and its content is their sum. A share is the mean of its dungeons'.
        let shape = each_variant()
            .map(|metric| {
                let sum: f64 = maps.iter().map(|map| measure::measure(map, metric)).sum();
                rounded(sum / maps.len() as f64)
            })
            .collect();
        let content = each_variant()
            .map(|metric| {
                let sum: f64 = maps
                    .iter()
                    .map(|map| count_content(metric, map, blueprint))
                    .sum();
                let is_share = matches!(
                    metric,
                    ContentMetric::Backtracking | ContentMetric::Optional
                );
                let dungeons = maps
                    .iter()
                    .filter(|map| is_share && !map.rooms().is_empty());
                rounded(sum / dungeons.count().max(1) as f64)
            })
            .collect();
        let played = match survey.playtest {
            Some(playtest) => {
                let game = match world_map {
                    Some(world_map) => blueprint.play_world(world_map, Options::default())?,
                    None => blueprint.play_map(maps[0].clone(), Options::default())?,
                };
                Some(playtest.play(game, |_, _| {}))
            }
            None => None,
        };
        Ok(Self {
            seed,
            shape,
            content,
            quarters: quarters(&maps[0], &blueprint.library),
            played,
            failure: None,
        })
    }

    /// None if the seed failed, or if the metric needs a bot and none played.
    pub fn get(&self, metric: Metric) -> Option<f64> {
        match metric {
            Metric::Shape(metric) => self.shape.get(metric as usize).copied(),
            Metric::Content(metric) => self.content.get(metric as usize).copied(),
            Metric::Play(metric) => Some(measure_run(metric, self.played.as_ref()?)),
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

fn relays<'a>(level: &'a Level, library: &'a Library) -> impl Iterator<Item = &'a Object> {
    level
        .machines(library)
        .filter(|(_, machine)| machine.function == Function::Relay)
        .map(|(object, _)| object)
}

/// The quarters of a garrison, by position.
fn quarters(level: &Level, library: &Library) -> Vec<Quarter> {
    let mut quarters = Vec::new();
    for (position, placed) in level.quarters().iter().enumerate() {
        let bounds = quarter_bounds(position, level.width() / 2);
        let treasures = level.objects.iter().filter(|object| is_treasure(object));
        let reward = treasures
            .chain(relays(level, library))
            .filter(|object| bounds.contains(object.at()))
            .count();
        quarters.push(Quarter {
            name: placed.prefab.clone(),
            reward,
        });
    }
    quarters
}

fn measure_run(metric: PlayMetric, played: &Played) -> f64 {
    match metric {
        PlayMetric::Turns => played.turns.into(),
        PlayMetric::Damage => played.damage.into(),
        PlayMetric::Waves => played.waves.into(),
        PlayMetric::Resting => rounded(played.resting),
        PlayMetric::WinRate => (played.verdict == Verdict::Won).into(),
        PlayMetric::TimeoutRate => (played.verdict == Verdict::Timeout).into(),
    }
}

fn count_content(metric: ContentMetric, level: &Level, blueprint: &Blueprint) -> f64 {
    let library = &blueprint.library;
    let count = |test: fn(&Object) -> bool| {
        level.objects.iter().filter(|object| test(object)).count() as f64
    };
    let hostiles = level.objects.iter().filter_map(|object| {
        let squad = object.squad.as_ref()?;
        let species = library.find::<Species>(&object.name)?;
        species
            .threatens(squad.stance)
            .then_some((object, squad, species))
    });
    match metric {
        ContentMetric::Backtracking => {
            let visits = || level.rooms().iter().map(|room| room.visits);
            let again: u32 = visits().map(|visits| visits.saturating_sub(1)).sum();
            f64::from(again) / f64::from(visits().sum::<u32>().max(1))
        }
        ContentMetric::Optional => {
            let floor = |room: &PlacedRoom| {
                room.bounds
                    .cells()
                    .filter(|&cell| level.is_walkable(cell))
                    .count()
            };
            let unvisited = level.rooms().iter().filter(|room| room.visits == 0);
            unvisited.map(floor).sum::<usize>() as f64
                / level.rooms().iter().map(floor).sum::<usize>().max(1) as f64
        }
        ContentMetric::Threat => {
            let rules = library
                .get(&blueprint.preset.rules)
                .cloned()
                .unwrap_or_default();
            hostiles
                .map(|(object, squad, species)| {
                    let depth = object.depth_on(level.depth);
                    let stats = squad.stats(species, depth, &rules, library);
                    f64::from(squad.count) * stats.threat()
                })
                .sum()
        }
        ContentMetric::Hostiles => hostiles.map(|(_, squad, _)| f64::from(squad.count)).sum(),
        ContentMetric::Traps => count(|object| object.kind == ObjectKind::Trap),
        ContentMetric::Treasure => count(is_treasure),
        ContentMetric::Rests => {
            count(|object| matches!(object.kind, ObjectKind::Rest | ObjectKind::Inn))
        }
        ContentMetric::Relays => relays(level, library).count() as f64,
        ContentMetric::Quarters => {
            let prefabs: BTreeSet<_> = level
                .quarters()
                .iter()
                .map(|quarter| &quarter.prefab)
                .collect();
            prefabs.len() as f64
        }
        ContentMetric::Places => 1.0,
        ContentMetric::PhaseWalls => level
            .where_tile(|tile| tile.opening == Opening::Phase)
            .count() as f64,
        ContentMetric::Generators => {
            let machines = level.machines(library);
            machines
                .filter(|(_, machine)| machine.function == Function::Generator)
                .count() as f64
        }
        ContentMetric::StasisTraps => {
            let traps = level
                .objects
                .iter()
                .filter(|object| object.kind == ObjectKind::Trap);
            let traps = traps.filter_map(|trap| library.find::<Feature>(&trap.name));
            traps
                .filter(|trap| {
                    trap.effects
                        .iter()
                        .any(|effect| matches!(effect, Effect::Hold(_)))
                })
                .count() as f64
        }
        ContentMetric::BadDoors => {
            let doorways = level.doorways();
            doorways
                .doors
                .iter()
                .filter_map(|door| doorways.fault(door))
                .count() as f64
        }
    }
}
