//! Collapses one rectangle of the map so that it fits what lies round it. Growing, repairing and
//! joining are all done with this.

use super::patterns::Symbol;
use super::sets::{Set, Want, is_empty, meet, members};
use super::steering::SymbolCounts;
use super::wave::{Contradiction, Wave};
use super::{Cell, Weaver};
use crate::grid::{Pos, Rect};

/// How many cells beyond a patch are kept able to go on.
const LOOK_AHEAD: i32 = 2;
/// How many choices may be taken back in one patch.
const BACKTRACKS: usize = 40;

pub struct Patch<'a> {
    pub area: Rect,
    /// What some of its cells have to become.
    pub wants: &'a [(Pos, Want)],
    /// A window with more fixed cells than this is left out.
    pub most_fixed: usize,
    /// Each choice is followed all through the patch, and not only through the windows of its cell.
    pub is_thorough: bool,
    /// Windows that contradict are dropped, so it cannot fail.
    pub is_lenient: bool,
    /// The chance that a cell stays as it was, where it can.
    pub loyalty: f64,
}

/// A cell's symbol, and what it takes to choose another.
struct Choice {
    symbol: Symbol,
    moment: usize,
    /// Those that have led to a contradiction.
    tried: Vec<Symbol>,
}

impl<'a> Weaver<'a> {
    /// A symbol for each cell of the patch that is not kept. The map is left as it is.
    pub(super) fn collapse(
        &mut self,
        patch: &Patch<'_>,
    ) -> Result<Vec<(Pos, Symbol)>, Contradiction> {
        let mut wave = self.wave_of(patch)?;
        for &(cell, want) in patch.wants {
            self.impose(&mut wave, cell, want)?;
        }
        if patch.is_thorough {
            let windows = self.windows_over(patch.area);
            wave.propagate(windows, self.windows)?;
        }

        let order = self.scan_order(patch.area);
        let mut counts = self.counts.clone();
        for old in order.iter().filter_map(|&(cell, _)| self.symbols[cell]) {
            counts.remove(old);
        }
        let mut choices: Vec<Choice> = Vec::with_capacity(order.len());
        let (mut tried, mut backtracks) = (Vec::new(), 0);
        let mut weights = vec![0.0; self.patterns.is_open.len()];
        while let Some(&(cell, behind)) = order.get(choices.len()) {
            self.weigh(&wave, cell, behind, &mut weights);
            tried
                .iter()
                .for_each(|&symbol| weights[usize::from(symbol)] = 0.0);
            let moment = wave.moment();
            match self.choose(cell, patch.loyalty, &counts, &mut weights) {
                Some(symbol) if self.settle(&mut wave, cell, symbol, patch).is_ok() => {
                    counts.add(symbol);
                    choices.push(Choice {
                        symbol,
                        moment,
                        tried: std::mem::take(&mut tried),
                    });
                }
                _ if backtracks == BACKTRACKS => return Err(Contradiction),
                Some(symbol) => {
                    wave.go_back_to(moment);
                    tried.push(symbol);
                    backtracks += 1;
                }
                None => {
                    let last = choices.pop().ok_or(Contradiction)?;
                    wave.go_back_to(last.moment);
                    counts.remove(last.symbol);
                    tried = last.tried;
                    tried.push(last.symbol);
                }
            }
        }
        let chosen = order.iter().zip(choices);
        Ok(chosen
            .map(|(&(cell, _), choice)| (cell, choice.symbol))
            .collect())
    }

    /// The cells to choose, each with the window that lies most behind it. It goes by rows or by
    /// columns, and to and fro, or shapes would all lean one way.
    fn scan_order(&mut self, area: Rect) -> Vec<(Pos, Pos)> {
        let (size, last) = (area.size(), self.patterns.side - 1);
        let (along, across, length, lines) = if self.rng.chance(0.5) {
            (Pos::new(1, 0), Pos::new(0, 1), size.width, size.height)
        } else {
            (Pos::new(0, 1), Pos::new(1, 0), size.height, size.width)
        };
        let mut order = Vec::with_capacity(size.area());
        for line in 0..lines {
            for step in 0..length {
                let (step, back) = if line % 2 == 0 {
                    (step, last)
                } else {
                    (length - 1 - step, 0)
                };
                let cell = area.min + along * step + across * line;
                let Pos { x, y } = cell - along * back - across * last;
                let behind = Pos::new(
                    x.clamp(0, self.windows.max.x),
                    y.clamp(0, self.windows.max.y),
                );
                if !matches!(self.plot[cell], Cell::Kept(_)) {
                    order.push((cell, behind));
                }
            }
        }
        order
    }

    /// The windows that have a cell of an area in them.
    pub(super) fn windows_over(&self, area: Rect) -> Rect {
        let last = self.patterns.side - 1;
        Rect {
            min: area.min - Pos::new(last, last),
            ..area
        }
        .clipped(self.windows)
    }

    fn wave_of(&self, patch: &Patch<'_>) -> Result<Wave<'a>, Contradiction> {
        let touching = self.windows_over(patch.area);
        let ahead = if self.is_whole { 0 } else { LOOK_AHEAD };
        let windows = touching.grown(ahead).clipped(self.windows);
        let mut wave = Wave::new(windows, self.sets, patch.is_lenient);
        let mut set = self.sets.all.clone();
        for window in windows.cells() {
            if self.fit_to_fixed(window, patch, &mut set)
                && self.fit_to_chosen(window, patch, &mut set)
            {
                if is_empty(&set) && touching.contains(window) && !patch.is_lenient {
                    return Err(Contradiction);
                }
                wave.put(window, &set);
            }
        }
        Ok(wave)
    }

    fn cells_of(&self, window: Pos) -> Rect {
        Rect::at(window, self.patterns.window())
    }

    /// Writes the patterns that agree with a window's fixed cells. It is false if the window is to be left out.
    fn fit_to_fixed(&self, window: Pos, patch: &Patch<'_>, set: &mut Set) -> bool {
        if !self.near_fixed.get(window) {
            set.copy_from_slice(&self.sets.endless);
            return true;
        }
        set.copy_from_slice(&self.sets.all);
        let mut fixed = 0;
        for (index, cell) in self.cells_of(window).cells().enumerate() {
            if let Some(want) = self.plot[cell].want() {
                meet(set, self.sets.having(want, index));
                fixed += 1;
            }
        }
        !is_empty(set) && fixed <= patch.most_fixed
    }

    /// Keeps the patterns that agree with what has been chosen round the patch. It is false if that is the whole window.
    fn fit_to_chosen(&self, window: Pos, patch: &Patch<'_>, set: &mut Set) -> bool {
        let cells = self.cells_of(window);
        if patch.area.contains(cells.min) && patch.area.contains(cells.max) {
            return true;
        }
        let mut has_choice = false;
        for (index, cell) in cells.cells().enumerate() {
            match self.symbols[cell].filter(|_| !patch.area.contains(cell)) {
                Some(symbol) => meet(set, self.sets.having(Want::Symbol(symbol), index)),
                None => has_choice = true,
            }
        }
        has_choice
    }

    fn index_in(&self, window: Pos, cell: Pos) -> usize {
        ((cell.y - window.y) * self.patterns.side + cell.x - window.x) as usize
    }

    fn impose(&self, wave: &mut Wave<'_>, cell: Pos, want: Want) -> Result<(), Contradiction> {
        for window in self.windows_over(Rect::spanning(cell, cell)).cells() {
            let allowed = self.sets.having(want, self.index_in(window, cell));
            wave.restrict(window, allowed)?;
        }
        Ok(())
    }

    fn settle(
        &self,
        wave: &mut Wave<'_>,
        cell: Pos,
        symbol: Symbol,
        patch: &Patch<'_>,
    ) -> Result<(), Contradiction> {
        self.impose(wave, cell, Want::Symbol(symbol))?;
        let own = self.windows_over(Rect::spanning(cell, cell));
        let focus = if patch.is_thorough { self.windows } else { own };
        wave.propagate(own, focus)
    }

    /// Notes how often the sketch has each symbol where the cell is in a window like its own.
    fn weigh(&self, wave: &Wave<'_>, cell: Pos, behind: Pos, weights: &mut [f32]) {
        let mut windows =
            std::iter::once(behind).chain(self.windows_over(Rect::spanning(cell, cell)).cells());
        let Some(window) = windows.find(|&window| !is_empty(wave.get(window))) else {
            for (symbol, weight) in (0..=Symbol::MAX).zip(weights) {
                let is_allowed = self.plot[cell]
                    .want()
                    .is_none_or(|want| want.allows(symbol, self.patterns));
                *weight = if is_allowed {
                    self.patterns.shares[usize::from(symbol)].max(f32::EPSILON)
                } else {
                    0.0
                };
            }
            return;
        };
        weights.fill(0.0);
        let index = self.index_in(window, cell);
        for pattern in members(wave.get(window)) {
            let symbol = self.patterns.all[pattern].symbols[index];
            weights[usize::from(symbol)] += self.weights.weights[pattern];
        }
    }

    fn choose(
        &mut self,
        cell: Pos,
        loyalty: f64,
        counts: &SymbolCounts,
        weights: &mut [f32],
    ) -> Option<Symbol> {
        if let Some(old) = self.symbols[cell]
            && weights[usize::from(old)] > 0.0
            && self.rng.chance(loyalty)
        {
            return Some(old);
        }
        for (symbol, weight) in weights.iter_mut().enumerate() {
            if *weight > 0.0 {
                *weight *= counts.favour(symbol);
            }
        }
        let mut roll = self.rng.unit() as f32 * weights.iter().sum::<f32>();
        let mut chosen = None;
        for (symbol, &weight) in (0..=Symbol::MAX).zip(&*weights) {
            if weight > 0.0 && roll >= 0.0 {
                chosen = Some(symbol);
                roll -= weight;
            }
        }
        chosen
    }
}
