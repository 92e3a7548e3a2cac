//! What can be read off a painted prefab: who reaches where, its hub, its arm and its checkpoints.

use std::sync::Arc;

use crate::content::{ACCESS, Layer, Library, Placement, Prefab, Role};
use crate::grid::{Areas, BitGrid, Distances, Grid, Moves, Pos, shapes};
use crate::level::measure::WIDEST;
use crate::level::{Legend, Level};

/// A prefab, analysed. The checks and the painter's overlays both read it.
#[derive(Clone, Debug)]
pub struct PrefabAnalysis {
    /// Its terrain and machines, with nothing rolled.
    pub level: Level,
    pub party_floor: BitGrid,
    pub hostile_floor: BitGrid,
    /// Where walks begin: a quarter's hub, a Room's entrances or a Level's start.
    pub origins: Vec<Pos>,
    pub party_reach: BitGrid,
    pub hostile_reach: BitGrid,
}

/// The widest way from a quarter's hub to its access point.
#[derive(Clone, Debug)]
pub struct Arm {
    pub path: Vec<Pos>,
    /// Its width where it is narrowest.
    pub width: u8,
    /// The width of the passage at every cell of the quarter.
    pub widths: Grid<u8>,
}

impl PrefabAnalysis {
    pub fn new(prefab: &Prefab, library: &Library, legend: &Arc<Legend>) -> Self {
        let mut level = Level::as_painted(prefab, library, legend);
        level.start = access_points(prefab)
            .first()
            .copied()
            .unwrap_or(Level::NOWHERE);
        let (party_floor, hostile_floor) = (level.party_floor(), level.hostile_floor());
        let origins = match prefab.role {
            Role::Quarter => hub(&party_floor),
            Role::Room | Role::Stamp => party_floor
                .iter()
                .filter(|pos| {
                    pos.sides()
                        .iter()
                        .any(|&side| prefab.terrain.at(side) == Layer::BLANK)
                })
                .collect(),
            Role::Level => {
                let areas = Areas::of(&party_floor);
                let in_largest = || {
                    areas
                        .iter()
                        .find(|&(_, area)| Some(area) == areas.largest())
                        .map(|(pos, _)| pos)
                };
                marked(prefab, &Placement::Start)
                    .next()
                    .or_else(in_largest)
                    .into_iter()
                    .collect()
            }
        };
        let [party_reach, hostile_reach] = [&party_floor, &hostile_floor]
            .map(|floor| Areas::of(floor).holding(origins.iter().copied()));
        Self {
            level,
            party_floor,
            hostile_floor,
            origins,
            party_reach,
            hostile_reach,
        }
    }

    /// A quarter's arm, if the party can walk from its hub to its access point.
    pub fn arm(&self) -> Option<Arm> {
        let access = self.level.start;
        let widths = shapes::widths(&self.party_floor, WIDEST);
        // The access point may sit in a niche, and the hub round a centrepiece: neither is the arm.
        let near_an_end = |pos: Pos| {
            pos.range(access) <= 1 || self.origins.iter().any(|origin| origin.range(pos) <= 1)
        };
        let ends = &BitGrid::from_fn(widths.size(), near_an_end) & &self.party_floor;
        (1..=WIDEST).rev().find_map(|width| {
            let wide = &widths.mask(|here| here >= width) | &ends;
            let path =
                Distances::new(&wide, self.origins.iter().copied(), Moves::Four).path_from(access);
            (!path.is_empty()).then(|| Arm {
                path,
                width,
                widths: widths.clone(),
            })
        })
    }
}

pub fn access_points(prefab: &Prefab) -> Vec<Pos> {
    prefab
        .script
        .marks()
        .filter(|&(_, letter)| letter == ACCESS)
        .map(|(pos, _)| pos)
        .collect()
}

/// The cells whose reference may place something.
pub fn marked<'a>(prefab: &'a Prefab, what: &'a Placement) -> impl Iterator<Item = Pos> + 'a {
    let places = move |letter| {
        prefab
            .refs
            .get(&letter)
            .is_some_and(|reference| reference.may_place(|placed| placed == what))
    };
    prefab
        .script
        .marks()
        .filter(move |&(_, letter)| places(letter))
        .map(|(pos, _)| pos)
}

/// The bottom right cell, or the floor around a centrepiece that stands free there.
fn hub(floor: &BitGrid) -> Vec<Pos> {
    let corner = floor.size().rect().max;
    if floor.get(corner) {
        return vec![corner];
    }
    let centrepiece = Areas::with_corners(&!floor).holding([corner]);
    if centrepiece.iter().any(|pos| pos.x == 0 || pos.y == 0) {
        return Vec::new();
    }
    // A hollow centrepiece has floor inside it too, so the hub is the stretch that meets a seam.
    let ring = &centrepiece.grown_around() & floor;
    Areas::of(&ring)
        .holding(ring.iter().find(|pos| pos.x == corner.x))
        .iter()
        .collect()
}
