//! What a prefab's script can come to, and the level of any one roll of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::populate::Script;
use super::variation::{Spot, Variant, Variation};
use super::{Blueprint, GeneratorContext, garrison};
use crate::content::{Entry, Placement, Prefab, Reference};
use crate::error::Result;
use crate::grid::Pos;
use crate::level::{Legend, Level};
use crate::random::Rng;

/// For each spot of a script, in order, what it places. `None` if the spot does not appear at
/// all, and so has no triggers either.
pub type Roll = Vec<Option<Placement>>;

impl Blueprint {
    fn context(&self, legend: &Arc<Legend>, seed: u64) -> GeneratorContext<'_> {
        GeneratorContext {
            blueprint: self,
            library: &self.library,
            legend: legend.clone(),
            seed,
        }
    }

    /// How a prefab varies at this blueprint's depth.
    pub(crate) fn variation<'a>(
        &'a self,
        prefab: &'a Prefab,
        legend: &Arc<Legend>,
    ) -> Variation<'a> {
        Variation::new(self.context(legend, 0), prefab)
    }

    /// The prefab that this blueprint shows, on its own, as it is in the map of a seed. `None` if it
    /// is mirrored there.
    pub(crate) fn prefab_of_seed(
        &self,
        legend: &Arc<Legend>,
        seed: u64,
    ) -> Result<Option<(Variant, Level)>> {
        let context = self.context(legend, seed);
        let stream = match self.preset.map.garrison() {
            Some(garrison) => garrison::first_stream(&context, garrison)?,
            None => Some(super::painted::STREAM.to_owned()),
        };
        let Some(stream) = stream else {
            return Ok(None);
        };
        let variant = context.vary(&self.name, &stream)?;
        let mut level = context.terrain_of(&variant.prefab);
        level.start = context
            .furnish(&mut level, &variant, Pos::default(), &stream)?
            .start;
        Ok(Some((variant, level)))
    }
}

/// Rolls one variant of a prefab on its own, as one preset would.
pub struct Roller<'a> {
    context: GeneratorContext<'a>,
    prefab: &'a Prefab,
    script: Script<'a>,
    /// The terrain alone.
    bare: Level,
}

impl<'a> Roller<'a> {
    pub fn new(blueprint: &'a Blueprint, variant: &'a Variant, legend: &Arc<Legend>) -> Self {
        let context = blueprint.context(legend, 0);
        let prefab = &variant.prefab;
        Self {
            bare: context.terrain_of(prefab),
            script: Script::new(variant, Pos::default()),
            context,
            prefab,
        }
    }

    pub fn spots(&self) -> &[Spot] {
        &self.script.spots
    }

    /// The level of a roll. It has a start only if the roll places one.
    pub fn level(&self, roll: &Roll) -> Result<Level> {
        let mut level = self.bare.clone();
        level.install_machines(self.prefab, Pos::default(), self.context.library);
        let rng = &mut Rng::new(0, "squads");
        let mut start = None;
        for (patch, placed) in roll.iter().enumerate() {
            if let Some(what) = placed {
                let entry = Entry {
                    what: what.clone(),
                    ..Entry::default()
                };
                start = start.or(self.context.lay_patch(
                    &mut level,
                    &self.script,
                    patch,
                    &entry,
                    rng,
                )?);
            }
        }
        level.start = start;
        Ok(level)
    }

    /// All that a reference can place at the blueprint's depth. A name that means nothing, which
    /// is an error of its own, counts as nothing.
    pub fn outcomes(&self, reference: &Reference) -> Vec<Placement> {
        let context = &self.context;
        let mut outcomes = Vec::new();
        self.follow(reference, |entries, in_table| {
            let mut possible: Vec<&Entry> = entries.iter().collect();
            possible.retain(|entry| context.weight(entry, in_table) > 0);
            if possible.is_empty() {
                outcomes.push(Placement::Nothing);
            }
            for entry in &possible {
                let is_known = match (&entry.what, context.table_named_by(&entry.what)) {
                    (_, Some(table)) if context.library.get(&table).is_ok() => continue,
                    (_, Some(_)) => false,
                    (Placement::Creature(species), _) => context.library.get(species).is_ok(),
                    (Placement::Feature(feature), _) => context.library.get(feature).is_ok(),
                    _ => true,
                };
                outcomes.push(if is_known {
                    entry.what.clone()
                } else {
                    Placement::Nothing
                });
            }
            possible
        });
        if outcomes.is_empty() {
            outcomes.push(Placement::Nothing);
        }
        outcomes
    }

    /// The entries of a reference and of every table under it, at any depth.
    pub fn entries<'b>(&'b self, reference: &'b Reference) -> Vec<&'b Entry> {
        let mut all = Vec::new();
        self.follow(reference, |entries, _| {
            all.extend(entries);
            entries.iter().collect()
        });
        all
    }

    /// Shows `pick` a reference's entries, and once each those of the tables that it picks. It is
    /// also told whether they are a table's.
    fn follow<'b>(
        &'b self,
        reference: &'b Reference,
        mut pick: impl FnMut(&'b [Entry], bool) -> Vec<&'b Entry>,
    ) {
        let mut seen = BTreeSet::new();
        let mut waiting = pick(&reference.place, false);
        while let Some(entry) = waiting.pop() {
            if let Some(name) = self.context.table_named_by(&entry.what)
                && seen.insert(name.name().to_owned())
                && let Ok(table) = self.context.library.get(&name)
            {
                waiting.extend(pick(&table.entries, true));
            }
        }
    }
}
