//! Bots: players that see only the player's view, and act through the same actions.

mod fight;
mod levers;
mod notes;
mod objectives;
mod search;
#[cfg(test)]
mod tests;
mod travel;
mod upkeep;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use crate::content::field::choice;
use crate::grid::Pos;
use crate::play::{Action, View};
use crate::world_map::{LinkId, PlaceId};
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

/// Above this share of an exhaustion bar, a bot takes the rest tiles that it passes.
const TIRED_ABOVE: f64 = 0.5;

/// After so many turns in which it has learnt nothing, a bot takes itself to be going in circles.
const PATIENCE_TURNS: u32 = 1500;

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
    /// How many places and keys it had when it last looked.
    gains: usize,
    /// The turn at which it last saw a new cell, came to a new place, found a key or killed.
    last_news: u32,
    /// The links after which the run is known to stay winnable.
    safe_links: BTreeSet<LinkId>,
}

/// What the choice of one action rests on: the bot's style, what it sees, and its notes on this map.
struct Decision<'a> {
    style: BotStyle,
    view: View<'a>,
    notes: &'a mut Notes,
    /// Its notes on every map but this one.
    other_notes: &'a BTreeMap<PlaceId, Notes>,
    /// The usual objectives have led nowhere for a long time.
    is_stuck: bool,
    safe_links: RefCell<&'a mut BTreeSet<LinkId>>,
}

impl Bot {
    pub fn new(style: BotStyle) -> Self {
        Self {
            style,
            notes: BTreeMap::new(),
            here: None,
            kills: 0,
            stalemate: 0,
            gains: 0,
            last_news: 0,
            safe_links: BTreeSet::new(),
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
            if let Some(left) = self
                .here
                .replace(here)
                .and_then(|left| self.notes.get_mut(&left))
            {
                left.leave(view);
            }
            notes.arrive(view);
        }
        let gains = view.journey().map_or(0, |journey| {
            journey.progress().visited.len() + journey.progress().keys.len()
        });
        if notes.look(view) || gains != self.gains {
            self.gains = gains;
            self.last_news = view.turn();
        }
        if self.kills != view.party().kills {
            self.kills = view.party().kills;
            self.stalemate = 0;
            self.last_news = view.turn();
        }
        let mut decision = Decision {
            style: self.style,
            view,
            notes: &mut notes,
            other_notes: &self.notes,
            is_stuck: self.style != BotStyle::Rusher
                && view.turn() > self.last_news + PATIENCE_TURNS,
            safe_links: RefCell::new(&mut self.safe_links),
        };
        let wanted = decision
            .fight(&mut self.stalemate)
            .or_else(|| decision.act_in_place())
            .or_else(|| decision.travel())
            .unwrap_or(Action::Rest);
        let action = decision.with_precautions(wanted);
        notes.heading_for = match action {
            Action::Walk(direction) => view.party().at.step(direction),
            _ => view.party().at,
        };
        self.notes.insert(here, notes);
        action
    }
}

impl Decision<'_> {
    /// The action, unless the game would refuse it.
    fn allowed(&self, action: Action) -> Option<Action> {
        self.view.refusal(action).is_none().then_some(action)
    }

    /// Whether a link would lose the run. The rusher does not stop to think.
    fn fears(&self, link: LinkId) -> bool {
        if self.style == BotStyle::Rusher || self.safe_links.borrow().contains(&link) {
            return false;
        }
        let strands = self
            .view
            .journey()
            .is_some_and(|journey| journey.strands(link));
        if !strands {
            self.safe_links.borrow_mut().insert(link);
        }
        strands
    }

    /// Where the party stands.
    fn position(&self) -> Pos {
        self.view.party().at
    }

    /// The party's health, from 0 to 1.
    fn health(&self) -> f64 {
        f64::from(self.view.party().hp) / f64::from(self.view.party().max_hp)
    }

    fn is_tired(&self) -> bool {
        self.view.crawl().is_some_and(|crawl| {
            let limit = TIRED_ABOVE * f64::from(crawl.rules.exhaustion_cap);
            crawl
                .exhaustion
                .into_iter()
                .any(|bar| f64::from(bar) > limit)
        })
    }

    fn needs_rest(&self) -> bool {
        let is_tempted = self
            .view
            .crawl()
            .is_some_and(|crawl| 2 * crawl.temptation > crawl.rules.temptation_cap);
        self.style != BotStyle::Rusher && (self.health() < REST_BELOW_HEALTH || is_tempted)
    }
}
