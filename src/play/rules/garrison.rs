//! Garrison play: checkpoints, dormant robots, hacking, relays, the generator, exits and security.

use serde::{Deserialize, Serialize};

use crate::content::{Function, GarrisonRules, Opening, Stance};
use crate::grid::Pos;
use crate::level::{Checkpoint, ObjectKind, Squad, sound_spread};
use crate::play::actor::{self, Actor, ActorId};
use crate::play::event::detail::Cause;
use crate::play::event::{Alert, ClosedExit, EndCause, Find, Happening};
use crate::play::floor::Terrain;
use crate::play::map::{MapState, PlacedFeature};
use crate::play::resolve::ResolvedAction;
use crate::play::signal::Signal;
use crate::play::{doors, features, spawn};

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
    pub(super) fn new(rules: GarrisonRules, map: &mut MapState) -> Self {
        let party = map.saved.party.at;
        let mut checkpoints = map.setup.level.checkpoints(rules.checkpoint_cells);
        checkpoints.retain(|checkpoint| {
            let holds = |pos| checkpoint.cells.contains(&pos) || checkpoint.doors.contains(&pos);
            // After an edit, play may have been there already.
            let is_known = checkpoint
                .cells
                .iter()
                .any(|&cell| map.saved.memory.seen.get(cell));
            !holds(party) && !is_known
        });
        for &cell in checkpoints.iter().flat_map(|checkpoint| &checkpoint.cells) {
            map.saved.floor.sealed.set(cell, true);
        }
        Self {
            scrambled: rules.scrambling
                && (!rules.needs_generator || map.setup.level.has_generator(map.setup.library())),
            rules,
            checkpoints,
            relays: 0,
            locked: Vec::new(),
            score: 0,
        }
    }

    /// The rules and the shut checkpoints of `fresh`, with what the party has done here.
    #[cfg(feature = "gui")]
    pub(super) fn edited(mut self, mut fresh: Self, map: &mut MapState) -> Self {
        let terrain = map.terrain();
        let breached: Vec<Checkpoint> = (fresh.checkpoints)
            .extract_if(.., |checkpoint| is_breached(checkpoint, terrain))
            .collect();
        for &cell in breached.iter().flat_map(|checkpoint| &checkpoint.cells) {
            map.saved.floor.sealed.set(cell, false);
        }
        self.locked.retain(|at| map.setup.level.exits.contains(at));
        let has_lost_generator = self.rules.scrambling && !self.scrambled;
        Self {
            scrambled: fresh.scrambled && !has_lost_generator,
            rules: fresh.rules,
            checkpoints: fresh.checkpoints,
            ..self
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

    pub(super) fn perform(&mut self, action: ResolvedAction, map: &mut MapState) {
        if let ResolvedAction::Strip(robot) = action {
            self.strip(robot, map);
        }
    }

    fn strip(&self, id: ActorId, map: &mut MapState) {
        let Some(robot) = map.saved.actors.remove(id) else {
            return;
        };
        let healed = map.heal_party(self.rules.parts_hp, Cause::Told);
        map.report(
            robot.at(),
            Happening::Found(Find::Parts {
                robot: (&robot).into(),
                healed,
            }),
        );
        self.leave_scrap(robot.at(), map);
        if !self.rules.parts.is_empty()
            && let Some(part) = map.saved.rng.pick(&self.rules.parts)
        {
            features::apply(map, part.name());
        }
    }

    fn leave_scrap(&self, at: Pos, map: &mut MapState) {
        if map.terrain().party_can_stand(at) {
            map.saved.features.entry(at).or_insert(PlacedFeature {
                kind: ObjectKind::Debris,
                name: self.rules.scrap.name().to_owned(),
                revealed: false,
            });
        }
    }

    pub(super) fn react(&mut self, signal: &Signal, map: &mut MapState) {
        match *signal {
            Signal::Entered(at) => {
                if map.setup.level.start == Some(at) && !map.setup.level.exits.contains(&at) {
                    map.report(at, Happening::Exit(ClosedExit::Entry));
                }
                self.pass_checkpoints(at, map);
            }
            Signal::AtExit(at) => self.try_exit(at, map),
            Signal::Slain { at, hostile, .. } => {
                if hostile {
                    self.score += self.rules.robot_score;
                }
                self.leave_scrap(at, map);
            }
            Signal::Wrecked {
                ref cells,
                function,
            } => {
                for &cell in cells {
                    self.leave_scrap(cell, map);
                }
                self.lose_machine(function, cells[0], map);
            }
            Signal::PhaseWall { at, opened } if self.hears_phase_wall(at, map) => {
                map.report_here(Happening::PhaseWallHeard { from: at, opened });
            }
            Signal::Razed(_) => self.unseal_breached(map),
            _ => {}
        }
    }

    fn hears_phase_wall(&self, wall: Pos, map: &MapState) -> bool {
        let party = map.saved.party.at;
        let volume = self.rules.phase_sound;
        wall.range(party) <= volume
            && sound_spread(&[wall], volume, |pos| map.terrain().carries_sound(pos))
                .contains_key(&party)
    }

    fn pass_checkpoints(&mut self, at: Pos, map: &mut MapState) {
        for checkpoint in &self.checkpoints {
            let is_near_and_shut = |door: &&Pos| {
                door.range(at) <= self.rules.checkpoint_range && map.terrain().is_shut(**door)
            };
            if let Some(&door) = checkpoint.doors.iter().find(is_near_and_shut)
                && map.saved.rng.chance(self.rules.checkpoint_chance)
            {
                doors::open_around(map, door);
                map.report(door, Happening::CheckpointOpened);
            }
        }
        self.unseal_breached(map);
    }

    /// Lets sight into each checkpoint with an open door or a broken wall, and its guards out.
    fn unseal_breached(&mut self, map: &mut MapState) {
        let terrain = map.terrain();
        let breached: Vec<Checkpoint> = self
            .checkpoints
            .extract_if(.., |checkpoint| is_breached(checkpoint, terrain))
            .collect();
        for Checkpoint { cells, .. } in breached {
            for &cell in &cells {
                map.saved.floor.sealed.set(cell, false);
            }
            map.saved.actors.rouse_where(
                map.saved.party.at,
                map.setup.rules.search_turns,
                |guard| guard.is_awake() && cells.contains(&guard.at()),
            );
            map.sight.mark_stale();
        }
    }

    fn try_exit(&mut self, at: Pos, map: &mut MapState) {
        let is_last = self.locked.len() + 1 >= map.setup.level.exits.len();
        if self.locked.contains(&at) {
            map.report(at, Happening::Exit(ClosedExit::StillLocked));
        } else if !is_last && map.saved.rng.chance(self.lock_chance()) {
            self.locked.push(at);
            map.report(at, Happening::Exit(ClosedExit::Locks));
        } else {
            map.leave(self.rules.leaving_relief, EndCause::LeftGarrison);
        }
    }

    fn lose_machine(&mut self, function: Function, at: Pos, map: &mut MapState) {
        let alert = match function {
            Function::Scenery => return,
            Function::Relay => {
                self.relays += 1;
                self.score += self.rules.relay_score;
                map.change_security(self.rules.relay_security, Cause::Told);
                let hacking_points = (self.hacking_bonus() * 100.0).round_ties_even() as i32;
                Alert::RelayLost {
                    hacking_points,
                    security: map.saved.security,
                }
            }
            Function::Generator => {
                self.scrambled = false;
                map.change_security(self.rules.generator_security, Cause::Told);
                let phase_walls = map
                    .setup
                    .level
                    .where_tile(|tile| tile.opening == Opening::Phase);
                for pos in phase_walls.iter() {
                    doors::raze(map, pos);
                }
                Alert::GeneratorLost {
                    security: map.saved.security,
                }
            }
        };
        map.report(at, Happening::Alert(alert));
    }

    pub(super) fn end_turn(&mut self, map: &mut MapState) {
        self.unseal_breached(map);
        map.update_sight();
        self.stir_dormant(map);
        if map.ends_period(self.rules.security_turns) {
            map.change_security(self.rules.security_rise, Cause::Told);
            let security = map.saved.security;
            map.report_here(Happening::Alert(Alert::SecurityRose { security }));
            if security >= self.rules.assault_security && has_room_for_hunters(map) {
                self.send_carrier(map);
            }
        }
    }

    /// A dormant robot powers up if the party lingers in its sight, or if one near it is hunting.
    fn stir_dormant(&self, map: &mut MapState) {
        let dormant: Vec<Actor> = map
            .saved
            .actors
            .iter()
            .filter(|actor| actor.stance == Stance::Dormant)
            .cloned()
            .collect();
        for robot in dormant {
            let lingered = if map.sees_party(&robot) {
                robot.lingered + 1
            } else {
                0
            };
            let alerts_it = |other: &Actor| {
                other.is_hostile()
                    && matches!(other.alert, actor::Alert::Hunting(_))
                    && map.terrain().has_line(robot.at(), other.at())
            };
            let wakes = lingered >= self.rules.linger_turns
                || map
                    .saved
                    .actors
                    .near(robot.at(), self.rules.wake_range)
                    .any(alerts_it);

            let Some(stored) = map.saved.actors.get_mut(robot.id) else {
                continue;
            };
            stored.lingered = lingered;
            if wakes {
                stored.rouse(map.saved.party.at, map.setup.rules.search_turns);
                map.report_if_seen(robot.at(), Happening::PoweredUp((&robot).into()));
            }
        }
    }

    fn send_carrier(&self, map: &mut MapState) {
        let level = map.setup.level.clone();
        let access_points: Vec<Pos> = level.exits.iter().copied().chain([level.start()]).collect();
        let Some(&access_point) = map.saved.rng.pick(&access_points) else {
            return;
        };
        let carrier = Squad::lone(Stance::Hunting);
        if spawn::summon(
            map,
            self.rules.carrier.name(),
            access_point,
            &carrier,
            level.depth,
        )
        .is_some()
        {
            map.report_here(Happening::Alert(Alert::CarrierSent));
        }
    }
}

/// Without a limit, a party that outlasted its hunters would fill the map with them, and each turn would take longer.
fn has_room_for_hunters(map: &MapState) -> bool {
    let actors = map.saved.actors.iter();
    let hunters = actors.filter(|actor| actor.stance == Stance::Hunting);
    hunters.count() < map.setup.rules.hunter_limit as usize
}

fn is_breached(checkpoint: &Checkpoint, terrain: Terrain<'_>) -> bool {
    let mut surroundings = checkpoint.cells.iter().flat_map(|cell| cell.around());
    checkpoint.doors.iter().any(|&door| !terrain.is_shut(door))
        || surroundings.any(|pos| terrain.floor.is_cleared(pos))
}
