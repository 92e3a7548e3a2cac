//! What some assets cannot do without.

use std::collections::BTreeSet;

use crate::content::field::{Choice, values_in};
use crate::content::passes::Pass;
use crate::content::{
    Asset, CACHES, Entry, FLOOR, Id, Kind, Library, Marker, Opening, Placement, Prefab, Preset,
    STRANGER, Tile, WALL,
};
use crate::draw::Icon;

/// What the assets are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// A prefab is also shown by itself, in the preset that it plays as.
    #[cfg(feature = "gui")]
    Editing,
    Generating,
}

/// Some assets and all that they need, however indirectly, with what every map needs.
pub fn with_needs(
    library: &Library,
    roots: impl IntoIterator<Item = Id>,
    purpose: Use,
) -> BTreeSet<Id> {
    let mut waiting: Vec<Id> = roots.into_iter().chain(of_every_map()).collect();
    let mut found = BTreeSet::new();
    while let Some(id) = waiting.pop() {
        if let Some((id, asset)) = library.resolve(&id)
            && found.insert(id)
        {
            waiting.extend(needs(asset, library, purpose));
        }
    }
    found
}

/// Wall, floor, and the sprites of the markers.
fn of_every_map() -> Vec<Id> {
    let mut ids = vec![Id::new(Kind::Tile, WALL), Id::new(Kind::Tile, FLOOR)];
    for marker in Marker::all() {
        ids.extend(
            Icon::marker(marker)
                .sprite
                .map(|name| Id::new(Kind::Sprite, name)),
        );
    }
    ids
}

/// All that an asset names, is painted with, or draws on by tag.
fn needs(asset: &Asset, library: &Library, purpose: Use) -> Vec<Id> {
    let mut named = asset.references();
    if purpose == Use::Generating && asset.kind() == Kind::Prefab {
        named.retain(|(key, _)| key != "preset");
    }
    let mut ids: Vec<Id> = named.into_iter().map(|(_, id)| id).collect();
    for (_, entry) in values_in::<Entry>(asset.clone().fields()) {
        match entry.what {
            Placement::Cache => ids.push(Id::new(Kind::Table, CACHES)),
            Placement::Prefab(slot) => {
                ids.extend(prefabs_where(library, |_, prefab| slot.takes(prefab)))
            }
            _ => {}
        }
    }
    if !asset.prefabs().is_empty() {
        let glyphed = all(library, Kind::Tile).chain(all(library, Kind::Machine));
        ids.extend(glyphed.filter(|id| library.painted_with(asset, id).is_some()));
    }
    if let Asset::Preset(preset) = asset {
        ids.extend(drawn_on_by(preset, library));
    }
    ids
}

/// What a preset uses without naming it.
fn drawn_on_by(preset: &Preset, library: &Library) -> Vec<Id> {
    let mut ids = prefabs_where(library, |name, prefab| preset.uses(name, prefab));
    for step in preset.map.steps() {
        if let Pass::Traps(scatter)
        | Pass::Events(scatter)
        | Pass::Treasure(scatter)
        | Pass::Rests(scatter) = &step.pass
            && scatter.table.is_none()
        {
            ids.push(Id::new(Kind::Table, step.pass.variant().key()));
        }
    }
    if preset.map.dungeon().is_some() {
        let doors = library
            .all::<Tile>()
            .filter(|(_, tile)| matches!(tile.opening, Opening::Door | Opening::Hidden));
        ids.extend(doors.map(|(name, _)| Id::new(Kind::Tile, name)));
    }
    // A world makes up encounters from whatever creatures there are.
    if preset.is_journey() {
        ids.extend(all(library, Kind::Species).chain(all(library, Kind::Template)));
        ids.push(Id::new(Kind::Feature, STRANGER));
    }
    ids
}

fn all(library: &Library, kind: Kind) -> impl Iterator<Item = Id> {
    library.names(kind).map(move |name| Id::new(kind, name))
}

fn prefabs_where(library: &Library, test: impl Fn(&str, &Prefab) -> bool) -> Vec<Id> {
    let passing = library
        .all::<Prefab>()
        .filter(|(name, prefab)| test(name, prefab));
    passing
        .map(|(name, _)| Id::new(Kind::Prefab, name))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::{Use, with_needs};
    use crate::Project;
    use crate::content::{Id, Kind};
    use crate::formats::pack;
    use crate::testing::typed;

    /// The files of some seeds, with the art of one map of each.
    fn files_of(project: &Project, name: &str) -> Vec<String> {
        let blueprint = project.blueprint(name).unwrap();
        let mut files = Vec::new();
        for seed in 0..if blueprint.is_world() { 1 } else { 3 } {
            let level = blueprint.generate(seed).unwrap();
            files.push(
                level
                    .to_json(Some(&project.art(&level, 16).unwrap()))
                    .unwrap(),
            );
            files.extend(blueprint.world(seed).map(|world| world.to_json().unwrap()));
        }
        files
    }

    #[test]
    fn each_preset_packed_alone_makes_the_same_maps_and_art_from_less_than_the_whole() {
        let mut whole = Project::starter();
        let unnamed_tables = "map: Region(passes: [(pass: Caves()), (pass: Traps()), (pass: Events()), (pass: Treasure()), (pass: Rests())])";
        whole
            .library
            .insert("plain", typed("Preset", unnamed_tables));
        for name in whole.presets() {
            let ids = with_needs(
                &whole.library,
                [Id::new(Kind::Preset, name)],
                Use::Generating,
            );
            let packed = Project::from_pack(&pack::write(&whole.library, &ids).unwrap()).unwrap();
            assert!(files_of(&packed, name) == files_of(&whole, name), "{name}");
            assert!(ids.len() < whole.library.assets().count());
            if !whole.blueprint(name).unwrap().preset.is_journey() {
                assert!(packed.presets().count() <= 2, "{name}");
            }
        }
    }
}
