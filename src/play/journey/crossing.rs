//! Moving the party, and all that goes with it, from one map to another.

use super::{Journey, Parked};
use crate::content::{Feature, Ref};
use crate::grid::{Distances, Moves, Pos};
use crate::play::RuleSets;
use crate::play::actor::Actor;
use crate::play::map::{MapState, PartyState};
use crate::world_map::PlaceId;

#[derive(Clone, Debug)]
pub(super) struct Crossing {
    pub to: PlaceId,
    pub landing: Landing,
    /// The share of security that leaving sheds.
    pub relief: f64,
    /// What befalls the party as it arrives.
    pub disaster: Option<Ref<Feature>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Landing {
    At(Pos),
    /// Anywhere away from where the party left: it comes out of a garrison, and finds the squads thinned.
    Elsewhere,
}

impl Journey {
    /// Takes the party where it is bound, and says whether it was bound anywhere.
    pub fn cross(&mut self, map: &mut MapState, rules: &mut RuleSets) -> bool {
        let Some(Crossing {
            to,
            landing,
            relief,
            disaster,
        }) = self.bound.take().filter(|_| map.core.ending.is_none())
        else {
            return false;
        };
        let allies: Vec<_> = map
            .core
            .crowd
            .iter()
            .filter(|actor| actor.is_ally())
            .map(|actor| actor.id)
            .collect();
        let allies: Vec<Actor> = allies
            .into_iter()
            .filter_map(|id| map.core.crowd.remove(id))
            .collect();
        let relay_bonus = rules
            .garrison
            .as_ref()
            .map_or(0.0, |garrison| garrison.hacking_bonus())
            * self.rules().relay_carry;
        let party = PartyState {
            relay_bonus,
            ..map.core.party.clone()
        };
        let security = map.core.security - (f64::from(map.core.security) * relief) as i32;
        if let Some(crawl) = &rules.crawl {
            self.progress.weariness = (crawl.exhaustion, crawl.temptation);
        }

        let parked = self
            .parked
            .remove(&to)
            .unwrap_or_else(|| self.journey_setup.fresh[to.0].clone());
        let (next_world, next_rules) = self.journey_setup.unpack(to, &parked);
        let (left, left_rules) = (
            std::mem::replace(map, next_world),
            std::mem::replace(rules, next_rules),
        );
        self.parked.insert(
            self.progress.here,
            Parked::new(left.core, left_rules, Some(self.progress.clock), Vec::new()),
        );
        self.progress.came_from = std::mem::replace(&mut self.progress.here, to);
        self.progress.visited.insert(to);
        // Crossing takes a turn, in which nobody else moves.
        self.progress.turns += 1;

        self.catch_up(
            parked.since.map_or(0, |since| self.progress.clock - since),
            map,
        );
        let at = match landing {
            Landing::At(at) => at,
            Landing::Elsewhere => self.elsewhere(map),
        };
        (map.events, map.core.party, map.core.security) = (left.events, party, security);
        map.set_down(at, allies);
        rules
            .crawl
            .iter_mut()
            .for_each(|crawl| crawl.take_over(self.progress.weariness));
        map.narrate(format!(
            "The party comes to {}, of level {}.",
            self.graph()[to].name,
            self.graph()[to].level
        ));
        map.events.extend_from_slice(&parked.opening);
        if landing == Landing::Elsewhere {
            self.thin_squads(map);
        }
        disaster
            .iter()
            .for_each(|disaster| map.undergo(disaster.name()));
        true
    }

    /// A bare cell in the farther half of the map from where the party left it.
    fn elsewhere(&mut self, map: &MapState) -> Pos {
        let (level, core) = (&map.setup.level, &map.core);
        let steps = Distances::new(&level.party_floor(), [core.party.at], Moves::Eight);
        let half = steps.farthest().map_or(0, |(_, most)| most / 2);
        let is_bare = |pos: &Pos| {
            !core.spots.contains_key(pos)
                && !level.exits.contains(pos)
                && !core.floor.sealed.get(*pos)
        };
        let cells: Vec<Pos> = steps
            .iter()
            .filter(|&(_, steps)| steps > half)
            .map(|(pos, _)| pos)
            .filter(is_bare)
            .collect();
        self.progress
            .rng
            .pick(&cells)
            .copied()
            .unwrap_or(core.party.at)
    }

    /// Nobody is left of a squad of one, so those stay as they are.
    fn thin_squads(&self, map: &mut MapState) {
        for squad in map.core.crowd.iter_mut().filter(|actor| actor.is_hostile()) {
            squad.members.truncate(
                squad
                    .members
                    .len()
                    .saturating_sub(self.rules().squad_loss as usize)
                    .max(1),
            );
        }
        map.narrate("The garrison has drawn on the squads here, and they are smaller.");
    }
}

impl MapState {
    /// Puts the party on a cell, moving aside whoever is there, with its allies around it.
    pub(super) fn set_down(&mut self, at: Pos, allies: Vec<Actor>) {
        self.core.party.at = at;
        if let Some((id, aside)) = self
            .core
            .crowd
            .at(at)
            .map(|actor| actor.id)
            .zip(self.free_cell_near(at))
        {
            self.core.crowd.shift(id, aside);
        }
        for ally in allies {
            if let Some(cell) = self.free_cell_near(at) {
                self.core.crowd.add(ally.newly_at(cell));
            }
        }
        self.open_ways_around(at);
        self.look();
    }
}
