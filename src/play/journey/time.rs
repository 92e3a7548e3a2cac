//! The world's clock: its days, invasions, and maps catching up with it.

use super::Journey;
use crate::content::{Stance, Time};
use crate::generate::Encounter;
use crate::grid::Pos;
use crate::play::EventKind;
use crate::play::actor::Alert;
use crate::play::map::MapState;
use crate::world_map::LinkKind;

pub(super) const HOURS_A_DAY: u32 = 24;
/// Where the party is while a map goes on without it: out of every creature's sight.
const AWAY: Pos = Pos::new(-1000, -1000);
/// No map's own clock is wound on past this, which keeps the timing of its waves in range.
const LAST_TURN: u32 = 1 << 24;

impl Journey {
    pub fn end_turn(&mut self, map: &mut MapState) {
        self.progress.turns += 1;
        self.pass(1, map);
        if (map.core.turn + 1).is_multiple_of(self.rules().invasion_turns as u32) {
            self.invade(map);
        }
    }

    /// Lets the world's clock run, unless the party is where it does not.
    pub(super) fn pass(&mut self, turns: u32, map: &mut MapState) {
        if self.graph()[self.progress.here].time == Time::Runs {
            let (day, before) = (
                HOURS_A_DAY * self.rules().hour_turns as u32,
                self.progress.clock,
            );
            self.progress.clock = before.saturating_add(turns);
            (before / day..self.progress.clock / day).for_each(|_| self.dawn_on_tower(map));
        }
    }

    /// Lets some turns go by on a map without the party.
    pub(super) fn catch_up(&mut self, turns: u32, map: &mut MapState) {
        if turns == 0 {
            return;
        }
        let (at, events) = (
            std::mem::replace(&mut map.core.party.at, AWAY),
            map.events.len(),
        );
        let (period, before) = (self.rules().invasion_turns as u32, map.core.turn);
        map.core.turn = (before + turns).min(LAST_TURN).max(before);
        map.look();
        (before / period..map.core.turn / period)
            .take(self.rules().invaders as usize)
            .for_each(|_| self.invade(map));
        map.core
            .crowd
            .iter_mut()
            .for_each(|actor| actor.alert = Alert::Calm);
        let roams = |stance| !matches!(stance, Stance::Hunting | Stance::Allied);
        let movers: Vec<_> = map
            .core
            .crowd
            .iter()
            .filter(|actor| roams(actor.stance))
            .map(|actor| actor.id)
            .collect();
        for _ in 0..turns.min(self.rules().catch_up as u32) {
            movers.iter().for_each(|&id| map.give_turn(id));
        }
        map.core.party.at = at;
        map.events.truncate(events);
        map.signals.clear();
    }

    /// Each invasion portal sends out the denizens from beyond it, as near this map's level as they come.
    fn invade(&mut self, map: &mut MapState) {
        let journey_setup = self.journey_setup.clone();
        let (graph, rng) = (&journey_setup.world_map.graph, &mut self.progress.rng);
        for (_, link) in graph
            .links_from(self.progress.here)
            .filter(|(_, link)| link.by == LinkKind::Invasion)
        {
            let (Some(to), Some(&at)) = (link.to, link.cells.first()) else {
                continue;
            };
            let plane = graph[to].preset.plane.clone().unwrap_or_default();
            let abroad = map
                .core
                .crowd
                .iter()
                .filter(|actor| actor.is_hostile() && actor.home == at)
                .count();
            let room = (journey_setup.rules.travel.invaders as usize).saturating_sub(abroad);
            let Ok(sortie) = Encounter::build(
                &journey_setup.blueprint.library,
                &plane.denizens,
                graph[link.from].level,
                plane.group,
                rng,
            ) else {
                continue;
            };
            for group in sortie.groups.iter().take(room) {
                if let Some(cell) = map.deploy(
                    &group.species,
                    at,
                    &sortie.squad(group, Stance::Wandering, rng),
                    group.level,
                ) {
                    map.show(
                        EventKind::Summoned,
                        cell,
                        "Invaders come through the portal.",
                    );
                }
            }
        }
    }
}
