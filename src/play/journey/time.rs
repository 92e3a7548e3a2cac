//! The world's clock: its days, invasions, and maps catching up with it.

use super::state::Journey;
use crate::content::{Stance, Time};
use crate::generate::Encounter;
use crate::grid::Pos;
use crate::play::actor::{ActorId, Alert};
use crate::play::event::Happening;
use crate::play::map::MapState;
use crate::play::{behaviour, spawn};
use crate::world_map::LinkKind;

pub(super) const HOURS_A_DAY: u32 = 24;
/// Where the party is while a map goes on without it: out of every creature's sight.
const AWAY: Pos = Pos::new(-1000, -1000);
/// No map's own clock is wound on past this, which keeps the timing of its waves in range.
const LAST_TURN: u32 = 1 << 24;

impl Journey {
    /// Lets the world's clock run, unless the party is where it does not.
    pub(super) fn advance_clock(&mut self, turns: u32, map: &mut MapState) {
        if self.graph()[self.progress.here].time != Time::Runs {
            return;
        }
        let day = HOURS_A_DAY * self.rules().hour_turns as u32;
        let before = self.progress.clock;
        self.progress.clock = before.saturating_add(turns);
        for _ in before / day..self.progress.clock / day {
            self.begin_tower_day(map);
        }
    }

    /// Lets some turns go by on a map without the party.
    pub(super) fn catch_up(&mut self, turns: u32, map: &mut MapState) {
        if turns == 0 {
            return;
        }
        let at = std::mem::replace(&mut map.saved.party.at, AWAY);
        let event_count = map.events.len();
        let before = map.saved.turn;
        map.saved.turn = (before + turns).min(LAST_TURN).max(before);
        map.update_sight();

        let period = self.rules().invasion_turns as u32;
        let invasions = map.saved.turn / period - before / period;
        for _ in 0..invasions.min(self.rules().invaders as u32) {
            self.invade(map);
        }

        for actor in map.saved.actors.iter_mut() {
            actor.alert = Alert::Calm;
        }
        let roamers: Vec<ActorId> = map
            .saved
            .actors
            .iter()
            .filter(|actor| !matches!(actor.stance, Stance::Hunting | Stance::Allied))
            .map(|actor| actor.id)
            .collect();
        for _ in 0..turns.min(self.rules().catch_up as u32) {
            for &id in &roamers {
                behaviour::take_turn(map, id);
            }
        }

        map.saved.party.at = at;
        map.events.truncate(event_count);
        map.signals.clear();
    }

    /// Each invasion portal sends out the denizens from beyond it, as near this map's level as they come.
    pub(super) fn invade(&mut self, map: &mut MapState) {
        let graph = &self.setup.world_map.graph;
        let library = &self.setup.blueprint.library;
        let rng = &mut self.progress.rng;
        let portals = graph
            .links_from(self.progress.here)
            .filter(|(_, link)| link.kind == LinkKind::Invasion);
        for (_, link) in portals {
            let (Some(to), Some(&at)) = (link.to, link.cells.first()) else {
                continue;
            };
            let plane = graph[to].preset.plane.clone().unwrap_or_default();
            let already_out = map
                .saved
                .actors
                .iter()
                .filter(|actor| actor.is_hostile() && actor.home == at)
                .count();
            let room = (self.setup.rules.travel.invaders as usize).saturating_sub(already_out);
            let level = graph[link.from].level;
            let Ok(invaders) = Encounter::build(library, &plane.denizens, level, plane.group, rng)
            else {
                continue;
            };

            for group in invaders.groups.iter().take(room) {
                let squad = invaders.squad(group, Stance::Wandering, rng);
                if let Some(id) = spawn::add_encounter(map, &group.species, at, &squad, group.level)
                    && let Some(invader) = map.saved.actors.get(id)
                {
                    map.report_if_seen(invader.at(), Happening::Invaded(invader.into()));
                }
            }
        }
    }
}
