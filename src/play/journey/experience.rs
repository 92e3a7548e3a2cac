//! The party's experience and levels.

use super::state::Journey;
use crate::generate::strength;
use crate::play::event::Happening;
use crate::play::event::detail::{Cause, Meter};
use crate::play::map::MapState;
use crate::play::party::PartyState;

/// Beyond this many levels above the party, a foe teaches it no more.
const WIDEST_GAP: i32 = 6;

impl Journey {
    /// Gives the experience for overcoming something of a level, where `points` are for the party's own.
    pub(super) fn gain_experience(&mut self, points: i32, level: i32, map: &mut MapState) {
        let level_points = self.rules().level_points;
        let gap = (level - self.progress.level).min(WIDEST_GAP);
        let gained = (f64::from(points) * strength(gap)).round() as i32;
        self.progress.points += gained;
        map.stage_change(Meter::Experience, gained, Cause::Victory);
        while self.progress.points >= level_points && self.progress.level < self.rules().top_level {
            self.progress.points -= level_points;
            let before = map.saved.party.clone();
            self.raise_level(&mut map.saved.party);
            map.report_here(Happening::LevelGained(self.progress.level));
            let party = &map.saved.party;
            for (meter, by) in [
                (Meter::Health, party.hp - before.hp),
                (Meter::Attack, party.attack_bonus - before.attack_bonus),
                (Meter::Defence, party.defence - before.defence),
            ] {
                map.stage_change(meter, by, Cause::NewLevel);
            }
        }
        self.progress.points = self.progress.points.min(level_points);
    }

    /// Fractions of attack and defence add up over several levels.
    pub(super) fn raise_level(&mut self, party: &mut PartyState) {
        let rules = self.rules();
        let level = f64::from(self.progress.level);
        let gain = |each: f64| (each * level) as i32 - (each * (level - 1.0)) as i32;
        party.max_hp += rules.level_hp;
        if party.hp > 0 {
            party.hp += rules.level_hp;
        }
        party.attack_bonus += gain(rules.level_attack);
        party.defence += gain(rules.level_defence);
        self.progress.level += 1;
    }
}
