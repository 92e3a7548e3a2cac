//! The presets and depths that a prefab is checked under.

use std::collections::BTreeSet;

use super::rolls::matters;
use crate::content::{Id, Kind, Library, Placement, Prefab, Preset};
use crate::generate::{Blueprint, Roller};

const DEEPEST: i32 = 99;

/// The presets that use a prefab, and then its other depths, each with whether it is in use. `own`
/// shows the prefab on its own, and `roller` rolls it there.
pub(super) fn blueprints(
    prefab: &Prefab,
    own: &Blueprint,
    roller: &Roller<'_>,
) -> Vec<(Blueprint, bool)> {
    let library = &own.library;
    let mut users: Vec<Blueprint> = library
        .all::<Preset>()
        .filter(|(_, preset)| preset.uses(&own.name, prefab))
        .filter_map(|(name, _)| Blueprint::of(library, &Id::new(Kind::Preset, name)).ok())
        .collect();
    if users.is_empty() || prefab.preset.is_some() {
        users.insert(0, own.clone());
    }
    let in_worlds: Vec<Blueprint> = users
        .iter()
        .flat_map(|user| levels_in_worlds(library, &user.name).map(|depth| at_depth(user, depth)))
        .collect();
    users.extend(in_worlds);
    let at_other_depths: Vec<Blueprint> = telling_depths(prefab, roller, library)
        .into_iter()
        .map(|depth| at_depth(&users[0], depth))
        .collect();

    let used = users.into_iter().map(|user| (user, true));
    used.chain(at_other_depths.into_iter().map(|other| (other, false)))
        .collect()
}

/// The depths at which something that bears on reach starts or stops being rolled.
fn telling_depths(prefab: &Prefab, roller: &Roller<'_>, library: &Library) -> BTreeSet<i32> {
    let mut depths = BTreeSet::new();
    for reference in prefab.refs.values() {
        let entries = roller.entries(reference);
        if reference.triggers.is_empty()
            && !reference.varies()
            && !entries
                .iter()
                .any(|entry| matters(&entry.what, prefab.role, library))
        {
            continue;
        }
        for entry in entries {
            if let Some(range) = &entry.depths {
                depths.extend([1, range.least, range.most + 1]);
            }
            if let Placement::Creature(species) = &entry.what
                && let Ok(species) = library.get(species)
            {
                depths.extend([1, species.depth]);
            }
        }
    }
    depths.retain(|depth| (1..=DEEPEST).contains(depth));
    depths
}

fn at_depth(blueprint: &Blueprint, depth: i32) -> Blueprint {
    let mut blueprint = blueprint.clone();
    blueprint.preset_mut().depth = depth;
    blueprint
}

/// The levels that worlds give to places made from a preset.
fn levels_in_worlds(library: &Library, preset: &str) -> impl Iterator<Item = i32> {
    library
        .all::<Preset>()
        .filter_map(|(_, preset)| preset.world())
        .flat_map(|world| &world.places)
        .filter(move |place| place.preset.name() == preset)
        .filter_map(|place| place.level)
}
