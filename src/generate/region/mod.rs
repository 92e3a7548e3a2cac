//! Runs a region's passes, and rolls again until its constraints are met.

mod constraints;
#[cfg(feature = "gui")]
mod preview;

use std::collections::BTreeMap;

use self::constraints::Record;
use super::draft::Draft;
use super::passes::connect::join_every_pocket;
use super::passes::fill::Filler;
use super::passes::kept;
use super::{GeneratorContext, passes};
use crate::content::Region;
use crate::content::field::{Choice, numbered};
use crate::content::passes::{FillPass, Step, TypedPass};
use crate::error::Result;
use crate::level::Level;
use crate::progress::Progress;
use crate::random::Rng;

/// How much of a try is made.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    /// All of it. It fails if what is kept does not work.
    Whole,
    /// So many stages, to be looked at, with whatever is wrong.
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    Stages(usize),
}

/// A pass that is not muted, with the name of its random stream.
#[derive(Clone, Debug)]
pub struct Stage {
    pub pass: TypedPass,
    /// What the editor calls the pass.
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    pub label: &'static str,
    pub key: String,
}

/// The passes in the order that they run: all that shape the map, then the start and exits, then
/// the rest. That order, and a stream to each, is why changing what fills a map moves no wall.
pub fn stages(steps: &[Step]) -> Vec<Stage> {
    let mut counts = BTreeMap::new();
    let mut stages: Vec<Stage> = Vec::new();
    for step in steps {
        // Muted passes are numbered too, so that muting one leaves the others their streams.
        let key = numbered(step.pass.variant().key(), &mut counts);
        if !step.muted {
            stages.push(Stage {
                pass: step.pass.clone().into(),
                label: step.pass.variant().label,
                key,
            });
        }
    }
    stages.sort_by_key(|stage| match stage.pass {
        TypedPass::Terrain(_) => 0,
        TypedPass::Fill(FillPass::Ends(_)) => 1,
        TypedPass::Fill(_) => 2,
    });
    stages
}

pub(super) fn generate(
    context: &GeneratorContext<'_>,
    region: &Region,
    progress: &Progress,
) -> Result<Level> {
    first_accepted(context, region, progress).map(|(_, level)| level)
}

/// The first try that meets every constraint, and its number.
fn first_accepted(
    context: &GeneratorContext<'_>,
    region: &Region,
    progress: &Progress,
) -> Result<(i32, Level)> {
    let mut record = Record::new(region);
    for attempt in 0..region.tries {
        let level = build(context, region, attempt, Extent::Whole, progress)?;
        if record.judge(&level) {
            return Ok((attempt, level));
        }
        if record.is_hopeless() {
            break;
        }
    }
    Err(record.failure())
}

/// One try.
fn build(
    context: &GeneratorContext<'_>,
    region: &Region,
    attempt: i32,
    extent: Extent,
    progress: &Progress,
) -> Result<Level> {
    let stages = stages(&region.passes);
    let stream = |stage: &Stage| Rng::new(context.seed, &format!("{attempt}/{}", stage.key));
    let wanted = match extent {
        Extent::Whole => &stages[..],
        Extent::Stages(count) => &stages[..count.min(stages.len())],
    };

    let mut draft = Draft::new(region.size(), context.legend.clone());
    let misfits = kept::lay(context, &region.kept, &mut draft)?;
    if extent == Extent::Whole {
        kept::refuse_misfits(misfits, &draft)?;
    }
    for (done, stage) in wanted.iter().enumerate() {
        if let TypedPass::Terrain(pass) = &stage.pass {
            progress.report(done, stages.len())?;
            passes::apply(context, pass, &mut draft, &mut stream(stage), progress)
                .map_err(|error| error.within(&stage.key))?;
        }
    }
    let is_filled = |stage: &Stage| matches!(stage.pass, TypedPass::Fill(_));
    if wanted.len() < stages.len() && !wanted.iter().any(is_filled) {
        return Ok(context.level(draft.terrain()));
    }

    // Whatever the passes left, the floor is one area before anything is placed on it.
    join_every_pocket(&mut draft);
    let mut filler = Filler::new(context, &draft, attempt)?;
    if extent == Extent::Whole {
        kept::refuse_cut_off(context, filler.level(), &draft)?;
    }
    for (done, stage) in wanted.iter().enumerate() {
        if let TypedPass::Fill(pass) = &stage.pass {
            progress.report(done, stages.len())?;
            filler
                .apply(pass, &mut stream(stage))
                .map_err(|error| error.within(&stage.key))?;
        }
    }
    Ok(filler.finish())
}
