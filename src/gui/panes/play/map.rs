//! The play pane's map: what the party sees, and the captions over it.

use std::sync::Arc;

use egui::{Align2, Pos2, Ui, vec2};

use super::text::{cell_text, link_at, summary};
use super::{PlayPane, PlayTools, SceneKey};
use crate::content::Rgb;
use crate::draw::{ArtSet, Overlay, Scene};
use crate::grid::{Pos, Rect};
use crate::gui::canvas::CanvasFrame;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::jobs::ByAddress;
use crate::gui::theme;
use crate::play::{Action, Event, EventKind, Game, KnownLink, Outcome, Run, View};

/// A map is shown whole if that leaves each cell this many points.
const SMALLEST_FITTED_CELL: f32 = 24.0;

impl PlayPane {
    pub(super) fn show_map(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        tools: &PlayTools,
    ) -> Option<CanvasFrame> {
        self.follow_party(ui);
        let run = self.run.as_ref()?;
        let style = cx.settings.style;
        let view = run.game().view(tools.reveal);
        let setup = run.game().setup();
        let art_set = self
            .art_set
            .get((style, ByAddress(setup.level.clone())), || {
                Arc::new(ArtSet::of(&setup.level, setup.library(), style))
            });
        let key = SceneKey {
            moves: self.moves,
            style,
            reveal: tools.reveal,
            enemy_overlay: tools.enemy_overlay,
        };
        let (scene, overlays) = self.scene.get(key, || {
            let scene = Scene::of_view(view, art_set.clone());
            let mut overlays = Vec::new();
            if tools.enemy_overlay {
                overlays.push(enemy_overlay(run.game(), tools.reveal));
            }
            (Arc::new(scene), Arc::new(overlays))
        });
        let frame = self.canvas.show(ui, "Play canvas", scene, cx.settings.grid);
        self.canvas.show_overlays(&frame, overlays);
        mark_blows(&frame, run);
        if let Some(aim) = &mut self.aim {
            if let Some(at) = frame.hover
                && ui.input(|input| input.pointer.is_moving())
            {
                *aim = at;
            }
            draw_aim(&frame, view, *aim);
        }
        if let Some(cause) = view.ending() {
            draw_ending(&frame, run.game(), cause);
        } else if let Some(link) = link_at(view, view.party().at) {
            draw_link_underfoot(ui, &frame, &link);
        }
        if let Some(at) = frame.hover {
            frame.outline_cell(at, theme::POINTER.gamma_multiply(0.6));
            cx.out.hover = cell_text(view, at);
        }
        let (name, seed) = match run.game().journey_setup() {
            Some(journey) => (&journey.world_map.preset, journey.world_map.seed),
            None => (&setup.blueprint.name, setup.level.seed),
        };
        cx.out.figures = format!("{name} · seed {seed} · turn {}", run.game().turn());
        Some(frame)
    }

    /// After each move, centres a large map on the party. A small one is fitted on arrival.
    fn follow_party(&mut self, ui: &Ui) {
        let Some(run) = &self.run else { return };
        if self.followed == Some(self.moves) {
            return;
        }
        self.followed = Some(self.moves);
        let view = run.game().view(false);
        let level = run.game().level();
        let cells = vec2(level.width() as f32, level.height() as f32);
        let fits = (ui.available_size() / cells).min_elem() >= SMALLEST_FITTED_CELL;
        let has_arrived = latest_events(run)
            .iter()
            .any(|event| event.kind() == EventKind::Travel);
        if !fits {
            let zoom = if view.crawl().is_some() { 48.0 } else { 32.0 };
            self.canvas.centre_on(view.party().at, zoom);
        } else if has_arrived {
            self.canvas.fit();
        }
    }
}

/// The events of the last action.
fn latest_events(run: &Run) -> &[Event] {
    run.past().last().map_or(&[], |played| &played.events)
}

fn enemy_overlay(game: &Game, reveals_all: bool) -> Overlay {
    let mut overlay = Overlay::new("Enemies", game.level().size());
    let plans = game.enemy_plans(reveals_all);
    overlay.tint("what they see", Rgb::hex(0xb03838), plans.watched);
    for walk in plans.walks {
        overlay.trail("where they are going", Rgb::hex(0xff9a3c), walk);
    }
    overlay
}

/// Frames the cells where the last action did harm.
fn mark_blows(frame: &CanvasFrame, run: &Run) {
    for event in latest_events(run) {
        match event.kind() {
            EventKind::Hurt | EventKind::Explosion => frame.outline_cell(event.at, theme::FAULT),
            EventKind::Hit | EventKind::Slain => frame.outline_cell(event.at, theme::HIGHLIGHT),
            _ => {}
        }
    }
}

/// The point that captions hang from.
fn caption_top(frame: &CanvasFrame) -> Pos2 {
    frame.response.rect.center_top() + vec2(0.0, 12.0)
}

/// The reach of an explosive thrown at `aim`, and how to throw it.
fn draw_aim(frame: &CanvasFrame, view: View<'_>, aim: Pos) {
    let colour = if view.refusal(Action::Throw(aim)).is_none() {
        theme::HIGHLIGHT
    } else {
        theme::FAULT
    };
    let blast = Rect { min: aim, max: aim }.grown(view.kit().blast_radius);
    frame.outline_rect(blast, colour);
    frame.caption(
        caption_top(frame),
        Align2::CENTER_TOP,
        "Aim with the pointer or the movement keys. Click or Enter throws; Esc does not.",
        14.0,
        theme::POINTER,
    );
}

/// Says where the way that the party stands on leads, and which key takes it.
fn draw_link_underfoot(ui: &Ui, frame: &CanvasFrame, link: &KnownLink) {
    let enter = Command::Enter.key_text(ui.ctx());
    let hack = Command::Hack.key_text(ui.ctx());
    let advice = if !link.lacks.is_empty() {
        String::new()
    } else if link.shut {
        format!(" {hack} tries to.")
    } else if link.to.is_none() && link.kind.is_portal() && !link.is_last {
        format!(" The way back may be hard to find. {enter} enters it.")
    } else {
        format!(" {enter} takes it.")
    };
    let text = format!("Here: {}.{advice}", link.text);
    let top = caption_top(frame);
    frame.caption(top, Align2::CENTER_TOP, &text, 15.0, theme::HIGHLIGHT);
}

fn draw_ending(frame: &CanvasFrame, game: &Game, cause: &str) {
    let (title, colour) = if game.outcome() == Some(Outcome::Won) {
        ("Won", theme::HIGHLIGHT)
    } else {
        ("Lost", theme::FAULT)
    };
    let top = caption_top(frame);
    frame.caption(top, Align2::CENTER_TOP, title, 34.0, colour);
    let text = format!("{cause}\n{}", summary(game));
    let below = top + vec2(0.0, 52.0);
    frame.caption(below, Align2::CENTER_TOP, &text, 15.0, theme::POINTER);
}
