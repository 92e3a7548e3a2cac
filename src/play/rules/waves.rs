//! Shaped waves on a turn-based map, where a second is a turn.

use crate::play::map::is_default;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::horde::recruits;
use crate::content::field::Choice as _;
use crate::content::{Affix, Horde, Species, Stance, Waves};
use crate::error::{Result, fail};
use crate::grid::Pos;
use crate::level::{Level, Squad};
use crate::play::actor::ActorId;
use crate::play::event::{EventKind, Signal};
use crate::play::map::MapState;
use crate::schedule::{Entrant, Schedule, TICKS_A_SECOND, Ticks};

/// The anchor, or else the exit, that lies most nearly on a bearing from the middle of the map.
pub fn gate(level: &Level, bearing: i32) -> Option<Pos> {
    let gates = if level.anchors.is_empty() {
        &level.exits
    } else {
        &level.anchors
    };
    let turn = |gate: &Pos| {
        let from_middle = *gate - level.size().centre();
        let own = libm::atan2(from_middle.x.into(), (-from_middle.y).into()).to_degrees() as i32;
        ((own - bearing + 180).rem_euclid(360) - 180).abs()
    };
    gates.iter().copied().min_by_key(turn)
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
    pub fn new(rules: &Waves, map: &mut MapState) -> Result<Self> {
        let schedule = Schedule::new(rules, map.setup.level.seed, 0);
        let mut waves = Self {
            schedule,
            tags: rules.tags.clone(),
            attackers: BTreeMap::new(),
            uncleared: BTreeSet::new(),
            wave: 0,
            outlasted: false,
        };
        if gate(&map.setup.level, 0).is_none() {
            fail!("shaped waves need an anchor or an exit to enter at, and this map has neither");
        }
        let depth = map.setup.level.depth;
        if waves.species(map, depth).is_empty() {
            fail!(
                "waves.tags: no species of depth {depth} has any of the tags {:?}",
                rules.tags
            );
        }
        waves.admit(0, map);
        Ok(waves)
    }

    fn species(&self, map: &MapState, depth: i32) -> Vec<String> {
        let barred = map
            .setup
            .blueprint
            .preset
            .horde
            .clone()
            .unwrap_or_default()
            .barred;
        let has_any =
            |species: &Species, tags: &[String]| species.tags.iter().any(|tag| tags.contains(tag));
        let suits = |species: &Species| {
            if self.tags.is_empty() {
                !has_any(species, &barred)
            } else {
                has_any(species, &self.tags)
            }
        };
        recruits(map.setup.library(), depth, suits)
            .into_iter()
            .map(str::to_owned)
            .collect()
    }

    pub fn end_turn(&mut self, map: &mut MapState) {
        self.admit((map.core.turn as Ticks + 1) * TICKS_A_SECOND, map);
    }

    fn admit(&mut self, now: Ticks, map: &mut MapState) {
        if map.setup.options.peaceful {
            return;
        }
        if let Some(wave) = self.schedule.begin_due(now, self.attackers.len()) {
            self.wave += 1;
            self.uncleared.insert(self.wave);
            let text = format!(
                "Wave {} comes: {}, {} strong.",
                self.wave,
                wave.shape.variant().key(),
                wave.entrants.len()
            );
            map.tell(EventKind::Wave, map.core.party.at, text);
        }
        for entrant in self.schedule.enter(now) {
            match self.bring(entrant, map) {
                Some(id) => _ = self.attackers.insert(id, entrant.wave),
                None => self.schedule.defer(entrant),
            }
        }
    }

    /// Under a horde, attackers grow with their wave just as its own would.
    fn bring(&self, entrant: Entrant, map: &mut MapState) -> Option<ActorId> {
        let setup = map.setup.clone();
        let horde: Option<&Horde> = setup.blueprint.preset.horde.as_ref();
        let n = horde.map_or(1, |horde| horde.first_wave + entrant.wave - 1);
        let (depth, elite_chance) = (
            setup.level.depth + n - 1,
            horde.map_or(0.0, |horde| horde.elite_chance(n)),
        );
        let (species, rng) = (self.species(map, depth), &mut map.core.rng);
        let (species, elite) = (
            rng.pick(&species)?,
            rng.pick(&Affix::ALL)
                .copied()
                .filter(|_| rng.chance(elite_chance)),
        );
        let at = map.summon(
            species,
            gate(&setup.level, entrant.bearing)?,
            &Squad {
                elite,
                ..Squad::lone(Stance::Hunting)
            },
            depth,
        )?;
        map.core.crowd.at(at).map(|actor| actor.id)
    }

    /// Sends the fallen back to the pool, and reports each wave that is gone.
    pub fn review(&mut self, map: &mut MapState) {
        self.attackers.retain(|&id, _| {
            map.core
                .crowd
                .get(id)
                .is_some_and(|actor| actor.is_hostile())
        });
        let is_gone = |wave: &i32| {
            !self.schedule.is_entering(*wave) && !self.attackers.values().any(|own| own == wave)
        };
        map.signals.extend(
            self.uncleared
                .extract_if(.., is_gone)
                .map(|_| Signal::WaveCleared),
        );
        let is_over = self.wave > 0 && self.schedule.is_spent() && self.uncleared.is_empty();
        if is_over && !self.outlasted && map.setup.level.exits.is_empty() {
            self.outlasted = map.setup.in_journey;
            map.outlast("The party has outlasted every wave.");
        }
    }
}
