//! What a bot wants, in what order, and which cells offer it.

use super::{BotStyle, Decision};
use crate::content::Omen;
use crate::grid::Pos;
use crate::level::ObjectKind;
use crate::play::{KnownLink, Mark};
use crate::world_map::{LinkKind, PlaceKind};

/// The turns before a cell that gave nothing is worth another visit.
const REVISIT_TURNS: u32 = 150;
/// The gold that makes a shop worth the walk.
const SHOPPING_GOLD: i32 = 120;

/// A reason to walk somewhere.
#[derive(Clone, Copy, PartialEq)]
pub enum Objective {
    Rest,
    /// A rest tile close by, while it is tired.
    NearbyRest,
    /// A key for a lock on this map.
    DoorKey,
    NearbyLoot,
    Loot,
    Shopping,
    /// A site no higher than the party's level.
    EasySite,
    /// Anything that may hold a key, while a lock is known.
    Key,
    Site,
    /// The exit or link that wins.
    Win,
    /// A link to a new place that is no higher than the party's level.
    EasyLink,
    NewLink,
    /// Ground from which it may see something new.
    Frontier,
    /// A garrison or an arena that it has not been to.
    SideTrip,
    /// The link to the place that it has not seen for longest.
    OldLink,
    /// Cells by a wall that it has not stood on, where a hidden door may open.
    HiddenDoors,
}

impl Objective {
    pub fn is_last_resort(self) -> bool {
        matches!(self, Self::OldLink | Self::HiddenDoors)
    }
}

impl BotStyle {
    /// Its objectives, the most wanted first.
    pub(super) fn objectives(self) -> &'static [Objective] {
        use Objective::*;
        match self {
            Self::Rusher => &[
                Win,
                NearbyRest,
                DoorKey,
                NewLink,
                Key,
                Frontier,
                Site,
                SideTrip,
                OldLink,
                HiddenDoors,
            ],
            Self::Explorer => &[
                Rest,
                NearbyRest,
                DoorKey,
                Loot,
                Shopping,
                Site,
                Frontier,
                Key,
                Win,
                SideTrip,
                NewLink,
                OldLink,
                HiddenDoors,
            ],
            Self::Careful => &[
                Rest,
                Win,
                NearbyRest,
                DoorKey,
                NearbyLoot,
                Shopping,
                EasySite,
                EasyLink,
                Frontier,
                Key,
                Site,
                NewLink,
                SideTrip,
                OldLink,
                HiddenDoors,
            ],
        }
    }
}

impl Decision<'_> {
    /// The known cells that offer an objective.
    pub(super) fn cells_for(
        &self,
        objective: Objective,
        marks: &[(Pos, Mark)],
        links: &[KnownLink],
    ) -> Vec<Pos> {
        match objective {
            Objective::Rest => self.rest_cells(marks),
            Objective::NearbyRest => self.untried_cells(marks, |_, mark| {
                self.is_tired() && matches!(mark, Mark::Plain(ObjectKind::Rest, _))
            }),
            Objective::DoorKey => cells_where(marks, |_, mark| {
                matches!(mark, Mark::Plain(ObjectKind::Key, _))
            }),
            Objective::NearbyLoot => self.untried_cells(marks, |_, mark| is_sure_loot(mark)),
            Objective::Loot => self.untried_cells(marks, |_, mark| {
                is_sure_loot(mark) || matches!(mark, Mark::Event(_))
            }),
            Objective::Shopping => self.shop_cells(marks),
            Objective::EasySite => self.easy_site_cells(marks),
            Objective::Site => self.site_cells(marks),
            Objective::Key => self.key_cells(marks, links),
            Objective::Win => self.winning_cells(marks, links),
            Objective::EasyLink => {
                let level = self.party_level();
                self.link_cells(links, |link| {
                    self.leads_onward(link) && link.to.is_some_and(|to| to.level <= level)
                })
            }
            Objective::NewLink => self.link_cells(links, |link| self.leads_onward(link)),
            Objective::SideTrip => self.link_cells(links, |link| self.leads_somewhere_new(link)),
            Objective::OldLink => self.oldest_link_cells(links),
            // These are found by searching outwards from the party.
            Objective::Frontier | Objective::HiddenDoors => Vec::new(),
        }
    }

    fn rest_cells(&self, marks: &[(Pos, Mark)]) -> Vec<Pos> {
        if !self.needs_rest() {
            return Vec::new();
        }
        cells_where(marks, |at, mark| match mark {
            Mark::Plain(ObjectKind::Inn, _) => true,
            Mark::Plain(ObjectKind::Rest, _) => self.is_untried(at),
            _ => false,
        })
    }

    fn shop_cells(&self, marks: &[(Pos, Mark)]) -> Vec<Pos> {
        if self.view.party().gold < self.notes.key_price.unwrap_or(SHOPPING_GOLD) {
            return Vec::new();
        }
        self.untried_cells(marks, |_, mark| {
            matches!(mark, Mark::Plain(ObjectKind::Shop, _))
        })
    }

    fn easy_site_cells(&self, marks: &[(Pos, Mark)]) -> Vec<Pos> {
        // A plane that is played alone is left as soon as may be: there is nothing to grow strong for.
        if !self.is_in_world() {
            return Vec::new();
        }
        let level = self.party_level();
        self.untried_cells(marks, |at, _| {
            self.site_level(at).is_some_and(|site| site <= level)
        })
    }

    /// The careful bot takes the lowest sites first.
    fn site_cells(&self, marks: &[(Pos, Mark)]) -> Vec<Pos> {
        let mut sites = self.untried_cells(
            marks,
            |_, mark| matches!(mark, Mark::Plain(kind, _) if kind.is_site()),
        );
        if self.style == BotStyle::Careful {
            let lowest = sites.iter().map(|&at| self.site_level(at)).min().flatten();
            sites.retain(|&at| self.site_level(at) == lowest);
        }
        sites
    }

    fn key_cells(&self, marks: &[(Pos, Mark)], links: &[KnownLink]) -> Vec<Pos> {
        let knows_a_lock = links.iter().any(|link| !link.lacks.is_empty());
        if !knows_a_lock && !self.is_in_world() {
            return Vec::new();
        }
        let can_go_on = links
            .iter()
            .any(|link| link.lacks.is_empty() && link.kind != LinkKind::Tower);
        self.untried_cells(marks, |at, mark| match mark {
            Mark::Plain(ObjectKind::Chest, _) | Mark::Event(None | Some(Omen::Good)) => true,
            Mark::Plain(ObjectKind::Shop, _) => !self.notes.stood.get(at) || !can_go_on,
            _ => false,
        })
    }

    fn winning_cells(&self, marks: &[(Pos, Mark)], links: &[KnownLink]) -> Vec<Pos> {
        if self.view.journey().is_some() {
            return self.link_cells(links, |link| link.is_last);
        }
        cells_where(marks, |_, mark| {
            matches!(
                mark,
                Mark::Exit { locked: false } | Mark::Plain(ObjectKind::Portal, _)
            )
        })
    }

    fn oldest_link_cells(&self, links: &[KnownLink]) -> Vec<Pos> {
        let longest_ago = links
            .iter()
            .filter(|link| self.may_take(link))
            .filter_map(|link| self.last_visit(link))
            .min();
        self.link_cells(links, |link| self.last_visit(link) == longest_ago)
    }

    /// The cells of the wanted marks, but for those that it has tried lately.
    fn untried_cells(
        &self,
        marks: &[(Pos, Mark)],
        is_wanted: impl Fn(Pos, &Mark) -> bool,
    ) -> Vec<Pos> {
        cells_where(marks, |at, mark| is_wanted(at, mark) && self.is_untried(at))
    }

    /// The cells of the wanted links that it can take now.
    fn link_cells(&self, links: &[KnownLink], is_wanted: impl Fn(&KnownLink) -> bool) -> Vec<Pos> {
        links
            .iter()
            .filter(|link| self.may_take(link) && !link.locked && is_wanted(link))
            .map(|link| link.at)
            .collect()
    }

    /// Whether it has never gone to a cell on purpose, or not for a long time.
    fn is_untried(&self, at: Pos) -> bool {
        self.notes
            .tried
            .get(&at)
            .is_none_or(|turn| self.view.turn() >= turn + REVISIT_TURNS)
    }

    /// Whether it has the keys to a link, and does not fear it. It takes a tower's link only to leave the tower.
    pub(super) fn may_take(&self, link: &KnownLink) -> bool {
        link.lacks.is_empty()
            && (link.kind != LinkKind::Tower || self.is_in_tower())
            && !self.fears(link.id)
    }

    /// The turn at which it last came to the place that a link leads to.
    fn last_visit(&self, link: &KnownLink) -> Option<u32> {
        let notes = self.other_notes.get(&link.to?.id)?;
        Some(notes.arrived)
    }

    fn leads_somewhere_new(&self, link: &KnownLink) -> bool {
        !link.is_last && self.last_visit(link).is_none()
    }

    /// Whether a link leads to a new place that is no side trip.
    fn leads_onward(&self, link: &KnownLink) -> bool {
        let is_side_trip = link
            .to
            .is_some_and(|to| matches!(to.kind, PlaceKind::Arena | PlaceKind::Garrison));
        self.leads_somewhere_new(link) && !is_side_trip
    }

    fn party_level(&self) -> i32 {
        self.view
            .journey()
            .map_or(0, |journey| journey.progress().level)
    }

    fn site_level(&self, at: Pos) -> Option<i32> {
        self.view.journey()?.site_level(at)
    }

    fn is_in_world(&self) -> bool {
        self.view
            .journey()
            .is_some_and(|journey| journey.is_world())
    }

    fn is_in_tower(&self) -> bool {
        self.view
            .journey()
            .is_some_and(|journey| journey.place().kind == PlaceKind::Tower)
    }
}

fn cells_where(marks: &[(Pos, Mark)], is_wanted: impl Fn(Pos, &Mark) -> bool) -> Vec<Pos> {
    marks
        .iter()
        .filter(|(at, mark)| is_wanted(*at, mark))
        .map(|(at, _)| *at)
        .collect()
}

/// Whether a mark is known to be worth having, as an event with no good omen is not.
fn is_sure_loot(mark: &Mark) -> bool {
    matches!(
        mark,
        Mark::Treasure
            | Mark::Event(Some(Omen::Good))
            | Mark::Plain(
                ObjectKind::Treasure | ObjectKind::Cache | ObjectKind::Chest,
                _
            )
    )
}
