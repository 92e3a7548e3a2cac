//! The party's experience and levels.

use super::Journey;
use crate::generate::strength;
use crate::play::EventKind;
use crate::play::map::MapState;

/// Beyond this many levels above the party, a foe teaches it no more.
const WIDEST_GAP: i32 = 6;

impl Journey {
    /// Gives the experience for overcoming something of a level, where `points` are for the party's own.
    pub(super) fn learn(&mut self, points: i32, level: i32, map: &mut MapState) {
        let (top_level, level_points) = (self.rules().top_level, self.rules().level_points);
        self.progress.points += (f64::from(points)
            * strength((level - self.progress.level).min(WIDEST_GAP)))
        .round() as i32;
        while self.progress.points >= level_points && self.progress.level < top_level {
            self.progress.points -= level_points;
            self.grow(map);
            map.tell(
                EventKind::Level,
                map.core.party.at,
                format!("The party reaches level {}.", self.progress.level),
            );
        }
        self.progress.points = self.progress.points.min(level_points);
    }

    /// Raises the party by a level. Fractions of attack and defence add up over several.
    pub(super) fn grow(&mut self, map: &mut MapState) {
        let (rules, party, level) = (
            self.rules(),
            &mut map.core.party,
            f64::from(self.progress.level),
        );
        let gain = |each: f64| (each * level) as i32 - (each * (level - 1.0)) as i32;
        party.max_hp += rules.level_hp;
        party.hp += if party.hp > 0 { rules.level_hp } else { 0 };
        party.attack_bonus += gain(rules.level_attack);
        party.defence += gain(rules.level_defence);
        self.progress.level += 1;
    }
}
