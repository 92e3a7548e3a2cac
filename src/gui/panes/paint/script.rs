//! A prefab's script references: the list, and the form of the chosen one.

use egui::{Button, Ui, vec2};

use super::palette::{Subject, SwatchBook};
use crate::content::field::Choice;
use crate::content::{ACCESS, Id, Layer, Placement, Prefab, Ref, Reference, Role, Stance};
use crate::draw::Icon;
use crate::edit::{Ink, Painter};
use crate::gui::context::PaneContext;
use crate::gui::forms::Form;

/// A reference in a few words.
pub fn summary(letter: char, reference: Option<&Reference>) -> String {
    let Some(reference) = reference else {
        return if letter == ACCESS {
            "the access point"
        } else {
            "not defined"
        }
        .to_owned();
    };
    let name = |what: &Placement| match what {
        Placement::Creature(species) => species.to_string(),
        Placement::Feature(feature) => feature.to_string(),
        Placement::Table(table) => format!("a roll on {table}"),
        Placement::Portal(preset) => format!("a portal to {preset}"),
        other => other.variant().key(),
    };
    let places = Some(
        reference
            .place
            .iter()
            .map(|entry| name(&entry.what))
            .collect::<Vec<_>>()
            .join(" or "),
    )
    .filter(|places| !places.is_empty());
    let parts = [
        Some(places.unwrap_or_else(|| "a marker".to_owned())),
        (reference.state != Stance::Wandering)
            .then(|| reference.state.variant().label.to_lowercase()),
        (reference.chance < 1.0).then(|| format!("{:.0}%", reference.chance * 100.0)),
        (!reference.group.is_empty()).then(|| format!("one of {}", reference.group)),
        (!reference.route.is_empty()).then(|| format!("route {}", reference.route)),
        (!reference.triggers.is_empty()).then(|| "trigger".to_owned()),
        reference.mist.then(|| "mist".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub fn references(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    id: &Id,
    prefab: &Prefab,
    painter: &mut Painter,
    swatches: &mut SwatchBook<'_>,
) {
    let mut letters: Vec<char> = prefab
        .refs
        .keys()
        .copied()
        .chain(prefab.script.marks().map(|(_, letter)| letter))
        .collect();
    letters.extend((prefab.role == Role::Quarter).then_some(ACCESS));
    letters.sort_unstable();
    letters.dedup();
    for letter in letters {
        let (reference, is_chosen) = (
            prefab.refs.get(&letter),
            painter.ink() == Ink::Script(letter),
        );
        let icon = swatches.image(
            ui,
            Subject::Icon(Icon::of_script(cx.library(), letter, reference)),
            16.0,
        );
        let row = Button::selectable(
            is_chosen,
            (icon, format!("{letter}   {}", summary(letter, reference))),
        )
        .right_text("")
        .truncate();
        if ui
            .add(row.min_size(vec2(ui.available_width(), 20.0)))
            .accessible_name(format!("Reference {letter}"))
            .clicked()
        {
            painter.choose(Ink::Script(letter));
        }
        if is_chosen && letter != ACCESS {
            ui.push_id(letter, |ui| {
                egui::Frame::group(ui.style())
                    .inner_margin(4.0)
                    .show(ui, |ui| form(ui, cx, id, prefab, letter, painter))
            });
        }
    }
    ui.menu_button("+ New reference", |ui| {
        for (label, reference) in starting_points(cx, prefab.role) {
            if ui.button(label).clicked() {
                let (mut prefab, letter) = (prefab.clone(), prefab.free_letter());
                prefab.refs.insert(letter, reference);
                cx.commit(id, "New reference", prefab);
                painter.choose(Ink::Script(letter));
            }
        }
    });
}

fn starting_points(cx: &PaneContext<'_>, role: Role) -> Vec<(&'static str, Reference)> {
    let table = |quarter: &str, other: &str| {
        Reference::placing(Placement::Table(Ref::to(if role == Role::Quarter {
            quarter
        } else {
            other
        })))
    };
    let first = |kind| cx.library().names(kind).next().unwrap_or_default();
    let mut points = vec![
        (
            "Guards",
            Reference {
                state: Stance::Guarding,
                ..table("garrison-guards", "cavern-squads")
            },
        ),
        (
            "One creature",
            Reference::placing(Placement::Creature(Ref::to(first(
                crate::content::Kind::Species,
            )))),
        ),
        ("A cache", Reference::placing(Placement::Cache)),
        ("A trap", table("garrison-traps", "traps")),
        ("Treasure", table("treasure", "treasure")),
        (
            "Debris or another feature",
            Reference::placing(Placement::Feature(Ref::to("scrap"))),
        ),
        ("A waypoint or trigger marker", Reference::default()),
    ];
    if role != Role::Quarter {
        points.extend(
            [
                ("The start", Placement::Start),
                ("An exit", Placement::Exit),
            ]
            .map(|(label, what)| (label, Reference::placing(what))),
        );
    }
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
    if let Some(label) = Form::show(ui, cx, reference, |field| {
        places_creatures || !["state", "route", "formation", "elite"].contains(&field.key)
    }) {
        cx.edit(id, label, edited);
    } else if ui.button("Delete this reference and its cells").clicked() {
        edited.refs.remove(&letter);
        prefab
            .script
            .marks()
            .filter(|&(_, glyph)| glyph == letter)
            .for_each(|(pos, _)| edited.script.set(pos, Layer::BLANK));
        cx.commit(id, "Delete a reference", edited);
        painter.choose(Ink::Script(ACCESS));
    }
}
