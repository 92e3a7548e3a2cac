//! The rule sets that a preset can switch on.
//!
//! Each owns its state, and no rule set calls another. [`RuleSets`] calls them all, in a fixed order.

pub mod crawl;
pub mod garrison;
pub mod gimmicks;
pub mod horde;
mod recruits;
pub mod waves;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::action::Refusal;
use super::event::detail::Cause;
use super::map::MapState;
use super::resolve::{ResolvedAction, refuse};
use super::setup::Setup;
use super::signal::Signal;
use super::spawn;
use super::storage::is_default;
use crate::error::Result;
use crawl::CrawlState;
use garrison::GarrisonState;
use gimmicks::GimmickState;
use horde::HordeState;
use waves::WavesState;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RuleSets {
    pub crawl: Option<CrawlState>,
    pub garrison: Option<GarrisonState>,
    pub horde: Option<HordeState>,
    pub waves: Option<WavesState>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gimmicks: GimmickState,
}

/// A map and its rule sets as they are before the first turn.
pub fn start_map(setup: Arc<Setup>) -> Result<(MapState, RuleSets)> {
    let preset = setup.blueprint.preset.clone();
    let mut map = MapState::unpopulated(setup);
    spawn::populate(&mut map);

    let mut sets = RuleSets::default();
    if let Some(rules) = &preset.crawl {
        sets.crawl = Some(CrawlState::new(rules.clone()));
    }
    if let Some(rules) = &preset.garrison {
        sets.garrison = Some(GarrisonState::new(rules.clone(), &mut map));
    }
    if let Some(rules) = &preset.horde {
        sets.horde = Some(HordeState::new(rules.clone(), &mut map)?);
    }
    if let Some(rules) = &preset.waves {
        sets.waves = Some(WavesState::new(rules, &mut map)?);
    }
    map.update_sight();
    Ok((map, sets))
}

impl RuleSets {
    /// Takes up the rules of a map's new setup.
    #[cfg(feature = "gui")]
    pub fn edit(&mut self, map: &mut MapState) -> Result<(), Refusal> {
        let preset = map.setup.blueprint.preset.clone();
        match (&mut self.horde, &preset.horde) {
            (Some(horde), Some(rules)) => horde.rules = rules.clone(),
            (None, None) => {}
            _ => return refuse("the horde cannot be switched on or off in the middle of a run"),
        }
        match (&mut self.waves, &preset.waves) {
            (Some(waves), Some(rules)) => waves.edit(rules, map),
            (None, None) => {}
            _ => return refuse("waves cannot be switched on or off in the middle of a run"),
        }
        self.crawl = preset.crawl.clone().map(|rules| match self.crawl.take() {
            Some(crawl) => crawl.edited(rules),
            None => CrawlState::new(rules),
        });
        if self.crawl.is_none() {
            map.saved
                .actors
                .iter_mut()
                .for_each(|actor| actor.in_battle = false);
        }
        map.saved.floor.sealed = crate::grid::BitGrid::new(map.setup.level.size());
        self.garrison = preset.garrison.clone().map(|rules| {
            let fresh = GarrisonState::new(rules, map);
            match self.garrison.take() {
                Some(garrison) => garrison.edited(fresh, map),
                None => fresh,
            }
        });
        Ok(())
    }

    /// Refuses an action whose rule set is off, or that a rule set forbids now.
    pub fn permit(&self, action: ResolvedAction) -> Result<(), Refusal> {
        let needs_crawl = matches!(
            action,
            ResolvedAction::Clear
                | ResolvedAction::Scout
                | ResolvedAction::Move { running: true, .. }
        );
        if matches!(action, ResolvedAction::Strip(_)) && self.garrison.is_none() {
            return refuse("that needs garrison rules");
        }
        match &self.crawl {
            Some(crawl) => crawl.permit(action),
            None if needs_crawl => refuse("that needs the mist crawl's rules"),
            None => Ok(()),
        }
    }

    /// Charges for an action before it is done, and says how many turns it takes.
    pub fn pay_for(&mut self, action: ResolvedAction, map: &mut MapState) -> i32 {
        match &mut self.crawl {
            Some(crawl) => crawl.pay_for(action, map),
            None => 1,
        }
    }

    /// What is added to the chance of a hack.
    pub fn hacking_bonus(&self) -> f64 {
        self.garrison
            .as_ref()
            .map_or(0.0, GarrisonState::hacking_bonus)
    }

    pub fn perform(&mut self, action: ResolvedAction, map: &mut MapState) {
        if let Some(crawl) = &mut self.crawl {
            crawl.perform(action, map);
        }
        if let Some(garrison) = &mut self.garrison {
            garrison.perform(action, map);
        }
        self.gimmicks.perform(action, map);
    }

    pub fn react(&mut self, signal: &Signal, map: &mut MapState) {
        if let Some(crawl) = &mut self.crawl {
            crawl.react(signal, map);
        }
        if let Some(garrison) = &mut self.garrison {
            garrison.react(signal, map);
        }
        if let Some(horde) = &mut self.horde {
            horde.react(signal, map);
        }
        self.gimmicks.react(signal, map);
    }

    pub fn end_turn(&mut self, map: &mut MapState) {
        if let Some(crawl) = &mut self.crawl {
            crawl.end_turn(map);
        }
        if let Some(garrison) = &mut self.garrison {
            garrison.end_turn(map);
        } else if map.ends_period(map.setup.rules.security_decay) {
            map.change_security(-1, Cause::TimePassing);
        }
        if let Some(waves) = &mut self.waves {
            waves.end_turn(map);
        }
        self.gimmicks.end_turn(map);
    }
}
