//! A world's pane: its graph as a diagram, or the map of one of its places.

mod diagram;
mod inspector;

use std::sync::Arc;

use egui::{Button, ColorImage, Ui};

use super::view_buttons;
use crate::content::{Link, Passage, Place, Preset, Ref, World, unused_name};
use crate::draw::{Diagram, MapStyle, Overlay, OverlayKind, Scene, Subject};
use crate::error::{Error, Result};
use crate::generate::Blueprint;
use crate::grid::Pos;
use crate::gui::canvas::Canvas;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::jobs::{Job, Memo, Same};
use crate::gui::tab::Source;
use crate::gui::theme;
use crate::gui::thumbnails::{SHRUNK, miniature};
use crate::progress::Progress;
use crate::world_map::{Flaw, Graph, PlaceId, WorldMap};

/// A world as the pane shows it, sound or not.
struct Plan {
    graph: Graph,
    flaws: Vec<Flaw>,
    diagram: Diagram,
    /// The maps, or why one of them could not be made.
    world_map: Result<Arc<WorldMap>>,
    thumbnails: Vec<egui::TextureHandle>,
}

type Shown = (Arc<Scene>, Arc<Vec<Overlay>>);

#[derive(Default)]
pub struct WorldPane {
    pub canvas: Canvas,
    plan: Job<(u64, u64), Plan>,
    selected: Option<PlaceId>,
    /// The selected place's map is on show, instead of the diagram.
    showing_map: bool,
    /// The next place that is clicked is linked from the selected one.
    linking: bool,
    /// The part of the diagram that is on show. With none, all of it.
    window: Option<egui::Rect>,
    shown: Memo<(Same<crate::Level>, MapStyle), Shown>,
    hover: Option<Pos>,
}

fn plan(
    source: &Source,
    blueprint: &Blueprint,
    seed: u64,
    ctx: &egui::Context,
    progress: &Progress,
) -> Result<Plan> {
    let (graph, world_map) = match source {
        Source::World(_, world_map) => (world_map.graph.clone(), Ok(world_map.clone())),
        _ => {
            let graph = blueprint.graph(seed)?;
            (
                graph.clone(),
                blueprint.world_map_of(graph, seed, progress).map(Arc::new),
            )
        }
    };
    let draw = |map: &Arc<crate::Level>| -> ColorImage {
        miniature(&Scene::of_level(map, &blueprint.library, MapStyle::Tiles))
    };
    let thumbnails = world_map
        .iter()
        .flat_map(|world_map| &world_map.maps)
        .map(|map| ctx.load_texture("place", draw(map), SHRUNK))
        .collect();
    Ok(Plan {
        flaws: graph.flaws(),
        diagram: Diagram::of(&graph),
        graph,
        world_map,
        thumbnails,
    })
}

impl WorldPane {
    pub fn fit(&mut self) {
        self.window = None;
        self.canvas.fit();
    }

    /// Where play starts: the place whose map is on show, or else the world's start, and the cell under the pointer.
    pub fn start(&self) -> (Option<PlaceId>, Option<Pos>) {
        (
            self.selected.filter(|_| self.showing_map),
            self.hover.filter(|_| self.showing_map),
        )
    }

    pub fn centre(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source) {
        let Ok(blueprint) = source.blueprint(cx.library()) else {
            return;
        };
        self.plan
            .want(cx.jobs, (cx.workspace.revision(), cx.seed), || {
                let (source, blueprint, seed, ctx) =
                    (source.clone(), blueprint.clone(), cx.seed, ui.ctx().clone());
                move |progress| plan(&source, &blueprint, seed, &ctx, progress)
            });
        ui.horizontal_wrapped(|ui| self.toolbar(ui, cx, source, &blueprint.preset));
        let trouble = self.plan.error().or(self
            .plan
            .value()
            .and_then(|plan| plan.world_map.as_ref().err()));
        trouble
            .map(Error::detail)
            .inspect(|trouble| _ = ui.colored_label(theme::colours(ui).error, trouble));
        if self.showing_map && self.show_map(ui, cx).is_some() {
            return;
        }
        let clicked = self.show_diagram(ui, cx);
        if let (Some(to), Some(from), true) = (clicked, self.selected, self.linking) {
            self.linking = false;
            edit_world(cx, source, "Link two places", |world| {
                let (Some(from), Some(to)) = (
                    world.places.get(from.0),
                    world.places.get(to.0).filter(|_| to != from),
                ) else {
                    return;
                };
                let link = link_between(&blueprint, from, to);
                world.links.push(link);
            });
        } else if clicked.is_some() {
            self.selected = clicked;
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source, preset: &Preset) {
        if self.showing_map {
            self.showing_map = !ui.button("⏴ Back to the world").clicked();
            return view_buttons(ui, cx);
        }
        let listed = preset
            .world()
            .filter(|_| source.id().is_some())
            .map(|world| world.places.len());
        let own = self.selected.filter(|place| Some(place.0) < listed);
        if let Some(count) = listed {
            let menu = ui.menu_button("+ Add a place", |ui| {
                let can_be_place = |(_, preset): &(&str, &Arc<Preset>)| {
                    !matches!(
                        preset.map,
                        crate::content::Layout::World(_) | crate::content::Layout::Siege(_)
                    )
                };
                for (name, _) in cx.library().all::<Preset>().filter(can_be_place) {
                    if ui
                        .button(name)
                        .accessible_name(format!("Add {name}"))
                        .clicked()
                    {
                        add_place(cx, source, name, own);
                        self.selected = Some(PlaceId(count));
                    }
                }
            });
            menu.response
                .on_hover_text("The new place is linked from the selected one, or from the last");
            let link = ui.add_enabled(
                own.is_some(),
                Button::new("Link to…").selected(self.linking),
            );
            self.linking ^= link
                .on_hover_text("Then click the place that it leads to")
                .on_disabled_hover_text("Select a place first")
                .clicked();
            if let (true, Some(place)) = (
                ui.add_enabled(own.is_some(), Button::new("Remove the place"))
                    .clicked(),
                own,
            ) {
                edit_world(cx, source, "Remove a place", |world| {
                    world.remove_place(place.0)
                });
                self.selected = None;
            }
        }
        self.showing_map = ui
            .add_enabled(self.selected.is_some(), Button::new("Open its map"))
            .clicked();
        cx.tool_button(ui, Command::Fit, Button::new("Fit"));
        if self.linking {
            ui.colored_label(
                theme::colours(ui).accent,
                "Click the place that the link leads to.",
            );
        }
    }

    fn show_map(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) -> Option<()> {
        let world_map = self.plan.value()?.world_map.as_ref().ok()?;
        let (level, library) = (world_map.maps.get(self.selected?.0)?, cx.library());
        let place = &world_map.graph[self.selected?];
        let (scene, overlays) = self
            .shown
            .get((Same(level.clone()), cx.settings.style), || {
                let labels = OverlayKind::Labels.draw(Subject {
                    level,
                    library,
                    preset: &place.preset,
                    plan: None,
                });
                (
                    Arc::new(Scene::of_level(level, library, cx.settings.style)),
                    Arc::new(vec![labels]),
                )
            });
        let stage = self.canvas.show(ui, "Map canvas", scene, cx.settings.grid);
        self.canvas.show_overlays(&stage, overlays);
        self.hover = stage.hover;
        if let Some(at) = stage.hover {
            stage.frame_cell(at, theme::POINTER);
            cx.out.hover = format!("{at} {}", super::describe_cell(level, at).join(" · "));
        }
        cx.out.figures = format!("{} · {} · F5 plays from here", place.name, level.size());
        Some(())
    }
}

/// Commits a change to the open world as one undo step.
fn edit_world(
    cx: &mut PaneContext<'_>,
    source: &Source,
    label: &str,
    change: impl FnOnce(&mut World),
) {
    let Some((id, preset)) = source
        .id()
        .and_then(|id| Some((id, cx.library().find::<Preset>(&id.name)?)))
    else {
        return;
    };
    let mut preset = Preset::clone(preset);
    if let crate::content::Layout::World(world) = &mut preset.map {
        change(world);
        cx.commit(id, label, preset);
    }
}

fn add_place(cx: &mut PaneContext<'_>, source: &Source, preset: &str, from: Option<PlaceId>) {
    let Ok(blueprint) = source.blueprint(cx.library()) else {
        return;
    };
    edit_world(cx, source, "Add a place", |world| {
        let name = unused_name(preset, |name| {
            world.places.iter().any(|place| place.title() == name)
        });
        let place = Place {
            name,
            preset: Ref::to(preset),
            ..Place::default()
        };
        let from = from
            .and_then(|from| world.places.get(from.0))
            .or(world.places.last());
        world
            .links
            .extend(from.map(|from| link_between(&blueprint, from, &place)));
        world.places.push(place);
    });
}

/// A link of the kind that usually leads to such a place.
fn link_between(blueprint: &Blueprint, from: &Place, to: &Place) -> Link {
    let by = match blueprint
        .library
        .get(&to.preset)
        .map(|preset| crate::world_map::PlaceKind::of(preset))
    {
        Ok(crate::world_map::PlaceKind::Plane) => Passage::Portal,
        Ok(crate::world_map::PlaceKind::Garrison) => Passage::Access,
        _ => Passage::Exit,
    };
    Link {
        from: from.title().to_owned(),
        to: to.title().to_owned(),
        by,
        ..Link::default()
    }
}
