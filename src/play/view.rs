//! What the player knows. The play pane reads the game only through this, so it cannot cheat.

use super::actor::{Actor, Alert};
use super::map::{MapState, PartyState};
use super::rules::{crawl::CrawlState, garrison::GarrisonState, horde::HordeState};
use super::{Action, Game, JourneyView, Refusal, Setup};
use crate::content::field::Choice;
use crate::content::{
    Affix, Feature, FeatureRole, Formation, Machine, Omen, Ref, Stance, Template,
};
use crate::grid::{Direction, Pos, field_of_view, find_path};
use crate::level::{Mist, Object, ObjectKind, TileId, sound_spread};

/// How much the party knows of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    Never,
    Before,
    Now,
}

/// A token in sight.
#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub at: Pos,
    pub species: String,
    pub stance: Stance,
    /// What it is doing, in a word.
    pub doing: String,
    pub hostile: bool,
    pub elite: Option<Affix>,
    /// Its number and formation. Under the crawl they have to be scouted or met.
    pub squad: Option<(usize, Formation)>,
    /// The front member's health, and the most it can have.
    pub hp: (i32, i32),
    pub template: Option<Ref<Template>>,
}

/// What the party knows to lie on a cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Start,
    Exit {
        locked: bool,
    },
    /// There is one, but not which.
    Trap,
    /// There is some, but not what.
    Treasure,
    /// Its omen has to be scouted.
    Event(Option<Omen>),
    Plain(ObjectKind, String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sensors {
    /// The party has none.
    Absent,
    /// They say only whether anything is in range.
    Scrambled { something: bool },
    /// The hostiles in range that are out of sight.
    Clear(Vec<Pos>),
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Game,
    map: &'a MapState,
    /// The designer's view, with nothing hidden.
    pub reveals_all: bool,
}

impl Game {
    pub(crate) fn view(&self, reveals_all: bool) -> View<'_> {
        View {
            game: self,
            map: &self.map,
            reveals_all,
        }
    }
}

impl<'a> View<'a> {
    pub fn setup(self) -> &'a Setup {
        &self.map.setup
    }

    pub fn party(self) -> &'a PartyState {
        &self.map.core.party
    }

    pub fn journey(self) -> Option<JourneyView<'a>> {
        let locked = self.garrison().map_or(&[][..], |garrison| &garrison.locked);
        self.game.journey.as_ref().map(|journey| JourneyView {
            journey,
            locked,
            map: self.map,
            reveals_all: self.reveals_all,
        })
    }

    pub fn turn(self) -> u32 {
        self.game.turn()
    }

    pub fn size(self) -> crate::grid::Size {
        self.setup().level.size()
    }

    /// How far the party sees.
    pub fn sight(self) -> i32 {
        self.setup().senses.party
    }

    /// Whether the terrain on a cell can be walked on, as far as the party knows.
    pub fn seems_walkable(self, pos: Pos) -> bool {
        self.setup().level.legend[self.tile(pos)].walkable
    }

    pub fn security(self) -> i32 {
        self.map.core.security
    }

    pub fn crawl(self) -> Option<&'a CrawlState> {
        self.game.rules.crawl.as_ref()
    }

    pub fn garrison(self) -> Option<&'a GarrisonState> {
        self.game.rules.garrison.as_ref()
    }

    pub fn horde(self) -> Option<&'a HordeState> {
        self.game.rules.horde.as_ref()
    }

    /// The number of the newest wave, on a map that has waves.
    pub fn wave(self) -> Option<i32> {
        self.horde().map(|horde| horde.wave).or(self
            .game
            .rules
            .waves
            .as_ref()
            .map(|waves| waves.wave))
    }

    /// Why the run ended, once it has.
    pub fn ending(self) -> Option<&'a str> {
        self.map
            .core
            .ending
            .as_ref()
            .map(|ending| ending.cause.as_str())
    }

    /// Why an action would be refused now, if it would.
    pub fn refusal(self, action: Action) -> Option<Refusal> {
        self.game.plan(action).err()
    }

    pub fn seen(self, pos: Pos) -> Seen {
        match () {
            () if self.reveals_all || self.map.party_sees(pos) => Seen::Now,
            () if self.map.core.memory.known.get(pos) => Seen::Before,
            () => Seen::Never,
        }
    }

    pub fn tile(self, pos: Pos) -> TileId {
        match self
            .setup()
            .level
            .terrain
            .get(pos)
            .filter(|_| self.reveals_all)
        {
            Some(_) if self.map.core.floor.razed.get(pos) => TileId::FLOOR,
            Some(tile) => tile,
            None => self.map.believed_tile(pos),
        }
    }

    /// The doors and phase walls that are known to stand open.
    pub fn open_ways(self) -> impl Iterator<Item = Pos> + 'a {
        let open = if self.reveals_all {
            &self.map.core.floor.open
        } else {
            &self.map.core.memory.open
        };
        open.iter()
            .copied()
            .filter(move |&pos| self.tile(pos) != TileId::WALL)
    }

    pub fn mist(self, pos: Pos) -> Mist {
        self.crawl()
            .filter(|_| self.seen(pos) == Seen::Now)
            .map_or(Mist::None, |crawl| crawl.mist(pos, self.map))
    }

    fn actors(self) -> impl Iterator<Item = &'a Actor> {
        self.map
            .core
            .crowd
            .iter()
            .filter(move |actor| self.seen(actor.at()) == Seen::Now)
    }

    pub fn tokens(self) -> impl Iterator<Item = Token> + 'a {
        self.actors().map(move |actor| {
            let is_counted = self.reveals_all
                || !self.setup().senses.crawling
                || actor.scouted
                || !actor.is_hostile();
            let doing = match actor.alert {
                _ if actor.in_battle => "in battle".to_owned(),
                _ if actor.fleeing => "fleeing".to_owned(),
                Alert::Hunting(_) => "hunting".to_owned(),
                Alert::Searching { .. } => "searching".to_owned(),
                Alert::Calm => actor.stance.variant().label.to_lowercase(),
            };
            Token {
                at: actor.at(),
                species: actor.species.clone(),
                stance: actor.stance,
                doing,
                hostile: actor.is_hostile(),
                elite: actor.elite,
                squad: is_counted.then_some((actor.members.len(), actor.formation)),
                hp: (actor.members[0], actor.stats.hp),
                template: actor.template.clone(),
            }
        })
    }

    /// The machines that are known to stand.
    pub fn machines(self) -> impl Iterator<Item = &'a Object> {
        let standing = self
            .map
            .core
            .floor
            .machine_hp
            .keys()
            .map(move |&index| &self.setup().level.objects[index]);
        standing.filter(move |machine| {
            machine
                .cells
                .iter()
                .any(|&cell| self.seen(cell) != Seen::Never)
        })
    }

    pub fn marks(self) -> impl Iterator<Item = (Pos, Mark)> + 'a {
        let (level, core) = (&self.setup().level, &self.map.core);
        let is_locked = move |at: &Pos| {
            self.garrison()
                .is_some_and(|garrison| garrison.locked.contains(at))
        };
        let ends = level
            .exits
            .iter()
            .filter(|at| !core.spots.get(at).is_some_and(|spot| spot.kind.is_way()))
            .map(move |&at| {
                (
                    at,
                    Mark::Exit {
                        locked: is_locked(&at),
                    },
                )
            })
            .chain([(level.start, Mark::Start)]);
        let spots = core.spots.iter().filter_map(move |(&at, spot)| {
            let mark = match (spot.kind, spot.revealed) {
                _ if self.reveals_all => Mark::Plain(spot.kind, spot.name.clone()),
                (_, false) if !core.memory.seen.get(at) => return None,
                // Where a way leads is for its signpost to say.
                (kind, _) if kind.is_way() && self.journey().is_some() => {
                    Mark::Plain(kind, String::new())
                }
                (ObjectKind::Trap, revealed) => revealed.then_some(Mark::Trap)?,
                (ObjectKind::Treasure, revealed) if self.setup().senses.crawling => {
                    revealed.then_some(Mark::Treasure)?
                }
                (ObjectKind::Event, revealed) => {
                    Mark::Event(self.omen(&spot.name).filter(|_| revealed))
                }
                _ => Mark::Plain(spot.kind, spot.name.clone()),
            };
            Some((at, mark))
        });
        ends.filter(move |&(at, _)| self.seen(at) != Seen::Never)
            .chain(spots)
    }

    fn omen(self, event: &str) -> Option<Omen> {
        match self.setup().library().find::<Feature>(event)?.role {
            FeatureRole::Event(omen) => Some(omen),
            _ => None,
        }
    }

    pub fn sensors(self) -> Sensors {
        let (range, core) = (self.setup().kit.sensors, &self.map.core);
        let is_sensed = |actor: &&Actor| {
            actor.is_hostile()
                && actor.at().range(core.party.at) <= range
                && !core.floor.sealed.get(actor.at())
        };
        let mut sensed = core.crowd.iter().filter(is_sensed).map(Actor::at);
        match () {
            () if range == 0 => Sensors::Absent,
            () if self.garrison().is_some_and(|garrison| garrison.scrambled) => {
                Sensors::Scrambled {
                    something: sensed.next().is_some(),
                }
            }
            () => Sensors::Clear(sensed.filter(|&at| self.seen(at) != Seen::Now).collect()),
        }
    }

    /// How loud the loudest machine is where the party stands.
    pub fn hum(self) -> i32 {
        let (setup, at) = (self.setup(), self.party().at);
        let loudness = |&index: &usize| {
            let object = &setup.level.objects[index];
            let hum = setup.library().find::<Machine>(&object.name)?.hum;
            let is_near = object.cells.iter().any(|cell| cell.range(at) <= hum);
            is_near.then(|| {
                sound_spread(&object.cells, hum, |pos| self.map.carries_sound(pos))
                    .get(&at)
                    .copied()
            })?
        };
        self.map
            .core
            .floor
            .machine_hp
            .keys()
            .filter_map(loudness)
            .max()
            .unwrap_or(0)
    }

    /// The first step of the way to a cell over known ground, round known traps, ways out and machines.
    pub fn step_towards(self, goal: Pos) -> Option<Direction> {
        let is_avoided = |mark: &Mark| match mark {
            Mark::Trap | Mark::Exit { locked: false } | Mark::Event(_) => true,
            Mark::Plain(kind, _) => *kind == ObjectKind::Trap || kind.is_way(),
            _ => false,
        };
        let avoided: Vec<Pos> = self
            .marks()
            .filter(|(_, mark)| is_avoided(mark))
            .map(|(at, _)| at)
            .collect();
        let cost = |pos| {
            let is_open =
                self.seems_walkable(pos) && !self.map.core.floor.machine_at.contains_key(&pos);
            (is_open || pos == goal).then(|| {
                if pos != goal && avoided.contains(&pos) {
                    40
                } else {
                    1
                }
            })
        };
        Direction::between(
            self.party().at,
            *find_path(self.party().at, goal, 20_000, cost).first()?,
        )
    }

    /// For the designer: the cells that awake hostiles see, and the walks that they mean to take.
    pub fn enemy_minds(self) -> (Vec<Pos>, Vec<Vec<Pos>>) {
        let (mut watched, mut walks) = (Vec::new(), Vec::new());
        for actor in self
            .actors()
            .filter(|actor| actor.is_hostile() && actor.is_awake())
            .take(500)
        {
            field_of_view(
                actor.at(),
                actor.sight,
                |pos| self.map.blocks_sight(pos),
                |pos| watched.extend(Some(pos).filter(|&pos| !self.map.blocks_sight(pos))),
            );
            let goal = match actor.alert {
                Alert::Hunting(at) | Alert::Searching { at, .. } => Some(at),
                Alert::Calm if actor.stance == Stance::Hunting => Some(self.party().at),
                Alert::Calm => actor.route.first().copied(),
            };
            walks.extend(goal.map(|goal| {
                [actor.at()]
                    .into_iter()
                    .chain(self.map.plan_walk(actor, goal))
                    .collect()
            }));
        }
        (watched, walks)
    }
}
