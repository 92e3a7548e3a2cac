//! Doors that make no sense where they hang.

use crate::grid::{BitGrid, Direction, Pos, Rect};

/// A door that can be walked round within this many cells of it stands free.
const WALKED_ROUND: i32 = 2;

/// What a door is hung among.
pub struct Doorways {
    pub doors: BitGrid,
    /// Doors too.
    pub walkable: BitGrid,
    /// What can hold a door up.
    pub walls: BitGrid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorFault {
    /// It does not have floor on two opposite sides.
    Blocked,
    /// It lacks a wall to one side, or there is a way round it close by.
    FreeStanding,
    /// Another door is next to it, or one step beyond.
    Doubled,
}

impl Doorways {
    pub fn fault(&self, door: Pos) -> Option<DoorFault> {
        let leads_on = |way: &Direction| {
            self.walkable.get(door.step(*way)) && self.walkable.get(door.step(way.turned(4)))
        };
        let Some(way) = Direction::SIDES.into_iter().find(leads_on) else {
            return Some(DoorFault::Blocked);
        };
        let (ahead, behind) = (door.step(way), door.step(way.turned(4)));
        let is_framed = [2, -2]
            .into_iter()
            .all(|eighths| self.walls.get(door.step(way.turned(eighths))));
        let mut near = door
            .around()
            .into_iter()
            .chain([ahead.step(way), behind.step(way.turned(4))]);
        if !is_framed || self.has_way_round(door, ahead, behind) {
            Some(DoorFault::FreeStanding)
        } else {
            near.any(|at| self.doors.get(at))
                .then_some(DoorFault::Doubled)
        }
    }

    fn has_way_round(&self, door: Pos, from: Pos, to: Pos) -> bool {
        let near = Rect::spanning(door, door).grown(WALKED_ROUND);
        let mut reached = vec![from];
        let mut next = 0;
        while let Some(at) = reached.get(next) {
            for side in at.sides() {
                if near.contains(side)
                    && self.walkable.get(side)
                    && !self.doors.get(side)
                    && !reached.contains(&side)
                {
                    reached.push(side);
                }
            }
            next += 1;
        }
        reached.contains(&to)
    }
}

impl super::Level {
    pub(crate) fn doorways(&self) -> Doorways {
        Doorways {
            doors: self.doors(),
            walkable: self.where_tile(|tile| tile.lets_hostiles_pass()),
            walls: self.where_tile(|tile| tile.opaque && !tile.walkable),
        }
    }
}
