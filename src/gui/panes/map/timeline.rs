//! Shaped waves on a timeline that can be scrubbed, and their entrances on a turn-based map.

use std::collections::BTreeMap;

use egui::{
    Align2, Color32, FontId, Painter, Rangef, Rect, Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2,
};

use super::siege::SPAN;
use crate::content::WaveShape;
use crate::content::field::Choice as _;
use crate::grid::Pos;
use crate::gui::canvas::CanvasFrame;
use crate::gui::theme;
use crate::level::Level;
use crate::play::gate;
use crate::schedule::{Ticks, Wave, seconds, ticks};
use crate::siege::Bout;

/// The room that the names of the lanes take.
const MARGIN: f32 = 52.0;
const LANES: [&str; 6] = ["one", "pair", "pack", "spread", "stream", "bouts"];
/// It comes last, so that it can be left out when there are no bouts.
const BOUT_LANE: usize = 5;

fn lane_of(shape: WaveShape) -> usize {
    match shape {
        WaveShape::One => 0,
        WaveShape::Pair => 1,
        WaveShape::Pack => 2,
        WaveShape::Spread => 3,
        WaveShape::Stream => 4,
    }
}

/// The part of the timeline that bars are drawn on: time runs across it, and lanes down it.
struct Track {
    area: Rect,
    lanes: &'static [&'static str],
}

/// A wave, a quiet stretch or a bout.
struct Bar {
    area: Rect,
    colour: Color32,
    tooltip: String,
}

impl Track {
    fn x(&self, at: Ticks) -> f32 {
        self.area.left() + (seconds(at) / SPAN).min(1.0) as f32 * self.area.width()
    }

    fn seconds_at(&self, x: f32) -> f64 {
        let share = (x - self.area.left()) / self.area.width();
        f64::from(share.clamp(0.0, 1.0)) * SPAN
    }

    fn lane(&self, index: usize) -> Rangef {
        let count = self.lanes.len() as f32;
        let middle = self.area.top() + self.area.height() * (index as f32 + 0.5) / count;
        Rangef::point(middle).expand(self.area.height() / count * 0.4)
    }

    /// The area of a bar, which is wide enough to see however short a time it lasts.
    fn bar_area(&self, from: Ticks, to: Ticks, rows: Rangef) -> Rect {
        let left = self.x(from);
        let right = (self.x(to) - 1.0).max(left + 4.0);
        Rect::from_x_y_ranges(left..=right, rows)
    }

    /// The background, the names of the lanes, and the times.
    fn draw(&self, painter: &Painter, text_colour: Color32) {
        let font = FontId::proportional(10.5);
        painter.rect_filled(self.area, 2.0, theme::PLATE);
        for (index, name) in self.lanes.iter().enumerate() {
            let at = pos2(self.area.left() - 6.0, self.lane(index).center());
            painter.text(at, Align2::RIGHT_CENTER, name, font.clone(), text_colour);
        }
        for second in (0..=SPAN as i32).step_by(20) {
            let at = pos2(self.x(ticks(second.into())), self.area.bottom() + 1.0);
            let text = format!("{second} s");
            painter.text(at, Align2::CENTER_TOP, text, font.clone(), text_colour);
        }
    }

    fn bars(&self, waves: &[Wave], bouts: &[Bout]) -> Vec<Bar> {
        let mut bars = Vec::new();
        for (number, wave) in (1..).zip(waves) {
            if wave.quiet > 0 {
                bars.push(Bar {
                    area: self.bar_area(wave.end(), wave.end() + wave.quiet, self.area.y_range()),
                    colour: theme::GRID,
                    tooltip: format!("Quiet for {:.1} s", seconds(wave.quiet)),
                });
            }
            bars.push(Bar {
                area: self.bar_area(wave.at, wave.end(), self.lane(lane_of(wave.shape))),
                colour: theme::shape(wave.shape),
                tooltip: format!(
                    "Wave {number} at {:.1} s: {} of {}",
                    seconds(wave.at),
                    wave.shape.variant().key(),
                    wave.entrants.len()
                ),
            });
        }
        for bout in bouts {
            let until = bout.until.unwrap_or(ticks(SPAN));
            bars.push(Bar {
                area: self.bar_area(bout.at, until, self.lane(BOUT_LANE)),
                colour: theme::power(bout.attacks[0]),
                tooltip: bout.to_string(),
            });
        }
        bars
    }
}

/// A lane for each shape and one for bouts, with quiet stretches shaded across them all.
pub fn show(ui: &mut Ui, waves: &[Wave], bouts: &[Bout], clock: &mut f64) {
    let size = ui.available_size().max(vec2(200.0, 70.0));
    let (response, painter) = ui.allocate_painter(size, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Wave timeline"));
    let lane_count = if bouts.is_empty() {
        BOUT_LANE
    } else {
        LANES.len()
    };
    let track = Track {
        area: Rect {
            min: response.rect.min + vec2(MARGIN, 0.0),
            max: response.rect.max - vec2(14.0, 13.0),
        },
        lanes: &LANES[..lane_count],
    };
    track.draw(&painter, ui.visuals().text_color());
    let mut tooltips = Vec::new();
    for bar in track.bars(waves, bouts) {
        painter.rect_filled(bar.area, 1.0, bar.colour);
        if let Some(pointer) = response.hover_pos()
            && bar.area.expand(2.0).contains(pointer)
        {
            tooltips.push(bar.tooltip);
        }
    }
    if let Some(pointer) = response.interact_pointer_pos() {
        *clock = track.seconds_at(pointer.x);
        ui.ctx().request_repaint();
    }
    let playhead = track.x(ticks(*clock));
    painter.vline(playhead, track.area.y_range(), (1.5, theme::POINTER));
    response.on_hover_text_at_pointer(if tooltips.is_empty() {
        "Drag to scrub. Grey bands are quiet stretches.".to_owned()
    } else {
        tooltips.join("\n")
    });
}

/// Where, and in which turns, the wave under the playhead enters.
pub fn draw_entrances(frame: &CanvasFrame, level: &Level, waves: &[Wave], clock: f64) {
    let latest = waves.iter().rfind(|wave| wave.at <= ticks(clock));
    let Some(wave) = latest.or(waves.first()) else {
        return;
    };
    let mut turns_by_gate: BTreeMap<Pos, Vec<String>> = BTreeMap::new();
    for entrant in &wave.entrants {
        if let Some(gate) = gate(level, entrant.bearing) {
            let turn = seconds(entrant.at).ceil().to_string();
            turns_by_gate.entry(gate).or_default().push(turn);
        }
    }
    let colour = theme::shape(wave.shape);
    for (gate, turns) in turns_by_gate {
        let from = frame.camera.cell(gate).center();
        let to = frame.camera.cell(level.start()).center();
        let dashes = Shape::dashed_line(&[from, to], (2.0, colour), 7.0, 5.0);
        frame.painter.extend(dashes);
        frame.outline_cell(gate, colour);
        let text = format!("{}: turn {}", wave.shape.variant().key(), turns.join(", "));
        frame.caption(
            from.lerp(to, 0.15),
            Align2::CENTER_CENTER,
            &text,
            12.0,
            colour,
        );
    }
}
