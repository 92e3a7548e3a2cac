//! Passes that place the start, exits, objects and mist on finished terrain.

use super::{landscape, per_thousand};

use crate::content::passes::{Ends, FillPass, Scatter, Squads};
use crate::content::{Ref, Reference, Stance};
use crate::error::{Result, fail};
use crate::generate::GeneratorContext;
use crate::generate::draft::Draft;
use crate::generate::populate::remove_occupied;
use crate::grid::{BitGrid, Distances, Moves, Pos};
use crate::level::{Level, Object, ObjectKind, measure};
use crate::random::Rng;

/// Whether what a pass places can hurt the party, and so has to keep away from the start.
#[derive(Clone, Copy)]
enum Danger {
    Harmful,
    Harmless,
}

/// What sets the four scattering passes apart. A pass may name its own table and seclusion.
struct ScatterKind {
    table: &'static str,
    seclusion: i32,
    danger: Danger,
}

const TRAPS: ScatterKind = ScatterKind {
    table: "traps",
    seclusion: 0,
    danger: Danger::Harmful,
};
const EVENTS: ScatterKind = ScatterKind {
    table: "events",
    seclusion: 0,
    danger: Danger::Harmful,
};
const TREASURE: ScatterKind = ScatterKind {
    table: "treasure",
    seclusion: 6,
    danger: Danger::Harmless,
};
const RESTS: ScatterKind = ScatterKind {
    table: "rests",
    seclusion: 0,
    danger: Danger::Harmless,
};

/// A room or a corridor of a dungeon, which is filled on its own.
pub struct Zone {
    pub cells: Vec<Pos>,
    pub tags: Vec<String>,
    /// It multiplies the density of whatever harms.
    pub danger: f64,
}

/// A level that is being filled.
pub struct Filler<'a> {
    context: &'a GeneratorContext<'a>,
    level: Level,
    floor: BitGrid,
    /// Floor that holds nothing yet, and is no door.
    free: BitGrid,
    /// How many cells densities are counted over.
    filled_cells: usize,
    /// Kept floor that holds nothing. Only an exit goes there, and only if nowhere else is left.
    kept: BitGrid,
    /// Floor too near the start for anything that harms.
    safe: BitGrid,
    /// How far each cell is from the main path, measured when it is first needed.
    seclusion: Option<Distances>,
    /// The start that a stamped room places, if any does.
    marked_start: Option<Pos>,
    /// With none, the map is filled as a whole.
    zones: Vec<Zone>,
}

impl<'a> Filler<'a> {
    /// Starts from the draft's terrain and what its stamped rooms place.
    pub(in crate::generate) fn new(
        context: &'a GeneratorContext<'a>,
        draft: &Draft,
        attempt: i32,
    ) -> Result<Self> {
        let mut level = context.level(draft.terrain());
        let mut start = None;
        for (index, room) in draft.stamped.iter().enumerate() {
            let stream = format!("{attempt}/room/{index}");
            let marks = context.furnish(&mut level, &room.variant, room.origin, &stream)?;
            marks.list_prefab(&room.name, &mut level);
            start = start.or(marks.start);
        }
        // What a stamped room holds is its designer's to say, unless there is no other floor.
        let outside_rooms = &draft.open & &draft.editable;
        let generated = &draft.open - &draft.kept;
        let fillable = if outside_rooms.count() * 4 > generated.count() {
            &outside_rooms
        } else {
            &generated
        };
        let mut vacant = &draft.open - &level.doors();
        remove_occupied(&mut vacant, &level);
        let (free, kept) = (fillable & &vacant, &draft.kept & &vacant);
        let Some(first) = free.iter().chain(kept.iter()).next() else {
            fail!("the passes leave no floor: add one that shapes the map, or ask for less wall");
        };
        level.start = Some(start.unwrap_or(first));

        let mut floor = draft.open.clone();
        if let Some(start) = start
            && !floor.get(start)
        {
            // It starts in a closet, so the way out of that is part of the floor.
            floor = &floor | &context.ground(&level).reach_from(start).cells();
        }
        Ok(Self {
            context,
            level,
            filled_cells: (&floor - &draft.kept).count(),
            floor,
            free,
            kept,
            safe: BitGrid::new(draft.size()),
            seclusion: None,
            marked_start: start,
            zones: Vec::new(),
        })
    }

    /// Starts from a level that has its start. Nothing is put on the cells that are `kept`.
    pub(in crate::generate) fn of_zones(
        context: &'a GeneratorContext<'a>,
        level: Level,
        zones: Vec<Zone>,
        kept: &BitGrid,
    ) -> Self {
        let floor = level.party_floor();
        let mut free = &(&floor - kept) - &level.doors();
        remove_occupied(&mut free, &level);
        Self {
            context,
            filled_cells: floor.count(),
            floor,
            free,
            kept: BitGrid::new(level.size()),
            safe: BitGrid::new(level.size()),
            seclusion: None,
            marked_start: level.start,
            level,
            zones,
        }
    }

    pub fn apply(&mut self, pass: &FillPass, rng: &mut Rng) -> Result<()> {
        match pass {
            FillPass::Ends(ends) => self.place_ends(ends, rng),
            FillPass::Squads(squads) => self.place_squads(squads, rng),
            FillPass::Traps(scatter) => self.scatter(scatter, &TRAPS, rng),
            FillPass::Events(scatter) => self.scatter(scatter, &EVENTS, rng),
            FillPass::Treasure(scatter) => self.scatter(scatter, &TREASURE, rng),
            FillPass::Rests(scatter) => self.scatter(scatter, &RESTS, rng),
            FillPass::Mist(mist) => {
                let covered = landscape::mist(mist, self.level.size(), rng);
                self.level.mist = &self.level.mist | &covered;
                Ok(())
            }
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn finish(self) -> Level {
        self.level
    }

    /// One of some cells that is among the farthest tenth of them from some sources.
    fn far_from(
        &self,
        sources: impl IntoIterator<Item = Pos>,
        among: &BitGrid,
        rng: &mut Rng,
    ) -> Option<Pos> {
        let distances = Distances::new(&self.floor, sources, Moves::Four);
        // The farthest so far only grows, so what falls short of it can be passed over at once.
        let (mut far, mut most) = (Vec::new(), 0);
        let is_far = |steps: u32, most: u32| steps >= most - most / 10;
        for pos in among.iter() {
            if let Some(steps) = distances.get(pos).filter(|&steps| is_far(steps, most)) {
                most = most.max(steps);
                far.push((pos, steps));
            }
        }
        far.retain(|&(_, steps)| is_far(steps, most));
        if far.is_empty() {
            // Nothing is drawn, so later rolls stay put.
            return None;
        }
        rng.pick(&far).map(|&(pos, _)| pos)
    }

    fn place_ends(&mut self, ends: &Ends, rng: &mut Rng) -> Result<()> {
        // Drawn even if a room marks the start: skipping the draws would move the exits.
        let anywhere = self.free.iter().nth(rng.below(self.free.count()));
        let remote = self.far_from(anywhere, &self.free, rng);
        let start = match (self.marked_start, remote) {
            (Some(marked), _) => marked,
            (None, Some(remote)) => self.clear_of_painted_harm(remote, ends, rng),
            (None, None) => self.level.start(),
        };
        self.level.start = Some(start);
        self.free.set(start, false);
        self.kept.set(start, false);
        self.safe = self.surroundings(BitGrid::of(self.floor.size(), [start]), ends);

        for _ in self.count_painted_exits()..ends.exits as usize {
            let placed = self.level.exits.iter().copied().chain([start]);
            let among = if self.free.is_empty() {
                &self.kept
            } else {
                &self.free
            };
            let Some(exit) = self.far_from(placed, among, rng) else {
                fail!(
                    "{} cells of floor leave no room for a start and {} exits",
                    self.floor.count(),
                    ends.exits
                );
            };
            self.level.exits.push(exit);
            self.free.set(exit, false);
            self.kept.set(exit, false);
        }
        Ok(())
    }

    /// The floor that is nearer to some cells than the safe distance.
    fn surroundings(&self, mut cells: BitGrid, ends: &Ends) -> BitGrid {
        for _ in 1..ends.safe {
            cells = &cells.grown_around() & &self.floor;
        }
        cells
    }

    /// A start at a safe distance from the creatures and traps of stamped rooms: the one that was
    /// drawn if it is, or if no cell is.
    fn clear_of_painted_harm(&self, drawn: Pos, ends: &Ends, rng: &mut Rng) -> Pos {
        let objects = self.level.objects.iter();
        let harmful =
            objects.filter(|object| matches!(object.kind, ObjectKind::Creature | ObjectKind::Trap));
        let harm = &BitGrid::of(self.floor.size(), harmful.map(Object::at)) & &self.floor;
        if harm.is_empty() {
            return drawn;
        }
        let too_near = self.surroundings(harm, ends);
        if !too_near.get(drawn) {
            return drawn;
        }
        self.far_from([drawn], &(&self.free - &too_near), rng)
            .unwrap_or(drawn)
    }

    /// How many of the exits that stamped rooms have placed the party can get to.
    fn count_painted_exits(&self) -> usize {
        let exits = &self.level.exits;
        if exits.is_empty() {
            return 0;
        }
        exits.len()
            - self
                .context
                .ground(&self.level)
                .cut_off(self.level.start(), exits)
                .len()
    }

    /// Takes free cells, in the zones with one of some tags if there are any.
    fn take_spots(
        &mut self,
        density: f64,
        danger: Danger,
        seclusion: i32,
        tags: &[String],
        rng: &mut Rng,
    ) -> Vec<Pos> {
        self.free.set(self.level.start(), false);
        if seclusion != 0 && self.seclusion.is_none() {
            let main_path = measure::main_path(&self.level);
            self.seclusion = Some(measure::seclusion(&self.level, &main_path));
        }
        let allowed = match danger {
            Danger::Harmful => &self.free - &self.safe,
            Danger::Harmless => self.free.clone(),
        };
        if self.zones.is_empty() {
            let count = per_thousand(density, self.filled_cells, rng);
            return self.take_among(allowed.to_vec(), count, seclusion, rng);
        }
        let aimed = self
            .zones
            .iter()
            .filter(|zone| tags.is_empty() || tags.iter().any(|tag| zone.tags.contains(tag)));
        let spots_of = |zone: &Zone| {
            zone.cells
                .iter()
                .copied()
                .filter(|&cell| allowed.get(cell))
                .collect::<Vec<Pos>>()
        };
        let lots: Vec<(Vec<Pos>, f64)> = match danger {
            Danger::Harmful => aimed
                .map(|zone| (spots_of(zone), zone.cells.len() as f64 * zone.danger))
                .collect(),
            Danger::Harmless => {
                let cells = aimed.clone().map(|zone| zone.cells.len()).sum::<usize>();
                vec![(aimed.flat_map(spots_of).collect(), cells as f64)]
            }
        };
        // What one zone is owed is carried to the next, so that the whole is no more uneven than it must be.
        let (mut owed, mut taken) = (rng.unit(), Vec::new());
        for (spots, cells) in lots {
            owed += density * cells / 1000.0;
            taken.extend(self.take_among(spots, owed as usize, seclusion, rng));
            owed = owed.fract();
        }
        taken
    }

    /// Takes some of the spots, each the most secluded (or, below zero, the least) of a few drawn at random.
    fn take_among(
        &mut self,
        mut spots: Vec<Pos>,
        count: usize,
        seclusion: i32,
        rng: &mut Rng,
    ) -> Vec<Pos> {
        let count = count.min(spots.len());
        let draws = seclusion.abs().max(1);
        let mut taken = Vec::with_capacity(count);
        for _ in 0..count {
            let best = (0..draws)
                .map(|_| rng.below(spots.len()))
                .max_by_key(|&index| self.seclusion_at(spots[index]) * seclusion.signum())
                .unwrap_or(0);
            let spot = spots.swap_remove(best);
            self.free.set(spot, false);
            taken.push(spot);
        }
        taken
    }

    /// The steps from a cell to the main path, or zero where that is not known.
    fn seclusion_at(&self, pos: Pos) -> i32 {
        let steps = self.seclusion.as_ref().and_then(|steps| steps.get(pos));
        steps.unwrap_or(0) as i32
    }

    fn place_squads(&mut self, squads: &Squads, rng: &mut Rng) -> Result<()> {
        for at in self.take_spots(squads.density, Danger::Harmful, 0, &squads.rooms, rng) {
            let state = if rng.chance(squads.asleep) {
                Stance::Asleep
            } else {
                Stance::Wandering
            };
            if let Some(entry) = self.context.roll_table(&squads.table, rng)? {
                let how = Reference {
                    state,
                    ..Reference::default()
                };
                self.context.place(&mut self.level, &entry, at, &how, rng)?;
            }
        }
        Ok(())
    }

    fn scatter(&mut self, scatter: &Scatter, kind: &ScatterKind, rng: &mut Rng) -> Result<()> {
        let table = scatter.table.clone().unwrap_or_else(|| Ref::to(kind.table));
        let seclusion = scatter.seclusion.unwrap_or(kind.seclusion);
        for at in self.take_spots(scatter.density, kind.danger, seclusion, &scatter.rooms, rng) {
            if let Some(entry) = self.context.roll_table(&table, rng)? {
                self.context
                    .place(&mut self.level, &entry, at, &Reference::default(), rng)?;
            }
        }
        Ok(())
    }
}
