//! A generated map in the palette that is being edited, which says which rule drew each cell.

use std::sync::Arc;

use egui::containers::menu::MenuButton;
use egui::{Button, Label, Panel, RichText, Ui};

use super::rule_title;
use crate::content::{Asset, Id, Kind, Library, Palette, Preset, Ref};
use crate::draw::{MapStyle, RuleId, Scene};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::grid::Pos;
use crate::gui::canvas::Canvas;
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::Job;
use crate::gui::panes::zoom_text;
use crate::gui::picker::asset_box;
use crate::gui::theme;
use crate::progress::Progress;
use crate::words::counted;

/// All that the map depends on.
#[derive(Clone, PartialEq)]
struct Request {
    revision: u64,
    seed: u64,
    style: MapStyle,
    preset: String,
    palette_name: String,
    /// It may be one that a button only offers.
    palette: Arc<Palette>,
}

impl Request {
    fn scene(self, mut library: Library, progress: &Progress) -> Result<Arc<Scene>> {
        library.insert(&self.palette_name, Asset::Palette(self.palette));
        let mut blueprint = Blueprint::of(&library, &Id::new(Kind::Preset, self.preset))?;
        blueprint.preset_mut().palette = Ref::to(self.palette_name);
        let level = blueprint.generate_with_progress(self.seed, progress)?;
        Ok(Arc::new(Scene::of_level(&level, &library, self.style)))
    }
}

#[derive(Default)]
pub struct LiveMap {
    pub canvas: Canvas,
    /// The name of the preset that makes the map.
    preset: String,
    scene: Job<Request, Arc<Scene>>,
    /// The cell that was clicked last.
    asked: Option<Pos>,
}

impl LiveMap {
    pub fn scene(&self) -> Option<&Arc<Scene>> {
        self.scene.value()
    }

    /// Gives the rule that the designer has pointed out.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        id: &Id,
        palette: Arc<Palette>,
    ) -> Option<RuleId> {
        let library = cx.library();
        if library.find::<Preset>(&self.preset).is_none() {
            let best = presets_of_maps(library).min_by_key(|(name, preset)| {
                (preset.palette.name() != id.name, !name.starts_with("cave"))
            });
            let Some((name, _)) = best else {
                ui.weak("Make a preset, and its map shows here in this palette.");
                return None;
            };
            name.clone_into(&mut self.preset);
        }
        ui.horizontal(|ui| self.toolbar(ui, cx, id));
        let request = Request {
            revision: cx.workspace.revision(),
            seed: cx.seed,
            style: cx.settings.style,
            preset: self.preset.clone(),
            palette_name: id.name.clone(),
            palette: palette.clone(),
        };
        self.scene.request(cx.jobs, request.clone(), || {
            let library = library.clone();
            move |progress| request.scene(library, progress)
        });

        let footer = Panel::bottom("drawn by").exact_size(24.0).resizable(false);
        let linked = footer
            .show(ui, |ui| {
                ui.horizontal_centered(|ui| self.footer(ui, &palette)).inner
            })
            .inner;
        let scene = self.scene.value()?;
        let frame = self.canvas.show(ui, "Live map", scene, cx.settings.grid);
        cx.out.figures = format!("{} · {}", scene.size(), zoom_text(&self.canvas));
        if let Some(at) = frame.hover {
            frame.outline_cell(at, theme::POINTER);
        }
        if let Some(at) = self.asked {
            frame.outline_cell(at, theme::SELECTION);
        }
        let Some(at) = frame.clicked() else {
            return linked;
        };
        self.asked = scene.size().contains(at).then_some(at);
        scene.rules_at(self.asked?).first().copied()
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        let library = cx.library();
        asset_box(
            ui,
            "Preset on show",
            &mut self.preset,
            (library, Kind::Preset),
            presets_of_maps(library).map(|(name, _)| name),
            120.0,
        );
        cx.tool_button(ui, Command::Fit, Button::new("Fit"));
        let others: Vec<_> = library
            .all::<Preset>()
            .filter(|(_, preset)| preset.palette.name() != id.name)
            .collect();
        if others.is_empty() {
            return;
        }
        let is_unused = others.len() == library.names(Kind::Preset).count();
        MenuButton::from_button(Button::new("Use it in…").selected(is_unused)).ui(ui, |ui| {
            let shown = others.iter().position(|(name, _)| *name == self.preset);
            if let Some(index) = shown
                && ui.button(format!("The preset {}", self.preset)).clicked()
            {
                use_in(cx, id, &others[index..=index]);
            }
            if ui.button("Every preset").clicked() {
                use_in(cx, id, &others);
            }
        });
    }

    /// Names the rules that drew the cell that was clicked, and gives the one whose name was.
    fn footer(&self, ui: &mut Ui, palette: &Palette) -> Option<RuleId> {
        if let Some(error) = self.scene.error() {
            ui.add(
                Label::new(RichText::new(error.to_string()).color(theme::colours(ui).error))
                    .truncate(),
            );
            return None;
        }
        let scene = self.scene()?;
        let Some(at) = self.asked.filter(|&at| scene.size().contains(at)) else {
            let hint = match scene.art_set.tiles_without_art().next() {
                Some(name) => format!("Nothing draws {name} yet."),
                None if palette.is_tiled() => "Click a cell to see which rule drew it.".to_owned(),
                None => String::new(),
            };
            ui.weak(hint);
            return None;
        };
        let rules = scene.rules_at(at);
        ui.label(if rules.is_empty() {
            format!("No rule draws on {at}.")
        } else {
            format!("{at} is drawn by")
        });
        let mut linked = None;
        for (index, rule) in rules.into_iter().enumerate() {
            if index > 0 {
                ui.weak("over");
            }
            let title = rule_title(palette, rule);
            if ui
                .link(&title)
                .accessible_name(format!("Drawn by {title}"))
                .clicked()
            {
                linked = Some(rule);
            }
        }
        linked
    }
}

fn presets_of_maps(library: &Library) -> impl Iterator<Item = (&str, &Arc<Preset>)> {
    library
        .all::<Preset>()
        .filter(|(_, preset)| preset.world().is_none())
}

fn use_in(cx: &mut PaneContext<'_>, palette: &Id, presets: &[(&str, &Arc<Preset>)]) {
    for (name, preset) in presets {
        let preset = Preset {
            palette: Ref::to(&palette.name),
            ..Preset::clone(preset)
        };
        cx.commit(&Id::new(Kind::Preset, *name), "Palette", preset);
    }
    cx.queue(Intent::Note(format!(
        "Gave the palette to {}. File > Save all keeps that.",
        counted(presets.len(), "preset")
    )));
}
