//! A cast under way. Each attack has its own form and timing.

use super::Power;
use super::field::{Field, SnakeId, SnakeState};
use super::point::{Point, turn};
use crate::content::Powers;
use crate::schedule::ticks;

/// How far from him rocks orbit, and how fast, in degrees a second.
const ORBIT: (f64, f64) = (1.2, 400.0);

#[derive(Clone, Debug)]
pub enum Form {
    /// One beam, fireball or rock.
    Missile,
    /// A shot to each target, the next when the cast's clock reaches this.
    Shots(f64),
    /// With no point to gather at, the target rises where it is.
    Lift(Option<Point>),
    /// The arc's head, the way that it last swept, and how far it has yet to overshoot.
    Arc {
        bearing: f64,
        radius: f64,
        way: f64,
        overshoot: f64,
    },
    Volley,
    /// The focus, and the corners of its path so far.
    Focus(Point, Vec<Point>),
}

#[derive(Clone, Debug)]
pub struct Cast {
    pub power: Power,
    pub form: Form,
    /// Seconds since the wind-up ended, and so below zero until then.
    pub clock: f64,
    /// Those that it has yet to deal with, the next first.
    pub(super) targets: Vec<SnakeId>,
}

impl Cast {
    /// `targets` is not empty, and has the most urgent first.
    pub(super) fn begin(
        power: Power,
        mut targets: Vec<SnakeId>,
        field: &mut Field,
        rules: &Powers,
    ) -> Self {
        targets
            .iter()
            .for_each(|&id| field.afflict(id, SnakeState::Marked));
        let is_group = targets.len() > 1;
        if matches!(power, Power::Beam | Power::Fire | Power::Lens) {
            order_by_angle(&mut targets, field);
        }
        field.facing = field.bearing_of(targets[0]);
        let form = match power {
            Power::Lift => {
                Form::Lift(is_group.then(|| gathering_point(field, rules.gather_distance)))
            }
            Power::Lens => Form::Focus(field.hand(), vec![field.hand()]),
            Power::Beam if is_group => Form::Shots(0.0),
            Power::Rock if is_group => Form::Volley,
            Power::Fire if is_group => {
                let radius = (field.place_of(targets[0]) - field.defender).length();
                Form::Arc {
                    bearing: field.facing - rules.overshoot,
                    radius,
                    way: 1.0,
                    overshoot: rules.overshoot,
                }
            }
            _ => Form::Missile,
        };
        Self {
            power,
            form,
            clock: -rules.windup,
            targets,
        }
    }

    /// Where the rocks of a volley are.
    pub fn rocks(&self, field: &Field) -> Vec<Point> {
        let count = if matches!(self.form, Form::Volley) {
            self.targets.len()
        } else {
            0
        };
        let rock = |place: usize| {
            field.defender
                + Point::heading(self.clock * ORBIT.1 + 360.0 * place as f64 / count as f64)
                    * ORBIT.0
        };
        (0..count).map(rock).collect()
    }

    /// Goes on for `step` seconds, and says whether there is more to do.
    pub(super) fn advance(&mut self, step: f64, field: &mut Field, rules: &Powers) -> bool {
        self.clock += step;
        self.targets.retain(|id| field.snakes.contains_key(id));
        match (&mut self.form, self.targets.first().copied()) {
            _ if self.clock < 0.0 => {}
            (Form::Arc { .. }, _) => return self.sweep(step, field, rules),
            (_, None) => {}
            (Form::Missile, Some(_)) => field.launch(
                self.power,
                field.hand(),
                rules.missile_speed,
                self.targets.remove(0),
            ),
            (Form::Shots(due), Some(target)) if self.clock >= *due => {
                field.facing = field.bearing_of(target);
                field.launch(
                    self.power,
                    field.hand(),
                    rules.shot_speed,
                    self.targets.remove(0),
                );
                let swing = self.targets.first().map_or(0.0, |&next| {
                    turn(field.facing, field.bearing_of(next)).abs()
                });
                *due = self.clock
                    + rules.least_beam_gap
                    + (rules.most_beam_gap - rules.least_beam_gap) * swing / 180.0;
            }
            (Form::Volley, _) if self.clock >= rules.orbit => {
                for (rock, target) in self.rocks(field).into_iter().zip(self.targets.drain(..)) {
                    field.launch(self.power, rock, rules.missile_speed, target);
                }
            }
            (Form::Shots(_) | Form::Volley, _) => {}
            (&mut Form::Lift(point), _) => self.lift(point, step, field, rules),
            (Form::Focus(focus, path), Some(target)) => {
                field.facing = (*focus - field.defender).bearing();
                if focus.approach(field.place_of(target), rules.focus_speed * step) {
                    path.push(*focus);
                    field.fell(self.targets.remove(0), Some(self.power));
                }
            }
        }
        !self.targets.is_empty()
    }

    fn lift(&mut self, point: Option<Point>, step: f64, field: &mut Field, rules: &Powers) {
        let lasts = point.map_or(rules.lift, |_| rules.gather);
        let left = lasts - self.clock;
        for id in &self.targets {
            let Some(snake) = field.snakes.get_mut(id) else {
                continue;
            };
            snake.state = SnakeState::Lifted((3.0 * self.clock / lasts.max(step)).min(1.0));
            let goal = point.unwrap_or(snake.at);
            snake
                .at
                .approach(goal, (goal - snake.at).length() * step / left.max(step));
        }
        if left <= 0.0 {
            self.targets
                .drain(..)
                .for_each(|id| field.fell(id, Some(self.power)));
        }
    }

    /// The arc makes for its next target, and ignites any whose angle it passes.
    fn sweep(&mut self, step: f64, field: &mut Field, rules: &Powers) -> bool {
        let Form::Arc {
            bearing,
            radius,
            way,
            overshoot,
        } = &mut self.form
        else {
            return false;
        };
        let swing = rules.arc_speed * step;
        match self.targets.first() {
            Some(&next) => {
                let ahead = turn(*bearing, field.bearing_of(next));
                let wanted = (field.place_of(next) - field.defender).length();
                *way = ahead.signum();
                *radius += (wanted - *radius) * (swing / ahead.abs().max(swing));
            }
            None => *overshoot -= swing,
        }
        *bearing += *way * swing;
        field.facing = *bearing;
        let out = field.now + ticks(rules.burn);
        field
            .embers
            .push((field.defender + Point::heading(*bearing) * *radius, out));
        let reached: Vec<SnakeId> = self
            .targets
            .extract_if(.., |id| {
                turn(*bearing, field.bearing_of(*id)).abs() <= swing
            })
            .collect();
        reached
            .into_iter()
            .for_each(|id| field.afflict(id, SnakeState::Burning(out)));
        !self.targets.is_empty() || *overshoot > 0.0
    }
}

/// Clockwise, starting after the widest gap, so that the whole turn is as short as it can be.
fn order_by_angle(targets: &mut [SnakeId], field: &Field) {
    targets.sort_by(|a, b| field.bearing_of(*a).total_cmp(&field.bearing_of(*b)));
    let count = targets.len();
    let gap_before = |place: usize| {
        (field.bearing_of(targets[place]) - field.bearing_of(targets[(place + count - 1) % count]))
            .rem_euclid(360.0)
    };
    let first = (0..count).max_by(|&a, &b| gap_before(a).total_cmp(&gap_before(b)));
    targets.rotate_left(first.unwrap_or(0));
}

/// Before him, turned aside as little as keeps it off the egg.
fn gathering_point(field: &mut Field, distance: f64) -> Point {
    let point = |bearing: f64| field.defender + Point::heading(bearing) * distance;
    let turns = (0..=18)
        .flat_map(|tens| [1.0, -1.0].map(|way| field.facing + way * 10.0 * f64::from(tens)));
    let bearing = turns
        .into_iter()
        .find(|&bearing| point(bearing).length() >= distance)
        .unwrap_or(field.defender.bearing());
    let point = point(bearing);
    field.facing = bearing;
    point
}
