//! The horde: each wave is placed the moment the last one falls.

use crate::play::event::Signal;
use crate::play::map::is_default;
use serde::{Deserialize, Serialize};

use crate::content::{Affix, Horde, Library, Species, Stance};
use crate::error::{Result, fail};
use crate::grid::Pos;
use crate::level::{Level, Squad};
use crate::play::event::EventKind;
use crate::play::map::MapState;
use crate::random::Rng;

/// One monster of a wave.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub at: Pos,
    pub species: String,
    pub elite: Option<Affix>,
    pub depth: i32,
}

/// The species of a depth that fight, and that pass a test.
pub(super) fn recruits(
    library: &Library,
    depth: i32,
    suits: impl Fn(&Species) -> bool,
) -> Vec<&str> {
    let may_come = |species: &Species| {
        species.depth <= depth && species.threatens(Stance::Hunting) && suits(species)
    };
    library
        .all::<Species>()
        .filter(|(_, species)| may_come(species))
        .map(|(name, _)| name)
        .collect()
}

/// Who comes in wave `n` and where they stand. The game and the preview both ask this.
///
/// A map with no spawn queue sends its waves in around its exits.
pub fn wave(
    rules: &Horde,
    level: &Level,
    library: &Library,
    n: i32,
    is_free: impl Fn(Pos) -> bool,
) -> Vec<Arrival> {
    let depth = level.depth + n - 1;
    let species = recruits(library, depth, |species| {
        !species.tags.iter().any(|tag| rules.barred.contains(tag))
    });
    let mut slots = level.spawn_queue.clone();
    if slots.is_empty() {
        slots.extend(level.exits.iter().flat_map(|exit| exit.within(2)));
        slots.sort();
        slots.dedup();
    }
    let mut rng = Rng::new(level.seed, &format!("wave/{n}"));
    let arrival = |at| {
        let elite = rng
            .pick(&Affix::ALL)
            .copied()
            .filter(|_| rng.chance(rules.elite_chance(n)));
        Some(Arrival {
            at,
            species: (*rng.pick(&species)?).to_owned(),
            elite,
            depth,
        })
    };
    slots
        .into_iter()
        .filter(|&slot| is_free(slot))
        .take(rules.count(n))
        .filter_map(arrival)
        .collect()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HordeState {
    pub rules: Horde,
    pub wave: i32,
    pub essence: i32,
    /// False only while every slot is stood on.
    placed: bool,
    /// Its waves are shaped ones, which come by their own schedule.
    scheduled: bool,
    /// The last wave has fallen, and the journey goes on.
    #[serde(default, skip_serializing_if = "is_default")]
    outlasted: bool,
}

impl HordeState {
    pub fn new(rules: Horde, map: &mut MapState) -> Result<Self> {
        let setup = &map.setup;
        let scheduled = setup.blueprint.preset.waves.is_some();
        if !scheduled
            && wave(
                &rules,
                &setup.level,
                setup.library(),
                rules.first_wave,
                |pos| map.party_can_stand(pos),
            )
            .is_empty()
        {
            fail!(
                "wave {} would be empty: the horde needs a spawn queue or an exit, and a species of its depth with no barred tag",
                rules.first_wave
            );
        }
        let mut horde = Self {
            wave: rules.first_wave,
            rules,
            essence: 0,
            placed: false,
            scheduled,
            outlasted: false,
        };
        horde.begin_wave(map);
        // Later waves arrive in the middle of a turn, and sit that one out. The first does not.
        map.core
            .crowd
            .iter_mut()
            .for_each(|actor| actor.ready_at = 0);
        Ok(horde)
    }

    fn begin_wave(&mut self, map: &mut MapState) {
        let healed = map.heal(self.rules.heal);
        if !self.scheduled && !map.setup.options.peaceful {
            let count = self.place(map);
            let healing = if healed > 0 {
                format!(" The party heals {healed}.")
            } else {
                String::new()
            };
            map.tell(
                EventKind::Wave,
                map.core.party.at,
                format!("Wave {} arrives, {count} strong.{healing}", self.wave),
            );
        }
    }

    fn place(&mut self, map: &mut MapState) -> usize {
        let arrivals = wave(
            &self.rules,
            &map.setup.level,
            map.setup.library(),
            self.wave,
            |pos| map.party_can_stand(pos) && !map.is_occupied(pos),
        );
        let summon = |arrival: &Arrival| {
            map.summon(
                &arrival.species,
                arrival.at,
                &Squad {
                    elite: arrival.elite,
                    ..Squad::lone(Stance::Hunting)
                },
                arrival.depth,
            )
        };
        let count = arrivals.iter().filter_map(summon).count();
        self.placed = count > 0;
        count
    }

    /// Moves on to the next wave if no hostile lives.
    pub fn review(&mut self, map: &mut MapState) {
        match self.placed {
            _ if self.scheduled
                || self.outlasted
                || map.core.ending.is_some()
                || map.core.crowd.iter().any(|actor| actor.is_hostile()) => {}
            true => self.bank(map),
            false => _ = self.place(map),
        }
    }

    pub(in crate::play) fn react(&mut self, signal: &Signal, map: &mut MapState) {
        if *signal == Signal::WaveCleared && !self.outlasted {
            self.bank(map);
        }
    }

    fn bank(&mut self, map: &mut MapState) {
        let banked = self.wave * self.rules.essence;
        self.essence = self.essence.saturating_add(banked);
        map.tell(
            EventKind::Wave,
            map.core.party.at,
            format!("Wave {} is cleared: {banked} essence banked.", self.wave),
        );
        if self.rules.last_wave.is_some_and(|last| self.wave >= last) {
            self.outlasted = map.setup.in_journey;
            return map.outlast("The party has outlasted the horde.");
        }
        self.wave += 1;
        self.begin_wave(map);
    }
}
