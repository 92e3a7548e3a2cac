//! What the search knows of a graph before it begins: the order of its rooms, and what hangs on each.

use std::collections::VecDeque;

use super::planar::{Block, Neighbours};

pub struct Plan<'a> {
    pub blocks: &'a [Block],
    /// Each room comes after one that it is linked to, and the rooms of a block come together.
    pub order: Vec<usize>,
    pub rooms: Vec<PlannedRoom>,
}

#[derive(Clone, Default)]
pub struct PlannedRoom {
    /// The nearest room that lies on every way to it from the first.
    pub parent: Option<usize>,
    /// The block that it is placed with, and its index there.
    pub block: Option<(usize, usize)>,
    pub children: Vec<usize>,
    /// How many rooms hang on it, apart from those of that block.
    pub dependants: usize,
}

impl PlannedRoom {
    /// Whether others hold it in place, so that what hangs on it can stay where it is when it moves.
    pub fn is_held(&self) -> bool {
        self.block.is_some() || self.parent.is_none()
    }
}

impl<'a> Plan<'a> {
    /// It begins in the middle of the block with this index, if there is one.
    pub fn new(graph: &Neighbours, blocks: &'a [Block], first_block: usize) -> Self {
        let mut plan = Self {
            blocks,
            order: Vec::new(),
            rooms: vec![PlannedRoom::default(); graph.0.len()],
        };
        let block = blocks
            .get(first_block)
            .map(|block| (first_block, middle(&block.neighbours)));
        let first = block.map_or_else(|| middle(graph), |(block, own)| blocks[block].rooms[own]);
        plan.order.push(first);
        plan.rooms[first].block = block;
        for done in 0..graph.0.len() {
            let room = plan.order[done];
            (0..blocks.len()).for_each(|block| plan.list_block(block, room));
            graph.0[room]
                .iter()
                .for_each(|&next| _ = plan.list(next, room, None));
        }
        let mut sizes = vec![1; graph.0.len()];
        let mut leads_to_cycle = vec![false; graph.0.len()];
        let block_of = |planned: &PlannedRoom| planned.block.map(|(block, _)| block);
        for &room in plan.order.iter().rev() {
            let Some(parent) = plan.rooms[room].parent else {
                continue;
            };
            sizes[parent] += sizes[room];
            if parent != first || block_of(&plan.rooms[room]) != Some(first_block) {
                plan.rooms[parent].dependants += sizes[room];
            }
            plan.rooms[parent].children.push(room);
            leads_to_cycle[room] |= plan.rooms[room].block.is_some();
            leads_to_cycle[parent] |= leads_to_cycle[room];
        }
        // Dead ends fit in wherever there is space, so they come last.
        plan.order.sort_by_key(|&room| !leads_to_cycle[room]);
        plan
    }

    /// It is false if the room is listed already.
    fn list(&mut self, room: usize, parent: usize, block: Option<(usize, usize)>) -> bool {
        let is_new = self.rooms[room].parent.is_none() && room != self.order[0];
        if is_new {
            (self.rooms[room].parent, self.rooms[room].block) = (Some(parent), block);
            self.order.push(room);
        }
        is_new
    }

    /// Lists a block's rooms outwards from one of them, if that is in it.
    fn list_block(&mut self, index: usize, from: usize) {
        let block = &self.blocks[index];
        let mut waiting = VecDeque::from_iter(block.rooms.binary_search(&from));
        while let Some(own) = waiting.pop_front() {
            for &next in &block.neighbours.0[own] {
                if self.list(block.rooms[next], from, Some((index, next))) {
                    waiting.push_back(next);
                }
            }
        }
    }

    /// For each room of a block, how many rooms outside the block hang on it.
    pub fn loads(&self, block: usize) -> Vec<usize> {
        let rooms = &self.blocks[block].rooms;
        let load = |&room: &usize| {
            self.rooms[room]
                .block
                .filter(|(own, _)| *own == block)
                .map(|_| self.rooms[room].dependants)
        };
        let loads: Vec<Option<usize>> = rooms.iter().map(load).collect();
        // All the others hang on the room that the block is found from.
        let others = self.rooms.len() - rooms.len() - loads.iter().flatten().sum::<usize>();
        loads
            .into_iter()
            .map(|load| load.unwrap_or(others))
            .collect()
    }
}

/// A room that is about as far from one end of a graph as from the other.
fn middle(graph: &Neighbours) -> usize {
    let rooms = || 0..graph.0.len();
    let beyond = |steps: Vec<Option<usize>>| {
        graph.steps_from(rooms().max_by_key(|&room| steps[room]).unwrap_or(0))
    };
    let from_one_end = beyond(graph.steps_from(0));
    let from_the_other = beyond(from_one_end.clone());
    rooms()
        .min_by_key(|&room| from_one_end[room].max(from_the_other[room]))
        .unwrap_or(0)
}
