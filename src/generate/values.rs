//! Hands a prefab's values to what it has placed, with script characters turned into cells and objects.

use std::collections::BTreeMap;

use super::variation::Spot;
use crate::content::{Library, Placement, Prefab, Reference};
use crate::grid::Pos;
use crate::level::{Fields, Level, Object, ObjectKind, Pointers};

/// A prefab whose script has been rolled on to a level.
pub(super) struct Placed<'a> {
    level: &'a mut Level,
    prefab: &'a Prefab,
    origin: Pos,
    /// The cells of the map that each letter covers.
    cells_of: &'a BTreeMap<char, Vec<Pos>>,
    /// The indices of the objects on each cell, of those that the prefab placed.
    objects_at: BTreeMap<Pos, Vec<usize>>,
    /// Where the values in hand lie. A letter that is painted on several cells means the nearest.
    here: Pos,
}

impl<'a> Placed<'a> {
    /// The prefab placed the objects from the index `first` on.
    pub fn new(
        level: &'a mut Level,
        prefab: &'a Prefab,
        origin: Pos,
        cells_of: &'a BTreeMap<char, Vec<Pos>>,
        first: usize,
    ) -> Self {
        let mut objects_at: BTreeMap<Pos, Vec<usize>> = BTreeMap::new();
        for (index, object) in level.objects.iter().enumerate().skip(first) {
            for &cell in &object.cells {
                objects_at.entry(cell).or_default().push(index);
            }
        }
        Self {
            level,
            prefab,
            origin,
            cells_of,
            objects_at,
            here: origin,
        }
    }

    /// Gives values to what stands on the cells of the spots that appeared.
    pub fn give_values(&mut self, spots: &[&Spot], library: &Library) {
        let prefab = self.prefab;
        for Spot { letter, cells } in spots {
            let reference = &prefab.refs[letter];
            for &cell in cells {
                self.give_alongside(reference, cell + self.origin, library);
            }
            if reference.values.is_empty() {
                continue;
            }
            let entries = library.entries_under(&reference.place);
            let is_for_what_it_places = entries.iter().any(|entry| entry.what.asset().is_some());
            for &cell in cells {
                self.here = cell + self.origin;
                let owner = if is_for_what_it_places {
                    self.find(self.here, |kind| {
                        kind == ObjectKind::Creature || kind.is_feature()
                    })
                } else {
                    let machine = self.find(self.here, |kind| kind == ObjectKind::Machine);
                    machine.or_else(|| self.tile_object(self.here))
                };
                if let Some(index) = owner {
                    let declared = self.level.objects[index].declared_fields(library);
                    let fields = Fields::resolve(declared, &reference.values, self);
                    self.level.objects[index].fields = fields;
                }
            }
        }
    }

    /// Those that lie alongside are the last features on their cell.
    fn give_alongside(&mut self, reference: &Reference, at: Pos, library: &Library) {
        let here = self
            .objects_at
            .get(&at)
            .filter(|_| !reference.also.is_empty())
            .into_iter()
            .flatten()
            .copied();
        let features: Vec<usize> = here
            .filter(|&index| self.level.objects[index].kind.is_feature())
            .collect();
        self.here = at;
        for (&index, other) in features.iter().rev().zip(reference.also.iter().rev()) {
            let declared = self.level.objects[index].declared_fields(library);
            self.level.objects[index].fields = Fields::resolve(declared, &other.values, self);
        }
    }

    /// The own fields of the prefab, or of one in a slot of it, whose top left cell is `at`.
    pub fn fields_of(&mut self, prefab: &Prefab, at: Pos) -> Fields {
        self.here = at + prefab.size().centre();
        Fields::resolve(&prefab.fields, &prefab.values, self)
    }

    fn find(&self, at: Pos, is_wanted: impl Fn(ObjectKind) -> bool) -> Option<usize> {
        let mut here = self.objects_at.get(&at)?.iter().copied();
        here.find(|&index| is_wanted(self.level.objects[index].kind))
    }

    /// The object that stands for a cell's terrain, which is made when it is first needed.
    fn tile_object(&mut self, at: Pos) -> Option<usize> {
        if let Some(known) = self.find(at, |kind| kind == ObjectKind::Tile) {
            return Some(known);
        }
        let object = Object::new(ObjectKind::Tile, self.level.tile_name(at)?, vec![at]);
        let index = self.level.objects.len();
        self.level.objects.push(object);
        self.objects_at.entry(at).or_default().push(index);
        Some(index)
    }
}

impl Pointers for Placed<'_> {
    fn point(&mut self, letter: char, previous: Option<Pos>) -> Option<Pos> {
        let from = previous.unwrap_or(self.here);
        from.nearest_sorted(self.cells_of.get(&letter)?, |_| true)
    }

    fn link(&mut self, letter: char) -> Option<usize> {
        let places_objects = self.prefab.refs.get(&letter).is_some_and(|reference| {
            reference.may_place(|what| {
                !matches!(
                    what,
                    Placement::Nothing | Placement::Start | Placement::Exit
                )
            })
        });
        if places_objects {
            let placed = |at: Pos| self.find(at, |kind| !kind.is_terrain());
            let cells = self.cells_of.get(&letter)?;
            return placed(self.here.nearest_sorted(cells, |at| placed(at).is_some())?);
        }
        let at = self.point(letter, None)?;
        self.find(at, |kind| kind != ObjectKind::Tile)
            .or_else(|| self.tile_object(at))
    }
}
