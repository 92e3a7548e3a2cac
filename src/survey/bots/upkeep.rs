//! A bot's housekeeping: mist, exhaustion, scouting, shops, beds and salvage.

use super::{Style, Turn};
use crate::content::{Effect, Feature, Function, Machine, Stance};
use crate::level::{Mist, ObjectKind};
use crate::play::{Action, Mark};

impl Style {
    /// The share of the temptation cap that it runs up before it troubles to clear mist.
    fn heedless_until(self) -> f64 {
        [0.15, 0.8, 0.4][self as usize]
    }
}

impl Turn<'_> {
    /// Something worth doing where the party stands.
    pub(super) fn chore(&mut self) -> Option<Action> {
        let (view, at) = (self.view, self.view.party().at);
        if let Some(journey) = view.journey() {
            let is_upgrade = |name: &str| {
                let effects = view
                    .setup()
                    .library()
                    .find::<Feature>(name)
                    .map(|feature| &feature.effects[..]);
                effects
                    .unwrap_or_default()
                    .iter()
                    .any(|effect| matches!(effect, Effect::Attack(_) | Effect::Defence(_)))
            };
            let wares = (1..)
                .zip(journey.wares())
                .filter(|(_, ware)| ware.price <= view.party().gold);
            let wanted = wares.filter(|(_, ware)| {
                ware.is_key
                    || self.style != Style::Rusher && ware.price > 0 && is_upgrade(&ware.name)
            });
            if let Some((number, _)) = wanted.max_by_key(|(_, ware)| (ware.is_key, ware.price)) {
                return Some(Action::Buy(number));
            }
            if self.needs_rest()
                && view.marks().any(|(cell, mark)| {
                    cell == at && matches!(mark, Mark::Plain(ObjectKind::Inn, _))
                })
            {
                return Some(Action::Rest);
            }
            if let Some(leave) = self.allowed(Action::Leave) {
                return Some(leave);
            }
        }
        if self.style == Style::Rusher || view.garrison().is_none() {
            return None;
        }
        let beside = |stance| {
            view.tokens()
                .find(|token| token.stance == stance && token.at.range(at) == 1)
        };
        let is_relay = |machine: &&crate::Object| {
            view.setup()
                .library()
                .find::<Machine>(&machine.name)
                .is_some_and(|it| it.function == Function::Relay)
        };
        let mut relays = view
            .machines()
            .filter(is_relay)
            .flat_map(|relay| &relay.cells);
        (beside(Stance::Disabled).and_then(|robot| self.allowed(Action::Hack(Some(robot.at)))))
            .or_else(|| {
                beside(Stance::Unpowered)
                    .filter(|_| self.health() < 1.0)
                    .and_then(|_| self.allowed(Action::Strip))
            })
            .or_else(|| relays.find_map(|&cell| self.allowed(Action::Fire(Some(cell)))))
    }

    /// The action, or what has to come before it: clearing mist, resting or scouting.
    pub(super) fn tend(&mut self, action: Action) -> Action {
        let (view, at) = (self.view, self.view.party().at);
        let next = if let Action::Walk(direction) = action {
            at.step(direction)
        } else {
            at
        };
        let first = self
            .mind_the_mist(action, next)
            .or_else(|| self.search(next));
        let chosen = first.or_else(|| self.allowed(action));
        if chosen.is_none()
            && view.crawl().is_none_or(|crawl| {
                crawl
                    .exhaustion
                    .iter()
                    .all(|&it| it + crawl.rules.walk_cost <= crawl.rules.exhaustion_cap)
            })
        {
            self.notes.stood.set(next, true);
            self.notes.path.clear();
        }
        chosen.unwrap_or(Action::Rest)
    }

    fn mind_the_mist(&self, action: Action, next: crate::Pos) -> Option<Action> {
        let (view, at, crawl) = (self.view, self.view.party().at, self.view.crawl()?);
        let share = |value: i32, cap: i32| f64::from(value) / f64::from(cap);
        let temptation = share(crawl.temptation, crawl.rules.temptation_cap);
        let heeds = temptation >= self.style.heedless_until();
        let is_misty = |pos| heeds && view.mist(pos) != Mist::None;
        if next == at && action != Action::Rest {
            // In a fight, only the last of its will is worth a round.
            return (temptation > 0.85 && is_misty(at)).then(|| self.allowed(Action::Clear))?;
        }
        // It keeps enough in hand to clear twice, and rests only where that is free.
        let in_hand = crawl.rules.exhaustion_cap - crawl.exhaustion.into_iter().max().unwrap_or(0);
        let is_spent = in_hand < 2 * (crawl.rules.clear_cost + crawl.rules.walk_cost)
            && crawl.rules.rest_relief > 0;
        match () {
            () if is_spent && !is_misty(at) => Some(Action::Rest),
            () if is_misty(next) || is_spent => self.allowed(Action::Clear).or(Some(Action::Rest)),
            () => None,
        }
    }

    /// Scouts or scans before a step onto ground that has not been searched for traps.
    fn search(&mut self, next: crate::Pos) -> Option<Action> {
        let (view, at) = (self.view, self.view.party().at);
        if self.style == Style::Rusher
            || next == at
            || self.notes.searched.get(next)
            || view.tokens().any(|token| token.hostile)
        {
            return None;
        }
        let (action, range) = match view.crawl() {
            _ if view.setup().kit.scanner > 0 => (Action::Scan, view.setup().kit.scanner),
            Some(crawl) => (Action::Scout, crawl.rules.scout_range),
            None => return None,
        };
        self.allowed(action)?;
        at.within(range)
            .chain([next])
            .for_each(|pos| self.notes.searched.set(pos, true));
        self.notes.path.clear();
        Some(action)
    }
}
