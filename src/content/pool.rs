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
    pub misfits: Vec<Member>,
}

impl Pool {
    pub fn of(garrison: &Garrison, library: &Library) -> Self {
        let admit = |(name, prefab): (&str, &Arc<Prefab>)| {
            let favours = garrison
                .favour
                .iter()
                .filter(|favour| prefab.tags.contains(&favour.tag));
            let weight = favours.fold(f64::from(prefab.weight), |weight, favour| {
                weight * f64::from(favour.percent) / 100.0
            });
            let admitted =
                prefab.role == Role::Quarter && prefab.matches(&garrison.tags) && weight > 0.0;
            admitted.then(|| Member {
                name: name.to_owned(),
                prefab: prefab.clone(),
                weight: weight.ceil() as i32,
            })
        };
        let admitted: Vec<Member> = library.all::<Prefab>().filter_map(admit).collect();
        let mut counts = BTreeMap::new();
        admitted
            .iter()
            .for_each(|member| *counts.entry(member.prefab.size().width).or_insert(0) += 1);
        let pinned = garrison
            .slots()
            .into_iter()
            .find_map(|slot| library.get(slot.pin.as_ref()?).ok());
        let usual = counts
            .into_iter()
            .max_by_key(|&(_, count)| count)
            .map_or(0, |(side, _)| side);
        let side = pinned.map_or(usual, |prefab| prefab.size().width);
        let (members, misfits) = admitted
            .into_iter()
            .partition(|member| member.prefab.is_square_of(side));
        Self {
            side,
            members,
            misfits,
        }
    }

    /// The chance that a position which is not pinned draws this member.
    pub fn chance(&self, member: &Member) -> f64 {
        f64::from(member.weight)
            / self
                .members
                .iter()
                .map(|member| f64::from(member.weight))
                .sum::<f64>()
    }
}
