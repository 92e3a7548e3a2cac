//! A world's pane: its graph as a diagram, or the map of one of its places.

mod diagram;
mod edits;
mod inspector;
mod preview;

use std::sync::Arc;

use egui::{Button, Ui};

use self::preview::WorldPreview;
use super::{describe_cell, view_buttons};
use crate::content::{Kind, Layout, Library, Preset};
use crate::draw::{MapStyle, Overlay, OverlayInput, OverlayKind, Scene};
use crate::error::Error;
use crate::grid::Pos;
use crate::gui::canvas::Canvas;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::graph_canvas::GraphCanvas;
use crate::gui::jobs::{ByAddress, Job, Memo};
use crate::gui::picker::{Item, picker};
use crate::gui::source::Source;
use crate::gui::theme;
use crate::level::Level;
use crate::world_map::{PlaceId, WorldMap};

/// A place's map, ready for the canvas.
struct PlaceView {
    scene: Arc<Scene>,
    overlays: Arc<Vec<Overlay>>,
}

impl PlaceView {
    fn of(level: &Level, preset: &Preset, library: &Library, style: MapStyle) -> Self {
        let labels = OverlayKind::Labels.draw(OverlayInput {
            level,
            library,
            preset,
            analysis: None,
        });
        Self {
            scene: Arc::new(Scene::of_level(level, library, style)),
            overlays: Arc::new(vec![labels]),
        }
    }
}

#[derive(Default)]
pub struct WorldPane {
    pub canvas: Canvas,
    /// Where the party is, if a run of this world is on show.
    pub party_place: Option<PlaceId>,
    /// By revision and seed.
    preview: Job<(u64, u64), WorldPreview>,
    selected: Option<PlaceId>,
    /// The selected place's map is on show, instead of the diagram.
    showing_map: bool,
    /// The next place that is clicked is linked from the selected one.
    linking: bool,
    graph_canvas: GraphCanvas,
    place_view: Memo<(ByAddress<Level>, MapStyle), PlaceView>,
    hover: Option<Pos>,
}

impl WorldPane {
    pub fn fit(&mut self) {
        self.graph_canvas.fit();
        self.canvas.fit();
    }

    /// Where play starts: the place whose map is on show, and the cell under the pointer. With
    /// neither, the world's start.
    pub fn start(&self) -> (Option<PlaceId>, Option<Pos>) {
        if self.showing_map {
            (self.selected, self.hover)
        } else {
            (None, None)
        }
    }

    /// The middle of the window: the toolbar, and the diagram or a place's map.
    pub fn centre(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source) {
        let Ok(blueprint) = source.blueprint(cx.library()) else {
            return;
        };
        let seed = cx.seed;
        self.preview
            .request(cx.jobs, (cx.workspace.revision(), seed), || {
                let source = source.clone();
                let blueprint = blueprint.clone();
                let ctx = ui.ctx().clone();
                move |progress| WorldPreview::of(&source, &blueprint, seed, &ctx, progress)
            });
        ui.horizontal_wrapped(|ui| self.toolbar(ui, cx, source, &blueprint.preset));
        if let Some(error) = self.error() {
            ui.colored_label(theme::colours(ui).error, error.detail());
        }
        if self.showing_map
            && let Some(place) = self.selected
            && let Some(world_map) = self.world_map()
            && place.0 < world_map.maps.len()
        {
            self.show_map(ui, cx, &world_map, place);
            return;
        }
        let Some(clicked) = self.show_diagram(ui, cx) else {
            return;
        };
        if self.linking
            && let Some(from) = self.selected
        {
            self.linking = false;
            edits::link_places(cx, source, &blueprint, from, clicked);
        } else {
            self.selected = Some(clicked);
        }
    }

    /// Why the graph, or else one of the maps, could not be made.
    fn error(&self) -> Option<&Error> {
        self.preview
            .error()
            .or_else(|| self.preview.value()?.world_map.as_ref().err())
    }

    fn world_map(&self) -> Option<Arc<WorldMap>> {
        self.preview.value()?.world_map.as_ref().ok().cloned()
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source, preset: &Preset) {
        if self.showing_map {
            if ui.button("⏴ Back to the world").clicked() {
                self.showing_map = false;
            }
            view_buttons(ui, cx);
            return;
        }
        if source.id().is_some()
            && let Some(world) = preset.world()
        {
            self.edit_buttons(ui, cx, source, world.places.len());
        }
        let open = ui.add_enabled(self.selected.is_some(), Button::new("Open its map"));
        if open.clicked() {
            self.showing_map = true;
        }
        cx.tool_button(ui, Command::Fit, Button::new("Fit"));
        if self.linking {
            ui.colored_label(
                theme::colours(ui).accent,
                "Click the place that the link leads to.",
            );
        }
    }

    /// Only the places that the preset lists, which come first in the graph, can be edited.
    fn edit_buttons(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        source: &Source,
        listed_places: usize,
    ) {
        const ADD_PLACE: &str = "+ Add a place";
        let editable = self.selected.filter(|place| place.0 < listed_places);
        let library = cx.library();
        let presets = library
            .all::<Preset>()
            .filter(|(_, preset)| !matches!(preset.map, Layout::World(_) | Layout::Siege(_)));
        let names: Vec<&str> = presets.map(|(name, _)| name).collect();
        let items = || {
            names
                .iter()
                .map(|name| Item::asset(library, Kind::Preset, name))
                .collect()
        };
        if let Some(index) = picker(ui, ADD_PLACE, &Item::plain(ADD_PLACE, ""), 118.0, items) {
            edits::add_place(cx, source, names[index], editable);
            self.selected = Some(PlaceId(listed_places));
        }

        let link = ui
            .add_enabled(
                editable.is_some(),
                Button::new("Link to…").selected(self.linking),
            )
            .on_hover_text("Then click the place that it leads to")
            .on_disabled_hover_text("Select a place first");
        if link.clicked() {
            self.linking = !self.linking;
        }

        let remove = ui.add_enabled(editable.is_some(), Button::new("Remove the place"));
        if remove.clicked()
            && let Some(place) = editable
        {
            edits::remove_place(cx, source, place);
            self.selected = None;
        }
    }

    fn show_map(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        world_map: &WorldMap,
        id: PlaceId,
    ) {
        let level = &world_map.maps[id.0];
        let place = &world_map.graph[id];
        let style = cx.settings.style;
        let view = self.place_view.get((ByAddress(level.clone()), style), || {
            PlaceView::of(level, &place.preset, cx.library(), style)
        });
        let frame = self
            .canvas
            .show(ui, "Map canvas", &view.scene, cx.settings.grid);
        self.canvas.show_overlays(&frame, &view.overlays);
        self.hover = frame.hover;
        if let Some(at) = frame.hover {
            frame.outline_cell(at, theme::POINTER);
            cx.out.hover = format!("{at} {}", describe_cell(level, at).join(" · "));
        }
        cx.out.figures = format!("{} · {} · F5 plays from here", place.name, level.size());
    }
}
