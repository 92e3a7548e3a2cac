//! Script triggers in play.

use super::event::{EventKind, Signal};
use super::map::MapState;
use crate::content::{Cue, Response};
use crate::level::PlacedTrigger;

impl MapState {
    /// Fires the triggers that a signal sets off. `chain` counts the links of cause before it.
    pub(super) fn fire_triggers(&mut self, signal: &Signal, chain: i32) {
        let (cue, cells) = match signal {
            Signal::Entered(at) => (Cue::Entered, std::slice::from_ref(at)),
            Signal::Razed(at) | Signal::Slain { home: at, .. } => {
                (Cue::Destroyed, std::slice::from_ref(at))
            }
            Signal::Wrecked { cells, .. } => (Cue::Destroyed, cells.as_slice()),
            _ => return,
        };
        let setup = self.setup.clone();
        let is_set_off = |(_, trigger): &(usize, &PlacedTrigger)| {
            trigger.on == cue && cells.iter().any(|cell| trigger.cells.contains(cell))
        };
        for (index, trigger) in setup.level.triggers.iter().enumerate().filter(is_set_off) {
            if chain >= setup.rules.trigger_chain && !self.core.fired.contains(&index) {
                self.tell(
                    EventKind::Trigger,
                    cells[0],
                    format!("A chain of triggers is cut off after {chain} links."),
                );
            } else if self.core.fired.insert(index) {
                self.fire(trigger);
            }
        }
    }

    fn fire(&mut self, trigger: &PlacedTrigger) {
        let (setup, party) = (self.setup.clone(), self.core.party.at);
        let Some(&first) = trigger.targets.first() else {
            return;
        };
        let text = match trigger.effect {
            Response::Wake => {
                let placed_there = self
                    .core
                    .crowd
                    .iter_mut()
                    .filter(|actor| trigger.targets.contains(&actor.home));
                placed_there.for_each(|actor| actor.rouse(party, setup.rules.search_turns));
                "Something stirs."
            }
            Response::Open => {
                trigger.targets.iter().for_each(|&cell| self.raze(cell));
                "A way grinds open."
            }
            Response::Spawn => {
                for (index, object) in setup.level.objects.iter().enumerate() {
                    if trigger.targets.contains(&object.at()) && self.core.held.remove(&index) {
                        self.bring_in(object);
                    }
                }
                "Something arrives."
            }
            Response::Alert => {
                self.sound_alarm(first, setup.rules.alert_range);
                "An alarm sounds."
            }
        };
        self.tell(EventKind::Trigger, first, text);
    }
}
