//! What a bot does when the usual objectives get it nowhere: it tries every cell, breaks every
//! machine, and takes each link in turn.

use super::Decision;
use super::notes::{Notes, SearchLimits};
use crate::grid::{BitGrid, Direction, Pos};
use crate::play::{Action, KnownLink, Mark};

impl Decision<'_> {
    /// The next action of a search of this map, or else of the way to another.
    pub(super) fn search_everywhere(
        &mut self,
        marks: &[(Pos, Mark)],
        links: &[KnownLink],
    ) -> Option<Action> {
        // Only an open way is kept off. A locked one may have to be walked over.
        let is_locked = |at: Pos| {
            links
                .iter()
                .any(|link| link.at == at && !self.is_open(link))
        };
        let is_way = |mark: &Mark| match mark {
            Mark::Exit { locked } => !locked,
            Mark::Plain(kind, _) => kind.is_way(),
            _ => false,
        };
        let ways = marks
            .iter()
            .filter(|(at, mark)| is_way(mark) && !is_locked(*at));
        let ways = BitGrid::of(self.view.size(), ways.map(|&(at, _)| at));

        self.take_winning_link(links, &ways)
            .or_else(|| self.break_machine())
            .or_else(|| self.try_cells(&ways))
            .or_else(|| self.take_least_used_link(links, &ways))
    }

    fn is_open(&self, link: &KnownLink) -> bool {
        link.lacks.is_empty() && !link.locked
    }

    fn take_winning_link(&mut self, links: &[KnownLink], ways: &BitGrid) -> Option<Action> {
        let mut winning = links.iter().filter(|link| link.is_last);
        winning.find_map(|link| self.take_link(link, ways))
    }

    fn take_link(&mut self, link: &KnownLink, ways: &BitGrid) -> Option<Action> {
        if !self.is_open(link) || !self.may_take(link) {
            return None;
        }
        if link.at == self.position() {
            return self.enter_or_hack();
        }
        self.plan_walk_to(&[link.at], ways, SearchLimits::NEAREST)
            .then(|| self.next_step())?
    }

    /// Strikes or shoots a machine that is in reach from here.
    fn break_machine(&self) -> Option<Action> {
        let mut cells = self.view.machines().flat_map(|machine| &machine.cells);
        cells.find_map(|&cell| {
            let blow = Direction::between(self.position(), cell).map(Action::Walk);
            self.allowed(Action::Fire(Some(cell)))
                .or_else(|| self.allowed(blow?))
        })
    }

    /// A lever does not show, so it heads for the nearest cell that it has not tried.
    fn try_cells(&mut self, ways: &BitGrid) -> Option<Action> {
        let merit =
            |notes: &Notes, pos: Pos| (!notes.swept.get(pos) && !ways.get(pos)).then_some(0);
        self.notes
            .plan_path(self.view, ways, SearchLimits::NEAREST, merit)
            .then(|| self.next_step())?
    }

    /// Taking the link that it has left by least lately gets it everywhere in the end.
    fn take_least_used_link(&mut self, links: &[KnownLink], ways: &BitGrid) -> Option<Action> {
        let mut links: Vec<&KnownLink> = links.iter().collect();
        links.sort_by_key(|link| self.notes.left_by.get(&link.at).copied());
        links
            .into_iter()
            .find_map(|link| self.take_link(link, ways))
    }
}
