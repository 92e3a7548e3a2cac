//! The mist crawl: exhaustion, mist, temptation, scouting, and battles on a clock.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::{Crawl, Effect};
use crate::grid::Pos;
use crate::level::{Mist, ObjectKind};
use crate::play::action::Refusal;
use crate::play::actor::{Actor, ActorId, Alert};
use crate::play::combat::{self, Prey, Target};
use crate::play::event::detail::{Cause, Meter};
use crate::play::event::{Battle, Creature, EndCause, Happening, Scouting};
use crate::play::map::MapState;
use crate::play::resolve::{ResolvedAction, refuse};
use crate::play::signal::Signal;
use crate::play::storage::by_cell;
use crate::play::{behaviour, features};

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

/// What an action takes.
struct Cost {
    turns: i32,
    /// What it adds to each bar.
    exhaustion: [i32; 2],
    cause: Cause,
}

impl CrawlState {
    pub(super) fn new(rules: Crawl) -> Self {
        Self {
            rules,
            exhaustion: [0; 2],
            temptation: 0,
            runs_this_turn: 0,
            cleared: BTreeMap::new(),
            battle_seconds: None,
        }
    }

    /// The same state under other rules. A lower cap loses nobody the run.
    #[cfg(feature = "gui")]
    pub(super) fn edited(mut self, rules: Crawl) -> Self {
        self.exhaustion = self.exhaustion.map(|bar| bar.min(rules.exhaustion_cap));
        if rules.temptation_cap < self.rules.temptation_cap {
            self.temptation = self.temptation.min(rules.temptation_cap - 1);
        }
        Self { rules, ..self }
    }

    /// The names of the scout and the clearer.
    pub fn members(&self) -> [&str; 2] {
        [&self.rules.scout, &self.rules.clearer]
    }

    #[cfg(feature = "authoring")]
    pub(in crate::play) fn mist(&self, pos: Pos, map: &MapState) -> Mist {
        self.mist_in_turn(pos, map.saved.turn, map)
    }

    pub(in crate::play) fn mist_in_turn(&self, pos: Pos, turn: u32, map: &MapState) -> Mist {
        if !map.setup.level.mist.get(pos) {
            return Mist::None;
        }
        let Some(&cleared) = self.cleared.get(&pos) else {
            return Mist::Hard;
        };
        let since = turn as i32 - cleared as i32;
        if since < self.rules.soft_after {
            Mist::None
        } else if since < self.rules.soft_after + self.rules.hard_after {
            Mist::Soft
        } else {
            Mist::Hard
        }
    }

    fn cost(&self, action: ResolvedAction) -> Cost {
        let rules = &self.rules;
        let (turns, exhaustion, cause) = match action {
            ResolvedAction::Move { running: false, .. } => {
                (rules.walk_turns, [rules.walk_cost; 2], Cause::Walking)
            }
            ResolvedAction::Move { running: true, .. } => {
                (rules.run_turns, [rules.run_cost; 2], Cause::Running)
            }
            ResolvedAction::Scout => (rules.scout_turns, [rules.scout_cost, 0], Cause::Scouting),
            ResolvedAction::Clear => (rules.clear_turns, [0, rules.clear_cost], Cause::Clearing),
            ResolvedAction::Rest => (rules.rest_turns, [-rules.rest_relief; 2], Cause::Resting),
            _ => (1, [0; 2], Cause::Told),
        };
        Cost {
            turns,
            exhaustion,
            cause,
        }
    }

    /// What a turn that ends on a cell adds to temptation, and why.
    pub(in crate::play) fn temptation_at(
        &self,
        pos: Pos,
        turn: u32,
        map: &MapState,
    ) -> (i32, Cause) {
        match self.mist_in_turn(pos, turn, map) {
            Mist::None => (0, Cause::Told),
            Mist::Soft => (self.rules.soft_temptation, Cause::SoftMist),
            Mist::Hard => (self.rules.hard_temptation, Cause::HardMist),
        }
    }

    pub(super) fn permit(&self, action: ResolvedAction) -> Result<(), Refusal> {
        let is_run = matches!(action, ResolvedAction::Move { running: true, .. });
        if is_run && self.runs_this_turn >= self.rules.runs {
            return refuse("the party cannot run again this turn");
        }
        for (member, cost) in self.cost(action).exhaustion.into_iter().enumerate() {
            if cost > 0 && self.exhaustion[member] + cost > self.rules.exhaustion_cap {
                return refuse(format!("{} is too exhausted", self.members()[member]));
            }
        }
        Ok(())
    }

    pub(super) fn pay_for(&mut self, action: ResolvedAction, map: &mut MapState) -> i32 {
        let cost = self.cost(action);
        self.tire(cost.exhaustion, &cost.cause, map);
        match action {
            ResolvedAction::Move { running, .. } => {
                if running {
                    self.runs_this_turn += 1;
                }
                self.break_off(map);
            }
            ResolvedAction::Travel(_) => self.break_off(map),
            ResolvedAction::Strike(Target::Actor(id)) => self.engage(id, map),
            _ => {}
        }
        cost.turns
    }

    /// Takes on the exhaustion and temptation that the party brings from another map.
    pub(in crate::play) fn carry_over(
        &mut self,
        exhaustion: [i32; 2],
        temptation: i32,
        map: &mut MapState,
    ) {
        self.exhaustion = exhaustion;
        self.tire([0; 2], &Cause::Leaving, map);
        self.temptation = temptation.min(self.rules.temptation_cap - 1);
        map.stage_change(
            Meter::Temptation,
            self.temptation - temptation,
            Cause::Leaving,
        );
        self.runs_this_turn = 0;
    }

    fn tire(&mut self, amounts: [i32; 2], cause: &Cause, map: &mut MapState) {
        for (member, bar) in self.exhaustion.iter_mut().enumerate() {
            let before = *bar;
            *bar = (before + amounts[member]).clamp(0, self.rules.exhaustion_cap);
            map.stage_change(Meter::Exhaustion(member), *bar - before, cause.clone());
        }
    }

    pub(super) fn perform(&mut self, action: ResolvedAction, map: &mut MapState) {
        match action {
            ResolvedAction::Clear => self.clear_mist(map),
            ResolvedAction::Scout => self.scout(map),
            _ => {}
        }
    }

    fn clear_mist(&mut self, map: &mut MapState) {
        let range = self.rules.clear_range;
        let ended = map.saved.turn + self.rules.clear_turns as u32;
        for pos in map.saved.party.at.within(range) {
            if map.setup.level.mist.get(pos) {
                self.cleared.insert(pos, ended);
            }
        }
        map.report_here(Happening::MistCleared {
            clearer: self.rules.clearer.clone(),
            range,
        });
    }

    fn scout(&self, map: &mut MapState) {
        let range = self.rules.scout_range;
        let revealed = features::reveal(&mut map.saved, range, ObjectKind::is_worth_scouting);
        map.report_here(Happening::Scouted(Scouting::Searched {
            scout: self.rules.scout.clone(),
            revealed,
        }));

        let squads: Vec<Creature> = map
            .saved
            .actors
            .near(map.saved.party.at, range)
            .filter(|actor| actor.is_hostile() && !map.terrain().is_sealed(actor.at()))
            .map(Creature::from)
            .collect();
        for squad in squads {
            map.saved
                .actors
                .update(squad.id, |actor| actor.scouted = true);
            map.report(squad.at, Happening::Scouted(Scouting::Counted(squad)));
        }
    }

    pub(super) fn react(&mut self, signal: &Signal, map: &mut MapState) {
        match signal {
            Signal::Met(id) => self.engage(*id, map),
            Signal::Effect(Effect::Tire(by), cause) => self.tire([by.amount; 2], cause, map),
            Signal::Effect(Effect::Refresh(by), cause) => self.tire([-by.amount; 2], cause, map),
            Signal::Effect(Effect::Tempt(by), cause) => self.tempt(by.amount, cause, map),
            Signal::Effect(Effect::Calm(by), cause) => self.tempt(-by.amount, cause, map),
            _ => {}
        }
    }

    fn tempt(&mut self, amount: i32, cause: &Cause, map: &mut MapState) {
        let before = self.temptation;
        self.temptation = (before + amount).clamp(0, self.rules.temptation_cap);
        map.stage_change(Meter::Temptation, self.temptation - before, cause.clone());
        if self.temptation == self.rules.temptation_cap && !map.setup.options.invulnerable {
            map.end(EndCause::Tempted);
        }
    }

    /// The turn ends in the mist that it was spent in. Mist returns only once it has ended.
    pub(super) fn end_turn(&mut self, map: &mut MapState) {
        let at = map.saved.party.at;
        let (temptation, cause) = self.temptation_at(at, map.saved.turn, map);
        self.tempt(temptation, &cause, map);
        self.runs_this_turn = 0;
        let lasts = (self.rules.soft_after + self.rules.hard_after) as u32;
        self.cleared
            .retain(|_, &mut turn| map.saved.turn < turn + lasts);

        if self.battle_seconds.is_some() && self.rules.reinforcements {
            let has_arrived = |actor: &&Actor| {
                actor.alert != Alert::Calm
                    && !actor.fleeing
                    && map.terrain().can_touch(at, actor.at())
            };
            let arrivals: Vec<ActorId> = map
                .saved
                .actors
                .near(at, 1)
                .filter(has_arrived)
                .map(|actor| actor.id)
                .collect();
            for id in arrivals {
                self.engage(id, map);
            }
        }
    }

    /// Brings an actor into the battle, which begins if there is none.
    fn engage(&mut self, id: ActorId, map: &mut MapState) {
        let Some(actor) = map
            .saved
            .actors
            .get_mut(id)
            .filter(|actor| !actor.in_battle)
        else {
            return;
        };
        actor.in_battle = true;
        actor.scouted = true;
        let foe = Creature::from(&*actor);
        let at = foe.at;
        let battle = if self.battle_seconds.is_none() {
            self.battle_seconds = Some(0);
            Battle::Began(foe)
        } else {
            Battle::Joined(foe)
        };
        map.report(at, Happening::Battle(battle));
    }

    /// Leaving a battle costs a parting blow from every foe in it.
    fn break_off(&mut self, map: &mut MapState) {
        if self.battle_seconds.take().is_none() {
            return;
        }
        map.report_here(Happening::Battle(Battle::BrokenOff));
        let foes: Vec<Actor> = map
            .saved
            .actors
            .iter()
            .filter(|actor| actor.in_battle)
            .cloned()
            .collect();
        for foe in foes {
            map.saved
                .actors
                .update(foe.id, |actor| actor.in_battle = false);
            combat::actor_attacks(map, &foe, Prey::Party);
        }
    }

    /// If there is a battle, fights the rest of a round and says how many turns its clock has ended.
    pub(in crate::play) fn fight_round(&mut self, map: &mut MapState) -> Option<i32> {
        let before = self.battle_seconds?;
        for id in map.saved.actors.ids() {
            if map
                .saved
                .actors
                .get(id)
                .is_some_and(Actor::fights_in_battle)
            {
                behaviour::take_turn(map, id);
            }
        }
        let after = before + self.rules.round_seconds;
        self.battle_seconds = Some(after);
        self.review_battle(map);
        Some(after / self.rules.turn_seconds - before / self.rules.turn_seconds)
    }

    /// Lets go of foes who have fled, and ends the battle when none is left.
    fn review_battle(&mut self, map: &mut MapState) {
        let at = map.saved.party.at;
        for actor in map.saved.actors.iter_mut() {
            actor.in_battle &= actor.is_hostile() && actor.at().range(at) == 1;
        }
        if !map.saved.actors.iter().any(|actor| actor.in_battle) {
            let seconds = self.battle_seconds.take().unwrap_or(0);
            if !map.has_ended() {
                map.report_here(Happening::Battle(Battle::Over { seconds }));
            }
        }
    }
}
