//! Where bots walk, are hurt and die on one map.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Playtest, Verdict};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::grid::{Grid, Pos};
use crate::level::Level;
use crate::play::Options;
use crate::progress::Progress;

pub struct Heat {
    pub level: Arc<Level>,
    /// How many times a run stepped on each cell.
    pub walked: Grid<u32>,
    /// The health lost on each cell.
    pub hurt: Grid<u32>,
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
        let run = |luck| {
            progress.report(luck as usize, runs as usize)?;
            let game = blueprint.play_with(
                seed,
                Options {
                    luck,
                    ..Options::default()
                },
                &Progress::default(),
            )?;
            let (home, mut trail) = (game.setup().clone(), Vec::<(Pos, i32)>::new());
            let mut ended_here = true;
            let played = playtest.play(game, |game, lost| {
                ended_here = Arc::ptr_eq(game.setup(), &home);
                match trail.last_mut() {
                    Some((at, hurt)) if ended_here && *at == game.position() => *hurt += lost,
                    _ => trail.extend(ended_here.then(|| (game.position(), lost))),
                }
            });
            Ok((trail, played.verdict, ended_here))
        };
        let blank = Grid::new(level.size(), 0);
        let mut heat = Self {
            walked: blank.clone(),
            hurt: blank.clone(),
            died: blank,
            level,
            wins: 0,
        };
        for (trail, verdict, ended_here) in (0..runs)
            .into_par_iter()
            .map(run)
            .collect::<Result<Vec<_>>>()?
        {
            for &(at, hurt) in &trail {
                heat.walked[at] += 1;
                heat.hurt[at] += hurt as u32;
            }
            trail
                .last()
                .filter(|_| verdict == Verdict::Lost && ended_here)
                .into_iter()
                .for_each(|&(at, _)| heat.died[at] += 1);
            heat.wins += usize::from(verdict == Verdict::Won);
        }
        Ok(heat)
    }
}
