//! What features do to the party that meets them.

use super::event::{EventKind, Signal};
use super::map::{MapState, PlacedFeature};
use crate::content::{Effect, Feature, FeatureRole, Stance};
use crate::grid::Pos;
use crate::level::{ObjectKind, Squad};

impl MapState {
    pub(super) fn meet(&mut self, spot: &PlacedFeature, at: Pos) {
        if spot.kind == ObjectKind::Portal && !self.setup.in_journey {
            return self.leave(
                self.setup.rules.leaving_relief,
                &format!("The party steps through the portal to {}.", spot.name),
            );
        }
        let Some(feature) = self
            .setup
            .library()
            .find::<Feature>(&spot.name)
            .filter(|_| !spot.kind.is_landmark())
        else {
            return;
        };
        if feature.lasting {
            self.core.spots.insert(
                at,
                PlacedFeature {
                    revealed: true,
                    ..spot.clone()
                },
            );
        } else {
            self.core.spots.remove(&at);
        }
        self.undergo(&spot.name);
    }

    /// Lets a feature do to the party what it does.
    pub fn undergo(&mut self, name: &str) {
        let Some(feature) = self.setup.library().find::<Feature>(name).cloned() else {
            return;
        };
        if !feature.message.is_empty() {
            let kind = if feature.role == FeatureRole::Trap {
                EventKind::Trap
            } else {
                EventKind::Found
            };
            self.tell(kind, self.core.party.at, &feature.message);
        }
        feature
            .effects
            .iter()
            .for_each(|effect| self.apply(effect, name));
    }

    fn apply(&mut self, effect: &Effect, source: &str) {
        let (party, depth) = (&mut self.core.party, self.setup.level.depth);
        let at = party.at;
        match effect {
            Effect::Hurt(by) => {
                _ = self.wound_party(by.amount, &format!("the {}", source.replace('-', " ")), at)
            }
            Effect::Heal(by) => _ = self.heal(by.amount),
            Effect::Gold(by) => party.gold += by.amount,
            Effect::Rubies(by) => party.rubies += by.amount,
            Effect::Attack(by) => party.attack_bonus += by.amount,
            Effect::Defence(by) => party.defence += by.amount,
            Effect::Explosives(by) => party.explosives += by.amount,
            Effect::Hold(turns) => party.held = turns.amount + 1,
            Effect::Alarm(range) => self.sound_alarm(at, range.amount),
            Effect::Reveal(range) => self.map_terrain(range.amount),
            Effect::Summon(species) => {
                _ = self.summon(species.name(), at, &Squad::lone(Stance::Wandering), depth)
            }
            Effect::Recruit(species) => {
                _ = self.summon(species.name(), at, &Squad::lone(Stance::Allied), depth)
            }
            Effect::Tire(_) | Effect::Refresh(_) | Effect::Tempt(_) | Effect::Calm(_) => {
                self.signals.push(Signal::Felt(effect.clone()))
            }
        }
    }

    /// Wakes every hostile in range, sends it to the spot, and raises security.
    pub fn sound_alarm(&mut self, at: Pos, range: i32) {
        self.core.security += self.setup.rules.alarm_security;
        for actor in self
            .core
            .crowd
            .iter_mut()
            .filter(|actor| actor.at().range(at) <= range)
        {
            actor.rouse(at, self.setup.rules.search_turns);
        }
    }
}
