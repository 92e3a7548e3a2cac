//! Paints a diagram as pixels, for export.

use super::{Arrow, Diagram, KEY_COLOUR};
use crate::content::{Library, Rgb};
use crate::draw::{MapStyle, Scene, font};
use crate::grid::{Grid, Pos, Rect, Size, shapes};
use crate::level::Level;
use crate::world_map::WorldMap;

const LEGEND_COLOUR: Rgb = Rgb::hex(0x8a8498);

impl Diagram {
    /// The whole diagram, at twice its size.
    pub fn paint(&self, world_map: &WorldMap, library: &Library) -> Grid<Rgb> {
        let mut pixels = Grid::new(self.size, Self::BACKDROP);
        for arrow in &self.arrows {
            paint_arrow(&mut pixels, arrow);
        }
        for id in world_map.graph.ids() {
            fill(&mut pixels, self.cards[id.0].cells(), Self::PLATE);
            for (corner, text, colour) in self.captions(&world_map.graph, id) {
                paint_text(&mut pixels, &text, corner + Pos::new(0, 2), colour);
            }
        }
        let legend_corner = Pos::new(12, self.size.height - 16);
        paint_text(&mut pixels, Self::LEGEND, legend_corner, LEGEND_COLOUR);

        // The maps go on after the doubling, so that they show twice the detail.
        let mut large = Grid::from_fn(doubled(self.size), |pos| {
            pixels[Pos::new(pos.x / 2, pos.y / 2)]
        });
        for (card, map) in self.cards.iter().zip(&world_map.maps) {
            let area = Self::thumbnail(*card, map.size());
            large.paste(
                &scaled_map(map, library, doubled(area.size())),
                area.min * 2,
            );
        }
        large
    }
}

fn doubled(size: Size) -> Size {
    Size::new(2 * size.width, 2 * size.height)
}

fn scaled_map(map: &Level, library: &Library, size: Size) -> Grid<Rgb> {
    let scene = Scene::of_level(map, library, MapStyle::Tiles);
    Grid::from_fn(size, |pos| {
        scene.dot(Pos::new(
            pos.x * map.width() / size.width,
            pos.y * map.height() / size.height,
        ))
    })
}

fn fill(pixels: &mut Grid<Rgb>, dots: impl Iterator<Item = Pos>, colour: Rgb) {
    for dot in dots {
        pixels.set(dot, colour);
    }
}

fn paint_text(pixels: &mut Grid<Rgb>, text: &str, corner: Pos, colour: Rgb) {
    fill(pixels, font::ink(text, 1).map(|dot| dot + corner), colour);
}

fn paint_arrow(pixels: &mut Grid<Rgb>, arrow: &Arrow) {
    let line = arrow
        .points
        .windows(2)
        .flat_map(|leg| shapes::line(leg[0], leg[1]));
    for (along, dot) in (0..).zip(line) {
        if arrow.dash.is_none_or(|dash| along / dash % 2 == 0) {
            fill(pixels, Rect::at(dot, Size::new(2, 2)).cells(), arrow.colour);
        }
    }
    if let [tail, .., head] = arrow.points[..] {
        paint_arrowhead(pixels, head, -1, arrow.colour);
        if arrow.two_way {
            paint_arrowhead(pixels, tail, 1, arrow.colour);
        }
    }
    if let Some(centre) = arrow.lock {
        paint_padlock(pixels, centre);
    }
}

/// It widens from its tip: to the right if `x_step` is 1, and to the left if it is -1.
fn paint_arrowhead(pixels: &mut Grid<Rgb>, tip: Pos, x_step: i32, colour: Rgb) {
    for back in 0..8 {
        for aside in -back / 2..=back / 2 + 1 {
            pixels.set(tip + Pos::new(x_step * back, aside), colour);
        }
    }
}

fn paint_padlock(pixels: &mut Grid<Rgb>, centre: Pos) {
    let body = Rect::at(centre - Pos::new(4, 1), Size::new(9, 7));
    let shackle = Rect::at(centre - Pos::new(2, 5), Size::new(5, 5));
    fill(pixels, centre.within(6), Diagram::BACKDROP);
    fill(pixels, body.cells(), KEY_COLOUR);
    fill(pixels, shackle.rim(), KEY_COLOUR);
}
