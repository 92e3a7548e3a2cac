//! A preview on its canvas, and what the status bar says about it.

use egui::{Align2, Ui, vec2};

use super::preview::{Preview, Request};
use crate::error::ErrorKind;
use crate::grid::Pos;
use crate::gui::canvas::{Canvas, CanvasFrame, Density};
use crate::gui::context::PaneContext;
use crate::gui::jobs::Job;
use crate::gui::panes::{describe_cell, zoom_text};
use crate::gui::theme;

/// Shows the job's newest preview. Until there is one, it shows the job's progress or error, and
/// gives no frame.
pub fn show_preview(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    name: &str,
    canvas: &mut Canvas,
    job: &Job<Request, Preview>,
) -> Option<CanvasFrame> {
    let Some(preview) = job.value() else {
        ui.centered_and_justified(|ui| match job.error() {
            Some(error) => ui.colored_label(theme::colours(ui).error, error.to_string()),
            None => {
                let percent = job.progress().unwrap_or(0.0) * 100.0;
                ui.weak(format!("Generating… {percent:.0}%"))
            }
        });
        return None;
    };
    let frame = canvas.show(ui, name, &preview.scene, cx.settings.grid);
    if let Some(mist) = &preview.mist {
        let colour = theme::of(preview.scene.art_set.mist_colour());
        frame.draw_mist(mist.size(), colour, 0.0, |pos| Density::of(mist[pos], 1.0));
    }
    canvas.show_overlays(&frame, &preview.overlays);
    frame.show_job_status(job.error(), job.progress());
    if let Some(rejection) = &preview.rejection
        && job.error().is_none()
        && job.progress().is_none()
    {
        let text = match rejection.kind() {
            ErrorKind::MissedConstraint => format!("A rejected try: {}", rejection.detail()),
            _ => format!("This map is refused: {}", rejection.detail()),
        };
        let top = frame.response.rect.center_top() + vec2(0.0, 12.0);
        frame.caption(top, Align2::CENTER_TOP, &text, 14.0, theme::FAULT);
    }
    if let Some(at) = frame.hover {
        frame.outline_cell(at, theme::POINTER);
        cx.out.hover = hover_text(preview, at);
    }
    let openness = preview.figures[0];
    cx.out.figures = format!(
        "{} · {:.0}% open · {:.1} ms · {}",
        preview.level.size(),
        openness * 100.0,
        preview.millis,
        zoom_text(canvas)
    );
    Some(frame)
}

/// The monsters that arrive on a cell, what the map has there, and what each overlay says of it.
fn hover_text(preview: &Preview, at: Pos) -> String {
    let mut parts: Vec<String> = preview
        .arrivals
        .iter()
        .filter(|arrival| arrival.at == at)
        .map(|arrival| arrival.species.clone())
        .collect();
    parts.extend(describe_cell(&preview.level, at));
    for overlay in preview.overlays.iter() {
        if let Some(key) = overlay.key_at(at) {
            parts.push(format!("{}: {}", overlay.title, key.meaning));
        }
    }
    format!("{at} {}", parts.join("  ·  "))
}
