//! The import dialog's list of symbols, each with the menu of what it can become.

use egui::{Align2, FontId, Label, ScrollArea, Sense, Ui, vec2};

use super::preview::Entry;
use crate::content::field::Choice;
use crate::content::{ACCESS, Asset, Kind, Library, Meaning, Placement, Ref, Rgb, Tile};
use crate::edit::with_free_glyph;
use crate::formats::drawing::{Symbol, SymbolKey};
use crate::gui::context::PaneContext;
use crate::gui::intent::Intent;
use crate::gui::picker::{Item, picker};
use crate::gui::theme;

const ROW_HEIGHT: f32 = 22.0;
const NEW_TILE: &str = "A new tile";
const NOT_MAPPED: &str = "not mapped";
/// The foreground and background of a symbol that has none of its own.
const PLAIN_COLOURS: [Rgb; 2] = [Rgb([230; 3]), Rgb([20; 3])];

/// Shows the entries, and gives the one for which a meaning was just chosen.
pub fn symbol_list<'a>(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    entries: &'a [Entry],
    by_colour: bool,
    height: f32,
) -> Option<(&'a Entry, Meaning)> {
    let mut chosen = None;
    let area = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false);
    area.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, shown| {
        for (index, entry) in entries.iter().enumerate().take(shown.end).skip(shown.start) {
            let row = ui.push_id(index, |ui| {
                ui.horizontal(|ui| entry_row(ui, cx, entry, by_colour))
                    .inner
            });
            if chosen.is_none()
                && let Some(meaning) = row.inner
            {
                chosen = Some((entry, meaning));
            }
        }
    });
    chosen
}

/// Says how many entries are unmapped, and gives the meaning that was just chosen for them all.
pub fn map_the_rest(ui: &mut Ui, cx: &mut PaneContext<'_>, unmapped: usize) -> Option<Meaning> {
    let row = ui.horizontal(|ui| {
        ui.colored_label(
            theme::colours(ui).warning,
            format!("Still to map: {unmapped}."),
        );
        meaning_menu(ui, cx, "Map the rest", "Map the rest to…", None)
    });
    row.inner
}

fn entry_row(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    entry: &Entry,
    by_colour: bool,
) -> Option<Meaning> {
    swatch(ui, &entry.symbol);
    let name = entry_name(entry, by_colour);
    let size = vec2(220.0, ROW_HEIGHT);
    ui.allocate_ui(size, |ui| {
        ui.set_min_size(size);
        ui.add(Label::new(format!("{name} × {}", entry.count)).truncate());
    });
    let current = match &entry.meaning {
        Some(meaning) => describe(meaning),
        None => NOT_MAPPED.to_owned(),
    };
    meaning_menu(ui, cx, &name, &current, Some(&entry.symbol))
}

fn swatch(ui: &mut Ui, symbol: &Symbol) {
    let [front, back] = symbol.colours.unwrap_or(PLAIN_COLOURS).map(theme::of);
    let (rect, _) = ui.allocate_exact_size(vec2(ROW_HEIGHT, ROW_HEIGHT), Sense::hover());
    let painter = ui.painter();
    painter.rect_filled(rect, 2.0, back);
    let Some(glyph) = symbol.key.character() else {
        return;
    };
    // The window's fonts lack some of code page 437, so only ASCII is drawn as itself.
    if glyph.is_ascii() {
        let font = FontId::monospace(15.0);
        painter.text(rect.center(), Align2::CENTER_CENTER, glyph, font, front);
    } else {
        painter.rect_filled(rect.shrink(4.0), 0.0, front);
    }
}

fn entry_name(entry: &Entry, by_colour: bool) -> String {
    let title = match entry.symbol.key {
        SymbolKey::Glyph(number) => format!("glyph {number}"),
        SymbolKey::Character(glyph) if !glyph.is_ascii() => format!("U+{:04X}", u32::from(glyph)),
        _ => entry.symbol.key.title(),
    };
    let layer = entry.layer + 1;
    if by_colour {
        let [front, _] = entry.symbol.colours.unwrap_or(PLAIN_COLOURS);
        format!("Layer {layer}, {title} {front}")
    } else {
        format!("Layer {layer}, {title}")
    }
}

fn describe(meaning: &Meaning) -> String {
    match meaning {
        Meaning::Nothing => "nothing".to_owned(),
        Meaning::Terrain(tile) => tile.to_string(),
        Meaning::Machine(machine) => machine.to_string(),
        Meaning::Reference(Placement::Creature(species)) => species.to_string(),
        Meaning::Reference(Placement::Feature(feature)) => feature.to_string(),
        Meaning::Reference(placement) => Choice::variant(placement).key(),
        Meaning::Script(ACCESS) => "access".to_owned(),
        Meaning::Script(letter) => format!("script {letter}"),
    }
}

/// Offers everything that a symbol can become, and gives what was chosen.
fn meaning_menu(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    name: &str,
    shown: &str,
    symbol: Option<&Symbol>,
) -> Option<Meaning> {
    let library = cx.library();
    let mut items = Vec::new();
    let picked = ui.scope(|ui| {
        if shown == NOT_MAPPED {
            ui.visuals_mut().override_text_color = Some(theme::colours(ui).warning);
        }
        picker(ui, name, &Item::plain(shown, ""), 140.0, || {
            items = meanings(library, symbol.is_some());
            items.clone()
        })
    });
    match (items[picked.inner?].name.as_str(), symbol) {
        (NEW_TILE, Some(symbol)) => {
            let name = cx.workspace.free_name(Kind::Tile, "imported");
            cx.queue(Intent::Add(name.clone(), new_tile(symbol, library)));
            Some(Meaning::Terrain(Ref::to(name)))
        }
        (name, _) => Meaning::named(name, library).ok(),
    }
}

/// All that a symbol can become.
fn meanings(library: &Library, offers_new_tile: bool) -> Vec<Item> {
    const USUAL: [&str; 8] = [
        "floor", "wall", "door", "nothing", "start", "exit", "access", "cache",
    ];
    let mut items = Vec::from_iter(offers_new_tile.then(|| Item::plain(NEW_TILE, "")));
    items.extend(USUAL.map(|name| Item {
        group: "Usual".to_owned(),
        ..Item::asset(library, Kind::Tile, name)
    }));
    for (kind, group) in
        Kind::DRAWN
            .into_iter()
            .zip(["Terrain", "Machines", "Creatures", "Features"])
    {
        items.extend(library.names(kind).map(|name| Item {
            group: group.to_owned(),
            ..Item::asset(library, kind, name)
        }));
    }
    items
}

/// A walkable tile in a symbol's glyph and colour.
fn new_tile(symbol: &Symbol, library: &Library) -> Asset {
    let mut tile = Tile {
        walkable: true,
        ..Tile::default()
    };
    if let Some([front, _]) = symbol.colours {
        tile.colour = front;
    }
    let is_free = |glyph: &char| {
        !glyph.is_whitespace() && library.all::<Tile>().all(|(_, tile)| tile.glyph != *glyph)
    };
    match symbol.key.character().filter(is_free) {
        Some(glyph) => Tile { glyph, ..tile }.into(),
        None => with_free_glyph(tile.into(), library),
    }
}
