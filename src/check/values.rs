//! Values that their fields do not take, and links to what may not be there.

use std::collections::BTreeSet;

use super::{Fault, Rule};
use crate::content::{Asset, CustomField, FieldKind, Library, Placement, Prefab, Values};
use crate::error::unknown;
use crate::generate::{Roller, Spot};
use crate::grid::Pos;

pub(super) fn bad_values(asset: &Asset, library: &Library) -> Vec<Fault> {
    let errors = match asset {
        Asset::Prefab(prefab) => library.value_faults(prefab),
        Asset::Preset(preset) => preset
            .value_faults()
            .into_iter()
            .map(|error| (Vec::new(), error))
            .collect(),
        Asset::Feature(feature) if !feature.shows.is_empty() => {
            let texts = || {
                feature
                    .fields
                    .iter()
                    .filter(|field| field.is_one_text())
                    .map(|field| &field.name)
            };
            let is_known = texts().any(|name| *name == feature.shows);
            let error = (!is_known).then(|| unknown("text field", &feature.shows, texts()));
            Vec::from_iter(error.map(|error| (Vec::new(), error.within("shows"))))
        }
        _ => Vec::new(),
    };
    let faults = errors.into_iter().map(|(cells, error)| Fault {
        cells,
        ..Fault::of(Rule::BadValue, &error, error.to_string())
    });
    faults.collect()
}

/// The links of a prefab and of its references whose targets some rolls leave out.
pub(super) fn unsure_links(prefab: &Prefab, roller: &Roller<'_>, library: &Library) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut check =
        |values: &Values, fields: Vec<&CustomField>, own: Option<char>, cells: &[Pos]| {
            let links = fields
                .into_iter()
                .filter(|field| field.kind == FieldKind::Link);
            let names: BTreeSet<&String> = links.map(|field| &field.name).collect();
            for (name, value) in values.iter().filter(|(name, _)| names.contains(name)) {
                for target in value.letters().filter(|&target| Some(target) != own) {
                    if let Some(cause) = why_unsure(prefab, target, roller) {
                        let message = format!(
                            "field \"{name}\" links to {target:?}, which may not be rolled: {cause}"
                        );
                        faults.push(Fault::new(Rule::UnsureLink, cells.iter().copied(), message));
                    }
                }
            }
        };

    check(&prefab.values, prefab.fields.iter().collect(), None, &[]);
    for (letter, cells) in prefab.script.cells_by_mark() {
        if let Some(reference) = prefab.refs.get(&letter)
            && reference.values.letters().next().is_some()
        {
            let owners = library.field_owners(prefab, reference, cells[0]);
            let fields = owners.iter().flat_map(|owner| library.custom_fields(owner));
            check(&reference.values, fields.collect(), Some(letter), &cells);
        }
    }
    faults
}

fn why_unsure(prefab: &Prefab, letter: char, roller: &Roller<'_>) -> Option<String> {
    let reference = prefab.refs.get(&letter)?;
    // A link to a bare cell leads to its tile, which is always there.
    if reference.places_nothing() && !reference.is_barrier() {
        return None;
    }
    let is_rival = |Spot { letter: other, .. }: &Spot| {
        *other != letter
            && prefab
                .refs
                .get(other)
                .is_some_and(|other| other.group == reference.group)
    };
    let is_no_object = |placed: &Placement| {
        matches!(
            placed,
            Placement::Nothing | Placement::Start | Placement::Exit
        )
    };
    if reference.chance < 1.0 {
        Some(format!("its chance is {:.0}%", reference.chance * 100.0))
    } else if !reference.group.is_empty() && roller.spots().iter().any(is_rival) {
        Some(format!("it is one of the group \"{}\"", reference.group))
    } else if reference.may_place(|placed| !is_no_object(placed))
        && roller.outcomes(reference).iter().any(is_no_object)
    {
        Some("it may place nothing".to_owned())
    } else {
        None
    }
}
