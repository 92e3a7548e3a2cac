//! Troves, guardians, chests, shops and inns.

use super::{Journey, TravelAction};
use crate::content::{Amount, Effect, Feature};
use crate::grid::Pos;
use crate::level::{Object, ObjectKind};
use crate::play::event::Signal;
use crate::play::map::MapState;
use crate::play::{EventKind, Refusal};

/// Something that a shop sells.
#[derive(Clone, Debug, PartialEq)]
pub struct Ware {
    /// The name of a feature, or of a key.
    pub name: String,
    pub price: i32,
    pub is_key: bool,
}

impl MapState {
    /// What the map was made with on a cell, other than creatures.
    pub(super) fn landmark(&self, at: Pos) -> Option<&Object> {
        self.setup
            .level
            .objects
            .iter()
            .find(|object| object.squad.is_none() && object.at() == at)
    }

    fn is_guarded(&self, site: Pos) -> bool {
        self.core
            .crowd
            .iter()
            .any(|actor| actor.is_hostile() && actor.level.is_some() && actor.home.range(site) <= 1)
    }
}

impl Journey {
    pub(super) fn visit_landmark(&mut self, at: Pos, map: &mut MapState) {
        match map.core.spots.get(&at).map(|spot| spot.kind) {
            Some(ObjectKind::Shop) => {
                let wares = (1..)
                    .zip(self.wares(map))
                    .map(|(number, ware)| format!("{number}. {} ({})", ware.name, ware.price));
                map.tell(
                    EventKind::Trade,
                    at,
                    format!("The shop sells {}.", wares.collect::<Vec<_>>().join(", ")),
                );
            }
            Some(ObjectKind::Inn) => map.tell(
                EventKind::Trade,
                at,
                "Resting at this inn mends the party in full.",
            ),
            Some(kind) if kind.is_site() && map.is_guarded(at) => {
                map.narrate("Its guards have to fall first.")
            }
            Some(kind) if kind.is_site() => self.claim(at, map),
            Some(ObjectKind::Chest) => {
                map.core.spots.remove(&at);
                self.take_keys(at, map);
            }
            // An event has played out by now, and may have had a key to give.
            _ => self.take_keys(at, map),
        }
    }

    fn take_keys(&mut self, at: Pos, map: &mut MapState) {
        for key in map
            .landmark(at)
            .map(|object| object.keys.clone())
            .unwrap_or_default()
        {
            self.take_key(key, map);
        }
    }

    fn take_key(&mut self, key: String, map: &mut MapState) {
        if !self.progress.keys.contains(&key) {
            map.tell(
                EventKind::Found,
                map.core.party.at,
                format!("The party gains the {key}."),
            );
            self.progress.keys.insert(key);
        }
    }

    /// A guardian pays as it falls, wherever that is.
    pub(super) fn reward_guardians(&mut self, home: Pos, map: &mut MapState) {
        for at in home.within(1) {
            if map
                .core
                .spots
                .get(&at)
                .is_some_and(|spot| spot.kind == ObjectKind::Guardian)
                && !map.is_guarded(at)
            {
                self.claim(at, map);
            }
        }
    }

    fn claim(&mut self, at: Pos, map: &mut MapState) {
        let (Some(spot), rules) = (map.core.spots.remove(&at), self.rules()) else {
            return;
        };
        let level = map.landmark(at).and_then(|site| site.level).unwrap_or(1);
        let rubies = if spot.kind == ObjectKind::Guardian {
            rules.guardian_rubies
        } else {
            rules.trove_rubies
        };
        let (gold, points) = (level * rules.site_gold, rules.site_points);
        map.core.party.gold += gold;
        map.core.party.rubies += rubies;
        map.tell(
            EventKind::Found,
            at,
            format!(
                "The {} is claimed. Gold: {gold}. Rubies: {rubies}.",
                spot.name
            ),
        );
        self.take_keys(at, map);
        self.learn(points, level, map);
    }

    /// What the shop underfoot sells. Keys come last, so that buying one renumbers nothing.
    pub(super) fn wares(&self, map: &MapState) -> Vec<Ware> {
        let Some(shop) = map
            .landmark(map.core.party.at)
            .filter(|_| map.stands_on(ObjectKind::Shop))
        else {
            return Vec::new();
        };
        let stock = map.setup.library().all::<Feature>();
        let stock = stock.filter_map(|(name, feature)| {
            Some(Ware {
                name: name.to_owned(),
                price: feature.price?,
                is_key: false,
            })
        });
        // A party that has spent all that the map held must still be able to leave it.
        let can_earn = map.core.spots.values().any(|spot| spot.kind.is_site());
        let price = self.rules().key_price.min(if can_earn {
            i32::MAX
        } else {
            map.core.party.gold
        });
        let keys = shop
            .keys
            .iter()
            .filter(|key| !self.progress.keys.contains(*key));
        stock
            .chain(keys.map(|key| Ware {
                name: key.clone(),
                price,
                is_key: true,
            }))
            .collect()
    }

    pub(super) fn plan_purchase(
        &self,
        number: usize,
        map: &MapState,
    ) -> Result<TravelAction, Refusal> {
        let (wares, gold) = (self.wares(map), map.core.party.gold);
        Err(Refusal::new(match wares.get(number.wrapping_sub(1)) {
            Some(ware) if ware.price <= gold => return Ok(TravelAction::Buy(number - 1)),
            Some(ware) => format!(
                "the price of the {} is {} gold, and the party has {gold}",
                ware.name, ware.price
            ),
            None if map.stands_on(ObjectKind::Shop) => {
                format!("the shop has wares 1 to {}", wares.len())
            }
            None => "the party is not at a shop".to_owned(),
        }))
    }

    pub(super) fn buy(&mut self, index: usize, map: &mut MapState) {
        let Ware {
            name,
            price,
            is_key,
        } = self.wares(map).swap_remove(index);
        map.core.party.gold -= price;
        map.tell(
            EventKind::Trade,
            map.core.party.at,
            format!("The party buys the {name} for {price} gold."),
        );
        if is_key {
            self.take_key(name, map)
        } else {
            map.undergo(&name)
        }
    }

    pub(super) fn sleep(&mut self, map: &mut MapState) {
        let rules = self.rules();
        let (paid, hours, turns) = (
            rules.inn_price.min(map.core.party.gold),
            rules.inn_hours,
            (rules.inn_hours * rules.hour_turns) as u32,
        );
        map.core.party.gold -= paid;
        let (healed, at) = (map.heal(i32::MAX), map.core.party.at);
        map.tell(
            EventKind::Trade,
            at,
            format!("The party sleeps {hours} hours for {paid} gold, and heals {healed}."),
        );
        self.catch_up(turns, map);
        map.set_down(at, Vec::new());
        self.pass(turns, map);
        for ally in map.core.crowd.iter_mut().filter(|actor| actor.is_ally()) {
            ally.members.fill(ally.stats.hp);
        }
        self.progress.weariness = Default::default();
        let wholly = Amount {
            amount: i32::from(i16::MAX),
        };
        map.signals
            .extend([Effect::Refresh(wholly.clone()), Effect::Calm(wholly)].map(Signal::Felt));
    }
}
