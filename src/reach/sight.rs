//! What the party can strike, shoot and throw at from the cells that it can stand on.

use super::Reach;
use crate::content::Opening;
use crate::grid::{BitGrid, Pos, field_of_view};

impl Reach<'_> {
    /// The party leaves open every door that it passes. A hidden door is open only while the
    /// party is beside it.
    pub(super) fn blocks_sight(&self, pos: Pos, party: Option<Pos>) -> bool {
        let tile = self.tile(pos);
        let is_open = match tile.opening {
            Opening::Door if self.changes.contains(&super::Change::LeftOpen(pos)) => true,
            Opening::Door => self.has_been_on(pos),
            Opening::Hidden => party.is_some_and(|party| party.range(pos) <= 1),
            Opening::Phase | Opening::Never => false,
        };
        tile.opaque && !is_open
    }

    fn look_from(&self, party: Pos, range: i32, see: impl FnMut(Pos)) {
        field_of_view(party, range, |pos| self.blocks_sight(pos, Some(party)), see);
    }

    pub(super) fn is_within_arms_reach(&self, target: Pos) -> bool {
        let mut around = target.around().into_iter();
        around.any(|from| self.standing.get(from) && self.can_strike(from, target))
    }

    pub(super) fn can_shoot(&self, target: Pos) -> bool {
        let range = self.ground.abilities.shot_range;
        if range == 0 {
            return false;
        }
        // Sight runs both ways, so only the cells that the target sees are worth trying.
        let is_opaque = |pos: Pos| self.blocks_sight(pos, Some(pos));
        let mut posts = Vec::new();
        field_of_view(target, range, is_opaque, |pos| {
            if self.standing.get(pos) {
                posts.push(pos);
            }
        });
        posts
            .into_iter()
            .any(|post| self.can_shoot_from(post, target))
    }

    pub(super) fn can_shoot_from(&self, post: Pos, target: Pos) -> bool {
        let range = self.ground.abilities.shot_range;
        let mut is_seen = false;
        if post.range(target) <= range {
            self.look_from(post, range, |pos| is_seen |= pos == target);
        }
        is_seen
    }

    pub(super) fn can_destroy(&self, machine: usize) -> bool {
        let mut cells = self.ground.machines[machine].cells.iter();
        self.is_standing(machine)
            && cells.any(|&cell| self.is_within_arms_reach(cell) || self.can_shoot(cell))
    }

    /// The cells that an explosive can be thrown at.
    pub(super) fn throwing_targets(&self) -> BitGrid {
        let mut targets = BitGrid::new(self.standing.size());
        for post in self.standing.iter() {
            self.look_from(post, self.ground.abilities.throw_range, |pos| {
                targets.set(pos, true)
            });
        }
        targets
    }
}
