//! What stands or lies on a map, and the triggers between its parts.

use serde::{Deserialize, Serialize};

use crate::content::{Affix, Cue, FeatureRole, Formation, Id, Kind, Response, Stance};
use crate::grid::Pos;

/// What sort of thing an [`Object`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ObjectKind {
    /// A creature, or a squad of them.
    Creature,
    /// A solid piece that may cover several cells.
    Machine,
    /// A hidden hazard.
    Trap,
    /// Something that happens when the party steps on it.
    Event,
    /// A hidden reward.
    Treasure,
    /// A place to recover.
    Rest,
    /// Supplies in plain sight.
    Cache,
    /// Scenery that can be walked over.
    Debris,
    /// A way to the preset that the object names.
    Portal,
}

impl ObjectKind {
    /// Whether scouting tells the party anything about it.
    pub(crate) fn is_worth_scouting(self) -> bool {
        matches!(self, Self::Trap | Self::Event | Self::Treasure)
    }
}

impl From<FeatureRole> for ObjectKind {
    fn from(role: FeatureRole) -> Self {
        match role {
            FeatureRole::Trap => Self::Trap,
            FeatureRole::Event(_) => Self::Event,
            FeatureRole::Treasure => Self::Treasure,
            FeatureRole::Rest => Self::Rest,
            FeatureRole::Cache => Self::Cache,
            FeatureRole::Debris => Self::Debris,
        }
    }
}

/// A creature, machine or feature on a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub(crate) kind: ObjectKind,
    pub(crate) name: String,
    /// Never empty.
    pub(crate) cells: Vec<Pos>,
    /// Set for creatures alone.
    pub(crate) squad: Option<Squad>,
    /// It is not there until a trigger spawns it.
    pub(crate) held: bool,
}

impl Object {
    pub(crate) fn new(kind: ObjectKind, name: &str, cells: Vec<Pos>) -> Self {
        Self { kind, name: name.to_owned(), cells, squad: None, held: false }
    }

    pub(crate) fn creature(species: &str, at: Pos, squad: Squad) -> Self {
        Self { squad: Some(squad), ..Self::new(ObjectKind::Creature, species, vec![at]) }
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> ObjectKind {
        self.kind
    }

    /// The name of its species, machine or feature.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cells that it covers: at least one.
    pub fn cells(&self) -> &[Pos] {
        &self.cells
    }

    /// Whether it bars the way until it is destroyed. Creatures move, so they do not.
    pub fn blocks(&self) -> bool {
        self.kind == ObjectKind::Machine
    }

    pub(crate) fn at(&self) -> Pos {
        self.cells[0]
    }

    /// The thing in the project that defines it.
    pub(crate) fn id(&self) -> Id {
        let kind = match self.kind {
            ObjectKind::Creature => Kind::Species,
            ObjectKind::Machine => Kind::Machine,
            ObjectKind::Portal => Kind::Preset,
            _ => Kind::Feature,
        };
        Id::new(kind, &self.name)
    }
}

/// How a creature token was placed.
#[derive(Clone, Debug, PartialEq)]
pub struct Squad {
    pub count: i32,
    pub stance: Stance,
    pub formation: Formation,
    pub elite: Option<Affix>,
    /// The cells that a patrol visits.
    pub route: Vec<Pos>,
}

impl Squad {
    pub fn lone(stance: Stance) -> Self {
        Self { count: 1, stance, formation: Formation::Line, elite: None, route: Vec::new() }
    }
}

/// A script trigger, with its characters turned into cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wire {
    pub on: Cue,
    pub cells: Vec<Pos>,
    pub effect: Response,
    pub targets: Vec<Pos>,
}
