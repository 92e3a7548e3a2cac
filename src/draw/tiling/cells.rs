//! The cells of a map as tiling rules see them, and the tests that rules put to them.

use std::array;

use crate::content::{Outside, Palette, Ref, Tile, TileTest};
use crate::grid::{BitGrid, Grid, Pos, Rect};
use crate::level::{Legend, TileId};

/// A tile, whether it stands open, and whether it lies beyond the map's edge.
#[derive(Clone, Copy, Debug)]
pub struct Cell(u16);

impl Cell {
    const COUNT: usize = 1 << 10;

    pub fn new(tile: TileId, open: bool, outside: bool) -> Self {
        Self(tile.index() as u16 | u16::from(open) << 8 | u16::from(outside) << 9)
    }
}

/// The cells that pass a test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet([u64; Cell::COUNT / 64]);

impl CellSet {
    const EMPTY: Self = Self([0; _]);

    /// Those that pass `test`, or with `not` those that fail it.
    pub fn passing(
        test: &TileTest,
        not: bool,
        outside: &Outside,
        palette: &Palette,
        legend: &Legend,
    ) -> Self {
        let members: Vec<TileId> = match test {
            TileTest::Tile(tile) => ids(std::slice::from_ref(tile), legend),
            TileTest::Group(name) => palette
                .group(name)
                .map_or(Vec::new(), |group| ids(&group.tiles, legend)),
            _ => Vec::new(),
        };
        let passes = |tile: TileId, open: bool| {
            let is_wall = tile == TileId::WALL || (legend[tile].is_secret() && !open);
            let is_so = match test {
                TileTest::Anything => true,
                TileTest::Tile(_) | TileTest::Group(_) => {
                    members.contains(&tile) || (is_wall && members.contains(&TileId::WALL))
                }
                TileTest::Ground => !is_wall,
                TileTest::Walkable => legend[tile].walkable && !is_wall,
                TileTest::Open => open,
            };
            is_so != not
        };
        let beyond_edge = match outside {
            Outside::Repeat => None,
            Outside::Tile(tile) => Some(legend.id(tile).map_or(not, |tile| passes(tile, false))),
            Outside::Nothing => Some(not),
            Outside::NoMatch => Some(false),
        };
        let mut set = Self::EMPTY;
        for tile in legend.ids() {
            for open in [false, true] {
                let inside = passes(tile, open);
                if inside {
                    set.insert(Cell::new(tile, open, false));
                }
                if beyond_edge.unwrap_or(inside) {
                    set.insert(Cell::new(tile, open, true));
                }
            }
        }
        set
    }

    /// Those that are in any of some sets.
    pub fn union(sets: &[Self]) -> Self {
        Self(array::from_fn(|word| {
            sets.iter().fold(0, |any, set| any | set.0[word])
        }))
    }

    fn insert(&mut self, Cell(code): Cell) {
        self.0[usize::from(code / 64) % self.0.len()] |= 1 << (code % 64);
    }

    #[inline]
    pub fn contains(&self, Cell(code): Cell) -> bool {
        self.0[usize::from(code / 64) % self.0.len()] >> (code % 64) & 1 == 1
    }
}

fn ids(tiles: &[Ref<Tile>], legend: &Legend) -> Vec<TileId> {
    legend
        .ids()
        .filter(|&id| tiles.iter().any(|tile| tile.name() == legend.name(id)))
        .collect()
}

/// The distinct tests in the patterns of a palette. Rules share most of theirs, so each is put to
/// a cell only once.
#[derive(Debug, Default)]
pub struct Tests(Vec<CellSet>);

/// One of the [`Tests`].
#[derive(Clone, Copy, Debug)]
pub struct TestId(usize);

impl Tests {
    pub fn add(&mut self, set: CellSet) -> TestId {
        let known = self.0.iter().position(|known| *known == set);
        TestId(known.unwrap_or_else(|| {
            self.0.push(set);
            self.0.len() - 1
        }))
    }
}

/// A rectangle of a map's cells, which may reach past its edge. There, the nearest cell repeats.
pub struct Window {
    corner: Pos,
    cells: Grid<Cell>,
    /// For each test, the cells that pass it.
    passing: Vec<BitGrid>,
}

impl Window {
    pub fn new(
        area: Rect,
        terrain: &Grid<TileId>,
        is_open: impl Fn(Pos) -> bool,
        tests: &Tests,
    ) -> Self {
        let last = terrain.size().rect().max;
        let cells = Grid::from_fn(area.size(), |offset| {
            let pos = area.min + offset;
            let nearest = Pos::new(pos.x.clamp(0, last.x), pos.y.clamp(0, last.y));
            Cell::new(terrain[nearest], is_open(nearest), nearest != pos)
        });
        let passing = |set: &CellSet| cells.mask(|cell| set.contains(cell));
        Self {
            corner: area.min,
            passing: tests.0.iter().map(passing).collect(),
            cells,
        }
    }

    #[inline]
    pub fn at(&self, pos: Pos) -> Cell {
        self.cells[pos - self.corner]
    }

    /// Keeps those of some cells that pass a test. They are counted from `corner` on the map.
    pub fn keep_passing(&self, TestId(test): TestId, cells: &mut BitGrid, corner: Pos) {
        cells.keep_overlap(&self.passing[test], corner - self.corner);
    }
}
