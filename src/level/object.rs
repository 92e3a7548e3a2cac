//! What stands or lies on a map, and the triggers between its parts.

use serde::{Deserialize, Serialize};

use super::fields::{FieldValue, Fields};
use crate::content::{
    Affix, Cue, CustomField, DoorLock, Feature, FeatureRole, Formation, Heading, Id, Kind, Library,
    Machine, Ref, Response, Rules, Species, Stance, Stats, Template, Tile,
};
use crate::grid::{Direction, Pos};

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
    /// Sells every feature that has a price.
    Shop,
    /// Rests the party.
    Inn,
    /// A hoard that pays once its guards are gone.
    Trove,
    /// A champion's seat, which pays when the champion falls.
    Guardian,
    /// A chest in plain sight that holds a key.
    Chest,
    /// A way on foot to the place that the object names.
    Gate,
    /// A machine that opens a garrison when it is hacked.
    Access,
    /// The door of the interplanar tower.
    Tower,
    /// A thing of the designer's own game.
    Prop,
    /// A key, for the locks on this map that have its name.
    Key,
    /// A lock, named after its key.
    Lock,
    /// A cell that is passed in one direction only.
    #[serde(rename = "one-way")]
    OneWay,
    /// A lever. What it does is among the map's triggers.
    Lever,
    /// A cell of terrain that has values of its own, or that a link leads to. It has its tile's name.
    Tile,
}

impl ObjectKind {
    /// What exports call it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Creature => "creature",
            Self::Machine => "machine",
            Self::Trap => "trap",
            Self::Event => "event",
            Self::Treasure => "treasure",
            Self::Rest => "rest",
            Self::Cache => "cache",
            Self::Debris => "debris",
            Self::Portal => "portal",
            Self::Shop => "shop",
            Self::Inn => "inn",
            Self::Trove => "trove",
            Self::Guardian => "guardian",
            Self::Chest => "chest",
            Self::Gate => "gate",
            Self::Access => "access",
            Self::Tower => "tower",
            Self::Prop => "prop",
            Self::Key => "key",
            Self::Lock => "lock",
            Self::OneWay => "one-way",
            Self::Lever => "lever",
            Self::Tile => "tile",
        }
    }

    /// Whether it leads to another map.
    pub(crate) fn is_way(self) -> bool {
        matches!(self, Self::Portal | Self::Gate | Self::Access | Self::Tower)
    }

    /// Whether it pays once its guards are gone.
    pub(crate) fn is_site(self) -> bool {
        matches!(self, Self::Trove | Self::Guardian)
    }

    /// Whether a world or a plane sets it down, with no file of the project to define it.
    pub(crate) fn is_landmark(self) -> bool {
        self.is_way() || self.is_site() || matches!(self, Self::Shop | Self::Inn | Self::Chest)
    }

    /// Whether it says something of its cell's terrain, and is nothing that lies there.
    pub(crate) fn is_terrain(self) -> bool {
        matches!(self, Self::Lock | Self::OneWay | Self::Tile)
    }

    /// Whether a feature's file defines it.
    pub(crate) fn is_feature(self) -> bool {
        matches!(
            self,
            Self::Trap
                | Self::Event
                | Self::Treasure
                | Self::Rest
                | Self::Cache
                | Self::Debris
                | Self::Prop
        )
    }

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
            FeatureRole::Prop => Self::Prop,
        }
    }
}

/// A creature, machine, feature, key or lock on a map.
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
    /// The level of a site, or of each creature of an encounter. Those do not grow with the map's depth.
    pub(crate) level: Option<i32>,
    /// The keys that it holds.
    pub(crate) keys: Vec<String>,
    /// Set for one-way doors alone.
    pub(crate) heading: Option<Heading>,
    /// It is a lock that spends its key.
    pub(crate) uses_up: bool,
    pub(crate) fields: Fields,
}

impl Object {
    pub(crate) fn new(kind: ObjectKind, name: &str, cells: Vec<Pos>) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            cells,
            squad: None,
            held: false,
            level: None,
            keys: Vec::new(),
            heading: None,
            uses_up: false,
            fields: Fields::default(),
        }
    }

    pub(crate) fn creature(species: &str, at: Pos, squad: Squad) -> Self {
        Self {
            squad: Some(squad),
            ..Self::new(ObjectKind::Creature, species, vec![at])
        }
    }

    pub(crate) fn lock(lock: &DoorLock, at: Pos) -> Self {
        Self {
            uses_up: lock.uses_up,
            ..Self::new(ObjectKind::Lock, &lock.key, vec![at])
        }
    }

    pub(crate) fn one_way(heading: Heading, at: Pos) -> Self {
        let kind = ObjectKind::OneWay;
        Self {
            heading: Some(heading),
            ..Self::new(kind, kind.name(), vec![at])
        }
    }

    pub(crate) fn as_lock(&self) -> Option<DoorLock> {
        (self.kind == ObjectKind::Lock).then(|| DoorLock {
            key: self.name.clone(),
            uses_up: self.uses_up,
        })
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> ObjectKind {
        self.kind
    }

    /// The name of its species, machine, feature or key.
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

    /// The value of one of its fields.
    pub fn field(&self, name: &str) -> Option<&FieldValue> {
        self.fields.get(name)
    }

    /// The name and the value of each of its fields, with defaults filled in.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &FieldValue)> {
        self.fields.iter()
    }

    /// Whether it is a lock that spends its key.
    pub fn uses_up(&self) -> bool {
        self.uses_up
    }

    /// The direction that it is passed in, if it is a one-way door.
    pub fn direction(&self) -> Option<Direction> {
        self.heading.map(Heading::direction)
    }

    pub(crate) fn declared_fields<'a>(&self, library: &'a Library) -> &'a [CustomField] {
        let name = &self.name;
        let declared = match self.kind {
            ObjectKind::Creature => library.find::<Species>(name).map(|species| &species.fields),
            ObjectKind::Machine => library.find::<Machine>(name).map(|machine| &machine.fields),
            ObjectKind::Tile => library.find::<Tile>(name).map(|tile| &tile.fields),
            kind if kind.is_feature() => {
                library.find::<Feature>(name).map(|feature| &feature.fields)
            }
            _ => None,
        };
        declared.map_or(&[], Vec::as_slice)
    }

    pub(crate) fn at(&self) -> Pos {
        self.cells[0]
    }

    /// The assets that define it.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = Id> {
        let own = match self.kind {
            ObjectKind::Creature => Some(Id::new(Kind::Species, &self.name)),
            ObjectKind::Machine => Some(Id::new(Kind::Machine, &self.name)),
            kind => kind
                .is_feature()
                .then(|| Id::new(Kind::Feature, &self.name)),
        };
        let template = self
            .squad
            .as_ref()
            .and_then(|squad| squad.template.as_ref());
        [own, template.map(Ref::id)].into_iter().flatten()
    }

    /// The depth that a creature has grown to, on a map of this depth.
    #[cfg(feature = "authoring")]
    pub(crate) fn depth_on(&self, map_depth: i32) -> i32 {
        if self.level.is_some() {
            Squad::UNGROWN
        } else {
            map_depth
        }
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
    pub template: Option<Ref<Template>>,
}

impl Squad {
    /// A depth at which every species is as its file describes it.
    pub const UNGROWN: i32 = 0;

    /// The stats of each of its creatures.
    pub fn stats(&self, species: &Species, depth: i32, rules: &Rules, library: &Library) -> Stats {
        let stats = rules.stats(species, depth, self.elite);
        match self.template.as_ref().map(|template| library.get(template)) {
            Some(Ok(template)) => template.changed(stats),
            Some(Err(_)) | None => stats,
        }
    }

    pub fn lone(stance: Stance) -> Self {
        Self {
            count: 1,
            stance,
            formation: Formation::Line,
            elite: None,
            route: Vec::new(),
            template: None,
        }
    }
}

/// A script trigger, with its characters turned into cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedTrigger {
    pub on: Cue,
    pub cells: Vec<Pos>,
    pub effect: Response,
    pub targets: Vec<Pos>,
}
