//! Lays out a world's graph: what it lists, what it rolls, each plane's way out, and the tower.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::{
    Hoard, Key, Layout, Library, Onward, Plane, Preset, Ref, Time, Tower, WayOut, World,
    unused_name,
};
use crate::error::{Result, fail};
use crate::generate::Blueprint;
use crate::limits::PLACES;
use crate::random::Rng;
use crate::world_map::{Graph, Link, LinkKind, Place, PlaceId, PlaceKind};

/// A graph while its places and links are being added.
pub(super) struct GraphBuilder<'a> {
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
    /// The index of the world's own link that led to the plane, if one did.
    listed: Option<usize>,
}

pub(super) fn lay_out(blueprint: &Blueprint, seed: u64) -> Result<Graph> {
    let library = &blueprint.library;
    let preset = &blueprint.preset;
    let mut builder = GraphBuilder {
        library,
        seed,
        graph: Graph::default(),
        homes: BTreeMap::new(),
        chain: BTreeMap::new(),
    };
    if let Some(world) = preset.world() {
        builder.add_world(world)?;
    } else {
        let plane = builder.add_named_place(&blueprint.name, &blueprint.name, preset, None)?;
        let end_of_run = Home {
            place: None,
            listed: None,
        };
        builder.homes.insert(plane, vec![end_of_run]);
    }
    let longest_chain = library.get(&preset.rules)?.travel.longest_chain;
    // A plane's ways out may add more planes, which get theirs in their turn.
    let mut next = 0;
    while let Some(place) = builder.graph.places.get(next) {
        if let Some(plane) = place.preset.plane.clone() {
            let name = place.name.clone();
            builder
                .add_ways_out(PlaceId(next), &plane, longest_chain)
                .map_err(|error| error.within(format!("the plane \"{name}\"")))?;
        }
        next += 1;
    }
    if let Some(tower) = &preset.tower {
        builder.add_tower(tower)?;
    }
    builder.graph.links.sort_by_key(|link| link.to.is_none());
    Ok(builder.graph)
}

impl GraphBuilder<'_> {
    fn has_place(&self, name: &str) -> bool {
        self.graph.places.iter().any(|place| place.name == name)
    }

    /// Adds a place that is named after its preset.
    pub fn add_place(&mut self, preset: &Ref<Preset>, level: Option<i32>) -> Result<PlaceId> {
        let name = unused_name(preset.name(), |name| self.has_place(name));
        self.add_named_place(&name, preset.name(), self.library.get(preset)?, level)
    }

    fn add_named_place(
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
    pub fn hide_key(&mut self, place: PlaceId, noun: &str, found: Hoard) -> String {
        let place = &mut self.graph.places[place.0];
        let name = format!("{} {noun}", place.name);
        place.keys.push(Key {
            name: name.clone(),
            found,
        });
        name
    }

    /// Adds a link and its way back. A plane's way back is left to its own rule.
    pub fn link_both_ways(&mut self, link: Link) {
        let Link {
            from,
            to,
            kind: by,
            listed,
            ..
        } = link;
        self.graph.links.push(link);
        let Some(to) = to else {
            return;
        };
        if self.graph[to].kind == PlaceKind::Plane {
            let home = Home {
                place: Some(from),
                listed,
            };
            self.homes.entry(to).or_default().push(home);
            return;
        }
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

    /// Adds what the designer listed, then the branching planes, then the link that wins the run.
    fn add_world(&mut self, world: &World) -> Result<()> {
        self.add_listed_places(world)?;
        self.add_listed_links(world)?;
        let mut needs = Vec::new();
        if !world.goal_key.is_empty() {
            needs.push(world.goal_key.clone());
        }
        if let Some(branches) = &world.branches {
            let summit = self
                .add_branches(branches)
                .map_err(|error| error.within("branches"))?;
            needs.push(self.hide_key(summit, "crown", Hoard::Guardian));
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

    fn add_listed_places(&mut self, world: &World) -> Result<()> {
        for (number, listed) in (1..).zip(&world.places) {
            let name = listed.title();
            if self.has_place(name) {
                fail!("place {number}: there are two places named \"{name}\"");
            }
            let id = self
                .library
                .get(&listed.preset)
                .and_then(|preset| {
                    self.add_named_place(name, listed.preset.name(), preset, listed.level)
                })
                .map_err(|error| error.within(format!("the place \"{name}\"")))?;
            let place = &mut self.graph.places[id.0];
            place.keys.clone_from(&listed.keys);
            place.town |= listed.town;
        }
        Ok(())
    }

    fn add_listed_links(&mut self, world: &World) -> Result<()> {
        for (index, listed) in world.links.iter().enumerate() {
            let number = index + 1;
            let find = |name: &str| {
                self.graph
                    .find(name)
                    .map_err(|error| error.within(format!("link {number}")))
            };
            let from = find(&listed.from)?;
            let to = find(&listed.to)?;
            if from == to {
                fail!(
                    "link {number}: it leads from \"{}\" to the same place",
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
                self.graph.links.push(link);
            } else {
                self.link_both_ways(link);
            }
        }
        Ok(())
    }

    /// Gives a plane its portal onward and its way home.
    fn add_ways_out(&mut self, id: PlaceId, plane: &Plane, longest_chain: i32) -> Result<()> {
        let mut rng = Rng::new(self.seed, &format!("way/{}", self.graph[id].name));
        let homes = self.homes.remove(&id).unwrap_or_default();
        let before = self.chain.get(&id).copied().unwrap_or(0);
        if let Some(onward) = &plane.onward
            && before + 1 < longest_chain
            && rng.chance(onward.chance)
        {
            let next = self.add_onward_plane(id, onward, &mut rng)?;
            self.chain.insert(next, before + 1);
            let mut link = Link::new(id, Some(next), LinkKind::Portal);
            if let Some(found) = onward.key {
                link.needs = vec![self.hide_key(id, "sigil", found)];
            }
            if onward.instead && !homes.is_empty() {
                // The next plane has to provide the ways home in this one's place.
                self.graph.links.push(link);
                self.homes.insert(next, homes);
                return Ok(());
            }
            self.link_both_ways(link);
        }
        if homes.is_empty() {
            return Ok(());
        }
        self.add_ways_home(id, &plane.way_out, &homes, &mut rng)
    }

    /// Adds one of the planes that a portal onward may lead to, at the level of the plane before.
    fn add_onward_plane(
        &mut self,
        from: PlaceId,
        onward: &Onward,
        rng: &mut Rng,
    ) -> Result<PlaceId> {
        let Some(preset) = rng.pick(&onward.planes) else {
            fail!("its portal onward has no planes to lead to")
        };
        let next = self.add_place(preset, Some(self.graph[from].level))?;
        if self.graph[next].kind != PlaceKind::Plane {
            fail!("its portal onward leads to \"{preset}\", which is not a plane");
        }
        Ok(next)
    }

    /// Links a plane to each of its homes, by its kind of way out.
    fn add_ways_home(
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
                    .sum();
            }
            WayOut::Portal => {}
            WayOut::Item => {
                way.kind = LinkKind::Item;
                way.needs = vec![self.hide_key(id, "talisman", Hoard::Trove)];
            }
            WayOut::Key(lock) => way.needs.push(self.hide_key(id, "key", lock.found)),
            WayOut::Set(set) => {
                for number in 1..=set.pieces {
                    let found = if number % 2 == 1 {
                        Hoard::Trove
                    } else {
                        Hoard::Guardian
                    };
                    let key = self.hide_key(id, &format!("shard {number}"), found);
                    way.needs.push(key);
                }
            }
            WayOut::Dungeon(preset) => {
                let dungeon = self.add_place(preset, Some(self.graph[id].level))?;
                if self.graph[dungeon].kind == PlaceKind::Plane {
                    fail!("its dungeon, \"{preset}\", is itself a plane");
                }
                self.graph.places[dungeon.0].time = self.graph[id].time;
                self.link_both_ways(Link::new(id, Some(dungeon), LinkKind::Exit));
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

    /// Adds the tower, with a door to it in every region and plane.
    fn add_tower(&mut self, tower: &Tower) -> Result<()> {
        let hosts: Vec<PlaceId> = self
            .graph
            .ids()
            .filter(|&id| matches!(self.graph[id].kind, PlaceKind::Region | PlaceKind::Plane))
            .collect();
        let level = Rng::new(self.seed, "tower").between(tower.least_level, tower.most_level);
        let id = self
            .add_place(&tower.inside, Some(level))
            .map_err(|error| error.within("tower"))?;
        self.graph.places[id.0].kind = PlaceKind::Tower;
        for host in hosts {
            self.link_both_ways(Link {
                known: true,
                ..Link::new(host, Some(id), LinkKind::Tower)
            });
        }
        Ok(())
    }
}
