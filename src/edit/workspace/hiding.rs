//! Which of the starter's content a project can do without.

use std::collections::BTreeSet;

use super::Workspace;
use crate::content::{Asset, Id, Kind};
use crate::edit::Gesture;
use crate::error::{Result, fail};
use crate::project::{Project, Use, with_needs};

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
        // This shows and plays a prefab that has no preset.
        let plain = Asset::from(self.library.plain_preset());
        needed.extend(plain.references().into_iter().map(|(_, id)| id));
        &spare - &with_needs(&self.library, needed, Use::Editing)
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
