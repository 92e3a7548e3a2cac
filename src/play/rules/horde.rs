//! The horde: each wave is placed the moment the last one falls.

use serde::{Deserialize, Serialize};

use super::recruits;
use crate::content::{Affix, Horde, Library, Stance};
use crate::error::{Result, fail};
use crate::grid::Pos;
use crate::level::{Level, Squad};
use crate::play::event::detail::Cause;
use crate::play::event::{EndCause, Happening, Wave};
use crate::play::map::MapState;
use crate::play::signal::Signal;
use crate::play::spawn;
use crate::play::storage::is_default;
use crate::random::Rng;

/// One monster of a wave.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub at: Pos,
    pub species: String,
    pub elite: Option<Affix>,
    pub depth: i32,
}

/// Who comes in a wave and where they stand. The game and the preview both ask this.
///
/// A map with no spawn queue sends its waves in around its exits.
pub fn wave(
    rules: &Horde,
    level: &Level,
    library: &Library,
    number: i32,
    is_free: impl Fn(Pos) -> bool,
) -> Vec<Arrival> {
    let depth = level.depth + number - 1;
    let species = recruits::species(library, depth, |species| {
        !recruits::has_any_tag(species, &rules.barred)
    });
    let mut slots: Vec<Pos> = level.spawn_queue().iter().map(|slot| slot.at).collect();
    if slots.is_empty() {
        slots.extend(level.exits.iter().flat_map(|exit| exit.within(2)));
        slots.sort();
        slots.dedup();
    }

    let mut rng = Rng::new(level.seed, &format!("wave/{number}"));
    let mut arrivals = Vec::new();
    for at in slots
        .into_iter()
        .filter(|&slot| is_free(slot))
        .take(rules.count(number))
    {
        let elite = recruits::roll_elite(rules.elite_chance(number), &mut rng);
        if let Some(&species) = rng.pick(&species) {
            arrivals.push(Arrival {
                at,
                species: species.to_owned(),
                elite,
                depth,
            });
        }
    }
    arrivals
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
    pub(super) fn new(rules: Horde, map: &mut MapState) -> Result<Self> {
        let setup = &map.setup;
        let scheduled = setup.blueprint.preset.waves.is_some();
        let can_stand = |pos| map.terrain().party_can_stand(pos);
        if !scheduled
            && wave(
                &rules,
                &setup.level,
                setup.library(),
                rules.first_wave,
                can_stand,
            )
            .is_empty()
        {
            fail!(
                "wave {} would be empty: the horde needs a spawn queue or an exit, \
                 and a species of its depth with no barred tag",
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
        for actor in map.saved.actors.iter_mut() {
            actor.ready_at = 0;
        }
        Ok(horde)
    }

    #[cfg(feature = "gui")]
    pub fn is_outlasted(&self) -> bool {
        self.outlasted
    }

    /// The last wave that was cleared, or zero. `is_won` says whether the run is.
    #[cfg(feature = "authoring")]
    pub fn score(&self, is_won: bool) -> i32 {
        let is_over = self.outlasted
            || (is_won && self.rules.last_wave.is_some_and(|last| self.wave >= last));
        match self.wave - i32::from(!is_over) {
            cleared if cleared < self.rules.first_wave => 0,
            cleared => cleared,
        }
    }

    fn begin_wave(&mut self, map: &mut MapState) {
        let arrives = !self.scheduled && !map.setup.options.peaceful;
        let cause = if arrives { Cause::Told } else { Cause::Victory };
        let healed = map.heal_party(self.rules.heal, cause);
        if arrives {
            let count = self.place(map);
            map.report_here(Happening::Wave(Wave::Arrived {
                number: self.wave,
                count,
                healed,
            }));
        }
    }

    /// Places the current wave, and says how many of it found room.
    fn place(&mut self, map: &mut MapState) -> usize {
        let obstacles = map.obstacles();
        let is_free = |pos| obstacles.terrain.party_can_stand(pos) && !obstacles.is_occupied(pos);
        let mut count = 0;
        for arrival in wave(
            &self.rules,
            &map.setup.level,
            map.setup.library(),
            self.wave,
            is_free,
        ) {
            let squad = Squad {
                elite: arrival.elite,
                ..Squad::lone(Stance::Hunting)
            };
            if spawn::summon(map, &arrival.species, arrival.at, &squad, arrival.depth).is_some() {
                count += 1;
            }
        }
        self.placed = count > 0;
        count
    }

    /// Moves on to the next wave if no hostile lives.
    pub(in crate::play) fn review(&mut self, map: &mut MapState) {
        if self.scheduled || self.outlasted || map.has_ended() || map.saved.actors.any_hostile() {
            return;
        }
        if self.placed {
            self.finish_wave(map);
        } else {
            self.place(map);
        }
    }

    pub(super) fn react(&mut self, signal: &Signal, map: &mut MapState) {
        if *signal == Signal::WaveCleared && !self.outlasted {
            self.finish_wave(map);
        }
    }

    fn finish_wave(&mut self, map: &mut MapState) {
        let essence = self.wave * self.rules.essence;
        self.essence = self.essence.saturating_add(essence);
        if map.setup.keeps_essence {
            map.saved.party.essence = map.saved.party.essence.saturating_add(essence);
        }
        map.report_here(Happening::Wave(Wave::Cleared {
            number: self.wave,
            essence,
        }));
        if self.rules.last_wave.is_some_and(|last| self.wave >= last) {
            self.outlasted = map.setup.in_journey;
            map.outlast(EndCause::OutlastedHorde);
        } else {
            self.wave += 1;
            self.begin_wave(map);
        }
    }
}
