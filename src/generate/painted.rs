//! Makes the map of a painted Level prefab.

use super::GeneratorContext;

use crate::content::{Painted, Prefab, Ref};
use crate::error::{Error, Result, fail};
use crate::grid::Pos;
use crate::level::{Level, undefined_marks};

/// The random stream under which a Level's script is rolled.
pub(super) const STREAM: &str = "script";

impl GeneratorContext<'_> {
    /// Refuses a prefab with a glyph or a value that means nothing, which would otherwise vanish in silence.
    pub(super) fn validate_prefab(&self, name: &Ref<Prefab>) -> Result<()> {
        let prefab = self.library.get(name)?;
        self.validate(prefab)
            .map_err(|error| error.in_file(self.library.file(&name.id())))
    }

    /// The same, of a prefab that has no file of its own.
    pub(super) fn validate(&self, prefab: &Prefab) -> Result<()> {
        let error = if let Some(mark) = undefined_marks(prefab, self.library, &self.legend).first()
        {
            Error::new(mark.to_string())
        } else if let Some((cells, error)) = self.library.value_faults(prefab).into_iter().next() {
            match cells.first() {
                Some(at) => error.within(format!("cell {at}")),
                None => error,
            }
        } else {
            return Ok(());
        };
        Err(error)
    }
}

pub(super) fn generate(context: &GeneratorContext<'_>, painted: &Painted) -> Result<Level> {
    context.validate_prefab(&painted.prefab)?;
    let variant = context.vary(painted.prefab.name(), STREAM)?;
    let mut level = context.terrain_of(&variant.prefab);
    let marks = context.furnish(&mut level, &variant, Pos::default(), STREAM)?;
    let mut free = level.party_floor();
    for object in &level.objects {
        free.set(object.at(), false);
    }
    let Some(start) = marks.start.or(marks.access).or_else(|| free.iter().next()) else {
        fail!("there is no floor for the party to start on");
    };
    level.start = Some(start);
    level.fields.override_with(marks.fields);
    level.prefabs = marks.fillings;
    Ok(level)
}
