//! Troves, guardians, chests, shops and inns.

use super::{Errand, Journey};
use crate::content::{Amount, Effect, Feature};
use crate::grid::Pos;
use crate::level::{Object, ObjectKind};
use crate::play::event::Signal;
use crate::play::world::World;
use crate::play::{EventKind, Refusal};

/// Something that a shop sells.
#[derive(Clone, Debug, PartialEq)]
pub struct Ware {
    /// The name of a feature, or of a key.
    pub name: String,
    pub price: i32,
    pub is_key: bool,
}

impl World {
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
    pub(super) fn visit_landmark(&mut self, at: Pos, world: &mut World) {
        match world.core.spots.get(&at).map(|spot| spot.kind) {
            Some(ObjectKind::Shop) => {
                let wares = (1..)
                    .zip(self.wares(world))
                    .map(|(number, ware)| format!("{number}. {} ({})", ware.name, ware.price));
                world.tell(
                    EventKind::Trade,
                    at,
                    format!("The shop sells {}.", wares.collect::<Vec<_>>().join(", ")),
                );
            }
            Some(ObjectKind::Inn) => world.tell(
                EventKind::Trade,
                at,
                "Resting at this inn mends the party in full.",
            ),
            Some(kind) if kind.is_site() && world.is_guarded(at) => {
                world.narrate("Its guards have to fall first.")
            }
            Some(kind) if kind.is_site() => self.claim(at, world),
            Some(ObjectKind::Chest) => {
                world.core.spots.remove(&at);
                self.take_keys(at, world);
            }
            // An event has played out by now, and may have had a key to give.
            _ => self.take_keys(at, world),
        }
    }

    fn take_keys(&mut self, at: Pos, world: &mut World) {
        for key in world
            .landmark(at)
            .map(|object| object.keys.clone())
            .unwrap_or_default()
        {
            self.take_key(key, world);
        }
    }

    fn take_key(&mut self, key: String, world: &mut World) {
        if !self.progress.keys.contains(&key) {
            world.tell(
                EventKind::Found,
                world.core.party.at,
                format!("The party gains the {key}."),
            );
            self.progress.keys.insert(key);
        }
    }

    /// A guardian pays as it falls, wherever that is.
    pub(super) fn reward_guardians(&mut self, home: Pos, world: &mut World) {
        for at in home.within(1) {
            if world
                .core
                .spots
                .get(&at)
                .is_some_and(|spot| spot.kind == ObjectKind::Guardian)
                && !world.is_guarded(at)
            {
                self.claim(at, world);
            }
        }
    }

    fn claim(&mut self, at: Pos, world: &mut World) {
        let (Some(spot), rules) = (world.core.spots.remove(&at), self.rules()) else {
            return;
        };
        let level = world.landmark(at).and_then(|site| site.level).unwrap_or(1);
        let rubies = if spot.kind == ObjectKind::Guardian {
            rules.guardian_rubies
        } else {
            rules.trove_rubies
        };
        let (gold, points) = (level * rules.site_gold, rules.site_points);
        world.core.party.gold += gold;
        world.core.party.rubies += rubies;
        world.tell(
            EventKind::Found,
            at,
            format!(
                "The {} is claimed. Gold: {gold}. Rubies: {rubies}.",
                spot.name
            ),
        );
        self.take_keys(at, world);
        self.learn(points, level, world);
    }

    /// What the shop underfoot sells. Keys come last, so that buying one renumbers nothing.
    pub(super) fn wares(&self, world: &World) -> Vec<Ware> {
        let Some(shop) = world
            .landmark(world.core.party.at)
            .filter(|_| world.stands_on(ObjectKind::Shop))
        else {
            return Vec::new();
        };
        let stock = world.setup.library().all::<Feature>();
        let stock = stock.filter_map(|(name, feature)| {
            Some(Ware {
                name: name.to_owned(),
                price: feature.price?,
                is_key: false,
            })
        });
        // A party that has spent all that the map held must still be able to leave it.
        let can_earn = world.core.spots.values().any(|spot| spot.kind.is_site());
        let price = self.rules().key_price.min(if can_earn {
            i32::MAX
        } else {
            world.core.party.gold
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

    pub(super) fn plan_purchase(&self, number: usize, world: &World) -> Result<Errand, Refusal> {
        let (wares, gold) = (self.wares(world), world.core.party.gold);
        Err(Refusal::new(match wares.get(number.wrapping_sub(1)) {
            Some(ware) if ware.price <= gold => return Ok(Errand::Buy(number - 1)),
            Some(ware) => format!(
                "the price of the {} is {} gold, and the party has {gold}",
                ware.name, ware.price
            ),
            None if world.stands_on(ObjectKind::Shop) => {
                format!("the shop has wares 1 to {}", wares.len())
            }
            None => "the party is not at a shop".to_owned(),
        }))
    }

    pub(super) fn buy(&mut self, index: usize, world: &mut World) {
        let Ware {
            name,
            price,
            is_key,
        } = self.wares(world).swap_remove(index);
        world.core.party.gold -= price;
        world.tell(
            EventKind::Trade,
            world.core.party.at,
            format!("The party buys the {name} for {price} gold."),
        );
        if is_key {
            self.take_key(name, world)
        } else {
            world.undergo(&name)
        }
    }

    pub(super) fn sleep(&mut self, world: &mut World) {
        let rules = self.rules();
        let (paid, hours, turns) = (
            rules.inn_price.min(world.core.party.gold),
            rules.inn_hours,
            (rules.inn_hours * rules.hour_turns) as u32,
        );
        world.core.party.gold -= paid;
        let (healed, at) = (world.heal(i32::MAX), world.core.party.at);
        world.tell(
            EventKind::Trade,
            at,
            format!("The party sleeps {hours} hours for {paid} gold, and heals {healed}."),
        );
        self.catch_up(turns, world);
        world.set_down(at, Vec::new());
        self.pass(turns, world);
        for ally in world.core.crowd.iter_mut().filter(|actor| actor.is_ally()) {
            ally.members.fill(ally.stats.hp);
        }
        self.progress.weariness = Default::default();
        let wholly = Amount {
            amount: i32::from(i16::MAX),
        };
        world
            .signals
            .extend([Effect::Refresh(wholly.clone()), Effect::Calm(wholly)].map(Signal::Felt));
    }
}
