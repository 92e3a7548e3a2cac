//! A cast under way. Each attack has its own form and timing.

use super::Power;
use super::field::{Field, SnakeId, SnakeState};
use super::point::{Point, turn};
use crate::content::Powers;
use crate::schedule::ticks;

/// How far from him rocks orbit, in cells.
const ORBIT_RADIUS: f64 = 1.2;
/// How fast they orbit, in degrees a second.
const ORBIT_SPEED: f64 = 400.0;

/// The shape that a cast takes, with the state that the shape needs.
#[derive(Clone, Debug)]
pub enum CastForm {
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
    /// A rock for each target. They orbit him, and then all fly at once.
    Volley,
    /// The focus, and the corners of its path so far.
    Focus(Point, Vec<Point>),
}

/// One use of an attack, from its wind-up until it has dealt with its targets.
#[derive(Clone, Debug)]
pub struct Cast {
    pub power: Power,
    pub form: CastForm,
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
        for &id in &targets {
            field.set_state(id, SnakeState::Marked);
        }
        let is_group = targets.len() > 1;
        if matches!(power, Power::Beam | Power::Fire | Power::Lens) {
            order_by_angle(&mut targets, field);
        }
        field.facing = field.bearing_of(targets[0]);
        let form = match power {
            Power::Lift if is_group => {
                field.facing = gathering_bearing(field, rules.gather_distance);
                let point = field.defender + Point::heading(field.facing) * rules.gather_distance;
                CastForm::Lift(Some(point))
            }
            Power::Lift => CastForm::Lift(None),
            Power::Lens => CastForm::Focus(field.hand(), vec![field.hand()]),
            Power::Beam if is_group => CastForm::Shots(0.0),
            Power::Rock if is_group => CastForm::Volley,
            Power::Fire if is_group => {
                let radius = (field.position_of(targets[0]) - field.defender).length();
                CastForm::Arc {
                    bearing: field.facing - rules.overshoot,
                    radius,
                    way: 1.0,
                    overshoot: rules.overshoot,
                }
            }
            _ => CastForm::Missile,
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
        if !matches!(self.form, CastForm::Volley) {
            return Vec::new();
        }
        let count = self.targets.len();
        let rock = |index: usize| {
            let bearing = self.clock * ORBIT_SPEED + 360.0 * index as f64 / count as f64;
            field.defender + Point::heading(bearing) * ORBIT_RADIUS
        };
        (0..count).map(rock).collect()
    }

    /// Goes on for `step` seconds, and says whether there is more to do.
    pub(super) fn advance(&mut self, step: f64, field: &mut Field, rules: &Powers) -> bool {
        self.clock += step;
        self.targets.retain(|id| field.snakes.contains_key(id));
        if self.clock < 0.0 {
            return !self.targets.is_empty();
        }
        // An arc goes on past its last target.
        if matches!(self.form, CastForm::Arc { .. }) {
            return self.sweep_arc(step, field, rules);
        }
        let Some(&target) = self.targets.first() else {
            return false;
        };
        match &mut self.form {
            CastForm::Missile => {
                self.targets.remove(0);
                field.launch(self.power, field.hand(), rules.missile_speed, target);
            }
            CastForm::Shots(due) if self.clock >= *due => {
                self.targets.remove(0);
                field.facing = field.bearing_of(target);
                field.launch(self.power, field.hand(), rules.shot_speed, target);
                let swing = match self.targets.first() {
                    Some(&next) => turn(field.facing, field.bearing_of(next)).abs(),
                    None => 0.0,
                };
                let turning_time = (rules.most_beam_gap - rules.least_beam_gap) * swing / 180.0;
                *due = self.clock + rules.least_beam_gap + turning_time;
            }
            CastForm::Volley if self.clock >= rules.orbit => {
                let rocks = self.rocks(field);
                for (rock, id) in rocks.into_iter().zip(self.targets.drain(..)) {
                    field.launch(self.power, rock, rules.missile_speed, id);
                }
            }
            &mut CastForm::Lift(gather_at) => self.lift(gather_at, step, field, rules),
            CastForm::Focus(focus, path) => {
                field.facing = (*focus - field.defender).bearing();
                let has_arrived =
                    focus.approach(field.position_of(target), rules.focus_speed * step);
                if has_arrived {
                    path.push(*focus);
                    self.targets.remove(0);
                    field.remove_snake(target, Some(self.power));
                }
            }
            CastForm::Shots(_) | CastForm::Volley | CastForm::Arc { .. } => {}
        }
        !self.targets.is_empty()
    }

    /// Raises the targets, draws them together if there is a point for that, and crushes them when time is up.
    fn lift(&mut self, gather_at: Option<Point>, step: f64, field: &mut Field, rules: &Powers) {
        let duration = if gather_at.is_some() {
            rules.gather
        } else {
            rules.lift
        };
        let time_left = duration - self.clock;
        let height = (3.0 * self.clock / duration.max(step)).min(1.0);
        for id in &self.targets {
            let Some(snake) = field.snakes.get_mut(id) else {
                continue;
            };
            snake.state = SnakeState::Lifted(height);
            let goal = gather_at.unwrap_or(snake.at);
            let distance = (goal - snake.at).length() * step / time_left.max(step);
            snake.at.approach(goal, distance);
        }
        if time_left <= 0.0 {
            for id in self.targets.drain(..) {
                field.remove_snake(id, Some(self.power));
            }
        }
    }

    /// The arc makes for its next target, and ignites any whose angle it passes.
    fn sweep_arc(&mut self, step: f64, field: &mut Field, rules: &Powers) -> bool {
        let CastForm::Arc {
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
                let wanted_radius = (field.position_of(next) - field.defender).length();
                *way = ahead.signum();
                *radius += (wanted_radius - *radius) * (swing / ahead.abs().max(swing));
            }
            None => *overshoot -= swing,
        }
        *bearing += *way * swing;
        field.facing = *bearing;
        let burns_until = field.now + ticks(rules.burn);
        let head = field.defender + Point::heading(*bearing) * *radius;
        field.embers.push((head, burns_until));
        let reached: Vec<SnakeId> = self
            .targets
            .extract_if(.., |id| {
                turn(*bearing, field.bearing_of(*id)).abs() <= swing
            })
            .collect();
        for id in reached {
            field.set_state(id, SnakeState::Burning(burns_until));
        }
        !self.targets.is_empty() || *overshoot > 0.0
    }
}

/// Clockwise, starting after the widest gap, so that the whole turn is as short as it can be.
fn order_by_angle(targets: &mut [SnakeId], field: &Field) {
    targets.sort_by(|a, b| field.bearing_of(*a).total_cmp(&field.bearing_of(*b)));
    let count = targets.len();
    let gap_before = |index: usize| {
        let previous = targets[(index + count - 1) % count];
        (field.bearing_of(targets[index]) - field.bearing_of(previous)).rem_euclid(360.0)
    };
    let first = (0..count).max_by(|&a, &b| gap_before(a).total_cmp(&gap_before(b)));
    targets.rotate_left(first.unwrap_or(0));
}

/// Where he gathers a lifted group: before him, turned aside as little as keeps it off the egg.
fn gathering_bearing(field: &Field, distance: f64) -> f64 {
    for tens in 0..=18 {
        let aside = 10.0 * f64::from(tens);
        for bearing in [field.facing + aside, field.facing - aside] {
            let point = field.defender + Point::heading(bearing) * distance;
            if point.length() >= distance {
                return bearing;
            }
        }
    }
    field.defender.bearing()
}
