//! Grows a mission: a line of locks with a puzzle before each, which is then lengthened, looped and branched.
//!
//! Each step keeps the graph planar, gives no room more than four links, and opens no way round a lock.

use super::layout::planar::Neighbours;
use super::mission::Mission;
use crate::content::{DungeonLink, DungeonRoom, Growth, Pattern};
use crate::error::{Result, fail};
use crate::random::Rng;

const MOST_LINKS: usize = 4;
/// Each doubles the orders of play that the proof has to try.
const MOST_LEVERS: usize = 3;
/// Of the rooms that nothing else needs, the share that are dead ends.
const SIDE_ROOMS: f64 = 0.45;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Start,
    Hall,
    Key,
    Lever,
    Side,
    Risky,
    Exit,
}

struct Room {
    role: Role,
    /// How many locks lie before it.
    stage: usize,
}

struct Link {
    from: usize,
    to: usize,
    /// All but its ends.
    kind: DungeonLink,
    /// A pattern needs it to be as short as it is.
    is_fixed: bool,
    is_looped: bool,
}

struct Grower<'a> {
    growth: &'a Growth,
    rng: Rng,
    rooms: Vec<Room>,
    links: Vec<Link>,
    /// The loops that are still to come, and the rooms that neither they nor the locks need.
    loops: i32,
    spare: i32,
}

pub fn grow(growth: &Growth, seed: u64) -> Result<Mission> {
    let Growth {
        size, locks, loops, ..
    } = *growth;
    let least = 2 + 2 * locks + 2 * loops;
    if size < least {
        fail!(
            "grown: {locks} locks and {loops} loops need a size of at least {least}, and it is {size}"
        );
    }
    let mut grower = Grower {
        growth,
        rng: Rng::new(seed, "mission"),
        rooms: vec![Room {
            role: Role::Start,
            stage: 0,
        }],
        links: Vec::new(),
        loops,
        spare: size - least,
    };
    grower.lay_locks();
    let sides = grower.rng.round(f64::from(grower.spare) * SIDE_ROOMS) as i32;
    (sides..grower.spare).for_each(|_| grower.lengthen());
    (0..grower.loops).for_each(|_| grower.add_loop());
    (0..sides).for_each(|_| grower.add_side_room());
    grower.finish()
}

fn lever_name(stage: usize) -> String {
    format!("gate-{}", stage + 1)
}

impl Growth {
    /// The key of the lock that so many others lie before.
    pub(crate) fn key_name(&self, stage: usize) -> String {
        let names = &self.keys;
        let own = names
            .get(stage)
            .filter(|name| !name.is_empty() && !names[..stage].contains(name));
        own.cloned().unwrap_or_else(|| format!("key-{}", stage + 1))
    }
}

impl Grower<'_> {
    /// Adds a room in the same stage as another, with a plain link from that.
    fn add(&mut self, from: usize, role: Role) -> usize {
        self.rooms.push(Room {
            role,
            stage: self.rooms[from].stage,
        });
        self.link(from, self.rooms.len() - 1);
        self.rooms.len() - 1
    }

    fn link(&mut self, from: usize, to: usize) -> &mut Link {
        self.links.push_mut(Link {
            from,
            to,
            kind: DungeonLink::default(),
            is_fixed: false,
            is_looped: false,
        })
    }

    fn last_link(&mut self) -> &mut Link {
        let last = self.links.len() - 1;
        &mut self.links[last]
    }

    fn has_space(&self, room: usize) -> bool {
        self.links
            .iter()
            .filter(|link| link.from == room || link.to == room)
            .count()
            < MOST_LINKS
    }

    fn lay_locks(&mut self) {
        let (mut deck, mut here) = (Vec::new(), 0);
        let locks = self.growth.locks as usize;
        for stage in 0..=locks {
            here = self.add(
                here,
                if stage == locks {
                    Role::Exit
                } else {
                    Role::Hall
                },
            );
            self.rooms[here].stage = stage;
            if let Some(before) = stage.checked_sub(1) {
                self.last_link().kind.lock = self.growth.key_name(before);
            }
            if stage < locks {
                // Every pattern comes once before any comes again.
                if deck.iter().all(|&pattern| !self.can_afford(pattern)) {
                    deck.clone_from(&self.growth.patterns);
                    self.rng.shuffle(&mut deck);
                }
                let drawn = deck.iter().position(|&pattern| self.can_afford(pattern));
                here = self.add_puzzle(here, drawn.map(|index| deck.remove(index)));
            }
        }
    }

    /// The loops and the spare rooms that it takes.
    fn price(pattern: Option<Pattern>) -> (i32, i32) {
        match pattern {
            None | Some(Pattern::LockFirst) => (0, 0),
            Some(Pattern::ShortCut) => (1, 1),
            Some(Pattern::DropHome) => (1, 0),
            Some(Pattern::GuardedKey) => (0, 2),
        }
    }

    fn can_afford(&self, pattern: Pattern) -> bool {
        let (loops, rooms) = Self::price(Some(pattern));
        let levers = self
            .rooms
            .iter()
            .filter(|room| room.role == Role::Lever)
            .count();
        loops <= self.loops
            && rooms <= self.spare
            && (pattern != Pattern::GuardedKey || levers < MOST_LEVERS)
    }

    /// Adds the way from a hall to a key, and gives the room that is to have the lock.
    fn add_puzzle(&mut self, hall: usize, pattern: Option<Pattern>) -> usize {
        let (loops, rooms) = Self::price(pattern);
        (self.loops, self.spare) = (self.loops - loops, self.spare - rooms);
        let halls = match pattern {
            None | Some(Pattern::LockFirst) => 0,
            Some(Pattern::GuardedKey) => 1,
            Some(Pattern::ShortCut | Pattern::DropHome) => 2,
        };
        let before = (0..halls).fold(hall, |from, _| self.add(from, Role::Hall));
        let key = self.add(before, Role::Key);
        match pattern {
            // The ways part before the lock is seen.
            None if self.spare > 0 => {
                self.spare -= 1;
                return self.add(hall, Role::Hall);
            }
            None | Some(Pattern::LockFirst) => {}
            Some(Pattern::ShortCut) => {
                let risky = self.add(hall, Role::Risky);
                self.last_link().is_fixed = true;
                self.link(risky, key).is_fixed = true;
            }
            Some(Pattern::DropHome) => {
                let drop = self.link(key, hall);
                (drop.kind.one_way, drop.is_fixed) = (true, true);
            }
            Some(Pattern::GuardedKey) => {
                self.last_link().kind.lever = lever_name(self.rooms[key].stage);
                let from = if self.rng.chance(0.5) { hall } else { before };
                self.add(from, Role::Lever);
            }
        }
        hall
    }

    /// The index of a random link of those that pass a test.
    fn pick_link(&mut self, suits: impl Fn(&Self, &Link) -> bool) -> Option<usize> {
        let indices: Vec<usize> = (0..self.links.len())
            .filter(|&index| !self.links[index].is_fixed && suits(self, &self.links[index]))
            .collect();
        self.rng.pick(&indices).copied()
    }

    /// Puts a hall in the middle of a link, beyond whatever bars it.
    fn lengthen(&mut self) {
        if let Some(index) = self.pick_link(|_, _| true) {
            let (hall, to) = (self.rooms.len(), self.links[index].to);
            self.rooms.push(Room {
                role: Role::Hall,
                stage: self.rooms[to].stage,
            });
            self.links[index].to = hall;
            self.link(hall, to);
        }
    }

    /// Adds a second way, of two rooms, beside a plain link.
    fn add_loop(&mut self) {
        let can_loop = |grower: &Self, link: &Link| {
            !link.is_looped
                && !link.kind.is_barred()
                && grower.has_space(link.from)
                && grower.has_space(link.to)
        };
        // The last room is better for having one way in.
        let chosen = self.pick_link(|grower, link| {
            can_loop(grower, link) && grower.rooms[link.to].role != Role::Exit
        });
        if let Some(index) = chosen.or_else(|| self.pick_link(can_loop)) {
            self.links[index].is_looped = true;
            let first = self.add(self.links[index].from, Role::Hall);
            let second = self.add(first, Role::Hall);
            let secret = self.rng.chance(self.growth.secrets);
            self.link(second, self.links[index].to).kind.secret = secret;
        }
    }

    fn add_side_room(&mut self) {
        let halls: Vec<usize> = (0..self.rooms.len())
            .filter(|&room| self.rooms[room].role == Role::Hall && self.has_space(room))
            .collect();
        match self.rng.pick(&halls) {
            Some(&hall) => _ = self.add(hall, Role::Side),
            None => self.lengthen(),
        }
    }

    /// Lists the rooms in the order that they are come to, with danger rising along that.
    fn finish(self) -> Result<Mission> {
        let steps = Neighbours::new(
            self.rooms.len(),
            self.links.iter().map(|link| (link.from, link.to)),
        )
        .steps_from(0);
        let mut order: Vec<usize> = (0..self.rooms.len()).collect();
        order.sort_by_key(|&room| {
            (
                self.rooms[room].role == Role::Exit,
                self.rooms[room].stage,
                steps[room],
            )
        });
        let mut names = vec![String::new(); order.len()];
        let mut rooms = Vec::new();
        for (place, &index) in order.iter().enumerate() {
            let alike = order[..=place]
                .iter()
                .filter(|&&earlier| self.rooms[earlier].role == self.rooms[index].role);
            let progress =
                place.saturating_sub(1) as f64 / order.len().saturating_sub(2).max(1) as f64;
            let room = rooms.push_mut(self.describe(&self.rooms[index], alike.count(), progress));
            names[index].clone_from(&room.name);
        }
        let link = |link: Link| DungeonLink {
            from: names[link.from].clone(),
            to: names[link.to].clone(),
            ..link.kind
        };
        Mission::new(rooms, self.links.into_iter().map(link).collect())
    }

    /// `number` counts the rooms of its role.
    fn describe(&self, room: &Room, number: usize, progress: f64) -> DungeonRoom {
        let growth = self.growth;
        let (name, tags, risk) = match room.role {
            Role::Start => ("start".to_owned(), &growth.start_tags, 0.0),
            Role::Hall => (format!("hall-{number}"), &growth.tags, 1.0),
            Role::Key => (format!("key-{number}"), &growth.key_tags, 1.0),
            Role::Lever => (format!("lever-{number}"), &growth.key_tags, 1.0),
            Role::Side => (format!("side-{number}"), &growth.side_tags, 1.0),
            Role::Risky => (format!("risk-{number}"), &growth.risky_tags, growth.risk),
            Role::Exit => ("exit".to_owned(), &growth.exit_tags, 1.0),
        };
        let danger =
            risk * (growth.first_danger + progress * (growth.last_danger - growth.first_danger));
        let if_it_is = |role, name| {
            if room.role == role {
                name
            } else {
                String::new()
            }
        };
        DungeonRoom {
            name,
            tags: if tags.is_empty() { &growth.tags } else { tags }.clone(),
            start: room.role == Role::Start,
            exit: room.role == Role::Exit,
            key: if_it_is(Role::Key, growth.key_name(room.stage)),
            lever: if_it_is(Role::Lever, lever_name(room.stage)),
            danger: (danger.min(5.0) * 100.0).round() / 100.0,
            ..DungeonRoom::default()
        }
    }
}
