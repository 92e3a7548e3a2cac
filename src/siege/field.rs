//! What moves on the field: snakes and missiles, and the marks that they leave.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::{Point, Power};
use crate::content::WaveShape;
use crate::schedule::{Ticks, seconds};

/// A snake this near the middle of the egg has reached it.
pub const EGG_RADIUS: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SnakeId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SnakeState {
    Free,
    /// An attack is on its way. It still moves.
    Marked,
    /// Off the ground, by a share of the full height.
    Lifted(f64),
    /// It dies at this time.
    Burning(Ticks),
}

/// One attacker, on its way to the egg.
#[derive(Clone, Debug)]
pub struct Snake {
    pub at: Point,
    pub state: SnakeState,
    pub(super) wave: i32,
    pub(super) shape: WaveShape,
}

impl Snake {
    pub fn is_moving(&self) -> bool {
        matches!(self.state, SnakeState::Free | SnakeState::Marked)
    }
}

/// A beam, fireball or rock in flight, which follows its target.
#[derive(Clone, Debug)]
pub struct Missile {
    pub power: Power,
    /// Where it left him, however he has turned since.
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    pub origin: Point,
    pub at: Point,
    /// In cells a second.
    pub(super) speed: f64,
    pub(super) target: SnakeId,
}

/// The end of a snake: by a power, or with none at the egg.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fall {
    pub when: Ticks,
    pub at: Point,
    pub by: Option<Power>,
}

/// Where everything is at one tick.
#[derive(Clone, Debug, Default)]
pub struct Field {
    pub now: Ticks,
    pub defender: Point,
    /// The bearing that he faces.
    pub facing: f64,
    /// When he last let a missile go.
    pub last_shot: Option<Ticks>,
    pub snakes: BTreeMap<SnakeId, Snake>,
    pub missiles: Vec<Missile>,
    /// The line that an arc of fire left, and when each part of it goes out.
    pub embers: Vec<(Point, Ticks)>,
    pub falls: Vec<Fall>,
}

impl Field {
    /// Where his attacks come from.
    pub fn hand(&self) -> Point {
        self.defender + Point::heading(self.facing) * 0.5
    }

    /// The snakes that no attack has been aimed at.
    pub(super) fn free_snakes(&self) -> impl Iterator<Item = (SnakeId, &Snake)> {
        self.snakes
            .iter()
            .filter(|(_, snake)| snake.state == SnakeState::Free)
            .map(|(&id, snake)| (id, snake))
    }

    /// The bearing from the defender to a snake.
    pub(super) fn bearing_of(&self, id: SnakeId) -> f64 {
        self.snakes
            .get(&id)
            .map_or(self.facing, |snake| (snake.at - self.defender).bearing())
    }

    pub(super) fn position_of(&self, id: SnakeId) -> Point {
        self.snakes.get(&id).map_or(Point::EGG, |snake| snake.at)
    }

    /// Orders two snakes, the one nearer the egg first.
    pub(super) fn cmp_distance_to_egg(&self, a: SnakeId, b: SnakeId) -> Ordering {
        let distance = |id: SnakeId| self.position_of(id).length();
        distance(a).total_cmp(&distance(b))
    }

    pub(super) fn set_state(&mut self, id: SnakeId, state: SnakeState) {
        if let Some(snake) = self.snakes.get_mut(&id) {
            snake.state = state;
        }
    }

    /// Takes a snake off the field and records its fall: to a power, or with none at the egg.
    pub(super) fn remove_snake(&mut self, id: SnakeId, by: Option<Power>) {
        if let Some(snake) = self.snakes.remove(&id) {
            self.falls.push(Fall {
                when: self.now,
                at: snake.at,
                by,
            });
        }
    }

    pub(super) fn launch(&mut self, power: Power, origin: Point, speed: f64, target: SnakeId) {
        self.last_shot = Some(self.now);
        self.missiles.push(Missile {
            power,
            origin,
            at: origin,
            speed,
            target,
        });
    }

    /// Moves everything on by a tick.
    pub(super) fn advance(&mut self, snake_speed: f64) {
        self.now += 1;
        let mut ended = Vec::new();
        for (&id, snake) in &mut self.snakes {
            if snake.is_moving() {
                snake.at.approach(Point::EGG, snake_speed * seconds(1));
                if snake.at.length() <= EGG_RADIUS {
                    ended.push((id, None));
                }
            } else if matches!(snake.state, SnakeState::Burning(until) if until <= self.now) {
                ended.push((id, Some(Power::Fire)));
            }
        }
        self.missiles.retain_mut(|missile| {
            let Some(snake) = self.snakes.get(&missile.target) else {
                return false;
            };
            let has_hit = missile.at.approach(snake.at, missile.speed * seconds(1));
            if has_hit {
                ended.push((missile.target, Some(missile.power)));
            }
            !has_hit
        });
        for (id, by) in ended {
            self.remove_snake(id, by);
        }
        self.embers.retain(|&(_, until)| until > self.now);
    }
}
