//! What the player knows of a journey.

use super::landmarks::landmark;
use super::state::{Journey, JourneyProgress};

use crate::content::Time;
use crate::grid::Pos;

use crate::play::event::Ware;
use crate::play::map::MapState;
use crate::world_map::{LinkId, LinkKind, PlaceId, PlaceKind};

#[derive(Clone, Copy)]
pub struct JourneyView<'a> {
    pub(in crate::play) journey: &'a Journey,
    pub(in crate::play) map: &'a MapState,
    pub(in crate::play) reveals_all: bool,
    /// The exits that garrison rules have locked.
    pub(in crate::play) locked: &'a [Pos],
}

/// What the party knows of the place that it is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KnownPlace<'a> {
    pub name: &'a str,
    pub kind: PlaceKind,
    pub level: i32,
    pub time: Time,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Destination {
    pub id: PlaceId,
    pub kind: PlaceKind,
    pub level: i32,
}

/// A way off the map that the party has seen.
#[derive(Clone, Debug, PartialEq)]
pub struct KnownLink {
    pub id: LinkId,
    pub at: Pos,
    pub kind: LinkKind,
    /// Where it leads, if the party knows that.
    pub to: Option<Destination>,
    /// It is a garrison's exit that has locked.
    pub locked: bool,
    /// Taking it wins the run.
    pub is_last: bool,
    /// The keys that it needs and the party has not got.
    pub lacks: Vec<String>,
    /// It is an access machine that has yet to be hacked.
    pub shut: bool,
    /// All this in words.
    pub text: String,
}

impl<'a> JourneyView<'a> {
    pub fn progress(self) -> &'a JourneyProgress {
        &self.journey.progress
    }

    pub fn place(self) -> KnownPlace<'a> {
        let place = &self.journey.graph()[self.progress().here];
        KnownPlace {
            name: &place.name,
            kind: place.kind,
            level: place.level,
            time: place.time,
        }
    }

    /// A landmark has to be seen. A plain exit is also found by a scan.
    fn is_found(self, at: Pos) -> bool {
        let saved = &self.map.saved;
        let found = if saved.features.contains_key(&at) {
            &saved.memory.seen
        } else {
            &saved.memory.known
        };
        (self.reveals_all || found.get(at)) && !self.map.awaits_spawn(at)
    }

    pub fn known_links(self) -> impl Iterator<Item = KnownLink> + 'a {
        self.journey
            .links_here()
            .flat_map(|(id, link)| link.cells.iter().map(move |&at| (id, at)))
            .filter(move |&(id, at)| self.is_found(at) && self.journey.link_at(at) == Some(id))
            .map(move |(id, at)| self.known_link(id, at))
    }

    fn known_link(self, id: LinkId, at: Pos) -> KnownLink {
        let graph = self.journey.graph();
        let link = &graph[id];
        let lacks = self.journey.missing_keys(id);
        let shut = self.journey.is_shut(id);
        let lets_out_at_random = link.kind == LinkKind::Access && link.back;
        let is_known = !lets_out_at_random && (self.reveals_all || self.journey.is_named(id));
        let to = if is_known { link.to } else { None };

        let mut text = if lets_out_at_random {
            "an exit, to nobody knows where".to_owned()
        } else if link.to.is_none() {
            "the way home".to_owned()
        } else if let Some(to) = to {
            format!(
                "{} to {}, level {}",
                link.kind.noun(),
                graph[to].name,
                graph[to].level
            )
        } else {
            format!("an unknown {}", link.kind.noun())
        };
        if !lacks.is_empty() {
            text += &format!(", needs the {}", lacks.join(", "));
        }
        if shut {
            text += ", to be hacked";
        }

        KnownLink {
            id,
            at,
            kind: link.kind,
            to: to.map(|id| Destination {
                id,
                kind: graph[id].kind,
                level: graph[id].level,
            }),
            locked: self.locked.contains(&at),
            is_last: link.to.is_none(),
            lacks,
            shut,
            text,
        }
    }

    /// Whether the run could no longer be won after a link. No player is told this, but a bot that
    /// is to test a world has to be.
    pub fn strands(self, link: LinkId) -> bool {
        let setup = &self.journey.setup;
        let changes = |place: PlaceId| {
            let parked = self
                .journey
                .parked
                .get(&place)
                .unwrap_or(&setup.fresh[place.0]);
            let saved = if place == self.progress().here {
                &self.map.saved
            } else {
                &parked.map
            };
            saved.changes(setup.world_map.map(place))
        };
        let party = setup
            .options
            .party
            .as_ref()
            .unwrap_or(&setup.blueprint.preset.party);
        !setup.world_map.can_finish_after(
            link,
            &self.progress().keys,
            changes,
            party,
            &setup.blueprint.library,
        )
    }

    /// The link that the party would take if it left by an item.
    pub fn way_by_item(self) -> Option<LinkId> {
        self.journey.way_by_item()
    }

    /// The level of the site on a cell that the party has seen.
    pub fn site_level(self, at: Pos) -> Option<i32> {
        if !self.is_found(at) {
            return None;
        }
        landmark(&self.map.setup.level, at)?.level
    }

    /// What the shop underfoot sells.
    pub fn wares(self) -> Vec<Ware> {
        self.journey.wares(self.map)
    }

    /// Whether there is more to the run than one plane.
    pub fn is_world(self) -> bool {
        self.journey.setup.blueprint.preset.world().is_some()
    }
}
