//! Turns any finished map into a painted Level prefab.

use std::collections::{BTreeMap, BTreeSet};

use super::to_values::{cells_pointed_at, own_declarations, typed_values};
use crate::content::{
    Alongside, DECORATION_LAYERS, Decoration, Entry, Feature, Layer, Library, Machine, Placement,
    Prefab, Preset, Ref, Reference, Role, SquadSize, Trigger, script_letters,
};

use crate::grid::Pos;
use crate::level::{Level, Object, ObjectKind};

/// What the script is to do on each cell, before the cells are given letters.
type Spots = BTreeMap<Pos, Reference>;

/// A Level prefab that makes this map again, its objects, triggers and mist included. It may be past a prefab's limit.
pub fn level_to_prefab(level: &Level, library: &Library) -> Prefab {
    let rows: Vec<String> = level.rows().collect();
    let mut prefab = Prefab::with_terrain(Role::Level, Layer::from(rows));
    prefab.notes = format!("Made from {}, seed {}.", level.preset, level.seed);
    for placed in &level.prefabs {
        prefab.notes += &format!(
            "\nThe fields of {} at {} are left out.",
            placed.name, placed.bounds.min
        );
    }
    let has_preset = library.find::<Preset>(&level.preset).is_some();
    prefab.preset = has_preset.then(|| Ref::to(&level.preset));
    prefab.mist = !level.mist.is_empty() && (&level.party_floor() - &level.mist).is_empty();

    // Notes go first, so that whatever is placed on the same cell takes their place.
    let mut spots = Spots::new();
    for object in &level.objects {
        if !is_kept(object, library) {
            let note = Reference {
                notes: object.name.clone(),
                ..Reference::default()
            };
            spots.insert(object.at(), note);
        }
    }
    let (alongside, floor) = (lying_alongside(level, library), level.party_floor());
    for (index, object) in level.objects.iter().enumerate() {
        if !is_kept(object, library) || object.kind.is_terrain() || alongside.contains(&index) {
            continue;
        }
        if object.blocks()
            && let Some(machine) = library.find::<Machine>(&object.name)
        {
            for &cell in &object.cells {
                prefab.machines.set(cell, machine.glyph);
            }
        } else {
            let mut reference = reference_to(object);
            reference.anywhere = object.kind == ObjectKind::Prop && !floor.get(object.at());
            spots.insert(object.at(), reference);
        }
    }
    for &exit in &level.exits {
        spots.insert(exit, Reference::placing(Placement::Exit));
    }
    spots.insert(level.start(), Reference::placing(Placement::Start));
    for (at, barrier) in level.barriers() {
        let spot = spots.entry(at).or_default();
        spot.lock = barrier.lock;
        spot.one_way = barrier.one_way;
    }
    if !prefab.mist {
        for pos in level.mist.iter() {
            spots.entry(pos).or_default().mist = true;
        }
    }
    write_script(&mut prefab, level, spots, &alongside, library);
    prefab.decoration = merged_decoration(level);
    prefab
}

/// A map without its mist, and without what a plane or a world has set down on it.
#[cfg(feature = "gui")]
pub fn without_additions(level: &Level, library: &Library) -> Level {
    let mut bare = level.clone();
    let added = level
        .objects
        .iter()
        .filter(|object| !is_kept(object, library));
    let cells: BTreeSet<Pos> = added.map(Object::at).collect();
    bare.exits.retain(|exit| !cells.contains(exit));
    bare.retain_objects(|object| is_kept(object, library));
    bare.mist = crate::grid::BitGrid::new(level.size());
    bare
}

/// The decoration of all the prefabs on a map, as one prefab's. Their first layers become one
/// layer, and so on, with those that are overhead kept apart.
fn merged_decoration(level: &Level) -> Vec<Decoration> {
    let mut merged: BTreeMap<(bool, usize), Decoration> = BTreeMap::new();
    for of_one_prefab in level.decoration.chunk_by(|one, next| one.at == next.at) {
        for overhead in [false, true] {
            let layers = of_one_prefab
                .iter()
                .filter(|placed| placed.layer.overhead == overhead);
            for (index, placed) in layers.enumerate() {
                merged
                    .entry((overhead, index))
                    .or_insert_with(|| placed.layer.emptied(level.size()))
                    .paste(&placed.layer, placed.at, |_| true);
            }
        }
    }
    let mut layers: Vec<Decoration> = merged.into_values().collect();
    // Past the limit, each of the rest is painted over the last one of its kind that is left.
    while layers.len() > DECORATION_LAYERS {
        let upper = (1..layers.len())
            .rfind(|&index| layers[index].overhead == layers[index - 1].overhead)
            .unwrap_or(1);
        let layer = layers.remove(upper);
        layers[upper - 1].paste(&layer, Pos::default(), |_| true);
    }
    layers
}

/// Whether the prefab places an object again. Played as its plane, the Level gets a fresh set of
/// landmarks and denizens, so those are only noted.
fn is_kept(object: &Object, library: &Library) -> bool {
    if object.level.is_some() {
        return false;
    }
    let is_portal_to_preset =
        object.kind == ObjectKind::Portal && library.find::<Preset>(&object.name).is_some();
    is_portal_to_preset || !object.kind.is_landmark()
}

/// The indices of the features that share their cell with something which takes its reference.
fn lying_alongside(level: &Level, library: &Library) -> BTreeSet<usize> {
    let is_feature = |object: &Object| {
        object.squad.is_none()
            && !object.blocks()
            && library.find::<Feature>(&object.name).is_some()
    };
    let mut objects: Vec<_> = level.objects.iter().enumerate().collect();
    objects.retain(|(_, object)| {
        is_kept(object, library) && !object.kind.is_terrain() && !object.blocks()
    });
    objects.sort_by_cached_key(|(_, object)| (is_feature(object), object.kind == ObjectKind::Prop));
    let mut taken: BTreeSet<Pos> = level.exits.iter().copied().chain([level.start()]).collect();
    objects.retain(|(_, object)| !taken.insert(object.at()) && is_feature(object));
    objects.into_iter().map(|(index, _)| index).collect()
}

/// The reference that places exactly this object.
fn reference_to(object: &Object) -> Reference {
    let Some(squad) = &object.squad else {
        return Reference::placing(match object.kind {
            ObjectKind::Portal => Placement::Portal(Ref::to(&object.name)),
            ObjectKind::Key => Placement::Key(object.name.clone()),
            ObjectKind::Lever => Placement::Lever,
            _ => Placement::Feature(Ref::to(&object.name)),
        });
    };
    let size = (squad.count > 1).then_some(SquadSize {
        least: squad.count,
        most: squad.count,
    });
    let entry = Entry {
        what: Placement::Creature(Ref::to(&object.name)),
        squad: size,
        ..Entry::default()
    };
    Reference {
        place: vec![entry],
        state: squad.stance,
        formation: Some(squad.formation),
        elite: squad.elite,
        ..Reference::default()
    }
}

/// Gives equal spots one letter, except that a cell which a route, a trigger or a value points at gets its own.
fn write_script(
    prefab: &mut Prefab,
    level: &Level,
    mut spots: Spots,
    alongside: &BTreeSet<usize>,
    library: &Library,
) {
    let mut letters = script_letters();
    let mut next_letter = || letters.next().unwrap_or('?');

    let mut own_letters: BTreeMap<Pos, char> = BTreeMap::new();
    for pos in route_and_trigger_cells(level)
        .into_iter()
        .chain(cells_pointed_at(level))
    {
        own_letters.entry(pos).or_insert_with(&mut next_letter);
        spots.entry(pos).or_default();
    }
    add_routes_and_triggers(&mut spots, level, &own_letters);
    for (index, object) in level.objects.iter().enumerate() {
        let values = typed_values(
            &object.fields,
            object.declared_fields(library),
            level,
            &own_letters,
        );
        if alongside.contains(&index) {
            let feature = Ref::to(&object.name);
            spots
                .entry(object.at())
                .or_default()
                .also
                .push(Alongside { feature, values });
        } else if !values.is_empty() {
            spots.entry(object.at()).or_default().values = values;
        }
    }
    prefab.fields = own_declarations(level, library);
    prefab.values = typed_values(&level.fields, &prefab.fields, level, &own_letters);

    let mut shared_letters: Vec<char> = Vec::new();
    for (pos, reference) in spots {
        let known = own_letters.get(&pos).or_else(|| {
            shared_letters
                .iter()
                .find(|&letter| prefab.refs[letter] == reference)
        });
        let letter = match known.copied() {
            Some(letter) => letter,
            None => {
                let letter = next_letter();
                shared_letters.push(letter);
                letter
            }
        };
        prefab.script.set(pos, letter);
        prefab.refs.insert(letter, reference);
    }
}

/// The cells that routes and triggers involve, some more than once.
fn route_and_trigger_cells(level: &Level) -> Vec<Pos> {
    let mut cells: Vec<Pos> = Vec::new();
    for object in &level.objects {
        if let Some(squad) = &object.squad
            && !squad.route.is_empty()
        {
            cells.extend(&squad.route);
            cells.push(object.at());
        }
    }
    for trigger in &level.triggers {
        cells.extend(&trigger.cells);
        cells.extend(&trigger.targets);
    }
    cells
}

/// Writes the level's routes and triggers into the spots, naming cells by their letters.
fn add_routes_and_triggers(spots: &mut Spots, level: &Level, letters: &BTreeMap<Pos, char>) {
    for object in &level.objects {
        if let Some(squad) = &object.squad {
            let home = spots.entry(object.at()).or_default();
            home.route = squad.route.iter().map(|stop| letters[stop]).collect();
        }
    }
    for trigger in &level.triggers {
        for &cell in &trigger.cells {
            let spot = spots.entry(cell).or_default();
            for target in &trigger.targets {
                spot.triggers.push(Trigger {
                    on: trigger.on,
                    effect: trigger.effect,
                    target: letters[target],
                });
            }
        }
    }
}
