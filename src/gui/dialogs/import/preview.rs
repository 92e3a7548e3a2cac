//! What the readings so far make of a drawing: its list of symbols, and a scene of the result.

use std::cmp::Reverse;
use std::sync::Arc;

use egui::{Color32, Label, RichText, TextureHandle, TextureOptions, Ui};

use crate::content::{Layers, Meaning, Preset, Reading, Role};
use crate::draw::{MapStyle, Scene};
use crate::error::Result;
use crate::formats::drawing::{Drawing, Symbol, SymbolKey, UsedSymbol};
use crate::formats::import::Importer;
use crate::generate::Blueprint;
use crate::grid::Grid;
use crate::gui::canvas::{Canvas, WHOLE_TEXTURE, dots};
use crate::gui::theme;

/// A layer with more symbols than this is taken to be shaded, and near colours are listed as one.
pub const MANY_SYMBOLS: usize = 64;

/// How many entries are searched for one that a symbol can join.
const SEARCHED_ENTRIES: usize = MANY_SYMBOLS * MANY_SYMBOLS;

/// A line of the list: a symbol of a layer, or all that share its glyph.
pub struct Entry {
    pub layer: usize,
    pub symbol: Symbol,
    /// What a legend calls it.
    name: String,
    pub count: usize,
    pub meaning: Option<Meaning>,
}

impl Entry {
    /// The reading that gives it a meaning. With no tolerance, its colours are left out.
    pub fn reading(&self, becomes: Meaning, tolerance: Option<i32>) -> Reading {
        let (foreground, background) = match self.symbol.colours {
            Some([front, back]) if tolerance.is_some() => (Some(front), Some(back)),
            _ => (None, None),
        };
        Reading {
            layer: Some(self.layer as i32 + 1),
            symbol: self.name.clone(),
            foreground,
            background,
            tolerance: tolerance.filter(|&tolerance| tolerance > 0),
            becomes,
        }
    }
}

pub struct Preview {
    pub entries: Vec<Entry>,
    pub scene: Result<Arc<Scene>>,
    /// The cells that are not mapped yet, in their own colours or in amber.
    unmapped_cells: TextureHandle,
    pub remarks: Vec<String>,
    /// Every symbol is mapped, apart from objects, which may be left out.
    pub is_complete: bool,
}

impl Preview {
    /// Colours are told apart only if there is a `tolerance`.
    pub fn new(
        importer: &Importer<'_>,
        role: Role,
        tolerance: Option<i32>,
        ctx: &egui::Context,
    ) -> Self {
        let mut entries = Vec::new();
        let mut unmapped = Grid::new(importer.drawing.size, Color32::TRANSPARENT);
        for (index, layer) in importer.drawing.layers.iter().enumerate() {
            let meanings: Vec<Option<Meaning>> = layer
                .symbols
                .iter()
                .map(|used| importer.meaning(index, &used.symbol))
                .collect();
            for (at, symbol_index) in layer.marks() {
                if meanings[symbol_index].is_none() {
                    let symbol = &layer.symbols[symbol_index].symbol;
                    unmapped[at] = unmapped_colour(symbol, tolerance);
                }
            }
            add_entries(&mut entries, importer.drawing, index, meanings, tolerance);
        }
        let image = dots(unmapped.size(), 2048, |at| unmapped[at]);
        let is_complete = entries.iter().all(|entry| {
            entry.meaning.is_some() || matches!(entry.symbol.key, SymbolKey::Object(_))
        });
        Self {
            entries,
            unmapped_cells: ctx.load_texture("unmapped", image, TextureOptions::NEAREST),
            scene: draft_scene(importer, role),
            remarks: importer.remarks(),
            is_complete,
        }
    }

    /// The entries that have no meaning yet.
    pub fn unmapped(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.meaning.is_none())
    }

    /// Draws the scene with the unmapped cells over it, or says why there is none.
    pub fn show(&self, ui: &mut Ui, canvas: &mut Canvas) {
        match &self.scene {
            Ok(scene) => {
                let frame = canvas.show(ui, "Import preview", scene, false);
                let on_screen = frame.camera.rect(scene.size().rect());
                let texture = self.unmapped_cells.id();
                frame
                    .painter
                    .image(texture, on_screen, WHOLE_TEXTURE, Color32::WHITE);
            }
            Err(error) => {
                let text = RichText::new(error.to_string()).color(theme::colours(ui).error);
                ui.add_sized(ui.available_size(), Label::new(text).wrap());
            }
        }
    }
}

fn unmapped_colour(symbol: &Symbol, tolerance: Option<i32>) -> Color32 {
    match symbol.colours {
        Some([front, _]) if tolerance.is_some() => theme::of(front),
        _ => theme::HIGHLIGHT.gamma_multiply(0.45),
    }
}

/// Lists a layer's symbols by key, the commonest first. One that looks like an earlier entry, and
/// means the same, is counted with it.
fn add_entries(
    entries: &mut Vec<Entry>,
    drawing: &Drawing,
    layer_index: usize,
    meanings: Vec<Option<Meaning>>,
    tolerance: Option<i32>,
) {
    let mut symbols: Vec<_> = drawing.layers[layer_index]
        .symbols
        .iter()
        .zip(meanings)
        .collect();
    symbols.sort_by_key(|&(used, _)| (&used.symbol.key, Reverse(used.count)));
    for (UsedSymbol { symbol, count, .. }, meaning) in symbols {
        let alike = entries
            .iter_mut()
            .rev()
            .take_while(|entry| entry.layer == layer_index && entry.symbol.key == symbol.key)
            .take(SEARCHED_ENTRIES)
            .find(|entry| entry.meaning == meaning && look_alike(symbol, &entry.symbol, tolerance));
        match alike {
            Some(entry) => entry.count += count,
            None => entries.push(Entry {
                layer: layer_index,
                symbol: symbol.clone(),
                name: drawing.lasting_name(&symbol.key),
                count: *count,
                meaning,
            }),
        }
    }
}

/// Whether two symbols' colours are within the tolerance, or are not to be told apart at all.
fn look_alike(one: &Symbol, other: &Symbol, tolerance: Option<i32>) -> bool {
    match (one.colours, other.colours, tolerance) {
        (Some([front, back]), Some([other_front, other_back]), Some(tolerance)) => {
            front.distance(other_front).max(back.distance(other_back)) <= tolerance
        }
        _ => true,
    }
}

/// The prefab as far as it is mapped, in the default art.
fn draft_scene(importer: &Importer<'_>, role: Role) -> Result<Arc<Scene>> {
    let prefab = importer.draft(Some(role))?;
    let blueprint = Blueprint::new(importer.library, "", Arc::<Preset>::default());
    let art_set = Arc::new(blueprint.art_set(MapStyle::default())?);
    let scene = Scene::of_prefab(&prefab, &art_set, Layers::default());
    Ok(Arc::new(scene))
}
