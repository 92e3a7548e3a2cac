//! Bots: players that see only the player's view, and act through the same actions.

mod fight;
mod notes;
mod upkeep;
mod wishes;

use std::collections::BTreeMap;

use notes::Notes;

use crate::content::field::choice;
use crate::play::{Action, View};
use crate::world_map::PlaceId;

choice! {
    #[derive(Copy, Eq)]
    pub enum Style {
        /// Keeps the mist off, scouts, rests, shoots first, takes what is near, and levels up before it goes on.
        Careful = "Careful",
        /// Heads for the way out, and fights only what bars it.
        Rusher = "Rusher",
        /// Sees all of a map and takes all that it finds before it leaves.
        Explorer = "Explorer",
    }
}

#[derive(Clone, Debug)]
pub struct Bot {
    style: Style,
    /// What it has learnt of each map that it has been on.
    notes: BTreeMap<PlaceId, Notes>,
    here: Option<PlaceId>,
    /// The actions that it has spent on distant foes since the last kill, and the kills then.
    stalemate: (u32, i32),
}

/// One decision: the bot's style, what it sees, and its notes on this map.
struct Turn<'a> {
    style: Style,
    view: View<'a>,
    notes: &'a mut Notes,
    /// The turn at which it last came to each place.
    visits: &'a dyn Fn(PlaceId) -> Option<u32>,
}

impl Bot {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            notes: BTreeMap::new(),
            here: None,
            stalemate: (0, 0),
        }
    }

    pub fn style(&self) -> Style {
        self.style
    }

    /// An action that the game will not refuse, unless it is over.
    pub fn choose(&mut self, view: View<'_>) -> Action {
        let here = view
            .journey()
            .map_or(PlaceId::START, |journey| journey.progress().here);
        let mut notes = self.notes.remove(&here).unwrap_or_else(|| Notes::new(view));
        if self.here.replace(here) != Some(here) {
            notes.arrive(view);
        }
        notes.look(view);
        if self.stalemate.1 != view.party().kills {
            self.stalemate = (0, view.party().kills);
        }
        let visits = |place| self.notes.get(&place).map(|notes| notes.arrived);
        let mut turn = Turn {
            style: self.style,
            view,
            notes: &mut notes,
            visits: &visits,
        };
        let action = turn
            .fight(&mut self.stalemate.0)
            .or_else(|| turn.chore())
            .or_else(|| turn.pursue());
        let action = turn.tend(action.unwrap_or(Action::Rest));
        self.notes.insert(here, notes);
        action
    }
}

impl Turn<'_> {
    fn allowed(&self, action: Action) -> Option<Action> {
        self.view.refusal(action).is_none().then_some(action)
    }

    /// The party's health, from 0 to 1.
    fn health(&self) -> f64 {
        f64::from(self.view.party().hp) / f64::from(self.view.party().max_hp)
    }
}
