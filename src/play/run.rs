//! A game with its history: stepping back and forward, edits on the way, and what a recording holds.

use std::collections::BTreeMap;

use super::action::{Action, Refusal};
use super::event::detail::Detail;
use super::event::{Event, Happening};
use super::game::Game;
use crate::error::{Result, fail};
use crate::grid::Pos;
use crate::world_map::PlaceId;

/// Stepping back replays from a copy of the game, of which one is kept for this many actions.
const SNAPSHOT_EVERY: usize = 32;

/// One action that was done, and what came of it.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "gui"), expect(dead_code))]
pub struct Played {
    pub action: Action,
    pub digest: u64,
    /// The turn during which it was done.
    pub turn: u32,
    /// All but the steps of tokens, which are many and say nothing once they have been shown.
    pub events: Vec<Event>,
    /// Where it left the party, and how loud the hum was there.
    pub place: PlaceId,
    pub at: Pos,
    pub hum: i32,
}

/// A change to the map or the rules, made between two actions.
#[derive(Clone, Debug)]
pub struct Edit {
    /// The game as the action before it left it.
    before: Game,
    /// What changed, for the log.
    pub summary: String,
}

/// A stretch of a run that has no edit in it.
pub struct Part<'a> {
    pub beginning: &'a Game,
    /// It begins in the middle of a game, and not at its map's beginning.
    pub is_resumed: bool,
    /// The summary of the edit that it follows.
    pub edit: Option<&'a str>,
    pub steps: &'a [Played],
    pub end: &'a Game,
}

#[derive(Clone, Debug)]
pub struct Run {
    game: Game,
    /// By the number of actions before them. There is one at the beginning, and one after each edit.
    snapshots: BTreeMap<usize, Game>,
    /// By the same number.
    edits: BTreeMap<usize, Edit>,
    history: Vec<Played>,
    /// How many actions of the history the game has had.
    cursor: usize,
    /// It begins with a saved game rather than the map's beginning.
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
            snapshots: BTreeMap::from([(0, game.clone())]),
            edits: BTreeMap::new(),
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
    #[cfg(feature = "gui")]
    pub fn beginning(&self) -> &Game {
        self.unedited(0).unwrap_or(&self.snapshots[&0])
    }

    /// The actions that led to the present.
    pub fn past(&self) -> &[Played] {
        &self.history[..self.cursor]
    }

    /// The actions that were stepped back over, the next first.
    pub fn future(&self) -> &[Played] {
        &self.history[self.cursor..]
    }

    /// How many actions there are, those that were stepped back over included.
    #[cfg(feature = "gui")]
    pub fn length(&self) -> usize {
        self.history.len()
    }

    /// The edit that was made after so many actions, if there was one.
    #[cfg(feature = "gui")]
    pub fn edit_at(&self, step: usize) -> Option<&Edit> {
        self.edits.get(&step)
    }

    #[cfg(feature = "gui")]
    pub fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    /// A game that has had every edit of the run, those that were stepped back over included.
    #[cfg(feature = "gui")]
    pub fn newest(&self) -> &Game {
        self.snapshots.values().next_back().unwrap_or(&self.game)
    }

    fn unedited(&self, step: usize) -> Option<&Game> {
        self.edits.get(&step).map(|edit| &edit.before)
    }

    /// The game as the last action left it, whatever has been edited since.
    #[cfg(feature = "gui")]
    pub fn before_edit(&self) -> &Game {
        self.unedited(self.cursor).unwrap_or(&self.game)
    }

    /// Does an action. Any that had been stepped back over are forgotten.
    pub fn step(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        let turn = self.game.turn();
        let events = self.game.step_staged(action)?;
        self.forget_future();
        self.cursor += 1;
        if self.cursor.is_multiple_of(SNAPSHOT_EVERY) {
            self.snapshots.insert(self.cursor, self.game.clone());
        }
        let is_kept =
            |event: &&Event| !matches!(event.happening, Happening::Detail(Detail::Stepped { .. }));
        self.history.push(Played {
            action,
            digest: self.game.digest(),
            turn,
            events: events.iter().filter(is_kept).cloned().collect(),
            place: self.game.place(),
            at: self.game.position(),
            hum: self.game.view(false).hum(),
        });
        Ok(events)
    }

    fn forget_future(&mut self) {
        self.history.truncate(self.cursor);
        self.snapshots.split_off(&(self.cursor + 1));
        self.edits.split_off(&(self.cursor + 1));
    }

    /// Goes on with an edited game, in place of any edit since the last action. Actions that had
    /// been stepped back over are forgotten.
    pub fn edit(&mut self, edited: Game, summary: String) {
        self.forget_future();
        let current = std::mem::replace(&mut self.game, edited);
        let before = self
            .edits
            .remove(&self.cursor)
            .map_or(current, |edit| edit.before);
        self.edits.insert(self.cursor, Edit { before, summary });
        self.snapshots.insert(self.cursor, self.game.clone());
    }

    /// Takes back any edit since the last action.
    #[cfg(feature = "gui")]
    pub fn undo_edit(&mut self) {
        if let Some(edit) = self.edits.remove(&self.cursor) {
            self.forget_future();
            self.game = edit.before;
            self.snapshots.insert(self.cursor, self.game.clone());
        }
    }

    /// Does the next of the actions that were stepped back over, and any edit that followed it.
    pub fn redo(&mut self) -> Option<Vec<Event>> {
        let action = self.future().first()?.action;
        // It was allowed the first time, and the game is deterministic.
        let events = self.game.step_staged(action).unwrap_or_default();
        self.cursor += 1;
        if self.edits.contains_key(&self.cursor) {
            self.game = self.snapshots[&self.cursor].clone();
        }
        Some(events)
    }

    /// Goes back or forward to the moment after so many actions, and after any edit made then.
    pub fn seek(&mut self, cursor: usize) {
        let cursor = cursor.min(self.history.len());
        if let Some((&step, snapshot)) = self.snapshots.range(..=cursor).next_back() {
            self.cursor = step;
            self.game = snapshot.clone();
        }
        while self.cursor < cursor {
            self.redo();
        }
    }

    /// The run up to its present, cut at its edits. There is at least one part.
    pub fn parts(&self) -> Vec<Part<'_>> {
        let mut open = Part {
            beginning: self.unedited(0).unwrap_or(&self.snapshots[&0]),
            is_resumed: self.resumed,
            edit: None,
            steps: self.past(),
            end: &self.game,
        };
        let mut parts = Vec::new();
        let mut first = 0;
        for (&step, edit) in self.edits.range(..=self.cursor) {
            parts.push(Part {
                steps: &self.history[first..step],
                end: &edit.before,
                ..open
            });
            first = step;
            open = Part {
                beginning: &self.snapshots[&step],
                is_resumed: true,
                edit: Some(&edit.summary),
                steps: &self.past()[step..],
                end: &self.game,
            };
        }
        parts.push(open);
        parts
    }

    /// Does recorded actions, and stops at the first that does not give its recorded digest.
    pub fn replay(&mut self, recorded: &[(Action, u64)]) -> Result<()> {
        for &(action, digest) in recorded {
            let number = self.cursor + 1;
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
