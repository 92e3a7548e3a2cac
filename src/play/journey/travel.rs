//! The actions that only a journey has: whether each is allowed, and what it does.

use super::Journey;
use crate::level::ObjectKind;
use crate::play::event::Signal;
use crate::play::map::MapState;
use crate::play::{Action, Refusal};
use crate::world_map::{LinkId, LinkKind, PlaceId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TravelAction {
    /// Takes the way underfoot.
    Enter,
    /// Leaves by an item.
    Leave(LinkId),
    /// Hacks an access machine.
    Unlock(LinkId),
    /// Buys the ware with this index.
    Buy(usize),
    Sleep,
    /// Jumps from the tower, at a price for each traveller. With no place, to a random one.
    Jump(Option<PlaceId>, i32),
}

impl Journey {
    /// The errand that an action comes to. With none, it is left to the map's own rules.
    pub fn plan(&self, action: Action, map: &MapState) -> Option<Result<TravelAction, Refusal>> {
        let at = map.core.party.at;
        Some(match action {
            Action::Enter => self.plan_enter(at),
            Action::Leave => self.plan_leave(),
            Action::Buy(number) => self.plan_purchase(usize::from(number), map),
            Action::JumpHome | Action::JumpAnywhere | Action::Jump(_) => {
                self.plan_jump(action, map)
            }
            Action::Hack(aim) => {
                let is_aimed_at = |id: &LinkId| {
                    self.graph()[*id]
                        .cells
                        .iter()
                        .any(|&cell| cell.range(at) <= 1 && aim.is_none_or(|aim| aim == cell))
                };
                Ok(TravelAction::Unlock(
                    self.links_here()
                        .map(|(id, _)| id)
                        .filter(|&id| self.is_shut(id))
                        .find(is_aimed_at)?,
                ))
            }
            Action::Rest if map.stands_on(ObjectKind::Inn) && !map.is_threatened() => {
                Ok(TravelAction::Sleep)
            }
            _ => return None,
        })
    }

    fn plan_enter(&self, at: crate::grid::Pos) -> Result<TravelAction, Refusal> {
        let Some(id) = self.link_at(at) else {
            return Err(Refusal::new("there is no way to enter here"));
        };
        self.bar(id)
            .map_or(Ok(TravelAction::Enter), |bar| Err(Refusal::new(bar)))
    }

    fn plan_leave(&self) -> Result<TravelAction, Refusal> {
        let usable = self
            .links_here()
            .filter(|(_, link)| link.by == LinkKind::Item && link.opens_to(&self.progress.keys));
        let best = usable.min_by_key(|(_, link)| link.to != Some(self.progress.came_from));
        best.map(|(id, _)| TravelAction::Leave(id))
            .ok_or_else(|| Refusal::new("the party has no item that leaves this place"))
    }

    pub fn perform(&mut self, travel: TravelAction, map: &mut MapState) {
        let (at, relief) = (map.core.party.at, map.setup.rules.leaving_relief);
        match travel {
            TravelAction::Enter
                if map.setup.blueprint.preset.garrison.is_some()
                    && map.setup.level.exits.contains(&at) =>
            {
                map.signals.push(Signal::AtExit(at))
            }
            TravelAction::Enter => self.take_way_at(at, relief, map),
            TravelAction::Leave(link) => self.take(link, relief, map),
            TravelAction::Unlock(link) => self.hack_access(link, map),
            TravelAction::Buy(index) => self.buy(index, map),
            TravelAction::Sleep => self.sleep(map),
            TravelAction::Jump(to, price) => self.jump(to, price, map),
        }
    }
}

impl MapState {
    pub(super) fn stands_on(&self, kind: ObjectKind) -> bool {
        self.core
            .spots
            .get(&self.core.party.at)
            .is_some_and(|spot| spot.kind == kind)
    }

    /// Whether an awake hostile is in sight.
    fn is_threatened(&self) -> bool {
        self.core
            .crowd
            .iter()
            .any(|actor| actor.is_hostile() && actor.is_awake() && self.party_sees(actor.at()))
    }
}
