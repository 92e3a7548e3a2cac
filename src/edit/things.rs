//! The script layer as things on cells. This gives out, shares and takes back the characters, so
//! that the designer never meets them.

use std::collections::BTreeSet;

use crate::content::{ACCESS, Layer, Placement, Prefab, Reference};
use crate::grid::Pos;

/// What a cell's script says. A blank cell says nothing.
pub fn reference_at(prefab: &Prefab, at: Pos) -> Reference {
    prefab
        .refs
        .get(&prefab.script.at(at))
        .cloned()
        .unwrap_or_default()
}

/// Whether something stands on a cell or bars it, as opposed to its being blank or only marked.
pub fn has_thing(prefab: &Prefab, at: Pos) -> bool {
    let letter = prefab.script.at(at);
    let is_thing = |reference: &Reference| !reference.places_nothing() || reference.is_barrier();
    letter == ACCESS || prefab.refs.get(&letter).is_some_and(is_thing)
}

/// The cells of the thing on a cell. Touching cells are one thing if they share a roll, a trigger or a mark.
pub fn cells_of(prefab: &Prefab, at: Pos) -> Vec<Pos> {
    let Some(reference) = prefab.refs.get(&prefab.script.at(at)) else {
        return vec![at];
    };
    let is_rolled = reference.chance < 1.0
        || !reference.group.is_empty()
        || reference.place.len() > 1
        || reference.may_place(|what| matches!(what, Placement::Table(_) | Placement::Cache));
    if is_rolled || !reference.triggers.is_empty() || !has_thing(prefab, at) {
        prefab.script.patch_at(at)
    } else {
        vec![at]
    }
}

/// Every cell that has a character.
pub fn cells_with(prefab: &Prefab, letter: char) -> Vec<Pos> {
    let marks = prefab.script.marks().filter(|&(_, mark)| mark == letter);
    marks.map(|(pos, _)| pos).collect()
}

/// A character that means a reference, and that nothing points at. It is added if there is none.
pub fn shared_letter(prefab: &mut Prefab, reference: &Reference) -> Option<char> {
    let pointed_at: BTreeSet<char> = prefab.mentions().collect();
    let mut known = prefab.refs.iter();
    if let Some((&letter, _)) =
        known.find(|&(letter, known)| known == reference && !pointed_at.contains(letter))
    {
        return Some(letter);
    }
    let letter = prefab.free_letters().next()?;
    prefab.refs.insert(letter, reference.clone());
    Some(letter)
}

/// Gives some cells of one character a character of their own, unless they have one. Whatever
/// pointed at them still does.
pub fn own_letter(prefab: &mut Prefab, cells: &[Pos]) -> Option<char> {
    let old = prefab.script.get(*cells.first()?)?;
    let all = if old == Layer::BLANK {
        Vec::new()
    } else {
        cells_with(prefab, old)
    };
    if old == ACCESS {
        return Some(old);
    }
    if all.len() == cells.len() {
        prefab.refs.entry(old).or_default();
        return Some(old);
    }
    let new = prefab.free_letters().next()?;
    let reference = prefab.refs.get(&old).cloned().unwrap_or_default();
    prefab.refs.insert(new, reference);
    for &cell in cells {
        prefab.script.set(cell, new);
    }

    let homes = prefab.script.cells_by_mark();
    // A trigger acts on every cell of its target, but a route or a value means the nearest.
    let means_these = |from: Pos| {
        from.nearest(all.iter().copied())
            .is_some_and(|nearest| cells.contains(&nearest))
    };
    let renamed = |letter: char| Some(if letter == old { new } else { letter });
    if means_these(prefab.size().centre()) {
        prefab.values.repoint(&renamed);
    }
    for (letter, reference) in prefab.refs.iter_mut() {
        let mut triggers = std::mem::take(&mut reference.triggers);
        if homes.get(letter).is_some_and(|home| means_these(home[0])) {
            reference.repoint(&renamed);
        }
        let on_old: Vec<_> = triggers
            .iter()
            .filter(|trigger| trigger.target == old)
            .cloned()
            .collect();
        for mut trigger in on_old {
            trigger.target = new;
            triggers.push(trigger);
        }
        reference.triggers = triggers;
    }
    Some(new)
}

/// Changes what some cells of one character say, and no others.
pub fn edit(prefab: &mut Prefab, cells: &[Pos], change: impl FnOnce(&mut Reference)) {
    if let Some(letter) = own_letter(prefab, cells)
        && let Some(reference) = prefab.refs.get_mut(&letter)
    {
        change(reference);
    }
}

/// Clears up after an edit. What is no longer painted is no longer defined or pointed at, and a
/// mark that is no longer pointed at goes. The reference of `spared` stays, to be painted again.
pub fn tidy(before: &Prefab, after: &mut Prefab, spared: Option<char>) {
    if before.script == after.script && before.refs == after.refs && before.values == after.values {
        return;
    }
    let painted = |prefab: &Prefab| {
        prefab
            .script
            .marks()
            .map(|(_, letter)| letter)
            .collect::<BTreeSet<_>>()
    };
    let still_painted = painted(after);
    let mut gone = &painted(before) - &still_painted;
    // A stroke that fell on nothing paintable has defined a character in vain.
    gone.extend(
        after
            .refs
            .keys()
            .filter(|letter| !before.refs.contains_key(letter) && !still_painted.contains(letter)),
    );
    gone.retain(|&letter| Some(letter) != spared);
    let if_left = |letter: char| (!gone.contains(&letter)).then_some(letter);
    after.refs.retain(|&letter, _| if_left(letter).is_some());
    after.values.repoint(&if_left);
    for reference in after.refs.values_mut() {
        if reference.mentions().any(|letter| gone.contains(&letter)) {
            reference.repoint(&if_left);
        }
    }

    let pointed_at: BTreeSet<char> = after.mentions().collect();
    let was_pointed_at: BTreeSet<char> = before.mentions().collect();
    let blank = Reference::default();
    let is_orphan = |letter: char, reference: &Reference| {
        let had_a_use =
            was_pointed_at.contains(&letter) || before.refs.get(&letter) != Some(reference);
        *reference == blank && had_a_use && !pointed_at.contains(&letter)
    };
    for (letter, _) in after
        .refs
        .extract_if(.., |&letter, reference| is_orphan(letter, reference))
    {
        after.script.replace(letter, Layer::BLANK);
    }
}

/// The prefab without the things on some cells.
pub fn without(prefab: &Prefab, cells: &[Pos]) -> Prefab {
    let mut after = prefab.clone();
    for &cell in cells {
        after.script.set(cell, Layer::BLANK);
    }
    tidy(prefab, &mut after, None);
    after
}

/// The prefab with the thing on a cell moved, if there is room. What points at it follows.
pub fn moved(prefab: &Prefab, at: Pos, by: Pos) -> Option<Prefab> {
    let cells = cells_of(prefab, at);
    let mut after = prefab.clone();
    for &cell in &cells {
        after.script.set(cell, Layer::BLANK);
    }
    for &cell in &cells {
        after
            .script
            .get(cell + by)
            .filter(|&letter| letter == Layer::BLANK)?;
        after.script.set(cell + by, prefab.script.at(cell));
    }
    (after.script != prefab.script).then_some(after)
}
