//! Rolls tables and script references, and puts what comes up on a level.

use std::collections::BTreeMap;

use super::GeneratorContext;
use super::tables::{DEEPEST_TABLE, check_table, table_loop};
use super::values::Placed;
use super::variation::{Spot, Variant};
use crate::content::{
    ACCESS, Affix, CACHES, Entry, Formation, Layer, Placement, Prefab, Ref, Reference, Response,
    Stance, Table,
};
use crate::error::Result;
use crate::grid::{BitGrid, Pos, Rect};
use crate::level::{Fields, Level, Object, ObjectKind, PlacedPrefab, PlacedTrigger, Squad};
use crate::random::Rng;

/// The cells of the map that each letter of a script covers.
type CellsByLetter = BTreeMap<char, Vec<Pos>>;

/// A prefab's script, where the prefab stands on a map.
pub(super) struct Script<'a> {
    prefab: &'a Prefab,
    origin: Pos,
    cells_of: CellsByLetter,
    /// Their cells are the prefab's.
    pub spots: Vec<Spot>,
}

impl<'a> Script<'a> {
    pub fn new(variant: &'a Variant, origin: Pos) -> Self {
        let prefab = &variant.prefab;
        let mut cells_of = prefab.script.cells_by_mark();
        for cell in cells_of.values_mut().flatten() {
            *cell = *cell + origin;
        }
        Self {
            prefab,
            origin,
            cells_of,
            spots: variant.spots(),
        }
    }
}

/// The places that a script marked.
pub(super) struct Marks {
    pub start: Option<Pos>,
    pub access: Option<Pos>,
    /// The prefab's own.
    pub fields: Fields,
    bounds: Rect,
    /// The prefabs in its slots that have fields.
    pub fillings: Vec<PlacedPrefab>,
}

impl Marks {
    /// Lists the prefab on a level that it is only a part of, and those in its slots, if they have fields.
    pub fn list_prefab(&self, name: &str, level: &mut Level) {
        if !self.fields.is_empty() {
            level.prefabs.push(PlacedPrefab {
                name: name.to_owned(),
                bounds: self.bounds,
                fields: self.fields.clone(),
            });
        }
        level.prefabs.extend_from_slice(&self.fillings);
    }
}

impl GeneratorContext<'_> {
    /// Picks among entries at the map's depth, following tables to a final entry.
    pub(super) fn roll(&self, entries: &[Entry], rng: &mut Rng) -> Result<Option<Entry>> {
        let mut entries = entries;
        let mut last_table = None;
        for _ in 0..DEEPEST_TABLE {
            let weight = |entry: &Entry| self.weight(entry, last_table.is_some());
            let Some(entry) = rng.weighted(entries, weight) else {
                return Ok(None);
            };
            let Some(table) = self.table_named_by(&entry.what) else {
                return Ok(Some(entry.clone()));
            };
            entries = self.entries_of(&table)?;
            last_table = Some(table);
        }
        Err(table_loop(&last_table.unwrap_or_default()))
    }

    pub(super) fn entries_of(&self, name: &Ref<Table>) -> Result<&[Entry]> {
        let table = self.library.get(name)?;
        check_table(table).map_err(|error| error.in_file(self.library.file(&name.id())))?;
        Ok(&table.entries)
    }

    /// How likely an entry of a table or of a reference is at the map's depth.
    pub(super) fn weight(&self, entry: &Entry, in_table: bool) -> i32 {
        let depth = self.blueprint.preset.depth;
        let in_range = entry
            .depths
            .as_ref()
            .is_none_or(|range| (range.least..=range.most).contains(&depth));
        // A reference that names a species outright gets it at any depth.
        let too_shallow = in_table && self.lives_deeper(&entry.what);
        if in_range && !too_shallow {
            entry.weight
        } else {
            0
        }
    }

    /// The table that is rolled on in place of this, if any is.
    pub(super) fn table_named_by(&self, what: &Placement) -> Option<Ref<Table>> {
        match what {
            Placement::Table(table) => Some(table.clone()),
            Placement::Cache => {
                let garrison = self.blueprint.preset.map.garrison();
                Some(garrison.map_or(Ref::to(CACHES), |garrison| garrison.cache_table.clone()))
            }
            _ => None,
        }
    }

    /// Whether this is a species that is first met deeper than the map.
    fn lives_deeper(&self, what: &Placement) -> bool {
        let Placement::Creature(species) = what else {
            return false;
        };
        self.library
            .get(species)
            .is_ok_and(|species| species.depth > self.blueprint.preset.depth)
    }

    pub(super) fn roll_table(&self, table: &Ref<Table>, rng: &mut Rng) -> Result<Option<Entry>> {
        let entry = Entry {
            what: Placement::Table(table.clone()),
            ..Entry::default()
        };
        self.roll(&[entry], rng)
    }

    /// Puts a rolled entry on one cell. `how` gives the state, formation and affix of creatures.
    pub(super) fn place(
        &self,
        level: &mut Level,
        entry: &Entry,
        at: Pos,
        how: &Reference,
        rng: &mut Rng,
    ) -> Result<()> {
        match &entry.what {
            Placement::Creature(species) => {
                self.library.get(species)?;
                let squad = self.roll_squad(entry, how, rng)?;
                level
                    .objects
                    .push(Object::creature(species.name(), at, squad));
            }
            Placement::Feature(feature) => {
                let kind = self.library.get(feature)?.role.into();
                let object = Object::new(kind, feature.name(), vec![at]);
                level.objects.push(object);
            }
            Placement::Portal(preset) => {
                let portal = Object::new(ObjectKind::Portal, preset.name(), vec![at]);
                level.objects.push(portal);
            }
            Placement::Key(name) => {
                level
                    .objects
                    .push(Object::new(ObjectKind::Key, name, vec![at]))
            }
            Placement::Lever => {
                let kind = ObjectKind::Lever;
                level.objects.push(Object::new(kind, kind.name(), vec![at]));
            }
            Placement::Exit => level.exits.push(at),
            Placement::Site => level.sites.push(at),
            Placement::Nothing
            | Placement::Start
            | Placement::Table(_)
            | Placement::Cache
            | Placement::Prefab(_) => {}
        }
        Ok(())
    }

    /// Rolls a squad's affix, size and formation, wherever the entry and `how` leave them open.
    fn roll_squad(&self, entry: &Entry, how: &Reference, rng: &mut Rng) -> Result<Squad> {
        let preset = &self.blueprint.preset;
        let rules = self.library.get(&preset.rules)?;
        let elite_chance = rules.elite_chance * f64::from(preset.depth - 1);
        // The affix and the formation are drawn even if `how` fixes them, so later rolls stay put.
        let affix = Affix::ALL[rng.below(Affix::ALL.len())];
        let is_elite = rng.chance(elite_chance);
        let count = match &entry.squad {
            Some(size) => rng.between(size.least, size.most),
            None => 1,
        };
        let formation = Formation::ALL[rng.below(Formation::ALL.len())];
        // A reference that fixes the formation has fixed the whole squad.
        let rolled_elite = (is_elite && how.formation.is_none()).then_some(affix);
        Ok(Squad {
            count,
            formation: how.formation.unwrap_or(formation),
            elite: how.elite.or(rolled_elite),
            ..Squad::lone(how.state)
        })
    }

    /// Places a variant's machines and rolls its script, from the streams under `stream`.
    pub(super) fn furnish(
        &self,
        level: &mut Level,
        variant: &Variant,
        origin: Pos,
        stream: &str,
    ) -> Result<Marks> {
        let prefab = &variant.prefab;
        let first_object = level.objects.len();
        level.install_machines(prefab, origin, self.library);
        dress(level, prefab, origin);
        for filling in &variant.fillings {
            dress(level, &filling.prefab, origin + filling.at);
        }
        let script = Script::new(variant, origin);
        let appears = self.choose_in_groups(prefab, &script.spots, stream);
        let mut start = None;
        let mut laid = Vec::new();
        // A stream to a letter, so that painting one letter does not reshuffle the others.
        let mut streams: BTreeMap<char, Rng> = BTreeMap::new();
        for (patch, Spot { letter, .. }) in script.spots.iter().enumerate() {
            let Some(reference) = prefab.refs.get(letter) else {
                continue;
            };
            let rng = streams
                .entry(*letter)
                .or_insert_with(|| Rng::new(self.seed, &format!("{stream}/{letter}")));
            if !appears[patch] || !rng.chance(reference.chance) {
                continue;
            }
            let entry = self.roll(&reference.place, rng)?.unwrap_or_default();
            start = start.or(self.lay_patch(level, &script, patch, &entry, rng)?);
            laid.push(&script.spots[patch]);
        }
        let access = script.cells_of.get(&ACCESS).map(|cells| cells[0]);
        let mut placed = Placed::new(level, prefab, origin, &script.cells_of, first_object);
        placed.give_values(&laid, self.library);
        let fields = placed.fields_of(prefab, origin);
        let with_fields = variant
            .fillings
            .iter()
            .filter(|filling| !filling.prefab.fields.is_empty());
        let fillings = with_fields.map(|filling| PlacedPrefab {
            name: filling.name.clone(),
            bounds: Rect::at(origin + filling.at, filling.prefab.size()),
            fields: placed.fields_of(&filling.prefab, origin + filling.at),
        });
        Ok(Marks {
            start,
            access,
            fields,
            fillings: fillings.collect(),
            bounds: Rect::at(origin, prefab.size()),
        })
    }

    /// Lays the patch of an index, with what was rolled for it. Gives the start, if that is what it places.
    pub(super) fn lay_patch(
        &self,
        level: &mut Level,
        script: &Script<'_>,
        patch: usize,
        entry: &Entry,
        rng: &mut Rng,
    ) -> Result<Option<Pos>> {
        let Script {
            prefab,
            origin,
            cells_of,
            spots,
        } = script;
        let Spot { letter, cells } = &spots[patch];
        let Some(reference) = prefab.refs.get(letter) else {
            return Ok(None);
        };
        add_mist_and_triggers(level, reference, cells, *origin, cells_of);

        let (old_objects, old_exits) = (level.objects.len(), level.exits.len());
        let mut start = None;
        for &cell in cells {
            let at = cell + *origin;
            let is_blocked = prefab.machines.at(cell) != Layer::BLANK || !level.is_walkable(at);
            if is_blocked && !reference.places_anywhere(entry) {
                continue;
            }
            if start.is_none() && entry.what == Placement::Start {
                start = Some(at);
            }
            self.place(level, entry, at, reference, rng)?;
            for other in &reference.also {
                let kind = self.library.get(&other.feature)?.role.into();
                level
                    .objects
                    .push(Object::new(kind, other.feature.name(), vec![at]));
            }
        }
        let held = is_held(prefab, *letter);
        if held {
            level.held_exits.extend(&level.exits[old_exits..]);
        }
        for object in &mut level.objects[old_objects..] {
            object.held = held;
            assign_route(object, &reference.route, cells_of);
        }
        for &cell in cells {
            let at = cell + *origin;
            if level.is_walkable(at) {
                level
                    .objects
                    .extend(reference.lock.as_ref().map(|lock| Object::lock(lock, at)));
                level.objects.extend(
                    reference
                        .one_way
                        .map(|heading| Object::one_way(heading, at)),
                );
            }
        }
        Ok(start)
    }

    /// For each patch, whether it is outside all groups or the one picked from its own.
    fn choose_in_groups(&self, prefab: &Prefab, spots: &[Spot], stream: &str) -> Vec<bool> {
        let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, Spot { letter, .. }) in spots.iter().enumerate() {
            if let Some(reference) = prefab.refs.get(letter)
                && !reference.group.is_empty()
            {
                groups.entry(&reference.group).or_default().push(index);
            }
        }
        let mut appears = vec![true; spots.len()];
        for (group, members) in groups {
            let mut rng = Rng::new(self.seed, &format!("{stream}/group/{group}"));
            let winner = members[rng.below(members.len())];
            for index in members {
                appears[index] = index == winner;
            }
        }
        appears
    }
}

/// Lays a prefab's decoration, and its mist if it is all under mist.
fn dress(level: &mut Level, prefab: &Prefab, origin: Pos) {
    level.decorate(prefab, origin);
    if prefab.mist {
        for cell in prefab.size().cells() {
            level.mist.set(cell + origin, true);
        }
    }
}

/// Takes the cells of a level's objects, exits and sites out of `free`.
pub(super) fn remove_occupied(free: &mut BitGrid, level: &Level) {
    for object in &level.objects {
        free.set(object.at(), false);
    }
    for &cell in level.exits.iter().chain(&level.sites) {
        free.set(cell, false);
    }
}

/// Lays a reference's mist and triggers on one patch of a prefab that stands at `origin`.
fn add_mist_and_triggers(
    level: &mut Level,
    reference: &Reference,
    patch: &[Pos],
    origin: Pos,
    cells_of: &CellsByLetter,
) {
    if reference.mist {
        for &cell in patch {
            level.mist.set(cell + origin, true);
        }
    }
    for trigger in &reference.triggers {
        level.triggers.push(PlacedTrigger {
            on: trigger.on,
            cells: patch.iter().map(|&cell| cell + origin).collect(),
            effect: trigger.effect,
            targets: cells_of.get(&trigger.target).cloned().unwrap_or_default(),
        });
    }
}

/// Whether some trigger spawns what a letter places.
fn is_held(prefab: &Prefab, letter: char) -> bool {
    let mut triggers = prefab
        .refs
        .values()
        .flat_map(|reference| &reference.triggers);
    triggers.any(|trigger| trigger.effect == Response::Spawn && trigger.target == letter)
}

/// Sends a creature to the nearest cell of each letter of a route in turn, and home again.
fn assign_route(object: &mut Object, route: &str, cells_of: &CellsByLetter) {
    let home = object.at();
    let Some(squad) = &mut object.squad else {
        return;
    };
    for cells in route.chars().filter_map(|letter| cells_of.get(&letter)) {
        let from = squad.route.last().copied().unwrap_or(home);
        squad.route.extend(from.nearest_sorted(cells, |_| true));
    }
    if !squad.route.is_empty() {
        if squad.route.last() != Some(&home) {
            squad.route.push(home);
        }
        if squad.stance == Stance::Wandering {
            squad.stance = Stance::Patrolling;
        }
    }
}
