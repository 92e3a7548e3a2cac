//! One bot's run through one game.

use serde::Serialize;

use super::{Bot, BotStyle};
use crate::content::Preset;
use crate::grid::Pos;
use crate::level::quarter_bounds;
#[cfg(feature = "gui")]
use crate::play::Run;
use crate::play::{Action, Event, Game, Outcome, View};

/// The turns that a bot gets on one map, and in a world, unless it is told otherwise.
const MAP_TURNS: u32 = 10_000;
const WORLD_TURNS: u32 = 50_000;
/// Rounds of battle and runs end no turn, so actions are capped too: at this many for each turn.
const ACTIONS_A_TURN: u64 = 8;

/// Which bot plays, and for how long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playtest {
    pub style: BotStyle,
    /// The turn at which a run times out.
    pub cap: u32,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Won,
    Lost,
    Timeout,
}

impl Verdict {
    pub fn of(game: &Game) -> Self {
        match game.outcome() {
            Some(Outcome::Won) => Self::Won,
            Some(_) => Self::Lost,
            None => Self::Timeout,
        }
    }

    #[cfg(feature = "gui")]
    pub fn word(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Timeout => "timeout",
        }
    }
}

/// What came of one run.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub verdict: Verdict,
    pub turns: u32,
    /// What ended a lost run.
    pub cause: String,
    pub damage: i32,
    pub waves: i32,
    /// The share of its actions that were rests.
    pub resting: f64,
    /// In a garrison, the health lost to what each of its positions holds.
    /// A killing blow counts as all of the party's health again.
    pub damage_in: [i32; 4],
    /// The position that dealt the killing blow.
    pub fell_in: Option<usize>,
}

impl Playtest {
    pub fn new(style: BotStyle, cap: Option<u32>, preset: &Preset) -> Self {
        let default_cap = if preset.world().is_some() {
            WORLD_TURNS
        } else {
            MAP_TURNS
        };
        Self {
            style,
            cap: cap.unwrap_or(default_cap),
        }
    }

    /// Gives a bot's actions, one for each call, until the game is over or the cap is reached.
    pub fn player(self) -> impl FnMut(&Game) -> Option<Action> {
        let mut bot = Bot::new(self.style);
        let mut actions = 0;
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
        let first_wave = game.view(false).wave().map(|wave| wave.max(1));
        let quarters = if game.journey_setup().is_none() {
            game.level().quarters().len()
        } else {
            0
        };
        let quarter_side = game.level().width() / 2;
        let quarter_at = |pos: Pos| {
            (0..quarters).find(|&position| quarter_bounds(position, quarter_side).contains(pos))
        };

        let mut player = self.player();
        let mut damage = 0;
        let mut damage_in = [0; 4];
        let mut last_blow_from = None;
        let (mut actions, mut rests) = (0, 0);
        while let Some(action) = player(&game) {
            actions += 1;
            rests += i32::from(action == Action::Rest);
            let damage_before = damage;
            let events = game.step(action).unwrap_or_default();
            for harm in events.iter().filter_map(Event::harm) {
                damage += harm.hp;
                last_blow_from = quarter_at(harm.source);
                if let Some(position) = last_blow_from {
                    damage_in[position] += harm.hp;
                }
            }
            observe(&game, damage - damage_before);
        }

        let view = game.view(false);
        let verdict = Verdict::of(&game);
        let mut played = Played {
            verdict,
            turns: game.turn(),
            cause: String::new(),
            damage,
            waves: waves_survived(view, first_wave, verdict),
            resting: f64::from(rests) / f64::from(actions.max(1)),
            damage_in,
            fell_in: None,
        };
        if verdict == Verdict::Lost {
            played.cause = view.ending().unwrap_or_default().to_owned();
            played.fell_in = last_blow_from;
            if let Some(position) = last_blow_from {
                // A death cuts the damage short, and is worse than any wound.
                played.damage_in[position] += view.party().max_hp;
            }
        }
        played
    }

    /// The same run with every step kept, wound back to its beginning.
    #[cfg(feature = "gui")]
    pub fn replay(self, game: Game) -> Run {
        let mut run = Run::new(game);
        let mut player = self.player();
        while let Some(action) = player(run.game()) {
            _ = run.step(action);
        }
        run.seek(0);
        run
    }
}

/// The waves before the newest, and that one too if the party outlasted it.
fn waves_survived(view: View<'_>, first_wave: Option<i32>, verdict: Verdict) -> i32 {
    let (Some(first), Some(newest)) = (first_wave, view.wave()) else {
        return 0;
    };
    let mut survived = newest - first;
    if verdict == Verdict::Won && view.has_outlasted_wave() {
        survived += 1;
    }
    survived.max(0)
}
