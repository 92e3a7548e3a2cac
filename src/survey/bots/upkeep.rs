//! A bot's housekeeping: mist, exhaustion, scouting, shops, beds and salvage.

use super::{BotStyle, Decision};
use crate::content::{Effect, Feature, Function, Machine, Stance};
use crate::grid::Pos;
use crate::level::{Mist, Object, ObjectKind};
use crate::play::{Action, JourneyView, Mark};

/// On a journey temptation is carried from map to map, so only the rusher runs up more than this share.
const JOURNEY_TOLERANCE: f64 = 0.2;

impl BotStyle {
    /// The share of the temptation cap that it runs up before it troubles to clear mist. Clearing
    /// tires, so a bot that is tired already puts up with more, and hopes for a rest tile.
    fn temptation_tolerance(self, is_tired: bool) -> f64 {
        match (self, is_tired) {
            (Self::Careful | Self::Explorer, false) => 0.4,
            (Self::Careful | Self::Explorer, true) | (Self::Rusher, false) => 0.8,
            (Self::Rusher, true) => 0.9,
        }
    }
}

impl Decision<'_> {
    /// Something worth doing where the party stands.
    pub(super) fn act_in_place(&self) -> Option<Action> {
        if let Some(journey) = self.view.journey() {
            let action = self
                .buy(journey)
                .or_else(|| self.rest_at_inn())
                .or_else(|| {
                    // In a world it first looks for a way onward.
                    let is_done_here =
                        !journey.is_world() || self.is_stuck || self.style == BotStyle::Rusher;
                    self.allowed(Action::Leave).filter(|_| {
                        is_done_here && !journey.way_by_item().is_some_and(|link| self.fears(link))
                    })
                });
            if action.is_some() {
                return action;
            }
        }
        if self.style == BotStyle::Rusher || self.view.garrison().is_none() {
            return None;
        }
        self.hack_robot()
            .or_else(|| self.strip_robot())
            .or_else(|| self.shoot_relay())
    }

    /// Buys a key if it can, and otherwise the dearest upgrade that it can afford. Where a key is
    /// on sale, it saves up for that.
    fn buy(&self, journey: JourneyView<'_>) -> Option<Action> {
        let buys_upgrades =
            self.style != BotStyle::Rusher && !journey.wares().iter().any(|ware| ware.is_key);
        let (number, _) = (1..)
            .zip(journey.wares())
            .filter(|(_, ware)| ware.price <= self.view.party().purse(ware.coin))
            .filter(|(_, ware)| {
                ware.is_key || (buys_upgrades && ware.price > 0 && self.is_upgrade(&ware.name))
            })
            .max_by_key(|(_, ware)| (ware.is_key, ware.price))?;
        Some(Action::Buy(number))
    }

    fn is_upgrade(&self, name: &str) -> bool {
        let Some(feature) = self.view.library().find::<Feature>(name) else {
            return false;
        };
        feature
            .effects
            .iter()
            .any(|effect| matches!(effect, Effect::Attack(_) | Effect::Defence(_)))
    }

    fn rest_at_inn(&self) -> Option<Action> {
        // Nobody sleeps with a foe in sight.
        if !self.needs_rest() || !self.awake_foes().is_empty() {
            return None;
        }
        let at = self.position();
        let is_at_inn = self
            .view
            .marks()
            .any(|(cell, mark)| cell == at && matches!(mark, Mark::Plain(ObjectKind::Inn, _)));
        is_at_inn.then_some(Action::Rest)
    }

    /// Where a creature in some stance stands next to the party.
    fn adjacent(&self, stance: Stance) -> Option<Pos> {
        let at = self.position();
        self.view
            .tokens()
            .find(|token| token.stance == stance && token.at.range(at) == 1)
            .map(|token| token.at)
    }

    fn hack_robot(&self) -> Option<Action> {
        let robot = self.adjacent(Stance::Disabled)?;
        self.allowed(Action::Hack(Some(robot)))
    }

    fn strip_robot(&self) -> Option<Action> {
        if self.adjacent(Stance::Unpowered).is_some() && self.health() < 1.0 {
            self.allowed(Action::Strip)
        } else {
            None
        }
    }

    fn shoot_relay(&self) -> Option<Action> {
        let library = self.view.library();
        let is_relay = |object: &Object| {
            library
                .find::<Machine>(&object.name)
                .is_some_and(|machine| machine.function == Function::Relay)
        };
        self.view
            .machines()
            .filter(|object| is_relay(object))
            .flat_map(|relay| &relay.cells)
            .find_map(|&cell| self.allowed(Action::Fire(Some(cell))))
    }

    /// The action, or what has to come before it: clearing mist, resting or scouting.
    pub(super) fn with_precautions(&mut self, action: Action) -> Action {
        let next = match action {
            Action::Walk(direction) => self.position().step(direction),
            _ => self.position(),
        };
        let chosen = self
            .dash(action)
            .or_else(|| self.handle_mist(action, next))
            .or_else(|| self.search_for_traps(next))
            .or_else(|| self.allowed(action));
        if chosen.is_none() && !self.is_too_tired_to_walk() {
            // Resting will not lift the refusal, so it counts the cell as explored and plans again.
            self.notes.stood.set(next, true);
            self.notes.path.clear();
        }
        chosen.unwrap_or(Action::Rest)
    }

    /// A run in place of a step through mist, once the way out is near enough to spend all on it.
    fn dash(&self, action: Action) -> Option<Action> {
        let (Action::Walk(direction), Some(crawl)) = (action, self.view.crawl()) else {
            return None;
        };
        let goal = *self.notes.path.first()?;
        let is_way_out = |(at, mark)| at == goal && mark == Mark::Exit { locked: false };
        let cost = self.notes.path.len() as i32 * crawl.rules.walk_cost + crawl.rules.run_cost;
        let can_afford = crawl
            .exhaustion
            .iter()
            .all(|bar| bar + cost <= crawl.rules.exhaustion_cap);
        let is_worth_it = can_afford
            && self.view.journey().is_none()
            && self.view.mist(self.position().step(direction)) != Mist::None
            && self.view.marks().any(is_way_out);
        self.allowed(Action::Run(direction)).filter(|_| is_worth_it)
    }

    fn is_too_tired_to_walk(&self) -> bool {
        let Some(crawl) = self.view.crawl() else {
            return false;
        };
        crawl
            .exhaustion
            .iter()
            .any(|&exhaustion| exhaustion + crawl.rules.walk_cost > crawl.rules.exhaustion_cap)
    }

    /// Clears mist or rests, if that has to come before an action that leaves the party on `next`.
    fn handle_mist(&self, action: Action, next: Pos) -> Option<Action> {
        let crawl = self.view.crawl()?;
        let rules = &crawl.rules;
        let at = self.position();
        let temptation = f64::from(crawl.temptation) / f64::from(rules.temptation_cap);
        let tolerance = match self.view.journey() {
            Some(_) if self.style != BotStyle::Rusher => JOURNEY_TOLERANCE,
            _ => self.style.temptation_tolerance(self.is_tired()),
        };
        let minds_mist = temptation >= tolerance;
        let is_misty = |pos: Pos| minds_mist && self.view.mist(pos) != Mist::None;
        if next == at && action != Action::Rest {
            // In a fight, only the last of its will is worth a round.
            if temptation > 0.85 && is_misty(at) {
                return self.allowed(Action::Clear);
            }
            return None;
        }
        // It keeps enough in hand to clear twice, and rests only where that is free.
        let in_hand = rules.exhaustion_cap - crawl.exhaustion.into_iter().max().unwrap_or(0);
        let is_finished =
            in_hand < 2 * (rules.clear_cost + rules.walk_cost) && rules.rest_relief > 0;
        if is_finished && !is_misty(at) {
            Some(Action::Rest)
        } else if is_misty(next) || is_finished {
            Some(self.allowed(Action::Clear).unwrap_or(Action::Rest))
        } else {
            None
        }
    }

    /// Scouts or scans before a step onto ground that has not been searched for traps.
    fn search_for_traps(&mut self, next: Pos) -> Option<Action> {
        let view = self.view;
        let at = self.position();
        if self.style == BotStyle::Rusher
            || next == at
            || self.notes.searched.get(next)
            || view.tokens().any(|token| token.hostile)
        {
            return None;
        }
        let is_fogged = view.crawl().is_some_and(|crawl| crawl.rules.fogs_scanner);
        let scanner_range = view.kit().scanner;
        let (action, range) = if scanner_range > 0 && !is_fogged {
            (Action::Scan, scanner_range)
        } else {
            (Action::Scout, view.crawl()?.rules.scout_range)
        };
        self.allowed(action)?;
        for pos in at.within(range) {
            self.notes.searched.set(pos, true);
        }
        self.notes.searched.set(next, true);
        self.notes.path.clear();
        Some(action)
    }
}
