//! The proof that a world can be finished: no key behind its own lock, and no place without a way on.
//!
//! It takes the party to pick up every key that it can fetch and return from. The tower is a short
//! cut that has to be won and paid for, so the proof never leans on it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Graph, Keys, Link, LinkId, LinkKind, PlaceId, PlaceKind};

/// One-way links among many keys multiply the cases, so the search gives up at this many.
const MOST_STANDS: usize = 2000;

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
struct Stand {
    /// The places that it can go to and fro among.
    circle: Places,
    keys: Keys,
}

/// Every stand that the party can come to.
struct Search {
    stands: Vec<Stand>,
    /// From which stand, by which link, to which.
    steps: Vec<(usize, LinkId, usize)>,
    /// For each stand, whether the run can still be won.
    hopeful: Vec<bool>,
}

impl Graph {
    fn roads(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.all_links()
            .filter(|(_, link)| link.by != LinkKind::Tower)
    }

    /// The places that open links lead to from a place; or, going backwards, that lead to it.
    fn spread(
        &self,
        from: PlaceId,
        forwards: bool,
        is_open: impl Fn(LinkId, &Link) -> bool,
    ) -> Places {
        let mut next = vec![Vec::new(); self.places.len()];
        for (link, to) in self
            .roads()
            .filter(|&(id, link)| is_open(id, link))
            .filter_map(|(_, it)| Some((it, it.to?)))
        {
            let (from, to) = if forwards {
                (link.from, to)
            } else {
                (to, link.from)
            };
            next[from.0].push(to);
        }
        let (mut found, mut waiting) = (Places::from([from]), vec![from]);
        while let Some(place) = waiting.pop() {
            waiting.extend(next[place.0].iter().filter(|&&to| found.insert(to)));
        }
        found
    }

    fn keys_in<'a>(&'a self, places: &'a Places) -> impl Iterator<Item = String> + 'a {
        places
            .iter()
            .flat_map(|&place| &self[place].keys)
            .map(|key| key.name.clone())
    }

    /// Gathers keys for as long as they widen the circle around a place.
    fn gather(&self, place: PlaceId, mut keys: Keys) -> Stand {
        loop {
            let [onward, homeward] =
                [true, false].map(|way| self.spread(place, way, |_, link| link.opens_to(&keys)));
            let (circle, before) = (&onward & &homeward, keys.len());
            keys.extend(self.keys_in(&circle));
            if keys.len() == before {
                return Stand { circle, keys };
            }
        }
    }

    fn ways_on<'a>(
        &'a self,
        stand: &'a Stand,
    ) -> impl Iterator<Item = (LinkId, Option<PlaceId>)> + 'a {
        let leaves = |link: &Link| {
            stand.circle.contains(&link.from)
                && link.to.is_none_or(|to| !stand.circle.contains(&to))
        };
        self.roads()
            .filter(move |(_, link)| leaves(link) && link.opens_to(&stand.keys))
            .map(|(id, link)| (id, link.to))
    }

    /// The stand at a place, after every trip that brings back its own key home.
    fn stand(&self, place: PlaceId, keys: Keys) -> Stand {
        let mut stand = self.gather(place, keys);
        loop {
            let trips = self
                .ways_on(&stand)
                .filter_map(|(_, to)| Some(self.gather(to?, stand.keys.clone())));
            let Some(wider) = trips.into_iter().find(|trip| trip.circle.contains(&place)) else {
                break;
            };
            stand = wider;
        }
        // Keys to locks that are left behind would only tell equal stands apart.
        let ahead = self.spread(place, true, |_, _| true);
        stand.keys.retain(|key| {
            self.roads()
                .any(|(_, link)| ahead.contains(&link.from) && link.needs.contains(key))
        });
        stand
    }

    fn search(&self, place: PlaceId, keys: Keys) -> Option<Search> {
        let first = self.stand(place, keys);
        let mut known = BTreeMap::from([(first.clone(), 0)]);
        let mut search = Search {
            stands: vec![first],
            steps: Vec::new(),
            hopeful: Vec::new(),
        };
        while let Some(stand) = search.stands.get(search.hopeful.len()).cloned() {
            let index = search.hopeful.len();
            search
                .hopeful
                .push(self.ways_on(&stand).any(|(_, to)| to.is_none()));
            for (link, to) in self
                .ways_on(&stand)
                .filter_map(|(link, to)| Some((link, to?)))
            {
                let next = *known
                    .entry(self.stand(to, stand.keys.clone()))
                    .or_insert_with_key(|next| {
                        search.stands.push(next.clone());
                        search.stands.len() - 1
                    });
                search.steps.push((index, link, next));
            }
            if search.stands.len() > MOST_STANDS {
                return None;
            }
        }
        while let Some(&(from, ..)) = search
            .steps
            .iter()
            .rfind(|&&(from, _, to)| search.hopeful[to] && !search.hopeful[from])
        {
            search.hopeful[from] = true;
        }
        Some(search)
    }

    /// Whether a party that is set down at a place with these keys can win.
    pub fn can_finish(&self, place: PlaceId, keys: &Keys) -> bool {
        self.search(place, keys.clone())
            .is_some_and(|search| search.hopeful[0])
    }

    /// The keys that a party which starts at a place could not go and fetch.
    pub fn keys_behind(&self, place: PlaceId) -> Keys {
        let stands = self
            .search(place, Keys::new())
            .map(|search| search.stands)
            .unwrap_or_default();
        let reached: Places = stands.into_iter().flat_map(|stand| stand.circle).collect();
        self.keys_in(&(&self.ids().collect() - &reached)).collect()
    }

    /// What stands in the way of finishing. Only first causes are given.
    pub fn flaws(&self) -> Vec<Flaw> {
        let Some(search) = self.search(PlaceId::START, Keys::new()) else {
            let message = format!(
                "one-way links and keys make over {MOST_STANDS} cases, which are too many to prove"
            );
            return vec![Flaw {
                place: PlaceId::START,
                link: None,
                message,
            }];
        };
        let mut flaws = self.stuck_locks(&search);
        if flaws.is_empty() {
            flaws = self.traps(&search);
        }
        let linked = self.spread(PlaceId::START, true, |_, _| true);
        for place in self
            .ids()
            .filter(|&id| !linked.contains(&id) && self[id].kind != PlaceKind::Tower)
        {
            let message = format!("no way leads from the start to \"{}\"", self[place].name);
            flaws.insert(
                0,
                Flaw {
                    place,
                    link: None,
                    message,
                },
            );
        }
        flaws
    }

    fn flaw(&self, link: LinkId, cause: &str) -> Flaw {
        let number = self[link]
            .listed
            .map(|index| format!("link {}: ", index + 1))
            .unwrap_or_default();
        Flaw {
            place: self[link].from,
            link: Some(link),
            message: format!("{number}{} {cause}", self.describe(link)),
        }
    }

    /// The locks that the party comes to and can never open.
    fn stuck_locks(&self, search: &Search) -> Vec<Flaw> {
        let (mut causes, mut others) = (Vec::new(), Vec::new());
        for (id, link) in self.roads() {
            let at_it: Vec<&Stand> = search
                .stands
                .iter()
                .filter(|stand| stand.circle.contains(&link.from))
                .collect();
            let Some(stand) = at_it
                .first()
                .filter(|_| !at_it.iter().any(|it| link.opens_to(&it.keys)))
            else {
                continue;
            };
            let Some(key) = link.needs.iter().find(|key| !stand.keys.contains(*key)) else {
                continue;
            };
            let holders: Places = self
                .ids()
                .filter(|&id| self[id].keys.iter().any(|held| held.name == *key))
                .collect();
            let without_it =
                self.spread(PlaceId::START, true, |_, other| !other.needs.contains(key));
            match holders.first().map(|&holder| &self[holder].name) {
                None => causes
                    .push(self.flaw(id, &format!("needs the key \"{key}\", which lies nowhere"))),
                Some(holder) if holders.is_disjoint(&without_it) => causes.push(self.flaw(
                    id,
                    &format!(
                        "needs the key \"{key}\", which lies in \"{holder}\", behind its own lock"
                    ),
                )),
                Some(holder) => others.push(self.flaw(
                    id,
                    &format!("needs the key \"{key}\", which cannot be brought from \"{holder}\""),
                )),
            }
        }
        if causes.is_empty() { others } else { causes }
    }

    /// The links that lead where the run can no longer be won.
    fn traps(&self, Search { steps, hopeful, .. }: &Search) -> Vec<Flaw> {
        let is_end = |stand| steps.iter().all(|&(from, ..)| from != stand);
        let is_fatal = |&&(from, _, to): &&(usize, LinkId, usize)| {
            !hopeful[to] && (hopeful[from] || !hopeful[0] && is_end(to))
        };
        let links: BTreeSet<LinkId> = steps
            .iter()
            .filter(is_fatal)
            .map(|&(_, link, _)| link)
            .collect();
        links
            .into_iter()
            .map(|link| self.flaw(link, "leads where there is no way out to the goal"))
            .collect()
    }
}
