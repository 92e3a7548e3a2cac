//! A game with its history: stepping back and forward, and what a recording holds.

use super::action::{Action, Refusal};
use super::event::Event;
use super::game::Game;
use crate::error::{Result, fail};

/// Stepping back replays from a copy of the game, of which one is kept for this many actions.
const SNAPSHOT_EVERY: usize = 32;

/// One action that was done, and what came of it.
#[derive(Clone, Debug)]
pub struct Played {
    pub action: Action,
    pub digest: u64,
    /// The turn during which it was done.
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    pub turn: u32,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug)]
pub struct Run {
    game: Game,
    snapshots: Vec<Game>,
    history: Vec<Played>,
    /// How many actions of the history the game has had.
    cursor: usize,
    /// Its first snapshot is a saved game rather than the map's beginning.
    resumed: bool,
}

impl Run {
    pub fn new(game: Game) -> Self {
        Self {
            resumed: false,
            ..Self::resume(game)
        }
    }

    /// A run with no history before this point.
    pub fn resume(game: Game) -> Self {
        Self {
            snapshots: vec![game.clone()],
            game,
            history: Vec::new(),
            cursor: 0,
            resumed: true,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game before its first action.
    pub fn beginning(&self) -> &Game {
        &self.snapshots[0]
    }

    pub fn is_resumed(&self) -> bool {
        self.resumed
    }

    /// The actions that led to the present.
    pub fn past(&self) -> &[Played] {
        &self.history[..self.cursor]
    }

    /// How many actions there are, those that were stepped back over included.
    #[cfg(feature = "gui")]
    pub fn length(&self) -> usize {
        self.history.len()
    }

    /// Does an action. Any that had been stepped back over are forgotten.
    pub fn step(&mut self, action: Action) -> Result<&[Event], Refusal> {
        let turn = self.game.turn();
        let events = self.game.step(action)?;
        self.history.truncate(self.cursor);
        self.snapshots.truncate(self.cursor / SNAPSHOT_EVERY + 1);
        self.cursor += 1;
        if self.cursor.is_multiple_of(SNAPSHOT_EVERY) {
            self.snapshots.push(self.game.clone());
        }
        Ok(&self
            .history
            .push_mut(Played {
                action,
                digest: self.game.digest(),
                turn,
                events,
            })
            .events)
    }

    /// Goes back or forward to the moment after so many actions.
    pub fn seek(&mut self, cursor: usize) {
        self.cursor = cursor.min(self.history.len());
        let snapshot = self.cursor / SNAPSHOT_EVERY;
        self.game = self.snapshots[snapshot].clone();
        for played in &self.history[snapshot * SNAPSHOT_EVERY..self.cursor] {
            // It was allowed the first time, and the game is deterministic.
            _ = self.game.step(played.action);
        }
    }

    /// Does recorded actions, and stops at the first that does not give its recorded digest.
    pub fn replay(&mut self, recorded: &[(Action, u64)]) -> Result<()> {
        for (number, &(action, digest)) in (1..).zip(recorded) {
            let turn = self.game.turn() + 1;
            if let Err(refusal) = self.step(action) {
                fail!(
                    "the replay drifts in turn {turn}: action {number}, {action}, is refused: {refusal}"
                );
            }
            if self.past().last().map(|played| played.digest) != Some(digest) {
                fail!(
                    "the replay drifts in turn {turn}: action {number}, {action}, \
                     leads to another state than was recorded"
                );
            }
        }
        Ok(())
    }
}
