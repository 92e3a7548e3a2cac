//! The setup of one siege.

use super::PowerSet;
use crate::content::{Layout, Preset, Siege, Waves};
use crate::error::{Result, fail};
use crate::schedule::Ticks;

/// All that a run depends on, beside the designer's [`TestCommand`](super::TestCommand)s.
#[derive(Clone, Debug, PartialEq)]
pub struct SiegeSetup {
    pub rules: Siege,
    pub waves: Waves,
    pub seed: u64,
    pub held: PowerSet,
    /// The time before the first wave.
    pub settle: Ticks,
}

impl SiegeSetup {
    /// A preset's siege with every power held. The waves of any other preset are tried on a standard field.
    pub fn of(preset: &Preset, seed: u64) -> Result<Self> {
        let rules = match (&preset.map, &preset.waves) {
            (Layout::Siege(siege), _) => siege.clone(),
            (_, Some(_)) => Siege::default(),
            (_, None) => fail!("this preset is no siege, and has no shaped waves to try in one"),
        };
        Ok(Self {
            rules,
            waves: preset.waves.clone().unwrap_or_default(),
            seed,
            held: PowerSet::ALL,
            settle: 0,
        })
    }
}
