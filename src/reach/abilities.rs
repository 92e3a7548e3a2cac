//! What a party can do to a map.

use crate::content::{Library, Party, Preset, Ref, Rules};

/// All of a kit and of a preset's rules that bears on reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub hp: i32,
    /// Its blows do damage.
    pub can_strike: bool,
    /// How far it can shoot what it sees. Zero if it cannot shoot, or does no damage.
    pub shot_range: i32,
    pub explosives: i32,
    /// How far it can throw at what it sees.
    pub throw_range: i32,
    pub blast_radius: i32,
    pub blast: i32,
    /// How many triggers can set one another off.
    pub trigger_chain: i32,
    pub alert_range: i32,
    /// Garrison rules are on, so phase walls fall with a generator.
    pub generators_hold_phase_walls: bool,
}

impl Abilities {
    /// The abilities of a preset's own party.
    pub fn of(preset: &Preset, library: &Library) -> Self {
        Self::with_party(&preset.party, preset, library)
    }

    /// A kit or a rule book that is missing counts as the default. That it is missing is reported
    /// elsewhere.
    pub fn with_party(party: &Ref<Party>, preset: &Preset, library: &Library) -> Self {
        let kit = library.get(party).cloned().unwrap_or_default();
        let rules: &Rules = &library.get(&preset.rules).cloned().unwrap_or_default();
        let sight = preset.crawl.as_ref().map_or(kit.sight, |crawl| crawl.sight);
        let does_damage = |attack: i32| attack.max(rules.least_damage) > 0;
        Self {
            hp: kit.hp,
            can_strike: does_damage(kit.attack),
            shot_range: if does_damage(kit.shot) {
                kit.range.min(sight)
            } else {
                0
            },
            explosives: kit.explosives,
            throw_range: kit.throw_range.min(sight),
            blast_radius: kit.blast_radius,
            blast: kit.blast,
            trigger_chain: rules.trigger_chain,
            alert_range: rules.alert_range,
            generators_hold_phase_walls: preset.garrison.is_some(),
        }
    }
}
