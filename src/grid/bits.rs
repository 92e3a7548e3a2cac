//! A set of cells, 64 to a word, with whole-grid operations that work a word at a time.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Range, Sub};

use serde::{Deserialize, Serialize};

use super::{Direction, Pos, Size};

/// A set of cells. Everything outside the grid counts as not in the set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Runs", into = "Runs")]
pub struct BitGrid {
    size: Size,
    /// The number of words in a row.
    stride: usize,
    /// Bits past the end of a row are always zero.
    words: Vec<u64>,
}

impl BitGrid {
    pub fn new(size: Size) -> Self {
        let stride = (size.width as usize).div_ceil(64);
        Self {
            size,
            stride,
            words: vec![0; stride * size.height as usize],
        }
    }

    /// Fills each row, left to right, from a source of words.
    pub fn from_words(size: Size, word: impl FnMut() -> u64) -> Self {
        let mut grid = Self::new(size);
        grid.words.fill_with(word);
        grid.trimmed()
    }

    pub fn from_fn(size: Size, mut test: impl FnMut(Pos) -> bool) -> Self {
        let mut grid = Self::new(size);
        for y in 0..size.height {
            for x in 0..size.width {
                let pos = Pos::new(x, y);
                if test(pos) {
                    grid.set(pos, true);
                }
            }
        }
        grid
    }

    pub fn of(size: Size, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut grid = Self::new(size);
        for pos in cells {
            grid.set(pos, true);
        }
        grid
    }

    /// Every cell but the outermost ring.
    pub fn inner(size: Size) -> Self {
        let mut grid = !&Self::new(size);
        for pos in size.rect().rim() {
            grid.set(pos, false);
        }
        grid
    }

    /// Clears the bits past the end of each row.
    fn trimmed(mut self) -> Self {
        let used = self.size.width % 64;
        if used > 0 {
            for row in self.words.chunks_mut(self.stride) {
                row[self.stride - 1] &= (1 << used) - 1;
            }
        }
        self
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Which word holds a cell of the grid.
    #[inline]
    fn word_index(&self, pos: Pos) -> usize {
        pos.y as usize * self.stride + pos.x as usize / 64
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> bool {
        self.size.contains(pos) && (self.words[self.word_index(pos)] >> (pos.x & 63)) & 1 == 1
    }

    /// Does nothing outside the grid.
    #[inline]
    pub fn set(&mut self, pos: Pos, on: bool) {
        if self.size.contains(pos) {
            let index = self.word_index(pos);
            let bit = pos.x & 63;
            let word = &mut self.words[index];
            *word = (*word & !(1 << bit)) | (u64::from(on) << bit);
        }
    }

    /// Adds a cell and says whether it is new.
    pub fn insert(&mut self, pos: Pos) -> bool {
        let new = self.size.contains(pos) && !self.get(pos);
        self.set(pos, true);
        new
    }

    pub fn count(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The cells of the set in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        let mut words = self.words.iter();
        // What is left of the word in hand, and its first cell.
        let (mut word, mut first) = (0_u64, Pos::new(-64, 0));
        std::iter::from_fn(move || {
            while word == 0 {
                word = *words.next()?;
                first.x += 64;
                if first.x >= self.size.width {
                    first = Pos::new(0, first.y + 1);
                }
            }
            Some(first + Pos::new(take_lowest(&mut word), 0))
        })
    }

    /// Like collecting [`Self::iter`], and faster.
    pub fn to_vec(&self) -> Vec<Pos> {
        let mut cells = Vec::with_capacity(self.count());
        for y in 0..self.size.height {
            for (first, mut word) in (0..).step_by(64).zip(self.row(y).iter().copied()) {
                let set = 0..word.count_ones();
                cells.extend(set.map(|_| Pos::new(first + take_lowest(&mut word), y)));
            }
        }
        cells
    }

    /// In reading order, a value for each cell of the grid and of a frame one cell wide around it, which spares a search
    /// from minding the edges. Those of the set are `inside`.
    pub fn framed(&self, inside: u32, outside: u32) -> Vec<u32> {
        let fours: [[u32; 4]; 16] = array::from_fn(|bits| {
            array::from_fn(|bit| {
                if bits >> bit & 1 == 1 {
                    inside
                } else {
                    outside
                }
            })
        });
        let (width, height) = (self.size.width as usize + 2, self.size.height as usize + 2);
        let mut cells = Vec::with_capacity(width * height + 64);
        for y in 0..self.size.height {
            // Whole words run past the end of a row, and are cut off here.
            cells.resize((y as usize + 1) * width + 1, outside);
            for &word in self.row(y) {
                let block: [_; 16] =
                    array::from_fn(|four| fours[(word >> (4 * four) & 15) as usize]);
                cells.extend_from_slice(block.as_flattened());
            }
        }
        cells.resize(width * height, outside);
        cells
    }

    /// The unbroken stretches of a row, as ranges of columns.
    #[inline]
    pub fn runs(&self, y: i32) -> impl Iterator<Item = Range<i32>> {
        // A cell that differs from its western neighbour begins a run or follows one, by turns.
        let mut words = self.row(y).iter();
        let (mut changes, mut first, mut west) = (0_u64, -64, 0);
        let mut next_change = move || {
            while changes == 0 {
                let word = words.next()?;
                changes = word ^ (word << 1 | west);
                (first, west) = (first + 64, word >> 63);
            }
            Some(first + take_lowest(&mut changes))
        };
        std::iter::from_fn(move || Some(next_change()?..next_change().unwrap_or(self.size.width)))
    }

    /// The words of a row. One outside the grid has none.
    #[inline]
    fn row(&self, y: i32) -> &[u64] {
        if (0..self.size.height).contains(&y) {
            &self.words[y as usize * self.stride..][..self.stride]
        } else {
            &[]
        }
    }

    /// Adds a stretch of a row, which has to be inside the grid.
    pub fn fill_run(&mut self, y: i32, run: Range<i32>) {
        for column in run.start / 64..=(run.end - 1) / 64 {
            let low = (run.start - column * 64).max(0);
            let high = (run.end - column * 64).min(64);
            let bits = (u64::MAX >> (64 - high + low)) << low;
            self.words[y as usize * self.stride + column as usize] |= bits;
        }
    }

    /// Keeps only the cells that another grid has too, when this one is laid on it at `corner`.
    /// It has to lie wholly inside.
    pub fn keep_overlap(&mut self, other: &Self, corner: Pos) {
        let (skipped, shift) = (corner.x as usize / 64, corner.x % 64);
        let rows = other.words[corner.y as usize * other.stride..].chunks_exact(other.stride);
        for (ours, theirs) in self.words.chunks_exact_mut(self.stride).zip(rows) {
            for (word, column) in ours.iter_mut().zip(skipped..) {
                let next = theirs.get(column + 1).copied().unwrap_or(0);
                *word &= ((u128::from(next) << 64 | u128::from(theirs[column])) >> shift) as u64;
            }
        }
    }

    /// Makes each word from the three-by-three neighbourhood of its cells, given row by row as their
    /// western neighbours, themselves and their eastern neighbours.
    fn convolve(&self, rule: impl Fn([[u64; 3]; 3]) -> u64) -> Self {
        // A frame of empty words spares the loop from minding the edges.
        let width = self.stride + 2;
        let mut framed = vec![0; width * (self.size.height as usize + 2)];
        for (y, row) in (-1..).zip(framed.chunks_exact_mut(width)) {
            let words = self.row(y);
            row[1..=words.len()].copy_from_slice(words);
        }
        let shifted = |words: &[u64]| {
            let here = words[1];
            [here << 1 | words[0] >> 63, here, here >> 1 | words[2] << 63]
        };
        let mut words = Vec::with_capacity(self.words.len());
        for y in 0..self.size.height as usize {
            let row = |y: usize| framed[y * width..][..width].windows(3);
            let blocks = row(y).zip(row(y + 1)).zip(row(y + 2));
            words.extend(blocks.map(|((above, here), below)| {
                rule([shifted(above), shifted(here), shifted(below)])
            }));
        }
        Self { words, ..*self }.trimmed()
    }

    /// The cells whose neighbour in a direction is in the set.
    pub fn beside(&self, direction: Direction) -> Self {
        let offset = direction.offset();
        self.convolve(|rows| rows[(offset.y + 1) as usize][(offset.x + 1) as usize])
    }

    /// The set and every cell that shares a side with it.
    pub fn grown(&self) -> Self {
        self.convolve(|[above, [west, here, east], below]| above[1] | west | here | east | below[1])
    }

    /// The set and every cell that touches it, corners included.
    pub fn grown_around(&self) -> Self {
        self.convolve(|rows| rows.as_flattened().iter().fold(0, |any, word| any | word))
    }

    /// The cells with at least `least` members in their three-by-three block.
    pub fn crowded(&self, least: i32) -> Self {
        // Sixty-four counts at once, each binary digit in a word of its own.
        let full_adder = |[a, b, c]: [u64; 3]| (a ^ b ^ c, (a & b) | (c & (a ^ b)));
        let least_digits = [0, 1, 2, 3].map(|digit| (least >> digit) & 1 == 1);
        self.convolve(|[above, here, below]| {
            let (above, here, below) = (full_adder(above), full_adder(here), full_adder(below));
            let (ones, carry) = full_adder([above.0, here.0, below.0]);
            let (twos, fours) = full_adder([above.1, here.1, below.1]);
            let count_digits = [
                ones,
                twos ^ carry,
                fours ^ (twos & carry),
                fours & twos & carry,
            ];
            // Compares from the lowest digit up, so that each digit overrules those below it.
            let mut enough = u64::MAX;
            for (digit, is_needed) in count_digits.into_iter().zip(least_digits) {
                if is_needed {
                    enough &= digit;
                } else {
                    enough |= digit;
                }
            }
            enough
        })
    }

    /// Joins two grids of one size, word by word.
    fn combine(&self, other: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        debug_assert_eq!(self.size, other.size);
        let words = self
            .words
            .iter()
            .zip(&other.words)
            .map(|(&a, &b)| join(a, b))
            .collect();
        Self { words, ..*self }
    }
}

/// The stored form: each run is its row, its first column, and the column after its last.
#[derive(Serialize, Deserialize)]
struct Runs {
    size: Pos,
    runs: Vec<[i16; 3]>,
}

impl From<BitGrid> for Runs {
    fn from(grid: BitGrid) -> Self {
        let row = |y| {
            grid.runs(y)
                .map(move |run| [y, run.start, run.end].map(|n| n as i16))
        };
        Self {
            size: Pos::new(grid.size.width, grid.size.height),
            runs: (0..grid.size.height).flat_map(row).collect(),
        }
    }
}

impl TryFrom<Runs> for BitGrid {
    type Error = String;

    fn try_from(Runs { size, runs }: Runs) -> Result<Self, String> {
        let (width, height) = (size.x, size.y);
        if width < 0 || height < 0 {
            return Err(format!("no map is {width} by {height} cells"));
        }
        let mut grid = Self::new(Size::new(width, height));
        for run in runs {
            let [y, start, end] = run.map(i32::from);
            if !(0..height).contains(&y) || start < 0 || end <= start || end > width {
                return Err(format!("the run of cells {run:?} is off the map"));
            }
            grid.fill_run(y, start..end);
        }
        Ok(grid)
    }
}

/// Clears the lowest one of a word that has any, and gives its place.
#[inline]
fn take_lowest(word: &mut u64) -> i32 {
    let place = word.trailing_zeros() as i32;
    *word &= *word - 1;
    place
}

impl BitAnd for &BitGrid {
    type Output = BitGrid;
    fn bitand(self, other: Self) -> BitGrid {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for &BitGrid {
    type Output = BitGrid;
    fn bitor(self, other: Self) -> BitGrid {
        self.combine(other, |a, b| a | b)
    }
}

impl BitOrAssign<&Self> for BitGrid {
    fn bitor_assign(&mut self, other: &Self) {
        debug_assert_eq!(self.size, other.size);
        for (ours, theirs) in self.words.iter_mut().zip(&other.words) {
            *ours |= theirs;
        }
    }
}

impl Sub for &BitGrid {
    type Output = BitGrid;
    fn sub(self, other: Self) -> BitGrid {
        self.combine(other, |a, b| a & !b)
    }
}

impl Not for &BitGrid {
    type Output = BitGrid;
    fn not(self) -> BitGrid {
        self.combine(self, |word, _| !word).trimmed()
    }
}
