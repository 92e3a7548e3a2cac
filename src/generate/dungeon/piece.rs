//! A Room prefab as a piece of a dungeon: its walls, its floor, and where its doors can be.

use super::layout::outline::Outline;
use crate::content::{Layer, Opening, Placement, Prefab, Reference, RolledTile, Tile};
use crate::generate::GeneratorContext;
use crate::generate::passes::stamps::barred_cells;
use crate::grid::{Areas, BitGrid, Direction, Pos, Size};
use crate::level::Level;

/// Its cells are worked out on a grid with this margin, where a room that is open to the outside gets a wall.
const MARGIN: Pos = Pos::new(1, 1);

pub struct Piece<'a> {
    pub name: &'a str,
    pub prefab: &'a Prefab,
    /// The doors that are painted on its outside.
    pub doors: Vec<Pos>,
    /// The largest stretch of floor that takes no key to cross.
    pub floor: Vec<Pos>,
    /// As it is painted.
    pub outline: Outline,
}

impl<'a> Piece<'a> {
    pub fn new(context: &GeneratorContext<'_>, name: &'a str, prefab: &'a Prefab) -> Self {
        let level = Level::as_painted(prefab, context.library, &context.legend);
        let size = Size::new(prefab.size().width + 2, prefab.size().height + 2);
        let padded = |cells: &BitGrid| BitGrid::of(size, cells.iter().map(|cell| cell + MARGIN));
        let painted = padded(&prefab.terrain.mask(|glyph| glyph != Layer::BLANK));
        let outside = !&painted;
        let doors = &padded(
            &level.where_tile(|tile| matches!(tile.opening, Opening::Door | Opening::Hidden)),
        ) & &outside.grown();

        // A wall that a roll or a trigger might open keeps nothing out.
        let mut unsure: Vec<char> = prefab.mentions().collect();
        unsure.extend(
            prefab
                .refs
                .iter()
                .filter(|(_, reference)| reference.varies())
                .map(|(&letter, _)| letter),
        );
        let solid = &level.where_tile(Tile::is_sheer_wall)
            - &prefab.script.mask(|letter| unsure.contains(&letter));
        let inside = &(&painted - &doors) - &(&padded(&solid) & &outside.grown_around());
        let whole = &painted | &inside.grown_around();
        let walls = &whole - &inside;

        let standing = &padded(&level.party_floor()) - &doors;
        let areas = Areas::of(&(&standing - &padded(&barred_cells(prefab))));
        let largest = areas.largest();
        let floor = areas.mask(|area| Some(area) == largest);
        let ways_between = |openings: &BitGrid, doorsteps: &BitGrid| {
            let leads_out = |&(cell, side): &(Pos, Direction)| {
                let near = |eighths| cell.step(side.turned(eighths));
                !whole.get(near(0))
                    && doorsteps.get(near(4))
                    && walls.get(near(2))
                    && walls.get(near(-2))
            };
            let ways = openings
                .iter()
                .flat_map(|cell| Direction::SIDES.map(|side| (cell, side)));
            Vec::from_iter(
                ways.filter(leads_out)
                    .map(|(cell, side)| (cell - MARGIN, side)),
            )
        };
        let scripted = padded(&prefab.script.mask(|letter| letter != Layer::BLANK));
        let ways = if doors.is_empty() {
            // A door opens on bare floor if that side has any, and never on what may be closed.
            let blocks = |letter| {
                prefab
                    .refs
                    .get(&letter)
                    .is_some_and(|reference| may_block(reference, context))
            };
            let mut ways = ways_between(&(&walls - &scripted), &(&floor - &scripted));
            let mut others = ways_between(
                &(&walls - &scripted),
                &(&floor - &padded(&prefab.script.mask(blocks))),
            );
            others.retain(|(_, side)| ways.iter().all(|(_, has)| has != side));
            ways.extend(others);
            ways
        } else {
            ways_between(&doors, &standing)
        };
        let cells =
            |cells: &BitGrid| -> Vec<Pos> { cells.iter().map(|cell| cell - MARGIN).collect() };
        Self {
            name,
            prefab,
            doors: cells(&doors),
            floor: cells(&floor),
            outline: Outline::new(&cells(&whole), &ways),
        }
    }

    /// Each way that it may be turned.
    pub fn outlines(&self) -> Vec<Outline> {
        let turned = |transform| self.outline.transformed(transform, self.prefab.size());
        self.prefab.transforms().map(turned).collect()
    }
}

/// Whether a reference may put something on its cells that cannot be walked over.
fn may_block(reference: &Reference, context: &GeneratorContext<'_>) -> bool {
    let is_solid = |rolled: &RolledTile| {
        context
            .library
            .get(&rolled.tile)
            .is_ok_and(|tile| !tile.walkable)
    };
    reference.terrain.iter().any(is_solid)
        || reference.place.iter().any(|entry| {
            matches!(
                entry.what,
                Placement::Prefab(_) | Placement::Exit | Placement::Portal(_)
            )
        })
}
