//! Events in words, for the log and for traces.

use std::fmt::{self, Display, Formatter};

use serde::ser::SerializeStruct as _;
use serde::{Serialize, Serializer};

use super::event::{
    Alert, Barrier, Battle, ClosedExit, Coin, Creature, Damage, EndCause, Event, Find, GimmickNews,
    Hack, Happening, MachineRef, NamedPlace, Participant, Scouting, Trade, Travel, Ware, Wave,
};
use crate::content::Response;
use crate::content::field::Choice as _;
use crate::level::Gate;
use crate::words::{capitalised, counted};

impl Display for Event {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&capitalised(&self.happening.to_string()))
    }
}

#[cfg(feature = "gui")]
impl Event {
    /// The line in the play pane's log. A trace keeps wares' names and blows' figures as they are, for programs.
    pub(crate) fn for_player(&self) -> String {
        let as_spoken = |ware: &Ware| Ware {
            name: spoken(&ware.name),
            ..*ware
        };
        match &self.happening {
            Happening::Damage(blow) if blow.amount == 0 => capitalised(&format!(
                "{} hits {}, to no effect.",
                blow.source, blow.target
            )),
            Happening::Trade(Trade::ShopOffer(wares)) => {
                Trade::ShopOffer(wares.iter().map(as_spoken).collect()).to_string()
            }
            Happening::Trade(Trade::Bought(ware)) => Trade::Bought(as_spoken(ware)).to_string(),
            _ => self.to_string(),
        }
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Event", 3)?;
        fields.serialize_field("kind", &self.kind())?;
        fields.serialize_field("at", &self.at)?;
        fields.serialize_field("text", &self.to_string())?;
        fields.end()
    }
}

/// An asset's name as it is spoken.
pub fn spoken(name: &str) -> String {
    name.replace('-', " ")
}

/// As in "the gold key", whether its name is "gold" or "gold-key".
pub fn key_phrase(name: &str) -> String {
    let name = spoken(name);
    if name.split(' ').any(|word| word.eq_ignore_ascii_case("key")) {
        format!("the {name}")
    } else {
        format!("the {name} key")
    }
}

impl Display for Happening {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damage(damage) => damage.fmt(f),
            Self::Slain {
                victim, left: 0, ..
            } => write!(f, "{victim} is slain."),
            Self::Slain { victim, left, .. } => write!(f, "{victim} squad is down to {left}."),
            Self::Explosion { .. } => f.write_str("There is an explosion."),
            Self::Destroyed(machine) => write!(f, "{machine} is destroyed."),
            Self::Woke(creature) => write!(f, "{creature} wakes."),
            Self::PoweredUp(creature) => write!(f, "{creature} powers up."),
            Self::NoticedParty(creature) => write!(f, "{creature} notices the party."),
            Self::Summoned { summoner, help } => {
                write!(f, "{summoner} brings in help: {}.", spoken(&help.species))
            }
            Self::Invaded(_) => f.write_str("Invaders come through the portal."),
            Self::Feature { message, .. } => f.write_str(message),
            Self::Trigger { effect, .. } => f.write_str(match effect {
                Response::Wake => "Something stirs.",
                Response::Open => "A way grinds open.",
                Response::Spawn => "Something arrives.",
                Response::Alert => "An alarm sounds.",
                Response::Toggle => "A gate moves.",
            }),
            Self::Read { name, text } => write!(f, "The {} reads: {text}", spoken(name)),
            Self::Unlocked {
                key,
                is_spent: false,
            } => write!(f, "The party unlocks the door with {}.", key_phrase(key)),
            Self::Unlocked {
                key,
                is_spent: true,
            } => write!(
                f,
                "The party unlocks the door, which uses up {}.",
                key_phrase(key)
            ),
            Self::PassedOneWay => f.write_str("The party goes through a one-way door."),
            Self::PulledLever => f.write_str("The party pulls the lever."),
            Self::GateMoved {
                gate: Gate::Open, ..
            } => f.write_str("A gate grinds open."),
            Self::GateMoved {
                gate: Gate::Shut, ..
            } => f.write_str("A gate slams shut."),
            Self::TriggerChainCut { links } => {
                write!(
                    f,
                    "A chain of triggers is cut off after {}.",
                    counted(*links, "link")
                )
            }
            Self::CheckpointOpened => f.write_str("A checkpoint door slides open."),
            Self::PhaseWallHeard { opened: true, .. } => f.write_str("A phase wall hisses open."),
            Self::PhaseWallHeard { opened: false, .. } => f.write_str("A phase wall snaps shut."),
            Self::MistCleared { clearer, .. } => write!(f, "{clearer} clears the mist."),
            Self::LevelGained(level) => write!(f, "The party reaches level {level}."),
            Self::Found(find) => find.fmt(f),
            Self::Trade(trade) => trade.fmt(f),
            Self::Scouted(scouting) => scouting.fmt(f),
            Self::Battle(battle) => battle.fmt(f),
            Self::Wave(wave) => wave.fmt(f),
            Self::Hack(hack) => hack.fmt(f),
            Self::Alert(alert) => alert.fmt(f),
            Self::Exit(exit) => exit.fmt(f),
            Self::Travel(travel) => travel.fmt(f),
            Self::Gimmick(news) => news.fmt(f),
            Self::Ended(cause) => cause.fmt(f),
            Self::Detail(_) => Ok(()),
        }
    }
}

impl Display for Damage {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self {
            source,
            target,
            amount,
            ..
        } = self;
        let verb = match (source, target) {
            (_, Participant::Party) => "hurts",
            (Participant::Party, _) if self.is_shot => "shoots",
            _ => "hits",
        };
        write!(f, "{source} {verb} {target} for {amount}.")
    }
}

impl Display for Participant {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Party => f.write_str("the party"),
            Self::Creature(creature) => creature.fmt(f),
            Self::Machine(machine) => machine.fmt(f),
            Self::Feature(name) => write!(f, "the {}", spoken(name)),
            Self::Explosion => f.write_str("the explosion"),
        }
    }
}

/// As in "the swift wolf".
impl Display for Creature {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("the ")?;
        if let Some(affix) = self.elite {
            write!(f, "{} ", affix.variant().key())?;
        }
        if let Some(template) = &self.template {
            write!(f, "{template} ")?;
        }
        f.write_str(&spoken(&self.species))
    }
}

fn headcount(squad: &Creature) -> String {
    format!(
        "{squad} numbers {}, in a {}",
        squad.count,
        squad.formation.variant().key()
    )
}

impl Display for MachineRef {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "the {}", spoken(&self.name))
    }
}

impl Display for Find {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parts { robot, healed } => {
                write!(f, "The party strips {robot} for parts, and mends {healed}.")
            }
            Self::Key(key) => write!(f, "The party gains the {key}."),
            Self::DoorKey(key) => write!(f, "The party picks up {}.", key_phrase(key)),
            Self::Site { name, gold, rubies } => {
                write!(f, "The {name} is claimed. Gold: {gold}. Rubies: {rubies}.")
            }
        }
    }
}

impl Display for Trade {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::VendorSteppedAside { vendor, cure_price } => {
                write!(
                    f,
                    "{vendor} steps aside: cures for the hurt are {cure_price} gold."
                )
            }
            Self::Cured { price, healed } => write!(
                f,
                "The party buys a cure for {price} gold, and heals {healed}."
            ),
            Self::ShopOffer(wares) => {
                let numbered: Vec<String> = (1..)
                    .zip(wares)
                    .map(|(number, ware)| match ware.coin {
                        Coin::Gold => format!("{number}. {} ({})", ware.name, ware.price),
                        coin => format!("{number}. {} ({} {coin})", ware.name, ware.price),
                    })
                    .collect();
                write!(f, "The shop sells {}.", numbered.join(", "))
            }
            Self::Bought(Ware {
                name, price, coin, ..
            }) => {
                write!(f, "The party buys the {name} for {price} {coin}.")
            }
            Self::InnOffer => f.write_str("Resting at this inn mends the party in full."),
            Self::Slept {
                hours,
                price,
                healed,
            } => {
                write!(
                    f,
                    "The party sleeps {} for {price} gold, and heals {healed}.",
                    counted(*hours, "hour")
                )
            }
        }
    }
}

impl Display for Coin {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gold => "gold",
            Self::Essence => "essence",
        })
    }
}

impl Display for GimmickNews {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blown(heading) => {
                write!(f, "A gust pushes the party {}.", heading.variant().key())
            }
            Self::Carried(heading) => write!(
                f,
                "The current carries the party {}.",
                heading.variant().key()
            ),
            Self::Dug { is_through: true } => f.write_str("The party digs through."),
            Self::Dug { is_through: false } => f.write_str("The party digs."),
            Self::Rose(creature) => write!(f, "{creature} rises again."),
            Self::LaidToRest => f.write_str("The fallen is trodden down, and will not rise."),
            Self::Blinked => f.write_str("The party blinks across the map."),
        }
    }
}

impl Display for Scouting {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scanned { traps } => {
                write!(f, "The scan maps the terrain. Traps found: {traps}.")
            }
            Self::Mapped => {
                f.write_str("The scan maps the terrain, but only scouting finds traps here.")
            }
            Self::Searched { scout, revealed } => {
                write!(f, "{scout} scouts. Things revealed: {revealed}.")
            }
            Self::Counted(squad) => write!(f, "{}.", headcount(squad)),
        }
    }
}

impl Display for Battle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Began(squad) => write!(f, "Battle: {}.", headcount(squad)),
            Self::Joined(squad) => write!(f, "{squad} joins the battle."),
            Self::BrokenOff => f.write_str("The party breaks off the battle."),
            Self::Over { seconds } => write!(
                f,
                "The battle is over after {}.",
                counted(*seconds, "second")
            ),
        }
    }
}

impl Display for Wave {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrived {
                number,
                count,
                healed,
            } => {
                write!(f, "Wave {number} arrives, {count} strong.")?;
                if *healed > 0 {
                    write!(f, " The party heals {healed}.")?;
                }
                Ok(())
            }
            Self::Shaped {
                number,
                count,
                shape,
            } => {
                write!(
                    f,
                    "Wave {number} comes: {}, {count} strong.",
                    shape.variant().key()
                )
            }
            Self::Cleared { number, essence } => {
                write!(f, "Wave {number} is cleared: {essence} essence banked.")
            }
            Self::Outlasted(cause) => cause.fmt(f),
        }
    }
}

impl Display for Hack {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hacked(robot) => write!(f, "{robot} is hacked, and joins the party."),
            Self::Rewired(robot) => write!(f, "{robot} is rewired, and joins the party."),
            Self::Resisted(robot) => write!(f, "{robot} shrugs off the hack."),
            Self::Attacked {
                ally,
                by,
                is_turned: true,
            } => write!(f, "{by} rewires {ally}, which turns on the party."),
            Self::Attacked {
                ally,
                by,
                is_turned: false,
            } => write!(f, "{by} tries to rewire {ally}, and fails."),
            Self::AccessOpened => f.write_str(
                "The access machine is hacked open. Nobody knows where the garrison lets out.",
            ),
            Self::AccessHeld { security } => {
                write!(f, "The access machine holds. Security rises to {security}.")
            }
        }
    }
}

impl Display for Alert {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::RelayLost {
                hacking_points,
                security,
            } => {
                write!(
                    f,
                    "Hacking is now {} easier. Security rises to {security}.",
                    counted(*hacking_points, "point")
                )
            }
            Self::GeneratorLost { security } => {
                write!(
                    f,
                    "Every phase wall drops, and the scrambling ends. Security rises to {security}."
                )
            }
            Self::SecurityRose { security } => write!(f, "Alert: security rises to {security}."),
            Self::PursuitSent(species) => write!(
                f,
                "A {} squad has been sent after the party.",
                spoken(species)
            ),
            Self::CarrierSent => f.write_str("An assault carrier has been sent."),
        }
    }
}

impl Display for ClosedExit {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Entry => "The party came in by this access point, and cannot leave by it.",
            Self::Locks => "The exit locks. Try another.",
            Self::StillLocked => "This exit is still locked.",
        })
    }
}

impl Display for Travel {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::SetOut { place, party_level } => write!(f, "A party of level {party_level} sets out from {place}."),
            Self::Arrived(place) => write!(f, "The party comes to {place}."),
            Self::SquadsThinned => f.write_str("The garrison has drawn on the squads here, and they are smaller."),
            Self::SiteGuarded => f.write_str("Its guards have to fall first."),
            Self::Barred(barrier) => write!(f, "{barrier}."),
            Self::KnowledgeCheck { roll, needed, leads_to } => {
                write!(f, "Knowledge {roll} against {needed}: ")?;
                match leads_to {
                    Some(place) => write!(f, "this portal leads to {place}."),
                    None => f.write_str("nobody can say where this portal leads."),
                }
            }
            Self::UnknownPortal => f.write_str("This portal is unknown, and the way back may be hard to find. Enter it?"),
            Self::TowerHeld { level } => write!(f, "The tower is held by a force of level {level}. Enter it?"),
            Self::TowerCleared => {
                f.write_str("The tower is cleared, wherever it stands. For rubies it leads home, or to another world.")
            }
            Self::TowerRetaken => f.write_str("An incursion has retaken the tower."),
            Self::CameFrom(world) => write!(f, "The party steps out of the tower, come from the world of {world}."),
            Self::TowerJumped { price } => write!(f, "The party pays {}, and the tower jumps.", counted(*price, "ruby")),
        }
    }
}

impl Display for NamedPlace {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}, of level {}", self.name, self.level)
    }
}

impl Display for Barrier {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Locked { link, needs } => {
                write!(
                    f,
                    "the {} is locked, and needs the {}",
                    link.noun(),
                    needs.join(" and the ")
                )
            }
            Self::NotHacked => f.write_str("the access machine has to be hacked open"),
        }
    }
}

/// A saved game holds these sentences, so rewording one changes the digests of recordings.
impl Display for EndCause {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Killed(killer) => write!(f, "The party falls to {killer}."),
            Self::Tempted => f.write_str("The party gives in to the mist's temptation."),
            Self::ReachedExit => f.write_str("The party reaches the exit."),
            Self::LeftGarrison => f.write_str("The exit opens, and the party leaves the garrison."),
            Self::TookPortal(to) => write!(f, "The party steps through the portal to {to}."),
            Self::OutlastedHorde => f.write_str("The party has outlasted the horde."),
            Self::OutlastedWaves => f.write_str("The party has outlasted every wave."),
            Self::JourneyOver => f.write_str("The journey is over."),
            Self::FoundWayHome => f.write_str("The party finds its way home."),
            Self::JumpedHome => f.write_str("The tower takes the party home."),
        }
    }
}
