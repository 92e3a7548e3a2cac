//! The import dialog: a preview beside the symbols found, each of which is mapped to something.

mod symbols;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use symbols::{entry_row, meaning_menu};

use egui::{Button, RichText, Ui, vec2};

use super::Verdict;
use crate::content::{ImportLegend, Kind, Layers, Meaning, Preset, Reading, Role};
use crate::draw::Scene;
use crate::error::Result;
use crate::formats::drawing::{Drawing, Limit, Symbol, SymbolKey};
use crate::formats::import::Importer;
use crate::generate::Blueprint;
use crate::gui::canvas::Canvas;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::forms::{choice_box, name_box};
use crate::gui::jobs::Memo;
use crate::gui::theme;
use crate::project::{files, read_drawings};

const ROW: f32 = 22.0;
/// A layer with more symbols than this is taken to be shaded, and near colours are listed as one.
const FEW: usize = 64;
const SHADED: i32 = 48;

/// A line of the list: a symbol of a layer, or all that share its glyph.
struct Entry {
    layer: usize,
    symbol: Symbol,
    count: usize,
    meaning: Option<Meaning>,
}

/// What the mapping makes of the drawing at present.
struct Outcome {
    entries: Vec<Entry>,
    scene: Result<Arc<Scene>>,
    /// The cells that are not mapped yet, in their own colours or in amber.
    unmapped: egui::TextureHandle,
    remarks: Vec<String>,
    is_complete: bool,
}

/// What an outcome follows from: the turn, the workspace's revision, the role, the tolerance and the readings.
type Premise = (usize, u64, Role, Option<i32>, Vec<Reading>);

pub struct ImportDialog {
    /// The files still to read.
    files: VecDeque<PathBuf>,
    /// The file in hand, and its drawings still to import.
    file: PathBuf,
    drawings: Result<VecDeque<Drawing>>,
    name: String,
    role: Role,
    /// They carry over from one drawing to the next.
    readings: Vec<Reading>,
    by_colour: bool,
    /// Colours this near to each other are listed as one.
    tolerance: i32,
    legend: String,
    /// Goes up with each drawing.
    turn: usize,
    outcome: Memo<Premise, Outcome>,
    canvas: Canvas,
}

impl ImportDialog {
    /// A dialog on the first of some files, if there is one.
    pub fn new(files: Vec<PathBuf>) -> Option<Self> {
        let (file, name, role, readings, legend, outcome, canvas) = Default::default();
        let mut dialog = Self {
            files: files.into(),
            file,
            drawings: Ok(VecDeque::new()),
            name,
            role,
            readings,
            by_colour: false,
            tolerance: 0,
            legend,
            turn: 0,
            outcome,
            canvas,
        };
        dialog.advance().then_some(dialog)
    }

    /// Goes on to the next drawing, and says whether there is one.
    fn advance(&mut self) -> bool {
        if !self
            .drawings
            .as_mut()
            .is_ok_and(|drawings| drawings.pop_front().is_some() && !drawings.is_empty())
        {
            let Some(file) = self.files.pop_front() else {
                return false;
            };
            (self.drawings, self.file) =
                (read_drawings(&file, Limit::Prefab).map(Into::into), file);
        }
        if let Ok(Some(drawing)) = self.drawings.as_ref().map(VecDeque::front) {
            self.name = drawing.file_name(&self.file);
            self.role = drawing
                .details
                .as_ref()
                .map_or(self.role, |details| details.role);
            // A layer of one glyph in many colours is painted by colour.
            self.by_colour = drawing
                .layers
                .iter()
                .any(|layer| layer.counts().len() == 1 && layer.symbols.len() > 1);
            self.tolerance = if drawing.layers.iter().any(|layer| layer.symbols.len() > FEW) {
                SHADED
            } else {
                0
            };
        }
        self.turn += 1;
        self.canvas.fit();
        true
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) -> Verdict {
        let left = self.files.len()
            + self
                .drawings
                .as_ref()
                .map_or(0, |drawings| drawings.len() - 1);
        ui.heading(format!(
            "Import {}{}",
            files::name(&self.file),
            if left > 0 {
                format!(" ({left} more to come)")
            } else {
                String::new()
            }
        ));
        let is_complete = match &self.drawings {
            Ok(_) => self.mapping(ui, cx),
            Err(error) => {
                ui.colored_label(theme::colours(ui).error, error.to_string());
                false
            }
        };
        let name = cx.workspace.free_name(Kind::Prefab, &self.name);
        ui.separator();
        let (accepted, skipped, cancelled) = ui
            .horizontal(|ui| {
                let import = ui.add_enabled(
                    is_complete && !name.is_empty(),
                    Button::new(format!("Import as {name}")).selected(is_complete),
                );
                let why = if name.is_empty() {
                    "That name cannot be a file's"
                } else {
                    "Every symbol has to be mapped first"
                };
                (
                    import.on_disabled_hover_text(why).clicked(),
                    left > 0 && ui.button("Skip this one").clicked(),
                    ui.button("Cancel").clicked(),
                )
            })
            .inner;
        if let (true, Ok(drawings)) = (accepted, &self.drawings) {
            let made = Importer {
                drawing: &drawings[0],
                library: cx.library(),
                readings: &self.readings,
                otherwise: None,
            }
            .prefab(Some(self.role));
            cx.ask(made.map_or_else(Intent::Fail, |prefab| Intent::Create {
                name,
                asset: prefab.into(),
                save: true,
            }));
        }
        if cancelled || (accepted || skipped) && !self.advance() {
            Verdict::Cancel
        } else {
            Verdict::Open
        }
    }

    /// Shows the preview and the symbols, and says whether all are mapped.
    fn mapping(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) -> bool {
        ui.horizontal(|ui| self.options(ui, cx));
        let Ok(Some(drawing)) = self.drawings.as_ref().map(VecDeque::front) else {
            return false;
        };
        let tolerance = self.by_colour.then_some(self.tolerance);
        let key = (
            self.turn,
            cx.workspace.revision(),
            self.role,
            tolerance,
            self.readings.clone(),
        );
        let importer = Importer {
            drawing,
            library: cx.library(),
            readings: &self.readings,
            otherwise: None,
        };
        let outcome = &*self
            .outcome
            .get(key, || outcome(&importer, self.role, tolerance, ui.ctx()));
        let (height, mut chosen) = (
            (ui.ctx().content_rect().height() - 240.0).clamp(160.0, 560.0),
            None,
        );
        ui.horizontal_top(|ui| {
            ui.allocate_ui(
                vec2(ui.available_width() - 440.0, height),
                |ui| match &outcome.scene {
                    Ok(scene) => {
                        let stage = self.canvas.show(ui, "Import preview", scene, false);
                        let whole =
                            egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
                        stage.painter.image(
                            outcome.unmapped.id(),
                            stage.camera.rect(scene.size().rect()),
                            whole,
                            egui::Color32::WHITE,
                        );
                    }
                    Err(error) => {
                        _ = ui.add_sized(
                            ui.available_size(),
                            egui::Label::new(
                                RichText::new(error.to_string()).color(theme::colours(ui).error),
                            )
                            .wrap(),
                        )
                    }
                },
            );
            ui.vertical(|ui| {
                egui::ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .auto_shrink(false)
                    .show_rows(ui, ROW, outcome.entries.len(), |ui, shown| {
                        for (index, entry) in outcome
                            .entries
                            .iter()
                            .enumerate()
                            .take(shown.end)
                            .skip(shown.start)
                        {
                            let picked = ui
                                .push_id(index, |ui| {
                                    ui.horizontal(|ui| entry_row(ui, cx, entry, self.by_colour))
                                        .inner
                                })
                                .inner;
                            chosen = chosen.take().or(picked.map(|meaning| (entry, meaning)));
                        }
                    });
            });
        });
        outcome
            .remarks
            .iter()
            .take(3)
            .for_each(|remark| _ = ui.weak(format!("Note: {remark}.")));
        let unmapped = || {
            outcome
                .entries
                .iter()
                .filter(|entry| entry.meaning.is_none())
        };
        let mut chosen: Vec<(&Entry, Meaning)> = chosen.into_iter().collect();
        if !outcome.is_complete {
            ui.horizontal(|ui| {
                ui.colored_label(
                    theme::colours(ui).warning,
                    format!("Still to map: {}.", unmapped().count()),
                );
                let rest = meaning_menu(ui, cx, "Map the rest", "Map the rest to…", None);
                chosen.extend(
                    rest.iter()
                        .flat_map(|meaning| unmapped().map(|entry| (entry, meaning.clone()))),
                );
            });
        }
        for (Entry { layer, symbol, .. }, becomes) in chosen {
            let [foreground, background] = symbol
                .colours
                .filter(|_| self.by_colour)
                .map_or([None; 2], |colours| colours.map(Some));
            let reading = Reading {
                layer: Some(*layer as i32 + 1),
                symbol: symbol.key.to_string(),
                foreground,
                background,
                tolerance: tolerance.filter(|&it| it > 0),
                becomes,
            };
            self.readings.retain(|old| {
                Reading {
                    becomes: reading.becomes.clone(),
                    ..old.clone()
                } != reading
            });
            self.readings.push(reading);
        }
        outcome.is_complete && outcome.scene.is_ok()
    }

    fn options(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let label = ui.label("Name");
        ui.add(egui::TextEdit::singleline(&mut self.name).desired_width(150.0))
            .labelled_by(label.id);
        choice_box(ui, "Role", &mut self.role, 76.0);
        if self.drawings.as_ref().is_ok_and(|it| {
            it[0]
                .layers
                .iter()
                .flat_map(|layer| layer.symbols.first())
                .any(|(symbol, ..)| symbol.colours.is_some())
        }) {
            ui.checkbox(&mut self.by_colour, "Tell colours apart");
            let within = egui::DragValue::new(&mut self.tolerance)
                .range(0..=255)
                .prefix("within ");
            ui.add_enabled(self.by_colour, within)
                .accessible_name("Colour tolerance")
                .on_hover_text("Colours this near to each other count as one");
        }
        ui.separator();
        let library = cx.library();
        if library.names(Kind::ImportLegend).next().is_some() {
            ui.label("Legend");
            if name_box(
                ui,
                "Legend",
                &mut self.legend,
                library.names(Kind::ImportLegend),
                130.0,
            ) {
                self.readings = library
                    .find::<ImportLegend>(&self.legend)
                    .map(|legend| legend.readings.clone())
                    .unwrap_or_default();
            }
        }
        let keep = ui.add_enabled(!self.readings.is_empty(), Button::new("Save as a legend"));
        if keep
            .on_hover_text("Keeps this mapping in the project, for the next file")
            .clicked()
        {
            self.legend = cx.workspace.free_name(Kind::ImportLegend, &self.name);
            let legend = ImportLegend {
                notes: format!("For files like {}.", files::name(&self.file)),
                readings: self.readings.clone(),
            };
            cx.ask(Intent::Add(self.legend.clone(), legend.into()));
        }
    }
}

fn outcome(
    importer: &Importer<'_>,
    role: Role,
    tolerance: Option<i32>,
    ctx: &egui::Context,
) -> Outcome {
    let (mut entries, mut unmapped) = (
        Vec::<Entry>::new(),
        crate::grid::Grid::new(importer.drawing.size, egui::Color32::TRANSPARENT),
    );
    for (index, layer) in importer.drawing.layers.iter().enumerate() {
        let meanings: Vec<_> = layer
            .symbols
            .iter()
            .map(|(symbol, ..)| importer.meaning(index, symbol))
            .collect();
        for (at, which) in layer
            .marks()
            .filter(|&(_, which)| meanings[which].is_none())
        {
            let own = layer.symbols[which]
                .0
                .colours
                .filter(|_| tolerance.is_some());
            unmapped[at] = own.map_or(theme::HIGHLIGHT.gamma_multiply(0.45), |[front, _]| {
                theme::of(front)
            });
        }
        let mut symbols: Vec<_> = layer.symbols.iter().zip(meanings).collect();
        symbols.sort_by_key(|((symbol, count, _), _)| (&symbol.key, std::cmp::Reverse(*count)));
        for ((symbol, count, _), meaning) in symbols {
            let is_near = |other: &Symbol| {
                tolerance
                    .zip(symbol.colours.zip(other.colours))
                    .is_none_or(|(most, (a, b))| {
                        a[0].distance(b[0]).max(a[1].distance(b[1])) <= most
                    })
            };
            let mut kin = entries
                .iter_mut()
                .rev()
                .take_while(|it| (it.layer, &it.symbol.key) == (index, &symbol.key))
                .take(FEW * FEW);
            match kin.find(|it| it.meaning == meaning && is_near(&it.symbol)) {
                Some(entry) => entry.count += count,
                None => entries.push(Entry {
                    layer: index,
                    symbol: symbol.clone(),
                    count: *count,
                    meaning,
                }),
            }
        }
    }
    let unmapped = ctx.load_texture(
        "unmapped",
        crate::gui::canvas::dots(unmapped.size(), 2048, |at| unmapped[at]),
        egui::TextureOptions::NEAREST,
    );
    let draw = |prefab| {
        let art_set = Blueprint::new(importer.library, "", Arc::<Preset>::default())
            .art_set(<_>::default())?;
        Ok(Arc::new(Scene::of_prefab(
            &prefab,
            &art_set.into(),
            Layers::default(),
        )))
    };
    let is_complete = entries
        .iter()
        .all(|entry| entry.meaning.is_some() || matches!(entry.symbol.key, SymbolKey::Object(_)));
    Outcome {
        entries,
        unmapped,
        scene: importer.draft(Some(role)).and_then(draw),
        remarks: importer.remarks(),
        is_complete,
    }
}
