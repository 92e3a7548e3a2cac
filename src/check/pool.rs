//! The pools that are checked: which quarters each has, and how many garrisons they make.

use std::sync::Arc;

use crate::content::{Garrison, Library, Member, Pool, Prefab, Slot};
use crate::grid::Transform;

/// A pool to check: a preset's, or a lone quarter's.
pub(super) struct NamedPool {
    pub name: String,
    pub garrison: Garrison,
    pub pool: Pool,
}

impl NamedPool {
    /// A garrison's pool, with the quarters that it only pins added at a weight of zero.
    pub fn of_preset(name: &str, garrison: &Garrison, library: &Library) -> Self {
        let mut named = Self {
            name: name.to_owned(),
            garrison: garrison.clone(),
            pool: Pool::of(garrison, library),
        };
        for slot in garrison.slots() {
            let Some(pin) = &slot.pin else {
                continue;
            };
            let is_new = named.quarters().all(|quarter| quarter.name != pin.name());
            if is_new && let Ok(prefab) = library.get(pin) {
                let member = Member {
                    name: pin.name().to_owned(),
                    prefab: prefab.clone(),
                    weight: 0,
                };
                if prefab.is_square_of(named.pool.side) {
                    named.pool.members.push(member);
                } else {
                    named.pool.misfits.push(member);
                }
            }
        }
        named
    }

    /// A pool in which a quarter meets only itself.
    pub fn of_lone_quarter(name: &str, prefab: &Arc<Prefab>) -> Self {
        let member = Member {
            name: name.to_owned(),
            prefab: prefab.clone(),
            weight: 1,
        };
        Self {
            name: name.to_owned(),
            garrison: Garrison::default(),
            pool: Pool {
                side: prefab.size().width,
                members: vec![member],
                misfits: Vec::new(),
            },
        }
    }

    /// The members, then the misfits.
    pub fn quarters(&self) -> impl Iterator<Item = &Member> {
        self.pool.members.iter().chain(&self.pool.misfits)
    }

    /// How many different arrangements of quarters it can make.
    pub fn count_garrisons(&self, library: &Library) -> u64 {
        let slots = self.garrison.slots();
        let members = self.pool.members.iter();
        let forms: Vec<u64> = members
            .map(|member| self.count_forms(&member.prefab))
            .collect();
        // Each bit says whether a position draws for the quota.
        let deals = (0..16_u32)
            .filter(|bits| bits.count_ones() as usize == self.garrison.quota_left(library));
        let of_deal = |bits: u32| {
            let choices = (0..4).map(|position| {
                self.count_choices(slots[position], bits >> position & 1 == 1, &forms)
            });
            choices.fold(1, u64::saturating_mul)
        };
        deals.map(of_deal).fold(0, u64::saturating_add)
    }

    /// In how many ways one position can be filled. `forms` has a count for each member.
    fn count_choices(&self, slot: &Slot, draws_for_quota: bool, forms: &[u64]) -> u64 {
        let can_stand_here = |member: &Member| match &slot.pin {
            Some(pin) => member.name == pin.name() && !draws_for_quota,
            None => {
                member.weight > 0 && self.garrison.is_in_quota(&member.prefab) == draws_for_quota
            }
        };
        self.pool
            .members
            .iter()
            .zip(forms)
            .filter(|&(member, _)| can_stand_here(member))
            .map(|(_, &count)| count)
            .sum()
    }

    /// A quarter counts twice if it may be mirrored, and that changes it.
    fn count_forms(&self, quarter: &Prefab) -> u64 {
        let mirror = Transform {
            mirrored: true,
            turns: 0,
        };
        if self.garrison.mirror && quarter.transformed(mirror) != *quarter {
            2
        } else {
            1
        }
    }
}
