//! A world as a diagram: a card for each place, and arrows that keep to the gutters between cards.

use std::collections::{BTreeMap, VecDeque};

use super::{MapStyle, Scene, font};
use crate::content::{Library, Rgb, Time};
use crate::grid::{Grid, Pos, Rect, Size, shapes};
use crate::world_map::{Graph, LinkId, LinkKind, PlaceId, PlaceKind, WorldMap};

const CARD: Size = Size::new(140, 140);
const GUTTER: Size = Size::new(64, 40);
/// The most cards that one step from the start stacks up before it takes another column.
const TALLEST: usize = 5;
const FEWEST_COLUMNS: usize = 4;

/// A link and, if it has one, its way back.
pub struct Arrow {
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
        let pitch = Pos::new(CARD.width + GUTTER.width, CARD.height + GUTTER.height);
        let corner = |seat: Pos| {
            Pos::new(
                seat.x * pitch.x + GUTTER.width,
                seat.y * pitch.y + GUTTER.height,
            )
        };
        let cards: Vec<Rect> = seats(graph)
            .into_iter()
            .map(|seat| Rect::at(corner(seat), CARD))
            .collect();
        let far = Rect::bounding(cards.iter().map(|card| card.max))
            .map_or(Pos::default(), |bounds| bounds.max);
        let size = Size::new(
            (far.x + GUTTER.width).max(font::width(Self::LEGEND, 1) + 24),
            far.y + GUTTER.height,
        );

        let is_drawn =
            |link: &crate::world_map::Link| link.by != LinkKind::Tower && link.to.is_some();
        let has_forward = |from, to| {
            graph
                .links
                .iter()
                .any(|it| !it.back && Some(it.from) == to && it.to == Some(from))
        };
        let drawn: Vec<_> = graph
            .all_links()
            .filter(|(_, it)| is_drawn(it) && !(it.back && has_forward(it.from, it.to)))
            .collect();
        let arrow = |(index, &(id, link)): (usize, &(LinkId, &crate::world_map::Link))| {
            let to = link.to?;
            // The arrows at one side of a card fan out along it, in the order of their other ends.
            let port = |shares: &dyn Fn(&crate::world_map::Link) -> Option<PlaceId>| {
                let mut others: Vec<_> = drawn
                    .iter()
                    .filter_map(|(other, it)| Some((cards[shares(it)?.0].min.y, *other)))
                    .collect();
                others.sort();
                let place = others
                    .iter()
                    .position(|&(_, other)| other == id)
                    .unwrap_or(0) as i32;
                CARD.height * (place + 1) / (others.len() as i32 + 1)
            };
            let (start, end) = (cards[link.from.0], cards[to.0]);
            let tail = Pos::new(
                start.max.x + 1,
                start.min.y + port(&|it| it.to.filter(|_| it.from == link.from)),
            );
            let head = Pos::new(
                end.min.x - 1,
                end.min.y + port(&|it| (it.to == link.to).then_some(it.from)),
            );
            let lane = index as i32 % 5 * 5;
            let (out, over, back) = (
                tail.x + 12 + lane,
                end.min.y - 10 - lane,
                head.x - 26 - lane / 2,
            );
            let points = match head.x - tail.x {
                0..=64 => vec![tail, tail + Pos::new(8, 0), head - Pos::new(24, 0), head],
                _ => vec![
                    tail,
                    Pos::new(out, tail.y),
                    Pos::new(out, over),
                    Pos::new(back, over),
                    Pos::new(back, head.y),
                    head,
                ],
            };
            let (colour, dash) = match link.by {
                LinkKind::Portal | LinkKind::Item => (0xb88cf8, Some(6)),
                LinkKind::Invasion => (0xf87868, Some(6)),
                LinkKind::Access => (0x48d8e0, Some(2)),
                LinkKind::Exit | LinkKind::Tower => (0xc8c0a8, None),
            };
            let two_way = graph
                .links_from(to)
                .any(|(_, it)| it.back && it.to == Some(link.from));
            let lock = link.needs.first().map(|_| head - Pos::new(17, 0));
            Some(Arrow {
                link: id,
                points,
                two_way,
                lock,
                colour: Rgb::hex(colour),
                dash,
            })
        };
        let arrows = drawn.iter().enumerate().filter_map(arrow).collect();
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
        const LETTERS: usize = 21;
        let place = &graph[id];
        let role = match () {
            () if place.kind == PlaceKind::Tower => ", shared",
            () if id == PlaceId::START => ", start",
            () if graph.is_goal(id) => ", goal",
            () if place.time == Time::Still => ", still",
            () => "",
        };
        let short = |key: &str| {
            key.strip_prefix(&format!("{} ", place.name))
                .unwrap_or(key)
                .to_owned()
        };
        let mut needs: Vec<String> = graph
            .links_from(id)
            .flat_map(|(_, link)| &link.needs)
            .map(|key| short(key))
            .collect();
        needs.dedup();
        let list = |verb: &str, keys: Vec<String>| {
            keys.first().map(|_| format!("{verb} {}", keys.join(", ")))
        };
        let lines = [
            (Some(place.name.clone()), 0xfff4d8),
            (
                Some(format!("{} {}{role}", place.kind.noun(), place.level)),
                0xb8b2c8,
            ),
            (
                list(
                    "holds",
                    place.keys.iter().map(|key| short(&key.name)).collect(),
                ),
                0xf8d860,
            ),
            (list("asks", needs), 0xf89880),
        ];
        let clipped = |text: String| {
            if text.chars().count() > LETTERS {
                text.chars().take(LETTERS - 2).chain("..".chars()).collect()
            } else {
                text
            }
        };
        let lines = lines
            .into_iter()
            .filter_map(|(text, colour)| Some((clipped(text?), Rgb::hex(colour))));
        (0..)
            .zip(lines)
            .map(|(row, (text, colour))| {
                (
                    self.cards[id.0].min + Pos::new(7, 83 + 13 * row),
                    text,
                    colour,
                )
            })
            .collect()
    }

    /// The whole diagram, at twice its size.
    pub fn paint(&self, world_map: &WorldMap, library: &Library) -> Grid<Rgb> {
        let mut pixels = Grid::new(self.size, Self::BACKDROP);
        let mut fill = |dots: &mut dyn Iterator<Item = Pos>, colour| {
            dots.for_each(|dot| pixels.set(dot, colour))
        };
        for Arrow {
            points,
            two_way,
            lock,
            colour,
            dash,
            ..
        } in &self.arrows
        {
            let line = (0..).zip(
                points
                    .windows(2)
                    .flat_map(|leg| shapes::line(leg[0], leg[1])),
            );
            let inked = line.filter(|(along, _)| dash.is_none_or(|dash| along / dash % 2 == 0));
            fill(
                &mut inked.flat_map(|(_, dot)| Rect::at(dot, Size::new(2, 2)).cells()),
                *colour,
            );
            for (&tip, way) in points
                .last()
                .map(|tip| (tip, -1))
                .into_iter()
                .chain(two_way.then(|| (&points[0], 1)))
            {
                fill(
                    &mut (0..8).flat_map(|back| {
                        (-back / 2..=back / 2 + 1)
                            .map(move |aside| tip + Pos::new(way * back, aside))
                    }),
                    *colour,
                );
            }
            if let Some(at) = *lock {
                fill(&mut at.within(6), Self::BACKDROP);
                fill(
                    &mut Rect::at(at - Pos::new(4, 1), Size::new(9, 7))
                        .cells()
                        .chain(
                            (at - Pos::new(0, 3))
                                .within(2)
                                .filter(|dot| dot.range(at - Pos::new(0, 3)) == 2),
                        ),
                    Rgb::hex(0xf8d860),
                );
            }
        }
        for id in world_map.graph.ids() {
            fill(&mut self.cards[id.0].cells(), Self::PLATE);
            for (corner, text, colour) in self.captions(&world_map.graph, id) {
                fill(
                    &mut font::ink(&text, 1).map(|dot| dot + corner + Pos::new(0, 2)),
                    colour,
                );
            }
        }
        fill(
            &mut font::ink(Self::LEGEND, 1).map(|dot| dot + Pos::new(12, self.size.height - 16)),
            Rgb::hex(0x8a8498),
        );
        let mut large = Grid::from_fn(
            Size::new(2 * self.size.width, 2 * self.size.height),
            |pos| pixels[Pos::new(pos.x / 2, pos.y / 2)],
        );
        for (card, map) in self.cards.iter().zip(&world_map.maps) {
            let (scene, area) = (
                Scene::of_level(map, library, MapStyle::Tiles),
                Self::thumbnail(*card, map.size()),
            );
            let size = Size::new(2 * area.size().width, 2 * area.size().height);
            let dot = |pos: Pos| {
                scene.dot(Pos::new(
                    pos.x * map.width() / size.width,
                    pos.y * map.height() / size.height,
                ))
            };
            large.paste(&Grid::from_fn(size, dot), area.min * 2);
        }
        large
    }
}

/// The column and row of each place: a column for each step from the start, wrapped like lines of text.
fn seats(graph: &Graph) -> Vec<Pos> {
    let mut steps: BTreeMap<PlaceId, usize> = BTreeMap::new();
    let mut layers: Vec<Vec<PlaceId>> = Vec::new();
    // Places that nothing leads to, and the tower, follow the rest.
    for root in graph.ids() {
        let mut waiting = VecDeque::from([(root, layers.len())]);
        while let Some((place, step)) = waiting.pop_front() {
            if *steps.entry(place).or_insert(step) == step
                && layers.get(step).is_none_or(|layer| !layer.contains(&place))
            {
                layers.resize(layers.len().max(step + 1), Vec::new());
                layers[step].push(place);
                let onward = graph
                    .links_from(place)
                    .filter(|(_, link)| link.by != LinkKind::Tower)
                    .filter_map(|(_, link)| link.to);
                waiting.extend(
                    onward
                        .filter(|to| !steps.contains_key(to))
                        .map(|to| (to, step + 1)),
                );
            }
        }
    }
    let columns: Vec<&[PlaceId]> = layers
        .iter()
        .flat_map(|layer| layer.chunks(TALLEST))
        .collect();
    let height = |across: usize| {
        columns
            .chunks(across)
            .map(|band| band.iter().map(|it| it.len()).max().unwrap_or(0))
            .sum::<usize>()
    };
    let across = (FEWEST_COLUMNS..)
        .find(|&across| 4 * height(across) <= 3 * across)
        .unwrap_or(FEWEST_COLUMNS);
    let (mut seats, mut top) = (vec![Pos::default(); graph.places.len()], 0);
    for band in columns.chunks(across) {
        for (x, column) in (0..).zip(band) {
            (top..)
                .zip(*column)
                .for_each(|(y, place)| seats[place.0] = Pos::new(x, y));
        }
        top += band
            .iter()
            .map(|column| column.len() as i32)
            .max()
            .unwrap_or(0);
    }
    seats
}
