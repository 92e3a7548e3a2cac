//! Shaped waves on a timeline that can be scrubbed, and their entrances on a turn-based map.

use egui::{Align2, FontId, Rangef, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::siege::SPAN;
use crate::content::field::Choice as _;
use crate::gui::canvas::CanvasFrame;
use crate::gui::theme;
use crate::level::Level;
use crate::play::gate;
use crate::schedule::{Ticks, Wave, seconds, ticks};
use crate::siege::Bout;

/// The room that the names of the lanes take.
const MARGIN: f32 = 52.0;
const LANES: [&str; 6] = ["one", "pair", "pack", "spread", "stream", "bouts"];

/// A lane for each shape and one for bouts, with quiet stretches shaded across them all.
pub fn show(ui: &mut Ui, waves: &[Wave], bouts: &[Bout], clock: &mut f64) {
    let (response, painter) = ui.allocate_painter(
        ui.available_size().max(vec2(200.0, 70.0)),
        Sense::click_and_drag(),
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Wave timeline"));
    let track = Rect {
        min: response.rect.min + vec2(MARGIN, 0.0),
        max: response.rect.max - vec2(14.0, 13.0),
    };
    let x = |at: Ticks| track.left() + (seconds(at) / SPAN).min(1.0) as f32 * track.width();
    let (lanes, font, ink) = (
        &LANES[..5 + bouts.len().min(1)],
        FontId::proportional(10.5),
        ui.visuals().text_color(),
    );
    let lane = |place: usize| {
        Rangef::point(track.top() + track.height() * (place as f32 + 0.5) / lanes.len() as f32)
            .expand(track.height() / lanes.len() as f32 * 0.4)
    };
    painter.rect_filled(track, 2.0, theme::PLATE);
    for (place, name) in lanes.iter().enumerate() {
        painter.text(
            pos2(track.left() - 6.0, lane(place).center()),
            Align2::RIGHT_CENTER,
            name,
            font.clone(),
            ink,
        );
    }
    for second in (0..=SPAN as i32).step_by(20) {
        painter.text(
            pos2(x(ticks(second.into())), track.bottom() + 1.0),
            Align2::CENTER_TOP,
            format!("{second} s"),
            font.clone(),
            ink,
        );
    }
    let mut notes = Vec::new();
    let mut bar = |from: Ticks, to: Ticks, rows: Rangef, colour, note: String| {
        let area = Rect::from_x_y_ranges(x(from)..=(x(to) - 1.0).max(x(from) + 4.0), rows);
        painter.rect_filled(area, 1.0, colour);
        notes.extend(
            response
                .hover_pos()
                .filter(|&pointer| area.expand(2.0).contains(pointer))
                .map(|_| note),
        );
    };
    for (number, wave) in (1..).zip(waves) {
        if wave.quiet > 0 {
            bar(
                wave.end(),
                wave.end() + wave.quiet,
                track.y_range(),
                theme::GRID,
                format!("Quiet for {:.1} s", seconds(wave.quiet)),
            );
        }
        let note = format!(
            "Wave {number} at {:.1} s: {} of {}",
            seconds(wave.at),
            wave.shape.variant().key(),
            wave.entrants.len()
        );
        bar(
            wave.at,
            wave.end(),
            lane(wave.shape as usize),
            theme::shape(wave.shape),
            note,
        );
    }
    for bout in bouts {
        bar(
            bout.at,
            bout.until.unwrap_or(ticks(SPAN)),
            lane(5),
            theme::power(bout.attacks[0]),
            bout.to_string(),
        );
    }
    if let Some(pointer) = response.interact_pointer_pos() {
        *clock = f64::from(((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0)) * SPAN;
        ui.ctx().request_repaint();
    }
    painter.vline(x(ticks(*clock)), track.y_range(), (1.5, theme::POINTER));
    response.on_hover_text_at_pointer(if notes.is_empty() {
        "Drag to scrub. Grey bands are quiet stretches.".to_owned()
    } else {
        notes.join("\n")
    });
}

/// Where, and in which turns, the wave under the playhead enters.
pub fn entrances(stage: &CanvasFrame, level: &Level, waves: &[Wave], clock: f64) {
    let Some(wave) = waves
        .iter()
        .rfind(|wave| wave.at <= ticks(clock))
        .or(waves.first())
    else {
        return;
    };
    let mut turns = std::collections::BTreeMap::<_, Vec<String>>::new();
    for (entrant, gate) in wave
        .entrants
        .iter()
        .filter_map(|entrant| Some((entrant, gate(level, entrant.bearing)?)))
    {
        turns
            .entry(gate)
            .or_default()
            .push(seconds(entrant.at).ceil().to_string());
    }
    let colour = theme::shape(wave.shape);
    for (gate, turns) in turns {
        let (from, to) = (
            stage.camera.cell(gate).center(),
            stage.camera.cell(level.start).center(),
        );
        stage.painter.extend(egui::Shape::dashed_line(
            &[from, to],
            (2.0, colour),
            7.0,
            5.0,
        ));
        stage.frame_cell(gate, colour);
        let text = format!("{}: turn {}", wave.shape.variant().key(), turns.join(", "));
        stage.caption(
            from.lerp(to, 0.15),
            Align2::CENTER_CENTER,
            &text,
            12.0,
            colour,
        );
    }
}
