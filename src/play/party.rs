//! The party's place, health and belongings.

use serde::{Deserialize, Serialize};

use super::event::Coin;
use super::setup::Setup;
use super::storage::is_default;
use crate::grid::Pos;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PartyState {
    pub at: Pos,
    pub hp: i32,
    pub max_hp: i32,
    /// Added to blows and shots alike.
    pub attack_bonus: i32,
    pub defence: i32,
    pub explosives: i32,
    pub gold: i32,
    pub kills: i32,
    /// The turns of stasis that are left.
    pub held: i32,
    // What only journeys use is left out when unused, so that a lone map's digests do not depend on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rubies: i32,
    /// What is left of the last map's relay bonus to hacking.
    #[serde(default, skip_serializing_if = "is_default")]
    pub relay_bonus: f64,
    /// The points that parts have added to the chance of a hack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hacking_points: i32,
    /// What the horde has paid, in a world where that buys things.
    #[serde(default, skip_serializing_if = "is_default")]
    pub essence: i32,
}

impl PartyState {
    pub fn purse(&self, coin: Coin) -> i32 {
        match coin {
            Coin::Gold => self.gold,
            Coin::Essence => self.essence,
        }
    }

    /// What its parts and the last map's relays add to the chance of a hack.
    pub fn hacking_bonus(&self) -> f64 {
        self.relay_bonus + f64::from(self.hacking_points) / 100.0
    }

    pub(super) fn new(setup: &Setup) -> Self {
        let kit = &setup.kit;
        Self {
            at: setup.start,
            hp: (kit.hp - i32::from(setup.options.wounds)).max(1),
            max_hp: kit.hp,
            attack_bonus: 0,
            defence: kit.defence,
            explosives: kit.explosives,
            gold: 0,
            kills: 0,
            held: 0,
            rubies: 0,
            relay_bonus: 0.0,
            hacking_points: 0,
            essence: 0,
        }
    }
}
