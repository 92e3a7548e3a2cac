//! Where a bot wants to go, and in what order.

use super::notes::{Notes, RiskLevel};
use super::{Style, Turn};
use crate::content::Omen;
use crate::grid::{BitGrid, Direction, Pos};
use crate::level::ObjectKind;
use crate::play::{Action, KnownLink, Mark};
use crate::world_map::{LinkKind, PlaceKind};

/// Below this share of its health, a bot that minds its wounds looks for rest.
const HURT: f64 = 0.7;
/// How far out of its way the careful bot goes for loot.
const DETOUR: i32 = 8;
/// The turns before a place that gave nothing is worth another visit.
const PATIENCE: u32 = 150;
/// The gold that makes a shop worth the walk.
const FLUSH: i32 = 120;

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Rest,
    NearbyLoot,
    Loot,
    Shopping,
    /// A site no higher than the party's level, or so.
    FairSite,
    /// Anything that may hold a key, while a lock is known.
    Key,
    Site,
    /// The way that wins.
    Goal,
    /// A way to a new place that is no higher than the party's level, or so.
    FairWay,
    NewWay,
    Frontier,
    /// A garrison or an arena that it has not been to.
    SideTrip,
    /// The way to the place that it has not seen for longest.
    OldWay,
    /// Cells that it has not stood on, where a hidden door may open.
    Corners,
}

impl Style {
    fn wishes(self) -> &'static [Wish] {
        use Wish::*;
        match self {
            Self::Rusher => &[Goal, NewWay, Key, Frontier, Site, SideTrip, OldWay, Corners],
            Self::Explorer => &[
                Rest, Loot, Shopping, Site, Frontier, Key, Goal, SideTrip, NewWay, OldWay, Corners,
            ],
            Self::Careful => &[
                Rest, Goal, NearbyLoot, Shopping, FairSite, FairWay, Frontier, Key, Site, NewWay,
                SideTrip, OldWay, Corners,
            ],
        }
    }
}

impl Turn<'_> {
    pub(super) fn needs_rest(&self) -> bool {
        let is_tempted = self
            .view
            .crawl()
            .is_some_and(|crawl| 2 * crawl.temptation > crawl.rules.temptation_cap);
        self.style != Style::Rusher && (self.health() < HURT || is_tempted)
    }

    /// The next step towards what it wants most.
    pub(super) fn pursue(&mut self) -> Option<Action> {
        let (view, at) = (self.view, self.view.party().at);
        let premise = (view.marks().count(), self.needs_rest());
        let is_seen = self.notes.exploring
            && self
                .notes
                .path
                .first()
                .is_some_and(|&goal| !self.notes.is_frontier(view, goal));
        if std::mem::replace(&mut self.notes.premise, premise) == premise
            && !is_seen
            && let Some(step) = self.step()
        {
            return Some(step);
        }
        self.notes.tried.insert(at, view.turn());
        let marks: Vec<(Pos, Mark)> = view.marks().collect();
        let ways: Vec<KnownLink> = view
            .journey()
            .into_iter()
            .flat_map(|journey| journey.known_links())
            .collect();
        // Ways that it has not tried and ground that it has not seen come before going back, even over traps.
        let is_last_resort = |wish: &Wish| matches!(wish, Wish::OldWay | Wish::Corners);
        for (risk, last_resorts) in [
            (RiskLevel::Safe, false),
            (RiskLevel::Traps, false),
            (RiskLevel::Traps, true),
            (RiskLevel::Anything, false),
        ] {
            let shunned = Notes::shunned(view, risk);
            for &wish in self
                .style
                .wishes()
                .iter()
                .filter(|wish| is_last_resort(wish) == last_resorts)
            {
                let cells = self.cells_of(wish, &marks, &ways);
                if cells.contains(&at)
                    && let Some(action) = self
                        .allowed(Action::Enter)
                        .or_else(|| self.allowed(Action::Hack(Some(at))))
                {
                    return Some(action);
                }
                if self.plan(wish, &cells, &shunned) {
                    return self.step();
                }
            }
        }
        self.notes.forget();
        None
    }

    pub(super) fn step(&self) -> Option<Action> {
        let direction = Direction::between(self.view.party().at, *self.notes.path.last()?)?;
        // Being too tired to walk is no reason to plan again.
        self.view
            .seems_walkable(*self.notes.path.last()?)
            .then_some(Action::Walk(direction))
    }

    fn plan(&mut self, wish: Wish, cells: &[Pos], shunned: &BitGrid) -> bool {
        let (view, notes) = (self.view, &mut *self.notes);
        match wish {
            Wish::Frontier => {
                // Exits are seldom near the way in, so it leans away from there.
                let merit = |notes: &Notes, pos| {
                    (!shunned.get(pos) && notes.is_frontier(view, pos))
                        .then(|| pos.range(notes.entrance))
                };
                notes.exploring = notes.plan(view, shunned, (i32::MAX, 2), merit);
                notes.exploring
            }
            Wish::Corners => notes.plan(view, shunned, (i32::MAX, 0), |notes, pos| {
                (!notes.stood.get(pos)
                    && !shunned.get(pos)
                    && !pos
                        .sides()
                        .into_iter()
                        .all(|side| view.seems_walkable(side)))
                .then_some(0)
            }),
            _ => {
                let reach = if wish == Wish::NearbyLoot {
                    DETOUR
                } else {
                    i32::MAX
                };
                !cells.is_empty()
                    && notes.plan(view, shunned, (reach, 0), |_, pos| {
                        cells.contains(&pos).then_some(0)
                    })
            }
        }
    }

    fn cells_of(&self, wish: Wish, marks: &[(Pos, Mark)], ways: &[KnownLink]) -> Vec<Pos> {
        use ObjectKind::*;
        let (view, journey) = (self.view, self.view.journey());
        let level = journey.map_or(0, |journey| journey.progress().level);
        let is_fresh = |at: &Pos| {
            self.notes
                .tried
                .get(at)
                .is_none_or(|turn| view.turn() >= turn + PATIENCE)
        };
        let marked = |test: &dyn Fn(Pos, &Mark) -> bool| {
            marks
                .iter()
                .filter(|(at, mark)| test(*at, mark) && is_fresh(at))
                .map(|(at, _)| *at)
                .collect()
        };
        let open = || {
            ways.iter().filter(|way| {
                way.lacks.is_empty()
                    && (way.by != LinkKind::Tower
                        || journey.is_some_and(|it| it.place().kind == PlaceKind::Tower))
            })
        };
        let posted = |test: &dyn Fn(&KnownLink) -> bool| {
            open()
                .filter(|way| !way.locked && test(way))
                .map(|way| way.at)
                .collect()
        };
        let last_seen = |way: &KnownLink| way.to.and_then(|to| (self.visits)(to.id));
        let is_new = |way: &KnownLink| !way.is_last && last_seen(way).is_none();
        let is_aside = |way: &KnownLink| {
            way.to
                .is_some_and(|to| matches!(to.kind, PlaceKind::Arena | PlaceKind::Garrison))
        };
        match wish {
            Wish::Rest if self.needs_rest() => marks
                .iter()
                .filter(|(at, mark)| {
                    matches!(mark, Mark::Plain(Inn, _))
                        || matches!(mark, Mark::Plain(Rest, _)) && is_fresh(at)
                })
                .map(|(at, _)| *at)
                .collect(),
            Wish::Loot | Wish::NearbyLoot => marked(&|_, mark| match mark {
                Mark::Treasure
                | Mark::Event(Some(Omen::Good))
                | Mark::Plain(Treasure | Cache | Chest, _) => true,
                Mark::Event(_) => wish == Wish::Loot,
                _ => false,
            }),
            Wish::Shopping if view.party().gold >= FLUSH => {
                marked(&|_, mark| matches!(mark, Mark::Plain(Shop, _)))
            }
            // A plane that is played alone is left as soon as may be: there is nothing to grow strong for.
            Wish::FairSite if journey.is_some_and(|it| it.is_world()) => marked(&|at, _| {
                journey
                    .and_then(|it| it.site_level(at))
                    .is_some_and(|site| site <= level)
            }),
            Wish::Site => {
                let sites: Vec<Pos> =
                    marked(&|_, mark| matches!(mark, Mark::Plain(kind, _) if kind.is_site()));
                let level_of = |at: &Pos| journey.and_then(|it| it.site_level(*at));
                let lowest = sites.iter().map(level_of).min().flatten();
                sites
                    .into_iter()
                    .filter(|at| self.style != Style::Careful || level_of(at) == lowest)
                    .collect()
            }
            Wish::Key
                if ways.iter().any(|way| !way.lacks.is_empty())
                    || journey.is_some_and(|it| it.is_world()) =>
            {
                let is_unvisited = |at: Pos| {
                    !self.notes.stood.get(at)
                        || !ways
                            .iter()
                            .any(|way| way.lacks.is_empty() && way.by != LinkKind::Tower)
                };
                marked(&|at, mark| {
                    matches!(
                        mark,
                        Mark::Plain(Chest, _) | Mark::Event(None | Some(Omen::Good))
                    ) || matches!(mark, Mark::Plain(Shop, _)) && is_unvisited(at)
                })
            }
            Wish::Goal if journey.is_none() => marks
                .iter()
                .filter(|(_, mark)| {
                    matches!(mark, Mark::Exit { locked: false } | Mark::Plain(Portal, _))
                })
                .map(|(at, _)| *at)
                .collect(),
            Wish::Goal => posted(&|way| way.is_last),
            Wish::FairWay => posted(&|way| {
                is_new(way) && !is_aside(way) && way.to.is_some_and(|to| to.level <= level)
            }),
            Wish::NewWay => posted(&|way| is_new(way) && !is_aside(way)),
            Wish::SideTrip => posted(&is_new),
            Wish::OldWay => {
                let longest_ago = open().filter_map(last_seen).min();
                posted(&|way| last_seen(way) == longest_ago)
            }
            _ => Vec::new(),
        }
    }

    /// The next step out, for a bot that has had enough of a horde. Having had to come again, it does not go back.
    pub(super) fn retreat(&mut self) -> Option<Action> {
        let ways: Vec<KnownLink> = self.view.journey()?.known_links().collect();
        let wishes = [Wish::Goal, Wish::NewWay, Wish::OldWay].into_iter().take(
            if self.notes.arrivals > 1 && ways.len() < 2 {
                2
            } else {
                3
            },
        );
        let cells = wishes
            .map(|wish| self.cells_of(wish, &[], &ways))
            .find(|cells| !cells.is_empty())?;
        if cells.contains(&self.view.party().at) {
            return self.allowed(Action::Enter);
        }
        self.plan(
            Wish::OldWay,
            &cells,
            &Notes::shunned(self.view, RiskLevel::Traps),
        )
        .then(|| self.step())?
    }
}
