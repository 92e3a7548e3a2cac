//! Which part of the map the pane shows: as much of what is known as it can, with the party in it.

use egui::{Pos2, Ui, Vec2, vec2};

use crate::grid::Rect;
use crate::gui::canvas::Viewport;

/// A map is shown whole if that leaves each cell this many points.
const SMALLEST_FITTED_CELL: f32 = 20.0;
/// The sizes of a cell that the camera chooses among, largest first.
const ZOOMS: [f32; 4] = [64.0, 48.0, 32.0, 24.0];
/// The share of the way to its place that is left after a second.
const LAG: f32 = 1e-5;

/// What the camera has to show.
pub struct Subject {
    pub map: Rect,
    pub known: Rect,
    pub party: Pos2,
    pub sight: i32,
    /// The run has ended, so the party is not followed.
    pub is_over: bool,
}

#[derive(Default)]
pub struct Follower {
    /// As of the last frame.
    shown: Option<Viewport>,
    /// The size of a cell that the designer chose with the wheel.
    zoom: Option<f32>,
    /// Where the designer has moved the view to. It holds until the game changes.
    held: Option<Vec2>,
    /// All that is known is fitted in.
    pub fits: bool,
}

impl Follower {
    pub fn toggle_fit(&mut self) {
        *self = Self {
            shown: self.shown,
            fits: !self.fits,
            ..Self::default()
        };
    }

    /// Goes back to the party. With `at_once` it does not glide there.
    pub fn release(&mut self, at_once: bool) {
        self.held = None;
        self.shown.take_if(|_| at_once);
    }

    /// Stays where the designer has put it.
    pub fn hold(&mut self, viewport: Viewport) {
        if self.shown.is_some_and(|shown| shown.zoom != viewport.zoom) {
            self.zoom = Some(viewport.zoom);
        }
        self.held = Some(viewport.centre);
        self.shown = Some(viewport);
    }

    pub fn look_at(&mut self, centre: Vec2) {
        self.held = Some(centre);
    }

    /// The viewport for this frame, in the room that `ui` has left.
    pub fn advance(&mut self, ui: &Ui, subject: &Subject, glides: bool) -> Viewport {
        let mut next = self.target(ui.available_size().max(Vec2::splat(32.0)), subject);
        if let Some(shown) = self.shown.filter(|_| glides) {
            let left = LAG.powf(ui.input(|input| input.stable_dt));
            let gap = (shown.centre - next.centre) * left;
            let zoom_gap = (shown.zoom - next.zoom) * left;
            if gap.length() * next.zoom > 0.5 || zoom_gap.abs() > 0.1 {
                next = Viewport {
                    centre: next.centre + gap,
                    zoom: next.zoom + zoom_gap,
                };
                ui.ctx().request_repaint();
            }
        }
        *self.shown.insert(next)
    }

    fn target(&self, room: Vec2, subject: &Subject) -> Viewport {
        let fitted = |area: Rect| whole_points((room / extent(area)).min_elem().min(ZOOMS[0]));
        let sighted = room.min_elem() / (2 * subject.sight + 1) as f32;
        let near = ZOOMS
            .into_iter()
            .find(|&zoom| zoom <= sighted)
            .unwrap_or(ZOOMS[ZOOMS.len() - 1]);
        let zoom = match self.zoom {
            Some(chosen) => chosen,
            None if self.fits != subject.is_over => {
                fitted(subject.known.grown(1).clipped(subject.map))
            }
            None if subject.known == subject.map && fitted(subject.map) >= SMALLEST_FITTED_CELL => {
                fitted(subject.map)
            }
            None => near.max(fitted(subject.map)),
        };
        let half = room / zoom / 2.0;
        let known = subject.known.grown(1).clipped(subject.map);
        let least = vec2(known.min.x as f32, known.min.y as f32);
        let most = least + extent(known);
        let along = |axis: usize| {
            let on_known = within(subject.party[axis], least[axis], most[axis], half[axis]);
            within(on_known, 0.0, extent(subject.map)[axis], half[axis])
        };
        Viewport {
            centre: self.held.unwrap_or(vec2(along(0), along(1))),
            zoom,
        }
    }
}

/// The centre nearest to `wanted` from which a view, `half` to each side, stays between two ends.
/// A view that is too wide for that has them in its middle.
fn within(wanted: f32, least: f32, most: f32, half: f32) -> f32 {
    if most - least <= 2.0 * half {
        least.midpoint(most)
    } else {
        wanted.max(least + half).min(most - half)
    }
}

fn extent(area: Rect) -> Vec2 {
    vec2(area.size().width as f32, area.size().height as f32)
}

/// Whole points to a cell keep the art even.
fn whole_points(zoom: f32) -> f32 {
    if zoom >= 4.0 { zoom.floor() } else { zoom }
}
