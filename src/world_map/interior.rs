//! The places where it matters which cell the party arrives on, and what it can do from there.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::{Graph, Keys, Link, LinkId, PlaceId, WorldMap};
use crate::content::{Library, Party, Ref};
use crate::grid::{BitGrid, Pos};
use crate::reach::{Abilities, Changes, Effort, Ground, Verdict};

/// What the party can do on one visit to a place.
#[derive(Clone, Default)]
pub(super) struct Visit {
    /// The links that it can get to and has the keys for.
    pub links: Vec<LinkId>,
    /// The keys that it can fetch.
    pub keys: Keys,
    /// How it leaves the map.
    pub changes: Changes,
}

/// A place in which mere walking does not join all the links and keys.
pub(super) struct Interior<'a> {
    ground: Ground<'a>,
    links: Vec<(LinkId, &'a Link)>,
    key_cells: BTreeMap<&'a str, Pos>,
    visits: RefCell<BTreeMap<Arrival, Visit>>,
    effort: RefCell<Effort>,
}

/// All that a visit depends on.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    at: Pos,
    /// Those that open something here.
    keys: Keys,
    /// What earlier visits did.
    changes: Changes,
    /// The cell of a key that the party keeps off.
    overlooked: Option<Pos>,
}

impl WorldMap {
    /// A place's map with the world's party on it. Its ways out are the cells of all the place's links.
    pub(crate) fn ground(
        &self,
        place: PlaceId,
        party: &Ref<Party>,
        library: &Library,
    ) -> Ground<'_> {
        let level = self.map(place);
        let abilities = Abilities::with_party(party, &self.graph[place].preset, library);
        let links = self.graph.links_from(place);
        let ways = links.flat_map(|(_, link)| link.cells.iter().copied());
        let mut ground = Ground::new(level, library, abilities);
        ground.ways_out = BitGrid::of(level.size(), ways);
        ground
    }
}

impl<'a> Interior<'a> {
    /// `None` for a place where the party can walk to everything, wherever it arrives.
    pub fn of(
        world: &'a WorldMap,
        place: PlaceId,
        party: &Ref<Party>,
        library: &Library,
    ) -> Option<Self> {
        let graph: &Graph = &world.graph;
        let level = world.map(place);
        let mut key_cells = BTreeMap::new();
        for object in &level.objects {
            key_cells.extend(object.keys.iter().map(|key| (key.as_str(), object.at())));
        }
        let interior = Self {
            ground: world.ground(place, party, library),
            links: graph.links_from(place).collect(),
            key_cells,
            visits: RefCell::default(),
            effort: RefCell::default(),
        };
        let landmarks: Vec<Pos> = level.start.into_iter().chain(interior.goals()).collect();
        (!interior.ground.joins_on_foot(&landmarks)).then_some(interior)
    }

    pub fn start(&self) -> Pos {
        self.ground.level.start()
    }

    fn cells_of(&self, is_wanted: impl Fn(&Link) -> bool) -> BitGrid {
        let wanted = self.links.iter().filter(|(_, link)| is_wanted(link));
        BitGrid::of(
            self.ground.level.size(),
            wanted.flat_map(|(_, link)| link.cells.iter().copied()),
        )
    }

    fn goals(&self) -> impl Iterator<Item = Pos> {
        let link_cells = self.links.iter().flat_map(|(_, link)| &link.cells);
        link_cells.chain(self.key_cells.values()).copied()
    }

    pub fn visit(&self, at: Pos, keys: &Keys, changes: Changes, overlooked: Option<&str>) -> Visit {
        let is_needed = |key: &&String| self.links.iter().any(|(_, link)| link.needs.contains(key));
        let arrival = Arrival {
            at,
            keys: keys.iter().filter(is_needed).cloned().collect(),
            changes,
            overlooked: overlooked.and_then(|key| self.key_cells.get(key).copied()),
        };
        let mut visits = self.visits.borrow_mut();
        visits
            .entry(arrival)
            .or_insert_with_key(|arrival| self.work_out(arrival))
            .clone()
    }

    /// A link that is still locked can be walked over. So the party first walks with the keys
    /// from elsewhere, and then again from where each key of this place lay.
    fn work_out(&self, arrival: &Arrival) -> Visit {
        let mut ground = self.ground.clone();
        ground.shunned = BitGrid::of(ground.level.size(), arrival.overlooked);
        let mut brought = arrival.keys.clone();
        brought.retain(|key| !self.key_cells.contains_key(key.as_str()));
        let mut visit = Visit {
            changes: arrival.changes.clone(),
            ..Visit::default()
        };

        ground.ways_out = self.cells_of(|link| link.opens_to(&brought));
        self.add_walk(&mut visit, &ground, arrival.at, &brought);
        ground.ways_out = self.cells_of(|link| link.opens_to(&arrival.keys));
        for key in &arrival.keys - &brought {
            let from = if visit.keys.contains(&key) {
                self.key_cells[key.as_str()]
            } else {
                arrival.at
            };
            self.add_walk(&mut visit, &ground, from, &arrival.keys);
        }
        visit.links.sort();
        visit.links.dedup();
        visit
    }

    fn add_walk(&self, visit: &mut Visit, ground: &Ground<'_>, from: Pos, keys: &Keys) {
        let unblasted = ground.resume(&visit.changes, from);
        let reach = unblasted.clone().with_machines_blown();
        visit.changes.clone_from(reach.changes());
        // A world is refused only for what is known to be wrong with it.
        let gets_to = |&cell: &Pos| {
            reach.gets_to(cell)
                || unblasted.can_get_to(&[cell], &mut self.effort.borrow_mut()) != Verdict::No
        };

        for &(id, link) in &self.links {
            if link.opens_to(keys) && (link.cells.is_empty() || link.cells.iter().any(gets_to)) {
                visit.links.push(id);
            }
        }
        for (&key, cell) in &self.key_cells {
            if gets_to(cell) {
                visit.keys.insert(key.to_owned());
            }
        }
    }
}
