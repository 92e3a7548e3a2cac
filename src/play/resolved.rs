//! What an action comes to on this map, here and now: a walk into a hostile is a blow.

use super::actor::Alert;
use super::actor::{Actor, ActorId};
use super::combat::Target;
use super::event::EventKind;
use super::map::MapState;
use super::{Action, Refusal};
use crate::content::{Behaviour, Species, Stance};
use crate::grid::{Pos, can_step};
use crate::level::ObjectKind;

/// An action that has been checked. Doing one cannot fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ResolvedAction {
    Move { to: Pos, running: bool },
    Strike(Target),
    Shoot(Target),
    Throw(Pos),
    Trade,
    Clear,
    Scout,
    Rest,
    Scan,
    Hack(ActorId),
    Strip(ActorId),
    Travel(super::journey::TravelAction),
}

fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::new(reason))
}

impl ResolvedAction {
    pub fn plan(action: Action, map: &MapState) -> Result<Self, Refusal> {
        let (party, kit) = (&map.core.party, &map.setup.kit);
        match action {
            Action::Walk(direction) => map.plan_step(party.at.step(direction), false),
            Action::Run(direction) => map.plan_step(party.at.step(direction), true),
            Action::Enter
            | Action::Leave
            | Action::Buy(_)
            | Action::JumpHome
            | Action::JumpAnywhere
            | Action::Jump(_) => refuse("that needs a world or a plane"),
            Action::Clear => Ok(Self::Clear),
            Action::Scout => Ok(Self::Scout),
            Action::Rest => Ok(Self::Rest),
            Action::Fight => {
                let foes = map
                    .core
                    .crowd
                    .near(party.at, 1)
                    .filter(|actor| actor.is_hostile() && map.can_touch(party.at, actor.at()));
                let foe = foes.min_by_key(|actor| (!actor.in_battle, actor.members[0], actor.id));
                foe.map_or(refuse("no hostile is beside the party"), |actor| {
                    Ok(Self::Strike(Target::Actor(actor.id)))
                })
            }
            Action::Fire(_) if kit.range == 0 => refuse("the party has no ranged weapon"),
            Action::Fire(at) => {
                let at = map.aim(
                    at,
                    kit.range,
                    Actor::is_hostile,
                    "no hostile is in sight and in range",
                )?;
                let actor = map
                    .core
                    .crowd
                    .at(at)
                    .filter(|actor| !actor.is_ally() && actor.behaviour != Behaviour::Vendor);
                let machine = map
                    .core
                    .floor
                    .machine_at
                    .get(&at)
                    .map(|&index| Target::Machine(index));
                actor
                    .map(|actor| Target::Actor(actor.id))
                    .or(machine)
                    .map_or(refuse("there is nothing to shoot there"), |target| {
                        Ok(Self::Shoot(target))
                    })
            }
            Action::Throw(_) if party.explosives == 0 => refuse("the party has no explosives"),
            Action::Throw(at) => map
                .aim(Some(at), kit.throw_range, |_| false, "")
                .map(Self::Throw),
            Action::Scan if kit.scanner == 0 => refuse("the party has no terrain scanner"),
            Action::Scan => Ok(Self::Scan),
            Action::Hack(_) if kit.hacking == 0.0 => refuse("the party cannot hack"),
            Action::Hack(at) => map.plan_hack(at),
            Action::Strip => match map
                .core
                .crowd
                .near(party.at, 1)
                .find(|actor| actor.stance == Stance::Unpowered)
            {
                Some(actor) => Ok(Self::Strip(actor.id)),
                None => refuse("no unpowered robot is beside the party"),
            },
        }
    }
}

impl MapState {
    /// Whether two cells are neighbours that no pair of corners parts.
    pub fn can_touch(&self, a: Pos, b: Pos) -> bool {
        a.range(b) == 1 && can_step(a, b, |pos| pos == b || self.party_can_stand(pos))
    }

    fn plan_step(&self, to: Pos, running: bool) -> Result<ResolvedAction, Refusal> {
        let in_the_way = self.core.crowd.at(to).filter(|actor| {
            actor.is_hostile() || (actor.behaviour == Behaviour::Vendor && !running)
        });
        let machine = self.core.floor.machine_at.get(&to);
        if in_the_way.is_none() && machine.is_none() && !self.party_can_stand(to) {
            let level = &self.setup.level;
            return refuse(format!(
                "the way is blocked by {}",
                level.legend.name(self.believed_tile(to)).replace('-', " ")
            ));
        }
        match (in_the_way, machine) {
            _ if !self.can_touch(self.core.party.at, to) => {
                refuse("the party cannot squeeze between two blocking cells")
            }
            (Some(_), _) | (_, Some(_)) if running => refuse("something is in the way"),
            (Some(actor), _) if actor.is_hostile() => {
                Ok(ResolvedAction::Strike(Target::Actor(actor.id)))
            }
            (Some(_), _) if self.wants_cure() => Ok(ResolvedAction::Trade),
            (None, Some(&index)) => Ok(ResolvedAction::Strike(Target::Machine(index))),
            _ => Ok(ResolvedAction::Move { to, running }),
        }
    }

    fn wants_cure(&self) -> bool {
        self.core.party.hp < self.core.party.max_hp
            && self.core.party.gold >= self.setup.rules.cure_price
    }

    /// The cell asked for, or else that of the nearest suitable token, if it is in sight and in range.
    fn aim(
        &self,
        at: Option<Pos>,
        range: i32,
        suits: impl Fn(&Actor) -> bool,
        none: &str,
    ) -> Result<Pos, Refusal> {
        let from = self.core.party.at;
        let nearest = || {
            self.core
                .crowd
                .near(from, range)
                .filter(|actor| suits(actor) && self.party_sees(actor.at()))
                .map(Actor::at)
                .min_by_key(|at| at.distance_squared(from))
        };
        match at.or_else(nearest) {
            None => refuse(none),
            Some(at) if !self.setup.level.size().contains(at) || !self.party_sees(at) => {
                refuse("that cell is out of sight")
            }
            Some(at) if at.range(from) > range => {
                refuse(format!("that is out of range, which is {range}"))
            }
            Some(at) => Ok(at),
        }
    }

    pub(super) fn hack(&mut self, id: ActorId, bonus: f64) {
        let Some(robot) = self.core.crowd.get(id).cloned() else {
            return;
        };
        let (party, search_turns) = (self.core.party.at, self.setup.rules.search_turns);
        let rewiring = robot.stance == Stance::Disabled;
        if rewiring
            || self
                .core
                .rng
                .chance(self.setup.kit.hacking + bonus + self.core.party.relay_bonus)
        {
            self.core.crowd.update(id, |robot| {
                (robot.stance, robot.alert, robot.fleeing) = (Stance::Allied, Alert::Calm, false)
            });
            let verb = if rewiring { "rewired" } else { "hacked" };
            self.tell(
                EventKind::Hack,
                robot.at(),
                format!("{} is {verb}, and joins the party.", robot.title()),
            );
        } else {
            self.core
                .crowd
                .update(id, |robot| robot.rouse(party, search_turns));
            self.tell(
                EventKind::Hack,
                robot.at(),
                format!("{} shrugs off the hack.", robot.title()),
            );
        }
    }

    fn plan_hack(&self, at: Option<Pos>) -> Result<ResolvedAction, Refusal> {
        // On a journey the party takes its skill to maps that have no garrison rules.
        let usual = self
            .setup
            .in_journey
            .then(crate::content::GarrisonRules::default);
        let Some(rules) = self
            .setup
            .blueprint
            .preset
            .garrison
            .as_ref()
            .or(usual.as_ref())
        else {
            return refuse("that needs garrison rules");
        };
        let is_robot = |actor: &Actor| {
            self.setup
                .library()
                .find::<Species>(&actor.species)
                .is_some_and(|species| species.tags.contains(&rules.robot_tag))
        };
        let suits = |actor: &Actor| {
            is_robot(actor)
                && (actor.is_hostile()
                    || (actor.stance == Stance::Disabled
                        && actor.at().range(self.core.party.at) == 1))
        };
        match self.core.crowd.at(self.aim(
            at,
            rules.hack_range,
            suits,
            "no robot is near enough to hack or rewire",
        )?) {
            Some(actor) if suits(actor) => Ok(ResolvedAction::Hack(actor.id)),
            Some(actor) if !is_robot(actor) => refuse("only robots can be hacked"),
            Some(actor) if actor.stance == Stance::Disabled => {
                refuse("rewiring is done from the next cell")
            }
            _ => refuse("there is nothing to hack there"),
        }
    }

    /// Does the deeds that need no rule set.
    pub(super) fn perform(&mut self, resolved: ResolvedAction) {
        let (setup, at, bonus) = (
            self.setup.clone(),
            self.core.party.at,
            self.core.party.attack_bonus,
        );
        match resolved {
            ResolvedAction::Move { to, .. } => {
                if let Some(vendor) = self
                    .core
                    .crowd
                    .at(to)
                    .filter(|actor| actor.behaviour == Behaviour::Vendor)
                {
                    self.tell(
                        EventKind::Trade,
                        to,
                        format!(
                            "{} steps aside: cures for the hurt are {} gold.",
                            vendor.title(),
                            setup.rules.cure_price
                        ),
                    );
                }
                self.move_party(to);
            }
            ResolvedAction::Strike(target) => {
                self.party_attacks(target, setup.kit.attack + bonus, "hits")
            }
            ResolvedAction::Shoot(target) => {
                self.party_attacks(target, setup.kit.shot + bonus, "shoots")
            }
            ResolvedAction::Throw(target) => {
                self.core.party.explosives -= 1;
                self.explode(target, setup.kit.blast_radius, setup.kit.blast, true);
            }
            ResolvedAction::Trade => {
                self.core.party.gold -= setup.rules.cure_price;
                let healed = self.heal(setup.rules.cure_hp);
                self.tell(
                    EventKind::Trade,
                    at,
                    format!(
                        "The party buys a cure for {} gold, and heals {healed}.",
                        setup.rules.cure_price
                    ),
                );
            }
            ResolvedAction::Scan => {
                self.map_terrain(setup.kit.scanner);
                let traps = self.reveal_spots(setup.kit.scanner, |kind| kind == ObjectKind::Trap);
                self.tell(
                    EventKind::Scouted,
                    at,
                    format!("The scan maps the terrain. Traps found: {traps}."),
                );
            }
            ResolvedAction::Clear
            | ResolvedAction::Scout
            | ResolvedAction::Rest
            | ResolvedAction::Hack(_)
            | ResolvedAction::Strip(_)
            | ResolvedAction::Travel(_) => {}
        }
    }
}
