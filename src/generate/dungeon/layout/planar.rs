//! The cycles of a graph of rooms, and whether it can be drawn with no link crossing another.

use std::collections::VecDeque;

/// The two rooms that a link joins.
pub type Pair = (usize, usize);

/// For each room, the others that it is linked to, once each.
pub struct Neighbours(pub Vec<Vec<usize>>);

/// Rooms that cycles bind together, so that the loss of no one of them parts the rest.
pub struct Block {
    pub rooms: Vec<usize>,
    /// The rest go by indices into `rooms`.
    pub neighbours: Neighbours,
    /// The cycles round the empty spaces of a drawing of it, the outside among them. A graph's core lists none.
    pub faces: Vec<Vec<usize>>,
}

impl Neighbours {
    pub fn new(rooms: usize, links: impl IntoIterator<Item = Pair>) -> Self {
        let mut lists = vec![Vec::new(); rooms];
        for (one, other) in links {
            if !lists[one].contains(&other) {
                lists[one].push(other);
                lists[other].push(one);
            }
        }
        Self(lists)
    }

    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let lists = self.0.iter().enumerate();
        let all = lists.flat_map(|(one, list)| list.iter().map(move |&other| (one, other)));
        all.filter(|(one, other)| one < other)
    }

    /// How many links lie between a room and each that it is joined to.
    pub fn steps_from(&self, start: usize) -> Vec<Option<usize>> {
        let mut steps = vec![None; self.0.len()];
        let mut waiting = VecDeque::from([(start, 0)]);
        while let Some((room, count)) = waiting.pop_front() {
            if steps[room].is_none() {
                steps[room] = Some(count);
                waiting.extend(self.0[room].iter().map(|&next| (next, count + 1)));
            }
        }
        steps
    }

    /// A shortest way from a room to another that `ends` it, by the steps that are allowed.
    fn path(
        &self,
        from: usize,
        may_step: impl Fn(Pair) -> bool,
        ends: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let mut came_from = vec![None; self.0.len()];
        let mut waiting = VecDeque::from([from]);
        while let Some(room) = waiting.pop_front() {
            for &next in &self.0[room] {
                if next == from || came_from[next].is_some() || !may_step((room, next)) {
                    continue;
                }
                came_from[next] = Some(room);
                if ends(next) {
                    let mut path: Vec<usize> =
                        std::iter::successors(Some(next), |&room| came_from[room]).collect();
                    path.reverse();
                    return Some(path);
                }
                waiting.push_back(next);
            }
        }
        None
    }

    /// The shortest cycle that has a link in it.
    pub fn cycle_through(&self, link: Pair) -> Option<Vec<usize>> {
        self.path(link.0, |step| step != link, |room| room == link.1)
    }

    /// The blocks of a connected graph, the largest first. If it cannot be drawn flat, it gives a path that has to cross another.
    pub fn blocks(&self) -> Result<Vec<Block>, Vec<usize>> {
        let mut finder = BlockFinder {
            graph: self,
            depths: vec![None; self.0.len()],
            trail: Vec::new(),
            found: Vec::new(),
        };
        finder.visit(0, 0);
        let cyclic = finder.found.into_iter().filter(|links| links.len() > 1);
        let mut blocks = cyclic
            .map(|links| Block::new(&links))
            .collect::<Result<Vec<_>, _>>()?;
        blocks.sort_by_key(|block| std::cmp::Reverse(block.rooms.len()));
        Ok(blocks)
    }

    /// What is left of a graph without its dead ends: all its blocks and the ways between them, taken as one.
    pub fn core(&self) -> Block {
        let mut links: Vec<usize> = self.0.iter().map(Vec::len).collect();
        let mut ends = Vec::from_iter((0..links.len()).filter(|&room| links[room] == 1));
        while let Some(end) = ends.pop() {
            for &room in &self.0[end] {
                links[room] -= 1;
                if links[room] == 1 {
                    ends.push(room);
                }
            }
        }
        let rooms = Vec::from_iter((0..links.len()).filter(|&room| links[room] > 1));
        let index = |room| rooms.binary_search(&room).ok();
        let inner = self
            .pairs()
            .filter_map(|(one, other)| index(one).zip(index(other)));
        Block {
            neighbours: Self::new(rooms.len(), inner),
            rooms,
            faces: Vec::new(),
        }
    }
}

/// Hopcroft and Tarjan's search.
struct BlockFinder<'a> {
    graph: &'a Neighbours,
    depths: Vec<Option<usize>>,
    trail: Vec<Pair>,
    found: Vec<Vec<Pair>>,
}

impl BlockFinder<'_> {
    /// Gives the least depth that anything found from here is linked to.
    fn visit(&mut self, room: usize, depth: usize) -> usize {
        self.depths[room] = Some(depth);
        let mut least = depth;
        for &next in &self.graph.0[room] {
            match self.depths[next] {
                None => {
                    let first = self.trail.len();
                    self.trail.push((room, next));
                    let reached = self.visit(next, depth + 1);
                    if reached >= depth {
                        self.found.push(self.trail.split_off(first));
                    }
                    least = least.min(reached);
                }
                Some(earlier) if earlier + 1 < depth => {
                    self.trail.push((room, next));
                    least = least.min(earlier);
                }
                Some(_) => {}
            }
        }
        least
    }
}

/// A part of a block that is not drawn yet, and that holds together without what is.
struct Fragment {
    /// The drawn rooms that it is linked to.
    contacts: Vec<usize>,
    /// One of those, and the room of its own next to that.
    way_in: Pair,
}

impl Block {
    /// Draws it a path at a time, by the method of Demoucron, Malgrange and Pertuiset.
    fn new(links: &[Pair]) -> Result<Self, Vec<usize>> {
        let mut rooms: Vec<usize> = links
            .iter()
            .flat_map(|&(one, other)| [one, other])
            .collect();
        rooms.sort_unstable();
        rooms.dedup();
        let own = |room| rooms.partition_point(|&earlier| earlier < room);
        let neighbours = Neighbours::new(
            rooms.len(),
            links.iter().map(|&(one, other)| (own(one), own(other))),
        );
        let cycle = neighbours
            .cycle_through((0, neighbours.0[0][0]))
            .unwrap_or_default();
        let mut drawn = Neighbours::new(rooms.len(), sides_of(&cycle));
        let mut block = Self {
            rooms,
            neighbours,
            faces: vec![cycle.clone(), cycle],
        };
        loop {
            let fragments = block.fragments(&drawn);
            let with_faces = fragments
                .iter()
                .map(|fragment| (fragment, block.faces_for(fragment)));
            // One that has a choice of faces can wait, and then any of them will do.
            let Some((fragment, faces)) = with_faces.min_by_key(|(_, faces)| faces.len()) else {
                return Ok(block);
            };
            let (first, second) = fragment.way_in;
            let is_drawn = |room: usize| !drawn.0[room].is_empty();
            let mut path = vec![first];
            if is_drawn(second) {
                path.push(second);
            } else {
                path.extend(
                    block
                        .neighbours
                        .path(second, |(_, to)| to != first, is_drawn)
                        .unwrap_or_default(),
                );
            }
            let Some(face) = faces
                .into_iter()
                .max_by_key(|&face| block.faces[face].len())
            else {
                return Err(path.into_iter().map(|room| block.rooms[room]).collect());
            };
            for step in path.windows(2) {
                drawn.0[step[0]].push(step[1]);
                drawn.0[step[1]].push(step[0]);
            }
            block.split(face, &path);
        }
    }

    fn fragments(&self, drawn: &Neighbours) -> Vec<Fragment> {
        let is_drawn = |room: usize| !drawn.0[room].is_empty();
        let mut is_seen = vec![false; self.rooms.len()];
        let mut fragments = Vec::new();
        for (one, other) in self.neighbours.pairs() {
            let way_in = if is_drawn(one) {
                (one, other)
            } else {
                (other, one)
            };
            if !is_drawn(way_in.0) || is_seen[way_in.1] || drawn.0[one].contains(&other) {
                continue;
            }
            let (mut contacts, mut waiting) = (vec![way_in.0], vec![way_in.1]);
            while let Some(room) = waiting.pop() {
                if is_drawn(room) {
                    contacts.push(room);
                } else if !std::mem::replace(&mut is_seen[room], true) {
                    waiting.extend(&self.neighbours.0[room]);
                }
            }
            fragments.push(Fragment { contacts, way_in });
        }
        fragments
    }

    /// The indices of the faces that a fragment could lie in.
    fn faces_for(&self, fragment: &Fragment) -> Vec<usize> {
        let has_all = |&face: &usize| {
            fragment
                .contacts
                .iter()
                .all(|room| self.faces[face].contains(room))
        };
        (0..self.faces.len()).filter(has_all).collect()
    }

    /// Cuts a face in two along a path between two of its rooms.
    fn split(&mut self, face: usize, path: &[usize]) {
        let rim = &mut self.faces[face];
        let place = |rim: &[usize], room: usize| rim.iter().position(|&on| on == room).unwrap_or(0);
        let start = place(rim, path[0]);
        rim.rotate_left(start);
        let mut other = rim.split_off(place(rim, path[path.len() - 1]));
        rim.extend(path[1..].iter().rev());
        other.extend(&path[..path.len() - 1]);
        self.faces.push(other);
    }
}

/// The links round a cycle.
pub fn sides_of(cycle: &[usize]) -> impl Iterator<Item = Pair> {
    cycle
        .iter()
        .copied()
        .zip(cycle.iter().copied().cycle().skip(1))
}
