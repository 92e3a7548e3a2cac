//! The import dialog's list of symbols, each with the menu of what it can become.

use egui::{Align2, ComboBox, FontId, Label, RichText, ScrollArea, Sense, Ui, vec2};

use super::preview::Entry;
use crate::content::field::Choice;
use crate::content::{ACCESS, Asset, Kind, Library, Meaning, Placement, Ref, Rgb, Tile};
use crate::edit::with_free_glyph;
use crate::formats::drawing::{Symbol, SymbolKey};
use crate::gui::context::PaneContext;
use crate::gui::intent::Intent;
use crate::gui::theme;
use crate::gui::widgets::section;

const ROW_HEIGHT: f32 = 22.0;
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
    let mut text = RichText::new(shown);
    if shown == NOT_MAPPED {
        text = text.color(theme::colours(ui).warning);
    }
    let mut chosen = None;
    let menu = ComboBox::from_id_salt(name)
        .selected_text(text)
        .width(140.0)
        .height(420.0)
        .truncate()
        .show_ui(ui, |ui| {
            if let Some(symbol) = symbol {
                chosen = new_tile_button(ui, cx, symbol);
            }
            if let Some(clicked) = named_meanings(ui, cx.library()) {
                chosen = Meaning::named(clicked, cx.library()).ok();
            }
        });
    menu.response.accessible_name(name);
    chosen
}

/// Lists the names of what a symbol can become, and gives the one that was clicked.
fn named_meanings<'a>(ui: &mut Ui, library: &'a Library) -> Option<&'a str> {
    const USUAL: [&str; 8] = [
        "floor", "wall", "door", "nothing", "start", "exit", "access", "cache",
    ];
    let names_of = |kind: Kind| -> Vec<&'a str> { library.names(kind).collect() };
    let groups = [
        ("Usual", USUAL.to_vec()),
        ("Terrain", names_of(Kind::Tile)),
        ("Machines", names_of(Kind::Machine)),
        ("Creatures", names_of(Kind::Species)),
        ("Features", names_of(Kind::Feature)),
    ];
    let mut clicked = None;
    for (title, names) in groups {
        section(ui, title);
        for name in names {
            let item = ui
                .selectable_label(false, name)
                .accessible_name(format!("Map to {name}"));
            if item.clicked() {
                clicked = Some(name);
            }
        }
    }
    clicked
}

/// When it is clicked, adds a tile to the project and gives that as the meaning.
fn new_tile_button(ui: &mut Ui, cx: &mut PaneContext<'_>, symbol: &Symbol) -> Option<Meaning> {
    let button = ui
        .button("A new tile")
        .on_hover_text("Walkable, in this symbol's glyph and colour");
    if !button.clicked() {
        return None;
    }
    let name = cx.workspace.free_name(Kind::Tile, "imported");
    let meaning = Meaning::Terrain(Ref::to(&name));
    let tile = new_tile(symbol, cx.library());
    cx.queue(Intent::Add(name, tile));
    Some(meaning)
}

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
