//! All that the checks can tell of a cell. Outcomes whose cells look alike stand for one another.

use std::collections::{BTreeMap, BTreeSet};

use crate::check::rolls::matters;
use crate::content::{
    Cue, Entry, Function, Layer, Library, Opening, Prefab, Reference, Response, Role,
};
use crate::generate::{Choice, Outcome};
use crate::grid::{BitGrid, Pos};
use crate::level::{Legend, TileId};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Look {
    walkable: bool,
    opaque: bool,
    breakable: bool,
    opening: Opening,
    has_machine: bool,
    /// Says what else the checks have to see here, if anything: a key, a lever, its wall, a misplaced thing.
    pub concern: Option<String>,
}

impl Look {
    pub fn lets_party_pass(&self) -> bool {
        self.walkable && !self.has_machine
    }

    pub fn lets_hostiles_pass(&self) -> bool {
        (self.walkable || self.opening == Opening::Phase) && !self.has_machine
    }

    pub fn can_be_forced(&self) -> bool {
        self.walkable || self.breakable
    }
}

/// Whether opening a way in a prefab can do harm, or sight can matter: it has an order of play, or
/// something to destroy.
pub(super) fn is_intricate(prefab: &Prefab) -> bool {
    prefab.refs.values().any(|reference| {
        let mut triggers = reference.triggers.iter();
        reference.one_way.is_some()
            || reference.lock.as_ref().is_some_and(|lock| lock.uses_up)
            || triggers.any(|trigger| {
                trigger.effect == Response::Toggle
                    || (trigger.on == Cue::Destroyed && trigger.effect.changes_ways())
            })
    })
}

/// Looks at the cells of one prefab.
pub(super) struct Viewer<'a> {
    pub prefab: &'a Prefab,
    role: Role,
    library: &'a Library,
    legend: &'a Legend,
    /// The letters that a trigger opens or spawns.
    targets: BTreeSet<char>,
    /// The letters that a patrol visits.
    waypoints: BTreeSet<char>,
    /// The floor that has no machine, and that no roll changes.
    plain_floor: BitGrid,
}

impl<'a> Viewer<'a> {
    /// `role` is that of the outermost prefab.
    pub fn new(prefab: &'a Prefab, role: Role, library: &'a Library, legend: &'a Legend) -> Self {
        let references = || prefab.refs.values();
        let triggers = references().flat_map(|reference| &reference.triggers);
        let is_plain = |at| {
            let reference = prefab.refs.get(&prefab.script.at(at));
            legend[legend.tile_in(prefab, at)].is_open_ground()
                && prefab.machines.at(at) == Layer::BLANK
                && reference.is_none_or(|reference| {
                    reference.terrain.is_empty() && reference.slots().next().is_none()
                })
        };
        Self {
            prefab,
            role,
            library,
            legend,
            targets: triggers
                .filter(|trigger| trigger.effect.changes_ways())
                .map(|trigger| trigger.target)
                .collect(),
            waypoints: references()
                .flat_map(|reference| reference.route.chars())
                .collect(),
            plain_floor: BitGrid::from_fn(prefab.size(), is_plain),
        }
    }

    pub fn painted(&self, at: Pos) -> Look {
        let reference = self.prefab.refs.get(&self.prefab.script.at(at));
        self.look(at, self.prefab.terrain.at(at), reference, None)
    }

    /// A cell with some terrain, and with the reference that applies there, which may have `placed` one entry.
    fn look(
        &self,
        at: Pos,
        glyph: char,
        reference: Option<&Reference>,
        placed: Option<&Entry>,
    ) -> Look {
        let tile = &self.legend[self.legend.by_glyph(glyph).unwrap_or(TileId::WALL)];
        let (letter, machine) = (self.prefab.script.at(at), self.prefab.machines.at(at));
        let has_machine = machine != Layer::BLANK;
        let mut concerns = Vec::new();
        let mut needs_floor = letter != Layer::BLANK && self.waypoints.contains(&letter);
        if let Some(reference) = reference {
            let entries = placed.map_or(&reference.place[..], std::slice::from_ref);
            needs_floor |= reference.is_barrier() || entries.iter().any(Entry::needs_floor);
            let under = self.library.entries_under(entries);
            if reference.is_barrier()
                || reference
                    .triggers
                    .iter()
                    .any(|trigger| trigger.effect.changes_ways())
                || under
                    .iter()
                    .any(|entry| matters(&entry.what, self.role, self.library))
            {
                concerns.push(format!("{reference:?} {placed:?}"));
            }
        }
        let is_scenery = !has_machine
            || (self.library.machine_with_glyph(machine))
                .is_none_or(|(_, machine)| machine.function == Function::Scenery);
        let others = [
            ("outside", glyph == Layer::BLANK),
            ("target", self.targets.contains(&letter)),
            (
                "misplaced",
                (needs_floor && has_machine) || ((needs_floor || has_machine) && !tile.walkable),
            ),
            (
                "rolled door",
                tile.opening != Opening::Never
                    && tile.walkable
                    && glyph != self.prefab.terrain.at(at),
            ),
        ];
        concerns.extend(
            others
                .into_iter()
                .filter(|&(_, is_so)| is_so)
                .map(|(name, _)| name.to_owned()),
        );
        concerns.extend((!is_scenery).then(|| machine.to_string()));
        Look {
            walkable: tile.walkable,
            opaque: tile.opaque,
            breakable: tile.breakable,
            opening: tile.opening,
            has_machine,
            concern: (!concerns.is_empty()).then(|| concerns.join(", ")),
        }
    }

    /// Each cell of a choice, in one outcome.
    pub fn looks(&self, choice: &Choice, outcome: &Outcome) -> BTreeMap<Pos, Look> {
        let rolled: BTreeMap<Pos, char> = outcome.terrain.iter().copied().collect();
        let filled = outcome.filled.iter().flat_map(|slot| &slot.cells);
        let bare: BTreeSet<Pos> = outcome.absent.iter().chain(filled).copied().collect();
        let mut looks = BTreeMap::new();
        for spot in &choice.spots {
            for &at in &spot.cells {
                let glyph = rolled
                    .get(&at)
                    .copied()
                    .unwrap_or(self.prefab.terrain.at(at));
                let reference = self
                    .prefab
                    .refs
                    .get(&spot.letter)
                    .filter(|_| !bare.contains(&at));
                looks.insert(
                    at,
                    self.look(at, glyph, reference, outcome.placed.get(&spot.letter)),
                );
            }
        }
        for slot in &outcome.filled {
            let inner = &slot.variant.prefab;
            let viewer = Viewer::new(inner, self.role, self.library, self.legend);
            for (at, glyph) in inner.terrain.marks() {
                let reference = inner
                    .refs
                    .get(&inner.script.at(at))
                    .filter(|_| !slot.variant.absent.get(at));
                looks.insert(at + slot.at, viewer.look(at, glyph, reference, None));
            }
        }
        looks
    }

    /// Whether a choice is a count that cannot matter, in however many ways it can fall: each of its
    /// cells looks the same in all of them, or has open floor all round it.
    pub fn is_indifferent_to(&self, choice: &Choice, is_intricate: bool) -> bool {
        let [spot] = &choice.spots[..] else {
            return false;
        };
        let reference = &self.prefab.refs[&spot.letter];
        let tiles = reference
            .terrain
            .iter()
            .filter_map(|rolled| self.library.get(&rolled.tile).ok());
        let glyphs: Vec<char> = tiles.map(|tile| tile.glyph).collect();
        let is_indifferent = |&at: &Pos| {
            let painted = self.prefab.terrain.at(at);
            let unused = self.look(at, painted, None, None);
            let used = if glyphs.is_empty() {
                &[painted][..]
            } else {
                &glyphs
            };
            let stands_free = !is_intricate
                && at
                    .around()
                    .into_iter()
                    .all(|near| self.plain_floor.get(near));
            used.iter().all(|&glyph| {
                let look = self.look(at, glyph, Some(reference), None);
                look == unused || (stands_free && look.concern.is_none())
            })
        };
        reference.count.is_some() && spot.cells.iter().all(is_indifferent)
    }
}
