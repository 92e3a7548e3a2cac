//! What the play pane shows of formations, and of a battle in the crawl.

use super::actor::ActorId;
use super::view::View;
use crate::content::Formation;
use crate::level::Mist;

pub struct BattleView {
    pub foes: Vec<Ranks>,
    pub seconds: i32,
    pub round_seconds: i32,
    /// So many seconds are a turn of the world.
    pub turn_seconds: i32,
    pub mist: Mist,
    /// What the mist thickens to next, and in how many seconds.
    pub thickens: Option<(Mist, i32)>,
    pub has_reinforcements: bool,
}

/// One squad of a battle.
pub struct Ranks {
    pub id: ActorId,
    /// The health of each member, rank by rank from the front.
    pub ranks: Vec<Vec<i32>>,
    pub full_hp: i32,
    /// It shoots, so every rank strikes.
    pub all_strike: bool,
}

impl View<'_> {
    /// How many stand in each rank of a squad, from the front. A wedge widens towards the back.
    pub fn rank_widths(self, count: usize, formation: Formation) -> Vec<usize> {
        let mut width = self.map.setup.rules.front(formation);
        let (mut widths, mut left) = (Vec::new(), count);
        while left > 0 {
            widths.push(width.min(left));
            left = left.saturating_sub(width);
            width += usize::from(formation == Formation::Wedge);
        }
        widths
    }

    pub fn battle(self) -> Option<BattleView> {
        let crawl = self.crawl()?;
        let (seconds, rules) = (crawl.battle_seconds?, &crawl.rules);
        let foes = self
            .map
            .saved
            .actors
            .iter()
            .filter(|actor| actor.in_battle)
            .map(|foe| {
                let mut members = foe.members.iter().copied();
                let widths = self.rank_widths(foe.members.len(), foe.formation);
                Ranks {
                    id: foe.id,
                    ranks: widths
                        .into_iter()
                        .map(|width| members.by_ref().take(width).collect())
                        .collect(),
                    full_hp: foe.stats.hp,
                    all_strike: foe.range > 1,
                }
            });
        let mist_after = |turns: i32| {
            crawl.mist_in_turn(
                self.party().at,
                self.map.saved.turn + turns as u32,
                self.map,
            )
        };
        let change = (1..=rules.soft_after + rules.hard_after)
            .find(|&turns| mist_after(turns) != mist_after(0));
        let until = |turns: i32| turns * rules.turn_seconds - seconds % rules.turn_seconds;
        Some(BattleView {
            foes: foes.collect(),
            seconds,
            round_seconds: rules.round_seconds,
            turn_seconds: rules.turn_seconds,
            mist: mist_after(0),
            thickens: change.map(|turns| (mist_after(turns), until(turns))),
            has_reinforcements: rules.reinforcements,
        })
    }
}
