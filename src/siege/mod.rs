//! The siege: shaped waves against an automatic defender, on fixed ticks.

mod bout;
mod cast;
mod field;
mod point;
mod power;
mod sweep;

pub use bout::{Bout, Forced, Plan};
pub use cast::{Cast, Form};
pub use field::{Field, SnakeState};
pub use point::Point;
pub use power::{Held, Power};
pub use sweep::{Swept, sweep};

use crate::content::{Layout, Preset, Siege, Stand, WaveShape, Waves};
use crate::error::{Result, fail};
use crate::random::{Digest, Rng};
use crate::schedule::{Schedule, Ticks, Wave, seconds, ticks};
use field::{EGG_RADIUS, Snake, SnakeId};

/// All that a run depends on, beside the designer's [`Order`]s.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub rules: Siege,
    pub waves: Waves,
    pub seed: u64,
    pub held: Held,
    /// The time before the first wave.
    pub settle: Ticks,
}

impl Case {
    /// A preset's siege with every power held. The waves of any other preset are tried on a standard field.
    pub fn of(preset: &Preset, seed: u64) -> Result<Self> {
        let rules = match (&preset.map, &preset.waves) {
            (Layout::Siege(siege), _) => siege.clone(),
            (_, Some(_)) => Siege::default(),
            (_, None) => fail!("this preset is no siege, and has no shaped waves to try in one"),
        };
        Ok(Self {
            rules,
            waves: preset.waves.clone().unwrap_or_default(),
            seed,
            held: Held::ALL,
            settle: 0,
        })
    }
}

/// What a test key asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Force(Forced),
    Call(WaveShape),
}

/// A siege in progress, with all that has happened in it.
#[derive(Clone, Debug)]
pub struct Defence {
    pub case: Case,
    pub field: Field,
    pub cast: Option<Cast>,
    /// When the leak that is welling up will break.
    pub leak: Option<Ticks>,
    pub forced: Forced,
    pub waves: Vec<Wave>,
    pub bouts: Vec<Bout>,
    pub group_casts: Vec<(Ticks, Power)>,
    schedule: Schedule,
    rng: Rng,
    rested_at: Ticks,
    entered: u32,
}

impl Defence {
    pub fn new(case: Case) -> Self {
        let defender = &case.rules.defender;
        let away = if defender.stand == Stand::Near {
            defender.near
        } else {
            defender.far
        };
        Self {
            field: Field {
                defender: Point { x: -away, y: 0.0 },
                facing: 90.0,
                ..Field::default()
            },
            cast: None,
            leak: None,
            forced: Forced::Automatic,
            waves: Vec::new(),
            bouts: Vec::new(),
            group_casts: Vec::new(),
            schedule: Schedule::new(&case.waves, case.seed, case.settle),
            rng: Rng::new(case.seed, "bouts"),
            rested_at: 0,
            entered: 0,
            case,
        }
    }

    /// Runs on to a time, obeying each order in the tick after its own.
    pub fn run_to(&mut self, until: Ticks, orders: &[(Ticks, Order)]) {
        while self.field.now < until {
            let now = self.field.now;
            orders
                .iter()
                .filter(|(at, _)| *at == now)
                .for_each(|&(_, order)| self.run_command(order));
            self.tick();
        }
    }

    fn run_command(&mut self, order: Order) {
        match order {
            Order::Force(forced) => {
                self.forced = forced;
                self.end_bout();
            }
            Order::Call(shape) => self.waves.extend(self.schedule.call(
                shape,
                self.field.now,
                self.field.snakes.len(),
            )),
        }
    }

    /// The order of a tick.
    fn tick(&mut self) {
        self.admit();
        self.review_bout();
        self.defend();
        self.well_up();
        self.field.advance(self.case.rules.attackers.speed);
    }

    fn admit(&mut self) {
        self.waves.extend(
            self.schedule
                .begin_due(self.field.now, self.field.snakes.len()),
        );
        for entrant in self.schedule.enter(self.field.now) {
            let at = Point::heading(entrant.bearing.into()) * f64::from(self.case.rules.radius);
            let shape = self.waves[entrant.wave as usize - 1].shape;
            self.entered += 1;
            self.field.snakes.insert(
                SnakeId(self.entered),
                Snake {
                    at,
                    state: SnakeState::Free,
                    wave: entrant.wave,
                    shape,
                },
            );
        }
    }

    pub fn bout(&self) -> Option<&Bout> {
        self.bouts.last().filter(|bout| bout.until.is_none())
    }

    fn end_bout(&mut self) {
        self.bouts
            .last_mut()
            .into_iter()
            .for_each(|bout| _ = bout.until.get_or_insert(self.field.now));
    }

    fn review_bout(&mut self) {
        let rules = &self.case.rules;
        let noticed = || {
            self.field.snakes.values().filter(|snake| {
                snake.state == SnakeState::Free && snake.at.length() <= rules.defender.notice
            })
        };
        let newest = noticed().map(|snake| snake.wave).max();
        let for_a_group =
            noticed().any(|snake| matches!(snake.shape, WaveShape::Pack | WaveShape::Spread));
        let is_over = |bout: &Bout| {
            let has_fresh_group =
                noticed().any(|snake| snake.wave > bout.wave && snake.shape != WaveShape::One);
            has_fresh_group || bout.casts >= rules.bouts.casts || self.field.snakes.is_empty()
        };
        if self.bout().is_some_and(is_over) {
            self.end_bout();
        }
        if let (None, Some(wave)) = (self.bout(), newest) {
            let drawn = Bout::draw(
                &self.case.rules.bouts,
                self.case.held.attacks(),
                self.forced,
                for_a_group,
                &mut self.rng,
            );
            self.bouts.extend(drawn.map(|mut bout| {
                (bout.at, bout.wave) = (self.field.now, wave);
                bout
            }));
        }
    }

    fn is_danger(&self, snake: &Snake) -> bool {
        snake.is_moving()
            && snake.at.length() - EGG_RADIUS
                <= self.case.rules.attackers.speed * self.case.rules.defender.danger
    }

    fn is_in_reach(&self, snake: &Snake) -> bool {
        let defender = &self.case.rules.defender;
        (snake.at - self.field.defender).length() <= defender.reach
            && (snake.at.length() <= defender.guard || self.is_danger(snake))
    }

    fn defend(&mut self) {
        let Some(mut cast) = self.cast.take() else {
            return self.consider_casting();
        };
        let (rules, field) = (&self.case.rules, &self.field);
        let in_danger = field.snakes.values().any(|snake| self.is_danger(snake));
        let urgent = cast.targets.iter().enumerate().filter(|(_, id)| {
            field
                .snakes
                .get(id)
                .is_some_and(|snake| self.is_danger(snake))
        });
        if let Some((place, _)) = urgent.min_by(|a, b| {
            field
                .place_of(*a.1)
                .length()
                .total_cmp(&field.place_of(*b.1).length())
        }) {
            cast.targets[..=place].rotate_right(1);
        }
        let step = seconds(1) * if in_danger { rules.defender.hurry } else { 1.0 };
        self.cast = cast
            .advance(step, &mut self.field, &rules.powers)
            .then_some(cast);
        self.rested_at = self.field.now + ticks(rules.defender.recovery);
    }

    fn consider_casting(&mut self) {
        let Some(bout) = self.bout() else { return };
        let free = || {
            self.field
                .snakes
                .iter()
                .filter(|(_, snake)| snake.state == SnakeState::Free)
        };
        let mut targets: Vec<SnakeId> = free()
            .filter(|(_, snake)| self.is_in_reach(snake))
            .map(|(&id, _)| id)
            .collect();
        let in_danger = free().any(|(_, snake)| self.is_danger(snake));
        let is_all_one = bout.plan == Plan::AllOne;
        let is_gathering = self.schedule.is_entering(bout.wave)
            || free().any(|(_, snake)| snake.wave == bout.wave && !self.is_in_reach(snake));
        if targets.is_empty()
            || !in_danger && (self.field.now < self.rested_at || is_all_one && is_gathering)
        {
            return;
        }
        targets.sort_by(|a, b| {
            self.field
                .place_of(*a)
                .length()
                .total_cmp(&self.field.place_of(*b).length())
        });
        let is_group =
            (is_all_one || in_danger) && targets.len() >= self.case.rules.defender.group as usize;
        targets.truncate(if is_group { usize::MAX } else { 1 });
        let Some(power) = self
            .bouts
            .last_mut()
            .map(|bout| bout.next_attack(&self.case.rules.bouts, &mut self.rng))
        else {
            return;
        };
        self.group_casts
            .extend(is_group.then_some((self.field.now, power)));
        self.cast = Some(Cast::begin(
            power,
            targets,
            &mut self.field,
            &self.case.rules.powers,
        ));
    }

    /// The leak needs none of his attention, but it takes time like any cast.
    fn well_up(&mut self) {
        let rules = &self.case.rules.powers;
        let near = self
            .field
            .snakes
            .iter()
            .filter(|(_, snake)| snake.is_moving() && snake.at.length() <= rules.leak_reach);
        let near: Vec<SnakeId> = near.map(|(&id, _)| id).collect();
        if self
            .leak
            .take_if(|breaks| *breaks <= self.field.now)
            .is_some()
        {
            near.into_iter()
                .for_each(|id| self.field.fell(id, Some(Power::Leak)));
        } else if self.case.held.has(Power::Leak) && !near.is_empty() {
            self.leak.get_or_insert(self.field.now + ticks(rules.leak));
        }
    }

    /// How many snakes a power took; or, with none, how many reached the egg.
    pub fn fallen(&self, by: Option<Power>) -> usize {
        self.field.falls.iter().filter(|fall| fall.by == by).count()
    }

    pub fn group_casts_of(&self, attack: Power) -> usize {
        self.group_casts
            .iter()
            .filter(|(_, power)| *power == attack)
            .count()
    }

    /// A fingerprint of when, where and how every snake fell, and of where the rest are.
    pub fn digest(&self) -> u64 {
        let falls = self
            .field
            .falls
            .iter()
            .map(|fall| (fall.when, fall.at, fall.by));
        let alive = self
            .field
            .snakes
            .values()
            .map(|snake| (self.field.now, snake.at, None));
        let add = |digest: Digest, (when, at, by): (Ticks, Point, Option<Power>)| {
            digest
                .with(&when.to_le_bytes())
                .with(&at.x.to_le_bytes())
                .with(&at.y.to_le_bytes())
                .with(&[by.map_or(0, |by| by as u8 + 1)])
        };
        falls.chain(alive).fold(Digest::default(), add).0
    }
}

#[cfg(test)]
mod tests;
