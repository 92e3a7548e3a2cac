//! Exits, portals and access machines: naming them, opening them, and where they let out.

use super::state::{Crossing, Journey, Landing};
use crate::grid::Pos;
use crate::play::event::detail::Cause;
use crate::play::event::{Barrier, EndCause, Hack, Happening, NamedPlace, Travel};
use crate::play::map::MapState;
use crate::world_map::{Link, LinkId, LinkKind, PlaceId};

impl Journey {
    pub(super) fn links_here(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.graph().links_from(self.progress.here)
    }

    pub(super) fn named_place(&self, id: PlaceId) -> NamedPlace {
        let place = &self.graph()[id];
        NamedPlace {
            name: place.name.clone(),
            level: place.level,
        }
    }

    /// The link on a cell. The tower's one door is many, and leads back where the party came from.
    pub(super) fn link_at(&self, at: Pos) -> Option<LinkId> {
        self.links_here()
            .filter(|(_, link)| link.cells.contains(&at))
            .min_by_key(|(_, link)| link.to != Some(self.progress.came_from))
            .map(|(id, _)| id)
    }

    /// Whether a link is an access machine that has yet to be hacked.
    pub(super) fn is_shut(&self, id: LinkId) -> bool {
        let link = &self.graph()[id];
        link.kind == LinkKind::Access && !link.back && !self.progress.opened.contains(&id)
    }

    pub(super) fn missing_keys(&self, id: LinkId) -> Vec<String> {
        let needs = self.graph()[id].needs.iter();
        needs
            .filter(|key| !self.progress.keys.contains(*key))
            .cloned()
            .collect()
    }

    pub(super) fn barrier(&self, id: LinkId) -> Option<Barrier> {
        let needs = self.missing_keys(id);
        if needs.is_empty() {
            self.is_shut(id).then_some(Barrier::NotHacked)
        } else {
            Some(Barrier::Locked {
                link: self.graph()[id].kind,
                needs,
            })
        }
    }

    /// Whether the party knows where a link leads.
    pub(super) fn is_named(&self, id: LinkId) -> bool {
        let link = &self.graph()[id];
        !link.kind.is_portal()
            || link.known
            || self.progress.named.contains(&id)
            || link.to.is_none_or(|to| self.progress.visited.contains(&to))
    }

    /// Makes a knowledge check on each unnamed portal in sight, once at each of the party's levels.
    pub(super) fn identify_portals(&mut self, map: &mut MapState) {
        let graph = &self.setup.world_map.graph;
        let rules = &self.setup.rules.travel;
        let level = self.progress.level;
        for (id, link) in graph.links_from(self.progress.here) {
            let seen = link
                .cells
                .iter()
                .find(|&&cell| map.party_sees(cell) && !map.awaits_spawn(cell));
            let (Some(&at), Some(to)) = (seen, link.to) else {
                continue;
            };
            if self.is_named(id) || self.progress.tried_at_level.insert(id, level) == Some(level) {
                continue;
            }
            let roll =
                self.progress.rng.between(1, rules.knowledge_die) + level + map.setup.kit.knowledge;
            let needed = rules.knowledge_base + graph[to].level;
            let mut leads_to = None;
            if roll >= needed {
                self.progress.named.insert(id);
                leads_to = Some(self.named_place(to));
            }
            map.report(
                at,
                Happening::Travel(Travel::KnowledgeCheck {
                    roll,
                    needed,
                    leads_to,
                }),
            );
        }
    }

    /// The party has walked on a cell. It goes straight through a way that it knows, and is asked about any other.
    pub(super) fn step_on_link(&mut self, at: Pos, map: &mut MapState) {
        self.identify_portals(map);
        let Some(id) = self.link_at(at) else { return };
        let link = &self.graph()[id];
        let is_open = self.barrier(id).is_none();
        let leads_into_held_tower =
            link.kind == LinkKind::Tower && !link.back && !self.progress.tower.cleared;
        if is_open && !self.is_named(id) {
            map.report_here(Happening::Travel(Travel::UnknownPortal));
        } else if is_open && leads_into_held_tower {
            let level = link.to.map_or(0, |tower| self.graph()[tower].level);
            map.report_here(Happening::Travel(Travel::TowerHeld { level }));
        } else {
            self.take_link_at(at, map.setup.rules.leaving_relief, map);
        }
    }

    pub(super) fn take_link_at(&mut self, at: Pos, relief: f64, map: &mut MapState) {
        let Some(id) = self.link_at(at) else { return };
        match self.barrier(id) {
            Some(barrier) => map.report_here(Happening::Travel(Travel::Barred(barrier))),
            None => self.take_link(id, relief, map),
        }
    }

    pub(super) fn take_link(&mut self, id: LinkId, relief: f64, map: &mut MapState) {
        let link = &self.graph()[id];
        let Some(to) = link.to else {
            return map.end(EndCause::FoundWayHome);
        };
        let (to, landing) = if link.kind == LinkKind::Access && link.back {
            self.way_out_of_garrison(to)
        } else {
            (to, self.landing(self.progress.here, to))
        };
        self.crossing = Some(Crossing {
            to,
            landing,
            relief,
            disaster: None,
        });
    }

    pub(super) fn landing(&self, from: PlaceId, to: PlaceId) -> Landing {
        let return_cell = self.graph().landing_cell(from, to);

        Landing::At(return_cell.unwrap_or(self.setup.world_map.map(to).start()))
    }

    /// Elsewhere on the map that the party left, or any map that that one links to: but past no lock, and into no
    /// dead end.
    fn way_out_of_garrison(&mut self, left: PlaceId) -> (PlaceId, Landing) {
        let graph = self.graph();
        let keys = &self.progress.keys;
        let mut places: Vec<PlaceId> = graph
            .links_from(left)
            .filter(|(_, link)| {
                !matches!(link.kind, LinkKind::Tower | LinkKind::Access) && link.opens_to(keys)
            })
            .filter_map(|(_, link)| link.to)
            .filter(|&to| to != self.progress.here && graph.can_finish(to, keys))
            .collect();
        places.push(left);
        places.sort();
        places.dedup();
        let to = places[self.progress.rng.below(places.len())];
        let landing = if to == left {
            Landing::Elsewhere
        } else {
            self.landing(left, to)
        };
        (to, landing)
    }

    pub(super) fn access_chance(&self, map: &MapState) -> f64 {
        self.rules().access_chance + map.setup.kit.hacking + map.saved.party.hacking_bonus()
    }

    pub(super) fn hack_access(&mut self, id: LinkId, map: &mut MapState) {
        let chance = self.access_chance(map);
        let result = if self.progress.rng.chance(chance) {
            self.progress.opened.insert(id);
            Hack::AccessOpened
        } else {
            map.change_security(self.rules().access_security, Cause::Told);
            Hack::AccessHeld {
                security: map.saved.security,
            }
        };
        map.report_here(Happening::Hack(result));
    }
}
