//! Troves, guardians, chests, shops and inns.

use super::state::Journey;
use crate::content::{Amount, Effect, Feature};
use crate::grid::Pos;
use crate::level::{Level, Object, ObjectKind};
use crate::play::action::Refusal;
use crate::play::actor::Actors;
use crate::play::event::detail::Cause;
use crate::play::event::{Coin, Find, Happening, Trade, Travel, Ware};
use crate::play::map::MapState;
use crate::play::resolve::{TravelAction, refuse};
use crate::play::signal::Signal;
use crate::play::{features, spawn};

/// What the map was made with on a cell, other than creatures.
pub(super) fn landmark(level: &Level, at: Pos) -> Option<&Object> {
    level
        .objects
        .iter()
        .find(|object| object.squad.is_none() && object.at() == at)
}

fn kind_at(map: &MapState, at: Pos) -> Option<ObjectKind> {
    map.saved.features.get(&at).map(|feature| feature.kind)
}

pub(super) fn stands_on(map: &MapState, kind: ObjectKind) -> bool {
    kind_at(map, map.saved.party.at) == Some(kind)
}

fn is_guarded(actors: &Actors, site: Pos) -> bool {
    actors
        .iter()
        .any(|actor| actor.is_hostile() && actor.level.is_some() && actor.home.range(site) <= 1)
}

impl Journey {
    pub(super) fn visit_landmark(&mut self, at: Pos, map: &mut MapState) {
        match kind_at(map, at) {
            Some(ObjectKind::Shop) => {
                map.report(at, Happening::Trade(Trade::ShopOffer(self.wares(map))))
            }
            Some(ObjectKind::Inn) => map.report(at, Happening::Trade(Trade::InnOffer)),
            Some(kind) if kind.is_site() && is_guarded(&map.saved.actors, at) => {
                map.report_here(Happening::Travel(Travel::SiteGuarded));
            }
            Some(kind) if kind.is_site() => self.claim_site(at, map),
            Some(ObjectKind::Chest) => {
                map.saved.features.remove(&at);
                self.take_keys(at, map);
            }
            // An event has played out by now, and may have had a key to give.
            _ => self.take_keys(at, map),
        }
    }

    fn take_keys(&mut self, at: Pos, map: &mut MapState) {
        let Some(holder) = landmark(&map.setup.level, at) else {
            return;
        };
        for key in holder.keys.clone() {
            self.take_key(key, map);
        }
    }

    fn take_key(&mut self, key: String, map: &mut MapState) {
        if self.progress.keys.insert(key.clone()) {
            map.report_here(Happening::Found(Find::Key(key)));
        }
    }

    /// A guardian pays as it falls, wherever that is.
    pub(super) fn reward_guardians(&mut self, home: Pos, map: &mut MapState) {
        for at in home.within(1) {
            if kind_at(map, at) == Some(ObjectKind::Guardian) && !is_guarded(&map.saved.actors, at)
            {
                self.claim_site(at, map);
            }
        }
    }

    fn claim_site(&mut self, at: Pos, map: &mut MapState) {
        let Some(site) = map.saved.features.remove(&at) else {
            return;
        };
        let rules = self.rules();
        let level = landmark(&map.setup.level, at)
            .and_then(|site| site.level)
            .unwrap_or(1);
        let rubies = if site.kind == ObjectKind::Guardian {
            rules.guardian_rubies
        } else {
            rules.trove_rubies
        };
        let gold = level * rules.site_gold;
        map.saved.party.gold += gold;
        map.saved.party.rubies += rubies;
        map.report(
            at,
            Happening::Found(Find::Site {
                name: site.name,
                gold,
                rubies,
            }),
        );
        self.take_keys(at, map);
        self.gain_experience(self.rules().site_points, level, map);
    }

    /// What the shop underfoot sells. Keys come last, so that buying one renumbers nothing.
    pub(super) fn wares(&self, map: &MapState) -> Vec<Ware> {
        let mut wares = Vec::new();
        if !stands_on(map, ObjectKind::Shop) {
            return wares;
        }
        let Some(shop) = landmark(&map.setup.level, map.saved.party.at) else {
            return wares;
        };
        for (name, feature) in map.setup.library().all::<Feature>() {
            if let Some(price) = feature.price {
                wares.push(Ware {
                    name: name.to_owned(),
                    price,
                    is_key: false,
                    coin: Coin::Gold,
                });
            }
        }
        let for_essence = self
            .setup
            .blueprint
            .preset
            .world()
            .into_iter()
            .flat_map(|world| &world.essence_wares);
        wares.extend(for_essence.map(|ware| Ware {
            name: ware.feature.name().to_owned(),
            price: ware.price,
            is_key: false,
            coin: Coin::Essence,
        }));
        // A party that has spent all that the map held must still be able to leave it.
        let can_earn = map
            .saved
            .features
            .values()
            .any(|feature| feature.kind.is_site());
        let key_price = self.rules().key_price;
        let price = if can_earn {
            key_price
        } else {
            key_price.min(map.saved.party.gold)
        };
        for key in shop
            .keys
            .iter()
            .filter(|key| !self.progress.keys.contains(*key))
        {
            wares.push(Ware {
                name: key.clone(),
                price,
                is_key: true,
                coin: Coin::Gold,
            });
        }
        wares
    }

    /// Wares are numbered from 1.
    pub(super) fn resolve_purchase(
        &self,
        number: usize,
        map: &MapState,
    ) -> Result<TravelAction, Refusal> {
        let wares = self.wares(map);
        let purse = |coin| map.saved.party.purse(coin);
        match number.checked_sub(1).and_then(|index| wares.get(index)) {
            Some(ware) if ware.price <= purse(ware.coin) => Ok(TravelAction::Buy(number - 1)),
            Some(Ware {
                name, price, coin, ..
            }) => refuse(format!(
                "the price of the {name} is {price} {coin}, and the party has {}",
                purse(*coin)
            )),
            None if stands_on(map, ObjectKind::Shop) => {
                refuse(format!("the shop has wares 1 to {}", wares.len()))
            }
            None => refuse("the party is not at a shop"),
        }
    }

    pub(super) fn buy(&mut self, index: usize, map: &mut MapState) {
        let ware = self.wares(map).swap_remove(index);
        match ware.coin {
            Coin::Gold => map.saved.party.gold -= ware.price,
            Coin::Essence => map.saved.party.essence -= ware.price,
        }
        map.report_here(Happening::Trade(Trade::Bought(ware.clone())));
        if ware.is_key {
            self.take_key(ware.name, map);
        } else {
            features::apply(map, &ware.name);
        }
    }

    pub(super) fn sleep(&mut self, map: &mut MapState) {
        let rules = self.rules();
        let hours = rules.inn_hours;
        let turns = (hours * rules.hour_turns) as u32;
        let party = &mut map.saved.party;
        let price = rules.inn_price.min(party.gold);
        party.gold -= price;
        let healed = map.heal_party(i32::MAX, Cause::Told);
        map.report_here(Happening::Trade(Trade::Slept {
            hours,
            price,
            healed,
        }));

        self.catch_up(turns, map);
        spawn::set_party_down(map, map.saved.party.at, Vec::new());
        self.advance_clock(turns, map);

        for ally in map.saved.actors.iter_mut().filter(|actor| actor.is_ally()) {
            ally.members.fill(ally.stats.hp);
        }
        self.progress.crawl_meters = ([0; 2], 0);
        let wholly = Amount {
            amount: i32::from(i16::MAX),
        };
        map.signals.push(Signal::Effect(
            Effect::Refresh(wholly.clone()),
            Cause::Sleeping,
        ));
        map.signals
            .push(Signal::Effect(Effect::Calm(wholly), Cause::Sleeping));
    }
}
