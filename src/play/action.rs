//! What a player can ask for, and its text form, such as `walk:ne` or `throw:12:7`.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, fail, unknown};
use crate::grid::{Direction, Pos};

/// Something that the party can try to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Steps to the next cell, or attacks, trades with or changes places with what is there.
    Walk(Direction),
    /// Under the crawl, steps without ending the turn.
    Run(Direction),
    /// Under the crawl, clears the mist nearby.
    Clear,
    /// Under the crawl, reveals what the cells nearby hold.
    Scout,
    /// Lets a turn pass. Under the crawl it eases exhaustion.
    Rest,
    /// Strikes a hostile beside the party.
    Fight,
    /// Shoots at a cell, or at the nearest hostile.
    Fire(Option<Pos>),
    /// Throws an explosive at a cell.
    Throw(Pos),
    /// Maps the terrain and traps nearby, through walls.
    Scan,
    /// Hacks the robot or garrison access machine on a cell, or the nearest one.
    Hack(Option<Pos>),
    /// In a garrison, strips an unpowered robot beside the party for parts.
    Strip,
    /// On a journey, takes the exit, portal or gate that the party stands on.
    Enter,
    /// On a journey, leaves a plane by the item that does so.
    Leave,
    /// At a shop, buys the ware with this number, counted from 1.
    Buy(u16),
    /// In the cleared tower, jumps to where the journey began.
    JumpHome,
    /// In the cleared tower, jumps to a random place.
    JumpAnywhere,
    /// In the cleared tower, jumps to the place with this index in the world's list.
    Jump(u16),
}

const VERBS: [&str; 15] = [
    "walk", "run", "clear", "scout", "rest", "fight", "fire", "throw", "scan", "hack", "strip",
    "enter", "leave", "buy", "jump",
];

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Walk(direction) => write!(f, "walk:{}", direction.short_name()),
            Self::Run(direction) => write!(f, "run:{}", direction.short_name()),
            Self::Clear => f.write_str("clear"),
            Self::Scout => f.write_str("scout"),
            Self::Rest => f.write_str("rest"),
            Self::Fight => f.write_str("fight"),
            Self::Fire(None) => f.write_str("fire"),
            Self::Fire(Some(at)) => write!(f, "fire:{}:{}", at.x, at.y),
            Self::Throw(at) => write!(f, "throw:{}:{}", at.x, at.y),
            Self::Scan => f.write_str("scan"),
            Self::Hack(None) => f.write_str("hack"),
            Self::Hack(Some(at)) => write!(f, "hack:{}:{}", at.x, at.y),
            Self::Strip => f.write_str("strip"),
            Self::Enter => f.write_str("enter"),
            Self::Leave => f.write_str("leave"),
            Self::Buy(number) => write!(f, "buy:{number}"),
            Self::JumpHome => f.write_str("jump:home"),
            Self::JumpAnywhere => f.write_str("jump:random"),
            Self::Jump(place) => write!(f, "jump:{place}"),
        }
    }
}

impl FromStr for Action {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.to_lowercase();
        let parts: Vec<&str> = text.split(':').map(str::trim).collect();
        let direction = |name: &str| {
            let known = Direction::ALL
                .into_iter()
                .find(|direction| direction.short_name() == name);
            known.ok_or_else(|| {
                Error::new(format!(
                    "no direction named \"{name}\"; they are n, ne, e, se, s, sw, w and nw"
                ))
            })
        };
        let cell = |x: &str, y: &str| match (x.parse::<u16>(), y.parse::<u16>()) {
            (Ok(x @ ..8192), Ok(y @ ..8192)) => Ok(Pos::new(x.into(), y.into())),
            _ => Err(Error::new(format!(
                "\"{x}:{y}\" is not a cell of any map; write one as 12:7"
            ))),
        };
        Ok(match parts[..] {
            ["walk", name] => Self::Walk(direction(name)?),
            ["run", name] => Self::Run(direction(name)?),
            ["clear"] => Self::Clear,
            ["scout"] => Self::Scout,
            ["rest" | "wait"] => Self::Rest,
            ["fight"] => Self::Fight,
            ["fire"] => Self::Fire(None),
            ["fire", x, y] => Self::Fire(Some(cell(x, y)?)),
            ["throw", x, y] => Self::Throw(cell(x, y)?),
            ["scan"] => Self::Scan,
            ["hack"] => Self::Hack(None),
            ["hack", x, y] => Self::Hack(Some(cell(x, y)?)),
            ["strip"] => Self::Strip,
            ["enter"] => Self::Enter,
            ["leave"] => Self::Leave,
            ["buy", number] if let Ok(number) = number.parse() => Self::Buy(number),
            ["buy", ..] => fail!("buy takes the number of a ware, as in buy:1"),
            ["jump", "home"] => Self::JumpHome,
            ["jump", "random"] => Self::JumpAnywhere,
            ["jump", place] if let Ok(place) = place.parse() => Self::Jump(place),
            ["jump", ..] => {
                fail!("jump takes home, random or the index of a place, as in jump:home")
            }
            [verb @ ("walk" | "run"), ..] => fail!("{verb} takes a direction, as in {verb}:ne"),
            [verb @ ("fire" | "throw" | "hack"), ..] => {
                fail!("{verb} takes a cell, as in {verb}:12:7")
            }
            [verb, ..] if VERBS.contains(&verb) => fail!("{verb} takes nothing after it"),
            _ => return Err(unknown("action", parts[0], VERBS)),
        })
    }
}

/// Why an action was not done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(String);

impl Refusal {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}
