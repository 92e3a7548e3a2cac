//! Sets a place's ways, sites, keys and denizens down on its map.

use super::ground::Ground;
use crate::content::{Denizens, Hoard, Library, Plane, Ref, STRANGER, Stance};
use crate::error::Result;
use crate::generate::{Blueprint, Encounter};
use crate::grid::Pos;
use crate::level::{Level, Object, ObjectKind};
use crate::random::Rng;
use crate::world_map::{Graph, Link, LinkKind, Place, PlaceId, PlaceKind};

/// The share of a map, nearest the start, where no hostile or hoard is put.
const SAFE: f64 = 0.15;
/// The share of a map, nearest the start, where no way out is put.
const INNER: f64 = 0.45;

struct Furnisher<'a> {
    library: &'a Library,
    place: Place,
    /// The plane's rules, or the usual ones for a place that is no plane.
    plane: Plane,
    level: Level,
    ground: Ground,
    rng: Rng,
}

pub(super) fn furnish(
    world: &Blueprint,
    graph: &mut Graph,
    id: PlaceId,
    mut level: Level,
) -> Result<Level> {
    let place = graph[id].clone();
    let names: Vec<String> = graph
        .places
        .iter()
        .map(|place| place.name.clone())
        .collect();
    let mut links: Vec<&mut Link> = graph
        .links
        .iter_mut()
        .filter(|link| link.from == id)
        .collect();
    claim_own_ways(&place, &mut level, &mut links, |link| {
        link.to.map(|to| names[to.0].as_str())
    });

    let (plane, rng) = (
        place.preset.plane.clone().unwrap_or_default(),
        Rng::new(level.seed, "landmarks"),
    );
    let mut it = Furnisher {
        library: &world.library,
        ground: Ground::new(&level),
        place,
        plane,
        level,
        rng,
    };
    let mut tower_door = None;
    for link in links
        .into_iter()
        .filter(|link| link.cells.is_empty() && link.by != LinkKind::Item)
    {
        match tower_door.as_ref().filter(|_| link.by == LinkKind::Tower) {
            Some(door) => link.cells.clone_from(door),
            None => it.open_way(link, link.to.map_or("home", |to| &names[to.0]))?,
        }
        tower_door = tower_door.or((link.by == LinkKind::Tower).then(|| link.cells.clone()));
    }
    if it.place.town {
        for (kind, name) in [(ObjectKind::Inn, "inn"), (ObjectKind::Shop, "shop")] {
            let at = it.ground.near(it.level.start)?;
            it.level.objects.push(Object::new(kind, name, vec![at]));
        }
    }
    it.raise_sites()?;
    if let Some(tower) = world
        .preset
        .tower
        .as_ref()
        .filter(|_| it.place.kind == PlaceKind::Tower)
    {
        let at = it.ground.apart(INNER, &mut it.rng)?;
        it.post(
            at,
            &tower.denizens,
            it.place.level,
            it.plane.group,
            Stance::Hunting,
        )?;
    }
    Ok(it.level)
}

/// Hands the map's own exits and painted portals to the links that suit them, and closes the rest.
fn claim_own_ways<'a>(
    place: &Place,
    level: &mut Level,
    links: &mut [&mut Link],
    to: impl Fn(&Link) -> Option<&'a str>,
) {
    let mut spare = std::mem::take(&mut level.exits);
    for link in links
        .iter_mut()
        .filter(|link| link.by == LinkKind::Exit && !link.back)
    {
        // Which of a garrison's exits opens is a matter of luck, so they all lead the same way.
        let wanted = if place.preset.garrison.is_some() {
            spare.len()
        } else {
            spare.len().min(1)
        };
        link.cells = spare.drain(..wanted).collect();
    }
    if let Some(back) = links
        .iter_mut()
        .find(|link| link.back && place.kind == PlaceKind::Garrison)
    {
        back.cells.append(&mut spare);
    }
    level.exits = links.iter().flat_map(|link| link.cells.clone()).collect();
    // Shaped waves enter by the exits, whether or not those lead anywhere.
    if place.preset.waves.is_some() && level.anchors.is_empty() && !spare.is_empty() {
        level.anchors = spare;
    }
    level.objects.retain(|object| {
        let is_its_own = |link: &&mut &mut Link| {
            link.by.is_portal() && link.cells.is_empty() && to(link) == Some(&object.name)
        };
        object.kind != ObjectKind::Portal
            || links
                .iter_mut()
                .find(is_its_own)
                .map(|link| link.cells.push(object.at()))
                .is_some()
    });
}

impl Furnisher<'_> {
    fn open_way(&mut self, link: &mut Link, to: &str) -> Result<()> {
        let kind = match link.by {
            LinkKind::Portal | LinkKind::Invasion => ObjectKind::Portal,
            LinkKind::Access if !link.back => ObjectKind::Access,
            LinkKind::Tower if !link.back => ObjectKind::Tower,
            _ => ObjectKind::Gate,
        };
        let is_plane = self.place.kind == PlaceKind::Plane;
        for _ in 0..link.count {
            let at = if link.back && !is_plane {
                self.ground.near(self.level.start)
            } else {
                self.ground.apart(INNER, &mut self.rng)
            }?;
            self.level.objects.push(Object::new(kind, to, vec![at]));
            link.cells.push(at);
        }
        if is_plane && link.by != LinkKind::Tower {
            self.level.exits.extend(&link.cells);
        }
        Ok(())
    }

    /// Raises a plane's sites and roamers, and whatever the place's keys have to lie in.
    fn raise_sites(&mut self) -> Result<()> {
        let (plane, is_plane) = (self.plane.clone(), self.place.kind == PlaceKind::Plane);
        let keys = self.place.keys.clone();
        let (guarded, loose): (Vec<_>, Vec<_>) = keys
            .into_iter()
            .partition(|key| matches!(key.found, Hoard::Trove | Hoard::Guardian));
        let sites = if is_plane {
            self.rng.between(plane.least_sites, plane.most_sites) as usize
        } else {
            0
        };
        for index in 0..sites.max(guarded.len()) {
            let hoard = match guarded.get(index) {
                Some(key) => key.found,
                None if index >= plane.least_sites as usize && self.rng.chance(plane.events) => {
                    Hoard::Event
                }
                None if self.rng.chance(plane.guardians) => Hoard::Guardian,
                None => Hoard::Trove,
            };
            self.raise(hoard)?
                .keys
                .extend(guarded.get(index).map(|key| key.name.clone()));
        }
        for key in loose {
            let shop = self
                .level
                .objects
                .iter()
                .position(|object| object.kind == ObjectKind::Shop && key.found == Hoard::Shop);
            match shop {
                Some(shop) => &mut self.level.objects[shop],
                None => self.raise(key.found)?,
            }
            .keys
            .push(key.name);
        }
        for _ in 0..if is_plane { plane.roaming } else { 0 } {
            let at = self.ground.apart(SAFE, &mut self.rng)?;
            self.post(
                at,
                &plane.denizens,
                self.place.level,
                plane.group,
                Stance::Wandering,
            )?;
        }
        Ok(())
    }

    fn raise(&mut self, hoard: Hoard) -> Result<&mut Object> {
        let (plane, at) = (self.plane.clone(), self.ground.apart(SAFE, &mut self.rng)?);
        let stranger = if self.place.kind == PlaceKind::Plane {
            plane.event.clone()
        } else {
            Ref::to(STRANGER)
        };
        let (kind, name) = match hoard {
            Hoard::Trove => (ObjectKind::Trove, "trove"),
            Hoard::Guardian => (ObjectKind::Guardian, "guardian"),
            Hoard::Chest => (ObjectKind::Chest, "chest"),
            Hoard::Shop => (ObjectKind::Shop, "shop"),
            Hoard::Event => (self.library.get(&stranger)?.role.into(), stranger.name()),
        };
        let mut object = Object::new(kind, name, vec![at]);
        if kind.is_site() {
            let (target, denizens) = match self.place.kind {
                PlaceKind::Plane => {
                    let rolled =
                        self.rng.between(plane.least_level, plane.most_level) + self.place.shift;
                    (
                        rolled.min(plane.most_level.max(self.place.level)),
                        plane.denizens,
                    )
                }
                _ => (
                    self.place.level,
                    Denizens::Type(crate::content::CreatureType {
                        tag: "animal".to_owned(),
                    }),
                ),
            };
            // A guardian is as few creatures as can make its level.
            let sizes = if kind == ObjectKind::Guardian {
                1..=plane.group
            } else {
                plane.group..=plane.group
            };
            let hits = |&most: &i32| {
                Encounter::build(self.library, &denizens, target, most, &mut self.rng.clone())
                    .is_ok_and(|it| it.level() == target)
            };
            let most = sizes.into_iter().find(hits).unwrap_or(plane.group);
            object.level = Some(self.post(at, &denizens, target, most, Stance::Guarding)?);
        }
        Ok(self.level.objects.push_mut(object))
    }

    /// Stands an encounter around a cell, and gives its level.
    fn post(
        &mut self,
        at: Pos,
        denizens: &Denizens,
        target: i32,
        most: i32,
        stance: Stance,
    ) -> Result<i32> {
        let encounter = Encounter::build(self.library, denizens, target, most, &mut self.rng)?;
        for (group, post) in encounter
            .groups
            .iter()
            .zip(self.ground.posts(at, &mut self.rng))
        {
            let squad = encounter.squad(group, stance, &mut self.rng);
            self.level.objects.push(Object {
                level: Some(group.level),
                ..Object::creature(&group.species, post, squad)
            });
        }
        Ok(encounter.level())
    }
}
