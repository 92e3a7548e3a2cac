//! What the play pane shows of a game, beyond what a bot asks.

use super::actor::{Actor, Alert};
use super::event::Event;
use super::game::Game;
use super::view::{Seen, View};
use crate::content::{Layout, Machine, Stance};
use crate::grid::{BitGrid, Grid, Pos, field_of_view};
use crate::level::{Mist, Object, ObjectKind, PlacedDecoration, TileId};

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
    /// What the play pane shows, which in an arena is more than a bot is told.
    pub(crate) fn players_view(&self, reveals_all: bool) -> View<'_> {
        let layout = &self.map.setup.blueprint.preset.map;
        View {
            is_lit: reveals_all || matches!(layout, Layout::Arena(arena) if !arena.dark),
            ..self.view(reveals_all)
        }
    }

    pub(crate) fn enemy_plans(&self, reveals_all: bool) -> EnemyPlans {
        let obstacles = self.map.obstacles();
        let blocks_sight = |pos| obstacles.terrain.blocks_sight(pos);
        let enemies = self
            .players_view(reveals_all)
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
        let open = if self.is_lit {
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

    /// Whether all of the map is in sight.
    pub fn is_lit(self) -> bool {
        self.is_lit
    }

    /// Whether the map has keys for its own locks.
    pub fn has_keys_to_find(self) -> bool {
        let mut objects = self.map.setup.level.objects.iter();
        objects.any(|object| object.kind == ObjectKind::Key) || !self.keys().is_empty()
    }

    /// What the party has to spend, in a world where essence buys things, or else what this horde has paid.
    pub fn essence(self) -> Option<i32> {
        if self.map.setup.keeps_essence {
            return Some(self.party().essence);
        }
        self.horde().map(|horde| horde.essence)
    }

    pub fn is_invulnerable(self) -> bool {
        self.map.setup.options.invulnerable
    }

    /// Whether the player may be shown an event.
    pub fn shows(self, event: &Event) -> bool {
        event.is_noticed || self.is_lit
    }

    /// The cells that are not `Seen::Never`.
    pub fn known(self) -> BitGrid {
        if self.is_lit {
            !&BitGrid::new(self.size())
        } else {
            self.map.saved.memory.known.clone()
        }
    }

    /// Under the crawl, the mist on every known cell: the party can count the turns since it cleared one.
    pub fn known_mists(self) -> Option<Grid<Mist>> {
        let crawl = self.crawl()?;
        let mut mists = Grid::new(self.size(), Mist::None);
        for pos in self.known().iter() {
            mists[pos] = crawl.mist(pos, self.map);
        }
        Some(mists)
    }

    /// The machines that have a cell in sight, each with its health and the most that it can have.
    pub fn machines_in_sight(self) -> impl Iterator<Item = (&'a Object, (i32, i32))> {
        let objects = &self.map.setup.level.objects;
        (self.map.saved.floor.machine_hp.iter())
            .map(|(&index, &hp)| (&objects[index], hp))
            .filter(move |(object, _)| {
                object
                    .cells
                    .iter()
                    .any(|&cell| self.seen(cell) == Seen::Now)
            })
            .map(move |(object, hp)| {
                let machine = self.library().find::<Machine>(&object.name);
                (object, (hp, machine.map_or(hp, |machine| machine.hp)))
            })
    }

    /// What the party has to do to win, in a few words.
    pub fn goal(self) -> String {
        let level = &self.map.setup.level;
        let journey = self.journey();
        if let Some(horde) = self.horde().filter(|horde| !horde.is_outlasted()) {
            return match horde.rules.last_wave {
                Some(last) => format!("Survive wave {} of {}", horde.wave, last.max(horde.wave)),
                None => format!("Survive wave {}", horde.wave),
            };
        }
        if self.garrison().is_some() {
            return "Find an exit that opens".to_owned();
        }
        if let Some(journey) = journey {
            return journey.goal();
        }
        let has_portal = level
            .objects
            .iter()
            .any(|object| object.kind == ObjectKind::Portal);
        match self.wave() {
            _ if !self.ways_out().is_empty() => "Reach the way out",
            _ if has_portal || !level.exits.is_empty() => "Find the way out",
            Some(_) => "Outlast the waves",
            None => "Look around: this map has no way out",
        }
        .to_owned()
    }
}
