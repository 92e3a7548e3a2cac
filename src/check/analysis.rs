//! What can be read off a painted prefab: where walks begin, its hub and its arm.

use std::sync::Arc;

use crate::content::{ACCESS, Layer, Library, Placement, Prefab, Preset, Role};
use crate::generate::barred_cells;
use crate::grid::{Areas, BitGrid, Distances, Grid, Moves, Pos, shapes};
use crate::level::measure::WIDEST;
use crate::level::{Legend, Level};
use crate::reach::{Abilities, Ground, Reach};

/// A prefab, analysed. The checks and the painter's overlays both read it.
#[derive(Clone, Debug)]
pub struct PrefabAnalysis {
    /// Its terrain and machines, with nothing rolled.
    pub level: Level,
    pub party_floor: BitGrid,
    pub hostile_floor: BitGrid,
    /// Where walks begin: a quarter's hub, a Room's entrances or a Level's starts.
    pub origins: Vec<Pos>,
    role: Role,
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

/// A Room's entrances. One with none that a dungeon draws has its doors cut to its largest floor.
fn ways_in(prefab: &Prefab, level: &Level, library: &Library) -> Vec<Pos> {
    let entrances = level.entrances(prefab);
    let mut dungeons = library
        .all::<Preset>()
        .filter_map(|(_, preset)| preset.map.dungeon());
    if !entrances.is_empty() || !dungeons.any(|dungeon| dungeon.draws(prefab)) {
        return entrances;
    }
    let areas = Areas::of(&(&level.party_floor() - &barred_cells(prefab)));
    let largest = areas.largest();
    let floor = areas.mask(|area| Some(area) == largest);
    Vec::from_iter(
        floor
            .iter()
            .min_by_key(|&cell| prefab.script.at(cell) != Layer::BLANK),
    )
}

impl PrefabAnalysis {
    pub fn new(prefab: &Prefab, library: &Library, legend: &Arc<Legend>) -> Self {
        let mut level = Level::as_painted(prefab, library, legend);
        level.start = access_points(prefab).first().copied();
        let party_floor = level.party_floor();
        let hostile_floor = level.hostile_floor();
        let origins = match prefab.role {
            Role::Quarter => hub(&party_floor),
            Role::Room | Role::Stamp | Role::Sketch => ways_in(prefab, &level, library),
            Role::Level => level_starts(prefab, &party_floor),
        };

        Self {
            level,
            party_floor,
            hostile_floor,
            origins,
            role: prefab.role,
        }
    }

    /// The cells that can turn to floor. Only what will be the edge of the whole map cannot.
    pub(super) fn razable(&self) -> BitGrid {
        let size = self.level.size();
        match self.role {
            Role::Level => BitGrid::inner(size),
            Role::Quarter => BitGrid::from_fn(size, |pos| pos.x > 0 && pos.y > 0),
            Role::Room | Role::Stamp | Role::Sketch => !&BitGrid::new(size),
        }
    }

    /// One roll of the prefab, as a party finds it.
    pub fn ground<'a>(
        &self,
        roll: &'a Level,
        library: &Library,
        abilities: Abilities,
    ) -> Ground<'a> {
        let mut ground = Ground::new(roll, library, abilities);
        ground.razable = self.razable();
        if self.role == Role::Quarter {
            // A garrison's exit either takes the party out or locks, and then it can be walked over.
            for &exit in &roll.exits {
                ground.ways_out.set(exit, false);
            }
        }
        ground
    }

    /// What the party gets to from where walks begin in one roll.
    pub fn reach<'a>(&self, ground: &'a Ground<'a>) -> Reach<'a> {
        match ground.level.start.or(self.origins.first().copied()) {
            Some(start) if self.role == Role::Level => ground.reach_from(start),
            _ => ground.reach_through(&self.origins),
        }
    }

    /// The order in which one roll opens, from where walks begin.
    pub fn stages(&self, ground: &Ground<'_>) -> Vec<BitGrid> {
        match (ground.level.start, self.origins.first()) {
            (Some(start), _) if self.role == Role::Level => ground.stages(start, &[]),
            (_, Some(&first)) => {
                let open = self
                    .origins
                    .iter()
                    .copied()
                    .find(|&origin| ground.floor.get(origin));
                ground.stages(open.unwrap_or(first), &self.origins)
            }
            (_, None) => Vec::new(),
        }
    }

    /// A quarter's arm, if the party can walk from its hub to its access point.
    pub fn arm(&self) -> Option<Arm> {
        let access = self.level.start?;
        let widths = shapes::widths(&self.party_floor, WIDEST);
        // The access point may sit in a niche, and the hub round a centrepiece: neither is the arm.
        let near_an_end = |pos: Pos| {
            pos.range(access) <= 1 || self.origins.iter().any(|origin| origin.range(pos) <= 1)
        };
        let ends = &BitGrid::from_fn(widths.size(), near_an_end) & &self.party_floor;
        for width in (1..=WIDEST).rev() {
            let wide = &widths.mask(|here| here >= width) | &ends;
            let from_hub = Distances::new(&wide, self.origins.iter().copied(), Moves::Four);
            let path = from_hub.path_from(access);
            if !path.is_empty() {
                return Some(Arm {
                    path,
                    width,
                    widths,
                });
            }
        }
        None
    }
}

/// The cells that are painted as a quarter's access point.
pub fn access_points(prefab: &Prefab) -> Vec<Pos> {
    prefab
        .script
        .marks()
        .filter(|&(_, letter)| letter == ACCESS)
        .map(|(pos, _)| pos)
        .collect()
}

/// The cells whose reference may place something.
fn cells_placing<'a>(prefab: &'a Prefab, what: &'a Placement) -> impl Iterator<Item = Pos> + 'a {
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

pub fn may_have_several_starts(prefab: &Prefab) -> bool {
    cells_placing(prefab, &Placement::Start).nth(1).is_some()
}

/// A Level's painted starts, or else the first cell of its largest area.
fn level_starts(prefab: &Prefab, floor: &BitGrid) -> Vec<Pos> {
    let mut starts: Vec<Pos> = cells_placing(prefab, &Placement::Start).collect();
    if starts.is_empty() {
        let areas = Areas::of(floor);
        let largest = areas.largest();
        starts.extend(
            areas
                .iter()
                .find(|&(_, area)| Some(area) == largest)
                .map(|(first, _)| first),
        );
    }
    starts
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
    let Some(on_seam) = ring.iter().find(|pos| pos.x == corner.x) else {
        return Vec::new();
    };
    Areas::of(&ring).holding([on_seam]).iter().collect()
}
