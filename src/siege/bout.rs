//! Bouts: the plans that pick the defender's attacks.

use std::fmt;
#[cfg(feature = "gui")]
use std::iter;

use super::Power;
use crate::content::Bouts;
use crate::content::field::{Choice as _, choice};
use crate::random::Rng;
use crate::schedule::Ticks;

choice! {
    #[derive(Copy, Eq)]
    pub enum BoutPlan {
        /// One attack, held back until the whole group is in reach.
        AllOne = "All one",
        /// Two attacks in turn.
        MixOfTwo = "Mix of 2",
        /// Three attacks in turn.
        MixOfThree = "Mix of 3",
        /// Any attack for each cast.
        Rotation = "Rotation",
    }
}

/// What the designer has made every bout be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Forced {
    #[default]
    Automatic,
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    Alone(Power),
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    BoutPlan(BoutPlan),
}

impl Forced {
    /// The next in the round: automatic, each attack alone, then the other three plans.
    #[must_use]
    #[cfg(feature = "gui")]
    pub fn next(self) -> Self {
        let plans =
            [BoutPlan::MixOfTwo, BoutPlan::MixOfThree, BoutPlan::Rotation].map(Self::BoutPlan);
        let round = iter::once(Self::Automatic)
            .chain(Power::ATTACKS.map(Self::Alone))
            .chain(plans);
        round
            .skip_while(|&forced| forced != self)
            .nth(1)
            .unwrap_or_default()
    }
}

impl fmt::Display for Forced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Automatic => f.write_str("Automatic"),
            Self::Alone(attack) => write!(f, "{} alone", attack.variant().label),
            Self::BoutPlan(plan) => f.write_str(plan.variant().label),
        }
    }
}

/// A stretch of a siege in which the defender follows one plan.
#[derive(Clone, Debug, PartialEq)]
pub struct Bout {
    pub at: Ticks,
    /// When it ended, once it has.
    pub until: Option<Ticks>,
    pub plan: BoutPlan,
    /// Never empty.
    pub attacks: Vec<Power>,
    /// The newest wave that had been noticed.
    pub(super) wave: i32,
    pub(super) casts: i32,
    /// Which attack he is at. It is taken modulo their number.
    turn: usize,
}

impl Bout {
    /// None if he has no attack to plan with.
    pub(super) fn draw(
        rules: &Bouts,
        mut attacks: Vec<Power>,
        forced: Forced,
        for_a_group: bool,
        rng: &mut Rng,
    ) -> Option<Self> {
        let plan = match forced {
            Forced::Alone(attack) => {
                attacks = vec![attack];
                BoutPlan::AllOne
            }
            Forced::BoutPlan(plan) => plan,
            Forced::Automatic => {
                let all_one_chance = if for_a_group {
                    rules.all_one_in_groups
                } else {
                    rules.all_one
                };
                if rng.chance(all_one_chance) {
                    BoutPlan::AllOne
                } else {
                    draw_mixed_plan(rules, attacks.len(), rng)
                }
            }
        };
        rng.shuffle(&mut attacks);
        match plan {
            BoutPlan::AllOne => attacks.truncate(1),
            BoutPlan::MixOfTwo => attacks.truncate(2),
            BoutPlan::MixOfThree => attacks.truncate(3),
            BoutPlan::Rotation => {}
        }
        if attacks.is_empty() {
            return None;
        }
        Some(Self {
            at: 0,
            until: None,
            plan,
            attacks,
            wave: 0,
            casts: 0,
            turn: 0,
        })
    }

    /// Counts a cast, and chooses its attack.
    pub(super) fn next_attack(&mut self, rules: &Bouts, rng: &mut Rng) -> Power {
        if self.plan == BoutPlan::Rotation {
            self.turn += rng.below(self.attacks.len());
        } else if self.casts > 0 && !rng.chance(rules.repeat) {
            self.turn += 1;
        }
        self.casts += 1;
        self.attacks[self.turn % self.attacks.len()]
    }
}

/// A plan of several attacks, among those that he holds enough for. If there is none, he uses one attack.
fn draw_mixed_plan(rules: &Bouts, attacks_held: usize, rng: &mut Rng) -> BoutPlan {
    let if_he_holds = |needed: usize, weight: i32| if attacks_held >= needed { weight } else { 0 };
    let plans = [
        (BoutPlan::MixOfTwo, if_he_holds(2, rules.mix_of_two)),
        (BoutPlan::MixOfThree, if_he_holds(3, rules.mix_of_three)),
        (BoutPlan::Rotation, if_he_holds(2, rules.rotation)),
    ];
    rng.weighted(&plans, |&(_, weight)| weight)
        .map_or(BoutPlan::AllOne, |&(plan, _)| plan)
}

impl fmt::Display for Bout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let attacks: Vec<String> = self
            .attacks
            .iter()
            .map(|attack| attack.variant().key())
            .collect();
        write!(f, "{}: {}", self.plan.variant().label, attacks.join(", "))
    }
}
