//! A value for every cell of a rectangle.

use std::ops::{Index, IndexMut, Range};

use super::{BitGrid, Pos, Rect, Size};

/// Cells in reading order. Indexing outside panics; `get` and `set` do not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(size: Size, fill: T) -> Self {
        Self {
            size,
            cells: vec![fill; size.area()],
        }
    }

    pub fn from_fn(size: Size, mut cell: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        for y in 0..size.height {
            cells.extend((0..size.width).map(|x| cell(Pos::new(x, y))));
        }
        Self { size, cells }
    }

    /// From its cells in row order.
    pub fn from_cells(size: Size, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), size.area());
        Self { size, cells }
    }

    /// Fills a stretch of a row, which has to be inside the grid.
    pub fn fill_run(&mut self, y: i32, run: Range<i32>, value: T) {
        let start = self.offset(Pos::new(run.start, y));
        self.cells[start..][..run.len()].fill(value);
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, pos: Pos) -> Option<T> {
        self.size.contains(pos).then(|| self[pos])
    }

    /// Does nothing outside the grid.
    #[cfg(feature = "authoring")]
    pub fn set(&mut self, pos: Pos, value: T) {
        if self.size.contains(pos) {
            self[pos] = value;
        }
    }

    /// Copies in a smaller grid, which has to fit, with its top left corner at a cell.
    pub fn paste(&mut self, patch: &Self, corner: Pos) {
        for (y, row) in (0..).zip(patch.rows()) {
            let start = self.offset(corner + Pos::new(0, y));
            self.cells[start..start + row.len()].copy_from_slice(row);
        }
    }

    /// The cells in which it differs from a grid of the same size.
    #[cfg(feature = "gui")]
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Pos>
    where
        T: PartialEq,
    {
        let rows = (0..).zip(self.rows().zip(other.rows()));
        rows.filter(|(_, (ours, theirs))| ours != theirs)
            .flat_map(|(y, (ours, theirs))| {
                let columns = (0..ours.len()).filter(|&x| ours[x] != theirs[x]);
                columns.map(move |x| Pos::new(x as i32, y))
            })
    }

    /// The rows of an area, which has to lie within it.
    pub fn rows_of(&self, area: Rect) -> impl Iterator<Item = &[T]> {
        let offset = move |x, y| self.offset(Pos::new(x, y));
        (area.min.y..=area.max.y)
            .map(move |y| &self.cells[offset(area.min.x, y)..=offset(area.max.x, y)])
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.size.width.max(1) as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pos, T)> {
        self.size.cells().zip(self.cells.iter().copied())
    }

    /// The cells whose value passes a test.
    pub fn mask(&self, test: impl Fn(T) -> bool) -> BitGrid {
        let chunks = self.rows().flat_map(|row| row.chunks(64));
        let mut words = chunks.map(|cells| pack(cells, &test));
        BitGrid::from_words(self.size, || words.next().unwrap_or(0))
    }

    fn offset(&self, pos: Pos) -> usize {
        debug_assert!(self.size.contains(pos), "{pos} is outside {}", self.size);
        pos.y as usize * self.size.width as usize + pos.x as usize
    }
}

/// A bit for each of up to 64 cells, the first lowest, which is set if it passes a test.
#[inline(always)]
fn pack<T: Copy>(cells: &[T], test: impl Fn(T) -> bool) -> u64 {
    let bits = |word: u64, cells: &[T]| {
        let cells = cells.iter();
        cells.rfold(word, |word, &cell| word * 2 + u64::from(test(cell)))
    };
    // Loops of a small fixed length are unrolled.
    let (blocks, rest) = cells.as_chunks::<16>();
    blocks
        .iter()
        .rfold(bits(0, rest), |word, block| bits(word, block))
}

impl<T: Copy> Index<Pos> for Grid<T> {
    type Output = T;
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.offset(pos)]
    }
}

impl<T: Copy> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.offset(pos);
        &mut self.cells[offset]
    }
}
