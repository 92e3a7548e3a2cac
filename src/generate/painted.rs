//! Makes the map of a painted Level prefab.

use super::GeneratorContext;

use crate::content::{Painted, Prefab, Ref};
use crate::error::{Error, Result, fail};
use crate::grid::{Grid, Pos};
use crate::level::{Level, undefined_marks};

/// The random stream under which a Level's script is rolled.
pub(super) const STREAM: &str = "script";

impl GeneratorContext<'_> {
    /// Refuses a prefab with a glyph that means nothing, which would otherwise vanish in silence.
    pub(super) fn validate_glyphs(&self, name: &Ref<Prefab>) -> Result<()> {
        let faults = undefined_marks(self.library.get(name)?, self.library, &self.legend);
        match faults.first() {
            Some(mark) => Err(Error::new(mark.to_string()).in_file(self.library.file(&name.id()))),
            None => Ok(()),
        }
    }
}

pub(super) fn generate(context: &GeneratorContext<'_>, painted: &Painted) -> Result<Level> {
    context.validate_glyphs(&painted.prefab)?;
    let prefab = context.library.get(&painted.prefab)?;
    let terrain = Grid::from_fn(prefab.size(), |pos| context.legend.tile_in(prefab, pos));
    let mut level = context.level(terrain);
    let marks = context.furnish(&mut level, prefab, Pos::default(), STREAM)?;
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
