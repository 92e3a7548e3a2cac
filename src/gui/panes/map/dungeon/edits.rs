//! The changes that the diagram and its buttons make to a graph.

use std::collections::BTreeMap;

use egui::{Rect, Vec2, emath::Rot2, vec2};

use crate::content::{Dungeon, DungeonLink, DungeonRoom, unused_name};
use crate::generate::{diagram_points, whole_mission};
use crate::grid::Pos;
use crate::limits::DUNGEON_ROOMS;

/// The pixels between the middles of two rooms that are linked.
const SPACING: i32 = 125;
/// A file cannot hold a place that is farther out.
const FARTHEST: i32 = 30_000;

/// A room or a link, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Room(usize),
    Link(usize),
}

#[derive(Clone, Copy)]
pub enum Edit {
    /// With no place, it finds one beside the room that it is linked from.
    AddRoom {
        from: Option<usize>,
        at: Option<Pos>,
    },
    Link(usize, usize),
    Move(usize, Pos),
    Remove(Part),
    Freeze,
}

impl Part {
    pub fn is_in(self, graph: &Dungeon) -> bool {
        match self {
            Self::Room(index) => index < graph.rooms.len(),
            Self::Link(index) => index < graph.links.len(),
        }
    }

    pub fn room(self) -> Option<usize> {
        if let Self::Room(index) = self {
            Some(index)
        } else {
            None
        }
    }
}

impl Edit {
    pub fn label(self) -> &'static str {
        match self {
            Self::AddRoom { .. } => "Add a room",
            Self::Link(..) => "Link two rooms",
            Self::Move(..) => "Move a room",
            Self::Remove(Part::Room(_)) => "Remove a room",
            Self::Remove(Part::Link(_)) => "Remove a link",
            Self::Freeze => "Freeze the mission",
        }
    }

    /// Gives what is selected afterwards.
    pub fn apply(self, graph: &mut Dungeon) -> Option<Part> {
        let within_reach = |at: Pos| {
            Some(Pos::new(
                at.x.clamp(-FARTHEST, FARTHEST),
                at.y.clamp(-FARTHEST, FARTHEST),
            ))
        };
        match self {
            Self::AddRoom { from, at } => {
                let from = from.or(graph.rooms.len().checked_sub(1).filter(|_| at.is_none()));
                let parent = from.map(|from| &graph.rooms[from]);
                let room = DungeonRoom {
                    name: unused_name("room", |name| {
                        graph.rooms.iter().any(|room| room.name == name)
                    }),
                    tags: parent.map(|parent| parent.tags.clone()).unwrap_or_default(),
                    at: within_reach(at.unwrap_or_else(|| {
                        free_place(
                            graph,
                            parent.and_then(|parent| parent.at).unwrap_or_default(),
                        )
                    })),
                    ..DungeonRoom::default()
                };
                graph
                    .links
                    .extend(parent.map(|parent| DungeonLink::between(&parent.name, &room.name)));
                graph.rooms.push(room);
                Some(Part::Room(graph.rooms.len() - 1))
            }
            Self::Link(from, to) => {
                graph.links.push(DungeonLink::between(
                    &graph.rooms[from].name,
                    &graph.rooms[to].name,
                ));
                Some(Part::Link(graph.links.len() - 1))
            }
            Self::Move(room, to) => {
                graph.rooms[room].at = within_reach(to);
                Some(Part::Room(room))
            }
            Self::Remove(part) => {
                match part {
                    Part::Room(index) => graph.remove_room(index),
                    Part::Link(index) => _ = graph.links.remove(index),
                }
                None
            }
            Self::Freeze => {
                graph.grown = None;
                None
            }
        }
    }
}

/// The nearest place to a point that no room is near.
fn free_place(graph: &Dungeon, near: Pos) -> Pos {
    let is_free = |at: &Pos| {
        graph
            .rooms
            .iter()
            .filter_map(|room| room.at)
            .all(|taken| taken.range(*at) >= SPACING * 4 / 5)
    };
    let ring = |range| {
        let places = Pos::default()
            .within(range)
            .map(|step| near + step * SPACING);
        places
            .filter(is_free)
            .min_by_key(|at| ((at.x - near.x).abs() + (at.y - near.y).abs(), -at.y))
    };
    (0..).find_map(ring).unwrap_or(near)
}

/// For each link, the indices of its rooms, if it has both.
pub fn ends(graph: &Dungeon) -> Vec<Option<(usize, usize)>> {
    let index_of: BTreeMap<&str, usize> = graph
        .rooms
        .iter()
        .map(|room| room.name.as_str())
        .zip(0..)
        .collect();
    let ends = |link: &DungeonLink| Some((*index_of.get(&*link.from)?, *index_of.get(&*link.to)?));
    graph.links.iter().map(ends).collect()
}

/// A dungeon with the rooms that it has or grows, and a place in the diagram for each.
pub fn laid_out(dungeon: &Dungeon, seed: u64) -> Dungeon {
    let mut graph = dungeon.clone();
    if graph.grown.is_some() {
        let mission = whole_mission(dungeon, seed).ok();
        (graph.rooms, graph.links) = mission
            .map(|mission| (mission.rooms, mission.links))
            .unwrap_or_default();
    }
    if graph.rooms.len() <= DUNGEON_ROOMS && graph.rooms.iter().any(|room| room.at.is_none()) {
        let points = diagram_points(graph.rooms.len(), ends(&graph).into_iter().flatten());
        // Cards are wider than they are high.
        let turned = |turn: Rot2| {
            points
                .iter()
                .map(move |&point| turn * Vec2::from(point) * vec2(1.0, 0.7) * SPACING as f32)
        };
        // The pane is higher than it is wide.
        let misfit = |turn: &Rot2| {
            (Rect::from_points(&Vec::from_iter(turned(*turn).map(Vec2::to_pos2))).size()
                / vec2(4.0, 5.0))
            .max_elem() as i32
        };
        let turns =
            (0..12_u8).map(|step| Rot2::from_angle(f32::from(step) * std::f32::consts::PI / 12.0));
        for (room, point) in graph
            .rooms
            .iter_mut()
            .zip(turned(turns.min_by_key(misfit).unwrap_or_default()))
        {
            room.at
                .get_or_insert(Pos::new(point.x as i32, point.y as i32));
        }
    }
    graph
}
