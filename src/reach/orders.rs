//! Tries every order in which the party can spend keys, pull levers and pass one-way doors, for
//! one that leaves it with no way to its goal.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use super::choices::{Choice, Position};
use super::moves::{Move, moves};
use super::stops::Stops;
use super::{Changes, Effort, Ground};
use crate::content::Response;
use crate::grid::Pos;

/// What one position costs to look at: this much, and one for so many cells of the map. It lets
/// an [`Effort`] try every order of 15 spent keys on a map of 64×64.
const POSITION_COST: usize = 400;
const CELLS_TO_A_COST: usize = 24;

/// What can come of playing a map.
#[derive(Debug, PartialEq)]
pub enum Orders {
    /// Whatever the party does, it can still get to a goal.
    Sound,
    /// It never can.
    Unwinnable,
    SoftLock(SoftLock),
    /// There are too many orders to try them all.
    GaveUp,
}

/// A run after which no goal can be got to.
#[derive(Debug, PartialEq)]
pub struct SoftLock {
    /// The cell of the decision that lost it.
    pub at: Pos,
    pub blunder: Blunder,
    pub moves: Vec<Move>,
}

#[derive(Debug, PartialEq)]
pub enum Blunder {
    SpentKey(String),
    OneWay,
    Lever,
    Destroyed,
}

/// All that the future of a position depends on.
#[derive(PartialEq, Eq, Hash)]
struct State {
    changes: Changes,
    damage: BTreeMap<usize, i32>,
    flipped: BTreeSet<Pos>,
    /// The first cell that the party can walk to and back from.
    floor: Option<Pos>,
}

/// A position by how it came about: an earlier one, and the choices since, whose order makes no
/// difference. Most orders are known by this, with no need to play them.
type Origin = (usize, Vec<Choice>);

struct Node {
    /// The position that it was first found from, and the choices that led here from there.
    parent: usize,
    choices: Vec<Choice>,
    /// Every position that one choice leads here from.
    ways_in: Vec<usize>,
    /// It can get to a goal, or has not been looked at.
    has_hope: bool,
}

struct Search<'a> {
    goals: &'a [Pos],
    /// The party can always go back, so a goal that it can get to is never lost.
    is_two_way: bool,
    /// Taking all that costs nothing hides no blunder, so it is done at once.
    is_greedy: bool,
    nodes: Vec<Node>,
    by_state: FxHashMap<State, usize>,
    by_origin: FxHashMap<Origin, usize>,
    waiting: VecDeque<(usize, Origin, Position<'a>)>,
}

impl Ground<'_> {
    /// Whether anything on the map can be done in a wrong order, blasts apart.
    pub fn has_orders(&self) -> bool {
        let mut locks = self
            .barriers
            .values()
            .filter_map(|barrier| barrier.lock.as_ref());
        !self.is_two_way() || locks.any(|lock| lock.uses_up)
    }

    /// A one-way door, a gate or a lock that spends its key, which a party from a start does not
    /// come to without explosives.
    #[cfg(feature = "authoring")]
    pub fn unmet_barrier(&self, start: Pos) -> Option<Pos> {
        let met = self.reach_from(start).cells().grown_around();
        let mut barriers = self.barriers.iter();
        barriers
            .find(|&(&at, barrier)| {
                !met.get(at) && (barrier.is_a_commitment() || barrier.gate.is_some())
            })
            .map(|(&at, _)| at)
    }

    /// Whether the party has explosives, or can find some.
    #[cfg(feature = "authoring")]
    pub fn has_explosives(&self) -> bool {
        self.abilities.explosives > 0 || !self.explosives_at.is_empty()
    }

    fn is_two_way(&self) -> bool {
        self.barriers
            .values()
            .all(|barrier| barrier.one_way.is_none() && barrier.gate.is_none())
    }

    /// Whether a trigger can do away with a lock, which a key could be wasted on before that.
    fn can_open_a_spent_lock(&self) -> bool {
        let triggers = self.level.triggers.iter();
        triggers
            .filter(|trigger| trigger.effect == Response::Open)
            .flat_map(|trigger| &trigger.targets)
            .filter_map(|target| self.barriers.get(target)?.lock.as_ref())
            .any(|lock| lock.uses_up)
    }

    /// Searches all that a party can do from a start, without explosives.
    pub fn orders(&self, start: Pos, goals: &[Pos], effort: &mut Effort) -> Orders {
        let stops = Stops::of(self);
        let beginning = Position::new(self, &stops, start, true);
        let mut search = Search {
            goals,
            is_two_way: self.is_two_way(),
            is_greedy: self.is_two_way() && !self.can_open_a_spent_lock(),
            nodes: Vec::new(),
            by_state: FxHashMap::default(),
            by_origin: FxHashMap::default(),
            waiting: VecDeque::new(),
        };
        search.add(beginning.clone(), 0, Vec::new(), None);
        let is_complete = search.run(effort).is_some();

        match search.first_hopeless() {
            None if is_complete => Orders::Sound,
            None => Orders::GaveUp,
            Some(0) => Orders::Unwinnable,
            Some(node) => Orders::SoftLock(search.soft_lock(beginning, node)),
        }
    }
}

impl<'a> Search<'a> {
    /// Goes breadth first, so that the run that it finds is a short one. `None` if the effort ran out.
    fn run(&mut self, effort: &mut Effort) -> Option<()> {
        while let Some((node, origin, position)) = self.waiting.pop_front() {
            let has_won = self.goals.iter().any(|&goal| position.reach.gets_to(goal));
            if has_won && self.is_two_way {
                continue;
            }
            for choice in position.choices() {
                if matches!(choice, Choice::Step(to) if position.reach.leads_out(to) && !self.goals.contains(&to))
                {
                    continue;
                }
                let next_origin = position.commutes(choice).then(|| {
                    let mut origin = origin.clone();
                    origin
                        .1
                        .insert(origin.1.partition_point(|&made| made < choice), choice);
                    origin
                });
                let known = next_origin
                    .as_ref()
                    .and_then(|origin| self.by_origin.get(origin));
                let next = match known {
                    Some(&known) => known,
                    None => {
                        effort.spend(
                            POSITION_COST + position.reach.floor.size().area() / CELLS_TO_A_COST,
                        )?;
                        let mut next = position.clone();
                        next.choose(choice);
                        self.add(next, node, vec![choice], next_origin)
                    }
                };
                self.nodes[next].ways_in.push(node);
            }
            self.nodes[node].has_hope = has_won;
        }
        Some(())
    }

    /// Gives the index of a position, which is queued if it is new.
    fn add(
        &mut self,
        mut position: Position<'a>,
        parent: usize,
        mut choices: Vec<Choice>,
        origin: Option<Origin>,
    ) -> usize {
        if self.is_greedy {
            choices.extend(take_all_that_is_free(&mut position));
        }
        let state = State {
            changes: position.reach.changes.clone(),
            damage: position.reach.damage.clone(),
            flipped: position.reach.flipped.clone(),
            floor: position.reach.standing.iter().next(),
        };
        let new = self.nodes.len();
        let node = *self.by_state.entry(state).or_insert(new);
        if node == new {
            self.nodes.push(Node {
                parent,
                choices,
                ways_in: Vec::new(),
                has_hope: true,
            });
            let origin = origin.clone().unwrap_or((node, Vec::new()));
            self.waiting.push_back((node, origin, position));
        }
        self.by_origin.extend(origin.map(|origin| (origin, node)));
        node
    }

    /// The first position that leads to none with hope.
    fn first_hopeless(&self) -> Option<usize> {
        let mut has_hope = vec![false; self.nodes.len()];
        let mut waiting: Vec<usize> = (0..self.nodes.len())
            .filter(|&node| self.nodes[node].has_hope)
            .collect();
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut has_hope[node], true) {
                waiting.extend(&self.nodes[node].ways_in);
            }
        }
        has_hope.iter().position(|&has_hope| !has_hope)
    }

    fn choices_up_to(&self, node: usize) -> Vec<Choice> {
        let line = std::iter::successors(Some(node), |&node| {
            (node != 0).then(|| self.nodes[node].parent)
        });
        let line: Vec<usize> = line.collect();
        line.iter()
            .rev()
            .flat_map(|&node| &self.nodes[node].choices)
            .copied()
            .collect()
    }

    fn soft_lock(&self, beginning: Position<'_>, node: usize) -> SoftLock {
        let mut choices = self.choices_up_to(self.nodes[node].parent);
        let mut position = beginning.clone();
        for &choice in &choices {
            position.choose(choice);
        }
        let fatal = self.nodes[node].choices[0];
        let (at, blunder) = blame(&position, fatal);
        choices.push(fatal);

        // A run that ended in the doorway would not show that the party has gone through.
        position.choose(fatal);
        if blunder == Blunder::OneWay {
            choices.extend(position.choices().first());
        }
        SoftLock {
            at,
            blunder,
            moves: moves(beginning, &choices),
        }
    }
}

/// Makes every choice that costs nothing, and gives them in order.
fn take_all_that_is_free(position: &mut Position<'_>) -> Vec<Choice> {
    let mut taken = Vec::new();
    loop {
        let before = taken.len();
        for choice in position.choices() {
            // Only a step is quick to check again, once something else has been chosen.
            let is_still_there = match choice {
                Choice::Step(to) => position.can_step_on(to),
                Choice::Destroy(_) | Choice::Slay(_) => taken.len() == before,
            };
            if is_still_there && costs_nothing(position, choice) {
                position.choose(choice);
                taken.push(choice);
            }
        }
        if taken.len() == before {
            return taken;
        }
    }
}

/// Whether a party that can always go back is no worse off for a choice, whatever it does next.
fn costs_nothing(position: &Position<'_>, choice: Choice) -> bool {
    let reach = &position.reach;
    if let Choice::Step(to) = choice
        && let Some(lock) = reach.lock(to)
        && position.stops.spent_keys.contains(&lock.key)
    {
        let needs_it = |&&door: &&Pos| reach.lock(door).is_some_and(|other| other.key == lock.key);
        let held = reach.keys_held(&lock.key);
        return reach
            .ground
            .barriers
            .keys()
            .filter(needs_it)
            .nth(held)
            .is_none();
    }
    position.commutes(choice)
}

/// What a fatal choice was, and where. A step off a lever is the lever's fault.
fn blame(position: &Position<'_>, choice: Choice) -> (Pos, Blunder) {
    let reach = &position.reach;
    match choice {
        Choice::Destroy(index) => (reach.ground.machines[index].cells[0], Blunder::Destroyed),
        Choice::Slay(index) => (reach.ground.quarry[index].home, Blunder::Destroyed),
        Choice::Step(to) => match reach.lock(to).filter(|lock| lock.uses_up) {
            _ if reach.one_way(to).is_some() => (to, Blunder::OneWay),
            Some(lock) => (to, Blunder::SpentKey(lock.key.clone())),
            None if !position.is_perched || position.stops.levers.get(to) => (to, Blunder::Lever),
            None if reach.one_way(position.at).is_some() => (position.at, Blunder::OneWay),
            None => (position.at, Blunder::Lever),
        },
    }
}
