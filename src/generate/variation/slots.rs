//! Slots: which prefabs can fill one, and how deep they nest.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Variation;
use super::dice::Dice;
use super::variant::FilledSlot;
use crate::content::{Library, Prefab, PrefabSlot, Reference};
use crate::error::{Error, Result, fail};
use crate::grid::{Pos, Rect, Transform};
use crate::limits::SLOT_DEPTH;

/// The prefabs that a slot asks for, whatever their size.
fn wanted_by<'a>(
    slot: &PrefabSlot,
    library: &'a Library,
) -> impl Iterator<Item = (&'a str, &'a Prefab)> {
    let prefabs = library
        .tagged_prefabs(&slot.tags)
        .map(|(name, prefab)| (name, &**prefab));
    prefabs.filter(|(_, prefab)| slot.takes(prefab))
}

/// Each way that a prefab can be turned to lie in the middle of some cells, with its top left cell.
/// The cells are in order.
fn ways_to_lie<'a>(
    prefab: &'a Prefab,
    slot: &PrefabSlot,
    cells: &'a [Pos],
) -> impl Iterator<Item = (Transform, Pos)> + use<'a> {
    let bounds = Rect::bounding(cells.iter().copied());
    let transforms = prefab.transforms().take(if slot.upright { 1 } else { 8 });
    transforms.filter_map(move |transform| {
        let (bounds, size) = (bounds?, transform.size(prefab.size()));
        let spare = Pos::new(
            bounds.size().width - size.width,
            bounds.size().height - size.height,
        );
        let at = bounds.min + Pos::new(spare.x / 2, spare.y / 2);
        let is_inside = |(cell, _)| {
            cells
                .binary_search(&(at + transform.apply(cell, prefab.size())))
                .is_ok()
        };
        let is_rectangle = cells.len() == bounds.size().area();
        (spare.x >= 0 && spare.y >= 0 && (is_rectangle || prefab.terrain.marks().all(is_inside)))
            .then_some((transform, at))
    })
}

/// The prefabs that can fill a slot on some cells. There is at least one.
fn fillers<'a>(
    slot: &PrefabSlot,
    cells: &[Pos],
    library: &'a Library,
) -> Result<Vec<(&'a str, &'a Prefab)>> {
    let mut fillers: Vec<_> = wanted_by(slot, library).collect();
    let Some(&(name, smallest)) = fillers
        .iter()
        .min_by_key(|(_, prefab)| prefab.size().area())
    else {
        fail!(
            "nothing fills this slot: no Room or Stamp with a weight has any of the tags {:?}",
            slot.tags
        );
    };
    fillers.retain(|(_, prefab)| ways_to_lie(prefab, slot, cells).next().is_some());
    if fillers.is_empty() {
        fail!(
            "nothing with the tags {:?} fits in the middle of this slot; the smallest, \"{name}\", is {}",
            slot.tags,
            smallest.size()
        );
    }
    Ok(fillers)
}

/// What one slot draws from.
struct Candidates {
    names: Vec<String>,
    weights: Vec<f64>,
}

/// A slot's tags, whether it is upright, and its cells as seen from the first.
type SlotShape = (Vec<String>, bool, Vec<Pos>);

/// The fillers of the slots that have been filled so far. The checks fill a slot once for each of them.
#[derive(Default)]
pub(super) struct KnownFillers(RefCell<BTreeMap<SlotShape, Rc<Candidates>>>);

impl KnownFillers {
    fn of(&self, slot: &PrefabSlot, cells: &[Pos], library: &Library) -> Result<Rc<Candidates>> {
        let offsets: Vec<Pos> = cells.iter().map(|&cell| cell - cells[0]).collect();
        let shape = (slot.tags.clone(), slot.upright, offsets);
        let mut known = self.0.borrow_mut();
        if let Some(candidates) = known.get(&shape) {
            return Ok(Rc::clone(candidates));
        }
        let (names, weights) = fillers(slot, cells, library)?
            .into_iter()
            .map(|(name, prefab)| (name.to_owned(), f64::from(prefab.weight)))
            .unzip();
        let candidates = Rc::new(Candidates { names, weights });
        known.insert(shape, Rc::clone(&candidates));
        Ok(candidates)
    }
}

/// Draws a prefab for a slot, which is the `preferred` one if that suits it.
pub(super) fn fill(
    host: &Variation<'_>,
    slot: &PrefabSlot,
    cells: &[Pos],
    preferred: Option<&str>,
    dice: &mut impl Dice,
) -> Result<FilledSlot> {
    let candidates = host.fillers.of(slot, cells, host.context.library)?;
    let Candidates { names, weights } = &*candidates;
    let known = preferred.and_then(|preferred| names.iter().position(|name| name == preferred));
    let name = names[known.or_else(|| dice.pick(weights)).unwrap_or(0)].as_str();
    let nested = host.nested(name)?;

    let ways: Vec<_> = ways_to_lie(nested.prefab, slot, cells).collect();
    let (transform, at) = ways[dice.pick(&vec![1.0; ways.len()]).unwrap_or(0)];
    Ok(FilledSlot {
        cells: cells.to_vec(),
        name: name.to_owned(),
        variant: dice.variant(name, &nested)?.transformed(transform),
        at,
    })
}

/// The slots of a prefab that nothing can fill.
pub(super) fn unfillable(prefab: &Prefab, library: &Library) -> Vec<(Vec<Pos>, Error)> {
    let mut faults = Vec::new();
    for (letter, cells) in prefab.script.patches() {
        let mut slots = prefab
            .refs
            .get(&letter)
            .into_iter()
            .flat_map(Reference::slots);
        if let Some(error) = slots.find_map(|slot| fillers(slot, &cells, library).err()) {
            faults.push((cells, error));
        }
    }
    faults
}

/// Refuses a slot of the prefab called `name` that is split into cells, loops or nests too deep.
pub(super) fn check_reference(name: &str, reference: &Reference, library: &Library) -> Result<()> {
    if reference.slots().next().is_some() && (reference.each || reference.count.is_some()) {
        fail!("a slot is a whole patch, so it can have neither `each` nor `count`");
    }
    check_nesting(reference, library, &mut vec![name], &mut BTreeSet::new())
}

/// `chain` is the prefabs that the reference lies within, and `sound` holds those that are known
/// to be sound at the end of a chain of some length.
fn check_nesting<'a>(
    reference: &Reference,
    library: &'a Library,
    chain: &mut Vec<&'a str>,
    sound: &mut BTreeSet<(&'a str, usize)>,
) -> Result<()> {
    for (name, filler) in reference.slots().flat_map(|slot| wanted_by(slot, library)) {
        let is_loop = chain.contains(&name);
        chain.push(name);
        let listed = || format!("\"{}\"", chain.join("\" holds \""));
        if is_loop {
            fail!("the slots make a loop: {}", listed());
        }
        if chain.len() > SLOT_DEPTH + 1 {
            fail!("slots nest at most {SLOT_DEPTH} deep, but {}", listed());
        }
        if sound.insert((name, chain.len())) {
            for inner in filler.refs.values() {
                check_nesting(inner, library, chain, sound)?;
            }
        }
        chain.pop();
    }
    Ok(())
}
