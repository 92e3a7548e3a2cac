//! The play pane's map: what the party sees, with the last action acted out on it.

use std::sync::Arc;

use egui::{Color32, Ui, vec2};

use super::camera::{Follower, Subject};
use super::minimap::Minimap;
use super::session::Session;
use super::stage::{Figures, draw_health};
use super::tableau::Tableau;
use super::text::cell_text;
use super::weather::{Weather, draw_light};
use super::{PlayTools, battle, click_action, marks};
use crate::content::Library;
use crate::draw::{ArtSet, MapStyle, Scene};
use crate::grid::{Pos, Rect};
use crate::gui::canvas::{Canvas, CanvasFrame, Viewport, middle};
use crate::gui::context::PaneContext;
use crate::gui::jobs::{ByAddress, Memo};
use crate::gui::settings::Pace;
use crate::gui::theme;
use crate::level::Level;
use crate::play::{Action, Seen, View};

/// What a tableau is made from.
#[derive(PartialEq)]
struct TableauKey {
    moves: u64,
    art_set: ByAddress<ArtSet>,
    reveal: bool,
    enemy_overlay: bool,
}

/// A style, a level, and the revision of the assets.
type ArtKey = (MapStyle, ByAddress<Level>, u64);

struct Art {
    set: Arc<ArtSet>,
    figures: Figures,
}

#[derive(Default)]
pub struct MapView {
    pub canvas: Canvas,
    pub(super) camera: Follower,
    art: Option<(ArtKey, Art)>,
    tableau: Option<(TableauKey, Tableau)>,
    /// The scene before the last action, which stays on show until a blast of that action goes off.
    scene_before: Option<Arc<Scene>>,
    weather: Weather,
    minimap: Minimap,
    /// The cells that the canvas showed in the last frame.
    in_view: Option<Rect>,
    /// The way to the cell under the pointer.
    path: Memo<(u64, Pos, bool), Vec<Pos>>,
}

/// What the pointer is doing on the map.
#[derive(Clone, Copy)]
pub enum Pointing {
    /// A click would do nothing to the game.
    Idly,
    AtAGoal,
    /// An explosive is aimed at a cell.
    Aiming(Pos),
}

impl MapView {
    /// Brings the tableau up to date. `library` has the art, which may be newer than the game's own.
    pub(super) fn update(
        &mut self,
        cx: &PaneContext<'_>,
        session: &Session,
        tools: &PlayTools,
        library: &Library,
    ) {
        let game = session.run().game();
        let (style, level) = (cx.settings.style, &game.setup().level);
        let art_key = (
            style,
            ByAddress(level.clone()),
            cx.workspace.assets_revision(),
        );
        self.art.take_if(|(known, _)| *known != art_key);
        let (_, art) = self.art.get_or_insert_with(|| {
            let set = Arc::new(ArtSet::of(level, library, style));
            (
                art_key,
                Art {
                    set,
                    figures: Figures::default(),
                },
            )
        });
        let key = TableauKey {
            moves: session.moves(),
            art_set: ByAddress(art.set.clone()),
            reveal: tools.reveal,
            enemy_overlay: tools.enemy_overlay,
        };
        if self
            .tableau
            .as_ref()
            .is_some_and(|(known, _)| *known == key)
        {
            return;
        }
        let tableau = Tableau::new(game, tools, &art.set);
        let before = self
            .tableau
            .replace((key, tableau))
            .map(|(_, before)| before);
        let before = before
            .filter(|before| before.place == game.place() && before.scene.size() == level.size());
        self.camera.release(before.is_none());
        self.scene_before = before.as_ref().map(|before| before.scene.clone());
        self.weather
            .roll_from(before.and_then(|before| before.mist));
    }

    pub(super) fn show_minimap(&mut self, ui: &mut Ui) {
        if let Some((_, tableau)) = &self.tableau
            && let Some(centre) = self.minimap.show(ui, tableau, self.in_view)
        {
            self.camera.look_at(centre);
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        session: &Session,
        pointing: Pointing,
    ) -> Option<CanvasFrame> {
        let (key, tableau) = self.tableau.as_ref()?;
        let (_, art) = self.art.as_mut()?;
        let (game, stage) = (session.run().game(), &session.stage);
        let view = game.players_view(key.reveal);
        let party = stage.party_point(game.position());
        // Once the last blow has been seen, the end of a run shows all of its route.
        let has_ended = game.outcome().is_some();
        let shows_route = has_ended && !stage.is_fighting();

        let subject = Subject {
            map: view.size().rect(),
            known: tableau.known,
            party,
            sight: view.sight(),
            is_over: shows_route,
        };
        let mut viewport = self
            .camera
            .advance(ui, &subject, cx.settings.pace != Pace::Off);
        viewport = Viewport {
            centre: viewport.centre + stage.shake(),
            ..viewport
        };
        self.canvas.look_at(view.size(), viewport);
        let scene = self
            .scene_before
            .as_ref()
            .filter(|_| stage.awaits_blast())
            .unwrap_or(&tableau.scene);
        let frame = self.canvas.show(ui, "Play canvas", scene, cx.settings.grid);
        if let Some(moved) = self.canvas.viewport().filter(|&moved| moved != viewport) {
            self.camera.hold(moved);
        }
        self.in_view = Some(frame.visible());

        self.weather.advance(ui, cx.settings.pace, game.turn());
        draw_light(&frame, view, party, theme::of(art.set.backdrop));
        if let Some(mist) = &tableau.mist {
            self.weather
                .draw_mist(&frame, view, mist, theme::of(art.set.mist_colour()));
            let visible = frame.visible();
            for (at, icon) in tableau
                .misted_marks
                .iter()
                .filter(|(at, _)| visible.contains(*at))
            {
                art.figures.draw_still(&frame, &art.set, icon, *at);
            }
        }
        self.canvas.show_overlays(&frame, &tableau.overlays);
        match session.chronicle.trail(game.place()) {
            Some(trail) if shows_route => marks::route(&frame, trail),
            Some(trail) if view.garrison().is_some() => {
                marks::hum(&frame, trail, view.loudest_hum())
            }
            _ => {}
        }

        marks::gimmicks(&frame, view);
        let touched = stage.draw_figures(&frame, &tableau.figures, &mut art.figures, &art.set);
        self.canvas.show_overhead(&frame, touched);
        draw_machine_health(&frame, view);
        stage.draw_badges(&frame, &tableau.figures);
        battle::draw_formations(&frame, view);
        stage.draw_effects(&frame, &tableau.figures);
        if let Some(battle) = view.battle().filter(|_| !has_ended) {
            let mut board = battle::Board {
                frame: &frame,
                figures: &tableau.figures,
                pictures: &mut art.figures,
                art_set: &art.set,
            };
            board.draw(ui, &battle);
        }

        if let Some(at) = frame.hover {
            frame.outline_cell(at, theme::POINTER.gamma_multiply(0.6));
            cx.out.hover = cell_text(view, at);
        }
        match (pointing, frame.hover) {
            (Pointing::Aiming(aim), _) => marks::aim(&frame, view, aim),
            (Pointing::AtAGoal, Some(goal)) if !has_ended => {
                let key = (key.moves, goal, key.reveal);
                if let Some((text, colour)) = self.draw_way(&frame, view, key) {
                    marks::tag(&frame, goal, &text, colour);
                    cx.out.hover += &format!("  ·  {}", text.replace('\n', ". "));
                }
            }
            _ => {}
        }
        Some(frame)
    }

    /// Draws what a click on the key's cell would do, and gives that in words.
    fn draw_way(
        &mut self,
        frame: &CanvasFrame,
        view: View<'_>,
        key: (u64, Pos, bool),
    ) -> Option<(String, Color32)> {
        let (_, goal, _) = key;
        match click_action(view, goal) {
            Some(Action::Rest) => None,
            Some(_) => {
                frame
                    .pen()
                    .dashes(middle(view.party().at), middle(goal), 0.05, theme::FRIENDLY);
                Some(("Shoot".to_owned(), theme::FRIENDLY))
            }
            None => {
                let route = self.path.get(key, || {
                    let mut route = view.route_to(goal);
                    // A walk to what is in the way ends beside it.
                    route.pop_if(|&mut last| {
                        view.seen(last) != Seen::Never && !view.seems_walkable(last)
                    });
                    route
                });
                marks::path(frame, view, route);
                marks::path_cost(view, route)
            }
        }
    }
}

fn draw_machine_health(frame: &CanvasFrame, view: View<'_>) {
    for (machine, hp) in view.machines_in_sight().filter(|(_, (hp, most))| hp < most) {
        if let Some(bounds) = Rect::bounding(machine.cells.iter().copied()) {
            let width = bounds.size().width as f32;
            let top = middle(bounds.min) + vec2(width / 2.0 - 0.5, -0.5);
            draw_health(&frame.pen(), top, width - 0.2, hp, false);
        }
    }
}
