//! All that stands on a map as an engine wants it: each with its class, its place and typed properties.

mod painted;
mod placed;

use std::collections::BTreeMap;

pub use self::painted::add_script;
pub use self::placed::of_level;
use crate::content::field::Choice;
use crate::content::{
    Affix, Cue, CustomField, Feature, FieldKind, Formation, Heading, Id, Kind, Library, Machine,
    Response, Species, Stance,
};
use crate::draw::Owner;
use crate::grid::{Pos, Rect};
use crate::level::{FieldValue, Fields};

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
