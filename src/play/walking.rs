//! Where tokens can step, and the walks that they plan. Nothing here changes the game.

use super::actor::{Actor, Actors};
use super::floor::Terrain;
use crate::content::Opening;
use crate::grid::{Pos, can_step, find_path};

/// How many cells a creature considers when it plans a walk.
const SEARCH_LIMIT: usize = 4000;
/// How many steps a creature would go out of its way to avoid a token or a shut door.
const DETOUR: i32 = 4;
/// How many cells are tried for a newcomer before it is given up.
const PLACING_LIMIT: usize = 200;

/// The terrain, and who stands on it.
#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    pub terrain: Terrain<'a>,
    pub actors: &'a Actors,
    pub party: Pos,
}

impl Obstacles<'_> {
    #[inline]
    pub fn is_occupied(&self, pos: Pos) -> bool {
        pos == self.party || self.actors.holds(pos)
    }

    /// Whether the terrain suits an actor, whoever is there now.
    #[inline]
    pub fn can_stand(&self, actor: &Actor, pos: Pos) -> bool {
        if self.terrain.is_sealed(pos) {
            false
        } else if actor.is_hostile() {
            self.terrain.hostile_can_stand(pos)
        } else {
            self.terrain.party_can_stand(pos)
        }
    }

    pub fn free_cell_near(&self, centre: Pos) -> Option<Pos> {
        let can_stand = |pos| self.terrain.party_can_stand(pos);
        let mut found = vec![centre];
        for next in 0..PLACING_LIMIT {
            let cell = *found.get(next)?;
            if can_stand(cell) && !self.is_occupied(cell) {
                return Some(cell);
            }
            for to in cell.around() {
                if !found.contains(&to) && can_step(cell, to, can_stand) {
                    found.push(to);
                }
            }
        }
        None
    }

    /// The cells that an actor could step to now without opening anything.
    pub fn easy_steps(&self, actor: &Actor) -> Vec<Pos> {
        let is_easy = |&to: &Pos| {
            can_step(actor.at(), to, |pos| self.can_stand(actor, pos))
                && !self.is_occupied(to)
                && !self.terrain.is_shut(to)
        };
        actor.at().around().into_iter().filter(is_easy).collect()
    }

    /// The walk that an actor would take. Phase walls cost a hostile no more than floor.
    pub fn plan_walk(&self, actor: &Actor, goal: Pos) -> Vec<Pos> {
        find_path(actor.at(), goal, SEARCH_LIMIT, |pos| {
            if pos != goal && !self.can_stand(actor, pos) {
                return None;
            }
            let is_awkward = (pos != goal && self.is_occupied(pos))
                || (self.terrain.tile(pos).opening == Opening::Door && self.terrain.is_shut(pos));
            Some(if is_awkward { 1 + DETOUR } else { 1 })
        })
    }

    /// The free side of the prey that is farthest from the hunters already on it; or, with none, its own cell.
    pub fn flank(&self, actor: &Actor, prey: Pos) -> Pos {
        let hunters: Vec<Pos> = self
            .actors
            .near(prey, 1)
            .filter(|other| other.is_hostile())
            .map(Actor::at)
            .collect();
        if hunters.is_empty() {
            return prey;
        }
        let merit = |side: &Pos| {
            let nearest_hunter = hunters.iter().map(|hunter| hunter.range(*side)).min();
            (nearest_hunter, -side.distance_squared(actor.at()))
        };
        prey.around()
            .into_iter()
            .filter(|&side| self.can_stand(actor, side) && !self.is_occupied(side))
            .max_by_key(merit)
            .unwrap_or(prey)
    }
}
