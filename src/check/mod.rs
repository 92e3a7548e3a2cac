//! The rules that prefabs, pools and whole projects must meet, as located problems.

mod analysis;
mod art;
mod asset;
mod bad_run;
mod cache;
mod coverage;
#[cfg(feature = "cli")]
mod missing_art;
mod picks;
mod pool;
mod prefab;
mod project;
mod quarter;
mod report;
mod rolls;
mod seams;
mod settings;
mod soft_locks;
#[cfg(test)]
mod tests;
mod triggers;
mod values;
mod variants;
mod ways;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use crate::content::{Exception, Id, Prefab, Waiver};
use crate::error::Error;
use crate::grid::Pos;
use crate::level::Level;

pub use analysis::PrefabAnalysis;
pub use bad_run::BadRun;
pub use cache::CheckCache;
#[cfg(feature = "cli")]
pub use missing_art::check_art_of;
#[cfg(test)]
pub use project::check;
pub use project::{CheckScope, check_again};
pub use report::Report;
pub use soft_locks::{soft_lock_of_map, unproved_places};

/// How much a problem matters. Errors sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// Which check a problem comes from. Its name in results is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Unreadable,
    UnknownName,
    SharedGlyph,
    InvertedRange,
    CannotGenerate,
    Unfinishable,
    Ignored,
    UnknownGlyph,
    UndefinedReference,
    MisplacedReference,
    MisplacedMachine,
    SealedPocket,
    DoorIntoRock,
    UnusedReference,
    NotSquare,
    WrongSide,
    OpenEdge,
    AccessPoint,
    AccessCutOff,
    HubNotJoined,
    BlindSeam,
    NarrowArm,
    NoRelay,
    UnguardedRelay,
    LeftOut,
    NoRooms,
    NoEntrance,
    NoStart,
    NoExit,
    ExitCutOff,
    ExitByChance,
    BehindExit,
    LethalWay,
    UnreachableTrigger,
    IdleTrigger,
    OtherDepth,
    Unproved,
    OneWayBeforeKey,
    BadImage,
    GridMisfit,
    NoSuchPicture,
    BadValue,
    UnsureLink,
    NoKey,
    SoftLock,
    BadVariation,
}

impl Rule {
    /// What marks a problem of this rule as deliberate, if anything can.
    pub fn waiver(self) -> Option<Waiver> {
        Some(match self {
            Self::SealedPocket | Self::UnreachableTrigger | Self::NoKey => Waiver::Vault,
            Self::SoftLock => Waiver::SoftLock,
            Self::UnsureLink => Waiver::UnsureLink,
            Self::BlindSeam => Waiver::BlindSeam,
            Self::DoorIntoRock => Waiver::DoorIntoRock,
            Self::NarrowArm => Waiver::NarrowArm,
            Self::NoRelay => Waiver::NoRelay,
            Self::UnguardedRelay => Waiver::UnguardedRelay,
            Self::UnusedReference => Waiver::UnusedReference,
            Self::NoExit | Self::ExitByChance => Waiver::NoExit,
            Self::BehindExit => Waiver::BehindExit,
            Self::LethalWay => Waiver::LethalWay,
            Self::IdleTrigger => Waiver::IdleTrigger,
            Self::OtherDepth => Waiver::OtherDepth,
            Self::Unproved => Waiver::Unproved,
            _ => return None,
        })
    }

    pub fn severity(self) -> Severity {
        match self {
            Self::LeftOut
            | Self::NoRooms
            | Self::Ignored
            | Self::OneWayBeforeKey
            | Self::GridMisfit => Severity::Warning,
            Self::SealedPocket
            | Self::UnreachableTrigger
            | Self::ExitByChance
            | Self::NoKey
            | Self::SoftLock
            | Self::UnsureLink => Severity::Error,
            _ if self.waiver().is_some() => Severity::Warning,
            _ => Severity::Error,
        }
    }
}

/// A roll of a prefab that has a fault which others do not.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub level: Arc<Level>,
    /// The seed that gives the prefab's own map this roll, if one was found.
    pub seed: Option<u64>,
}

/// A rule that is broken, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub rule: Rule,
    /// The cells at fault, the most telling first. None if it concerns the whole file.
    pub cells: Vec<Pos>,
    pub message: String,
    /// The name that was not found, so that its line can be looked up.
    pub wrong_name: Option<String>,
    pub example: Option<Example>,
    /// The run that shows a soft lock.
    pub run: Option<Arc<BadRun>>,
}

impl Fault {
    pub fn new(
        rule: Rule,
        cells: impl IntoIterator<Item = Pos>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            rule,
            cells: cells.into_iter().collect(),
            message: message.into(),
            wrong_name: None,
            example: None,
            run: None,
        }
    }

    /// A fault that an error gave rise to.
    pub fn of(rule: Rule, error: &Error, message: String) -> Self {
        Self {
            wrong_name: error.wrong_name().map(str::to_owned),
            ..Self::new(rule, [], message)
        }
    }

    pub fn at(&self) -> Option<Pos> {
        self.cells.first().copied()
    }

    /// Whether the prefab that has this fault says that it is deliberate.
    fn is_waived_by(&self, prefab: &Prefab) -> bool {
        let covers = |exception: &Exception| {
            Some(exception.rule) == self.rule.waiver()
                && exception.at.is_none_or(|at| self.cells.contains(&at))
        };
        prefab.allow.iter().any(covers)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.at() {
            Some(at) => write!(f, "cell {at}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// A fault, and the asset that has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// `None` for a file that could not be read.
    pub subject: Option<Id>,
    pub file: PathBuf,
    pub fault: Fault,
}

impl Problem {
    pub fn unreadable(error: &Error) -> Self {
        let file = error.file().map(Into::into).unwrap_or_default();
        Self {
            subject: None,
            file,
            fault: Fault::new(Rule::Unreadable, [], error.detail()),
        }
    }
}
