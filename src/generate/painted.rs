//! Makes the map of a painted Level prefab.

use super::Job;
use crate::check::undefined_marks;
use crate::content::{Painted, Prefab, Ref};
use crate::error::{Error, Result, fail};
use crate::grid::{Grid, Pos};
use crate::level::Level;

impl Job<'_> {
    /// Refuses a prefab with a glyph that means nothing, which would otherwise vanish in silence.
    pub(super) fn validate_glyphs(&self, name: &Ref<Prefab>) -> Result<()> {
        let faults = undefined_marks(self.library.get(name)?, self.library, &self.legend);
        match faults.first() {
            Some(fault) => {
                Err(Error::new(fault.to_string()).in_file(self.library.file(&name.id())))
            }
            None => Ok(()),
        }
    }
}

pub(super) fn generate(job: &Job<'_>, painted: &Painted) -> Result<Level> {
    job.validate_glyphs(&painted.prefab)?;
    let prefab = job.library.get(&painted.prefab)?;
    let terrain = Grid::from_fn(prefab.size(), |pos| job.legend.tile_in(prefab, pos));
    let mut level = job.level(terrain);
    let marks = job.furnish(&mut level, prefab, Pos::default(), "script")?;
    let mut free = level.party_floor();
    for object in &level.objects {
        free.set(object.at(), false);
    }
    let Some(start) = marks.start.or(marks.access).or_else(|| free.iter().next()) else {
        fail!("there is no floor for the party to start on");
    };
    level.start = Some(start);
    Ok(level)
}
