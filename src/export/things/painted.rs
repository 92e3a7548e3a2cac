//! The things of a prefab as it is painted: the cells of its script, and its triggers.

use std::collections::BTreeMap;

use super::{Thing, add_fields, trigger_thing};
use crate::content::{ACCESS, Library, Placement, Prefab, Reference};
use crate::draw::{Icon, Owner};
use crate::grid::Pos;
use crate::level::{FieldValue, Fields, ObjectKind, Pointers};

/// Adds a thing for each painted cell of a prefab's script, and for each of its triggers.
pub fn add_script(things: &mut Vec<Thing>, prefab: &Prefab, library: &Library) {
    let first = things.len();
    for (at, letter) in prefab.script.marks() {
        things.push(painted_thing(at, letter, prefab.refs.get(&letter), library));
    }
    let painted = prefab.script.marks().map(|(at, _)| at);
    let mut script = Script {
        cells_of: prefab.script.cells_by_mark(),
        thing_at: painted.zip(first..).collect(),
        here: Pos::default(),
    };
    for (thing, (at, letter)) in things[first..].iter_mut().zip(prefab.script.marks()) {
        let Some(reference) = prefab.refs.get(&letter) else {
            continue;
        };
        script.here = at;
        let mut route: Vec<Pos> = Vec::new();
        for stop in reference.route.chars() {
            route.extend(script.point(stop, route.last().copied()));
        }
        thing.set_cells("route", &route);
        if thing.asset.is_some() || !reference.values.is_empty() {
            let owners = library.field_owners(prefab, reference, at);
            let declared = owners
                .first()
                .map_or(&[][..], |owner| library.custom_fields(owner));
            let fields = Fields::resolve(declared, &reference.values, &mut script);
            add_fields(&mut thing.properties, &fields, declared, 0);
        }
    }
    for (letter, cells) in prefab.script.patches() {
        for trigger in prefab
            .refs
            .get(&letter)
            .into_iter()
            .flat_map(|reference| &reference.triggers)
        {
            let targets = script
                .cells_of
                .get(&trigger.target)
                .map_or(&[][..], Vec::as_slice);
            things.extend(trigger_thing(
                trigger.on,
                trigger.effect,
                &cells,
                targets,
                &script.thing_at,
            ));
        }
    }
}

/// It has the class of what it places, if that is always the same thing.
fn painted_thing(at: Pos, letter: char, reference: Option<&Reference>, library: &Library) -> Thing {
    let name = Icon::of_script(library, letter, reference).name;
    let class = if letter == ACCESS {
        "access"
    } else {
        "reference"
    };
    let mut thing = Thing::new(class, &name, at, Some(Owner::Script(at)));
    thing.set("letter", FieldValue::Text(letter.to_string()));
    let Some(reference) = reference else {
        return thing;
    };
    if let [entry] = &reference.place[..] {
        thing.asset = entry.what.asset();
        (thing.class, thing.name) = match &entry.what {
            Placement::Creature(_) => {
                let count = entry.squad.as_ref().map_or(1, |size| size.least);
                thing.set_squad(count, reference.state, reference.formation, reference.elite);
                (ObjectKind::Creature.name(), name)
            }
            Placement::Feature(feature) => {
                let kind = library
                    .get(feature)
                    .map(|feature| ObjectKind::from(feature.role));
                (kind.map_or(class, ObjectKind::name), name)
            }
            Placement::Start => ("start", name),
            Placement::Exit => ("exit", name),
            Placement::Lever => (ObjectKind::Lever.name(), name),
            Placement::Key(key) => (ObjectKind::Key.name(), key.clone()),
            Placement::Portal(preset) => (ObjectKind::Portal.name(), preset.name().to_owned()),
            _ => (class, name),
        };
    }
    if let Some(lock) = &reference.lock {
        thing.set("lock", FieldValue::Text(lock.key.clone()));
    }
    thing.set_barrier(
        reference.lock.as_ref().map(|lock| lock.uses_up),
        reference.one_way,
    );
    if reference.chance < 1.0 {
        thing.set("chance", FieldValue::Float(reference.chance));
    }
    thing
}

/// What the script characters in a painted prefab's values stand for.
struct Script {
    cells_of: BTreeMap<char, Vec<Pos>>,
    thing_at: BTreeMap<Pos, usize>,
    here: Pos,
}

impl Pointers for Script {
    fn point(&mut self, letter: char, previous: Option<Pos>) -> Option<Pos> {
        let from = previous.unwrap_or(self.here);
        from.nearest_sorted(self.cells_of.get(&letter)?, |_| true)
    }

    fn link(&mut self, letter: char) -> Option<usize> {
        let at = self.point(letter, None)?;
        self.thing_at.get(&at).copied()
    }
}
