//! Which of the starter's content a project can do without.

use std::collections::BTreeSet;

use super::{Workspace, uses};
use crate::content::field::{Choice, values_in};
use crate::content::{
    Asset, CACHES, Entry, Id, Kind, Library, Marker, Placement, Prefab, STRANGER,
};
use crate::draw::Icon;
use crate::edit::Gesture;
use crate::error::{Result, fail};
use crate::project::Project;

impl Workspace {
    /// The starter's assets that are unchanged, and that nothing else needs. `with_maps` takes in
    /// its presets and prefabs too, and so all that only they need.
    pub fn unused_starter_content(&self, with_maps: bool) -> BTreeSet<Id> {
        let starter = Project::starter().library;
        let is_spare = |id: &Id, asset: &Asset| {
            self.project.can_hide(id)
                && starter.asset(id).ok() == Some(asset)
                && (with_maps || !matches!(id.kind, Kind::Preset | Kind::Prefab))
        };
        let mut spare = BTreeSet::new();
        let mut needed = Vec::new();
        for (id, asset) in self.library.assets() {
            if is_spare(&id, asset) {
                spare.insert(id);
            } else {
                needed.push(id);
            }
        }
        needed.extend(
            always_needed(&self.library)
                .into_iter()
                .filter(|id| spare.remove(id)),
        );
        while let Some(id) = needed.pop() {
            if let Ok(asset) = self.library.asset(&id) {
                needed.extend(
                    needs(asset, &self.library)
                        .into_iter()
                        .filter(|id| spare.remove(id)),
                );
            }
        }
        spare
    }

    /// Hides these too or, with none, shows all that is hidden.
    pub fn hide(&mut self, ids: BTreeSet<Id>, gesture: Gesture) -> Result<()> {
        if let Some(id) = ids.iter().find(|id| self.is_unsaved(id)) {
            fail!(
                "\"{}\" has unsaved edits; save or discard them first",
                id.name
            );
        }
        self.project.change_hidden(|hidden| {
            if ids.is_empty() {
                hidden.clear()
            } else {
                hidden.extend(ids.iter().cloned())
            }
        })?;
        self.documents.retain(|id, _| !ids.contains(id));
        self.reload(self.project.read_again()?, &[], gesture);
        self.record_save(Kind::Tile);
        Ok(())
    }
}

/// What shows and plays a prefab that has no preset, and the sprites of the markers.
fn always_needed(library: &Library) -> Vec<Id> {
    let mut ids = needs(&library.plain_preset().into(), library);
    let mut marker = Marker::default();
    for index in 0..marker.variants().len() {
        marker.choose(index);
        ids.extend(
            Icon::marker(marker)
                .sprite
                .map(|name| Id::new(Kind::Sprite, name)),
        );
    }
    ids
}

/// All that an asset names, is painted with, or draws on by tag.
fn needs(asset: &Asset, library: &Library) -> Vec<Id> {
    let mut ids: Vec<Id> = asset.references().into_iter().map(|(_, id)| id).collect();
    let all = |kind: Kind| library.names(kind).map(move |name| Id::new(kind, name));
    let placements = values_in::<Entry>(asset.clone().fields());
    if placements
        .iter()
        .any(|(_, entry)| entry.what == Placement::Cache)
    {
        ids.push(Id::new(Kind::Table, CACHES));
    }
    if !asset.prefabs().is_empty() {
        let glyphed = all(Kind::Tile).chain(all(Kind::Machine));
        ids.extend(glyphed.filter(|id| uses::painted_with(asset, id, library).is_some()));
    }
    match asset {
        Asset::Preset(preset) => {
            let drawn = library
                .all::<Prefab>()
                .filter(|(name, prefab)| preset.uses(name, prefab));
            ids.extend(drawn.map(|(name, _)| Id::new(Kind::Prefab, name)));
            // A world makes up encounters from whatever creatures there are.
            if preset.is_journey() {
                ids.extend(all(Kind::Species).chain(all(Kind::Template)));
                ids.push(Id::new(Kind::Feature, STRANGER));
            }
        }
        _ => {}
    }
    ids
}
