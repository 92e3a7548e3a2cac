//! The mist crawl: exhaustion, mist, temptation, scouting, and battles on a clock.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::field::Choice;
use crate::content::{Crawl, Effect};
use crate::grid::Pos;
use crate::level::Mist;
use crate::play::Refusal;
use crate::play::actor::{ActorId, Alert};
use crate::play::combat::{Prey, Target};
use crate::play::event::{EventKind, Outcome, Signal};
use crate::play::map::{MapState, by_cell};
use crate::play::resolved::ResolvedAction;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CrawlState {
    pub rules: Crawl,
    /// The scout's bar, then the clearer's.
    pub exhaustion: [i32; 2],
    pub temptation: i32,
    runs_this_turn: i32,
    /// For each cleared cell, the turn count at which its clearing turn had ended.
    #[serde(with = "by_cell")]
    cleared: BTreeMap<Pos, u32>,
    /// How long the battle has lasted, if there is one.
    pub battle_seconds: Option<i32>,
}

impl CrawlState {
    pub fn new(rules: Crawl) -> Self {
        Self {
            rules,
            exhaustion: [0; 2],
            temptation: 0,
            runs_this_turn: 0,
            cleared: BTreeMap::new(),
            battle_seconds: None,
        }
    }

    pub fn members(&self) -> [&str; 2] {
        [&self.rules.scout, &self.rules.clearer]
    }

    pub fn has_reinforcements(&self) -> bool {
        self.rules.reinforcements
    }

    pub fn mist(&self, pos: Pos, map: &MapState) -> Mist {
        let since = self
            .cleared
            .get(&pos)
            .map_or(i32::MAX, |&turn| map.core.turn as i32 - turn as i32);
        match since {
            _ if !map.setup.level.mist.get(pos) || since < self.rules.soft_after => Mist::None,
            _ if since < self.rules.soft_after + self.rules.hard_after => Mist::Soft,
            _ => Mist::Hard,
        }
    }

    /// The turns that a deed takes, and what it adds to each bar.
    fn price(&self, resolved: ResolvedAction) -> (i32, [i32; 2]) {
        let rules = &self.rules;
        match resolved {
            ResolvedAction::Move { running: false, .. } => (rules.walk_turns, [rules.walk_cost; 2]),
            ResolvedAction::Move { running: true, .. } => (rules.run_turns, [rules.run_cost; 2]),
            ResolvedAction::Scout => (rules.scout_turns, [rules.scout_cost, 0]),
            ResolvedAction::Clear => (rules.clear_turns, [0, rules.clear_cost]),
            ResolvedAction::Rest => (rules.rest_turns, [-rules.rest_relief; 2]),
            _ => (1, [0; 2]),
        }
    }

    pub(in crate::play) fn permit(&self, resolved: ResolvedAction) -> Result<(), Refusal> {
        if matches!(resolved, ResolvedAction::Move { running: true, .. })
            && self.runs_this_turn >= self.rules.runs
        {
            return Err(Refusal::new("the party cannot run again this turn"));
        }
        let (_, costs) = self.price(resolved);
        match (0..2).find(|&member| {
            costs[member] > 0 && self.exhaustion[member] + costs[member] > self.rules.exhaustion_cap
        }) {
            Some(member) => Err(Refusal::new(format!(
                "{} is too exhausted",
                self.members()[member]
            ))),
            None => Ok(()),
        }
    }

    /// Charges for a deed before it is done, and says how many turns it takes.
    pub(in crate::play) fn pay_for(&mut self, resolved: ResolvedAction, map: &mut MapState) -> i32 {
        let (turns, costs) = self.price(resolved);
        self.tire(costs);
        match resolved {
            ResolvedAction::Move { running, .. } => {
                self.runs_this_turn += i32::from(running);
                self.break_off(map);
            }
            ResolvedAction::Travel(_) => self.break_off(map),
            ResolvedAction::Strike(Target::Actor(id)) => self.engage(id, map),
            _ => {}
        }
        turns
    }

    /// Takes on the exhaustion and temptation that the party brings from another map.
    pub fn take_over(&mut self, (exhaustion, temptation): ([i32; 2], i32)) {
        self.exhaustion = exhaustion.map(|each| each.min(self.rules.exhaustion_cap));
        (self.temptation, self.runs_this_turn) = (temptation.min(self.rules.temptation_cap - 1), 0);
    }

    fn tire(&mut self, by: [i32; 2]) {
        self.exhaustion = [0, 1].map(|member| {
            (self.exhaustion[member] + by[member]).clamp(0, self.rules.exhaustion_cap)
        });
    }

    pub(in crate::play) fn perform(&mut self, resolved: ResolvedAction, map: &mut MapState) {
        let at = map.core.party.at;
        match resolved {
            ResolvedAction::Clear => {
                let ended = map.core.turn + self.rules.clear_turns as u32;
                self.cleared.extend(
                    at.within(self.rules.clear_range)
                        .filter(|&pos| map.setup.level.mist.get(pos))
                        .map(|pos| (pos, ended)),
                );
                map.tell(
                    EventKind::Mist,
                    at,
                    format!("{} clears the mist.", self.rules.clearer),
                );
            }
            ResolvedAction::Scout => {
                let spots =
                    map.reveal_spots(self.rules.scout_range, |kind| kind.is_worth_scouting());
                map.tell(
                    EventKind::Scouted,
                    at,
                    format!("{} scouts. Things revealed: {spots}.", self.rules.scout),
                );
                let is_hidden = |pos| map.core.floor.sealed.get(pos);
                let squads: Vec<_> = map
                    .core
                    .crowd
                    .near(at, self.rules.scout_range)
                    .filter(|actor| actor.is_hostile() && !is_hidden(actor.at()))
                    .cloned()
                    .collect();
                for squad in squads {
                    map.core
                        .crowd
                        .update(squad.id, |actor| actor.scouted = true);
                    let text = format!(
                        "{} numbers {}, in a {}.",
                        squad.title(),
                        squad.members.len(),
                        squad.formation.variant().key()
                    );
                    map.tell(EventKind::Scouted, squad.at(), text);
                }
            }
            _ => {}
        }
    }

    pub(in crate::play) fn react(&mut self, signal: &Signal, map: &mut MapState) {
        match signal {
            Signal::Met(id) => self.engage(*id, map),
            Signal::Felt(Effect::Tire(by)) => self.tire([by.amount; 2]),
            Signal::Felt(Effect::Refresh(by)) => self.tire([-by.amount; 2]),
            Signal::Felt(Effect::Tempt(by)) => self.tempt(by.amount, map),
            Signal::Felt(Effect::Calm(by)) => self.tempt(-by.amount, map),
            _ => {}
        }
    }

    fn tempt(&mut self, by: i32, map: &mut MapState) {
        self.temptation = (self.temptation + by).clamp(0, self.rules.temptation_cap);
        if self.temptation == self.rules.temptation_cap && !map.setup.options.invulnerable {
            map.end(
                Outcome::Lost,
                "The party gives in to the mist's temptation.",
            );
        }
    }

    /// The turn ends in the mist that it was spent in. Mist returns only once it has ended.
    pub fn end_turn(&mut self, map: &mut MapState) {
        let Crawl {
            soft_temptation,
            hard_temptation,
            soft_after,
            hard_after,
            ..
        } = self.rules;
        self.tempt(
            [0, soft_temptation, hard_temptation][self.mist(map.core.party.at, map) as usize],
            map,
        );
        self.runs_this_turn = 0;
        self.cleared
            .retain(|_, &mut turn| map.core.turn < turn + (soft_after + hard_after) as u32);
        if self.battle_seconds.is_some() && self.rules.reinforcements {
            let at = map.core.party.at;
            let has_arrived = |actor: &&crate::play::actor::Actor| {
                actor.alert != Alert::Calm && !actor.fleeing && map.can_touch(at, actor.at())
            };
            for id in map
                .core
                .crowd
                .near(at, 1)
                .filter(has_arrived)
                .map(|actor| actor.id)
                .collect::<Vec<_>>()
            {
                self.engage(id, map);
            }
        }
    }

    fn engage(&mut self, id: ActorId, map: &mut MapState) {
        let Some(actor) = map.core.crowd.get(id).filter(|actor| !actor.in_battle) else {
            return;
        };
        let text = match self.battle_seconds {
            None => format!(
                "Battle: {} numbers {}, in a {}.",
                actor.title(),
                actor.members.len(),
                actor.formation.variant().key()
            ),
            Some(_) => format!("{} joins the battle.", actor.title()),
        };
        map.tell(EventKind::Battle, actor.at(), text);
        map.core
            .crowd
            .update(id, |actor| (actor.in_battle, actor.scouted) = (true, true));
        self.battle_seconds.get_or_insert(0);
    }

    /// Leaving a battle costs a parting blow from every foe in it.
    fn break_off(&mut self, map: &mut MapState) {
        if self.battle_seconds.take().is_some() {
            map.tell(
                EventKind::Battle,
                map.core.party.at,
                "The party breaks off the battle.",
            );
            for foe in map
                .core
                .crowd
                .iter()
                .filter(|actor| actor.in_battle)
                .cloned()
                .collect::<Vec<_>>()
            {
                map.core
                    .crowd
                    .update(foe.id, |actor| actor.in_battle = false);
                map.actor_attacks(&foe, Prey::Party);
            }
        }
    }

    /// If there is a battle, fights the rest of a round and says how many turns its clock has ended.
    pub fn fight_round(&mut self, map: &mut MapState) -> Option<i32> {
        let before = self.battle_seconds?;
        for id in map.core.crowd.ids() {
            if map.fights_in_battle(id) {
                map.give_turn(id);
            }
        }
        let after = before + self.rules.round_seconds;
        self.battle_seconds = Some(after);
        self.review_battle(map);
        Some(after / self.rules.turn_seconds - before / self.rules.turn_seconds)
    }

    /// Lets go of foes who have fled, and ends the battle when none is left.
    fn review_battle(&mut self, map: &mut MapState) {
        let at = map.core.party.at;
        map.core
            .crowd
            .iter_mut()
            .for_each(|actor| actor.in_battle &= actor.is_hostile() && actor.at().range(at) == 1);
        if !map.core.crowd.iter().any(|actor| actor.in_battle) {
            let seconds = self.battle_seconds.take().unwrap_or(0);
            if map.core.ending.is_none() {
                map.tell(
                    EventKind::Battle,
                    at,
                    format!("The battle is over after {seconds} seconds."),
                );
            }
        }
    }
}
