//! Carries what was done to the things of one of our exports over to its prefab.

use super::objects::{Holder, Placer};
use crate::content::{Layer, LayerId, Prefab};
use crate::formats::drawn::ThingEdit;
use crate::grid::{Pos, Rect};

/// Moves and deletes things, and gives remarks on what could not be done.
pub fn rearrange(prefab: &mut Prefab, edits: &[ThingEdit]) -> Vec<String> {
    let mut remarks = Vec::new();
    let mut lifted = Vec::new();
    for edit in edits
        .iter()
        .filter(|edit| edit.moved_by != Some(Pos::default()))
    {
        let (thing, [min, max]) = (&edit.thing, edit.thing.cells);
        let layer = if thing.class == "machine" {
            LayerId::Machines
        } else {
            LayerId::Script
        };
        let bounds = Rect { min, max }.clipped(prefab.size().rect());
        let first = bounds
            .cells()
            .find(|&at| prefab[layer].at(at) != Layer::BLANK);
        let Some(first) =
            first.filter(|_| !matches!(thing.class.as_str(), "trigger" | "portcullis"))
        else {
            remarks.push(format!(
                "the {} at {min} stays as it was; edit it in the painter",
                thing.name
            ));
            continue;
        };
        let cells = if layer == LayerId::Machines {
            prefab[layer].patch_at(first)
        } else {
            vec![first]
        };
        for at in cells {
            lifted.extend(
                edit.moved_by
                    .map(|by| (layer, at + by, prefab[layer].at(at), &thing.name)),
            );
            prefab[layer].set(at, Layer::BLANK);
        }
    }
    for (layer, at, glyph, name) in lifted {
        if prefab[layer].get(at) == Some(Layer::BLANK) {
            prefab[layer].set(at, glyph);
        } else {
            remarks.push(format!(
                "the {name} was moved to {at}, which is taken or off the map, so it is left out"
            ));
        }
    }
    remarks
}

/// Gives the things their changed properties, and tells the placer where each stands for links to find.
pub fn change(placer: &mut Placer<'_>, edits: &[ThingEdit]) {
    let kept = || {
        edits
            .iter()
            .filter_map(|edit| Some((edit, edit.thing.cells[0] + edit.moved_by?)))
    };
    for (edit, at) in kept() {
        for id in [edit.thing.id].into_iter().chain(edit.thing.rectangle) {
            placer.cells_of.insert(id.to_string(), vec![at]);
        }
    }
    for (edit, at) in kept() {
        if placer.prefab.size().contains(at) {
            placer.give(Holder::Reference(at), &edit.thing.name, &edit.changed);
        }
    }
}

/// Drops the references that edits have left unpainted, and whatever points at them.
pub fn tidy(prefab: &mut Prefab) {
    let painted = prefab.painted_letters();
    let kept = |letter| painted.contains(&letter).then_some(letter);
    prefab.refs.retain(|&letter, _| kept(letter).is_some());
    prefab
        .refs
        .values_mut()
        .for_each(|reference| reference.repoint(&kept));
    prefab.values.repoint(&kept);
}
