//! The journey's part in a turn: its own actions, and its answers to what happens on the map.

use std::sync::Arc;

use super::landmarks::stands_on;
use super::setup::JourneySetup;
use super::state::Journey;
use crate::content::Stance;
use crate::grid::Pos;
use crate::level::{ObjectKind, Squad};
use crate::play::action::{Action, Refusal};
use crate::play::actor::Actor;
use crate::play::event::{Alert, EndCause, Happening, Travel};
use crate::play::map::MapState;
use crate::play::resolve::{TravelAction, refuse};
use crate::play::rules::RuleSets;
use crate::play::signal::Signal;
use crate::play::spawn;
use crate::world_map::{LinkId, LinkKind, PlaceKind};

impl Journey {
    /// Begins a journey on its first map, with a party of that place's level.
    pub fn begin(setup: Arc<JourneySetup>) -> (Self, MapState, RuleSets) {
        let here = setup.first_place();
        let place = &setup.world_map.graph[here];
        let fresh = &setup.fresh[here.0];
        let (mut map, rules) = setup.unpark(here, fresh);
        let mut journey = Self::new(setup.clone());

        while journey.progress.level < place.level.min(journey.rules().top_level) {
            journey.raise_level(&mut map.saved.party);
        }
        spawn::bring_in_allies(&mut map, place.level);
        map.report_here(Happening::Travel(Travel::SetOut {
            place: place.name.clone(),
            party_level: journey.progress.level,
        }));
        map.events.extend_from_slice(&fresh.opening);
        journey.review(&mut map);
        (journey, map, rules)
    }

    /// What an action comes to on a journey. With none, it is left to the map's own rules.
    pub fn resolve(&self, action: Action, map: &MapState) -> Option<Result<TravelAction, Refusal>> {
        let at = map.saved.party.at;
        match action {
            Action::Enter => Some(self.resolve_enter(at, map)),
            Action::Leave => Some(self.resolve_leave()),
            Action::Buy(number) => Some(self.resolve_purchase(usize::from(number), map)),
            Action::JumpHome | Action::JumpAnywhere | Action::Jump(_) => {
                Some(self.resolve_jump(action, map))
            }
            Action::Hack(aim) => self
                .shut_access_beside(at, aim)
                .map(|link| Ok(TravelAction::Unlock(link))),
            Action::Rest if stands_on(map, ObjectKind::Inn) && !is_threatened(map) => {
                Some(Ok(TravelAction::Sleep))
            }
            _ => None,
        }
    }

    fn resolve_enter(&self, at: Pos, map: &MapState) -> Result<TravelAction, Refusal> {
        let Some(link) = self.link_at(at).filter(|_| !map.awaits_spawn(at)) else {
            return refuse("there is no way to enter here");
        };
        match self.barrier(link) {
            Some(barrier) => refuse(barrier.to_string()),
            None => Ok(TravelAction::Enter),
        }
    }

    /// An item leads back where the party came from, if one does.
    pub(super) fn way_by_item(&self) -> Option<LinkId> {
        self.links_here()
            .filter(|(_, link)| link.kind == LinkKind::Item && link.opens_to(&self.progress.keys))
            .min_by_key(|(_, link)| link.to != Some(self.progress.came_from))
            .map(|(id, _)| id)
    }

    fn resolve_leave(&self) -> Result<TravelAction, Refusal> {
        match self.way_by_item() {
            Some(id) => Ok(TravelAction::Leave(id)),
            None => refuse("the party has no item that leaves this place"),
        }
    }

    fn shut_access_beside(&self, party: Pos, aim: Option<Pos>) -> Option<LinkId> {
        let is_aimed_at = |&cell: &Pos| cell.range(party) <= 1 && aim.is_none_or(|aim| aim == cell);
        let (id, _) = self
            .links_here()
            .find(|&(id, link)| self.is_shut(id) && link.cells.iter().any(is_aimed_at))?;
        Some(id)
    }

    pub fn perform(&mut self, action: TravelAction, map: &mut MapState) {
        let at = map.saved.party.at;
        let relief = map.setup.rules.leaving_relief;
        match action {
            TravelAction::Enter if is_garrison_exit(map, at) => {
                map.signals.push(Signal::AtExit(at))
            }
            TravelAction::Enter => self.take_link_at(at, relief, map),
            TravelAction::Leave(link) => self.take_link(link, relief, map),
            TravelAction::Unlock(link) => self.hack_access(link, map),
            TravelAction::Buy(index) => self.buy(index, map),
            TravelAction::Sleep => self.sleep(map),
            TravelAction::Jump { to, price } => self.jump(to, price, map),
        }
    }

    pub fn react(&mut self, signal: &Signal, map: &mut MapState) {
        match *signal {
            Signal::Entered(at) => {
                self.visit_landmark(at, map);
                if !is_garrison_exit(map, at) && !map.awaits_spawn(at) {
                    self.step_on_link(at, map);
                }
            }
            Signal::Left { at, relief } => self.take_link_at(at, relief, map),
            Signal::Killed { level, count } => {
                self.gain_experience(self.rules().kill_points * count, level, map)
            }
            Signal::Slain { home, .. } => self.reward_guardians(home, map),
            Signal::Outlasted if self.can_win_here() => map.end(EndCause::JourneyOver),
            _ => {}
        }
    }

    /// Whether the party is at the goal, with every key that its winning exit needs.
    fn can_win_here(&self) -> bool {
        let mut links = self.graph().links_from(self.progress.here);
        let has_keys =
            |id| self.setup.options.arena_needs_no_key || self.missing_keys(id).is_empty();
        links.any(|(id, link)| link.to.is_none() && has_keys(id))
    }

    /// Looks the map over once all signals are answered.
    pub fn review(&mut self, map: &mut MapState) {
        self.identify_portals(map);
        self.review_tower(map);
    }

    pub fn end_turn(&mut self, map: &mut MapState) {
        self.progress.turns += 1;
        self.advance_clock(1, map);
        if map.ends_period(self.rules().invasion_turns) {
            self.invade(map);
        }
        self.send_pursuit(map);
    }

    /// A garrison sends its own, and nobody follows the party into an arena or the tower.
    fn send_pursuit(&mut self, map: &mut MapState) {
        let setup = self.setup.clone();
        let Some(pursuit) = setup
            .blueprint
            .preset
            .world()
            .and_then(|world| world.pursuit.as_ref())
        else {
            return;
        };
        let species = pursuit.species.name();
        let is_abroad = |actor: &Actor| actor.is_hostile() && actor.species == species;
        if map.ends_period(pursuit.every)
            && map.saved.security >= pursuit.security
            && map.setup.blueprint.preset.garrison.is_none()
            && matches!(
                self.graph()[self.progress.here].kind,
                PlaceKind::Region | PlaceKind::Plane
            )
            && !map.saved.actors.iter().any(is_abroad)
        {
            let squad = Squad {
                count: pursuit.squad,
                ..Squad::lone(Stance::Hunting)
            };
            let at = self.far_cell(map);
            if spawn::summon(map, species, at, &squad, map.setup.level.depth).is_some() {
                map.report_here(Happening::Alert(Alert::PursuitSent(species.to_owned())));
            }
        }
    }
}

/// Such an exit may lock, so the garrison's rules answer before the journey does.
fn is_garrison_exit(map: &MapState, at: Pos) -> bool {
    map.setup.blueprint.preset.garrison.is_some() && map.setup.level.exits.contains(&at)
}

/// Whether an awake hostile is in sight.
fn is_threatened(map: &MapState) -> bool {
    map.saved
        .actors
        .iter()
        .any(|actor| actor.is_hostile() && actor.is_awake() && map.party_sees(actor.at()))
}
