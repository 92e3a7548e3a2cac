//! The ways to ask what a party can get to on a [`Ground`].

use super::{Changes, Ground, Reach};
use crate::grid::{Areas, Pos};

impl Ground<'_> {
    /// All that a party which is set down on a cell can get to, without explosives.
    pub fn reach_from(&self, start: Pos) -> Reach<'_> {
        self.resume(&Changes::new(), start).with_machines_blown()
    }

    /// Like [`Self::reach_from`], for a party that can walk in by any of some cells.
    #[cfg(feature = "authoring")]
    pub fn reach_through(&self, entrances: &[Pos]) -> Reach<'_> {
        let mut reach = Reach::new(self, &Changes::new());
        reach.walk_in(entrances);
        reach.with_machines_blown()
    }

    /// What a party can get to with no blast, on a map that earlier visits have changed.
    pub fn resume(&self, changes: &Changes, start: Pos) -> Reach<'_> {
        let mut reach = Reach::new(self, changes);
        reach.set_down(start);
        reach
    }

    /// Whether mere walking leads from each of some cells to every other, over no way out. Most
    /// maps are like that, and this is far quicker than a [`Reach`].
    pub fn joins_on_foot(&self, cells: &[Pos]) -> bool {
        let areas = Areas::of(&(&(&self.floor - &self.ways_out) - &self.shunned));
        let Some(main) = cells
            .iter()
            .find_map(|&cell| areas.at(cell))
            .or(areas.largest())
        else {
            return cells.is_empty();
        };
        let is_joined = |cell: Pos| {
            let is_main = |pos: Pos| areas.at(pos) == Some(main);
            is_main(cell) || cell.sides().into_iter().any(is_main)
        };
        cells
            .iter()
            .all(|&cell| self.floor.get(cell) && !self.held.get(cell) && is_joined(cell))
    }

    /// Those of some cells that a party which starts on another cannot get to without explosives.
    pub fn cut_off(&self, start: Pos, cells: &[Pos]) -> Vec<Pos> {
        if self.joins_on_foot(&[&[start], cells].concat()) {
            return Vec::new();
        }
        let reach = self.reach_from(start);
        cells
            .iter()
            .copied()
            .filter(|&cell| !reach.gets_to(cell))
            .collect()
    }
}
