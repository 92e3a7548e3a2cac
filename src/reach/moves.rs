//! Turns a run of decisions into the steps and blows that make them.

use std::collections::{BTreeMap, VecDeque};

use super::Reach;
use super::choices::{Choice, Position};
use crate::grid::{Pos, can_step};

/// One thing for the party to do, in as many actions as it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// On to a cell beside the party, through whatever stands there.
    Step(Pos),
    /// Destroys the machine on a cell.
    Destroy(Pos),
    /// Kills the creature that was placed on a cell.
    Slay(Pos),
}

pub(super) fn moves(mut position: Position<'_>, choices: &[Choice]) -> Vec<Move> {
    let mut moves = Vec::new();
    let mut at = position.at;
    for &choice in choices {
        let reach = &position.reach;
        let can_hit = |post: Pos, target: Pos| {
            (post.range(target) == 1 && reach.can_strike(post, target))
                || reach.can_shoot_from(post, target)
        };
        let (walk, last) = match choice {
            Choice::Step(to) => {
                let is_post = |post: Pos| post.range(to) == 1 && is_sure_step(reach, post, to);
                (walk(reach, at, is_post), Move::Step(to))
            }
            Choice::Destroy(index) => {
                let cells = reach.ground.machines[index].cells;
                let target = |post: Pos| cells.iter().copied().find(|&cell| can_hit(post, cell));
                let walk = walk(reach, at, |post| target(post).is_some());
                let target = target(walk.last().copied().unwrap_or(at));
                (walk, Move::Destroy(target.unwrap_or(cells[0])))
            }
            Choice::Slay(index) => {
                let home = reach.ground.quarry[index].home;
                (
                    walk(reach, at, |post| can_hit(post, home)),
                    Move::Slay(home),
                )
            }
        };
        at = match last {
            Move::Step(to) => to,
            Move::Destroy(_) | Move::Slay(_) => walk.last().copied().unwrap_or(at),
        };
        moves.extend(walk.into_iter().map(Move::Step).chain([last]));
        position.choose(choice);
    }
    moves
}

/// Whether a step works even if the machines and locks that the party could have passed are still there.
fn is_sure_step(reach: &Reach<'_>, from: Pos, to: Pos) -> bool {
    let is_clear = |pos: Pos| {
        let had_lock = reach
            .barrier(pos)
            .is_some_and(|barrier| barrier.lock.is_some());
        reach.floor.get(pos) && !had_lock && !reach.ground.machine_cells.get(pos)
    };
    reach.can_move(from, to) && can_step(from, to, |pos| pos == to || is_clear(pos))
}

/// The shortest walk over the party's floor to a cell that passes a test. With none, it stays.
fn walk(reach: &Reach<'_>, start: Pos, is_goal: impl Fn(Pos) -> bool) -> Vec<Pos> {
    let mut came_from = BTreeMap::from([(start, start)]);
    let mut waiting = VecDeque::from([start]);
    while let Some(from) = waiting.pop_front() {
        if is_goal(from) {
            let back = std::iter::successors(Some(from), |pos| Some(came_from[pos]));
            let mut walk: Vec<Pos> = back.take_while(|&pos| pos != start).collect();
            walk.reverse();
            return walk;
        }
        // Sides come first, so that the walk is straight where it can be.
        for to in from.sides().into_iter().chain(from.around()) {
            if reach.standing.get(to)
                && !came_from.contains_key(&to)
                && is_sure_step(reach, from, to)
            {
                came_from.insert(to, from);
                waiting.push_back(to);
            }
        }
    }
    Vec::new()
}
