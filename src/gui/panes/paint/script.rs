//! A prefab's script references: the list, and the form of the chosen one.

use egui::{Button, Frame, Ui, vec2};

use crate::content::field::Choice;
use crate::content::field::names_in;
use crate::content::{ACCESS, Id, Kind, Layer, Placement, Prefab, Ref, Reference, Role, Stance};
use crate::draw::Icon;
use crate::edit::{Ink, Painter};
use crate::gui::context::PaneContext;
use crate::gui::forms::Form;
use crate::gui::panes::swatches::{Swatch, Swatches};

/// The fields of a reference that matter only if it places creatures.
const CREATURE_FIELDS: [&str; 4] = ["state", "route", "formation", "elite"];

/// A reference in a few words.
pub fn summary(letter: char, reference: Option<&Reference>) -> String {
    let reference = match reference {
        Some(reference) => reference,
        None if letter == ACCESS => return "the access point".to_owned(),
        None => return "not defined".to_owned(),
    };
    let names: Vec<String> = reference
        .place
        .iter()
        .map(|entry| placement_name(&entry.what))
        .collect();
    let mut placed = names.join(" or ");
    if placed.is_empty() {
        placed = "a marker".to_owned();
    }
    let mut parts = vec![placed];
    if reference.state != Stance::Wandering {
        parts.push(reference.state.variant().label.to_lowercase());
    }
    if reference.chance < 1.0 {
        parts.push(format!("{:.0}%", reference.chance * 100.0));
    }
    if !reference.group.is_empty() {
        parts.push(format!("one of {}", reference.group));
    }
    if !reference.route.is_empty() {
        parts.push(format!("route {}", reference.route));
    }
    if !reference.triggers.is_empty() {
        parts.push("trigger".to_owned());
    }
    if reference.mist {
        parts.push("mist".to_owned());
    }
    parts.join(", ")
}

fn placement_name(placement: &Placement) -> String {
    match placement {
        Placement::Creature(species) => species.to_string(),
        Placement::Feature(feature) => feature.to_string(),
        Placement::Table(table) => format!("a roll on {table}"),
        Placement::Portal(preset) => format!("a portal to {preset}"),
        other => other.variant().key(),
    }
}

/// A row for each letter, with the form of the chosen one beneath it.
pub fn references(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    id: &Id,
    prefab: &Prefab,
    painter: &mut Painter,
    swatches: &mut Swatches<'_>,
) {
    for letter in letters(prefab) {
        let reference = prefab.refs.get(&letter);
        let is_chosen = painter.ink() == Ink::Script(letter);
        let icon = Icon::of_script(cx.library(), letter, reference);
        let image = swatches.image(ui, Swatch::Icon(icon), 16.0);
        let text = format!("{letter}   {}", summary(letter, reference));
        let row = Button::selectable(is_chosen, (image, text))
            .right_text("")
            .truncate()
            .min_size(vec2(ui.available_width(), 20.0));
        let response = ui.add(row).accessible_name(format!("Reference {letter}"));
        if response.clicked() {
            painter.choose(Ink::Script(letter));
        }
        if is_chosen && letter != ACCESS {
            ui.push_id(letter, |ui| {
                Frame::group(ui.style())
                    .inner_margin(4.0)
                    .show(ui, |ui| form(ui, cx, id, prefab, letter, painter))
            });
        }
    }
    ui.menu_button("+ New reference", |ui| {
        for (label, reference) in starting_points(cx, prefab.role) {
            if ui.button(label).clicked() {
                let letter = prefab.free_letter();
                let mut edited = prefab.clone();
                edited.refs.insert(letter, reference);
                cx.commit(id, "New reference", edited);
                painter.choose(Ink::Script(letter));
            }
        }
    });
}

/// The letters that are defined or painted, and a quarter's access point, in order.
fn letters(prefab: &Prefab) -> Vec<char> {
    let mut letters: Vec<char> = prefab.refs.keys().copied().collect();
    letters.extend(prefab.script.marks().map(|(_, letter)| letter));
    if prefab.role == Role::Quarter {
        letters.push(ACCESS);
    }
    letters.sort_unstable();
    letters.dedup();
    letters
}

/// The entries of the "New reference" menu.
fn starting_points(cx: &PaneContext<'_>, role: Role) -> Vec<(&'static str, Reference)> {
    let is_quarter = role == Role::Quarter;
    let roll_on = |table: &str| Reference::placing(Placement::Table(Ref::to(table)));
    let guard_table = if is_quarter {
        "garrison-guards"
    } else {
        "cavern-squads"
    };
    let trap_table = if is_quarter {
        "garrison-traps"
    } else {
        "traps"
    };
    let guards = Reference {
        state: Stance::Guarding,
        ..roll_on(guard_table)
    };
    let first_species = cx.library().names(Kind::Species).next().unwrap_or_default();
    let creature = Reference::placing(Placement::Creature(Ref::to(first_species)));
    let debris = Reference::placing(Placement::Feature(Ref::to("scrap")));
    let mut points = vec![
        ("Guards", guards),
        ("One creature", creature),
        ("A cache", Reference::placing(Placement::Cache)),
        ("A trap", roll_on(trap_table)),
        ("Treasure", roll_on("treasure")),
        ("Debris or another feature", debris),
        ("A waypoint or trigger marker", Reference::default()),
    ];
    if !is_quarter {
        points.push(("The start", Reference::placing(Placement::Start)));
        points.push(("An exit", Reference::placing(Placement::Exit)));
    }
    points.retain(|(_, reference)| {
        let mut has_all = true;
        names_in(&mut reference.clone(), |_, kind, name| {
            has_all &= cx.library().contains(&Id::new(kind, &*name))
        });
        has_all
    });
    points
}

fn form(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    id: &Id,
    prefab: &Prefab,
    letter: char,
    painter: &mut Painter,
) {
    let mut edited = prefab.clone();
    let Some(reference) = edited.refs.get_mut(&letter) else {
        if ui.button(format!("Define {letter}")).clicked() {
            edited.refs.insert(letter, Reference::default());
            cx.commit(id, "New reference", edited);
        }
        return;
    };
    let places_creatures =
        reference.may_place(|what| matches!(what, Placement::Creature(_) | Placement::Table(_)));
    let change = Form::show(ui, cx, reference, |field| {
        places_creatures || !CREATURE_FIELDS.contains(&field.key)
    });
    if let Some(label) = change {
        cx.edit(id, label, edited);
    } else if ui.button("Delete this reference and its cells").clicked() {
        edited.refs.remove(&letter);
        for (pos, painted) in prefab.script.marks() {
            if painted == letter {
                edited.script.set(pos, Layer::BLANK);
            }
        }
        cx.commit(id, "Delete a reference", edited);
        painter.choose(Ink::Script(ACCESS));
    }
}
