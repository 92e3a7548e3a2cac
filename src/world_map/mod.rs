//! A finished world: its places, their maps, and the links between them.

mod interior;
mod proof;
mod search;

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{Key, Layout, Passage, Preset, Time};
use crate::error::{Result, unknown};
use crate::grid::Pos;
use crate::level::Level;

#[cfg(feature = "authoring")]
pub use proof::Flaw;

/// The index of a place. Those that a world lists come first, in its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlaceId(pub usize);

impl PlaceId {
    pub const START: Self = Self(0);
}

/// The index of a link in its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LinkId(pub usize);

/// The names of some keys.
pub type Keys = BTreeSet<String>;

/// What sort of map a place has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlaceKind {
    Region,
    Garrison,
    Arena,
    Plane,
    Tower,
}

impl PlaceKind {
    pub fn of(preset: &Preset) -> Self {
        if preset.plane.is_some() {
            return Self::Plane;
        }
        match preset.map {
            Layout::Garrison(_) => Self::Garrison,
            Layout::Arena(_) => Self::Arena,
            _ => Self::Region,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Region => "region",
            Self::Garrison => "garrison",
            Self::Arena => "arena",
            Self::Plane => "plane",
            Self::Tower => "tower",
        }
    }
}

/// One map of a world, and what it is made from.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub name: String,
    pub kind: PlaceKind,
    pub level: i32,
    pub preset_name: String,
    /// As the project has it, but for its depth, which is the place's level.
    pub preset: Arc<Preset>,
    /// How far that depth is from the preset's own.
    pub shift: i32,
    pub keys: Vec<Key>,
    /// It has a shop and an inn.
    pub town: bool,
    pub time: Time,
}

/// What a link is, on the map where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LinkKind {
    Exit,
    Portal,
    Invasion,
    /// An access machine; or, leading back, the garrison's exits.
    Access,
    /// Something that the party carries, which has no cell.
    Item,
    Tower,
}

impl From<Passage> for LinkKind {
    fn from(passage: Passage) -> Self {
        match passage {
            Passage::Exit => Self::Exit,
            Passage::Portal => Self::Portal,
            Passage::Invasion => Self::Invasion,
            Passage::Access => Self::Access,
        }
    }
}

impl LinkKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Portal => "portal",
            Self::Invasion => "invasion portal",
            Self::Access => "garrison access",
            Self::Item => "item",
            Self::Tower => "tower door",
        }
    }

    pub fn is_portal(self) -> bool {
        matches!(self, Self::Portal | Self::Invasion)
    }
}

/// A way from one place, in one direction.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub from: PlaceId,
    /// With none, taking it wins the run.
    pub to: Option<PlaceId>,
    pub kind: LinkKind,
    /// The keys that open it. All are needed.
    pub needs: Vec<String>,
    /// It is the way back of another link.
    pub back: bool,
    /// The party needs no check to know where it leads.
    pub known: bool,
    /// How many portals it is.
    pub count: usize,
    /// Where it stands on the map, once that is made.
    pub cells: Vec<Pos>,
    /// The index of the world's own link that it comes from.
    pub listed: Option<usize>,
}

impl Link {
    pub fn new(from: PlaceId, to: Option<PlaceId>, by: LinkKind) -> Self {
        Self {
            from,
            to,
            kind: by,
            needs: Vec::new(),
            back: false,
            known: false,
            count: 1,
            cells: Vec::new(),
            listed: None,
        }
    }

    pub fn opens_to(&self, keys: &Keys) -> bool {
        self.needs.iter().all(|key| keys.contains(key))
    }
}

/// The places and links of a world. The links that win the run come last.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub places: Vec<Place>,
    pub links: Vec<Link>,
}

impl Graph {
    pub fn ids(&self) -> impl Iterator<Item = PlaceId> + use<> {
        (0..self.places.len()).map(PlaceId)
    }

    pub fn all_links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.links
            .iter()
            .enumerate()
            .map(|(index, link)| (LinkId(index), link))
    }

    pub fn links_from(&self, place: PlaceId) -> impl Iterator<Item = (LinkId, &Link)> {
        self.all_links().filter(move |(_, link)| link.from == place)
    }

    pub fn find(&self, name: &str) -> Result<PlaceId> {
        let names = || self.places.iter().map(|place| &place.name);
        names()
            .position(|other| other == name)
            .map(PlaceId)
            .ok_or_else(|| unknown("place", name, names()))
    }

    pub fn tower(&self) -> Option<PlaceId> {
        self.ids().find(|&id| self[id].kind == PlaceKind::Tower)
    }

    /// The cell that a party arrives on, unless that is the map's start: the place's own link to
    /// where it comes from. On a plane and in a garrison, the way back has to be found.
    pub fn landing_cell(&self, from: PlaceId, to: PlaceId) -> Option<Pos> {
        let hides_way_back = matches!(self[to].kind, PlaceKind::Plane | PlaceKind::Garrison);
        self.links_from(to)
            .find(|(_, link)| link.to == Some(from) && !(link.back && hides_way_back))
            .and_then(|(_, link)| link.cells.first().copied())
    }

    /// Whether a link from this place wins the run.
    #[cfg(feature = "authoring")]
    pub fn is_goal(&self, place: PlaceId) -> bool {
        self.links_from(place).any(|(_, link)| link.to.is_none())
    }

    /// A link in words, such as `the portal from "grove" to "plane-air"`.
    pub fn describe(&self, id: LinkId) -> String {
        let Link {
            from, to, kind: by, ..
        } = self[id];
        match to {
            Some(to) => format!(
                "the {} from \"{}\" to \"{}\"",
                by.noun(),
                self[from].name,
                self[to].name
            ),
            None => format!("the last way out of \"{}\"", self[from].name),
        }
    }
}

impl fmt::Display for Graph {
    /// Each place on a line, and its keys and ways below it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for id in self.ids() {
            let place = &self[id];
            let kind = place.kind.noun();
            writeln!(
                f,
                "{}. {}: {kind} of level {}",
                id.0, place.name, place.level
            )?;
            for key in &place.keys {
                writeln!(f, "   holds the {}", key.name)?;
            }
            for (_, link) in self.links_from(id) {
                if link.kind == LinkKind::Tower {
                    continue;
                }
                write!(f, "   {}", link.kind.noun())?;
                if link.count > 1 {
                    write!(f, " × {}", link.count)?;
                }
                let destination = link.to.map_or("the end", |to| &self[to].name);
                write!(f, " to {destination}")?;
                if !link.needs.is_empty() {
                    write!(f, ", locked by the {}", link.needs.join(" and the "))?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

impl Index<PlaceId> for Graph {
    type Output = Place;

    fn index(&self, id: PlaceId) -> &Place {
        &self.places[id.0]
    }
}

impl Index<LinkId> for Graph {
    type Output = Link;

    fn index(&self, id: LinkId) -> &Link {
        &self.links[id.0]
    }
}

/// A graph with a map for each of its places.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldMap {
    /// The name of the preset that made it.
    pub preset: String,
    pub seed: u64,
    pub graph: Graph,
    pub maps: Vec<Arc<Level>>,
}

impl WorldMap {
    /// A world of one exported map, which is won at any of its exits.
    pub fn of_level(level: Arc<Level>, preset: Arc<Preset>) -> Self {
        let place = Place {
            name: level.preset.clone(),
            kind: PlaceKind::of(&preset),
            level: level.depth,
            preset_name: level.preset.clone(),
            preset,
            shift: 0,
            keys: Vec::new(),
            town: false,
            time: Time::Runs,
        };
        let out = Link {
            cells: level.exits.clone(),
            known: true,
            ..Link::new(PlaceId::START, None, LinkKind::Exit)
        };
        let graph = Graph {
            places: vec![place],
            links: vec![out],
        };
        Self {
            preset: level.preset.clone(),
            seed: level.seed,
            graph,
            maps: vec![level],
        }
    }

    pub fn map(&self, place: PlaceId) -> &Arc<Level> {
        &self.maps[place.0]
    }
}
