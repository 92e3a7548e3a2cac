//! What the play pane shows of a game, beyond what a bot asks.

use super::actor::{Actor, Alert};
use super::game::Game;
use super::view::{Mark, Seen, View};
use crate::content::Stance;
use crate::grid::{Direction, Pos, field_of_view, find_path_by_steps};
use crate::level::{ObjectKind, PlacedDecoration, TileId};

/// How many steps the party would go out of its way to avoid a trap, an event or a way out.
const DETOUR: i32 = 40;

/// How many cells are considered when the party's walk is planned.
const SEARCH_LIMIT: usize = 20_000;

/// The most hostiles whose sight and plans are worked out.
const MOST_PLANS: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub enum Sensors {
    /// The party has none.
    Absent,
    /// They say only whether anything is in range.
    Scrambled { something: bool },
    /// The hostiles in range that are out of sight.
    Clear(Vec<Pos>),
}

/// For the designer: what the awake hostiles in view see, and the walks that they mean to take.
#[derive(Default)]
pub struct EnemyPlans {
    pub watched: Vec<Pos>,
    pub walks: Vec<Vec<Pos>>,
}

impl Game {
    pub(crate) fn enemy_plans(&self, reveals_all: bool) -> EnemyPlans {
        let obstacles = self.map.obstacles();
        let blocks_sight = |pos| obstacles.terrain.blocks_sight(pos);
        let enemies = self
            .view(reveals_all)
            .actors()
            .filter(|actor| actor.is_hostile() && actor.is_awake());

        let mut plans = EnemyPlans::default();
        for actor in enemies.take(MOST_PLANS) {
            field_of_view(actor.at(), actor.sight, blocks_sight, |pos| {
                if !blocks_sight(pos) {
                    plans.watched.push(pos);
                }
            });
            let goal = match actor.alert {
                Alert::Hunting(at) | Alert::Searching { at, .. } => Some(at),
                Alert::Calm if actor.stance == Stance::Hunting => Some(self.position()),
                Alert::Calm => actor.route.first().copied(),
            };
            if let Some(goal) = goal {
                let mut walk = vec![actor.at()];
                walk.extend(obstacles.plan_walk(actor, goal));
                plans.walks.push(walk);
            }
        }
        plans
    }
}

impl<'a> View<'a> {
    pub fn decoration(self) -> &'a [PlacedDecoration] {
        &self.map.setup.level.decoration
    }

    /// The doors and phase walls that are known to stand open.
    pub fn open_ways(self) -> impl Iterator<Item = Pos> + 'a {
        let saved = &self.map.saved;
        let open = if self.reveals_all {
            &saved.floor.open
        } else {
            &saved.memory.open
        };
        open.iter()
            .copied()
            .filter(move |&pos| self.tile(pos) != TileId::WALL)
    }

    pub fn sensors(self) -> Sensors {
        let range = self.kit().sensors;
        if range == 0 {
            return Sensors::Absent;
        }
        let hostiles = self
            .map
            .saved
            .actors
            .iter()
            .filter(|actor| actor.is_hostile());
        let mut sensed = hostiles
            .map(Actor::at)
            .filter(|&at| at.range(self.party().at) <= range && !self.map.terrain().is_sealed(at));
        if self.garrison().is_some_and(|garrison| garrison.scrambled) {
            Sensors::Scrambled {
                something: sensed.next().is_some(),
            }
        } else {
            Sensors::Clear(sensed.filter(|&at| self.seen(at) != Seen::Now).collect())
        }
    }

    /// What the hum would be beside the map's loudest machine, which is the top of the meter.
    pub fn loudest_hum(self) -> i32 {
        let machines = self.map.setup.level.machines(self.library());
        machines.map(|(_, machine)| machine.hum).max().unwrap_or(0)
    }

    /// How many of a garrison's exits have not locked. The party is told that, but not where they are.
    pub fn untried_exits(self) -> usize {
        self.map.setup.level.exits.len() - self.locked_exits().len()
    }

    /// The first step of the way to a cell over known ground, round known traps, ways out and machines.
    pub fn step_towards(self, goal: Pos) -> Option<Direction> {
        let is_avoided = |mark: &Mark| match mark {
            Mark::Trap | Mark::Exit { locked: false } | Mark::Event(_) => true,
            Mark::Plain(kind, _) => {
                matches!(kind, ObjectKind::Trap | ObjectKind::Lever) || kind.is_way()
            }
            Mark::Barrier(barrier) => barrier.is_a_commitment(),
            Mark::Start | Mark::Treasure | Mark::Exit { locked: true } => false,
        };
        let avoided: Vec<Pos> = self
            .marks()
            .filter(|(_, mark)| is_avoided(mark))
            .map(|(at, _)| at)
            .collect();
        let is_open = |pos| {
            pos == goal
                || (self.seems_walkable(pos) && !self.map.saved.floor.machine_at.contains_key(&pos))
        };
        let is_barrier = |pos| self.map.terrain().is_held_shut(pos);
        let cost = |from: Pos, to: Pos| {
            // The last step is tried even if it is barred, so that the party is told why.
            let is_possible = self.seems_steppable(from, to, is_open)
                || (to == goal && from.sides().contains(&to) && is_barrier(to));
            is_possible.then(|| {
                if to != goal && avoided.contains(&to) {
                    DETOUR
                } else {
                    1
                }
            })
        };
        let from = self.party().at;
        Direction::between(
            from,
            *find_path_by_steps(from, goal, SEARCH_LIMIT, cost).first()?,
        )
    }
}
