//! Making one thing point at another: routes, triggers, locks, and fields that are points or links.

use std::collections::BTreeMap;

use super::things;
use crate::content::{
    Cue, CustomField, DoorLock, FieldKind, Layer, Library, Opening, Placement, Prefab, Reference,
    Response, Stance, Tile, Trigger, Value, Values,
};
use crate::grid::Pos;

/// What the next click on the map chooses.
#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    /// One more stop of the selected creature's route.
    Route,
    /// A value for a field of the selected thing.
    Field(CustomField),
    /// A value for a field of the prefab itself.
    PrefabField(CustomField),
    NewTrigger,
    /// Another target for the trigger with this index.
    Trigger(usize),
    /// The door that the selected key is for.
    Lock(String),
}

impl Aim {
    /// What dragging from a cell is for: a key's lock, a link field, a creature's route, or a trigger.
    pub fn of_drag(prefab: &Prefab, from: Pos, library: &Library) -> Self {
        let reference = things::reference_at(prefab, from);
        if let [entry] = &reference.place[..]
            && let Placement::Key(name) = &entry.what
        {
            return Self::Lock(name.clone());
        }
        let owners = library.field_owners(prefab, &reference, from);
        let fields = owners.iter().flat_map(|owner| library.custom_fields(owner));
        let links = fields.filter(|field| field.kind == FieldKind::Link);
        match links.min_by_key(|field| !field.list && reference.values.contains_key(&field.name)) {
            Some(field) => Self::Field(field.clone()),
            None if places_creatures(&reference, library) => Self::Route,
            None => Self::NewTrigger,
        }
    }

    /// Whether it goes on taking clicks.
    pub fn repeats(&self) -> bool {
        match self {
            Self::Route => true,
            Self::Field(field) | Self::PrefabField(field) => field.list,
            Self::NewTrigger | Self::Trigger(_) | Self::Lock(_) => false,
        }
    }

    /// The prefab with the thing on some cells pointing at another cell. `None` if it cannot.
    pub fn point(
        &self,
        prefab: &Prefab,
        from: &[Pos],
        to: Pos,
        library: &Library,
    ) -> Option<Prefab> {
        let needs_source = !matches!(self, Self::PrefabField(_));
        if !prefab.size().contains(to) || (needs_source && (from.is_empty() || from.contains(&to)))
        {
            return None;
        }
        let mut after = prefab.clone();
        let target = things::own_letter(&mut after, &things::cells_of(prefab, to))?;
        let holder = if needs_source {
            things::own_letter(&mut after, from)?
        } else {
            target
        };
        match self {
            Self::PrefabField(field) => give(&mut after.values, field, target),
            Self::Field(field) => give(&mut after.refs.get_mut(&holder)?.values, field, target),
            Self::Route => {
                let creature = after.refs.get_mut(&holder)?;
                creature.route.push(target);
                if creature.state == Stance::Wandering {
                    creature.state = Stance::Patrolling;
                }
            }
            Self::Trigger(index) => {
                after
                    .refs
                    .get_mut(&holder)?
                    .triggers
                    .get_mut(*index)?
                    .target = target
            }
            Self::NewTrigger => {
                let (on, effect) = likely_trigger(prefab, from[0], to, library);
                let trigger = Trigger { on, effect, target };
                let triggers = &mut after.refs.get_mut(&holder)?.triggers;
                if !triggers.contains(&trigger) {
                    triggers.push(trigger);
                }
            }
            Self::Lock(key) => {
                let door = after
                    .refs
                    .get_mut(&target)
                    .filter(|door| door.places_nothing())?;
                door.lock = Some(lock_for(prefab, key));
                lay_door(&mut after, to, &door_glyphs(library));
            }
        }
        things::tidy(prefab, &mut after, None);
        Some(after)
    }
}

/// The keys that are offered before a prefab has any of its own, and whether their locks use them up.
pub const USUAL_KEYS: [(&str, bool); 3] = [("gold", false), ("silver", false), ("small", true)];

/// A new lock for a key, which uses it up if the prefab's other locks for it do.
pub fn lock_for(prefab: &Prefab, key: &str) -> DoorLock {
    let mut locks = prefab
        .refs
        .values()
        .filter_map(|reference| reference.lock.as_ref());
    let usual = || DoorLock {
        key: key.to_owned(),
        uses_up: USUAL_KEYS.contains(&(key, true)),
    };
    locks
        .find(|lock| lock.key == key)
        .cloned()
        .unwrap_or_else(usual)
}

fn give(values: &mut Values, field: &CustomField, target: char) {
    let value = Value::Letter(target);
    match values.get_mut(&field.name) {
        Some(Value::List(items)) if field.list => items.push(value),
        _ if field.list => _ = values.insert(field.name.clone(), Value::List(vec![value])),
        _ => _ = values.insert(field.name.clone(), value),
    }
}

pub fn places_creatures(reference: &Reference, library: &Library) -> bool {
    let mut entries = library.entries_under(&reference.place).into_iter();
    entries.any(|entry| matches!(entry.what, Placement::Creature(_)))
}

/// The trigger that is most likely meant, by what stands at its two ends.
fn likely_trigger(prefab: &Prefab, from: Pos, to: Pos, library: &Library) -> (Cue, Response) {
    let (source, target) = (
        things::reference_at(prefab, from),
        things::reference_at(prefab, to),
    );
    let can_be_destroyed =
        prefab.machines.at(from) != Layer::BLANK || places_creatures(&source, library);
    let effect = if places_creatures(&target, library) {
        Response::Wake
    } else if !target.places_nothing() {
        Response::Spawn
    } else if can_be_destroyed || target.is_barrier() || source.places_nothing() {
        Response::Open
    } else {
        Response::Toggle
    };
    (
        if can_be_destroyed {
            Cue::Destroyed
        } else {
            Cue::Entered
        },
        effect,
    )
}

/// The glyphs of the tiles that open as doors, the tile `door` first.
pub fn door_glyphs(library: &Library) -> Vec<char> {
    let mut doors: Vec<_> = library
        .all::<Tile>()
        .filter(|(_, tile)| tile.opening == Opening::Door)
        .collect();
    doors.sort_by_key(|&(name, _)| name != "door");
    doors.into_iter().map(|(_, tile)| tile.glyph).collect()
}

/// Makes a cell the first of some doors, unless it is one of them.
pub(super) fn lay_door(prefab: &mut Prefab, at: Pos, doors: &[char]) {
    if let Some(&door) = doors.first()
        && !doors.contains(&prefab.terrain.at(at))
    {
        prefab.terrain.set(at, door);
    }
}

/// A line that shows what points at what.
#[derive(Debug, PartialEq)]
pub struct Connection {
    pub kind: ConnectionKind,
    /// At least two cells, the source first.
    pub cells: Vec<Pos>,
}

#[derive(Debug, PartialEq)]
pub enum ConnectionKind {
    Route,
    Trigger(Response),
    Field(String),
    /// From a key to a lock that it opens.
    Key,
}

/// Every connection of a prefab, up to a number of them.
pub fn connections(prefab: &Prefab, library: &Library, most: usize) -> Vec<Connection> {
    let mut patches: BTreeMap<char, Vec<Vec<Pos>>> = BTreeMap::new();
    for (letter, cells) in prefab.script.patches() {
        patches.entry(letter).or_default().push(cells);
    }
    let patches_of = |letter: char| patches.get(&letter).into_iter().flatten();
    let nearest = |from: Pos, letter: char| from.nearest(patches_of(letter).flatten().copied());
    let path = |from: Pos, letters: &mut dyn Iterator<Item = char>| {
        let mut cells = vec![from];
        for letter in letters {
            cells.extend(nearest(cells[cells.len() - 1], letter));
        }
        cells
    };

    let mut found = Vec::new();
    for (&letter, reference) in prefab.refs.iter() {
        for from in patches_of(letter).map(|cells| cells[0]) {
            let mut add = |kind, cells: Vec<Pos>| {
                if cells.len() > 1 {
                    found.push(Connection { kind, cells });
                }
            };
            let mut route = path(from, &mut reference.route.chars());
            route.extend((route.len() > 2).then_some(from));
            add(ConnectionKind::Route, route);
            for trigger in &reference.triggers {
                for to in patches_of(trigger.target)
                    .filter_map(|cells| from.nearest(cells.iter().copied()))
                {
                    add(ConnectionKind::Trigger(trigger.effect), vec![from, to]);
                }
            }
            for (name, value) in reference
                .values
                .iter()
                .filter(|(_, value)| value.letters().next().is_some())
            {
                let kind = || ConnectionKind::Field(name.clone());
                let owners = library.field_owners(prefab, reference, from);
                let mut fields = owners.iter().flat_map(|owner| library.custom_fields(owner));
                if fields.any(|field| field.name == *name && field.kind == FieldKind::Point) {
                    add(kind(), path(from, &mut value.letters()));
                } else {
                    value
                        .letters()
                        .for_each(|target| add(kind(), path(from, &mut [target].into_iter())));
                }
            }
            for entry in &reference.place {
                let Placement::Key(name) = &entry.what else {
                    continue;
                };
                let locks = prefab
                    .refs
                    .iter()
                    .filter(|(_, door)| door.lock.as_ref().is_some_and(|lock| lock.key == *name));
                for cells in locks.flat_map(|(&door, _)| patches_of(door)) {
                    add(ConnectionKind::Key, vec![from, cells[0]]);
                }
            }
            if found.len() >= most {
                found.truncate(most);
                return found;
            }
        }
    }
    found
}
