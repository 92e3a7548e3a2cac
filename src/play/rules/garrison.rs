//! Garrison play: checkpoints, dormant robots, hacking, relays, the generator, exits and security.

use serde::{Deserialize, Serialize};

use crate::content::{Function, GarrisonRules, Opening, Stance};
use crate::grid::Pos;
use crate::level::{Checkpoint, ObjectKind, Squad, sound_spread};
use crate::play::actor::{Actor, Alert};
use crate::play::event::{EventKind, Signal};
use crate::play::map::{MapState, PlacedFeature};
use crate::play::resolved::ResolvedAction;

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
    pub fn new(rules: GarrisonRules, map: &mut MapState) -> Self {
        let party = map.core.party.at;
        let mut checkpoints = map.setup.level.checkpoints(rules.checkpoint_cells);
        checkpoints.retain(|checkpoint| {
            !checkpoint.cells.contains(&party) && !checkpoint.doors.contains(&party)
        });
        checkpoints
            .iter()
            .flat_map(|checkpoint| &checkpoint.cells)
            .for_each(|&cell| map.core.floor.sealed.set(cell, true));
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

    pub(in crate::play) fn perform(&mut self, resolved: ResolvedAction, map: &mut MapState) {
        let ResolvedAction::Strip(id) = resolved else {
            return;
        };
        let Some(robot) = map.core.crowd.remove(id) else {
            return;
        };
        let mended = map.heal(self.rules.parts_hp);
        map.tell(
            EventKind::Found,
            robot.at(),
            format!(
                "The party strips {} for parts, and mends {mended}.",
                robot.title()
            ),
        );
        self.leave_scrap(robot.at(), map);
    }

    fn leave_scrap(&self, at: Pos, map: &mut MapState) {
        if map.party_can_stand(at) {
            map.core.spots.entry(at).or_insert(PlacedFeature {
                kind: ObjectKind::Debris,
                name: self.rules.scrap.name().to_owned(),
                revealed: false,
            });
        }
    }

    pub(in crate::play) fn react(&mut self, signal: &Signal, map: &mut MapState) {
        match signal {
            Signal::Entered(at) => {
                if *at == map.setup.level.start && !map.setup.level.exits.contains(at) {
                    map.tell(
                        EventKind::Exit,
                        *at,
                        "The party came in by this access point, and cannot leave by it.",
                    );
                }
                self.pass_checkpoints(*at, map);
            }
            Signal::AtExit(at) => self.try_exit(*at, map),
            Signal::Slain { at, hostile, .. } => {
                self.score += if *hostile { self.rules.robot_score } else { 0 };
                self.leave_scrap(*at, map);
            }
            Signal::Wrecked { cells, function } => {
                cells.iter().for_each(|&cell| self.leave_scrap(cell, map));
                self.lose_machine(*function, cells[0], map);
            }
            Signal::PhaseWall { at, opened } => {
                let party = map.core.party.at;
                let is_near = at.range(party) <= self.rules.phase_sound;
                if is_near
                    && sound_spread(&[*at], self.rules.phase_sound, |pos| map.carries_sound(pos))
                        .contains_key(&party)
                {
                    map.tell(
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
            Signal::Razed(_) => self.unseal_breached(map),
            _ => {}
        }
    }

    fn pass_checkpoints(&mut self, at: Pos, map: &mut MapState) {
        for checkpoint in &self.checkpoints {
            let near_door =
                checkpoint.doors.iter().copied().find(|door| {
                    door.range(at) <= self.rules.checkpoint_range && map.is_shut(*door)
                });
            if let Some(door) =
                near_door.filter(|_| map.core.rng.chance(self.rules.checkpoint_chance))
            {
                map.open_ways_around(door);
                map.tell(EventKind::Door, door, "A checkpoint door slides open.");
            }
        }
        self.unseal_breached(map);
    }

    /// Lets sight into each checkpoint with an open door or a broken wall, and its guards out.
    fn unseal_breached(&mut self, map: &mut MapState) {
        let (party, search_turns) = (map.core.party.at, map.setup.rules.search_turns);
        self.checkpoints.retain(|Checkpoint { cells, doors }| {
            let is_whole = doors.iter().all(|&door| map.is_shut(door))
                && !cells
                    .iter()
                    .flat_map(|cell| cell.around())
                    .any(|pos| map.core.floor.razed.get(pos));
            if !is_whole {
                cells
                    .iter()
                    .for_each(|&cell| map.core.floor.sealed.set(cell, false));
                let guards = map
                    .core
                    .crowd
                    .iter_mut()
                    .filter(|actor| actor.is_awake() && cells.contains(&actor.at()));
                guards.for_each(|guard| guard.rouse(party, search_turns));
                map.sight.mark_stale();
            }
            is_whole
        });
    }

    fn try_exit(&mut self, at: Pos, map: &mut MapState) {
        let is_last = self.locked.len() + 1 >= map.setup.level.exits.len();
        if self.locked.contains(&at) {
            map.tell(EventKind::Exit, at, "This exit is still locked.");
        } else if !is_last && map.core.rng.chance(self.lock_chance()) {
            self.locked.push(at);
            map.tell(EventKind::Exit, at, "The exit locks. Try another.");
        } else {
            map.leave(
                self.rules.leaving_relief,
                "The exit opens, and the party leaves the garrison.",
            );
        }
    }

    fn lose_machine(&mut self, function: Function, at: Pos, map: &mut MapState) {
        match function {
            Function::Scenery => {}
            Function::Relay => {
                self.relays += 1;
                self.score += self.rules.relay_score;
                map.core.security += self.rules.relay_security;
                map.tell(
                    EventKind::Alert,
                    at,
                    format!(
                        "Hacking is now {:.0} points easier. Security rises to {}.",
                        self.hacking_bonus() * 100.0,
                        map.core.security
                    ),
                );
            }
            Function::Generator => {
                self.scrambled = false;
                map.core.security += self.rules.generator_security;
                map.setup
                    .level
                    .where_tile(|tile| tile.opening == Opening::Phase)
                    .iter()
                    .for_each(|pos| map.raze(pos));
                map.tell(
                    EventKind::Alert,
                    at,
                    format!(
                        "Every phase wall drops, and the scrambling ends. Security rises to {}.",
                        map.core.security
                    ),
                );
            }
        }
    }

    pub fn end_turn(&mut self, map: &mut MapState) {
        self.unseal_breached(map);
        map.look();
        self.stir_dormant(map);
        if (map.core.turn + 1).is_multiple_of(self.rules.security_turns as u32) {
            map.core.security += self.rules.security_rise;
            map.tell(
                EventKind::Alert,
                map.core.party.at,
                format!("Alert: security rises to {}.", map.core.security),
            );
            if map.core.security >= self.rules.assault_security {
                self.send_carrier(map);
            }
        }
    }

    fn stir_dormant(&self, map: &mut MapState) {
        let (party, search_turns) = (map.core.party.at, map.setup.rules.search_turns);
        for robot in map
            .core
            .crowd
            .iter()
            .filter(|actor| actor.stance == Stance::Dormant)
            .cloned()
            .collect::<Vec<_>>()
        {
            let lingered = if map.sees_party(&robot) {
                robot.lingered + 1
            } else {
                0
            };
            let is_alerted = |other: &Actor| {
                other.is_hostile()
                    && matches!(other.alert, Alert::Hunting(_))
                    && map.has_line(robot.at(), other.at())
            };
            let wakes = lingered >= self.rules.linger_turns
                || map
                    .core
                    .crowd
                    .near(robot.at(), self.rules.wake_range)
                    .any(is_alerted);
            map.core
                .crowd
                .update(robot.id, |robot| robot.lingered = lingered);
            if wakes {
                map.core
                    .crowd
                    .update(robot.id, |robot| robot.rouse(party, search_turns));
                map.show(
                    EventKind::Noticed,
                    robot.at(),
                    format!("{} powers up.", robot.title()),
                );
            }
        }
    }

    fn send_carrier(&self, map: &mut MapState) {
        let level = map.setup.level.clone();
        let access_points: Vec<Pos> = level.exits.iter().copied().chain([level.start]).collect();
        let by = map
            .core
            .rng
            .pick(&access_points)
            .copied()
            .unwrap_or(level.start);
        if map
            .summon(
                self.rules.carrier.name(),
                by,
                &Squad::lone(Stance::Hunting),
                level.depth,
            )
            .is_some()
        {
            map.tell(
                EventKind::Alert,
                map.core.party.at,
                "An assault carrier has been sent.",
            );
        }
    }
}
