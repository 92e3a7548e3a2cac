//! The rolls of a prefab that differ in what the party can get to, and their names.

use std::collections::BTreeMap;

use super::picks::{Picks, Product};
use crate::content::{Cue, Effect, Library, Placement, Prefab, Reference, Role};
use crate::generate::{Roll, Roller, Spot};
use crate::grid::Pos;
use crate::reach::damage_of;

/// One thing that chance decides: a patch outside all groups, or a whole group.
#[derive(Clone, PartialEq)]
struct Choice {
    /// The group's name, or the patch's letter and cell.
    subject: String,
    is_group: bool,
    /// Never empty. The barest comes first.
    outcomes: Vec<Outcome>,
}

#[derive(Clone, PartialEq)]
struct Outcome {
    patch: usize,
    /// The patch's letter and cell.
    label: String,
    /// `None` if it does not appear.
    placed: Option<Placement>,
}

/// All that an outcome means for reach. Of those that mean the same, only the worst is tried.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Bearing {
    /// Nothing on the map is any easier or harder to get to.
    None,
    Present(usize),
    Creature(usize, String),
    Start(usize),
    Exit(usize),
    Portal(usize),
    Key(usize, String),
}

/// Every roll that matters, as the product of some choices.
#[derive(Clone, PartialEq)]
pub(super) struct Rolls {
    choices: Vec<Choice>,
    patches: usize,
}

impl Rolls {
    pub fn of(prefab: &Prefab, roller: &Roller<'_>, library: &Library) -> Self {
        let placements: BTreeMap<char, Vec<Placement>> = prefab
            .refs
            .iter()
            .map(|(&letter, reference)| (letter, roller.outcomes(reference)))
            .collect();
        let mut choices = Vec::new();
        let mut groups: BTreeMap<&str, Vec<(Outcome, &Reference)>> = BTreeMap::new();
        for (patch, Spot { letter, cells }) in roller.spots().iter().enumerate() {
            let Some(reference) = prefab.refs.get(letter) else {
                continue;
            };
            let outcomes = outcomes_of(patch, *letter, cells[0], reference, &placements[letter]);
            if reference.group.is_empty() {
                choices.push(Choice {
                    subject: outcomes[0].0.label.clone(),
                    is_group: false,
                    outcomes: distinct(outcomes, false, prefab, library),
                });
            } else {
                groups.entry(&reference.group).or_default().extend(outcomes);
            }
        }
        for (name, outcomes) in groups {
            choices.push(Choice {
                subject: format!("the group \"{name}\""),
                is_group: true,
                outcomes: distinct(outcomes, true, prefab, library),
            });
        }
        Self {
            choices,
            patches: roller.spots().len(),
        }
    }

    pub fn product(&self) -> Product {
        Product::of(self.choices.iter().map(|choice| choice.outcomes.len()))
    }

    pub fn roll(&self, picks: &Picks) -> Roll {
        let mut roll = vec![None; self.patches];
        for (choice, &pick) in self.choices.iter().zip(picks) {
            let outcome = &choice.outcomes[pick];
            roll[outcome.patch].clone_from(&outcome.placed);
        }
        roll
    }

    /// Names the first of some failing rolls by the choices that make the difference.
    pub fn name(&self, failing: &[&Picks]) -> String {
        self.product()
            .name(failing, |choice, pick| self.choices[choice].describe(pick))
    }
}

impl Choice {
    fn describe(&self, pick: usize) -> String {
        let Outcome { label, placed, .. } = &self.outcomes[pick];
        let Some(placed) = placed else {
            return format!("{} does not appear", self.subject);
        };
        let what = placement_name(placed);
        if self.is_group {
            format!("{} picks {label}", self.subject)
        } else {
            format!("{label} places {what}")
        }
    }
}

pub(super) fn placement_name(placed: &Placement) -> String {
    match placed {
        Placement::Creature(species) => format!("\"{species}\""),
        Placement::Feature(feature) => format!("\"{feature}\""),
        Placement::Key(name) => format!("the key \"{name}\""),
        Placement::Lever => "a lever".to_owned(),
        Placement::Start => "the start".to_owned(),
        Placement::Exit => "an exit".to_owned(),
        Placement::Portal(_) => "a portal".to_owned(),
        _ => "something else".to_owned(),
    }
}

/// All that can become of one patch. There is at least one outcome.
fn outcomes_of<'a>(
    patch: usize,
    letter: char,
    at: Pos,
    reference: &'a Reference,
    placements: &[Placement],
) -> Vec<(Outcome, &'a Reference)> {
    let mut placed: Vec<Option<Placement>> = Vec::new();
    if reference.chance < 1.0 {
        placed.push(None);
    }
    if reference.chance > 0.0 {
        placed.extend(placements.iter().cloned().map(Some));
    }
    let label = format!("{letter:?} at {at}");
    let outcome = |placed| Outcome {
        patch,
        label: label.clone(),
        placed,
    };
    placed
        .into_iter()
        .map(|placed| (outcome(placed), reference))
        .collect()
}

/// One outcome for each bearing: the most harmful, and of those the one with the most to check.
fn distinct(
    outcomes: Vec<(Outcome, &Reference)>,
    in_group: bool,
    prefab: &Prefab,
    library: &Library,
) -> Vec<Outcome> {
    let mut worst: BTreeMap<Bearing, ((i32, bool), Outcome)> = BTreeMap::new();
    for (outcome, reference) in outcomes {
        // Only a whole level is walked with a party's health and explosives.
        let harm = match &outcome.placed {
            Some(placed) if prefab.role == Role::Level => harm_of(placed, library),
            _ => 0,
        };
        // Members of a group exclude one another, so none can stand in for another.
        let stands_alone = in_group && (harm != 0 || !reference.triggers.is_empty());
        let rank = (harm, outcome.placed.is_some());
        let bearing = bearing(&outcome, reference, stands_alone);
        if worst.get(&bearing).is_none_or(|(known, _)| rank > *known) {
            // What has no bearing is left out, so that presets which differ only in that are alike.
            let is_scenery = harm == 0 && matches!(bearing, Bearing::None | Bearing::Present(_));
            let placed = if is_scenery {
                outcome.placed.map(|placed| {
                    if placed == Placement::Lever {
                        placed
                    } else {
                        Placement::Nothing
                    }
                })
            } else {
                outcome.placed
            };
            worst.insert(bearing, (rank, Outcome { placed, ..outcome }));
        }
    }
    worst.into_values().map(|(_, outcome)| outcome).collect()
}

fn bearing(outcome: &Outcome, reference: &Reference, stands_alone: bool) -> Bearing {
    let patch = outcome.patch;
    let mut triggers = reference.triggers.iter();
    match &outcome.placed {
        None => Bearing::None,
        Some(Placement::Start) => Bearing::Start(patch),
        Some(Placement::Exit) => Bearing::Exit(patch),
        Some(Placement::Portal(_)) => Bearing::Portal(patch),
        Some(Placement::Key(name)) => Bearing::Key(patch, name.clone()),
        Some(Placement::Creature(species))
            if triggers.clone().any(|trigger| trigger.on == Cue::Destroyed) =>
        {
            Bearing::Creature(patch, species.name().to_owned())
        }
        Some(_)
            if stands_alone
                || reference.is_barrier()
                || triggers.any(|trigger| trigger.effect.changes_ways()) =>
        {
            Bearing::Present(patch)
        }
        Some(_) => Bearing::None,
    }
}

/// Above zero for what hurts the party, and below for what heals or arms it.
pub(super) fn harm_of(placed: &Placement, library: &Library) -> i32 {
    let Placement::Feature(feature) = placed else {
        return 0;
    };
    library.get(feature).map_or(0, |feature| {
        let arms = feature
            .effects
            .iter()
            .any(|effect| matches!(effect, Effect::Explosives(_)));
        damage_of(feature) - i32::from(arms)
    })
}

/// Whether it can change where the party gets to, or whether it lives to get there.
pub(super) fn matters(placed: &Placement, role: Role, library: &Library) -> bool {
    matches!(
        placed,
        Placement::Start | Placement::Exit | Placement::Portal(_) | Placement::Key(_)
    ) || (role == Role::Level && harm_of(placed, library) != 0)
}
