//! The mist as it rolls from one turn's shape to the next, and the light that falls off from the party.

use egui::{Color32, Mesh, Pos2, Shape, Ui, pos2};

use crate::grid::{Grid, Pos, Size};
use crate::gui::canvas::{CanvasFrame, Density, ease_out};
use crate::gui::settings::Pace;
use crate::level::Mist;
use crate::play::{Seen, View};

/// How long the mist takes to settle, in seconds.
const ROLL: f32 = 0.7;
/// How far it blows in a turn, in cells.
const WIND: f32 = 0.22;
/// How much of its strength it has over remembered ground, and over the unknown.
const REMEMBERED: f32 = 0.45;
const UNKNOWN: f32 = 0.2;
/// How dark the edge of sight is, and the edge of what is known.
const EDGE_OF_SIGHT: f32 = 0.4;
const EDGE_OF_KNOWN: f32 = 0.62;
/// With more cells than this in view, light is too fine to make out.
const MOST_CELLS: usize = 12_000;

#[derive(Default)]
pub struct Weather {
    /// The mist before the last change, and how far it had blown.
    before: Option<(Grid<Mist>, f32)>,
    /// How far it has come since, from 0 to 1.
    progress: f32,
    drift: f32,
}

impl Weather {
    /// The game has moved on from a moment with this mist, or with none has jumped.
    pub fn roll_from(&mut self, mist: Option<Grid<Mist>>) {
        self.before = mist.map(|mist| (mist, self.drift));
        self.progress = 0.0;
    }

    pub fn advance(&mut self, ui: &Ui, pace: Pace, turn: u32) {
        let elapsed = ui.input(|input| input.stable_dt);
        self.progress += pace.factor().map_or(1.0, |factor| elapsed * factor / ROLL);
        self.before.take_if(|_| self.progress >= 1.0);
        let settled = WIND * turn as f32;
        self.drift = match self.before {
            Some((_, drift)) => {
                ui.ctx().request_repaint();
                egui::lerp(drift..=settled, ease_out(self.progress))
            }
            None => settled,
        };
    }

    /// Mist is driven off from the party outwards, and comes back from the outside in.
    pub fn draw_mist(
        &self,
        frame: &CanvasFrame,
        view: View<'_>,
        mist: &Grid<Mist>,
        colour: Color32,
    ) {
        let party = view.party().at;
        frame.draw_mist(view.size(), colour, self.drift, |pos| {
            let strength = match view.seen(pos) {
                Seen::Now => 1.0,
                Seen::Before => REMEMBERED,
                Seen::Never => return Density::of(Mist::Hard, UNKNOWN),
            };
            let now = Density::of(mist[pos], strength);
            let Some(was) = self.before.as_ref().and_then(|(before, _)| before.get(pos)) else {
                return now;
            };
            let outwards = (pos.range(party) as f32 / view.sight().max(1) as f32).min(1.0);
            let delay = if mist[pos] == Mist::None {
                outwards
            } else {
                1.0 - outwards
            };
            Density::of(was, strength).towards(now, (2.0 * self.progress - delay).clamp(0.0, 1.0))
        });
    }
}

/// Shades what is in sight by its distance from `lamp`, and softens the edge of what is known.
pub fn draw_light(frame: &CanvasFrame, view: View<'_>, lamp: Pos2, dark: Color32) {
    let cells = frame.visible().clipped(view.size().rect());
    if view.is_lit() || !(1..=MOST_CELLS).contains(&cells.size().area()) {
        return;
    }
    let around = cells.grown(1);
    let seen = Grid::from_fn(around.size(), |pos| {
        let pos = pos + around.min;
        if view.size().contains(pos) {
            view.seen(pos)
        } else {
            Seen::Before
        }
    });
    let reach = view.sight() as f32 + 1.0;
    let mut mesh = Mesh::default();
    for cell in cells
        .cells()
        .filter(|&cell| seen[cell - around.min] != Seen::Never)
    {
        let corners = Size::new(2, 2).cells().map(|offset| {
            let corner = cell + offset;
            let point = pos2(corner.x as f32, corner.y as f32);
            let mut touching = Size::new(2, 2)
                .cells()
                .map(|back: Pos| seen[corner - back - around.min]);
            let darkness = if touching.any(|seen| seen == Seen::Never) {
                EDGE_OF_KNOWN
            } else if seen[cell - around.min] == Seen::Now {
                EDGE_OF_SIGHT * (point.distance(lamp) / reach).min(1.0).powi(2)
            } else {
                0.0
            };
            (frame.camera.point(point), dark.gamma_multiply(darkness))
        });
        let first = mesh.vertices.len() as u32;
        corners.for_each(|(point, shade)| mesh.colored_vertex(point, shade));
        if mesh.vertices[first as usize..]
            .iter()
            .all(|vertex| vertex.color.a() == 0)
        {
            mesh.vertices.truncate(first as usize);
        } else {
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
    }
    frame.painter.add(Shape::mesh(mesh));
}
