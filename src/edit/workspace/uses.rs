//! The ways in which one asset uses another, by name or by glyph, and how each follows a rename.

use std::sync::Arc;

use super::field_change::FieldChange;
use crate::content::{Asset, Id, Kind, Layout, Library, field};

/// The kinds that a tile sheet lists, all by their bare names.
const PICTURED: [Kind; 4] = [Kind::Tile, Kind::Machine, Kind::Species, Kind::Feature];

/// A change to what other assets know an asset by.
#[derive(Clone, Debug)]
pub enum Rename {
    Name(Id, String),
    /// Prefabs know a tile or a machine by its glyph.
    Glyph(Id, char),
    /// Values know a field by its name, and suit its type.
    Field(Box<FieldChange>),
}

impl Rename {
    pub fn old_id(&self) -> &Id {
        match self {
            Self::Name(id, _) | Self::Glyph(id, _) => id,
            Self::Field(change) => &change.owner,
        }
    }

    pub fn new_id(&self) -> Id {
        match self {
            Self::Name(id, name) => Id::new(id.kind, name),
            Self::Glyph(..) | Self::Field(_) => self.old_id().clone(),
        }
    }

    /// The rename that takes this one back. `library` is from before this one.
    pub(super) fn reversed(&self, library: &Library) -> Self {
        match self {
            Self::Name(id, _) => Self::Name(self.new_id(), id.name.clone()),
            Self::Field(change) => Self::Field(Box::new(change.reversed())),
            Self::Glyph(id, new) => {
                let old = library.asset(id).ok().and_then(Asset::glyph);
                Self::Glyph(id.clone(), old.unwrap_or(*new))
            }
        }
    }

    /// Makes one state of the asset `id` follow. `library` is from before the rename.
    pub(super) fn apply(&self, id: &Id, asset: &mut Asset, library: &Library) {
        match self {
            Self::Name(old, name) => follow_name(asset, old, name, library),
            Self::Field(change) => _ = change.apply(id, asset, library),
            Self::Glyph(owner, glyph) if owner == id => match asset {
                Asset::Tile(tile) => Arc::make_mut(tile).glyph = *glyph,
                Asset::Machine(machine) => Arc::make_mut(machine).glyph = *glyph,
                _ => {}
            },
            Self::Glyph(owner, glyph) => follow_glyph(asset, owner, *glyph, library),
        }
    }
}

/// Whether an asset names `id`, has a picture for it, or is painted with it.
pub(super) fn uses(asset: &Asset, id: &Id, library: &Library) -> bool {
    asset.refers_to(id) || has_picture_of(asset, id) || library.painted_with(asset, id).is_some()
}

fn has_picture_of(asset: &Asset, id: &Id) -> bool {
    let Asset::Sheet(sheet) = asset else {
        return false;
    };
    PICTURED.contains(&id.kind) && sheet.names.iter().any(|name| name.trim() == id.name)
}

fn follow_name(asset: &mut Asset, old: &Id, new_name: &str, library: &Library) {
    if has_picture_of(asset, old)
        && !shares_picture(old, library)
        && let Asset::Sheet(sheet) = asset
    {
        for name in &mut Arc::make_mut(sheet).names {
            if name.trim() == old.name {
                new_name.clone_into(name);
            }
        }
    }
    // Opening its fields would copy an asset that other snapshots share.
    if !asset.refers_to(old) {
        return;
    }
    if old.kind == Kind::Preset
        && let Asset::Preset(preset) = asset
        && let Layout::World(world) = &mut Arc::make_mut(preset).map
    {
        world.prepare_for_preset_rename(&old.name, new_name);
    }
    field::names_in(asset.fields(), |_, kind, name| {
        if kind == old.kind && *name == old.name {
            new_name.clone_into(name);
        }
    });
}

/// Whether an asset of another kind has the same name, and so still needs that picture of a sheet.
fn shares_picture(id: &Id, library: &Library) -> bool {
    PICTURED
        .into_iter()
        .any(|kind| kind != id.kind && library.contains(&Id::new(kind, &id.name)))
}

fn follow_glyph(asset: &mut Asset, owner: &Id, new: char, library: &Library) {
    if let Some((layer, old)) = library.painted_with(asset, owner) {
        for prefab in asset.prefabs_mut() {
            prefab[layer].replace(old, new);
        }
    }
}
