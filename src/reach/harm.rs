//! How far the party gets alive over traps and other features that hurt.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::Reach;
use crate::content::{Effect, Feature, Library};
use crate::grid::{BitGrid, Pos, can_step};

/// The health that a feature takes, or below zero gives.
pub fn damage_of(feature: &Feature) -> i32 {
    let damage = |effect: &Effect| match effect {
        Effect::Hurt(by) => by.amount,
        Effect::Heal(by) => -by.amount,
        _ => 0,
    };
    feature.effects.iter().map(damage).sum()
}

/// The cells of a reach that its least harmful walk from `start` gets to alive, or `None` if
/// nothing on the map hurts. Whatever heals on those cells is taken to be used to the full.
pub fn survivable_cells(reach: &Reach<'_>, start: Pos, library: &Library) -> Option<BitGrid> {
    let mut damage_at = BTreeMap::new();
    for object in &reach.ground.level.objects {
        if object.kind.is_feature()
            && reach.gets_to(object.at())
            && let Some(feature) = library.find::<Feature>(&object.name)
        {
            damage_at.insert(object.at(), damage_of(feature));
        }
    }
    if damage_at.values().all(|&damage| damage <= 0) {
        return None;
    }

    let full_health = reach.ground.abilities.hp;
    let floor = reach.cells();
    let mut health = full_health;
    let mut survived = BitGrid::new(floor.size());
    let mut is_queued = BitGrid::of(floor.size(), [start]);
    let mut waiting = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((lost, from))) = waiting.pop()
        && lost < health
    {
        survived.set(from, true);
        health -= damage_at.get(&from).map_or(0, |&damage| damage.min(0));
        for to in from.around() {
            if can_step(from, to, |pos| floor.get(pos)) && is_queued.insert(to) {
                let damage = damage_at.get(&to).map_or(0, |&damage| damage.max(0));
                if damage < full_health {
                    waiting.push(Reverse((lost + damage, to)));
                }
            }
        }
    }
    Some(survived)
}
