//! The interplanar tower: one place behind every one of its doors.

use serde::{Deserialize, Serialize};

use super::crossing::Crossing;
use super::{Journey, TravelAction};
use crate::content::Tower;
use crate::play::map::MapState;
use crate::play::{Action, Outcome, Refusal};
use crate::world_map::{LinkKind, PlaceId, PlaceKind};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TowerState {
    pub cleared: bool,
    /// The chance that the next jump ends in disaster, in points.
    pub danger: i32,
}

impl Journey {
    pub(super) fn tower(&self) -> Option<&Tower> {
        self.journey_setup.blueprint.preset.tower.as_ref()
    }

    pub(super) fn is_in_tower(&self) -> bool {
        self.graph()[self.progress.here].kind == PlaceKind::Tower
    }

    pub(super) fn review_tower(&mut self, map: &mut MapState) {
        if self.is_in_tower()
            && !self.progress.tower.cleared
            && !map.core.crowd.iter().any(|actor| actor.is_hostile())
        {
            self.progress.tower.cleared = true;
            map.narrate("The tower is cleared, wherever it stands. For rubies it leads home, or to another world.");
        }
    }

    pub(super) fn dawn_on_tower(&mut self, map: &mut MapState) {
        let journey_setup = self.journey_setup.clone();
        let (Some(rules), Some(tower)) =
            (&journey_setup.blueprint.preset.tower, self.graph().tower())
        else {
            return;
        };
        if self.progress.rng.chance(rules.easing_chance) {
            self.progress.tower.danger = (self.progress.tower.danger - rules.easing).max(0);
        }
        if self.progress.tower.cleared
            && !self.is_in_tower()
            && self.progress.rng.chance(rules.incursion_chance)
        {
            self.progress.tower.cleared = false;
            self.parked.remove(&tower);
            map.narrate("An incursion has retaken the tower.");
        }
    }

    /// The other places where the tower stands, but for those from which the run could not be won.
    pub(super) fn destinations(&self) -> impl Iterator<Item = PlaceId> {
        let doors = self
            .links_here()
            .filter(|(_, link)| link.by == LinkKind::Tower && link.back)
            .filter_map(|(_, link)| link.to);
        doors.filter(|&to| {
            to != self.progress.came_from && self.graph().can_finish(to, &self.progress.keys)
        })
    }

    pub(super) fn travellers(&self, map: &MapState) -> i32 {
        map.setup.kit.members
            + map
                .core
                .crowd
                .iter()
                .filter(|actor| actor.is_ally())
                .map(|ally| ally.members.len() as i32)
                .sum::<i32>()
    }

    pub(super) fn plan_jump(
        &self,
        action: Action,
        map: &MapState,
    ) -> Result<TravelAction, Refusal> {
        let refuse = |reason: &str| Err(Refusal::new(reason));
        let Some(tower) = self.tower().filter(|_| self.is_in_tower()) else {
            return refuse("the party is not in the tower");
        };
        let (to, each) = match action {
            _ if !self.progress.tower.cleared => {
                return refuse("the tower has to be cleared first");
            }
            Action::JumpHome => (Some(PlaceId::START), tower.home_price),
            Action::Jump(place) if self.destinations().any(|to| to.0 == usize::from(place)) => {
                (Some(PlaceId(place.into())), tower.chosen_price)
            }
            Action::JumpAnywhere if self.destinations().next().is_some() => {
                (None, tower.random_price)
            }
            Action::Jump(place) if usize::from(place) == self.progress.came_from.0 => {
                return refuse("the door leads back there for nothing");
            }
            _ => return refuse("the tower leads to no such place"),
        };
        match (each * self.travellers(map), map.core.party.rubies) {
            (price, rubies) if price > rubies => refuse(&format!(
                "that jump costs {price} rubies, {each} a traveller, and the party has {rubies}"
            )),
            (price, _) => Ok(TravelAction::Jump(to, price)),
        }
    }

    pub(super) fn jump(&mut self, to: Option<PlaceId>, price: i32, map: &mut MapState) {
        let journey_setup = self.journey_setup.clone();
        let Some(tower) = &journey_setup.blueprint.preset.tower else {
            return;
        };
        map.core.party.rubies -= price;
        map.narrate(format!(
            "The party pays {price} rubies, and the tower jumps."
        ));
        // A plane that is played alone has no home in it.
        if journey_setup.blueprint.preset.world().is_none() && to == Some(PlaceId::START) {
            return map.end(Outcome::Won, "The tower takes the party home.");
        }
        let anywhere: Vec<PlaceId> = self.destinations().collect();
        let (rng, state) = (&mut self.progress.rng, &mut self.progress.tower);
        let to = to
            .or_else(|| rng.pick(&anywhere).copied())
            .unwrap_or(PlaceId::START);
        let disaster = rng
            .pick(&tower.disasters)
            .filter(|_| rng.chance(f64::from(state.danger) / 100.0))
            .cloned();
        state.danger += tower.jump_danger;
        let (landing, relief) = (
            self.landing(self.progress.here, to),
            map.setup.rules.leaving_relief,
        );
        self.bound = Some(Crossing {
            to,
            landing,
            relief,
            disaster,
        });
    }
}
