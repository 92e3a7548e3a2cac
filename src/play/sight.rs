//! What the party sees now, and what it remembers.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::actor::Actor;
use super::map::MapState;
use crate::grid::{BitGrid, Pos, Size, field_of_view, shapes};
use crate::level::{ObjectKind, TileId};

/// The cells with a clear line to the party. Both sides read it, which makes sight symmetric.
#[derive(Clone, Debug, Default)]
pub(super) struct Sight {
    /// Where it was worked out from; none once a door or a wall has changed.
    from: Option<Pos>,
    corner: Pos,
    lines: BitGrid,
}

impl Sight {
    pub fn mark_stale(&mut self) {
        self.from = None;
    }
}

/// The map as the party last saw it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Memory {
    /// Seen, or mapped by a scan.
    pub known: BitGrid,
    pub seen: BitGrid,
    pub razed: BitGrid,
    pub open: BTreeSet<Pos>,
    /// The secret ways that have been seen open.
    pub unmasked: BTreeSet<Pos>,
}

impl Memory {
    pub fn new(size: Size) -> Self {
        let none = BitGrid::new(size);
        Self {
            known: none.clone(),
            seen: none.clone(),
            razed: none,
            open: BTreeSet::new(),
            unmasked: BTreeSet::new(),
        }
    }
}

impl MapState {
    /// Brings sight and memory up to date.
    pub fn look(&mut self) {
        let (at, range) = (self.core.party.at, self.setup.senses.longest);
        if self.sight.from == Some(at) {
            return;
        }
        let corner = at - Pos::new(range, range);
        let mut lines = BitGrid::new(Size::new(2 * range + 1, 2 * range + 1));
        field_of_view(
            at,
            range,
            |pos| self.blocks_sight(pos),
            |pos| lines.set(pos - corner, !self.core.floor.sealed.get(pos)),
        );
        self.sight = Sight {
            from: Some(at),
            corner,
            lines,
        };
        for pos in at.within(self.setup.senses.party) {
            if self.party_sees(pos) {
                self.core.memory.seen.set(pos, true);
                self.remember(pos);
                if self.tile(pos).is_secret() && !self.is_shut(pos) {
                    self.core.memory.unmasked.insert(pos);
                }
            }
        }
    }

    fn remember(&mut self, pos: Pos) {
        let (memory, floor) = (&mut self.core.memory, &self.core.floor);
        memory.known.set(pos, true);
        memory.razed.set(pos, floor.razed.get(pos));
        if floor.open.contains(&pos) {
            memory.open.insert(pos);
        } else {
            memory.open.remove(&pos);
        }
    }

    /// The tile that the party takes a cell to be. What it has not seen, it takes for wall.
    #[inline]
    pub fn believed_tile(&self, pos: Pos) -> TileId {
        let (memory, level) = (&self.core.memory, &self.setup.level);
        match level.terrain.get(pos).filter(|_| memory.known.get(pos)) {
            Some(_) if memory.razed.get(pos) => TileId::FLOOR,
            Some(tile) if !level.legend[tile].is_secret() || memory.unmasked.contains(&pos) => tile,
            _ => TileId::WALL,
        }
    }

    /// Maps the terrain in range, through walls. Secret ways still pass for wall.
    pub fn map_terrain(&mut self, range: i32) {
        for pos in self.core.party.at.within(range) {
            if !self.core.floor.sealed.get(pos) {
                self.remember(pos);
            }
        }
    }

    /// Reveals the features in range that pass a test, and says how many were news.
    pub fn reveal_spots(&mut self, range: i32, wanted: impl Fn(ObjectKind) -> bool) -> usize {
        let mut news = 0;
        for pos in self.core.party.at.within(range) {
            let is_open = !self.core.floor.sealed.get(pos);
            if let Some(spot) = self
                .core
                .spots
                .get_mut(&pos)
                .filter(|spot| is_open && !spot.revealed && wanted(spot.kind))
            {
                spot.revealed = true;
                news += 1;
                self.remember(pos);
            }
        }
        news
    }

    fn has_line_to_party(&self, pos: Pos) -> bool {
        self.sight.lines.get(pos - self.sight.corner) && self.setup.level.size().contains(pos)
    }

    pub fn party_sees(&self, pos: Pos) -> bool {
        self.has_line_to_party(pos) && pos.range(self.core.party.at) <= self.setup.senses.party
    }

    pub fn sees_party(&self, actor: &Actor) -> bool {
        self.has_line_to_party(actor.at()) && actor.at().range(self.core.party.at) <= actor.sight
    }

    /// Whether two tokens other than the party have a clear line to one another.
    pub fn has_line(&self, a: Pos, b: Pos) -> bool {
        shapes::line(a.min(b), a.max(b)).all(|pos| {
            (pos == a || pos == b || !self.blocks_sight(pos)) && !self.core.floor.sealed.get(pos)
        })
    }
}
