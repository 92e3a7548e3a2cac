//! What the party cannot get to in one roll of a prefab.

use super::analysis::{PrefabAnalysis, may_have_several_starts};
use super::soft_locks::soft_lock_of_roll;
use super::{Fault, Rule};
use crate::content::{Cue, Library, Prefab, Role};
use crate::generate::Blueprint;
use crate::grid::{Areas, BitGrid, Pos};
use crate::level::{Level, ObjectKind, PlacedTrigger};
use crate::reach::{Abilities, Change, Changes, Effort, Ground, Reach, Verdict, survivable_cells};
use crate::words::counted;

/// The floor of a quarter that its neighbours can count on.
#[derive(Clone, Debug)]
pub(super) struct Reached {
    /// Where the party can go from the hub, and come in to the hub from.
    pub party: BitGrid,
    /// Where anyone can go from the hub.
    pub anyone: BitGrid,
}

impl Reached {
    pub fn shared_with(self, other: Option<&Self>) -> Self {
        match other {
            Some(other) => Self {
                party: &self.party & &other.party,
                anyone: &self.anyone & &other.anyone,
            },
            None => self,
        }
    }
}

/// One roll, walked from its start, its entrances or its hub.
pub(super) struct Walk<'a> {
    prefab: &'a Prefab,
    analysis: &'a PrefabAnalysis,
    level: &'a Level,
    ground: &'a Ground<'a>,
    /// Where a Level is walked from.
    start: Option<Pos>,
    reach: Reach<'a>,
    effort: &'a mut Effort,
    faults: Vec<Fault>,
}

impl Walk<'_> {
    pub fn check(
        prefab: &Prefab,
        analysis: &PrefabAnalysis,
        level: &Level,
        blueprint: &Blueprint,
        effort: &mut Effort,
    ) -> (Vec<Fault>, Reached) {
        let library = &blueprint.library;
        let abilities = Abilities::of(&blueprint.preset, library);
        let ground = analysis.ground(level, library, abilities);
        let start = (prefab.role == Role::Level)
            .then(|| level.start.or(analysis.origins.first().copied()))
            .flatten();
        let mut walk = Walk {
            prefab,
            analysis,
            level,
            ground: &ground,
            start,
            reach: analysis.reach(&ground),
            effort,
            faults: Vec::new(),
        };
        let sources = walk.reach.cells();
        let sources = sources.iter().chain(analysis.origins.iter().copied());
        let mut reached = Reached {
            party: walk.reach.cells(),
            anyone: &Areas::of(&walk.reach.hostile_floor()).holding(sources) | &walk.reach.cells(),
        };
        match prefab.role {
            Role::Level => walk.check_ends(library),
            Role::Room => walk.check_start_leads_out(),
            Role::Quarter => {
                walk.check_access(&reached.anyone);
                reached.party = walk.two_way_floor();
            }
            Role::Stamp | Role::Sketch => {}
        }
        if !analysis.origins.is_empty() {
            walk.check_ways_out();
            walk.check_triggers();
            walk.check_locks();
            walk.check_pockets(&reached.anyone);
            walk.faults.extend(soft_lock_of_roll(
                prefab,
                analysis,
                &ground,
                blueprint,
                walk.effort,
            ));
        }
        (walk.faults, reached)
    }

    fn add(
        &mut self,
        rule: Rule,
        cells: impl IntoIterator<Item = Pos>,
        message: impl Into<String>,
    ) {
        self.faults.push(Fault::new(rule, cells, message));
    }

    /// Explosives count only in a Level. Before a room or a quarter they may have been spent.
    fn can_get_to(&mut self, cells: &[Pos]) -> Verdict {
        if cells.iter().any(|&cell| self.reach.gets_to(cell)) {
            return Verdict::Yes;
        }
        match self.start {
            Some(start) => self
                .ground
                .resume(&Changes::new(), start)
                .can_get_to(cells, self.effort),
            None => Verdict::No,
        }
    }

    /// Whether a cell is on a quarter's seam, where it may be reached from next door.
    fn is_on_seam(&self, pos: Pos) -> bool {
        let corner = self.level.size().rect().max;
        self.prefab.role == Role::Quarter && (pos.x == corner.x || pos.y == corner.y)
    }

    /// A Level has a start and a way out, and the party can live to take it.
    fn check_ends(&mut self, library: &Library) {
        if self.level.start.is_none() {
            self.add(Rule::NoStart, [], "nothing places the start");
        }
        let ways: Vec<Pos> = self.level.ways_out().collect();
        if ways.is_empty() {
            self.add(Rule::NoExit, [], "nothing places an exit or a portal");
        }
        let Some(start) = self.start else { return };
        let gets_out = |reach: &Reach<'_>| ways.iter().any(|&way| reach.gets_to(way));
        if gets_out(&self.reach)
            && let Some(survivable) = survivable_cells(&self.reach, start, library)
        {
            let mut wary = self.ground.clone();
            wary.shunned = &self.reach.cells() - &survivable;
            let last_steps = &survivable.grown_around() & &wary.shunned;
            if wary
                .resume(&Changes::new(), start)
                .can_get_to(&ways, self.effort)
                == Verdict::No
            {
                let hp = wary.abilities.hp;
                let message =
                    format!("the only way out costs more health than the party has, which is {hp}");
                self.add(Rule::LethalWay, last_steps.iter(), message);
            }
        }
    }

    /// A party that starts in a Room can leave it.
    fn check_start_leads_out(&mut self) {
        let Some(start) = self.level.start else {
            return;
        };
        let reach = self.ground.reach_from(start);
        let mut ways = self
            .analysis
            .origins
            .iter()
            .copied()
            .chain(self.level.ways_out());
        if !ways.any(|way| reach.gets_to(way)) {
            self.add(
                Rule::ExitCutOff,
                [start],
                "from this start the party cannot leave the room",
            );
        }
    }

    fn gets_to_hub_from(&self, start: Pos) -> bool {
        let reach = self.ground.reach_from(start);
        self.analysis.origins.iter().any(|&hub| reach.gets_to(hub))
    }

    /// The party enters a garrison by one access point and leaves by another, so it has to get
    /// from the hub to each, and from each to the hub.
    fn check_access(&mut self, reached_by_anyone: &BitGrid) {
        let Some(access) = self.analysis.level.start else {
            return;
        };
        let Some(&hub) = self.analysis.origins.first() else {
            return;
        };
        if !self.analysis.party_floor.get(access) || self.ground.joins_on_foot(&[hub, access]) {
            return;
        }
        if !self.reach.gets_to(access) {
            let cause = if reached_by_anyone.get(access) {
                " without passing a phase wall"
            } else {
                ""
            };
            let message = format!("the party cannot get from the hub to the access point{cause}");
            self.add(Rule::AccessCutOff, [access], message);
        } else if !self.gets_to_hub_from(access) {
            self.add(
                Rule::AccessCutOff,
                [access],
                "a party that enters here cannot get to the hub",
            );
        }
    }

    /// The painted floor that the hub leads to, less the parts on a seam that do not lead back.
    fn two_way_floor(&self) -> BitGrid {
        let mut floor = &self.reach.cells() & &self.analysis.party_floor;
        let areas = Areas::of(&(&floor - &self.ground.ways_out));
        let hub = self.analysis.origins.first().and_then(|&hub| areas.at(hub));
        for (area, cells) in areas.lists().into_iter().enumerate() {
            if Some(area) != hub
                && let Some(&way_in) = cells.iter().find(|&&cell| self.is_on_seam(cell))
                && !self.gets_to_hub_from(way_in)
            {
                floor = &floor - &BitGrid::of(floor.size(), cells);
            }
        }
        floor
    }

    /// Every exit and portal can be got to. Those that touch count as one.
    fn check_ways_out(&mut self) {
        let ways = BitGrid::of(self.level.size(), self.level.ways_out());
        for cells in Areas::of(&ways).lists() {
            let noun = if self.level.exits.contains(&cells[0]) {
                "exit"
            } else {
                "portal"
            };
            match self.can_get_to(&cells) {
                Verdict::Yes => {}
                Verdict::No => self.add_cut_off(&cells, noun),
                Verdict::Unknown => {
                    let message = format!(
                        "only blasts could open a way to this {noun}, and there are too many ways to set them off to try them all"
                    );
                    self.add(Rule::Unproved, cells, message);
                }
            }
        }
    }

    fn add_cut_off(&mut self, cells: &[Pos], noun: &str) {
        let way = cells[0];
        let mut through_ways = self.ground.clone();
        through_ways.ways_out = BitGrid::new(self.level.size());
        let reach = self.analysis.reach(&through_ways);
        if cells.iter().any(|&cell| reach.gets_to(cell)) {
            let message = format!(
                "another way out takes the party off the map before it gets to this {noun}"
            );
            self.add(Rule::BehindExit, [way], message);
        } else if self.reach.is_held(way) {
            self.add(
                Rule::ExitCutOff,
                [way],
                format!("nothing that the party can do spawns this {noun}"),
            );
        } else if let Some(start) = self.start.filter(|_| may_have_several_starts(self.prefab)) {
            let message = format!("from this start the party cannot get to the {noun} at {way}");
            self.add(Rule::ExitCutOff, [start, way], message);
        } else {
            let from = match self.prefab.role {
                Role::Quarter => "the hub",
                Role::Room | Role::Stamp | Role::Sketch => "the room's entrance",
                Role::Level => "the start",
            };
            self.add(
                Rule::ExitCutOff,
                [way],
                format!("the party cannot get from {from} to this {noun}"),
            );
        }
    }

    fn check_triggers(&mut self) {
        let level = self.level;
        let mut unreached = None;
        for (index, trigger) in level.triggers.iter().enumerate() {
            if self.reach.changes().contains(&Change::Fired(index)) {
                continue;
            }
            let Some(cause) = self.why_unfired(trigger) else {
                continue;
            };
            let walkable = || &level.where_tile(|tile| tile.walkable) - &self.reach.cells();
            let areas = unreached.get_or_insert_with(|| Areas::of(&walkable()));
            let surroundings = areas.holding(trigger.cells.iter().copied());
            if surroundings.iter().any(|pos| self.is_on_seam(pos)) {
                continue;
            }
            let rule = if trigger.effect.changes_ways() {
                Rule::UnreachableTrigger
            } else {
                Rule::IdleTrigger
            };
            // The whole pocket is listed, so that marking it as a vault covers what is in it.
            let cells = trigger.cells.iter().copied().chain(surroundings.iter());
            let fault = Fault::new(rule, cells, format!("this trigger can never fire: {cause}"));
            if self.faults.last() != Some(&fault) {
                self.faults.push(fault);
            }
        }
    }

    /// `None` if a blast can fire it after all, or if the cause is reported on its own.
    fn why_unfired(&mut self, trigger: &PlacedTrigger) -> Option<String> {
        let cells = &trigger.cells;
        let is_here = |kind: ObjectKind| {
            let mut objects = self.level.objects.iter();
            objects.any(|object| {
                object.kind == kind && object.cells.iter().any(|cell| cells.contains(cell))
            })
        };
        let was_razed = cells
            .iter()
            .any(|&cell| self.reach.changes().contains(&Change::Razed(cell)));
        let cause = match trigger.on {
            Cue::Entered if cells.iter().any(|&cell| self.level.is_walkable(cell)) => {
                "the party cannot get to it"
            }
            Cue::Destroyed if was_razed => {
                let most = self.ground.abilities.trigger_chain;
                return Some(format!(
                    "it ends a chain of more than {}",
                    counted(most as usize, "trigger")
                ));
            }
            Cue::Destroyed if is_here(ObjectKind::Machine) => {
                "the party cannot get at this machine"
            }
            Cue::Destroyed if is_here(ObjectKind::Creature) => {
                "the party cannot get at this creature"
            }
            Cue::Entered | Cue::Destroyed => return None,
        };
        let is_beyond_blasts = cells.iter().any(|&cell| self.reach.gets_to(cell));
        (is_beyond_blasts || self.can_get_to(cells) != Verdict::Yes).then(|| cause.to_owned())
    }

    /// Finds the locks that the party comes to, and can never open.
    fn check_locks(&mut self) {
        let objects = &self.level.objects;
        for object in objects
            .iter()
            .filter(|object| object.kind == ObjectKind::Lock)
        {
            let (at, key) = (object.at(), &object.name);
            let is_met = self.analysis.origins.contains(&at)
                || at.around().into_iter().any(|near| self.reach.gets_to(near));
            if !is_met || self.reach.lock(at).is_none() || self.reach.keys_held(key) > 0 {
                continue;
            }
            let mut keys = objects
                .iter()
                .filter(|object| object.kind == ObjectKind::Key);
            let message = match keys.find(|object| object.name == *key) {
                Some(found) => format!(
                    "the party cannot get to the key \"{key}\" at {}, so this lock never opens",
                    found.at()
                ),
                None => format!("nothing here places the key \"{key}\", so this lock never opens"),
            };
            // The pocket behind it is listed, so that marking that as a vault covers the lock.
            let behind =
                Areas::of(&(&self.analysis.party_floor - &self.reach.cells())).holding([at]);
            self.add(Rule::NoKey, [at].into_iter().chain(behind.iter()), message);
        }
    }

    /// Finds floor that nobody can reach, even once the party has opened all that it can.
    fn check_pockets(&mut self, reached_by_anyone: &BitGrid) {
        let unreached = &self.analysis.hostile_floor - reached_by_anyone;
        for cells in Areas::of(&unreached).lists() {
            // A pocket on a seam is for the pool's check to decide.
            if !cells.iter().any(|&cell| self.is_on_seam(cell))
                && cells.iter().any(|&cell| self.level.is_walkable(cell))
                && self.can_get_to(&cells) != Verdict::Yes
            {
                let message = format!(
                    "nobody can reach this pocket of {}; open it, fill it, or mark it as a vault",
                    counted(cells.len(), "cell")
                );
                self.add(Rule::SealedPocket, cells, message);
            }
        }
    }
}
