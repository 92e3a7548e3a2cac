//! All that stands on a map as an engine wants it: each with its class, its place and typed properties.

use std::collections::BTreeMap;

use super::model::ExportObject;
use crate::content::field::Choice;
use crate::content::{
    ACCESS, Affix, Cue, CustomField, Feature, FieldKind, Formation, Heading, Id, Kind, Library,
    Machine, Placement, Prefab, Reference, Response, Species, Stance,
};
use crate::draw::{Icon, Owner};
use crate::grid::{Pos, Rect};
use crate::level::{FieldValue, Fields, Level, Object, ObjectKind, Pointers};

pub struct Thing {
    /// `start`, `exit`, `trigger`, `portcullis`, `reference`, or the kind that the map file gives it.
    pub class: &'static str,
    pub name: String,
    /// The cells that it stands on.
    pub bounds: Rect,
    /// Whose picture it has.
    pub owner: Option<Owner>,
    /// Ours, and then the designer's fields. A link is an index into the map's things.
    pub properties: Vec<Property>,
    /// What defines it.
    pub asset: Option<Id>,
    /// In a world, the index of the map that it leads to, and the cell that the party arrives on.
    pub leads_to: Option<(usize, Pos)>,
}

pub struct Property {
    pub name: String,
    /// That of each item, if the value is a list.
    pub kind: FieldKind,
    pub value: FieldValue,
}

impl Property {
    pub fn is_list(&self) -> bool {
        matches!(self.value, FieldValue::List(_))
    }
}

/// Some fields, each with its declared type or else the one that its value has. They follow `ours`,
/// and one whose name is taken there gets `field.` in front.
pub fn add_fields(
    ours: &mut Vec<Property>,
    fields: &Fields,
    declared: &[CustomField],
    first_link: usize,
) {
    let mut fields = fields.clone();
    for item in fields.items_mut() {
        if let FieldValue::Link(Some(index)) = item {
            *index += first_link;
        }
    }
    for (name, value) in fields.0 {
        let declared = declared.iter().find(|field| field.name == name);
        let kind = match (value.items().first(), declared.map(|field| &field.kind)) {
            (Some(FieldValue::Text(_)), Some(kind @ FieldKind::Choice(_))) | (None, Some(kind)) => {
                kind.clone()
            }
            (item, _) => item.map_or(FieldKind::Text, kind_of),
        };
        let is_taken = ours.iter().any(|property| property.name == name);
        let name = if is_taken {
            format!("field.{name}")
        } else {
            name
        };
        ours.push(Property { name, kind, value });
    }
}

fn kind_of(item: &FieldValue) -> FieldKind {
    match item {
        FieldValue::Bool(_) => FieldKind::Bool,
        FieldValue::Int(_) => FieldKind::Int,
        FieldValue::Float(_) => FieldKind::Float,
        FieldValue::Text(_) | FieldValue::List(_) => FieldKind::Text,
        FieldValue::Colour(_) => FieldKind::Colour,
        FieldValue::Point(_) => FieldKind::Point,
        FieldValue::Link(_) => FieldKind::Link,
    }
}

impl Thing {
    fn new(class: &'static str, name: &str, at: Pos, owner: Option<Owner>) -> Self {
        Self {
            class,
            name: name.to_owned(),
            bounds: Rect::spanning(at, at),
            owner,
            properties: Vec::new(),
            asset: None,
            leads_to: None,
        }
    }

    pub fn set(&mut self, name: &str, value: FieldValue) {
        let kind = value.items().first().map_or(FieldKind::Text, kind_of);
        self.properties.push(Property {
            name: name.to_owned(),
            kind,
            value,
        });
    }

    fn set_choice<C: Choice>(&mut self, name: &str, choice: &C) {
        let names = choice
            .variants()
            .iter()
            .map(|variant| variant.name.to_owned());
        self.properties.push(Property {
            name: name.to_owned(),
            kind: FieldKind::Choice(names.collect()),
            value: FieldValue::Text(choice.variant().name.to_owned()),
        });
    }

    /// An empty list is left out.
    pub fn set_list(&mut self, name: &str, items: impl IntoIterator<Item = FieldValue>) {
        let items: Vec<FieldValue> = items.into_iter().collect();
        if !items.is_empty() {
            self.set(name, FieldValue::List(items));
        }
    }

    fn set_cells(&mut self, name: &str, cells: &[Pos]) {
        self.set_list(name, cells.iter().map(|&at| FieldValue::Point(Some(at))));
    }

    fn set_squad(
        &mut self,
        count: i32,
        state: Stance,
        formation: Option<Formation>,
        elite: Option<Affix>,
    ) {
        self.set("count", FieldValue::Int(count));
        self.set_choice("state", &state);
        if let Some(formation) = formation {
            self.set_choice("formation", &formation);
        }
        if let Some(affix) = elite {
            self.set_choice("elite", &affix);
        }
    }

    fn set_barrier(&mut self, uses_up: Option<bool>, heading: Option<Heading>) {
        if let Some(uses_up) = uses_up {
            self.set("uses_up", FieldValue::Bool(uses_up));
        }
        if let Some(heading) = heading {
            self.set_choice("direction", &heading);
        }
    }

    /// The cells that a patrol visits.
    pub fn route(&self) -> Vec<Pos> {
        let route = self
            .properties
            .iter()
            .find(|property| property.name == "route");
        let items = route.map_or(&[][..], |route| route.value.items());
        let cell = |item: &FieldValue| match item {
            FieldValue::Point(at) => *at,
            _ => None,
        };
        items.iter().filter_map(cell).collect()
    }

    /// The scene that its asset names for Godot.
    pub fn scene<'a>(&self, library: &'a Library) -> Option<&'a str> {
        let Id { kind, name } = self.asset.as_ref()?;
        let scene = match kind {
            Kind::Species => &library.find::<Species>(name)?.scene,
            Kind::Machine => &library.find::<Machine>(name)?.scene,
            Kind::Feature => &library.find::<Feature>(name)?.scene,
            _ => return None,
        };
        Some(scene.trim()).filter(|scene| !scene.is_empty())
    }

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

/// A thing for each of `objects`, in their order, and then for each gate and each trigger.
pub fn of_level(level: &Level, objects: &[ExportObject<'_>], library: &Library) -> Vec<Thing> {
    let first_link = objects.len() - level.objects.len();
    let mut barriers: BTreeMap<Pos, Owner> = level
        .barriers()
        .into_keys()
        .map(|at| (at, Owner::Barrier(at)))
        .collect();
    let mut things = Vec::new();
    for (index, placed) in objects.iter().enumerate() {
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
    let thing_at = index_by_cell(&things);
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

fn index_by_cell(things: &[Thing]) -> BTreeMap<Pos, usize> {
    let cells = things
        .iter()
        .enumerate()
        .flat_map(|(index, thing)| thing.bounds.cells().map(move |at| (at, index)));
    cells.collect()
}

fn trigger_thing(
    on: Cue,
    effect: Response,
    cells: &[Pos],
    targets: &[Pos],
    thing_at: &BTreeMap<Pos, usize>,
) -> Option<Thing> {
    let mut thing = Thing {
        bounds: Rect::bounding(cells.iter().copied())?,
        ..Thing::new("trigger", "trigger", cells[0], None)
    };
    thing.set_choice("on", &on);
    thing.set_choice("effect", &effect);
    thing.set_cells("cells", cells);
    thing.set_cells("targets", targets);
    for (name, cells) in [("source", cells), ("target", targets)] {
        let first = cells.iter().find_map(|at| thing_at.get(at));
        thing.set(name, FieldValue::Link(first.copied()));
    }
    Some(thing)
}

/// Adds a thing for each painted cell of a prefab's script, and for each of its triggers.
pub fn add_script(things: &mut Vec<Thing>, prefab: &Prefab, library: &Library) {
    let first = things.len();
    for (at, letter) in prefab.script.marks() {
        things.push(painted_thing(at, letter, prefab.refs.get(&letter), library));
    }
    let mut script = Script {
        cells_of: prefab.script.cells_by_mark(),
        thing_at: index_by_cell(things),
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
