//! The script layer as things on cells. This gives out, shares and takes back the characters, so
//! that the designer never meets them.

use std::collections::{BTreeMap, BTreeSet};

use crate::content::{ACCESS, Layer, Placement, Prefab, Reference, Trigger};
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

/// The cells of the thing on a cell. Touching cells are one thing if they share a roll, a trigger or a mark,
/// and so are all that a count picks among.
pub fn cells_of(prefab: &Prefab, at: Pos) -> Vec<Pos> {
    let Some(reference) = prefab.refs.get(&prefab.script.at(at)) else {
        return vec![at];
    };
    if reference.count.is_some() {
        return cells_with(prefab, prefab.script.at(at));
    }
    let is_rolled = reference.chance < 1.0
        || reference.varies()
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

/// The cell that a character means from somewhere, which is the nearest that has it.
pub fn meant_cell(prefab: &Prefab, letter: char, from: Pos) -> Option<Pos> {
    from.nearest(cells_with(prefab, letter))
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
    let before = prefab.script.cells_by_mark();
    let reference = prefab.refs.get(&old).cloned().unwrap_or_default();
    prefab.refs.insert(new, reference);
    for &cell in cells {
        prefab.script.set(cell, new);
    }
    Split {
        old,
        new,
        cells,
        before,
    }
    .repoint(prefab);
    Some(new)
}

/// Some cells that have been given a new character.
struct Split<'a> {
    old: char,
    new: char,
    cells: &'a [Pos],
    /// The cells of each character as they were.
    before: BTreeMap<char, Vec<Pos>>,
}

impl Split<'_> {
    /// The cell that a character meant from somewhere, and the character that this cell has now.
    fn meaning(&self, letter: char, from: Pos) -> (Pos, char) {
        let nearest = self
            .before
            .get(&letter)
            .and_then(|cells| from.nearest(cells.iter().copied()));
        match nearest {
            Some(at) if letter == self.old && self.cells.contains(&at) => (at, self.new),
            _ => (nearest.unwrap_or(from), letter),
        }
    }

    /// A trigger acts on every cell of its target, but a route or a value means the nearest.
    fn seen_from(&self, reference: &Reference, home: Pos) -> Reference {
        let mut seen = reference.clone();
        seen.values
            .repoint(&|letter| Some(self.meaning(letter, home).1));
        let stops = reference.route.chars().scan(home, |from, stop| {
            let (at, stop) = self.meaning(stop, *from);
            *from = at;
            Some(stop)
        });
        seen.route = stops.collect();
        let on_old = reference
            .triggers
            .iter()
            .filter(|trigger| trigger.target == self.old);
        seen.triggers.extend(on_old.map(|trigger| Trigger {
            target: self.new,
            ..trigger.clone()
        }));
        seen
    }

    /// Things that shared a character, and now point at different ones, get characters of their own.
    fn repoint(&self, prefab: &mut Prefab) {
        let centre = prefab.size().centre();
        prefab
            .values
            .repoint(&|letter| Some(self.meaning(letter, centre).1));
        let mut strays: Vec<(Vec<Pos>, Reference)> = Vec::new();
        for (letter, homes) in prefab.script.cells_by_mark() {
            let Some(reference) = prefab
                .refs
                .get_mut(&letter)
                .filter(|reference| reference.mentions().any(|target| target == self.old))
            else {
                continue;
            };
            let first = self.seen_from(reference, homes[0]);
            let known = strays.len();
            for &home in &homes[1..] {
                let seen = self.seen_from(reference, home);
                match strays[known..].iter_mut().find(|(_, other)| *other == seen) {
                    Some((cells, _)) => cells.push(home),
                    None if seen != first => strays.push((vec![home], seen)),
                    None => {}
                }
            }
            *reference = first;
        }
        for (cells, seen) in strays {
            edit(prefab, &cells, |reference| *reference = seen);
        }
    }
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

    let still_painted = after.painted_letters();
    let mut gone = &before.painted_letters() - &still_painted;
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
