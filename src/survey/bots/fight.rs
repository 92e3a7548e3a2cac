//! What a bot does about the creatures that it sees.

use super::notes::{RiskLevel, SearchLimits, avoided_cells};
use super::{BotStyle, Decision};
use crate::content::{Species, Stance};
use crate::grid::Pos;
use crate::play::{Action, Token};

/// After this many actions against distant foes with no kill, it lets them be for as long.
const STALEMATE: u32 = 40;
/// Below this share of its health, it leaves a horde that can be left.
const RETREAT_BELOW_HEALTH: f64 = 0.75;
/// The longest walk that it takes to reach a foe.
const CHASE_STEPS: i32 = 30;

impl Decision<'_> {
    /// What to do about the foes in sight, if anything. `stalemate` counts the actions spent on distant ones.
    pub(super) fn fight(&mut self, stalemate: &mut u32) -> Option<Action> {
        let foes = self.awake_foes();
        let nearest = foes.first()?;
        let is_horde = self.view.horde().is_some();
        if is_horde
            && (self.style == BotStyle::Rusher || self.health() < RETREAT_BELOW_HEALTH)
            && let Some(action) = self.retreat()
        {
            return Some(action);
        }
        if self.style == BotStyle::Rusher && !self.must_fight(nearest) {
            return None;
        }
        if let Some(action) = self.bomb(&foes).or_else(|| self.allowed(Action::Fight)) {
            return Some(action);
        }

        *stalemate = (*stalemate + 1) % (2 * STALEMATE);
        let is_stalemate = *stalemate > STALEMATE;
        if is_stalemate && !is_horde {
            return None;
        }
        let shoots_unprovoked =
            is_horde || self.style == BotStyle::Explorer || self.view.crawl().is_none();
        // A coward that heals as fast as it is shot has to be run down.
        if !is_stalemate
            && (shoots_unprovoked || foes.iter().any(is_hunting))
            && let Some(shot) = self.allowed(Action::Fire(None))
        {
            return Some(shot);
        }

        if let Some(shooter) = foes
            .iter()
            .find(|foe| is_hunting(foe) && self.is_in_range_of(foe))
        {
            self.chase(shooter.at)
        } else if is_horde {
            self.chase(nearest.at)
        } else {
            None
        }
    }

    /// The hostiles in sight that are awake, the nearest first.
    pub(super) fn awake_foes(&self) -> Vec<Token> {
        let at = self.position();
        let is_awake = |token: &Token| !matches!(token.stance, Stance::Asleep | Stance::Dormant);
        let mut foes: Vec<Token> = self
            .view
            .tokens()
            .filter(|token| token.hostile && is_awake(token))
            .collect();
        foes.sort_by_key(|foe| foe.at.distance_squared(at));
        foes
    }

    /// Whether even the rusher stops to fight.
    fn must_fight(&self, nearest: &Token) -> bool {
        let view = self.view;
        // Walking out of a battle costs a round of blows.
        let is_in_battle = view
            .crawl()
            .is_some_and(|crawl| crawl.battle_seconds.is_some());
        let is_waylaid = view.journey().is_some() && nearest.at.range(self.position()) <= 1;
        view.horde().is_some() || is_in_battle || is_waylaid
    }

    /// Whether a foe shoots, and can hit the party from where it is.
    fn is_in_range_of(&self, foe: &Token) -> bool {
        let distance = foe.at.range(self.position());
        let library = self.view.library();
        library
            .find::<Species>(&foe.species)
            .is_some_and(|species| species.range > 1 && species.range >= distance)
    }

    /// One step towards a foe. The path is not kept, since the foe will move.
    fn chase(&mut self, foe: Pos) -> Option<Action> {
        let avoided = avoided_cells(self.view, RiskLevel::Traps);
        let found = self.plan_walk_to(&[foe], &avoided, SearchLimits::nearest_within(CHASE_STEPS));
        let step = if found { self.next_step() } else { None };
        self.notes.path.clear();
        step
    }

    /// An explosive for a crowd or a giant, where the blast spares the party and its allies.
    fn bomb(&self, foes: &[Token]) -> Option<Action> {
        let party = self.view.party();
        if self.style != BotStyle::Careful || party.explosives == 0 {
            return None;
        }
        let aim = foes
            .iter()
            .map(|foe| foe.at)
            .filter(|&aim| self.is_safe_throw(aim))
            .max_by_key(|&aim| self.blast_damage(aim, foes))?;
        let shot_damage = self.view.kit().shot + party.attack_bonus;
        if self.blast_damage(aim, foes) < 3 * shot_damage {
            return None;
        }
        self.allowed(Action::Throw(aim))
    }

    /// Whether it can throw as far as a cell, and the blast there would spare the party and its allies.
    fn is_safe_throw(&self, aim: Pos) -> bool {
        let kit = self.view.kit();
        let at = self.position();
        let mut friends = self
            .view
            .tokens()
            .filter(|token| token.stance == Stance::Allied)
            .map(|ally| ally.at)
            .chain([at]);
        friends.all(|friend| friend.range(aim) > kit.blast_radius)
            && aim.range(at) <= kit.throw_range
    }

    /// The health that a blast would take from the foes, by its reckoning.
    fn blast_damage(&self, aim: Pos, foes: &[Token]) -> i32 {
        let kit = self.view.kit();
        let damage = |foe: &Token| {
            let (hp, _) = foe.hp;
            let members = foe.squad.map_or(1, |(count, _)| count as i32);
            hp.min(kit.blast) * members
        };
        foes.iter()
            .filter(|foe| foe.at.range(aim) <= kit.blast_radius)
            .map(damage)
            .sum()
    }
}

fn is_hunting(foe: &Token) -> bool {
    foe.doing == "hunting"
}
