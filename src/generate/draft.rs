//! A region's terrain while its passes work on it.

use std::sync::Arc;

use crate::content::Prefab;
use crate::content::passes::Blend;
use crate::grid::{BitGrid, Grid, Pos, Size};
use crate::level::{Legend, TileId};

/// A Room prefab that has been stamped, already turned.
pub struct Stamped {
    pub prefab: Prefab,
    pub origin: Pos,
}

/// Which cells are open is the truth, and most passes touch nothing else. Dressing says which
/// tile a cell shows for as long as that tile agrees with it.
pub struct Draft {
    pub open: BitGrid,
    /// The cells that passes may change: all but the border and stamped rooms.
    pub loose: BitGrid,
    pub stamped: Vec<Stamped>,
    pub legend: Arc<Legend>,
    dressing: Grid<TileId>,
    dressed: BitGrid,
    /// What each tile becomes where a way is dug through it.
    crossings: [TileId; 256],
}

impl Draft {
    /// Solid wall.
    pub fn new(size: Size, legend: Arc<Legend>) -> Self {
        Self {
            open: BitGrid::new(size),
            loose: BitGrid::inner(size),
            stamped: Vec::new(),
            legend,
            dressing: Grid::new(size, TileId::WALL),
            dressed: BitGrid::new(size),
            crossings: [TileId::FLOOR; 256],
        }
    }

    pub fn size(&self) -> Size {
        self.open.size()
    }

    /// Makes these the open cells, where it may. A cell that changes loses its dressing.
    pub fn reshape(&mut self, open: &BitGrid) {
        let open = &(open & &self.loose) | &(&self.open - &self.loose);
        let changed = &(&open - &self.open) | &(&self.open - &open);
        self.dressed = &self.dressed - &changed;
        self.open = open;
    }

    pub fn blend(&mut self, floor: &BitGrid, blend: Blend) {
        match blend {
            Blend::Carve => self.reshape(&(&self.open | floor)),
            Blend::Build => self.reshape(&(&self.open & floor)),
            Blend::Replace => {
                self.dressed = &self.dressed - &self.loose;
                self.reshape(floor);
            }
        }
    }

    /// Puts a tile on a loose cell. On the border, only a tile that keeps it closed is taken.
    pub fn dress(&mut self, pos: Pos, tile: TileId) {
        let walkable = self.legend[tile].walkable;
        let on_border = self.size().contains(pos) && !self.size().is_inner(pos);
        if self.loose.get(pos) || (on_border && !walkable) {
            self.dressing[pos] = tile;
            self.dressed.set(pos, true);
            self.open.set(pos, walkable);
        }
    }

    pub fn set_crossing(&mut self, over: TileId, crossing: TileId) {
        if self.legend[crossing].walkable {
            self.crossings[over.index()] = crossing;
        }
    }

    /// Fills in every open cell but these, stamped or not.
    pub fn keep_only(&mut self, kept: BitGrid) {
        self.dressed = &self.dressed - &(&self.open - &kept);
        self.open = kept;
    }

    /// The cells that are plain wall or plain floor, and may be changed.
    pub fn plain(&self) -> BitGrid {
        &self.loose - &self.dressed
    }

    pub fn tile(&self, pos: Pos) -> TileId {
        match (self.dressed.get(pos), self.open.get(pos)) {
            (false, false) => TileId::WALL,
            (false, true) => TileId::FLOOR,
            (true, true) if !self.legend[self.dressing[pos]].walkable => {
                self.crossings[self.dressing[pos].index()]
            }
            (true, _) => self.dressing[pos],
        }
    }

    /// Whether a cell is part of a lake or a river, or of a way across one.
    pub fn is_pool(&self, pos: Pos) -> bool {
        self.dressed.get(pos) && self.crossings[self.dressing[pos].index()] != TileId::FLOOR
    }

    /// Makes one cell the same as another.
    pub fn copy_cell(&mut self, from: Pos, to: Pos) {
        if self.loose.get(to) {
            // The floor under a stamped machine is closed, and must not be copied as floor.
            let under_machine = !self.open.get(from) && self.legend[self.tile(from)].walkable;
            self.open.set(to, self.open.get(from));
            self.dressed
                .set(to, self.dressed.get(from) && !under_machine);
            self.dressing[to] = self.dressing[from];
        }
    }

    pub fn terrain(&self) -> Grid<TileId> {
        let mut terrain = Grid::new(self.size(), TileId::WALL);
        (0..self.size().height).for_each(|y| {
            self.open
                .runs(y)
                .for_each(|run| terrain.fill_run(y, run, TileId::FLOOR))
        });
        self.dressed
            .iter()
            .for_each(|pos| terrain[pos] = self.tile(pos));
        terrain
    }
}
