//! The import dialog: a preview beside the symbols found, each of which is mapped to something.

mod preview;
mod symbols;

use std::collections::VecDeque;
use std::path::PathBuf;

use egui::{Button, DragValue, ScrollArea, TextEdit, Ui, vec2};

use preview::{MANY_SYMBOLS, Preview};
use symbols::{map_the_rest, symbol_list};

use super::controls::Reply;
use crate::content::{ImportLegend, Kind, Reading, Role};
use crate::error::Result;
use crate::formats::drawing::{Drawing, Limit};
use crate::formats::import::Importer;
use crate::gui::canvas::Canvas;
use crate::gui::context::PaneContext;
use crate::gui::forms::choice_box;
use crate::gui::intent::Intent;
use crate::gui::jobs::Memo;
use crate::gui::picker::asset_box;
use crate::gui::theme;
use crate::project::{files, read_drawings};

/// The tolerance that a shaded drawing starts with.
const SHADED_TOLERANCE: i32 = 48;

pub struct ImportDialog {
    /// The files still to read.
    files: VecDeque<PathBuf>,
    /// The file in hand, and its drawings still to import.
    file: PathBuf,
    drawings: Result<VecDeque<Drawing>>,
    name: String,
    role: Role,
    /// What each symbol becomes. They carry over from one drawing to the next.
    readings: Vec<Reading>,
    by_colour: bool,
    /// A Tiled map's pictures come too.
    with_art: bool,
    /// Colours this near to each other are listed as one.
    tolerance: i32,
    /// The name of the legend that was last loaded or saved.
    legend: String,
    /// Goes up with each drawing.
    drawing_number: usize,
    preview: Memo<PreviewKey, Preview>,
    canvas: Canvas,
}

/// All that a preview follows from.
#[derive(PartialEq)]
struct PreviewKey {
    drawing_number: usize,
    revision: u64,
    role: Role,
    tolerance: Option<i32>,
    readings: Vec<Reading>,
}

/// Which of the buttons at the bottom were clicked.
struct Clicks {
    import: bool,
    skip: bool,
    cancel: bool,
}

impl ImportDialog {
    /// A dialog on the first of some files, if there is one.
    pub fn new(files: Vec<PathBuf>) -> Option<Self> {
        let mut dialog = Self {
            files: files.into(),
            file: PathBuf::new(),
            drawings: Ok(VecDeque::new()),
            name: String::new(),
            role: Role::default(),
            readings: Vec::new(),
            by_colour: false,
            with_art: false,
            tolerance: 0,
            legend: String::new(),
            drawing_number: 0,
            preview: Memo::default(),
            canvas: Canvas::default(),
        };
        dialog.advance().then_some(dialog)
    }

    /// Goes on to the next drawing, and says whether there is one.
    fn advance(&mut self) -> bool {
        if let Ok(drawings) = &mut self.drawings {
            drawings.pop_front();
        }
        if current(&self.drawings).is_none() {
            let Some(file) = self.files.pop_front() else {
                return false;
            };
            self.drawings = read_drawings(&file, Limit::Prefab).map(VecDeque::from);
            self.file = file;
        }
        self.guess_options();
        self.drawing_number += 1;
        self.canvas.fit();
        true
    }

    /// Sets the options to what suits the drawing in hand.
    fn guess_options(&mut self) {
        let Some(drawing) = current(&self.drawings) else {
            return;
        };
        self.name = drawing.file_name(&self.file);
        if let Some(details) = &drawing.details {
            self.role = details.role;
        }
        self.with_art &= !drawing.art.layers.is_empty();
        let layers = &drawing.layers;
        // A layer of one glyph in many colours is painted by colour.
        self.by_colour = layers
            .iter()
            .any(|layer| layer.counts().len() == 1 && layer.symbols.len() > 1);
        let is_shaded = layers
            .iter()
            .any(|layer| layer.symbols.len() > MANY_SYMBOLS);
        self.tolerance = if is_shaded { SHADED_TOLERANCE } else { 0 };
    }

    /// How many drawings come after this one, counting one for each file that is not yet read.
    fn remaining(&self) -> usize {
        let in_this_file = match &self.drawings {
            Ok(drawings) => drawings.len() - 1,
            Err(_) => 0,
        };
        self.files.len() + in_this_file
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) -> Reply {
        let file = files::name(&self.file);
        ui.heading(match self.remaining() {
            0 => format!("Import {file}"),
            remaining => format!("Import {file} ({remaining} more to come)"),
        });
        let is_complete = if let Err(error) = &self.drawings {
            ui.colored_label(theme::colours(ui).error, error.to_string());
            false
        } else {
            ui.horizontal(|ui| self.show_options(ui, cx));
            self.show_mapping(ui, cx) || self.with_art
        };
        let name = cx.workspace.free_name(Kind::Prefab, &self.name);
        ui.separator();
        let clicks = ui
            .horizontal(|ui| self.show_buttons(ui, &name, is_complete))
            .inner;
        if clicks.import {
            self.import_as(name, cx);
        }
        if clicks.cancel {
            return Reply::Cancel;
        }
        if clicks.import || clicks.skip {
            let has_another = self.advance();
            if !has_another {
                return Reply::Cancel;
            }
        }
        Reply::Pending
    }

    fn show_buttons(&self, ui: &mut Ui, name: &str, is_complete: bool) -> Clicks {
        let why_disabled = if name.is_empty() {
            "That name cannot be a file's"
        } else {
            "Every symbol has to be mapped first"
        };
        let button = Button::new(format!("Import as {name}")).selected(is_complete);
        let import = ui
            .add_enabled(is_complete && !name.is_empty(), button)
            .on_disabled_hover_text(why_disabled)
            .clicked();
        let skip = self.remaining() > 0 && ui.button("Skip this one").clicked();
        let cancel = ui.button("Cancel").clicked();
        Clicks {
            import,
            skip,
            cancel,
        }
    }

    fn import_as(&self, name: String, cx: &mut PaneContext<'_>) {
        let Some(drawing) = current(&self.drawings) else {
            return;
        };
        if self.with_art {
            return cx.queue(Intent::ImportWhole(
                self.file.clone(),
                Some((self.readings.clone(), self.role)),
            ));
        }
        let importer = Importer {
            drawing,
            library: cx.library(),
            readings: &self.readings,
            otherwise: None,
        };
        let intent = match importer.prefab(Some(self.role)) {
            Ok(prefab) => Intent::Create {
                name,
                asset: prefab.into(),
                save: true,
            },
            Err(error) => Intent::Fail(error),
        };
        cx.queue(intent);
    }

    /// Shows the preview and the symbols, and says whether all are mapped.
    fn show_mapping(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) -> bool {
        let Some(drawing) = current(&self.drawings) else {
            return false;
        };
        let tolerance = self.by_colour.then_some(self.tolerance);
        let key = PreviewKey {
            drawing_number: self.drawing_number,
            revision: cx.workspace.revision(),
            role: self.role,
            tolerance,
            readings: self.readings.clone(),
        };
        let importer = Importer {
            drawing,
            library: cx.library(),
            readings: &self.readings,
            otherwise: None,
        };
        let make_preview = || Preview::new(&importer, self.role, tolerance, ui.ctx());
        let preview: &Preview = self.preview.get(key, make_preview);

        let height = (ui.ctx().content_rect().height() - 240.0).clamp(160.0, 560.0);
        let mut chosen = None;
        ui.horizontal_top(|ui| {
            let size = vec2(ui.available_width() - 440.0, height);
            ui.allocate_ui(size, |ui| preview.show(ui, &mut self.canvas));
            ui.vertical(|ui| {
                chosen = symbol_list(ui, cx, &preview.entries, self.by_colour, height);
            });
        });
        if let Some((entry, meaning)) = chosen {
            set_reading(&mut self.readings, entry.reading(meaning, tolerance));
        }
        ScrollArea::vertical()
            .id_salt("remarks")
            .max_height(60.0)
            .show(ui, |ui| {
                for remark in &preview.remarks {
                    ui.weak(format!("Note: {remark}."));
                }
            });
        if !preview.is_complete
            && let Some(meaning) = map_the_rest(ui, cx, preview.unmapped().count())
        {
            for entry in preview.unmapped() {
                set_reading(
                    &mut self.readings,
                    entry.reading(meaning.clone(), tolerance),
                );
            }
        }
        preview.is_complete && preview.scene.is_ok()
    }

    fn show_options(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let label = ui.label("Name");
        ui.add(TextEdit::singleline(&mut self.name).desired_width(150.0))
            .labelled_by(label.id);
        choice_box(ui, "Role", &mut self.role, 76.0);
        if current(&self.drawings).is_some_and(has_colours) {
            ui.checkbox(&mut self.by_colour, "Tell colours apart");
            let within = DragValue::new(&mut self.tolerance)
                .range(0..=255)
                .prefix("within ");
            ui.add_enabled(self.by_colour, within)
                .accessible_name("Colour tolerance")
                .on_hover_text("Colours this near to each other count as one");
        }
        if current(&self.drawings).is_some_and(|drawing| !drawing.art.layers.is_empty()) {
            ui.checkbox(&mut self.with_art, "With its art").on_hover_text("Its pictures become decoration, unmapped tiles floor, and unmapped objects props");
        }
        ui.separator();
        self.show_legend_controls(ui, cx);
    }

    /// Loads the readings from a legend of the project's, or saves them as one.
    fn show_legend_controls(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let library = cx.library();
        if library.names(Kind::ImportLegend).next().is_some() {
            ui.label("Legend");
            let names = library.names(Kind::ImportLegend);
            if asset_box(
                ui,
                "Legend",
                &mut self.legend,
                (library, Kind::ImportLegend),
                names,
                130.0,
            ) {
                self.readings = library
                    .find::<ImportLegend>(&self.legend)
                    .map(|legend| legend.readings.clone())
                    .unwrap_or_default();
            }
        }
        let save = ui
            .add_enabled(!self.readings.is_empty(), Button::new("Save as a legend"))
            .on_hover_text("Keeps this mapping in the project, for the next file");
        if save.clicked() {
            self.legend = cx.workspace.free_name(Kind::ImportLegend, &self.name);
            let legend = ImportLegend {
                notes: format!("For files like {}.", files::name(&self.file)),
                readings: self.readings.clone(),
            };
            cx.queue(Intent::Add(self.legend.clone(), legend.into()));
        }
    }
}

/// The drawing in hand, if its file could be read.
fn current(drawings: &Result<VecDeque<Drawing>>) -> Option<&Drawing> {
    drawings.as_ref().ok()?.front()
}

fn has_colours(drawing: &Drawing) -> bool {
    drawing
        .layers
        .iter()
        .filter_map(|layer| layer.symbols.first())
        .any(|used| used.symbol.colours.is_some())
}

/// Adds a reading, in place of any that picks out the same symbols.
fn set_reading(readings: &mut Vec<Reading>, reading: Reading) {
    readings.retain(|old| {
        let with_new_meaning = Reading {
            becomes: reading.becomes.clone(),
            ..old.clone()
        };
        with_new_meaning != reading
    });
    readings.push(reading);
}
