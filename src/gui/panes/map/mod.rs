//! The pane of a preset, or of an exported map: the map of a seed, following every edit.

mod gallery;
mod garrison;
mod inspector;
mod preview;
mod siege;
mod siege_art;
mod timeline;
mod waves;

use crate::siege::Case;
use crate::world_map::PlaceKind;
use egui::{Align2, DragValue, Slider, Ui, vec2};
use preview::{Preview, Request};

use super::{overlay_menu, view_buttons, zoom_text};
use crate::content::field::Choice;
use crate::content::{Id, Kind, Layout, Library, Preset};
use crate::draw::OverlayKind;
use crate::error::Result;
use crate::generate::{Blueprint, stages};
use crate::grid::Pos;
use crate::gui::canvas::{Canvas, CanvasFrame};
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::Job;
use crate::gui::tab::Source;
use crate::gui::theme;
use crate::level::{Level, quarter_bounds};

/// What a preset is shown beside.
#[derive(Clone, Debug, PartialEq)]
enum Comparison {
    /// Itself as it is saved, before any edits.
    Saved,
    Preset(String),
}

#[derive(Default)]
pub struct MapPane {
    pub canvas: Canvas,
    pub overlays: Vec<OverlayKind>,
    pub hover: Option<Pos>,
    preview: Job<Request, Preview>,
    /// How many of a region's passes are shown; with none, the finished map.
    stage: Option<usize>,
    /// The wave of a horde that is shown, and that play starts at; with none, the preset's first.
    wave: Option<i32>,
    players_view: bool,
    editing_pillars: bool,
    comparison: Option<(Comparison, Canvas, Job<Request, Preview>)>,
    gallery: gallery::Gallery,
    pub siege: siege::SiegeView,
    rejections: Job<u64, Vec<f64>>,
}

impl MapPane {
    pub fn new(source: &Source, library: &Library) -> Self {
        let overlays = match source
            .blueprint(library)
            .map(|blueprint| PlaceKind::of(&blueprint.preset))
        {
            Ok(PlaceKind::Arena) => vec![OverlayKind::Queue],
            Ok(PlaceKind::Garrison | PlaceKind::Plane) => vec![OverlayKind::Labels],
            _ => Vec::new(),
        };
        Self {
            overlays,
            ..Self::default()
        }
    }

    #[cfg(test)]
    pub fn level(&self) -> Option<&std::sync::Arc<Level>> {
        self.preview.value().map(|preview| &preview.level)
    }

    /// What F5 plays: a horde starts at the wave on show.
    pub fn blueprint(&self, source: &Source, library: &Library) -> Result<Blueprint> {
        source
            .blueprint(library)
            .map(|blueprint| preview::at_wave(blueprint, self.wave))
    }

    pub fn centre(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source) {
        let Ok(blueprint) = source.blueprint(cx.library()) else {
            return;
        };
        ui.horizontal_wrapped(|ui| self.toolbar(ui, cx, source, &blueprint.preset));
        let case = self.siege_case();
        case.iter()
            .for_each(|case| self.siege.toolbar(ui, cx, case));
        let request = Request {
            revision: cx.workspace.revision(),
            seed: cx.seed,
            style: cx.settings.style,
            overlays: self.overlays.clone(),
            stage: self.stage,
            wave: self.wave,
            players_view: self.players_view,
        };
        self.preview.want(cx.jobs, request.clone(), || {
            request.work(source.clone(), cx.library().clone())
        });
        if let Some((comparison, canvas, job)) = &mut self.comparison {
            let (library, source, title) = match comparison {
                Comparison::Saved => (&cx.workspace.project().library, source.clone(), "as saved"),
                Comparison::Preset(name) => (
                    cx.library(),
                    Source::Asset(Id::new(Kind::Preset, &*name)),
                    name.as_str(),
                ),
            };
            job.want(cx.jobs, request.clone(), || {
                request.work(source, library.clone())
            });
            egui::Panel::right("rival")
                .exact_size(ui.available_width() / 2.0)
                .frame(egui::Frame::NONE)
                .show(ui, |ui| {
                    let stage = show_preview(ui, cx, "Comparison canvas", canvas, job);
                    stage.inspect(|stage| {
                        stage.caption(
                            stage.response.rect.left_top() + vec2(8.0, 6.0),
                            Align2::LEFT_TOP,
                            title,
                            13.0,
                            theme::POINTER,
                        )
                    });
                });
        }
        let stage = show_preview(ui, cx, "Map canvas", &mut self.canvas, &self.preview);
        self.hover = stage.as_ref().and_then(|stage| stage.hover);
        match (&stage, case, self.preview.value()) {
            (Some(stage), Some(case), _) => {
                self.siege.show(ui, cx, stage, &case);
                cx.out.figures = format!("digest {}", self.siege.digest().unwrap_or_default());
            }
            (Some(stage), None, Some(preview)) => {
                timeline::entrances(stage, &preview.level, &preview.schedule, self.siege.clock)
            }
            _ => {}
        }
        if let (Some(stage), Some(preview), Some(id)) = (stage, self.preview.value(), source.id()) {
            self.answer_pointer(cx, &stage, &preview.level, id, &blueprint.preset);
        }
    }

    /// The siege on show, if that is what the preset is.
    pub fn siege_case(&self) -> Option<Case> {
        let preview = self
            .preview
            .value()
            .filter(|preview| matches!(preview.blueprint.preset.map, Layout::Siege(_)))?;
        Case::of(&preview.blueprint.preset, preview.level.seed).ok()
    }

    pub fn has_timeline(&self) -> bool {
        self.siege_case().is_some()
            || self
                .preview
                .value()
                .is_some_and(|preview| !preview.schedule.is_empty())
    }

    pub fn timeline(&mut self, ui: &mut Ui) {
        let mut clock = self.siege.clock;
        match (
            self.siege.whole().filter(|_| self.siege_case().is_some()),
            self.preview.value(),
        ) {
            (Some(run), _) => timeline::show(ui, &run.waves, &run.bouts, &mut clock),
            (None, Some(preview)) => timeline::show(ui, &preview.schedule, &[], &mut clock),
            (None, None) => {}
        }
        self.siege.clock = clock;
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source, preset: &Preset) {
        let offered = match preset.map {
            Layout::Arena(_) => OverlayKind::ARENA,
            Layout::Siege(_) => return view_buttons(ui, cx),
            Layout::Garrison(_) => OverlayKind::GARRISON,
            Layout::Region(_) | Layout::Level(_) | Layout::World(_) => OverlayKind::REGION,
        };
        overlay_menu(ui, &mut self.overlays, offered);
        view_buttons(ui, cx);
        ui.toggle_value(&mut self.players_view, "Player's view")
            .on_hover_text("The map as the player would first see it");
        if let Some(horde) = &preset.horde {
            let (label, mut wave) = (ui.label("Wave"), self.wave.unwrap_or(horde.first_wave));
            let spinner = ui
                .add(DragValue::new(&mut wave).range(1..=999).speed(0.05))
                .labelled_by(label.id);
            self.wave = if spinner
                .on_hover_text("The wave that is shown, and that play starts at")
                .changed()
            {
                Some(wave)
            } else {
                self.wave
            };
        }
        if source.id().is_none() {
            return;
        }
        self.comparison_menu(ui, cx.library());
        match &preset.map {
            Layout::Arena(_) => {
                _ = ui
                    .toggle_value(&mut self.editing_pillars, "Edit pillars")
                    .on_hover_text("Click a cell to raise or raze a pillar")
            }
            Layout::Region(region) => {
                let stages = stages(region);
                let mut shown = self.stage.unwrap_or(stages.len()).min(stages.len());
                ui.spacing_mut().slider_width = 110.0;
                let scrubber = ui
                    .add(Slider::new(&mut shown, 0..=stages.len()).show_value(false))
                    .accessible_name("Passes shown");
                scrubber.on_hover_text("Scrub through the passes");
                self.stage = Some(shown).filter(|&shown| shown < stages.len());
                ui.label(match self.stage {
                    None => "all passes".to_owned(),
                    Some(0) => "before any pass".to_owned(),
                    Some(shown) => format!("{shown}: {}", stages[shown - 1].pass.variant().label),
                });
            }
            _ => {}
        }
    }

    fn comparison_menu(&mut self, ui: &mut Ui, library: &Library) {
        let before = self
            .comparison
            .as_ref()
            .map(|(comparison, ..)| comparison.clone());
        let mut chosen = before.clone();
        let menu = ui.menu_button("Compare ⏷", |ui| {
            ui.selectable_value(&mut chosen, None, "With nothing");
            ui.selectable_value(
                &mut chosen,
                Some(Comparison::Saved),
                "With the saved preset",
            );
            ui.separator();
            library.names(Kind::Preset).for_each(|name| {
                _ = ui.selectable_value(
                    &mut chosen,
                    Some(Comparison::Preset(name.to_owned())),
                    format!("With {name}"),
                )
            });
        });
        menu.response.accessible_name("Compare");
        if chosen != before {
            self.comparison =
                chosen.map(|comparison| (comparison, Canvas::default(), Job::default()));
        }
    }

    /// A click opens a garrison's quarter, or raises or razes an arena's pillar.
    fn answer_pointer(
        &self,
        cx: &mut PaneContext<'_>,
        stage: &CanvasFrame,
        level: &Level,
        id: &Id,
        preset: &Preset,
    ) {
        let quarter_at = |at: Pos| {
            (0..level.quarters.len())
                .find(|&position| quarter_bounds(position, level.width() / 2).contains(at))
        };
        if let Some(position) = stage.hover.and_then(quarter_at) {
            stage.frame(
                quarter_bounds(position, level.width() / 2),
                theme::POINTER.gamma_multiply(0.4),
            );
            cx.out.hover += &format!("  ·  click to paint {}", level.quarters[position].prefab);
        }
        let Some(at) = stage.clicked() else { return };
        if let Some(position) = quarter_at(at) {
            cx.ask(Intent::Open(
                Id::new(Kind::Prefab, &level.quarters[position].prefab),
                None,
            ));
        }
        let mut preset = preset.clone();
        if let (Layout::Arena(arena), true) = (
            &mut preset.map,
            self.editing_pillars && level.size().is_inner(at) && at != level.start,
        ) {
            [&mut arena.raised, &mut arena.razed]
                .into_iter()
                .for_each(|cells| cells.retain(|&cell| cell != at));
            let (label, cells) = if level.is_walkable(at) {
                ("Raise a pillar", &mut arena.raised)
            } else {
                ("Raze a pillar", &mut arena.razed)
            };
            cells.push(at);
            cx.commit(id, label, preset);
        }
    }
}

fn show_preview(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    name: &str,
    canvas: &mut Canvas,
    job: &Job<Request, Preview>,
) -> Option<CanvasFrame> {
    let Some(preview) = job.value() else {
        ui.centered_and_justified(|ui| match job.error() {
            Some(error) => ui.colored_label(theme::colours(ui).error, error.to_string()),
            None => ui.weak(format!(
                "Generating… {:.0}%",
                job.progress().unwrap_or(0.0) * 100.0
            )),
        });
        return None;
    };
    let stage = canvas.show(ui, name, &preview.scene, cx.settings.grid);
    canvas.show_overlays(&stage, &preview.overlays);
    stage.trouble(job.error(), job.progress());
    if let Some(rejection) = preview
        .rejection
        .as_ref()
        .filter(|_| job.error().is_none() && job.progress().is_none())
    {
        let text = format!("A rejected try: {}", rejection.detail());
        stage.caption(
            stage.response.rect.center_top() + vec2(0.0, 12.0),
            Align2::CENTER_TOP,
            &text,
            14.0,
            theme::FAULT,
        );
    }
    if let Some(at) = stage.hover {
        stage.frame_cell(at, theme::POINTER);
        cx.out.hover = describe(preview, at);
    }
    cx.out.figures = format!(
        "{} · {:.0}% open · {:.1} ms · {}",
        preview.level.size(),
        preview.figures[0] * 100.0,
        preview.millis,
        zoom_text(canvas)
    );
    Some(stage)
}

fn describe(preview: &Preview, at: Pos) -> String {
    let level = &preview.level;
    let mut parts: Vec<String> = preview
        .arrivals
        .iter()
        .filter(|arrival| arrival.at == at)
        .map(|arrival| arrival.species.clone())
        .collect();
    parts.extend(super::describe_cell(level, at));
    parts.extend(preview.overlays.iter().filter_map(|overlay| {
        Some(format!(
            "{}: {}",
            overlay.title,
            overlay.key_at(at)?.meaning
        ))
    }));
    format!("{at} {}", parts.join("  ·  "))
}
