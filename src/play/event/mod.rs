//! What the party notices, as data: who did what, from where, to whom and by how much.
//!
//! No rule writes words. `sentences` makes the log's lines from these.

pub mod detail;

use serde::{Deserialize, Serialize};

use self::detail::Detail;
use super::actor::{Actor, ActorId};
use crate::content::{Affix, Formation, Heading, Response, WaveShape};
use crate::grid::Pos;
use crate::level::Gate;
use crate::world_map::LinkKind;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The party reached its goal.
    Won,
    /// The party died, or fell to a rule of the map.
    Lost,
}

/// Something that the party noticed. It displays as a line of the log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The cell where it takes effect.
    pub(crate) at: Pos,
    pub(crate) happening: Happening,
    /// Only a staged game reports what the party does not notice.
    pub(crate) is_noticed: bool,
}

/// The `kind` of an event in a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum EventKind {
    Hit,
    Hurt,
    Slain,
    Explosion,
    Destroyed,
    Noticed,
    Summoned,
    Trap,
    Found,
    Trade,
    Door,
    Sound,
    Trigger,
    Mist,
    Scouted,
    Battle,
    Wave,
    Hack,
    Alert,
    Exit,
    Travel,
    Level,
    Gimmick,
    Won,
    Lost,
    /// No trace has these.
    Detail,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    Damage(Box<Damage>),
    /// Members of a token died of a blow or a blast that came `from` a cell, and `left` live.
    Slain {
        victim: Creature,
        from: Pos,
        left: usize,
    },
    /// `from` is where it was thrown, or else its centre.
    Explosion {
        from: Pos,
        radius: i32,
        /// Those that no wall shelters.
        cells: Vec<Pos>,
    },
    Destroyed(MachineRef),
    Woke(Creature),
    PoweredUp(Creature),
    NoticedParty(Creature),
    Summoned {
        summoner: Creature,
        help: Creature,
    },
    Invaded(Creature),
    /// The party met a feature that has a message.
    Feature {
        name: String,
        message: String,
        is_trap: bool,
    },
    /// A trigger fired. It was set off `from` a cell.
    Trigger {
        from: Pos,
        effect: Response,
    },
    TriggerChainCut {
        links: i32,
    },
    /// The party met a feature that shows a text field.
    Read {
        name: String,
        text: String,
    },
    Unlocked {
        key: String,
        is_spent: bool,
    },
    PassedOneWay,
    PulledLever,
    /// A lever at `from` has made a gate so.
    GateMoved {
        from: Pos,
        gate: Gate,
    },
    CheckpointOpened,
    PhaseWallHeard {
        from: Pos,
        opened: bool,
    },
    MistCleared {
        clearer: String,
        range: i32,
    },
    LevelGained(i32),
    Found(Find),
    Trade(Trade),
    Scouted(Scouting),
    Battle(Battle),
    Wave(Wave),
    Hack(Hack),
    Alert(Alert),
    Exit(ClosedExit),
    Travel(Travel),
    Gimmick(GimmickNews),
    Ended(EndCause),
    Detail(Detail),
}

/// One blow, shot, blast or trap that lands on the event's cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    pub source: Participant,
    pub from: Pos,
    pub target: Participant,
    pub is_shot: bool,
    pub amount: i32,
    /// The part of the amount that the target had the health to lose.
    pub hp_lost: i32,
}

/// What deals damage or takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Participant {
    Party,
    Creature(Creature),
    Machine(MachineRef),
    Feature(String),
    Explosion,
}

/// An actor as it was at an event. It outlasts the actor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Creature {
    /// The same for as long as the actor is on its map.
    pub id: ActorId,
    pub at: Pos,
    /// Where it was placed.
    pub home: Pos,
    pub species: String,
    pub elite: Option<Affix>,
    pub template: Option<String>,
    pub count: usize,
    pub formation: Formation,
    pub is_hostile: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MachineRef {
    /// Its index among the level's objects.
    pub index: usize,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Find {
    Parts {
        robot: Creature,
        healed: i32,
    },
    /// A key of the world.
    Key(String),
    /// A key for the locks of this map.
    DoorKey(String),
    Site {
        name: String,
        gold: i32,
        rubies: i32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trade {
    VendorSteppedAside { vendor: Creature, cure_price: i32 },
    Cured { price: i32, healed: i32 },
    ShopOffer(Vec<Ware>),
    Bought(Ware),
    InnOffer,
    Slept { hours: i32, price: i32, healed: i32 },
}

/// Something that a shop sells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ware {
    /// The name of a feature, or of a key.
    pub name: String,
    pub price: i32,
    pub is_key: bool,
    pub coin: Coin,
}

/// What a ware is paid for in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coin {
    Gold,
    Essence,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GimmickNews {
    Blown(Heading),
    Carried(Heading),
    Dug { is_through: bool },
    Rose(Creature),
    LaidToRest,
    Blinked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scouting {
    Scanned {
        traps: usize,
    },
    /// A scan under rules that hide traps from it.
    Mapped,
    Searched {
        scout: String,
        revealed: usize,
    },
    Counted(Creature),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Battle {
    Began(Creature),
    Joined(Creature),
    BrokenOff,
    Over { seconds: i32 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wave {
    Arrived {
        number: i32,
        count: usize,
        healed: i32,
    },
    Shaped {
        number: i32,
        count: usize,
        shape: WaveShape,
    },
    Cleared {
        number: i32,
        essence: i32,
    },
    /// What would have won the map, were it not part of a journey.
    Outlasted(EndCause),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hack {
    Hacked(Creature),
    Rewired(Creature),
    Resisted(Creature),
    /// A programmer tried to turn an ally.
    Attacked {
        ally: Creature,
        by: Creature,
        is_turned: bool,
    },
    AccessOpened,
    AccessHeld {
        security: i32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Alert {
    RelayLost {
        hacking_points: i32,
        security: i32,
    },
    GeneratorLost {
        security: i32,
    },
    SecurityRose {
        security: i32,
    },
    /// The party is told that one comes, but not where from.
    CarrierSent,
    /// A squad of this species is on its way.
    PursuitSent(String),
}

/// Why a garrison's access point did not let the party out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClosedExit {
    Entry,
    Locks,
    StillLocked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Travel {
    SetOut {
        place: String,
        party_level: i32,
    },
    Arrived(NamedPlace),
    SquadsThinned,
    SiteGuarded,
    Barred(Barrier),
    /// A try at naming a portal, and where it leads if that worked.
    KnowledgeCheck {
        roll: i32,
        needed: i32,
        leads_to: Option<NamedPlace>,
    },
    UnknownPortal,
    TowerHeld {
        level: i32,
    },
    TowerCleared,
    TowerRetaken,
    /// The party came from the tower of another world.
    #[cfg_attr(not(feature = "authoring"), expect(dead_code))]
    CameFrom(String),
    TowerJumped {
        price: i32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedPlace {
    pub name: String,
    pub level: i32,
}

/// What keeps the party from taking a link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Barrier {
    Locked { link: LinkKind, needs: Vec<String> },
    NotHacked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EndCause {
    Killed(Participant),
    Tempted,
    ReachedExit,
    LeftGarrison,
    TookPortal(String),
    OutlastedHorde,
    OutlastedWaves,
    JourneyOver,
    FoundWayHome,
    JumpedHome,
}

/// Health that the party lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg(feature = "authoring")]
pub struct Harm {
    pub hp: i32,
    /// Where the attacker was placed, or where the trap or the blast caught the party.
    pub source: Pos,
}

impl From<&Actor> for Creature {
    fn from(actor: &Actor) -> Self {
        Self {
            id: actor.id,
            at: actor.at(),
            home: actor.home,
            species: actor.species.clone(),
            elite: actor.elite,
            template: actor.template.as_ref().map(ToString::to_string),
            count: actor.members.len(),
            formation: actor.formation,
            is_hostile: actor.is_hostile(),
        }
    }
}

impl EndCause {
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Killed(_) | Self::Tempted => Outcome::Lost,
            Self::ReachedExit
            | Self::LeftGarrison
            | Self::TookPortal(_)
            | Self::OutlastedHorde
            | Self::OutlastedWaves
            | Self::JourneyOver
            | Self::FoundWayHome
            | Self::JumpedHome => Outcome::Won,
        }
    }
}

impl Event {
    pub(crate) fn kind(&self) -> EventKind {
        match &self.happening {
            Happening::Damage(damage) if damage.target == Participant::Party => EventKind::Hurt,
            Happening::Damage(_) => EventKind::Hit,
            Happening::Slain { .. } => EventKind::Slain,
            Happening::Explosion { .. } => EventKind::Explosion,
            Happening::Destroyed(_) => EventKind::Destroyed,
            Happening::Woke(_) | Happening::PoweredUp(_) | Happening::NoticedParty(_) => {
                EventKind::Noticed
            }
            Happening::Summoned { .. } | Happening::Invaded(_) => EventKind::Summoned,
            Happening::Feature { is_trap: true, .. } => EventKind::Trap,
            Happening::Feature { is_trap: false, .. } | Happening::Found(_) => EventKind::Found,
            Happening::Trigger { .. } | Happening::TriggerChainCut { .. } => EventKind::Trigger,
            Happening::Read { .. } => EventKind::Found,
            Happening::PulledLever | Happening::GateMoved { .. } => EventKind::Trigger,
            Happening::CheckpointOpened | Happening::Unlocked { .. } | Happening::PassedOneWay => {
                EventKind::Door
            }
            Happening::PhaseWallHeard { .. } => EventKind::Sound,
            Happening::MistCleared { .. } => EventKind::Mist,
            Happening::LevelGained(_) => EventKind::Level,
            Happening::Trade(_) => EventKind::Trade,
            Happening::Scouted(_) => EventKind::Scouted,
            Happening::Battle(_) => EventKind::Battle,
            Happening::Wave(_) => EventKind::Wave,
            Happening::Hack(_) => EventKind::Hack,
            Happening::Alert(_) => EventKind::Alert,
            Happening::Exit(_) => EventKind::Exit,
            Happening::Travel(_) => EventKind::Travel,
            Happening::Gimmick(_) => EventKind::Gimmick,
            Happening::Detail(_) => EventKind::Detail,
            Happening::Ended(cause) => match cause.outcome() {
                Outcome::Won => EventKind::Won,
                Outcome::Lost => EventKind::Lost,
            },
        }
    }

    /// Whether a game that is not staged would have reported it too.
    #[cfg(feature = "authoring")]
    pub(crate) fn is_told(&self) -> bool {
        self.is_noticed && self.kind() != EventKind::Detail
    }

    /// What it cost the party, if it hurt them.
    #[cfg(feature = "authoring")]
    pub(crate) fn harm(&self) -> Option<Harm> {
        let Happening::Damage(damage) = &self.happening else {
            return None;
        };
        let source = match &damage.source {
            Participant::Creature(attacker) => attacker.home,
            _ => self.at,
        };
        (damage.target == Participant::Party).then_some(Harm {
            hp: damage.hp_lost,
            source,
        })
    }
}
