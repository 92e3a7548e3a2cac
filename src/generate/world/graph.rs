//! Lays out a world's graph: what it lists, what it rolls, each plane's way out, and the tower.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::{
    Hoard, Key, Layout, Library, Plane, Preset, Ref, Time, Tower, WayOut, World, unused_name,
};
use crate::error::{Result, fail};
use crate::generate::Blueprint;
use crate::limits::PLACES;
use crate::random::Rng;
use crate::world_map::{Graph, Link, LinkKind, Place, PlaceId, PlaceKind};

pub(super) struct Draughtsman<'a> {
    library: &'a Library,
    pub seed: u64,
    pub graph: Graph,
    /// For each plane, the links whose way back it has to provide.
    homes: BTreeMap<PlaceId, Vec<Home>>,
    /// For each plane that a portal onward leads to, how many planes come before it.
    chain: BTreeMap<PlaceId, i32>,
}

/// Where a plane's way out leads. With no place, it ends the run.
#[derive(Clone, Copy)]
struct Home {
    place: Option<PlaceId>,
    listed: Option<usize>,
}

pub(super) fn lay_out(blueprint: &Blueprint, seed: u64) -> Result<Graph> {
    let (library, preset) = (&blueprint.library, &blueprint.preset);
    let mut draft = Draughtsman {
        library,
        seed,
        graph: Graph::default(),
        homes: BTreeMap::new(),
        chain: BTreeMap::new(),
    };
    if let Some(world) = preset.world() {
        draft.copy(world)?;
    } else {
        let plane = draft.add_made(&blueprint.name, &blueprint.name, preset, None)?;
        draft.homes.insert(
            plane,
            vec![Home {
                place: None,
                listed: None,
            }],
        );
    }
    let longest_chain = library.get(&preset.rules)?.travel.longest_chain;
    // Opening a plane may add more, which are opened in their turn.
    let mut next = 0;
    while let Some(place) = draft.graph.places.get(next) {
        if let (name, Some(plane)) = (place.name.clone(), place.preset.plane.clone()) {
            draft
                .open(PlaceId(next), &plane, longest_chain)
                .map_err(|error| error.within(format!("the plane \"{name}\"")))?;
        }
        next += 1;
    }
    preset
        .tower
        .iter()
        .try_for_each(|tower| draft.raise(tower))?;
    draft.graph.links.sort_by_key(|link| link.to.is_none());
    Ok(draft.graph)
}

impl Draughtsman<'_> {
    /// Adds a place that is named after its preset.
    pub fn add(&mut self, preset: &Ref<Preset>, level: Option<i32>) -> Result<PlaceId> {
        let name = unused_name(preset.name(), |name| {
            self.graph.places.iter().any(|place| place.name == name)
        });
        self.add_made(&name, preset.name(), self.library.get(preset)?, level)
    }

    fn add_made(
        &mut self,
        name: &str,
        preset_name: &str,
        preset: &Preset,
        level: Option<i32>,
    ) -> Result<PlaceId> {
        if matches!(preset.map, Layout::World(_) | Layout::Siege(_)) {
            fail!("\"{preset_name}\" is a world or a siege, which cannot be a place");
        }
        if self.graph.places.len() == PLACES {
            fail!("the limit for a world is {PLACES} places");
        }
        let level = level.unwrap_or(preset.depth);
        self.graph.places.push(Place {
            name: name.to_owned(),
            kind: PlaceKind::of(preset),
            level,
            preset_name: preset_name.to_owned(),
            preset: Arc::new(Preset {
                depth: level,
                ..preset.clone()
            }),
            shift: level - preset.depth,
            keys: Vec::new(),
            town: preset.plane.is_some(),
            time: preset.plane.as_ref().map_or(Time::Runs, |plane| plane.time),
        });
        Ok(PlaceId(self.graph.places.len() - 1))
    }

    /// Hides a key in a place, names it after the place, and gives its name.
    pub fn hide(&mut self, place: PlaceId, noun: &str, found: Hoard) -> String {
        let place = &mut self.graph.places[place.0];
        let name = format!("{} {noun}", place.name);
        place.keys.push(Key {
            name: name.clone(),
            found,
        });
        name
    }

    /// Adds a link and its way back. A plane's way back is left to its own rule.
    pub fn join(&mut self, link: Link) {
        let Link {
            from,
            to,
            by,
            listed,
            ..
        } = link;
        self.graph.links.push(link);
        match to {
            Some(to) if self.graph[to].kind == PlaceKind::Plane => {
                self.homes.entry(to).or_default().push(Home {
                    place: Some(from),
                    listed,
                })
            }
            Some(to) => {
                let by = if by == LinkKind::Invasion {
                    LinkKind::Portal
                } else {
                    by
                };
                self.graph.links.push(Link {
                    back: true,
                    known: true,
                    listed,
                    ..Link::new(to, Some(from), by)
                });
            }
            None => {}
        }
    }

    /// Takes over what the designer listed.
    fn copy(&mut self, world: &World) -> Result<()> {
        for (number, place) in (1..).zip(&world.places) {
            let name = place.title();
            if self.graph.places.iter().any(|other| other.name == name) {
                fail!("place {number}: there are two places named \"{name}\"");
            }
            let added = self
                .library
                .get(&place.preset)
                .and_then(|it| self.add_made(name, place.preset.name(), it, place.level));
            let added = &mut self.graph.places[added
                .map_err(|error| error.within(format!("the place \"{name}\"")))?
                .0];
            (added.keys, added.town) = (place.keys.clone(), added.town || place.town);
        }
        for (index, listed) in world.links.iter().enumerate() {
            let find = |name| {
                self.graph
                    .find(name)
                    .map_err(|error| error.within(format!("link {}", index + 1)))
            };
            let (from, to) = (find(&listed.from)?, find(&listed.to)?);
            if from == to {
                fail!(
                    "link {}: it leads from \"{}\" to the same place",
                    index + 1,
                    listed.from
                );
            }
            let link = Link {
                needs: listed.keys.clone(),
                known: listed.known,
                listed: Some(index),
                ..Link::new(from, Some(to), listed.by.into())
            };
            if listed.one_way {
                self.graph.links.push(link)
            } else {
                self.join(link)
            }
        }
        let mut needs: Vec<String> = Some(world.goal_key.clone())
            .into_iter()
            .filter(|key| !key.is_empty())
            .collect();
        if let Some(branches) = &world.branches {
            let summit = self
                .branch(branches)
                .map_err(|error| error.within("branches"))?;
            needs.push(self.hide(summit, "crown", Hoard::Guardian));
        }
        let Some(last) = self.graph.ids().last() else {
            fail!("the world has no places yet")
        };
        let goal = if world.goal.is_empty() {
            last
        } else {
            self.graph
                .find(&world.goal)
                .map_err(|error| error.within("goal"))?
        };
        let by = if self.graph[goal].kind == PlaceKind::Plane {
            LinkKind::Portal
        } else {
            LinkKind::Exit
        };
        self.graph.links.push(Link {
            needs,
            known: true,
            ..Link::new(goal, None, by)
        });
        Ok(())
    }

    /// Gives a plane its portal onward and its way out.
    fn open(&mut self, id: PlaceId, plane: &Plane, longest_chain: i32) -> Result<()> {
        let mut rng = Rng::new(self.seed, &format!("way/{}", self.graph[id].name));
        let homes = self.homes.remove(&id).unwrap_or_default();
        let before = self.chain.get(&id).copied().unwrap_or(0);
        if let Some(onward) = plane
            .onward
            .as_ref()
            .filter(|it| before + 1 < longest_chain && rng.chance(it.chance))
        {
            let Some(preset) = rng.pick(&onward.planes) else {
                fail!("its portal onward has no planes to lead to")
            };
            let next = self.add(preset, Some(self.graph[id].level))?;
            if self.graph[next].kind != PlaceKind::Plane {
                fail!("its portal onward leads to \"{preset}\", which is not a plane");
            }
            self.chain.insert(next, before + 1);
            let needs = onward
                .key
                .map(|found| self.hide(id, "sigil", found))
                .into_iter()
                .collect();
            let link = Link {
                needs,
                ..Link::new(id, Some(next), LinkKind::Portal)
            };
            if onward.instead && !homes.is_empty() {
                self.graph.links.push(link);
                self.homes.insert(next, homes);
                return Ok(());
            }
            self.join(link);
        }
        if homes.is_empty() {
            Ok(())
        } else {
            self.lead_home(id, &plane.way_out, &homes, &mut rng)
        }
    }

    fn lead_home(
        &mut self,
        id: PlaceId,
        way_out: &WayOut,
        homes: &[Home],
        rng: &mut Rng,
    ) -> Result<()> {
        let mut way = Link {
            back: true,
            known: true,
            ..Link::new(id, None, LinkKind::Portal)
        };
        let mut portals = 1;
        match way_out {
            WayOut::Portals(roll) => {
                portals = (0..roll.dice)
                    .map(|_| 1 + rng.below(roll.sides as usize))
                    .sum()
            }
            WayOut::Portal => {}
            WayOut::Item => {
                (way.by, way.needs) = (
                    LinkKind::Item,
                    vec![self.hide(id, "talisman", Hoard::Trove)],
                )
            }
            WayOut::Key(lock) => way.needs.push(self.hide(id, "key", lock.found)),
            WayOut::Set(set) => {
                let hoards =
                    (1..=set.pieces).zip([Hoard::Trove, Hoard::Guardian].into_iter().cycle());
                way.needs = hoards
                    .map(|(number, found)| self.hide(id, &format!("shard {number}"), found))
                    .collect();
            }
            WayOut::Dungeon(preset) => {
                let dungeon = self.add(preset, Some(self.graph[id].level))?;
                if self.graph[dungeon].kind == PlaceKind::Plane {
                    fail!("its dungeon, \"{preset}\", is itself a plane");
                }
                self.graph.places[dungeon.0].time = self.graph[id].time;
                self.join(Link::new(id, Some(dungeon), LinkKind::Exit));
                way = Link::new(dungeon, None, LinkKind::Exit);
            }
        }
        // The portals are dealt out among the places that lead here.
        for (index, home) in homes.iter().enumerate() {
            let count = (portals + homes.len() - 1 - index) / homes.len();
            self.graph.links.push(Link {
                to: home.place,
                listed: home.listed,
                count: count.max(1),
                ..way.clone()
            });
        }
        Ok(())
    }

    fn raise(&mut self, tower: &Tower) -> Result<()> {
        let hosts: Vec<PlaceId> = self
            .graph
            .ids()
            .filter(|&id| matches!(self.graph[id].kind, PlaceKind::Region | PlaceKind::Plane))
            .collect();
        let level = Rng::new(self.seed, "tower").between(tower.least_level, tower.most_level);
        let id = self
            .add(&tower.inside, Some(level))
            .map_err(|error| error.within("tower"))?;
        self.graph.places[id.0].kind = PlaceKind::Tower;
        hosts.into_iter().for_each(|host| {
            self.join(Link {
                known: true,
                ..Link::new(host, Some(id), LinkKind::Tower)
            })
        });
        Ok(())
    }
}
