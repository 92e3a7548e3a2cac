//! A world as a diagram: a card for each place, and arrows that keep to the gutters between cards.

mod arrows;
mod layout;
mod paint;

pub use layout::grid_positions;

use super::font;
use crate::content::{Rgb, Time};
use crate::grid::{Pos, Rect, Size};
use crate::world_map::{Graph, LinkId, PlaceId, PlaceKind};

const CARD: Size = Size::new(140, 140);
const GUTTER: Size = Size::new(64, 40);
/// The most characters that fit across a card.
const CAPTION_LENGTH: usize = 21;

const NAME_COLOUR: Rgb = Rgb::hex(0xfff4d8);
const DETAIL_COLOUR: Rgb = Rgb::hex(0xb8b2c8);
const KEY_COLOUR: Rgb = Rgb::hex(0xf8d860);
const NEED_COLOUR: Rgb = Rgb::hex(0xf89880);

/// A link and, if it has one, its way back.
pub struct Arrow {
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    pub link: LinkId,
    pub points: Vec<Pos>,
    pub two_way: bool,
    /// Where its lock is drawn, if it has one.
    pub lock: Option<Pos>,
    pub colour: Rgb,
    /// Portals are dashed, and garrison access is dotted: so many pixels on, and as many off.
    pub dash: Option<i32>,
}

/// The geometry of a diagram, in pixels.
pub struct Diagram {
    pub size: Size,
    pub cards: Vec<Rect>,
    pub arrows: Vec<Arrow>,
}

impl Diagram {
    pub const BACKDROP: Rgb = Rgb::hex(0x121018);
    pub const PLATE: Rgb = Rgb::hex(0x262332);
    pub const LEGEND: &str =
        "solid: exit   dashed: portal   dotted: garrison access   padlock: needs a key";

    pub fn of(graph: &Graph) -> Self {
        let cards: Vec<Rect> = layout::grid_positions(graph)
            .into_iter()
            .map(card_at)
            .collect();
        let far_corner = Rect::bounding(cards.iter().map(|card| card.max))
            .map_or(Pos::default(), |bounds| bounds.max);
        let legend_width = font::width(Self::LEGEND, 1) + 24;
        let size = Size::new(
            (far_corner.x + GUTTER.width).max(legend_width),
            far_corner.y + GUTTER.height,
        );
        let arrows = arrows::route_all(graph, &cards);
        Self {
            size,
            cards,
            arrows,
        }
    }

    /// The part of a card that shows a map of this size.
    pub fn thumbnail(card: Rect, map: Size) -> Rect {
        let room = Size::new(CARD.width - 12, 72);
        let fits_wide = map.width * room.height >= map.height * room.width;
        let size = if fits_wide {
            Size::new(room.width, (map.height * room.width / map.width).max(1))
        } else {
            Size::new((map.width * room.height / map.height).max(1), room.height)
        };
        Rect::at(
            card.min + Pos::new(6, 6) + room.centre() - size.centre(),
            size,
        )
    }

    /// The lines under a card's thumbnail, each with its top left corner and colour.
    pub fn captions(&self, graph: &Graph, id: PlaceId) -> Vec<(Pos, String, Rgb)> {
        let first_line = self.cards[id.0].min + Pos::new(7, 83);
        let mut captions = Vec::new();
        for (row, (text, colour)) in (0..).zip(caption_lines(graph, id)) {
            captions.push((first_line + Pos::new(0, 13 * row), clipped(text), colour));
        }
        captions
    }
}

/// The card in a column and row.
fn card_at(position: Pos) -> Rect {
    let corner = Pos::new(
        position.x * (CARD.width + GUTTER.width) + GUTTER.width,
        position.y * (CARD.height + GUTTER.height) + GUTTER.height,
    );
    Rect::at(corner, CARD)
}

/// A place's name, what it is, the keys that it holds, and the keys that its links need.
fn caption_lines(graph: &Graph, id: PlaceId) -> Vec<(String, Rgb)> {
    let place = &graph[id];
    let role = if place.kind == PlaceKind::Tower {
        ", shared"
    } else if id == PlaceId::START {
        ", start"
    } else if graph.is_goal(id) {
        ", goal"
    } else if place.time == Time::Still {
        ", still"
    } else {
        ""
    };
    let detail = format!("{} {}{role}", place.kind.noun(), place.level);
    let mut lines = vec![(place.name.clone(), NAME_COLOUR), (detail, DETAIL_COLOUR)];

    // A key that is named after the place need not repeat that name on its card.
    let prefix = format!("{} ", place.name);
    let shorten = |key: &str| key.strip_prefix(&prefix).unwrap_or(key).to_owned();
    let held: Vec<String> = place.keys.iter().map(|key| shorten(&key.name)).collect();
    if !held.is_empty() {
        lines.push((format!("holds {}", held.join(", ")), KEY_COLOUR));
    }
    let mut needed: Vec<String> = graph
        .links_from(id)
        .flat_map(|(_, link)| &link.needs)
        .map(|key| shorten(key))
        .collect();
    needed.dedup();
    if !needed.is_empty() {
        lines.push((format!("asks {}", needed.join(", ")), NEED_COLOUR));
    }
    lines
}

fn clipped(text: String) -> String {
    if text.chars().count() <= CAPTION_LENGTH {
        return text;
    }
    let start: String = text.chars().take(CAPTION_LENGTH - 2).collect();
    format!("{start}..")
}
