//! A run, with all that the pane keeps in step with it.

use super::chronicle::Chronicle;
use super::stage::{Act, Stage};
use crate::grid::Pos;
use crate::gui::theme;
use crate::play::{Action, Event, Run};

/// An edit that changes more cells than this has none of them marked.
const MOST_MARKED: usize = 200;

pub struct Session {
    run: Run,
    pub chronicle: Chronicle,
    pub stage: Stage,
    /// Why the last action was not done, or the last walk stopped.
    pub remark: Option<String>,
    /// Goes up whenever the game changes.
    moves: u64,
}

impl Session {
    pub fn new(run: Run) -> Self {
        let mut session = Self {
            chronicle: Chronicle::default(),
            stage: Stage::default(),
            remark: None,
            moves: 0,
            run,
        };
        session.jumped();
        session
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn replace(&mut self, run: Run) {
        self.run = run;
        self.jumped();
    }

    pub fn act(&mut self, action: Action) {
        match self.run.step(action) {
            Ok(events) => self.moved_on(&events),
            Err(refusal) => self.remark = Some(format!("Not possible: {refusal}.")),
        }
    }

    pub fn seek(&mut self, step: usize) {
        if step != self.run.past().len() + 1 {
            self.run.seek(step);
            self.jumped();
        } else if let Some(events) = self.run.redo() {
            self.moved_on(&events);
        }
    }

    /// Changes the run without an action, and draws the eye to the cells where that shows.
    pub fn edit(&mut self, cells: &[Pos], change: impl FnOnce(&mut Run)) {
        change(&mut self.run);
        self.chronicle = Chronicle::of(&self.run);
        self.moves += 1;
        if cells.len() <= MOST_MARKED {
            for &at in cells {
                self.stage.add(Act::Ripple {
                    at,
                    radius: 0.9,
                    colour: theme::SELECTION,
                });
            }
        }
    }

    fn moved_on(&mut self, events: &[Event]) {
        self.chronicle.catch_up(&self.run);
        self.stage.play(events, self.run.game());
        self.remark = None;
        self.moves += 1;
    }

    /// The game has come to another moment than the next. Its last action is shown as it ended.
    fn jumped(&mut self) {
        self.chronicle = Chronicle::of(&self.run);
        self.stage = Stage::default();
        match self.run.past().last() {
            Some(played) => {
                self.stage.play(&played.events, self.run.game());
                self.stage.finish();
            }
            None => self
                .stage
                .play(self.run.beginning().opening_events(), self.run.game()),
        }
        self.remark = None;
        self.moves += 1;
    }
}
