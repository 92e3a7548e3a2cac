//! A siege in progress: what happens in a tick, and how the defender decides to cast.

use super::field::{EGG_RADIUS, Snake, SnakeId};
use super::{Bout, BoutPlan, Cast, Field, Forced, Point, Power, SiegeSetup, SnakeState};
use crate::content::{Stand, WaveShape};
use crate::random::{Digest, Rng};
use crate::schedule::{Schedule, Ticks, Wave, seconds, ticks};

/// What a test key asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestCommand {
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    Force(Forced),
    /// A wave out of turn, from a bearing or with none from any.
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    Call(WaveShape, Option<i32>),
}

/// A siege in progress, with all that has happened in it.
#[derive(Clone, Debug)]
pub struct SiegeRun {
    pub case: SiegeSetup,
    pub field: Field,
    pub cast: Option<Cast>,
    /// When the leak that is welling up will break.
    pub leak: Option<Ticks>,
    pub forced: Forced,
    pub waves: Vec<Wave>,
    pub bouts: Vec<Bout>,
    /// When each cast at a group began, and with which attack.
    pub group_casts: Vec<(Ticks, Power)>,
    schedule: Schedule,
    rng: Rng,
    /// When he will have recovered from his last cast.
    rested_at: Ticks,
    /// How many snakes have come onto the field.
    pub(super) entered: u32,
}

impl SiegeRun {
    pub fn new(case: SiegeSetup) -> Self {
        let defender = &case.rules.defender;
        let distance = if defender.stand == Stand::Near {
            defender.near
        } else {
            defender.far
        };
        Self {
            field: Field {
                defender: Point {
                    x: -distance,
                    y: 0.0,
                },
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
    pub fn run_to(&mut self, until: Ticks, orders: &[(Ticks, TestCommand)]) {
        while self.field.now < until {
            let now = self.field.now;
            for &(at, order) in orders {
                if at == now {
                    self.apply_order(order);
                }
            }
            self.tick();
        }
    }

    fn apply_order(&mut self, order: TestCommand) {
        match order {
            TestCommand::Force(forced) => {
                self.forced = forced;
                self.end_bout();
            }
            TestCommand::Call(shape, bearing) => {
                let alive = self.field.snakes.len();
                if let Some(wave) = self.schedule.call(shape, bearing, self.field.now, alive) {
                    self.waves.push(wave);
                }
            }
        }
    }

    fn tick(&mut self) {
        self.admit_snakes();
        if self.bout().is_some_and(|bout| self.is_over(bout)) {
            self.end_bout();
        }
        if self.bout().is_none() {
            self.try_begin_bout();
        }
        match self.cast.take() {
            Some(cast) => self.continue_cast(cast),
            None => self.try_begin_cast(),
        }
        self.update_leak();
        self.field.advance(self.case.rules.attackers.speed);
    }

    fn admit_snakes(&mut self) {
        let now = self.field.now;
        if let Some(wave) = self.schedule.begin_due(now, self.field.snakes.len()) {
            self.waves.push(wave);
        }
        for entrant in self.schedule.enter(now) {
            let snake = Snake {
                at: Point::heading(entrant.bearing.into()) * f64::from(self.case.rules.radius),
                state: SnakeState::Free,
                wave: entrant.wave,
                shape: self.waves[entrant.wave as usize - 1].shape,
            };
            self.entered += 1;
            self.field.snakes.insert(SnakeId(self.entered), snake);
        }
    }

    /// Whether any snake is left for a wave out of turn.
    #[cfg(feature = "gui")]
    pub fn can_call(&self) -> bool {
        self.schedule.free_attackers(self.field.snakes.len()) > 0
    }

    /// The bout that is under way.
    pub fn bout(&self) -> Option<&Bout> {
        self.bouts.last().filter(|bout| bout.until.is_none())
    }

    fn end_bout(&mut self) {
        if let Some(bout) = self.bouts.last_mut()
            && bout.until.is_none()
        {
            bout.until = Some(self.field.now);
        }
    }

    /// The snakes that are near enough to be noticed, and that no attack has been aimed at.
    fn noticed_snakes(&self) -> impl Iterator<Item = &Snake> {
        let notice = self.case.rules.defender.notice;
        self.field
            .free_snakes()
            .map(|(_, snake)| snake)
            .filter(move |snake| snake.at.length() <= notice)
    }

    fn is_over(&self, bout: &Bout) -> bool {
        let has_fresh_group = self
            .noticed_snakes()
            .any(|snake| snake.wave > bout.wave && snake.shape != WaveShape::One);
        has_fresh_group || bout.casts >= self.case.rules.bouts.casts || self.field.snakes.is_empty()
    }

    /// Begins a bout, if he has noticed a snake and has an attack.
    fn try_begin_bout(&mut self) {
        let Some(newest_wave) = self.noticed_snakes().map(|snake| snake.wave).max() else {
            return;
        };
        let for_a_group = self
            .noticed_snakes()
            .any(|snake| matches!(snake.shape, WaveShape::Pack | WaveShape::Spread));
        let drawn = Bout::draw(
            &self.case.rules.bouts,
            self.case.held.attacks(),
            self.forced,
            for_a_group,
            &mut self.rng,
        );
        if let Some(mut bout) = drawn {
            bout.at = self.field.now;
            bout.wave = newest_wave;
            self.bouts.push(bout);
        }
    }

    /// Whether a snake is about to reach the egg.
    fn is_danger(&self, snake: &Snake) -> bool {
        let rules = &self.case.rules;
        let danger_distance = rules.attackers.speed * rules.defender.danger;
        snake.is_moving() && snake.at.length() - EGG_RADIUS <= danger_distance
    }

    fn is_in_reach(&self, snake: &Snake) -> bool {
        let defender = &self.case.rules.defender;
        (snake.at - self.field.defender).length() <= defender.reach
            && (snake.at.length() <= defender.guard || self.is_danger(snake))
    }

    /// Takes a cast a tick further, and keeps it if it has more to do.
    fn continue_cast(&mut self, mut cast: Cast) {
        if let Some(index) = self.most_urgent(&cast.targets) {
            cast.targets[..=index].rotate_right(1);
        }
        let rules = &self.case.rules;
        let in_danger = self
            .field
            .snakes
            .values()
            .any(|snake| self.is_danger(snake));
        let pace = if in_danger { rules.defender.hurry } else { 1.0 };
        if cast.advance(seconds(1) * pace, &mut self.field, &rules.powers) {
            self.cast = Some(cast);
        }
        self.rested_at = self.field.now + ticks(rules.defender.recovery);
    }

    /// The index of the target that is nearest the egg, among those that are a danger.
    fn most_urgent(&self, targets: &[SnakeId]) -> Option<usize> {
        let is_danger = |id: &SnakeId| {
            self.field
                .snakes
                .get(id)
                .is_some_and(|snake| self.is_danger(snake))
        };
        (0..targets.len())
            .filter(|&index| is_danger(&targets[index]))
            .min_by(|&a, &b| self.field.cmp_distance_to_egg(targets[a], targets[b]))
    }

    fn try_begin_cast(&mut self) {
        let Some(bout) = self.bout() else { return };
        let mut targets: Vec<SnakeId> = self
            .field
            .free_snakes()
            .filter(|(_, snake)| self.is_in_reach(snake))
            .map(|(id, _)| id)
            .collect();
        if targets.is_empty() {
            return;
        }
        let in_danger = self
            .field
            .free_snakes()
            .any(|(_, snake)| self.is_danger(snake));
        let is_all_one = bout.plan == BoutPlan::AllOne;
        let is_recovering = self.field.now < self.rested_at;
        let waits_for_group = is_all_one && self.is_still_arriving(bout.wave);
        if !in_danger && (is_recovering || waits_for_group) {
            return;
        }

        targets.sort_by(|&a, &b| self.field.cmp_distance_to_egg(a, b));
        let rules = &self.case.rules;
        let is_group = (is_all_one || in_danger) && targets.len() >= rules.defender.group as usize;
        let Some(bout) = self.bouts.last_mut() else {
            return;
        };
        let power = bout.next_attack(&rules.bouts, &mut self.rng);
        if is_group {
            self.group_casts.push((self.field.now, power));
        } else {
            targets.truncate(1);
        }
        self.cast = Some(Cast::begin(power, targets, &mut self.field, &rules.powers));
    }

    /// Whether some of a wave has yet to come within his reach.
    fn is_still_arriving(&self, wave: i32) -> bool {
        self.schedule.is_entering(wave)
            || self
                .field
                .free_snakes()
                .any(|(_, snake)| snake.wave == wave && !self.is_in_reach(snake))
    }

    /// The leak needs none of his attention, but it takes time like any cast.
    fn update_leak(&mut self) {
        let rules = &self.case.rules.powers;
        let now = self.field.now;
        let near: Vec<SnakeId> = self
            .field
            .snakes
            .iter()
            .filter(|(_, snake)| snake.is_moving() && snake.at.length() <= rules.leak_reach)
            .map(|(&id, _)| id)
            .collect();
        if self.leak.is_some_and(|breaks_at| breaks_at <= now) {
            self.leak = None;
            for id in near {
                self.field.remove_snake(id, Some(Power::Leak));
            }
        } else if self.leak.is_none() && self.case.held.has(Power::Leak) && !near.is_empty() {
            self.leak = Some(now + ticks(rules.leak));
        }
    }

    /// How many snakes a power took; or, with none, how many reached the egg.
    pub fn fallen(&self, by: Option<Power>) -> usize {
        self.field.falls.iter().filter(|fall| fall.by == by).count()
    }

    #[cfg(feature = "cli")]
    pub fn group_casts_of(&self, attack: Power) -> usize {
        self.group_casts
            .iter()
            .filter(|(_, power)| *power == attack)
            .count()
    }

    /// A fingerprint of when, where and how every snake fell, and of where the rest are.
    pub fn digest(&self) -> u64 {
        let mut digest = Digest::default();
        for fall in &self.field.falls {
            digest = add_to_digest(digest, fall.when, fall.at, fall.by);
        }
        for snake in self.field.snakes.values() {
            digest = add_to_digest(digest, self.field.now, snake.at, None);
        }
        digest.0
    }
}

fn add_to_digest(digest: Digest, when: Ticks, at: Point, by: Option<Power>) -> Digest {
    digest
        .with(&when.to_le_bytes())
        .with(&at.x.to_le_bytes())
        .with(&at.y.to_le_bytes())
        .with(&[by.map_or(0, |power| power as u8 + 1)])
}
