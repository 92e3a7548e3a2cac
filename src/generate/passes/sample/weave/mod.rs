//! Overlapping wave function collapse, a patch at a time. It knows only symbols, and which are open.
//!
//! A wave exists only for the patch in hand, so memory and time grow with the map's area, and a
//! contradiction costs one patch. The constants here are part of every stored map that uses it.

mod join;
mod patch;
mod patterns;
mod sets;
mod steering;
mod wave;

use self::patch::Patch;
pub use self::patterns::{Patterns, Sketch, Symbol};
pub use self::sets::Want;
use self::sets::{Sets, is_empty, members};
use self::steering::{PatternWeights, SymbolCounts};
use crate::error::{Result, fail};
use crate::grid::{BitGrid, Grid, Pos, Rect, Size};
use crate::progress::Progress;
use crate::random::Rng;

/// The side of the patches that the map is grown in.
const PATCH: i32 = 16;
/// How far from a fixed cell the patterns that only fit near an edge may be used.
const EDGE: i32 = 3;

/// A patch whose share of open cells is this far out is made again.
const RUT: f32 = 0.25;

/// What may be done with a cell of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Free,
    /// It gets a symbol that is closed, and perhaps a certain one.
    Border(Want),
    /// It is so already. A tile that the sketch lacks counts as any that is as open.
    Kept(Want),
}

impl Cell {
    fn want(self) -> Option<Want> {
        match self {
            Self::Free => None,
            Self::Border(want) | Self::Kept(want) => Some(want),
        }
    }
}

/// A map in the making.
struct Weaver<'a> {
    patterns: &'a Patterns,
    sets: &'a Sets,
    plot: &'a Grid<Cell>,
    rng: &'a mut Rng,
    /// The top left cells of the map's windows.
    windows: Rect,
    /// The windows that lie within [`EDGE`] of a fixed cell.
    near_fixed: BitGrid,
    symbols: Grid<Option<Symbol>>,
    counts: SymbolCounts,
    weights: PatternWeights,
    /// The share of the map that is to be open.
    openness: f32,
    /// Every cell has been given a symbol.
    is_whole: bool,
}

/// All that is learnt from a sketch.
pub struct Style {
    pub patterns: Patterns,
    sets: Sets,
}

impl Style {
    /// The sketch lists a symbol that is closed, though it need not use it.
    pub fn learn(sketch: &Sketch, side: i32) -> Result<Self> {
        let patterns = Patterns::learn(sketch, side)?;
        let style = Self {
            sets: Sets::new(&patterns),
            patterns,
        };
        let window = style.patterns.window();
        if is_empty(&style.sets.endless) {
            fail!(
                "its {window} patterns cannot be laid side by side for long; repeat its shapes, leave plain ground between them, or use a smaller size"
            );
        }
        if !style
            .endless_symbols()
            .any(|symbol| style.patterns.is_open[symbol])
        {
            fail!(
                "none of its {window} patterns with floor in them can be repeated; paint more floor, in shapes that come again"
            );
        }
        Ok(style)
    }

    /// The symbols that can be used anywhere, most of them many times.
    fn endless_symbols(&self) -> impl Iterator<Item = usize> {
        let patterns = members(&self.sets.endless).map(|index| &self.patterns.all[index]);
        patterns
            .flat_map(|pattern| &pattern.symbols)
            .map(|&symbol| usize::from(symbol))
    }

    /// The sketch's shares of those symbols, scaled so that the open ones come to a share.
    fn shares(&self, openness: f32) -> Vec<f32> {
        let Patterns {
            shares, is_open, ..
        } = &self.patterns;
        let mut usable = vec![0.0; shares.len()];
        for symbol in self.endless_symbols() {
            usable[symbol] = shares[symbol];
        }
        let scaled = |(&share, &open): (&f32, &bool)| {
            let alike = usable
                .iter()
                .zip(is_open)
                .filter(|&(_, &other)| other == open);
            let total: f32 = alike.map(|(share, _)| share).sum();
            share / total.max(f32::EPSILON) * if open { openness } else { 1.0 - openness }
        };
        usable.iter().zip(is_open).map(scaled).collect()
    }

    /// Makes a map on a plot that is no smaller than a window, and aims for a share of it to be
    /// open. Kept cells get no symbol.
    pub fn weave(
        &self,
        plot: &Grid<Cell>,
        openness: f32,
        rng: &mut Rng,
        progress: &Progress,
    ) -> Result<Grid<Option<Symbol>>> {
        let (size, side) = (plot.size(), self.patterns.side);
        let fixed = plot.mask(|cell| cell != Cell::Free);
        let mut weaver = Weaver {
            patterns: &self.patterns,
            sets: &self.sets,
            plot,
            rng,
            windows: self.patterns.windows_of(size),
            near_fixed: (0..EDGE + side - 1).fold(fixed, |near, _| near.grown_around()),
            symbols: Grid::new(size, None),
            counts: SymbolCounts::new(self.shares(openness)),
            weights: PatternWeights::new(&self.patterns),
            openness,
            is_whole: false,
        };
        let patches = Size::new(
            (size.width + PATCH - 1) / PATCH,
            (size.height + PATCH - 1) / PATCH,
        );
        for (done, patch) in patches.cells().enumerate() {
            progress.report(done, patches.area())?;
            weaver.grow(Rect::at(patch * PATCH, Size::new(PATCH, PATCH)));
        }
        weaver.is_whole = true;
        weaver.join(progress)?;
        Ok(weaver.symbols)
    }
}

impl Weaver<'_> {
    /// Collapses a new patch. While that fails it takes more of what lies round it apart, then gives
    /// up on matching fixed cells, and at last on the windows that contradict.
    fn grow(&mut self, area: Rect) {
        let (all, one_row) = (usize::MAX, self.patterns.side as usize);
        let out_of_ruts = [
            (0, all),
            (2, all),
            (2, all),
            (4, all),
            (6, all),
            (8, all),
            (3, one_row),
            (3, 0),
        ];
        let anyhow = [(4, all), (6, one_row), (6, 0), (3, one_row)];
        for (index, &(margin, most_fixed)) in out_of_ruts.iter().chain(&anyhow).enumerate() {
            let wider = Rect {
                min: area.min - Pos::new(margin, margin),
                max: area.max + Pos::new(margin, 0),
            };
            let patch = Patch {
                area: wider.clipped(self.plot.size().rect()),
                wants: &[],
                most_fixed,
                is_thorough: index > 0,
                is_lenient: index + 1 == out_of_ruts.len() + anyhow.len(),
                loyalty: 0.0,
            };
            if let Ok(symbols) = self.collapse(&patch)
                && (index >= out_of_ruts.len() || !self.is_in_a_rut(&symbols))
            {
                self.write(&symbols);
                let windows = self.windows_over(patch.area);
                let used: Vec<usize> = self
                    .patterns
                    .found_in(&self.symbols, windows)
                    .flatten()
                    .collect();
                return self.weights.note(&used, self.patterns);
            }
        }
    }

    /// Whether a patch is far more open or more closed than the map is to be. Some patterns, once
    /// they fill a row, allow nothing else after them.
    fn is_in_a_rut(&self, symbols: &[(Pos, Symbol)]) -> bool {
        let open = symbols
            .iter()
            .filter(|&&(_, symbol)| self.patterns.is_open[usize::from(symbol)]);
        let excess = open.count() as f32 - self.openness * symbols.len() as f32;
        excess.abs() > RUT * (PATCH * PATCH) as f32
    }

    fn write(&mut self, symbols: &[(Pos, Symbol)]) {
        for &(cell, symbol) in symbols {
            if let Some(old) = self.symbols[cell].replace(symbol) {
                self.counts.remove(old);
            }
            self.counts.add(symbol);
        }
    }

    fn is_open(&self, cell: Pos) -> bool {
        match (self.symbols.get(cell).flatten(), self.plot.get(cell)) {
            (Some(symbol), _) | (_, Some(Cell::Kept(Want::Symbol(symbol)))) => {
                self.patterns.is_open[usize::from(symbol)]
            }
            (None, cell) => cell == Some(Cell::Kept(Want::Open)),
        }
    }

    /// The open cells of an area, counted from its corner.
    fn open_cells(&self, area: Rect) -> BitGrid {
        BitGrid::from_fn(area.size(), |cell| self.is_open(cell + area.min))
    }
}
