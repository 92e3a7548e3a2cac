//! Shaped waves on a turn-based map, where a second is a turn.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::recruits;
use crate::content::{Stance, Waves};
use crate::error::{Result, fail};
use crate::grid::Pos;
use crate::level::{Level, Squad};
use crate::play::actor::{Actor, ActorId};
use crate::play::event::{EndCause, Happening, Wave};
use crate::play::map::MapState;
use crate::play::setup::Setup;
use crate::play::signal::Signal;
use crate::play::spawn;
use crate::play::storage::is_default;
use crate::schedule::{Entrant, Schedule, TICKS_A_SECOND, Ticks};

/// The anchor, or else the exit, that lies most nearly on a bearing from the middle of the map.
pub fn gate(level: &Level, bearing: i32) -> Option<Pos> {
    let gates = if level.anchors.is_empty() {
        &level.exits
    } else {
        &level.anchors
    };
    let degrees_off = |gate: &Pos| {
        let from_middle = *gate - level.size().centre();
        let own = libm::atan2(from_middle.x.into(), (-from_middle.y).into()).to_degrees() as i32;
        ((own - bearing + 180).rem_euclid(360) - 180).abs()
    };
    gates.iter().copied().min_by_key(degrees_off)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WavesState {
    schedule: Schedule,
    tags: Vec<String>,
    /// The living attackers, each with its wave.
    attackers: BTreeMap<ActorId, i32>,
    uncleared: BTreeSet<i32>,
    /// The newest wave that has begun.
    pub wave: i32,
    /// The last wave has fallen, and the journey goes on.
    #[serde(default, skip_serializing_if = "is_default")]
    outlasted: bool,
}

impl WavesState {
    pub(super) fn new(rules: &Waves, map: &mut MapState) -> Result<Self> {
        let level = &map.setup.level;
        let mut waves = Self {
            schedule: Schedule::new(rules, level.seed, 0),
            tags: rules.tags.clone(),
            attackers: BTreeMap::new(),
            uncleared: BTreeSet::new(),
            wave: 0,
            outlasted: false,
        };
        if gate(level, 0).is_none() {
            fail!("shaped waves need an anchor or an exit to enter at, and this map has neither");
        }
        if waves.species(&map.setup, level.depth).is_empty() {
            fail!(
                "waves.tags: no species of depth {} has any of the tags {:?}",
                level.depth,
                rules.tags
            );
        }
        waves.admit(0, map);
        Ok(waves)
    }

    #[cfg(feature = "gui")]
    pub(super) fn edit(&mut self, rules: &Waves, map: &MapState) {
        self.tags.clone_from(&rules.tags);
        self.schedule
            .edit(rules, map.saved.turn as Ticks * TICKS_A_SECOND);
    }

    /// Whether every wave that has begun has fallen.
    #[cfg(feature = "authoring")]
    pub fn is_cleared(&self) -> bool {
        self.uncleared.is_empty()
    }

    /// Whether the schedule can be played on from.
    #[cfg(feature = "authoring")]
    pub fn is_in_range(&self) -> bool {
        self.schedule.is_in_range()
    }

    /// The species that have one of the waves' tags; or, with no tags, those that the horde does not bar.
    fn species<'a>(&self, setup: &'a Setup, depth: i32) -> Vec<&'a str> {
        let barred = setup
            .blueprint
            .preset
            .horde
            .clone()
            .unwrap_or_default()
            .barred;
        recruits::species(setup.library(), depth, |species| {
            if self.tags.is_empty() {
                !recruits::has_any_tag(species, &barred)
            } else {
                recruits::has_any_tag(species, &self.tags)
            }
        })
    }

    pub(super) fn end_turn(&mut self, map: &mut MapState) {
        self.admit((map.saved.turn as Ticks + 1) * TICKS_A_SECOND, map);
    }

    /// Lets in the attackers that are due.
    fn admit(&mut self, now: Ticks, map: &mut MapState) {
        if map.setup.options.peaceful {
            return;
        }
        if let Some(wave) = self.schedule.begin_due(now, self.attackers.len()) {
            self.wave += 1;
            self.uncleared.insert(self.wave);
            let news = Wave::Shaped {
                number: self.wave,
                count: wave.entrants.len(),
                shape: wave.shape,
            };
            map.report_here(Happening::Wave(news));
        }
        for entrant in self.schedule.enter(now) {
            if let Some(id) = self.bring_in(entrant, map) {
                self.attackers.insert(id, entrant.wave);
            } else {
                self.schedule.defer(entrant);
            }
        }
    }

    fn bring_in(&self, entrant: Entrant, map: &mut MapState) -> Option<ActorId> {
        let setup = map.setup.clone();
        let mut depth = setup.level.depth;
        let mut elite_chance = 0.0;
        // Under a horde, attackers grow with their wave just as its own would.
        if let Some(horde) = &setup.blueprint.preset.horde {
            let number = horde.first_wave + entrant.wave - 1;
            depth += number - 1;
            elite_chance = horde.elite_chance(number);
        }
        let species = *map.saved.rng.pick(&self.species(&setup, depth))?;
        let elite = recruits::roll_elite(elite_chance, &mut map.saved.rng);
        let squad = Squad {
            elite,
            ..Squad::lone(Stance::Hunting)
        };
        let at = gate(&setup.level, entrant.bearing)?;
        spawn::summon(map, species, at, &squad, depth).map(|actor| actor.id)
    }

    /// Sends the fallen back to the pool, and signals each wave that is gone.
    pub(in crate::play) fn review(&mut self, map: &mut MapState) {
        self.attackers
            .retain(|&id, _| map.saved.actors.get(id).is_some_and(Actor::is_hostile));
        let is_gone = |wave: &i32| {
            !self.schedule.is_entering(*wave) && !self.attackers.values().any(|own| own == wave)
        };
        for _ in self.uncleared.extract_if(.., is_gone) {
            map.signals.push(Signal::WaveCleared);
        }
        let is_over = self.wave > 0 && self.schedule.is_finished() && self.uncleared.is_empty();
        if is_over && !self.outlasted && map.setup.level.exits.is_empty() {
            self.outlasted = map.setup.in_journey;
            map.outlast(EndCause::OutlastedWaves);
        }
    }
}
