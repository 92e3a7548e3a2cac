//! The overlays that a designer can switch on, worked out from a level.

use super::{Label, Overlay};
use crate::check::PrefabAnalysis;
use crate::content::field::{Choice, choice};
use crate::content::{Function, GarrisonRules, Layout, Library, Preset, Rgb, Species};
use crate::generate::clearance_zones;
use crate::grid::{Areas, Grid, Pos};
use crate::level::{Level, ObjectKind, loudness, measure, quarter_bounds};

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
        /// Where the party can walk without destroying anything.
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
    }
}

/// What overlays are worked out from.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub level: &'a Level,
    pub library: &'a Library,
    pub preset: &'a Preset,
    /// The analysis of the prefab being painted, if that is what the level shows.
    pub plan: Option<&'a PrefabAnalysis>,
}

impl OverlayKind {
    pub const REGION: &[Self] = &[
        Self::Distance,
        Self::MainPath,
        Self::ChokePoints,
        Self::Seclusion,
        Self::Threat,
        Self::Mist,
        Self::Routes,
        Self::Labels,
    ];
    pub const GARRISON: &[Self] = &[
        Self::Labels,
        Self::Checkpoints,
        Self::Routes,
        Self::Sound,
        Self::PartyReach,
        Self::HostileReach,
        Self::Threat,
        Self::Distance,
        Self::MainPath,
    ];
    pub const ARENA: &[Self] = &[Self::Queue, Self::Clearance, Self::Distance];
    pub const PREFAB: &[Self] = &[
        Self::PartyReach,
        Self::HostileReach,
        Self::Arm,
        Self::Checkpoints,
        Self::Sound,
        Self::Routes,
    ];

    pub fn all() -> Vec<Self> {
        let mut all = [Self::REGION, Self::GARRISON, Self::ARENA, Self::PREFAB].concat();
        all.sort();
        all.dedup();
        all
    }

    pub fn draw(self, subject: Subject<'_>) -> Overlay {
        let level = subject.level;
        let mut overlay = Overlay::new(self.variant().label, level.size());
        let mut heat = |distances: crate::grid::Distances| {
            overlay.heat(
                "steps",
                distances.iter(),
                distances.farthest().map_or(0, |(_, most)| most),
            )
        };
        match self {
            Self::Distance => heat(measure::from_start(level)),
            Self::Seclusion => heat(measure::seclusion(level, &measure::main_path(level))),
            Self::MainPath => {
                overlay.trail("shortest walk to an exit", NOTE, measure::main_path(level))
            }
            Self::ChokePoints => overlay.tint(
                "choke point",
                BAD,
                measure::choke_points(&level.party_floor(), level.start).iter(),
            ),
            Self::Threat => graded(&mut overlay, "", &threat(subject)),
            Self::Sound => graded(&mut overlay, "loud", &loudness(level, subject.library)),
            Self::Mist => overlay.tint(
                "hard mist",
                Rgb::hex(0xd8c8ff),
                (&level.mist & &level.party_floor()).iter(),
            ),
            Self::PartyReach | Self::HostileReach => {
                let floor = if self == Self::PartyReach {
                    level.party_floor()
                } else {
                    level.hostile_floor()
                };
                let reach = Areas::of(&floor).holding(
                    subject
                        .plan
                        .map_or(vec![level.start], |plan| plan.origins.clone()),
                );
                overlay.tint(
                    "reached",
                    if self == Self::PartyReach {
                        GOOD
                    } else {
                        Rgb::hex(0xff9a3c)
                    },
                    reach.iter(),
                );
                overlay.tint("out of reach", Rgb::hex(0xc040ff), (&floor - &reach).iter());
            }
            Self::Arm => match subject.plan.and_then(PrefabAnalysis::arm) {
                Some(arm) => overlay.trail(
                    &format!("{} wide at its narrowest", arm.width),
                    NOTE,
                    arm.path,
                ),
                None => overlay.tint("there is none", BAD, []),
            },
            Self::Checkpoints => {
                let checkpoints = subject.checkpoints();
                overlay.tint(
                    "checkpoint",
                    NOTE,
                    checkpoints.iter().flat_map(|found| found.cells.clone()),
                );
                overlay.tint(
                    "its door",
                    BAD,
                    checkpoints.iter().flat_map(|found| found.doors.clone()),
                );
            }
            Self::Routes => routes(&mut overlay, level),
            Self::Labels => labels(&mut overlay, subject),
            Self::Queue => queue(&mut overlay, level),
            Self::Clearance => {
                if let Layout::Arena(arena) = &subject.preset.map {
                    for (anchor, zone) in clearance_zones(arena).into_iter().enumerate() {
                        overlay.tint(ANCHOR_NAMES[anchor], ANCHOR_COLOURS[anchor], zone);
                    }
                }
            }
        }
        overlay
    }
}

impl Subject<'_> {
    fn checkpoints(self) -> Vec<crate::level::Checkpoint> {
        self.level.checkpoints(
            self.preset
                .garrison
                .as_ref()
                .unwrap_or(&GarrisonRules::default())
                .checkpoint_cells,
        )
    }
}

fn graded(overlay: &mut Overlay, unit: &str, values: &Grid<i32>) {
    let above_zero = || {
        values
            .iter()
            .filter(|&(_, value)| value > 0)
            .map(|(pos, value)| (pos, value as u32))
    };
    overlay.heat(
        unit,
        above_zero(),
        above_zero().map(|(_, value)| value).max().unwrap_or(0),
    );
}

fn threat(
    Subject {
        level,
        library,
        preset,
        ..
    }: Subject<'_>,
) -> Grid<i32> {
    const RANGE: i32 = 5;
    let (mut threat, floor) = (Grid::new(level.size(), 0i32), level.party_floor());
    let rules = library.get(&preset.rules).cloned().unwrap_or_default();
    for object in &level.objects {
        if let (Some(squad), Some(species)) = (&object.squad, library.find::<Species>(&object.name))
        {
            let each = squad
                .stats(species, object.depth_on(level.depth), &rules, library)
                .threat();
            let total = if species.threatens(squad.stance) {
                (each * f64::from(squad.count)).ceil() as i32
            } else {
                0
            };
            object
                .at()
                .within(RANGE)
                .filter(|&pos| floor.get(pos))
                .for_each(|pos| threat[pos] = threat[pos].saturating_add(total));
        }
    }
    threat
}

fn routes(overlay: &mut Overlay, level: &Level) {
    let (floor, doors) = (level.hostile_floor(), level.doors());
    for (home, squad) in level
        .objects
        .iter()
        .filter_map(|object| Some((object.at(), object.squad.as_ref()?)))
    {
        let mut walk = vec![home];
        for &stop in &squad.route {
            let from = walk.last().copied().unwrap_or(home);
            walk.extend(crate::grid::find_path(from, stop, 5000, |pos| {
                floor.get(pos).then(|| 1 + 4 * i32::from(doors.get(pos)))
            }));
        }
        if walk.len() > 1 {
            overlay.trail("patrol", Rgb::hex(0xff9a3c), walk);
        }
    }
    for trigger in &level.triggers {
        for (&from, &to) in trigger
            .cells
            .first()
            .into_iter()
            .cycle()
            .zip(&trigger.targets)
        {
            overlay.trail("trigger", Rgb::hex(0xd98cff), vec![from, to]);
        }
    }
}

fn labels(overlay: &mut Overlay, subject: Subject<'_>) {
    let (level, side) = (subject.level, subject.level.width() / 2);
    for (position, quarter) in level.quarters.iter().enumerate() {
        let bounds = quarter_bounds(position, side);
        let name = format!(
            "{}{}",
            quarter.prefab,
            if quarter.mirrored { " (mirrored)" } else { "" }
        );
        overlay.labels.push(Label {
            at: Pos::new(
                bounds.centre().x,
                if position < 2 { 0 } else { bounds.max.y },
            ),
            text: name,
            colour: PLAIN,
            in_cell: false,
        });
    }
    if !level.quarters.is_empty() {
        overlay.caption(level.size().centre(), "hub", PLAIN);
    }
    let mut above =
        |cell: Pos, text: &str, colour| overlay.caption(cell - Pos::new(0, 1), text, colour);
    above(
        level.start,
        if level.quarters.is_empty() {
            "start"
        } else {
            "entry"
        },
        GOOD,
    );
    let landmarks = || {
        level
            .objects
            .iter()
            .filter(|object| object.kind.is_landmark())
    };
    level
        .exits
        .iter()
        .filter(|&&exit| landmarks().all(|it| it.at() != exit))
        .for_each(|&exit| above(exit, "exit", GOOD));
    for landmark in landmarks() {
        let name = if landmark.kind.is_way() {
            format!("to {}", landmark.name)
        } else {
            landmark.name.clone()
        };
        let words: Vec<String> = [name]
            .into_iter()
            .chain(landmark.level.map(|level| level.to_string()))
            .chain(landmark.keys.iter().map(|key| format!("({key})")))
            .collect();
        above(
            landmark.at(),
            &words.join(" "),
            if landmark.kind.is_way() { GOOD } else { NOTE },
        );
    }
    for (object, machine) in level
        .machines(subject.library)
        .filter(|(_, machine)| machine.function != Function::Scenery)
    {
        let middle = crate::grid::Rect::bounding(object.cells.iter().copied())
            .map_or(0, |bounds| bounds.centre().x);
        above(
            Pos::new(middle, object.at().y),
            &machine.function.variant().key(),
            Rgb::hex(0x60e8f8),
        );
    }
    let caches = level
        .objects
        .iter()
        .filter(|object| object.kind == ObjectKind::Cache)
        .map(|object| object.at());
    for cells in Areas::with_corners(&crate::grid::BitGrid::of(level.size(), caches)).lists() {
        above(cells[0], "cache", NOTE);
    }
    for checkpoint in subject
        .checkpoints()
        .iter()
        .filter(|_| subject.preset.garrison.is_some())
    {
        above(checkpoint.cells[0], "checkpoint", Rgb::hex(0xff9a8a));
    }
}

fn queue(overlay: &mut Overlay, level: &Level) {
    // Monsters stand on these cells, and have to show through.
    overlay.strength = 22;
    let slots = || {
        level
            .spawn_queue
            .iter()
            .copied()
            .zip(level.spawn_anchors.iter().copied())
    };
    for (anchor, name) in ANCHOR_NAMES.into_iter().enumerate() {
        overlay.tint(
            name,
            ANCHOR_COLOURS[anchor],
            slots()
                .filter(|&(_, owner)| owner == anchor)
                .map(|(slot, _)| slot),
        );
    }
    overlay
        .labels
        .extend((1..).zip(slots()).map(|(number, (at, _))| Label {
            at,
            text: format!("{number}"),
            colour: PLAIN,
            in_cell: true,
        }));
}
