//! Sets a place's ways, sites, keys and denizens down on its map.

use std::mem;

use super::free_space::{FreeSpace, Landmark};
use crate::content::{CreatureType, Denizens, Hoard, Key, Library, Plane, Ref, STRANGER, Stance};
use crate::error::Result;
use crate::generate::{Blueprint, Encounter};
use crate::grid::Pos;
use crate::level::{Level, Object, ObjectKind};
use crate::random::Rng;
use crate::reach::{Abilities, Ground};
use crate::world_map::{Graph, Link, LinkKind, Place, PlaceId, PlaceKind};

/// The share of a map, nearest the start, where no hostile or hoard is put.
const SAFE_SHARE: f64 = 0.15;
/// The share of a map, nearest the start, where no way out is put.
const INNER_SHARE: f64 = 0.45;

/// A place's map while its landmarks are being set down.
struct Furnisher<'a> {
    library: &'a Library,
    place: &'a Place,
    /// The plane's rules, or the usual ones for a place that is no plane.
    plane: &'a Plane,
    level: Level,
    space: FreeSpace<'a>,
    rng: Rng,
}

/// Adds to a place's map all that the world puts there, and notes in the graph where its links stand.
pub(super) fn furnish(
    world: &Blueprint,
    graph: &mut Graph,
    id: PlaceId,
    mut level: Level,
) -> Result<Level> {
    let place = graph[id].clone();
    let plane = place.preset.plane.clone().unwrap_or_default();
    let place_names: Vec<String> = graph
        .places
        .iter()
        .map(|place| place.name.clone())
        .collect();
    let preset_names: Vec<String> = graph
        .places
        .iter()
        .map(|place| place.preset_name.clone())
        .collect();
    let mut links: Vec<&mut Link> = graph
        .links
        .iter_mut()
        .filter(|link| link.from == id)
        .collect();
    claim_exits(&place, &mut level, &mut links);
    claim_painted_portals(&mut level, &mut links, &place_names, &preset_names);

    let bare = level.clone();
    level.sites.clear();
    let abilities = Abilities::with_party(&world.preset.party, &place.preset, &world.library);
    let mut furnisher = Furnisher {
        library: &world.library,
        place: &place,
        plane: &plane,
        space: FreeSpace::new(Ground::new(&bare, &world.library, abilities)),
        rng: Rng::new(level.seed, "landmarks"),
        level,
    };
    furnisher.add_ways(links, &place_names)?;
    if place.town {
        furnisher.add_town()?;
    }
    furnisher.add_sites()?;
    if place.kind == PlaceKind::Plane {
        for _ in 0..plane.roaming {
            furnisher.add_roamers(SAFE_SHARE, &plane.denizens, Stance::Wandering)?;
        }
    }
    if place.kind == PlaceKind::Tower
        && let Some(tower) = &world.preset.tower
    {
        furnisher.add_roamers(INNER_SHARE, &tower.denizens, Stance::Hunting)?;
    }
    furnisher.level.fill_in_defaults(&world.library);
    Ok(furnisher.level)
}

/// Hands the map's own exits to the links that suit them, and closes the rest.
fn claim_exits(place: &Place, level: &mut Level, links: &mut [&mut Link]) {
    let mut spare = mem::take(&mut level.exits);
    for link in links.iter_mut() {
        if link.kind != LinkKind::Exit || link.back {
            continue;
        }
        // Which of a garrison's exits opens is a matter of luck, so they all lead the same way.
        let wanted = if place.preset.garrison.is_some() {
            spare.len()
        } else {
            spare.len().min(1)
        };
        link.cells = spare.drain(..wanted).collect();
    }
    if place.kind == PlaceKind::Garrison
        && let Some(back) = links.iter_mut().find(|link| link.back)
    {
        back.cells.append(&mut spare);
    }
    level.exits = links.iter().flat_map(|link| link.cells.clone()).collect();
    level.held_exits.retain(|exit| level.exits.contains(exit));
    // Shaped waves enter by the exits, whether or not those lead anywhere.
    if place.preset.waves.is_some() && level.anchors.is_empty() && !spare.is_empty() {
        level.anchors = spare;
    }
}

/// Hands each painted portal to a link that leads where it says, and removes those that have none.
/// It leads to the place of its name or, if there is none, to a place made from the preset of its name.
fn claim_painted_portals(
    level: &mut Level,
    links: &mut [&mut Link],
    place_names: &[String],
    preset_names: &[String],
) {
    level.retain_objects(|object| {
        if object.kind != ObjectKind::Portal {
            return true;
        }
        let names = if place_names.contains(&object.name) {
            place_names
        } else {
            preset_names
        };
        for link in links.iter_mut() {
            if let Some(to) = link.to
                && names[to.0] == object.name
                && link.kind.is_portal()
                && link.cells.is_empty()
            {
                object.name.clone_from(&place_names[to.0]);
                link.cells.push(object.at());
                return true;
            }
        }
        false
    });
}

impl Furnisher<'_> {
    fn is_plane(&self) -> bool {
        self.place.kind == PlaceKind::Plane
    }

    /// Sets down the links that stand nowhere yet. All links by the tower share one door.
    fn add_ways(&mut self, links: Vec<&mut Link>, place_names: &[String]) -> Result<()> {
        let mut tower_door: Option<Vec<Pos>> = None;
        for link in links {
            if !link.cells.is_empty() || link.kind == LinkKind::Item {
                continue;
            }
            if link.kind == LinkKind::Tower
                && let Some(door) = &tower_door
            {
                link.cells.clone_from(door);
                continue;
            }
            let destination = link.to.map_or("home", |to| place_names[to.0].as_str());
            self.add_way(link, destination)?;
            if link.kind == LinkKind::Tower {
                tower_door = Some(link.cells.clone());
            }
        }
        Ok(())
    }

    fn add_way(&mut self, link: &mut Link, destination: &str) -> Result<()> {
        let kind = match link.kind {
            LinkKind::Portal | LinkKind::Invasion => ObjectKind::Portal,
            LinkKind::Access if !link.back => ObjectKind::Access,
            LinkKind::Tower if !link.back => ObjectKind::Tower,
            _ => ObjectKind::Gate,
        };
        for _ in 0..link.count {
            let at = if link.back && !self.is_plane() {
                self.space.take_near(Landmark::Way)?
            } else {
                self.space
                    .take_remote(Landmark::Way, INNER_SHARE, &mut self.rng)?
            };
            let way = Object::new(kind, destination, vec![at]);
            self.level.objects.push(way);
            link.cells.push(at);
        }
        if self.is_plane() && link.kind != LinkKind::Tower {
            self.level.exits.extend(&link.cells);
        }
        Ok(())
    }

    fn add_town(&mut self) -> Result<()> {
        for (kind, name) in [(ObjectKind::Inn, "inn"), (ObjectKind::Shop, "shop")] {
            let at = self.space.take_near(Landmark::Passable)?;
            self.level.objects.push(Object::new(kind, name, vec![at]));
        }
        Ok(())
    }

    /// Adds a plane's sites, and whatever the place's keys have to lie in.
    fn add_sites(&mut self) -> Result<()> {
        let place = self.place;
        let (guarded, unguarded): (Vec<&Key>, Vec<&Key>) = place
            .keys
            .iter()
            .partition(|key| matches!(key.found, Hoard::Trove | Hoard::Guardian));
        let sites = if self.is_plane() {
            self.rng
                .between(self.plane.least_sites, self.plane.most_sites) as usize
        } else {
            0
        };
        // The troves and guardians that hold keys count as the first of the sites.
        for key in &guarded {
            self.add_hoard(key.found)?.keys.push(key.name.clone());
        }
        for index in guarded.len()..sites {
            let hoard = self.roll_site(index);
            self.add_hoard(hoard)?;
        }
        for key in unguarded {
            self.add_unguarded_key(key)?;
        }
        Ok(())
    }

    /// What a site with no key is. Only those beyond the fewest that a plane has may be events.
    fn roll_site(&mut self, index: usize) -> Hoard {
        if index >= self.plane.least_sites as usize && self.rng.chance(self.plane.events) {
            Hoard::Event
        } else if self.rng.chance(self.plane.guardians) {
            Hoard::Guardian
        } else {
            Hoard::Trove
        }
    }

    /// Puts a key in a hoard of its own, except that all keys on sale share one shop.
    fn add_unguarded_key(&mut self, key: &Key) -> Result<()> {
        let objects = &self.level.objects;
        let shop = objects
            .iter()
            .position(|object| object.kind == ObjectKind::Shop);
        let holder = match (key.found, shop) {
            (Hoard::Shop, Some(shop)) => &mut self.level.objects[shop],
            _ => self.add_hoard(key.found)?,
        };
        holder.keys.push(key.name.clone());
        Ok(())
    }

    /// Sets down an object that can hold keys, with guards around it if it is a site.
    fn add_hoard(&mut self, hoard: Hoard) -> Result<&mut Object> {
        let at = if hoard == Hoard::Shop {
            self.space
                .take_remote(Landmark::Passable, SAFE_SHARE, &mut self.rng)?
        } else {
            self.space.take_site(SAFE_SHARE, &mut self.rng)?
        };
        let event = if self.is_plane() {
            self.plane.event.clone()
        } else {
            Ref::to(STRANGER)
        };
        let (kind, name) = match hoard {
            Hoard::Trove => (ObjectKind::Trove, "trove"),
            Hoard::Guardian => (ObjectKind::Guardian, "guardian"),
            Hoard::Chest => (ObjectKind::Chest, "chest"),
            Hoard::Shop => (ObjectKind::Shop, "shop"),
            Hoard::Event => (self.library.get(&event)?.role.into(), event.name()),
        };
        let mut object = Object::new(kind, name, vec![at]);
        if kind.is_site() {
            object.level = Some(self.add_guards(kind, at)?);
        }
        Ok(self.level.objects.push_mut(object))
    }

    /// Stands guards around a site, and gives their level.
    fn add_guards(&mut self, site: ObjectKind, at: Pos) -> Result<i32> {
        let plane = self.plane;
        let (target, denizens) = if self.is_plane() {
            let rolled = self.rng.between(plane.least_level, plane.most_level) + self.place.shift;
            let highest = plane.most_level.max(self.place.level);
            (rolled.min(highest), plane.denizens.clone())
        } else {
            let animals = CreatureType {
                tag: "animal".to_owned(),
            };
            (self.place.level, Denizens::Type(animals))
        };
        // A guardian is as few creatures as can make its level.
        let most = if site == ObjectKind::Guardian {
            self.fewest_to_make(target, &denizens)
                .unwrap_or(plane.group)
        } else {
            plane.group
        };
        self.add_encounter(at, &denizens, target, most, Stance::Guarding)
    }

    /// The smallest limit on creatures with which the next encounter makes a level exactly.
    fn fewest_to_make(&self, target: i32, denizens: &Denizens) -> Option<i32> {
        (1..=self.plane.group).find(|&most| {
            // A copy of the stream, so that the real encounter turns out as its trial did.
            let mut rng = self.rng.clone();
            Encounter::build(self.library, denizens, target, most, &mut rng)
                .is_ok_and(|encounter| encounter.level() == target)
        })
    }

    /// Adds an encounter of the place's level, outside the `share` of the map nearest the start.
    fn add_roamers(&mut self, share: f64, denizens: &Denizens, stance: Stance) -> Result<()> {
        let at = self
            .space
            .take_remote(Landmark::Passable, share, &mut self.rng)?;
        self.add_encounter(at, denizens, self.place.level, self.plane.group, stance)?;
        Ok(())
    }

    /// Stands an encounter around a cell, and gives its level.
    fn add_encounter(
        &mut self,
        at: Pos,
        denizens: &Denizens,
        target: i32,
        most: i32,
        stance: Stance,
    ) -> Result<i32> {
        let encounter = Encounter::build(self.library, denizens, target, most, &mut self.rng)?;
        let posts = self
            .space
            .posts(at, encounter.groups.len(), &mut self.rng)?;
        for (group, post) in encounter.groups.iter().zip(posts) {
            let squad = encounter.squad(group, stance, &mut self.rng);
            self.level.objects.push(Object {
                level: Some(group.level),
                ..Object::creature(&group.species, post, squad)
            });
        }
        Ok(encounter.level())
    }
}
