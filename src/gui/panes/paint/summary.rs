//! What stands on a cell of the script layer, in a few words.

use crate::content::field::Choice;
use crate::content::{ACCESS, Placement, Prefab, Reference, Stance};
use crate::play::key_phrase;
use crate::words::counted;

pub fn of_letter(prefab: &Prefab, letter: char) -> String {
    match prefab.refs.get(&letter) {
        Some(reference) => of_reference(reference),
        None if letter == ACCESS => "the access point".to_owned(),
        None => format!("{letter:?}, which is not defined"),
    }
}

pub fn of_reference(reference: &Reference) -> String {
    let names: Vec<String> = reference
        .place
        .iter()
        .map(|entry| placement_name(&entry.what))
        .collect();
    let mut parts = Vec::from_iter((!names.is_empty()).then(|| names.join(" or ")));
    if !reference.terrain.is_empty() {
        let tiles: Vec<&str> = reference
            .terrain
            .iter()
            .map(|rolled| rolled.tile.name())
            .collect();
        parts.push(format!("rolls {}", tiles.join(" or ")));
    }
    if let Some(lock) = &reference.lock {
        let verb = if lock.uses_up { "that uses up" } else { "for" };
        parts.push(format!("a lock {verb} {}", key_phrase(&lock.key)));
    }
    if let Some(heading) = reference.one_way {
        parts.push(format!("a one-way door, {}", heading.variant().key()));
    }
    if parts.is_empty() {
        parts.push("a marker".to_owned());
    }
    if reference.state != Stance::Wandering {
        parts.push(reference.state.variant().label.to_lowercase());
    }
    if reference.chance < 1.0 {
        parts.push(format!("{:.0}%", reference.chance * 100.0));
    }
    if !reference.group.is_empty() {
        parts.push(format!("one of {}", reference.group));
    }
    parts.extend(
        reference
            .count
            .map(|count| format!("on {}", counted(count, "cell"))),
    );
    if !reference.shared.is_empty() {
        parts.push(format!("shares the roll {}", reference.shared));
    }
    let extras = [
        (reference.each, "cell by cell"),
        (!reference.route.is_empty(), "with a route"),
        (!reference.triggers.is_empty(), "with a trigger"),
        (reference.mist, "in mist"),
    ];
    parts.extend(
        extras
            .into_iter()
            .filter(|&(has, _)| has)
            .map(|(_, words)| words.to_owned()),
    );
    parts.join(", ")
}

fn placement_name(placement: &Placement) -> String {
    match placement {
        Placement::Creature(species) => species.to_string(),
        Placement::Feature(feature) => feature.to_string(),
        Placement::Table(table) => format!("a roll on {table}"),
        Placement::Portal(preset) => format!("a portal to {preset}"),
        Placement::Key(name) => key_phrase(name),
        Placement::Prefab(slot) if slot.tags.is_empty() => "a slot for any Room".to_owned(),
        Placement::Prefab(slot) => format!("a slot for {}", slot.tags.join(" or ")),
        other => other.variant().key(),
    }
}
