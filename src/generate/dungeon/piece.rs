//! A Room prefab as a piece of a dungeon: its walls, its floor, and where its doors can be.

use super::layout::outline::Outline;
use crate::content::{Layer, Opening, Prefab};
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
        let solid = &level.where_tile(|tile| tile.opaque && !tile.lets_hostiles_pass())
            - &prefab.script.mask(|letter| unsure.contains(&letter));
        let inside = &(&painted - &doors) - &(&padded(&solid) & &outside.grown_around());
        let whole = &painted | &inside.grown_around();
        let walls = &whole - &inside;

        let standing = &padded(&level.party_floor()) - &doors;
        let areas = Areas::of(&(&standing - &padded(&barred_cells(prefab))));
        let largest = areas.largest();
        let floor = areas.mask(|area| Some(area) == largest);
        let scripted = padded(&prefab.script.mask(|letter| letter != Layer::BLANK));
        let (openings, doorsteps) = if doors.is_empty() {
            (&walls - &scripted, &floor - &scripted)
        } else {
            (doors.clone(), standing)
        };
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
        let ways: Vec<_> = ways
            .filter(leads_out)
            .map(|(cell, side)| (cell - MARGIN, side))
            .collect();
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
