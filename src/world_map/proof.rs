//! The proof that a world can be finished: no key behind its own lock or out of reach, and no place
//! without a way on.

use std::collections::{BTreeMap, BTreeSet};

use super::interior::Interior;
#[cfg(feature = "authoring")]
use super::search::Gains;
use super::search::{MOST_STATES, Places, Search, State, Step, Walker};
use super::{Graph, Keys, Link, LinkId, PlaceId, PlaceKind, WorldMap};
use crate::content::{Library, Party, Ref};
#[cfg(feature = "authoring")]
use crate::reach::Changes;

/// Why a world cannot be finished, or how a party can go wrong in one that can.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub place: PlaceId,
    /// The link at fault, unless the fault is that there is none.
    pub link: Option<LinkId>,
    pub message: String,
}

impl Flaw {
    fn in_place(place: PlaceId, message: String) -> Self {
        Self {
            place,
            link: None,
            message,
        }
    }

    fn too_many_cases() -> Self {
        let message = format!(
            "one-way links and keys make over {MOST_STATES} cases, which are too many to prove"
        );
        Self::in_place(PlaceId::START, message)
    }
}

/// What places and links show, before any map is made.
impl Graph {
    fn search_from(&self, place: PlaceId, keys: Keys) -> Option<Search> {
        self.walk(&BTreeMap::new(), |walker| walker.search_from(place, keys))
    }

    /// Whether a party that is set down at a place with these keys can win.
    pub fn can_finish(&self, place: PlaceId, keys: &Keys) -> bool {
        self.search_from(place, keys.clone())
            .is_some_and(|search| search.can_win[0])
    }

    /// The keys that a party which starts at a place could not go and fetch.
    pub fn unreachable_keys(&self, place: PlaceId) -> Keys {
        let search = self.search_from(place, Keys::new());
        let reached = search.map(|search| search.places()).unwrap_or_default();
        let unreached = self.ids().filter(|id| !reached.contains(id));
        unreached
            .flat_map(|id| &self[id].keys)
            .map(|key| key.name.clone())
            .collect()
    }

    /// What stands in the way of finishing. Only first causes are given.
    pub fn flaws(&self) -> Vec<Flaw> {
        self.walk(&BTreeMap::new(), |walker| {
            let Some(search) = walker.search_from(PlaceId::START, Keys::new()) else {
                return vec![Flaw::too_many_cases()];
            };
            let mut flaws = walker.stuck_locks(&search);
            if flaws.is_empty() {
                flaws = self.dead_ends(&search);
            }
            let linked = walker.places_from(PlaceId::START, |_| true);
            for place in self.ids() {
                if !linked.contains(&place) && self[place].kind != PlaceKind::Tower {
                    let message =
                        format!("no way leads from the start to \"{}\"", self[place].name);
                    flaws.insert(0, Flaw::in_place(place, message));
                }
            }
            flaws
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

/// What the maps show, cell by cell.
impl WorldMap {
    fn interiors(&self, party: &Ref<Party>, library: &Library) -> BTreeMap<PlaceId, Interior<'_>> {
        let interior = |place| Some((place, Interior::of(self, place, party, library)?));
        self.graph.ids().filter_map(interior).collect()
    }

    /// What stands in the way of a party's finishing a world whose graph has no flaw.
    pub fn flaws_in_maps(&self, party: &Ref<Party>, library: &Library) -> Vec<Flaw> {
        let interiors = self.interiors(party, library);
        if interiors.is_empty() {
            return Vec::new();
        }
        self.graph.walk(&interiors, |walker| {
            let Some(search) = walker.search_from(PlaceId::START, Keys::new()) else {
                return vec![Flaw::too_many_cases()];
            };
            if search.can_win.iter().all(|&can_win| can_win) {
                return Vec::new();
            }
            let mut flaws = Vec::new();
            if !search.can_win[0] {
                flaws = walker.out_of_reach(&search);
            }
            flaws.extend(self.graph.dead_ends(&search));
            if flaws.is_empty() {
                let message = "the party can never be at a lock with its key".to_owned();
                flaws.push(Flaw::in_place(PlaceId::START, message));
            }
            flaws
        })
    }

    /// Whether a party with some keys can still win once it has taken a link. `changes` says what
    /// it has done to a place so far.
    #[cfg(feature = "authoring")]
    pub fn can_finish_after(
        &self,
        link: LinkId,
        keys: &Keys,
        changes: impl Fn(PlaceId) -> Changes,
        party: &Ref<Party>,
        library: &Library,
    ) -> bool {
        let interiors = self.interiors(party, library);
        let gains = Gains {
            keys: keys.clone(),
            changes: interiors
                .keys()
                .map(|&place| (place, changes(place)))
                .collect(),
        };
        self.graph.walk(&interiors, |walker| {
            walker.arrival(link).is_none_or(|spot| {
                walker
                    .search([(spot, gains)])
                    .is_none_or(|search| search.can_win[0])
            })
        })
    }

    #[cfg(test)]
    pub fn can_finish_from_start(&self, party: &Ref<Party>, library: &Library) -> bool {
        self.graph.walk(&self.interiors(party, library), |walker| {
            walker
                .search_from(PlaceId::START, Keys::new())
                .unwrap()
                .can_win[0]
        })
    }

    /// The flaws of the graph, or if it has none those of the maps.
    #[cfg(feature = "authoring")]
    pub fn flaws(&self, party: &Ref<Party>, library: &Library) -> Vec<Flaw> {
        let flaws = self.graph.flaws();
        if flaws.is_empty() {
            self.flaws_in_maps(party, library)
        } else {
            flaws
        }
    }

    /// The one-way links that lose the run for a party that takes them before it has some key.
    #[cfg(feature = "authoring")]
    pub fn pitfalls(&self, party: &Ref<Party>, library: &Library) -> Vec<Flaw> {
        let needed: BTreeSet<&String> = self
            .graph
            .links
            .iter()
            .flat_map(|link| &link.needs)
            .collect();
        self.graph.walk(&self.interiors(party, library), |walker| {
            let mut pitfalls = Vec::new();
            for key in needed {
                match walker.fatal_without(key) {
                    Some(links) => pitfalls.extend(links.into_iter().map(|link| {
                        let cause = format!(
                            "does not come back, and can be taken before the key \"{key}\", which is needed later"
                        );
                        self.graph.link_flaw(link, &cause)
                    })),
                    None => return vec![Flaw::too_many_cases()],
                }
            }
            pitfalls
        })
    }
}

impl Walker<'_> {
    /// The locks that the party comes to and can never open.
    fn stuck_locks(self, search: &Search) -> Vec<Flaw> {
        let graph = self.graph;
        let mut first_causes = Vec::new();
        let mut others = Vec::new();
        for (id, link) in graph.ordinary_links() {
            let Some(key) = search.missing_key(link) else {
                continue;
            };
            let flaw = |reason: &str| {
                graph.link_flaw(id, &format!("needs the key \"{key}\", which {reason}"))
            };
            let holders: Places = graph
                .ids()
                .filter(|&place| graph[place].keys.iter().any(|held| held.name == *key))
                .collect();
            let Some(&holder) = holders.first() else {
                first_causes.push(flaw("lies nowhere"));
                continue;
            };
            let holder = &graph[holder].name;
            let without_key = self.places_from(PlaceId::START, |other| !other.needs.contains(key));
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

    /// The keys and the unlocked links that the party never gets to, in places that it comes to.
    fn out_of_reach(self, search: &Search) -> Vec<Flaw> {
        let graph = self.graph;
        let states = || search.states.iter();
        let fetched: Keys = states()
            .flat_map(|state| self.keys_at_hand(state))
            .collect();
        let taken: BTreeSet<LinkId> = states().flat_map(|state| self.open_links(state)).collect();
        let places = search.places();

        let mut flaws = Vec::new();
        for &place in &places {
            for key in graph[place]
                .keys
                .iter()
                .filter(|key| !fetched.contains(&key.name))
            {
                let message = format!(
                    "the party cannot get to the key \"{}\" in \"{}\"",
                    key.name, graph[place].name
                );
                flaws.push(Flaw::in_place(place, message));
            }
        }
        for (id, link) in graph.ordinary_links() {
            if let Some(cell) = link.cells.first()
                && places.contains(&link.from)
                && !taken.contains(&id)
                && search.missing_key(link).is_none()
            {
                let cause =
                    format!("is at {cell}, where the party cannot get from where it arrives");
                flaws.push(graph.link_flaw(id, &cause));
            }
        }
        flaws
    }

    /// The links after which a party that has so far passed a key by can no longer win. `None` if
    /// there are too many cases.
    #[cfg(feature = "authoring")]
    fn fatal_without(self, key: &str) -> Option<BTreeSet<LinkId>> {
        let careless = self
            .overlooking(key)
            .search_from(PlaceId::START, Keys::new())?;
        // From here on the party does its best, starting from each state of the careless one.
        let beginnings = careless
            .states
            .iter()
            .filter_map(|state| Some((*state.spots.first()?, state.gains.clone())));
        let careful = self.search(beginnings)?;
        let can_win = |state: usize| careful.can_win[careful.beginnings[state]];
        let fatal_steps = careless
            .steps
            .iter()
            .filter(|step| can_win(step.from) && !can_win(step.to));
        Some(fatal_steps.map(|step| step.link).collect())
    }
}

impl Search {
    fn places(&self) -> Places {
        self.states.iter().flat_map(State::places).collect()
    }

    /// If the party comes to a link and can never open it, a key that it lacks on first coming.
    fn missing_key<'a>(&self, link: &'a Link) -> Option<&'a String> {
        let at_link: Vec<&Keys> = self
            .states
            .iter()
            .filter(|state| state.places().any(|place| place == link.from))
            .map(|state| &state.gains.keys)
            .collect();
        if at_link.iter().any(|keys| link.opens_to(keys)) {
            return None;
        }
        let first = at_link.first()?;
        link.needs.iter().find(|key| !first.contains(*key))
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
