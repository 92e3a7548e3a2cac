//! Garrison play: checkpoints, dormant robots, hacking, relays, the generator, exits and security.

use serde::{Deserialize, Serialize};

use crate::content::{Function, GarrisonRules, Opening, Stance};
use crate::grid::Pos;
use crate::level::{Checkpoint, ObjectKind, Squad, sound_spread};
use crate::play::actor::{Actor, Alert};
use crate::play::deed::Deed;
use crate::play::event::{EventKind, Signal};
use crate::play::world::{Spot, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GarrisonState {
    pub rules: GarrisonRules,
    /// Those that are still shut.
    checkpoints: Vec<Checkpoint>,
    pub relays: i32,
    pub scrambled: bool,
    /// The exits that were tried and locked.
    pub locked: Vec<Pos>,
    pub score: i32,
}

impl GarrisonState {
    pub fn new(rules: GarrisonRules, world: &mut World) -> Self {
        let party = world.core.party.at;
        let mut checkpoints = world.setup.level.checkpoints(rules.checkpoint_cells);
        checkpoints.retain(|checkpoint| {
            !checkpoint.cells.contains(&party) && !checkpoint.doors.contains(&party)
        });
        checkpoints
            .iter()
            .flat_map(|checkpoint| &checkpoint.cells)
            .for_each(|&cell| world.core.floor.sealed.set(cell, true));
        Self {
            scrambled: rules.scrambling,
            rules,
            checkpoints,
            relays: 0,
            locked: Vec::new(),
            score: 0,
        }
    }

    /// What destroyed relays add to the chance of a hack.
    pub fn hacking_bonus(&self) -> f64 {
        f64::from(self.relays) * self.rules.relay_hacking
    }

    /// The chance that the next untried exit locks, if it is not the last.
    pub fn lock_chance(&self) -> f64 {
        (self.rules.lock_chance - f64::from(self.relays) * self.rules.relay_unlocking).max(0.0)
    }

    pub(in crate::play) fn perform(&mut self, deed: Deed, world: &mut World) {
        let Deed::Strip(id) = deed else { return };
        let Some(robot) = world.core.crowd.remove(id) else {
            return;
        };
        let mended = world.heal(self.rules.parts_hp);
        world.tell(
            EventKind::Found,
            robot.at(),
            format!(
                "The party strips {} for parts, and mends {mended}.",
                robot.title()
            ),
        );
        self.leave_scrap(robot.at(), world);
    }

    fn leave_scrap(&self, at: Pos, world: &mut World) {
        if world.party_can_stand(at) {
            world.core.spots.entry(at).or_insert(Spot {
                kind: ObjectKind::Debris,
                name: self.rules.scrap.name().to_owned(),
                revealed: false,
            });
        }
    }

    pub(in crate::play) fn react(&mut self, signal: &Signal, world: &mut World) {
        match signal {
            Signal::Entered(at) => {
                if *at == world.setup.level.start && !world.setup.level.exits.contains(at) {
                    world.tell(
                        EventKind::Exit,
                        *at,
                        "The party came in by this access point, and cannot leave by it.",
                    );
                }
                self.pass_checkpoints(*at, world);
            }
            Signal::AtExit(at) => self.try_exit(*at, world),
            Signal::Slain { at, hostile, .. } => {
                self.score += if *hostile { self.rules.robot_score } else { 0 };
                self.leave_scrap(*at, world);
            }
            Signal::Wrecked { cells, function } => {
                cells.iter().for_each(|&cell| self.leave_scrap(cell, world));
                self.lose_machine(*function, cells[0], world);
            }
            Signal::PhaseWall { at, opened } => {
                let party = world.core.party.at;
                let is_near = at.range(party) <= self.rules.phase_sound;
                if is_near
                    && sound_spread(&[*at], self.rules.phase_sound, |pos| {
                        world.carries_sound(pos)
                    })
                    .contains_key(&party)
                {
                    world.tell(
                        EventKind::Sound,
                        party,
                        if *opened {
                            "A phase wall hisses open."
                        } else {
                            "A phase wall snaps shut."
                        },
                    );
                }
            }
            Signal::Razed(_) => self.unseal_breached(world),
            _ => {}
        }
    }

    fn pass_checkpoints(&mut self, at: Pos, world: &mut World) {
        for checkpoint in &self.checkpoints {
            let near_door =
                checkpoint.doors.iter().copied().find(|door| {
                    door.range(at) <= self.rules.checkpoint_range && world.is_shut(*door)
                });
            if let Some(door) =
                near_door.filter(|_| world.core.rng.chance(self.rules.checkpoint_chance))
            {
                world.open_ways_around(door);
                world.tell(EventKind::Door, door, "A checkpoint door slides open.");
            }
        }
        self.unseal_breached(world);
    }

    /// Lets sight into each checkpoint with an open door or a broken wall, and its guards out.
    fn unseal_breached(&mut self, world: &mut World) {
        let (party, search_turns) = (world.core.party.at, world.setup.rules.search_turns);
        self.checkpoints.retain(|Checkpoint { cells, doors }| {
            let is_whole = doors.iter().all(|&door| world.is_shut(door))
                && !cells
                    .iter()
                    .flat_map(|cell| cell.around())
                    .any(|pos| world.core.floor.razed.get(pos));
            if !is_whole {
                cells
                    .iter()
                    .for_each(|&cell| world.core.floor.sealed.set(cell, false));
                let guards = world
                    .core
                    .crowd
                    .iter_mut()
                    .filter(|actor| actor.is_awake() && cells.contains(&actor.at()));
                guards.for_each(|guard| guard.rouse(party, search_turns));
                world.sight.mark_stale();
            }
            is_whole
        });
    }

    fn try_exit(&mut self, at: Pos, world: &mut World) {
        let is_last = self.locked.len() + 1 >= world.setup.level.exits.len();
        if self.locked.contains(&at) {
            world.tell(EventKind::Exit, at, "This exit is still locked.");
        } else if !is_last && world.core.rng.chance(self.lock_chance()) {
            self.locked.push(at);
            world.tell(EventKind::Exit, at, "The exit locks. Try another.");
        } else {
            world.leave(
                self.rules.leaving_relief,
                "The exit opens, and the party leaves the garrison.",
            );
        }
    }

    fn lose_machine(&mut self, function: Function, at: Pos, world: &mut World) {
        match function {
            Function::Scenery => {}
            Function::Relay => {
                self.relays += 1;
                self.score += self.rules.relay_score;
                world.core.security += self.rules.relay_security;
                world.tell(
                    EventKind::Alert,
                    at,
                    format!(
                        "Hacking is now {:.0} points easier. Security rises to {}.",
                        self.hacking_bonus() * 100.0,
                        world.core.security
                    ),
                );
            }
            Function::Generator => {
                self.scrambled = false;
                world.core.security += self.rules.generator_security;
                world
                    .setup
                    .level
                    .where_tile(|tile| tile.opening == Opening::Phase)
                    .iter()
                    .for_each(|pos| world.raze(pos));
                world.tell(
                    EventKind::Alert,
                    at,
                    format!(
                        "Every phase wall drops, and the scrambling ends. Security rises to {}.",
                        world.core.security
                    ),
                );
            }
        }
    }

    pub fn end_turn(&mut self, world: &mut World) {
        self.unseal_breached(world);
        world.look();
        self.stir_dormant(world);
        if (world.core.turn + 1).is_multiple_of(self.rules.security_turns as u32) {
            world.core.security += self.rules.security_rise;
            world.tell(
                EventKind::Alert,
                world.core.party.at,
                format!("Alert: security rises to {}.", world.core.security),
            );
            if world.core.security >= self.rules.assault_security {
                self.send_carrier(world);
            }
        }
    }

    fn stir_dormant(&self, world: &mut World) {
        let (party, search_turns) = (world.core.party.at, world.setup.rules.search_turns);
        for robot in world
            .core
            .crowd
            .iter()
            .filter(|actor| actor.stance == Stance::Dormant)
            .cloned()
            .collect::<Vec<_>>()
        {
            let lingered = if world.sees_party(&robot) {
                robot.lingered + 1
            } else {
                0
            };
            let is_alerted = |other: &Actor| {
                other.is_hostile()
                    && matches!(other.alert, Alert::Hunting(_))
                    && world.has_line(robot.at(), other.at())
            };
            let wakes = lingered >= self.rules.linger_turns
                || world
                    .core
                    .crowd
                    .near(robot.at(), self.rules.wake_range)
                    .any(is_alerted);
            world
                .core
                .crowd
                .update(robot.id, |robot| robot.lingered = lingered);
            if wakes {
                world
                    .core
                    .crowd
                    .update(robot.id, |robot| robot.rouse(party, search_turns));
                world.show(
                    EventKind::Noticed,
                    robot.at(),
                    format!("{} powers up.", robot.title()),
                );
            }
        }
    }

    fn send_carrier(&self, world: &mut World) {
        let level = world.setup.level.clone();
        let access_points: Vec<Pos> = level.exits.iter().copied().chain([level.start]).collect();
        let by = world
            .core
            .rng
            .pick(&access_points)
            .copied()
            .unwrap_or(level.start);
        if world
            .summon(
                self.rules.carrier.name(),
                by,
                &Squad::lone(Stance::Hunting),
                level.depth,
            )
            .is_some()
        {
            world.tell(
                EventKind::Alert,
                world.core.party.at,
                "An assault carrier has been sent.",
            );
        }
    }
}
