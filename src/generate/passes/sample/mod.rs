//! The `Sample` pass: terrain in the style of a painted sketch.

#[cfg(test)]
mod tests;
mod weave;

use self::weave::{Cell, Sketch, Style, Symbol, Want};
use super::connect::join_every_pocket;
use crate::content::passes::Sample;
use crate::content::{Layer, Prefab};
use crate::error::{Error, Result};
use crate::generate::GeneratorContext;
use crate::generate::draft::Draft;
use crate::grid::{Grid, Size};
use crate::level::{Legend, TileId};
use crate::progress::Progress;
use crate::random::Rng;

/// How many maps are woven before the sketch is blamed.
const TRIES: usize = 6;
/// A sketch of more patterns than this is slow, so it gets half as many tries, and no larger windows.
const MANY_PATTERNS: usize = 600;
const LARGEST_WINDOW: i32 = 5;
/// Fewer windows than this say too little about a sketch to refuse it.
const FEWEST_JUDGED: usize = 200;
/// A sketch is tried on a map of this size before one that is many times larger, so that a hopeless one fails soon.
const TRIAL: Size = Size::new(49, 49);
const TRIALS_IN_A_LARGE_MAP: usize = 16;

/// A sketch that has been learnt.
struct Sampler<'a> {
    settings: &'a Sample,
    sketch: Sketch,
    style: Style,
    /// By symbol.
    tiles: Vec<TileId>,
    /// The tile that frames the sketch, if one does.
    border: Want,
}

pub fn sample(
    context: &GeneratorContext<'_>,
    settings: &Sample,
    draft: &mut Draft,
    rng: &mut Rng,
    progress: &Progress,
) -> Result<()> {
    context.validate_prefab(&settings.prefab)?;
    let prefab = context.library.get(&settings.prefab)?;
    let made = Sampler::learn(settings, prefab, &context.legend).and_then(|sampler| {
        if draft.size().area() > TRIALS_IN_A_LARGE_MAP * TRIAL.area() {
            sampler.fill(&mut Draft::new(TRIAL, draft.legend.clone()), rng, progress)?;
        }
        sampler.fill(draft, rng, progress)
    });
    made.map_err(|error| error.within(format!("the sketch \"{}\"", settings.prefab.name())))
}

impl<'a> Sampler<'a> {
    fn learn(settings: &'a Sample, prefab: &Prefab, legend: &Legend) -> Result<Self> {
        // The border needs a closed tile, even if the sketch has none.
        let mut tiles = vec![TileId::WALL];
        let cells = Grid::from_fn(prefab.size(), |cell| {
            let tile =
                (prefab.terrain.at(cell) != Layer::BLANK).then(|| legend.tile_in(prefab, cell))?;
            if !tiles.contains(&tile) {
                tiles.push(tile);
            }
            symbol_of(tile, &tiles)
        });
        let mut rim = prefab.size().rect().rim().map(|cell| cells[cell]);
        let frame = rim.next().flatten().filter(|&first| {
            !legend[tiles[usize::from(first)]].walkable && rim.all(|other| other == Some(first))
        });
        let sketch = Sketch {
            cells,
            is_open: tiles.iter().map(|&tile| legend[tile].walkable).collect(),
            transforms: prefab.transforms().collect(),
        };
        Ok(Self {
            settings,
            style: Style::learn(&sketch, settings.size)?,
            sketch,
            tiles,
            border: frame.map_or(Want::Closed, Want::Symbol),
        })
    }

    /// Replaces all that passes may change.
    fn fill(&self, draft: &mut Draft, rng: &mut Rng, progress: &Progress) -> Result<()> {
        let plot = self.plot(draft);
        let free = plot.mask(|cell| cell == Cell::Free).count() as f32;
        let woven = plot.mask(|cell| !matches!(cell, Cell::Kept(_))).count() as f32;
        let openness = self.style.patterns.openness().min(free / woven.max(1.0));
        let mut verdict = Ok(());
        let is_slow = self.style.patterns.all.len() > MANY_PATTERNS;
        let (tries, mut stricter) = (if is_slow { TRIES / 2 } else { TRIES }, None);
        for tried in 0..tries {
            // A map of larger windows has none but the sketch's smaller ones either, and fewer ways to go wrong.
            let side = self.settings.size + tried as i32 / 2;
            if verdict.is_err() && !is_slow && tried % 2 == 0 && side <= LARGEST_WINDOW {
                stricter = Style::learn(&self.sketch, side)
                    .ok()
                    .filter(|style| style.patterns.all.len() <= 2 * MANY_PATTERNS);
            }
            for (cell, symbol) in stricter
                .as_ref()
                .unwrap_or(&self.style)
                .weave(&plot, openness, rng, progress)?
                .iter()
            {
                if let Some(symbol) = symbol {
                    draft.paint(cell, self.tiles[usize::from(symbol)]);
                }
            }
            join_every_pocket(draft);
            let open = (&draft.open & &draft.editable).count() as f32;
            verdict = self.judge(draft, &plot, (open / woven, openness));
            // Not every sketch can make a border, so that is asked of the first tries only.
            let has_border = || {
                self.likeness(draft, &plot, |cell| !matches!(cell, Cell::Kept(_)))
                    .is_none_or(|share| share >= self.settings.likeness)
            };
            if verdict.is_ok() && (tried >= tries / 2 || has_border()) {
                break;
            }
        }
        verdict
    }

    fn plot(&self, draft: &Draft) -> Grid<Cell> {
        Grid::from_fn(draft.size(), |cell| {
            if draft.editable.get(cell) {
                return Cell::Free;
            }
            if !draft.size().is_inner(cell) && !draft.kept.get(cell) {
                return Cell::Border(self.border);
            }
            let tile = draft.tile(cell);
            Cell::Kept(match symbol_of(tile, &self.tiles) {
                Some(symbol) => Want::Symbol(symbol),
                None if draft.legend[tile].walkable => Want::Open,
                None => Want::Closed,
            })
        })
    }

    /// The share that is the sketch's, of the windows whose cells all pass a test. It is `None` if they are too few.
    fn likeness(
        &self,
        draft: &Draft,
        plot: &Grid<Cell>,
        counts: impl Fn(Cell) -> bool,
    ) -> Option<f64> {
        let patterns = &self.style.patterns;
        let symbols = Grid::from_fn(plot.size(), |cell| {
            counts(plot[cell])
                .then(|| symbol_of(draft.tile(cell), &self.tiles).unwrap_or(Symbol::MAX))
        });
        let (mut judged, mut known) = (0, 0);
        for pattern in patterns.found_in(&symbols, patterns.windows_of(plot.size())) {
            judged += 1;
            known += usize::from(pattern.is_some());
        }
        (judged >= FEWEST_JUDGED).then(|| known as f64 / judged as f64)
    }

    /// Refuses a map that is too unlike the sketch. Windows on the border or on kept cells are not held against it.
    fn judge(&self, draft: &Draft, plot: &Grid<Cell>, (open, wanted): (f32, f32)) -> Result<()> {
        let patterns = &self.style.patterns;
        let Some(likeness) = self.likeness(draft, plot, |cell| cell == Cell::Free) else {
            return Ok(());
        };
        let cause = if likeness < self.settings.likeness {
            format!(
                "only {:.1}% of a joined map's {} windows could be taken from it; paint ways between its floors, let its walls turn and end, vary its spacing, or ask for less likeness",
                (likeness * 1000.0).floor() / 10.0,
                patterns.window()
            )
        } else if f64::from((wanted - open).max(open - wanted.max(patterns.inner_openness())))
            > self.settings.leeway
        {
            format!(
                "it is {:.0}% open, and a joined map of its patterns came to {:.0}%; repeat its shapes and paint ways between its floors, or allow more leeway",
                patterns.openness() * 100.0,
                open * 100.0
            )
        } else {
            return Ok(());
        };
        Err(Error::new(cause))
    }
}

fn symbol_of(tile: TileId, tiles: &[TileId]) -> Option<Symbol> {
    tiles
        .iter()
        .position(|&known| known == tile)
        .map(|index| index as Symbol)
}
