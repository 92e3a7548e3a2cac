//! The proof that a world can be finished: no key behind its own lock, and no place without a way
//! on.
//!
//! It takes the party to pick up every key that it can fetch and return from. The tower is a short
//! cut that has to be won and paid for, so the proof never leans on it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Graph, Keys, Link, LinkId, LinkKind, PlaceId, PlaceKind};

/// One-way links among many keys multiply the cases, so the search gives up at this many.
const MOST_STATES: usize = 2000;

type Places = BTreeSet<PlaceId>;

/// Why a world cannot be finished.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub place: PlaceId,
    /// The link at fault, unless the fault is that there is none.
    pub link: Option<LinkId>,
    pub message: String,
}

/// Where the party stands between two steps that cannot be taken back.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    /// The places that it can go to and fro among.
    places: Places,
    keys: Keys,
}

/// A step that cannot be taken back. Its ends are indices of states.
struct Step {
    from: usize,
    link: LinkId,
    to: usize,
}

/// Every state that the party can come to. It starts in the first.
struct Search {
    states: Vec<State>,
    steps: Vec<Step>,
    /// For each state, whether the run can still be won.
    can_win: Vec<bool>,
}

/// Which way links are followed.
#[derive(Clone, Copy)]
enum Follow {
    Forwards,
    Backwards,
}

impl Graph {
    /// Whether a party that is set down at a place with these keys can win.
    pub fn can_finish(&self, place: PlaceId, keys: &Keys) -> bool {
        self.search(place, keys.clone())
            .is_some_and(|search| search.can_win[0])
    }

    /// The keys that a party which starts at a place could not go and fetch.
    pub fn unreachable_keys(&self, place: PlaceId) -> Keys {
        let reached: Places = match self.search(place, Keys::new()) {
            Some(search) => search
                .states
                .into_iter()
                .flat_map(|state| state.places)
                .collect(),
            None => Places::new(),
        };
        let unreached: Places = self.ids().filter(|id| !reached.contains(id)).collect();
        self.keys_in(&unreached).collect()
    }

    /// What stands in the way of finishing. Only first causes are given.
    pub fn flaws(&self) -> Vec<Flaw> {
        let Some(search) = self.search(PlaceId::START, Keys::new()) else {
            let message = format!(
                "one-way links and keys make over {MOST_STATES} cases, which are too many to prove"
            );
            return vec![Flaw {
                place: PlaceId::START,
                link: None,
                message,
            }];
        };
        let mut flaws = self.stuck_locks(&search);
        if flaws.is_empty() {
            flaws = self.dead_ends(&search);
        }
        let linked = self.reachable(PlaceId::START, Follow::Forwards, |_| true);
        for place in self.ids() {
            if !linked.contains(&place) && self[place].kind != PlaceKind::Tower {
                let message = format!("no way leads from the start to \"{}\"", self[place].name);
                let flaw = Flaw {
                    place,
                    link: None,
                    message,
                };
                flaws.insert(0, flaw);
            }
        }
        flaws
    }

    /// Every link but the tower's.
    fn ordinary_links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.all_links()
            .filter(|(_, link)| link.kind != LinkKind::Tower)
    }

    /// The places that open links lead to from a place; or, going backwards, that lead to it.
    fn reachable(&self, start: PlaceId, follow: Follow, is_open: impl Fn(&Link) -> bool) -> Places {
        let mut neighbours: Vec<Vec<PlaceId>> = vec![Vec::new(); self.places.len()];
        for (_, link) in self.ordinary_links() {
            if let Some(to) = link.to
                && is_open(link)
            {
                match follow {
                    Follow::Forwards => neighbours[link.from.0].push(to),
                    Follow::Backwards => neighbours[to.0].push(link.from),
                }
            }
        }
        let mut found = Places::from([start]);
        let mut waiting = vec![start];
        while let Some(place) = waiting.pop() {
            for &neighbour in &neighbours[place.0] {
                if found.insert(neighbour) {
                    waiting.push(neighbour);
                }
            }
        }
        found
    }

    fn keys_in<'a>(&'a self, places: &'a Places) -> impl Iterator<Item = String> + 'a {
        places
            .iter()
            .flat_map(|&place| &self[place].keys)
            .map(|key| key.name.clone())
    }

    /// Gathers keys for as long as they open more places that the party can return from.
    fn gather_keys(&self, place: PlaceId, mut keys: Keys) -> State {
        loop {
            let onward = self.reachable(place, Follow::Forwards, |link| link.opens_to(&keys));
            let homeward = self.reachable(place, Follow::Backwards, |link| link.opens_to(&keys));
            let places = &onward & &homeward;
            let keys_before = keys.len();
            keys.extend(self.keys_in(&places));
            if keys.len() == keys_before {
                return State { places, keys };
            }
        }
    }

    /// The open links that leave a state's places, each with where it leads.
    fn ways_on<'a>(
        &'a self,
        state: &'a State,
    ) -> impl Iterator<Item = (LinkId, Option<PlaceId>)> + 'a {
        let leaves = |link: &Link| {
            state.places.contains(&link.from)
                && link.to.is_none_or(|to| !state.places.contains(&to))
        };
        self.ordinary_links()
            .filter(move |(_, link)| leaves(link) && link.opens_to(&state.keys))
            .map(|(id, link)| (id, link.to))
    }

    /// The state after a trip by a way on that finds the key of its own way back to `home`.
    fn round_trip(&self, state: &State, home: PlaceId) -> Option<State> {
        self.ways_on(state)
            .filter_map(|(_, to)| to)
            .map(|to| self.gather_keys(to, state.keys.clone()))
            .find(|trip| trip.places.contains(&home))
    }

    /// The state at a place, after every round trip.
    fn state_at(&self, place: PlaceId, keys: Keys) -> State {
        let mut state = self.gather_keys(place, keys);
        while let Some(wider) = self.round_trip(&state, place) {
            state = wider;
        }
        // Keys to locks that are left behind would only tell equal states apart.
        let ahead = self.reachable(place, Follow::Forwards, |_| true);
        state.keys.retain(|key| {
            self.ordinary_links()
                .any(|(_, link)| ahead.contains(&link.from) && link.needs.contains(key))
        });
        state
    }

    /// Searches breadth first from a place. `None` if there are too many states.
    fn search(&self, place: PlaceId, keys: Keys) -> Option<Search> {
        let first = self.state_at(place, keys);
        let mut indices = BTreeMap::from([(first.clone(), 0)]);
        let mut states = vec![first];
        let mut steps = Vec::new();
        let mut can_win = Vec::new();
        let mut from = 0;
        while from < states.len() {
            let state = states[from].clone();
            can_win.push(self.ways_on(&state).any(|(_, to)| to.is_none()));
            for (link, destination) in self.ways_on(&state) {
                let Some(destination) = destination else {
                    continue;
                };
                let next = self.state_at(destination, state.keys.clone());
                let to = *indices.entry(next).or_insert_with_key(|next| {
                    states.push(next.clone());
                    states.len() - 1
                });
                steps.push(Step { from, link, to });
            }
            if states.len() > MOST_STATES {
                return None;
            }
            from += 1;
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
        })
    }

    fn link_flaw(&self, link: LinkId, cause: &str) -> Flaw {
        let number = match self[link].listed {
            Some(index) => format!("link {}: ", index + 1),
            None => String::new(),
        };
        Flaw {
            place: self[link].from,
            link: Some(link),
            message: format!("{number}{} {cause}", self.describe(link)),
        }
    }

    /// The locks that the party comes to and can never open.
    fn stuck_locks(&self, search: &Search) -> Vec<Flaw> {
        let mut first_causes = Vec::new();
        let mut others = Vec::new();
        for (id, link) in self.ordinary_links() {
            let Some(key) = search.missing_key(link) else {
                continue;
            };
            let flaw = |reason: &str| {
                self.link_flaw(id, &format!("needs the key \"{key}\", which {reason}"))
            };
            let holders: Places = self
                .ids()
                .filter(|&place| self[place].keys.iter().any(|held| held.name == *key))
                .collect();
            let Some(&holder) = holders.first() else {
                first_causes.push(flaw("lies nowhere"));
                continue;
            };
            let holder = &self[holder].name;
            let without_key = self.reachable(PlaceId::START, Follow::Forwards, |other| {
                !other.needs.contains(key)
            });
            if holders.is_disjoint(&without_key) {
                first_causes.push(flaw(&format!("lies in \"{holder}\", behind its own lock")));
            } else {
                others.push(flaw(&format!("cannot be brought from \"{holder}\"")));
            }
        }
        if first_causes.is_empty() {
            others
        } else {
            first_causes
        }
    }

    /// The links that lead where the run can no longer be won.
    fn dead_ends(&self, search: &Search) -> Vec<Flaw> {
        let fatal_steps = search.steps.iter().filter(|step| search.is_fatal(step));
        let links: BTreeSet<LinkId> = fatal_steps.map(|step| step.link).collect();
        links
            .into_iter()
            .map(|link| self.link_flaw(link, "leads where there is no way out to the goal"))
            .collect()
    }
}

impl Search {
    /// If the party comes to a link and can never open it, a key that it lacks on first coming.
    fn missing_key<'a>(&self, link: &'a Link) -> Option<&'a String> {
        let at_link: Vec<&State> = self
            .states
            .iter()
            .filter(|state| state.places.contains(&link.from))
            .collect();
        if at_link.iter().any(|state| link.opens_to(&state.keys)) {
            return None;
        }
        let first = at_link.first()?;
        link.needs.iter().find(|key| !first.keys.contains(*key))
    }

    /// Whether a step loses the run. If it was lost from the start, the last steps take the blame.
    fn is_fatal(&self, step: &Step) -> bool {
        if self.can_win[step.to] {
            return false;
        }
        let is_last = || self.steps.iter().all(|next| next.from != step.to);
        self.can_win[step.from] || (!self.can_win[0] && is_last())
    }
}
