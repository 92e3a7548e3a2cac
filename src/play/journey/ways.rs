//! Exits, portals and access machines: naming them, opening them, and where they let out.

use super::Journey;
use super::crossing::{Crossing, Landing};
use crate::grid::Pos;
use crate::play::map::MapState;
use crate::play::{EventKind, Outcome};
use crate::world_map::{Link, LinkId, LinkKind, PlaceId, PlaceKind};

impl Journey {
    pub(super) fn links_here(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.graph().links_from(self.progress.here)
    }

    /// The link on a cell. The tower's one door is many, and leads back where the party came from.
    pub(super) fn link_at(&self, at: Pos) -> Option<LinkId> {
        let there = self
            .links_here()
            .filter(|(_, link)| link.cells.contains(&at));
        there
            .min_by_key(|(_, link)| link.to != Some(self.progress.came_from))
            .map(|(id, _)| id)
    }

    /// Whether a link is an access machine that has yet to be hacked.
    pub(super) fn is_shut(&self, id: LinkId) -> bool {
        self.graph()[id].by == LinkKind::Access
            && !self.graph()[id].back
            && !self.progress.opened.contains(&id)
    }

    pub(super) fn lacks(&self, id: LinkId) -> Vec<String> {
        self.graph()[id]
            .needs
            .iter()
            .filter(|key| !self.progress.keys.contains(*key))
            .cloned()
            .collect()
    }

    /// What keeps the party from taking a link.
    pub(super) fn bar(&self, id: LinkId) -> Option<String> {
        match self.lacks(id) {
            keys if !keys.is_empty() => Some(format!(
                "the {} is locked, and needs the {}",
                self.graph()[id].by.noun(),
                keys.join(" and the ")
            )),
            _ => self
                .is_shut(id)
                .then(|| "the access machine has to be hacked open".to_owned()),
        }
    }

    /// Whether the party knows where a link leads.
    pub(super) fn is_named(&self, id: LinkId) -> bool {
        let link = &self.graph()[id];
        !link.by.is_portal()
            || link.known
            || self.progress.named.contains(&id)
            || link.to.is_none_or(|to| self.progress.visited.contains(&to))
    }

    /// Makes a knowledge check on each unnamed portal in sight, once at each of the party's levels.
    pub(super) fn ponder_portals(&mut self, map: &mut MapState) {
        let (journey_setup, level) = (self.journey_setup.clone(), self.progress.level);
        let (graph, rules) = (&journey_setup.world_map.graph, &journey_setup.rules.travel);
        for (id, link) in graph.links_from(self.progress.here) {
            let seen = link.cells.iter().find(|&&cell| map.party_sees(cell));
            let (Some(&at), Some(to), false) = (seen, link.to, self.is_named(id)) else {
                continue;
            };
            if self.progress.puzzled.insert(id, level) == Some(level) {
                continue;
            }
            let roll =
                self.progress.rng.between(1, rules.knowledge_die) + level + map.setup.kit.knowledge;
            let needed = rules.knowledge_base + graph[to].level;
            let verdict = if roll >= needed {
                self.progress.named.insert(id);
                format!(
                    "this portal leads to {}, of level {}",
                    graph[to].name, graph[to].level
                )
            } else {
                "nobody can say where this portal leads".to_owned()
            };
            map.tell(
                EventKind::Travel,
                at,
                format!("Knowledge {roll} against {needed}: {verdict}."),
            );
        }
    }

    /// The party has walked on a cell. It goes straight through a way that it knows, and is asked about any other.
    pub(super) fn step_on_way(&mut self, at: Pos, map: &mut MapState) {
        self.ponder_portals(map);
        let Some(id) = self.link_at(at) else { return };
        let link = &self.graph()[id];
        match self.bar(id) {
            None if !self.is_named(id) => map
                .narrate("This portal is unknown, and the way back may be hard to find. Enter it?"),
            None if link.by == LinkKind::Tower && !link.back && !self.progress.tower.cleared => {
                let level = link.to.map_or(0, |tower| self.graph()[tower].level);
                map.narrate(format!(
                    "The tower is held by a force of level {level}. Enter it?"
                ))
            }
            _ => self.take_way_at(at, map.setup.rules.leaving_relief, map),
        }
    }

    pub(super) fn take_way_at(&mut self, at: Pos, relief: f64, map: &mut MapState) {
        match self.link_at(at).map(|id| (id, self.bar(id))) {
            Some((_, Some(bar))) => map.narrate(format!("{bar}.")),
            Some((id, None)) => self.take(id, relief, map),
            None => {}
        }
    }

    pub(super) fn take(&mut self, id: LinkId, relief: f64, map: &mut MapState) {
        let (link, here) = (self.graph()[id].clone(), self.progress.here);
        let Some(to) = link.to else {
            return map.end(Outcome::Won, "The party finds its way home.");
        };
        let (to, landing) = if link.by == LinkKind::Access && link.back {
            self.way_out_of_garrison(to)
        } else {
            (to, self.landing(here, to))
        };
        self.bound = Some(Crossing {
            to,
            landing,
            relief,
            disaster: None,
        });
    }

    /// On a place's own link to where the party comes from. On a plane the way back has to be found.
    pub(super) fn landing(&self, from: PlaceId, to: PlaceId) -> Landing {
        let is_lost = |link: &Link| {
            link.back
                && (self.graph()[to].kind == PlaceKind::Plane
                    || self.graph()[to].kind == PlaceKind::Garrison)
        };
        let return_trip = self
            .graph()
            .links_from(to)
            .find(|(_, link)| link.to == Some(from) && !is_lost(link));
        Landing::At(
            return_trip
                .and_then(|(_, link)| link.cells.first().copied())
                .unwrap_or(self.journey_setup.world_map.map(to).start),
        )
    }

    /// Elsewhere on the map that the party left, or any map that that one links to: but past no lock, and into no dead end.
    fn way_out_of_garrison(&mut self, left: PlaceId) -> (PlaceId, Landing) {
        let (graph, keys) = (&self.journey_setup.world_map.graph, &self.progress.keys);
        let open = graph.links_from(left).filter(|(_, link)| {
            !matches!(link.by, LinkKind::Tower | LinkKind::Access) && link.opens_to(keys)
        });
        let mut places: Vec<PlaceId> = open
            .filter_map(|(_, link)| link.to)
            .filter(|&to| to != self.progress.here && graph.can_finish(to, keys))
            .collect();
        places.push(left);
        places.sort();
        places.dedup();
        match places[self.progress.rng.below(places.len())] {
            to if to == left => (left, Landing::Elsewhere),
            to => (to, self.landing(left, to)),
        }
    }

    pub(super) fn access_chance(&self, map: &MapState) -> f64 {
        self.rules().access_chance + map.setup.kit.hacking + map.core.party.relay_bonus
    }

    pub(super) fn hack_access(&mut self, id: LinkId, map: &mut MapState) {
        let (chance, at) = (self.access_chance(map), map.core.party.at);
        if self.progress.rng.chance(chance) {
            self.progress.opened.insert(id);
            map.tell(
                EventKind::Hack,
                at,
                "The access machine is hacked open. Nobody knows where the garrison lets out.",
            );
        } else {
            map.core.security += self.rules().access_security;
            map.tell(
                EventKind::Hack,
                at,
                format!(
                    "The access machine holds. Security rises to {}.",
                    map.core.security
                ),
            );
        }
    }
}
