//! The interplanar tower: one place behind every one of its doors.

use super::state::{Crossing, Journey};
use crate::content::{Feature, Ref, Tower};
use crate::play::action::{Action, Refusal};
use crate::play::event::{EndCause, Happening, Travel};
use crate::play::map::MapState;
use crate::play::resolve::{TravelAction, refuse};
use crate::words::counted;
use crate::world_map::{LinkKind, PlaceId, PlaceKind};

/// How many a jump has to be paid for: the party's members and its allies.
pub(super) fn travellers(map: &MapState) -> i32 {
    let allies = map.saved.actors.iter().filter(|actor| actor.is_ally());
    map.setup.kit.members + allies.map(|ally| ally.members.len() as i32).sum::<i32>()
}

/// The price of a jump that costs so much a traveller, if the party can pay it.
pub(super) fn fare(each: i32, map: &MapState) -> Result<i32, Refusal> {
    let price = each * travellers(map);
    let rubies = map.saved.party.rubies;
    if price > rubies {
        return refuse(format!(
            "that jump costs {}, {each} a traveller, and the party has {rubies}",
            counted(price, "ruby")
        ));
    }
    Ok(price)
}

impl Journey {
    pub(super) fn tower(&self) -> Option<&Tower> {
        self.setup.blueprint.preset.tower.as_ref()
    }

    pub(super) fn is_in_tower(&self) -> bool {
        self.graph()[self.progress.here].kind == PlaceKind::Tower
    }

    pub(super) fn review_tower(&mut self, map: &mut MapState) {
        if self.is_in_tower() && !self.progress.tower.cleared && !map.saved.actors.any_hostile() {
            self.progress.tower.cleared = true;
            map.report_here(Happening::Travel(Travel::TowerCleared));
        }
    }

    /// Each day a jump's danger may ease, and an incursion may retake the tower.
    pub(super) fn begin_tower_day(&mut self, map: &mut MapState) {
        let Some(rules) = &self.setup.blueprint.preset.tower else {
            return;
        };
        let Some(place) = self.graph().tower() else {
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
            self.parked.remove(&place);
            map.report_here(Happening::Travel(Travel::TowerRetaken));
        }
    }

    /// The other places where the tower stands, but for those from which the run could not be won.
    pub(super) fn destinations(&self) -> impl Iterator<Item = PlaceId> {
        self.links_here()
            .filter(|(_, link)| link.kind == LinkKind::Tower && link.back)
            .filter_map(|(_, link)| link.to)
            .filter(|&to| {
                to != self.progress.came_from && self.graph().can_finish(to, &self.progress.keys)
            })
    }

    /// The tower's rules, if the party is in it and it will jump.
    pub(super) fn cleared_tower(&self) -> Result<&Tower, Refusal> {
        let (Some(tower), true) = (self.tower(), self.is_in_tower()) else {
            return refuse("the party is not in the tower");
        };
        if !self.progress.tower.cleared {
            return refuse("the tower has to be cleared first");
        }
        Ok(tower)
    }

    /// Raises the danger of jumps, and gives the disaster of this one, if it has one.
    pub(super) fn roll_disaster(&mut self, tower: &Tower) -> Option<Ref<Feature>> {
        let progress = &mut self.progress;
        let drawn = progress.rng.pick(&tower.disasters);
        let disaster = drawn.filter(|_| {
            progress
                .rng
                .chance(f64::from(progress.tower.danger) / 100.0)
        });
        progress.tower.danger += tower.jump_danger;
        disaster.cloned()
    }

    pub(super) fn resolve_jump(
        &self,
        action: Action,
        map: &MapState,
    ) -> Result<TravelAction, Refusal> {
        let tower = self.cleared_tower()?;
        let (to, each) = match action {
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
        let price = fare(each, map)?;
        Ok(TravelAction::Jump { to, price })
    }

    pub(super) fn jump(&mut self, to: Option<PlaceId>, price: i32, map: &mut MapState) {
        let preset = self.setup.blueprint.preset.clone();
        let Some(tower) = &preset.tower else { return };
        map.saved.party.rubies -= price;
        map.report_here(Happening::Travel(Travel::TowerJumped { price }));
        // A plane that is played alone has no home in it.
        if preset.world().is_none() && to == Some(PlaceId::START) {
            return map.end(EndCause::JumpedHome);
        }

        let anywhere: Vec<PlaceId> = self.destinations().collect();
        let rng = &mut self.progress.rng;
        let to = to
            .or_else(|| rng.pick(&anywhere).copied())
            .unwrap_or(PlaceId::START);
        let disaster = self.roll_disaster(tower);
        self.crossing = Some(Crossing {
            to,
            landing: self.landing(self.progress.here, to),
            relief: map.setup.rules.leaving_relief,
            disaster,
        });
    }
}
