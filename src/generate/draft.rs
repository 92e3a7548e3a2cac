//! A region's terrain while its passes work on it.

use std::sync::Arc;

use super::variation::Variant;
use crate::content::passes::Blend;
use crate::grid::{BitGrid, Grid, Pos, Size};
use crate::level::{Legend, TileId};

/// A prefab that has been stamped or kept, already turned.
pub struct Stamped {
    pub name: String,
    pub variant: Variant,
    pub origin: Pos,
}

/// Which cells are open is the truth, and most passes touch nothing else. Dressing says which
/// tile a cell shows for as long as that tile agrees with it.
pub struct Draft {
    pub open: BitGrid,
    /// The cells that passes may change: all but the border and stamped rooms.
    pub editable: BitGrid,
    /// The stamped cells that must keep their tile, and not be left cut off: all but the bare
    /// floor on a room's outer edge, which is the ground that it stands on.
    pub protected: BitGrid,
    /// The cells that the designer keeps, which are protected too. Nothing at all is done to them.
    pub kept: BitGrid,
    pub stamped: Vec<Stamped>,
    pub legend: Arc<Legend>,
    /// The tile put on each cell. It counts only on the cells in `dressed`.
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
            editable: BitGrid::inner(size),
            protected: BitGrid::new(size),
            kept: BitGrid::new(size),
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
        let open = &(open & &self.editable) | &(&self.open - &self.editable);
        let changed = &(&open - &self.open) | &(&self.open - &open);
        self.dressed = &self.dressed - &changed;
        self.open = open;
    }

    /// Combines the floor that a pass laid out with what is already there.
    pub fn blend(&mut self, floor: &BitGrid, blend: Blend) {
        match blend {
            Blend::Carve => self.reshape(&(&self.open | floor)),
            Blend::Build => self.reshape(&(&self.open & floor)),
            Blend::Replace => {
                self.dressed = &self.dressed - &self.editable;
                self.reshape(floor);
            }
        }
    }

    /// Puts a tile on an editable cell. On the border, only a tile that keeps it closed is taken.
    pub fn dress(&mut self, pos: Pos, tile: TileId) {
        let walkable = self.legend[tile].walkable;
        let on_border = self.size().contains(pos) && !self.size().is_inner(pos);
        if self.editable.get(pos) || (on_border && !walkable && !self.kept.get(pos)) {
            self.dressing[pos] = tile;
            self.dressed.set(pos, true);
            self.open.set(pos, walkable);
        }
    }

    /// Like [`Self::dress`], but wall and floor are left plain, for later passes to dress.
    pub fn paint(&mut self, pos: Pos, tile: TileId) {
        self.dress(pos, tile);
        if [TileId::WALL, TileId::FLOOR].contains(&tile) && !self.protected.get(pos) {
            self.dressed.set(pos, false);
        }
    }

    /// Puts a tile on a cell, even one of a stamped room. It opens nothing that was closed.
    pub fn replace(&mut self, pos: Pos, tile: TileId) {
        self.dressing[pos] = tile;
        self.dressed.set(pos, true);
        self.open
            .set(pos, self.open.get(pos) && self.legend[tile].walkable);
    }

    /// Says what a way dug through a tile becomes. A crossing that is not walkable is ignored.
    pub fn set_crossing(&mut self, over: TileId, crossing: TileId) {
        if self.legend[crossing].walkable {
            self.crossings[over.index()] = crossing;
        }
    }

    /// What a tile becomes where a way leads through it.
    pub fn crossing(&self, over: TileId) -> TileId {
        self.crossings[over.index()]
    }

    /// Closes every open cell but these. A protected one keeps the tile that it was painted with.
    pub fn keep_only(&mut self, kept: BitGrid) {
        self.dressed = &self.dressed - &(&(&self.open - &kept) - &self.protected);
        self.open = kept;
    }

    /// The cells that are plain wall or plain floor, and may be changed.
    pub fn plain(&self) -> BitGrid {
        &self.editable - &self.dressed
    }

    pub fn tile(&self, pos: Pos) -> TileId {
        let is_open = self.open.get(pos);
        if !self.dressed.get(pos) {
            return if is_open { TileId::FLOOR } else { TileId::WALL };
        }
        let tile = self.dressing[pos];
        if is_open && !self.legend[tile].walkable {
            self.crossing(tile)
        } else {
            tile
        }
    }

    /// Whether a cell is part of a lake or a river, or of a way across one.
    pub fn is_pool(&self, pos: Pos) -> bool {
        self.dressed.get(pos) && self.crossings[self.dressing[pos].index()] != TileId::FLOOR
    }

    /// Makes one cell the same as another.
    pub fn copy_cell(&mut self, from: Pos, to: Pos) {
        if self.editable.get(to) {
            // Floor in a stamped closet or under a machine is closed, and must not be copied as floor.
            let is_closed_floor = !self.open.get(from) && self.legend[self.tile(from)].walkable;
            self.open.set(to, self.open.get(from));
            self.dressed
                .set(to, self.dressed.get(from) && !is_closed_floor);
            self.dressing[to] = self.dressing[from];
        }
    }

    pub fn terrain(&self) -> Grid<TileId> {
        let mut terrain = Grid::new(self.size(), TileId::WALL);
        for y in 0..self.size().height {
            for run in self.open.runs(y) {
                terrain.fill_run(y, run, TileId::FLOOR);
            }
        }
        for pos in self.dressed.iter() {
            terrain[pos] = self.tile(pos);
        }
        terrain
    }
}
