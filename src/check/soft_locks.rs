//! Orders of play after which the party cannot get where it has to.

use std::sync::Arc;

use super::analysis::PrefabAnalysis;
use super::{BadRun, Fault, Rule};
use crate::content::{Layer, Prefab, Role};
use crate::generate::Blueprint;
use crate::grid::{BitGrid, Grid, Pos, Size};
use crate::level::{FieldValue, Level, Object, TileId};
use crate::reach::{Abilities, Blunder, Effort, Ground, Orders, SoftLock};
use crate::world_map::WorldMap;

/// How far a Room is set in from the edge of the map around it: a ring of floor, and one of wall.
const MARGIN: Pos = Pos::new(2, 2);

/// One walk that no order of play may spoil.
struct Errand<'a> {
    ground: &'a Ground<'a>,
    start: Pos,
    goals: Vec<Pos>,
    /// What the party has to be able to do, as in "get to an exit".
    aim: &'static str,
    /// Where the prefab's top left cell lies on the ground's level.
    origin: Pos,
}

/// The first soft lock in one roll of a prefab.
pub(super) fn soft_lock_of_roll(
    prefab: &Prefab,
    analysis: &PrefabAnalysis,
    ground: &Ground<'_>,
    blueprint: &Blueprint,
    effort: &mut Effort,
) -> Option<Fault> {
    if !ground.has_orders() {
        return None;
    }
    let level = ground.level;
    let origin = Pos::default();
    match prefab.role {
        Role::Level => {
            let start = level.start.or(analysis.origins.first().copied())?;
            to_an_exit(ground, start).check(blueprint, effort)
        }
        Role::Quarter => {
            let (hub, access) = (*analysis.origins.first()?, analysis.level.start?);
            let errands = [
                (hub, access, "get to the access point"),
                (access, hub, "get to the hub"),
                (hub, hub, "get back to the hub"),
            ];
            errands.into_iter().find_map(|(start, goal, aim)| {
                let goals = ground.ways_out.iter().chain([goal]).collect();
                Errand {
                    ground,
                    start,
                    goals,
                    aim,
                    origin,
                }
                .check(blueprint, effort)
            })
        }
        Role::Room => {
            let surrounded = surrounded(level, prefab);
            let ground = &Ground::new(&surrounded, &blueprint.library, ground.abilities);
            let outside = analysis
                .origins
                .first()
                .map_or(Pos::new(1, 1), |&entrance| {
                    let is_outside = |side: &Pos| prefab.terrain.at(*side) == Layer::BLANK;
                    entrance
                        .sides()
                        .into_iter()
                        .find(is_outside)
                        .unwrap_or(entrance)
                        + MARGIN
                });
            [outside]
                .into_iter()
                .chain(surrounded.start)
                .find_map(|start| {
                    let goals = surrounded.ways_out().chain([outside]).collect();
                    Errand {
                        ground,
                        start,
                        goals,
                        aim: "leave the room",
                        origin: MARGIN,
                    }
                    .check(blueprint, effort)
                })
        }
        Role::Stamp | Role::Sketch => None,
    }
}

/// The first soft lock of a whole generated map, where prefabs may take one another's keys.
pub fn soft_lock_of_map(level: &Level, blueprint: &Blueprint) -> Option<Fault> {
    let abilities = Abilities::of(&blueprint.preset, &blueprint.library);
    let ground = Ground::new(level, &blueprint.library, abilities);
    ground
        .has_orders()
        .then(|| to_an_exit(&ground, level.start()).check(blueprint, &mut Effort::default()))?
}

/// A world's proof takes it that the party can go between a place's ways and keys as it likes. This
/// warns of each place where some order of play makes that untrue.
pub fn unproved_places(world: &WorldMap, blueprint: &Blueprint) -> Vec<Fault> {
    let library = &blueprint.library;
    let mut faults = Vec::new();
    for place in world.graph.ids() {
        let level = world.map(place);
        let ground = world.ground(place, &blueprint.preset.party, library);
        if !ground.has_orders() {
            continue;
        }
        let ways: Vec<&[Pos]> = world
            .graph
            .links_from(place)
            .map(|(_, link)| &link.cells[..])
            .collect();
        let keys = level
            .objects
            .iter()
            .filter(|object| !object.keys.is_empty());
        let goals: Vec<&[Pos]> = ways
            .iter()
            .copied()
            .chain(keys.map(Object::cells))
            .collect();

        let effort = &mut Effort::default();
        let lost = level
            .start
            .into_iter()
            .chain(ways.concat())
            .find_map(|arrival| {
                let reach = ground.reach_from(arrival);
                let mut counted_on = goals
                    .iter()
                    .filter(|cells| cells.iter().any(|&cell| reach.gets_to(cell)));
                counted_on.find(|cells| ground.orders(arrival, cells, effort) != Orders::Sound)
            });
        if let Some(cells) = lost {
            let message = format!(
                "the world is not proved: in \"{}\", keys, levers or one-way doors may cut the party off from the way or the key at {}",
                world.graph[place].name, cells[0]
            );
            faults.push(Fault::new(Rule::Unproved, [], message));
        }
    }
    faults
}

fn to_an_exit<'a>(ground: &'a Ground<'a>, start: Pos) -> Errand<'a> {
    Errand {
        ground,
        start,
        goals: ground.level.ways_out().collect(),
        aim: "get to an exit",
        origin: Pos::default(),
    }
}

impl Errand<'_> {
    fn check(&self, blueprint: &Blueprint, effort: &mut Effort) -> Option<Fault> {
        let aim = self.aim;
        let unproved =
            |cause: &str| Fault::new(Rule::Unproved, [], format!("the check gave up: {cause}"));
        Some(match self.ground.orders(self.start, &self.goals, effort) {
            Orders::Sound if self.may_need_explosives() => {
                let at = self.ground.unmet_barrier(self.start)?;
                Fault {
                    cells: vec![at - self.origin],
                    ..unproved(
                        "only explosives could bring the party to this barrier, and it does not try what follows",
                    )
                }
            }
            Orders::Sound => return None,
            Orders::SoftLock(soft_lock) => self.soft_lock(soft_lock, blueprint),
            Orders::GaveUp => unproved(
                "there are too many orders of keys, levers and one-way doors to try them all",
            ),
            Orders::Unwinnable if self.goals.is_empty() => return None,
            Orders::Unwinnable if self.may_need_explosives() => unproved(&format!(
                "without explosives the party cannot {aim}, and it does not try them among keys, levers and one-way doors"
            )),
            Orders::Unwinnable => {
                // What cannot be got to even with keys to spare is reported on its own.
                let reach = self.ground.reach_from(self.start);
                let goal = self.goals.iter().find(|&&goal| reach.gets_to(goal))?;
                let message =
                    format!("no order of keys, levers and one-way doors lets the party {aim}");
                Fault::new(Rule::ExitCutOff, [*goal - self.origin], message)
            }
        })
    }

    /// They count only on the way out of a whole map.
    fn may_need_explosives(&self) -> bool {
        let is_whole_map = self
            .goals
            .iter()
            .all(|&goal| self.ground.ways_out.get(goal));
        is_whole_map && self.ground.has_explosives()
    }

    fn soft_lock(&self, soft_lock: SoftLock, blueprint: &Blueprint) -> Fault {
        let deed = match soft_lock.blunder {
            Blunder::SpentKey(key) => format!("spend a \"{key}\" key on this lock"),
            Blunder::OneWay => "go through this one-way door".to_owned(),
            Blunder::Lever => "pull this lever".to_owned(),
            Blunder::Destroyed => "destroy this".to_owned(),
        };
        let message = format!("the party can {deed}, and then be unable to {}", self.aim);
        let run = BadRun {
            level: Arc::new(Level {
                start: Some(self.start),
                ..self.ground.level.clone()
            }),
            blueprint: blueprint.clone(),
            moves: soft_lock.moves,
        };
        Fault {
            run: Some(Arc::new(run)),
            ..Fault::new(Rule::SoftLock, [soft_lock.at - self.origin], message)
        }
    }
}

/// A roll of a Room in the middle of open floor, which joins its entrances as a region would.
fn surrounded(roll: &Level, room: &Prefab) -> Level {
    let size = Size::new(roll.width() + 2 * MARGIN.x, roll.height() + 2 * MARGIN.y);
    let mut level = roll.clone();
    level.terrain = Arc::new(Grid::from_fn(size, |pos| {
        match room.terrain.at(pos - MARGIN) {
            _ if !size.is_inner(pos) => TileId::WALL,
            Layer::BLANK => TileId::FLOOR,
            _ => roll.terrain[pos - MARGIN],
        }
    }));
    level.mist = BitGrid::of(size, roll.mist.iter().map(|pos| pos + MARGIN));

    let mut cells: Vec<&mut Pos> = level
        .start
        .iter_mut()
        .chain(&mut level.exits)
        .chain(&mut level.held_exits)
        .collect();
    cells.extend(level.decoration.iter_mut().map(|placed| &mut placed.at));
    for object in &mut level.objects {
        cells.extend(&mut object.cells);
        cells.extend(object.squad.iter_mut().flat_map(|squad| &mut squad.route));
    }
    for trigger in &mut level.triggers {
        cells.extend(trigger.cells.iter_mut().chain(&mut trigger.targets));
    }
    for cell in cells {
        *cell = *cell + MARGIN;
    }
    for value in level.field_values_mut() {
        if let FieldValue::Point(Some(at)) = value {
            *at = *at + MARGIN;
        }
    }
    level
}
