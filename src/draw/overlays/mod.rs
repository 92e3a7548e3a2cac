//! The overlays that a designer can switch on, worked out from a level.

mod labels;
mod opening;

use super::{Label, Overlay};
use crate::check::PrefabAnalysis;
use crate::content::field::{Choice, choice};
use crate::content::{GarrisonRules, Layout, Library, Preset, Rgb, Species, Tile};
use crate::generate::clearance_zones;
use crate::grid::{Areas, BitGrid, Distances, Grid, Pos, find_path};
use crate::level::{Checkpoint, Level, measure, sound_spread};
use crate::reach::{Abilities, Ground};

pub const ANCHOR_COLOURS: [Rgb; 4] = [
    Rgb::hex(0xff7a59),
    Rgb::hex(0x4fc3f7),
    Rgb::hex(0xb8e050),
    Rgb::hex(0xd98cff),
];
const ANCHOR_NAMES: [&str; 4] = ["top left", "top right", "bottom left", "bottom right"];
const GOOD: Rgb = Rgb::hex(0x48d888);
const BAD: Rgb = Rgb::hex(0xff4a5a);
const NOTE: Rgb = Rgb::hex(0xffd24a);
const PLAIN: Rgb = Rgb::hex(0xf4f0e6);
const HOSTILE: Rgb = Rgb::hex(0xff9a3c);
const MIST: Rgb = Rgb::hex(0xd8c8ff);
const OUT_OF_REACH: Rgb = Rgb::hex(0xc040ff);
const TRIGGER: Rgb = Rgb::hex(0xd98cff);

choice! {
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum OverlayKind {
        /// How many steps each cell is from the start.
        Distance = "Distance",
        /// The shortest walk from the start to an exit.
        MainPath = "Main path",
        /// The cells whose loss would cut off ten or more others.
        ChokePoints = "Choke points",
        /// How many steps each cell is from the main path.
        Seclusion = "Seclusion",
        /// The summed threat of the hostiles within five cells.
        Threat = "Threat",
        /// The cells that start under mist.
        Mist = "Mist",
        /// Where the party can get to without explosives, by levers and through machines too.
        PartyReach = "Party's reach",
        /// Where hostiles can walk, through phase walls too.
        HostileReach = "Hostiles' reach",
        /// The widest way from the hub to the access point.
        Arm = "Arm",
        /// The closed rooms that are taken for checkpoints.
        Checkpoints = "Checkpoints",
        /// How loud the nearest machine is.
        Sound = "Machine sound",
        /// Where patrols walk and what triggers act on.
        Routes = "Routes and triggers",
        /// Names for the hub, entry, exits, machines, checkpoints, caches and quarters.
        Labels = "Labels",
        /// The spawn slots in order, coloured by anchor.
        Queue = "Spawn queue",
        /// The floor that is kept clear around each anchor.
        Clearance = "Clearance",
        /// What is open at first, and what each round of keys, levers and one-way doors opens next.
        Opening = "Order of opening",
    }
}

/// What overlays are worked out from.
#[derive(Clone, Copy)]
pub struct OverlayInput<'a> {
    pub level: &'a Level,
    pub library: &'a Library,
    pub preset: &'a Preset,
    /// The analysis of the prefab being painted, if that is what the level shows.
    pub analysis: Option<&'a PrefabAnalysis>,
}

impl OverlayKind {
    #[cfg(feature = "gui")]
    pub const REGION: &[Self] = &[
        Self::Distance,
        Self::MainPath,
        Self::ChokePoints,
        Self::Seclusion,
        Self::Threat,
        Self::Mist,
        Self::Opening,
        Self::Routes,
        Self::Labels,
    ];
    #[cfg(feature = "gui")]
    pub const GARRISON: &[Self] = &[
        Self::Labels,
        Self::Checkpoints,
        Self::Routes,
        Self::Sound,
        Self::PartyReach,
        Self::Opening,
        Self::HostileReach,
        Self::Threat,
        Self::Distance,
        Self::MainPath,
    ];
    #[cfg(feature = "gui")]
    pub const ARENA: &[Self] = &[Self::Queue, Self::Clearance, Self::Distance];
    #[cfg(feature = "gui")]
    pub const PREFAB: &[Self] = &[
        Self::PartyReach,
        Self::Opening,
        Self::HostileReach,
        Self::Arm,
        Self::Checkpoints,
        Self::Sound,
        Self::Routes,
    ];

    #[cfg(feature = "gui")]
    pub fn all() -> Vec<Self> {
        let mut all = [Self::REGION, Self::GARRISON, Self::ARENA, Self::PREFAB].concat();
        all.sort();
        all.dedup();
        all
    }

    pub fn draw(self, subject: OverlayInput<'_>) -> Overlay {
        let level = subject.level;
        let mut overlay = Overlay::new(self.variant().label, level.size());
        match self {
            Self::Distance => draw_distances(&mut overlay, &measure::from_start(level)),
            Self::Seclusion => {
                let distances = measure::seclusion(level, &measure::main_path(level));
                draw_distances(&mut overlay, &distances);
            }
            Self::MainPath => {
                overlay.trail("shortest walk to an exit", NOTE, measure::main_path(level));
            }
            Self::ChokePoints => {
                let choke_points = measure::choke_points(&level.party_floor(), level.start);
                overlay.tint("choke point", BAD, choke_points.iter());
            }
            Self::Threat => draw_heat(&mut overlay, "", &threat(subject)),
            Self::Sound => draw_heat(&mut overlay, "loud", &loudness(level, subject.library)),
            Self::Mist => {
                let misty_floor = &level.mist & &level.party_floor();
                overlay.tint("hard mist", MIST, misty_floor.iter());
            }
            Self::PartyReach => draw_party_reach(&mut overlay, subject),
            Self::HostileReach => draw_hostile_reach(&mut overlay, subject),
            Self::Arm => draw_arm(&mut overlay, subject),
            Self::Checkpoints => draw_checkpoints(&mut overlay, subject),
            Self::Routes => {
                draw_patrols(&mut overlay, level);
                draw_triggers(&mut overlay, level);
            }
            Self::Opening => opening::draw(&mut overlay, subject),
            Self::Labels => labels::draw(&mut overlay, subject),
            Self::Queue => draw_spawn_queue(&mut overlay, level),
            Self::Clearance => draw_clearance(&mut overlay, subject.preset),
        }
        overlay
    }
}

impl<'a> OverlayInput<'a> {
    /// The level as the preset's party finds it.
    fn ground(self) -> Ground<'a> {
        let abilities = Abilities::of(self.preset, self.library);
        match self.analysis {
            Some(analysis) => analysis.ground(self.level, self.library, abilities),
            None => Ground::new(self.level, self.library, abilities),
        }
    }

    fn checkpoints(self) -> Vec<Checkpoint> {
        let most_cells = match &self.preset.garrison {
            Some(rules) => rules.checkpoint_cells,
            None => GarrisonRules::default().checkpoint_cells,
        };
        self.level.checkpoints(most_cells)
    }
}

fn draw_distances(overlay: &mut Overlay, distances: &Distances) {
    let most = distances.farthest().map_or(0, |(_, steps)| steps);
    overlay.heat("steps", distances.iter(), most);
}

/// Tints the cells whose value is above zero.
fn draw_heat(overlay: &mut Overlay, unit: &str, values: &Grid<i32>) {
    let above_zero = || {
        values
            .iter()
            .filter(|&(_, value)| value > 0)
            .map(|(pos, value)| (pos, value as u32))
    };
    let most = above_zero().map(|(_, value)| value).max().unwrap_or(0);
    overlay.heat(unit, above_zero(), most);
}

/// The summed threat of the hostiles near each cell of the floor.
fn threat(subject: OverlayInput<'_>) -> Grid<i32> {
    const RANGE: i32 = 5;
    let OverlayInput { level, library, .. } = subject;
    let rules = library
        .get(&subject.preset.rules)
        .cloned()
        .unwrap_or_default();
    let floor = level.party_floor();
    let mut threat = Grid::new(level.size(), 0i32);
    for object in &level.objects {
        if let Some(squad) = &object.squad
            && let Some(species) = library.find::<Species>(&object.name)
            && species.threatens(squad.stance)
        {
            let stats = squad.stats(species, object.depth_on(level.depth), &rules, library);
            let total = (stats.threat() * f64::from(squad.count)).ceil() as i32;
            for pos in object.at().within(RANGE).filter(|&pos| floor.get(pos)) {
                threat[pos] = threat[pos].saturating_add(total);
            }
        }
    }
    threat
}

fn draw_party_reach(overlay: &mut Overlay, subject: OverlayInput<'_>) {
    let (level, ground) = (subject.level, subject.ground());
    let reached = match subject.analysis {
        Some(analysis) => analysis.reach(&ground).cells(),
        None => ground.reach_from(level.start()).cells(),
    };
    draw_reach(overlay, &reached, &level.party_floor(), GOOD);
}

fn draw_hostile_reach(overlay: &mut Overlay, subject: OverlayInput<'_>) {
    let origins = match subject.analysis {
        Some(analysis) => analysis.origins.clone(),
        None => Vec::from_iter(subject.level.start),
    };
    let floor = subject.level.hostile_floor();
    draw_reach(
        overlay,
        &Areas::of(&floor).holding(origins),
        &floor,
        HOSTILE,
    );
}

fn draw_reach(overlay: &mut Overlay, reached: &BitGrid, floor: &BitGrid, colour: Rgb) {
    overlay.tint("reached", colour, reached.iter());
    overlay.tint("out of reach", OUT_OF_REACH, (floor - reached).iter());
}

fn draw_arm(overlay: &mut Overlay, subject: OverlayInput<'_>) {
    if let Some(arm) = subject.analysis.and_then(PrefabAnalysis::arm) {
        let meaning = format!("{} wide at its narrowest", arm.width);
        overlay.trail(&meaning, NOTE, arm.path);
    } else {
        overlay.tint("there is none", BAD, []);
    }
}

fn draw_checkpoints(overlay: &mut Overlay, subject: OverlayInput<'_>) {
    let checkpoints = subject.checkpoints();
    let cells = checkpoints.iter().flat_map(|checkpoint| &checkpoint.cells);
    let doors = checkpoints.iter().flat_map(|checkpoint| &checkpoint.doors);
    overlay.tint("checkpoint", NOTE, cells.copied());
    overlay.tint("its door", BAD, doors.copied());
}

fn draw_patrols(overlay: &mut Overlay, level: &Level) {
    let floor = level.hostile_floor();
    let doors = level.doors();
    let step_cost = |pos: Pos| {
        let cost = if doors.get(pos) { 5 } else { 1 };
        floor.get(pos).then_some(cost)
    };
    for object in &level.objects {
        let Some(squad) = &object.squad else {
            continue;
        };
        let mut walk = vec![object.at()];
        for &stop in &squad.route {
            let from = walk[walk.len() - 1];
            walk.extend(find_path(from, stop, 5000, step_cost));
        }
        if walk.len() > 1 {
            overlay.trail("patrol", HOSTILE, walk);
        }
    }
}

fn draw_triggers(overlay: &mut Overlay, level: &Level) {
    for trigger in &level.triggers {
        let Some(&from) = trigger.cells.first() else {
            continue;
        };
        for &to in &trigger.targets {
            overlay.trail("trigger", TRIGGER, vec![from, to]);
        }
    }
}

fn draw_spawn_queue(overlay: &mut Overlay, level: &Level) {
    // Monsters stand on these cells, and have to show through.
    overlay.strength = 22;
    let slots = level.spawn_queue();
    for (anchor, name) in ANCHOR_NAMES.into_iter().enumerate() {
        let cells = slots
            .iter()
            .filter(|slot| slot.anchor == anchor)
            .map(|slot| slot.at);
        overlay.tint(name, ANCHOR_COLOURS[anchor], cells);
    }
    for (index, slot) in slots.iter().enumerate() {
        overlay.labels.push(Label {
            at: slot.at,
            text: (index + 1).to_string(),
            colour: PLAIN,
            in_cell: true,
        });
    }
}

fn draw_clearance(overlay: &mut Overlay, preset: &Preset) {
    if let Layout::Arena(arena) = &preset.map {
        for (anchor, zone) in clearance_zones(arena).into_iter().enumerate() {
            overlay.tint(ANCHOR_NAMES[anchor], ANCHOR_COLOURS[anchor], zone);
        }
    }
}

/// The loudest machine heard at each cell.
fn loudness(level: &Level, library: &Library) -> Grid<i32> {
    let carries = level.where_tile(Tile::carries_sound);
    let mut loudest = Grid::new(level.size(), 0);
    let humming = level
        .machines(library)
        .filter(|(_, machine)| machine.hum > 0);
    for (object, machine) in humming {
        for (pos, loudness) in sound_spread(&object.cells, machine.hum, |pos| carries.get(pos)) {
            loudest[pos] = loudest[pos].max(loudness);
        }
    }
    loudest
}
