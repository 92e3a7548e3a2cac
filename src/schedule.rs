//! When and from where the attackers of shaped waves come.
//!
//! The siege and turn-based maps share it.

use serde::{Deserialize, Serialize};

use crate::content::{ShapeRule, WaveShape, Waves};
use crate::random::Rng;

/// A time or a duration, in hundredths of a second.
pub type Ticks = i32;
pub const TICKS_A_SECOND: Ticks = 100;

pub fn ticks(seconds: f64) -> Ticks {
    (seconds * f64::from(TICKS_A_SECOND)).round() as Ticks
}

#[cfg(feature = "authoring")]
pub fn seconds(ticks: Ticks) -> f64 {
    f64::from(ticks) / f64::from(TICKS_A_SECOND)
}

/// One attacker's entrance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// Counted from one.
    pub wave: i32,
    pub at: Ticks,
    /// Degrees clockwise from north, from 0 to 359.
    pub bearing: i32,
}

/// Attackers that come together, in one shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wave {
    pub at: Ticks,
    pub shape: WaveShape,
    /// In order of time. Never empty.
    pub entrants: Vec<Entrant>,
    /// The quiet stretch that follows its last attacker, which may be none.
    pub quiet: Ticks,
}

impl Wave {
    /// When its last attacker enters.
    pub fn end(&self) -> Ticks {
        self.entrants.last().map_or(self.at, |last| last.at)
    }
}

/// Plans one wave ahead, and lets attackers in as their times come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schedule {
    rules: Waves,
    rng: Rng,
    /// The wave that is due next, if there is one. Its entrants' times count from its start.
    next: Option<Wave>,
    /// How many waves have been planned, and how many have begun. Called ones are only begun.
    planned: usize,
    begun: i32,
    /// The attackers of begun waves who have yet to enter.
    waiting: Vec<Entrant>,
}

impl Schedule {
    pub fn new(rules: &Waves, seed: u64, start: Ticks) -> Self {
        let mut schedule = Self {
            rules: rules.clone(),
            rng: Rng::new(seed, "waves"),
            next: None,
            planned: 0,
            begun: 0,
            waiting: Vec::new(),
        };
        schedule.plan_next(start, None);
        schedule
    }

    /// The waves that begin within a time, if every attacker falls as it enters.
    #[cfg(feature = "gui")]
    pub fn preview(rules: &Waves, seed: u64, until: Ticks) -> Vec<Wave> {
        let mut schedule = Self::new(rules, seed, 0);
        let mut waves = Vec::new();
        while let Some(due) = schedule.next.as_ref().map(|wave| wave.at)
            && due < until
        {
            schedule.waiting.clear();
            let Some(wave) = schedule.begin_due(due, 0) else {
                break;
            };
            waves.push(wave);
        }
        waves
    }

    /// Goes on under other rules, and plans the next wave by them.
    #[cfg(feature = "gui")]
    pub fn edit(&mut self, rules: &Waves, now: Ticks) {
        if self.rules != *rules {
            self.rules = rules.clone();
            self.planned -= 1;
            let last = self.next.as_ref().map(|wave| wave.shape);
            self.plan_next(now, last);
        }
    }

    /// Begins the next wave if it is due, and the pool has enough beside the `alive` ones.
    pub fn begin_due(&mut self, now: Ticks, alive: usize) -> Option<Wave> {
        let free = self.free_attackers(alive);
        let wave = self
            .next
            .take_if(|wave| wave.at <= now && wave.entrants.len() <= free)?;
        let wave = self.begin(wave, now);
        self.plan_next(wave.end() + wave.quiet, Some(wave.shape));
        Some(wave)
    }

    /// Begins a wave out of turn, with as many as the pool has. With no bearing, it comes from any.
    #[cfg(feature = "authoring")]
    pub fn call(
        &mut self,
        shape: WaveShape,
        bearing: Option<i32>,
        now: Ticks,
        alive: usize,
    ) -> Option<Wave> {
        let rule = self.rule(shape);
        let count =
            (self.rng.between(rule.least, rule.most) as usize).min(self.free_attackers(alive));
        let wave = self.form_wave(&rule, count, bearing);
        (count > 0).then(|| self.begin(wave, now))
    }

    /// Takes the attackers whose time has come.
    pub fn enter(&mut self, now: Ticks) -> Vec<Entrant> {
        self.waiting
            .extract_if(.., |entrant| entrant.at <= now)
            .collect()
    }

    /// Keeps an attacker that found no room, until the next time.
    pub fn defer(&mut self, entrant: Entrant) {
        self.waiting.push(entrant);
    }

    /// Whether some of a wave has yet to enter.
    pub fn is_entering(&self, wave: i32) -> bool {
        self.waiting.iter().any(|entrant| entrant.wave == wave)
    }

    /// Whether the last wave of a fixed list has entered.
    pub fn is_finished(&self) -> bool {
        self.next.is_none() && self.waiting.is_empty()
    }

    /// Whether the next wave's times can be added to any moment of a run. Those from a file may be too large.
    #[cfg(feature = "authoring")]
    pub fn is_in_range(&self) -> bool {
        let is_short = |time: Ticks| (0..=ticks(3600.0)).contains(&time);
        self.next.as_ref().is_none_or(|wave| {
            is_short(wave.quiet) && wave.entrants.iter().all(|entrant| is_short(entrant.at))
        })
    }

    /// How many of the pool are neither alive nor about to enter.
    pub fn free_attackers(&self, alive: usize) -> usize {
        (self.rules.stock as usize).saturating_sub(alive + self.waiting.len())
    }

    fn begin(&mut self, mut wave: Wave, now: Ticks) -> Wave {
        self.begun += 1;
        for entrant in &mut wave.entrants {
            entrant.wave = self.begun;
            entrant.at += now;
        }
        self.waiting.extend(&wave.entrants);
        Wave { at: now, ..wave }
    }

    /// The designer's rule for a shape, or else the standard one.
    fn rule(&self, shape: WaveShape) -> ShapeRule {
        self.rules
            .shapes
            .iter()
            .cloned()
            .chain(ShapeRule::standard())
            .find(|rule| rule.shape == shape)
            .unwrap_or_default()
    }

    /// Plans the wave that follows a time, and a wave of the `last` shape.
    fn plan_next(&mut self, from: Ticks, last: Option<WaveShape>) {
        self.next = if self.rules.fixed.is_empty() {
            self.roll_wave(from, last)
        } else {
            self.next_fixed_wave(from)
        };
        self.planned += 1;
    }

    fn next_fixed_wave(&mut self, from: Ticks) -> Option<Wave> {
        let fixed = self.rules.fixed.get(self.planned)?.clone();
        let rule = self.rule(fixed.shape);
        let wave = self.form_wave(&rule, fixed.count as usize, fixed.bearing);
        Some(Wave {
            at: from + ticks(fixed.after),
            ..wave
        })
    }

    fn roll_wave(&mut self, from: Ticks, last: Option<WaveShape>) -> Option<Wave> {
        let rules = &self.rules;
        let rng = &mut self.rng;
        let weight = |rule: &ShapeRule| {
            if rule.no_repeat && Some(rule.shape) == last {
                0
            } else {
                rule.weight
            }
        };
        // A design of one shape alone has nothing else to put between its waves.
        let rule = rng
            .weighted(&rules.shapes, weight)
            .or_else(|| rng.weighted(&rules.shapes, |rule| rule.weight))?
            .clone();
        let gap = if last.is_some() {
            rng.between(ticks(rules.least_gap), ticks(rules.most_gap))
                .max(1)
        } else {
            0
        };
        let quiet_length = rng.between(ticks(rules.least_quiet), ticks(rules.most_quiet));
        let is_quiet = rng.chance(rules.quiet_chance);
        let count = rng.between(rule.least, rule.most) as usize;
        let wave = self.form_wave(&rule, count, None);
        Some(Wave {
            at: from + gap,
            quiet: if is_quiet { quiet_length } else { 0 },
            ..wave
        })
    }

    /// A wave that starts at time zero, and has no number yet.
    fn form_wave(&mut self, rule: &ShapeRule, count: usize, bearing: Option<i32>) -> Wave {
        // Rolled even when it is given, so that fixing a bearing changes no later roll.
        let rolled_bearing = self.rng.between(0, 359);
        let bearing = bearing.unwrap_or(rolled_bearing);
        let count = (count as i32).min(self.rules.stock);
        let is_together = self.rules.together && rule.shape != WaveShape::Spread;
        let entrant = |index: i32| {
            let own_side = if rule.shape == WaveShape::Spread {
                360 * index / count
            } else {
                0
            };
            let scatter = self.rng.between(-rule.scatter, rule.scatter);
            Entrant {
                wave: 0,
                at: ticks(rule.spacing) * index,
                bearing: (bearing + own_side + if is_together { 0 } else { scatter })
                    .rem_euclid(360),
            }
        };
        Wave {
            at: 0,
            shape: rule.shape,
            entrants: (0..count).map(entrant).collect(),
            quiet: 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::FixedWave;

    fn many_waves() -> Vec<Wave> {
        (0..100)
            .flat_map(|seed| Schedule::preview(&Waves::default(), seed, ticks(600.0)))
            .collect()
    }

    #[test]
    fn each_shape_has_its_counts_spacing_and_directions() {
        let waves = many_waves();
        let shapes = [
            (WaveShape::One, 1, 1),
            (WaveShape::Pair, 2, 2),
            (WaveShape::Pack, 3, 5),
            (WaveShape::Spread, 3, 4),
            (WaveShape::Stream, 4, 6),
        ];
        for (shape, least, most) in shapes {
            let counts = || {
                waves
                    .iter()
                    .filter(|wave| wave.shape == shape)
                    .map(|wave| wave.entrants.len())
            };
            assert_eq!((counts().min(), counts().max()), (Some(least), Some(most)));
        }
        for wave in &waves {
            for pair in wave.entrants.windows(2) {
                let gap = pair[1].at - pair[0].at;
                let turn = 180 - ((pair[1].bearing - pair[0].bearing).abs() - 180).abs();
                match wave.shape {
                    WaveShape::Stream => assert_eq!((gap, turn), (100, 0)),
                    WaveShape::Spread => assert!(gap == 0 && turn >= 60),
                    _ => assert!(gap < 100 && turn <= 40),
                }
            }
        }
    }

    #[test]
    fn shapes_follow_their_weights_groups_never_repeat_and_a_fifth_are_followed_by_quiet() {
        let waves = many_waves();
        let follows = || waves.windows(2).filter(|pair| pair[0].at < pair[1].at);
        assert!(
            follows()
                .all(|pair| pair[0].shape != pair[1].shape || pair[0].shape <= WaveShape::Pair)
        );
        let after_small: Vec<_> = follows()
            .filter(|pair| pair[0].shape <= WaveShape::Pair)
            .map(|pair| pair[1].shape)
            .collect();
        for (rule, weight) in ShapeRule::standard().iter().zip([13.0, 7.0, 6.0, 3.0, 3.0]) {
            let count = after_small
                .iter()
                .filter(|&&shape| shape == rule.shape)
                .count();
            let share = count as f64 / after_small.len() as f64;
            assert!(
                (share - weight / 32.0).abs() < 0.02,
                "{:?} {share}",
                rule.shape
            );
        }
        let quiets: Vec<Ticks> = waves
            .iter()
            .map(|wave| wave.quiet)
            .filter(|&quiet| quiet > 0)
            .collect();
        assert!((quiets.len() as f64 / waves.len() as f64 - 0.2).abs() < 0.015);
        assert_eq!(
            (quiets.iter().min(), quiets.iter().max()),
            (Some(&300), Some(&600))
        );
        assert!(follows().all(|pair| pair[1].at > pair[0].end() + pair[0].quiet));
    }

    #[test]
    fn a_fixed_wave_waits_for_attackers_to_come_back_to_the_pool() {
        let pack = FixedWave {
            shape: WaveShape::Pack,
            count: 3,
            after: 1.0,
            bearing: Some(90),
        };
        let rules = Waves {
            stock: 4,
            fixed: vec![pack; 2],
            ..Waves::default()
        };
        let mut schedule = Schedule::new(&rules, 1, 0);
        assert!(schedule.begin_due(99, 0).is_none() && schedule.begin_due(100, 0).is_some());
        assert_eq!(schedule.enter(200).len(), 3);
        assert!(schedule.begin_due(900, 2).is_none() && schedule.begin_due(900, 1).is_some());
        assert!(schedule.enter(999).len() == 3 && schedule.is_finished());
    }
}
