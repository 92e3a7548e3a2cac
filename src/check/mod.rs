//! The rules that prefabs, pools and whole projects must meet, as located problems.

mod plan;
mod pool;
mod prefab;
mod project;
mod quarter;

use std::fmt;

pub use plan::PrefabAnalysis;
pub use prefab::undefined_marks;
pub use project::{CheckScope, Report, check};
use serde::Serialize;

use crate::content::{Id, Waiver};
use crate::grid::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// Which check a problem comes from. Its name in results is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
}

impl Rule {
    /// What marks a problem of this rule as deliberate, if anything can.
    pub fn waiver(self) -> Option<Waiver> {
        Some(match self {
            Self::SealedPocket => Waiver::Vault,
            Self::BlindSeam => Waiver::BlindSeam,
            Self::DoorIntoRock => Waiver::DoorIntoRock,
            Self::NarrowArm => Waiver::NarrowArm,
            Self::NoRelay => Waiver::NoRelay,
            Self::UnguardedRelay => Waiver::UnguardedRelay,
            Self::UnusedReference => Waiver::UnusedReference,
            Self::NoExit => Waiver::NoExit,
            _ => return None,
        })
    }

    pub fn severity(self) -> Severity {
        match self.waiver() {
            _ if matches!(self, Self::LeftOut | Self::NoRooms | Self::Ignored) => Severity::Warning,
            None | Some(Waiver::Vault) => Severity::Error,
            Some(_) => Severity::Warning,
        }
    }
}

/// A rule that is broken, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub rule: Rule,
    /// The cells at fault, the most telling first. None if it concerns the whole file.
    pub cells: Vec<Pos>,
    pub message: String,
    /// The name that was not found, so that its line can be looked up.
    pub wrong_name: Option<String>,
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
        }
    }

    /// A fault that an error gave rise to.
    pub fn of(rule: Rule, error: &crate::Error, message: String) -> Self {
        Self {
            wrong_name: error.wrong_name().map(str::to_owned),
            ..Self::new(rule, [], message)
        }
    }

    pub fn at(&self) -> Option<Pos> {
        self.cells.first().copied()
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

/// A fault, and the thing that has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// `None` for a file that could not be read.
    pub subject: Option<Id>,
    pub file: std::path::PathBuf,
    pub fault: Fault,
}

impl Problem {
    pub fn unreadable(error: &crate::Error) -> Self {
        let file = error.file().map(Into::into).unwrap_or_default();
        Self {
            subject: None,
            file,
            fault: Fault::new(Rule::Unreadable, [], error.detail()),
        }
    }
}

#[cfg(test)]
mod tests;
