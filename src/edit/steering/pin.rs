//! Pins a room of a dungeon as it is on one map.

use std::cmp::Reverse;

use super::{cropped, emptied};
use crate::content::{
    DungeonRoom, Layer, Library, Opening, Pin, Placement, Prefab, Ref, Reference,
};
use crate::edit::things;
use crate::generate::{level_to_prefab, without_additions};
use crate::grid::{BitGrid, Pos, Rect};
use crate::level::{Level, ObjectKind};

/// It is `None` if the map does not have the room.
pub fn pin_of(room: &DungeonRoom, level: &Level, library: &Library) -> Option<Pin> {
    let placed = level
        .rooms()
        .iter()
        .find(|placed| placed.name == room.name)?;
    let source = library.find::<Prefab>(&placed.prefab)?;
    let lying = as_it_lies(source, placed.bounds, level)?;
    let doorways = BitGrid::of(
        level.size(),
        level
            .passages()
            .iter()
            .flat_map(|passage| passage.cells.iter().copied()),
    );
    let bare = without_mission(room, level, &doorways, library);
    let mut whole = level_to_prefab(&bare, library);
    // A site is where the graph puts its key or its lever.
    for cell in (&(&level.taken() - &bare.taken()) - &doorways).iter() {
        things::edit(&mut whole, &[cell], |spot| {
            *spot = Reference::placing(Placement::Site)
        });
    }
    let own = BitGrid::of(
        level.size(),
        lying
            .terrain
            .marks()
            .map(|(cell, _)| cell + placed.bounds.min),
    );
    let mut cells = cropped(&emptied(&whole, &!&own), placed.bounds);

    // Its doors go back to what they were, since the next layout may use others.
    for (cell, glyph) in lying.terrain.marks() {
        let is_outer = cell
            .sides()
            .into_iter()
            .any(|side| lying.terrain.at(side) == Layer::BLANK);
        let is_door = level.legend[level.legend.tile_in(&lying, cell)].opening != Opening::Never;
        if is_outer && (is_door || doorways.get(cell + placed.bounds.min)) {
            cells.terrain.set(cell, glyph);
        }
    }
    let mut values = source.values.clone();
    values.repoint(&|_| None);
    let cells = Prefab {
        role: source.role,
        tags: source.tags.clone(),
        notes: String::new(),
        preset: None,
        upright: true,
        unmirrored: true,
        fields: source.fields.clone(),
        values,
        ..cells
    };
    Some(Pin {
        prefab: Ref::to(&placed.prefab),
        cells: Some(cells),
    })
}

/// The prefab, turned the way in which it is most like an area of the map.
fn as_it_lies(prefab: &Prefab, area: Rect, level: &Level) -> Option<Prefab> {
    let differences = |turned: &Prefab| {
        let is_same = |&(cell, glyph): &(Pos, char)| {
            level
                .tile(cell + area.min)
                .is_some_and(|tile| tile.glyph == glyph)
        };
        Reverse(turned.terrain.marks().filter(is_same).count())
    };
    let ways = prefab
        .transforms()
        .map(|transform| prefab.transformed(transform));
    ways.filter(|turned| turned.size() == area.size())
        .min_by_key(differences)
}

/// The map without what the graph puts in a room and its doorways on every seed anyway.
fn without_mission(
    room: &DungeonRoom,
    level: &Level,
    doorways: &BitGrid,
    library: &Library,
) -> Level {
    let mut level = without_additions(level, library);
    let to_gates = level.triggers.extract_if(.., |trigger| {
        trigger.targets.iter().any(|&cell| doorways.get(cell))
    });
    let levers: Vec<Pos> = to_gates.flat_map(|trigger| trigger.cells).collect();
    level.retain_objects(|object| match object.kind {
        ObjectKind::Key => object.name != room.key,
        ObjectKind::Lever => !levers.contains(&object.at()),
        _ => !doorways.get(object.at()),
    });
    level
}
