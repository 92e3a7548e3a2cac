//! Where bots walk, are hurt and die on one map.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Playtest, Verdict};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::grid::{Grid, Pos};
use crate::level::Level;
use crate::play::{Game, Options};
use crate::progress::Progress;

/// Counts for each cell of a map, summed over many runs.
pub struct Heat {
    pub level: Arc<Level>,
    /// How many times a run stepped on each cell.
    pub walked: Grid<u32>,
    /// The health lost on each cell.
    pub hurt: Grid<u32>,
    /// How many runs were lost on each cell.
    pub died: Grid<u32>,
    pub wins: usize,
}

impl Heat {
    /// Plays the first map of a seed many times, with other dice each time.
    pub fn of(
        blueprint: &Blueprint,
        seed: u64,
        playtest: Playtest,
        runs: u64,
        progress: &Progress,
    ) -> Result<Self> {
        let level = Arc::new(blueprint.generate(seed)?);
        let play = |luck: u64| {
            progress.report(luck as usize, runs as usize)?;
            let options = Options {
                luck,
                ..Options::default()
            };
            let game = blueprint.play_with(seed, options, &Progress::default())?;
            Ok(Trail::record(playtest, game))
        };
        let trails = (0..runs)
            .into_par_iter()
            .map(play)
            .collect::<Result<Vec<_>>>()?;
        let blank = Grid::new(level.size(), 0);
        let mut heat = Self {
            walked: blank.clone(),
            hurt: blank.clone(),
            died: blank,
            level,
            wins: 0,
        };
        for trail in &trails {
            heat.add(trail);
        }
        Ok(heat)
    }

    fn add(&mut self, trail: &Trail) {
        for &(at, hurt) in &trail.steps {
            self.walked[at] += 1;
            self.hurt[at] += hurt as u32;
        }
        if trail.verdict == Verdict::Won {
            self.wins += 1;
        }
        if trail.verdict == Verdict::Lost
            && trail.ended_on_first_map
            && let Some(&(at, _)) = trail.steps.last()
        {
            self.died[at] += 1;
        }
    }
}

/// Where one run went on its first map.
struct Trail {
    /// Each cell that it came to, and the health that it lost before it moved on.
    steps: Vec<(Pos, i32)>,
    verdict: Verdict,
    ended_on_first_map: bool,
}

impl Trail {
    fn record(playtest: Playtest, game: Game) -> Self {
        let first_map = game.setup().clone();
        let mut steps: Vec<(Pos, i32)> = Vec::new();
        let mut is_on_first_map = true;
        let played = playtest.play(game, |game, lost| {
            is_on_first_map = Arc::ptr_eq(game.setup(), &first_map);
            if !is_on_first_map {
                return;
            }
            match steps.last_mut() {
                Some((at, hurt)) if *at == game.position() => *hurt += lost,
                _ => steps.push((game.position(), lost)),
            }
        });
        Self {
            steps,
            verdict: played.verdict,
            ended_on_first_map: is_on_first_map,
        }
    }
}
