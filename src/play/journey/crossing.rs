//! Moving the party, and all that goes with it, from one map to another.

use std::mem::replace;

use super::setup::ParkedMap;
use super::state::{Crossing, Journey, Landing};
use crate::grid::{BitGrid, Distances, Moves, Pos};
use crate::play::event::{Happening, Travel};
use crate::play::map::MapState;
use crate::play::party::PartyState;
use crate::play::rules::RuleSets;
use crate::play::{features, spawn};

impl Journey {
    /// Takes the party to another map if it has set out for one, and says whether it had.
    pub fn cross(&mut self, map: &mut MapState, rules: &mut RuleSets) -> bool {
        match self.crossing.take() {
            Some(crossing) if !map.has_ended() => {
                self.change_map(crossing, map, rules);
                true
            }
            _ => false,
        }
    }

    fn change_map(&mut self, crossing: Crossing, map: &mut MapState, rules: &mut RuleSets) {
        let Crossing {
            to,
            landing,
            relief,
            disaster,
        } = crossing;

        // What goes with the party.
        let allies = map.saved.actors.remove_allies();
        let relay_bonus = rules.hacking_bonus() * self.rules().relay_carry;
        let party = PartyState {
            relay_bonus,
            ..map.saved.party.clone()
        };
        map.shed_security(relief);
        let security = map.saved.security;
        if let Some(crawl) = &rules.crawl {
            self.progress.crawl_meters = (crawl.exhaustion, crawl.temptation);
        }

        // The two maps change places.
        let parked = self
            .parked
            .remove(&to)
            .unwrap_or_else(|| self.setup.fresh[to.0].clone());
        let (next_map, next_rules) = self.setup.unpark(to, &parked);
        let old_map = replace(map, next_map);
        let old_rules = replace(rules, next_rules);
        let left = ParkedMap::new(
            old_map.saved,
            old_rules,
            Some(self.progress.clock),
            Vec::new(),
        );
        self.parked.insert(self.progress.here, left);
        self.progress.came_from = replace(&mut self.progress.here, to);
        self.progress.visited.insert(to);
        // Crossing takes a turn, in which nobody else moves.
        self.progress.turns += 1;
        if let Some(since) = parked.since {
            self.catch_up(self.progress.clock - since, map);
        }

        // The party arrives.
        let at = match landing {
            Landing::At(at) => at,
            Landing::Elsewhere => self.far_cell(map),
        };
        map.events = old_map.events;
        map.is_staged = old_map.is_staged;
        map.saved.party = party;
        map.saved.security = security;
        spawn::set_party_down(map, at, allies);
        if let Some(crawl) = &mut rules.crawl {
            let (exhaustion, temptation) = self.progress.crawl_meters;
            crawl.carry_over(exhaustion, temptation, map);
        }
        map.report_here(Happening::Travel(Travel::Arrived(self.named_place(to))));
        map.events.extend_from_slice(&parked.opening);
        if landing == Landing::Elsewhere {
            thin_squads(map, self.rules().squad_loss as usize);
        }
        if let Some(disaster) = disaster {
            features::apply(map, disaster.name());
        }
    }

    /// A bare cell in the farther half of the map from where the party left it.
    pub(super) fn far_cell(&mut self, map: &MapState) -> Pos {
        let level = &map.setup.level;
        let saved = &map.saved;
        // Behind a barrier, the party might be shut in.
        let barred = BitGrid::of(level.size(), saved.floor.barriers.keys().copied());
        let distances = Distances::new(
            &(&level.party_floor() - &barred),
            [saved.party.at],
            Moves::Eight,
        );
        let half = distances.farthest().map_or(0, |(_, most)| most / 2);
        let is_bare = |pos: &Pos| {
            !saved.features.contains_key(pos)
                && !level.exits.contains(pos)
                && !saved.floor.sealed.get(*pos)
        };
        let cells: Vec<Pos> = distances
            .iter()
            .filter(|&(_, steps)| steps > half)
            .map(|(pos, _)| pos)
            .filter(is_bare)
            .collect();
        self.progress
            .rng
            .pick(&cells)
            .copied()
            .unwrap_or(saved.party.at)
    }
}

/// Takes members from every hostile squad, but never the last.
fn thin_squads(map: &mut MapState, loss: usize) {
    for squad in map
        .saved
        .actors
        .iter_mut()
        .filter(|actor| actor.is_hostile())
    {
        let left = squad.members.len().saturating_sub(loss).max(1);
        squad.members.truncate(left);
    }
    map.report_here(Happening::Travel(Travel::SquadsThinned));
}
