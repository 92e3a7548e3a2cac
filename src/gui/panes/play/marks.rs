//! What the pane draws on the ground: the hum that was heard, the way to the pointer, an aim, and
//! the route of a run that has ended.

use egui::{Align2, Color32, vec2};

use super::chronicle::Trail;
use super::walk::{Danger, danger};
use crate::grid::{Pos, Rect};
use crate::gui::canvas::{CanvasFrame, middle};
use crate::gui::theme;
use crate::play::{Action, View};
use crate::words::counted;

/// Below this many points to a cell, the hum has no figures.
const SMALLEST_FIGURE: f32 = 22.0;

/// On each cell walked, how loud the hum was. A ring marks where a phase wall was heard.
pub fn hum(frame: &CanvasFrame, trail: &Trail, loudest: i32) {
    let (pen, visible) = (frame.pen(), frame.visible());
    for (&at, &hum) in trail
        .hum
        .iter()
        .filter(|&(&at, &hum)| hum > 0 && visible.contains(at))
    {
        let share = (hum as f32 / loudest.max(1) as f32).min(1.0);
        pen.glow(
            middle(at),
            0.3 + 0.35 * share,
            theme::HUM.gamma_multiply(0.25 + 0.4 * share),
        );
        if frame.camera.zoom >= SMALLEST_FIGURE {
            pen.text(
                middle(at),
                &hum.to_string(),
                0.3,
                theme::HUM.gamma_multiply(0.85),
            );
        }
    }
    for &at in trail.heard.iter().filter(|&&at| visible.contains(at)) {
        for radius in [0.34, 0.45] {
            pen.ring(middle(at), radius, 0.03, theme::PHASE);
        }
    }
}

/// Fires, the way that currents and gusts push, the fallen who will rise, and cracks where the party has dug.
pub fn gimmicks(frame: &CanvasFrame, view: View<'_>) {
    let pen = frame.pen();
    for at in view.fires().map(middle) {
        pen.glow(at, 0.9, theme::FLAME.gamma_multiply(0.7));
        for (size, colour) in [
            (1.0, theme::FAULT),
            (0.7, theme::FLAME),
            (0.38, theme::HIGHLIGHT),
        ] {
            let foot = at + vec2(0.0, 0.38);
            let tongue = [
                (0.08, -0.85),
                (0.34, -0.25),
                (0.2, 0.0),
                (-0.2, 0.0),
                (-0.34, -0.25),
            ];
            pen.polygon(&tongue.map(|(x, y)| foot + vec2(x, y) * size), colour);
        }
    }
    for at in view
        .party()
        .at
        .within(view.sight())
        .filter(|at| (at.x + at.y) % 2 == 0)
    {
        if let Some(heading) = view.push_at(at) {
            let way = vec2(heading.offset().x as f32, heading.offset().y as f32);
            let (tip, back) = (middle(at) + way * 0.14, middle(at) - way * 0.1);
            let wings = [back + way.rot90() * 0.2, tip, back - way.rot90() * 0.2];
            for (width, colour) in [
                (0.13, theme::OUTLINE.gamma_multiply(0.45)),
                (0.06, theme::POINTER),
            ] {
                pen.path(wings.into_iter(), width, colour);
            }
        }
    }
    for (at, turns) in view.graves() {
        pen.glow(middle(at), 0.6, theme::PHASE.gamma_multiply(0.6));
        pen.ring(middle(at), 0.38, 0.06, theme::PHASE);
        pen.text(middle(at), &turns.to_string(), 0.45, theme::POINTER);
    }
    for (at, blows) in view.diggings() {
        for crack in 0..2 * blows.min(4) {
            let way = egui::Vec2::angled(2.4 * crack as f32);
            pen.line(middle(at), middle(at) + way * 0.42, 0.07, theme::OUTLINE);
        }
    }
}

/// A dot for each step, and a cross for each that a meter in danger would stop the walk before.
pub fn path(frame: &CanvasFrame, view: View<'_>, route: &[Pos]) {
    let pen = frame.pen();
    let visible = frame.visible();
    for (&at, forecast) in route.iter().zip(view.forecast(route)) {
        let at = if visible.contains(at) {
            middle(at)
        } else {
            continue;
        };
        match danger(view, forecast) {
            None => {
                pen.disc(at, 0.13, theme::OUTLINE);
                pen.disc(at, 0.09, theme::POINTER);
            }
            Some(danger) => {
                for arm in [vec2(0.15, 0.15), vec2(0.15, -0.15)] {
                    pen.line(at - arm, at + arm, 0.08, colour_of(Some(danger)));
                }
            }
        }
    }
}

/// What a route would cost, and the colour to say it in.
pub fn path_cost(view: View<'_>, route: &[Pos]) -> Option<(String, Color32)> {
    let total = view.forecast(route).pop()?;
    let mut text = counted(total.turns, "turn");
    if view.crawl().is_some() {
        text += &format!(
            " · exhaustion {:+} · temptation {:+}",
            total.exhaustion, total.temptation
        );
    }
    let danger = danger(view, total);
    match danger {
        Some(Danger::Fatal) => text += "\nThis would lose the run, unless the mist is cleared.",
        Some(Danger::Near(meter)) => {
            text += &format!("\nThe walk stops when {meter} is nearly full.")
        }
        None => {}
    }
    Some((text, colour_of(danger)))
}

fn colour_of(danger: Option<Danger>) -> Color32 {
    match danger {
        None => theme::POINTER,
        Some(Danger::Near(_)) => theme::HIGHLIGHT,
        Some(Danger::Fatal) => theme::FAULT,
    }
}

/// Text beside a cell, on whichever side keeps it on the canvas.
pub fn tag(frame: &CanvasFrame, at: Pos, text: &str, colour: Color32) {
    let (cell, canvas) = (frame.camera.cell(at), frame.response.rect);
    let (y, anchor) = if cell.center().y < canvas.top() + 80.0 {
        (cell.bottom() + 6.0, Align2::CENTER_TOP)
    } else {
        (cell.top() - 6.0, Align2::CENTER_BOTTOM)
    };
    frame.caption(egui::pos2(cell.center().x, y), anchor, text, 13.0, colour);
}

/// The reach of an explosive thrown at a cell.
pub fn aim(frame: &CanvasFrame, view: View<'_>, aim: Pos) {
    let refusal = view.refusal(Action::Throw(aim));
    let colour = if refusal.is_none() {
        theme::HIGHLIGHT
    } else {
        theme::FAULT
    };
    let blast = Rect { min: aim, max: aim }.grown(view.kit().blast_radius);
    frame
        .pen()
        .dashes(middle(view.party().at), middle(aim), 0.05, colour);
    frame
        .painter
        .rect_filled(frame.camera.rect(blast), 0.0, colour.gamma_multiply(0.18));
    frame.outline_rect(blast, colour);
    let text = match refusal {
        Some(refusal) => format!("Not there: {refusal}."),
        None if blast.contains(view.party().at) => "The party is in this blast.".to_owned(),
        None => return,
    };
    tag(frame, Pos::new(aim.x, blast.min.y), &text, theme::FAULT);
}

/// The way that the party went, and where it was hurt.
pub fn route(frame: &CanvasFrame, trail: &Trail) {
    let pen = frame.pen();
    for visit in &trail.visits {
        for (width, colour) in [(0.26, theme::OUTLINE), (0.14, theme::HIGHLIGHT)] {
            pen.path(visit.iter().map(|&at| middle(at)), width, colour);
        }
        pen.ring(middle(visit[0]), 0.4, 0.12, theme::HIGHLIGHT);
    }
    for (&at, &lost) in &trail.hurt {
        pen.glow(middle(at), 0.6 + (lost as f32).sqrt() / 5.0, theme::FAULT);
    }
}
