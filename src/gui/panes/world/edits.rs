//! The changes to a world that its toolbar and diagram make, each as one undo step.

use crate::content::{Layout, Link, Passage, Place, Preset, Ref, World, unused_name};
use crate::generate::Blueprint;
use crate::gui::context::PaneContext;
use crate::gui::source::Source;
use crate::world_map::{PlaceId, PlaceKind};

/// Adds a place made from a preset, linked from the given place or else from the last.
pub fn add_place(cx: &mut PaneContext<'_>, source: &Source, preset: &str, from: Option<PlaceId>) {
    let Ok(blueprint) = source.blueprint(cx.library()) else {
        return;
    };
    edit_world(cx, source, "Add a place", |world| {
        let name = unused_name(preset, |name| {
            world.places.iter().any(|place| place.title() == name)
        });
        let place = Place {
            name,
            preset: Ref::to(preset),
            ..Place::default()
        };
        let from = from.and_then(|from| world.places.get(from.0));
        if let Some(from) = from.or(world.places.last()) {
            world.links.push(link_between(&blueprint, from, &place));
        }
        world.places.push(place);
    });
}

pub fn remove_place(cx: &mut PaneContext<'_>, source: &Source, place: PlaceId) {
    edit_world(cx, source, "Remove a place", |world| {
        world.remove_place(place.0);
    });
}

pub fn link_places(
    cx: &mut PaneContext<'_>,
    source: &Source,
    blueprint: &Blueprint,
    from: PlaceId,
    to: PlaceId,
) {
    edit_world(cx, source, "Link two places", |world| {
        if from != to
            && let Some(from) = world.places.get(from.0)
            && let Some(to) = world.places.get(to.0)
        {
            world.links.push(link_between(blueprint, from, to));
        }
    });
}

/// Commits a change to the open world as one undo step.
fn edit_world(
    cx: &mut PaneContext<'_>,
    source: &Source,
    label: &str,
    change: impl FnOnce(&mut World),
) {
    let Some(id) = source.id() else { return };
    let Some(preset) = cx.library().find::<Preset>(&id.name) else {
        return;
    };
    let mut preset = Preset::clone(preset);
    if let Layout::World(world) = &mut preset.map {
        change(world);
        cx.commit(id, label, preset);
    }
}

/// A link of the kind that usually leads to such a place.
fn link_between(blueprint: &Blueprint, from: &Place, to: &Place) -> Link {
    let preset = blueprint.library.get(&to.preset);
    let passage = match preset.map(|preset| PlaceKind::of(preset)) {
        Ok(PlaceKind::Plane) => Passage::Portal,
        Ok(PlaceKind::Garrison) => Passage::Access,
        _ => Passage::Exit,
    };
    Link {
        from: from.title().to_owned(),
        to: to.title().to_owned(),
        by: passage,
        ..Link::default()
    }
}
