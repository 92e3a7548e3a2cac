//! The checks between quarters. Each quarter's right edge is tried against each one's bottom edge,
//! which with the single checks proves that every garrison of a pool is connected.

use serde::Serialize;

use super::plan::PrefabAnalysis;
use super::prefab::count;
use super::{Fault, Rule};
use crate::grid::{Areas, BitGrid, Pos};

/// What a pool can make, and whether all of it is sound.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PoolReport {
    /// The preset, or the quarter that is in no pool.
    pub name: String,
    pub quarters: usize,
    pub side: i32,
    /// How many different arrangements of quarters it can make.
    pub garrisons: u64,
    /// Whether the party can walk between all four access points in every one.
    pub connected: bool,
    /// If not, the quarter or the pair of them that breaks.
    pub broken_by: Vec<String>,
}

impl std::fmt::Display for PoolReport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let garrisons = count(self.garrisons as usize, "garrison");
        write!(
            f,
            "{}: {} can make {garrisons}; ",
            self.name,
            count(self.quarters, "quarter")
        )?;
        match &self.broken_by[..] {
            _ if self.connected => write!(f, "all are connected"),
            [left, right] => write!(f, "the hub of \"{left}\" does not join that of \"{right}\""),
            [quarter] => write!(f, "those with \"{quarter}\" are not sound"),
            _ => write!(f, "the pool is empty"),
        }
    }
}

/// One of a quarter's two seams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edge {
    Right,
    Bottom,
}

/// Cell k of a seam is bit k. A quarter's side is at most 64.
#[derive(Clone, Copy, Debug)]
struct Seam {
    /// Where hostiles can stand.
    open: u64,
    /// What the party reaches from the hub.
    party: u64,
    /// What anyone reaches from the hub.
    reached: u64,
}

/// What a quarter shows its neighbours.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub name: String,
    last: i32,
    seams: [Seam; 2],
    /// Areas that the hub does not reach but a neighbour might: their cells, and their seam bits.
    alcoves: Vec<(Vec<Pos>, [u64; 2])>,
}

impl Outline {
    pub fn new(name: &str, plan: &PrefabAnalysis) -> Self {
        let last = plan.level.width() - 1;
        let bits = |cells: &BitGrid, edge| {
            (0..=last.min(63)).fold(0, |bits, k| {
                bits | u64::from(cells.get(cell(edge, k, last))) << k
            })
        };
        let seam = |edge| Seam {
            open: bits(&plan.hostile_floor, edge),
            party: bits(&plan.party_reach, edge),
            reached: bits(&plan.hostile_reach, edge),
        };
        let unreached = Areas::of(&(&plan.hostile_floor - &plan.hostile_reach))
            .lists()
            .into_iter()
            .map(|cells| {
                let mask = BitGrid::of(plan.level.size(), cells.iter().copied());
                (cells, [bits(&mask, Edge::Right), bits(&mask, Edge::Bottom)])
            });
        let alcoves = unreached
            .filter(|(_, bits)| *bits != [0, 0] && !plan.origins.is_empty())
            .collect();
        Self {
            name: name.to_owned(),
            last,
            seams: [seam(Edge::Right), seam(Edge::Bottom)],
            alcoves,
        }
    }

    fn cells(&self, edge: Edge, bits: u64) -> impl Iterator<Item = Pos> {
        (0..64)
            .rev()
            .filter(move |k| bits >> k & 1 == 1)
            .map(move |k| cell(edge, k, self.last))
    }
}

fn cell(edge: Edge, k: i32, last: i32) -> Pos {
    if edge == Edge::Right {
        Pos::new(last, k)
    } else {
        Pos::new(k, last)
    }
}

/// The unbroken runs of ones in a word.
fn openings(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let run = bits & !bits.wrapping_add(bits & bits.wrapping_neg());
        bits &= !run;
        (run != 0).then_some(run)
    })
}

/// The faults of one quarter beside every neighbour, and the first neighbour whose hub it misses.
pub(super) fn seam_faults(
    own: &Outline,
    pool: &[Outline],
    mirror: bool,
) -> (Vec<Fault>, Option<String>) {
    let (mut faults, mut missed) = (Vec::new(), None);
    // Mirroring swaps a quarter's seams, so then either seam may meet either.
    let facing = |edge: Edge| {
        let meets = move |other: &Edge| mirror || *other != edge;
        pool.iter().flat_map(move |other| {
            [Edge::Right, Edge::Bottom]
                .into_iter()
                .filter(meets)
                .map(move |edge| (&other.name, other.seams[edge as usize]))
        })
    };
    for (edge, label) in [(Edge::Right, "right"), (Edge::Bottom, "bottom")] {
        let seam = own.seams[edge as usize];
        // A neighbour with no hub at all has an error of its own.
        let unjoined = facing(edge).find(|(_, other)| {
            seam.party != 0 && other.party != 0 && seam.party & other.party == 0
        });
        if let Some((other, _)) = unjoined {
            let message =
                format!("the hub does not join that of \"{other}\" across the {label} edge");
            faults.push(Fault::new(
                Rule::HubNotJoined,
                own.cells(edge, seam.party),
                message,
            ));
            missed.get_or_insert_with(|| other.clone());
        }
        for opening in openings(seam.open) {
            if let Some((other, _)) = facing(edge).find(|(_, other)| opening & other.open == 0) {
                let message = format!("this opening on the {label} edge meets wall in \"{other}\"");
                faults.push(Fault::new(
                    Rule::BlindSeam,
                    own.cells(edge, opening),
                    message,
                ));
            }
        }
    }
    for (cells, bits) in &own.alcoves {
        let sealer =
            |edge: Edge| facing(edge).find(|(_, other)| bits[edge as usize] & other.reached == 0);
        if let (Some((right, _)), Some((bottom, _))) = (sealer(Edge::Right), sealer(Edge::Bottom)) {
            let message = format!(
                "nobody can reach this pocket beside \"{}\"",
                if bits[0] != 0 { right } else { bottom }
            );
            faults.push(Fault::new(
                Rule::SealedPocket,
                cells.iter().copied(),
                message,
            ));
        }
    }
    (faults, missed)
}
