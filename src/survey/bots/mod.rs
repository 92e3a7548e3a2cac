//! Bots: players that see only the player's view, and act through the same actions.

mod fight;
mod notes;
mod objectives;
mod travel;
mod upkeep;

use std::collections::BTreeMap;

use crate::content::field::choice;
use crate::grid::Pos;
use crate::play::{Action, View};
use crate::world_map::PlaceId;
use notes::Notes;

choice! {
    #[derive(Copy, Eq)]
    pub enum BotStyle {
        /// Keeps the mist off, scouts, rests, shoots first, takes what is near, and levels up before it goes on.
        Careful = "Careful",
        /// Heads for the way out, and fights only what bars it.
        Rusher = "Rusher",
        /// Sees all of a map and takes all that it finds before it leaves.
        Explorer = "Explorer",
    }
}

/// Below this share of its health, a bot that minds its wounds looks for rest.
const REST_BELOW_HEALTH: f64 = 0.7;

/// An automatic player, and what it remembers from one action to the next.
#[derive(Clone, Debug)]
pub struct Bot {
    style: BotStyle,
    /// What it has learnt of each map that it has been on.
    notes: BTreeMap<PlaceId, Notes>,
    here: Option<PlaceId>,
    /// The party's kills when it last looked.
    kills: i32,
    /// The actions that it has spent on distant foes since the last kill.
    stalemate: u32,
}

/// What the choice of one action rests on: the bot's style, what it sees, and its notes on this map.
struct Decision<'a> {
    style: BotStyle,
    view: View<'a>,
    notes: &'a mut Notes,
    /// Its notes on every map but this one.
    other_notes: &'a BTreeMap<PlaceId, Notes>,
}

impl Bot {
    pub fn new(style: BotStyle) -> Self {
        Self {
            style,
            notes: BTreeMap::new(),
            here: None,
            kills: 0,
            stalemate: 0,
        }
    }

    #[cfg(feature = "gui")]
    pub fn style(&self) -> BotStyle {
        self.style
    }

    /// An action that the game will not refuse, unless it is over.
    pub fn choose(&mut self, view: View<'_>) -> Action {
        let here = view
            .journey()
            .map_or(PlaceId::START, |journey| journey.progress().here);
        let mut notes = self.notes.remove(&here).unwrap_or_else(|| Notes::new(view));
        if self.here != Some(here) {
            self.here = Some(here);
            notes.arrive(view);
        }
        notes.look(view);
        if self.kills != view.party().kills {
            self.kills = view.party().kills;
            self.stalemate = 0;
        }
        let mut decision = Decision {
            style: self.style,
            view,
            notes: &mut notes,
            other_notes: &self.notes,
        };
        let wanted = decision
            .fight(&mut self.stalemate)
            .or_else(|| decision.act_in_place())
            .or_else(|| decision.travel())
            .unwrap_or(Action::Rest);
        let action = decision.with_precautions(wanted);
        self.notes.insert(here, notes);
        action
    }
}

impl Decision<'_> {
    /// The action, unless the game would refuse it.
    fn allowed(&self, action: Action) -> Option<Action> {
        self.view.refusal(action).is_none().then_some(action)
    }

    /// Where the party stands.
    fn position(&self) -> Pos {
        self.view.party().at
    }

    /// The party's health, from 0 to 1.
    fn health(&self) -> f64 {
        f64::from(self.view.party().hp) / f64::from(self.view.party().max_hp)
    }

    fn needs_rest(&self) -> bool {
        let is_tempted = self
            .view
            .crawl()
            .is_some_and(|crawl| 2 * crawl.temptation > crawl.rules.temptation_cap);
        self.style != BotStyle::Rusher && (self.health() < REST_BELOW_HEALTH || is_tempted)
    }
}
