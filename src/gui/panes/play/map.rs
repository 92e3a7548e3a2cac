//! The play pane's map: what the party sees, and the captions over it.

use super::{PlayPane, PlayTools, panel};
use crate::content::Rgb;
use crate::draw::{ArtSet, Overlay, Scene};
use crate::grid::Pos;
use crate::gui::canvas::CanvasFrame;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::jobs::Same;
use crate::gui::panes::describe_tile;
use crate::gui::theme;
use crate::play::{Action, EventKind, Outcome, Seen, View};
use egui::{Align2, Ui, vec2};
use std::sync::Arc;

impl PlayPane {
    pub(super) fn show_map(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        tools: &PlayTools,
    ) -> Option<CanvasFrame> {
        let (run, style) = (&self.run.as_ref()?.0, cx.settings.style);
        let view = run.game().view(tools.reveal);
        let (setup, party) = (view.setup(), view.party().at);
        let art_set = self.art_set.get((style, Same(setup.level.clone())), || {
            Arc::new(ArtSet::of(&setup.level, setup.library(), style))
        });
        let key = (self.moves, style, tools.reveal, tools.minds);
        let (scene, overlays) = self.shown.get(key, || {
            (
                Arc::new(Scene::of_view(view, art_set.clone())),
                Arc::new(tools.minds.then(|| minds(view)).into_iter().collect()),
            )
        });
        let fits = (ui.available_size()
            / vec2(setup.level.width() as f32, setup.level.height() as f32))
        .min_elem()
            >= 24.0;
        if fits
            && run.past().last().is_some_and(|played| {
                played
                    .events
                    .iter()
                    .any(|event| event.kind == EventKind::Travel)
            })
            && self.followed != Some(self.moves)
        {
            self.canvas.fit();
        }
        if self.followed.replace(self.moves) != Some(self.moves) && !fits {
            self.canvas
                .centre_on(party, if view.crawl().is_some() { 48.0 } else { 32.0 });
        }
        let stage = self.canvas.show(ui, "Play canvas", scene, cx.settings.grid);
        self.canvas.show_overlays(&stage, overlays);
        for event in run
            .past()
            .last()
            .into_iter()
            .flat_map(|played| &played.events)
        {
            match event.kind {
                EventKind::Hurt | EventKind::Explosion => stage.frame_cell(event.at, theme::FAULT),
                EventKind::Hit | EventKind::Slain => stage.frame_cell(event.at, theme::HIGHLIGHT),
                _ => {}
            }
        }
        if let (Some(aim), Some(at), true) = (
            &mut self.aim,
            stage.hover,
            ui.input(|input| input.pointer.is_moving()),
        ) {
            *aim = at;
        }
        let top = stage.response.rect.center_top() + vec2(0.0, 12.0);
        if let Some(aim) = self.aim {
            let colour = if view.refusal(Action::Throw(aim)).is_none() {
                theme::HIGHLIGHT
            } else {
                theme::FAULT
            };
            stage.frame(
                crate::grid::Rect { min: aim, max: aim }.grown(setup.kit.blast_radius),
                colour,
            );
            stage.caption(
                top,
                Align2::CENTER_TOP,
                "Aim with the pointer or the movement keys. Click or Enter throws; Esc does not.",
                14.0,
                theme::POINTER,
            );
        }
        let underfoot = view
            .journey()
            .and_then(|journey| journey.known_links().find(|way| way.at == party))
            .filter(|_| view.ending().is_none());
        if let Some(way) = underfoot {
            let (enter, hack) = (
                Command::Enter.key_text(ui.ctx()),
                Command::Hack.key_text(ui.ctx()),
            );
            let advice = match () {
                () if !way.lacks.is_empty() => String::new(),
                () if way.shut => format!(" {hack} tries to."),
                () if way.to.is_none() && way.by.is_portal() && !way.is_last => {
                    format!(" The way back may be hard to find. {enter} enters it.")
                }
                () => format!(" {enter} takes it."),
            };
            stage.caption(
                top,
                Align2::CENTER_TOP,
                &format!("Here: {}.{advice}", way.text),
                15.0,
                theme::HIGHLIGHT,
            );
        }
        if let Some(cause) = view.ending() {
            let (title, colour) = if run.game().outcome() == Some(Outcome::Won) {
                ("Won", theme::HIGHLIGHT)
            } else {
                ("Lost", theme::FAULT)
            };
            stage.caption(top, Align2::CENTER_TOP, title, 34.0, colour);
            stage.caption(
                top + vec2(0.0, 52.0),
                Align2::CENTER_TOP,
                &format!("{cause}\n{}", panel::summary(run.game())),
                15.0,
                theme::POINTER,
            );
        }
        if let Some(at) = stage.hover {
            stage.frame_cell(at, theme::POINTER.gamma_multiply(0.6));
            cx.out.hover = describe(view, at);
        }
        let (name, seed) = run
            .game()
            .journey_setup()
            .map_or((&setup.blueprint.name, setup.level.seed), |it| {
                (&it.world_map.preset, it.world_map.seed)
            });
        cx.out.figures = format!("{name} · seed {seed} · turn {}", run.game().turn());
        Some(stage)
    }
}

fn minds(view: View<'_>) -> Overlay {
    let (mut overlay, (watched, walks)) = (
        Overlay::new("Enemies", view.setup().level.size()),
        view.enemy_minds(),
    );
    overlay.tint("what they see", Rgb::hex(0xb03838), watched);
    walks
        .into_iter()
        .for_each(|walk| overlay.trail("where they are going", Rgb::hex(0xff9a3c), walk));
    overlay
}

fn describe(view: View<'_>, at: Pos) -> String {
    if view.seen(at) == Seen::Never {
        return format!("{at} unexplored");
    }
    let (legend, tile) = (&view.setup().level.legend, view.tile(at));
    let parts = (view
        .tokens()
        .filter(|token| token.at == at)
        .map(|token| panel::token_text(&token)))
    .chain(
        view.machines()
            .filter(|machine| machine.cells.contains(&at))
            .map(|machine| machine.name.clone()),
    )
    .chain(
        view.marks()
            .filter(|(cell, _)| *cell == at)
            .map(|(_, mark)| panel::mark_text(view, at, &mark)),
    )
    .chain(panel::mist_text(view.mist(at)).map(str::to_owned))
    .chain([describe_tile(legend.name(tile), &legend[tile])]);
    format!("{at} {}", parts.collect::<Vec<_>>().join("  ·  "))
}
