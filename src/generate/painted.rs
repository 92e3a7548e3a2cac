//! Between prefabs and levels: a painted Level as a map, and any map as a painted Level.

use std::collections::BTreeMap;

use super::Job;
use crate::content::{
    Entry, Layer, Library, Machine, Painted, Placement, Prefab, Preset, Ref, Reference, Role,
    SquadSize, Trigger, script_letters,
};
use crate::error::{Error, Result, fail};
use crate::grid::{Grid, Pos};
use crate::level::{Level, Object, ObjectKind};
use crate::limits::PREFAB_SIDE;

impl Job<'_> {
    /// Refuses a prefab with a glyph that means nothing, which would otherwise vanish in silence.
    pub(super) fn validate_glyphs(&self, name: &Ref<Prefab>) -> Result<()> {
        match crate::check::undefined_marks(self.library.get(name)?, self.library, &self.legend)
            .first()
        {
            Some(fault) => {
                Err(Error::new(fault.to_string()).in_file(self.library.file(&name.id())))
            }
            None => Ok(()),
        }
    }
}

pub(super) fn generate(job: &Job<'_>, painted: &Painted) -> Result<Level> {
    job.validate_glyphs(&painted.prefab)?;
    let prefab = job.library.get(&painted.prefab)?;
    let mut level = job.level(Grid::from_fn(prefab.size(), |pos| {
        job.legend.tile_in(prefab, pos)
    }));
    let marks = job.furnish(&mut level, prefab, Pos::default(), "script")?;
    let mut free = level.party_floor();
    level
        .objects
        .iter()
        .for_each(|object| free.set(object.at(), false));
    let Some(start) = marks.start.or(marks.access).or_else(|| free.iter().next()) else {
        fail!("there is no floor for the party to start on");
    };
    level.start = start;
    Ok(level)
}

/// A Level prefab that makes this map again, its objects, triggers and mist included.
pub fn level_to_prefab(level: &Level, library: &Library) -> Result<Prefab> {
    if level.width().max(level.height()) > PREFAB_SIDE {
        fail!(
            "the map is {}, and the limit for a prefab is {PREFAB_SIDE}×{PREFAB_SIDE}",
            level.size()
        );
    }
    Ok(level_as_layers(level, library))
}

/// A map of any size as a prefab's three layers.
pub fn level_as_layers(level: &Level, library: &Library) -> Prefab {
    let mut prefab =
        Prefab::with_terrain(Role::Level, Layer::from(level.rows().collect::<Vec<_>>()));
    prefab.notes = format!("Made from {}, seed {}.", level.preset, level.seed);
    prefab.preset = library
        .find::<Preset>(&level.preset)
        .map(|_| Ref::to(&level.preset));
    prefab.mist = !level.mist.is_empty() && (&level.party_floor() - &level.mist).is_empty();

    let mut spots: BTreeMap<Pos, Reference> = BTreeMap::new();
    // Played as its plane again, the Level gets a fresh set of landmarks and denizens, so these are only marked.
    let is_kept = |object: &&Object| {
        object.level.is_none()
            && (!object.kind.is_landmark()
                || object.kind == ObjectKind::Portal
                    && library.find::<Preset>(&object.name).is_some())
    };
    let marker = |object: &Object| {
        (
            object.at(),
            Reference {
                notes: object.name.clone(),
                ..Reference::default()
            },
        )
    };
    spots.extend(
        level
            .objects
            .iter()
            .filter(|object| !is_kept(object))
            .map(marker),
    );
    for object in level.objects.iter().filter(is_kept) {
        match library
            .find::<Machine>(&object.name)
            .filter(|_| object.blocks())
        {
            Some(machine) => object
                .cells
                .iter()
                .for_each(|&cell| prefab.machines.set(cell, machine.glyph)),
            None => drop(spots.insert(object.at(), reference_to(object))),
        }
    }
    spots.extend(
        level
            .exits
            .iter()
            .map(|&exit| (exit, Reference::placing(Placement::Exit))),
    );
    spots.insert(level.start, Reference::placing(Placement::Start));
    if !prefab.mist {
        level
            .mist
            .iter()
            .for_each(|pos| spots.entry(pos).or_default().mist = true);
    }
    letter_spots(&mut prefab, level, spots);
    prefab
}

fn reference_to(object: &Object) -> Reference {
    let Some(squad) = &object.squad else {
        return Reference::placing(match object.kind {
            ObjectKind::Portal => Placement::Portal(Ref::to(&object.name)),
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

/// Gives equal spots one letter, except that a cell which a route or trigger involves gets its own.
fn letter_spots(prefab: &mut Prefab, level: &Level, mut spots: BTreeMap<Pos, Reference>) {
    let routes = || {
        level
            .objects
            .iter()
            .filter_map(|object| Some((object.at(), &object.squad.as_ref()?.route)))
    };
    let on_routes = routes()
        .filter(|(_, route)| !route.is_empty())
        .flat_map(|(home, route)| route.iter().copied().chain([home]));
    let wired = level
        .triggers
        .iter()
        .flat_map(|trigger| trigger.cells.iter().chain(&trigger.targets).copied());
    let mut letters = script_letters();
    let mut own: BTreeMap<Pos, char> = BTreeMap::new();
    for pos in on_routes.chain(wired) {
        own.entry(pos)
            .or_insert_with(|| letters.next().unwrap_or('?'));
        spots.entry(pos).or_default();
    }
    for (home, route) in routes() {
        spots.entry(home).or_default().route = route.iter().map(|stop| own[stop]).collect();
    }
    for trigger in &level.triggers {
        let triggers = || {
            trigger.targets.iter().map(|target| Trigger {
                on: trigger.on,
                effect: trigger.effect,
                target: own[target],
            })
        };
        trigger
            .cells
            .iter()
            .for_each(|&cell| spots.entry(cell).or_default().triggers.extend(triggers()));
    }
    let mut shared: Vec<char> = Vec::new();
    for (pos, reference) in spots {
        let known = own
            .get(&pos)
            .or_else(|| {
                shared
                    .iter()
                    .find(|letter| prefab.refs[letter] == reference)
            })
            .copied();
        let letter = known.unwrap_or_else(|| *shared.push_mut(letters.next().unwrap_or('?')));
        prefab.script.set(pos, letter);
        prefab.refs.insert(letter, reference);
    }
}
