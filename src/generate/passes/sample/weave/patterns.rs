//! The square windows of a sketch, and which of them can overlap which.

use rustc_hash::FxHashMap;

use crate::error::{Result, fail};
use crate::grid::{Direction, Grid, Pos, Rect, Size, Transform};
use crate::limits::SAMPLE_PATTERNS;

/// One of a sketch's tiles, by its index.
pub type Symbol = u8;

pub struct Sketch {
    /// A window that has a blank cell is not learnt.
    pub cells: Grid<Option<Symbol>>,
    /// For each symbol, whether it can be walked on.
    pub is_open: Vec<bool>,
    /// The ways that it may be turned.
    pub transforms: Vec<Transform>,
}

pub struct Pattern {
    /// In reading order.
    pub symbols: Vec<Symbol>,
    /// How often the sketch has it.
    pub count: f32,
    /// For each of [`Direction::SIDES`], the number of the strip that it shares with the next window.
    pub strips: [usize; 4],
}

pub struct Patterns {
    pub side: i32,
    pub all: Vec<Pattern>,
    pub is_open: Vec<bool>,
    /// For each symbol, its share of the sketch.
    pub shares: Vec<f32>,
    /// For each side and strip, the patterns that can lie that way from a pattern which ends in the strip.
    pub next_to: [Vec<Vec<usize>>; 4],
    numbers: FxHashMap<Vec<Symbol>, usize>,
}

impl Patterns {
    pub fn learn(sketch: &Sketch, side: i32) -> Result<Self> {
        let mut patterns = Self {
            side,
            all: Vec::new(),
            is_open: sketch.is_open.clone(),
            shares: shares(sketch),
            next_to: Default::default(),
            numbers: FxHashMap::default(),
        };
        let window = patterns.window();
        for corner in sketch.cells.size().cells() {
            for transform in &sketch.transforms {
                let symbol_at = |cell| {
                    sketch
                        .cells
                        .get(corner + transform.apply(cell, window))
                        .flatten()
                };
                if let Some(symbols) = window.cells().map(symbol_at).collect() {
                    patterns.count(symbols)?;
                }
            }
        }
        if patterns.all.is_empty() {
            fail!("it has no {window} square of painted cells to learn from");
        }
        patterns.number_strips();
        Ok(patterns)
    }

    pub fn window(&self) -> Size {
        Size::new(self.side, self.side)
    }

    /// The top left cells of the windows of a map.
    pub fn windows_of(&self, map: Size) -> Rect {
        Size::new(map.width - self.side + 1, map.height - self.side + 1).rect()
    }

    /// The index of the pattern that has these symbols.
    pub fn find(&self, symbols: &[Symbol]) -> Option<usize> {
        self.numbers.get(symbols).copied()
    }

    /// The pattern in each window of a map that has all its symbols, by the windows' top left cells.
    pub fn found_in(
        &self,
        map: &Grid<Option<Symbol>>,
        windows: Rect,
    ) -> impl Iterator<Item = Option<usize>> {
        let mut symbols = Vec::new();
        windows.cells().filter_map(move |corner| {
            symbols.clear();
            for row in map.rows_of(Rect::at(corner, self.window())) {
                for &symbol in row {
                    symbols.push(symbol?);
                }
            }
            Some(self.find(&symbols))
        })
    }

    /// The share of the sketch that can be walked on.
    pub fn openness(&self) -> f32 {
        let symbols = self.shares.iter().zip(&self.is_open);
        symbols
            .filter(|&(_, &is_open)| is_open)
            .map(|(share, _)| share)
            .sum()
    }

    /// The same, of the middles of its windows. That leaves out any wall that only frames the sketch.
    pub fn inner_openness(&self) -> f32 {
        let middle = (self.side / 2 * (self.side + 1)) as usize;
        let open = self
            .all
            .iter()
            .filter(|pattern| self.is_open[usize::from(pattern.symbols[middle])]);
        open.map(|pattern| pattern.count).sum::<f32>() / self.total_count()
    }

    /// How many windows were learnt.
    pub fn total_count(&self) -> f32 {
        self.all.iter().map(|pattern| pattern.count).sum()
    }

    fn count(&mut self, symbols: Vec<Symbol>) -> Result<()> {
        if let Some(number) = self.find(&symbols) {
            self.all[number].count += 1.0;
            return Ok(());
        }
        if self.all.len() == SAMPLE_PATTERNS {
            fail!(
                "it has more than the limit of {SAMPLE_PATTERNS} different {} patterns, turned ones counted; use fewer tiles, a smaller sketch or a smaller size",
                self.window()
            );
        }
        self.numbers.insert(symbols.clone(), self.all.len());
        self.all.push(Pattern {
            symbols,
            count: 1.0,
            strips: [0; 4],
        });
        Ok(())
    }

    fn number_strips(&mut self) {
        let window = self.window().rect();
        let mut numbers: FxHashMap<Vec<Symbol>, usize> = FxHashMap::default();
        for pattern in &mut self.all {
            pattern.strips = Direction::SIDES.map(|direction| {
                let shared = window.moved(direction.offset()).clipped(window);
                let symbol_at = |cell: Pos| pattern.symbols[(cell.y * self.side + cell.x) as usize];
                let next = numbers.len();
                *numbers
                    .entry(shared.cells().map(symbol_at).collect())
                    .or_insert(next)
            });
        }
        for (side, lists) in self.next_to.iter_mut().enumerate() {
            lists.resize(numbers.len(), Vec::new());
            for (number, pattern) in self.all.iter().enumerate() {
                lists[pattern.strips[(side + 2) % 4]].push(number);
            }
        }
    }
}

fn shares(sketch: &Sketch) -> Vec<f32> {
    let mut counts = vec![0_u32; sketch.is_open.len()];
    for symbol in sketch.cells.iter().filter_map(|(_, symbol)| symbol) {
        counts[usize::from(symbol)] += 1;
    }
    let total: u32 = counts.iter().sum();
    counts
        .iter()
        .map(|&count| count as f32 / total as f32)
        .collect()
}
