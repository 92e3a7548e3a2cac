//! Puts another tool's objects on a prefab's script, with their properties as values.

use std::collections::{BTreeMap, BTreeSet};

use super::values::{Pointed, typed};
use crate::content::field::{Reflect, parse_choice};
use crate::content::{
    ACCESS, Alongside, FeatureRole, Layer, Library, Meaning, Placement, Prefab, Reference,
    SquadSize, Tile, Values,
};
use crate::formats::drawn::{DrawnObject, Given};
use crate::grid::Pos;

/// How far a thing is moved to find a cell of its own.
const FARTHEST_MOVE: i32 = 8;

/// A prefab's script while things are put on it. Each cell that is touched has a reference of its own until [`Self::finish`].
pub struct Placer<'a> {
    pub prefab: &'a mut Prefab,
    library: &'a Library,
    /// The glyphs of the tiles that can be walked on.
    walkable: BTreeSet<char>,
    own: BTreeMap<Pos, Reference>,
    /// The letters of the cells that something points at.
    letters: BTreeMap<Pos, char>,
    /// The letters that the prefab pointed at before.
    pointed_at: BTreeSet<char>,
    free: Box<dyn Iterator<Item = char>>,
    /// By id, where each object has come to stand, or the cells that it runs through.
    pub cells_of: BTreeMap<String, Vec<Pos>>,
    pub remarks: BTreeSet<String>,
}

/// Whose values a property becomes.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Reference(Pos),
    /// The feature with an index, of those that lie alongside.
    Alongside(Pos, usize),
}

impl<'a> Placer<'a> {
    pub fn new(prefab: &'a mut Prefab, library: &'a Library) -> Self {
        let tiles = library.all::<Tile>().filter(|(_, tile)| tile.walkable);
        Self {
            walkable: tiles.map(|(_, tile)| tile.glyph).collect(),
            pointed_at: prefab.mentions().collect(),
            free: Box::new(prefab.free_letters()),
            prefab,
            library,
            own: BTreeMap::new(),
            letters: BTreeMap::new(),
            cells_of: BTreeMap::new(),
            remarks: BTreeSet::new(),
        }
    }

    /// Places each object that means something, and gives it its properties.
    pub fn place_all(
        &mut self,
        objects: &[DrawnObject],
        meaning: impl Fn(&DrawnObject) -> Option<Meaning>,
        floor: char,
    ) {
        let mut holders = Vec::new();
        // A prop can lie alongside anything, and another feature alongside a creature, so they come last.
        let mut ordered: Vec<_> = objects
            .iter()
            .map(|object| (object, meaning(object)))
            .collect();
        ordered.sort_by_cached_key(|(_, meaning)| match meaning {
            Some(Meaning::Reference(what @ Placement::Feature(_))) => {
                1 + u8::from(self.can_lie_alongside(what, &Placement::Nothing))
            }
            _ => 0,
        });
        for (object, meaning) in ordered {
            let cells = if object.path.is_empty() {
                vec![object.at]
            } else {
                object.path.clone()
            };
            self.cells_of.insert(object.id.clone(), cells);
            let Some(meaning) = meaning.filter(|meaning| *meaning != Meaning::Nothing) else {
                continue;
            };
            if self.prefab.terrain.at(object.at) == Layer::BLANK {
                self.prefab.terrain.set(object.at, floor);
            }
            holders.extend(self.place(object, meaning).map(|holder| (object, holder)));
        }
        for (object, holder) in holders {
            self.give(holder, &object.class, &object.properties);
        }
    }

    fn place(&mut self, object: &DrawnObject, meaning: Meaning) -> Option<Holder> {
        let at = object.at;
        match meaning {
            Meaning::Terrain(tile) => self
                .prefab
                .terrain
                .set(at, self.library.get(&tile).ok()?.glyph),
            Meaning::Machine(machine) => self
                .prefab
                .machines
                .set(at, self.library.get(&machine).ok()?.glyph),
            Meaning::Script(letter) => self.prefab.script.set(at, letter),
            Meaning::Reference(what) => return self.place_thing(object, what),
            Meaning::Nothing => {}
        }
        Some(Holder::Reference(at))
    }

    fn reference(&mut self, at: Pos) -> &mut Reference {
        let painted = self.prefab.refs.get(&self.prefab.script.at(at));
        self.own
            .entry(at)
            .or_insert_with(|| painted.cloned().unwrap_or_default())
    }

    fn is_taken(&self, at: Pos) -> bool {
        self.own.contains_key(&at) || self.prefab.script.at(at) != Layer::BLANK
    }

    fn is_floor(&self, at: Pos) -> bool {
        self.walkable.contains(&self.prefab.terrain.at(at))
            && self.prefab.machines.at(at) == Layer::BLANK
    }

    /// Whether play can have a feature on the cell of something else.
    fn can_lie_alongside(&self, what: &Placement, other: &Placement) -> bool {
        let Placement::Feature(feature) = what else {
            return false;
        };
        matches!(other, Placement::Creature(_) | Placement::Start)
            || self
                .library
                .get(feature)
                .is_ok_and(|feature| feature.role == FeatureRole::Prop)
    }

    fn place_thing(&mut self, object: &DrawnObject, what: Placement) -> Option<Holder> {
        let mut at = object.at;
        let first = self
            .is_taken(at)
            .then(|| self.reference(at).place.first().cloned())
            .flatten();
        if let Some(first) = first.map(|entry| entry.what) {
            if let (true, Placement::Feature(feature)) =
                (self.can_lie_alongside(&what, &first), &what)
            {
                let also = &mut self.reference(at).also;
                also.push(Alongside {
                    feature: feature.clone(),
                    values: Values::default(),
                });
                return Some(Holder::Alongside(at, also.len() - 1));
            }
            let is_free = |&near: &Pos| self.is_floor(near) && !self.is_taken(near);
            let found = (1..=FARTHEST_MOVE).find_map(|range| {
                at.within(range)
                    .filter(is_free)
                    .min_by_key(|near| near.distance_squared(at))
            });
            let fate = found.map_or("left out".to_owned(), |to| format!("moved to {to}"));
            self.remarks.insert(format!(
                "the {} at {at} cannot share that cell, so it is {fate}",
                object.class
            ));
            at = found?;
            self.cells_of.insert(object.id.clone(), vec![at]);
        }
        let anywhere = !self.is_floor(at) && matches!(what, Placement::Feature(_));
        let reference = self.reference(at);
        (reference.place, reference.anywhere) = (Reference::placing(what).place, anywhere);
        Some(Holder::Reference(at))
    }

    /// Makes each property a setting of the reference, or a value of one of its fields. Any other goes in its notes.
    pub fn give(&mut self, holder: Holder, class: &str, properties: &[(String, Given)]) {
        for (name, given) in properties {
            if !self.give_value(holder, name, given) && !self.give_setting(holder, name, given) {
                let (Holder::Reference(at) | Holder::Alongside(at, _)) = holder;
                let notes = &mut self.reference(at).notes;
                *notes = format!("{notes} {name}: {given}.").trim_start().to_owned();
                self.remarks.insert(format!("the property \"{name}\" of a {class} suits no field of it or leads off the map, so it is in its notes"));
            }
        }
    }

    /// Gives the prefab's own fields their values.
    pub fn give_prefab(&mut self, properties: &[(String, Given)]) {
        for field in self.prefab.fields.clone() {
            let Some((name, given)) = properties.iter().find(|(name, _)| *name == field.name)
            else {
                continue;
            };
            match typed(&field, given, self) {
                Ok(value) => self
                    .prefab
                    .values
                    .extend(value.map(|value| (name.clone(), value))),
                Err(error) => {
                    _ = self.remarks.insert(format!(
                        "the map's property \"{name}\" is left out: {error}"
                    ))
                }
            }
        }
    }

    fn give_value(&mut self, holder: Holder, name: &str, given: &Given) -> bool {
        let (library, name) = (self.library, name.strip_prefix("field.").unwrap_or(name));
        let owners = match holder {
            Holder::Alongside(at, index) => [self.reference(at).also[index].feature.id()].into(),
            Holder::Reference(at) => {
                let reference = self.reference(at).clone();
                library.field_owners(self.prefab, &reference, at)
            }
        };
        let mut fields = owners.iter().flat_map(|owner| library.custom_fields(owner));
        let Some(field) = fields.find(|field| field.name == name) else {
            return false;
        };
        let Ok(value) = typed(field, given, self) else {
            return false;
        };
        let values = match holder {
            Holder::Reference(at) => &mut self.reference(at).values,
            Holder::Alongside(at, index) => &mut self.reference(at).also[index].values,
        };
        match value.filter(|value| Some(value) != field.default_value().as_ref()) {
            Some(value) => values.insert(name.to_owned(), value),
            None => values.remove(name),
        };
        true
    }

    fn give_setting(&mut self, holder: Holder, name: &str, given: &Given) -> bool {
        fn choice<T: Reflect + Default>(given: &Given) -> Option<T> {
            parse_choice(&given.to_string()).ok()
        }
        let Holder::Reference(at) = holder else {
            return false;
        };
        let route = matches!(name, "route" | "route.path")
            .then(|| self.letters_of(given))
            .flatten();
        let reference = self.reference(at);
        let is_creature = reference.may_place(|what| matches!(what, Placement::Creature(_)));
        let done = match (name, given) {
            ("count", &Given::Int(count @ 1..=12)) if is_creature => {
                let size = SquadSize {
                    least: count as i32,
                    most: count as i32,
                };
                reference.place[0].squad = (count > 1).then_some(size);
                Some(())
            }
            ("state", _) if is_creature => choice(given).map(|state| reference.state = state),
            ("formation", _) if is_creature => {
                choice(given).map(|formation| reference.formation = Some(formation))
            }
            ("elite", _) if is_creature => choice(given).map(|affix| reference.elite = Some(affix)),
            ("route" | "route.path", _) if is_creature => {
                route.map(|route| reference.route = route.into_iter().collect())
            }
            ("direction", _) if reference.one_way.is_some() => {
                choice(given).map(|heading| reference.one_way = Some(heading))
            }
            ("key", Given::Text(name)) => {
                let keys = reference
                    .place
                    .iter_mut()
                    .filter_map(|entry| match &mut entry.what {
                        Placement::Key(key) => Some(key),
                        _ => None,
                    });
                keys.chain(reference.lock.as_mut().map(|lock| &mut lock.key))
                    .next()
                    .map(|key| key.clone_from(name))
            }
            ("uses_up", &Given::Bool(on)) => reference.lock.as_mut().map(|lock| lock.uses_up = on),
            ("chance", &Given::Float(chance @ 0.0..=1.0)) => {
                reference.chance = chance;
                Some(())
            }
            _ => None,
        };
        done.is_some()
    }

    /// Gives the cells their letters. Those that are alike share one, unless something points at them.
    pub fn finish(mut self) -> BTreeSet<String> {
        let mut shared: BTreeMap<String, char> = (self.prefab.refs.iter())
            .filter(|(letter, _)| !self.pointed_at.contains(letter))
            .map(|(&letter, reference)| (format!("{reference:?}"), letter))
            .collect();
        for (at, reference) in self.own {
            let old = Some(self.prefab.script.at(at)).filter(|old| self.pointed_at.contains(old));
            let mut next_letter = || self.free.next().unwrap_or('?');
            let letter = match self.letters.get(&at).copied().or(old) {
                Some(letter) => letter,
                None if reference == Reference::default() => continue,
                None => *shared
                    .entry(format!("{reference:?}"))
                    .or_insert_with(&mut next_letter),
            };
            self.prefab.script.set(at, letter);
            self.prefab.refs.insert(letter, reference);
        }
        self.remarks
    }
}

impl Pointed for Placer<'_> {
    fn letter_at(&mut self, at: Pos) -> Option<char> {
        if !self.prefab.size().contains(at) {
            return None;
        }
        let painted = self.prefab.script.at(at);
        // Whatever points at it already has to go on doing so.
        if painted == ACCESS || self.pointed_at.contains(&painted) {
            return Some(painted);
        }
        self.reference(at);
        Some(
            *self
                .letters
                .entry(at)
                .or_insert_with(|| self.free.next().unwrap_or('?')),
        )
    }

    fn cells_of(&self, id: &str) -> Option<Vec<Pos>> {
        self.cells_of.get(id).cloned()
    }
}
