//! What the player knows of a journey.

use super::landmarks::Ware;
use super::time::HOURS_A_DAY;
use super::{Journey, JourneyProgress};
use crate::content::Travel;
use crate::grid::Pos;
use crate::play::Action;
use crate::play::map::MapState;
use crate::world_map::{LinkId, LinkKind, Place, PlaceId, PlaceKind};

#[derive(Clone, Copy)]
pub struct JourneyView<'a> {
    pub(in crate::play) journey: &'a Journey,
    pub(in crate::play) map: &'a MapState,
    pub(in crate::play) reveals_all: bool,
    /// The exits that garrison rules have locked.
    pub(in crate::play) locked: &'a [Pos],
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
    pub at: Pos,
    pub by: LinkKind,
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

    pub fn rules(self) -> &'a Travel {
        self.journey.rules()
    }

    pub fn place(self) -> &'a Place {
        &self.journey.graph()[self.progress().here]
    }

    /// The world's day, from 1, and its hour.
    pub fn day_and_hour(self) -> (u32, u32) {
        let hours = self.progress().clock / self.rules().hour_turns as u32;
        (hours / HOURS_A_DAY + 1, hours % HOURS_A_DAY)
    }

    fn is_found(self, at: Pos) -> bool {
        let memory = &self.map.core.memory;
        self.reveals_all
            || if self.map.core.spots.contains_key(&at) {
                memory.seen.get(at)
            } else {
                memory.known.get(at)
            }
    }

    pub fn known_links(self) -> impl Iterator<Item = KnownLink> + 'a {
        let cells = self
            .journey
            .links_here()
            .flat_map(|(id, link)| link.cells.iter().map(move |&at| (id, at)));
        cells
            .filter(move |&(id, at)| self.is_found(at) && self.journey.link_at(at) == Some(id))
            .map(move |(id, at)| self.known_link(id, at))
    }

    fn known_link(self, id: LinkId, at: Pos) -> KnownLink {
        let (journey, graph) = (self.journey, self.journey.graph());
        let (link, lacks, shut) = (&graph[id], journey.lacks(id), journey.is_shut(id));
        let is_chancy = link.by == LinkKind::Access && link.back;
        let to = link
            .to
            .filter(|_| !is_chancy && (self.reveals_all || journey.is_named(id)));
        let mut text = match to {
            _ if is_chancy => "an exit, to nobody knows where".to_owned(),
            _ if link.to.is_none() => "the way home".to_owned(),
            Some(to) => format!(
                "{} to {}, level {}",
                link.by.noun(),
                graph[to].name,
                graph[to].level
            ),
            None => format!("an unknown {}", link.by.noun()),
        };
        text.extend(
            lacks
                .first()
                .map(|_| format!(", needs the {}", lacks.join(", "))),
        );
        text.extend(shut.then_some(", to be hacked"));
        let to = to.map(|id| Destination {
            id,
            kind: graph[id].kind,
            level: graph[id].level,
        });
        KnownLink {
            at,
            by: link.by,
            to,
            locked: self.locked.contains(&at),
            is_last: link.to.is_none(),
            lacks,
            shut,
            text,
        }
    }

    /// The level of the site on a cell that the party has seen.
    pub fn site_level(self, at: Pos) -> Option<i32> {
        self.map.landmark(at).filter(|_| self.is_found(at))?.level
    }

    /// What the shop underfoot sells.
    pub fn wares(self) -> Vec<Ware> {
        self.journey.wares(self.map)
    }

    pub fn access_chance(self) -> f64 {
        self.journey.access_chance(self.map).min(1.0)
    }

    /// Whether there is more to the run than one plane.
    pub fn is_world(self) -> bool {
        self.journey
            .journey_setup
            .blueprint
            .preset
            .world()
            .is_some()
    }

    pub fn has_tower(self) -> bool {
        self.journey.tower().is_some()
    }

    /// The jumps that the cleared tower offers a party inside it: the action, its name, and its price in rubies.
    pub fn jumps(self) -> Vec<(Action, String, i32)> {
        let (journey, graph) = (self.journey, self.journey.graph());
        let Some(tower) = journey
            .tower()
            .filter(|_| journey.is_in_tower() && self.progress().tower.cleared)
        else {
            return Vec::new();
        };
        let chosen = journey.destinations().map(|to| {
            (
                Action::Jump(to.0 as u16),
                format!("to {} ({})", graph[to].name, graph[to].level),
                tower.chosen_price,
            )
        });
        let others = [
            (Action::JumpHome, "home", tower.home_price),
            (Action::JumpAnywhere, "at random", tower.random_price),
        ];
        let jumps = others
            .into_iter()
            .map(|(action, name, each)| (action, name.to_owned(), each))
            .chain(chosen);
        jumps
            .map(|(action, name, each)| (action, name, each * journey.travellers(self.map)))
            .collect()
    }
}
