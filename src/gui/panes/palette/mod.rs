//! The pane of a palette: a sheet to drag boxes over, a live map, and the rules between them.

mod boxes;
mod joins;
mod layers;
mod live_map;
mod pattern;
mod rule;

use std::sync::Arc;

use egui::{Panel, ScrollArea, Ui};

use self::boxes::BoxBar;
use self::live_map::LiveMap;
use self::rule::RuleEditor;
use super::AssetPane;
use super::swatches::SwatchCache;
use crate::content::{Id, Kind, Palette, Ref, Sheet, TilingRule};
use crate::draw::RuleId;
use crate::edit::Boxed;
use crate::grid::Rect;
use crate::gui::canvas::Canvas;
use crate::gui::context::PaneContext;
use crate::gui::forms::Form;
use crate::gui::sheet_view::{SheetFrame, SheetView};
use crate::gui::theme;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Rules,
    Colours,
    Uses,
}

#[derive(Default)]
pub struct PalettePane {
    pub sheet_view: SheetView,
    /// The cells that were last boxed, and their sheet.
    boxed: Option<(Ref<Sheet>, Rect)>,
    box_bar: BoxBar,
    live_map: LiveMap,
    /// With none, the one that suits the palette.
    page: Option<Page>,
    chosen: Option<RuleId>,
    editor: RuleEditor,
    swatches: SwatchCache,
}

impl PalettePane {
    pub fn canvas(&mut self) -> &mut Canvas {
        &mut self.live_map.canvas
    }

    pub fn show_sheet(&mut self, sheet: Ref<Sheet>) {
        self.sheet_view.sheet = sheet;
        self.page = Some(Page::Rules);
    }

    fn choose(&mut self, id: Option<RuleId>) {
        self.chosen = id;
        self.page = Some(Page::Rules);
        self.editor.forget_case();
    }

    pub fn centre(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        let Some(palette) = cx.library().find::<Palette>(&id.name) else {
            return;
        };
        let mut preview = None;
        if cx.library().names(Kind::Sheet).next().is_some() {
            preview = self.show_sheet_and_buttons(ui, cx, id, palette);
        }
        let shown = preview.map_or_else(|| palette.clone(), Arc::new);
        if let Some(rule) = self.live_map.show(ui, cx, id, shown) {
            self.choose(Some(rule));
        }
    }

    /// Gives the palette as the button under the pointer would make it.
    fn show_sheet_and_buttons(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        id: &Id,
        palette: &Palette,
    ) -> Option<Palette> {
        if self.sheet_view.sheet.name().is_empty()
            && let Some(picture) = palette.rules().find_map(TilingRule::sample)
        {
            self.sheet_view.sheet = picture.sheet;
        }
        self.boxed
            .take_if(|(sheet, _)| *sheet != self.sheet_view.sheet);
        let cells = self.boxed.as_ref().map(|&(_, cells)| cells);
        let bar = Panel::bottom("box")
            .exact_size(boxes::HEIGHT)
            .resizable(false);
        let offer = bar
            .show(ui, |ui| {
                self.box_bar
                    .show(ui, cx, palette, &self.sheet_view.sheet, cells)
            })
            .inner;
        let room = ui.available_width().max(400.0);
        let side = Panel::left("sheet")
            .resizable(true)
            .default_size(room * 0.45)
            .size_range(200.0..=room - 160.0);
        let shown = side.show(ui, |ui| {
            ui.take_available_space();
            self.sheet_view.show_with_menu(ui, cx.library())
        });
        if let Some(frame) = shown.inner {
            let outlined = offer.as_ref().map(|offer| offer.cells).or(cells);
            self.use_sheet_frame(cx, id, palette, &frame, outlined);
        }
        let offer = offer?;
        if !offer.is_taken {
            return Some(offer.palette);
        }
        cx.commit(id, &offer.label, offer.palette);
        self.choose(Some(offer.rule));
        None
    }

    /// A new box goes to the case that is waiting for a picture, or else is kept for the buttons.
    fn use_sheet_frame(
        &mut self,
        cx: &mut PaneContext<'_>,
        id: &Id,
        palette: &Palette,
        frame: &SheetFrame,
        outlined: Option<Rect>,
    ) {
        if let Some(cells) = outlined {
            frame.outline(cells, theme::SELECTION);
        }
        if let Some(cell) = frame.hover {
            cx.out.hover = format!("Picture {}", frame.sheet.grid.number(cell));
        }
        let Some(cells) = frame.boxed else { return };
        let boxed = Boxed {
            name: &self.sheet_view.sheet,
            sheet: &frame.sheet,
            cells,
        };
        let mut edited = palette.clone();
        if let Some(rule) = rule_at(&mut edited, self.chosen)
            && self.editor.give_to_case(rule, &boxed)
        {
            cx.commit(id, "Picture of a case", edited);
        } else {
            self.boxed = Some((boxed.name.clone(), cells));
        }
    }

    pub fn inspector(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        let Some(palette) = cx.library().find::<Palette>(&id.name) else {
            return;
        };
        let page = self.page.get_or_insert(if palette.is_tiled() {
            Page::Rules
        } else {
            Page::Colours
        });
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.selectable_value(page, Page::Rules, "Rules");
            ui.selectable_value(page, Page::Colours, "Colours and markers");
            ui.selectable_value(page, Page::Uses, "Uses");
        });
        let page = *page;
        if page == Page::Uses {
            return AssetPane::inspector(ui, cx, id);
        }
        ScrollArea::vertical()
            .id_salt(page == Page::Rules)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.set_max_width(ui.available_width() - 6.0);
                let mut edited = Palette::clone(palette);
                let label = match page {
                    Page::Rules => self.rules_page(ui, cx, &mut edited),
                    _ => Form::show(ui, cx, &mut edited, |_| true),
                };
                if edited != **palette {
                    cx.edit(id, label.unwrap_or("Rules"), edited);
                }
            });
    }

    fn rules_page(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        palette: &mut Palette,
    ) -> Option<&'static str> {
        let mut chosen = self.chosen;
        let of_list = layers::show(ui, cx, palette, &mut chosen);
        if chosen != self.chosen {
            self.choose(chosen);
        }
        let groups = palette.groups.clone();
        if let Some(rule) = rule_at(palette, chosen)
            && let Some(scene) = self.live_map.scene()
        {
            let mut swatches = self.swatches.of(&scene.art_set);
            return self
                .editor
                .show(ui, cx, rule, self.boxed.as_ref(), &groups, &mut swatches)
                .or(of_list);
        }
        of_list
    }
}

fn rule_at(palette: &mut Palette, id: Option<RuleId>) -> Option<&mut TilingRule> {
    let RuleId { layer, rule } = id?;
    palette.layers.get_mut(layer)?.rules.get_mut(rule)
}

/// What a list calls a rule.
fn rule_title(palette: &Palette, id: RuleId) -> String {
    match palette
        .layers
        .get(id.layer)
        .and_then(|layer| layer.rules.get(id.rule))
    {
        Some(rule) if !rule.name.is_empty() => rule.name.clone(),
        _ => format!("rule {}", id.rule + 1),
    }
}
