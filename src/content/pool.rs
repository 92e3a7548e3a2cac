//! The quarters that a garrison draws from.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Garrison, Library, Prefab, Role};

/// A quarter and its weight in one pool.
#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub prefab: Arc<Prefab>,
    pub weight: i32,
}

/// The quarters that a garrison's tags and weights admit.
#[derive(Clone, Debug)]
pub struct Pool {
    /// The side of a pinned quarter, or else the side that most of them have.
    pub side: i32,
    /// Those that can be drawn, in order of name.
    pub members: Vec<Member>,
    /// Those that would be, if they were squares of that side.
    #[cfg_attr(not(feature = "authoring"), expect(dead_code))]
    pub misfits: Vec<Member>,
}

impl Pool {
    pub fn of(garrison: &Garrison, library: &Library) -> Self {
        let admitted: Vec<Member> = library
            .all::<Prefab>()
            .filter_map(|(name, prefab)| admit(garrison, name, prefab))
            .collect();
        let pinned = garrison
            .slots()
            .into_iter()
            .find_map(|slot| library.get(slot.pin.as_ref()?).ok());
        let side = match pinned {
            Some(prefab) => prefab.size().width,
            None => commonest_width(&admitted),
        };
        let (members, misfits) = admitted
            .into_iter()
            .partition(|member| member.prefab.is_square_of(side));
        Self {
            side,
            members,
            misfits,
        }
    }

    /// The chance that a position which is not pinned draws this member, in a garrison with no pins.
    #[cfg(feature = "gui")]
    pub fn chance(&self, member: &Member, garrison: &Garrison) -> f64 {
        let is_in_quota = garrison.is_in_quota(&member.prefab);
        let rivals = self
            .members
            .iter()
            .filter(|other| garrison.is_in_quota(&other.prefab) == is_in_quota);
        let in_quota = garrison
            .quota
            .as_ref()
            .map_or(0.0, |quota| f64::from(quota.count) / 4.0);
        let share = if is_in_quota {
            in_quota
        } else {
            1.0 - in_quota
        };
        share * f64::from(member.weight) / rivals.map(|other| f64::from(other.weight)).sum::<f64>()
    }
}

impl Garrison {
    /// Whether a quarter has the quota's tag.
    pub fn is_in_quota(&self, quarter: &Prefab) -> bool {
        self.quota
            .as_ref()
            .is_some_and(|quota| quarter.tags.contains(&quota.tag))
    }

    /// How many of the positions that are not pinned have to draw such a quarter.
    pub fn quota_left(&self, library: &Library) -> usize {
        let pins = || {
            self.slots()
                .into_iter()
                .filter_map(|slot| slot.pin.as_ref())
        };
        let pinned = pins().filter(|pin| {
            library
                .get(pin)
                .is_ok_and(|quarter| self.is_in_quota(quarter))
        });
        let wanted = self.quota.as_ref().map_or(0, |quota| quota.count as usize);
        wanted
            .saturating_sub(pinned.count())
            .min(4 - pins().count())
    }
}

/// A prefab as a member of a garrison's pool, if its role, tags and weight let it in.
fn admit(garrison: &Garrison, name: &str, prefab: &Arc<Prefab>) -> Option<Member> {
    let mut weight = f64::from(prefab.weight);
    for favour in &garrison.favour {
        if prefab.tags.contains(&favour.tag) {
            weight = weight * f64::from(favour.percent) / 100.0;
        }
    }
    let admitted = prefab.role == Role::Quarter && prefab.matches(&garrison.tags) && weight > 0.0;
    admitted.then(|| Member {
        name: name.to_owned(),
        prefab: prefab.clone(),
        weight: weight.ceil() as i32,
    })
}

/// The width that most members have, the largest in a tie. Zero if there are no members.
fn commonest_width(members: &[Member]) -> i32 {
    let mut counts: BTreeMap<i32, usize> = BTreeMap::new();
    for member in members {
        *counts.entry(member.prefab.size().width).or_default() += 1;
    }
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map_or(0, |(width, _)| width)
}
