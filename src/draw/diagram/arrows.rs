//! Routes an arrow for each link of a world, through the gutters between the cards.

use super::{Arrow, CARD, GUTTER};
use crate::content::Rgb;
use crate::grid::{Pos, Rect};
use crate::world_map::{Graph, Link, LinkId, LinkKind, PlaceId};

/// A link that gets an arrow of its own.
struct Edge<'a> {
    id: LinkId,
    link: &'a Link,
    to: PlaceId,
}

pub(super) fn route_all(graph: &Graph, cards: &[Rect]) -> Vec<Arrow> {
    let edges = edges(graph);
    let mut arrows = Vec::new();
    for (index, &Edge { id, link, to }) in edges.iter().enumerate() {
        let start = cards[link.from.0];
        let end = cards[to.0];
        let leaving = edges
            .iter()
            .filter(|other| other.link.from == link.from)
            .map(|other| (cards[other.to.0].min.y, other.id));
        let arriving = edges
            .iter()
            .filter(|other| other.to == to)
            .map(|other| (cards[other.link.from.0].min.y, other.id));
        let tail = Pos::new(start.max.x + 1, start.min.y + port_offset(id, leaving));
        let head = Pos::new(end.min.x - 1, end.min.y + port_offset(id, arriving));
        // Five lanes to a gutter keep most arrows from running on top of one another.
        let lane = index as i32 % 5 * 5;
        let two_way = graph
            .links_from(to)
            .any(|(_, other)| other.back && other.to == Some(link.from));
        let is_locked = !link.needs.is_empty();
        let (colour, dash) = colour_and_dash(link.kind);
        arrows.push(Arrow {
            link: id,
            points: route(tail, head, end, lane),
            two_way,
            lock: is_locked.then(|| head - Pos::new(17, 0)),
            colour,
            dash,
        });
    }
    arrows
}

/// Leaves out goals, links by the tower, and ways back that share their forward link's arrow.
fn edges(graph: &Graph) -> Vec<Edge<'_>> {
    let mut edges = Vec::new();
    for (id, link) in graph.all_links() {
        let Some(to) = link.to else {
            continue;
        };
        let is_its_forward_link =
            |other: &Link| !other.back && other.from == to && other.to == Some(link.from);
        let shares_an_arrow = link.back && graph.links.iter().any(is_its_forward_link);
        if link.kind != LinkKind::Tower && !shares_an_arrow {
            edges.push(Edge { id, link, to });
        }
    }
    edges
}

/// How far down the side of a card an arrow meets it. The arrows at one side fan out along it, in
/// the order of their other ends, so each is given with the y of the card there.
fn port_offset(id: LinkId, at_this_side: impl Iterator<Item = (i32, LinkId)>) -> i32 {
    let mut arrows: Vec<_> = at_this_side.collect();
    arrows.sort();
    let rank = arrows
        .iter()
        .position(|&(_, other)| other == id)
        .unwrap_or(0);
    CARD.height * (rank as i32 + 1) / (arrows.len() as i32 + 1)
}

/// Straight across to a card in the next column, and otherwise along the gutter above the end card.
fn route(tail: Pos, head: Pos, end: Rect, lane: i32) -> Vec<Pos> {
    if (0..=GUTTER.width).contains(&(head.x - tail.x)) {
        return vec![tail, tail + Pos::new(8, 0), head - Pos::new(24, 0), head];
    }
    let right_of_start = tail.x + 12 + lane;
    let above_end = end.min.y - 10 - lane;
    let left_of_end = head.x - 26 - lane / 2;
    vec![
        tail,
        Pos::new(right_of_start, tail.y),
        Pos::new(right_of_start, above_end),
        Pos::new(left_of_end, above_end),
        Pos::new(left_of_end, head.y),
        head,
    ]
}

fn colour_and_dash(kind: LinkKind) -> (Rgb, Option<i32>) {
    match kind {
        LinkKind::Portal | LinkKind::Item => (Rgb::hex(0xb88cf8), Some(6)),
        LinkKind::Invasion => (Rgb::hex(0xf87868), Some(6)),
        LinkKind::Access => (Rgb::hex(0x48d8e0), Some(2)),
        LinkKind::Exit | LinkKind::Tower => (Rgb::hex(0xc8c0a8), None),
    }
}
