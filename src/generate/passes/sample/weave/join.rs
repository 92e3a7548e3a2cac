//! Makes the open cells one area by collapsing patches again, so that the joins are in the sketch's own style.

use rustc_hash::FxHashMap;

use super::patch::Patch;
use super::patterns::Symbol;
use super::sets::Want;
use super::{Cell, Weaver};
use crate::error::Result;
use crate::generate::passes::disjoint_sets::DisjointSets;
use crate::grid::{Areas, BitGrid, Direction, Grid, Pos, Rect};
use crate::progress::Progress;

/// For each round, how many cells round a join may change, and the chance that each stays if it can.
const ROUNDS: [(i32, f64); 7] = [
    (1, 1.0),
    (2, 1.0),
    (3, 1.0),
    (3, 0.9),
    (4, 0.8),
    (5, 0.9),
    (6, 0.7),
];
/// How many gaps between the same two areas are tried in a round.
const TRIES: usize = 5;
const LONGEST_GAP: i32 = 16;
/// An area of no more cells is filled in, if it cannot be joined at once.
const SMALL_AREA: usize = 30;

/// Closed cells in a line, between two open cells.
struct Gap {
    from: Pos,
    to: Pos,
}

/// Which area each open cell is in, kept true while patches change.
struct Labels {
    of_cells: Grid<usize>,
    joined: DisjointSets,
}

impl Labels {
    fn at(&mut self, cell: Pos) -> usize {
        self.joined.root(self.of_cells[cell])
    }
}

impl Weaver<'_> {
    /// It may leave areas apart, where the sketch shows no way to join them.
    pub(super) fn join(&mut self, progress: &Progress) -> Result<()> {
        for (round, (margin, loyalty)) in ROUNDS.into_iter().enumerate() {
            let open = self.open_cells(self.plot.size().rect());
            let areas = Areas::of(&open);
            if areas.count() <= 1 {
                break;
            }
            let mut labels = Labels {
                of_cells: Grid::new(open.size(), 0),
                joined: DisjointSets::new(areas.count()),
            };
            for (y, run, area) in areas.runs() {
                labels.of_cells.fill_run(y, run, area as usize);
            }
            let mut tries: FxHashMap<(usize, usize), usize> = FxHashMap::default();
            for Gap { from, to } in self.gaps(&open, &labels) {
                let ends = (labels.of_cells[from], labels.of_cells[to]);
                let tries = tries
                    .entry((ends.0.min(ends.1), ends.0.max(ends.1)))
                    .or_default();
                if *tries < TRIES
                    && self.is_open(from)
                    && self.is_open(to)
                    && labels.at(from) != labels.at(to)
                {
                    *tries += 1;
                    progress.report(round, ROUNDS.len())?;
                    let line: Vec<Pos> = Rect::spanning(from, to).cells().collect();
                    self.try_to_make(&line, Want::Open, (margin, loyalty), &mut labels);
                }
            }
            if round > 0 {
                self.fill_small_areas((margin, loyalty), &mut labels);
            }
        }
        Ok(())
    }

    fn fill_small_areas(&mut self, freedom: (i32, f64), labels: &mut Labels) {
        let areas = Areas::of(&self.open_cells(self.plot.size().rect()));
        let largest = areas.largest();
        let small = areas.mask(|area| areas.sizes()[area] <= SMALL_AREA && Some(area) != largest);
        for cells in Areas::of(&small).lists() {
            if cells.iter().all(|&cell| self.plot[cell] == Cell::Free) {
                self.try_to_make(&cells, Want::Closed, freedom, labels);
            }
        }
    }

    /// The gaps between different areas, the shortest first.
    fn gaps(&mut self, open: &BitGrid, labels: &Labels) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for direction in [Direction::East, Direction::South] {
            for from in (open - &open.beside(direction)).iter() {
                let mut line = (1..=LONGEST_GAP).map(|steps| from + direction.offset() * steps);
                let end =
                    line.find(|&cell| open.get(cell) || self.plot.get(cell) != Some(Cell::Free));
                if let Some(to) =
                    end.filter(|&to| open.get(to) && labels.of_cells[to] != labels.of_cells[from])
                {
                    gaps.push(Gap { from, to });
                }
            }
        }
        self.rng.shuffle(&mut gaps);
        gaps.sort_by_key(|gap| gap.from.range(gap.to));
        gaps
    }

    /// Collapses the patch round some cells again, and keeps that if it leaves fewer areas.
    fn try_to_make(
        &mut self,
        cells: &[Pos],
        want: Want,
        (margin, loyalty): (i32, f64),
        labels: &mut Labels,
    ) {
        let Some(bounds) = Rect::bounding(cells.iter().copied()) else {
            return;
        };
        let wants: Vec<(Pos, Want)> = cells.iter().map(|&cell| (cell, want)).collect();
        let patch = Patch {
            area: bounds.grown(margin).clipped(self.plot.size().rect()),
            wants: &wants,
            most_fixed: usize::MAX,
            is_thorough: true,
            is_lenient: false,
            loyalty,
        };

        if let Ok(symbols) = self.collapse(&patch)
            && self.relabel_if_fewer(patch.area, &symbols, labels)
        {
            self.write(&symbols);
        }
    }

    /// Says whether new symbols on an area leave fewer areas. They must part no two cells round
    /// it that were joined through it, so nothing farther off has to be looked at.
    fn relabel_if_fewer(&self, area: Rect, symbols: &[(Pos, Symbol)], labels: &mut Labels) -> bool {
        let view = area.grown(1);
        let open_before = self.open_cells(view);
        let mut open_after = open_before.clone();
        for &(cell, symbol) in symbols {
            open_after.set(cell - view.min, self.patterns.is_open[usize::from(symbol)]);
        }
        let (before, after) = (Areas::of(&open_before), Areas::of(&open_after));

        let mut old_labels: Vec<usize> = before
            .runs()
            .map(|(y, run, _)| labels.at(Pos::new(run.start, y) + view.min))
            .collect();
        old_labels.sort_unstable();
        old_labels.dedup();
        // The new areas, and then the old labels.
        let mut groups = DisjointSets::new(after.count() + old_labels.len());
        let mut count = after.count();
        let mut becomes = vec![None; before.count()];
        let mut is_on_rim = vec![false; old_labels.len()];
        let mut new_labels = vec![None; after.count()];
        let mut merged = Vec::new();
        for cell in view.size().rect().rim() {
            let (Some(old), Some(new)) = (before.at(cell), after.at(cell)) else {
                continue;
            };
            if *becomes[old].get_or_insert(new) != new {
                return false;
            }
            let label = labels.at(cell + view.min);
            let index = old_labels.partition_point(|&other| other < label);
            count += usize::from(!std::mem::replace(&mut is_on_rim[index], true));
            count -= usize::from(groups.unite(new, after.count() + index));
            merged.push((label, *new_labels[new].get_or_insert(label)));
        }
        if count >= old_labels.len() {
            return false;
        }
        for (one, other) in merged {
            labels.joined.unite(one, other);
        }
        for (y, run, new) in after.runs() {
            let label = *new_labels[new as usize].get_or_insert_with(|| labels.joined.add());
            labels.of_cells.fill_run(
                y + view.min.y,
                run.start + view.min.x..run.end + view.min.x,
                label,
            );
        }
        true
    }
}
