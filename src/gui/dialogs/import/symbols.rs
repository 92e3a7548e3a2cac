//! A line of the import dialog's list: a symbol, and the menu of what it can become.

use super::{Entry, ROW};
use crate::content::{Kind, Library, Meaning, Placement, Ref, Rgb, Tile};
use crate::edit::with_free_glyph;
use crate::formats::drawing::{Symbol, SymbolKey};
use crate::gui::context::{Intent, PaneContext};
use crate::gui::theme;
use egui::{ComboBox, RichText, Ui, vec2};

pub(super) fn entry_row(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    Entry {
        layer,
        symbol,
        count,
        meaning,
    }: &Entry,
    by_colour: bool,
) -> Option<Meaning> {
    let [front, back] = symbol.colours.unwrap_or([Rgb([230; 3]), Rgb([20; 3])]);
    let (swatch, _) = ui.allocate_exact_size(vec2(ROW, ROW), egui::Sense::hover());
    ui.painter().rect_filled(swatch, 2.0, theme::of(back));
    // The window's fonts lack some of code page 437, so only ASCII is drawn as itself.
    match symbol.key.character() {
        Some(glyph) if glyph.is_ascii() => {
            _ = ui.painter().text(
                swatch.center(),
                egui::Align2::CENTER_CENTER,
                glyph,
                egui::FontId::monospace(15.0),
                theme::of(front),
            )
        }
        Some(_) => {
            _ = ui
                .painter()
                .rect_filled(swatch.shrink(4.0), 0.0, theme::of(front))
        }
        None => {}
    }
    let title = match symbol.key {
        SymbolKey::Glyph(number) => format!("glyph {number}"),
        SymbolKey::Character(glyph) if !glyph.is_ascii() => format!("U+{:04X}", u32::from(glyph)),
        _ => symbol.key.title(),
    };
    let name = format!(
        "Layer {}, {title}{}",
        layer + 1,
        if by_colour {
            format!(" {front}")
        } else {
            String::new()
        }
    );
    ui.allocate_ui(vec2(220.0, ROW), |ui| {
        ui.set_min_size(vec2(220.0, ROW));
        ui.add(egui::Label::new(format!("{name} × {count}")).truncate());
    });
    meaning_menu(
        ui,
        cx,
        &name,
        &meaning.as_ref().map_or("not mapped".to_owned(), describe),
        Some(symbol),
    )
}

fn describe(meaning: &Meaning) -> String {
    match meaning {
        Meaning::Nothing => "nothing".to_owned(),
        Meaning::Terrain(tile) => tile.to_string(),
        Meaning::Machine(machine) => machine.to_string(),
        Meaning::Reference(Placement::Creature(species)) => species.to_string(),
        Meaning::Reference(Placement::Feature(feature)) => feature.to_string(),
        Meaning::Reference(what) => crate::content::field::Choice::variant(what).key(),
        Meaning::Script(crate::content::ACCESS) => "access".to_owned(),
        Meaning::Script(letter) => format!("script {letter}"),
    }
}

/// Offers everything that a symbol can become, and gives what was chosen.
pub(super) fn meaning_menu(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    name: &str,
    shown: &str,
    symbol: Option<&Symbol>,
) -> Option<Meaning> {
    let (library, mut chosen): (&Library, _) = (cx.library(), None);
    let text = if shown == "not mapped" {
        RichText::new(shown).color(theme::colours(ui).warning)
    } else {
        RichText::new(shown)
    };
    let menu = ComboBox::from_id_salt(name)
        .selected_text(text)
        .width(140.0)
        .height(420.0)
        .truncate()
        .show_ui(ui, |ui| {
            if let Some(symbol) = symbol.filter(|_| {
                ui.button("A new tile")
                    .on_hover_text("Walkable, in this symbol's glyph and colour")
                    .clicked()
            }) {
                let (name, tile) = (
                    cx.workspace.free_name(Kind::Tile, "imported"),
                    new_tile(symbol, library),
                );
                chosen = Some(Meaning::Terrain(Ref::to(&name)));
                cx.ask(Intent::Add(name, tile));
            }
            let usual = (
                "Usual",
                vec![
                    "floor", "wall", "door", "nothing", "start", "exit", "access", "cache",
                ],
            );
            let shelves = [
                ("Terrain", Kind::Tile),
                ("Machines", Kind::Machine),
                ("Creatures", Kind::Species),
                ("Features", Kind::Feature),
            ];
            for (title, names) in [usual]
                .into_iter()
                .chain(shelves.map(|(title, kind)| (title, library.names(kind).collect())))
            {
                crate::gui::panes::section(ui, title);
                for name in names.into_iter().filter(|name| {
                    ui.selectable_label(false, *name)
                        .accessible_name(format!("Map to {name}"))
                        .clicked()
                }) {
                    chosen = Meaning::named(name, library).ok();
                }
            }
        });
    menu.response.accessible_name(name);
    chosen
}

fn new_tile(symbol: &Symbol, library: &Library) -> crate::content::Asset {
    let tile = Tile {
        walkable: true,
        colour: symbol
            .colours
            .map_or(Tile::default().colour, |colours| colours[0]),
        ..Tile::default()
    };
    let is_free = |glyph: &char| {
        !glyph.is_whitespace() && library.all::<Tile>().all(|(_, tile)| tile.glyph != *glyph)
    };
    match symbol.key.character().filter(is_free) {
        Some(glyph) => Tile { glyph, ..tile }.into(),
        None => with_free_glyph(tile.into(), library),
    }
}
