//! Fire that spreads over one kind of tile.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::Fire;
use crate::grid::Pos;
use crate::play::combat;
use crate::play::event::Participant;
use crate::play::map::MapState;
use crate::play::storage::by_cell;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fires {
    /// The turn in which each cell that burns, or is spent, caught.
    #[serde(with = "by_cell")]
    caught: BTreeMap<Pos, u32>,
}

impl Fires {
    /// The cells that hurt whoever ends the turn in hand on them.
    pub fn burning<'a>(&'a self, fire: &Fire, turn: u32) -> impl Iterator<Item = Pos> + use<'a> {
        let burns = fire.burns as u32;
        let burning = self
            .caught
            .iter()
            .filter(move |&(_, &caught)| turn <= caught + burns);
        burning.map(|(&at, _)| at)
    }

    /// A cell hurts only from the turn after it catches, so there is always time to step off it.
    pub(super) fn end_turn(&mut self, fire: &Fire, map: &mut MapState) {
        let turn = map.saved.turn;
        let burning: Vec<Pos> = self.burning(fire, turn).collect();
        for &at in &burning {
            let source = || Participant::Feature("fire".to_owned());
            if at == map.saved.party.at {
                combat::wound_party(map, fire.hurt, source(), at);
            } else if let Some(actor) = map.saved.actors.at(at).cloned()
                && !(fire.spares_hostiles && actor.is_hostile())
            {
                combat::scorch(map, &actor, fire.hurt, source());
            }
        }

        let lasts = (fire.burns + fire.cools) as u32;
        self.caught.retain(|_, &mut caught| turn < caught + lasts);
        let near = map.saved.party.at.within(fire.range);
        let sources: Vec<Pos> = near
            .filter(|&at| map.terrain().is_of(at, &fire.source))
            .collect();
        for (alight, chance) in [(sources, fire.spark), (burning, fire.spread)] {
            for at in alight.into_iter().flat_map(Pos::around) {
                // Beyond the map is wall, which may be the fuel.
                if map.setup.level.size().contains(at)
                    && map.terrain().is_of(at, &fire.fuel)
                    && !self.caught.contains_key(&at)
                    && map.saved.rng.chance(chance)
                {
                    self.caught.insert(at, turn);
                }
            }
        }
    }
}
