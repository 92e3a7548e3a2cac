//! The things of a finished map: its objects, gates and triggers.

use std::collections::{BTreeMap, BTreeSet};

use super::{Thing, add_fields, trigger_thing};
use crate::content::Library;
use crate::draw::Owner;
use crate::export::model::ExportMap;
use crate::grid::{Pos, Rect};
use crate::level::{FieldValue, Object, ObjectKind};

/// A thing for each of a map's objects, in their order, and then for each gate and each trigger.
pub fn of_level(map: &ExportMap<'_>, library: &Library) -> Vec<Thing> {
    let (level, first_link) = (map.level, map.marker_count());
    let mut barriers: BTreeMap<Pos, Owner> = level
        .barriers()
        .into_keys()
        .map(|at| (at, Owner::Barrier(at)))
        .collect();
    let mut things = Vec::new();
    for (index, placed) in map.objects.iter().enumerate() {
        let at = placed.bounds.min;
        let owner = match placed.object {
            Some(object) if matches!(object.kind, ObjectKind::Lock | ObjectKind::OneWay) => {
                barriers.remove(&at)
            }
            Some(_) => Some(Owner::Object(index - first_link)),
            None if placed.class == "start" => Some(Owner::Start),
            None => Some(Owner::Exit(at)),
        };
        let mut thing = Thing {
            bounds: placed.bounds,
            ..Thing::new(placed.class, placed.name, at, owner)
        };
        match placed.object {
            Some(object) => thing.describe(object, library, first_link),
            None if level.held_exits.contains(&at) => thing.set("held", FieldValue::Bool(true)),
            None => {}
        }
        things.push(thing);
    }
    for (at, owner) in barriers {
        things.push(Thing::new("portcullis", "portcullis", at, Some(owner)));
    }
    let mut wired: BTreeSet<Pos> = BTreeSet::new();
    for trigger in &level.triggers {
        wired.extend(trigger.cells.iter().chain(&trigger.targets).copied());
    }
    let thing_at = index_by_cell(&things, &wired);
    for trigger in &level.triggers {
        let thing = trigger_thing(
            trigger.on,
            trigger.effect,
            &trigger.cells,
            &trigger.targets,
            &thing_at,
        );
        things.extend(thing);
    }
    things
}

/// For each of some cells, the last thing whose bounds hold it.
fn index_by_cell(things: &[Thing], cells: &BTreeSet<Pos>) -> BTreeMap<Pos, usize> {
    let mut thing_at = BTreeMap::new();
    for (index, thing) in things.iter().enumerate() {
        let Rect { min, max } = thing.bounds;
        for y in min.y..=max.y {
            let held = cells.range(Pos::new(min.x, y)..=Pos::new(max.x, y));
            thing_at.extend(held.map(|&at| (at, index)));
        }
    }
    thing_at
}

impl Thing {
    fn describe(&mut self, object: &Object, library: &Library, first_link: usize) {
        self.asset = object.definitions().next();
        if let Some(squad) = &object.squad {
            self.set_squad(
                squad.count,
                squad.stance,
                Some(squad.formation),
                squad.elite,
            );
            self.set_cells("route", &squad.route);
            if let Some(template) = &squad.template {
                self.set("squad", FieldValue::Text(template.name().to_owned()));
            }
        }
        if let Some(level) = object.level {
            self.set("level", FieldValue::Int(level));
        }
        self.set_barrier(object.as_lock().map(|lock| lock.uses_up), object.heading);
        self.set_list("keys", object.keys.iter().cloned().map(FieldValue::Text));
        if object.held {
            self.set("held", FieldValue::Bool(true));
        }
        add_fields(
            &mut self.properties,
            &object.fields,
            object.declared_fields(library),
            first_link,
        );
    }
}
