//! The checks between quarters. Each quarter's right edge is tried against each one's bottom edge,
//! which with the single checks proves that every garrison of a pool is connected.

use std::collections::BTreeSet;

use super::analysis::PrefabAnalysis;
use super::ways::Reached;
use super::{Fault, Rule};
use crate::grid::{Areas, BitGrid, Pos};

/// One of a quarter's two seams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edge {
    Right,
    Bottom,
}

impl Edge {
    const BOTH: [Self; 2] = [Self::Right, Self::Bottom];

    fn label(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Bottom => "bottom",
        }
    }

    /// Cell `k` of this edge, in a quarter whose last row and column are `last`.
    fn cell(self, k: i32, last: i32) -> Pos {
        match self {
            Self::Right => Pos::new(last, k),
            Self::Bottom => Pos::new(k, last),
        }
    }

    /// Which cells of this edge are in a set, a bit for each.
    fn bits(self, cells: &BitGrid, last: i32) -> u64 {
        let mut bits = 0;
        for k in 0..=last.min(63) {
            if cells.get(self.cell(k, last)) {
                bits |= 1 << k;
            }
        }
        bits
    }
}

/// Cell k of a seam is bit k. A quarter's side is at most 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Seam {
    /// Where hostiles can stand.
    open: u64,
    /// Where the party can go from the hub and come in to it from, in every roll.
    party: u64,
    /// What anyone reaches from the hub.
    reached: u64,
}

/// An area that the hub does not reach, but a neighbour might.
#[derive(Clone, Debug, PartialEq)]
struct Alcove {
    cells: Vec<Pos>,
    /// Its cells on the right seam.
    right: u64,
    /// Its cells on the bottom seam.
    bottom: u64,
}

/// What a quarter shows its neighbours.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Outline {
    pub name: String,
    /// The index of its last row and column.
    last: i32,
    right: Seam,
    bottom: Seam,
    alcoves: Vec<Alcove>,
}

impl Outline {
    pub fn new(name: &str, analysis: &PrefabAnalysis, reached: &Reached) -> Self {
        let last = analysis.level.width() - 1;
        let seam = |edge: Edge| Seam {
            open: edge.bits(&analysis.hostile_floor, last),
            party: edge.bits(&reached.party, last),
            reached: edge.bits(&(&reached.anyone & &analysis.hostile_floor), last),
        };
        Self {
            name: name.to_owned(),
            last,
            right: seam(Edge::Right),
            bottom: seam(Edge::Bottom),
            alcoves: alcoves(analysis, reached, last),
        }
    }

    fn seam(&self, edge: Edge) -> Seam {
        match edge {
            Edge::Right => self.right,
            Edge::Bottom => self.bottom,
        }
    }

    /// The cells of an edge that some bits stand for, nearest the hub first.
    fn cells(&self, edge: Edge, bits: u64) -> impl Iterator<Item = Pos> {
        (0..64)
            .rev()
            .filter(move |k| bits >> k & 1 == 1)
            .map(move |k| edge.cell(k, self.last))
    }
}

fn alcoves(analysis: &PrefabAnalysis, reached: &Reached, last: i32) -> Vec<Alcove> {
    if analysis.origins.is_empty() {
        return Vec::new();
    }
    let unreached = &analysis.hostile_floor - &reached.anyone;
    let mut alcoves = Vec::new();
    for cells in Areas::of(&unreached).lists() {
        let mask = BitGrid::of(analysis.level.size(), cells.iter().copied());
        let right = Edge::Right.bits(&mask, last);
        let bottom = Edge::Bottom.bits(&mask, last);
        if right != 0 || bottom != 0 {
            alcoves.push(Alcove {
                cells,
                right,
                bottom,
            });
        }
    }
    alcoves
}

/// The unbroken runs of ones in a word.
fn openings(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        // Adding the lowest one carries through the lowest run, and clears it.
        let lowest = bits & bits.wrapping_neg();
        let run = bits & !bits.wrapping_add(lowest);
        bits &= !run;
        (run != 0).then_some(run)
    })
}

/// The seams that may face each edge, with the name of the first quarter that has each. A large pool
/// has far fewer different seams than quarters.
pub(super) struct Neighbours<'a> {
    right: Vec<(Seam, &'a str)>,
    bottom: Vec<(Seam, &'a str)>,
}

impl<'a> Neighbours<'a> {
    /// Mirroring swaps a quarter's seams, so with `mirror` either seam may meet either.
    pub fn of(outlines: &'a [Outline], mirror: bool) -> Self {
        let [right, bottom] = Edge::BOTH.map(|edge| {
            let mut seen = BTreeSet::new();
            let mut seams = Vec::new();
            for outline in outlines {
                for facing in Edge::BOTH {
                    let seam = outline.seam(facing);
                    if (mirror || facing != edge) && seen.insert(seam) {
                        seams.push((seam, outline.name.as_str()));
                    }
                }
            }
            seams
        });
        Self { right, bottom }
    }

    /// The name of the first quarter that can face an edge with a seam that passes a test.
    fn find(&self, edge: Edge, test: impl Fn(Seam) -> bool) -> Option<&'a str> {
        let seams = match edge {
            Edge::Right => &self.right,
            Edge::Bottom => &self.bottom,
        };
        let found = seams.iter().find(|&&(seam, _)| test(seam));
        found.map(|&(_, name)| name)
    }
}

/// The faults of one quarter beside every neighbour, and the first neighbour whose hub it misses.
pub(super) fn seam_faults(
    own: &Outline,
    neighbours: &Neighbours<'_>,
) -> (Vec<Fault>, Option<String>) {
    let mut faults = Vec::new();
    let mut missed = None;
    for edge in Edge::BOTH {
        let seam = own.seam(edge);
        let label = edge.label();
        // A neighbour with no hub at all has an error of its own.
        let misses_hub =
            |other: Seam| seam.party != 0 && other.party != 0 && seam.party & other.party == 0;
        if let Some(other) = neighbours.find(edge, misses_hub) {
            let message =
                format!("the hub does not join that of \"{other}\" across the {label} edge");
            let cells = own.cells(edge, seam.party);
            faults.push(Fault::new(Rule::HubNotJoined, cells, message));
            if missed.is_none() {
                missed = Some(other.to_owned());
            }
        }
        for opening in openings(seam.open) {
            if let Some(other) = neighbours.find(edge, |other| opening & other.open == 0) {
                let message = format!("this opening on the {label} edge meets wall in \"{other}\"");
                let cells = own.cells(edge, opening);
                faults.push(Fault::new(Rule::BlindSeam, cells, message));
            }
        }
    }
    for alcove in &own.alcoves {
        let sealed_by =
            |edge: Edge, bits: u64| neighbours.find(edge, |other| bits & other.reached == 0);
        if let Some(right) = sealed_by(Edge::Right, alcove.right)
            && let Some(bottom) = sealed_by(Edge::Bottom, alcove.bottom)
        {
            let other = if alcove.right != 0 { right } else { bottom };
            let message = format!("nobody can reach this pocket beside \"{other}\"");
            let cells = alcove.cells.iter().copied();
            faults.push(Fault::new(Rule::SealedPocket, cells, message));
        }
    }
    (faults, missed)
}
