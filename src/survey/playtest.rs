//! One bot's run through one game.

use serde::Serialize;

use super::{Bot, Style};
use crate::content::Preset;
use crate::level::quarter_bounds;
use crate::play::{Action, Game, Outcome, Run};

/// The turns that a bot gets on one map, and in a world, unless it is told otherwise.
const MAP_TURNS: u32 = 10_000;
const WORLD_TURNS: u32 = 50_000;
/// Rounds of battle and runs end no turn, so actions are capped too: at this many for each turn.
const ACTIONS_A_TURN: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playtest {
    pub style: Style,
    /// The turn at which a run times out.
    pub cap: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Won,
    Lost,
    Timeout,
}

impl Verdict {
    pub fn of(game: &Game) -> Self {
        game.outcome().map_or(Self::Timeout, |outcome| {
            if outcome == Outcome::Won {
                Self::Won
            } else {
                Self::Lost
            }
        })
    }

    pub fn word(self) -> &'static str {
        ["won", "lost", "timeout"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub verdict: Verdict,
    pub turns: u32,
    /// What ended a lost run.
    pub cause: String,
    pub damage: i32,
    pub waves: i32,
    /// In a garrison, the health lost to what each of its positions holds, and the one that dealt the last blow.
    /// That blow counts as all of the party's health again.
    pub damage_in: [i32; 4],
    pub fell_in: Option<usize>,
}

impl Playtest {
    pub fn new(style: Style, cap: Option<u32>, preset: &Preset) -> Self {
        Self {
            style,
            cap: cap.unwrap_or(if preset.world().is_some() {
                WORLD_TURNS
            } else {
                MAP_TURNS
            }),
        }
    }

    /// Gives a bot's actions, one for each call, until the game is over or the cap is reached.
    pub fn player(self) -> impl FnMut(&Game) -> Option<Action> {
        let (mut bot, mut actions) = (Bot::new(self.style), 0);
        move |game| {
            actions += 1;
            let goes_on = game.outcome().is_none()
                && game.turn() < self.cap
                && actions <= u64::from(self.cap) * ACTIONS_A_TURN;
            goes_on.then(|| bot.choose(game.view(false)))
        }
    }

    /// Plays to the end. After each action, `observe` is shown the game and the health that the action cost.
    pub fn play(self, mut game: Game, mut observe: impl FnMut(&Game, i32)) -> Played {
        let (mut player, mut damage, mut damage_in) = (self.player(), 0, [0; 4]);
        let first_wave = game.view(false).wave().map(|wave| wave.max(1));
        let (quarters, side) = (
            if game.journey_setup().is_none() {
                game.level().quarters.len()
            } else {
                0
            },
            game.level().width() / 2,
        );
        let mut last_blow = None;
        while let Some(action) = player(&game) {
            let before = damage;
            for harm in game
                .step(action)
                .into_iter()
                .flatten()
                .filter_map(|event| event.harm)
            {
                last_blow = (0..quarters)
                    .find(|&position| quarter_bounds(position, side).contains(harm.source));
                last_blow
                    .into_iter()
                    .for_each(|position| damage_in[position] += harm.hp);
                damage += harm.hp;
            }
            observe(&game, damage - before);
        }
        let (view, verdict) = (game.view(false), Verdict::of(&game));
        let fell_in = last_blow.filter(|_| verdict == Verdict::Lost);
        // A death cuts the damage short, and is worse than any wound.
        fell_in
            .into_iter()
            .for_each(|position| damage_in[position] += view.party().max_hp);
        let outlasted = i32::from(verdict == Verdict::Won && view.horde().is_some());
        Played {
            verdict,
            turns: game.turn(),
            cause: view
                .ending()
                .filter(|_| verdict == Verdict::Lost)
                .unwrap_or_default()
                .to_owned(),
            damage,
            waves: view
                .wave()
                .zip(first_wave)
                .map_or(0, |(last, first)| (last - first + outlasted).max(0)),
            damage_in,
            fell_in,
        }
    }

    /// The same run with every step kept, wound back to its beginning.
    pub fn replay(self, game: Game) -> Run {
        let (mut run, mut player) = (Run::new(game), self.player());
        while let Some(action) = player(run.game()) {
            _ = run.step(action);
        }
        run.seek(0);
        run
    }
}
