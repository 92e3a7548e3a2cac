//! The graph of one dungeon, and what can be told from it alone to be wrong with it.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::planar::{Block, Neighbours, Pair};
use crate::content::{DungeonLink, DungeonRoom};
use crate::error::{Error, ErrorKind, GraphParts, Result, fail, unknown};
use crate::limits::DUNGEON_ROOMS;
use crate::random::Rng;

/// Rooms that are all joined, by links that name them rightly. One is the start, and some are exits.
#[derive(Clone, Debug)]
pub struct Mission {
    pub rooms: Vec<DungeonRoom>,
    pub links: Vec<DungeonLink>,
    /// For each link, the indices of its rooms.
    pub ends: Vec<Pair>,
    pub start: usize,
}

/// An error that the editor can show at some rooms and links.
fn fault<'a>(
    rooms: impl IntoIterator<Item = &'a DungeonRoom>,
    links: impl IntoIterator<Item = &'a DungeonLink>,
    cause: String,
) -> Error {
    let parts = GraphParts {
        nodes: rooms.into_iter().map(|room| room.name.clone()).collect(),
        edges: links
            .into_iter()
            .map(|link| (link.from.clone(), link.to.clone()))
            .collect(),
    };
    Error::of_kind(ErrorKind::InGraph(Box::new(parts)), cause)
}

fn at_link(link: &DungeonLink, cause: impl std::fmt::Display) -> Error {
    fault(
        [],
        [link],
        format!(
            "the link from \"{}\" to \"{}\": {cause}",
            link.from, link.to
        ),
    )
}

fn at_room(room: &DungeonRoom, cause: impl std::fmt::Display) -> Error {
    fault([room], [], format!("the room \"{}\": {cause}", room.name))
}

impl Mission {
    pub fn new(mut rooms: Vec<DungeonRoom>, links: Vec<DungeonLink>) -> Result<Self> {
        if rooms.len() > DUNGEON_ROOMS || links.len() > 3 * DUNGEON_ROOMS {
            fail!(
                "a dungeon has at most {DUNGEON_ROOMS} rooms and {} links",
                3 * DUNGEON_ROOMS
            );
        }
        let has_exit = rooms.iter().any(|room| room.exit);
        let Some(last) = rooms.last_mut() else {
            fail!("the dungeon has no rooms")
        };
        last.exit |= !has_exit;
        let mut starts = (0..rooms.len()).filter(|&room| rooms[room].start);
        let start = starts.next().unwrap_or(0);
        if let Some(second) = starts.next() {
            return Err(at_room(
                &rooms[second],
                format!("\"{}\" is the start already", rooms[start].name),
            ));
        }
        rooms[start].start = true;
        let mission = Self {
            ends: ends_of(&rooms, &links)?,
            rooms,
            links,
            start,
        };
        match mission
            .graph()
            .steps_from(start)
            .iter()
            .position(Option::is_none)
        {
            Some(room) => Err(mission.at_room(room, "no links join it to the start")),
            None => Ok(mission),
        }
    }

    pub fn at_room(&self, room: usize, cause: impl std::fmt::Display) -> Error {
        at_room(&self.rooms[room], cause)
    }

    pub fn at_link(&self, link: usize, cause: impl std::fmt::Display) -> Error {
        at_link(&self.links[link], cause)
    }

    /// An error at the links between some rooms in a row. `cause` is handed their names.
    pub fn along(&self, rooms: &[usize], cause: impl FnOnce(String) -> String) -> Error {
        let is_on_it = |(one, other): Pair| {
            rooms
                .windows(2)
                .any(|step| step == [one, other] || step == [other, one])
        };
        let links = self
            .links
            .iter()
            .zip(&self.ends)
            .filter(|(_, ends)| is_on_it(**ends));
        let names: Vec<&str> = rooms
            .iter()
            .map(|&room| self.rooms[room].name.as_str())
            .collect();
        fault([], links.map(|(link, _)| link), cause(names.join(" – ")))
    }

    pub fn graph(&self) -> Neighbours {
        Neighbours::new(self.rooms.len(), self.ends.iter().copied())
    }

    pub fn blocks(&self) -> Result<Vec<Block>> {
        self.graph().blocks().map_err(|path| {
            self.along(&path, |way| {
                format!("the graph is not planar: however it is drawn, links cross, such as {way}; remove one, or put a room where they cross")
            })
        })
    }

    pub fn optional_rooms(&self) -> impl Iterator<Item = usize> {
        (0..self.rooms.len()).filter(|&room| self.rooms[room].chance < 1.0)
    }

    /// With the optional rooms that a seed has. Each has a stream of its own, so that adding one leaves the others be.
    pub fn rolled(&self, seed: u64) -> Result<Self> {
        let is_there = |room: &DungeonRoom| {
            Rng::new(seed, &format!("optional/{}", room.name)).chance(room.chance)
        };
        self.without(&Vec::from_iter(
            self.optional_rooms()
                .filter(|&room| !is_there(&self.rooms[room])),
        ))
    }

    /// Without some rooms and all that lies beyond them. It is an error if the rest cannot all be opened.
    pub fn without(&self, absent: &[usize]) -> Result<Self> {
        let Some(&first) = absent.first() else {
            return self.check_order().map(|()| self.clone());
        };
        if absent.contains(&self.start) {
            return Err(self.at_room(self.start, "the start cannot be optional"));
        }
        let is_kept = |(one, other): &Pair| !absent.contains(one) && !absent.contains(other);
        let steps = Neighbours::new(self.rooms.len(), self.ends.iter().copied().filter(is_kept))
            .steps_from(self.start);
        let rooms = self
            .rooms
            .iter()
            .zip(&steps)
            .filter(|(_, steps)| steps.is_some());
        let rooms: Vec<DungeonRoom> = rooms.map(|(room, _)| room.clone()).collect();
        let links = self
            .links
            .iter()
            .zip(&self.ends)
            .filter(|(_, (one, other))| steps[*one].and(steps[*other]).is_some());
        let rest = if rooms.iter().any(|room| room.exit) {
            Self::new(rooms, links.map(|(link, _)| link.clone()).collect())
                .and_then(|rest| rest.without(&[]))
        } else {
            Err(self.at_room(first, "there is no way to an exit"))
        };
        let names: Vec<String> = absent
            .iter()
            .map(|&room| format!("{:?}", self.rooms[room].name))
            .collect();
        rest.map_err(|error| {
            error.within(format!("when chance leaves out {}", names.join(" and ")))
        })
    }

    /// Refuses a graph with a room that the party cannot get to, even if it never spends a key.
    fn check_order(&self) -> Result<()> {
        for (index, link) in self.links.iter().enumerate() {
            if !link.lock.is_empty() && self.rooms.iter().all(|room| room.key != link.lock) {
                return Err(self.at_link(index, format!("no room holds the key \"{}\"", link.lock)));
            }
            if !link.lever.is_empty() && self.rooms.iter().all(|room| room.lever != link.lever) {
                return Err(
                    self.at_link(index, format!("no room holds the lever \"{}\"", link.lever))
                );
            }
        }
        let mut is_found = vec![false; self.rooms.len()];
        let (mut keys, mut levers) = (BTreeSet::from([""]), BTreeSet::from([""]));
        let mut found = vec![self.start];
        while !found.is_empty() {
            for room in found.drain(..) {
                is_found[room] = true;
                keys.insert(&self.rooms[room].key);
                levers.insert(&self.rooms[room].lever);
            }
            for (link, &(from, to)) in self.links.iter().zip(&self.ends) {
                let leads_on = is_found[from] != is_found[to] && (is_found[from] || !link.one_way);
                if leads_on && keys.contains(&*link.lock) && levers.contains(&*link.lever) {
                    found.push(if is_found[from] { to } else { from });
                }
            }
        }
        let frontier = self
            .links
            .iter()
            .zip(&self.ends)
            .filter(|(_, (from, to))| is_found[*from] != is_found[*to]);
        let Some((link, _)) =
            frontier.min_by_key(|(link, (from, _))| link.one_way && !is_found[*from])
        else {
            return Ok(());
        };
        let (holder, what) = if !keys.contains(&*link.lock) {
            (
                self.rooms.iter().find(|room| room.key == link.lock),
                format!("key \"{}\"", link.lock),
            )
        } else if !levers.contains(&*link.lever) {
            (
                self.rooms.iter().find(|room| room.lever == link.lever),
                format!("lever \"{}\"", link.lever),
            )
        } else {
            return Err(at_link(
                link,
                format!("it is one way, and no other leads to \"{}\"", link.from),
            ));
        };
        let place = holder.map_or("", |room| &room.name);
        let cause = format!(
            "its {what} is in \"{place}\", behind this or another lock that cannot be opened first"
        );
        Err(fault(holder, [link], at_link(link, cause).detail()))
    }
}

fn ends_of(rooms: &[DungeonRoom], links: &[DungeonLink]) -> Result<Vec<Pair>> {
    let mut index_of = BTreeMap::new();
    for (index, room) in rooms.iter().enumerate() {
        if index_of.insert(room.name.as_str(), index).is_some() {
            return Err(at_room(room, "another room has that name"));
        }
    }
    let ends = |link: &DungeonLink| {
        let [from, to] = [&link.from, &link.to].map(|name| {
            let index = index_of.get(name.as_str()).copied();
            index.ok_or_else(|| at_link(link, unknown("room", name, index_of.keys())))
        });
        match (from?, to?) {
            (from, to) if from == to => Err(at_link(link, "it leads to its own room")),
            ends => Ok(ends),
        }
    };
    links.iter().map(ends).collect()
}
