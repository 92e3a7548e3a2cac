//! Triggers that can do nothing, however the prefab rolls and wherever the party goes.

use std::collections::BTreeMap;

use super::analysis::PrefabAnalysis;
use super::{Fault, Rule};
use crate::content::{Cue, Layer, Opening, Placement, Prefab, Reference, Response, Trigger};
use crate::generate::{Blueprint, Roller, Variant};
use crate::grid::{BitGrid, Pos};

pub(super) fn idle_triggers(
    variant: &Variant,
    analysis: &PrefabAnalysis,
    own: &Blueprint,
) -> Vec<Fault> {
    let prefab = &variant.prefab;
    if prefab
        .refs
        .values()
        .all(|reference| reference.triggers.is_empty())
    {
        return Vec::new();
    }
    let level = &analysis.level;
    let is_barrier = |letter| prefab.refs.get(&letter).is_some_and(Reference::is_barrier);
    let barriers =
        &level.where_tile(|tile| !tile.is_open_ground()) | &prefab.script.mask(is_barrier);
    let script = Script {
        prefab,
        analysis,
        roller: Roller::new(own, variant, &level.legend),
        cells_of: prefab.script.cells_by_mark(),
        openable: &barriers & &analysis.razable(),
    };

    let mut faults = Vec::new();
    for (&letter, reference) in prefab.refs.iter() {
        for trigger in &reference.triggers {
            // A letter that is painted nowhere is reported on its own.
            if let Some(cells) = script.cells_of.get(&letter)
                && script.cells_of.contains_key(&trigger.target)
                && let Some(cause) = script
                    .why_never_set_off(letter, trigger.on)
                    .or_else(|| script.why_in_vain(trigger))
            {
                let message = format!("this trigger of {letter:?} can do nothing: {cause}");
                faults.push(Fault::new(Rule::IdleTrigger, cells.clone(), message));
            }
        }
    }
    faults
}

struct Script<'a> {
    prefab: &'a Prefab,
    analysis: &'a PrefabAnalysis,
    roller: Roller<'a>,
    cells_of: BTreeMap<char, Vec<Pos>>,
    /// The walls and doors that can turn to floor.
    openable: BitGrid,
}

impl Script<'_> {
    fn may_place(&self, letter: char, test: impl Fn(&Placement) -> bool) -> bool {
        self.prefab.refs.get(&letter).is_some_and(|reference| {
            reference.chance > 0.0
                && self
                    .roller
                    .entries(reference)
                    .iter()
                    .any(|entry| test(&entry.what))
        })
    }

    fn may_place_creature(&self, letter: char) -> bool {
        self.may_place(letter, |placed| matches!(placed, Placement::Creature(_)))
    }

    fn any_cell(&self, letter: char, test: impl Fn(Pos) -> bool) -> bool {
        self.cells_of[&letter].iter().any(|&cell| test(cell))
    }

    /// Whether a trigger or a blast can turn some cell of a letter to floor.
    fn may_fall(&self, letter: char) -> bool {
        let mut triggers = self
            .prefab
            .refs
            .values()
            .flat_map(|reference| &reference.triggers);
        let is_opened =
            triggers.any(|trigger| trigger.effect == Response::Open && trigger.target == letter);
        let gives_way = |cell| {
            self.analysis
                .level
                .tile(cell)
                .is_some_and(|tile| tile.breakable || tile.opening == Opening::Phase)
        };
        self.any_cell(letter, |cell| {
            self.openable.get(cell) && (is_opened || gives_way(cell))
        })
    }

    fn why_never_set_off(&self, letter: char, cue: Cue) -> Option<String> {
        let (can_happen, cause) = match cue {
            Cue::Entered => (
                self.any_cell(letter, |cell| self.analysis.level.is_walkable(cell)),
                "nobody can step here",
            ),
            Cue::Destroyed => (
                self.may_place_creature(letter)
                    || self.any_cell(letter, |cell| self.prefab.machines.at(cell) != Layer::BLANK),
                "there is no creature, machine or wall here that can be destroyed",
            ),
        };
        let is_idle = !can_happen && !self.may_fall(letter);
        is_idle.then(|| cause.to_owned())
    }

    fn why_in_vain(&self, trigger: &Trigger) -> Option<String> {
        let target = trigger.target;
        let is_spawnable = |placed: &Placement| {
            matches!(
                placed,
                Placement::Creature(_)
                    | Placement::Feature(_)
                    | Placement::Key(_)
                    | Placement::Lever
                    | Placement::Exit
                    | Placement::Portal(_)
            )
        };
        let (has_effect, lack) = match trigger.effect {
            Response::Wake => (
                self.may_place_creature(target),
                "places no creature to wake",
            ),
            Response::Spawn => (
                self.may_place(target, is_spawnable),
                "places nothing to spawn",
            ),
            Response::Open => (
                self.any_cell(target, |cell| self.openable.get(cell)),
                "is on no wall or door that can be opened",
            ),
            Response::Toggle if trigger.on == Cue::Destroyed => {
                return Some("only a step toggles, since nothing is destroyed twice".to_owned());
            }
            Response::Toggle => {
                let razable = self.analysis.razable();
                (
                    self.any_cell(target, |cell| razable.get(cell)),
                    "is on the edge of the map, which never opens",
                )
            }
            // An alarm raises security, whoever hears it.
            Response::Alert => return None,
        };
        (!has_effect).then(|| format!("{target:?} {lack}"))
    }
}
