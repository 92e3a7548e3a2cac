//! The walk of a party that knows the dungeon, and fetches only what it needs.

use std::collections::VecDeque;

use super::mission::Mission;

/// For each room, how often that walk enters it.
pub fn visits(mission: &Mission) -> Vec<u32> {
    let holds_something = |&room: &usize| {
        !(mission.rooms[room].key.is_empty() && mission.rooms[room].lever.is_empty())
    };
    let mut errands: Vec<usize> = (0..mission.rooms.len()).filter(holds_something).collect();
    let mut visits = Walker::new(mission, &errands).run();
    for room in errands.clone() {
        let others: Vec<usize> = errands
            .iter()
            .copied()
            .filter(|&other| other != room)
            .collect();
        if let Some(shorter) = Walker::new(mission, &others).run() {
            (errands, visits) = (others, Some(shorter));
        }
    }
    visits.unwrap_or_else(|| vec![0; mission.rooms.len()])
}

struct Walker<'a> {
    mission: &'a Mission,
    /// For each room, the links that lead out of it, and where to.
    ways: Vec<Vec<(usize, usize)>>,
    /// The rooms whose keys and levers it has yet to fetch.
    errands: Vec<usize>,
    keys: Vec<&'a str>,
    levers: Vec<&'a str>,
    is_unlocked: Vec<bool>,
    visits: Vec<u32>,
}

impl<'a> Walker<'a> {
    fn new(mission: &'a Mission, errands: &[usize]) -> Self {
        let mut ways = vec![Vec::new(); mission.rooms.len()];
        for (link, &(from, to)) in mission.ends.iter().enumerate() {
            ways[from].push((link, to));
            ways[to].extend((!mission.links[link].one_way).then_some((link, from)));
        }
        Self {
            mission,
            ways,
            errands: errands.to_vec(),
            keys: Vec::new(),
            levers: vec![""],
            is_unlocked: mission
                .links
                .iter()
                .map(|link| link.lock.is_empty())
                .collect(),
            visits: vec![0; mission.rooms.len()],
        }
    }

    /// It goes to an exit if it can, and else to its nearest errand. It gives none if it gets stuck.
    fn run(mut self) -> Option<Vec<u32>> {
        let (rooms, mut here) = (&self.mission.rooms, self.mission.start);
        self.enter(here);
        while !rooms[here].exit {
            let to_exit = self.way_from(here, |room| rooms[room].exit);
            let way =
                to_exit.or_else(|| self.way_from(here, |room| self.errands.contains(&room)))?;
            for (index, room) in way {
                let link = &self.mission.links[index];
                let spends = link.uses_up && !self.is_unlocked[index];
                (self.is_unlocked[index], here) = (true, room);
                if spends {
                    self.keys
                        .remove(self.keys.iter().position(|key| *key == link.lock)?);
                }
                self.enter(room);
                // The rest of the way may have counted on that key.
                if spends {
                    break;
                }
            }
        }
        Some(self.visits)
    }

    fn enter(&mut self, room: usize) {
        self.visits[room] += 1;
        if self
            .errands
            .extract_if(.., |errand| *errand == room)
            .count()
            > 0
        {
            self.keys.push(&self.mission.rooms[room].key);
            self.levers.push(&self.mission.rooms[room].lever);
        }
    }

    /// The links and rooms on the way to the nearest goal that it can get to now.
    fn way_from(
        &self,
        start: usize,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<Vec<(usize, usize)>> {
        let mut came_by = vec![None; self.ways.len()];
        let mut waiting = VecDeque::from([start]);
        while let Some(mut room) = waiting.pop_front() {
            if is_goal(room) {
                let mut way = Vec::new();
                while let Some((link, earlier)) = came_by[room] {
                    way.push((link, room));
                    room = earlier;
                }
                way.reverse();
                return Some(way);
            }
            for &(index, next) in &self.ways[room] {
                let link = &self.mission.links[index];
                let is_open = (self.is_unlocked[index] || self.keys.contains(&&*link.lock))
                    && self.levers.contains(&&*link.lever);
                if is_open && next != start && came_by[next].is_none() {
                    came_by[next] = Some((index, room));
                    waiting.push_back(next);
                }
            }
        }
        None
    }
}
