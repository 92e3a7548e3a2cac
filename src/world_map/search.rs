//! Every state that a party can come to in a world, and whether it can still win from each.
//!
//! It takes the party to pick up every key and pull every lever that it can get to and return
//! from. The tower is a short cut that has to be won and paid for, so the search never leans on it.

use std::collections::{BTreeMap, BTreeSet};

use super::interior::{Interior, Visit};
use super::{Graph, Keys, Link, LinkId, LinkKind, PlaceId};
use crate::grid::Pos;
use crate::reach::Changes;

/// One-way links among many keys multiply the cases, so the search gives up at this many.
pub(super) const MOST_STATES: usize = 2000;

pub(super) type Places = BTreeSet<PlaceId>;

/// Where the party arrives.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub place: PlaceId,
    /// `None` in a place where the cell makes no difference.
    at: Option<Pos>,
}

/// What the party has done that stays done.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gains {
    pub keys: Keys,
    pub changes: BTreeMap<PlaceId, Changes>,
}

impl From<Keys> for Gains {
    fn from(keys: Keys) -> Self {
        Self {
            keys,
            ..Self::default()
        }
    }
}

/// Where the party stands between two steps that cannot be taken back.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    /// The spots that it can go to and fro among.
    pub spots: BTreeSet<Spot>,
    pub gains: Gains,
}

impl State {
    pub fn places(&self) -> impl Iterator<Item = PlaceId> {
        self.spots.iter().map(|spot| spot.place)
    }
}

/// A step that cannot be taken back. Its ends are indices of states.
pub(super) struct Step {
    pub from: usize,
    pub link: LinkId,
    pub to: usize,
}

pub(super) struct Search {
    pub states: Vec<State>,
    pub steps: Vec<Step>,
    /// For each state, whether the run can still be won.
    pub can_win: Vec<bool>,
    /// For each beginning that was asked about, the index of its state.
    #[cfg_attr(not(feature = "authoring"), expect(dead_code))]
    pub beginnings: Vec<usize>,
}

/// A world as the search walks it.
#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub graph: &'a Graph,
    /// In any other place, the party gets to every link and key.
    interiors: &'a BTreeMap<PlaceId, Interior<'a>>,
    /// A key that the party leaves lying.
    overlooked: Option<&'a str>,
    /// For each place, its links but for the tower's.
    links: &'a [Vec<LinkId>],
}

impl Graph {
    /// Every link but the tower's.
    pub(super) fn ordinary_links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.all_links()
            .filter(|(_, link)| link.kind != LinkKind::Tower)
    }

    /// Calls a function with a walker of this graph.
    pub(super) fn walk<'a, T>(
        &'a self,
        interiors: &BTreeMap<PlaceId, Interior<'a>>,
        ask: impl FnOnce(Walker<'_>) -> T,
    ) -> T {
        let mut links = vec![Vec::new(); self.places.len()];
        for (id, link) in self.ordinary_links() {
            links[link.from.0].push(id);
        }
        ask(Walker {
            graph: self,
            interiors,
            overlooked: None,
            links: &links,
        })
    }
}

/// All that some steps lead to from a beginning, itself included.
fn closure<T: Copy + Ord>(first: T, mut next: impl FnMut(T) -> Vec<T>) -> BTreeSet<T> {
    let mut found = BTreeSet::from([first]);
    let mut waiting = vec![first];
    while let Some(from) = waiting.pop() {
        waiting.extend(next(from).into_iter().filter(|&to| found.insert(to)));
    }
    found
}

impl<'a> Walker<'a> {
    /// The same world, for a party that leaves a key lying.
    #[cfg(feature = "authoring")]
    pub fn overlooking(self, key: &'a str) -> Self {
        Self {
            overlooked: Some(key),
            ..self
        }
    }

    /// The places that some links lead to from a place, whatever the maps are like.
    pub fn places_from(self, start: PlaceId, is_open: impl Fn(&Link) -> bool) -> Places {
        closure(start, |place| {
            let links = self.links[place.0].iter().map(|&id| &self.graph[id]);
            links
                .filter(|link| is_open(link))
                .filter_map(|link| link.to)
                .collect()
        })
    }

    /// The start of a place's map.
    pub fn start_of(self, place: PlaceId) -> Spot {
        let at = self.interiors.get(&place).map(Interior::start);
        Spot { place, at }
    }

    /// Where a link sets the party down. `None` if it wins the run.
    pub fn arrival(self, link: LinkId) -> Option<Spot> {
        let Link { from, to, .. } = self.graph[link];
        let mut spot = self.start_of(to?);
        if let Some(at) = &mut spot.at
            && let Some(cell) = self.graph.landing_cell(from, spot.place)
        {
            *at = cell;
        }
        Some(spot)
    }

    fn visit(self, Spot { place, at }: Spot, gains: &Gains) -> Visit {
        let mut visit = if let Some((interior, at)) = self.interiors.get(&place).zip(at) {
            let changes = gains.changes.get(&place).cloned().unwrap_or_default();
            let mut visit = interior.visit(at, &gains.keys, changes, self.overlooked);
            visit
                .links
                .retain(|link| self.links[place.0].contains(link));
            visit
        } else {
            let links = self.links[place.0].iter().copied();
            Visit {
                links: links
                    .filter(|&link| self.graph[link].opens_to(&gains.keys))
                    .collect(),
                keys: self.graph[place]
                    .keys
                    .iter()
                    .map(|key| key.name.clone())
                    .collect(),
                changes: Changes::new(),
            }
        };
        if let Some(key) = self.overlooked {
            visit.keys.remove(key);
        }
        visit
    }

    /// Gathers all that the party can fetch and return from, for as long as that opens more.
    fn gather(self, home: Spot, mut gains: Gains) -> State {
        loop {
            let mut visits = BTreeMap::new();
            let mut ways_in: BTreeMap<Spot, Vec<Spot>> = BTreeMap::new();
            closure(home, |spot| {
                let visit = self.visit(spot, &gains);
                let next: Vec<Spot> = visit
                    .links
                    .iter()
                    .filter_map(|&link| self.arrival(link))
                    .collect();
                for &to in &next {
                    ways_in.entry(to).or_default().push(spot);
                }
                visits.insert(spot, visit);
                next
            });
            let spots = closure(home, |spot| ways_in.remove(&spot).unwrap_or_default());

            let before = gains.clone();
            for (spot, visit) in visits.into_iter().filter(|(spot, _)| spots.contains(spot)) {
                gains.keys.extend(visit.keys);
                if !visit.changes.is_empty() {
                    gains
                        .changes
                        .entry(spot.place)
                        .or_default()
                        .extend(visit.changes);
                }
            }
            if gains == before {
                return State { spots, gains };
            }
        }
    }

    /// The links that the party can take in a state.
    pub fn open_links(self, state: &State) -> BTreeSet<LinkId> {
        let visits = state
            .spots
            .iter()
            .map(|&spot| self.visit(spot, &state.gains));
        visits.flat_map(|visit| visit.links).collect()
    }

    /// The keys that the party can fetch in a state, those that it will not need included.
    pub fn keys_at_hand(self, state: &State) -> Keys {
        let visits = state
            .spots
            .iter()
            .map(|&spot| self.visit(spot, &state.gains));
        visits.flat_map(|visit| visit.keys).collect()
    }

    /// The links that leave a state's spots, each with where it leads.
    fn ways_on(self, state: &State) -> Vec<(LinkId, Option<Spot>)> {
        let ways = self
            .open_links(state)
            .into_iter()
            .map(|link| (link, self.arrival(link)));
        ways.filter(|(_, to)| to.is_none_or(|to| !state.spots.contains(&to)))
            .collect()
    }

    /// The state after a trip by a way on that opens its own way back to `home`.
    fn round_trip(self, state: &State, home: Spot) -> Option<State> {
        self.ways_on(state)
            .into_iter()
            .filter_map(|(_, to)| to)
            .map(|to| self.gather(to, state.gains.clone()))
            .find(|trip| trip.spots.contains(&home) && trip.gains != state.gains)
    }

    /// The state at a spot, after every round trip.
    fn state_at(self, spot: Spot, gains: Gains) -> State {
        let mut state = self.gather(spot, gains);
        while let Some(wider) = self.round_trip(&state, spot) {
            state = wider;
        }
        // Gains that are left behind would only tell equal states apart.
        let ahead = self.places_from(spot.place, |_| true);
        let links_ahead = ahead.iter().flat_map(|place| &self.links[place.0]);
        let needed: BTreeSet<&String> = links_ahead
            .flat_map(|&link| &self.graph[link].needs)
            .collect();
        state.gains.keys.retain(|key| needed.contains(key));
        state.gains.changes.retain(|place, _| ahead.contains(place));
        state
    }

    /// Searches from a party that is set down at a place with some keys. That is the first state.
    pub fn search_from(self, place: PlaceId, keys: Keys) -> Option<Search> {
        self.search([(self.start_of(place), keys.into())])
    }

    /// Searches breadth first. `None` if there are too many states.
    pub fn search(self, beginnings: impl IntoIterator<Item = (Spot, Gains)>) -> Option<Search> {
        let mut indices = BTreeMap::new();
        let mut index_of = |state: State, states: &mut Vec<State>| {
            *indices.entry(state).or_insert_with_key(|state| {
                states.push(state.clone());
                states.len() - 1
            })
        };
        let mut states = Vec::new();
        let beginnings = beginnings
            .into_iter()
            .map(|(spot, gains)| index_of(self.state_at(spot, gains), &mut states))
            .collect();

        let mut steps = Vec::new();
        let mut can_win = Vec::new();
        while let Some(state) = states.get(can_win.len()).cloned() {
            let from = can_win.len();
            let ways_on = self.ways_on(&state);
            can_win.push(ways_on.iter().any(|(_, to)| to.is_none()));
            for (link, arrival) in ways_on {
                if let Some(spot) = arrival {
                    let to = index_of(self.state_at(spot, state.gains.clone()), &mut states);
                    steps.push(Step { from, link, to });
                }
            }
            if states.len() > MOST_STATES {
                return None;
            }
        }

        // So far only the states with a last way out can win. So can all that lead to them.
        while let Some(step) = steps
            .iter()
            .rfind(|step| can_win[step.to] && !can_win[step.from])
        {
            can_win[step.from] = true;
        }
        Some(Search {
            states,
            steps,
            can_win,
            beginnings,
        })
    }
}
