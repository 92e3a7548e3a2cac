//! Runs a palette's rules over part of a map. Nothing is kept for each rule and cell, so memory
//! does not grow with the rules.

mod cells;
mod joined;
mod rule;
mod variants;

use std::collections::BTreeMap;

use super::own_art::OwnArt;
use super::placed::PlacedPicture;
use crate::content::{Outside, Palette, TileTest, TilingRule};
use crate::grid::{BitGrid, Grid, Pos, Rect};
use crate::level::{Legend, TileId};
use cells::{Cell, CellSet, Tests, Window};
use rule::{Rule, RuleContext, Run};

/// A rule's place in its palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleId {
    pub layer: usize,
    pub rule: usize,
}

/// A picture that a rule has put on a cell.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub rule: RuleId,
    pub at: Pos,
    pub picture: PlacedPicture,
}

/// The terrain that rules are run over.
pub struct Terrain<'a, F> {
    pub tiles: &'a Grid<TileId>,
    pub is_open: F,
    /// Where it lies on its map, if it is a part of one.
    pub origin: Pos,
}

/// The rules of a palette that are not muted, made ready for one map.
#[derive(Debug, Default)]
pub struct Tiling {
    layers: Vec<Vec<Rule>>,
    tests: Tests,
    /// The tiles that some rule is there to draw.
    named: Vec<TileId>,
    reach: i32,
    pub spread: i32,
}

impl Tiling {
    pub fn new(palette: &Palette, legend: &Legend, own: &OwnArt, seed: u64) -> Self {
        let context = RuleContext {
            palette,
            legend,
            own,
            seed,
        };
        let mut tiling = Self::default();
        let mut seeds: BTreeMap<i32, usize> = BTreeMap::new();
        for (layer_index, layer) in palette.layers.iter().enumerate() {
            let mut rules = Vec::new();
            for (rule_index, written) in layer.rules.iter().enumerate() {
                let twins = *seeds
                    .entry(written.seed)
                    .and_modify(|count| *count += 1)
                    .or_default();
                if layer.muted || written.muted {
                    continue;
                }
                let rule = Rule::new(
                    RuleId {
                        layer: layer_index,
                        rule: rule_index,
                    },
                    twins,
                    &context,
                    &mut tiling.tests,
                );
                tiling.reach = tiling.reach.max(rule.reach);
                tiling.spread = tiling.spread.max(rule.spread);
                tiling.named.extend(named_by(written, palette, legend));
                rules.push(rule);
            }
            tiling.layers.push(rules);
        }
        tiling.named.sort();
        tiling.named.dedup();
        tiling
    }

    /// Whether some rule is there to draw a tile.
    pub fn names(&self, tile: TileId) -> bool {
        self.named.contains(&tile)
    }

    /// How far a change to one cell can show.
    #[cfg(feature = "gui")]
    pub fn influence(&self) -> i32 {
        self.reach + self.spread
    }

    /// The pictures that may lie on an area, from the bottom up. Those that are drawn for a cell
    /// that is hidden are left out.
    pub fn placements(
        &self,
        terrain: &Terrain<'_, impl Fn(Pos) -> bool>,
        area: Rect,
        own: &OwnArt,
        is_hidden: impl Fn(Pos) -> bool,
    ) -> Vec<Placement> {
        let mut placements = Vec::new();
        let map = terrain.tiles.size().rect();
        let corners = Rect {
            max: map.max + Pos::new(1, 1),
            ..map
        };
        let cells = area.grown(self.spread).clipped(corners);
        if self.layers.is_empty() || cells.size().area() == 0 {
            return placements;
        }
        let window = Window::new(
            cells.grown(self.reach),
            terrain.tiles,
            &terrain.is_open,
            &self.tests,
        );
        for rules in &self.layers {
            let spread = rules.iter().map(|rule| rule.spread).max().unwrap_or(0);
            let cells = area.grown(spread).clipped(corners);
            if cells.size().area() == 0 {
                continue;
            }
            let run = Run {
                window: &window,
                own,
                cells,
                origin: terrain.origin,
            };
            let mut stopped = BitGrid::new(cells.size());
            let mut by_rule = Vec::new();
            for rule in rules {
                let cells = if rule.is_dual_grid() {
                    cells
                } else {
                    cells.clipped(map)
                };
                by_rule.push((rule, rule.matches(&run, cells, &mut stopped)));
            }
            // An earlier rule lies on top of a later one.
            for (rule, matches) in by_rule.into_iter().rev() {
                placements.reserve(matches.len());
                for found in matches {
                    if rule.is_dual_grid() || !is_hidden(found.at) {
                        rule.draw(&run, found, &mut placements);
                    }
                }
            }
        }
        placements
    }
}

/// The tiles that a rule is there to draw. One for many tiles at once is taken as the floor under them.
fn named_by(rule: &TilingRule, palette: &Palette, legend: &Legend) -> Vec<TileId> {
    let mut named = Vec::new();
    if rule.subjects().next().is_none() {
        named.push(TileId::FLOOR);
    }
    for test in rule.subjects() {
        match test {
            TileTest::Tile(_) | TileTest::Group(_) => {
                let passing = CellSet::passing(test, false, &Outside::Nothing, palette, legend);
                // Open, so that what only passes for wall is not taken.
                named.extend(
                    legend
                        .ids()
                        .filter(|&tile| passing.contains(Cell::new(tile, true, false))),
                );
            }
            TileTest::Anything | TileTest::Ground | TileTest::Walkable => named.push(TileId::FLOOR),
            TileTest::Open => {}
        }
    }
    named
}
