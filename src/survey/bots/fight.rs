//! What a bot does about the creatures that it sees.

use super::notes::{Notes, RiskLevel};
use super::{Style, Turn};
use crate::content::{Species, Stance};
use crate::play::{Action, Token};

/// After this many actions against distant foes with no kill, it lets them be for as long.
const STALEMATE: u32 = 40;
/// Below this share of its health, it leaves a horde that can be left.
const WINDED: f64 = 0.75;

impl Turn<'_> {
    pub(super) fn fight(&mut self, stalemate: &mut u32) -> Option<Action> {
        let (view, at) = (self.view, self.view.party().at);
        let is_awake = |token: &Token| !matches!(token.stance, Stance::Asleep | Stance::Dormant);
        let mut foes: Vec<Token> = view
            .tokens()
            .filter(|token| token.hostile && is_awake(token))
            .collect();
        foes.sort_by_key(|foe| foe.at.distance_squared(at));
        let nearest = foes.first()?;
        let is_horde = view.horde().is_some();
        if is_horde
            && (self.style == Style::Rusher || self.health() < WINDED)
            && let Some(action) = self.retreat()
        {
            return Some(action);
        }
        // Walking out of a battle costs a round of blows, so even the rusher sees one through.
        let must = is_horde
            || view
                .crawl()
                .is_some_and(|crawl| crawl.battle_seconds.is_some());
        if self.style == Style::Rusher
            && !must
            && view.journey().is_none_or(|_| nearest.at.range(at) > 1)
        {
            return None;
        }
        if let Some(action) = self.bomb(&foes).or_else(|| self.allowed(Action::Fight)) {
            return Some(action);
        }
        *stalemate = (*stalemate + 1) % (2 * STALEMATE);
        if *stalemate > STALEMATE && !is_horde {
            return None;
        }
        let library = view.setup().library();
        let outranges = |foe: &&Token| {
            library
                .find::<Species>(&foe.species)
                .is_some_and(|it| it.range > 1 && it.range >= foe.at.range(at))
        };
        let is_coming = |foe: &&Token| foe.doing == "hunting";
        let is_quarry = is_horde || self.style == Style::Explorer || view.crawl().is_none();
        // A coward that heals as fast as it is shot has to be run down.
        if *stalemate <= STALEMATE
            && (is_quarry || foes.iter().any(|foe| is_coming(&foe)))
            && let Some(shot) = self.allowed(Action::Fire(None))
        {
            return Some(shot);
        }
        let quarry = foes
            .iter()
            .filter(is_coming)
            .find(outranges)
            .or(is_horde.then_some(nearest))?
            .at;
        let found = self.notes.plan(
            view,
            &Notes::shunned(view, RiskLevel::Traps),
            (30, 0),
            |_, pos| (pos == quarry).then_some(0),
        );
        let step = self.step().filter(|_| found);
        self.notes.path.clear();
        step
    }

    /// An explosive for a crowd or a giant, where the blast spares the party and its allies.
    fn bomb(&self, foes: &[Token]) -> Option<Action> {
        let (kit, party) = (&self.view.setup().kit, self.view.party());
        if self.style != Style::Careful || party.explosives == 0 {
            return None;
        }
        let harm =
            |foe: &Token| foe.hp.0.min(kit.blast) * foe.squad.map_or(1, |(count, _)| count as i32);
        let toll = |aim: &Token| {
            foes.iter()
                .filter(|foe| foe.at.range(aim.at) <= kit.blast_radius)
                .map(harm)
                .sum::<i32>()
        };
        let is_clear = |aim: &&Token| {
            let mut friends = self
                .view
                .tokens()
                .filter(|token| token.stance == Stance::Allied)
                .map(|ally| ally.at)
                .chain([party.at]);
            friends.all(|friend| friend.range(aim.at) > kit.blast_radius)
                && aim.at.range(party.at) <= kit.throw_range
        };
        let aim = foes.iter().filter(is_clear).max_by_key(|aim| toll(aim))?;
        (toll(aim) >= 3 * (kit.shot + party.attack_bonus))
            .then(|| self.allowed(Action::Throw(aim.at)))?
    }
}
