//! Bouts: the plans that pick the defender's attacks.

use std::fmt;

use super::Power;
use crate::content::Bouts;
use crate::content::field::{Choice as _, choice};
use crate::random::Rng;
use crate::schedule::Ticks;

choice! {
    #[derive(Copy, Eq)]
    pub enum Plan {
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
    Alone(Power),
    Plan(Plan),
}

impl Forced {
    /// The next in the round: automatic, each attack alone, then the other three plans.
    #[must_use]
    pub fn next(self) -> Self {
        let plans = [Plan::MixOfTwo, Plan::MixOfThree, Plan::Rotation].map(Self::Plan);
        let round = [Self::Automatic]
            .into_iter()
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
            Self::Plan(plan) => f.write_str(plan.variant().label),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bout {
    pub at: Ticks,
    /// When it ended, once it has.
    pub until: Option<Ticks>,
    pub plan: Plan,
    /// Never empty.
    pub attacks: Vec<Power>,
    /// The newest wave that had been noticed.
    pub(super) wave: i32,
    pub(super) casts: i32,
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
        let held = attacks.len();
        let others = [
            (Plan::MixOfTwo, rules.mix_of_two, 2),
            (Plan::MixOfThree, rules.mix_of_three, 3),
            (Plan::Rotation, rules.rotation, 2),
        ];
        let plan = match forced {
            Forced::Alone(attack) => {
                attacks = vec![attack];
                Plan::AllOne
            }
            Forced::Plan(plan) => plan,
            Forced::Automatic
                if rng.chance(if for_a_group {
                    rules.all_one_in_groups
                } else {
                    rules.all_one
                }) =>
            {
                Plan::AllOne
            }
            Forced::Automatic => rng
                .weighted(
                    &others,
                    |&(_, weight, needs)| if held >= needs { weight } else { 0 },
                )
                .map_or(Plan::AllOne, |other| other.0),
        };
        rng.shuffle(&mut attacks);
        attacks.truncate([1, 2, 3, held][plan as usize]);
        (!attacks.is_empty()).then_some(Self {
            at: 0,
            until: None,
            plan,
            attacks,
            wave: 0,
            casts: 0,
            turn: 0,
        })
    }

    pub(super) fn next_attack(&mut self, rules: &Bouts, rng: &mut Rng) -> Power {
        self.turn += match self.plan {
            Plan::Rotation => rng.below(self.attacks.len()),
            _ => usize::from(self.casts > 0 && !rng.chance(rules.repeat)),
        };
        self.casts += 1;
        self.attacks[self.turn % self.attacks.len()]
    }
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
