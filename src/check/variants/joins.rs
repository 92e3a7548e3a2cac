//! What an outcome joins to what. One that joins all that another does, and seals nothing in, is
//! sound wherever the other is.

use std::collections::{BTreeMap, BTreeSet};

use super::looks::{Look, Viewer};
use crate::generate::Outcome;
use crate::grid::{Areas, BitGrid, Pos};

/// Who passes a cell: anyone at all, the party, and the party with explosives.
const PASSERS: [fn(&Look) -> bool; 3] = [
    Look::lets_hostiles_pass,
    Look::lets_party_pass,
    Look::can_be_forced,
];

type Looks = BTreeMap<Pos, Look>;

/// What a stretch of an outcome's floor can border on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Neighbour {
    /// An area that is open in every variant.
    Area(usize),
    /// A cell that may or may not be.
    Cell(Pos),
}

/// For each of [`PASSERS`], the sets of neighbours that an outcome lets it pass between.
struct Joins([Vec<BTreeSet<Neighbour>>; 3]);

impl Joins {
    fn are_within(&self, other: &Self) -> bool {
        let is_within = |(ours, theirs): (&Vec<BTreeSet<_>>, &Vec<BTreeSet<_>>)| {
            ours.iter()
                .all(|set| theirs.iter().any(|wider| set.is_subset(wider)))
        };
        self.0.iter().zip(&other.0).all(is_within)
    }
}

/// What is the same in every variant of a prefab.
pub(super) struct Surroundings {
    /// For each of [`PASSERS`].
    areas: [Areas; 3],
    /// The cells that differ between variants, or can change in play.
    unsure: BitGrid,
    /// The cells that have the prefab on all four sides.
    inner: BitGrid,
}

/// The cells that do not look the same in all of a choice's outcomes.
fn differing(outcomes: &[(Looks, Outcome)]) -> BTreeSet<Pos> {
    let differs =
        |(at, look): &(&Pos, &Look)| outcomes.iter().any(|(other, _)| other[*at] != **look);
    outcomes[0]
        .0
        .iter()
        .filter(differs)
        .map(|(at, _)| *at)
        .collect()
}

impl Surroundings {
    pub fn new(viewer: &Viewer<'_>, choices: &[Vec<(Looks, Outcome)>]) -> Self {
        let size = viewer.prefab.size();
        let mut unsure = BitGrid::of(
            size,
            choices.iter().flat_map(|outcomes| differing(outcomes)),
        );
        let rolled: BTreeMap<&Pos, &Look> =
            choices.iter().flat_map(|outcomes| &outcomes[0].0).collect();
        let mut open = [(); 3].map(|()| BitGrid::new(size));
        for at in size.cells() {
            let look = rolled
                .get(&at)
                .map_or_else(|| viewer.painted(at), |&look| look.clone());
            if look.concern.is_some() {
                unsure.set(at, true);
            }
            for (open, passes) in open.iter_mut().zip(PASSERS) {
                open.set(at, passes(&look) && !unsure.get(at));
            }
        }
        let outside = viewer.prefab.terrain.mask(char::is_whitespace);
        Self {
            areas: open.map(|open| Areas::of(&open)),
            unsure,
            inner: &BitGrid::inner(size) - &outside.grown(),
        }
    }

    /// The indices of the outcomes for which no other, that joins no more, can stand.
    pub fn tightest(&self, outcomes: &[(Looks, Outcome)]) -> Vec<usize> {
        let cells = differing(outcomes);
        let mut kept: Vec<(Option<Joins>, usize)> = Vec::new();
        for (index, (looks, _)) in outcomes.iter().enumerate() {
            let joins = self.joins(&cells, looks);
            if let Some(joins) = &joins {
                let mut known = kept.iter().filter_map(|(known, _)| known.as_ref());
                if known.any(|known| known.are_within(joins)) {
                    continue;
                }
                kept.retain(|(known, _)| {
                    !known.as_ref().is_some_and(|known| joins.are_within(known))
                });
            }
            kept.push((joins, index));
        }
        kept.into_iter().map(|(_, index)| index).collect()
    }

    /// `None` if the outcome has to be tried whatever it joins: it lies on the prefab's edge, holds
    /// something of concern, or has floor that may be sealed in.
    fn joins(&self, cells: &BTreeSet<Pos>, looks: &Looks) -> Option<Joins> {
        if cells
            .iter()
            .any(|at| looks[at].concern.is_some() || !self.inner.get(*at))
        {
            return None;
        }
        let mut joins = Joins(Default::default());
        for (passer, passes) in PASSERS.into_iter().enumerate() {
            let mut open: BTreeSet<Pos> = cells
                .iter()
                .copied()
                .filter(|at| passes(&looks[at]))
                .collect();
            while let Some(first) = open.pop_first() {
                let mut neighbours = BTreeSet::new();
                let mut waiting = vec![first];
                while let Some(at) = waiting.pop() {
                    for side in at.sides() {
                        if cells.contains(&side) {
                            waiting.extend(open.take(&side));
                        } else if self.unsure.get(side) {
                            neighbours.insert(Neighbour::Cell(side));
                        } else {
                            neighbours.extend(self.areas[passer].at(side).map(Neighbour::Area));
                        }
                    }
                }
                if passer == 0 && !matches!(neighbours.first(), Some(Neighbour::Area(_))) {
                    return None;
                }
                if neighbours.len() > 1 {
                    joins.0[passer].push(neighbours);
                }
            }
        }
        Some(joins)
    }
}
