//! Script triggers in play.

use super::event::Happening;
use super::map::MapState;
use super::signal::Signal;
use super::{barriers, doors, features, spawn};
use crate::content::{Cue, Response};
use crate::grid::Pos;
use crate::level::PlacedTrigger;

/// Fires the triggers that a signal sets off. `chain` counts the links of cause before it.
pub fn react(map: &mut MapState, signal: &Signal, chain: i32) {
    let (cue, cells) = match signal {
        Signal::Entered(at) => (Cue::Entered, std::slice::from_ref(at)),
        Signal::Razed(at) | Signal::Slain { home: at, .. } => {
            (Cue::Destroyed, std::slice::from_ref(at))
        }
        Signal::Wrecked { cells, .. } => (Cue::Destroyed, cells.as_slice()),
        _ => return,
    };
    let setup = map.setup.clone();
    for (index, trigger) in setup.level.triggers.iter().enumerate() {
        let is_set_off = trigger.on == cue && cells.iter().any(|cell| trigger.cells.contains(cell));
        let is_spent = match trigger.effect {
            Response::Toggle => cue != Cue::Entered,
            _ => map.saved.fired_triggers.contains(&index),
        };
        if !is_set_off || is_spent {
            continue;
        }
        if chain >= setup.rules.trigger_chain {
            map.report(cells[0], Happening::TriggerChainCut { links: chain });
        } else {
            map.saved.fired_triggers.insert(index);
            fire(map, trigger, cells[0]);
        }
    }
}

fn fire(map: &mut MapState, trigger: &PlacedTrigger, from: Pos) {
    let setup = map.setup.clone();
    let PlacedTrigger {
        effect, targets, ..
    } = trigger;
    let Some(&first) = targets.first() else {
        return;
    };
    match effect {
        Response::Wake => {
            let party = map.saved.party.at;
            map.saved
                .actors
                .rouse_where(party, setup.rules.search_turns, |actor| {
                    targets.contains(&actor.home)
                });
        }
        Response::Open => {
            for &cell in targets {
                doors::raze(map, cell);
            }
            barriers::hear(map, targets);
        }
        Response::Spawn => {
            for (index, object) in setup.level.objects.iter().enumerate() {
                if targets.contains(&object.at()) && map.saved.held_objects.remove(&index) {
                    spawn::bring_in(map, object);
                }
            }
        }
        Response::Alert => features::sound_alarm(map, first, setup.rules.alert_range),
        Response::Toggle => return toggle(map, targets, from),
    }
    map.report(
        first,
        Happening::Trigger {
            from,
            effect: *effect,
        },
    );
}

/// Tells once of the gates that open, and once of those that shut.
fn toggle(map: &mut MapState, targets: &[Pos], from: Pos) {
    let mut told = Vec::new();
    for &at in targets {
        if let Some(gate) = barriers::toggle(map, at)
            && !told.contains(&gate)
        {
            told.push(gate);
            map.report(at, Happening::GateMoved { from, gate });
        }
    }
    barriers::hear(map, targets);
}
